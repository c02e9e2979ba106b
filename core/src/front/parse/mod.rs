//! The parser: recursive descent that hands each construct to the checker as soon as it is read.
//!
//! There is no syntax tree. GLSL cannot be parsed without knowing which names are types, so the parser asks the checker
//! that, and leaves every rule about types to it. After a syntax error it skips to the end of the statement or
//! declaration and goes on.

mod declaration;
mod expression;
#[cfg_attr(not(feature = "spirv"), path = "no_spirv.rs")]
mod spirv;
mod statement;
mod types;

use crate::context::Context;
use crate::diagnostics::catalogue::check as code;
use crate::front::check::{Checker, Ident, Stop};
use crate::front::preprocess::Unit;
use crate::ir::{ExprId, Shader};
use crate::language::ExtensionSet;
use crate::language::keyword::{self, Keyword, Word};
use crate::source::{Span, Token, TokenKind};

/// Parses and checks a unit. The shader keeps the invariants of the IR only if no error is reported.
pub fn parse(context: &mut Context, unit: &Unit) -> Shader {
    let mut parser = Parser {
        token: context.sources.tokens[unit.tokens.first as usize],
        word: Word::Identifier,
        position: unit.tokens.first,
        end: unit.tokens.last,
        words: vec![None; context.names.count()],
        extension_changes: &unit.extension_changes,
        arguments: Vec::new(),
        skipped: Vec::new(),
        checker: Checker::new(context, unit),
    };
    parser.seek(unit.tokens.first);
    parser.translation_unit();
    parser.checker.finish()
}

type Parsed<T> = Result<T, Stop>;

struct Parser<'a, 'o> {
    checker: Checker<'a, 'o>,
    /// The next token, and its index.
    token: Token,
    position: u32,
    /// Whether `token` is an identifier, a keyword or reserved. Stale unless it is a word.
    word: Word,
    /// The index of the unit's `End`.
    end: u32,
    /// A cache of that classification, by name. Extensions add keywords, so a change to them clears it.
    words: Vec<Option<Word>>,
    extension_changes: &'a [(u32, ExtensionSet)],
    /// A stack of the arguments of all open calls, so that a call allocates nothing.
    arguments: Vec<ExprId>,
    /// The outermost statements that recovery has skipped, in order.
    skipped: Vec<Span>,
}

impl Parser<'_, '_> {
    fn translation_unit(&mut self) {
        if self.at(TokenKind::End) {
            self.checker.empty_unit(self.span());
        }
        while !self.at(TokenKind::End) && !self.checker.has_given_up() {
            self.apply_extension_changes();
            let start = self.position;
            if self.external_declaration().is_err() {
                self.recover(start);
                // Recovery stops ahead of an unmatched `}`, and at global scope no block will take it.
                self.eat(TokenKind::RightBrace);
            }
        }
    }

    fn seek(&mut self, position: u32) {
        self.position = position;
        // At `opt-level = 0` a slice is indexed in place, and a `Vec` through calls that cost 0.5% of a check here.
        self.token = self.checker.context.sources.tokens.as_slice()[position as usize];
        if let TokenKind::Word = self.token.kind {
            self.word = match self.words.as_slice()[self.token.name.index()] {
                Some(word) => word,
                None => self.classify(),
            };
        }
    }

    fn classify(&mut self) -> Word {
        let word = keyword::classify(self.checker.context.text(self.token.name), &self.checker.language);
        self.words[self.token.name.index()] = Some(word);
        word
    }

    /// An `#extension` line takes effect at the next declaration or statement.
    fn apply_extension_changes(&mut self) {
        while let [(from, extensions), rest @ ..] = self.extension_changes
            && *from <= self.position
        {
            self.checker.set_extensions(*extensions);
            self.extension_changes = rest;
            self.words.fill(None);
            self.seek(self.position);
        }
    }

    /// Takes the next token, and returns its span.
    #[inline(always)]
    fn advance(&mut self) -> Span {
        let span = self.span();
        if self.position < self.end {
            self.seek(self.position + 1);
        }
        span
    }

    #[inline(always)]
    fn span(&self) -> Span {
        Span::at(self.position)
    }

