//! The `derive` option.

use proc_macro2::{Ident, TokenStream};
use quote::{format_ident, quote};

use glasswing_core::reflect::{Type, Variable};

use super::generator::{Generator, unknown_name};
use super::rust_struct::RustStruct;
use crate::call::Derive;

/// What the entry at `index` is called in the module of aliases.
pub(super) fn alias_name(index: usize) -> Ident {
    format_ident!("__Derive{index}")
}

impl Generator<'_> {
    /// The paths that the option adds to the derives of `item`, each after a comma.
    pub(super) fn derives(&mut self, item: &RustStruct) -> TokenStream {
        let mut paths = TokenStream::new();
        for (index, Derive { only, .. }) in self.input.rust.derives.iter().enumerate() {
            let applies = match only {
                Some(name) => *name == item.name,
                None => !item.fields.iter().any(|field| holds_texture(field.variable)),
            };
            let alias = alias_name(index);
            paths.extend(applies.then(|| quote!(, __shared::#alias)));
        }
        self.defined.push(item.name.to_string());
        paths
    }

    /// Reports each struct that the option names and the module does not define.
    pub(super) fn check_derive_names(&mut self) {
        let mut names = Vec::from_iter(self.input.rust.derives.iter().filter_map(|derive| derive.only.as_ref()));
        names.dedup();
        for name in names.into_iter().filter(|name| !self.defined.contains(&name.to_string())) {
            self.errors.push(unknown_name(name, "generated struct", self.defined.iter().map(String::as_str)));
        }
    }
}

/// A texture is a handle of the running program, of which nothing can be derived.
fn holds_texture(variable: &Variable) -> bool {
    matches!(variable.ty, Type::Image(_)) && variable.placement.is_none() || variable.fields.iter().any(holds_texture)
}
