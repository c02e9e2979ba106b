//! Operators (GLSL 4.60, sections 5.7 to 5.10).

use super::Facts;
use crate::diagnostics::catalogue::check as code;
use crate::front::check::Checker;
use crate::front::check::precision::higher;
use crate::front::check::types::Contents;
use crate::ir::{BinaryOp, Expr, ExprId, ExprKind, Scalar, Type, UnaryOp};
use crate::language::{conversion, feature};
use crate::source::Span;

/// The types to which the operands of a binary operator convert, and that of its result.
struct Typing {
    left: Type,
    right: Type,
    result: Type,
}

impl Checker<'_, '_> {
    pub fn unary(&mut self, op: UnaryOp, operand: ExprId, span: Span) -> ExprId {
        self.read(operand);
        let Expr { ty, precision, .. } = self.shader.exprs[operand];
        let fits = match (op, ty) {
            (_, Type::Error) => return operand,
            (UnaryOp::Not, _) => matches!(ty, Type::BOOL),
            (UnaryOp::BitNot, _) => ty.scalar().is_some_and(Scalar::is_integer),
            _ => !matches!(ty.scalar(), None | Some(Scalar::Bool)),
        };
        if !fits {
            let message = format!("`{}` does not take {}", op.text(), self.quote_type(ty));
            let is_vector_not = op == UnaryOp::Not && matches!(ty, Type::Vector(Scalar::Bool, _));
            self.report(code::BAD_OPERAND, span, message).help = is_vector_not.then(|| "use `not(...)`".into());
            return self.invalid(span);
        }
        if let UnaryOp::BitNot = op {
            self.require(&feature::INTEGER_OPERATORS, span);
        }
        self.computes_with(ty, span);
        if op.writes() {
            self.write(operand);
        }
        self.add(Expr { kind: ExprKind::Unary(op, operand), ty, precision, span }, self.facts(operand))
    }

    /// `left op right`, where the operator is `at`.
    pub fn binary(&mut self, op: BinaryOp, at: Span, left: ExprId, right: ExprId) -> ExprId {
        let span = self.span(left).to(self.span(right));
        let Some(typing) = self.operands(op, at, left, right) else { return self.invalid(span) };
        let (left, right) = (self.convert(left, typing.left), self.convert(right, typing.right));
        let precision = match op {
            _ if !typing.result.has_precision() => None,
            BinaryOp::ShiftLeft | BinaryOp::ShiftRight => self.precision(left),
            _ => higher(self.precision(left), self.precision(right)),
        };
        let expr = Expr { kind: ExprKind::Binary(op, left, right), ty: typing.result, precision, span };
        self.add(expr, self.facts(left).and(self.facts(right)))
    }

    /// Reads both operands, and checks that the operator takes them.
    fn operands(&mut self, op: BinaryOp, at: Span, left: ExprId, right: ExprId) -> Option<Typing> {
        use BinaryOp::*;
        self.read(left);
        self.read(right);
        let (a, b) = (self.ty(left), self.ty(right));
        if matches!(a, Type::Error) || matches!(b, Type::Error) {
            return None;
        }
        let typing = match (a.scalar(), b.scalar()) {
            (Some(x), Some(y)) => self.numeric_typing(op, (a, x), (b, y)),
            _ if matches!(op, Equal | NotEqual) && a == b && !matches!(a, Type::Reference(_)) => {
                self.is_plain_value(left, "==").then_some(())?;
                Some(Typing { left: a, right: b, result: Type::BOOL })
            }
            _ => reference_typing(op, a, b)
                .filter(|_| self.allows(&feature::REFERENCE_ARITHMETIC) && self.has_stride(a) && self.has_stride(b)),
        };
        match (&typing, op) {
            (None, _) => self.bad_operands(op, at, left, right),
            (_, Remainder | ShiftLeft | ShiftRight | BitAnd | BitXor | BitOr) => {
                self.require(&feature::INTEGER_OPERATORS, at);
            }
            _ => {}
        }
        self.computes_with(if b.scalar().is_some_and(|it| it.bits() < 32) { b } else { a }, at);
        typing
    }

