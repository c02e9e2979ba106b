//! What every step of one compile shares: the options, the text, and the diagnostics so far.

use crate::diagnostics::catalogue::retarget::INTERNAL_ERROR;
use crate::diagnostics::{Code, Diagnostic, Level};
use crate::options::Options;
use crate::source::{Location, Name, Names, Sources, Span, Token};

/// The state of one compile. All its units share it, so a [`Name`] or [`Span`] means the same in each.
pub struct Context<'a> {
    /// What the user asked for.
    pub options: &'a Options,
    /// Every word and number seen.
    pub names: Names,
    /// The files read and the tokens made from them.
    pub sources: Sources,
    /// What has been reported, in order.
    pub diagnostics: Vec<Diagnostic>,
    /// How deep expressions and statements may nest. Later steps recurse freely on that guarantee.
    pub depth_limit: u32,
}

impl<'a> Context<'a> {
    /// A context that has read nothing.
    pub fn new(options: &'a Options, depth_limit: u32) -> Self {
        Self { options, names: Names::default(), sources: Sources::default(), diagnostics: Vec::new(), depth_limit }
    }

    /// The spelling of a name.
    pub fn text(&self, name: Name) -> &str {
        self.names.text(name)
    }

    /// Where the tokens of `span` were written. For those that a macro made, that is its outermost use.
    pub fn locate(&self, span: Span) -> Location {
        let tokens = &self.sources.tokens;
        self.sources.locate(tokens[span.first as usize], tokens[span.last as usize], &self.names)
    }

    /// Reports a problem at `span`, and returns it so that labels and help can be added.
    #[cold]
    pub fn report(&mut self, code: Code, span: Span, message: impl Into<String>) -> &mut Diagnostic {
        let ends = [span.first, span.last].map(|index| self.sources.tokens[index as usize]);
        self.report_between(code, ends, message.into())
    }

    /// Reports a problem from one token through another, with the macros and includes that led there.
    #[cold]
    pub(crate) fn report_between(&mut self, code: Code, [first, last]: [Token; 2], message: String) -> &mut Diagnostic {
        let mut diagnostic = Diagnostic::new(code, Some(self.sources.locate(first, last, &self.names)), message);
        for (name, location) in self.sources.macros_behind(first, &self.names) {
            diagnostic.label(location, format!("expanded from the macro `{}`", self.names.text(name)));
        }
        for location in self.sources.includes_behind(first) {
            diagnostic.label(location, "included from here");
        }
        self.diagnostics.push_mut(diagnostic)
    }

    /// Reports a problem in text that has no tokens, or one that has no place at all.
    #[cold]
    pub fn report_at(&mut self, code: Code, location: Option<Location>, message: impl Into<String>) -> &mut Diagnostic {
        self.diagnostics.push_mut(Diagnostic::new(code, location, message.into()))
    }

    /// Reports a fault of the compiler's own, which it has met at `span`. Tests and fuzzing stop on one.
    #[cold]
    pub fn report_internal_error(&mut self, span: Span, problem: &str) {
        assert!(!self.options.validates(), "internal error: {problem}");
        self.report(INTERNAL_ERROR, span, format!("internal compiler error: {problem}"))
            .note("this is a fault in Glasswing, and not in the shader")
            .help("please report it; another `opt` level may avoid it");
    }

    /// Whether any error has been reported.
    pub fn has_errors(&self) -> bool {
        self.diagnostics.iter().any(|diagnostic| diagnostic.level == Level::Error)
    }
}
