//! Rust names for GLSL names.

use std::collections::HashSet;

/// The words that need `r#` in any edition.
const KEYWORDS: &[&str] = &[
    "abstract", "as", "async", "await", "become", "box", "break", "const", "continue", "do", "dyn", "else", "enum",
    "extern", "false", "final", "fn", "for", "gen", "if", "impl", "in", "let", "loop", "macro", "match", "mod", "move",
    "mut", "override", "priv", "pub", "ref", "return", "static", "struct", "trait", "true", "try", "type", "typeof",
    "unsafe", "unsized", "use", "virtual", "where", "while", "yield",
];

/// The words that even `r#` does not make names.
const PATH_KEYWORDS: &[&str] = &["crate", "self", "super", "Self"];

/// One of Rust's conventions.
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
            let starts_word = !previous.is_ascii_alphanumeric()
                || byte.is_ascii_uppercase()
                    && (previous.is_ascii_lowercase() || matches!(bytes.get(index + 1), Some(b'a'..=b'z')));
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
                None => out.push(if self == Case::Field { 'v' } else { 'V' }),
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
    pub fn name_type(&mut self, name: &str, suffix: &str) -> String {
        let name = Case::Type.apply(name);
        match name != "Self" && self.0.insert(name.clone()) {
            true => name,
            false => self.numbered(name + suffix, ""),
        }
    }

    /// A name for each of `names`. Of two that collide, one that is already in `case` is kept; the other gains a number.
    pub fn name_all(mut self, names: &[&str], case: Case) -> Vec<String> {
        let mut wanted: Vec<_> = names.iter().map(|name| case.apply(name)).collect();
        let is_kept =
            Vec::from_iter(names.iter().zip(&wanted).map(|(name, it)| name == it && self.0.insert(it.clone())));
        for (name, is_kept) in wanted.iter_mut().zip(is_kept) {
            if !is_kept {
                *name = self.numbered(std::mem::take(name), if case == Case::Type { "" } else { "_" });
            }
            if PATH_KEYWORDS.contains(&name.as_str()) {
                name.push('_');
            } else if KEYWORDS.binary_search(&name.as_str()).is_ok() {
                name.insert_str(0, "r#");
            }
        }
        wanted
    }

    fn numbered(&mut self, stem: String, separator: &str) -> String {
        let (mut name, mut number) = (stem.clone(), 1);
        while !self.0.insert(name.clone()) {
            number += 1;
            name = format!("{stem}{separator}{number}");
        }
        name
    }
}
