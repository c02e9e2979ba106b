//! What a step works with: the options and the text, which the whole compile shares, and its own diagnostics.

use crate::diagnostics::catalogue::lower::INTERNAL_ERROR;
use crate::diagnostics::{Code, Diagnostic, has_errors};
use crate::options::Options;
use crate::source::{Location, Name, Names, Sources, Span, Token};

/// The state of one step. All steps share the names and sources, so a [`Name`] or [`Span`] means the same in each.
pub struct Context<'a> {
    /// What the user asked for.
    pub options: &'a Options,
    /// Every word and number seen.
    pub names: &'a mut Names,
    /// The files read and the tokens made from them.
    pub sources: &'a mut Sources,
    /// How deep expressions and statements may nest. Later steps recurse freely on that guarantee.
    pub depth_limit: u32,
    /// What this step has reported, in order.
    diagnostics: Vec<Diagnostic>,
}

/// What a step has made, and what it has to say. After an error, the value is not to be used.
#[must_use]
pub struct Outcome<T> {
    pub value: T,
    pub diagnostics: Vec<Diagnostic>,
}

impl<T> Outcome<T> {
    /// Appends the diagnostics to `list`, and gives the value unless there is an error among them.
    pub fn or_report(mut self, list: &mut Vec<Diagnostic>) -> Option<T> {
        let is_valid = !has_errors(&self.diagnostics);
        list.append(&mut self.diagnostics);
        is_valid.then_some(self.value)
    }
}

impl<'a> Context<'a> {
    /// A context in which nothing has been reported.
    pub fn new(options: &'a Options, names: &'a mut Names, sources: &'a mut Sources, depth_limit: u32) -> Self {
        Self { options, names, sources, depth_limit, diagnostics: Vec::new() }
    }

    /// A context for other options, with the same names and sources.
    pub fn with_options<'b>(&'b mut self, options: &'b Options) -> Context<'b> {
        Context::new(options, self.names, self.sources, self.depth_limit)
    }

    /// Runs a step with a list of diagnostics of its own.
    pub fn step<T>(&mut self, run: impl FnOnce(&mut Context) -> T) -> Outcome<T> {
        let mut context = self.with_options(self.options);
        Outcome { value: run(&mut context), diagnostics: context.diagnostics }
    }

    /// The spelling of a name.
    pub fn text(&self, name: Name) -> &str {
        self.names.text(name)
    }

    /// Where the tokens of `span` were written. For those that a macro made, that is its outermost use.
    pub fn locate(&self, span: Span) -> Location {
        let tokens = &self.sources.tokens;
        self.sources.locate(tokens[span.first as usize], tokens[span.last as usize], self.names)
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
        let mut diagnostic = Diagnostic::new(code, Some(self.sources.locate(first, last, self.names)), message);
        for (name, location) in self.sources.macros_behind(first, self.names) {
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

    /// Reports that wgpu has no `what`, unless this step has said so already.
    #[cfg(feature = "wgsl")]
    pub fn refuse_for_wgpu(&mut self, span: Span, what: &str) {
        let message = format!("wgpu has no {what}");
        if self.diagnostics.iter().all(|earlier| earlier.message != message) {
            self.report(crate::diagnostics::catalogue::lower::NOT_IN_WGPU, span, message);
        }
    }

    /// Whether this step has reported an error.
    pub fn has_errors(&self) -> bool {
        has_errors(&self.diagnostics)
    }

    /// How many diagnostics this step has reported.
    pub fn reported(&self) -> usize {
        self.diagnostics.len()
    }

    /// Whether this step has reported an error since it had `count` diagnostics.
    pub fn has_errors_since(&self, count: usize) -> bool {
        has_errors(&self.diagnostics[count..])
    }

    /// Takes back what this step has reported since it had `count` diagnostics, after a trial that may fail.
    pub fn retract_since(&mut self, count: usize) {
        self.diagnostics.truncate(count);
    }
}
