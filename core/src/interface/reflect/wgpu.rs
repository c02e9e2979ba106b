//! What wgpu's layouts say of each resource beyond its declaration, and the features that they take.
//!
//! WGSL has a depth texture, a comparing sampler and an atomic image as types of their own, where GLSL tells them only
//! by their use. Every stage and variant must then declare the one type that the layout has.

use std::collections::{HashMap, HashSet};

use super::{Access, Block, BlockKind, Descriptor, ImageFormat, Reflection, Stage, Type, Variable, WgpuFeature};
use crate::ir::{self, ExprKind, Global, ImageClass, Origin, Shader, VariableId};
use crate::language::Api;
use crate::language::builtins::{ImageAccess, Lookup, Operation};
use crate::source::Names;

bitflags::bitflags! {
    #[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
    struct Uses: u8 {
        const READ = 1;
        const WRITE = 2;
        const ATOMIC = 4;
        const COMPARE = 8;
        const SAMPLE = 16;
        /// It samples a texture that cannot be filtered.
        const UNFILTERED = 32;
        const FETCH = 64;
        /// A lookup reads it through a sampler.
        const LOOK_UP = 128;
    }
}

/// How Vulkan knows a resource, or else how OpenGL does.
#[derive(Clone, PartialEq, Eq, Hash)]
enum Key {
    Descriptor(u32, u32),
    Name(String),
}

/// The static uses of each resource, over all stages and variants.
#[derive(Default)]
pub(super) struct ResourceUses {
    uses: HashMap<Key, Uses>,
    /// For each lookup that does not compare: the textures that it may read, and the samplers that it may use.
    lookups: Vec<[Vec<Key>; 2]>,
}

impl ResourceUses {
    pub fn add(&mut self, shader: &Shader, names: &Names) {
        let key = |id| {
            let global = Global::new(shader, id);
            match global.variable.qualifiers.layout.descriptor() {
                Some((set, binding)) if shader.language.api == Api::Vulkan => Key::Descriptor(set, binding),
                _ => Key::Name(names.text(global.name()).into()),
            }
        };
        let flow = HandleFlow::new(shader);
        for &(variable, uses) in &flow.uses {
            flow.origins(shader, variable).into_iter().for_each(|id| *self.uses.entry(key(id)).or_default() |= uses);
        }
        let keys = |variable| Vec::from_iter(flow.origins(shader, variable).into_iter().map(key));
        self.lookups.extend(flow.lookups.iter().map(|pair| pair.map(keys)));
        for global in Global::declared(shader).filter(|global| global.storage() == ir::Storage::Buffer) {
            self.uses
                .entry(key(global.id))
                .or_default()
                .insert(global.variable.usage.written.map_or(Uses::empty(), |_| Uses::WRITE));
        }
    }

    fn of(&self, name: &str, at: &Descriptor) -> Uses {
        let found =
            self.uses.get(&Key::Descriptor(at.set, at.binding)).or_else(|| self.uses.get(&Key::Name(name.into())));
        found.copied().unwrap_or_default()
    }

