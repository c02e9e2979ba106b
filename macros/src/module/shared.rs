//! The `structs` option: existing Rust types in place of generated ones, and the checks that they fit.

use glasswing_core::reflect::Declarations;
use proc_macro2::{Ident, TokenStream};
use quote::{format_ident, quote};
use syn::ext::IdentExt;

use super::derives;
use super::generator::{Generator, unknown_name};
use super::rust_struct::{Field, RustStruct};
use crate::call::{RustOptions, SharedStruct, is_word};

/// The Rust type that one entry of the option names.
pub(super) struct SharedType {
    /// Its name in the [`alias_module`].
    alias: Ident,
    /// Whether it is written `impl Path`: the type is the user's own, and this module gives it a block's layout.
    pub needs_layout: bool,
}

/// A module with an alias for each path of `structs` and `derive`. In it, a path means what it does where the macro is
/// called, whatever names the generated types take.
pub(crate) fn alias_module(RustOptions { structs, derives, .. }: &RustOptions) -> Option<TokenStream> {
    if structs.is_empty() && derives.is_empty() {
        return None;
    }
    let (types, type_paths) = ((0..structs.len()).map(alias_name), structs.iter().map(|it| from_aliases(&it.path)));
    let (macros, macro_paths) =
        ((0..derives.len()).map(derives::alias_name), derives.iter().map(|it| from_aliases(&it.path)));
    Some(quote! {
        mod __shared {
            pub(super) use super::super::*;
            #(pub type #types = #type_paths;)*
            #(pub(super) use #macro_paths as #macros;)*
        }
    })
}

/// That module is two levels below the call, and its glob import cannot make up for that in `super::`.
fn from_aliases(path: &TokenStream) -> TokenStream {
    let is_relative = path.clone().into_iter().next().is_some_and(|first| is_word(&first, "super"));
    let prefix = is_relative.then(|| quote!(super::super::));
    quote!(#prefix #path)
}

fn alias_name(index: usize) -> Ident {
    format_ident!("__{index}")
}

impl<'a> Generator<'a> {
    /// Notes that a struct or block gets a Rust type. The first of each name takes the option's entry, if it has one.
    pub(super) fn declare(&mut self, glsl_name: &'a str) -> Option<SharedType> {
        if !self.declared.insert(glsl_name) {
            return None;
        }
        let structs = &self.input.rust.structs;
        let index = structs.iter().position(|shared| shared.name.unraw() == glsl_name)?;
        Some(SharedType { alias: alias_name(index), needs_layout: structs[index].has_impl })
    }

    /// Reports each entry that no struct or block has taken.
    pub(super) fn check_shared_names(&mut self) {
        for SharedStruct { name, .. } in &self.input.rust.structs {
            if !self.declared.contains(name.unraw().to_string().as_str()) {
                self.errors.push(unknown_name(name, "struct or block", self.declared.iter().copied()));
            }
        }
    }
}

impl SharedType {
    /// What stands in place of `item`, with a check that the type has the same fields.
    pub fn struct_items(&self, item: &RustStruct, declarations: &Declarations) -> TokenStream {
        let name = &item.name;
        let alias = self.type_alias(item, declarations);
        // Its struct literal makes rustc name a field that is missing or extra.
        let value_impl = item.value_impl();
        // A field of another type fails a bound, and the message of that names the field by its marker type.
        let markers = item.fields.iter().map(|field| &field.name);
        let checks = item
            .fields
            .iter()
            .map(|Field { name, ty, .. }| quote!(__rt::expect_field::<field::#name, #ty, _>(&shared.#name);));
        quote! {
            #alias
            #value_impl

            const _: fn(&#name) = |shared| {
                mod field {
                    #(pub enum #markers {})*
                }
                #(#checks)*
            };
        }
    }

    /// What stands in place of the block `item`, with a check that the layout which the type has is that of `table`.
    pub fn block_items(&self, item: &RustStruct, declarations: &Declarations, table: &TokenStream) -> TokenStream {
        let RustStruct { name, glsl_name, .. } = item;
        let alias = self.type_alias(item, declarations);
        quote! {
            #alias
            const _: () = __rt::assert_same_layout(#glsl_name, <#name as __rt::Block>::FIELDS, #table);
        }
    }

    fn type_alias(&self, item: &RustStruct, declarations: &Declarations) -> TokenStream {
        let (name, docs, alias) = (&item.name, item.docs(declarations), &self.alias);
        quote! {
            #[doc = #docs]
            pub type #name = __shared::#alias;
        }
    }
}
