//! Macro expansion, as in C++.
//!
//! A macro's body goes on a stack of pending tokens, over a mark that closes the macro again, and is read from there
//! as if it were text. Only an argument that holds another call recurses.

use std::ops::Range;

use super::define::{Macro, Meaning};
use super::lexer::{Lexer, flag};
use super::{END, Outcome, Preprocessor, Reported, code};
use crate::limits::{EXPANDED_TOKENS, MACRO_DEPTH};
use crate::source::{Token, TokenKind};

#[derive(Default)]
pub(super) struct Expander {
    /// What is read before any more text, last first. An `End` fences off an argument or a directive's line.
    pub pending: Vec<Token>,
    /// False only if nothing is pending.
    pub is_busy: bool,
    /// The arguments of the open calls, and the bodies being put together.
    scratch: Vec<Token>,
    arguments: Vec<Argument>,
    depth: usize,
    /// How many tokens have been made or moved.
    work: usize,
}

/// Ranges of the scratch tokens.
struct Argument {
    written: Range<usize>,
    expanded: Range<usize>,
}

impl Expander {
    /// Has `tokens` read next, in order.
    pub fn push_pending(&mut self, tokens: &[Token]) {
        push_reversed(&mut self.pending, tokens);
        self.is_busy = true;
    }

    fn push_scratch(&mut self, range: Range<usize>) {
        push_reversed(&mut self.pending, &self.scratch[range]);
        self.is_busy = true;
    }
}

fn push_reversed(stack: &mut Vec<Token>, tokens: &[Token]) {
    let mut at = tokens.len();
    while at > 0 {
        at -= 1;
        stack.push(tokens[at]);
    }
}

impl Preprocessor<'_, '_> {
    pub(super) fn next_pending(&mut self) -> Option<Token> {
        while let Some(token) = self.expander.pending.pop() {
            if token.flags & flag::CLOSES_MACRO == 0 {
                return Some(token);
            }
            self.macros.list[token.expansion as usize].is_open = false;
        }
        self.expander.is_busy = false;
        None
    }

    /// The next token of a fenced-off run.
    pub(super) fn next_isolated(&mut self) -> Token {
        self.next_pending().unwrap_or(END)
    }

    /// One copy of [`Self::next_token`] for the calls of macros.
    fn next_unexpanded(&mut self) -> Token {
        self.next_token()
    }

    /// Gives the token that stands for `word`, or has the macro that it names read next.
    pub(super) fn expand(&mut self, word: Token) -> Option<Token> {
        let value = match self.meaning(word.name) {
            Meaning::Macro(index) if word.flags & flag::FROZEN == 0 => return self.expand_macro(word, index as usize),
            Meaning::Constant(value) => value.into(),
            Meaning::Line => self.use_line_and_file().0,
            Meaning::File => self.use_line_and_file().1,
            _ => return Some(word),
        };
        Some(self.number(word, value))
    }

    fn expand_macro(&mut self, word: Token, index: usize) -> Option<Token> {
        let definition = self.macros.list[index].clone();
        if definition.is_open {
            return Some(Token { flags: word.flags | flag::FROZEN, ..word });
        }
        if definition.parameters.is_some() {
            let next = self.next_unexpanded();
            if !matches!(next.kind, TokenKind::LeftParen) {
                self.expander.push_pending(&[next]);
                return Some(word);
            }
        }
        let (scratch, arguments) = (self.expander.scratch.len(), self.expander.arguments.len());
        if let Ok(body) = self.replacement(word, &definition)
            && !self.halted
        {
            self.macros.list[index].is_open = true;
            self.expander.pending.push(Token { expansion: index as u32, flags: flag::CLOSES_MACRO, ..END });
            self.expander.push_scratch(body);
        }
        self.expander.scratch.truncate(scratch);
        self.expander.arguments.truncate(arguments);
        None
    }

    /// Reads the arguments, if the macro takes any, and puts its body together among the scratch tokens.
    fn replacement(&mut self, word: Token, definition: &Macro) -> Outcome<Range<usize>> {
        let first = self.expander.arguments.len();
        let mut end = 0;
        if let Some(count) = definition.parameters {
            let closer = self.read_arguments(word)?;
            self.check_argument_count(word, definition, count, first)?;
            self.expand_arguments(word, definition, first)?;
            end = if closer.expansion == 0 { closer.offset + 1 } else { 0 };
        }
        let expansion = self.context.sources.add_expansion(word, end);
        self.substitute(word, definition, first, expansion)
    }

    /// Reads up to the `)` of a call, and returns that.
    fn read_arguments(&mut self, word: Token) -> Outcome<Token> {
        let (mut start, mut depth) = (self.expander.scratch.len(), 0usize);
        loop {
            let mut token = self.next_unexpanded();
            self.charge(word, 1)?;
            match token.kind {
                TokenKind::Comma | TokenKind::RightParen if depth == 0 => {
                    let written = start..self.expander.scratch.len();
                    start = written.end;
                    self.expander.arguments.push(Argument { written, expanded: 0..0 });
                    if let TokenKind::RightParen = token.kind {
                        return Ok(token);
                    }
                    continue;
                }
                TokenKind::LeftParen => depth += 1,
                TokenKind::RightParen => depth -= 1,
                TokenKind::Word if self.names_open_macro(token) => token.flags |= flag::FROZEN,
                TokenKind::End => {
                    self.expander.push_pending(&[token]);
                    let message = format!("this call of the macro `{}` has no `)`", self.text(word));
                    return Err(self.fail(code::MACRO_ARGUMENTS, word, message));
                }
                _ => {}
            }
            self.expander.scratch.push(token);
        }
    }

