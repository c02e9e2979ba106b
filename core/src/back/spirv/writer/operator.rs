//! Unary and binary operators.
//!
//! ```glsl
//! v + s
//! // becomes, for a `vec3 v` and a `float s`,
//! %1 = OpCompositeConstruct %v3float %s %s %s
//! %2 = OpFAdd %v3float %v %1
//! ```

use spirv::Op;

use super::Writer;
use super::expression::TypedValue;
use crate::back::spirv::module::{Id, Need, TOO_LARGE};
use crate::ir::Generic::CooperativeMatrix;
use crate::ir::{BinaryOp, Scalar, Type, UnaryOp};

/// The most components that one `==` compares.
const MAX_COMPARED: usize = 1 << 16;

/// Picks from `[float, signed, unsigned or bool]` by the component type of `ty`.
pub fn by_scalar_kind<T: Copy>(ty: Type, choices: [T; 3]) -> T {
    match ty.component() {
        Some(scalar) if scalar.is_float() => choices[0],
        Some(scalar) if scalar.is_signed() => choices[1],
        _ => choices[2],
    }
}

impl Writer<'_> {
    /// The instruction that does `op` on each component of two operands of type `ty`.
    pub(super) fn opcode(&self, op: BinaryOp, ty: Type) -> Op {
        use Op::*;
        let is_bool = matches!(ty.component(), Some(Scalar::Bool));
        let choices = match op {
            BinaryOp::Add => [FAdd, IAdd, IAdd],
            BinaryOp::Subtract => [FSub, ISub, ISub],
            BinaryOp::Multiply => [FMul, IMul, IMul],
            BinaryOp::Divide => [FDiv, SDiv, UDiv],
            BinaryOp::Remainder => [FMod, SMod, UMod],
            BinaryOp::ShiftLeft => [ShiftLeftLogical; 3],
            BinaryOp::ShiftRight => [ShiftRightArithmetic, ShiftRightArithmetic, ShiftRightLogical],
            BinaryOp::Less => [FOrdLessThan, SLessThan, ULessThan],
            BinaryOp::Greater => [FOrdGreaterThan, SGreaterThan, UGreaterThan],
            BinaryOp::LessEqual => [FOrdLessThanEqual, SLessThanEqual, ULessThanEqual],
            BinaryOp::GreaterEqual => [FOrdGreaterThanEqual, SGreaterThanEqual, UGreaterThanEqual],
            BinaryOp::Equal if is_bool => [LogicalEqual; 3],
            BinaryOp::Equal => [FOrdEqual, IEqual, IEqual],
            BinaryOp::NotEqual | BinaryOp::Xor if is_bool => [LogicalNotEqual; 3],
            // Unordered, so that `!=` is true of a NaN.
            BinaryOp::NotEqual | BinaryOp::Xor => [FUnordNotEqual, INotEqual, INotEqual],
            BinaryOp::BitAnd => [BitwiseAnd; 3],
            BinaryOp::BitXor => [BitwiseXor; 3],
            BinaryOp::BitOr => [BitwiseOr; 3],
            BinaryOp::And => [LogicalAnd; 3],
            BinaryOp::Or => [LogicalOr; 3],
        };
        by_scalar_kind(ty, choices)
    }

    pub(super) fn unary(&mut self, op: UnaryOp, operand: TypedValue) -> Id {
        let opcode = match op {
            UnaryOp::Negate => by_scalar_kind(operand.ty, [Op::FNegate, Op::SNegate, Op::SNegate]),
            UnaryOp::Not => Op::LogicalNot,
            UnaryOp::BitNot => Op::Not,
            _ => return operand.id,
        };
        self.componentwise(opcode, operand.ty, &[operand.id])
    }

    pub(super) fn binary(&mut self, op: BinaryOp, a: TypedValue, b: TypedValue, ty: Type) -> Id {
        use Type::*;
        let (product, first, second) = match (op, a.ty, b.ty) {
            (BinaryOp::Equal | BinaryOp::NotEqual, ..) => return self.compare(op, a, b.id),
            (BinaryOp::Multiply, Matrix(..), Matrix(..)) => (Op::MatrixTimesMatrix, a, b),
            (BinaryOp::Multiply, Matrix(..), Vector(..)) => (Op::MatrixTimesVector, a, b),
            (BinaryOp::Multiply, Vector(..), Matrix(..)) => (Op::VectorTimesMatrix, a, b),
            (BinaryOp::Multiply, Matrix(..), Scalar(_)) => (Op::MatrixTimesScalar, a, b),
            (BinaryOp::Multiply, Scalar(_), Matrix(..)) => (Op::MatrixTimesScalar, b, a),
            (BinaryOp::Multiply, Vector(..), Scalar(scalar)) if scalar.is_float() => (Op::VectorTimesScalar, a, b),
            (BinaryOp::Multiply, Scalar(scalar), Vector(..)) if scalar.is_float() => (Op::VectorTimesScalar, b, a),
            (BinaryOp::Multiply, Generic(CooperativeMatrix, ..), Scalar(_)) => (Op::MatrixTimesScalar, a, b),
            (BinaryOp::Multiply, Scalar(_), Generic(CooperativeMatrix, ..)) => (Op::MatrixTimesScalar, b, a),
            (BinaryOp::Multiply, Generic(..), Scalar(scalar)) if scalar.is_float() => (Op::VectorTimesScalar, a, b),
            (_, Reference(block), _) | (_, _, Reference(block)) => {
                return self.address_arithmetic(op, [a, b], block, ty);
            }
            _ => return self.componentwise(self.opcode(op, a.ty), ty, &[a.id, b.id]),
        };
        self.compute(product, ty, &[first.id, second.id])
    }

    /// `op` on each component of a scalar, vector or matrix of type `ty`. SPIR-V wants operands of one shape and has no
    /// such instructions for matrices, so scalars are repeated and matrices go column by column.
    pub(super) fn componentwise(&mut self, op: Op, ty: Type, operands: &[Id]) -> Id {
        let mut own = [Id::NONE; 3];
        let own = &mut own[..operands.len()];
        match ty {
            Type::Matrix(scalar, columns, rows) => {
                let column = |index| {
                    own.iter_mut().zip(operands).for_each(|(own, &operand)| *own = self.module.extract(operand, index));
                    self.componentwise(op, Type::Vector(scalar, rows), own)
                };
                let columns: Vec<Id> = (0..columns.into()).map(column).collect();
                self.composite(ty, &columns)
            }
            Type::Vector(_, size) => {
                for index in 0..operands.len() {
                    own[index] = self.module.splat(operands[index], size);
                }
                self.compute(op, ty, own)
            }
            Type::Generic(..) => {
                own.iter_mut().zip(operands).for_each(|(own, &operand)| *own = self.spread(operand, ty));
                self.compute(op, ty, own)
            }
            _ => self.compute(op, ty, operands),
        }
    }

    /// `==` or `!=`, on whole values of any type.
    fn compare(&mut self, op: BinaryOp, a: TypedValue, b: Id) -> Id {
        let (across_vector, across_parts) =
            if op == BinaryOp::Equal { (Op::All, Op::LogicalAnd) } else { (Op::Any, Op::LogicalOr) };
        match a.ty {
            Type::Scalar(_) => self.compute(self.opcode(op, a.ty), Type::BOOL, &[a.id, b]),
            Type::Reference(_) => self.compare(op, TypedValue { ty: Type::Vector(Scalar::Uint, 2), ..a }, b),
            // No specialization constant can be made with `OpAll` or `OpAny`.
            Type::Vector(..) | Type::Generic(..) if !self.module.in_spec_constant || a.ty.scalar().is_none() => {
                let each = self.compute(self.opcode(op, a.ty), a.ty.with_scalar(Scalar::Bool), &[a.id, b]);
                self.compute(across_vector, Type::BOOL, &[each])
            }
            _ if self.module.part_count(self.module.type_of(b)).is_none() => {
                self.unsupported(Type::BOOL, Need::Missing("comparisons of whole arrays whose length is specialized"))
            }
            _ if self.shader.component_count(a.ty) > MAX_COMPARED => self.unsupported(Type::BOOL, TOO_LARGE),
            _ => {
                let mut so_far = Id::NONE;
                for index in 0..self.shader.part_count(a.ty) {
                    let part = TypedValue { id: self.module.extract(a.id, index), ty: self.part_type(a.ty, index) };
                    let other = self.module.extract(b, index);
                    let result = self.compare(op, part, other);
                    so_far = if so_far.is_none() {
                        result
                    } else {
                        self.compute(across_parts, Type::BOOL, &[so_far, result])
                    };
                }
                so_far
            }
        }
    }
}
