//! Calls of built-in functions. Those that have a polyfill do not get here.

use std::borrow::Cow;

use glasswing_reflect::vocabulary::WgpuFeature;

use super::constant::Typing;
use super::expression::Precedence;
use super::writer::Writer;
use crate::ir::*;
use crate::language::Stage;
use crate::language::builtins::*;

/// What the types of a refused lookup do not tell.
const LOOKUP_RULES: &str = " with these values: an offset is a constant from -8 to 7, a depth texture is read at the \
    level that is implicit or 0, and an integer one by `texelFetch`";

impl Writer<'_, '_> {
    pub fn builtin(&mut self, builtin: Builtin, arguments: &[ExprId], ty: Type) -> Precedence {
        let name = match builtin.operation() {
            Operation::Math(Math::Not) => return self.prefix("!", arguments[0]),
            Operation::Compare(comparison) => return self.infix(comparison.into(), arguments[0], arguments[1]),
            Operation::Math(function) => self.math(function, arguments, ty),
            Operation::Geometry(function) => geometry(function).map(|name| Spelling::Call(name.into())),
            Operation::Bitcast => {
                Some(Spelling::Call(format!("bitcast<{}>", self.text_of(|writer| writer.ty(ty))).into()))
            }
            Operation::Pack(field) => Some(Spelling::Call(format!("pack{}", packing(field)).into())),
            Operation::Unpack(field) => Some(Spelling::Call(format!("unpack{}", packing(field)).into())),
            Operation::Derivative(direction, accuracy) => self.derivative(direction, accuracy, arguments[0]),
            Operation::Lookup(lookup) => self.lookup(lookup, arguments).then_some(Spelling::Written),
            Operation::Image(access) => self.image_access(access, arguments, ty).then_some(Spelling::Written),
            Operation::Atomic(Atomic::Min | Atomic::Max) if ty.scalar().is_some_and(Scalar::is_float) => None,
            Operation::Atomic(operation) => atomic(operation).map(|name| {
                self.atomic(name, arguments[0], arguments.get(1).copied().filter(|_| operation != Atomic::Load));
                Spelling::Written
            }),
            Operation::Barrier(barrier) => self.barrier(barrier).map(|name| Spelling::Call(name.into())),
            Operation::Subgroup(function) => self.subgroup(function, arguments).map(|name| {
                // The value's type has nothing to do with that of the lane's number.
                self.out.extend([name, "("]);
                for (index, &argument) in arguments.iter().enumerate() {
                    self.argument(argument, index + 1 == arguments.len(), Typing::Concrete);
                }
                self.put(")");
                Spelling::Written
            }),
            Operation::TwoResults(_)
            | Operation::Interpolate(_)
            | Operation::TexelsResident
            | Operation::Counter(_)
            | Operation::ShaderCall(_)
            | Operation::RayQuery(_)
            | Operation::HitObject(_)
            | Operation::SetMeshOutputs
            | Operation::EmitMeshTasks
            | Operation::Cooperative(_)
            | Operation::Tensor(_)
            | Operation::IntegerDot
            | Operation::SaturatedConvert
            | Operation::PackCompact(..)
            | Operation::UnpackCompact(..)
            | Operation::BitcastExtract
            | Operation::TileRead(_)
            | Operation::Assume
            | Operation::Expect
            | Operation::Abort
            | Operation::BeginInterlock
            | Operation::EndInterlock
            | Operation::EmitVertex
            | Operation::EndPrimitive
            | Operation::Clock
            | Operation::RealtimeClock
            | Operation::Group(_)
            | Operation::IsHelperInvocation
            | Operation::Noise
            | Operation::FixedTransform
            | Operation::RgbToYuv
            | Operation::YuvToRgb
            | Operation::Printf
            | Operation::Nonuniform => None,
        };
        match name {
            Some(Spelling::Call(name)) => self.call_with(&name, arguments),
            Some(Spelling::Written) => {}
            None => {
                let types = arguments
                    .iter()
                    .map(|&argument| self.shader.type_name(self.shader.exprs[argument].ty, self.context.names));
                let call = format!("`{}({})`", builtin.name(), Vec::from_iter(types).join(", "));
                self.refuse(&(call + if builtin.lookup().is_some() { LOOKUP_RULES } else { "" }));
            }
        }
        Precedence::Primary
    }

    /// Writes a call whose result is not used. Only so does wgpu take an atomic operation on an image.
    pub fn unused(&mut self, call: ExprId) {
        self.is_result_unused = matches!(self.shader.exprs[call].kind.operation(), Some(Operation::Image(_)));
        self.expr(call, Typing::Concrete);
    }

