//! Expressions: the dispatch on their kind, assignments, and the precision of each operation.

use spirv::{Capability, Op};

use super::Writer;
use super::access_chain::Base;
use super::selection::Arm;
use super::variable_storage::VariableStorage;
use crate::back::spirv::module::{Id, Need, ResultDecoration, operands};
use crate::ir::eval::{self, Mode};
use crate::ir::{BinaryOp, ExprId, ExprKind, Length, Precision, Scalar, Type, UnaryOp};
use crate::language::unescape;

/// A value, with its type in GLSL.
#[derive(Clone, Copy)]
pub struct TypedValue {
    pub id: Id,
    pub ty: Type,
}

impl Writer<'_> {
    /// Evaluates `expr`.
    pub(super) fn value(&mut self, expr: ExprId) -> Id {
        let value = self.evaluate(expr);
        // The precision of one operation must not reach the instructions of the next.
        self.precision = ResultDecoration::None;
        value
    }

    fn evaluate(&mut self, expr: ExprId) -> Id {
        let shader = self.shader;
        let node = &shader.exprs[expr];
        match node.kind {
            ExprKind::Variable(id) if matches!(self.storage_of(id), VariableStorage::Ssa) => self.ssa.get(id),
            ExprKind::Variable(_) | ExprKind::Index(..) | ExprKind::Member(..) | ExprKind::Swizzle(..) => {
                self.module.span = node.span;
                let chain = self.access_chain(expr);
                self.load(&chain)
            }
            ExprKind::Constant(numbers) => {
                self.module.span = node.span;
                self.constant(node.ty, &mut &shader.numbers[numbers])
            }
            ExprKind::Binary(op @ (BinaryOp::And | BinaryOp::Or), a, b) => {
                // `a && b` is `a ? b : false`, and `a || b` is `a ? true : b`.
                let condition = self.value(a);
                let decided = Arm::Value(self.splat_constant(Type::BOOL, u64::from(op == BinaryOp::Or)));
                let arms = if op == BinaryOp::And { [Arm::Expr(b), decided] } else { [decided, Arm::Expr(b)] };
                self.write_selection(condition, arms, None)
            }
            ExprKind::Binary(op, a, b) => {
                let (a, b) = (self.typed(a), self.typed(b));
                self.set_span_and_precision(expr);
                self.binary(op, a, b, node.ty)
            }
            ExprKind::Unary(op, operand) if op.writes() => self.increment(expr, op, operand),
            ExprKind::Unary(op, operand) => {
                let operand = self.typed(operand);
                self.set_span_and_precision(expr);
                self.unary(op, operand)
            }
            ExprKind::Assign(op, target, value) => self.assign(expr, op, target, value),
            ExprKind::Select(condition, a, b) => {
                let condition = self.value(condition);
                self.write_selection(condition, [Arm::Expr(a), Arm::Expr(b)], None)
            }
            ExprKind::Sequence(first, second) => {
                self.value(first);
                self.value(second)
            }
            ExprKind::Convert(operand) => {
                let operand = self.typed(operand);
                self.set_span_and_precision(expr);
                self.convert(operand.id, operand.ty, node.ty)
            }
            ExprKind::Construct(arguments) => self.construct(expr, &shader.operands[arguments]),
            ExprKind::Length(operand) => self.length_of(operand, node.ty),
            ExprKind::Function(function) => {
                let parameters =
                    shader.functions[function].parameters.iter().map(|&id| self.ty(shader.variables[id].ty));
                let parameters = Vec::from_iter(parameters);
                self.function(function, parameters.into_iter())
            }
            ExprKind::Call(function, arguments) => self.call(expr, function, arguments),
            ExprKind::Builtin(builtin, arguments) => self.builtin(expr, builtin, &shader.operands[arguments]),
            ExprKind::NullInitializer => {
                let ty = self.ty(node.ty);
                self.module.zero(ty)
            }
            ExprKind::String(text) => {
                self.module.text(Op::String, &unescape(self.context.text(text)).unwrap_or_default())
            }
            ExprKind::CallSubroutine(_) | ExprKind::Error => self.unsupported(node.ty, Need::Missing("subroutines")),
        }
    }

    pub(super) fn typed(&mut self, expr: ExprId) -> TypedValue {
        TypedValue { id: self.value(expr), ty: self.shader.exprs[expr].ty }
    }

    /// Evaluates `expr` to a constant if it can be one, whether fixed or specialized.
    pub(super) fn constant_expression(&mut self, expr: ExprId) -> Id {
        if let Some(numbers) = eval::evaluate(self.shader, expr, Mode::Exact) {
            return self.constant(self.shader.exprs[expr].ty, &mut numbers.as_slice());
        }
        let outer = std::mem::replace(&mut self.module.in_spec_constant, true);
        let value = self.value(expr);
        self.module.in_spec_constant = outer;
        value
    }

    /// Gives the instructions that follow the span and precision of `expr`. Call it after evaluating the operands,
    /// which set their own.
    pub(super) fn set_span_and_precision(&mut self, expr: ExprId) {
        let (shader, node) = (self.shader, &self.shader.exprs[expr]);
        self.module.span = node.span;
        self.precision = ResultDecoration::None;
        if let Some(Precision::Low | Precision::Medium) = node.precision {
            // A driver may narrow the operands too (SPIR-V 1.6, section 2.14), so `bitCount` of a `highp` must not be
            // relaxed.
            let operands = node.kind.operands();
            let is_highp = |index| shader.exprs[operands.get(index, shader)].precision == Some(Precision::High);
            if !(0..operands.count()).any(is_highp) {
                self.precision = ResultDecoration::RelaxedPrecision;
            }
        }
    }

    fn assign(&mut self, expr: ExprId, op: Option<BinaryOp>, target: ExprId, value: ExprId) -> Id {
        self.module.span = self.shader.exprs[target].span;
        let (chain, ty) = (self.access_chain(target), self.shader.exprs[target].ty);
        let mut value = self.typed(value);
        self.set_span_and_precision(expr);
        if let Some(op) = op {
            let before = TypedValue { id: self.load(&chain), ty };
            value.id = self.binary(op, before, value, ty);
        }
        self.store(&chain, value.id);
        value.id
    }

    /// `++` and `--`.
    fn increment(&mut self, expr: ExprId, op: UnaryOp, target: ExprId) -> Id {
        use UnaryOp::*;
        let (chain, ty) = (self.access_chain(target), self.shader.exprs[target].ty);
        self.set_span_and_precision(expr);
        let before = TypedValue { id: self.load(&chain), ty };
        let one = ty.component().map_or(Type::INT, Type::Scalar);
        let one = TypedValue { id: self.splat_constant(one, 1), ty: one };
        let direction = if let PreIncrement | PostIncrement = op { BinaryOp::Add } else { BinaryOp::Subtract };
        let after = self.binary(direction, before, one, ty);
        self.store(&chain, after);
        if let PreIncrement | PreDecrement = op { after } else { before.id }
    }

    /// `operand.length()`.
    fn length_of(&mut self, operand: ExprId, result: Type) -> Id {
        let (chain, ty) = (self.access_chain(operand), self.shader.exprs[operand].ty);
        let length = self.shader.array(ty).map(|array| array.length).or(self.shader.long_length(ty));
        let count = match (length, chain.base, chain.indices.split_last()) {
            (Some(Length::Fixed(count)), ..) => return self.splat_constant(result, count.into()),
            (None, ..) if let Type::Generic(..) = ty => {
                let matrix = self.ty(ty);
                self.compute(Op::CooperativeMatrixLengthKHR, Type::UINT, &[matrix])
            }
            (Some(Length::Runtime), Base::Memory(memory), Some((&member, above))) => {
                // `OpArrayLength` takes a pointer to the block, and the position of the array in it.
                let (block, member) = (self.pointer_into(memory, above, None), self.module.constant_word(member));
                if result != Type::INT {
                    let count = self.compute(
                        Op::ArrayLength,
                        Type::Scalar(Scalar::Uint64),
                        operands![block, member.unwrap_or(0)],
                    );
                    self.module.require(count, Capability::Shader64BitIndexingEXT);
                    return self.convert(count, Type::Scalar(Scalar::Uint64), result);
                }
                self.compute(Op::ArrayLength, Type::UINT, operands![block, member.unwrap_or(0)])
            }
            (Some(length @ (Length::Symbolic(..) | Length::Runtime)), ..) => match self.array_length(length) {
                Some(count) => count,
                None => self.unsupported(Type::INT, Need::Missing("lengths of arrays of descriptors")),
            },
            _ => self.int(self.shader.part_count(ty)),
        };
        // `.length()` is an `int`, and the count may be a `uint`.
        let own = if self.module.type_of(count) == self.ty(Type::INT) { Type::INT } else { Type::UINT };
        self.convert(count, own, result)
    }
}
