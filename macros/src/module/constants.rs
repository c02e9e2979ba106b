//! A `const` for each of the shader's global constants and numeric macros.

use std::collections::HashSet;

use glasswing_core::reflect::Variable;
use proc_macro2::TokenStream;
use quote::quote;

use super::docs;
use super::generator::{Generator, Role};
use super::names::{Case, Scope};
use super::numeric::{Components, Shape};
use super::rust_struct::Field;

impl<'a> Generator<'a> {
    pub(super) fn write_constants(&mut self) {
        let shared = if let Role::Program(outer) = self.input.role { &outer.declarations.constants[..] } else { &[] };
        let shared: HashSet<_> = shared.iter().map(|constant| &constant.name).collect();
        let constants = Vec::from_iter(self.declarations.constants.iter().filter(|it| !shared.contains(&it.name)));
        let mut scope = Scope::default();
        scope.reserve("REFLECTION");
        for shader in &self.shaders {
            scope.reserve(&shader.constant());
        }
        let glsl_names: Vec<_> = constants.iter().map(|constant| constant.name.as_str()).collect();
        for (constant, name) in constants.into_iter().zip(scope.name_all(&glsl_names, Case::Constant)) {
            let Some(ty) = self.rust_type(constant) else { continue };
            if constant.initializer.is_empty() {
                continue;
            }
            let value = self.value(constant, &constant.array_sizes, &mut constant.initializer.iter());
            let docs = docs::text(self.declarations.doc("", &constant.name), &docs::declaration(constant));
            self.items.extend(quote! {
                #[doc = #docs]
                #[allow(clippy::approx_constant)]
                pub const #name: #ty = #value;
            });
        }
    }

    /// The value of `variable`, or of an element of it that has the array dimensions `sizes`.
    fn value(&mut self, variable: &'a Variable, sizes: &[u32], components: &mut Components) -> TokenStream {
        if let [length, inner_sizes @ ..] = sizes {
            let elements = (0..*length).map(|_| self.value(variable, inner_sizes, components));
            return quote!([#(#elements),*]);
        }
        if let Some(shape) = Shape::of(variable.ty) {
            return shape.value(self.input.rust.library, components);
        }
        let (name, fields) = self.struct_type(variable);
        let fields = fields.iter().map(|Field { variable, name, .. }| {
            let value = self.value(variable, &variable.array_sizes, components);
            quote!(#name: #value)
        });
        quote!(#name { #(#fields),* })
    }
}
