//! Descriptor heaps (`GL_EXT_descriptor_heap` and `GL_EXT_structured_descriptor_heap`).
//!
//! Each declaration is a view of one of two untyped variables. Only the driver knows the size of a descriptor, so
//! strides and offsets are specialization constants.
//!
//! ```glsl
//! layout(descriptor_heap) uniform texture2D t[];
//! // becomes
//! %size = OpConstantSizeOfEXT %uint %image
//! %array = OpTypeRuntimeArray %image ; with ArrayStrideIdEXT %size
//! // and `t[i]` becomes
//! %1 = OpUntypedAccessChainKHR %pointer %array %resource_heap %i
//! ```

use spirv::{BuiltIn, Capability, Decoration, Op, StorageClass};

use super::Writer;
use super::access_chain::{AccessChain, Base};
use super::representation::Representation;
use crate::back::spirv::module::{Id, Operand, operands};
use crate::ir::memory::Rules;
use crate::ir::*;

/// A type in a heap, with the constants for its size and its alignment.
#[derive(Clone, Copy)]
struct Placed {
    ty: Id,
    size: Id,
    alignment: Id,
}

impl Writer<'_> {
    /// The type of an untyped pointer, through which a `pointee` is reached.
    pub(super) fn untyped_pointer(&mut self, class: StorageClass, pointee: Id) -> Id {
        let ty = self.module.global(Op::TypeUntypedPointerKHR, Id::NONE, operands![class as u32, pointee.tag()]);
        self.module.require(ty, Capability::UntypedPointersKHR)
    }

    /// A pointer to the view `id` of a heap.
    pub(super) fn heap_view(&mut self, id: VariableId) -> Id {
        let Variable { ty, ref qualifiers, .. } = self.shader.variables[id];
        if self.variables[id.index()].is_none() {
            let outer = std::mem::replace(&mut self.module.in_spec_constant, true);
            // The variable has no id of its own, so its type is kept in that place.
            self.variables[id.index()] = self.place(ty, qualifiers, Rules::of(qualifiers, self.shader.language.api)).ty;
            self.module.in_spec_constant = outer;
        }
        let is_sampler = matches!(self.shader.base_type(ty), Type::Sampler | Type::ShadowSampler);
        let heap = if is_sampler || qualifiers.storage == Storage::SamplerHeap {
            BuiltIn::SamplerHeapEXT
        } else {
            BuiltIn::ResourceHeapEXT
        };
        let (class, view) = (StorageClass::UniformConstant, self.variables[id.index()]);
        let (bare, pointer) = (self.untyped_pointer(class, Id::NONE), self.untyped_pointer(class, view));
        let variable =
            self.module.global(Op::UntypedVariableKHR, bare, operands![class as u32, Operand::Tag(heap as u32)]);
        self.module.decorate(variable, None, Decoration::BuiltIn, Some(heap as u32));
        self.module.require(variable, Capability::DescriptorHeapEXT);
        let computed = self.shader.modes.heap_offsets.iter().find(|entry| entry.0 == id);
        let offset = match (computed, qualifiers.layout.get(LayoutKey::HeapOffset)) {
            (Some(&(_, offset)), _) => self.value(offset),
            (None, Some(offset @ 1..)) => self.uint(offset),
            _ => return self.module.pure(Op::UntypedAccessChainKHR, pointer, &[view, variable]),
        };
        let byte = self.ty(Type::Scalar(Scalar::Uint8));
        let bytes = self.array_type(byte, Length::Runtime, Some(1));
        self.module.pure(Op::UntypedAccessChainKHR, pointer, &[bytes, variable, offset])
    }

    /// The block that the descriptor at `chain` refers to, which has these qualifiers.
    pub(super) fn heap_buffer(&mut self, chain: &AccessChain, block: StructId, qualifiers: &Qualifiers) -> AccessChain {
        let rules = Rules::of(qualifiers, self.shader.language.api);
        let (descriptor, pointee) =
            (self.pointer(chain), self.type_in(Type::Struct(block), Representation::Buffer(rules)));
        self.module.decorate(pointee, None, Decoration::Block, None);
        let ty = self.pointer_type(buffer_class(qualifiers), pointee);
        let pointer = self.module.pure(Op::BufferPointerEXT, ty, &[descriptor]);
        AccessChain::new(
            Base::Memory(self.memory(pointer, qualifiers.storage)),
            Type::Struct(block),
            chain.flags | qualifiers.flags,
        )
    }

    /// Lays out `ty`, which is declared with `qualifiers`.
    fn place(&mut self, ty: Type, qualifiers: &Qualifiers, rules: Rules) -> Placed {
        let shader = self.shader;
        let is_descriptor = |ty: Type| ty.is_opaque() || shader.buffer_type(ty).is_some();
        if !qualifiers.layout.has(LayoutKey::DescriptorHeap) && !shader.type_contains(ty, &is_descriptor) {
            let (extent, is_block) = (self.layouts.measure(ty, rules), shader.block(ty).is_some());
            let ty = self.type_in(ty, Representation::Buffer(rules));
            if is_block {
                self.module.decorate(ty, None, Decoration::Block, None);
            }
            return Placed { ty, size: self.uint(extent.size), alignment: self.uint(extent.alignment) };
        }
        let descriptor = match ty {
            Type::Array(id) => return self.place_array(shader.arrays[id], qualifiers, rules),
            Type::Struct(id) if !qualifiers.layout.has(LayoutKey::DescriptorHeap) => {
                return self.place_members(id, rules);
            }
            Type::Struct(_) | Type::Reference(_) => {
                let class = buffer_class(shader.buffer_type(ty).unwrap_or(qualifiers));
                self.module.global(Op::TypeBufferEXT, Id::NONE, operands![class as u32])
            }
            _ => self.type_in(ty, Representation::Handle(qualifiers.layout.format())),
        };
        let size = match qualifiers
            .layout
            .get(LayoutKey::DescriptorStride)
            .or(qualifiers.layout.get(LayoutKey::DescriptorSize))
        {
            Some(size) => self.uint(size.max(1)),
            None => {
                let uint = self.ty(Type::UINT);
                self.module.global(Op::ConstantSizeOfEXT, uint, &[descriptor])
            }
        };
        Placed { ty: descriptor, size, alignment: size }
    }

    fn place_array(&mut self, array: Array, qualifiers: &Qualifiers, rules: Rules) -> Placed {
        let element = self.place(array.element, qualifiers, rules);
        let count = self.array_length(array.length);
        let ty = match count {
            Some(count) => self.module.global(
                Op::TypeArray,
                Id::NONE,
                operands![element.ty, count, element.size.tag(), Operand::Tag(0)],
            ),
            None => self.module.global(
                Op::TypeRuntimeArray,
                Id::NONE,
                operands![element.ty, element.size.tag(), Operand::Tag(0)],
            ),
        };
        self.module.annotate(Op::DecorateId, operands![ty, Decoration::ArrayStrideIdEXT as u32, element.size]);
        Placed {
            ty,
            size: count.map_or(element.size, |count| self.compute(Op::IMul, Type::UINT, &[element.size, count])),
            ..element
        }
    }

    fn place_members(&mut self, id: StructId, rules: Rules) -> Placed {
        let declared = &self.shader.structs[id];
        let (mut end, mut alignment, mut parts, mut offsets) = (self.uint(0), self.uint(1), Vec::new(), Vec::new());
        for member in &declared.members {
            let placed = self.place(member.ty, &member.qualifiers, rules.within(&member.qualifiers));
            let offset = match member.qualifiers.layout.get(LayoutKey::Offset) {
                Some(offset) => self.uint(offset),
                None => self.round_up(end, placed.alignment),
            };
            let is_wider = self.compute(Op::UGreaterThan, Type::BOOL, &[placed.alignment, alignment]);
            alignment = self.compute(Op::Select, Type::UINT, &[is_wider, placed.alignment, alignment]);
            end = self.compute(Op::IAdd, Type::UINT, &[offset, placed.size]);
            parts.push(placed.ty.into());
            offsets.push(offset);
        }
        parts.extend([Operand::Tag(id.index() as u32), Operand::Tag(u32::MAX - u32::from(rules.row_major))]);
        let ty = self.module.global(Op::TypeStruct, Id::NONE, &parts);
        for ((index, member), offset) in (0..).zip(&declared.members).zip(offsets) {
            self.module.annotate(Op::MemberDecorateIdEXT, operands![ty, index, Decoration::OffsetIdEXT as u32, offset]);
            self.decorate_matrices(ty, index, member.ty, rules.within(&member.qualifiers));
        }
        if declared.kind == StructKind::Block {
            self.module.decorate(ty, None, Decoration::Block, None);
        }
        Placed { ty, size: self.round_up(end, alignment), alignment }
    }

    /// The least multiple of `alignment` that is at least `offset`.
    fn round_up(&mut self, offset: Id, alignment: Id) -> Id {
        if self.module.is_zero(offset) {
            return offset;
        }
        let one = self.uint(1);
        let last = self.compute(Op::ISub, Type::UINT, &[offset, one]);
        let count = self.compute(Op::UDiv, Type::UINT, &[last, alignment]);
        let count = self.compute(Op::IAdd, Type::UINT, &[count, one]);
        self.compute(Op::IMul, Type::UINT, &[count, alignment])
    }
}

fn buffer_class(block: &Qualifiers) -> StorageClass {
    if block.storage == Storage::Uniform { StorageClass::Uniform } else { StorageClass::StorageBuffer }
}
