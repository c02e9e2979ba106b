//! The built-in functions on numbers that wgpu lacks, written with those that it has.

use spirv::{GlslStd450Op as Glsl, Op};

use crate::back::spirv::module::{Id, Need};
use crate::back::spirv::writer::Writer;
use crate::ir::{Scalar, Type};
use crate::language::builtins::{Geometry, TwoResults};

impl Writer<'_> {
    /// The result, of type `ty`, of a call whose first argument has type `first`, if wgpu needs it written otherwise.
    pub(super) fn geometry_for_wgpu(&mut self, builtin: Geometry, first: Type, ty: Type, values: &[Id]) -> Option<Id> {
        use Geometry::*;
        let is_scalar = matches!(first, Type::Scalar(_));
        Some(match builtin {
            Normalize if is_scalar => self.extended(Glsl::FSign, ty, values),
            // wgpu has these only for vectors, and a component of zero changes no dot product.
            FaceForward | Reflect | Refract if is_scalar => {
                let (wide, zero) = (Type::vector(first.scalar()?, 2), self.splat_constant(first, 0));
                let mut wide_values: Vec<Id> =
                    values.iter().map(|&value| self.composite(wide, &[value, zero])).collect();
                let op = match builtin {
                    FaceForward => Glsl::FaceForward,
                    Reflect => Glsl::Reflect,
                    _ => {
                        wide_values[2] = values[2];
                        Glsl::Refract
                    }
                };
                let result = self.extended(op, wide, &wide_values);
                self.module.extract(result, 0)
            }
            OuterProduct => {
                let column = |index| {
                    let factor = self.module.extract(values[1], index);
                    self.compute(Op::VectorTimesScalar, first, &[values[0], factor])
                };
                let columns: Vec<Id> = (0..ty.shape().0.into()).map(column).collect();
                self.composite(ty, &columns)
            }
            _ => return None,
        })
    }

    /// The same for a bit cast that changes the number of components.
    pub(super) fn repack_for_wgpu(&mut self, from: Type, ty: Type, value: Id) -> Option<Id> {
        const FLOATS: Type = Type::Vector(Scalar::Float, 2);
        Some(match (from, ty) {
            (Type::Vector(Scalar::Float16, 2), Type::UINT) => {
                let wide = self.convert(value, from, FLOATS);
                self.extended(Glsl::PackHalf2x16, ty, &[wide])
            }
            (Type::UINT, Type::Vector(Scalar::Float16, 2)) => {
                let wide = self.extended(Glsl::UnpackHalf2x16, FLOATS, &[value]);
                self.convert(wide, FLOATS, ty)
            }
            _ if from.components() != ty.components()
                && [from, ty].iter().any(|ty| ty.scalar().is_some_and(|scalar| scalar.bits() == 64)) =>
            {
                self.unsupported(ty, Need::Missing("functions that pack or unpack 64-bit numbers"))
            }
            _ => return None,
        })
    }

    /// The results of `modf`. The comparison gives an infinity the fraction 0.
    pub(super) fn fraction_and_whole(&mut self, ty: Type, x: Id) -> [Id; 2] {
        let (whole, zero) = (self.extended(Glsl::Trunc, ty, &[x]), self.splat_constant(ty, 0));
        let is_whole = self.compute(Op::FOrdEqual, ty.with_scalar(Scalar::Bool), &[x, whole]);
        let rest = self.compute(Op::FSub, ty, &[x, whole]);
        [self.compute(Op::Select, ty, &[is_whole, zero, rest]), whole]
    }

    /// The results of `frexp`, from the bits. A denormal counts as zero, as the language allows.
    pub(super) fn significand_and_exponent(&mut self, ty: Type, x: Id) -> [Id; 2] {
        let (uints, ints) = (ty.with_scalar(Scalar::Uint), ty.with_scalar(Scalar::Int));
        if ty.scalar() != Some(Scalar::Float) {
            return [ty, ints].map(|ty| self.unsupported(ty, Need::Missing("`frexp` on numbers of this width")));
        }
        let [zero, shift, byte, bias, kept, half, sign] =
            [0, 23, 0xFF, 126, 0x807F_FFFF, 0x3F00_0000, 1 << 31].map(|value| self.splat_constant(uints, value));
        let bits = self.compute(Op::Bitcast, uints, &[x]);
        let mut apply = |op, a, b| self.compute(op, uints, &[a, b]);
        let shifted = apply(Op::ShiftRightLogical, bits, shift);
        let (biased, digits) = (apply(Op::BitwiseAnd, shifted, byte), apply(Op::BitwiseAnd, bits, kept));
        let cases = [
            (ty, apply(Op::BitwiseAnd, bits, sign), apply(Op::BitwiseOr, digits, half)),
            (ints, zero, apply(Op::ISub, biased, bias)),
        ];
        let is_zero = self.compute(Op::IEqual, ty.with_scalar(Scalar::Bool), &[biased, zero]);
        cases.map(|(ty, of_zero, otherwise)| {
            let chosen = self.compute(Op::Select, uints, &[is_zero, of_zero, otherwise]);
            self.compute(Op::Bitcast, ty, &[chosen])
        })
    }

    /// The low and the high word of `uaddCarry`, `usubBorrow`, `umulExtended` or `imulExtended`.
    pub(super) fn wide_arithmetic(&mut self, builtin: TwoResults, ty: Type, a: Id, b: Id) -> [Id; 2] {
        let (low, overflows_if_less) = match builtin {
            TwoResults::AddCarry => {
                let sum = self.compute(Op::IAdd, ty, &[a, b]);
                (sum, [sum, a])
            }
            TwoResults::SubBorrow => (self.compute(Op::ISub, ty, &[a, b]), [a, b]),
            _ => return [self.compute(Op::IMul, ty, &[a, b]), self.high_product(ty, a, b)],
        };
        let bools = ty.with_scalar(Scalar::Bool);
        let overflows = self.compute(Op::ULessThan, bools, &overflows_if_less);
        [low, self.convert(overflows, bools, ty)]
    }

    /// The high word of a product, from halves of 16 bits (Hacker's Delight, section 8-2). With arithmetic shifts for
    /// signed numbers, the same steps serve both kinds.
    fn high_product(&mut self, ty: Type, a: Id, b: Id) -> Id {
        let (sixteen, mask) = (self.splat_constant(ty.with_scalar(Scalar::Uint), 16), self.splat_constant(ty, 0xFFFF));
        let shift = self.opcode(crate::ir::BinaryOp::ShiftRight, ty);
        let mut apply = |op, x, y| self.compute(op, ty, &[x, y]);
        let [a_low, b_low] = [a, b].map(|x| apply(Op::BitwiseAnd, x, mask));
        let [a_high, b_high] = [a, b].map(|x| apply(shift, x, sixteen));
        let [lowest, left, right, highest] =
            [(a_low, b_low), (a_high, b_low), (a_low, b_high), (a_high, b_high)].map(|(x, y)| apply(Op::IMul, x, y));
        let carry = apply(shift, lowest, sixteen);
        let carry = apply(Op::BitwiseAnd, carry, mask);
        let left = apply(Op::IAdd, left, carry);
        let carry = apply(Op::BitwiseAnd, left, mask);
        let right = apply(Op::IAdd, right, carry);
        [left, right].into_iter().fold(highest, |sum, middle| {
            let carry = apply(shift, middle, sixteen);
            apply(Op::IAdd, sum, carry)
        })
    }
}
