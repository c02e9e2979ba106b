//! What every step of one compile shares: the options, the text, and the diagnostics so far.

use crate::diagnostics::{Code, Diagnostic, Level};
use crate::options::Options;
use crate::source::{Location, Name, Names, Sources, Span};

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

    /// Where the tokens of `span` were written.
    pub fn locate(&self, span: Span) -> Location {
        self.sources.locate(span, &self.names)
    }

    /// Reports a problem at `span`, and returns it so that labels and help can be added.
    #[cold]
    pub fn report(&mut self, code: Code, span: Span, message: impl Into<String>) -> &mut Diagnostic {
        let location = self.locate(span);
        self.report_at(code, Some(location), message)
    }

    /// Reports a problem in text that has no tokens, or one that has no place at all.
    #[cold]
    pub fn report_at(&mut self, code: Code, location: Option<Location>, message: impl Into<String>) -> &mut Diagnostic {
        self.diagnostics.push_mut(Diagnostic::new(code, location, message.into()))
    }

    /// Whether any error has been reported.
    pub fn has_errors(&self) -> bool {
        self.diagnostics.iter().any(|diagnostic| diagnostic.level == Level::Error)
    }
}
