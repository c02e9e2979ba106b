//! The condition that picks combinations of variants. It has the operators of `#if`, and can be asked about the first
//! variants alone, so that a search need not try every combination.

use super::expression::{apply, parse_integer, precedence, unary_operation};
use super::lexer::{LexUntil, Lexer};
use crate::limits::MACRO_DEPTH;
use crate::options::Options;
use crate::source::{Names, TokenKind};

/// It bounds the depth of a chain of operators.
const MAX_TOKENS: usize = 2048;

/// A parsed condition.
pub struct VariantCondition(Node);

enum Node {
    Constant(Value),
    /// The index of a variant, and what each of its cases stands for.
    Variant(usize, Vec<Value>),
    Unary(fn(i64) -> i64, Box<Node>),
    Binary(TokenKind, Box<[Node; 2]>),
}

#[derive(Clone, PartialEq)]
enum Value {
    Integer(i64),
    /// Any other text, which is only equal to itself.
    Text(String),
}

impl Value {
    /// What `text` stands for, once the defines are replaced in it.
    fn of<'a>(mut text: &'a str, options: &'a Options) -> Value {
        for _ in &options.defines {
            let Some(define) = options.defines.iter().find(|define| define.0 == text) else { break };
            text = &define.1;
        }
        let (sign, digits) = text.strip_prefix('-').map_or((1, text), |digits| (-1, digits.trim_start()));
        match (text, parse_integer(digits)) {
            ("true" | "false", _) => Value::Integer((text == "true").into()),
            (_, Some(number)) => Value::Integer(number.wrapping_mul(sign)),
            _ => Value::Text(text.into()),
        }
    }
}

impl VariantCondition {
    pub fn parse(text: &str, options: &Options) -> Result<VariantCondition, String> {
        let (mut names, mut lexer) = (Names::default(), Lexer::new(text, 0));
        let tokens = std::iter::from_fn(|| {
            let token = lexer.next(&mut names, LexUntil::EndOfText);
            (token.kind != TokenKind::End).then(|| (token.kind, token.spelling(&names).to_owned()))
        });
        let mut tokens = Vec::from_iter(tokens.take(MAX_TOKENS + 1));
        if tokens.len() > MAX_TOKENS {
            return Err(format!("it has more than {MAX_TOKENS} tokens"));
        }
        tokens.reverse();
        let mut parser = Parser { options, tokens };
        let node = parser.binary(1, 0)?;
        parser.expect(TokenKind::End, "an operator")?;
        Ok(VariantCondition(node))
    }

    /// Whether it holds where the first variants have these `cases`; or `None` if that depends on the others.
    pub fn holds(&self, cases: &[usize]) -> Result<Option<bool>, String> {
        Ok(self.0.integer(cases)?.map(|value| value != 0))
    }
}

impl Node {
    fn integer(&self, cases: &[usize]) -> Result<Option<i64>, String> {
        match self.value(cases)? {
            Some(Value::Text(text)) => Err(format!("`{text}` is no integer, so it takes only `==` and `!=`")),
            Some(Value::Integer(number)) => Ok(Some(number)),
            None => Ok(None),
        }
    }

    fn value(&self, cases: &[usize]) -> Result<Option<Value>, String> {
        use TokenKind::*;
        let number = match *self {
            Node::Constant(ref value) => return Ok(Some(value.clone())),
            Node::Variant(index, ref values) => return Ok(cases.get(index).map(|&case| values[case].clone())),
            Node::Unary(operation, ref operand) => operand.integer(cases)?.map(operation),
            Node::Binary(operator @ (EqualEqual | BangEqual), ref pair) => {
                let both = pair[0].value(cases)?.zip(pair[1].value(cases)?);
                both.map(|(left, right)| ((left == right) == (operator == EqualEqual)).into())
            }
            Node::Binary(operator @ (AmpAmp | PipePipe), ref pair) => {
                let (decisive, mut is_known) = (operator == PipePipe, true);
                for operand in &**pair {
                    match operand.integer(cases)? {
                        Some(value) if (value != 0) == decisive => return Ok(Some(Value::Integer(decisive.into()))),
                        value => is_known &= value.is_some(),
                    }
                }
                is_known.then_some((!decisive).into())
            }
            Node::Binary(operator, ref pair) => {
                let both = pair[0].integer(cases)?.zip(pair[1].integer(cases)?);
                both.map(|(left, right)| apply(operator, left, right)).transpose()?
            }
        };
        Ok(number.map(Value::Integer))
    }
}