    /// Whether `ty` is anything but a reference to a block of no fixed size.
    fn has_stride(&self, ty: Type) -> bool {
        let Type::Reference(id) = ty else { return true };
        self.shader.structs[id]
            .members
            .last()
            .is_some_and(|last| self.shader.dimensions(last.ty).all(|it| it.known().is_some()))
    }

    #[inline(always)]
    pub(super) fn computes_with(&mut self, ty: Type, span: Span) {
        let contents = self.contents(ty);
        if contents.intersects(Contents::SMALL) {
            self.require_arithmetic(contents, span);
        }
    }

    fn numeric_typing(&self, op: BinaryOp, (a, x): (Type, Scalar), (b, y): (Type, Scalar)) -> Option<Typing> {
        use BinaryOp::*;
        if let ShiftLeft | ShiftRight = op {
            let fits = x.is_integer() && y.is_integer() && (b.components() == 1 || b.components() == a.components());
            return fits.then_some(Typing { left: a, right: b, result: a });
        }
        let scalar = if x as u8 == y as u8 { x } else { conversion::common(x, y, &self.language)? };
        let (left, right) = (a.with_scalar(scalar), b.with_scalar(scalar));
        let result = match (op, left, right) {
            (Equal | NotEqual, ..) if left == right => Type::BOOL,
            (And | Xor | Or, Type::BOOL, Type::BOOL) => Type::BOOL,
            (Equal | NotEqual | And | Xor | Or, ..) => return None,
            _ if matches!(scalar, Scalar::Bool) => return None,
            (Less | Greater | LessEqual | GreaterEqual, Type::Scalar(_), Type::Scalar(_)) => Type::BOOL,
            (Less | Greater | LessEqual | GreaterEqual, ..) => return None,
            (Remainder | BitAnd | BitXor | BitOr, ..) if scalar.is_float() => return None,
            (_, Type::Scalar(_), other) | (_, other, Type::Scalar(_)) => other,
            (_, Type::Vector(_, m), Type::Vector(_, n)) if m == n => left,
            (Multiply, Type::Matrix(_, inner, rows), Type::Matrix(_, columns, n)) if inner == n => {
                Type::Matrix(scalar, columns, rows)
            }
            (Multiply, Type::Matrix(_, columns, rows), Type::Vector(_, n)) if columns == n => {
                Type::Vector(scalar, rows)
            }
            (Multiply, Type::Vector(_, n), Type::Matrix(_, columns, rows)) if rows == n => {
                Type::Vector(scalar, columns)
            }
            (Add | Subtract | Divide, ..) if left == right => left,
            _ => return None,
        };
        Some(Typing { left, right, result })
    }

    #[cold]
    fn bad_operands(&mut self, op: BinaryOp, at: Span, left: ExprId, right: ExprId) {
        use BinaryOp::*;
        let (a, b) = (self.ty(left), self.ty(right));
        let help = match (op, a.scalar(), b.scalar()) {
            (Remainder, Some(x), Some(y)) if x.is_float() || y.is_float() => Some("for floats, use `mod(x, y)`".into()),
            (Less | Greater | LessEqual | GreaterEqual, ..) if a == b && matches!(a, Type::Vector(..)) => {
                Some("compare vectors with `lessThan`, `greaterThan` and their like".into())
            }
            (And | Or | Xor, ..) => None,
            (_, Some(x), Some(y)) if x != y && x.is_integer() && y != Scalar::Bool && !y.is_signed() => {
                self.conversion_help(left, a.with_scalar(y))
            }
            (_, Some(x), Some(y)) if x != y && y.is_integer() && x != Scalar::Bool => {
                self.conversion_help(right, b.with_scalar(x))
            }
            _ => None,
        };
        let message = format!("`{}` does not take {} and {}", op.text(), self.quote_type(a), self.quote_type(b));
        self.report(code::BAD_OPERAND, at, message).help = help;
    }

