//! What the values of defines and variants mean in a condition, where C would take every word for 0.
//!
//! ```glsl
//! #if FOG && MODE == PHONG  // with `FOG = true`, and `MODE = [PHONG, PBR]` in its second case
//! // is read as
//! #if 1 && 0
//! ```

use super::macros::MacroBinding;
use super::predefined::TARGET_KINDS;
use super::{Fallible, Preprocessor, Reported, code};
use crate::diagnostics::nearest;
use crate::options::Variant;
use crate::source::{Token, TokenKind};

impl Preprocessor<'_, '_> {
    /// Puts a number in the place of each word to which the options or the target give one.
    pub(super) fn resolve_words(&mut self, tokens: &mut [Token]) {
        if tokens.iter().all(|token| token.kind != TokenKind::Word) {
            return;
        }
        let tests_option = tokens.iter().any(|&token| self.is_from_options(token) || self.is_variant(token));
        for token in tokens.iter_mut().filter(|token| token.kind == TokenKind::Word) {
            let holds = match self.text(*token) {
                word @ ("true" | "false") if tests_option => word == "true",
                word if TARGET_KINDS.contains(&word) => false,
                _ => continue,
            };
            *token = self.number(*token, holds.into());
            // A driver would not read the text as written that way.
            self.listing = None;
        }
    }

    fn is_variant(&self, token: Token) -> bool {
        token.kind == TokenKind::Word && self.macros.variants.iter().any(|variant| variant.0 == token.name)
    }

    /// The variant that has `word` among its values.
    pub(super) fn variant_with(&self, word: Token) -> Option<&Variant> {
        let text = self.text(word);
        self.context.options.variants.iter().find(|variant| variant.values.iter().any(|value| value == text))
    }

    /// Refuses a word that is compared with a variant's value, unless it is one too.
    pub(super) fn check_case(&mut self, word: Token) -> Fallible {
        if self.variant_with(word).is_some() {
            return Ok(());
        }
        let (text, variants) = (self.text(word).to_owned(), &self.context.options.variants);
        let known = variants.iter().flat_map(|variant| variant.values.iter().chain([&variant.name]));
        let meant = nearest(&text, known.map(String::as_str));
        let diagnostic = self.report(code::BAD_CONDITION, word, format!("`{text}` is no variant, and no value of one"));
        if let Some(meant) = meant {
            diagnostic.help(format!("did you mean `{meant}`?"));
        }
        Err(Reported)
    }

    pub(super) fn is_from_options(&self, token: Token) -> bool {
        self.macros.option_text.contains(&token.offset)
    }

    /// Reports a word of the options that is left in a condition.
    pub(super) fn refuse_option_value(&mut self, word: Token) -> Reported {
        let help = match self.variant_with(word) {
            Some(Variant { name, values }) => {
                format!("a word takes only `==` and `!=`: compare `{name}` with one of `{}`", values.join("`, `"))
            }
            None => "the value of a define is GLSL, which does not see Rust's constants: give it a number".into(),
        };
        let message = format!("this stands for `{}`, which is no number", self.text(word));
        self.report(code::BAD_CONDITION, word, message).help(help);
        Reported
    }

    /// Warns of a test for a name that is no macro, though the user likely takes it for one.
    pub(super) fn check_undefined(&mut self, word: Token) {
        let text = self.text(word);
        let help = match self.variant_with(word) {
            Some(variant) => format!("write `{} == {text}`", variant.name),
            None if text.starts_with("GLASSWING_") && !TARGET_KINDS.contains(&text) => {
                format!("the target's macros are `{}` and `GLASSWING_VERSION`", TARGET_KINDS.join("`, `"))
            }
            None => return,
        };
        let message = format!("`{text}` is no macro, in any variant or for any target");
        self.report(code::NEVER_DEFINED, word, message).help(help);
    }

    /// Warns that `#ifdef` holds for a define that the user has turned off, or can never hold.
    pub(super) fn check_ifdef(&mut self, name: Token) {
        match self.lookup(name.name) {
            MacroBinding::NotMacro => self.check_undefined(name),
            MacroBinding::Macro(index)
                if let [value] = self.macros.tokens[self.macros.list[index as usize].body.clone()]
                    && self.is_from_options(value)
                    && self.text(value) == "false" =>
            {
                let text = self.text(name).to_owned();
                self.report(code::ALWAYS_DEFINED, name, format!("`{text}` is defined, though as `false`"))
                    .help(format!("write `#if {text}`, or leave the define out"));
            }
            _ => {}
        }
    }
}
