//! Expressions, by precedence climbing.

use super::{Parsed, Parser};
use crate::diagnostics::catalogue::check as code;
use crate::front::check::{ControlConstruct, Ident};
use crate::ir::{BinaryOp, ExprId, Flags, Type, UnaryOp};
use crate::language::keyword::{Keyword, Word};
use crate::language::read_number;
use crate::source::{Span, TokenKind};

impl Parser<'_, '_> {
    pub(super) fn expression(&mut self) -> Parsed<ExprId> {
        let mut left = self.assignment()?;
        while self.eat(TokenKind::Comma) {
            let right = self.assignment()?;
            left = self.checker.sequence(left, right);
        }
        Ok(left)
    }

    pub(super) fn assignment(&mut self) -> Parsed<ExprId> {
        self.nested(|parser| {
            let target = parser.conditional()?;
            let Some(op) = assignment_operator(parser.token.kind) else { return Ok(target) };
            let at = parser.advance();
            let value = parser.assignment()?;
            Ok(parser.checker.assign(op, at, target, value))
        })
    }

    pub(super) fn conditional(&mut self) -> Parsed<ExprId> {
        let condition = self.binary(1)?;
        if !self.eat(TokenKind::Question) {
            return Ok(condition);
        }
        let then = self.within(ControlConstruct::Branch, Self::expression)?;
        self.expect(TokenKind::Colon)?;
        let otherwise = self.within(ControlConstruct::Branch, Self::assignment)?;
        Ok(self.checker.select(condition, then, otherwise))
    }

    /// A chain of the binary operators whose precedence is at least `min_precedence`.
    pub(super) fn binary(&mut self, min_precedence: u8) -> Parsed<ExprId> {
        let mut left = self.unary()?;
        while let Some(op) = binary_operator(self.token.kind)
            && op.precedence() >= min_precedence
        {
            let at = self.advance();
            let operand = |parser: &mut Self| parser.binary(op.precedence() + 1);
            let right = self.nested(|parser| match op {
                // These short-circuit, so their right operand is control flow.
                BinaryOp::And | BinaryOp::Or => parser.within(ControlConstruct::Branch, operand),
                _ => operand(parser),
            })?;
            left = self.checker.binary(op, at, left, right);
        }
        Ok(left)
    }

    fn unary(&mut self) -> Parsed<ExprId> {
        let op = match self.token.kind {
            TokenKind::Plus => UnaryOp::Plus,
            TokenKind::Minus => UnaryOp::Negate,
            TokenKind::Bang => UnaryOp::Not,
            TokenKind::Tilde => UnaryOp::BitNot,
            TokenKind::PlusPlus => UnaryOp::PreIncrement,
            TokenKind::MinusMinus => UnaryOp::PreDecrement,
            _ => return self.postfix(),
        };
        let start = self.advance();
        let operand = self.nested(Self::unary)?;
        Ok(self.checker.unary(op, operand, self.since(start)))
    }

    fn postfix(&mut self) -> Parsed<ExprId> {
        let start = self.span();
        let mut base = self.primary()?;
        loop {
            base = match self.token.kind {
                TokenKind::Dot => self.selection(base, start)?,
                TokenKind::LeftBracket => {
                    self.advance();
                    let index = self.expression()?;
                    self.expect(TokenKind::RightBracket)?;
                    self.checker.index(base, index, self.since(start))
                }
                // A call of something other than a name: an element of an array of subroutine uniforms.
                TokenKind::LeftParen => self.call(start, |parser, first, span| {
                    parser.checker.call_subroutine(base, &mut parser.arguments[first..], span)
                })?,
                TokenKind::PlusPlus => {
                    let span = start.to(self.advance());
                    self.checker.unary(UnaryOp::PostIncrement, base, span)
                }
                TokenKind::MinusMinus => {
                    let span = start.to(self.advance());
                    self.checker.unary(UnaryOp::PostDecrement, base, span)
                }
                _ => return Ok(base),
            };
        }
    }

