//! Expressions: what they all share. Each is typed as it is made, from operands that already are.

mod access;
mod builtin;
mod call;
mod constructor;
mod literal;
mod narrow;
mod operator;
mod overload;
mod semantics;
mod usage;

use super::Checker;
use super::types::Contents;
use crate::diagnostics::catalogue::check as code;
use crate::ir::eval::{Mode, evaluate};
use crate::ir::*;
use crate::language::conversion;
use crate::source::Span;

/// What the checker knows of an expression beside its type.
#[derive(Clone, Copy)]
pub struct Facts {
    constancy: Constancy,
    /// The levels of its tree.
    height: u32,
}

impl Facts {
    const FIXED: Facts = Facts::leaf(Constancy::Fixed);
    const RUNTIME: Facts = Facts::leaf(Constancy::Runtime);

    #[inline(always)]
    const fn leaf(constancy: Constancy) -> Facts {
        Facts { constancy, height: 0 }
    }

    /// The facts of two operands together.
    #[inline(always)]
    fn and(self, other: Facts) -> Facts {
        Facts {
            constancy: if self.constancy as u8 > other.constancy as u8 { self.constancy } else { other.constancy },
            height: if self.height > other.height { self.height } else { other.height },
        }
    }
}

impl Checker<'_, '_> {
    #[inline(always)]
    pub(super) fn ty(&self, expr: ExprId) -> Type {
        self.shader.exprs[expr].ty
    }

    #[inline(always)]
    pub(super) fn span(&self, expr: ExprId) -> Span {
        self.shader.exprs[expr].span
    }

    #[inline(always)]
    fn precision(&self, expr: ExprId) -> Option<Precision> {
        self.shader.exprs[expr].precision
    }

    #[inline(always)]
    fn facts(&self, expr: ExprId) -> Facts {
        self.facts.as_slice()[expr.index()]
    }

    #[inline(always)]
    pub(super) fn constancy(&self, expr: ExprId) -> Constancy {
        self.facts(expr).constancy
    }

    /// Covers the expressions that come with a built-in variable, which are the lengths of its arrays.
    pub(super) fn adopt_builtin_exprs(&mut self) {
        self.facts.resize(self.shader.exprs.count(), Facts::leaf(Constancy::Device));
    }

    /// Adds `expr`, whose operands have these facts.
    fn add(&mut self, mut expr: Expr, mut operands: Facts) -> ExprId {
        if operands.height + self.depth > self.context.depth_limit {
            self.too_deep(expr.span);
            (expr.kind, expr.ty, operands) = (ExprKind::Error, Type::Error, Facts::FIXED);
        }
        if matches!(operands.constancy, Constancy::Pipeline) && !self.can_be_specialized(&expr) {
            operands.constancy = Constancy::Runtime;
        }
        self.facts.push(Facts { constancy: operands.constancy, height: operands.height + 1 });
        self.shader.exprs.add(expr)
    }

    /// Whether an operation on specialization constants is one too: few on floats are (GLSL 4.60, section 4.11).
    fn can_be_specialized(&self, expr: &Expr) -> bool {
        let is_float = |ty: Type| ty.scalar().is_some_and(Scalar::is_float);
        match expr.kind {
            ExprKind::Unary(_, operand) | ExprKind::Binary(_, operand, _) => !is_float(self.ty(operand)),
            ExprKind::Convert(operand) => is_float(expr.ty) == is_float(self.ty(operand)),
            ExprKind::Construct(list) if matches!(expr.ty, Type::Scalar(_) | Type::Vector(..)) => self.shader.operands
                [list]
                .iter()
                .all(|&it| self.constancy(it) != Constancy::Pipeline || is_float(self.ty(it)) == is_float(expr.ty)),
            ExprKind::Construct(_) | ExprKind::Builtin(..) => false,
            _ => true,
        }
    }

    /// Stands for an expression whose error has been reported.
    pub fn invalid(&mut self, span: Span) -> ExprId {
        self.add(Expr { kind: ExprKind::Error, ty: Type::Error, precision: None, span }, Facts::FIXED)
    }

    /// `(inner)`
    pub fn parenthesized(&mut self, inner: ExprId, span: Span) -> ExprId {
        self.shader.exprs[inner].span = span;
        inner
    }

    /// Reads `expr` as a value of type `ty`, to which it must convert implicitly.
    pub(super) fn coerce(&mut self, expr: ExprId, ty: Type) -> ExprId {
        self.read(expr);
        let found = self.ty(expr);
        if found == ty || matches!(found, Type::Error) || matches!(ty, Type::Error) {
            return expr;
        }
        if conversion::type_converts(found, ty, &self.language) {
            return self.convert(expr, ty);
        }
        let (span, help) = (self.span(expr), self.conversion_help(expr, ty));
        let message = format!("expected {}, found {}", self.quote_type(ty), self.quote_type(found));
        self.report(code::TYPE_MISMATCH, span, message).help = help;
        self.invalid(span)
    }

    /// `expr`, converted to `ty` if it has another type.
    #[inline(always)]
    fn convert(&mut self, expr: ExprId, ty: Type) -> ExprId {
        if self.ty(expr) == ty {
            return expr;
        }
        let precision = if ty.has_precision() { self.precision(expr) } else { None };
        self.add(Expr { kind: ExprKind::Convert(expr), ty, precision, span: self.span(expr) }, self.facts(expr))
    }