    fn names_open_macro(&self, word: Token) -> bool {
        matches!(self.macros.get(word.name), Meaning::Macro(index) if self.macros.list[index as usize].is_open)
    }

    fn check_argument_count(&mut self, word: Token, definition: &Macro, wanted: usize, first: usize) -> Outcome {
        let given = match &self.expander.arguments[first..] {
            [only] if wanted == 0 && only.written.is_empty() => 0,
            arguments => arguments.len(),
        };
        if given == wanted {
            return Ok(());
        }
        let place = self.context.sources.locate(definition.name, definition.name, self.context.names);
        let plural = if wanted == 1 { "" } else { "s" };
        let message = format!("the macro `{}` takes {wanted} argument{plural}, but is given {given}", self.text(word));
        self.report(code::MACRO_ARGUMENTS, word, message).label(place, "defined here");
        Err(Reported)
    }

    /// Expands each argument that the body uses other than beside `##`.
    fn expand_arguments(&mut self, word: Token, definition: &Macro, first: usize) -> Outcome {
        if self.expander.depth == MACRO_DEPTH {
            return Err(self.exceed(word, format!("macro calls nest more than {MACRO_DEPTH} deep")));
        }
        self.expander.depth += 1;
        for at in definition.body.clone() {
            let token = self.macros.tokens[at];
            if token.flags & flag::PARAMETER != 0 && !self.is_pasted(definition, at) {
                let index = first + token.expansion as usize;
                let Argument { written, expanded } = &self.expander.arguments[index];
                if expanded.end == 0 {
                    self.expander.arguments[index].expanded = self.expand_argument(written.clone());
                }
            }
        }
        self.expander.depth -= 1;
        Ok(())
    }

    fn expand_argument(&mut self, written: Range<usize>) -> Range<usize> {
        let is_plain = |token: &Token| !matches!(token.kind, TokenKind::Word) || self.macros.is_plain(token.name);
        if self.expander.scratch[written.clone()].iter().all(is_plain) {
            return written;
        }
        self.expander.pending.push(END);
        self.expander.push_scratch(written);
        let start = self.expander.scratch.len();
        loop {
            let token = self.next_isolated();
            match token.kind {
                TokenKind::End => return start..self.expander.scratch.len(),
                TokenKind::Word if !self.macros.is_plain(token.name) => {
                    let token = self.expand(token);
                    self.expander.scratch.extend(token);
                }
                _ => self.expander.scratch.push(token),
            }
        }
    }

    fn is_paste(&self, definition: &Macro, at: usize) -> bool {
        at >= definition.body.start
            && at < definition.body.end
            && matches!(self.macros.tokens[at].kind, TokenKind::HashHash)
    }

    fn is_pasted(&self, definition: &Macro, at: usize) -> bool {
        self.is_paste(definition, at + 1) || self.is_paste(definition, at.wrapping_sub(1))
    }

    fn substitute(&mut self, word: Token, definition: &Macro, first: usize, expansion: u32) -> Outcome<Range<usize>> {
        let start = self.expander.scratch.len();
        // Where the left operand of a coming `##` starts. An empty argument leaves nothing to paste to.
        let mut operand = start;
        self.charge(word, 1 + definition.body.end - definition.body.start)?;
        let mut at = definition.body.start;
        while at < definition.body.end {
            let follows_paste = matches!(self.macros.tokens[at].kind, TokenKind::HashHash);
            at += follows_paste as usize;
            let (token, seam) = (self.macros.tokens[at], self.expander.scratch.len());
            if token.flags & flag::PARAMETER == 0 {
                self.expander.scratch.push(Token { expansion, ..token });
            } else {
                let argument = &self.expander.arguments[first + token.expansion as usize];
                let tokens =
                    if self.is_pasted(definition, at) { &argument.written } else { &argument.expanded }.clone();
                self.charge(word, tokens.len())?;
                self.expander.scratch.extend_from_within(tokens);
            }
            if !follows_paste {
                operand = seam;
            } else if operand < seam && seam < self.expander.scratch.len() {
                let right = self.expander.scratch.remove(seam);
                self.expander.scratch[seam - 1] = self.paste(self.expander.scratch[seam - 1], right)?;
            }
            at += 1;
        }
        Ok(start..self.expander.scratch.len())
    }

    fn paste(&mut self, left: Token, right: Token) -> Outcome<Token> {
        let text = [self.text(left), self.text(right)].concat();
        self.charge(left, text.len())?;
        let Token { kind, name, .. } = Lexer::new(&text, 0).next_in_line(self.context.names);
        let pasted = Token { kind, name, flags: left.flags & flag::SPACED, ..left };
        if self.text(pasted) != text {
            let message = format!("pasting `{}` and `{}` does not make one token", self.text(left), self.text(right));
            return Err(self.fail(code::BAD_PASTE, left, message));
        }
        Ok(pasted)
    }

    #[inline(always)]
    fn charge(&mut self, word: Token, tokens: usize) -> Outcome {
        self.expander.work += tokens;
        if self.expander.work <= EXPANDED_TOKENS {
            return Ok(());
        }
        Err(self.exceed(word, format!("the macros expand to more than {EXPANDED_TOKENS} tokens")))
    }
}
