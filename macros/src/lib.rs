//! The procedural macros of Glasswing. Use them through the `glasswing` crate.
//!
//! An `Invocation` goes through `call` (parse the arguments), `load` (get the text), the compiler, and then
//! `module` (generate the items) or `report` (place the diagnostics).

#![forbid(unsafe_code)]

mod cache;
mod call;
mod invocation;
mod load;
mod module;
mod recipe;
mod report;

use proc_macro::TokenStream;

use call::MacroKind;
use invocation::Invocation;

/// What `glasswing::shader!` expands to.
#[proc_macro]
pub fn shader(input: TokenStream) -> TokenStream {
    Invocation::new(MacroKind::Inline, input.into()).map_or_else(misuse, |invocation| invocation.expand().into())
}

/// What `glasswing::include_shader!` expands to.
#[proc_macro]
pub fn include_shader(input: TokenStream) -> TokenStream {
    Invocation::new(MacroKind::Files, input.into()).map_or_else(misuse, |invocation| invocation.expand().into())
}

fn misuse() -> TokenStream {
    quote::quote!(::core::compile_error! { "call this macro through the `glasswing` crate" }).into()
}
