//! A Rust struct that stands for a GLSL struct, a block or a list of globals, and the items that every such struct has.

use glasswing_core::reflect::{Declarations, Type, Variable};
use proc_macro2::{Ident, Literal, TokenStream};
use quote::{format_ident, quote};
use syn::ext::IdentExt;

use super::docs;

/// The most members that the runtime takes in one call.
const LONGEST_TUPLE: usize = 8;

/// A field of a generated struct.
pub(super) struct Field<'a> {
    /// Its position in the reflection's table, which also has the members that get no field.
    pub index: usize,
    pub variable: &'a Variable,
    pub name: Ident,
    pub ty: TokenStream,
}

impl Field<'_> {
    /// The name of the constant that stands for it.
    pub fn handle(&self) -> Ident {
        format_ident!("{}", self.name.unraw().to_string().to_ascii_uppercase())
    }

    pub fn holds_textures(&self) -> bool {
        holds_textures(self.variable)
    }
}

fn holds_textures(variable: &Variable) -> bool {
    matches!(variable.ty, Type::Image(_)) && variable.placement.is_none() || variable.fields.iter().any(holds_textures)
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
        // Textures go last, for bindings such as miniquad that read the numbers straight from the struct's memory.
        let mut fields = Vec::from_iter(&self.fields);
        fields.sort_by_key(|field| holds_textures(field.variable));
        let fields = fields.into_iter().map(|Field { variable, name, ty, .. }| {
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

    /// The constants that stand for the members of a GLSL struct.
    pub fn member_handles(&self) -> TokenStream {
        let handles = self.fields.iter().map(|field| {
            let (handle, ty, glsl_name) = (field.handle(), &field.ty, &field.variable.name);
            let docs = format!("Stands for the member `{}`, to set it alone.", field.name);
            quote!(#[doc = #docs] pub const #handle: __rt::Member<Self, #ty> = __rt::Member::new(#glsl_name);)
        });
        let name = &self.name;
        quote!(impl #name { #(#handles)* })
    }

    /// The `impl Value`, which ties each field to its position in the table.
    pub fn value_impl(&self) -> TokenStream {
        let name = &self.name;
        let (mut reads, mut values, mut visits) = (Vec::new(), Vec::new(), Vec::new());
        for members in self.fields.chunk_by(|a, b| a.index + 1 == b.index).flat_map(|run| run.chunks(LONGEST_TUPLE)) {
            let names = Vec::from_iter(members.iter().map(|field| &field.name));
            let locals = Vec::from_iter(members.iter().map(|field| format_ident!("m{}", field.index)));
            let first = Literal::usize_unsuffixed(members[0].index);
            let types = members.iter().map(|field| &field.ty);
            // Types that are left to inference until the end would take quadratic time in a long struct.
            let method = match reads.len() {
                0 => quote!(members::<Shader, _>),
                _ => quote!(more_members::<Shader, (#(#types,)*)>),
            };
            reads.push(quote!(let (#(#locals,)*) = reader.#method(#first);));
            values.push(quote!(#(#names: #locals,)*));
            visits.push(quote!(fields.members(#first, (#(&self.#names,)*));));
        }
        // The type parameter has a name that no GLSL struct can get, or it could hide that struct.
        quote! {
            impl __rt::Value<Shader> for #name {
                #[inline]
                fn read(reader: &mut __rt::Reader) -> Self {
                    #(#reads)*
                    Self { #(#values)* }
                }

                #[inline(always)]
                fn visit_fields<__V: __rt::Visitor>(&self, mut fields: __rt::Fields<Shader, __V>) {
                    #(#visits)*
                }
            }
        }
    }
}