    /// Completes the descriptors, and lists the features that they take.
    ///
    /// Returns the name of each separate texture beside that of a sampler which may filter it.
    pub fn apply(mut self, reflection: &mut Reflection) -> Vec<[String; 2]> {
        let place = |uniform: &Variable| uniform.descriptor.as_ref().map(|at| Key::Descriptor(at.set, at.binding));
        let names: HashMap<_, _> = reflection.uniforms.iter().filter_map(|it| Some((place(it)?, &it.name))).collect();
        let mut pairs = Vec::new();
        // WebGPU filters a depth texture only as it compares.
        for [textures, samplers] in std::mem::take(&mut self.lookups) {
            for (texture, sampler) in textures.iter().flat_map(|texture| samplers.iter().map(move |it| (texture, it))) {
                pairs.extend(names.get(texture).zip(names.get(sampler)).map(|(&a, &b)| [a.clone(), b.clone()]));
            }
            if textures.iter().any(|texture| self.uses[texture].contains(Uses::COMPARE)) {
                samplers.into_iter().for_each(|sampler| *self.uses.entry(sampler).or_default() |= Uses::UNFILTERED);
            }
        }
        let mut features = Vec::new();
        reflection.blocks.iter_mut().for_each(|block| self.apply_to_block(block, &mut features));
        reflection.uniforms.iter_mut().for_each(|uniform| self.apply_to_uniform(uniform, &mut features));
        for constant in &mut reflection.specialization_constants {
            constant.pipeline_key = constant.constant_id.map(|id| id.to_string()).unwrap_or_default();
        }
        require(reflection, &features);
        pairs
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
        at.only_fetched = uses.contains(Uses::FETCH) && !uses.contains(Uses::LOOK_UP);
        at.unfilterable = uses.contains(Uses::UNFILTERED);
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

/// Adds to the features that a module needs.
pub(crate) fn require(reflection: &mut Reflection, features: &[WgpuFeature]) {
    let is_needed = |feature: &WgpuFeature| features.contains(feature) || reflection.wgpu_features.contains(feature);
    reflection.wgpu_features = WgpuFeature::ALL.iter().copied().filter(is_needed).collect();
}

/// What one shader does with its textures, samplers and images, by the global or the parameter that names them.
#[derive(Default)]
struct HandleFlow {
    uses: HashSet<(VariableId, Uses)>,
    /// The texture and the sampler of each lookup that does not compare.
    lookups: HashSet<[VariableId; 2]>,
    /// What is passed for each parameter.
    passed: HashMap<VariableId, Vec<VariableId>>,
}

impl HandleFlow {
    fn new(shader: &Shader) -> HandleFlow {
        let mut flow = HandleFlow::default();
        for expr in shader.defined_functions().into_iter().flat_map(|function| shader.exprs_of(function)) {
            flow.add(shader, shader.exprs[expr]);
        }
        flow
    }

    fn add(&mut self, shader: &Shader, ir::Expr { kind, ty, .. }: ir::Expr) {
        let root = |index| shader.root_variable(kind.operands().get(index, shader));
        match (kind, kind.operation(), ty) {
            (ExprKind::Call(function, _), ..) => {
                for (index, &parameter) in shader.functions[function].parameters.iter().enumerate() {
                    if shader.base_type(shader.variables[parameter].ty).is_opaque() {
                        self.passed.entry(parameter).or_default().extend(root(index));
                    }
                }
            }
            (ExprKind::Construct(_), _, ir::Type::Image(image)) if kind.operands().count() == 2 => {
                let (Some(texture), Some(sampler)) = (root(0), root(1)) else { return };
                let uses = if image.shadow { Uses::COMPARE } else { Uses::SAMPLE };
                self.uses.extend([(texture, uses), (sampler, uses)]);
                self.uses.extend(image.scalar.is_integer().then_some((sampler, Uses::UNFILTERED)));
                self.lookups.extend((!image.shadow).then_some([texture, sampler]));
            }
            (_, Some(Operation::Lookup(lookup)), _) => {
                let argument = shader.exprs[kind.operands().get(0, shader)].kind;
                let is_combined_here = matches!(argument, ExprKind::Construct(_));
                let texture =
                    if is_combined_here { shader.root_variable(argument.operands().get(0, shader)) } else { root(0) };
                self.uses.extend(
                    texture.map(|id| (id, if lookup.contains(Lookup::FETCH) { Uses::FETCH } else { Uses::LOOK_UP })),
                );
            }
            (_, Some(Operation::Image(access)), _) => {
                let uses = match access {
                    ImageAccess::Load => Uses::READ,
                    ImageAccess::Store => Uses::WRITE,
                    ImageAccess::Atomic(_) => Uses::READ | Uses::WRITE | Uses::ATOMIC,
                    _ => return,
                };
                self.uses.extend(root(0).map(|id| (id, uses)));
            }
            _ => {}
        }
    }

    /// The globals that `variable` may stand for.
    fn origins(&self, shader: &Shader, variable: VariableId) -> Vec<VariableId> {
        let (mut pending, mut seen) = (vec![variable], HashSet::from([variable]));
        while let Some(id) = pending.pop() {
            pending.extend(self.passed.get(&id).into_iter().flatten().filter(|&&argument| seen.insert(argument)));
        }
        seen.into_iter().filter(|&id| shader.variables[id].origin == Origin::Global).collect()
    }
}
