//! Macro expansion, as in C++.
//!
//! ```glsl
//! #define SQUARE(x) ((x) * (x))
//! #define TAP(n) tap##n
//! float f = SQUARE(TAP(1));
//! // becomes
//! float f = ((tap1) * (tap1));
//! ```
//!
//! A macro's body is pushed on a stack of pending tokens, above a marker for its end, and is rescanned from there as
//! if it were text. Only the expansion of an argument recurses.

use std::ops::Range;

use super::lexer::{Lexer, flag};
use super::macros::{Macro, MacroBinding};
use super::state::MacroArgument;
use super::{END, Fallible, Preprocessor, Reported, code};
use crate::limits::{EXPANDED_TOKENS, MACRO_DEPTH};
use crate::source::{Token, TokenKind};

impl Preprocessor<'_, '_> {
    /// Pops a pending token. Passing the end of a macro's body lets that macro be expanded again.
    pub(super) fn next_pending(&mut self) -> Option<Token> {
        while let Some(token) = self.expansion.pending.pop() {
            if token.flags & flag::CLOSES_MACRO == 0 {
                return Some(token);
            }
            self.macros.list[token.expansion as usize].is_expanding = false;
        }
        self.expansion.may_have_pending = false;
        None
    }

    /// The next pending token, where an `End` has been pushed beneath them so that no text is read.
    pub(super) fn next_fenced(&mut self) -> Token {
        self.next_pending().unwrap_or(END)
    }

    /// [`Self::next_token`] is always inlined, so macro calls share this one copy of it.
    fn next_unexpanded(&mut self) -> Token {
        self.next_token()
    }

    /// The token to put out for `word`; or `None` if it calls a macro, whose body is then pending.
    pub(super) fn expand(&mut self, word: Token) -> Option<Token> {
        let value = match self.lookup(word.name) {
            MacroBinding::Macro(index) if word.flags & flag::NO_EXPAND == 0 => {
                return self.expand_macro(word, index as usize);
            }
            MacroBinding::Constant(value) => value.into(),
            MacroBinding::Line => self.use_line_and_file().0,
            MacroBinding::File => self.use_line_and_file().1,
            _ => return Some(word),
        };
        Some(self.number(word, value))
    }

    fn expand_macro(&mut self, word: Token, index: usize) -> Option<Token> {
        let definition = self.macros.list[index].clone();
        if definition.is_expanding {
            return Some(Token { flags: word.flags | flag::NO_EXPAND, ..word });
        }
        if definition.parameters.is_some() {
            let next = self.next_unexpanded();
            // Without arguments, the name of a function-like macro is an ordinary identifier.
            if !matches!(next.kind, TokenKind::LeftParen) {
                self.expansion.push_pending(&[next]);
                return Some(word);
            }
        }
        let (scratch, arguments) = (self.expansion.scratch.len(), self.expansion.arguments.len());
        if let Ok(body) = self.replacement(word, &definition)
            && !self.halted
        {
            self.macros.list[index].is_expanding = true;
            self.expansion.pending.push(Token { expansion: index as u32, flags: flag::CLOSES_MACRO, ..END });
            self.expansion.push_scratch(body);
        }
        self.expansion.scratch.truncate(scratch);
        self.expansion.arguments.truncate(arguments);
        None
    }

    /// Reads the arguments, if the macro takes any, and builds its substituted body among the scratch tokens.
    fn replacement(&mut self, word: Token, definition: &Macro) -> Fallible<Range<usize>> {
        let first = self.expansion.arguments.len();
        let mut call_end = 0;
        if let Some(count) = definition.parameters {
            let closer = self.read_arguments(word)?;
            self.check_argument_count(word, definition, count, first)?;
            self.expand_arguments(word, definition, first)?;
            // Diagnostics underline the whole call, if its `)` is in a file and does not come from another macro.
            call_end = if closer.expansion == 0 { closer.offset + 1 } else { 0 };
        }
        let expansion = self.context.sources.add_expansion(word, call_end);
        self.substitute(word, definition, first, expansion)
    }

    /// Reads up to the `)` of a call, and returns that.
    fn read_arguments(&mut self, word: Token) -> Fallible<Token> {
        let (mut start, mut depth) = (self.expansion.scratch.len(), 0usize);
        loop {
            let mut token = self.next_unexpanded();
            self.count_work(word, 1)?;
            match token.kind {
                TokenKind::Comma | TokenKind::RightParen if depth == 0 => {
                    let written = start..self.expansion.scratch.len();
                    start = written.end;
                    self.expansion.arguments.push(MacroArgument { written, expanded: 0..0 });
                    if let TokenKind::RightParen = token.kind {
                        return Ok(token);
                    }
                    continue;
                }
                TokenKind::LeftParen => depth += 1,
                TokenKind::RightParen => depth -= 1,
                TokenKind::Word if self.names_expanding_macro(token) => token.flags |= flag::NO_EXPAND,
                TokenKind::End => {
                    // The `End` may be a fence, which whoever pushed it must still see.
                    self.expansion.push_pending(&[token]);
                    let message = format!("this call of the macro `{}` has no `)`", self.text(word));
                    return Err(self.fail(code::MACRO_ARGUMENTS, word, message));
                }
                _ => {}
            }
            self.expansion.scratch.push(token);
        }
    }

