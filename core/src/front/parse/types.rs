//! Qualifiers, type specifiers and array sizes: what comes ahead of a declared name.

use super::{Parsed, Parser};
use crate::front::check::{Declarator, Ident, ParsedQualifiers, Stop, TypeSpec};
use crate::ir::{IntrinsicKind, Type};
use crate::language::Extension;
use crate::language::keyword::{self, Keyword};
use crate::source::{Name, Span, TokenKind};

impl Parser<'_, '_> {
    pub(super) fn qualifiers(&mut self) -> Parsed<ParsedQualifiers> {
        let mut written = ParsedQualifiers::new(self.span());
        while let Some(keyword) = self.keyword() {
            if let Keyword::Intrinsic(kind) = keyword
                && kind != IntrinsicKind::Type
            {
                let intrinsic = self.nested(|parser| parser.intrinsic(kind))?;
                written.span = self.since(written.span);
                self.checker.add_intrinsic_qualifier(&mut written, intrinsic);
                continue;
            }
            let is_qualifier = matches!(
                keyword,
                Keyword::Storage(_) | Keyword::Flag(_) | Keyword::Precision(_) | Keyword::Layout | Keyword::Subroutine
            );
            if !is_qualifier {
                break;
            }
            let word = Ident { name: self.token.name, span: self.advance() };
            self.checker.add_qualifier(&mut written, keyword, word);
            match keyword {
                Keyword::Layout => self.parenthesized_list(|parser| parser.layout_qualifier(&mut written))?,
                Keyword::Subroutine if self.at(TokenKind::LeftParen) => self.parenthesized_list(|parser| {
                    let name = parser.ident("a subroutine type")?;
                    parser.checker.add_subroutine_type(&mut written, name);
                    Ok(())
                })?,
                _ => {}
            }
            written.span = self.since(written.span);
        }
        Ok(written)
    }

    /// `(item, item)`, with at least one.
    pub(super) fn parenthesized_list(&mut self, mut item: impl FnMut(&mut Self) -> Parsed<()>) -> Parsed<()> {
        self.expect(TokenKind::LeftParen)?;
        item(self)?;
        while self.eat(TokenKind::Comma) {
            item(self)?;
        }
        self.expect(TokenKind::RightParen)
    }

    fn layout_qualifier(&mut self, written: &mut ParsedQualifiers) -> Parsed<()> {
        let key = self.any_word("a layout qualifier")?;
        let value = if self.eat(TokenKind::Equal) { Some(self.conditional()?) } else { None };
        self.checker.add_layout(written, key, value);
        Ok(())
    }

    pub(super) fn type_specifier(&mut self) -> Parsed<TypeSpec> {
        let start = self.span();
        let defines_struct = matches!(self.keyword(), Some(Keyword::Struct));
        let base = match self.keyword() {
            Some(Keyword::Struct) => self.nested(Self::struct_specifier)?,
            Some(Keyword::Type(ty)) => {
                let word = Ident { name: self.token.name, span: self.advance() };
                self.checker.keyword_type(ty, word)
            }
            Some(Keyword::Generic(family)) => self.nested(|parser| parser.generic_type(family))?,
            Some(Keyword::Intrinsic(kind @ IntrinsicKind::Type)) => {
                Type::Spirv(self.nested(|parser| parser.intrinsic(kind))?)
            }
            // `unsigned int` is how `GL_EXT_gpu_shader4` spells `uint`.
            Some(Keyword::Unsigned) => {
                self.advance();
                if !self.eat_keyword(Keyword::Type(Type::INT)) {
                    return Err(self.unexpected("`int`"));
                }
                Type::UINT
            }
            _ => self.named_type()?,
        };
        let ty = self.array_sizes(base)?;
        if ty != base {
            self.checker.check_array_on_type(self.since(start));
        }
        Ok(TypeSpec { ty, span: self.since(start), defines_struct })
    }

