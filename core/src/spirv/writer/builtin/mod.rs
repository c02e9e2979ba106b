//! Calls of built-in functions. This file has those on numbers.

mod atomic;
mod emulation;
mod image;
mod invocation;
mod lookup;

use spirv::{Capability, GlslStd450Op as Glsl, Op};

use super::expression::Typed;
use super::operator::by_kind;
use super::{Flavor, Writer};
use crate::builtins::{Builtin, Effect};
use crate::ir::{BinaryOp, ExprId, Scalar, Type};
use crate::spirv::module::{Id, Need, Operand};

/// How a function of its arguments' values is written.
#[derive(Clone, Copy)]
enum Recipe {
    /// An instruction on the arguments as they are.
    Core(Op),
    /// An instruction on each component, with scalars repeated.
    Each(Op),
    /// An extended instruction on the arguments as they are.
    Extended(Glsl),
    /// An extended instruction, with scalars repeated.
    ExtendedEach(Glsl),
    /// An operator on each component.
    Operator(BinaryOp),
    Other,
}

const MIN: [Glsl; 3] = [Glsl::FMin, Glsl::SMin, Glsl::UMin];
const MAX: [Glsl; 3] = [Glsl::FMax, Glsl::SMax, Glsl::UMax];

/// The recipe for `builtin` with `count` arguments, of which the first has type `first` and the last `last`.
#[rustfmt::skip]
fn recipe(builtin: Builtin, count: usize, first: Type, last: Type) -> Recipe {
    use {Builtin::*, Recipe::*};
    match builtin {
        Radians => Extended(Glsl::Radians), Degrees => Extended(Glsl::Degrees),
        Sin => Extended(Glsl::Sin), Cos => Extended(Glsl::Cos), Tan => Extended(Glsl::Tan),
        Asin => Extended(Glsl::Asin), Acos => Extended(Glsl::Acos),
        Atan => Extended(if count == 2 { Glsl::Atan2 } else { Glsl::Atan }),
        Sinh => Extended(Glsl::Sinh), Cosh => Extended(Glsl::Cosh), Tanh => Extended(Glsl::Tanh),
        Asinh => Extended(Glsl::Asinh), Acosh => Extended(Glsl::Acosh), Atanh => Extended(Glsl::Atanh),
        Pow => Extended(Glsl::Pow), Exp => Extended(Glsl::Exp), Log => Extended(Glsl::Log),
        Exp2 => Extended(Glsl::Exp2), Log2 => Extended(Glsl::Log2),
        Sqrt => Extended(Glsl::Sqrt), Inversesqrt => Extended(Glsl::InverseSqrt),

        Abs => Extended(by_kind(first, [Glsl::FAbs, Glsl::SAbs, Glsl::SAbs])),
        Sign => Extended(by_kind(first, [Glsl::FSign, Glsl::SSign, Glsl::SSign])),
        Floor => Extended(Glsl::Floor), Ceil => Extended(Glsl::Ceil), Fract => Extended(Glsl::Fract),
        Trunc => Extended(Glsl::Trunc), Round => Extended(Glsl::Round), RoundEven => Extended(Glsl::RoundEven),
        Mod => Each(Op::FMod),
        Min => ExtendedEach(by_kind(first, MIN)),
        Max => ExtendedEach(by_kind(first, MAX)),
        Clamp => ExtendedEach(by_kind(first, [Glsl::FClamp, Glsl::SClamp, Glsl::UClamp])),
        Mix if !matches!(last.scalar(), Some(Scalar::Bool)) => ExtendedEach(Glsl::FMix),
        Step => ExtendedEach(Glsl::Step), Smoothstep => ExtendedEach(Glsl::SmoothStep),
        Isnan => Core(Op::IsNan), Isinf => Core(Op::IsInf),
        Fma => Extended(Glsl::Fma), Ldexp => Extended(Glsl::Ldexp),

        PackUnorm2x16 => Extended(Glsl::PackUnorm2x16), UnpackUnorm2x16 => Extended(Glsl::UnpackUnorm2x16),
        PackSnorm2x16 => Extended(Glsl::PackSnorm2x16), UnpackSnorm2x16 => Extended(Glsl::UnpackSnorm2x16),
        PackUnorm4x8 => Extended(Glsl::PackUnorm4x8), UnpackUnorm4x8 => Extended(Glsl::UnpackUnorm4x8),
        PackSnorm4x8 => Extended(Glsl::PackSnorm4x8), UnpackSnorm4x8 => Extended(Glsl::UnpackSnorm4x8),
        PackHalf2x16 => Extended(Glsl::PackHalf2x16), UnpackHalf2x16 => Extended(Glsl::UnpackHalf2x16),
        FloatBitsToInt | FloatBitsToUint | IntBitsToFloat | UintBitsToFloat
        | DoubleBitsToInt64 | DoubleBitsToUint64 | Int64BitsToDouble | Uint64BitsToDouble
        | Float16BitsToInt16 | Float16BitsToUint16 | Int16BitsToFloat16 | Uint16BitsToFloat16
        | HalfBitsToInt16 | HalfBitsToUint16 | Int16BitsToHalf | Uint16BitsToHalf
        | PackDouble2x32 | UnpackDouble2x32 | PackInt2x32 | UnpackInt2x32 | PackUint2x32 | UnpackUint2x32
        | PackFloat2x16 | UnpackFloat2x16 | PackInt2x16 | UnpackInt2x16 | PackUint2x16 | UnpackUint2x16
        | PackInt4x16 | UnpackInt4x16 | PackUint4x16 | UnpackUint4x16
        | Pack16 | Pack32 | Pack64 | Unpack8 | Unpack16 | Unpack32 => Core(Op::Bitcast),
        BitfieldExtract => Core(by_kind(first, [Op::BitFieldUExtract, Op::BitFieldSExtract, Op::BitFieldUExtract])),
        BitfieldInsert => Core(Op::BitFieldInsert), BitfieldReverse => Core(Op::BitReverse),

        Length => Extended(Glsl::Length), Distance => Extended(Glsl::Distance), Cross => Extended(Glsl::Cross),
        Dot => Core(if let Type::Scalar(_) = first { Op::FMul } else { Op::Dot }),
        Normalize => Extended(Glsl::Normalize), Faceforward => Extended(Glsl::FaceForward),
        Reflect => Extended(Glsl::Reflect), Refract => Extended(Glsl::Refract),
        MatrixCompMult => Each(Op::FMul), OuterProduct => Core(Op::OuterProduct), Transpose => Core(Op::Transpose),
        Determinant => Extended(Glsl::Determinant), Inverse => Extended(Glsl::MatrixInverse),
        LessThan => Operator(BinaryOp::Less), LessThanEqual => Operator(BinaryOp::LessEqual),
        GreaterThan => Operator(BinaryOp::Greater), GreaterThanEqual => Operator(BinaryOp::GreaterEqual),
        Equal => Operator(BinaryOp::Equal), NotEqual => Operator(BinaryOp::NotEqual),
        Any => Core(Op::Any), All => Core(Op::All), Not => Core(Op::LogicalNot),

        DFdx => Core(Op::DPdx), DFdxFine => Core(Op::DPdxFine), DFdxCoarse => Core(Op::DPdxCoarse),
        DFdy => Core(Op::DPdy), DFdyFine => Core(Op::DPdyFine), DFdyCoarse => Core(Op::DPdyCoarse),
        Fwidth => Core(Op::Fwidth), FwidthFine => Core(Op::FwidthFine), FwidthCoarse => Core(Op::FwidthCoarse),
        _ => Other,
    }
}

