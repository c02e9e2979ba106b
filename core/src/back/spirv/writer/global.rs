//! The shader's own global variables: inputs, outputs, descriptors, push constants, and shared and private ones.
//!
//! ```glsl
//! layout(location = 2) flat in int n;
//! // becomes
//!      OpDecorate %n Flat
//!      OpDecorate %n Location 2
//! %n = OpVariable %_ptr_Input_int Input
//! ```

use spirv::{Capability, Decoration, Op, StorageClass};

use super::representation::Representation;
use super::variable_storage::VariableStorage;
use super::{BufferModel, Writer};
use crate::back::spirv::module::{Id, Need, Operand, operands};
use crate::ir::memory::Rules;
use crate::ir::*;
use crate::language::Stage;
use crate::options::Interface;

impl Writer<'_> {
    /// Writes a global: the value of a constant, or else the pointer to a variable.
    pub(super) fn global(&mut self, id: VariableId) -> Id {
        let variable = &self.shader.variables[id];
        let span = std::mem::replace(&mut self.module.span, variable.span);
        let written = match (variable.value, variable.origin, variable.qualifiers.storage) {
            (Some(numbers), ..) if self.storage_of(id) == VariableStorage::Constant => {
                self.constant(variable.ty, &mut &self.shader.numbers[numbers])
            }
            (_, Origin::Builtin(builtin), storage) => {
                let ty = self.ty(if variable.ty == Type::Matrix(Scalar::Float, 3, 4) {
                    Type::Matrix(Scalar::Float, 4, 3)
                } else {
                    variable.ty
                });
                self.builtin_variable(builtin, storage, ty, &variable.qualifiers)
            }
            (_, _, storage) => {
                self.declare_decoration_operands(&variable.qualifiers);
                let pointer = match storage {
                    Storage::Spirv => self.variable_of_spelled_class(id),
                    Storage::In | Storage::Out | Storage::InOut => self.varying(id),
                    Storage::Uniform | Storage::Buffer => self.descriptor(id),
                    Storage::Shared => self.shared_variable(id),
                    _ => {
                        let ty = self.ty(variable.ty);
                        self.variable(plain_class(storage), ty, id.index(), None)
                    }
                };
                // vulkano finds the attributes by their names.
                let is_attribute = storage == Storage::In && self.shader.language.stage == Stage::Vertex;
                if is_attribute && self.context.options.interface == Interface::Public {
                    self.module.name(pointer, None, self.context.text(variable.name));
                } else {
                    self.name(pointer, None, variable.name);
                }
                self.decorate_precision(pointer, None, &variable.qualifiers);
                self.decorate_as_spelled(pointer, None, &variable.qualifiers);
                if storage == Storage::TileImage {
                    self.decorate_place(pointer, &variable.qualifiers.layout);
                }
                pointer
            }
        };
        self.module.span = span;
        self.variables[id.index()] = written;
        written
    }

    /// A global `OpVariable`. `key` keeps it apart from others of the same class and type.
    pub(super) fn variable(&mut self, class: StorageClass, ty: Id, key: usize, initializer: Option<Id>) -> Id {
        let pointer = self.pointer_type(class, ty);
        let operands =
            operands![class as u32, Operand::Tag(key as u32), initializer.map_or(Operand::Tag(0), Operand::Id)];
        self.module.global(Op::Variable, pointer, operands)
    }

    /// Decorates a variable with the location, set and binding that it has.
    pub(super) fn decorate_place(&mut self, pointer: Id, layout: &Layout) {
        for (key, decoration) in [
            (LayoutKey::Location, Decoration::Location),
            (LayoutKey::Set, Decoration::DescriptorSet),
            (LayoutKey::Binding, Decoration::Binding),
        ] {
            if layout.has(key) {
                self.module.decorate(pointer, None, decoration, layout.get(key));
            }
        }
    }

    fn shared_variable(&mut self, id: VariableId) -> Id {
        let variable = &self.shader.variables[id];
        let block = self.shader.block(variable.ty);
        let representation = match block {
            Some(_) => Representation::Buffer(Rules::of(&variable.qualifiers, self.shader.language.api)),
            None => Representation::Value,
        };
        let ty = self.type_in(variable.ty, representation);
        let zero = variable.initializer.map(|_| self.module.zero(ty));
        let pointer = self.variable(StorageClass::Workgroup, ty, id.index(), zero);
        if let Some(block) = block {
            let block_type = self.type_in(Type::Struct(block), representation);
            self.module.decorate(block_type, None, Decoration::Block, None);
            // Shared blocks all lie at the same address.
            self.module.decorate(pointer, None, Decoration::Aliased, None);
            self.module.require(pointer, Capability::WorkgroupMemoryExplicitLayoutKHR);
            let narrow = [
                (8, Capability::WorkgroupMemoryExplicitLayout8BitAccessKHR),
                (16, Capability::WorkgroupMemoryExplicitLayout16BitAccessKHR),
            ];
            for (bits, capability) in narrow {
                if self
                    .shader
                    .type_contains(variable.ty, &|ty| ty.component().is_some_and(|scalar| scalar.bits() == bits))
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
        let (class, decoration) = if block.is_none() {
            (StorageClass::UniformConstant, Decoration::Block)
        } else if layout.has(LayoutKey::PushConstant) {
            (StorageClass::PushConstant, Decoration::Block)
        } else if layout.has(LayoutKey::ShaderRecord) {
            (StorageClass::ShaderRecordBufferKHR, Decoration::Block)
        } else if qualifiers.storage != Storage::Buffer {
            (StorageClass::Uniform, Decoration::Block)
        } else if self.buffer_model == BufferModel::BufferBlock {
            (StorageClass::Uniform, Decoration::BufferBlock)
        } else {
            (StorageClass::StorageBuffer, Decoration::Block)
        };
        let representation = match block {
            Some(_) => Representation::Buffer(Rules::of(qualifiers, self.shader.language.api)),
            None => Representation::Handle(layout.format()),
        };
        let spirv_type = self.type_in(ty, representation);
        let pointer = self.variable(class, spirv_type, id.index(), None);
        if let Some(block) = block {
            let block_type = self.type_in(Type::Struct(block), representation);
            self.module.decorate(block_type, None, decoration, None);
        }
        if !layout.is_unbound() {
            self.module.decorate(pointer, None, Decoration::DescriptorSet, layout.get(LayoutKey::Set).or(Some(0)));
            self.module.decorate(pointer, None, Decoration::Binding, layout.get(LayoutKey::Binding).or(Some(0)));
        }
        if class == StorageClass::StorageBuffer {
            self.module.require(pointer, Need::Extension("SPV_KHR_storage_buffer_storage_class"));
        }
        let last = block
            .and_then(|block| self.shader.structs[block].members.last())
            .and_then(|last| self.shader.array(last.ty));
        if qualifiers.storage == Storage::Uniform && last.is_some_and(|array| array.length == Length::Runtime) {
            self.module.require(pointer, Capability::RuntimeDescriptorArray);
        }
        if self.shader.dimensions(ty).count() > 1 {
            self.module.require(pointer, Need::Missing("arrays of arrays of descriptors"));
        }
        if let Some(index) = layout.get(LayoutKey::InputAttachmentIndex) {
            self.module.decorate(pointer, None, Decoration::InputAttachmentIndex, Some(index));
        }
        self.decorate_memory(pointer, None, qualifiers.flags);
        pointer
    }

    /// An input or output of the stage.
    fn varying(&mut self, id: VariableId) -> Id {
        let Variable { ty, ref qualifiers, .. } = self.shader.variables[id];
        let class = if qualifiers.storage == Storage::In { StorageClass::Input } else { StorageClass::Output };
        let spirv_type = self.ty(ty);
        let pointer = self.variable(class, spirv_type, id.index(), None);
        self.decorate_varying(pointer, None, qualifiers, qualifiers.storage);
        let mut location = qualifiers.layout.get(LayoutKey::Location);
        if let Some(block) = self.shader.block(ty) {
            let (block_type, members) = (self.ty(Type::Struct(block)), &self.shader.structs[block].members);
            self.module.decorate(block_type, None, Decoration::Block, None);
            // Either the block has a location or each member has, and never both (VUID-StandaloneSpirv-Location-04918
            // and 04919).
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
}

/// The storage class of a variable that has no layout and no decorations.
fn plain_class(storage: Storage) -> StorageClass {
    match storage {
        Storage::Payload => StorageClass::RayPayloadKHR,
        Storage::PayloadIn => StorageClass::IncomingRayPayloadKHR,
        Storage::HitAttribute => StorageClass::HitAttributeKHR,
        Storage::CallableData => StorageClass::CallableDataKHR,
        Storage::CallableDataIn => StorageClass::IncomingCallableDataKHR,
        Storage::HitObjectAttribute => StorageClass::HitObjectAttributeEXT,
        Storage::TaskPayload => StorageClass::TaskPayloadWorkgroupEXT,
        Storage::TileImage => StorageClass::TileImageEXT,
        _ => StorageClass::Private,
    }
}
