//! Traces a token to its file, through the macros and includes that brought it in.

use std::iter::successors;
use std::ops::Range;
use std::sync::Arc;

use super::{File, Location, Name, Names, Token};

/// The files of a compile and the tokens of all its units.
#[derive(Clone, Default)]
pub struct Sources {
    /// The preprocessor's output. Each unit ends with [`TokenKind::End`](super::TokenKind::End).
    pub tokens: Vec<Token>,
    /// How many tokens the compile has read into other lists.
    pub tokens_elsewhere: usize,
    /// [`Token::expansion`] counts these from 1.
    expansions: Vec<Expansion>,
    /// Each reading of a file, in order of offset.
    readings: Vec<Reading>,
}

#[derive(Clone)]
struct Reading {
    file: Arc<File>,
    /// Where it starts in the space of [`Token::offset`].
    base: u32,
    /// The offset of the `#include` that asked for it.
    included_at: Option<u32>,
}

/// One use of a macro.
#[derive(Clone, Copy)]
struct Expansion {
    /// The macro's name at the use.
    name: Token,
    /// The offset just past the `)` of a call that is written out in a file, or else 0.
    end: u32,
    /// The use written in a file that led to this one, which may be this one.
    outermost: u32,
}

/// A diagnostic shows no more than this many macros.
const SHOWN_MACROS: usize = 6;

impl Sources {
    /// How many tokens the compile has read.
    pub fn total_tokens(&self) -> usize {
        self.tokens.len() + self.tokens_elsewhere
    }

    /// Gives `file` a range of offsets, and returns the first. There is none once 4 GiB have been read.
    pub(crate) fn add(&mut self, file: Arc<File>, included_at: Option<u32>) -> Option<u32> {
        let base = self.readings.last().map_or(0, |last| last.base + last.file.text.len() as u32 + 1);
        base.checked_add(u32::try_from(file.text.len() + 1).ok()?)?;
        self.readings.push(Reading { file, base, included_at });
        Some(base)
    }

    /// Notes a use of the macro `name`, and gives the [`Token::expansion`] of what it makes. `end` is the offset just
    /// past the `)` of a call that is written out in a file, or else 0.
    pub(crate) fn add_expansion(&mut self, name: Token, end: u32) -> u32 {
        let index = self.expansions.len() as u32;
        let outermost = self.expansion(name).map_or(index, |outer| outer.outermost);
        self.expansions.push(Expansion { name, end, outermost });
        index + 1
    }

    /// The text between two offsets of one file, less what lies outside the file of the first.
    pub(crate) fn location(&self, offsets: Range<u32>) -> Location {
        let Reading { file, base, .. } = self.reading(offsets.start);
        let end = file.text.floor_char_boundary((offsets.end - base) as usize);
        Location { file: file.clone(), range: (offsets.start - base) as usize..end }
    }

    /// Where the tokens from `first` through `last` were written, or the macros that made them were used.
    pub(crate) fn locate(&self, first: Token, last: Token, names: &Names) -> Location {
        let (first, last) = (self.written(first, names), self.written(last, names));
        match self.reading(first.start).base == self.reading(last.start).base {
            true => self.location(first.start.min(last.start)..first.end.max(last.end)),
            false => self.location(first),
        }
    }

    /// Each macro that took part in making `token`, innermost first, with the place in its definition.
    pub(crate) fn macros_behind(&self, token: Token, names: &Names) -> Vec<(Name, Location)> {
        let made = successors(Some(token), |&token| Some(self.expansion(token)?.name));
        let steps = made.map_while(|token| Some((self.expansion(token)?.name.name, token)));
        steps.take(SHOWN_MACROS).map(|(name, token)| (name, self.location(self.spelled(token, names)))).collect()
    }

    /// Each `#include` that led to `token`, innermost first.
    pub(crate) fn includes_behind(&self, token: Token) -> impl Iterator<Item = Location> {
        let offset = self.outermost_use(token).map_or(token, |outermost| outermost.name).offset;
        successors(self.include_of(offset), |&at| self.include_of(at)).map(|at| self.location(at..at + 1))
    }

    /// The offset of the `#include` that asked for the file at `offset`.
    pub(crate) fn include_of(&self, offset: u32) -> Option<u32> {
        self.reading(offset).included_at
    }

    /// The offsets of `token`, or of the outermost use of a macro that made it.
    pub(crate) fn written(&self, token: Token, names: &Names) -> Range<u32> {
        let Some(outermost) = self.outermost_use(token) else { return self.spelled(token, names) };
        let name = self.spelled(outermost.name, names);
        name.start..name.end.max(outermost.end)
    }

    /// The offsets of the text that `token` was read from.
    pub(crate) fn spelled(&self, token: Token, names: &Names) -> Range<u32> {
        let reading = self.reading(token.offset);
        let rest = &reading.file.text[(token.offset - reading.base) as usize..];
        let spelling = token.spelling(names);
        // A token that was pasted, or split by a backslash, is not there to the letter: take the word that is.
        let length = match rest.starts_with(spelling) {
            true => spelling.len(),
            false => rest.find(|c: char| !c.is_ascii_alphanumeric() && c != '_').unwrap_or(rest.len()),
        };
        token.offset..token.offset + length as u32
    }

    fn reading(&self, offset: u32) -> &Reading {
        &self.readings[self.readings.partition_point(|reading| reading.base <= offset) - 1]
    }

    fn expansion(&self, token: Token) -> Option<Expansion> {
        Some(self.expansions[token.expansion.checked_sub(1)? as usize])
    }

    fn outermost_use(&self, token: Token) -> Option<Expansion> {
        Some(self.expansions[self.expansion(token)?.outermost as usize])
    }
}

impl Sources {
    /// Whether `word` stands in any file that has been read, be it in a skipped branch or a comment.
    pub fn mentions(&self, word: &str) -> bool {
        let mut seen = std::collections::HashSet::new();
        let files = self.readings.iter().map(|reading| &reading.file);
        let mut files = files.filter(|file| file.path != File::OF_DEFINES && seen.insert(Arc::as_ptr(file)));
        files.any(|file| file.text.split(|c: char| !c.is_ascii_alphanumeric() && c != '_').any(|found| found == word))
    }
}
