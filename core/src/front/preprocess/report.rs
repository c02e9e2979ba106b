//! Reporting errors, and giving up after too many or after a limit is passed.

use std::ops::Range;

use super::lexer::Lexer;
use super::{END, Preprocessor, Reported, code};
use crate::diagnostics::{Code, Diagnostic, Level};
use crate::limits;
use crate::source::{Token, TokenKind};

impl Preprocessor<'_, '_> {
    /// `token` as a message names it.
    fn describe(&self, token: Token) -> String {
        if token.kind == TokenKind::End { "the end of the line".into() } else { format!("`{}`", self.text(token)) }
    }

    #[cold]
    pub(super) fn report(&mut self, code: Code, token: Token, message: impl Into<String>) -> &mut Diagnostic {
        if self.context.reported() + 1 >= self.diagnostic_limit && code.level() == Level::Error {
            self.halt();
        }
        self.context.report_between(code, [token, token], message.into())
    }

    /// Reports at a range of text that is not one token.
    #[cold]
    pub(super) fn report_range(
        &mut self,
        code: Code,
        offsets: Range<u32>,
        message: impl Into<String>,
    ) -> &mut Diagnostic {
        let location = self.context.sources.location(offsets.clone());
        let diagnostic = self.report(code, Token { offset: offsets.start, ..END }, message);
        diagnostic.location = Some(location);
        diagnostic
    }

    /// Reports an error, unless the run has given up and `token` is only the `End` that says so.
    #[cold]
    pub(super) fn fail(&mut self, code: Code, token: Token, message: impl Into<String>) -> Reported {
        if !self.halted {
            self.report(code, token, message);
        }
        Reported
    }

    #[cold]
    pub(super) fn expected(&mut self, wanted: &str, found: Token) -> Reported {
        self.fail(code::MALFORMED_DIRECTIVE, found, format!("expected {wanted}, found {}", self.describe(found)))
    }

    /// Reports that a limit has been passed, and gives up.
    #[cold]
    pub(super) fn exceed_limit(&mut self, token: Token, message: String) -> Reported {
        self.fail(code::TOO_LARGE, token, message);
        self.halt();
        Reported
    }

    /// Gives up: drops all input, so that every further token is `End`.
    pub(super) fn halt(&mut self) {
        self.halted = true;
        self.lexer = Lexer::new("", 0);
        self.expansion.pending.clear();
        self.conditionals.clear();
    }

    #[cold]
    pub(super) fn too_many_tokens(&mut self, token: Token) {
        let message = if self.context.sources.total_tokens() > limits::TOTAL_TOKENS {
            format!("the variants have more than {} tokens in all", limits::TOTAL_TOKENS)
        } else {
            format!("the shader has more than {} tokens", limits::TOKENS)
        };
        self.exceed_limit(token, message);
    }

    /// Reports a character, or a `#`, that cannot be part of a shader.
    #[cold]
    pub(super) fn stray(&mut self, token: Token) -> Reported {
        let character = self.text(token).chars().next().unwrap_or_default();
        let (message, help) = match character {
            '#' => (format!("`{}` is not allowed here", self.text(token)), "a directive must start its line"),
            '\\' => ("stray `\\`".into(), "to continue a line, put nothing after the backslash, not even a space"),
            '"' => ("this string is not closed".into(), "a string ends on the line where it starts"),
            '\0' | '\u{fffd}' => ("this is not UTF-8 text".into(), "if the file is UTF-16, save it as UTF-8"),
            '!'..='~' => (format!("`{character}` is not a GLSL character"), "only a comment may hold it"),
            _ => (format!("U+{:04X} is not a GLSL character", u32::from(character)), "only a comment may hold it"),
        };
        self.report(code::STRAY_CHARACTER, token, message).help(help);
        if matches!(character, '\0' | '\u{fffd}') {
            // The rest is not text either.
            self.halt();
        } else if !self.expansion.may_have_pending {
            // One report for the line is enough.
            self.lexer.skip_line();
        }
        Reported
    }
}
