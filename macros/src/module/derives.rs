//! The `derive` option.

use proc_macro2::{Ident, TokenStream};
use quote::{format_ident, quote};

use super::generator::{Generator, unknown_name};
use super::rust_struct::{Field, RustStruct};
use crate::call::{Derive, Diagnostic};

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
                // A texture is a handle of the running program, of which nothing can be derived.
                None => !item.fields.iter().any(Field::holds_textures),
            };
            let alias = alias_name(index);
            paths.extend(applies.then(|| quote!(, __shared::#alias)));
        }
        self.defined.push(item.name.to_string());
        paths
    }
}

/// Reports each struct that the option names and that is not among those `defined`.
pub(super) fn check_names(derives: &[Derive], defined: &[String]) -> Result<(), Vec<Diagnostic>> {
    let mut names = Vec::from_iter(derives.iter().filter_map(|derive| derive.only.as_ref()));
    names.dedup();
    names.retain(|name| !defined.contains(&name.to_string()));
    let errors = names.iter().map(|name| unknown_name(name, "generated struct", defined.iter().map(String::as_str)));
    if names.is_empty() { Ok(()) } else { Err(errors.collect()) }
}
