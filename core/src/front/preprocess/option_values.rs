//! What the values of defines and variants mean in a condition, where C would take every word for 0.
//!
//! ```glsl
//! #if FOG && MODE == PHONG  // with `FOG = true`, and `MODE = [PHONG, PBR]` in its second case
//! // is read as
//! #if 1 && 0
//! ```

use super::expression::{ExpandedLine, precedence};
use super::macros::MacroBinding;
use super::predefined::TARGET_KINDS;
use super::{Preprocessor, Reported, code};
use crate::source::{Token, TokenKind};

impl Preprocessor<'_, '_> {
    /// Puts a number in the place of each word, and each comparison of words, that the options give a meaning.
    pub(super) fn resolve_words(&mut self, line: &mut ExpandedLine) {
        if line.tokens.iter().all(|token| token.kind != TokenKind::Word) {
            return;
        }
        let (old, mut at) = (std::mem::take(&mut line.tokens), 0);
        while let Some(&token) = old.get(at) {
            let resolved = match self.text(token) {
                _ if token.kind != TokenKind::Word => None,
                word @ ("true" | "false") if self.is_from_options(token) => Some((word == "true", 1)),
                word if TARGET_KINDS.contains(&word) => Some((false, 1)),
                _ => self.compare_cases(line.tokens.last(), &old[at..]).map(|holds| (holds, 3)),
            };
            let Some((holds, length)) = resolved else {
                line.tokens.push(token);
                at += 1;
                continue;
            };
            line.tokens.push(self.number(token, holds.into()));
            at += length;
            // A driver would not read the text as written that way.
            self.listing = None;
        }
    }

    /// The value of `a == b` or `a != b` at the start of `tokens`, if both are values of a variant.
    fn compare_cases(&self, before: Option<&Token>, tokens: &[Token]) -> Option<bool> {
        use TokenKind::*;
        let &[left, operator, right, after, ..] = tokens else { return None };
        let level = precedence(EqualEqual);
        let stands_alone = before.is_none_or(|it| it.kind == LeftParen || (1..level).contains(&precedence(it.kind)))
            && precedence(after.kind) <= level;
        let is_case =
            |word| self.context.options.variants.iter().any(|it| it.values.iter().any(|it| it == self.text(word)));
        let applies = precedence(operator.kind) == level && right.kind == Word && is_case(left) && is_case(right);
        (stands_alone && applies).then_some((left.name == right.name) == (operator.kind == EqualEqual))
    }

    pub(super) fn is_from_options(&self, token: Token) -> bool {
        self.macros.option_text.contains(&token.offset)
    }

    /// Reports a word of the options that is left in a condition.
    pub(super) fn refuse_option_value(&mut self, word: Token) -> Reported {
        let text = self.text(word).to_owned();
        let variant = self.context.options.variants.iter().find(|variant| variant.values.contains(&text));
        let help = match variant {
            Some(variant) => format!("compare `{}` with one of `{}`", variant.name, variant.values.join("`, `")),
            None => "the value of a define is GLSL, which does not see Rust's constants: give it a number".into(),
        };
        self.report(code::BAD_CONDITION, word, format!("this stands for `{text}`, which is no number")).help(help);
        Reported
    }

    /// Warns that `#ifdef` holds for a define that the user has turned off.
    pub(super) fn check_ifdef(&mut self, name: Token) {
        let MacroBinding::Macro(index) = self.lookup(name.name) else { return };
        if let [value] = self.macros.tokens[self.macros.list[index as usize].body.clone()]
            && self.is_from_options(value)
            && self.text(value) == "false"
        {
            let text = self.text(name).to_owned();
            self.report(code::ALWAYS_DEFINED, name, format!("`{text}` is defined, though as `false`"))
                .help(format!("write `#if {text}`, or leave the define out"));
        }
    }
}