    /// From `start` through the last token taken.
    #[inline(always)]
    fn since(&self, start: Span) -> Span {
        Span { first: start.first, last: self.position - 1 }
    }

    #[inline(always)]
    fn at(&self, kind: TokenKind) -> bool {
        // The derived `==` is a call at `opt-level = 0`, which here costs 0.5% of a check.
        self.token.kind as u8 == kind as u8
    }

    /// The kind of the token after the next.
    fn following(&self) -> TokenKind {
        self.checker.context.sources.tokens[self.end.min(self.position + 1) as usize].kind
    }

    #[inline(always)]
    fn keyword(&self) -> Option<Keyword> {
        match (self.token.kind, self.word) {
            (TokenKind::Word, Word::Keyword(keyword)) => Some(keyword),
            _ => None,
        }
    }

    /// The next token, if it is a word that is no keyword.
    fn peek_ident(&self) -> Option<Ident> {
        match (self.token.kind, self.word) {
            (TokenKind::Word, Word::Identifier) => Some(Ident { name: self.token.name, span: self.span() }),
            _ => None,
        }
    }

    #[inline(always)]
    fn eat(&mut self, kind: TokenKind) -> bool {
        let found = self.at(kind);
        if found {
            self.advance();
        }
        found
    }

    fn eat_keyword(&mut self, keyword: Keyword) -> bool {
        let found = self.keyword() == Some(keyword);
        if found {
            self.advance();
        }
        found
    }

    fn expect(&mut self, kind: TokenKind) -> Parsed<()> {
        if self.eat(kind) { Ok(()) } else { Err(self.unexpected(&format!("`{}`", kind.text()))) }
    }

    /// Expects `;`. One that is missing before a `}`, or at the end of a line or file, is reported, and parsing goes on.
    fn semicolon(&mut self) -> Parsed<()> {
        if self.eat(TokenKind::Semicolon) {
            return Ok(());
        }
        let last = Span::at(self.position - 1);
        let gap = self.checker.context.locate(last.to(self.span()));
        let is_at_line_end = matches!(self.token.kind, TokenKind::Word) && gap.file.text[gap.range].contains('\n');
        if !is_at_line_end && !self.at(TokenKind::RightBrace) && !self.is_after_file() {
            return Err(self.unexpected("`;`"));
        }
        self.checker.error(code::SYNTAX, last, format!("expected `;` after {}", self.describe(self.position - 1)));
        Ok(())
    }

    /// Whether the last token that was read ends a file, or the whole text.
    #[cold]
    fn is_after_file(&self) -> bool {
        let file = |position| self.checker.context.locate(Span::at(position)).file;
        self.at(TokenKind::End) || file(self.position - 1).path != file(self.position).path
    }

    /// Whether a struct or block has just ended its file, and what follows cannot be the name of its variable.
    fn lacks_semicolon_after_members(&self) -> bool {
        let is_no_name = !self.at(TokenKind::Word) || self.keyword().is_some() || self.following() == TokenKind::Word;
        let is_after_brace =
            || self.checker.context.sources.tokens[self.position as usize - 1].kind == TokenKind::RightBrace;
        is_no_name && is_after_brace() && !self.at(TokenKind::Semicolon) && self.is_after_file()
    }

    /// A name that is being declared. A reserved word is reported once, and is an identifier from then on.
    fn ident(&mut self, what: &str) -> Parsed<Ident> {
        match (self.token.kind, self.word) {
            (TokenKind::Word, Word::Identifier) => {}
            (TokenKind::Word, Word::Reserved) => {
                self.unexpected(what);
                self.words[self.token.name.index()] = Some(Word::Identifier);
            }
            _ => return Err(self.unexpected(what)),
        }
        Ok(Ident { name: self.token.name, span: self.advance() })
    }

    /// Any word, where keywords mean nothing.
    fn any_word(&mut self, what: &str) -> Parsed<Ident> {
        if !self.at(TokenKind::Word) {
            return Err(self.unexpected(what));
        }
        Ok(Ident { name: self.token.name, span: self.advance() })
    }

