//! Atomic operations and barriers.
//!
//! ```glsl
//! atomicAdd(n, 2u);
//! barrier();
//! // becomes, with constants for the scopes and semantics,
//! %1 = OpAtomicIAdd %uint %n %Device %Relaxed %uint_2
//!      OpControlBarrier %Workgroup %Workgroup %AcquireRelease_WorkgroupMemory
//! ```

use spirv::{Capability, MemorySemantics as Semantics, Op, Scope};

use crate::back::spirv::module::{Id, operands};
use crate::back::spirv::writer::operator::by_scalar_kind;
use crate::back::spirv::writer::{BufferModel, Writer};
use crate::ir::eval::{self, Mode};
use crate::ir::{ExprId, Flags, Scalar, Type};
use crate::language::Stage;
use crate::language::builtins::{Atomic, Barrier, Memory, Visibility};

/// The instruction for `operation` on a `scalar`, and the capability that it needs.
fn instruction(operation: Atomic, scalar: Scalar) -> (Op, Capability) {
    use spirv::{Capability::*, Op::*};
    let ops = match operation {
        Atomic::Add => [AtomicFAddEXT, AtomicIAdd, AtomicIAdd],
        Atomic::Min => [AtomicFMinEXT, AtomicSMin, AtomicUMin],
        Atomic::Max => [AtomicFMaxEXT, AtomicSMax, AtomicUMax],
        Atomic::And => [AtomicAnd; 3],
        Atomic::Or => [AtomicOr; 3],
        Atomic::Xor => [AtomicXor; 3],
        Atomic::Exchange => [AtomicExchange; 3],
        Atomic::CompSwap => [AtomicCompareExchange; 3],
        Atomic::Load => [AtomicLoad; 3],
        Atomic::Store => [AtomicStore; 3],
    };
    let capability = match (operation, scalar) {
        (_, Scalar::Int64 | Scalar::Uint64) => Int64Atomics,
        (Atomic::Add, Scalar::Float16) => AtomicFloat16AddEXT,
        (Atomic::Add, Scalar::Float) => AtomicFloat32AddEXT,
        (Atomic::Add, Scalar::Double) => AtomicFloat64AddEXT,
        (Atomic::Min | Atomic::Max, Scalar::Float16) => AtomicFloat16MinMaxEXT,
        (Atomic::Min | Atomic::Max, Scalar::Float) => AtomicFloat32MinMaxEXT,
        (Atomic::Min | Atomic::Max, Scalar::Double) => AtomicFloat64MinMaxEXT,
        _ => Shader,
    };
    (by_scalar_kind(Type::Scalar(scalar), ops), capability)
}

/// What an atomic operation works on.
pub struct AtomicTarget {
    pub pointer: Id,
    pub scalar: Scalar,
    /// Its memory qualifiers.
    pub flags: Flags,
}