    fn named_type(&mut self) -> Parsed<Type> {
        let Some(ident) = self.peek_ident() else { return Err(self.unexpected("a type")) };
        self.advance();
        if let Some(ty) =
            self.checker.type_named(ident.name).or_else(|| self.checker.builtin_type(ident.name, ident.span))
        {
            return Ok(ty);
        }
        self.checker.unknown_type(ident);
        // A misspelt type lets parsing go on. A keyword of another version, such as `layout`, may start anything.
        let is_declaration = self.at(TokenKind::Word) && self.keyword().is_none();
        let is_foreign = keyword::is_reserved(self.checker.context.text(ident.name));
        if is_foreign && !is_declaration { Err(Stop) } else { Ok(Type::Error) }
    }

    /// Any number of `[size]`, applied to `element`.
    pub(super) fn array_sizes(&mut self, element: Type) -> Parsed<Type> {
        if self.at(TokenKind::LeftBracket) && !self.at_attributes() {
            self.nested(|parser| parser.array_size(element))
        } else {
            Ok(element)
        }
    }

    fn array_size(&mut self, element: Type) -> Parsed<Type> {
        let start = self.advance();
        let size = if self.at(TokenKind::RightBracket) { None } else { Some(self.conditional()?) };
        self.expect(TokenKind::RightBracket)?;
        let span = self.since(start);
        // The first size is the outermost: `float a[2][3]` is two arrays of three.
        let element = self.array_sizes(element)?;
        Ok(self.checker.array_type(element, size, span))
    }

    /// A name and its array sizes.
    pub(super) fn declarator(&mut self, base: Type) -> Parsed<(Ident, Type)> {
        Ok((self.ident("a name")?, self.array_sizes(base)?))
    }

    /// A declarator that may be left out, as that of a parameter or a block. It then has no name, at `otherwise`.
    pub(super) fn optional_declarator(&mut self, base: Type, otherwise: Span) -> Parsed<(Ident, Type)> {
        if self.at(TokenKind::Word) && !self.lacks_semicolon_after_members() {
            self.declarator(base)
        } else {
            Ok((Ident { name: Name::EMPTY, span: otherwise }, base))
        }
    }

    fn struct_specifier(&mut self) -> Parsed<Type> {
        let span = self.advance();
        let name =
            if self.at(TokenKind::LeftBrace) { Ident { name: Name::EMPTY, span } } else { self.ident("a name")? };
        let members = self.members()?;
        Ok(self.checker.define_struct(name, members))
    }

    /// A buffer's block that is defined as the type of a member of a heap. It takes the qualifiers for itself.
    fn inline_block(&mut self, written: &mut ParsedQualifiers) -> Parsed<TypeSpec> {
        let span = written.span;
        let name =
            if self.at(TokenKind::LeftBrace) { Ident { name: Name::EMPTY, span } } else { self.ident("a name")? };
        let members = self.members()?;
        let ty =
            self.checker.define_inline_block(std::mem::replace(written, ParsedQualifiers::new(span)), name, &members);
        Ok(TypeSpec { ty, span, defines_struct: false })
    }

    /// The members of a struct or block, in braces.
    pub(super) fn members(&mut self) -> Parsed<Vec<Declarator>> {
        self.expect(TokenKind::LeftBrace)?;
        let mut members = Vec::new();
        loop {
            let mut written = self.qualifiers()?;
            let is_block = self.at(TokenKind::LeftBrace)
                || self.peek_ident().is_some() && self.following() == TokenKind::LeftBrace;
            let spec = if is_block && self.checker.language.has(Extension::EXT_structured_descriptor_heap) {
                self.nested(|parser| parser.inline_block(&mut written))?
            } else {
                self.type_specifier()?
            };
            loop {
                let (ident, ty) = self.declarator(spec.ty)?;
                members.push(Declarator { written: written.clone(), spec, ident, ty });
                if !self.eat(TokenKind::Comma) {
                    break;
                }
            }
            self.semicolon()?;
            if self.eat(TokenKind::RightBrace) {
                return Ok(members);
            }
        }
    }
}
