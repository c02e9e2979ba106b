//! Source text and the tokens made from it, kept so that any span can be traced to what the author wrote.

mod names;
mod token;

use std::ops::Range;
use std::sync::Arc;

pub use names::{Name, Names};
pub use token::{Span, Token, TokenKind};

/// A file, or a piece of inline text.
#[derive(Debug, PartialEq, Eq)]
pub struct File {
    /// The name under which diagnostics show it.
    pub path: String,
    /// Its contents.
    pub text: String,
}

/// A range of bytes in a file.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Location {
    /// The file.
    pub file: Arc<File>,
    /// The bytes of its text.
    pub range: Range<usize>,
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