impl Writer<'_> {
    pub(super) fn atomic_on_memory(&mut self, expr: ExprId, operation: Atomic, arguments: &[ExprId]) -> Id {
        let chain = self.access_chain(arguments[0]);
        let pointer = self.pointer(&chain);
        let target = AtomicTarget { pointer, scalar: chain.ty.scalar().unwrap_or(Scalar::Uint), flags: chain.flags };
        self.atomic(expr, operation, target, &arguments[1..])
    }

    /// The arguments are the values, then perhaps the scope and semantics of `GL_KHR_memory_scope_semantics`.
    pub(super) fn atomic(&mut self, expr: ExprId, operation: Atomic, target: AtomicTarget, arguments: &[ExprId]) -> Id {
        let AtomicTarget { pointer, scalar, flags } = target;
        let (value_count, semantics_count) = match operation {
            Atomic::Load => (0, 1),
            Atomic::CompSwap => (2, 2),
            _ => (1, 1),
        };
        let values = self.arguments(expr, &arguments[..value_count]);
        let stated = self.constant_words(&arguments[value_count..]);
        let mut operands = vec![pointer, self.scope(stated.first().copied().unwrap_or(self.widest_scope() as u32))];
        let is_volatile = self.buffer_model == BufferModel::MemoryModel && flags.intersects(Flags::VOLATILE);
        for index in 0..semantics_count {
            // After the scope, GLSL gives each set of semantics as two arguments, the storage classes and the ordering.
            // SPIR-V has them in one word.
            let bits = stated.iter().skip(1 + 2 * index).take(2).fold(0, |all, bits| all | bits);
            operands.push(self.semantics(bits | if is_volatile { Semantics::VOLATILE.bits() } else { 0 }));
        }
        // SPIR-V has the new value ahead of the one to compare with.
        operands.extend(values.iter().rev());
        let (op, capability) = instruction(operation, scalar);
        let ty = if operation == Atomic::Store { Id::NONE } else { self.ty(Type::Scalar(scalar)) };
        let id = self.module.effect(op, ty, &operands);
        self.module.require(id, capability)
    }

    /// The values of arguments that are scopes or semantics.
    pub(super) fn constant_words(&self, arguments: &[ExprId]) -> Vec<u32> {
        let word =
            |&argument| eval::evaluate(self.shader, argument, Mode::Defaults).and_then(|numbers| numbers[0].integer());
        arguments.iter().map(|argument| word(argument).unwrap_or(0) as u32).collect()
    }

    /// The scope of the functions that state none.
    fn widest_scope(&self) -> Scope {
        if self.buffer_model == BufferModel::MemoryModel { Scope::QueueFamily } else { Scope::Device }
    }

    fn semantics(&mut self, bits: u32) -> Id {
        // The bits from `OutputMemory` up came with the Vulkan memory model.
        if bits >= Semantics::OUTPUT_MEMORY.bits() {
            self.require_always(Capability::VulkanMemoryModel);
        }
        self.uint(bits)
    }

    pub(super) fn barrier(&mut self, barrier: Barrier, arguments: &[ExprId]) -> Id {
        let ordered = |memory: Semantics| (memory | Semantics::ACQUIRE_RELEASE).bits();
        let [buffers, shared, images] =
            [Semantics::UNIFORM_MEMORY, Semantics::WORKGROUP_MEMORY, Semantics::IMAGE_MEMORY];
        let (widest, all) = (self.widest_scope() as u32, ordered(buffers | shared | images));
        let [group, subgroup] = [Scope::Workgroup as u32, Scope::Subgroup as u32];
        let stated = self.constant_words(arguments);
        let (execution, memory, semantics) = match (barrier, stated.as_slice()) {
            (Barrier::WorkGroup, _) if self.shader.language.stage != Stage::TessControl => {
                (Some(group), group, ordered(shared))
            }
            (Barrier::WorkGroup, _) if self.buffer_model == BufferModel::MemoryModel => {
                (Some(group), group, ordered(Semantics::OUTPUT_MEMORY))
            }
            // Without the Vulkan memory model, the control barrier alone orders a control shader's outputs.
            (Barrier::WorkGroup, _) => (Some(group), Scope::Invocation as u32, 0),
            (Barrier::Subgroup, _) => (Some(subgroup), subgroup, all),
            (Barrier::Arrive, []) => (Some(group), group, (shared | Semantics::RELEASE).bits()),
            (Barrier::Wait, []) => (Some(group), group, (shared | Semantics::ACQUIRE).bits()),
            (Barrier::Control | Barrier::Arrive | Barrier::Wait, stated) => {
                (Some(stated[0]), stated[1], stated[2] | stated[3])
            }
            (Barrier::Memory(..), &[scope, storage, order]) => (None, scope, storage | order),
            (Barrier::Memory(memory, visibility), _) => {
                let scope = match visibility {
                    Visibility::Device => widest,
                    Visibility::WorkGroup => group,
                    Visibility::Subgroup => subgroup,
                };
                let semantics = match memory {
                    Memory::All => all,
                    Memory::Buffers | Memory::Counters => ordered(buffers),
                    Memory::Shared => ordered(shared),
                    Memory::Images => ordered(images),
                };
                (None, scope, semantics)
            }
        };
        if memory == subgroup || execution == Some(subgroup) {
            self.require_always(Capability::GroupNonUniform);
        }
        let [memory, semantics] = [self.scope(memory), self.semantics(semantics)];
        match execution.map(|scope| self.uint(scope)) {
            Some(execution) if let Barrier::Arrive | Barrier::Wait = barrier => {
                let op = if barrier == Barrier::Arrive {
                    Op::ControlBarrierArriveINTEL
                } else {
                    Op::ControlBarrierWaitINTEL
                };
                let id = self.module.statement(op, operands![execution, memory, semantics]);
                // The vendor's instructions have become those of this extension.
                self.module.require_raw(id, (Capability::SplitBarrierINTEL as u32, "SPV_EXT_split_barrier"))
            }
            Some(execution) => self.module.statement(Op::ControlBarrier, operands![execution, memory, semantics]),
            None => self.module.statement(Op::MemoryBarrier, operands![memory, semantics]),
        }
    }
}
