//! Subgroup functions, and the others that involve more than their arguments: `EmitVertex`, interlocks and clocks.
//!
//! ```glsl
//! subgroupAdd(x)
//! // becomes
//! %1 = OpGroupNonUniformFAdd %float %Subgroup Reduce %x
//! ```

use spirv::{Capability, GroupOperation, Op, Scope, SpvAmdShaderBallotOp as Amd};

use crate::back::spirv::module::{Id, Need, Operand};
use crate::back::spirv::writer::Writer;
use crate::back::spirv::writer::operator::by_scalar_kind;
use crate::ir::{ExprId, LayoutGroup, LayoutKey, Scalar, Storage, Type};
use crate::language::builtins::{Combine, Group, Scan, Subgroup};

/// An instruction that involves other invocations or the pipeline, and the operands that it has besides the arguments.
pub struct InvocationOp {
    op: Op,
    capability: Capability,
    scope: Option<Scope>,
    operation: Option<GroupOperation>,
    /// A constant after the arguments.
    last: Option<u32>,
}

impl InvocationOp {
    pub fn new(op: Op, capability: Capability) -> InvocationOp {
        InvocationOp { op, capability, scope: None, operation: None, last: None }
    }

    pub fn at(self, scope: Scope) -> InvocationOp {
        InvocationOp { scope: Some(scope), ..self }
    }

    /// The instruction for `operation` on values of type `ty`.
    #[rustfmt::skip]
    pub fn of_subgroup(operation: Subgroup, ty: Type) -> InvocationOp {
        use {Capability::*, Subgroup::*};
        let on = |op, capability| InvocationOp::new(op, capability).at(Scope::Subgroup);
        let over = |op, capability, scan| InvocationOp { operation: Some(group_operation(scan)), ..on(op, capability) };
        let swap = |direction| InvocationOp { last: Some(direction), ..on(Op::GroupNonUniformQuadSwap, GroupNonUniformQuad) };
        match operation {
            Elect => on(Op::GroupNonUniformElect, GroupNonUniform),
            All => on(Op::GroupNonUniformAll, GroupNonUniformVote),
            Any => on(Op::GroupNonUniformAny, GroupNonUniformVote),
            AllEqual => on(Op::GroupNonUniformAllEqual, GroupNonUniformVote),
            Broadcast => on(Op::GroupNonUniformBroadcast, GroupNonUniformBallot),
            BroadcastFirst => on(Op::GroupNonUniformBroadcastFirst, GroupNonUniformBallot),
            Ballot => on(Op::GroupNonUniformBallot, GroupNonUniformBallot),
            InverseBallot => on(Op::GroupNonUniformInverseBallot, GroupNonUniformBallot),
            BallotBitExtract => on(Op::GroupNonUniformBallotBitExtract, GroupNonUniformBallot),
            BallotBitCount(scan) => over(Op::GroupNonUniformBallotBitCount, GroupNonUniformBallot, scan),
            BallotFindLsb => on(Op::GroupNonUniformBallotFindLSB, GroupNonUniformBallot),
            BallotFindMsb => on(Op::GroupNonUniformBallotFindMSB, GroupNonUniformBallot),
            Shuffle => on(Op::GroupNonUniformShuffle, GroupNonUniformShuffle),
            ShuffleXor => on(Op::GroupNonUniformShuffleXor, GroupNonUniformShuffle),
            ShuffleUp => on(Op::GroupNonUniformShuffleUp, GroupNonUniformShuffleRelative),
            ShuffleDown => on(Op::GroupNonUniformShuffleDown, GroupNonUniformShuffleRelative),
            Rotate | ClusteredRotate => on(Op::GroupNonUniformRotateKHR, GroupNonUniformRotateKHR),
            Combine(how, scan @ Scan::Clustered) => over(combination(how, ty), GroupNonUniformClustered, scan),
            Combine(how, scan) => over(combination(how, ty), GroupNonUniformArithmetic, scan),
            QuadBroadcast => on(Op::GroupNonUniformQuadBroadcast, GroupNonUniformQuad),
            QuadSwapHorizontal => swap(0),
            QuadSwapVertical => swap(1),
            QuadSwapDiagonal => swap(2),
            QuadAll => InvocationOp::new(Op::GroupNonUniformQuadAllKHR, QuadControlKHR),
            QuadAny => InvocationOp::new(Op::GroupNonUniformQuadAnyKHR, QuadControlKHR),
        }
    }
}

fn group_operation(scan: Scan) -> GroupOperation {
    match scan {
        Scan::Reduce => GroupOperation::Reduce,
        Scan::Inclusive => GroupOperation::InclusiveScan,
        Scan::Exclusive => GroupOperation::ExclusiveScan,
        Scan::Clustered => GroupOperation::ClusteredReduce,
    }
}

