//! Declarations of variables, blocks and functions.

use super::{Parsed, Parser};
use crate::front::check::{Declarator, FunctionHeader, Ident, ParsedQualifiers, Stop, TypeSpec};
use crate::ir::{Body, ExprId};
use crate::language::keyword::{Keyword, Word};
use crate::source::TokenKind;

impl Parser<'_, '_> {
    /// A declaration or a function definition at global scope.
    pub(super) fn external_declaration(&mut self) -> Parsed<()> {
        if self.at(TokenKind::Semicolon) {
            let span = self.advance();
            self.checker.empty_global_declaration(span);
            return Ok(());
        }
        if !self.at_attributes() {
            return self.declaration(&mut Body::new());
        }
        self.function_attributes()?;
        let (written, spec) = (self.qualifiers()?, self.type_specifier()?);
        self.function(written, spec)
    }

    /// Whether the next tokens start a declaration, not an expression.
    pub(super) fn at_declaration(&self) -> bool {
        match (self.token.kind, self.word) {
            (TokenKind::Word, Word::Identifier) => {
                // Two words in a row are a declaration even if the first is no type, which gives the better error.
                matches!(self.following(), TokenKind::Word)
                    || self.checker.type_named(self.token.name).is_some() && !self.at_constructor()
            }
            (TokenKind::Word, Word::Keyword(keyword)) => match keyword {
                Keyword::Type(_) | Keyword::Generic(_) | Keyword::Flag(_) => !self.at_constructor(),
                Keyword::Bool(_) | Keyword::YuvStandard => false,
                _ => true,
            },
            _ => false,
        }
    }

    /// Whether the next word is followed by `(`, after any angle brackets and array sizes.
    fn at_constructor(&self) -> bool {
        let (mut depth, mut is_in_angles) = (0, false);
        for token in &self.checker.context.sources.tokens[self.position as usize + 1..self.end as usize] {
            match token.kind {
                TokenKind::LeftBracket => depth += 1,
                TokenKind::RightBracket => depth -= 1,
                TokenKind::Less if depth == 0 => (depth, is_in_angles) = (1, true),
                TokenKind::Greater if depth == 1 && is_in_angles => (depth, is_in_angles) = (0, false),
                TokenKind::Semicolon => break,
                kind if depth <= 0 => return matches!(kind, TokenKind::LeftParen),
                _ => {}
            }
        }
        false
    }

    /// Any declaration. Those of locals are added to `body`.
    pub(super) fn declaration(&mut self, body: &mut Body) -> Parsed<()> {
        if let Some(Keyword::DefaultPrecision) = self.keyword() {
            return self.default_precision();
        }
        let written = self.qualifiers()?;
        if !written.is_empty() {
            if self.eat(TokenKind::Semicolon) {
                self.checker.declare_defaults(&written);
                return Ok(());
            }
            // Qualifiers and a name start a block, or qualify an existing variable, unless the name is a type.
            if let Some(ident) = self.peek_ident() {
                match self.following() {
                    TokenKind::LeftBrace => return self.block(&written, ident),
                    TokenKind::Semicolon | TokenKind::Comma if self.checker.type_named(ident.name).is_none() => {
                        return self.requalification(&written);
                    }
                    _ => {}
                }
            }
        }
        let spec = self.type_specifier()?;
        if self.at(TokenKind::Semicolon) || self.at(TokenKind::Comma) || self.lacks_semicolon_after_members() {
            self.checker.declare_type_only(&written, spec);
        } else if matches!(self.following(), TokenKind::LeftParen) {
            return self.function(written, spec);
        } else {
            self.variable(&written, spec, body)?;
        }
        while self.eat(TokenKind::Comma) {
            self.variable(&written, spec, body)?;
        }
        self.semicolon()
    }

    fn variable(&mut self, written: &ParsedQualifiers, spec: TypeSpec, body: &mut Body) -> Parsed<()> {
        let (ident, ty) = self.declarator(spec.ty)?;
        let initializer = if self.eat(TokenKind::Equal) { Some(self.initializer(ty)) } else { None };
        // A variable whose initializer is malformed is still declared, so that its uses give no errors.
        let value = initializer.map(|parsed| parsed.unwrap_or_else(|Stop| self.checker.invalid(ident.span)));
        // The name is in scope only after its initializer (GLSL 4.60, section 4.2).
        self.checker.declare_variable(Declarator { written: written.clone(), spec, ident, ty }, value, body);
        if let Some(Err(stop)) = initializer { Err(stop) } else { Ok(()) }
    }

    /// The condition of a loop, which may declare a variable; that declaration is added to `body`.
    pub(super) fn loop_condition(&mut self, body: &mut Body) -> Parsed<ExprId> {
        if !self.at_declaration() {
            let condition = self.expression()?;
            return Ok(self.checker.condition(condition));
        }
        let (written, spec, ident) = (self.qualifiers()?, self.type_specifier()?, self.ident("a name")?);
        self.expect(TokenKind::Equal)?;
        let value = self.initializer(spec.ty)?;
        Ok(self.checker.declare_condition(Declarator { written, spec, ident, ty: spec.ty }, value, body))
    }

    fn default_precision(&mut self) -> Parsed<()> {
        self.advance();
        let Some(Keyword::Precision(precision)) = self.keyword() else {
            return Err(self.unexpected("`lowp`, `mediump` or `highp`"));
        };
        self.advance();
        let spec = self.type_specifier()?;
        self.checker.set_default_precision(precision, spec);
        self.semicolon()
    }

    /// `invariant a, b;`, and the like.
    fn requalification(&mut self, written: &ParsedQualifiers) -> Parsed<()> {
        loop {
            let ident = self.ident("a name")?;
            self.checker.requalify(written, ident);
            if !self.eat(TokenKind::Comma) {
                return self.semicolon();
            }
        }
    }

    fn block(&mut self, written: &ParsedQualifiers, name: Ident) -> Parsed<()> {
        self.advance();
        let members = self.members()?;
        let block = self.checker.define_block(written, name, &members);
        let (instance, ty) = self.optional_declarator(block.ty, name.span)?;
        self.checker.declare_block(written, block, instance, ty);
        self.semicolon()
    }

    fn function(&mut self, written: ParsedQualifiers, spec: TypeSpec) -> Parsed<()> {
        let ident = self.ident("a name")?;
        self.expect(TokenKind::LeftParen)?;
        let result = Declarator { written, spec, ident, ty: spec.ty };
        let header = FunctionHeader { result, parameters: self.parameters()? };
        self.function_attributes()?;
        if !self.at(TokenKind::LeftBrace) {
            self.checker.declare_prototype(header);
            return self.semicolon();
        }
        self.checker.begin_function(header)?;
        let body = self.braces();
        // Even after a syntax error, so that the function's scopes are closed.
        self.checker.end_function(body.ok());
        body.map(|_| ())
    }

    fn parameters(&mut self) -> Parsed<Vec<Declarator>> {
        let mut parameters = Vec::new();
        if self.eat_void_list() || self.eat(TokenKind::RightParen) {
            return Ok(parameters);
        }
        loop {
            let (written, spec) = (self.qualifiers()?, self.type_specifier()?);
            let (ident, ty) = self.optional_declarator(spec.ty, spec.span)?;
            parameters.push(Declarator { written, spec, ident, ty });
            if !self.eat(TokenKind::Comma) {
                return self.expect(TokenKind::RightParen).map(|()| parameters);
            }
        }
    }

    fn function_attributes(&mut self) -> Parsed<()> {
        for attribute in self.attributes()? {
            self.checker.function_attribute(attribute);
        }
        Ok(())
    }
}
