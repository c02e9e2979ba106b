//! `Variant`, the typed key of a combination of variants.

use super::Writer;
use super::names::{Case, Scope};

/// What a key, or a part of one, derives.
const KEY_DERIVES: &str = "#[derive(Clone,Copy,Debug,Default,PartialEq,Eq,Hash)]";

impl Writer<'_> {
    pub(super) fn write_variant(&mut self) {
        let variants = &self.input.options.variants;
        if variants.is_empty() {
            return;
        }
        let names = Scope::default().name_all(&Vec::from_iter(variants.iter().map(|it| it.name.as_str())), Case::Field);
        let (mut fields, mut index, mut weight) = (String::new(), String::from("0"), 1);
        for (variant, name) in variants.iter().zip(&names) {
            let (ty, verb) = match variant.values.is_empty() {
                true => ("bool".into(), "Whether to define"),
                false => (self.write_cases(variant), "The value of"),
            };
            emit!(fields, "#[doc=\"{verb} `{}`.\"]pub {name}:{ty},", variant.name);
        }
        for (variant, name) in variants.iter().zip(&names).rev() {
            emit!(index, "+self.{name} as usize*{weight}");
            weight *= variant.case_count();
        }
        emit!(
            self.out,
            "#[doc=\"One combination of the shader's variants.\"]{KEY_DERIVES}pub struct Variant{{{fields}}}\
            impl Variant{{const fn number(self)->usize{{{index}}}}}\
            impl __rt::VariantKey for Variant{{fn index(self)->usize{{self.number()}}}}"
        );
    }

    /// Writes the enum of a variant's values, and returns its name.
    fn write_cases(&mut self, variant: &glasswing_core::Variant) -> String {
        let name = self.types.name_type(&variant.name, "Value");
        self.write_enum(&name, &format!("A value of `{}`.", variant.name), &variant.values, |value| {
            value.replace('-', " minus ")
        });
        name
    }

    /// Writes an enum with a case for each of `values`, named after its `words`. The first is the default.
    pub(super) fn write_enum(&mut self, name: &str, summary: &str, values: &[String], words: impl Fn(&str) -> String) {
        let words: Vec<_> = values.iter().map(|value| words(value)).collect();
        let cases = Scope::default().name_all(&Vec::from_iter(words.iter().map(String::as_str)), Case::Type);
        emit!(self.out, "#[doc={summary:?}]{KEY_DERIVES}pub enum {name}{{#[default]");
        for (value, case) in values.iter().zip(cases) {
            emit!(self.out, "#[doc={:?}]{case},", format!("`{value}`"));
        }
        self.out.push('}');
    }
}
