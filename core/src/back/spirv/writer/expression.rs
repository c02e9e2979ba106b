//! Expressions.

use spirv::Op;

use super::Writer;
use super::flow::Arm;
use super::homes::Home;
use super::place::Root;
use crate::back::spirv::module::{Id, Mark, Need, operands};
use crate::ir::eval::{self, Mode};
use crate::ir::{BinaryOp, ExprId, ExprKind, Length, Precision, Type, UnaryOp};

/// A value, with its type in GLSL.
#[derive(Clone, Copy)]
pub struct Typed {
    pub id: Id,
    pub ty: Type,
}

impl Writer<'_> {
    /// Evaluates `expr`.
    #[inline(always)]
    pub(super) fn value(&mut self, expr: ExprId) -> Id {
        let value = self.operation(expr);
        // The precision of one operation must not reach the instructions of the next.
        self.mark = Mark::None;
        value
    }

    fn operation(&mut self, expr: ExprId) -> Id {
        let shader = self.shader;
        let node = &shader.exprs[expr];
        match node.kind {
            ExprKind::Variable(id) if matches!(self.home(id), Home::Register) => self.registers.get(id),
            ExprKind::Variable(_) | ExprKind::Index(..) | ExprKind::Member(..) | ExprKind::Swizzle(..) => {
                self.module.span = node.span;
                let place = self.place(expr);
                self.load(&place)
            }
            ExprKind::Constant(numbers) => {
                self.module.span = node.span;
                self.constant(node.ty, &mut &shader.numbers[numbers])
            }
            ExprKind::Binary(op @ (BinaryOp::And | BinaryOp::Or), a, b) => {
                let (condition, decided) =
                    (self.value(a), Arm::Value(self.repeated(Type::BOOL, u64::from(op == BinaryOp::Or))));
                self.choose(
                    condition,
                    if op == BinaryOp::And { [Arm::Expr(b), decided] } else { [decided, Arm::Expr(b)] },
                    None,
                )
            }
            ExprKind::Binary(op, a, b) => {
                let (a, b) = (self.typed(a), self.typed(b));
                self.locate(expr);
                self.binary(op, a, b, node.ty)
            }
            ExprKind::Unary(op, operand) if op.writes() => self.step(expr, op, operand),
            ExprKind::Unary(op, operand) => {
                let operand = self.typed(operand);
                self.locate(expr);
                self.unary(op, operand)
            }
            ExprKind::Assign(op, target, value) => self.assign(expr, op, target, value),
            ExprKind::Select(condition, a, b) => {
                let condition = self.value(condition);
                self.choose(condition, [Arm::Expr(a), Arm::Expr(b)], None)
            }
            ExprKind::Sequence(first, second) => {
                self.value(first);
                self.value(second)
            }
            ExprKind::Convert(operand) => {
                let operand = self.typed(operand);
                self.locate(expr);
                self.convert(operand.id, operand.ty, node.ty)
            }
            ExprKind::Construct(arguments) => self.construct(expr, &shader.operands[arguments]),
            ExprKind::Length(operand) => self.length_of(operand),
            ExprKind::Call(function, arguments) => self.call(expr, function, arguments),
            ExprKind::Builtin(builtin, arguments) => {
                self.builtin(expr, builtin.operation(), &shader.operands[arguments])
            }
            ExprKind::NullInitializer => {
                let ty = self.ty(node.ty);
                self.module.zero(ty)
            }
            ExprKind::String(text) => {
                self.module.text(Op::String, &crate::language::unescape(self.context.text(text)).unwrap_or_default())
            }
            ExprKind::CallSubroutine(_) | ExprKind::Error => self.missing(node.ty, Need::Missing("subroutines")),
        }
    }

    #[inline(always)]
    pub(super) fn typed(&mut self, expr: ExprId) -> Typed {
        Typed { id: self.value(expr), ty: self.shader.exprs[expr].ty }
    }

    /// Evaluates `expr` to a constant if it can be one, whether fixed or specialized.
    pub(super) fn constant_expression(&mut self, expr: ExprId) -> Id {
        if let Some(numbers) = eval::evaluate(self.shader, expr, Mode::Exact) {
            return self.constant(self.shader.exprs[expr].ty, &mut numbers.as_slice());
        }
        // wgpu takes specialization constants, but no operations on them.
        let outer = std::mem::replace(&mut self.module.specializes, self.flavor == super::Flavor::Vulkan);
        let value = self.value(expr);
        self.module.specializes = outer;
        value
    }

    /// Gives the instructions that follow the place and precision of `expr`, whose operands have been evaluated.
    pub(super) fn locate(&mut self, expr: ExprId) {
        let (shader, node) = (self.shader, &self.shader.exprs[expr]);
        self.module.span = node.span;
        self.mark = Mark::None;
        if let Some(Precision::Low | Precision::Medium) = node.precision {
            // A driver may narrow the operands too, so `bitCount` of a `highp` must not be relaxed.
            let operands = node.kind.operands();
            if !(0..operands.count())
                .any(|index| shader.exprs[operands.get(index, shader)].precision == Some(Precision::High))
            {
                self.mark = Mark::RelaxedPrecision;
            }
        }
    }

    fn assign(&mut self, expr: ExprId, op: Option<BinaryOp>, target: ExprId, value: ExprId) -> Id {
        self.module.span = self.shader.exprs[target].span;
        let (place, ty) = (self.place(target), self.shader.exprs[target].ty);
        let mut value = self.typed(value);
        self.locate(expr);
        if let Some(op) = op {
            let before = Typed { id: self.load(&place), ty };
            value.id = self.binary(op, before, value, ty);
        }
        self.store(&place, value.id);
        value.id
    }

    /// `++` and `--`.
    fn step(&mut self, expr: ExprId, op: UnaryOp, target: ExprId) -> Id {
        use UnaryOp::*;
        let (place, ty) = (self.place(target), self.shader.exprs[target].ty);
        self.locate(expr);
        let before = Typed { id: self.load(&place), ty };
        let one = ty.scalar().map_or(Type::INT, Type::Scalar);
        let one = Typed { id: self.repeated(one, 1), ty: one };
        let direction = if let PreIncrement | PostIncrement = op { BinaryOp::Add } else { BinaryOp::Subtract };
        let after = self.binary(direction, before, one, ty);
        self.store(&place, after);
        if let PreIncrement | PreDecrement = op { after } else { before.id }
    }

    /// `operand.length()`.
    fn length_of(&mut self, operand: ExprId) -> Id {
        let (place, ty) = (self.place(operand), self.shader.exprs[operand].ty);
        let count = match (self.shader.array(ty).map(|array| array.length), place.root, place.indices.split_last()) {
            (Some(Length::Runtime), Root::Memory(memory), Some((&member, above))) => {
                let (block, member) = (self.access_chain(memory, above, None), self.module.fixed_word(member));
                self.compute(Op::ArrayLength, Type::UINT, operands![block, member.unwrap_or(0)])
            }
            (Some(length @ (Length::Symbolic(..) | Length::Runtime)), ..) => match self.length(length) {
                Some(count) => count,
                None => self.missing(Type::INT, Need::Missing("lengths of arrays of descriptors")),
            },
            _ => self.int(self.shader.part_count(ty)),
        };
        if self.module.type_of(count) == self.ty(Type::INT) {
            count
        } else {
            self.convert(count, Type::UINT, Type::INT)
        }
    }
}
