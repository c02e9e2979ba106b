//! Writes the items of a typed module.
//!
//! The items are types and `const` tables; what they do is in the runtime crate, which they call `__rt`. They are
//! written as text and lexed once by rustc, which is far quicker than building tokens in an unoptimized macro.

/// Appends formatted Rust to a `String`.
macro_rules! emit {
    ($out:expr, $($format:tt)*) => { _ = std::fmt::Write::write_fmt(&mut $out, format_args!($($format)*)) };
}

mod blocks;
mod code;
mod constants;
mod docs;
mod format;
mod names;
mod numbers;
mod shared;
mod structs;
mod variants;
mod vertex;

use std::collections::{HashMap, HashSet};

use glasswing_core::diagnostics::nearest;
use glasswing_core::reflect::{Declarations, Literal, Reflection};
use glasswing_core::{Options, Output};
use proc_macro2::{Ident, Span, TokenStream};
use quote::quote;

use crate::call::RustOptions;
pub(crate) use code::code;
use names::Scope;

/// What a module is written from.
pub(crate) struct Input<'a> {
    /// The path of the `glasswing` crate.
    pub krate: &'a TokenStream,
    pub options: &'a Options,
    pub output: &'a Output,
    pub rust: &'a RustOptions,
}

/// A module that is being written.
struct Writer<'a> {
    input: &'a Input<'a>,
    reflection: &'a Reflection,
    declarations: &'a Declarations,
    out: String,
    types: Scope,
    /// The Rust name of each GLSL struct, by its name and fields: stages may give one name to different structs.
    structs: HashMap<String, String>,
    /// The GLSL names of the structs and blocks that have been written.
    written: HashSet<&'a str>,
    errors: Vec<syn::Error>,
}

/// The items inside the module.
pub(crate) fn items(input: &Input) -> Result<TokenStream, Vec<syn::Error>> {
    let Output { reflection, declarations, .. } = input.output;
    let (out, types, structs, written, errors) = Default::default();
    let mut writer = Writer { input, reflection, declarations, out, types, structs, written, errors };
    let code = writer.write();
    if !writer.errors.is_empty() {
        return Err(writer.errors);
    }
    let text: TokenStream = writer.out.parse().map_err(|error| vec![syn::Error::new(Span::call_site(), error)])?;
    let (krate, shared) = (input.krate, shared::aliases(&input.rust.structs));
    Ok(quote!(use #krate::__runtime as __rt; #shared #code #text))
}

impl Writer<'_> {
    /// Writes everything but the stages' code, which it returns.
    fn write(&mut self) -> TokenStream {
        self.reserve_type_names();
        self.write_vertex_structs();
        self.write_blocks();
        self.write_uniforms();
        self.write_specialization();
        self.write_other_structs();
        self.write_constants();
        self.write_variant();
        self.check_shared_names();
        self.write_reflection();
        self.write_code()
    }

    /// The module's own types keep their names, whatever the shader calls its blocks and structs.
    fn reserve_type_names(&mut self) {
        let (Input { options, output, .. }, reflection) = (self.input, self.reflection);
        let names = [
            ("Shader", true),
            ("Vertex", !reflection.attributes.is_empty()),
            ("Instance", self.input.rust.attributes.iter().any(|attribute| attribute.per_instance)),
            ("Uniforms", !reflection.uniforms.is_empty()),
            ("Specialization", !reflection.specialization_constants.is_empty()),
            ("Variant", !options.variants.is_empty()),
            ("Target", options.targets.len() > 1),
            ("Code", output.programs.len() > 1 || !options.variants.is_empty()),
        ];
        names.into_iter().filter(|name| name.1).for_each(|name| self.types.reserve(name.0));
    }

    fn write_reflection(&mut self) {
        self.out += "#[doc=\"The interface of the shader.\"]#[allow(clippy::approx_constant)]\
            pub const REFLECTION:&__rt::reflect::Reflection={use __rt::reflect::*;&";
        self.reflection.write_rust(&mut self.out);
        self.out += "};";
    }

    /// Reports that an option names something which the shader lacks.
    fn report_unknown<'n>(&mut self, name: &Ident, what: &str, known: impl Iterator<Item = &'n str>) {
        let help =
            nearest(&name.to_string(), known).map_or(String::new(), |meant| format!("; did you mean `{meant}`?"));
        self.errors.push(syn::Error::new(name.span(), format!("the shader has no {what} `{name}`{help}")));
    }
}

/// The GLSL name that an option's key stands for.
fn key_name(key: &Ident) -> String {
    key.to_string().trim_start_matches("r#").into()
}
