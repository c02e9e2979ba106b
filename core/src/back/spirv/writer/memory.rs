//! Pointers, loads and stores.
//!
//! ```glsl
//! buf.v.y = a;
//! // becomes, where `v` is the second member,
//! %1 = OpAccessChain %_ptr_Uniform_float %buf %int_1 %int_1
//!      OpStore %1 %a
//! ```

use spirv::{MemoryAccess, Op, StorageClass};

use super::access_chain::{AccessChain, Base, Memory};
use super::coherence::AccessDirection;
use super::{BufferModel, Writer};
use crate::back::spirv::module::{Id, Need, Operand, Purity, ResultDecoration, operands};
use crate::ir::{Flags, Storage, Type};
use crate::language::Stage;

impl Writer<'_> {
    pub(super) fn memory(&self, pointer: Id, storage: Storage) -> Memory {
        let class = StorageClass::from_u32(self.module.literal(self.module.type_of(pointer), 0));
        let class = class.unwrap_or(StorageClass::Function);
        let is_read_only = match (class, self.shader.language.stage) {
            (StorageClass::Input | StorageClass::UniformConstant | StorageClass::ShaderRecordBufferKHR, _) => true,
            (StorageClass::HitAttributeKHR, Stage::AnyHit | Stage::ClosestHit)
            | (StorageClass::TaskPayloadWorkgroupEXT, Stage::Mesh) => true,
            _ => storage == Storage::Uniform,
        };
        Memory { pointer, class, decoration: ResultDecoration::None, storage, is_read_only, alignment: None }
    }

    /// The type that `indices` lead to from `pointer`.
    pub(super) fn type_at(&self, pointer: Id, indices: &[Id]) -> Id {
        let mut ty = self.module.pointee(pointer);
        for &index in indices {
            ty = self.module.part_type(ty, self.module.constant_word(index).unwrap_or(0));
        }
        ty
    }

    /// A pointer to the part of `memory` at `indices`, and then at the component `lane`.
    pub(super) fn pointer_into(&mut self, memory: Memory, indices: &[Id], lane: Option<u8>) -> Id {
        if indices.is_empty() && lane.is_none() {
            return memory.pointer;
        }
        let mut operands = Vec::with_capacity(indices.len() + 2);
        operands.push(memory.pointer);
        operands.extend_from_slice(indices);
        operands.extend(lane.map(|lane| self.int(lane.into())));
        let pointee = self.type_at(memory.pointer, &operands[1..]);
        if let Op::TypeUntypedPointerKHR = self.module.op(self.module.type_of(memory.pointer)) {
            // A chain without indices only stands for its base, seen as another type.
            if self.module.operands(memory.pointer).len() == 2 {
                operands[0] = self.module.operand(memory.pointer, 1);
            }
            operands.insert(0, self.module.pointee(memory.pointer));
            let ty = self.untyped_pointer(memory.class, pointee);
            return self.module.pure(Op::UntypedAccessChainKHR, ty, &operands);
        }
        let ty = self.pointer_type(memory.class, pointee);
        self.module.add(Purity::Pure, memory.decoration, Op::AccessChain, ty, &operands)
    }

    /// A pointer to `chain`, which is in memory and picks at most one component.
    pub(super) fn pointer(&mut self, chain: &AccessChain) -> Id {
        match chain.base {
            Base::Memory(memory) => self.pointer_into(memory, &chain.indices, chain.single_lane()),
            Base::Value(_) | Base::Ssa(_) => {
                self.unsupported(chain.ty, Need::Missing("samplers or images that are not uniforms"))
            }
        }
    }

    pub(super) fn load_memory(&mut self, memory: Memory, chain: &AccessChain) -> Id {
        // Loading a whole vector lets its components share the load, unless they are too narrow to compute with.
        let is_narrow = chain.ty.scalar().is_some_and(|scalar| scalar.bits() < 32);
        let lane = chain.single_lane().filter(|_| is_narrow || !memory.is_read_only);
        let pointer = self.pointer_into(memory, &chain.indices, lane);
        let stored = self.module.pointee(pointer);
        if let (StorageClass::UniformConstant | StorageClass::TileImageEXT, true) =
            (memory.class, self.shader.base_type(chain.ty).is_opaque())
        {
            // An image or sampler must be used in the block that loads it (SPIR-V 1.6, section 2.16.1). The tag keeps
            // other blocks from reusing this load.
            let operands = operands![pointer, self.block.tag()];
            return self.module.add(Purity::Pure, memory.decoration, Op::Load, stored, operands);
        }
        let ty = if lane.is_some() { chain.selected_type() } else { chain.ty };
        let value = if memory.is_read_only && !chain.flags.intersects(Flags::VOLATILE) {
            self.module.pure(Op::Load, stored, &[pointer])
        } else {
            let mut operands = self.access_operands(&[pointer], memory, chain, AccessDirection::Read);
            let purity = if chain.flags.intersects(Flags::VOLATILE) {
                Purity::Effect
            } else if chain.flags.intersects(Flags::COHERENCE) {
                Purity::Read
            } else {
                // Two loads with no effect between them give the same value.
                operands.push(self.module.last_effect.tag());
                Purity::Pure
            };
            self.module.add(purity, ResultDecoration::None, Op::Load, stored, &operands)
        };
        let spirv_type = self.ty(ty);
        let value = self.copy_as(value, spirv_type, ty);
        match (&chain.swizzle, lane) {
            (Some(swizzle), None) => self.module.swizzle(value, swizzle.lanes()),
            _ => value,
        }
    }

    pub(super) fn store_memory(&mut self, memory: Memory, chain: &AccessChain, value: Id) {
        let store = |writer: &mut Self, lane, value| {
            let pointer = writer.pointer_into(memory, &chain.indices, lane);
            let value = writer.copy_as(value, writer.module.pointee(pointer), chain.ty);
            let operands = writer.access_operands(&[pointer, value], memory, chain, AccessDirection::Write);
            writer.module.statement(Op::Store, &operands);
        };
        match (chain.swizzle, chain.ty) {
            // Each component is stored alone, since another invocation may be writing the others.
            (Some(swizzle), Type::Vector(..)) => {
                for (index, &lane) in (0..).zip(swizzle.lanes()) {
                    let component = self.module.extract(value, index);
                    store(self, Some(lane), component);
                }
            }
            _ => store(self, None, value),
        }
    }

    /// The operands of a load or store: `ids`, then its alignment and what the memory model wants to know.
    pub(super) fn access_operands(
        &mut self,
        ids: &[Id],
        memory: Memory,
        chain: &AccessChain,
        access: AccessDirection,
    ) -> Vec<Operand> {
        let (mut mask, mut extra) = (MemoryAccess::NONE, Vec::new());
        // Every access through a reference states its alignment (VUID-StandaloneSpirv-PhysicalStorageBuffer64-04708).
        if let Some(promise) = memory.alignment {
            mask |= MemoryAccess::ALIGNED;
            extra.push(self.alignment(ids[0], chain, promise).into());
        }
        // Without the Vulkan memory model, coherence is a decoration of the variable.
        let flags = match (self.buffer_model, memory.storage) {
            (BufferModel::MemoryModel, Storage::Shared) => chain.flags | Flags::WORKGROUP_COHERENT,
            (BufferModel::MemoryModel, Storage::Buffer) => chain.flags,
            _ => Flags::NONE,
        };
        let is_volatile = self.buffer_model == BufferModel::MemoryModel && chain.flags.intersects(Flags::VOLATILE);
        mask.set(MemoryAccess::NONTEMPORAL, chain.flags.intersects(Flags::NONTEMPORAL));
        if let Some(scope) = self.coherence_scope(flags) {
            mask |= match access {
                AccessDirection::Read => MemoryAccess::MAKE_POINTER_VISIBLE,
                AccessDirection::Write => MemoryAccess::MAKE_POINTER_AVAILABLE,
            };
            extra.push(scope.into());
        }
        let is_non_private = flags.intersects(Flags::COHERENCE | Flags::VOLATILE | Flags::NONPRIVATE);
        mask.set(MemoryAccess::NON_PRIVATE_POINTER, is_non_private);
        mask.set(MemoryAccess::VOLATILE, is_volatile);
        let mask = (!mask.is_empty()).then_some(Operand::Literal(mask.bits()));
        ids.iter().map(|&id| id.into()).chain(mask).chain(extra).collect()
    }
}
