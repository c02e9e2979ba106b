//! Rust names for GLSL names.

use std::collections::HashSet;

use proc_macro2::{Ident, Span};

/// The words that need `r#` in some edition, in order for a binary search.
const KEYWORDS: &[&str] = &[
    "abstract", "as", "async", "await", "become", "box", "break", "const", "continue", "do", "dyn", "else", "enum",
    "extern", "false", "final", "fn", "for", "gen", "if", "impl", "in", "let", "loop", "macro", "match", "mod", "move",
    "mut", "override", "priv", "pub", "ref", "return", "static", "struct", "trait", "true", "try", "type", "typeof",
    "unsafe", "unsized", "use", "virtual", "where", "while", "yield",
];

/// The words that even `r#` does not make names.
const PATH_KEYWORDS: &[&str] = &["crate", "self", "super", "Self"];

/// One of Rust's naming conventions.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Case {
    /// `view_proj`.
    Field,
    /// `VIEW_PROJ`.
    Constant,
    /// `ViewProj`.
    Type,
}

impl Case {
    /// `name` in this case. `MVPMatrix` is two words, and `sampler2D` one.
    pub fn apply(self, name: &str) -> String {
        let bytes = name.as_bytes();
        let mut out = String::with_capacity(name.len() + 4);
        let mut previous = b'_';
        for (index, &byte) in bytes.iter().enumerate() {
            // A capital begins a word if a small letter stands on either side of it.
            let is_hump = byte.is_ascii_uppercase()
                && (previous.is_ascii_lowercase() || matches!(bytes.get(index + 1), Some(b'a'..=b'z')));
            let starts_word = is_hump || !previous.is_ascii_alphanumeric();
            previous = byte;
            if byte.is_ascii_alphanumeric() {
                self.push(&mut out, byte as char, starts_word);
            }
        }
        if out.is_empty() { self.apply("unnamed") } else { out }
    }

    fn push(self, out: &mut String, letter: char, starts_word: bool) {
        if starts_word && letter.is_ascii_digit() {
            match out.chars().next_back() {
                // A Rust name cannot begin with a digit.
                None => out.push(if self == Case::Field { 'v' } else { 'V' }),
                // Even a type's name keeps two numbers apart, or `1_23` and `12_3` would collide.
                Some(last) if self != Case::Type || last.is_ascii_digit() => out.push('_'),
                Some(_) => {}
            }
        } else if starts_word && self != Case::Type && !out.is_empty() {
            out.push('_');
        }
        let is_upper = self == Case::Constant || self == Case::Type && starts_word;
        out.push(if is_upper { letter.to_ascii_uppercase() } else { letter.to_ascii_lowercase() });
    }
}

/// The names that are taken in one namespace.
#[derive(Default)]
pub(super) struct Scope(HashSet<String>);

impl Scope {
    pub fn reserve(&mut self, name: &str) {
        self.0.insert(name.into());
    }

    /// A name for a type. If its own is taken, it gains `suffix`, and then a number.
    pub fn name_type(&mut self, glsl_name: &str, suffix: &str) -> Ident {
        let name = Case::Type.apply(glsl_name);
        if name != "Self" && self.0.insert(name.clone()) {
            return identifier(&name);
        }
        identifier(&self.take_numbered(&(name + suffix), ""))
    }

    /// A name for each of `glsl_names`. Of two that collide, one that is already in `case` stays as it is, and the
    /// other gains a number.
    pub fn name_all(&mut self, glsl_names: &[&str], case: Case) -> Vec<Ident> {
        let mut wanted = Vec::with_capacity(glsl_names.len());
        for &glsl_name in glsl_names {
            let name = case.apply(glsl_name);
            let is_settled = name == glsl_name && self.0.insert(name.clone());
            wanted.push((name, is_settled));
        }
        let separator = if case == Case::Type { "" } else { "_" };
        let settle = |(name, is_settled): (String, bool)| {
            identifier(&if is_settled { name } else { self.take_numbered(&name, separator) })
        };
        wanted.into_iter().map(settle).collect()
    }

    /// Takes `stem` if it is free, or else the first free one of `stem` with 2, 3 and so on.
    fn take_numbered(&mut self, stem: &str, separator: &str) -> String {
        let (mut name, mut number) = (stem.to_owned(), 1);
        while !self.0.insert(name.clone()) {
            number += 1;
            name = format!("{stem}{separator}{number}");
        }
        name
    }
}

/// `name` as a token, changed if it is a keyword.
fn identifier(name: &str) -> Ident {
    if PATH_KEYWORDS.contains(&name) {
        Ident::new(&format!("{name}_"), Span::call_site())
    } else if KEYWORDS.binary_search(&name).is_ok() {
        Ident::new_raw(name, Span::call_site())
    } else {
        Ident::new(name, Span::call_site())
    }
}
