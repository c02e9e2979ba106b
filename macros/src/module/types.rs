//! The Rust type of each variable. A GLSL struct is generated when a variable first needs it.

use glasswing_core::reflect::{Dimension, Image, ImageClass, Type, Variable};
use proc_macro2::{Ident, TokenStream};
use quote::{ToTokens, format_ident, quote};

use super::generator::{Generator, Role};
use super::names::{Case, Scope};
use super::numeric::{Shape, array_type};
use super::rust_struct::{Field, RustStruct};

impl<'a> Generator<'a> {
    /// A field for each of `variables` that has a Rust type.
    pub(super) fn fields(&mut self, variables: &'a [Variable]) -> Vec<Field<'a>> {
        let (mut typed, mut glsl_names) = (Vec::new(), Vec::new());
        for (index, variable) in variables.iter().enumerate() {
            if let Some(ty) = self.rust_type(variable) {
                typed.push((index, variable, ty));
                glsl_names.push(variable.name.as_str());
            }
        }
        let names = Scope::default().name_all(&glsl_names, Case::Field);
        typed.into_iter().zip(names).map(|((index, variable, ty), name)| Field { index, variable, name, ty }).collect()
    }

    /// `None` for what the application cannot set by value, as a runtime array, a `sampler` or an atomic counter.
    pub(super) fn rust_type(&mut self, variable: &'a Variable) -> Option<TokenStream> {
        if variable.is_runtime_array() {
            return None;
        }
        Some(array_type(self.base_type(variable)?, &variable.array_sizes))
    }

    /// The type of `variable` without its array dimensions.
    pub(super) fn base_type(&mut self, variable: &'a Variable) -> Option<TokenStream> {
        let library = self.input.rust.library;
        match variable.ty {
            Type::Struct => Some(self.struct_type(variable).0.into_token_stream()),
            // Only a bindless texture has a place in a buffer.
            Type::Image(_) if variable.placement.is_some() => Some(Shape::BINDLESS_HANDLE.rust_type(library)),
            Type::Image(image) => Some(texture_type(image)),
            ty => Shape::of(ty).map(|shape| shape.rust_type(library)),
        }
    }

    /// The name and fields of the struct that is the type of `variable`.
    pub(super) fn struct_type(&mut self, variable: &'a Variable) -> (Ident, Vec<Field<'a>>) {
        let fields = self.fields(&variable.fields);
        let glsl_name = if variable.is_anonymous_struct { &variable.name } else { &variable.type_name };
        let key = (glsl_name.as_str(), signature(&fields));
        if let Some(name) = self.struct_names.get(&key) {
            return (name.clone(), fields);
        }
        let name = self.type_names.name_type(glsl_name, "Struct");
        self.struct_names.insert(key, name.clone());
        self.rust_names.extend((!variable.is_anonymous_struct).then(|| (glsl_name.as_str(), name.clone())));
        let item = RustStruct { name, glsl_name, summary: format!("The GLSL struct `{glsl_name}`."), fields };
        self.first_structs.entry(glsl_name).or_insert(variable);
        let is_own = matches!(self.input.role, Role::Program(outer)
            if outer.first_structs.get(glsl_name.as_str()).is_some_and(|first| !has_same_members(first, variable)));
        let items = match self.declare(glsl_name).filter(|_| !is_own) {
            Some(shared) => shared.struct_items(&item, self.declarations),
            None => {
                let derives = self.derives(&item);
                TokenStream::from_iter([
                    item.definition_and_impls(self.declarations, &derives, None),
                    item.member_handles(),
                ])
            }
        };
        self.items.extend(items);
        (item.name, item.fields)
    }

    /// Writes the structs that are not in the interface.
    pub(super) fn write_other_structs(&mut self) {
        for variable in &self.declarations.structs {
            if !variable.is_anonymous_struct && !self.declared.contains(variable.name.as_str()) {
                self.struct_type(variable);
            }
        }
    }
}

fn has_same_members(a: &Variable, b: &Variable) -> bool {
    a.fields.len() == b.fields.len()
        && a.fields.iter().zip(&b.fields).all(|(a, b)| {
            (&a.name, &a.type_name, &a.array_sizes) == (&b.name, &b.type_name, &b.array_sizes) && has_same_members(a, b)
        })
}

/// A text that is equal for two lists of fields if one Rust struct can serve both. Tokens have no `Eq` of their own.
fn signature(fields: &[Field]) -> String {
    let fields = fields.iter().map(|Field { index, name, ty, .. }| quote!(#index #name: #ty));
    quote!(#(#fields),*).to_string()
}

/// One of the aliases in the runtime's `texture` module.
fn texture_type(image: Image) -> TokenStream {
    let class = if image.class == ImageClass::Storage { "Image" } else { "Texture" };
    let dimension = match image.dimension {
        Dimension::D1 => "1d",
        Dimension::D2 => "2d",
        Dimension::D3 => "3d",
        Dimension::Cube => "Cube",
        Dimension::Rect => "Rect",
        Dimension::Buffer => "Buffer",
        Dimension::External | Dimension::ExternalYuv => "External",
    };
    let multisample = if image.multisample { "Multisample" } else { "" };
    let array = if image.array { "Array" } else { "" };
    let name = format_ident!("{class}{dimension}{multisample}{array}");
    quote!(__rt::texture::#name)
}