    fn math(&mut self, function: Math, arguments: &[ExprId], ty: Type) -> Option<Spelling> {
        use Math::*;
        let (first, last) = (self.shader.exprs[arguments[0]].ty, self.shader.exprs[*arguments.last()?].ty);
        let scalar = first.scalar()?;
        let name = match function {
            Radians => "radians",
            Degrees => "degrees",
            Sin => "sin",
            Cos => "cos",
            Tan => "tan",
            Asin => "asin",
            Acos => "acos",
            Atan if arguments.len() == 2 => "atan2",
            Atan => "atan",
            Sinh => "sinh",
            Cosh => "cosh",
            Tanh => "tanh",
            Asinh => "asinh",
            Acosh => "acosh",
            Atanh => "atanh",
            Pow => "pow",
            Exp => "exp",
            Log => "log",
            Exp2 => "exp2",
            Log2 => "log2",
            Sqrt => "sqrt",
            InverseSqrt => "inverseSqrt",
            Abs => "abs",
            Sign => "sign",
            Floor => "floor",
            Ceil => "ceil",
            Fract => "fract",
            Trunc => "trunc",
            Round | RoundEven => "round",
            Min => "min",
            Max => "max",
            Clamp => "clamp",
            Mix if last.scalar() == Some(Scalar::Bool) => "select",
            Mix => "mix",
            Step => "step",
            Smoothstep => "smoothstep",
            Fma => "fma",
            Ldexp if last.scalar() == Some(Scalar::Int) => "ldexp",
            BitfieldReverse if scalar.bits() == 32 => "reverseBits",
            BitfieldExtract if scalar.bits() == 32 => return Some(self.bit_field("extractBits", arguments)),
            BitfieldInsert if scalar.bits() == 32 => return Some(self.bit_field("insertBits", arguments)),
            BitCount if scalar.bits() == 32 => return Some(self.bit_position("countOneBits", arguments[0], ty)),
            FindLsb if scalar.bits() == 32 => return Some(self.bit_position("firstTrailingBit", arguments[0], ty)),
            FindMsb if scalar.bits() == 32 => return Some(self.bit_position("firstLeadingBit", arguments[0], ty)),
            Ldexp | BitfieldReverse | BitfieldExtract | BitfieldInsert | BitCount | FindLsb | FindMsb => return None,
            Mod | Min3 | Max3 | Mid3 | IsNan | IsInf | Multiply | Not => return None,
        };
        Some(Spelling::Call(name.into()))
    }

    /// WGSL takes the offset and the count of the field unsigned.
    fn bit_field(&mut self, name: &str, arguments: &[ExprId]) -> Spelling {
        self.out.extend([name, "("]);
        if let [values @ .., offset, count] = arguments {
            values.iter().for_each(|&value| self.argument(value, false, Typing::Suffixed));
            self.converted(*offset, Type::UINT);
            self.put(", ");
            self.converted(*count, Type::UINT);
        }
        self.put(")");
        Spelling::Written
    }

    /// WGSL's result has the type of the argument, and GLSL's is signed.
    fn bit_position(&mut self, name: &str, value: ExprId, ty: Type) -> Spelling {
        let start = self.out.len();
        self.call_with(name, &[value]);
        if self.shader.exprs[value].ty != ty {
            self.convert_written(start, ty);
        }
        Spelling::Written
    }

    /// Converts what has been written since `start`.
    pub fn convert_written(&mut self, start: usize, ty: Type) {
        let constructor = self.text_of(|writer| writer.ty(ty));
        self.enclose(start);
        self.out.insert_str(start, &constructor);
    }

    fn derivative(&mut self, direction: Derivative, accuracy: Accuracy, value: ExprId) -> Option<Spelling> {
        if !self.is_fragment() || self.shader.exprs[value].ty.scalar() != Some(Scalar::Float) {
            return None;
        }
        self.take_derivative();
        self.put(match direction {
            Derivative::X => "dpdx",
            Derivative::Y => "dpdy",
            Derivative::Width => "fwidth",
        });
        Some(Spelling::Call(Cow::Borrowed(match accuracy {
            Accuracy::Either => "",
            Accuracy::Fine => "Fine",
            Accuracy::Coarse => "Coarse",
        })))
    }

    pub fn atomic(&mut self, name: &str, memory: ExprId, value: Option<ExprId>) {
        self.out.extend([name, "(&"]);
        self.place(memory);
        if let Some(value) = value {
            self.put(", ");
            self.expr(value, Typing::Concrete);
        }
        self.put(")");
    }

