//! The built-in functions on numbers, vectors and matrices, with derivatives and interpolation.
//!
//! ```glsl
//! clamp(i, 0, 3)
//! // becomes
//! %1 = OpExtInst %int %GLSL_std_450 SClamp %i %int_0 %int_3
//! ```

use spirv::{Capability, GlslStd450Op as Glsl, Op};

use crate::back::spirv::module::Need;
use crate::back::spirv::module::{Id, IntoOperand, Operand};
use crate::back::spirv::writer::Writer;
use crate::back::spirv::writer::expression::TypedValue;
use crate::back::spirv::writer::operator::by_scalar_kind;
use crate::ir::{BinaryOp, ExprId, Scalar, Type};
use crate::language::builtins::{Accuracy, Derivative, Field, Geometry, InterpolateAt, Math, TwoResults};

/// How a built-in function maps to one instruction. "Extended" ones are those of `GLSL.std.450`.
#[derive(Clone, Copy)]
pub enum Recipe {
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
}

const MIN: [Glsl; 3] = [Glsl::FMin, Glsl::SMin, Glsl::UMin];
const MAX: [Glsl; 3] = [Glsl::FMax, Glsl::SMax, Glsl::UMax];

/// The instructions that pack and unpack `field`.
pub fn packing(field: Field) -> [Glsl; 2] {
    match field {
        Field::Unorm8 => [Glsl::PackUnorm4x8, Glsl::UnpackUnorm4x8],
        Field::Snorm8 => [Glsl::PackSnorm4x8, Glsl::UnpackSnorm4x8],
        Field::Unorm16 => [Glsl::PackUnorm2x16, Glsl::UnpackUnorm2x16],
        Field::Snorm16 => [Glsl::PackSnorm2x16, Glsl::UnpackSnorm2x16],
        Field::Half => [Glsl::PackHalf2x16, Glsl::UnpackHalf2x16],
    }
}

