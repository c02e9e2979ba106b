//! A Rust struct that stands for a GLSL struct, a block or a list of globals, and the items that every such struct has.

use glasswing_core::reflect::{Declarations, Variable};
use proc_macro2::{Ident, Literal, TokenStream};
use quote::quote;

use super::docs;

/// A field of a generated struct.
pub(super) struct Field<'a> {
    /// Its position in the reflection's table, which also has the members that get no field.
    pub index: Literal,
    pub variable: &'a Variable,
    pub name: Ident,
    pub ty: TokenStream,
}

/// A struct to generate.
pub(super) struct RustStruct<'a> {
    pub name: Ident,
    /// The GLSL struct or block that it stands for; empty if its fields are globals.
    pub glsl_name: &'a str,
    /// The sentence of its docs that follows the shader's own comment.
    pub summary: String,
    pub fields: Vec<Field<'a>>,
}

impl RustStruct<'_> {
    pub fn docs(&self, declarations: &Declarations) -> String {
        docs::text(declarations.doc("", self.glsl_name), &self.summary)
    }

    /// The `struct` item, with further `derives` and these arguments of `#[repr]`.
    pub fn definition(&self, declarations: &Declarations, derives: &TokenStream, repr: TokenStream) -> TokenStream {
        let (name, docs) = (&self.name, self.docs(declarations));
        let fields = self.fields.iter().map(|Field { variable, name, ty, .. }| {
            let docs = docs::text(declarations.doc(self.glsl_name, &variable.name), &docs::declaration(variable));
            quote!(#[doc = #docs] pub #name: #ty)
        });
        quote! {
            #[doc = #docs]
            #[derive(Clone, Copy, Debug, PartialEq #derives)]
            #[repr(#repr)]
            pub struct #name {
                #(#fields,)*
            }
        }
    }

    /// The struct with its `Default` and `Value`. The default is zero, but for the initializers in `table`.
    pub fn definition_and_impls(
        &self,
        declarations: &Declarations,
        derives: &TokenStream,
        table: Option<&TokenStream>,
    ) -> TokenStream {
        let name = &self.name;
        let table = table.cloned().unwrap_or_else(|| quote!(&[]));
        // `repr(C)` keeps the fields in the buffer's order, so that neighbours are copied into it together.
        let definition = self.definition(declarations, derives, quote!(C));
        let value_impl = self.value_impl();
        quote! {
            #definition

            impl ::core::default::Default for #name {
                #[inline]
                fn default() -> Self {
                    __rt::initial::<Shader, Self>(#table)
                }
            }

            #value_impl
        }
    }

    /// The `impl Value`, which ties each field to its position in the table.
    pub fn value_impl(&self) -> TokenStream {
        let name = &self.name;
        let names: Vec<_> = self.fields.iter().map(|field| &field.name).collect();
        let indices: Vec<_> = self.fields.iter().map(|field| &field.index).collect();
        // The type parameter has a name that no GLSL struct can get, or it could hide that struct.
        quote! {
            impl __rt::Value<Shader> for #name {
                #[inline]
                fn read(reader: &mut __rt::Reader) -> Self {
                    let mut members = reader.members::<Shader>();
                    Self { #(#names: members.get(#indices),)* }
                }

                #[inline(always)]
                fn visit_fields<__V: __rt::Visitor>(&self, mut fields: __rt::Fields<Shader, __V>) {
                    #(fields.field(#indices, &self.#names);)*
                }
            }
        }
    }
}
