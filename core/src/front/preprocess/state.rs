//! The parts of the preprocessor's state. The macro table is in `macros.rs`.

use std::collections::HashSet;
use std::ops::Range;
use std::sync::Arc;

use super::lexer::Lexer;
use crate::language::Extension;
use crate::source::{File, Name, Token};

#[derive(Default)]
pub(super) struct IncludeStack {
    /// The file that is being read, after those that include it.
    pub open: Vec<OpenFile>,
    /// How many of the source's own files have been started.
    pub started: usize,
    /// The paths of the files that have said `#pragma once`.
    pub once: Option<HashSet<String>>,
    /// The bytes read and the includes followed so far, which both have limits.
    pub bytes: usize,
    pub includes: usize,
}

pub(super) struct OpenFile {
    pub file: Arc<File>,
    /// The offset of its first byte among all the files of the compile.
    pub base: u32,
    /// Where the including file resumes, and how many conditionals were open there.
    pub includer: Option<(Lexer, usize)>,
    /// Lines are counted only on demand. This is the position in the text up to which they have been.
    pub counted_to: usize,
    /// The value of `__LINE__` at `counted_to`.
    pub line: i64,
    /// The value of `__FILE__`.
    pub number: i64,
}

#[derive(Default)]
pub(super) struct ExpansionState {
    /// A stack of tokens to read before any more text. An `End` fences off an argument or a directive's line.
    pub pending: Vec<Token>,
    /// False only if `pending` is empty. It is tested for every token, and a field costs no call at `opt-level = 0`.
    pub may_have_pending: bool,
    /// The arguments of the open macro calls, and the bodies that are being substituted.
    pub scratch: Vec<Token>,
    pub arguments: Vec<MacroArgument>,
    /// How deep the expansions of arguments nest.
    pub depth: usize,
    /// How many tokens have been made or moved. A few lines of macros can expand exponentially, so this has a limit.
    pub work: usize,
}

/// One argument of a macro call, as ranges of [`ExpansionState::scratch`].
pub(super) struct MacroArgument {
    pub written: Range<usize>,
    /// `0..0` until the body needs it expanded.
    pub expanded: Range<usize>,
}

impl ExpansionState {
    /// Makes `tokens` the next to be read, in order.
    pub fn push_pending(&mut self, tokens: &[Token]) {
        push_reversed(&mut self.pending, tokens);
        self.may_have_pending = true;
    }

    /// The same for a range of the scratch tokens.
    pub fn push_scratch(&mut self, range: Range<usize>) {
        push_reversed(&mut self.pending, &self.scratch[range]);
        self.may_have_pending = true;
    }
}

fn push_reversed(stack: &mut Vec<Token>, tokens: &[Token]) {
    // Every expanded token passes here, and at `opt-level = 0` this takes half the time of `iter().rev()`.
    let mut at = tokens.len();
    while at > 0 {
        at -= 1;
        stack.push(tokens[at]);
    }
}

/// An `#if` whose `#endif` has not come.
pub(super) struct Conditional {
    pub opener: Token,
    pub state: BranchState,
    pub has_else: bool,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum BranchState {
    /// The current branch is taken.
    Active,
    /// No branch has been taken yet.
    Waiting,
    /// An earlier branch was taken, or a condition had an error.
    Done,
    /// The whole `#if` is inside a skipped branch, so only its nesting is tracked.
    Enclosed,
}

#[derive(Default)]
pub(super) struct ExtensionState {
    /// Those that a directive has enabled, without the ones that they imply.
    pub enabled: Vec<Extension>,
    pub required: Vec<Name>,
}

/// How many braces are open after the first `tokens` of the output. It is brought up to date only on demand.
#[derive(Default)]
pub(super) struct BraceDepth {
    pub tokens: usize,
    pub open: isize,
}

/// The ranges of source text that make up the output for `opt = none`.
#[derive(Default)]
pub(super) struct Listing {
    /// The offsets of the `#version` line.
    pub version: Option<Range<u32>>,
    pub pieces: Vec<ListingPiece>,
    /// Whether `__LINE__` or `__FILE__` was used, so that lines must keep their numbers.
    pub counts_lines: bool,
    pub has_warned_of_continuation: bool,
}

/// A run of text from one file.
pub(super) struct ListingPiece {
    pub start: u32,
    /// `None` while the lexer is still in it.
    pub end: Option<u32>,
    /// `__LINE__` and `__FILE__` at its start.
    pub line_and_file: (i64, i64),
}
