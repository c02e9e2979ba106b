//! Generates the items of a typed module.
//!
//! The items are types and `const` tables. Their behaviour is in the runtime crate, which they call `__rt`.

pub(crate) mod bindings;
mod blocks;
mod code;
mod constants;
mod derives;
mod docs;
mod generator;
mod groups;
mod names;
mod numeric;
mod pod;
mod rust_struct;
mod shaders;
mod shared;
mod types;
mod variants;
mod vertex;
mod vertex_format;

use crate::call::Diagnostic;
use glasswing_core::reflect::{Literal, Reflection};
use proc_macro2::TokenStream;
use quote::quote;

pub(crate) use code::code_expression;
use generator::Generator;
pub(crate) use generator::Input;

/// The items inside the module.
pub(crate) fn items(input: &Input) -> Result<TokenStream, Vec<Diagnostic>> {
    let mut generator = Generator::new(input);
    // Of two types that want one name, the first keeps it. So the interface goes ahead of the other structs.
    generator.write_vertex_structs();
    generator.write_blocks();
    generator.write_uniforms();
    generator.write_specialization();
    generator.write_other_structs();
    generator.write_constants();
    generator.write_variant();
    generator.check_shared_names();
    generator.check_derive_names();
    generator.items.extend(reflection_constant(generator.reflection));
    let code_constants = generator.write_code();
    if !generator.errors.is_empty() {
        return Err(generator.errors);
    }
    let (krate, aliases, items) = (input.krate, shared::alias_module(input.rust), generator.items);
    Ok(quote! {
        use #krate::__runtime as __rt;
        #aliases
        #code_constants
        #items
    })
}

fn reflection_constant(reflection: &Reflection) -> TokenStream {
    // The tables serialize themselves as text, so that the compiler need not depend on `quote`.
    let mut text = String::new();
    reflection.write_rust(&mut text);
    // `proc_macro2` would first run its own lexer over the text, unoptimized, which adds 9% to the time of a module.
    let table: proc_macro::TokenStream = text.parse().expect("the tables write valid Rust");
    let table = TokenStream::from(table);
    quote! {
        #[doc = "The interface of the shader."]
        #[allow(clippy::approx_constant)]
        pub const REFLECTION: &__rt::reflect::Reflection = {
            use __rt::reflect::*;
            &#table
        };
    }
}
