//! Source text and the tokens made from it, kept so that any span can be traced to what the author wrote.

mod input;
mod names;
mod path;
mod resolver;
mod token;
mod trace;

use std::ops::Range;
use std::sync::Arc;

pub use input::Source;
pub(crate) use names::extend_key;
pub use names::{Name, Names};
pub use path::shown_path;
pub use resolver::{FileResolver, Include, NoIncludes, Resolver};
pub use token::{Span, Token, TokenKind};
pub use trace::Sources;

/// A file, or a piece of inline text.
#[derive(Debug, PartialEq, Eq)]
pub struct File {
    /// The name under which diagnostics show it.
    pub path: String,
    /// Its contents.
    pub text: String,
}

impl File {
    /// The path of the text that the `defines` option stands for.
    pub(crate) const OF_DEFINES: &str = "<defines>";
    /// A file with this name and text.
    pub fn new(path: impl Into<String>, text: impl Into<String>) -> File {
        File { path: path.into(), text: text.into() }
    }

    /// The line and column of the byte at `offset`, both from 1. A column counts characters.
    pub fn line_and_column(&self, offset: usize) -> (usize, usize) {
        let before = self.text[..offset].trim_start_matches('\u{feff}');
        (count_line_breaks(before) + 1, before.chars().rev().take_while(|c| !matches!(c, '\n' | '\r')).count() + 1)
    }
}

/// How many lines end in `text`, with LF, CR or both.
pub(crate) fn count_line_breaks(text: &str) -> usize {
    let lone_returns = text.split('\r').skip(1).filter(|after| !after.starts_with('\n')).count();
    text.matches('\n').count() + lone_returns
}

/// A range of bytes in a file.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Location {
    /// The file.
    pub file: Arc<File>,
    /// The bytes of its text.
    pub range: Range<usize>,
}

impl Location {
    /// The text in this range.
    pub fn text(&self) -> &str {
        &self.file.text[self.range.clone()]
    }
}

/// Writes `path:line:column`.
impl std::fmt::Display for Location {
    fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        let (line, column) = self.file.line_and_column(self.range.start);
        write!(f, "{}:{line}:{column}", self.file.path)
    }
}
