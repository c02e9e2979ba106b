//! The integer expressions of `#if` and `#line`, worked out in 64 bits.

use super::lexer::flag;
use super::{Fallible, Preprocessor, Reported, code};
use crate::language::Api;
use crate::limits::MACRO_DEPTH;
use crate::source::{Token, TokenKind};

/// The tokens of a line after expansion, ending in `End`, and how many of them have been read.
pub(super) struct ExpandedLine {
    pub tokens: Vec<Token>,
    position: usize,
    depth: usize,
    /// How many enclosing operands `&&` or `||` has short-circuited. In those, an undefined value is no error.
    short_circuit_depth: usize,
}

/// The value of a part of an expression.
#[derive(Clone, Copy)]
enum Operand {
    Integer(i64),
    /// A name that is no macro. What it means depends on the operator.
    Word(Token),
}

impl ExpandedLine {
    pub fn peek(&self) -> Token {
        self.tokens[self.position]
    }

    pub fn take(&mut self) -> Token {
        let token = self.peek();
        self.position += usize::from(token.kind != TokenKind::End);
        token
    }
}

impl Preprocessor<'_, '_> {
    /// The rest of this line, expanded.
    pub(super) fn expanded_line(&mut self) -> Fallible<ExpandedLine> {
        let mut tokens = Vec::with_capacity(16);
        while tokens.last().is_none_or(|token: &Token| token.kind != TokenKind::End) {
            tokens.push(self.next_in_line());
        }
        self.expanded(tokens)
    }

    /// `tokens`, which end in `End`, with each macro replaced, and each `defined` too.
    pub(super) fn expanded(&mut self, mut tokens: Vec<Token>) -> Fallible<ExpandedLine> {
        self.expansion.push_pending(&tokens);
        tokens.clear();
        let mut has_failed = false;
        let reported = self.context.reported();
        loop {
            let token = self.next_fenced();
            match token.kind {
                TokenKind::End => break tokens.push(token),
                // After an error the rest of the line is still drained, so that nothing is left pending.
                _ if has_failed => {}
                // C++ leaves this undefined, and WebGL 1.0 (chapter 6) makes it an error.
                TokenKind::Word
                    if token.expansion != 0 && self.language.api == Api::WebGl && self.text(token) == "defined" =>
                {
                    self.fail(code::BAD_CONDITION, token, "in WebGL a macro cannot produce `defined`");
                    has_failed = true;
                }
                TokenKind::Word if self.text(token) == "defined" => match self.defined(token) {
                    Ok(value) => tokens.push(value),
                    Err(Reported) => has_failed = true,
                },
                TokenKind::Word if !self.macros.is_plain_word(token.name) => {
                    self.check_source_macro(token);
                    tokens.extend(self.expand(token));
                }
                _ => tokens.push(token),
            }
        }
        if self.halted || self.context.has_errors_since(reported) {
            return Err(Reported);
        }
        Ok(ExpandedLine { tokens, position: 0, depth: 0, short_circuit_depth: 0 })
    }

    /// The number that takes the place of `defined name` or `defined(name)`.
    fn defined(&mut self, word: Token) -> Fallible<Token> {
        let has_parenthesis = self.take_pending(TokenKind::LeftParen).is_ok();
        let name = self.take_pending(TokenKind::Word).map_err(|found| self.expected("a macro's name", found))?;
        if has_parenthesis {
            self.take_pending(TokenKind::RightParen).map_err(|found| self.expected("`)`", found))?;
        }
        self.check_source_macro(name);
        let value = self.is_defined(name.name).into();
        Ok(self.number(word, value))
    }

    /// The next token if it is of this kind. Any other is left where it is.
    fn take_pending(&mut self, kind: TokenKind) -> Result<Token, Token> {
        let token = self.next_fenced();
        if token.kind == kind {
            return Ok(token);
        }
        self.expansion.push_pending(&[token]);
        Err(token)
    }

