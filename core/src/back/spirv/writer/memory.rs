//! Pointers, loads and stores.

use spirv::{Capability, Decoration, MemoryAccess, Op, Scope, StorageClass};

use super::place::{Place, Root};
use super::types::{Form, ROWS};
use super::{Baseline, Flavor, Writer};
use crate::back::spirv::module::{Id, Kind, Mark, Need, Operand, TOO_LARGE, operands};
use crate::ir::memory::{Rules, Standard};
use crate::ir::{Dimension, ExprId, Flags, Image, ImageClass, Scalar, Storage, StructId, StructKind, Type};
use crate::language::feature;

/// The most components that are copied one by one from one layout to another.
const LARGEST_COPY: usize = 1 << 16;

/// The memory of a variable, or of the block behind a reference.
#[derive(Clone, Copy)]
pub struct Memory {
    pub pointer: Id,
    pub class: StorageClass,
    /// Whether invocations may differ in the descriptor that they pick.
    pub mark: Mark,
    storage: Storage,
    /// Whether its contents stay the same while the shader runs, so that one load does for all.
    is_fixed: bool,
    /// What a reference promises of the block's address, and the block's layout.
    alignment: Option<(u32, Standard)>,
}

impl Memory {
    pub fn read_only(self) -> Memory {
        Memory { is_fixed: true, ..self }
    }
}

/// Which way data moves.
#[derive(Clone, Copy, PartialEq)]
pub enum Access {
    Read,
    Write,
}

/// The types that a module may store and still not compute with, and the capability that lets it.
const NARROW_SCALARS: [(Scalar, Capability); 5] = [
    (Scalar::Int8, Capability::Int8),
    (Scalar::Uint8, Capability::Int8),
    (Scalar::Int16, Capability::Int16),
    (Scalar::Uint16, Capability::Int16),
    (Scalar::Float16, Capability::Float16),
];