impl Writer<'_> {
    #[rustfmt::skip]
    pub(super) fn math(&mut self, expr: ExprId, function: Math, arguments: &[ExprId]) -> Id {
        use {Math::*, Recipe::*};
        let (ty, first) = (self.shader.exprs[expr].ty, self.shader.exprs[arguments[0]].ty);
        let recipe = match function {
            Radians => Extended(Glsl::Radians), Degrees => Extended(Glsl::Degrees),
            Sin => Extended(Glsl::Sin), Cos => Extended(Glsl::Cos), Tan => Extended(Glsl::Tan),
            Asin => Extended(Glsl::Asin), Acos => Extended(Glsl::Acos),
            Atan => Extended(if arguments.len() == 2 { Glsl::Atan2 } else { Glsl::Atan }),
            Sinh => Extended(Glsl::Sinh), Cosh => Extended(Glsl::Cosh), Tanh => Extended(Glsl::Tanh),
            Asinh => Extended(Glsl::Asinh), Acosh => Extended(Glsl::Acosh), Atanh => Extended(Glsl::Atanh),
            Pow => Extended(Glsl::Pow), Exp => Extended(Glsl::Exp), Log => Extended(Glsl::Log),
            Exp2 => Extended(Glsl::Exp2), Log2 => Extended(Glsl::Log2),
            Sqrt => Extended(Glsl::Sqrt), InverseSqrt => Extended(Glsl::InverseSqrt),
            Abs => Extended(by_scalar_kind(first, [Glsl::FAbs, Glsl::SAbs, Glsl::SAbs])),
            Sign => Extended(by_scalar_kind(first, [Glsl::FSign, Glsl::SSign, Glsl::SSign])),
            Floor => Extended(Glsl::Floor), Ceil => Extended(Glsl::Ceil), Fract => Extended(Glsl::Fract),
            Trunc => Extended(Glsl::Trunc), Round => Extended(Glsl::Round), RoundEven => Extended(Glsl::RoundEven),
            Mod => Each(Op::FMod),
            Min => ExtendedEach(by_scalar_kind(first, MIN)),
            Max => ExtendedEach(by_scalar_kind(first, MAX)),
            Clamp => ExtendedEach(by_scalar_kind(first, [Glsl::FClamp, Glsl::SClamp, Glsl::UClamp])),
            Mix if self.shader.exprs[arguments[2]].ty.component() == Some(Scalar::Bool) => {
                let values = self.arguments(expr, arguments);
                return self.select(values[2], values[1], values[0]);
            }
            Mix => ExtendedEach(Glsl::FMix),
            Step => ExtendedEach(Glsl::Step), Smoothstep => ExtendedEach(Glsl::SmoothStep),
            IsNan => Core(Op::IsNan), IsInf => Core(Op::IsInf),
            Fma => Extended(Glsl::Fma), Ldexp => Extended(Glsl::Ldexp),
            Multiply => Each(Op::FMul), Not => Core(Op::LogicalNot),
            BitfieldExtract => Core(by_scalar_kind(first, [Op::BitFieldUExtract, Op::BitFieldSExtract, Op::BitFieldUExtract])),
            BitfieldInsert => Core(Op::BitFieldInsert), BitfieldReverse => Core(Op::BitReverse),
            Min3 | Max3 | Mid3 => {
                let values = self.arguments(expr, arguments);
                return self.min_max_mid3(function, ty, [values[0], values[1], values[2]]);
            }
            BitCount | FindLsb | FindMsb => {
                let operand = self.typed(arguments[0]);
                self.set_span_and_precision(expr);
                return self.count_bits(function, operand, ty);
            }
        };
        self.apply(expr, recipe, arguments)
    }

    pub(super) fn geometry(&mut self, expr: ExprId, function: Geometry, arguments: &[ExprId]) -> Id {
        use {Geometry::*, Recipe::*};
        let (ty, first) = (self.shader.exprs[expr].ty, self.shader.exprs[arguments[0]].ty);
        let recipe = match function {
            Length => Extended(Glsl::Length),
            Distance => Extended(Glsl::Distance),
            // `OpDot` takes only vectors.
            Dot => Core(if let Type::Scalar(_) = first { Op::FMul } else { Op::Dot }),
            Cross => Extended(Glsl::Cross),
            Normalize => Extended(Glsl::Normalize),
            FaceForward => Extended(Glsl::FaceForward),
            Reflect => Extended(Glsl::Reflect),
            Refract => Extended(Glsl::Refract),
            OuterProduct => Core(Op::OuterProduct),
            Transpose => Core(Op::Transpose),
            Determinant => Extended(Glsl::Determinant),
            Inverse => Extended(Glsl::MatrixInverse),
            Any => Core(Op::Any),
            All => Core(Op::All),
        };
        let mut values = self.arguments(expr, arguments);
        if ty == Type::Scalar(Scalar::BFloat16) {
            return self.bfloat_dot(first, &values);
        }
        self.write_recipe(recipe, first, ty, &mut values)
    }

    /// `dot` is the only arithmetic on `bfloat16_t`, so that of two scalars goes through `float`.
    fn bfloat_dot(&mut self, operand: Type, values: &[Id]) -> Id {
        let ty = Type::Scalar(Scalar::BFloat16);
        if operand == ty {
            let wide = [0, 1].map(|index| self.convert(values[index], ty, Type::FLOAT));
            let product = self.compute(Op::FMul, Type::FLOAT, &wide);
            return self.convert(product, Type::FLOAT, ty);
        }
        let id = self.compute(Op::Dot, ty, values);
        self.module.require(id, Capability::BFloat16DotProductKHR)
    }

    pub(super) fn bitcast(&mut self, expr: ExprId, arguments: &[ExprId]) -> Id {
        let (ty, operand) = (self.shader.exprs[expr].ty, self.typed(arguments[0]));
        self.set_span_and_precision(expr);
        self.compute(Op::Bitcast, ty, &[operand.id])
    }

    /// Writes the call `expr` by `recipe`.
    pub(super) fn apply(&mut self, expr: ExprId, recipe: Recipe, arguments: &[ExprId]) -> Id {
        // No such function has more arguments, and this is too hot to allocate.
        let mut values = [Id::NONE; 4];
        for index in 0..arguments.len() {
            values[index] = self.value(arguments[index]);
        }
        self.set_span_and_precision(expr);
        let (first, ty) = (self.shader.exprs[arguments[0]].ty, self.shader.exprs[expr].ty);
        self.write_recipe(recipe, first, ty, &mut values[..arguments.len()])
    }

    /// Writes the instruction of `recipe`. `first` is the type of the first argument, and `ty` that of the result.
    fn write_recipe(&mut self, recipe: Recipe, first: Type, ty: Type, values: &mut [Id]) -> Id {
        match recipe {
            Recipe::Core(op) => self.compute(op, ty, values),
            Recipe::Each(op) => self.componentwise(op, ty, values),
            Recipe::Operator(op) => self.compute(self.opcode(op, first), ty, values),
            Recipe::Extended(op) => self.extended(op, ty, values),
            Recipe::ExtendedEach(op) => {
                values.iter_mut().for_each(|value| *value = self.spread(*value, ty));
                self.extended(op, ty, values)
            }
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

    pub(in crate::back::spirv::writer) fn extended(&mut self, op: Glsl, ty: Type, values: &[Id]) -> Id {
        let (operands, count) = self.extended_operands(op, values);
        self.compute(Op::ExtInst, ty, &operands[..count])
    }

    pub(super) fn derivative(
        &mut self,
        expr: ExprId,
        direction: Derivative,
        accuracy: Accuracy,
        operand: ExprId,
    ) -> Id {
        let [either, fine, coarse] = match direction {
            Derivative::X => [Op::DPdx, Op::DPdxFine, Op::DPdxCoarse],
            Derivative::Y => [Op::DPdy, Op::DPdyFine, Op::DPdyCoarse],
            Derivative::Width => [Op::Fwidth, Op::FwidthFine, Op::FwidthCoarse],
        };
        let op = match accuracy {
            Accuracy::Either => either,
            Accuracy::Fine => fine,
            Accuracy::Coarse => coarse,
        };
        let operand = self.typed(operand);
        self.set_span_and_precision(expr);
        // SPIR-V takes the derivatives of 32-bit numbers only.
        let wide = operand.ty.with_scalar(Scalar::Float);
        let value = self.convert(operand.id, operand.ty, wide);
        let result = self.compute(op, wide, &[value]);
        if accuracy != Accuracy::Either {
            self.module.require(result, Capability::DerivativeControl);
        }
        self.convert(result, wide, operand.ty)
    }

    /// `min3`, `max3` or `mid3`. What the result does not use is left out later.
    fn min_max_mid3(&mut self, function: Math, ty: Type, [a, b, c]: [Id; 3]) -> Id {
        let mut pick = |ops, a, b| self.extended(by_scalar_kind(ty, ops), ty, &[a, b]);
        let (low, high) = (pick(MIN, a, b), pick(MAX, a, b));
        match (function, pick(MIN, high, c)) {
            (Math::Min3, _) => pick(MIN, low, c),
            (Math::Max3, _) => pick(MAX, high, c),
            (_, capped) => pick(MAX, low, capped),
        }
    }

    /// `bitCount`, `findLSB` or `findMSB`.
    fn count_bits(&mut self, function: Math, operand: TypedValue, ty: Type) -> Id {
        if operand.ty.component().is_some_and(|scalar| scalar.bits() != 32) {
            return self.unsupported(ty, Need::Missing("counts of the bits of 64-bit numbers"));
        }
        match function {
            Math::BitCount => self.compute(Op::BitCount, ty, &[operand.id]),
            Math::FindLsb => self.extended(Glsl::FindILsb, ty, &[operand.id]),
            _ => {
                let op = by_scalar_kind(operand.ty, [Glsl::FindUMsb, Glsl::FindSMsb, Glsl::FindUMsb]);
                self.extended(op, ty, &[operand.id])
            }
        }
    }

    /// A function whose instruction gives a pair, of which one or both go to `out` arguments.
    pub(super) fn two_results(&mut self, expr: ExprId, function: TwoResults, arguments: &[ExprId]) -> Id {
        use TwoResults::*;
        let (inputs, outputs) = arguments.split_at(if let Modf | Frexp = function { 1 } else { 2 });
        let values = self.arguments(expr, inputs);
        let chains: Vec<_> = outputs.iter().map(|&output| self.access_chain(output)).collect();
        let first = self.shader.exprs[inputs[0]].ty;
        let second = if function == Frexp { first.with_scalar(Scalar::Int) } else { first };
        let results = match function {
            Modf | Frexp => {
                let op = if function == Modf { Glsl::ModfStruct } else { Glsl::FrexpStruct };
                let (operands, count) = self.extended_operands(op, &values);
                self.pair(Op::ExtInst, [first, second], &operands[..count])
            }
            AddCarry => self.pair(Op::IAddCarry, [first; 2], &values),
            SubBorrow => self.pair(Op::ISubBorrow, [first; 2], &values),
            MulExtended if first.component().is_some_and(Scalar::is_signed) => {
                self.pair(Op::SMulExtended, [first; 2], &values)
            }
            MulExtended => self.pair(Op::UMulExtended, [first; 2], &values),
        };
        for (chain, result) in chains.iter().zip([results[1], results[0]]) {
            self.store_converted(chain, result, second);
        }
        results[0]
    }

    /// The two results of a pure instruction that gives a struct.
    fn pair(&mut self, op: Op, types: [Type; 2], operands: &[impl IntoOperand]) -> [Id; 2] {
        let ty = self.pair_type(types[0], types[1]);
        let pair = self.module.pure(op, ty, operands);
        [0, 1].map(|index| self.module.extract(pair, index))
    }

    /// `interpolateAt*` takes a pointer to the input, so a swizzle of that applies to the result.
    pub(super) fn interpolate(&mut self, expr: ExprId, at: InterpolateAt, arguments: &[ExprId]) -> Id {
        let mut chain = self.access_chain(arguments[0]);
        let swizzle = chain.swizzle.take();
        let mut values = vec![self.pointer(&chain)];
        values.extend(arguments.get(1).map(|&argument| self.constant_expression(argument)));
        self.set_span_and_precision(expr);
        let op = match at {
            InterpolateAt::Centroid => Some(Glsl::InterpolateAtCentroid),
            InterpolateAt::Sample => Some(Glsl::InterpolateAtSample),
            InterpolateAt::Offset => Some(Glsl::InterpolateAtOffset),
            InterpolateAt::Vertex => None,
        };
        let value = match op {
            Some(op) => {
                let value = self.extended(op, chain.ty, &values);
                if chain.ty.scalar() == Some(Scalar::Float16) {
                    self.module.require(value, Need::Extension("SPV_AMD_gpu_shader_half_float"));
                }
                self.module.require(value, Capability::InterpolationFunction)
            }
            None => {
                let op = spirv::SpvAmdShaderExplicitVertexParameterOp::InterpolateAtVertexAMD;
                self.vendor_instruction("SPV_AMD_shader_explicit_vertex_parameter", op as u32, chain.ty, &values)
            }
        };
        swizzle.map_or(value, |swizzle| self.module.swizzle(value, swizzle.lanes()))
    }
}
