//! GLSL that is written in the call, and the way back from a place in it to the Rust file.

use std::ops::Range;
use std::sync::Arc;

use glasswing_core::{File, Location};
use proc_macro_error3::Diagnostic;
use proc_macro2::{Group, Span};

use super::tokens::{self, Leaf};
use super::{Place, guess, is_in_editor};
use crate::call::{Text, error};

/// How a piece of inline text was written.
pub(super) struct Inline {
    /// The opening brace, or the literal.
    start: Span,
    /// The bytes of blank space that were dropped ahead of the text.
    dropped: usize,
    spelling: Spelling,
}

enum Spelling {
    /// Bare tokens, and the text of their group. The leaves' ranges are in that text.
    Tokens(String, Vec<Leaf>),
    /// A string literal, quotes and escapes included.
    Literal(String),
    /// The result of `concat!` or `env!`, which stands nowhere in the file.
    Computed,
}

impl Inline {
    /// The GLSL in a string.
    pub fn from_string(text: &Text) -> (String, Inline) {
        let glsl = text.value.trim_start();
        let spelling = text.literal.as_ref().map_or(Spelling::Computed, |it| Spelling::Literal(it.to_string()));
        (glsl.into(), Inline { start: text.span, dropped: text.value.len() - glsl.len(), spelling })
    }

    /// The GLSL that the tokens in a pair of braces spell.
    pub fn from_tokens(group: &Group) -> Result<(String, Inline), Diagnostic> {
        let mut leaves = tokens::leaves(group.stream().into());
        let written = group.span().unwrap().source_text().filter(|text| tokens::find_in(text, &mut leaves));
        let text = match written {
            Some(text) => text,
            None if is_in_editor(group.span()) => guess::text(&leaves),
            None => tokens::lay_out(&mut leaves).ok_or_else(|| {
                error(group.span_open(), "the lines of this shader were lost on the way through another macro")
                    .help("write it as a string, or pass the braces and their contents as one `tt`".into())
            })?,
        };
        let glsl = text[1..text.len() - 1].trim_start().to_owned();
        let dropped = text.len() - 2 - glsl.len();
        Ok((glsl, Inline { start: group.span_open(), dropped, spelling: Spelling::Tokens(text, leaves) }))
    }

    /// The tokens that hold `range` of the GLSL; for a string, the whole literal.
    pub fn place(&self, range: &Range<usize>) -> Place {
        if let Spelling::Tokens(_, leaves) = &self.spelling
            && let Some(end) = leaves.len().checked_sub(1)
        {
            let range = self.spelled_at(range.start)..self.spelled_at(range.end);
            let first = leaves.partition_point(|leaf| leaf.range.end <= range.start).min(end);
            let last = leaves.partition_point(|leaf| leaf.range.start < range.end).saturating_sub(1).max(first);
            return Place { first: leaves[first].span.into(), last: leaves[last].span.into(), is_exact: true };
        }
        let start = self.start.unwrap().start().into();
        Place { first: start, last: start, is_exact: false }
    }

    /// `location` in a copy of the Rust file that is blank but for this text.
    pub fn as_written(&self, location: &Location) -> Location {
        let (Spelling::Tokens(spelling, _) | Spelling::Literal(spelling)) = &self.spelling else {
            let file = File::new(format!("<text in {}>", location.file.path), &location.file.text);
            return Location { file: Arc::new(file), range: location.range.clone() };
        };
        let (line, column) = self.spelling_position();
        let blank = "\n".repeat(line.saturating_sub(1)) + &" ".repeat(column.saturating_sub(1));
        let [start, end] = [location.range.start, location.range.end].map(|at| blank.len() + self.spelled_at(at));
        Location { file: Arc::new(File::new(&location.file.path, blank + spelling)), range: start..end }
    }

    /// The line and column at which the spelling begins.
    fn spelling_position(&self) -> (usize, usize) {
        match &self.spelling {
            // These were laid out, and their braces may be anywhere.
            Spelling::Tokens(_, leaves) if leaves.first().is_some_and(|first| first.range.start == 1) => {
                (leaves[0].span.line(), leaves[0].span.column().saturating_sub(1))
            }
            _ => (self.start.unwrap().line(), self.start.unwrap().column()),
        }
    }

    /// Where the byte at `offset` of the GLSL is in its spelling.
    fn spelled_at(&self, offset: usize) -> usize {
        let offset = self.dropped + offset;
        match &self.spelling {
            Spelling::Tokens(..) => 1 + offset,
            Spelling::Literal(literal) if literal.starts_with('"') => escaped_offset(literal, offset),
            Spelling::Literal(raw) => raw.find('"').unwrap_or(0) + 1 + offset,
            Spelling::Computed => offset,
        }
    }
}

/// Where the byte at `offset` of a string's value is in its `literal`.
fn escaped_offset(literal: &str, offset: usize) -> usize {
    let (mut rest, mut passed) = (&literal[1..], 0);
    while let Some(character) = rest.chars().next() {
        let (spelled, meant) = match rest.as_bytes() {
            [b'\\', b'\n', ..] => (rest.len() - rest[1..].trim_ascii_start().len(), 0),
            [b'\\', b'x', ..] => (4, 1),
            [b'\\', b'u', ..] => {
                let close = rest.find('}').unwrap_or(3);
                let code = u32::from_str_radix(&rest[3..close].replace('_', ""), 16).ok().and_then(char::from_u32);
                (close + 1, code.map_or(1, char::len_utf8))
            }
            [b'\\', ..] => (2, 1),
            _ => (character.len_utf8(), character.len_utf8()),
        };
        if passed + meant > offset {
            break;
        }
        (rest, passed) = (&rest[spelled..], passed + meant);
    }
    literal.len() - rest.len()
}
