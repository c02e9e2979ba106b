//! The functions on groups of invocations, on primitives, and on the state of the invocation itself.

use spirv::{Capability, GroupOperation, Op, Scope, SpvAmdShaderBallotOp as Amd};

use crate::builtins::Builtin;
use crate::ir::{ExprId, LayoutGroup, LayoutKey, Scalar, Storage, Type};
use crate::spirv::module::{Id, Need, Operand};
use crate::spirv::writer::operator::by_kind;
use crate::spirv::writer::{Flavor, Writer};

/// An instruction, and the operands that it has besides the call's arguments.
struct Form {
    op: Op,
    capability: Capability,
    scope: Option<Scope>,
    operation: Option<GroupOperation>,
    /// A constant after the arguments.
    last: Option<u32>,
}

fn plain(op: Op, capability: Capability) -> Form {
    Form { op, capability, scope: None, operation: None, last: None }
}

fn subgroup(op: Op, capability: Capability) -> Form {
    Form { scope: Some(Scope::Subgroup), ..plain(op, capability) }
}

#[rustfmt::skip]
fn form(builtin: Builtin, ty: Type) -> Option<Form> {
    use {Builtin::*, Capability::*};
    let count = |operation| Form { operation: Some(operation), ..subgroup(Op::GroupNonUniformBallotBitCount, GroupNonUniformBallot) };
    let swap = |direction| Form { last: Some(direction), ..subgroup(Op::GroupNonUniformQuadSwap, GroupNonUniformQuad) };
    Some(match builtin {
        EmitVertex => plain(Op::EmitVertex, Shader),
        EndPrimitive => plain(Op::EndPrimitive, Shader),
        EmitStreamVertex => plain(Op::EmitStreamVertex, GeometryStreams),
        EndStreamPrimitive => plain(Op::EndStreamPrimitive, GeometryStreams),
        HelperInvocationEXT => plain(Op::IsHelperInvocationEXT, DemoteToHelperInvocation),
        BeginInvocationInterlockARB => plain(Op::BeginInvocationInterlockEXT, Shader),
        EndInvocationInterlockARB => plain(Op::EndInvocationInterlockEXT, Shader),
        ClockARB | Clock2x32ARB => subgroup(Op::ReadClockKHR, ShaderClockKHR),
        ClockRealtimeEXT | ClockRealtime2x32EXT => Form { scope: Some(Scope::Device), ..plain(Op::ReadClockKHR, ShaderClockKHR) },

        AnyInvocation | AnyInvocationARB => plain(Op::SubgroupAnyKHR, SubgroupVoteKHR),
        AllInvocations | AllInvocationsARB => plain(Op::SubgroupAllKHR, SubgroupVoteKHR),
        AllInvocationsEqual | AllInvocationsEqualARB => plain(Op::SubgroupAllEqualKHR, SubgroupVoteKHR),
        BallotARB => plain(Op::SubgroupBallotKHR, SubgroupBallotKHR),
        ReadInvocationARB => plain(Op::SubgroupReadInvocationKHR, SubgroupBallotKHR),
        ReadFirstInvocationARB => plain(Op::SubgroupFirstInvocationKHR, SubgroupBallotKHR),

        SubgroupElect => subgroup(Op::GroupNonUniformElect, GroupNonUniform),
        SubgroupAll => subgroup(Op::GroupNonUniformAll, GroupNonUniformVote),
        SubgroupAny => subgroup(Op::GroupNonUniformAny, GroupNonUniformVote),
        SubgroupAllEqual => subgroup(Op::GroupNonUniformAllEqual, GroupNonUniformVote),
        SubgroupBroadcast => subgroup(Op::GroupNonUniformBroadcast, GroupNonUniformBallot),
        SubgroupBroadcastFirst => subgroup(Op::GroupNonUniformBroadcastFirst, GroupNonUniformBallot),
        SubgroupBallot => subgroup(Op::GroupNonUniformBallot, GroupNonUniformBallot),
        SubgroupInverseBallot => subgroup(Op::GroupNonUniformInverseBallot, GroupNonUniformBallot),
        SubgroupBallotBitExtract => subgroup(Op::GroupNonUniformBallotBitExtract, GroupNonUniformBallot),
        SubgroupBallotBitCount => count(GroupOperation::Reduce),
        SubgroupBallotInclusiveBitCount => count(GroupOperation::InclusiveScan),
        SubgroupBallotExclusiveBitCount => count(GroupOperation::ExclusiveScan),
        SubgroupBallotFindLSB => subgroup(Op::GroupNonUniformBallotFindLSB, GroupNonUniformBallot),
        SubgroupBallotFindMSB => subgroup(Op::GroupNonUniformBallotFindMSB, GroupNonUniformBallot),
        SubgroupShuffle => subgroup(Op::GroupNonUniformShuffle, GroupNonUniformShuffle),
        SubgroupShuffleXor => subgroup(Op::GroupNonUniformShuffleXor, GroupNonUniformShuffle),
        SubgroupShuffleUp => subgroup(Op::GroupNonUniformShuffleUp, GroupNonUniformShuffleRelative),
        SubgroupShuffleDown => subgroup(Op::GroupNonUniformShuffleDown, GroupNonUniformShuffleRelative),
        SubgroupRotate | SubgroupClusteredRotate => subgroup(Op::GroupNonUniformRotateKHR, GroupNonUniformRotateKHR),
        SubgroupQuadBroadcast => subgroup(Op::GroupNonUniformQuadBroadcast, GroupNonUniformQuad),
        SubgroupQuadSwapHorizontal => swap(0),
        SubgroupQuadSwapVertical => swap(1),
        SubgroupQuadSwapDiagonal => swap(2),
        _ => return reduction(builtin.name(), ty),
    })
}

