//! The table of macros, `#define` and `#undef`.

use std::ops::Range;
use std::sync::Arc;

use super::lexer::{Lexer, flag};
use super::{END, Outcome, Preprocessor, Reported, code};
use crate::language::Api;
use crate::language::Define;
use crate::source::{File, Name, Token, TokenKind};

/// What a word means to the preprocessor.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Meaning {
    /// Not yet looked at. Predefined macros and those of variants come into being at first sight.
    Unseen,
    Plain,
    Macro(u32),
    /// A predefined macro with this value.
    Constant(u16),
    Line,
    File,
}

#[derive(Clone)]
pub(super) struct Macro {
    pub name: Token,
    /// How many it has, if it is called with parentheses.
    pub parameters: Option<usize>,
    /// Its tokens in [`Macros::tokens`]. Those of the parameters come just before.
    pub body: Range<usize>,
    /// Whether its body is being read, in which its own name is not expanded.
    pub is_open: bool,
}

#[derive(Default)]
pub(super) struct Macros {
    meanings: Box<[Meaning]>,
    /// How many `meanings` there are.
    known: usize,
    pub list: Vec<Macro>,
    pub tokens: Vec<Token>,
    /// The name of each variant, and what it means once it is seen.
    pub variants: Vec<(Name, Meaning)>,
    /// How many of `list` come from the options.
    from_options: usize,
}

impl Macros {
    #[inline(always)]
    pub fn is_plain(&self, name: Name) -> bool {
        matches!(self.get(name), Meaning::Plain)
    }

    #[inline(always)]
    pub fn get(&self, name: Name) -> Meaning {
        if name.index() < self.known { self.meanings[name.index()] } else { Meaning::Unseen }
    }

    pub fn set(&mut self, name: Name, meaning: Meaning) {
        if name.index() >= self.known {
            self.known = 2 * name.index() + 256;
            let mut meanings = std::mem::take(&mut self.meanings).into_vec();
            meanings.resize(self.known, Meaning::Unseen);
            self.meanings = meanings.into();
        }
        self.meanings[name.index()] = meaning;
    }

    /// Whether two definitions have the same parameters, tokens and spacing.
    fn are_alike(&self, old: &Macro, new: &Macro) -> bool {
        let shape = |definition: &Macro| {
            let Range { start, end } = definition.body;
            let tokens = (start - definition.parameters.unwrap_or(0)..end).map(|at| (self.tokens[at], at > start));
            tokens
                .map(|(it, is_inner)| (it.kind, it.name, is_inner && it.flags & flag::SPACED != 0))
                .collect::<Vec<_>>()
        };
        old.parameters == new.parameters && shape(old) == shape(new)
    }
}

impl Preprocessor<'_, '_> {
    /// Defines the macros of the options, and of this case of the variants.
    pub(super) fn define_options(&mut self) {
        let options = self.context.options;
        for (name, value) in &options.defines {
            self.define_option(name, value);
        }
        self.macros.from_options = self.macros.list.len();
        for (variant, &case) in options.variants.iter().zip(self.case.variant) {
            variant.value(case).inspect(|value| self.define_option(&variant.name, value));
        }
        for variant in &options.variants {
            let name = self.context.names.intern(&variant.name);
            let meaning = self.meaning(name);
            self.macros.variants.push((name, meaning));
            self.macros.set(name, Meaning::Unseen);
        }
    }

    fn define_option(&mut self, name: &str, value: &str) {
        let file = Arc::new(File::new("<defines>", format!("{name} {value}").replace(['\n', '\r'], " ")));
        let Some(base) = self.context.sources.add(file.clone(), None).filter(|_| !self.halted) else { return };
        let outer = std::mem::replace(&mut self.lexer, Lexer::new(&file.text, base));
        _ = self.define();
        if !self.halted {
            self.lexer = outer;
        }
    }

    pub(super) fn define(&mut self) -> Outcome {
        let name = self.macro_name("defined")?;
        let mut token = self.next_in_line();
        let first = self.macros.tokens.len();
        let has_parameters = token.kind == TokenKind::LeftParen && token.flags & flag::SPACED == 0;
        if has_parameters {
            self.parameters(first)?;
            token = self.next_in_line();
        }
        let start = self.macros.tokens.len();
        while !matches!(token.kind, TokenKind::End) {
            if let Some(index) = self.parameter_index(first..start, token) {
                token = Token { expansion: index as u32, flags: token.flags | flag::PARAMETER, ..token };
            }
            self.macros.tokens.push(token);
            token = self.next_in_line();
        }
        let parameters = has_parameters.then_some(start - first);
        let definition = Macro { name, parameters, body: start..self.macros.tokens.len(), is_open: false };
        self.check_hashes(&definition)?;
        self.add_macro(definition)
    }

    fn add_macro(&mut self, definition: Macro) -> Outcome {
        let name = definition.name;
        let Meaning::Macro(index) = self.meaning(name.name) else {
            self.macros.set(name.name, Meaning::Macro(self.macros.list.len() as u32));
            self.macros.list.push(definition);
            return Ok(());
        };
        let old = &self.macros.list[index as usize];
        if !self.macros.are_alike(old, &definition) {
            let first = self.context.sources.locate(old.name, old.name, self.context.names);
            let text = self.text(name).to_owned();
            self.report(code::MACRO_REDEFINED, name, format!("the macro `{text}` is defined again, in another way"))
                .label(first, "first defined here")
                .help(format!("put `#undef {text}` before it, or `#ifndef {text}` around it"));
        }
        Ok(())
    }