    /// `.field` or `.length()`.
    fn selection(&mut self, base: ExprId, start: Span) -> Parsed<ExprId> {
        self.advance();
        let field = self.ident("the name of a field")?;
        if !self.eat(TokenKind::LeftParen) {
            return Ok(self.checker.field(base, field, self.since(start)));
        }
        if !self.eat_void_list() {
            self.expect(TokenKind::RightParen)?;
        }
        Ok(self.checker.method(base, field, self.since(start)))
    }

    fn primary(&mut self) -> Parsed<ExprId> {
        let (name, span) = (self.token.name, self.span());
        match (self.token.kind, self.word) {
            (TokenKind::Word, Word::Identifier) => match self.checker.type_named(name) {
                Some(_) => self.constructor(),
                None => self.variable_or_call(Ident { name, span }),
            },
            (TokenKind::Word, Word::Keyword(Keyword::Type(_) | Keyword::Generic(_) | Keyword::Unsigned)) => {
                self.constructor()
            }
            (TokenKind::Word, Word::Keyword(Keyword::Bool(value))) => {
                self.advance();
                Ok(self.checker.boolean(value, span))
            }
            (TokenKind::Word, Word::Keyword(Keyword::YuvStandard)) => {
                self.advance();
                Ok(self.checker.string_literal(name, Type::YuvStandard, span))
            }
            (TokenKind::Word, Word::Keyword(Keyword::Flag(Flags::NONUNIFORM))) => {
                self.advance();
                self.call(span, |parser, first, span| parser.checker.nonuniform(&parser.arguments[first..], span))
            }
            (TokenKind::Number, _) => Ok(self.number()),
            (TokenKind::String, _) => {
                self.advance();
                Ok(self.checker.string_literal(name, Type::String, span))
            }
            (TokenKind::LeftParen, _) => {
                self.advance();
                let inner = self.expression()?;
                self.expect(TokenKind::RightParen)?;
                Ok(self.checker.parenthesized(inner, self.since(span)))
            }
            _ => Err(self.unexpected("an expression")),
        }
    }

    fn number(&mut self) -> ExprId {
        let (name, span) = (self.token.name, self.advance());
        match read_number(self.checker.context.text(name)) {
            Ok(literal) => self.checker.literal(literal, span),
            Err(why) => {
                let message = format!("`{}` is not a number: {why}", self.checker.context.text(name));
                self.checker.fail(code::BAD_NUMBER, span, message)
            }
        }
    }

    /// A variable, or a call by name.
    fn variable_or_call(&mut self, ident: Ident) -> Parsed<ExprId> {
        self.advance();
        if !self.at(TokenKind::LeftParen) {
            let variable = self.checker.variable(ident);
            if !self.at(TokenKind::LeftBracket) && !self.at(TokenKind::Dot) {
                self.checker.use_whole_variable(variable);
            }
            return Ok(variable);
        }
        self.call(ident.span, |parser, first, span| parser.checker.call(ident, &mut parser.arguments[first..], span))
    }

    fn constructor(&mut self) -> Parsed<ExprId> {
        let spec = self.type_specifier()?;
        self.call(spec.span, |parser, first, span| {
            parser.checker.construct(spec.ty, &mut parser.arguments[first..], span)
        })
    }

    /// Reads `(arguments)` onto the argument stack. `finish` gets the index of the first, and builds the call.
    fn call(&mut self, start: Span, finish: impl FnOnce(&mut Self, usize, Span) -> ExprId) -> Parsed<ExprId> {
        let first = self.arguments.len();
        self.argument_list()?;
        let call = finish(self, first, self.since(start));
        self.arguments.truncate(first);
        Ok(call)
    }

