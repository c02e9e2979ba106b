//! Conversions and constructors.
//!
//! ```glsl
//! vec4(v, i)
//! // becomes, for a `vec3 v` and an `int i`,
//! %1 = OpConvertSToF %float %i
//! %2 = OpCompositeConstruct %v4float %v %1
//! ```

use spirv::Op;

use super::Writer;
use super::expression::TypedValue;
use super::operator::by_scalar_kind;
use crate::back::spirv::module::{Id, Lane};
use crate::ir::{BinaryOp, ExprId, Scalar, Type};

impl Writer<'_> {
    /// `value` with another component type, or as a reference or its address.
    pub(super) fn convert(&mut self, value: Id, from: Type, to: Type) -> Id {
        if from == to {
            return value;
        }
        let (source, target) = match (from, to) {
            (Type::Reference(_), _) | (_, Type::Reference(_)) if self.ty(from) == self.ty(to) => return value,
            (Type::Reference(_), _) | (_, Type::Reference(_)) => return self.compute(Op::Bitcast, to, &[value]),
            (
                Type::Scalar(source) | Type::Vector(source, _) | Type::Generic(_, source, _),
                Type::Scalar(target) | Type::Vector(target, _) | Type::Generic(_, target, _),
            ) => (source, target),
            _ => {
                let count = self.shader.part_count(to);
                let convert_part = |index| {
                    let part = self.module.extract(value, index);
                    self.convert(part, self.part_type(from, index), self.part_type(to, index))
                };
                let parts: Vec<Id> = (0..count).map(convert_part).collect();
                return self.composite(to, &parts);
            }
        };
        if let Some(constant) = self.convert_constant(value, source, to) {
            return constant;
        }
        let op = match (source, target) {
            // `OpFConvert` must change the width.
            _ if source.is_float() && target.is_float() && source.bits() == target.bits() => {
                let wide = from.with_scalar(Scalar::Float);
                let value = self.convert(value, from, wide);
                return self.convert(value, wide, to);
            }
            (Scalar::Bool, _) => {
                let (one, zero) = (self.splat_constant(to, 1), self.splat_constant(to, 0));
                return self.select(value, one, zero);
            }
            (_, Scalar::Bool) => {
                let zero = self.splat_constant(from, 0);
                return self.compute(self.opcode(BinaryOp::NotEqual, from), to, &[value, zero]);
            }
            _ if source.is_float() => by_scalar_kind(to, [Op::FConvert, Op::ConvertFToS, Op::ConvertFToU]),
            _ if target.is_float() => by_scalar_kind(from, [Op::FConvert, Op::ConvertSToF, Op::ConvertUToF]),
            _ => return self.convert_integer(value, source, target, to),
        };
        self.compute(op, to, &[value])
    }

    /// Between integer types. SPIR-V has separate instructions for a change of width and a change of signedness.
    fn convert_integer(&mut self, value: Id, source: Scalar, target: Scalar, to: Type) -> Id {
        let extends_sign = source.is_signed() || source.bits() > target.bits();
        if source.bits() == target.bits() && self.module.in_spec_constant {
            // No specialization constant can be made with `OpBitcast`, or with `OpUConvert` below.
            let zero = self.splat_constant(to, 0);
            self.compute(Op::IAdd, to, &[value, zero])
        } else if source.bits() == target.bits() {
            self.compute(Op::Bitcast, to, &[value])
        } else if extends_sign {
            self.compute(Op::SConvert, to, &[value])
        } else if self.module.in_spec_constant {
            let operands =
                [self.compute(Op::SConvert, to, &[value]), self.splat_constant(to, (1 << source.bits()) - 1)];
            self.compute(Op::BitwiseAnd, to, &operands)
        } else {
            // `OpUConvert` gives only unsigned types, so a signed target takes a second step.
            let is_like_target =
                |scalar: &Scalar| scalar.bits() == target.bits() && scalar.is_integer() && !scalar.is_signed();
            let unsigned = to.with_scalar(Scalar::ALL.iter().copied().find(is_like_target).unwrap_or(target));
            let wide = self.compute(Op::UConvert, unsigned, &[value]);
            self.convert(wide, unsigned, to)
        }
    }

    /// The composite of type `ty` with these components, columns, elements or members.
    pub(super) fn composite(&mut self, ty: Type, parts: &[Id]) -> Id {
        let ty = self.ty(ty);
        self.module.construct(ty, parts)
    }

    pub(super) fn construct(&mut self, expr: ExprId, arguments: &[ExprId]) -> Id {
        let ty = self.shader.exprs[expr].ty;
        if let Type::Image(_) = ty {
            let texture = self.texture(expr);
            return self.sampled_image(&texture);
        }
        let arguments: Vec<TypedValue> = arguments.iter().map(|&argument| self.typed(argument)).collect();
        self.set_span_and_precision(expr);
        match (ty, arguments.as_slice()) {
            (Type::Array(_) | Type::Struct(_), _) => {
                let parts = (0..)
                    .zip(&arguments)
                    .map(|(index, part)| self.convert(part.id, part.ty, self.part_type(ty, index)));
                let parts: Vec<Id> = parts.collect();
                self.composite(ty, &parts)
            }
            (Type::AccelerationStructure, [address]) => {
                self.compute(Op::ConvertUToAccelerationStructureKHR, ty, &[address.id])
            }
            _ if matches!(ty, Type::Generic(..))
                || arguments.iter().any(|part| matches!(part.ty, Type::Generic(..))) =>
            {
                self.construct_generic(ty, &arguments)
            }
            (Type::Reference(_), [only]) | (_, [only @ TypedValue { ty: Type::Reference(_), .. }]) => {
                self.convert(only.id, only.ty, ty)
            }
            (Type::Matrix(..), &[only @ TypedValue { ty: Type::Scalar(_) | Type::Matrix(..), .. }]) => {
                self.resize_matrix(only, ty)
            }
            _ => {
                let mut lanes = [Lane { source: Id::NONE, index: 0 }; 16];
                let lanes = &mut lanes[..ty.components() as usize];
                let mut count = 0;
                for &argument in &arguments {
                    count += self.append_lanes(argument, ty, &mut lanes[count..]);
                }
                // One scalar goes to every component.
                let first = lanes[0];
                lanes[count..].fill(first);
                self.join_lanes(ty, lanes)
            }
        }
    }

    /// Puts as many components of `value` as fit into `lanes`, converted to the component type of `ty`. Returns how
    /// many.
    fn append_lanes(&mut self, value: TypedValue, ty: Type, lanes: &mut [Lane]) -> usize {
        let (Some(source), Some(target)) = (value.ty.scalar(), ty.scalar()) else { return 0 };
        if lanes.is_empty() {
            return 0;
        }
        if let Type::Matrix(_, columns, rows) = value.ty {
            let mut count = 0;
            for index in 0..columns.into() {
                let column = TypedValue { id: self.module.extract(value.id, index), ty: Type::Vector(source, rows) };
                count += self.append_lanes(column, ty, &mut lanes[count..]);
            }
            return count;
        }
        let (count, mut id) = (value.ty.components().min(lanes.len() as u8), value.id);
        if source != target {
            id = self.module.truncate(id, count);
            id = self.convert(id, Type::vector(source, count), Type::vector(target, count));
        }
        for index in 0..count {
            lanes[index as usize] = Lane { source: id, index: index as u32 };
        }
        count as usize
    }

    fn join_lanes(&mut self, ty: Type, lanes: &[Lane]) -> Id {
        let Type::Matrix(_, _, rows) = ty else { return self.module.vector(lanes) };
        let columns: Vec<Id> = lanes.chunks(rows.into()).map(|column| self.module.vector(column)).collect();
        self.composite(ty, &columns)
    }

    /// A matrix from a scalar for its diagonal, or from another matrix with the identity around it.
    fn resize_matrix(&mut self, value: TypedValue, ty: Type) -> Id {
        let (scalar, (columns, rows)) = (ty.scalar().unwrap_or(Scalar::Float), ty.shape());
        let source = self.convert(value.id, value.ty, value.ty.with_scalar(scalar));
        let (diagonal, (given_columns, given_rows)) = match value.ty {
            Type::Matrix(..) if value.ty.shape() == ty.shape() => return source,
            Type::Matrix(..) => (self.splat_constant(Type::Scalar(scalar), 1), value.ty.shape()),
            _ => (source, (0, 0)),
        };
        let zero = self.splat_constant(Type::Scalar(scalar), 0);
        let mut lanes = Vec::new();
        for column in 0..columns {
            for row in 0..rows {
                lanes.push(if column < given_columns && row < given_rows {
                    Lane { source: self.module.extract(source, column.into()), index: row.into() }
                } else {
                    Lane { source: if column == row { diagonal } else { zero }, index: 0 }
                });
            }
        }
        self.join_lanes(ty, &lanes)
    }
}
