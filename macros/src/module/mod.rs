//! Writes the items of a typed module.

use glasswing_core::{Artifact, Options, Output};
use proc_macro2::TokenStream;
use quote::{format_ident, quote};

use crate::call::RustOptions;

/// What a module is written from.
pub(crate) struct Input<'a> {
    /// The path of the `glasswing` crate.
    pub krate: &'a TokenStream,
    pub options: &'a Options,
    pub output: &'a Output,
    pub rust: &'a RustOptions,
}

/// The items inside the module.
pub(crate) fn items(input: &Input) -> Result<TokenStream, Vec<syn::Error>> {
    let constants = input.output.programs[0].stages.iter().map(|stage| {
        let (name, code) = (format_ident!("{}", stage.stage.key().to_uppercase()), code(input.krate, &stage.code));
        quote!(pub const #name: &str = #code;)
    });
    Ok(constants.collect())
}

/// An expression for the code of one stage.
pub(crate) fn code(_krate: &TokenStream, code: &Artifact) -> TokenStream {
    match code {
        Artifact::Glsl(text) => quote!(#text),
        Artifact::Spirv(words) => quote!(&[#(#words),*]),
    }
}