    fn names_expanding_macro(&self, word: Token) -> bool {
        let MacroBinding::Macro(index) = self.macros.get(word.name) else { return false };
        self.macros.list[index as usize].is_expanding
    }

    fn check_argument_count(&mut self, word: Token, definition: &Macro, wanted: usize, first: usize) -> Fallible {
        // `F()` has one empty argument, unless `F` takes none.
        let given = match &self.expansion.arguments[first..] {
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
    fn expand_arguments(&mut self, word: Token, definition: &Macro, first: usize) -> Fallible {
        if self.expansion.depth == MACRO_DEPTH {
            return Err(self.exceed_limit(word, format!("macro calls nest more than {MACRO_DEPTH} deep")));
        }
        self.expansion.depth += 1;
        for at in definition.body.clone() {
            let token = self.macros.tokens[at];
            if token.flags & flag::PARAMETER != 0 && !self.is_pasted(definition, at) {
                let index = first + token.expansion as usize;
                let MacroArgument { written, expanded } = &self.expansion.arguments[index];
                if expanded.end == 0 {
                    self.expansion.arguments[index].expanded = self.expand_argument(written.clone());
                }
            }
        }
        self.expansion.depth -= 1;
        Ok(())
    }

    /// Expands an argument on its own, fenced off from the tokens that follow the call.
    fn expand_argument(&mut self, written: Range<usize>) -> Range<usize> {
        let is_plain_word =
            |token: &Token| !matches!(token.kind, TokenKind::Word) || self.macros.is_plain_word(token.name);
        if self.expansion.scratch[written.clone()].iter().all(is_plain_word) {
            return written;
        }
        self.expansion.pending.push(END);
        self.expansion.push_scratch(written);
        let start = self.expansion.scratch.len();
        loop {
            let token = self.next_fenced();
            match token.kind {
                TokenKind::End => return start..self.expansion.scratch.len(),
                TokenKind::Word if !self.macros.is_plain_word(token.name) => {
                    let token = self.expand(token);
                    self.expansion.scratch.extend(token);
                }
                _ => self.expansion.scratch.push(token),
            }
        }
    }

    fn is_paste_operator(&self, definition: &Macro, at: usize) -> bool {
        at >= definition.body.start
            && at < definition.body.end
            && matches!(self.macros.tokens[at].kind, TokenKind::HashHash)
    }

    /// Whether the token at `at` is an operand of `##`. Such an argument is substituted without being expanded.
    fn is_pasted(&self, definition: &Macro, at: usize) -> bool {
        self.is_paste_operator(definition, at + 1) || self.is_paste_operator(definition, at.wrapping_sub(1))
    }

    /// Copies the body to the scratch tokens, with the arguments from `first` on in the place of the parameters.
    fn substitute(&mut self, word: Token, definition: &Macro, first: usize, expansion: u32) -> Fallible<Range<usize>> {
        let start = self.expansion.scratch.len();
        // Where the left operand of a coming `##` starts. An empty argument leaves nothing to paste to.
        let mut left_operand = start;
        self.count_work(word, 1 + definition.body.end - definition.body.start)?;
        let mut at = definition.body.start;
        while at < definition.body.end {
            let follows_paste = matches!(self.macros.tokens[at].kind, TokenKind::HashHash);
            at += follows_paste as usize;
            let (token, token_start) = (self.macros.tokens[at], self.expansion.scratch.len());
            if token.flags & flag::PARAMETER == 0 {
                self.expansion.scratch.push(Token { expansion, ..token });
            } else {
                let argument = &self.expansion.arguments[first + token.expansion as usize];
                let is_pasted = self.is_pasted(definition, at);
                let tokens = if is_pasted { argument.written.clone() } else { argument.expanded.clone() };
                self.count_work(word, tokens.len())?;
                self.expansion.scratch.extend_from_within(tokens);
            }
            if !follows_paste {
                left_operand = token_start;
            } else if left_operand < token_start && token_start < self.expansion.scratch.len() {
                let right = self.expansion.scratch.remove(token_start);
                self.expansion.scratch[token_start - 1] = self.paste(self.expansion.scratch[token_start - 1], right)?;
            }
            at += 1;
        }
        Ok(start..self.expansion.scratch.len())
    }

    fn paste(&mut self, left: Token, right: Token) -> Fallible<Token> {
        let text = [self.text(left), self.text(right)].concat();
        self.count_work(left, text.len())?;
        let Token { kind, name, .. } = Lexer::new(&text, 0).next_in_line(self.context.names);
        let pasted = Token { kind, name, flags: left.flags & flag::SPACED, ..left };
        if self.text(pasted) != text {
            let message = format!("pasting `{}` and `{}` does not make one token", self.text(left), self.text(right));
            return Err(self.fail(code::BAD_PASTE, left, message));
        }
        Ok(pasted)
    }

    /// Counts `tokens` against the limit on the work of expansion.
    fn count_work(&mut self, word: Token, tokens: usize) -> Fallible {
        self.expansion.work += tokens;
        if self.expansion.work <= EXPANDED_TOKENS {
            return Ok(());
        }
        Err(self.exceed_limit(word, format!("the macros expand to more than {EXPANDED_TOKENS} tokens")))
    }
}