    fn argument_list(&mut self) -> Parsed<()> {
        self.expect(TokenKind::LeftParen)?;
        if self.eat_void_list() || self.eat(TokenKind::RightParen) {
            return Ok(());
        }
        loop {
            let argument = self.assignment()?;
            self.arguments.push(argument);
            if self.eat(TokenKind::RightParen) {
                return Ok(());
            }
            if !self.eat(TokenKind::Comma) {
                return Err(self.unexpected("`,` or `)`"));
            }
        }
    }

    /// Takes `void )`, which is an empty list of parameters or arguments.
    pub(super) fn eat_void_list(&mut self) -> bool {
        let found =
            matches!(self.keyword(), Some(Keyword::Type(Type::Void))) && self.following() == TokenKind::RightParen;
        if found {
            self.seek(self.position + 2);
        }
        found
    }

    /// An expression, or a list in braces, for a variable of type `ty`.
    pub(super) fn initializer(&mut self, ty: Type) -> Parsed<ExprId> {
        if !self.at(TokenKind::LeftBrace) {
            return self.assignment();
        }
        let (start, first) = (self.advance(), self.arguments.len());
        while !self.at(TokenKind::RightBrace) {
            let part = self.checker.part_type(ty, self.arguments.len() - first);
            let value = self.nested(|parser| parser.initializer(part))?;
            self.arguments.push(value);
            if !self.eat(TokenKind::Comma) {
                break;
            }
        }
        self.expect(TokenKind::RightBrace)?;
        let span = self.since(start);
        let list = self.checker.initializer_list(ty, &mut self.arguments[first..], span);
        self.arguments.truncate(first);
        Ok(list)
    }
}

fn binary_operator(kind: TokenKind) -> Option<BinaryOp> {
    Some(match kind {
        TokenKind::Star => BinaryOp::Multiply,
        TokenKind::Slash => BinaryOp::Divide,
        TokenKind::Percent => BinaryOp::Remainder,
        TokenKind::Plus => BinaryOp::Add,
        TokenKind::Minus => BinaryOp::Subtract,
        TokenKind::ShiftLeft => BinaryOp::ShiftLeft,
        TokenKind::ShiftRight => BinaryOp::ShiftRight,
        TokenKind::Less => BinaryOp::Less,
        TokenKind::Greater => BinaryOp::Greater,
        TokenKind::LessEqual => BinaryOp::LessEqual,
        TokenKind::GreaterEqual => BinaryOp::GreaterEqual,
        TokenKind::EqualEqual => BinaryOp::Equal,
        TokenKind::BangEqual => BinaryOp::NotEqual,
        TokenKind::Amp => BinaryOp::BitAnd,
        TokenKind::Caret => BinaryOp::BitXor,
        TokenKind::Pipe => BinaryOp::BitOr,
        TokenKind::AmpAmp => BinaryOp::And,
        TokenKind::CaretCaret => BinaryOp::Xor,
        TokenKind::PipePipe => BinaryOp::Or,
        _ => return None,
    })
}

/// `Some(None)` for `=`, and `Some(Some(op))` for `op=`.
fn assignment_operator(kind: TokenKind) -> Option<Option<BinaryOp>> {
    Some(Some(match kind {
        TokenKind::Equal => return Some(None),
        TokenKind::StarEqual => BinaryOp::Multiply,
        TokenKind::SlashEqual => BinaryOp::Divide,
        TokenKind::PercentEqual => BinaryOp::Remainder,
        TokenKind::PlusEqual => BinaryOp::Add,
        TokenKind::MinusEqual => BinaryOp::Subtract,
        TokenKind::ShiftLeftEqual => BinaryOp::ShiftLeft,
        TokenKind::ShiftRightEqual => BinaryOp::ShiftRight,
        TokenKind::AmpEqual => BinaryOp::BitAnd,
        TokenKind::CaretEqual => BinaryOp::BitXor,
        TokenKind::PipeEqual => BinaryOp::BitOr,
        _ => return None,
    }))
}