    /// How the author can make a `wanted` of `expr`.
    fn conversion_help(&self, expr: ExprId, wanted: Type) -> Option<String> {
        let Expr { kind, ty, .. } = self.shader.exprs[expr];
        match (kind, ty, wanted) {
            (ExprKind::Constant(list), Type::INT, Type::FLOAT | Type::UINT) => {
                let value = self.shader.numbers.get(list, 0).integer()?;
                Some(format!("write `{value}{}`", if wanted == Type::FLOAT { ".0" } else { "u" }))
            }
            (_, Type::Vector(from, size), _) if wanted.scalar() == Some(from) && wanted.components() < size => {
                Some(format!("pick the components, as with `.{}`", &"xyzw"[..wanted.components().into()]))
            }
            _ if wanted.scalar().is_some() && (ty.shape() == wanted.shape() || ty.components() == 1) => {
                Some(format!("convert it with `{wanted}(...)`"))
            }
            _ => None,
        }
    }

    /// Reports an operand that is no plain value: a block, a handle, or an array without a size.
    #[inline(always)]
    fn is_plain_value(&mut self, expr: ExprId, operator: &str) -> bool {
        self.ty(expr).scalar().is_some() || self.is_plain_aggregate(expr, operator)
    }

    fn is_plain_aggregate(&mut self, expr: ExprId, operator: &str) -> bool {
        let (ty, span) = (self.ty(expr), self.span(expr));
        let contents = self.contents(ty);
        let handles = match operator {
            "==" => Contents::OPAQUE | Contents::REFERENCE,
            _ if self.is_bindless() => Contents::ATOMIC,
            _ => Contents::OPAQUE,
        };
        if contents.intersects(Contents::SMALL) {
            self.require_arithmetic(contents, span);
        }
        if contents.intersects(Contents::NO_VALUE | handles) || ty == Type::Void {
            self.error(code::BAD_OPERAND, span, format!("`{operator}` does not take {}", self.quote_type(ty)));
            return false;
        }
        if contents.intersects(Contents::SPECIALIZED) {
            let message = format!("`{operator}` does not take an array whose size is a specialization constant");
            self.error(code::BAD_OPERAND, span, message);
            return false;
        }
        self.with_sizes(ty, span) != Type::Error
            && (!contents.intersects(Contents::ARRAY)
                || matches!(ty, Type::Struct(_)) && !self.language.is_es()
                || self.require(&crate::language::feature::ARRAY_VALUES, span))
    }

    /// The components of `expr`, if it is a constant expression.
    pub(super) fn constant(&self, expr: ExprId) -> Option<Vec<Number>> {
        if self.constancy(expr) == Constancy::Runtime { None } else { evaluate(&self.shader, expr, Mode::Defaults) }
    }

    /// Puts the value in the place of a tall constant expression. Each index around it would evaluate it again.
    fn flatten_constant(&mut self, expr: ExprId) {
        const TALL: u32 = 32;
        if let Facts { constancy: Constancy::Fixed, height: TALL.. } = self.facts(expr)
            && let Some(value) = self.constant(expr)
        {
            self.shader.exprs[expr].kind = ExprKind::Constant(self.shader.numbers.add(&value));
            self.facts[expr.index()].height = 1;
        }
    }

    /// The value of a scalar integer, if it is a constant expression.
    fn known_integer(&self, expr: ExprId) -> Option<i128> {
        match self.shader.exprs[expr].kind {
            ExprKind::Constant(list) => self.shader.numbers.get(list, 0).integer(),
            _ => self.constant(expr)?.first()?.integer(),
        }
    }

    /// The value of `expr`, which must be a constant integer, and which a message calls `subject`.
    pub(super) fn constant_integer(&mut self, expr: ExprId, subject: &str) -> Option<i128> {
        self.read(expr);
        match self.ty(expr) {
            Type::Scalar(scalar) if scalar.is_integer() && scalar.bits() <= 32 => {
                self.require_constant(expr, subject).then_some(())?;
                let value = self.known_integer(expr);
                if value.is_none() && self.error_count() == 0 {
                    self.error(
                        code::NOT_CONSTANT,
                        self.span(expr),
                        format!("{subject} has no value that can be worked out"),
                    );
                }
                value
            }
            Type::Error => None,
            ty => {
                let message = format!("{subject} must be an `int` or a `uint`, and this is {}", self.quote_type(ty));
                self.error(code::TYPE_MISMATCH, self.span(expr), message);
                None
            }
        }
    }

    /// Reports `expr` unless it is a constant expression, and points to the first part of it that is not.
    pub(super) fn require_constant(&mut self, expr: ExprId, subject: &str) -> bool {
        if self.constancy(expr) != Constancy::Runtime {
            return true;
        }
        let mut cause = expr;
        while let operands = self.shader.exprs[cause].kind.operands()
            && let mut parts = (0..operands.count()).map(|index| operands.get(index, &self.shader))
            && let Some(part) = parts.find(|&part| self.constancy(part) == Constancy::Runtime)
        {
            cause = part;
        }
        let note = match self.shader.exprs[cause].kind {
            ExprKind::Variable(id) => Some(format!("{} is not a constant", self.quote(self.shader.variables[id].name))),
            _ => None,
        };
        let message = format!("{subject} must be a constant expression");
        self.report(code::NOT_CONSTANT, self.span(cause), message).notes.extend(note);
        false
    }

    /// Puts the values of local constants in their places, so that `expr` can stand at global scope.
    pub(super) fn replace_local_constants(&mut self, expr: ExprId) {
        let mut uses = Vec::new();
        self.shader.walk_expr(expr, &mut |part| {
            if let ExprKind::Variable(id) = self.shader.exprs[part].kind
                && let Variable { origin: Origin::Local, value: Some(value), .. } = self.shader.variables[id]
            {
                uses.push((part, value));
            }
        });
        for (part, value) in uses {
            self.shader.exprs[part].kind = ExprKind::Constant(value);
        }
    }
}