    /// Reads the parameters and their `)` into the table's tokens, from `first` on.
    fn parameters(&mut self, first: usize) -> Outcome {
        let mut token = self.next_in_line();
        if token.kind == TokenKind::RightParen {
            return Ok(());
        }
        loop {
            if token.kind != TokenKind::Word {
                return Err(self.expected("a parameter's name", token));
            }
            if self.parameter_index(first..self.macros.tokens.len(), token).is_some() {
                let message = format!("the macro has two parameters named `{}`", self.text(token));
                return Err(self.fail(code::MALFORMED_DIRECTIVE, token, message));
            }
            if self.macros.tokens.len() - first == crate::limits::MACRO_PARAMETERS {
                let message = format!("the macro has more than {} parameters", crate::limits::MACRO_PARAMETERS);
                return Err(self.exceed(token, message));
            }
            self.macros.tokens.push(token);
            token = match self.next_in_line() {
                closer if closer.kind == TokenKind::RightParen => return Ok(()),
                comma if comma.kind == TokenKind::Comma => self.next_in_line(),
                other => return Err(self.expected("`,` or `)`", other)),
            };
        }
    }

    fn parameter_index(&self, parameters: Range<usize>, token: Token) -> Option<usize> {
        if parameters.start == parameters.end || !matches!(token.kind, TokenKind::Word) {
            return None;
        }
        self.macros.tokens[parameters].iter().position(|parameter| parameter.name == token.name)
    }

    fn check_hashes(&mut self, definition: &Macro) -> Outcome {
        for at in definition.body.clone() {
            let token = self.macros.tokens[at];
            let message = match token.kind {
                TokenKind::Hash if definition.parameters.is_some() => "GLSL has no `#` operator",
                TokenKind::HashHash if self.language.is_es() => "GLSL ES has no `##` operator",
                TokenKind::HashHash if at == definition.body.start || at + 1 == definition.body.end => {
                    "`##` needs a token on each side"
                }
                _ => continue,
            };
            return Err(self.fail(code::BAD_PASTE, token, message));
        }
        Ok(())
    }

    pub(super) fn undefine(&mut self) -> Outcome {
        let name = self.macro_name("undefined")?;
        self.macros.set(name.name, Meaning::Plain);
        self.end_of_line()
    }

    /// Reads a name that the shader may define or undefine.
    fn macro_name(&mut self, action: &str) -> Outcome<Token> {
        let name = self.expect(TokenKind::Word, "a macro's name")?;
        let longest = match (self.language.api, self.language.version.number) {
            (Api::WebGl, 100) => 256,
            _ if self.language.is_es() => 1024,
            _ => usize::MAX,
        };
        let is_predefined = !matches!(self.meaning(name.name), Meaning::Plain | Meaning::Macro(_));
        let reason: String = match self.text(name) {
            text if text.starts_with("GL_") => "names that start with `GL_` are reserved".into(),
            text if text.len() > longest => format!("a name may have {longest} characters at most"),
            "defined" => "it is an operator".into(),
            // Desktop GLSL reserves the names with `__`, but makes no error of their use.
            text if is_predefined && (self.language.is_es() || !text.starts_with("__")) => "it is predefined".into(),
            _ => return Ok(name),
        };
        Err(self.fail(code::RESERVED_MACRO, name, format!("`{}` cannot be {action}: {reason}", self.text(name))))
    }

    /// The macros that now stand for a number, but for those of the variants.
    pub(super) fn numeric_defines(&mut self) -> Vec<Define> {
        let (reported, was_halted) = (self.context.reported(), self.halted);
        self.diagnostic_limit = usize::MAX;
        let mut defines = Vec::new();
        for index in 0..self.macros.list.len() {
            let Macro { name, parameters, .. } = self.macros.list[index];
            let is_current = self.macros.get(name.name) == Meaning::Macro(index as u32);
            let is_variant = self.macros.variants.iter().any(|variant| variant.0 == name.name);
            if is_current && !is_variant && parameters.is_none() && !self.halted {
                let Ok(value) = self.numeric_value(name) else { continue };
                let is_written = index >= self.macros.from_options;
                let location = is_written.then(|| self.context.sources.locate(name, name, self.context.names));
                defines.push(Define { name: self.text(name).into(), location, value });
            }
        }
        // A macro that is no number is no error.
        self.context.retract_since(reported);
        self.halted = was_halted;
        defines
    }

    fn numeric_value(&mut self, name: Token) -> Outcome<String> {
        let mut line = self.expanded(vec![name, Token { offset: name.offset, ..END }])?;
        let kinds = || line.tokens.iter().map(|token| token.kind);
        let mut inner = &line.tokens[..line.tokens.len() - 1];
        while let [open, rest @ .., close] = inner
            && (open.kind, close.kind) == (TokenKind::LeftParen, TokenKind::RightParen)
        {
            inner = rest;
        }
        match *inner {
            [number] if number.kind == TokenKind::Number => return Ok(self.text(number).into()),
            [minus, number] if (minus.kind, number.kind) == (TokenKind::Minus, TokenKind::Number) => {
                return Ok(format!("-{}", self.text(number)));
            }
            _ if !kinds().all(is_integer_arithmetic) => return Err(Reported),
            _ => {}
        }
        let is_unsigned = inner.iter().any(|&token| self.text(token).ends_with(['u', 'U']));
        match self.evaluate_whole(&mut line)? {
            value if is_unsigned => u32::try_from(value).map(|value| format!("{value}u")).map_err(|_| Reported),
            value => i32::try_from(value).map(|value| value.to_string()).map_err(|_| Reported),
        }
    }
}

/// Whether a token means the same in `#if` as in an integer expression of the shader.
fn is_integer_arithmetic(kind: TokenKind) -> bool {
    use TokenKind::*;
    matches!(kind, Number | End | LeftParen | RightParen | Plus | Minus | Star | Slash | Percent)
        || matches!(kind, Amp | Pipe | Caret | Tilde | ShiftLeft | ShiftRight)
}