    /// `target = value` or `target op= value`, where the operator is `at`.
    pub fn assign(&mut self, op: Option<BinaryOp>, at: Span, target: ExprId, value: ExprId) -> ExprId {
        let Expr { ty, precision, span, .. } = self.shader.exprs[target];
        let span = span.to(self.span(value));
        let value = match op {
            None if self.is_plain_value(target, "=") => self.coerce(value, ty),
            None => return self.invalid(span),
            Some(op) => match self.operands(op, at, target, value) {
                Some(typing) if typing.result == ty && typing.left == ty => self.convert(value, typing.right),
                Some(Typing { result, .. }) => {
                    let (result, ty) = (self.quote_type(result), self.quote_type(ty));
                    return self.fail(code::TYPE_MISMATCH, at, format!("this makes {result}, and the target is {ty}"));
                }
                None => return self.invalid(span),
            },
        };
        self.write(target);
        let facts = Facts::RUNTIME.and(self.facts(target)).and(self.facts(value));
        self.add(Expr { kind: ExprKind::Assign(op, target, value), ty, precision, span }, facts)
    }

    /// `condition ? then : otherwise`
    pub fn select(&mut self, condition: ExprId, then: ExprId, otherwise: ExprId) -> ExprId {
        let span = self.span(condition).to(self.span(otherwise));
        let (condition, a, b) = (self.condition(condition), self.ty(then), self.ty(otherwise));
        let common = a.scalar().zip(b.scalar()).and_then(|(x, y)| conversion::common(x, y, &self.language));
        let ty = common.map_or(a, |scalar| a.with_scalar(scalar));
        let (then, otherwise) = (self.coerce(then, ty), self.coerce(otherwise, ty));
        let is_void_choice = matches!(ty, Type::Void) && self.allows(&feature::VOID_SELECT);
        if !(is_void_choice || self.is_plain_value(then, "?:")) || matches!(self.ty(otherwise), Type::Error) {
            return self.invalid(span);
        }
        self.computes_with(ty, span);
        let precision = higher(self.precision(then), self.precision(otherwise));
        let facts = self.facts(condition).and(self.facts(then)).and(self.facts(otherwise));
        self.add(Expr { kind: ExprKind::Select(condition, then, otherwise), ty, precision, span }, facts)
    }

    /// `left, right`
    pub fn sequence(&mut self, left: ExprId, right: ExprId) -> ExprId {
        self.read(left);
        self.read(right);
        let span = self.span(left).to(self.span(right));
        if self.is_es_100() && [left, right].iter().any(|&it| self.contents(self.ty(it)).intersects(Contents::ARRAY)) {
            self.require(&feature::ARRAY_VALUES, span);
        }
        if self.is_vulkan() && self.ty(right).is_opaque() {
            return self.fail(
                code::BAD_OPERAND,
                span,
                format!("`,` does not take {}", self.quote_type(self.ty(right))),
            );
        }
        // The indices of the result would not count toward the size.
        if self.with_sizes(self.ty(right), self.span(right)) == Type::Error {
            return self.invalid(span);
        }
        let own = if self.allows(&feature::CONSTANT_SEQUENCE) { Facts::FIXED } else { Facts::RUNTIME };
        let expr = Expr { kind: ExprKind::Sequence(left, right), span, ..self.shader.exprs[right] };
        self.add(expr, own.and(self.facts(left)).and(self.facts(right)))
    }
}

/// Pointer arithmetic, from `GL_EXT_buffer_reference2`.
fn reference_typing(op: BinaryOp, left: Type, right: Type) -> Option<Typing> {
    let result = match (op, left, right) {
        (BinaryOp::Add | BinaryOp::Subtract, Type::Reference(_), Type::Scalar(step)) if step.is_integer() => left,
        (BinaryOp::Add, Type::Scalar(step), Type::Reference(_)) if step.is_integer() => right,
        (BinaryOp::Subtract, Type::Reference(a), Type::Reference(b)) if a == b => Type::Scalar(Scalar::Int64),
        _ => return None,
    };
    Some(Typing { left, right, result })
}
