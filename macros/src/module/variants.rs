//! `Variant`, the typed key of a combination of variants.

use glasswing_core::{Program, Variant};
use proc_macro2::{Ident, Literal, TokenStream};
use quote::{ToTokens, quote};

use super::generator::{Generator, Input};
use super::names::{Case, Scope};

impl Generator<'_> {
    pub(super) fn write_variant(&mut self) {
        let variants = self.input.variants();
        if variants.is_empty() {
            return;
        }
        let macro_names: Vec<_> = variants.iter().map(|variant| variant.name.as_str()).collect();
        let names = Scope::default().name_all(&macro_names, Case::Field);
        let types =
            Vec::from_iter(variants.iter().map(|it| (!it.values.is_empty()).then(|| self.write_value_enum(it))));
        let fields = variants
            .iter()
            .zip(&names)
            .zip(&types)
            .map(|((variant, name), ty)| variant_field(variant, name, ty.as_ref()));
        let (derives, methods) = (key_derives(), self.variant_methods(&names, &types));
        self.items.extend(quote! {
            #[doc = "One combination of the shader's variants. The default is the first of `ALL`."]
            #derives
            pub struct Variant {
                #(#fields,)*
            }

            impl Variant {
                #methods
            }

            impl ::core::default::Default for Variant {
                fn default() -> Self {
                    Self::ALL[0]
                }
            }

            impl __rt::VariantKey for Variant {
                fn index(self) -> usize {
                    self.number()
                }
            }
        });
    }

    /// A combination's key has the case of each variant as a digit, and the last variant changes fastest.
    fn variant_methods(&self, names: &[Ident], enums: &[Option<Ident>]) -> TokenStream {
        let Input { options, output, .. } = self.input;
        let (mut terms, mut decoded, mut weight) = (Vec::new(), Vec::new(), 1u64);
        for ((variant, name), ty) in options.variants.iter().zip(names).zip(enums).rev() {
            let [factor, count] = [weight, variant.case_count() as u64].map(Literal::u64_unsuffixed);
            terms.push(quote!(self.#name as u64 * #factor));
            let case = quote!(key / #factor % #count);
            decoded.push(
                ty.as_ref().map_or_else(|| quote!(#name: #case == 1), |ty| quote!(#name: #ty::ALL[(#case) as usize])),
            );
            weight *= variant.case_count() as u64;
        }
        let key_of = |program: &Program| {
            program
                .variant
                .iter()
                .zip(&options.variants)
                .fold(0, |key, (&case, it)| key * it.case_count() as u64 + case as u64)
        };
        let keys = Vec::from_iter(output.programs.iter().step_by(options.targets.len().max(1)).map(key_of));
        let (count, key) = (Literal::usize_unsuffixed(keys.len()), quote!(0 #(+ #terms)*));
        let (table, key_at, position) = if keys.len() as u64 == weight {
            (None, quote!(index as u64), quote!(::core::option::Option::Some((#key) as usize)))
        } else {
            let keys = keys.into_iter().map(Literal::u64_unsuffixed);
            (
                Some(quote!(const KEYS: &[u64] = &[#(#keys),*];)),
                quote!(Self::KEYS[index]),
                quote!(__rt::find_key(Self::KEYS, #key)),
            )
        };
        // `number` is inherent because `code()` is a `const fn`, which cannot call a trait's method.
        quote! {
            #table

            #[doc = "Every combination that has code, in the order of `Module::CODE`."]
            pub const ALL: [Self; #count] = {
                let (mut all, mut index) = ([Self::at(0); #count], 1);
                while index < #count {
                    all[index] = Self::at(index);
                    index += 1;
                }
                all
            };

            const fn at(index: usize) -> Self {
                let key = #key_at;
                Self { #(#decoded),* }
            }

            #[doc = "Its index in `ALL`, unless `only` leaves it out."]
            #[must_use]
            pub const fn position(self) -> ::core::option::Option<usize> {
                #position
            }

            #[track_caller]
            const fn number(self) -> usize {
                self.position().expect("`only` leaves out this combination of variants")
            }
        }
    }

    /// Returns the name of the enum.
    fn write_value_enum(&mut self, variant: &Variant) -> Ident {
        let name = self.type_names.name_type(&variant.name, "Value");
        // Punctuation is dropped from a name, which would make `-1` collide with `1`.
        let case_names: Vec<_> = variant.values.iter().map(|value| value.replace('-', " minus ")).collect();
        self.items.extend(key_enum(&name, &format!("A value of `{}`.", variant.name), &variant.values, &case_names));
        self.items.extend(conversions(&name, &cases(&case_names), &variant.values));
        name
    }
}

/// The field of `Variant` for one macro: a `bool` if it is only defined or not, or else the enum of its values.
fn variant_field(variant: &Variant, name: &Ident, ty: Option<&Ident>) -> TokenStream {
    let (ty, docs) = match ty {
        None => (quote!(bool), format!("Whether to define `{}`.", variant.name)),
        Some(ty) => (ty.to_token_stream(), format!("The value of `{}`.", variant.name)),
    };
    quote!(#[doc = #docs] pub #name: #ty)
}

/// `ALL`, and the functions between a case and its value: a number if all are whole ones, and else its text.
fn conversions(name: &Ident, cases: &[Ident], values: &[String]) -> TokenStream {
    // A leading zero is octal in GLSL.
    let number = |value: &String| {
        Some(value.replace(' ', "")).and_then(|text| text.parse().ok().filter(|it: &i32| it.to_string() == text))
    };
    let (ty, parameter, literals): (_, _, Vec<_>) = match values.iter().map(number).collect::<Option<Vec<_>>>() {
        Some(numbers) => {
            let ty = if numbers.iter().any(|&number| number < 0) { quote!(i32) } else { quote!(u32) };
            (ty.clone(), ty, numbers.into_iter().map(Literal::i32_unsuffixed).collect())
        }
        None => (quote!(&'static str), quote!(&str), values.iter().map(|value| Literal::string(value)).collect()),
    };
    let count = Literal::usize_unsuffixed(cases.len());
    quote! {
        impl #name {
            #[doc = "Every case, in the order of the call."]
            pub const ALL: [Self; #count] = [#(Self::#cases),*];

            #[doc = "What the macro stands for."]
            #[must_use]
            pub const fn value(self) -> #ty {
                [#(#literals),*][self as usize]
            }

            #[doc = "The case that has this value."]
            #[must_use]
            pub fn from_value(value: #parameter) -> ::core::option::Option<Self> {
                ::core::iter::Iterator::find(&mut ::core::iter::IntoIterator::into_iter(Self::ALL), |case| case.value() == value)
            }
        }
    }
}

fn cases(names: &[String]) -> Vec<Ident> {
    let mut scope = Scope::default();
    scope.reserve("ALL");
    scope.name_all(&Vec::from_iter(names.iter().map(String::as_str)), Case::Type)
}

/// An enum that selects a module's code. Each case is named after one of `case_names`, and has one of `values` for its
/// docs. The first is the default.
pub(super) fn key_enum(name: &Ident, docs: &str, values: &[String], case_names: &[String]) -> TokenStream {
    let cases = cases(case_names);
    let case_docs = values.iter().map(|value| format!("`{value}`"));
    let derives = key_derives();
    quote! {
        #[doc = #docs]
        #derives
        #[derive(Default)]
        pub enum #name {
            #[default]
            #(#[doc = #case_docs] #cases,)*
        }
    }
}

fn key_derives() -> TokenStream {
    quote!(#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)])
}