fn combination(how: Combine, ty: Type) -> Op {
    use Op::*;
    let logical = |logical, bitwise| if ty.scalar() == Some(Scalar::Bool) { logical } else { bitwise };
    match how {
        Combine::Add => by_scalar_kind(ty, [GroupNonUniformFAdd, GroupNonUniformIAdd, GroupNonUniformIAdd]),
        Combine::Mul => by_scalar_kind(ty, [GroupNonUniformFMul, GroupNonUniformIMul, GroupNonUniformIMul]),
        Combine::Min => by_scalar_kind(ty, [GroupNonUniformFMin, GroupNonUniformSMin, GroupNonUniformUMin]),
        Combine::Max => by_scalar_kind(ty, [GroupNonUniformFMax, GroupNonUniformSMax, GroupNonUniformUMax]),
        Combine::And => logical(GroupNonUniformLogicalAnd, GroupNonUniformBitwiseAnd),
        Combine::Or => logical(GroupNonUniformLogicalOr, GroupNonUniformBitwiseOr),
        Combine::Xor => logical(GroupNonUniformLogicalXor, GroupNonUniformBitwiseXor),
    }
}

impl Writer<'_> {
    /// Evaluates the arguments of the call `expr`, each as a constant if it can be one.
    fn constant_arguments(&mut self, expr: ExprId, arguments: &[ExprId]) -> Vec<Id> {
        self.set_span_and_precision(expr);
        let values = arguments.iter().map(|&argument| self.constant_expression(argument)).collect();
        self.set_span_and_precision(expr);
        values
    }

    /// A function of the extensions that came before subgroups: `GL_ARB_shader_group_vote`, `GL_ARB_shader_ballot` and
    /// `GL_AMD_shader_ballot`.
    pub(super) fn group(&mut self, expr: ExprId, operation: Group, arguments: &[ExprId]) -> Id {
        let (vote, ballot) = (Capability::SubgroupVoteKHR, Capability::SubgroupBallotKHR);
        let mut amd = |op: Amd| self.vendor_call(expr, "SPV_AMD_shader_ballot", op as u32, arguments);
        let (op, capability) = match operation {
            Group::Any => (Op::SubgroupAnyKHR, vote),
            Group::All => (Op::SubgroupAllKHR, vote),
            Group::AllEqual => (Op::SubgroupAllEqualKHR, vote),
            Group::Ballot => (Op::SubgroupBallotKHR, ballot),
            Group::ReadInvocation => (Op::SubgroupReadInvocationKHR, ballot),
            Group::ReadFirstInvocation => (Op::SubgroupFirstInvocationKHR, ballot),
            Group::Swizzle => return amd(Amd::SwizzleInvocationsAMD),
            Group::SwizzleMasked => return amd(Amd::SwizzleInvocationsMaskedAMD),
            Group::WriteInvocation => return amd(Amd::WriteInvocationAMD),
            Group::MaskedBitCount => return amd(Amd::MbcntAMD),
        };
        self.write_invocation_op(expr, InvocationOp::new(op, capability), arguments)
    }

    /// Writes the call `expr` as an instruction of an extension's own set.
    pub(super) fn vendor_call(&mut self, expr: ExprId, set: &'static str, number: u32, arguments: &[ExprId]) -> Id {
        let values = self.constant_arguments(expr, arguments);
        self.vendor_instruction(set, number, self.shader.exprs[expr].ty, &values)
    }

    /// Writes the call `expr` as an instruction that is never merged with another or moved.
    pub(super) fn write_invocation_op(&mut self, expr: ExprId, instruction: InvocationOp, arguments: &[ExprId]) -> Id {
        let (ty, values) = (self.shader.exprs[expr].ty, self.constant_arguments(expr, arguments));
        let mut operands = Vec::new();
        if let Some(scope) = instruction.scope {
            operands.push(Operand::Id(self.uint(scope as u32)));
        }
        operands.extend(instruction.operation.map(|operation| Operand::Literal(operation as u32)));
        operands.extend(values.iter().copied().chain(instruction.last.map(|last| self.uint(last))).map(Operand::Id));
        let spirv_type = match (instruction.op, ty) {
            (_, Type::Void) => Id::NONE,
            // `ballotARB` gives a `uint64_t`, and the instruction four words.
            (Op::SubgroupBallotKHR, _) => self.ty(Type::Vector(Scalar::Uint, 4)),
            _ => self.ty(ty),
        };
        let id = self.module.effect(instruction.op, spirv_type, &operands);
        self.module.require(id, instruction.capability);
        match instruction.op {
            Op::SubgroupBallotKHR => return self.low_64_bits(id),
            // Before SPIR-V 1.5, the invocation to read from must be a constant.
            Op::GroupNonUniformBroadcast | Op::GroupNonUniformQuadBroadcast if !self.module.is_global(values[1]) => {
                self.module.require(id, Need::Version(5));
            }
            // SPIR-V wants an execution mode for the interlock, where GLSL has a default.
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
