//! Joins like operations on neighbouring lanes into one on a vector, where that is shorter. Each lane keeps its
//! operations and their order, and so its bits.
//!
//! ```glsl
//! vec3(v.x * a + 1.0, v.y * a + 2.0, b)
//! // becomes
//! vec3(v.xy * a + vec2(1, 2), b)
//! ```

use super::Simplifier;
use crate::ir::BinaryOp::*;
use crate::ir::*;
use crate::language::builtins::Operation;
use crate::optimize::size::SEPARATOR;
use crate::optimize::tree;

/// Each level of the operands is tried in turn, so only those that nest no deeper than this are.
const MAX_DEPTH: u32 = 12;

impl Simplifier<'_, '_> {
    /// The constructor `node` of a vector, with one run of its arguments joined.
    pub(super) fn vectorize(&mut self, node: Expr, list: List<ExprId>) -> Option<Expr> {
        if !self.settings.is_minified || !matches!(node.ty, Type::Vector(..)) {
            return None;
        }
        let mut start = 0;
        while start + 1 < list.count() {
            let arguments = &self.shader.operands[list];
            let end = start
                + 1
                + arguments[start + 1..].iter().take_while(|&&it| self.are_alike(arguments[start], it)).count();
            // A repeated argument is left to the elimination of common subexpressions.
            if arguments[start + 1..end].iter().any(|&it| !self.shader.same_expr(it, arguments[start])) {
                let mut arguments = arguments.to_vec();
                if let Some(joined) = self.if_shorter(&arguments[start..end], Self::join) {
                    arguments.splice(start..end, [joined]);
                    return Some(Expr { kind: ExprKind::Construct(self.shader.operands.add(&arguments)), ..node });
                }
            }
            start = end;
        }
        None
    }

    /// What `build` makes of `parts`, if that is shorter than they are in a row.
    pub(super) fn if_shorter(
        &mut self,
        parts: &[ExprId],
        build: fn(&mut Self, &[ExprId]) -> Option<ExprId>,
    ) -> Option<ExprId> {
        // An attempt only adds nodes, so one that is given up has changed nothing.
        let changed = self.changed;
        let built = build(self, parts);
        self.changed = changed;
        let listed = || parts.iter().map(|&part| self.size(part) + SEPARATOR).sum::<usize>();
        built.filter(|&built| self.size(built) + SEPARATOR < listed())
    }

    /// Whether two scalars or vectors come from one operation, which works on each lane alone.
    fn are_alike(&self, a: ExprId, b: ExprId) -> bool {
        let (a, b) = (&self.shader.exprs[a], &self.shader.exprs[b]);
        let is_same_operation = match (a.kind, b.kind) {
            (ExprKind::Binary(op @ (Add | Subtract | Multiply | Divide), ..), ExprKind::Binary(other, ..)) => {
                op == other
            }
            (ExprKind::Unary(UnaryOp::Negate, _), ExprKind::Unary(UnaryOp::Negate, _)) => true,
            (ExprKind::Builtin(builtin, _), ExprKind::Builtin(other, _)) => {
                builtin == other
                    && matches!(builtin.operation(), Operation::Math(_))
                    && a.ty.scalar() == Some(Scalar::Float)
            }
            (ExprKind::Convert(_) | ExprKind::Construct(_), ExprKind::Convert(_) | ExprKind::Construct(_)) => {
                self.is_conversion(a) && self.is_conversion(b)
            }
            _ => false,
        };
        is_same_operation
            && a.ty.scalar() == b.ty.scalar()
            && a.kind.operands().count() == b.kind.operands().count()
            && (a.precision == b.precision || !self.settings.has_precision)
    }

    fn is_conversion(&self, node: &Expr) -> bool {
        let operands = node.kind.operands();
        operands.count() == 1 && self.node(operands.get(0, self.shader)).ty.shape() == node.ty.shape()
    }

