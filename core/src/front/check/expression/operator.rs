//! Operators (GLSL 4.60, sections 5.7 to 5.10).

use crate::diagnostics::catalogue::check as code;
use crate::front::check::Checker;
use crate::front::check::precision::higher;
use crate::front::check::state::ExprInfo;
use crate::front::check::type_info::Contents;
use crate::ir::{BinaryOp, Expr, ExprId, ExprKind, Generic, Scalar, Type, UnaryOp};
use crate::language::{conversion, feature};
use crate::source::Span;

/// The types to which the operands of a binary operator convert, and that of its result.
pub struct OperatorTypes {
    pub left: Type,
    pub right: Type,
    pub result: Type,
}

/// The operators that take whole arrays and structs (section 5.7).
#[derive(Clone, Copy)]
enum AggregateOp {
    Compare(BinaryOp),
    Assign,
    Select,
}

impl AggregateOp {
    fn text(self) -> &'static str {
        match self {
            Self::Compare(op) => op.text(),
            Self::Assign => "=",
            Self::Select => "?:",
        }
    }
}

impl Checker<'_, '_> {
    pub fn unary(&mut self, op: UnaryOp, operand: ExprId, span: Span) -> ExprId {
        if op.writes() {
            self.allow_update(operand);
        }
        self.read(operand);
        let Expr { ty, precision, .. } = self.shader.exprs[operand];
        let fits = match (op, ty) {
            (_, Type::Error) => return operand,
            (UnaryOp::Not, _) => matches!(ty, Type::BOOL),
            (_, Type::Generic(Generic::CooperativeMatrix, ..)) if !matches!(op, UnaryOp::Plus | UnaryOp::Negate) => {
                false
            }
            (UnaryOp::BitNot, _) => ty.component().is_some_and(Scalar::is_integer),
            _ => ty.component().is_some_and(|scalar| scalar != Scalar::Bool && !scalar.is_compact_float()),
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
        self.check_arithmetic_type(ty, span);
        if op.writes() {
            self.write(operand);
        }
        self.add(Expr { kind: ExprKind::Unary(op, operand), ty, precision, span }, self.info(operand))
    }

    /// `left op right`, where the operator is `at`.
    pub fn binary(&mut self, op: BinaryOp, at: Span, left: ExprId, right: ExprId) -> ExprId {
        let span = self.span(left).to(self.span(right));
        let Some(types) = self.operands(op, at, left, right) else { return self.invalid(span) };
        let (left, right) = (self.convert(left, types.left), self.convert(right, types.right));
        let precision = if !types.result.has_precision() {
            None
        } else if let BinaryOp::ShiftLeft | BinaryOp::ShiftRight = op {
            self.precision(left)
        } else {
            higher(self.precision(left), self.precision(right))
        };
        let expr = Expr { kind: ExprKind::Binary(op, left, right), ty: types.result, precision, span };
        self.add(expr, self.info(left).join(self.info(right)))
    }

    /// Reads both operands, and checks that the operator takes them.
    fn operands(&mut self, op: BinaryOp, at: Span, left: ExprId, right: ExprId) -> Option<OperatorTypes> {
        use BinaryOp::*;
        self.read(left);
        self.read(right);
        let (a, b) = (self.ty(left), self.ty(right));
        if matches!(a, Type::Error) || matches!(b, Type::Error) {
            return None;
        }
        let types = match (a.scalar(), b.scalar()) {
            (Some(x), Some(y)) => self.numeric_operator_types(op, (a, x), (b, y)),
            _ if matches!(a, Type::Generic(..)) || matches!(b, Type::Generic(..)) => {
                self.generic_operator_types(op, a, b)
            }
            _ if matches!(op, Equal | NotEqual)
                && a == b
                && !matches!(a, Type::Spirv(_))
                && !matches!(a, Type::Reference(_)) =>
            {
                if !self.check_operand(left, AggregateOp::Compare(op)) {
                    return None;
                }
                Some(OperatorTypes { left: a, right: b, result: Type::BOOL })
            }
            _ => reference_operator_types(op, a, b)
                .filter(|_| self.allows(&feature::REFERENCE_ARITHMETIC) && self.has_stride(a) && self.has_stride(b)),
        };
        if types.is_none() {
            self.bad_operands(op, at, left, right);
        } else if let Remainder | ShiftLeft | ShiftRight | BitAnd | BitXor | BitOr = op {
            self.require(&feature::INTEGER_OPERATORS, at);
        }
        self.check_arithmetic_type(if b.scalar().is_some_and(|scalar| scalar.bits() < 32) { b } else { a }, at);
        types
    }

    /// Whether `op` takes `expr`. Reports it if not, as for a block, a sampler or an unsized array.
    fn check_operand(&mut self, expr: ExprId, op: AggregateOp) -> bool {
        self.ty(expr).scalar().is_some() || self.check_aggregate_operand(expr, op)
    }

    fn check_aggregate_operand(&mut self, expr: ExprId, op: AggregateOp) -> bool {
        let (ty, span) = (self.ty(expr), self.span(expr));
        let contents = self.contents(ty);
        let forbidden = match op {
            // References and bindless handles can be copied, but not compared.
            AggregateOp::Compare(_) => Contents::OPAQUE | Contents::REFERENCE | Contents::GENERIC | Contents::COMPACT,
            AggregateOp::Assign | AggregateOp::Select => self.restricted_opaque_types(),
        };
        self.require_arithmetic(contents, span);
        if contents.intersects(Contents::NO_VALUE | forbidden) || ty == Type::Void {
            self.error(code::BAD_OPERAND, span, format!("`{}` does not take {}", op.text(), self.quote_type(ty)));
            return false;
        }
        // Section 4.11.
        if contents.intersects(Contents::SPECIALIZED) {
            let message = format!("`{}` does not take an array whose size is a specialization constant", op.text());
            self.error(code::BAD_OPERAND, span, message);
            return false;
        }
        if self.require_sized(ty, span) == Type::Error {
            return false;
        }
        // Before arrays were values, desktop GLSL already took a struct that holds one. ES 1.00 does not.
        let is_desktop_struct = matches!(ty, Type::Struct(_)) && !self.language.is_es();
        !contents.intersects(Contents::ARRAY) || is_desktop_struct || self.require(&feature::ARRAY_VALUES, span)
    }

    /// Whether `ty` is anything but a reference to a block of no fixed size.
    fn has_stride(&self, ty: Type) -> bool {
        let Type::Reference(id) = ty else { return true };
        let Some(last) = self.shader.structs[id].members.last() else { return false };
        self.shader.dimensions(last.ty).all(|length| length.known().is_some())
    }

    /// Checks that the language can compute with `ty`, and not only load and store it.
    pub(super) fn check_arithmetic_type(&mut self, ty: Type, span: Span) {
        let contents = self.contents(ty);
        if contents.intersects(Contents::SMALL_NUMBER) {
            self.require_arithmetic(contents, span);
        }
    }

    /// The types of an operation on scalars, vectors and matrices (sections 5.9 and 5.10), if it has any.
    pub(in crate::front::check) fn numeric_operator_types(
        &self,
        op: BinaryOp,
        (a, x): (Type, Scalar),
        (b, y): (Type, Scalar),
    ) -> Option<OperatorTypes> {
        use BinaryOp::*;
        // The operands of a shift keep their own types, and may differ in signedness.
        if let ShiftLeft | ShiftRight = op {
            let fits = x.is_integer() && y.is_integer() && (b.components() == 1 || b.components() == a.components());
            return fits.then_some(OperatorTypes { left: a, right: b, result: a });
        }
        let scalar = if x == y { x } else { conversion::common(x, y, &self.language)? };
        let (left, right) = (a.with_scalar(scalar), b.with_scalar(scalar));
        let result = match (op, left, right) {
            _ if scalar.is_compact_float() => return None,
            (Equal | NotEqual, ..) if left == right => Type::BOOL,
            (And | Xor | Or, Type::BOOL, Type::BOOL) => Type::BOOL,
            (Equal | NotEqual | And | Xor | Or, ..) => return None,
            _ if matches!(scalar, Scalar::Bool) => return None,
            (Less | Greater | LessEqual | GreaterEqual, Type::Scalar(_), Type::Scalar(_)) => Type::BOOL,
            (Less | Greater | LessEqual | GreaterEqual, ..) => return None,
            (Remainder | BitAnd | BitXor | BitOr, ..) if scalar.is_float() => return None,
            (_, Type::Scalar(_), other) | (_, other, Type::Scalar(_)) => other,
            (_, Type::Vector(_, m), Type::Vector(_, n)) if m == n => left,
            // `*` with a matrix is the linear-algebraic product; the other operators work by component.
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
        Some(OperatorTypes { left, right, result })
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
        if op.is_some() {
            self.allow_update(target);
        }
        let value = match op {
            None if self.check_operand(target, AggregateOp::Assign) => self.coerce(value, ty),
            None => return self.invalid(span),
            Some(op) => match self.operands(op, at, target, value) {
                // The target is an l-value, so only the right operand can be converted.
                Some(types) if types.result == ty && types.left == ty => self.convert(value, types.right),
                Some(OperatorTypes { result, .. }) => {
                    let (result, ty) = (self.quote_type(result), self.quote_type(ty));
                    return self.fail(code::TYPE_MISMATCH, at, format!("this makes {result}, and the target is {ty}"));
                }
                None => return self.invalid(span),
            },
        };
        self.write(target);
        let info = ExprInfo::RUNTIME.join(self.info(target)).join(self.info(value));
        self.add(Expr { kind: ExprKind::Assign(op, target, value), ty, precision, span }, info)
    }

    /// `condition ? then : otherwise`
    pub fn select(&mut self, condition: ExprId, then: ExprId, otherwise: ExprId) -> ExprId {
        let span = self.span(condition).to(self.span(otherwise));
        let (condition, a, b) = (self.condition(condition), self.ty(then), self.ty(otherwise));
        let common = a.scalar().zip(b.scalar()).and_then(|(x, y)| conversion::common(x, y, &self.language));
        let ty = common.map_or(a, |scalar| a.with_scalar(scalar));
        let (then, otherwise) = (self.coerce(then, ty), self.coerce(otherwise, ty));
        let is_void_choice = matches!(ty, Type::Void) && self.allows(&feature::VOID_SELECT);
        if !(is_void_choice || self.check_operand(then, AggregateOp::Select))
            || matches!(self.ty(otherwise), Type::Error)
        {
            return self.invalid(span);
        }
        self.check_arithmetic_type(ty, span);
        let precision = higher(self.precision(then), self.precision(otherwise));
        let info = self.info(condition).join(self.info(then)).join(self.info(otherwise));
        self.add(Expr { kind: ExprKind::Select(condition, then, otherwise), ty, precision, span }, info)
    }

    /// `left, right`
    pub fn sequence(&mut self, left: ExprId, right: ExprId) -> ExprId {
        self.read(left);
        self.read(right);
        let span = self.span(left).to(self.span(right));
        if self.is_es_100()
            && [left, right].iter().any(|&side| self.contents(self.ty(side)).intersects(Contents::ARRAY))
        {
            self.require(&feature::ARRAY_VALUES, span);
        }
        if self.is_vulkan() && self.ty(right).is_opaque() {
            let message = format!("`,` does not take {}", self.quote_type(self.ty(right)));
            return self.fail(code::BAD_OPERAND, span, message);
        }
        // An unsized array takes its size from its indices, and those applied to `(x, array)` would not be counted.
        if self.require_sized(self.ty(right), self.span(right)) == Type::Error {
            return self.invalid(span);
        }
        let own = if self.allows(&feature::CONSTANT_SEQUENCE) { ExprInfo::FIXED } else { ExprInfo::RUNTIME };
        let expr = Expr { kind: ExprKind::Sequence(left, right), span, ..self.shader.exprs[right] };
        self.add(expr, own.join(self.info(left)).join(self.info(right)))
    }
}

/// Pointer arithmetic, from `GL_EXT_buffer_reference2`.
fn reference_operator_types(op: BinaryOp, left: Type, right: Type) -> Option<OperatorTypes> {
    let result = match (op, left, right) {
        (BinaryOp::Add | BinaryOp::Subtract, Type::Reference(_), Type::Scalar(step)) if step.is_integer() => left,
        (BinaryOp::Add, Type::Scalar(step), Type::Reference(_)) if step.is_integer() => right,
        (BinaryOp::Subtract, Type::Reference(a), Type::Reference(b)) if a == b => Type::Scalar(Scalar::Int64),
        _ => return None,
    };
    Some(OperatorTypes { left, right, result })
}
