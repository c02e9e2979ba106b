//! What all expressions share: adding a node, and implicit conversions. Each node is typed as it is built, from
//! operands that already are.

mod access;
mod builtin;
mod call;
mod call_errors;
mod constant;
mod constructor;
mod literal;
mod lvalue;
mod narrow;
mod operator;
mod overload;
mod synchronization;

pub(super) use operator::OperatorTypes;
#[cfg_attr(not(feature = "spirv"), expect(unused_imports))]
pub(super) use {narrow::is_narrow, overload::Callee};

use super::Checker;
use super::precision::higher;
use super::state::ExprInfo;
use crate::diagnostics::catalogue::check as code;
use crate::ir::*;
use crate::language::{Extension, conversion};
use crate::source::Span;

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
    fn info(&self, expr: ExprId) -> ExprInfo {
        self.expr_info[expr.index()]
    }

    pub(super) fn constancy(&self, expr: ExprId) -> Constancy {
        self.info(expr).constancy
    }

    /// The info of `exprs` joined, and their highest precision.
    pub(super) fn join_operands(&self, exprs: &[ExprId]) -> (ExprInfo, Option<Precision>) {
        let (mut info, mut precision) = (ExprInfo::FIXED, None);
        for &expr in exprs {
            info = info.join(self.info(expr));
            precision = higher(precision, self.precision(expr));
        }
        (info, precision)
    }

    /// Records the info of the expressions that declaring a built-in variable has added: the `gl_Max...` in its sizes.
    pub(super) fn record_builtin_exprs(&mut self) {
        self.expr_info.resize(self.shader.exprs.count(), ExprInfo::leaf(Constancy::Device));
    }

    /// Adds `expr` to the tree. `operands` is the joined info of its operands.
    pub(super) fn add(&mut self, mut expr: Expr, mut operands: ExprInfo) -> ExprId {
        if operands.height + self.depth > self.context.depth_limit {
            self.too_deep(expr.span);
            (expr.kind, expr.ty, operands) = (ExprKind::Error, Type::Error, ExprInfo::FIXED);
        }
        if matches!(operands.constancy, Constancy::Pipeline) && !self.can_be_specialized(&expr) {
            operands.constancy = Constancy::Runtime;
        }
        self.expr_info.push(ExprInfo { constancy: operands.constancy, height: operands.height + 1 });
        self.shader.exprs.add(expr)
    }

    /// Whether an operation on specialization constants is one too. Few on floats are (GLSL 4.60, section 5.12).
    fn can_be_specialized(&self, expr: &Expr) -> bool {
        let is_float = |ty: Type| ty.scalar().is_some_and(Scalar::is_float);
        match expr.kind {
            ExprKind::Unary(_, operand) | ExprKind::Binary(_, operand, _) => !is_float(self.ty(operand)),
            ExprKind::Convert(operand) => is_float(expr.ty) == is_float(self.ty(operand)),
            ExprKind::Construct(list) if matches!(expr.ty, Type::Scalar(_) | Type::Vector(..)) => {
                let keeps_kind = |&operand: &ExprId| {
                    self.constancy(operand) != Constancy::Pipeline || is_float(self.ty(operand)) == is_float(expr.ty)
                };
                self.shader.operands[list].iter().all(keeps_kind)
            }
            ExprKind::Construct(_) => self.language.has(Extension::EXT_spec_constant_composites),
            ExprKind::Builtin(..) => false,
            _ => true,
        }
    }

    /// A placeholder for an expression whose error has been reported.
    pub fn invalid(&mut self, span: Span) -> ExprId {
        self.add(Expr { kind: ExprKind::Error, ty: Type::Error, precision: None, span }, ExprInfo::FIXED)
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
    fn convert(&mut self, expr: ExprId, ty: Type) -> ExprId {
        if self.ty(expr) == ty {
            return expr;
        }
        let precision = if ty.has_precision() { self.precision(expr) } else { None };
        self.add(Expr { kind: ExprKind::Convert(expr), ty, precision, span: self.span(expr) }, self.info(expr))
    }

    /// Advice on how to turn `expr` into a value of type `wanted`.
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
}
