//! Errors and warnings, as values.

pub mod catalogue;
mod draw;

pub use catalogue::Code;
pub use draw::Color;

use crate::source::Location;

/// Whether a diagnostic stops the compile.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Level {
    /// The shader is rejected.
    Error,
    /// The shader is accepted.
    Warning,
}

/// One problem in a shader.
#[derive(Clone, Debug, PartialEq)]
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

/// The candidate that `word` is most likely a misspelling of, if any is close.
pub fn nearest<'a>(word: &str, candidates: impl IntoIterator<Item = &'a str>) -> Option<&'a str> {
    // Comparing two words takes the product of their lengths.
    const LONGEST: usize = 100;
    if word.len() > LONGEST {
        return None;
    }
    let reach = word.len().div_ceil(3);
    let near = candidates.into_iter().filter(|candidate| candidate.len().abs_diff(word.len()) <= reach);
    let scored = near.map(|candidate| (strsim::osa_distance(word, candidate), candidate));
    scored.filter(|&(distance, _)| distance <= reach && distance < word.len()).min().map(|(_, candidate)| candidate)
}
