//! Generates the items of a typed module.
//!
//! The items are types and `const` tables. Their behaviour is in the runtime crate, which they call `__rt`.

mod bindings;
mod blocks;
mod code;
mod constants;
mod derives;
mod docs;
#[cfg(feature = "cpu")]
mod functions;
mod generator;
mod groups;
mod names;
mod numeric;
mod pod;
mod programs;
mod rust_struct;
mod shaders;
mod shared;
mod types;
mod variants;
mod vertex;
mod vertex_format;

use glasswing_core::reflect::Reflection;
use glasswing_core::{Output, Part};
use proc_macro2::{TokenStream, TokenTree};
use quote::quote;

pub(crate) use code::code_expression;
use generator::{Generator, Input, Role};
pub(crate) use shared::alias_module;

use crate::call::{Call, Diagnostic, Header, is_punct, is_word};

/// The items inside the call's module. They name the runtime `__rt`, which the caller imports, and need
/// the call's [`alias_module`] beside them.
pub(crate) fn items(call: &Call, parts: &[Part], mut outputs: Vec<Output>) -> Result<TokenStream, Vec<Diagnostic>> {
    let targets = Vec::from_iter(parts.iter().flat_map(|part| part.options.targets.iter().copied()));
    bindings::apply(&mut outputs, &call.rust.bindings, &targets, call.span())?;
    // The functions of a header go with what the programs share.
    #[cfg(feature = "cpu")]
    if let ([shared, header, ..], [_]) = (&mut outputs[..], &call.units[..]) {
        shared.functions = std::mem::take(&mut header.functions);
    }
    let role = if call.programs.is_empty() { Role::Whole } else { Role::Shared };
    let (output, units, rust) = (&outputs[0], &call.units, &call.rust);
    let input = Input { options: parts[0].options, output, units, rust, name_span: call.span(), role };
    let mut generator = Generator::new(&input);
    let (mut items, mut defined) = (write(&mut generator)?, generator.defined.clone());
    let inherited = programs::inherited_options(&generator);
    for ((program, &Part { options, .. }), output) in
        call.programs.iter().rev().zip(parts.iter().rev()).zip(outputs.iter().rev())
    {
        let (rust, role) = (programs::options_of(program, &inherited), Role::Program(&generator));
        let input = Input { options, output, units: &program.units, rust: &rust, name_span: program.span(), role };
        let mut own = Generator::new(&input);
        let own_items = write(&mut own)?;
        items.extend(program.header.as_ref().map(|header| declare(header, quote!(use super::__rt; #own_items))));
        defined.append(&mut own.defined);
    }
    derives::check_names(&call.rust.derives, &defined).map(|()| items)
}

/// The module of `header`, holding `items`.
pub(crate) fn declare(header: &Header, items: TokenStream) -> TokenStream {
    let Header { attributes, visibility, name } = header;
    // A crate that denies `missing_docs` needs some.
    let default_docs = (!has_docs(attributes.clone()))
        .then(|| quote!(#[doc = "A shader program: its code and the types of its interface."]));
    quote!(#default_docs #attributes #visibility mod #name { #items })
}

/// Whether `attributes` hold a `doc = ...` at any depth, since it may be within a `cfg_attr`.
fn has_docs(attributes: TokenStream) -> bool {
    let tokens = Vec::from_iter(attributes);
    tokens.array_windows().any(|[key, equals]| is_word(key, "doc") && is_punct(equals, '='))
        || tokens.iter().any(|token| matches!(token, TokenTree::Group(group) if has_docs(group.stream())))
}

/// The items of one module.
fn write(generator: &mut Generator) -> Result<TokenStream, Vec<Diagnostic>> {
    let input = generator.input;
    let is_program = matches!(input.role, Role::Program(_));
    // Of two types that want one name, the first keeps it. So the interface goes ahead of the other structs.
    if !is_program {
        generator.write_vertex_structs();
    }
    generator.write_blocks();
    if !matches!(input.role, Role::Shared) {
        generator.write_uniforms();
        generator.write_specialization();
    }
    if !is_program {
        generator.write_other_structs();
        generator.check_shared_names();
    }
    generator.write_constants();
    generator.write_variant();
    #[cfg(feature = "cpu")]
    generator.write_functions();
    generator.items.extend(reflection_constant(generator.reflection));
    let code_constants = generator.write_code();
    if !generator.errors.is_empty() {
        return Err(std::mem::take(&mut generator.errors));
    }
    let (aliases, items) = (alias_module(input.rust).filter(|_| is_program), std::mem::take(&mut generator.items));
    Ok(quote! {
        #aliases
        #code_constants
        #items
    })
}

fn reflection_constant(reflection: &Reflection) -> TokenStream {
    // The tables serialize themselves as text, so that the compiler need not depend on `quote`.
    let text = reflection.to_rust();
    // `proc_macro2` would first run its own lexer over the text, unoptimized, which adds 9% to the time of a module.
    let table: proc_macro::TokenStream = text.parse().expect("the tables write valid Rust");
    let table = TokenStream::from(table);
    quote! {
        #[doc = "The interface of the shader."]
        #[allow(clippy::approx_constant)]
        pub const REFLECTION: &__rt::reflect::Reflection = {
            use __rt::reflect::*;
            #table
        };
    }
}