    /// One operation for all of `parts`, which are alike.
    fn join(&mut self, parts: &[ExprId]) -> Option<ExprId> {
        let first = self.node(parts[0]);
        let ty = self.vector_of(parts)?;
        if !parts.iter().all(|&part| tree::expr_depth(self.shader, part) <= MAX_DEPTH && self.is_pure(part)) {
            return None;
        }
        // glslang takes only some operations on specialization constants for constant expressions.
        if parts.iter().any(|&part| self.shader.constancy(part) == Constancy::Pipeline) {
            return None;
        }
        let is_conversion = matches!(first.kind, ExprKind::Convert(_) | ExprKind::Construct(_));
        let mut operands = Vec::new();
        for index in 0..first.kind.operands().count() {
            let column =
                Vec::from_iter(parts.iter().map(|&part| self.node(part).kind.operands().get(index, self.shader)));
            let gathered = self.gather(&column, parts, first.precision)?;
            // Such as the selector of `mix`, or the exponent of `ldexp`, whose overloads have rules of their own.
            if !is_conversion && self.node(gathered).ty != ty {
                return None;
            }
            operands.push(gathered);
        }
        let kind = match is_conversion {
            true => ExprKind::Construct(self.shader.operands.add(&operands)),
            false => first.kind.with_operands(&operands, &mut self.shader.operands),
        };
        Some(self.add_simplified(Expr { kind, ty, ..first }))
    }

    /// The type of a vector that has the lanes of `parts` side by side.
    fn vector_of(&self, parts: &[ExprId]) -> Option<Type> {
        let (scalar, mut size) = (self.node(parts[0]).ty.scalar()?, 0);
        for &part in parts {
            let ty @ (Type::Scalar(own) | Type::Vector(own, _)) = self.node(part).ty else { return None };
            size += ty.components();
            if own != scalar || !tree::is_numeric(ty) || size > 4 {
                return None;
            }
        }
        Some(Type::Vector(scalar, size))
    }

    /// One vector of `values`, for an operation at `precision`. Each takes as many lanes as its one of `widths` has.
    pub(super) fn gather(
        &mut self,
        values: &[ExprId],
        widths: &[ExprId],
        precision: Option<Precision>,
    ) -> Option<ExprId> {
        let first = self.node(values[0]);
        let ty = self.vector_of(widths)?.with_scalar(first.ty.scalar()?);
        let is_plain = |&value: &ExprId| matches!(self.node(value).ty, Type::Scalar(own) | Type::Vector(own, _) if Some(own) == ty.scalar());
        if !tree::is_numeric(ty) || !values.iter().all(is_plain) {
            return None;
        }
        let precision = self.precision_of_constructor(values, precision)?;
        let is_splat =
            matches!(first.ty, Type::Scalar(_)) && values.iter().all(|&it| self.shader.same_expr(it, values[0]));
        let mut arguments = Vec::from(if is_splat { &values[..1] } else { values });
        for (argument, &width) in arguments.iter_mut().zip(widths).filter(|_| !is_splat) {
            let widened = self.splat_to(*argument, self.node(width).ty.with_scalar(ty.scalar()?));
            *argument = self.shader.exprs.add(widened);
        }
        let kind = ExprKind::Construct(self.shader.operands.add(&arguments));
        Some(self.add_simplified(Expr { kind, ty, precision, ..first }))
    }

    /// The precision of a constructor of `values`, unless it would change one of them. On their own, they are each
    /// consumed at the precision `consumer`.
    pub(super) fn precision_of_constructor(
        &self,
        values: &[ExprId],
        consumer: Option<Precision>,
    ) -> Option<Option<Precision>> {
        let highest = values.iter().filter_map(|&value| self.node(value).precision).max();
        let computed = || values.iter().filter(|&&value| !tree::is_constant(self.shader, value));
        // A literal takes the precision of the values beside it.
        let is_enough = [0, values.len()].contains(&computed().count()) || highest >= consumer;
        let is_uniform = computed().all(|&value| highest.is_some() && self.node(value).precision == highest);
        (is_enough && is_uniform || !self.settings.has_precision).then_some(highest)
    }
}