    /// A number in the place of `token`.
    pub(super) fn number(&mut self, token: Token, value: i64) -> Token {
        let name = self.context.names.intern(&value.to_string());
        Token { kind: TokenKind::Number, name, flags: token.flags & flag::SPACED, ..token }
    }

    /// The value of a line that holds one expression.
    pub(super) fn evaluate_whole(&mut self, line: &mut ExpandedLine) -> Fallible<i64> {
        let value = self.evaluate(line)?;
        if line.peek().kind != TokenKind::End {
            return Err(self.expected("an operator or the end of the line", line.peek()));
        }
        Ok(value)
    }

    /// The value of the expression that comes next.
    pub(super) fn evaluate(&mut self, line: &mut ExpandedLine) -> Fallible<i64> {
        let operand = self.binary(line, 1)?;
        self.integer(line, operand)
    }

    /// Precedence climbing, over the operators whose precedence is at least `lowest`.
    fn binary(&mut self, line: &mut ExpandedLine, lowest: u8) -> Fallible<Operand> {
        let mut left = self.unary(line)?;
        while let level = precedence(line.peek().kind)
            && level >= lowest
        {
            let operator = line.take();
            let right =
                |this: &mut Self, line: &mut ExpandedLine| this.nested(line, |it, line| it.binary(line, level + 1));
            left = Operand::Integer(if level == precedence(TokenKind::EqualEqual) {
                let right = right(self, line)?;
                (self.are_equal(line, [left, right])? == (operator.kind == TokenKind::EqualEqual)).into()
            } else {
                let left = self.integer(line, left)?;
                let short_circuits =
                    matches!((operator.kind, left != 0), (TokenKind::AmpAmp, false) | (TokenKind::PipePipe, true));
                line.short_circuit_depth += usize::from(short_circuits);
                let right = right(self, line).and_then(|right| self.integer(line, right))?;
                line.short_circuit_depth -= usize::from(short_circuits);
                match apply(operator.kind, left, right) {
                    Ok(value) => value,
                    Err(_) if line.short_circuit_depth > 0 => 0,
                    Err(message) => return Err(self.fail(code::BAD_CONDITION, operator, message)),
                }
            });
        }
        Ok(left)
    }

    /// A word that is a variant's value equals only itself.
    fn are_equal(&mut self, line: &ExpandedLine, operands: [Operand; 2]) -> Fallible<bool> {
        let words = operands.map(|operand| if let Operand::Word(word) = operand { Some(word) } else { None });
        if line.short_circuit_depth > 0 || words.iter().flatten().all(|&word| self.variant_with(word).is_none()) {
            return Ok(self.integer(line, operands[0])? == self.integer(line, operands[1])?);
        }
        words.iter().flatten().try_for_each(|&word| self.check_case(word))?;
        self.listing = None;
        Ok(matches!(words, [Some(left), Some(right)] if left.name == right.name))
    }

    fn integer(&mut self, line: &ExpandedLine, operand: Operand) -> Fallible<i64> {
        match operand {
            Operand::Integer(value) => Ok(value),
            Operand::Word(_) if line.short_circuit_depth > 0 => Ok(0),
            Operand::Word(word) if self.is_from_options(word) => Err(self.refuse_option_value(word)),
            // An undefined name is 0 on the desktop, as in C++, and an error in ES (GLSL ES 3.20, section 3.4).
            Operand::Word(word) if self.language.is_es() => {
                let name = self.text(word).to_owned();
                self.report(code::BAD_CONDITION, word, format!("`{name}` is not a macro with a value"))
                    .help(format!("GLSL ES does not take it as 0; write `defined({name}) && {name}`"));
                Err(Reported)
            }
            Operand::Word(word) => {
                self.check_undefined(word);
                Ok(0)
            }
        }
    }

    fn unary(&mut self, line: &mut ExpandedLine) -> Fallible<Operand> {
        let token = line.take();
        let Some(operation) = unary_operation(token.kind) else { return self.primary(line, token) };
        let operand = self.nested(line, Self::unary)?;
        self.integer(line, operand).map(operation).map(Operand::Integer)
    }