    fn describe(&self, position: u32) -> String {
        let token = self.checker.context.sources.tokens[position as usize];
        match token.kind {
            TokenKind::End => "the end of the shader".into(),
            TokenKind::Word | TokenKind::Number | TokenKind::String => {
                format!("`{}`", self.checker.context.text(token.name))
            }
            punctuator => format!("`{}`", punctuator.text()),
        }
    }

    #[cold]
    fn unexpected(&mut self, wanted: &str) -> Stop {
        let (found, span) = (self.describe(self.position), self.span());
        match (self.token.kind, self.word) {
            (TokenKind::Word, Word::Reserved) => self.checker.reserved_word(Ident { name: self.token.name, span }),
            (TokenKind::Word, Word::Keyword(_)) => {
                self.checker.error(code::SYNTAX, span, format!("expected {wanted}, found the keyword {found}"));
            }
            _ => self.checker.error(code::SYNTAX, span, format!("expected {wanted}, found {found}")),
        }
        Stop
    }

    /// Skips the statement or declaration that began at `start`, but not the `}` of the block around it.
    #[cold]
    fn recover(&mut self, start: u32) {
        // One error can fail every statement around it. To scan the inner ones again would cost their size at each level.
        let inner = self.skipped.split_off(self.skipped.partition_point(|span| span.first < start));
        let end = self.end_of_statement(start, &inner);
        let mut first = start;
        for span in inner {
            self.checker.skipped(Span { first, last: span.first });
            first = span.last;
        }
        self.checker.skipped(Span { first, last: end });
        self.skipped.push(Span { first: start, last: end });
        self.arguments.clear();
        self.seek(if self.checker.has_given_up() { self.end } else { end });
    }

    /// The position after the faulty statement at `start`. It steps over the `inner` statements, which are whole.
    fn end_of_statement(&self, start: u32, inner: &[Span]) -> u32 {
        let tokens = &self.checker.context.sources.tokens;
        let kind = |position: u32| tokens[position as usize].kind;
        let mut inner = inner.iter().peekable();
        let (mut position, mut braces, mut parens) = (start, 0, 0);
        // The semicolons in the header of a `for` do not end the statement.
        let is_for = self.words[tokens[start as usize].name.index()] == Some(Word::Keyword(Keyword::For));
        loop {
            while let Some(span) = inner.next_if(|span| span.first == position) {
                position = span.last;
            }
            if position >= self.end {
                return position;
            }
            match kind(position) {
                TokenKind::LeftParen => parens += 1,
                TokenKind::RightParen => parens -= 1,
                TokenKind::LeftBrace => braces += 1,
                TokenKind::RightBrace if braces == 0 && position >= self.position => return position,
                TokenKind::RightBrace => braces = 0.max(braces - 1),
                _ => {}
            }
            position += 1;
            let ends_statement = match kind(position - 1) {
                TokenKind::Semicolon => !is_for || parens <= 0,
                TokenKind::RightBrace => !self.continues_declaration(position),
                _ => false,
            };
            // The scan starts again at `start` to count the brackets, but must get past the error.
            if ends_statement && braces == 0 && position > self.position {
                return position;
            }
        }
    }

    /// Whether the tokens from `position`, after a `}`, are the rest of a declaration: `;`, or a name and `;`.
    fn continues_declaration(&self, position: u32) -> bool {
        let kind = |position: u32| self.checker.context.sources.tokens[position.min(self.end) as usize].kind;
        matches!(
            (kind(position), kind(position + 1)),
            (TokenKind::Semicolon, _) | (TokenKind::Word, TokenKind::Semicolon)
        )
    }

    /// Runs `parse` one level deeper. Every recursion of the parser goes through here, which bounds its stack.
    #[inline(always)]
    fn nested<T>(&mut self, parse: impl FnOnce(&mut Self) -> Parsed<T>) -> Parsed<T> {
        self.checker.descend(self.span())?;
        let parsed = parse(self);
        self.checker.ascend();
        parsed
    }

    /// Runs `parse` in a scope of its own.
    fn scoped<T>(&mut self, parse: impl FnOnce(&mut Self) -> Parsed<T>) -> Parsed<T> {
        self.checker.scopes.open();
        let parsed = parse(self);
        self.checker.scopes.close();
        parsed
    }
}
