//! The shader's own global variables and constants, with their decorations.

use spirv::{Capability, Decoration, Op, StorageClass};

use super::homes::Home;
use super::types::Form;
use super::{Baseline, Flavor, Writer};
use crate::back::spirv::module::{Id, Need, Operand, operands};
use crate::ir::Global;
use crate::ir::memory::Rules;
use crate::ir::*;
use crate::language::Directive;
use crate::language::Stage;

/// What memory qualifiers are on.
#[derive(Clone, Copy, PartialEq)]
pub enum Resource {
    Buffer,
    Image,
}

impl Writer<'_> {
    /// Writes a global: the value of a constant, or else the pointer to a variable.
    pub(super) fn global(&mut self, id: VariableId) -> Id {
        let variable = &self.shader.variables[id];
        let span = std::mem::replace(&mut self.module.span, variable.span);
        let written = match (variable.value, variable.origin, variable.qualifiers.storage) {
            (Some(numbers), ..) if self.home(id) == Home::Constant => {
                self.constant(variable.ty, &mut &self.shader.numbers[numbers])
            }
            (_, Origin::Builtin(builtin), storage) => {
                let ty = self.ty(variable.ty);
                self.builtin_variable(builtin, storage, ty, &variable.qualifiers)
            }
            (_, _, storage) => {
                let pointer = match storage {
                    Storage::In | Storage::Out | Storage::InOut => self.varying(id),
                    Storage::Uniform | Storage::Buffer => self.descriptor(id),
                    Storage::Shared | Storage::Plain | Storage::Const => self.plain_variable(id),
                };
                self.name(pointer, None, variable.name);
                self.decorate_precision(pointer, None, &variable.qualifiers);
                pointer
            }
        };
        self.module.span = span;
        self.variables[id.index()] = written;
        written
    }

    /// The variable of type `ty` that `key` stands for in `class`.
    pub(super) fn variable(&mut self, class: StorageClass, ty: Id, key: usize, initializer: Option<Id>) -> Id {
        let pointer = self.pointer_type(class, ty);
        let operands =
            operands![class as u32, Operand::Tag(key as u32), initializer.map_or(Operand::Tag(0), Operand::Id)];
        self.module.global(Op::Variable, pointer, operands)
    }

    /// The constant that the pipeline can set under `constant_id`.
    pub(super) fn specialization_constant(&mut self, default: Id, constant_id: u32) -> Id {
        let op = match self.module.op(default) {
            Op::ConstantTrue => Op::SpecConstantTrue,
            Op::ConstantFalse => Op::SpecConstantFalse,
            _ => Op::SpecConstant,
        };
        let operands = [self.module.operands(default), &[Operand::Tag(constant_id)]].concat();
        let id = self.module.global(op, self.module.type_of(default), &operands);
        self.module.decorate(id, None, Decoration::SpecId, Some(constant_id));
        self.module.keep(id);
        if self.flavor == Flavor::Wgpu && constant_id > u16::MAX.into() {
            self.module.require(id, Need::Missing("values of `constant_id` above 65535"));
        }
        id
    }

    fn plain_variable(&mut self, id: VariableId) -> Id {
        let variable = &self.shader.variables[id];
        if variable.qualifiers.storage != Storage::Shared {
            let ty = self.ty(variable.ty);
            return self.variable(StorageClass::Private, ty, id.index(), None);
        }
        let block = self.shader.block(variable.ty);
        let form =
            block.map_or(Form::Value, |_| Form::Buffer(Rules::of(&variable.qualifiers, self.shader.language.api)));
        let ty = self.type_in(variable.ty, form);
        let zero = variable.initializer.map(|_| self.module.zero(ty));
        let pointer = self.variable(StorageClass::Workgroup, ty, id.index(), zero);
        if let Some(block) = block {
            let block_type = self.type_in(Type::Struct(block), form);
            self.module.decorate(block_type, None, Decoration::Block, None);
            // Shared blocks all lie at the same address.
            self.module.decorate(pointer, None, Decoration::Aliased, None);
            self.module.require(pointer, Capability::WorkgroupMemoryExplicitLayoutKHR);
            let narrow = [
                (8, Capability::WorkgroupMemoryExplicitLayout8BitAccessKHR),
                (16, Capability::WorkgroupMemoryExplicitLayout16BitAccessKHR),
            ];
            for (bits, capability) in narrow {
                if self.shader.type_contains(variable.ty, &|ty| ty.scalar().is_some_and(|scalar| scalar.bits() == bits))
                {
                    self.module.require(pointer, capability);
                }
            }
        }
        pointer
    }

    /// A uniform or buffer block, the push constants, or a uniform that holds samplers or images.
    fn descriptor(&mut self, id: VariableId) -> Id {
        let Variable { ty, ref qualifiers, .. } = self.shader.variables[id];
        let (block, layout) = (self.shader.block(ty), &qualifiers.layout);
        let (class, decoration) = match qualifiers.storage {
            _ if block.is_none() => (StorageClass::UniformConstant, Decoration::Block),
            _ if layout.has(LayoutKey::PushConstant) => (StorageClass::PushConstant, Decoration::Block),
            Storage::Buffer if self.baseline == Baseline::BufferBlock => {
                (StorageClass::Uniform, Decoration::BufferBlock)
            }
            Storage::Buffer => (StorageClass::StorageBuffer, Decoration::Block),
            _ => (StorageClass::Uniform, Decoration::Block),
        };
        let form = match block {
            Some(_) => Form::Buffer(Rules::of(qualifiers, self.shader.language.api)),
            None => Form::Handle(layout.format()),
        };
        let own_type = self.type_in(ty, form);
        let pointer = self.variable(class, own_type, id.index(), None);
        if let Some(block) = block {
            let block_type = self.type_in(Type::Struct(block), form);
            self.module.decorate(block_type, None, decoration, None);
        }
        if class != StorageClass::PushConstant {
            self.module.decorate(pointer, None, Decoration::DescriptorSet, layout.get(LayoutKey::Set).or(Some(0)));
            self.module.decorate(pointer, None, Decoration::Binding, layout.get(LayoutKey::Binding).or(Some(0)));
        }
        if class == StorageClass::StorageBuffer {
            self.module.require(pointer, Need::Extension("SPV_KHR_storage_buffer_storage_class"));
        }
        if self.shader.dimensions(ty).count() > 1 {
            self.module.require(pointer, Need::Missing("arrays of arrays of descriptors"));
        }
        self.decorate_layout(
            pointer,
            None,
            layout,
            &[(LayoutKey::InputAttachmentIndex, Decoration::InputAttachmentIndex)],
        );
        self.decorate_memory(
            pointer,
            None,
            qualifiers.flags,
            if block.is_some() { Resource::Buffer } else { Resource::Image },
        );
        if self.flavor == Flavor::Wgpu
            && let Some(what) = crate::back::spirv::wgpu::lacking_descriptor(self.shader, &self.shader.variables[id])
        {
            self.module.require(pointer, Need::Missing(what));
        }
        pointer
    }

    /// An input or output of the stage.
    fn varying(&mut self, id: VariableId) -> Id {
        let Variable { ty, ref qualifiers, .. } = self.shader.variables[id];
        let class = if qualifiers.storage == Storage::In { StorageClass::Input } else { StorageClass::Output };
        let own_type = self.ty(ty);
        let pointer = self.variable(class, own_type, id.index(), None);
        self.decorate_varying(pointer, None, qualifiers, qualifiers.storage);
        let mut location = qualifiers.layout.get(LayoutKey::Location);
        if let Some(block) = self.shader.block(ty) {
            let (block_type, members) = (self.ty(Type::Struct(block)), &self.shader.structs[block].members);
            self.module.decorate(block_type, None, Decoration::Block, None);
            // Either the block has a location, or each of its members has.
            let has_placed_member = members.iter().any(|member| member.qualifiers.layout.has(LayoutKey::Location));
            let mut next = has_placed_member.then(|| location.take().unwrap_or(0));
            for (index, member) in (0..).zip(members) {
                self.decorate_varying(block_type, Some(index), &member.qualifiers, qualifiers.storage);
                if let Some(next) = &mut next {
                    let own = member.qualifiers.layout.get(LayoutKey::Location).unwrap_or(*next);
                    self.module.decorate(block_type, Some(index), Decoration::Location, Some(own));
                    *next = own.saturating_add(Global::new(self.shader, id).location_count(member.ty) as u32);
                }
            }
        }
        if location.is_some() {
            self.module.decorate(pointer, None, Decoration::Location, location);
        }
        if qualifiers.storage == Storage::InOut {
            self.module.require(pointer, Need::Missing("fragment outputs that are read from the framebuffer"));
        }
        pointer
    }

    /// All that qualifies an input or output, or a member of one, but its location and its capture.
    pub(super) fn decorate_varying(
        &mut self,
        target: Id,
        member: Option<u32>,
        qualifiers: &Qualifiers,
        storage: Storage,
    ) {
        use {Capability::*, Decoration::*};
        const FLAGS: [(Flags, Decoration, Need); 8] = [
            (Flags::FLAT, Flat, Need::Capability(Shader)),
            (Flags::NOPERSPECTIVE, NoPerspective, Need::Capability(Shader)),
            (Flags::CENTROID, Centroid, Need::Capability(Shader)),
            (Flags::SAMPLE, Sample, Need::Capability(SampleRateShading)),
            (Flags::PATCH, Patch, Need::Capability(Shader)),
            (Flags::INVARIANT, Invariant, Need::Capability(Shader)),
            (Flags::PER_VERTEX, PerVertexKHR, Need::Capability(FragmentBarycentricKHR)),
            (Flags::EXPLICIT_AMD, ExplicitInterpAMD, Need::Extension("SPV_AMD_shader_explicit_vertex_parameter")),
        ];
        let (mut flags, layout) = (qualifiers.flags, &qualifiers.layout);
        if storage == Storage::Out && self.shader.directives.iter().any(|it| matches!(it, Directive::InvariantAll(_))) {
            flags |= Flags::INVARIANT;
        }
        if let (Stage::Vertex, Storage::In) | (Stage::Fragment, Storage::Out) = (self.shader.language.stage, storage) {
            flags = flags & Flags::INVARIANT;
        }
        if flags.is_empty() && matches!(layout.entries(), [] | [(LayoutKey::Location, _)]) {
            return;
        }
        for (_, decoration, need) in FLAGS.into_iter().filter(|row| flags.intersects(row.0)) {
            self.module.decorate(target, member, decoration, None);
            self.module.require(target, need);
        }
        self.decorate_layout(target, member, layout, &[(LayoutKey::Component, Component), (LayoutKey::Index, Index)]);
        let extended = [
            (layout.get(LayoutKey::Stream).filter(|&stream| stream != 0).map(Some), Stream, GeometryStreams),
            (layout.has(LayoutKey::ViewportRelative).then_some(None), ViewportRelativeNV, ShaderViewportMaskNV),
            (layout.get(LayoutKey::SecondaryViewOffset).map(Some), SecondaryViewportRelativeNV, ShaderStereoViewNV),
        ];
        for (value, decoration, capability) in extended {
            if let Some(value) = value {
                self.module.decorate(target, member, decoration, value);
                self.module.require(target, capability);
            }
        }
    }

    fn decorate_layout(&mut self, target: Id, member: Option<u32>, layout: &Layout, keys: &[(LayoutKey, Decoration)]) {
        for &(key, decoration) in keys.iter().filter(|row| layout.has(row.0)) {
            self.module.decorate(target, member, decoration, layout.get(key));
        }
    }

    pub(super) fn decorate_precision(&mut self, target: Id, member: Option<u32>, qualifiers: &Qualifiers) {
        if let Some(Precision::Low | Precision::Medium) = qualifiers.precision {
            self.module.decorate(target, member, Decoration::RelaxedPrecision, None);
        }
    }

    pub(super) fn decorate_memory(&mut self, target: Id, member: Option<u32>, mut flags: Flags, resource: Resource) {
        if self.baseline == Baseline::MemoryModel {
            flags = flags - Flags::COHERENCE - Flags::VOLATILE;
        }
        // wgpu has no buffers that can only be written, and one that can also be read does as well.
        // Nor has it images that are `coherent`: it orders their accesses by barriers alone.
        if self.flavor == Flavor::Wgpu {
            flags = flags
                - if resource == Resource::Buffer { Flags::WRITEONLY } else { Flags::COHERENCE | Flags::VOLATILE };
        }
        let rows = [
            (Flags::COHERENCE | Flags::VOLATILE, Decoration::Coherent),
            (Flags::VOLATILE, Decoration::Volatile),
            (Flags::RESTRICT, Decoration::Restrict),
            (Flags::READONLY, Decoration::NonWritable),
            (Flags::WRITEONLY, Decoration::NonReadable),
        ];
        for (set, decoration) in rows {
            if flags.intersects(set) {
                self.module.decorate(target, member, decoration, None);
            }
        }
    }
}