/// A reduction or scan, whose name says all: `subgroupInclusiveAdd`, or AMD's `addInvocationsInclusiveScanAMD`.
fn reduction(name: &str, ty: Type) -> Option<Form> {
    use Op::*;
    let logical = |logical, bitwise| [if ty.scalar() == Some(Scalar::Bool) { logical } else { bitwise }; 3];
    let word = match name.starts_with("subgroup") {
        true => name[name.rfind(char::is_uppercase)?..].to_lowercase(),
        false => name.split_once("Invocations")?.0.into(),
    };
    let ops = match word.as_str() {
        "add" => [GroupNonUniformFAdd, GroupNonUniformIAdd, GroupNonUniformIAdd],
        "mul" => [GroupNonUniformFMul, GroupNonUniformIMul, GroupNonUniformIMul],
        "min" => [GroupNonUniformFMin, GroupNonUniformSMin, GroupNonUniformUMin],
        "max" => [GroupNonUniformFMax, GroupNonUniformSMax, GroupNonUniformUMax],
        "and" => logical(GroupNonUniformLogicalAnd, GroupNonUniformBitwiseAnd),
        "or" => logical(GroupNonUniformLogicalOr, GroupNonUniformBitwiseOr),
        "xor" => logical(GroupNonUniformLogicalXor, GroupNonUniformBitwiseXor),
        _ => return None,
    };
    let (operation, capability) = match () {
        _ if name.contains("Inclusive") => {
            (GroupOperation::InclusiveScan, spirv::Capability::GroupNonUniformArithmetic)
        }
        _ if name.contains("Exclusive") => {
            (GroupOperation::ExclusiveScan, spirv::Capability::GroupNonUniformArithmetic)
        }
        _ if name.contains("Clustered") => {
            (GroupOperation::ClusteredReduce, spirv::Capability::GroupNonUniformClustered)
        }
        _ => (GroupOperation::Reduce, spirv::Capability::GroupNonUniformArithmetic),
    };
    Some(Form { operation: Some(operation), ..subgroup(by_kind(ty, ops), capability) })
}

impl Writer<'_> {
    pub(super) fn invocation_builtin(&mut self, expr: ExprId, builtin: Builtin, arguments: &[ExprId]) -> Id {
        use Builtin::*;
        let ty = self.shader.exprs[expr].ty;
        self.locate(expr);
        if let Some(id) = self.barrier(builtin, arguments) {
            return id;
        }
        let values: Vec<Id> = arguments.iter().map(|&argument| self.constant_expression(argument)).collect();
        self.locate(expr);
        let (set, number) = match builtin {
            DebugPrintf => ("NonSemantic.DebugPrintf", spirv::NonsemanticDebugprintfOp::DebugPrintf as u32),
            SwizzleInvocationsAMD => ("SPV_AMD_shader_ballot", Amd::SwizzleInvocationsAMD as u32),
            SwizzleInvocationsMaskedAMD => ("SPV_AMD_shader_ballot", Amd::SwizzleInvocationsMaskedAMD as u32),
            WriteInvocationAMD => ("SPV_AMD_shader_ballot", Amd::WriteInvocationAMD as u32),
            MbcntAMD => ("SPV_AMD_shader_ballot", Amd::MbcntAMD as u32),
            _ => match form(builtin, ty) {
                Some(form) => return self.write_form(form, ty, &values),
                None => return self.missing(ty, Need::Missing("such built-in function")),
            },
        };
        self.vendor_instruction(set, number, ty, &values)
    }

    fn write_form(&mut self, form: Form, ty: Type, values: &[Id]) -> Id {
        let mut operands: Vec<Operand> = form.scope.map(|scope| self.uint(scope as u32).into()).into_iter().collect();
        operands.extend(form.operation.map(|operation| Operand::Literal(operation as u32)));
        operands.extend(values.iter().copied().chain(form.last.map(|last| self.uint(last))).map(Operand::Id));
        let own_type = match (form.op, ty) {
            (_, Type::Void) => Id::NONE,
            (Op::SubgroupBallotKHR, _) => self.ty(Type::Vector(Scalar::Uint, 4)),
            _ => self.ty(ty),
        };
        let id = self.module.effect(form.op, own_type, &operands);
        self.module.require(id, form.capability);
        if self.flavor == Flavor::Wgpu && crate::spirv::wgpu::lacks_instruction(form.op, form.operation) {
            self.module.require(id, Need::Missing("such subgroup function"));
        }
        match form.op {
            Op::SubgroupBallotKHR => return self.low_64_bits(id),
            Op::GroupNonUniformBroadcast | Op::GroupNonUniformQuadBroadcast if !self.module.is_global(values[1]) => {
                self.module.require(id, Need::Version(5));
            }
            Op::BeginInvocationInterlockEXT | Op::EndInvocationInterlockEXT
                if self.shader.modes.input.choice(LayoutGroup::Interlock).is_none() =>
            {
                self.add_layout_mode(LayoutKey::PixelInterlockOrdered, 0, Storage::In);
            }
            _ => {}
        }
        id
    }
}
