//! Source text and the tokens made from it, kept so that any span can be traced to what the author wrote.

mod input;
mod names;
mod resolver;
mod token;

use std::ops::Range;
use std::sync::Arc;

pub use input::Source;
pub use names::{Name, Names};
pub use resolver::{FileResolver, Include, NoIncludes, Resolver};
pub use token::{Span, Token, TokenKind};

/// A file, or a piece of inline text.
#[derive(Debug, PartialEq, Eq)]
pub struct File {
    /// The name under which diagnostics show it.
    pub path: String,
    /// Its contents.
    pub text: String,
}

impl File {
    /// A file with this name and text.
    pub fn new(path: impl Into<String>, text: impl Into<String>) -> File {
        File { path: path.into(), text: text.into() }
    }

    /// The line and column of the byte at `offset`, both from 1. A column counts characters.
    pub fn line_and_column(&self, offset: usize) -> (usize, usize) {
        let before = self.text[..offset].trim_start_matches('\u{feff}');
        let breaks = before.matches(['\n', '\r']).count() - before.matches("\r\n").count();
        (breaks + 1, before.chars().rev().take_while(|c| !matches!(c, '\n' | '\r')).count() + 1)
    }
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

/// The files of a compile and the tokens of all its units.
#[derive(Default)]
pub struct Sources {
    /// Each file, after the offset at which it starts in the space of [`Token::offset`].
    pub files: Vec<(u32, Arc<File>)>,
    /// The preprocessor's output. Each unit ends with [`TokenKind::End`].
    pub tokens: Vec<Token>,
}

impl Sources {
    /// Where the tokens of `span` were written.
    pub fn locate(&self, span: Span, names: &Names) -> Location {
        let (first, last) = (self.tokens[span.first as usize], self.tokens[span.last as usize]);
        let (base, file) = &self.files[self.files.partition_point(|(base, _)| *base <= first.offset) - 1];
        let end = (last.offset.max(first.offset) - base) as usize + names.text(last.name).len();
        Location { file: file.clone(), range: (first.offset - base) as usize..end.min(file.text.len()) }
    }
}
