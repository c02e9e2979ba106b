//! `#define` and `#undef`, the macros that the options define, and the numeric macros that a module exports.

use std::ops::Range;
use std::sync::Arc;

use super::lexer::{Lexer, flag};
use super::macros::{Macro, MacroBinding};
use super::{END, Fallible, Preprocessor, Reported, code};
use crate::language::Define;
use crate::language::Extension;
use crate::language::keyword::max_name_length;
use crate::limits::MACRO_PARAMETERS;
use crate::source::{File, Token, TokenKind};

impl Preprocessor<'_, '_> {
    /// Defines the macros of the options, and of this case of the variants.
    pub(super) fn define_options(&mut self) {
        let options = self.context.options;
        for (name, value) in &options.defines {
            self.define_option(name, value);
        }
        self.macros.from_options = self.macros.list.len();
        for (variant, &case) in options.variants.iter().zip(self.environment.variant) {
            if let Some(value) = variant.value(case) {
                self.define_option(&variant.name, value);
            }
        }
        // Hide each variant's macro until its first use, which records that the unit depends on that variant.
        for variant in &options.variants {
            let name = self.context.names.intern(&variant.name);
            let binding = self.lookup(name);
            self.macros.variants.push((name, binding));
            self.macros.set(name, MacroBinding::Unresolved);
        }
    }

    /// Reads `name value` as a `#define` line in a file of its own, so that errors in it have a place to point at.
    fn define_option(&mut self, name: &str, value: &str) {
        let file = Arc::new(File::new(File::OF_DEFINES, format!("{name} {value}").replace(['\n', '\r'], " ")));
        let Some(base) = self.context.sources.add(file.clone(), None).filter(|_| !self.halted) else { return };
        let known = &self.macros.option_text;
        self.macros.option_text = if known.is_empty() { base } else { known.start }..base + file.text.len() as u32;
        let outer = std::mem::replace(&mut self.lexer, Lexer::new(&file.text, base));
        _ = self.define();
        if !self.halted {
            self.lexer = outer;
        }
    }

    pub(super) fn define(&mut self) -> Fallible {
        let name = self.macro_name("defined")?;
        let mut token = self.next_in_line();
        let first = self.macros.tokens.len();
        // With a space before it, the `(` starts the body of an object-like macro.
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
        let definition = Macro { name, parameters, body: start..self.macros.tokens.len(), is_expanding: false };
        self.check_hashes(&definition)?;
        self.add_macro(definition)
    }

    fn add_macro(&mut self, definition: Macro) -> Fallible {
        let name = definition.name;
        let MacroBinding::Macro(index) = self.lookup(name.name) else {
            self.macros.set(name.name, MacroBinding::Macro(self.macros.list.len() as u32));
            self.macros.list.push(definition);
            return Ok(());
        };
        let old = &self.macros.list[index as usize];
        if !self.macros.is_same_definition(old, &definition) {
            let first = self.context.sources.locate(old.name, old.name, self.context.names);
            let text = self.text(name).to_owned();
            self.report(code::MACRO_REDEFINED, name, format!("the macro `{text}` is defined again, in another way"))
                .label(first, "first defined here")
                .help(format!("put `#undef {text}` before it, or `#ifndef {text}` around it"));
        }
        Ok(())
    }

    /// Reads the parameters and their `)` into the table's tokens, from `first` on.
    fn parameters(&mut self, first: usize) -> Fallible {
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
            if self.macros.tokens.len() - first == MACRO_PARAMETERS {
                let message = format!("the macro has more than {MACRO_PARAMETERS} parameters");
                return Err(self.exceed_limit(token, message));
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

    /// GLSL has `##` but no `#` operator (GLSL 4.60, section 3.3), and GLSL ES has neither.
    fn check_hashes(&mut self, definition: &Macro) -> Fallible {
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

    pub(super) fn undefine(&mut self) -> Fallible {
        let name = self.macro_name("undefined")?;
        self.macros.set(name.name, MacroBinding::NotMacro);
        self.end_of_line()
    }

    /// Reads a name that the shader may define or undefine.
    fn macro_name(&mut self, action: &str) -> Fallible<Token> {
        let name = self.expect(TokenKind::Word, "a macro's name")?;
        let longest = max_name_length(&self.language);
        let is_predefined = !matches!(self.lookup(name.name), MacroBinding::NotMacro | MacroBinding::Macro(_));
        let reason: String = match self.text(name) {
            // A header of intrinsics defines the macro of the extension that it stands for.
            text if text.starts_with("GL_") && self.language.has(Extension::EXT_spirv_intrinsics) => return Ok(name),
            text if text.starts_with("GL_") => "names that start with `GL_` are reserved".into(),
            text if text.len() > longest => format!("a name may have {longest} characters at most"),
            "defined" => "it is an operator".into(),
            // Desktop GLSL reserves the names with `__`, but makes no error of their use.
            text if is_predefined && (self.language.is_es() || !text.starts_with("__")) => "it is predefined".into(),
            _ => return Ok(name),
        };
        Err(self.fail(code::RESERVED_MACRO, name, format!("`{}` cannot be {action}: {reason}", self.text(name))))
    }

    /// The object-like macros that expand to a number at the end of the unit, except those of the variants.
    pub(super) fn numeric_defines(&mut self) -> Vec<Define> {
        let (reported, was_halted) = (self.context.reported(), self.halted);
        self.diagnostic_limit = usize::MAX;
        let mut defines = Vec::new();
        for index in 0..self.macros.list.len() {
            let Macro { name, parameters, .. } = self.macros.list[index];
            let is_current = self.macros.get(name.name) == MacroBinding::Macro(index as u32);
            let is_variant = self.macros.variants.iter().any(|variant| variant.0 == name.name);
            if is_current && !is_variant && parameters.is_none() && !self.halted {
                let Ok(value) = self.numeric_value(name) else { continue };
                let is_in_source = index >= self.macros.from_options;
                let location = is_in_source.then(|| self.context.sources.locate(name, name, self.context.names));
                defines.push(Define { name: self.text(name).into(), location, value });
            }
        }
        // The expansions were only trials: a macro that is not a number is no error.
        self.context.retract_since(reported);
        self.halted = was_halted;
        defines
    }

    /// The value of the macro `name`, as a GLSL literal.
    fn numeric_value(&mut self, name: Token) -> Fallible<String> {
        let mut line = self.expanded(vec![name, Token { offset: name.offset, ..END }])?;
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
            _ => {}
        }
        if !line.tokens.iter().all(|token| is_integer_arithmetic(token.kind)) {
            return Err(Reported);
        }
        let is_unsigned = inner.iter().any(|&token| self.text(token).ends_with(['u', 'U']));
        let value = self.evaluate_whole(&mut line)?;
        if is_unsigned {
            u32::try_from(value).map(|value| format!("{value}u")).map_err(|_| Reported)
        } else {
            i32::try_from(value).map(|value| value.to_string()).map_err(|_| Reported)
        }
    }
}

/// Whether a token means the same in `#if` as in an integer expression of the shader.
fn is_integer_arithmetic(kind: TokenKind) -> bool {
    use TokenKind::*;
    matches!(kind, Number | End | LeftParen | RightParen | Plus | Minus | Star | Slash | Percent)
        || matches!(kind, Amp | Pipe | Caret | Tilde | ShiftLeft | ShiftRight)
}