struct Parser<'a> {
    options: &'a Options,
    /// The next one is last.
    tokens: Vec<(TokenKind, String)>,
}

impl Parser<'_> {
    fn peek(&self) -> TokenKind {
        self.tokens.last().map_or(TokenKind::End, |token| token.0)
    }

    fn expect(&mut self, kind: TokenKind, what: &str) -> Result<String, String> {
        match self.tokens.pop().unwrap_or((TokenKind::End, String::new())) {
            (found, text) if found == kind => Ok(text),
            (TokenKind::End, _) => Err(format!("expected {what} at its end")),
            (_, text) => Err(format!("expected {what}, and found `{text}`")),
        }
    }

    fn binary(&mut self, lowest: u8, depth: usize) -> Result<Node, String> {
        let mut left = self.unary(depth)?;
        while let operator = self.peek()
            && precedence(operator) >= lowest
        {
            self.tokens.pop();
            let pair = [left, self.binary(precedence(operator) + 1, depth + 1)?];
            if let [Node::Variant(index, values), Node::Constant(value)]
            | [Node::Constant(value), Node::Variant(index, values)] = &pair
                && precedence(operator) == precedence(TokenKind::EqualEqual)
                && !values.contains(value)
            {
                let name = &self.options.variants[*index].name;
                return Err(format!("`{name}` is compared with what is none of its values"));
            }
            left = Node::Binary(operator, Box::new(pair));
        }
        Ok(left)
    }

    fn unary(&mut self, depth: usize) -> Result<Node, String> {
        use TokenKind::*;
        match self.peek() {
            _ if depth > MACRO_DEPTH => Err(format!("it nests more than {MACRO_DEPTH} deep")),
            operator if let Some(operation) = unary_operation(operator) => {
                self.tokens.pop();
                Ok(Node::Unary(operation, Box::new(self.unary(depth + 1)?)))
            }
            LeftParen => self.in_parentheses(|parser| parser.binary(1, depth + 1)),
            Number => self.expect(Number, "a number").map(|text| Node::Constant(Value::of(&text, self.options))),
            _ => match self.expect(Word, "a name or a number")?.as_str() {
                "defined" if self.peek() == LeftParen => self.in_parentheses(Self::defined),
                "defined" => self.defined(),
                word => self.word(word),
            },
        }
    }

    fn in_parentheses(&mut self, read: impl FnOnce(&mut Self) -> Result<Node, String>) -> Result<Node, String> {
        self.tokens.pop();
        let node = read(self)?;
        self.expect(TokenKind::RightParen, "`)`").map(|_| node)
    }

    /// Any name will do, since a define may be there only under a `cfg`.
    fn defined(&mut self) -> Result<Node, String> {
        let (name, options) = (self.expect(TokenKind::Word, "a macro's name")?, self.options);
        let is_defined = || options.defines.iter().any(|define| define.0 == name);
        let of_variant = self.variant(&name, &|value| Value::Integer(value.is_some().into()));
        Ok(of_variant.unwrap_or_else(|| Node::Constant(Value::Integer(is_defined().into()))))
    }

    fn word(&self, word: &str) -> Result<Node, String> {
        let Options { variants, defines, .. } = self.options;
        if let Some(node) =
            self.variant(word, &|value| value.map_or(Value::Integer(0), |it| Value::of(it, self.options)))
        {
            return Ok(node);
        }
        let is_value =
            ["true", "false"].contains(&word) || variants.iter().any(|it| it.values.iter().any(|value| value == word));
        if is_value || defines.iter().any(|define| define.0 == word) {
            Ok(Node::Constant(Value::of(word, self.options)))
        } else {
            Err(format!("`{word}` is no variant, no value of one and no define"))
        }
    }

    fn variant(&self, name: &str, value: &dyn Fn(Option<&str>) -> Value) -> Option<Node> {
        let (index, variant) = self.options.variants.iter().enumerate().find(|(_, variant)| variant.name == name)?;
        Some(Node::Variant(index, (0..variant.case_count()).map(|case| value(variant.value(case))).collect()))
    }
}
