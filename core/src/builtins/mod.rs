//! The built-in functions and variables, as static tables.
//!
//! A new built-in is one row of `functions.rs` or `variables.rs`. Functions on numbers list their overloads with
//! generic types; those on textures and images derive theirs from the type of the first argument.

mod function;
mod functions;
mod gates;
mod generic;
mod image;
mod index;
mod overloads;
mod shapes;
mod signature;
mod texture;
mod variable;
mod variables;

pub use function::Effect;
pub use functions::Builtin;
pub use image::{Atomic, ImageAccess};
pub use signature::{Parameter, ResultPrecision, Rule, Signature};
pub use texture::Lookup;
pub use variables::BuiltinVariable;

use crate::language::{Gate, Language};

/// Among closed gates, the one that `language` is closest to opening.
fn nearest_gate<'a>(gates: impl Iterator<Item = &'a Gate>, language: &Language) -> Option<&'a Gate> {
    gates.min_by_key(|gate| {
        let is_in_family = gate.first_version(language).is_some()
            || gate.extensions().iter().any(|extension| extension.is_available(language));
        (!gate.fits_stage(language), !is_in_family)
    })
}
