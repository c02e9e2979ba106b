//! Errors and warnings, as values.

#[doc(hidden)]
pub mod catalogue;
mod choice;
mod draw;

pub use catalogue::{Code, Level};
pub use choice::ParseError;
#[doc(hidden)]
pub use choice::{choose, nearest};
pub use draw::Color;

use crate::source::Location;

/// One problem in a shader.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Diagnostic {
    /// Its entry in the catalogue.
    pub code: Code,
    /// Whether it stops the compile.
    pub level: Level,
    /// What is wrong, in the author's words.
    pub message: String,
    /// The faulty text, if the problem has a place.
    pub location: Option<Location>,
    /// Other places that take part.
    pub labels: Vec<Label>,
    /// Facts that explain it.
    pub notes: Vec<String>,
    /// What to do about it.
    pub help: Option<String>,
}

/// A second place that a diagnostic points to.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Label {
    /// The place.
    pub location: Location,
    /// Its part in the problem.
    pub message: String,
}

impl Diagnostic {
    pub(crate) fn new(code: Code, location: Option<Location>, message: String) -> Self {
        Self { code, level: code.level(), message, location, labels: Vec::new(), notes: Vec::new(), help: None }
    }

    /// Points to a second place.
    pub fn label(&mut self, location: Location, message: impl Into<String>) -> &mut Self {
        self.labels.push(Label { location, message: message.into() });
        self
    }

    /// Adds a fact that explains the problem.
    pub fn note(&mut self, note: impl Into<String>) -> &mut Self {
        self.notes.push(note.into());
        self
    }

    /// Says what to do.
    pub fn help(&mut self, help: impl Into<String>) -> &mut Self {
        self.help = Some(help.into());
        self
    }
}

/// Whether any of `diagnostics` stops a compile.
pub(crate) fn has_errors(diagnostics: &[Diagnostic]) -> bool {
    diagnostics.iter().any(|diagnostic| diagnostic.level == Level::Error)
}
