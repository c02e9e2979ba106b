//! The `structs` option: existing Rust types in place of generated ones, and the checks that they fit.

use proc_macro2::{TokenStream, TokenTree};
use quote::{format_ident, quote};

use super::structs::{Field, Struct};
use super::{Writer, key_name};
use crate::call::options::SharedStruct;

/// One entry of the option.
#[derive(Clone, Copy)]
pub(super) struct Shared {
    index: usize,
    /// Whether it is written `impl Path`: the type is the user's own, and this module gives it a block's layout.
    pub adopts: bool,
}

fn starts_with(path: &TokenStream, word: &str) -> bool {
    matches!(path.clone().into_iter().next(), Some(TokenTree::Ident(first)) if first == word)
}

/// A module in which each path means what it does where the macro is called.
pub(super) fn aliases(structs: &[SharedStruct]) -> Option<TokenStream> {
    let aliases = structs.iter().enumerate().map(|(index, SharedStruct { path, .. })| {
        let path = path.clone().into_iter().skip(starts_with(path, "impl").into()).collect();
        let (name, up) = (format_ident!("__{index}"), starts_with(&path, "super").then(|| quote!(super::super::)));
        quote!(pub type #name = #up #path;)
    });
    (!structs.is_empty()).then(|| quote!(mod __shared { use super::super::*; #(#aliases)* }))
}

impl<'a> Writer<'a> {
    /// Notes that a struct or block is being written, and gives its entry if it is the first of its name.
    pub(super) fn take_shared(&mut self, glsl_name: &'a str) -> Option<Shared> {
        let structs = if self.written.insert(glsl_name) { &self.input.rust.structs[..] } else { &[] };
        let index = structs.iter().position(|shared| key_name(&shared.name) == glsl_name)?;
        Some(Shared { index, adopts: starts_with(&structs[index].path, "impl") })
    }

    fn write_alias(&mut self, item: &Struct, shared: Shared) {
        let docs = self.struct_docs(item);
        emit!(self.out, "{docs}pub type {}=__shared::__{};", item.name, shared.index);
    }

    /// rustc names a field that is missing or extra. One of another type is named by a marker in the failed bound.
    pub(super) fn write_shared_struct(&mut self, item: &Struct, shared: Shared) {
        self.write_alias(item, shared);
        self.write_value_impl(item);
        let (mut markers, mut checks) = (String::new(), String::new());
        for Field { name, ty, .. } in &item.fields {
            emit!(markers, "pub enum {name}{{}}");
            emit!(checks, "__rt::expect_field::<field::{name},{ty},_>(&shared.{name});");
        }
        emit!(self.out, "const _:fn(&{})=|shared|{{mod field{{{markers}}}{checks}}};", item.name);
    }

    /// The type already has a layout, which must be that of the table at `table`.
    pub(super) fn write_shared_block(&mut self, item: &Struct, shared: Shared, table: &str) {
        self.write_alias(item, shared);
        let Struct { name, glsl_name, .. } = item;
        emit!(self.out, "const _:()=__rt::assert_same_layout({glsl_name:?},<{name} as __rt::Block>::FIELDS,{table});");
    }

    pub(super) fn check_shared_names(&mut self) {
        let written = std::mem::take(&mut self.written);
        for SharedStruct { name, .. } in &self.input.rust.structs {
            if !written.contains(key_name(name).as_str()) {
                self.report_unknown(name, "struct or block", written.iter().copied());
            }
        }
    }
}