    fn primary(&mut self, line: &mut ExpandedLine, token: Token) -> Fallible<Operand> {
        match token.kind {
            TokenKind::LeftParen => {
                let value = self.nested(line, |this, line| this.binary(line, 1))?;
                let closer = line.take();
                if closer.kind == TokenKind::RightParen { Ok(value) } else { Err(self.expected("`)`", closer)) }
            }
            TokenKind::Number => parse_integer(self.text(token)).map(Operand::Integer).ok_or_else(|| {
                let message = format!("the preprocessor knows only integers, and `{}` is not one", self.text(token));
                self.fail(code::BAD_CONDITION, token, message)
            }),
            TokenKind::Word => Ok(Operand::Word(token)),
            _ => Err(self.expected("an integer", token)),
        }
    }

    /// Runs `read` one level deeper. The limit keeps a line of parentheses from overflowing the stack.
    fn nested(
        &mut self,
        line: &mut ExpandedLine,
        read: impl FnOnce(&mut Self, &mut ExpandedLine) -> Fallible<Operand>,
    ) -> Fallible<Operand> {
        if line.depth == MACRO_DEPTH {
            return Err(self.exceed_limit(line.peek(), format!("this expression nests more than {MACRO_DEPTH} deep")));
        }
        line.depth += 1;
        let value = read(self, line);
        line.depth -= 1;
        value
    }
}

/// How tightly an operator binds; 0 for any other token.
pub(super) fn precedence(kind: TokenKind) -> u8 {
    use TokenKind::*;
    match kind {
        PipePipe => 1,
        AmpAmp => 2,
        Pipe => 3,
        Caret => 4,
        Amp => 5,
        EqualEqual | BangEqual => 6,
        Less | Greater | LessEqual | GreaterEqual => 7,
        ShiftLeft | ShiftRight => 8,
        Plus | Minus => 9,
        Star | Slash | Percent => 10,
        _ => 0,
    }
}

/// What `operator` does ahead of an operand, if it may stand there.
pub(super) fn unary_operation(operator: TokenKind) -> Option<fn(i64) -> i64> {
    Some(match operator {
        TokenKind::Plus => |value| value,
        TokenKind::Minus => i64::wrapping_neg,
        TokenKind::Tilde => |value| !value,
        TokenKind::Bang => |value| (value == 0).into(),
        _ => return None,
    })
}

pub(super) fn apply(operator: TokenKind, left: i64, right: i64) -> Result<i64, &'static str> {
    use TokenKind::*;
    Ok(match operator {
        Slash | Percent if right == 0 => return Err("division by zero"),
        ShiftLeft | ShiftRight if !(0..64).contains(&right) => return Err("the shift is negative or too large"),
        PipePipe => (left != 0 || right != 0).into(),
        AmpAmp => (left != 0 && right != 0).into(),
        Pipe => left | right,
        Caret => left ^ right,
        Amp => left & right,
        EqualEqual => (left == right).into(),
        BangEqual => (left != right).into(),
        Less => (left < right).into(),
        Greater => (left > right).into(),
        LessEqual => (left <= right).into(),
        GreaterEqual => (left >= right).into(),
        ShiftLeft => left << right,
        ShiftRight => left >> right,
        Plus => left.wrapping_add(right),
        Minus => left.wrapping_sub(right),
        Star => left.wrapping_mul(right),
        Slash => left.wrapping_div(right),
        _ => left.wrapping_rem(right),
    })
}

pub(super) fn parse_integer(text: &str) -> Option<i64> {
    let (digits, radix) = match text.strip_suffix(['u', 'U']).unwrap_or(text) {
        digits if let Some(rest) = digits.strip_prefix("0x").or(digits.strip_prefix("0X")) => (rest, 16),
        digits if digits.starts_with('0') => (digits, 8),
        digits => (digits, 10),
    };
    u64::from_str_radix(digits, radix).ok().map(u64::cast_signed)
}
