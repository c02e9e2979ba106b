//! What wgpu's layouts say of each resource beyond its declaration, and the features that they take.
//!
//! WGSL has a depth texture, a comparing sampler and an atomic image as types of their own, where GLSL tells them only
//! by their use. Every stage and variant must then declare the one type that the layout has.

use std::collections::HashMap;

use super::{Access, Block, BlockKind, Descriptor, ImageFormat, Reflection, Stage, Type, Variable, WgpuFeature};
use crate::ir::{self, ExprKind, Global, ImageClass, Origin, Shader};
use crate::language::Api;
use crate::language::builtins::{ImageAccess, Operation};
use crate::source::Names;

bitflags::bitflags! {
    #[derive(Clone, Copy, Default, PartialEq)]
    struct Uses: u8 {
        const READ = 1;
        const WRITE = 2;
        const ATOMIC = 4;
        const COMPARE = 8;
        const SAMPLE = 16;
    }
}

/// How Vulkan knows a resource, or else how OpenGL does.
#[derive(PartialEq, Eq, Hash)]
enum Key {
    Descriptor(u32, u32),
    Name(String),
}

/// The static uses of each resource, over all stages and variants.
#[derive(Default)]
pub(super) struct ResourceUses(HashMap<Key, Uses>);

impl ResourceUses {
    pub fn add(&mut self, shader: &Shader, names: &Names) {
        let uses = uses_by_variable(shader);
        for global in Global::declared(shader)
            .filter(|global| matches!(global.storage(), ir::Storage::Uniform | ir::Storage::Buffer))
        {
            let key = match global.variable.qualifiers.layout.descriptor() {
                Some((set, binding)) if shader.language.api == Api::Vulkan => Key::Descriptor(set, binding),
                _ => Key::Name(names.text(global.name()).into()),
            };
            let is_written = global.storage() == ir::Storage::Buffer && global.variable.usage.written.is_some();
            *self.0.entry(key).or_default() |=
                uses[global.id.index()] | if is_written { Uses::WRITE } else { Uses::empty() };
        }
    }

    fn of(&self, name: &str, at: &Descriptor) -> Uses {
        let found = self.0.get(&Key::Descriptor(at.set, at.binding)).or_else(|| self.0.get(&Key::Name(name.into())));
        found.copied().unwrap_or_default()
    }

    /// Completes the descriptors, and lists the features that they take.
    pub fn apply(&self, reflection: &mut Reflection) {
        let mut features = Vec::new();
        reflection.blocks.iter_mut().for_each(|block| self.apply_to_block(block, &mut features));
        reflection.uniforms.iter_mut().for_each(|uniform| self.apply_to_uniform(uniform, &mut features));
        for constant in &mut reflection.specialization_constants {
            constant.pipeline_key = constant.constant_id.map(|id| id.to_string()).unwrap_or_default();
        }
        reflection.require(&features);
    }

    fn apply_to_block(&self, block: &mut Block, features: &mut Vec<WgpuFeature>) {
        features.extend((block.kind == BlockKind::PushConstant).then_some(WgpuFeature::Immediates));
        let Some(at) = &mut block.descriptor else { return };
        let (is_storage, in_vertex) = (block.kind == BlockKind::Storage, block.used_in.contains(Stage::Vertex));
        // A browser gives a vertex shader only buffers that it cannot write.
        let may_stay_writable = !in_vertex && matches!(block.access, Access::ReadWrite | Access::WriteOnly);
        let is_writable = is_storage && (may_stay_writable || self.of(&block.name, at).contains(Uses::WRITE));
        at.access = if is_writable { Access::ReadWrite } else { Access::ReadOnly };
        features.extend((is_writable && in_vertex).then_some(WgpuFeature::VertexWritableStorage));
        if !block.array_sizes.is_empty() && at.element_binding.is_none() {
            features.push(WgpuFeature::BufferBindingArray);
            features.push(if is_storage {
                WgpuFeature::StorageResourceBindingArray
            } else {
                WgpuFeature::UniformBufferBindingArrays
            });
        }
    }

