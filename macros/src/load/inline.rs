//! GLSL that is written in the call, and the source map from an offset in it back to the Rust file.

use std::ops::Range;
use std::sync::Arc;

use crate::call::Diagnostic;
use glasswing_core::{File, Location};
use proc_macro2::{Group, Span};

use super::editor::{guess_text, is_in_editor};
use super::tokens::{self, FlatToken};
use crate::call::{StringExpr, error};

/// The tokens of a call that stand for a range of a shader.
pub(crate) struct CallSpans {
    pub first: Span,
    pub last: Span,
    /// Whether they are the shader's own tokens, so that an excerpt would repeat them.
    pub is_exact: bool,
}

impl CallSpans {
    /// A token that only leads to the shader's text, as a path or a string literal does.
    pub fn leading_to(span: Span) -> CallSpans {
        CallSpans { first: span, last: span, is_exact: false }
    }
}

/// How an inline source is written in the Rust file.
pub(super) struct Inline {
    /// The opening brace, or the literal.
    pub start: Span,
    /// How many bytes of blank space were dropped ahead of the text. GLSL ES wants `#version` on the first line.
    dropped: usize,
    spelling: Spelling,
}

enum Spelling {
    /// Bare tokens, and the text of their group. The tokens' ranges are in that text.
    Tokens(String, Vec<FlatToken>),
    /// A string literal, quotes and escapes included.
    Literal(String),
    /// The result of `concat!` or `env!`, which stands nowhere in the file.
    Computed,
}

impl Inline {
    /// The GLSL in a string.
    pub fn from_string(text: &StringExpr) -> (String, Inline) {
        let glsl = text.value.trim_start();
        let spelling = text.literal.as_ref().map_or(Spelling::Computed, |token| Spelling::Literal(token.to_string()));
        (glsl.into(), Inline { start: text.span, dropped: text.value.len() - glsl.len(), spelling })
    }

    /// The GLSL that the tokens in a pair of braces spell.
    pub fn from_tokens(group: &Group) -> Result<(String, Inline), Diagnostic> {
        let mut tokens = tokens::flatten(group.stream().into());
        // Only the text in the file has the comments, so it is preferred to one that is rebuilt from the tokens.
        let written = group.span().unwrap().source_text().filter(|text| tokens::find_in(text, &mut tokens));
        let text = match written {
            Some(text) => text,
            None if is_in_editor(group.span()) => guess_text(&tokens),
            None => tokens::lay_out(&mut tokens).ok_or_else(|| {
                error(group.span_open(), "the lines of this shader were lost on the way through another macro")
                    .help("write it as a string, or pass the braces and their contents as one `tt`".into())
            })?,
        };
        let glsl = text[1..text.len() - 1].trim_start().to_owned();
        let dropped = text.len() - 2 - glsl.len();
        Ok((glsl, Inline { start: group.span_open(), dropped, spelling: Spelling::Tokens(text, tokens) }))
    }

    /// The tokens that hold `range` of the GLSL; for a string, the whole literal.
    pub fn spans(&self, range: &Range<usize>) -> CallSpans {
        if let Spelling::Tokens(_, tokens) = &self.spelling
            && let Some(end) = tokens.len().checked_sub(1)
        {
            let range = self.spelled_at(range.start)..self.spelled_at(range.end);
            let first = tokens.partition_point(|token| token.range.end <= range.start).min(end);
            let last = tokens.partition_point(|token| token.range.start < range.end).saturating_sub(1).max(first);
            return CallSpans { first: tokens[first].span.into(), last: tokens[last].span.into(), is_exact: true };
        }
        CallSpans::leading_to(self.start.unwrap().start().into())
    }

    /// `location` in a copy of the Rust file that is blank but for this text, so that an excerpt has the file's lines
    /// and columns.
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
            // The first token touches the brace in a text from `lay_out`, whose real braces may be in another macro.
            Spelling::Tokens(_, tokens) if tokens.first().is_some_and(|first| first.range.start == 1) => {
                (tokens[0].span.line(), tokens[0].span.column().saturating_sub(1))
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
        // How many bytes the next character or escape takes in the literal, and how many in the value.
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
