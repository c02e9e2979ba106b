//! The resources of a module as SPIR-V and WGSL find them, for the bindings to Vulkan and wgpu.

use alloc::vec::Vec;

use crate::reflect::{Block, BlockKind, Descriptor, Reflection, Stages, Type, Variable};
use crate::{Code, Module, Target};

/// What stands at one descriptor.
#[derive(Clone, Copy)]
pub(crate) struct Resource {
    pub descriptor: Descriptor,
    pub kind: ResourceKind,
    /// The length of an array of resources, which is 0 if it is left to run time.
    pub count: Option<u32>,
    /// The stages that use it.
    pub stages: Stages,
    #[cfg_attr(not(feature = "ash"), expect(dead_code, reason = "WGSL cannot specialize these lengths"))]
    pub length: Length,
}

impl Resource {
    /// Its set and binding.
    pub fn place(&self) -> (u32, u32) {
        (self.descriptor.set, self.descriptor.binding)
    }
}

/// What the tables say of the lengths of a variable or a block.
#[derive(Clone, Copy, Default)]
#[cfg_attr(not(feature = "ash"), expect(dead_code, reason = "WGSL cannot specialize these lengths"))]
pub(crate) struct Length {
    pub name: &'static str,
    pub sizes: &'static [u32],
    pub sized_by: &'static [u32],
    pub length_id: Option<u32>,
}

#[cfg(feature = "ash")]
impl Length {
    pub fn default_count(self) -> u32 {
        Variable { array_sizes: self.sizes, ..Variable::EMPTY }.element_count()
    }
}

impl From<&Variable> for Length {
    fn from(&Variable { name, array_sizes, sized_by, length_id, .. }: &Variable) -> Length {
        Length { name, sizes: array_sizes, sized_by, length_id }
    }
}

impl From<&Block> for Length {
    fn from(&Block { name, array_sizes, sized_by, length_id, .. }: &Block) -> Length {
        Length { name, sizes: array_sizes, sized_by, length_id }
    }
}

#[derive(Clone, Copy)]
#[cfg_attr(not(feature = "wgpu"), expect(dead_code, reason = "Vulkan's layouts hold no sizes"))]
pub(crate) enum ResourceKind {
    UniformBuffer {
        min_size: u32,
    },
    StorageBuffer {
        min_size: u32,
    },
    /// A texture, image or sampler.
    Opaque(&'static Variable),
}

/// Every declaration of a resource, by set and then by binding. One binding may have several.
pub(crate) fn declarations(reflection: &Reflection) -> Vec<Resource> {
    // An atomic counter has a placement too, but in a buffer of its own.
    let is_gathered = |uniform: &&Variable| uniform.placement.is_some() && uniform.ty != Type::AtomicCounter;
    let gathered = reflection.gathered.map(|descriptor| Resource {
        descriptor,
        kind: ResourceKind::UniformBuffer { min_size: reflection.gathered_size },
        count: None,
        stages: reflection.uniforms.iter().filter(is_gathered).fold(Stages::NONE, |all, uniform| all | uniform.used_in),
        length: Length::default(),
    });
    let blocks = reflection.blocks.iter().filter_map(|block| {
        let kind = match block.kind {
            BlockKind::Uniform => ResourceKind::UniformBuffer { min_size: block.size },
            // wgpu wants room for one element of a runtime array.
            BlockKind::Storage => ResourceKind::StorageBuffer { min_size: block.size + block.runtime_stride() },
            _ => return None,
        };
        let count = (!block.array_sizes.is_empty()).then(|| block.element_count());
        Some(Resource { descriptor: block.descriptor?, kind, count, stages: block.used_in, length: block.into() })
    });
    let opaque = reflection.uniforms.iter().filter_map(|uniform| {
        let count = (!uniform.array_sizes.is_empty()).then(|| uniform.element_count());
        Some(Resource {
            descriptor: uniform.descriptor?,
            kind: ResourceKind::Opaque(uniform),
            count,
            stages: uniform.used_in,
            length: uniform.into(),
        })
    });
    let mut resources: Vec<_> = gathered.into_iter().chain(blocks).chain(opaque).collect();
    resources.sort_by_key(Resource::place);
    resources
}

/// The first declaration of each binding, as used by the stages of them all.
#[cfg(feature = "wgpu")]
pub(crate) fn resources(reflection: &Reflection) -> Vec<Resource> {
    let mut resources = declarations(reflection);
    resources.dedup_by(|later, first| {
        let is_alias = later.place() == first.place();
        if is_alias {
            first.stages |= later.stages;
        }
        is_alias
    });
    resources
}

/// The alignment of the most demanding vector among `fields`, which wgpu rounds the size of a struct up to.
#[cfg(feature = "wgpu")]
pub(crate) fn alignment(fields: &[Variable]) -> u32 {
    let own = |field: &Variable| {
        field.ty.shape().map_or(1, |(scalar, _, rows)| (scalar.size() * rows.next_power_of_two()) as u32)
    };
    fields.iter().map(|field| own(field).max(alignment(field.fields))).max().unwrap_or(1)
}

/// The position of `target`, which is one of the two SPIR-V targets, among those of the module.
pub(crate) const fn target_index<M: Module>(target: Target) -> Option<usize> {
    let codes: &[Code] = M::CODE[0];
    let mut index = 0;
    while index < codes.len() {
        if matches!((codes[index].target, target), (Target::Spirv, Target::Spirv) | (Target::Wgpu, Target::Wgpu)) {
            return Some(index);
        }
        index += 1;
    }
    None
}
