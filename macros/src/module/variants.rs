//! `Variant`, the typed key of a combination of variants.

use glasswing_core::Variant;
use proc_macro2::{Ident, Literal, TokenStream};
use quote::{ToTokens, quote};

use super::generator::Generator;
use super::names::{Case, Scope};

impl Generator<'_> {
    pub(super) fn write_variant(&mut self) {
        let variants = &self.input.options.variants;
        if variants.is_empty() {
            return;
        }
        let macro_names: Vec<_> = variants.iter().map(|variant| variant.name.as_str()).collect();
        let names = Scope::default().name_all(&macro_names, Case::Field);
        let fields: Vec<_> =
            variants.iter().zip(&names).map(|(variant, name)| self.variant_field(variant, name)).collect();
        // The compiler numbers the combinations like the digits of a number, with the last variant changing fastest.
        let (mut terms, mut weight) = (Vec::new(), 1);
        for (variant, name) in variants.iter().zip(&names).rev() {
            let factor = Literal::usize_unsuffixed(weight);
            terms.push(quote!(self.#name as usize * #factor));
            weight *= variant.case_count();
        }
        let derives = key_derives();
        // `number` is inherent because `code()` is a `const fn`, which cannot call a trait's method.
        self.items.extend(quote! {
            #[doc = "One combination of the shader's variants."]
            #derives
            pub struct Variant {
                #(#fields,)*
            }

            impl Variant {
                const fn number(self) -> usize {
                    0 #(+ #terms)*
                }
            }

            impl __rt::VariantKey for Variant {
                fn index(self) -> usize {
                    self.number()
                }
            }
        });
    }

    /// The field of `Variant` for one macro: a `bool` if it is only defined or not, or else an enum of its values.
    fn variant_field(&mut self, variant: &Variant, name: &Ident) -> TokenStream {
        let (ty, docs) = if variant.values.is_empty() {
            (quote!(bool), format!("Whether to define `{}`.", variant.name))
        } else {
            (self.write_value_enum(variant).into_token_stream(), format!("The value of `{}`.", variant.name))
        };
        quote!(#[doc = #docs] pub #name: #ty)
    }

    /// Returns the name of the enum.
    fn write_value_enum(&mut self, variant: &Variant) -> Ident {
        let name = self.type_names.name_type(&variant.name, "Value");
        // Punctuation is dropped from a name, which would make `-1` collide with `1`.
        let case_names: Vec<_> = variant.values.iter().map(|value| value.replace('-', " minus ")).collect();
        self.items.extend(key_enum(&name, &format!("A value of `{}`.", variant.name), &variant.values, &case_names));
        name
    }
}

/// An enum that selects a module's code. Each case is named after one of `case_names`, and has one of `values` for its
/// docs. The first is the default.
pub(super) fn key_enum(name: &Ident, docs: &str, values: &[String], case_names: &[String]) -> TokenStream {
    let cases = Scope::default().name_all(&Vec::from_iter(case_names.iter().map(String::as_str)), Case::Type);
    let case_docs = values.iter().map(|value| format!("`{value}`"));
    let derives = key_derives();
    quote! {
        #[doc = #docs]
        #derives
        pub enum #name {
            #[default]
            #(#[doc = #case_docs] #cases,)*
        }
    }
}

fn key_derives() -> TokenStream {
    quote!(#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)])
}