    /// `lower::wgsl::barriers` has left only these, and a memory barrier only beside a `barrier()`.
    fn barrier(&mut self, barrier: Barrier) -> Option<&'static str> {
        Some(match barrier {
            _ if self.shader.language.stage != Stage::Compute => return None,
            Barrier::WorkGroup => "workgroupBarrier",
            Barrier::Memory(Memory::Images, _) => "textureBarrier",
            Barrier::Memory(..) => "storageBarrier",
            Barrier::Subgroup => {
                self.require(WgpuFeature::Subgroup);
                self.require(WgpuFeature::SubgroupBarrier);
                "subgroupBarrier"
            }
            Barrier::Control | Barrier::Arrive | Barrier::Wait => return None,
        })
    }

    fn subgroup(&mut self, function: Subgroup, arguments: &[ExprId]) -> Option<&'static str> {
        use Subgroup::*;
        self.require(WgpuFeature::Subgroup);
        if self.shader.language.stage == Stage::Vertex {
            self.require(WgpuFeature::SubgroupVertex);
        }
        let is_number = self.shader.exprs[*arguments.first()?].ty.scalar() != Some(Scalar::Bool);
        Some(match function {
            All => "subgroupAll",
            Any => "subgroupAny",
            Ballot => "subgroupBallot",
            _ if !is_number => return None,
            Broadcast if self.is_literal(arguments[1]) => "subgroupBroadcast",
            Broadcast | Shuffle => "subgroupShuffle",
            BroadcastFirst => "subgroupBroadcastFirst",
            ShuffleXor => "subgroupShuffleXor",
            ShuffleUp => "subgroupShuffleUp",
            ShuffleDown => "subgroupShuffleDown",
            Combine(operation, scan) => return combination(operation, scan),
            QuadAll | QuadAny => return None,
            QuadBroadcast => "quadBroadcast",
            QuadSwapHorizontal => "quadSwapX",
            QuadSwapVertical => "quadSwapY",
            QuadSwapDiagonal => "quadSwapDiagonal",
            Elect | AllEqual | InverseBallot | BallotBitExtract | BallotBitCount(_) | BallotFindLsb | BallotFindMsb
            | Rotate | ClusteredRotate => return None,
        })
    }
}

/// How a built-in function that WGSL has is written.
enum Spelling {
    /// As a call of this name, with the same arguments.
    Call(Cow<'static, str>),
    /// It needed more, and that is done.
    Written,
}

fn geometry(function: Geometry) -> Option<&'static str> {
    Some(match function {
        Geometry::Length => "length",
        Geometry::Distance => "distance",
        Geometry::Dot => "dot",
        Geometry::Cross => "cross",
        Geometry::Normalize => "normalize",
        Geometry::FaceForward => "faceForward",
        Geometry::Reflect => "reflect",
        Geometry::Refract => "refract",
        Geometry::Transpose => "transpose",
        Geometry::Determinant => "determinant",
        Geometry::Any => "any",
        Geometry::All => "all",
        Geometry::OuterProduct | Geometry::Inverse => return None,
    })
}

fn packing(field: Field) -> &'static str {
    match field {
        Field::Unorm8 => "4x8unorm",
        Field::Snorm8 => "4x8snorm",
        Field::Unorm16 => "2x16unorm",
        Field::Snorm16 => "2x16snorm",
        Field::Half => "2x16float",
    }
}

fn atomic(operation: Atomic) -> Option<&'static str> {
    Some(match operation {
        Atomic::Add => "atomicAdd",
        Atomic::Min => "atomicMin",
        Atomic::Max => "atomicMax",
        Atomic::And => "atomicAnd",
        Atomic::Or => "atomicOr",
        Atomic::Xor => "atomicXor",
        Atomic::Exchange => "atomicExchange",
        Atomic::Load => "atomicLoad",
        Atomic::Store => "atomicStore",
        // It is a statement.
        Atomic::CompSwap => return None,
    })
}

fn combination(operation: Combine, scan: Scan) -> Option<&'static str> {
    Some(match (operation, scan) {
        (Combine::Add, Scan::Reduce) => "subgroupAdd",
        (Combine::Mul, Scan::Reduce) => "subgroupMul",
        (Combine::Min, Scan::Reduce) => "subgroupMin",
        (Combine::Max, Scan::Reduce) => "subgroupMax",
        (Combine::And, Scan::Reduce) => "subgroupAnd",
        (Combine::Or, Scan::Reduce) => "subgroupOr",
        (Combine::Xor, Scan::Reduce) => "subgroupXor",
        (Combine::Add, Scan::Inclusive) => "subgroupInclusiveAdd",
        (Combine::Mul, Scan::Inclusive) => "subgroupInclusiveMul",
        (Combine::Add, Scan::Exclusive) => "subgroupExclusiveAdd",
        (Combine::Mul, Scan::Exclusive) => "subgroupExclusiveMul",
        _ => return None,
    })
}