impl Writer<'_> {
    pub(super) fn memory(&self, pointer: Id, storage: Storage) -> Memory {
        let class = StorageClass::from_u32(self.module.literal(self.module.type_of(pointer), 0));
        let class = class.unwrap_or(StorageClass::Function);
        let is_fixed = matches!(
            (class, storage),
            (StorageClass::Input | StorageClass::UniformConstant, _) | (_, Storage::Uniform)
        );
        Memory { pointer, class, mark: Mark::None, storage, is_fixed, alignment: None }
    }

    /// The block that the reference `address` points to.
    pub(super) fn dereference(&mut self, address: Id, block: StructId) -> Place {
        let (rules, alignment, flags) = self.referent(block);
        let pointee = self.type_in(Type::Struct(block), Form::Buffer(rules));
        self.module.decorate(pointee, None, Decoration::Block, None);
        let ty = self.pointer_type(StorageClass::PhysicalStorageBuffer, pointee);
        let pointer = self.address_to_pointer(address, block, ty);
        self.module.require(pointer, Capability::PhysicalStorageBufferAddresses);
        let memory = Memory { alignment: Some((alignment, rules.standard)), ..self.memory(pointer, Storage::Buffer) };
        Place::new(Root::Memory(memory), Type::Struct(block), flags)
    }

    /// A pointer to 8- or 16-bit numbers may come of a bit cast only in a module that can compute with those. Otherwise the
    /// address has to be a 64-bit number first.
    fn address_to_pointer(&mut self, address: Id, block: StructId, pointer_type: Id) -> Id {
        let mut capabilities = Vec::new();
        for (scalar, capability) in NARROW_SCALARS {
            if !self.shader.type_contains(Type::Struct(block), &|ty| ty.scalar() == Some(scalar)) {
                continue;
            }
            if feature::arithmetic(scalar).is_some_and(|feature| !self.shader.language.allows(&feature.gate)) {
                let number = self.low_64_bits(address);
                return self.module.pure(Op::ConvertUToPtr, pointer_type, &[number]);
            }
            capabilities.push(capability);
        }
        let pointer = self.module.pure(Op::Bitcast, pointer_type, &[address]);
        capabilities.into_iter().fold(pointer, |pointer, capability| self.module.require(pointer, capability))
    }

    /// The layout, alignment and qualifiers of a `buffer_reference` block.
    pub(super) fn referent(&self, block: StructId) -> (Rules, u32, Flags) {
        let (rules, alignment) = crate::ir::memory::referent(self.shader, block);
        let flags = if let StructKind::Reference(qualifiers) = &self.shader.structs[block].kind {
            qualifiers.flags
        } else {
            Flags::NONE
        };
        (rules, alignment, flags)
    }

    /// Notes what `access` takes, which indexes `place` by no constant, if that picks a descriptor.
    pub(super) fn index_descriptors(&mut self, place: &mut Place, memory: Memory, access: ExprId) {
        use Capability::*;
        let is_descriptor = matches!(memory.storage, Storage::Uniform | Storage::Buffer)
            || memory.class == StorageClass::UniformConstant;
        if !is_descriptor || self.flavor == Flavor::Wgpu {
            return;
        }
        let (dynamic, nonuniform) = match (self.shader.base_type(place.ty), memory.storage) {
            (Type::Image(Image { class, dimension, .. }), _) => match (class, dimension) {
                (ImageClass::Subpass, _) => {
                    (InputAttachmentArrayDynamicIndexing, InputAttachmentArrayNonUniformIndexing)
                }
                (ImageClass::Storage, Dimension::Buffer) => {
                    (StorageTexelBufferArrayDynamicIndexing, StorageTexelBufferArrayNonUniformIndexing)
                }
                (_, Dimension::Buffer) => {
                    (UniformTexelBufferArrayDynamicIndexing, UniformTexelBufferArrayNonUniformIndexing)
                }
                (ImageClass::Storage, _) => (Shader, StorageImageArrayNonUniformIndexing),
                _ => (Shader, SampledImageArrayNonUniformIndexing),
            },
            (Type::Struct(_), Storage::Buffer) => (Shader, StorageBufferArrayNonUniformIndexing),
            (Type::Struct(_), _) => (Shader, UniformBufferArrayNonUniformIndexing),
            _ => (Shader, SampledImageArrayNonUniformIndexing),
        };
        self.module.require(memory.pointer, dynamic);
        if self.nonuniform.reaches(self.shader, access) || self.is_in_nonuniform {
            self.module.require(memory.pointer, ShaderNonUniform);
            self.module.require(memory.pointer, nonuniform);
            place.root = Root::Memory(Memory { mark: Mark::NonUniform, ..memory });
        }
    }

    /// The type that `indices` lead to from `pointer`.
    pub(super) fn type_at(&self, pointer: Id, indices: &[Id]) -> Id {
        let mut ty = self.module.pointee(pointer);
        for &index in indices {
            ty = self.module.part_type(ty, self.module.fixed_word(index).unwrap_or(0));
        }
        ty
    }

    pub(super) fn access_chain(&mut self, memory: Memory, indices: &[Id], lane: Option<u8>) -> Id {
        if indices.is_empty() && lane.is_none() {
            return memory.pointer;
        }
        let mut operands = Vec::with_capacity(indices.len() + 2);
        operands.push(memory.pointer);
        operands.extend_from_slice(indices);
        operands.extend(lane.map(|lane| self.int(lane.into())));
        let ty = self.pointer_type(memory.class, self.type_at(memory.pointer, &operands[1..]));
        self.module.add(Kind::Pure, memory.mark, Op::AccessChain, ty, &operands)
    }

    /// A pointer to `place`, which is in memory and picks at most one component.
    pub(super) fn pointer(&mut self, place: &Place) -> Id {
        match place.root {
            Root::Memory(memory) => self.access_chain(memory, &place.indices, lone_lane(place)),
            Root::Value(_) | Root::Register(_) => {
                self.missing(place.ty, Need::Missing("samplers or images that are not uniforms"))
            }
        }
    }

    /// Whether `place`, which is in memory, is a component of a vector.
    pub(super) fn is_component(&self, place: &Place) -> bool {
        match (place.root, place.indices.split_last()) {
            (Root::Memory(memory), Some((_, above)))
                if self.module.op(self.type_at(memory.pointer, above)) == Op::TypeVector =>
            {
                true
            }
            _ => lone_lane(place).is_some(),
        }
    }

    pub(super) fn load_memory(&mut self, memory: Memory, place: &Place) -> Id {
        // Loading a whole vector lets its components share the load, unless they are too narrow to compute with.
        let is_narrow = place.ty.scalar().is_some_and(|scalar| scalar.bits() < 32);
        let lane = lone_lane(place).filter(|_| is_narrow || !memory.is_fixed);
        let pointer = self.access_chain(memory, &place.indices, lane);
        let stored = self.module.pointee(pointer);
        if let StorageClass::UniformConstant = memory.class {
            // An image or sampler must be used in the block that loads it.
            return self.module.add(Kind::Pure, memory.mark, Op::Load, stored, operands![pointer, self.block.tag()]);
        }
        let ty = if lane.is_some() { place.selected_type() } else { place.ty };
        let value = if memory.is_fixed {
            self.module.pure(Op::Load, stored, &[pointer])
        } else {
            let operands = self.access_operands(&[pointer], memory, place, Access::Read);
            let kind = if place.flags.intersects(Flags::VOLATILE) { Kind::Effect } else { Kind::Read };
            self.module.add(kind, Mark::None, Op::Load, stored, &operands)
        };
        let own_type = self.ty(ty);
        let value = self.copy_as(value, own_type, ty);
        match (&place.swizzle, lane) {
            (Some(swizzle), None) => self.module.swizzle(value, swizzle.lanes()),
            _ => value,
        }
    }

    pub(super) fn store_memory(&mut self, memory: Memory, place: &Place, value: Id) {
        let store = |writer: &mut Self, lane, value| {
            let pointer = writer.access_chain(memory, &place.indices, lane);
            let value = writer.copy_as(value, writer.module.pointee(pointer), place.ty);
            let operands = writer.access_operands(&[pointer, value], memory, place, Access::Write);
            writer.module.statement(Op::Store, &operands);
        };
        match (place.swizzle, place.ty) {
            // The other components may be another invocation's.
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
    fn access_operands(&mut self, ids: &[Id], memory: Memory, place: &Place, access: Access) -> Vec<Operand> {
        let (mut mask, mut extra) = (MemoryAccess::NONE, Vec::new());
        if let Some(promise) = memory.alignment {
            mask |= MemoryAccess::ALIGNED;
            extra.push(self.alignment(ids[0], place, promise).into());
        }
        let flags = match memory.storage {
            _ if self.baseline != Baseline::MemoryModel => Flags::NONE,
            Storage::Shared => place.flags | Flags::WORKGROUP_COHERENT,
            Storage::Buffer => place.flags,
            _ => Flags::NONE,
        };
        if let Some(scope) = self.coherence_scope(flags) {
            mask |= if access == Access::Read {
                MemoryAccess::MAKE_POINTER_VISIBLE
            } else {
                MemoryAccess::MAKE_POINTER_AVAILABLE
            };
            extra.push(scope.into());
        }
        mask.set(
            MemoryAccess::NON_PRIVATE_POINTER,
            flags.intersects(Flags::COHERENCE | Flags::VOLATILE | Flags::NONPRIVATE),
        );
        mask.set(MemoryAccess::VOLATILE, flags.intersects(Flags::VOLATILE));
        let mask = (!mask.is_empty()).then_some(Operand::Literal(mask.bits()));
        ids.iter().map(|&id| id.into()).chain(mask).chain(extra).collect()
    }

    /// The scope at which memory with these qualifiers is coherent, if it is.
    pub(super) fn coherence_scope(&mut self, flags: Flags) -> Option<Id> {
        let scopes = [
            (Flags::DEVICE_COHERENT, Scope::Device),
            (Flags::COHERENT | Flags::VOLATILE | Flags::QUEUE_FAMILY_COHERENT, Scope::QueueFamily),
            (Flags::WORKGROUP_COHERENT, Scope::Workgroup),
            (Flags::SUBGROUP_COHERENT, Scope::Subgroup),
        ];
        scopes.into_iter().find(|row| flags.intersects(row.0)).map(|row| self.scope(row.1 as u32))
    }

    /// What the address `pointer`, of `place` behind a reference, is sure to be a multiple of.
    fn alignment(&mut self, pointer: Id, place: &Place, (promised, standard): (u32, Standard)) -> u32 {
        let least = self.layouts.measure(place.ty, Rules::new(Standard::Scalar)).alignment;
        // The components of a column are apart if the matrix is row-major.
        let is_column =
            |above: &[Id]| self.module.op(self.type_at(self.module.operand(pointer, 0), above)) == Op::TypeMatrix;
        match (self.module.op(self.module.pointee(pointer)), place.indices.split_last()) {
            (Op::TypeVector, Some((_, above))) if !is_column(above) => {
                self.layouts.measure(place.ty, Rules::new(standard)).alignment.min(promised).max(least)
            }
            _ => least,
        }
    }

    /// `value`, whose GLSL type is `ty`, in another representation of that type.
    fn copy_as(&mut self, value: Id, target: Id, ty: Type) -> Id {
        match self.module.type_of(value) == target {
            true => value,
            false if self.shader.component_count(ty) > LARGEST_COPY => self.stand_in(target, TOO_LARGE),
            false => self.restructure(value, target),
        }
    }

    fn restructure(&mut self, value: Id, target: Id) -> Id {
        let source = self.module.type_of(value);
        let holds_rows = |ty| self.module.op(ty) == Op::TypeArray && self.module.operands(ty).last() == Some(&ROWS);
        match self.module.op(target) {
            _ if source == target => value,
            Op::TypeBool | Op::TypeInt | Op::TypeVector => self.restructure_number(value, target),
            _ if holds_rows(source) || holds_rows(target) => {
                let (count, size) = (self.module.part_count(target), self.module.part_count(source));
                let (mut parts, part_type) = (Vec::new(), self.module.part_type(target, 0));
                let vectors: Vec<Id> = (0..size.unwrap_or(0)).map(|index| self.module.extract(value, index)).collect();
                for index in 0..count.unwrap_or(0) {
                    let components: Vec<Id> =
                        vectors.iter().map(|&vector| self.module.extract(vector, index)).collect();
                    parts.push(self.module.construct(part_type, &components));
                }
                self.module.construct(target, &parts)
            }
            _ => {
                let Some(count) = self.module.part_count(target) else {
                    return self.stand_in(target, Need::Missing("copies of whole arrays whose length is specialized"));
                };
                let copy_part = |index| {
                    let part = self.module.extract(value, index);
                    self.restructure(part, self.module.part_type(target, index))
                };
                let parts: Vec<Id> = (0..count).map(copy_part).collect();
                self.module.construct(target, &parts)
            }
        }
    }

    /// Between booleans and the integers that store them, and from a mask of four words to one of 64 bits.
    fn restructure_number(&mut self, value: Id, target: Id) -> Id {
        let size = self.module.width(value) as u8;
        let (bools, words) = (Type::vector(Scalar::Bool, size), Type::vector(Scalar::Uint, size));
        match target {
            _ if target == self.ty(bools) => self.convert(value, words, bools),
            _ if target == self.ty(words) => self.convert(value, bools, words),
            _ => self.low_64_bits(value),
        }
    }

    /// The first two of the four words of a subgroup mask, as one number.
    pub(super) fn low_64_bits(&mut self, mask: Id) -> Id {
        let words = self.module.truncate(mask, 2);
        self.compute(Op::Bitcast, Type::Scalar(Scalar::Uint64), &[words])
    }
}

/// The one component of a vector that `place` picks, if it does.
fn lone_lane(place: &Place) -> Option<u8> {
    match (place.ty, place.swizzle.as_ref()?.lanes()) {
        (Type::Vector(..), &[lane]) => Some(lane),
        _ => None,
    }
}
