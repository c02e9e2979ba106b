//! Reporting errors, and knowing when to stop.

use std::collections::HashSet;

use super::{Checker, Stop};
use crate::diagnostics::catalogue::check as code;
use crate::diagnostics::catalogue::preprocess::TOO_LARGE;
use crate::diagnostics::{Code, Diagnostic};
use crate::ir::{ExprId, Type};
use crate::language::feature::Feature;
use crate::language::{Gate, Language};
use crate::limits;
use crate::source::{Name, Span, TokenKind};

/// What has gone wrong so far.
#[derive(Default)]
pub struct Reports {
    errors: usize,
    has_given_up: bool,
    /// Takes what is said after giving up.
    unheard: Option<Diagnostic>,
    /// The names that are not to be reported as undeclared: they have been, or their declaration was skipped.
    pub excused: HashSet<Name>,
}

impl Checker<'_, '_> {
    /// Reports an error.
    #[cold]
    pub fn error(&mut self, code: Code, span: Span, message: impl Into<String>) {
        self.report(code, span, message);
    }

    /// Reports an error, and returns it so that help can be added.
    #[cold]
    pub(super) fn report(&mut self, code: Code, span: Span, message: impl Into<String>) -> &mut Diagnostic {
        if self.reports.has_given_up {
            return self.reports.unheard.insert(Diagnostic::new(code, None, String::new()));
        }
        self.reports.errors += 1;
        self.reports.has_given_up = self.reports.errors >= limits::ERRORS;
        self.context.report(code, span, message)
    }

    /// Reports an error in which an earlier place takes part.
    #[cold]
    pub(super) fn conflict(&mut self, code: Code, span: Span, message: String, (earlier, label): (Span, &str)) {
        let earlier = self.context.locate(earlier);
        self.report(code, span, message).label(earlier, label);
    }

    /// Reports an error, and gives the expression that stands for the wrong one.
    #[cold]
    pub fn fail(&mut self, code: Code, span: Span, message: impl Into<String>) -> ExprId {
        self.error(code, span, message);
        self.invalid(span)
    }

    /// Whether there have been errors, after which something may seem to be missing that is not.
    pub(super) fn error_count(&self) -> usize {
        self.reports.errors
    }

    /// Reports `feature` if the language lacks it, and tells whether it has it.
    #[inline(always)]
    pub(super) fn require(&mut self, feature: &Feature, span: Span) -> bool {
        self.warned.is_empty() && self.allows(feature) || self.require_gate(&feature.gate, span, feature.name)
    }

    /// The same for what `gate` guards, which a message calls `subject`.
    pub(super) fn require_gate(&mut self, gate: &Gate, span: Span, subject: &str) -> bool {
        let is_open = self.language.allows(gate);
        match is_open {
            true => self.warn_of_extension(span, |language| language.allows(gate)),
            false => self.error(code::UNAVAILABLE, span, format!("{subject} {}", gate.reason(&self.language))),
        }
        is_open
    }

    /// Warns if what is at `span` is available only through an extension whose behavior is `warn`.
    pub(super) fn warn_of_extension(&mut self, span: Span, is_available: impl Fn(&Language) -> bool) {
        for index in 0..self.warned.len() {
            let mut without = self.language;
            without.extensions.remove(self.warned[index]);
            if !is_available(&without) {
                let message = format!("this uses `{}`", self.warned.remove(index).name());
                self.context.report(code::EXTENSION_USED, span, message);
                return;
            }
        }
    }

    /// The parser has skipped these tokens, which may have declared any name among them.
    pub fn skipped(&mut self, span: Span) {
        let tokens = &self.context.sources.tokens[span.first as usize..span.last as usize];
        let words = tokens.iter().filter(|token| token.kind == TokenKind::Word);
        self.reports.excused.extend(words.map(|token| token.name));
    }

    /// Whether nothing more will be reported.
    pub fn has_given_up(&self) -> bool {
        self.reports.has_given_up
    }

    /// Enters one more level of nesting.
    #[inline(always)]
    pub fn descend(&mut self, span: Span) -> Result<(), Stop> {
        if self.depth >= self.context.depth_limit || self.reports.has_given_up {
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
    pub(super) fn exceed(&mut self, span: Span, message: String) {
        self.error(TOO_LARGE, span, message);
        self.give_up();
    }

    /// Reports nothing more, and has the parser skip the rest.
    fn give_up(&mut self) {
        self.reports.has_given_up = true;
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