    fn apply_to_uniform(&self, uniform: &mut Variable, features: &mut Vec<WgpuFeature>) {
        let Some(at) = &mut uniform.descriptor else { return };
        let uses = self.of(&uniform.name, at);
        let is_shadow = matches!(uniform.ty, Type::ShadowSampler | Type::Image(ir::Image { shadow: true, .. }));
        at.compares = uses.contains(Uses::COMPARE) || is_shadow && !uses.contains(Uses::SAMPLE);
        features.extend((!uniform.array_sizes.is_empty()).then_some(WgpuFeature::TextureBindingArray));
        let (Type::Image(ir::Image { class: ImageClass::Storage, .. }), Some(format)) = (uniform.ty, uniform.format)
        else {
            return;
        };
        let is_one_word = matches!(format, ImageFormat::R32f | ImageFormat::R32i | ImageFormat::R32ui);
        let in_vertex = uniform.used_in.contains(Stage::Vertex);
        // Every device can both read and write only an image of one word, so another gets just the access that it uses.
        at.access = match (uses.contains(Uses::READ), uses.contains(Uses::WRITE)) {
            (true, true) => Access::ReadWrite,
            _ if is_one_word && !in_vertex && uniform.access == Access::ReadWrite => Access::ReadWrite,
            (false, true) => Access::WriteOnly,
            (false, false) if uniform.access == Access::WriteOnly => Access::WriteOnly,
            _ => Access::ReadOnly,
        };
        at.atomic = uses.contains(Uses::ATOMIC);
        let needs = [
            (!uniform.array_sizes.is_empty(), WgpuFeature::StorageResourceBindingArray),
            (
                at.atomic,
                if format == ImageFormat::R64ui { WgpuFeature::TextureInt64Atomic } else { WgpuFeature::TextureAtomic },
            ),
            (in_vertex && at.access != Access::ReadOnly, WgpuFeature::VertexWritableStorage),
            (format.is_16_bit_normalized(), WgpuFeature::TextureFormat16BitNorm),
            (
                at.access == Access::ReadWrite && !is_one_word || !format.is_in_every_webgpu(),
                WgpuFeature::TextureAdapterSpecificFormatFeatures,
            ),
        ];
        features.extend(needs.into_iter().filter_map(|(is_needed, feature)| is_needed.then_some(feature)));
    }
}

fn uses_by_variable(shader: &Shader) -> Vec<Uses> {
    // What is passed for each parameter shares its uses.
    let (mut pending, mut passed) = (Vec::new(), HashMap::<_, Vec<_>>::new());
    for expr in shader.defined_functions().into_iter().flat_map(|function| shader.exprs_of(function)) {
        let (ir::Expr { kind, ty, .. }, operands) = (shader.exprs[expr], shader.exprs[expr].kind.operands());
        let root = |index| shader.root_variable(operands.get(index, shader));
        match (kind, kind.operation(), ty) {
            (ExprKind::Call(function, _), ..) => {
                for (index, &parameter) in shader.functions[function].parameters.iter().enumerate() {
                    passed
                        .entry(parameter)
                        .or_default()
                        .extend(root(index).filter(|_| shader.base_type(shader.variables[parameter].ty).is_opaque()));
                }
            }
            (ExprKind::Construct(_), _, ir::Type::Image(image)) => {
                let uses = if image.shadow { Uses::COMPARE } else { Uses::SAMPLE };
                pending.extend((0..operands.count()).filter_map(root).map(|id| (id, uses)));
            }
            (_, Some(Operation::Image(access)), _) => {
                let uses = match access {
                    ImageAccess::Load => Uses::READ,
                    ImageAccess::Store => Uses::WRITE,
                    ImageAccess::Atomic(_) => Uses::READ | Uses::WRITE | Uses::ATOMIC,
                    _ => continue,
                };
                pending.extend(root(0).map(|id| (id, uses)));
            }
            _ => {}
        }
    }
    let mut uses = vec![Uses::empty(); shader.variables.count()];
    while let Some((id, new)) = pending.pop() {
        if !uses[id.index()].contains(new) {
            uses[id.index()] |= new;
            let arguments = passed.get(&id).filter(|_| shader.variables[id].origin == Origin::Parameter);
            pending.extend(arguments.into_iter().flatten().map(|&argument| (argument, new)));
        }
    }
    uses
}
