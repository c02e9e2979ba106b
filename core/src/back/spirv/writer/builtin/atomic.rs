//! Atomic operations and barriers.

use spirv::{Capability, MemorySemantics as Semantics, Op, Scope};

use crate::back::spirv::module::{Id, Need, operands};
use crate::back::spirv::writer::operator::by_kind;
use crate::back::spirv::writer::{Baseline, Flavor, Writer};
use crate::ir::eval::{self, Mode};
use crate::ir::{ExprId, Flags, Scalar, Type};
use crate::language::Stage;
use crate::language::builtins::{Atomic, Barrier, Memory, Visibility};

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
    (by_kind(Type::Scalar(scalar), ops), capability)
}

impl Writer<'_> {
    pub(super) fn atomic_on_memory(&mut self, expr: ExprId, operation: Atomic, arguments: &[ExprId]) -> Id {
        let place = self.place(arguments[0]);
        let pointer = self.pointer(&place);
        if self.flavor == Flavor::Wgpu && self.is_component(&place) {
            self.module.require(pointer, Need::Missing("atomic operations on the components of vectors"));
        }
        self.atomic(expr, operation, (pointer, place.ty.scalar().unwrap_or(Scalar::Uint), place.flags), &arguments[1..])
    }

    /// An operation on what `pointer` points to. The arguments are its values, then perhaps its scope and semantics.
    pub(super) fn atomic(
        &mut self,
        expr: ExprId,
        operation: Atomic,
        (pointer, scalar, flags): (Id, Scalar, Flags),
        arguments: &[ExprId],
    ) -> Id {
        let (value_count, semantics_count) = match operation {
            Atomic::Load => (0, 1),
            Atomic::CompSwap => (2, 2),
            _ => (1, 1),
        };
        let (values, stated) = (self.arguments(expr, &arguments[..value_count]), self.words(&arguments[value_count..]));
        let mut operands = vec![pointer, self.scope(stated.first().copied().unwrap_or(self.widest_scope() as u32))];
        let is_volatile = self.baseline == Baseline::MemoryModel && flags.intersects(Flags::VOLATILE);
        for index in 0..semantics_count {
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
    fn words(&self, arguments: &[ExprId]) -> Vec<u32> {
        let word =
            |&argument| eval::evaluate(self.shader, argument, Mode::Defaults).and_then(|numbers| numbers[0].integer());
        arguments.iter().map(|argument| word(argument).unwrap_or(0) as u32).collect()
    }

    /// The scope of the functions that state none.
    fn widest_scope(&self) -> Scope {
        if self.baseline == Baseline::MemoryModel { Scope::QueueFamily } else { Scope::Device }
    }

    pub(in crate::back::spirv::writer) fn scope(&mut self, scope: u32) -> Id {
        if scope == Scope::QueueFamily as u32 {
            self.require_here(Capability::VulkanMemoryModel);
        } else if scope == Scope::Device as u32 && self.baseline == Baseline::MemoryModel {
            self.require_here(Capability::VulkanMemoryModelDeviceScope);
        }
        self.uint(scope)
    }

    fn semantics(&mut self, bits: u32) -> Id {
        if bits >= Semantics::OUTPUT_MEMORY.bits() {
            self.require_here(Capability::VulkanMemoryModel);
        }
        self.uint(bits)
    }

    pub(super) fn barrier(&mut self, barrier: Barrier, arguments: &[ExprId]) -> Id {
        let ordered = |memory: Semantics| (memory | Semantics::ACQUIRE_RELEASE).bits();
        let [buffers, shared, images] =
            [Semantics::UNIFORM_MEMORY, Semantics::WORKGROUP_MEMORY, Semantics::IMAGE_MEMORY];
        let (widest, all) = (self.widest_scope() as u32, ordered(buffers | shared | images));
        let [group, subgroup] = [Scope::Workgroup as u32, Scope::Subgroup as u32];
        let stated = self.words(arguments);
        let (execution, memory, semantics) = match (barrier, stated.as_slice()) {
            (Barrier::WorkGroup, _) if self.shader.language.stage != Stage::TessControl => {
                (Some(group), group, ordered(shared))
            }
            (Barrier::WorkGroup, _) if self.baseline == Baseline::MemoryModel => {
                (Some(group), group, ordered(Semantics::OUTPUT_MEMORY))
            }
            // Outside the memory model, the wait alone orders a control shader's outputs.
            (Barrier::WorkGroup, _) => (Some(group), Scope::Invocation as u32, 0),
            (Barrier::Subgroup, _) => (Some(subgroup), subgroup, all),
            (Barrier::Control, stated) => (Some(stated[0]), stated[1], stated[2] | stated[3]),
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
            self.require_here(Capability::GroupNonUniform);
        }
        if self.flavor == Flavor::Wgpu && self.shader.language.stage != Stage::Compute {
            self.require_here(Need::Missing("barriers outside compute shaders"));
        }
        let [memory, semantics] = [self.scope(memory), self.semantics(semantics)];
        match execution.map(|scope| self.uint(scope)) {
            Some(execution) => self.module.statement(Op::ControlBarrier, operands![execution, memory, semantics]),
            None => self.module.statement(Op::MemoryBarrier, operands![memory, semantics]),
        }
    }
}
