//! The syntax that only SPIR-V has a use for: types with angle brackets, and `GL_EXT_spirv_intrinsics`.

use super::{Parsed, Parser};
use crate::diagnostics::catalogue::check as code;
use crate::front::check::Stop;
use crate::ir::{BinaryOp, Generic, Intrinsic, IntrinsicId, IntrinsicKind, IntrinsicOperand, Type};
use crate::language::keyword::Keyword;
use crate::source::{Name, TokenKind};

impl Parser<'_, '_> {
    /// `coopmat<float, scope, rows, columns, use>` and its like.
    pub(super) fn generic_type(&mut self, family: Generic) -> Parsed<Type> {
        let start = self.advance();
        self.expect(TokenKind::Less)?;
        let mut component = Type::UINT;
        if family.has_components() {
            component = self.type_specifier()?.ty;
            self.expect(TokenKind::Comma)?;
        }
        let mut numbers = Vec::new();
        while numbers.is_empty() || self.eat(TokenKind::Comma) {
            // The operators that bind less tightly would take the `>`.
            numbers.push(self.binary(BinaryOp::ShiftLeft.precedence())?);
        }
        self.expect(TokenKind::Greater)?;
        Ok(self.checker.generic_type(family, component, &numbers, self.since(start)))
    }

    /// One of the keywords `spirv_...`, and its arguments.
    pub(super) fn intrinsic(&mut self, kind: IntrinsicKind) -> Parsed<IntrinsicId> {
        let (start, mut number) = (self.advance(), None);
        let (extensions, capabilities, operands) = Default::default();
        let mut intrinsic = Intrinsic { kind, extensions, capabilities, set: None, number: 0, operands };
        self.parenthesized_list(|parser| {
            if parser.following() == TokenKind::Equal {
                return parser.named_argument(&mut intrinsic, &mut number);
            } else if number.is_none() {
                number = Some(parser.spirv_number()?);
            } else {
                intrinsic.operands.push(parser.intrinsic_operand(kind)?);
            }
            Ok(())
        })?;
        let Some(number) = number else {
            self.checker.error(code::BAD_ARGUMENT, self.since(start), format!("`{}` needs a number", kind.keyword()));
            return Err(Stop);
        };
        Ok(self.checker.add_intrinsic(Intrinsic { number, ..intrinsic }, self.since(start)))
    }

    fn named_argument(&mut self, intrinsic: &mut Intrinsic, number: &mut Option<u32>) -> Parsed<()> {
        const NAMES: [&str; 4] = ["extensions", "capabilities", "set", "id"];
        let is_next = |name| self.at(TokenKind::Word) && self.checker.context.text(self.token.name) == name;
        let Some(name) = NAMES.into_iter().find(|&name| is_next(name)) else {
            return Err(self.unexpected("`extensions`, `capabilities`, `set` or `id`"));
        };
        self.seek(self.position + 2);
        match name {
            "extensions" => intrinsic.extensions = self.bracketed_list(Self::string)?,
            "capabilities" => intrinsic.capabilities = self.bracketed_list(Self::spirv_number)?,
            "set" => intrinsic.set = Some(self.string()?),
            _ => *number = Some(self.spirv_number()?),
        }
        Ok(())
    }

    fn bracketed_list<T>(&mut self, item: fn(&mut Self) -> Parsed<T>) -> Parsed<Vec<T>> {
        self.expect(TokenKind::LeftBracket)?;
        let mut items = vec![item(self)?];
        while self.eat(TokenKind::Comma) {
            items.push(item(self)?);
        }
        self.expect(TokenKind::RightBracket).map(|()| items)
    }

    fn string(&mut self) -> Parsed<Name> {
        if !self.at(TokenKind::String) {
            return Err(self.unexpected("a string"));
        }
        let (name, span) = (self.token.name, self.advance());
        self.checker.string_literal(name, Type::String, span);
        Ok(name)
    }

    fn spirv_number(&mut self) -> Parsed<u32> {
        let expr = self.assignment()?;
        self.checker.spirv_number(expr).ok_or(Stop)
    }

    fn intrinsic_operand(&mut self, kind: IntrinsicKind) -> Parsed<IntrinsicOperand> {
        if self.at(TokenKind::String) {
            return self.string().map(IntrinsicOperand::Text);
        }
        let is_marked = self.peek_ident().is_some_and(|word| self.checker.context.text(word.name) == "spirv_id");
        if is_marked {
            self.advance();
        } else if kind == IntrinsicKind::Type && self.at_declaration() && self.keyword() != Some(Keyword::Struct) {
            return Ok(IntrinsicOperand::Type(self.type_specifier()?.ty));
        }
        let is_id = is_marked || matches!(kind, IntrinsicKind::DecorateId | IntrinsicKind::ExecutionModeId);
        let expr = self.assignment()?;
        self.checker.intrinsic_operand(expr, is_id).ok_or(Stop)
    }
}
