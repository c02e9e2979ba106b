//! The resources of a module as SPIR-V code finds them, for the bindings to Vulkan and wgpu.

use alloc::vec::Vec;

use crate::reflect::{Access, BlockKind, Descriptor, Reflection, Stages, Type, Variable};
use crate::{Code, Module, Target};

/// What stands at one descriptor.
#[derive(Clone, Copy)]
pub(crate) struct Resource {
    pub descriptor: Descriptor,
    pub kind: Kind,
    /// The length of an array of resources, which is 0 if it is left to run time.
    pub count: Option<u32>,
    /// The stages that use it.
    pub stages: Stages,
}

#[derive(Clone, Copy)]
#[cfg_attr(not(feature = "wgpu"), expect(dead_code, reason = "Vulkan's layouts hold no sizes"))]
pub(crate) enum Kind {
    /// With the least size that can be bound.
    UniformBuffer(u32),
    StorageBuffer(u32, Access),
    /// A texture, image or sampler.
    Opaque(&'static Variable),
}

/// Every resource, by set and then by binding.
pub(crate) fn resources(reflection: &Reflection) -> Vec<Resource> {
    let is_gathered = |uniform: &&Variable| uniform.placement.is_some() && uniform.ty != Type::AtomicCounter;
    let gathered = reflection.gathered.map(|descriptor| Resource {
        descriptor,
        kind: Kind::UniformBuffer(reflection.gathered_size.next_multiple_of(alignment(reflection.uniforms))),
        count: None,
        stages: reflection.uniforms.iter().filter(is_gathered).fold(Stages::NONE, |stages, it| stages | it.used_in),
    });
    let blocks = reflection.blocks.iter().filter_map(|block| {
        let kind = match block.kind {
            BlockKind::Uniform => Kind::UniformBuffer(block.size.next_multiple_of(alignment(block.fields))),
            BlockKind::Storage => Kind::StorageBuffer(block.size + block.runtime_stride(), block.access),
            _ => return None,
        };
        let count = (!block.array_sizes.is_empty()).then(|| block.element_count());
        Some(Resource { descriptor: block.descriptor?, kind, count, stages: block.used_in })
    });
    let opaque = reflection.uniforms.iter().filter_map(|uniform| {
        let count = (!uniform.array_sizes.is_empty()).then(|| uniform.element_count());
        Some(Resource { descriptor: uniform.descriptor?, kind: Kind::Opaque(uniform), count, stages: uniform.used_in })
    });
    let mut resources: Vec<_> = gathered.into_iter().chain(blocks).chain(opaque).collect();
    resources.sort_by_key(|it| (it.descriptor.set, it.descriptor.binding));
    // Stages may know one binding by several names.
    resources.dedup_by(|later, first| {
        let is_alias =
            (later.descriptor.set, later.descriptor.binding) == (first.descriptor.set, first.descriptor.binding);
        if is_alias {
            first.stages |= later.stages;
        }
        is_alias
    });
    resources
}

/// The alignment of the most demanding vector among `fields`, which wgpu rounds the size of a struct up to.
pub(crate) fn alignment(fields: &[Variable]) -> u32 {
    let own = |field: &Variable| {
        field.ty.shape().map_or(1, |(scalar, _, rows)| (scalar.size() * rows.next_power_of_two()) as u32)
    };
    fields.iter().map(|field| own(field).max(alignment(field.fields))).max().unwrap_or(1)
}

/// The position of `target` among those of the module.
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
