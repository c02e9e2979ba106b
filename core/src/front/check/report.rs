//! Reporting errors, and knowing when to stop.

use super::{Checker, Ident, Stop};
use crate::diagnostics::catalogue::check as code;
use crate::diagnostics::catalogue::preprocess::{TOO_LARGE, UNSUPPORTED_EXTENSION};
use crate::diagnostics::{Code, Diagnostic, nearest};
use crate::ir::{ExprId, Type};
use crate::language::feature::Feature;
use crate::language::{Directive, Extension, Gate, Language};
use crate::limits;
use crate::source::{Name, Span, TokenKind};

impl Checker<'_, '_> {
    /// Reports an error.
    #[cold]
    pub fn error(&mut self, code: Code, span: Span, message: impl Into<String>) {
        self.report(code, span, message);
    }

    /// Reports an error, and returns it so that help can be added.
    #[cold]
    pub(super) fn report(&mut self, code: Code, span: Span, message: impl Into<String>) -> &mut Diagnostic {
        if self.errors.has_given_up {
            return self.errors.discarded.insert(Diagnostic::new(code, None, String::new()));
        }
        self.errors.count += 1;
        self.errors.has_given_up = self.errors.count >= limits::ERRORS;
        let may_follow =
            [code::SYNTAX, code::UNAVAILABLE, code::UNDECLARED_NAME, code::UNKNOWN_LAYOUT, code::NO_OVERLOAD];
        let foreign = self.foreign_extensions().next().filter(|_| may_follow.contains(&code));
        let note = foreign.map(|name| format!("the shader turns on `{name}`, which Glasswing does not support"));
        let diagnostic = self.context.report(code, span, message);
        diagnostic.notes.extend(note);
        diagnostic
    }

    /// The extensions of single vendors that the shader turns on, and of which the compiler knows nothing.
    fn foreign_extensions(&self) -> impl Iterator<Item = &str> {
        self.shader.directives.iter().filter_map(|directive| match directive {
            Directive::Extension { name, .. } if self.is_vulkan() && Extension::is_foreign(name) => Some(&**name),
            _ => None,
        })
    }

    /// If the unknown word `ident` has the suffix of such a vendor, blames the extension and gives up.
    pub(super) fn blame_foreign_extension(&mut self, ident: Ident) -> bool {
        let word = self.context.text(ident.name);
        let is_vendors = |name: &&str| name.split('_').nth(1).is_some_and(|vendor| word.contains(vendor));
        let Some(name) = self.foreign_extensions().find(is_vendors) else { return false };
        let message = format!("`{word}` needs `{name}`, one vendor's own extension, which Glasswing does not support");
        let help = Extension::foreign_help(name);
        self.report(UNSUPPORTED_EXTENSION, ident.span, message).help(help);
        self.give_up();
        true
    }

    /// Reports an error with a label on an earlier place.
    #[cold]
    pub(super) fn conflict(&mut self, code: Code, span: Span, message: String, (earlier, label): (Span, &str)) {
        let earlier = self.context.locate(earlier);
        self.report(code, span, message).label(earlier, label);
    }

    /// Reports an error, and returns an expression of the error type.
    #[cold]
    pub fn fail(&mut self, code: Code, span: Span, message: impl Into<String>) -> ExprId {
        self.error(code, span, message);
        self.invalid(span)
    }

    /// Rules that would misfire after an earlier error compare this before and after.
    pub(super) fn error_count(&self) -> usize {
        self.errors.count
    }

    /// Reports `feature` if the language lacks it, and returns whether it is available.
    pub(super) fn require(&mut self, feature: &Feature, span: Span) -> bool {
        self.warn_extensions.is_empty() && self.allows(feature) || self.require_gate(&feature.gate, span, feature.name)
    }

    /// The same for what `gate` guards, which a message calls `subject`.
    pub(super) fn require_gate(&mut self, gate: &Gate, span: Span, subject: &str) -> bool {
        if !self.language.allows(gate) {
            self.error(code::UNAVAILABLE, span, format!("{subject} {}", gate.reason(&self.language)));
            return false;
        }
        self.warn_of_extension(span, |language| language.allows(gate));
        true
    }

    /// Warns if what is at `span` is available only through an extension whose behavior is `warn`.
    pub(super) fn warn_of_extension(&mut self, span: Span, is_available: impl Fn(&Language) -> bool) {
        for index in 0..self.warn_extensions.len() {
            let mut without = self.language;
            without.extensions.remove(self.warn_extensions[index]);
            if !is_available(&without) {
                // Each extension is warned of once.
                let message = format!("this uses `{}`", self.warn_extensions.remove(index).name());
                self.context.report(code::EXTENSION_USED, span, message);
                return;
            }
        }
    }

    /// The parser has skipped these tokens, which may have declared any name among them.
    pub fn skipped(&mut self, span: Span) {
        let tokens = &self.context.sources.tokens[span.first as usize..span.last as usize];
        let words = tokens.iter().filter(|token| token.kind == TokenKind::Word);
        self.errors.suppressed_names.extend(words.map(|token| token.name));
    }

    /// Whether nothing more will be reported.
    pub fn has_given_up(&self) -> bool {
        self.errors.has_given_up
    }

    /// Enters one more level of nesting.
    #[inline(always)]
    pub fn descend(&mut self, span: Span) -> Result<(), Stop> {
        if self.depth >= self.context.depth_limit || self.errors.has_given_up {
            return Err(self.too_deep(span));
        }
        self.depth += 1;
        Ok(())
    }

    /// Leaves a level of nesting.
    #[inline(always)]
    pub fn ascend(&mut self) {
        self.depth -= 1;
    }

    #[cold]
    pub(super) fn too_deep(&mut self, span: Span) -> Stop {
        let message = format!("this nests more than {} levels deep", self.context.depth_limit);
        self.report(code::TOO_DEEP, span, message).help("split it into several statements or functions");
        self.give_up();
        Stop
    }

    /// Reports that a limit has been passed, and gives up.
    #[cold]
    pub(super) fn exceed_limit(&mut self, span: Span, message: String) {
        self.error(TOO_LARGE, span, message);
        self.give_up();
    }

    /// Reports nothing more, and has the parser skip the rest.
    fn give_up(&mut self) {
        self.errors.has_given_up = true;
    }

    /// `name` in backticks.
    pub(super) fn quote(&self, name: Name) -> String {
        format!("`{}`", self.context.text(name))
    }

    /// `ty` in backticks.
    pub(super) fn quote_type(&self, ty: Type) -> String {
        format!("`{}`", self.shader.type_name(ty, self.context.names))
    }
}

/// The help for a misspelt `word`, if one of `candidates` is close.
pub(super) fn did_you_mean(word: &str, candidates: &mut dyn Iterator<Item = &str>) -> Option<String> {
    nearest(word, candidates).map(|name| format!("did you mean `{name}`?"))
}