impl Writer<'_> {
    pub(super) fn builtin(&mut self, expr: ExprId, builtin: Builtin, arguments: &[ExprId]) -> Id {
        let (shader, ty) = (self.shader, self.shader.exprs[expr].ty);
        let (first, last) = match arguments {
            [] => (Type::Void, Type::Void),
            _ => (shader.exprs[arguments[0]].ty, shader.exprs[arguments[arguments.len() - 1]].ty),
        };
        let recipe = recipe(builtin, arguments.len(), first, last);
        if let Recipe::Other = recipe {
            return self.other_builtin(expr, builtin, arguments);
        }
        let mut values = [Id::NONE; 4];
        let values = &mut values[..arguments.len()];
        let mut index = 0;
        while index < arguments.len() {
            values[index] = self.value(arguments[index]);
            index += 1;
        }
        self.locate(expr);
        if self.flavor == Flavor::Wgpu
            && let Some(value) = self.builtin_for_wgpu(builtin, first, ty, values)
        {
            return value;
        }
        match recipe {
            Recipe::Core(op) if builtin.effect() == Effect::Derivative => {
                self.derivative(op, Typed { id: values[0], ty })
            }
            Recipe::Core(op) => self.compute(op, ty, values),
            Recipe::Each(op) => self.componentwise(op, ty, values),
            Recipe::Operator(op) => self.compute(self.opcode(op, first), ty, values),
            Recipe::Extended(op) => self.extended(op, ty, values),
            Recipe::ExtendedEach(op) => {
                values.iter_mut().for_each(|value| *value = self.module.splat(*value, ty.components()));
                self.extended(op, ty, values)
            }
            Recipe::Other => Id::NONE,
        }
    }

    /// The operands of an instruction of `GLSL.std.450`, and how many there are.
    fn extended_operands(&mut self, op: Glsl, values: &[Id]) -> ([Operand; 5], usize) {
        if self.standard_instructions.is_none() {
            self.standard_instructions = self.module.text(Op::ExtInstImport, "GLSL.std.450");
        }
        let mut operands = [Operand::Literal(op as u32); 5];
        operands[0] = self.standard_instructions.into();
        operands[2..].iter_mut().zip(values).for_each(|(operand, &value)| *operand = value.into());
        (operands, 2 + values.len())
    }

    pub(super) fn extended(&mut self, op: Glsl, ty: Type, values: &[Id]) -> Id {
        let (operands, count) = self.extended_operands(op, values);
        self.compute(Op::ExtInst, ty, &operands[..count])
    }

    fn derivative(&mut self, op: Op, operand: Typed) -> Id {
        // SPIR-V takes the derivatives of 32-bit numbers only.
        let wide = operand.ty.with_scalar(Scalar::Float);
        let value = self.convert(operand.id, operand.ty, wide);
        let result = self.compute(op, wide, &[value]);
        if !matches!(op, Op::DPdx | Op::DPdy | Op::Fwidth) {
            self.module.require(result, Capability::DerivativeControl);
        }
        self.convert(result, wide, operand.ty)
    }

    /// Evaluates the arguments of the call `expr`.
    fn arguments(&mut self, expr: ExprId, arguments: &[ExprId]) -> Vec<Id> {
        let values = arguments.iter().map(|&argument| self.value(argument)).collect();
        self.locate(expr);
        values
    }

    fn other_builtin(&mut self, expr: ExprId, builtin: Builtin, arguments: &[ExprId]) -> Id {
        use Builtin::*;
        let ty = self.shader.exprs[expr].ty;
        if let Some(lookup) = builtin.lookup() {
            return self.lookup(expr, lookup, arguments);
        }
        if let Some(access) = builtin.image_access() {
            return self.image_access(expr, access, arguments);
        }
        if let Some(operation) = atomic::operation(builtin) {
            return self.atomic_on_memory(expr, operation, arguments);
        }
        match builtin {
            Nonuniform => self.nonuniformly(|writer| writer.value(arguments[0])),
            Mix => {
                let values = self.arguments(expr, arguments);
                self.select(values[2], values[1], values[0])
            }
            Min3 | Max3 | Mid3 => {
                let values = self.arguments(expr, arguments);
                self.of_three(builtin, ty, [values[0], values[1], values[2]])
            }
            BitCount | FindLSB | FindMSB => {
                let operand = self.typed(arguments[0]);
                self.locate(expr);
                self.count_bits(builtin, operand, ty)
            }
            Modf | Frexp | UaddCarry | UsubBorrow | UmulExtended | ImulExtended => {
                self.two_results(expr, builtin, arguments)
            }
            // From version 4.40 they are defined to be zero.
            Noise1 | Noise2 | Noise3 | Noise4 => {
                self.arguments(expr, arguments);
                self.repeated(ty, 0)
            }
            SparseTexelsResidentARB => {
                let code = self.arguments(expr, arguments);
                let resident = self.compute(Op::ImageSparseTexelsResident, ty, &code);
                self.module.require(resident, Capability::SparseResidency)
            }
            InterpolateAtCentroid | InterpolateAtSample | InterpolateAtOffset | InterpolateAtVertexAMD => {
                self.interpolate(expr, builtin, arguments)
            }
            _ => self.invocation_builtin(expr, builtin, arguments),
        }
    }

    fn of_three(&mut self, builtin: Builtin, ty: Type, [a, b, c]: [Id; 3]) -> Id {
        let mut pick = |ops, a, b| self.extended(by_kind(ty, ops), ty, &[a, b]);
        let (low, high) = (pick(MIN, a, b), pick(MAX, a, b));
        match (builtin, pick(MIN, high, c)) {
            (Builtin::Min3, _) => pick(MIN, low, c),
            (Builtin::Max3, _) => pick(MAX, high, c),
            (_, capped) => pick(MAX, low, capped),
        }
    }

    /// `bitCount`, `findLSB` or `findMSB`.
    fn count_bits(&mut self, builtin: Builtin, operand: Typed, ty: Type) -> Id {
        if operand.ty.scalar().is_some_and(|scalar| scalar.bits() != 32) {
            return self.missing(ty, Need::Missing("counts of the bits of 64-bit numbers"));
        }
        // wgpu takes the result to have the operand's type, whatever the instruction says.
        let own = if self.flavor == Flavor::Wgpu { operand.ty } else { ty };
        let count = match builtin {
            Builtin::BitCount => self.compute(Op::BitCount, own, &[operand.id]),
            Builtin::FindLSB => self.extended(Glsl::FindILsb, own, &[operand.id]),
            _ => {
                self.extended(by_kind(operand.ty, [Glsl::FindUMsb, Glsl::FindSMsb, Glsl::FindUMsb]), own, &[operand.id])
            }
        };
        self.convert(count, own, ty)
    }

    /// A function whose instruction gives a pair, of which one or both go to `out` arguments.
    fn two_results(&mut self, expr: ExprId, builtin: Builtin, arguments: &[ExprId]) -> Id {
        use Builtin::*;
        let (inputs, outputs) = arguments.split_at(if let Modf | Frexp = builtin { 1 } else { 2 });
        let values = self.arguments(expr, inputs);
        let places: Vec<_> = outputs.iter().map(|&output| self.place(output)).collect();
        let first = self.shader.exprs[inputs[0]].ty;
        let second = if builtin == Frexp { first.with_scalar(Scalar::Int) } else { first };
        let results = match builtin {
            Modf if self.flavor == Flavor::Wgpu => self.fraction_and_whole(first, values[0]),
            Frexp if self.flavor == Flavor::Wgpu => self.significand_and_exponent(first, values[0]),
            Modf | Frexp => {
                let (operands, count) =
                    self.extended_operands(if builtin == Modf { Glsl::ModfStruct } else { Glsl::FrexpStruct }, &values);
                self.pair(Op::ExtInst, [first, second], &operands[..count])
            }
            _ if self.flavor == Flavor::Wgpu => self.wide_arithmetic(builtin, first, values[0], values[1]),
            UaddCarry => self.pair(Op::IAddCarry, [first; 2], &values),
            UsubBorrow => self.pair(Op::ISubBorrow, [first; 2], &values),
            UmulExtended => self.pair(Op::UMulExtended, [first; 2], &values),
            _ => self.pair(Op::SMulExtended, [first; 2], &values),
        };
        for (place, result) in places.iter().zip([results[1], results[0]]) {
            self.store_converted(place, result, second);
        }
        results[0]
    }

    /// The two results of a pure instruction that gives a struct.
    fn pair(&mut self, op: Op, types: [Type; 2], operands: &[impl crate::spirv::module::Operands]) -> [Id; 2] {
        let ty = self.pair_type(types[0], types[1]);
        let pair = self.module.pure(op, ty, operands);
        [0, 1].map(|index| self.module.extract(pair, index))
    }

    fn interpolate(&mut self, expr: ExprId, builtin: Builtin, arguments: &[ExprId]) -> Id {
        let mut place = self.place(arguments[0]);
        let swizzle = place.swizzle.take();
        let mut values = vec![self.pointer(&place)];
        values.extend(arguments.get(1).map(|&argument| self.constant_expression(argument)));
        self.locate(expr);
        let op = match builtin {
            Builtin::InterpolateAtCentroid => Some(Glsl::InterpolateAtCentroid),
            Builtin::InterpolateAtSample => Some(Glsl::InterpolateAtSample),
            Builtin::InterpolateAtOffset => Some(Glsl::InterpolateAtOffset),
            _ => None,
        };
        let value = match op {
            Some(op) => {
                let value = self.extended(op, place.ty, &values);
                self.module.require(value, Capability::InterpolationFunction)
            }
            None => {
                let op = spirv::SpvAmdShaderExplicitVertexParameterOp::InterpolateAtVertexAMD;
                self.vendor_instruction("SPV_AMD_shader_explicit_vertex_parameter", op as u32, place.ty, &values)
            }
        };
        swizzle.map_or(value, |swizzle| self.module.swizzle(value, swizzle.lanes()))
    }

    /// An instruction of the set that has the name of its extension.
    fn vendor_instruction(&mut self, set: &'static str, number: u32, ty: Type, values: &[Id]) -> Id {
        let head = [self.module.text(Op::ExtInstImport, set).into(), number.into()];
        let operands: Vec<Operand> = head.into_iter().chain(values.iter().map(|&value| value.into())).collect();
        let ty = self.ty(ty);
        let id = self.module.effect(Op::ExtInst, ty, &operands);
        let extension = if set.starts_with("NonSemantic.") { "SPV_KHR_non_semantic_info" } else { set };
        self.module.require(id, Need::Extension(extension))
    }
}
