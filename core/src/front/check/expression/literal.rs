//! Literals (GLSL 4.60, sections 4.1.2 to 4.1.4).

use crate::diagnostics::catalogue::check as code;
use crate::front::check::Checker;
use crate::front::check::state::ExprInfo;
use crate::ir::{Expr, ExprId, ExprKind, Number, Scalar, Type, eval};
use crate::language::{Literal, feature};
use crate::source::{Name, Span};

impl Checker<'_, '_> {
    pub fn boolean(&mut self, value: bool, span: Span) -> ExprId {
        self.scalar_constant(Scalar::Bool, Number::Bool(value), span)
    }

    pub fn literal(&mut self, literal: Literal, span: Span) -> ExprId {
        let (scalar, number) = match literal {
            // The first two arms are the common cases, which need no conversion.
            Literal::Float { scalar: Scalar::Float, value, has_suffix } => {
                if has_suffix {
                    self.require(&feature::FLOAT_SUFFIX, span);
                }
                (Scalar::Float, Number::Float(value))
            }
            Literal::Integer(Scalar::Int, value @ ..0x8000_0000) => (Scalar::Int, Number::Int(value as i64)),
            Literal::Float { scalar, value, .. } => (scalar, eval::convert(Number::Float(value), scalar)),
            Literal::Integer(scalar, value) => {
                // Only the bit pattern must fit, so `0xffffffff` is the `int` -1 (section 4.1.3).
                if value > u64::MAX >> (64 - scalar.bits()) && self.allows(&feature::STRICT_INTEGER_RANGE) {
                    return self.fail(code::BAD_NUMBER, span, format!("this does not fit in {} bits", scalar.bits()));
                }
                (scalar, eval::convert(Number::Uint(value), scalar))
            }
        };
        if !matches!(scalar, Scalar::Float | Scalar::Int) {
            let gate =
                feature::arithmetic(scalar).map_or(feature::type_gate(Type::Scalar(scalar)), |needed| needed.gate);
            if !self.require_gate(&gate, span, "this suffix") {
                return self.invalid(span);
            }
        }
        self.scalar_constant(scalar, number, span)
    }

    fn scalar_constant(&mut self, scalar: Scalar, number: Number, span: Span) -> ExprId {
        let kind = ExprKind::Constant(self.shader.numbers.add(&[number]));
        self.add(Expr { kind, ty: Type::Scalar(scalar), precision: None, span }, ExprInfo::FIXED)
    }

    /// A string, or a value of `yuvCscStandardEXT`: both are kept as they are spelled.
    pub fn string_literal(&mut self, name: Name, ty: Type, span: Span) -> ExprId {
        if ty == Type::String && !self.require(&feature::STRINGS, span) {
            return self.invalid(span);
        }
        if ty == Type::String && crate::language::unescape(self.context.text(name)).is_none() {
            return self.fail(code::SYNTAX, span, "this string has an unknown escape after `\\`");
        }
        self.add(Expr { kind: ExprKind::String(name), ty, precision: None, span }, ExprInfo::FIXED)
    }
}
