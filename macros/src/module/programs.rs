//! What the module of one of `programs` takes from the module around it.

use proc_macro2::Ident;
use quote::{ToTokens, quote};

use super::derives;
use super::generator::Generator;
use crate::call::{Call, Derive, RustOptions, SharedStruct};

/// Options that put the types of `outer` in the place of a program's own.
pub(super) fn inherited_options(outer: &Generator) -> RustOptions {
    let (rust, span) = (outer.input.rust, outer.input.name_span);
    let structs = outer.rust_names.iter().map(|(glsl_name, name)| SharedStruct {
        name: Ident::new(glsl_name, span),
        path: name.to_token_stream(),
        has_impl: false,
    });
    let derives = rust.derives.iter().enumerate().map(|(index, derive)| {
        let alias = derives::alias_name(index);
        Derive { path: quote!(__shared::#alias), only: derive.only.clone() }
    });
    RustOptions {
        library: rust.library,
        structs: structs.collect(),
        derives: derives.collect(),
        ..RustOptions::default()
    }
}

pub(super) fn options_of(program: &Call, inherited: &RustOptions) -> RustOptions {
    RustOptions { hit_groups: program.rust.hit_groups.clone(), ..inherited.clone() }
}
