//! The resources of a module as SPIR-V and WGSL find them, for the bindings to Vulkan and wgpu.

use alloc::vec::Vec;

use crate::reflect::{BlockKind, Descriptor, Reflection, Stages, Type, Variable};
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

/// Every resource, by set and then by binding.
pub(crate) fn resources(reflection: &Reflection) -> Vec<Resource> {
    // An atomic counter has a placement too, but in a buffer of its own.
    let is_gathered = |uniform: &&Variable| uniform.placement.is_some() && uniform.ty != Type::AtomicCounter;
    let gathered = reflection.gathered.map(|descriptor| Resource {
        descriptor,
        kind: ResourceKind::UniformBuffer { min_size: reflection.gathered_size },
        count: None,
        stages: reflection.uniforms.iter().filter(is_gathered).fold(Stages::NONE, |all, uniform| all | uniform.used_in),
    });
    let blocks = reflection.blocks.iter().filter_map(|block| {
        let kind = match block.kind {
            BlockKind::Uniform => ResourceKind::UniformBuffer { min_size: block.size },
            // wgpu wants room for one element of a runtime array.
            BlockKind::Storage => ResourceKind::StorageBuffer { min_size: block.size + block.runtime_stride() },
            _ => return None,
        };
        let count = (!block.array_sizes.is_empty()).then(|| block.element_count());
        Some(Resource { descriptor: block.descriptor?, kind, count, stages: block.used_in })
    });
    let opaque = reflection.uniforms.iter().filter_map(|uniform| {
        let count = (!uniform.array_sizes.is_empty()).then(|| uniform.element_count());
        Some(Resource {
            descriptor: uniform.descriptor?,
            kind: ResourceKind::Opaque(uniform),
            count,
            stages: uniform.used_in,
        })
    });
    let mut resources: Vec<_> = gathered.into_iter().chain(blocks).chain(opaque).collect();
    let set_and_binding = |resource: &Resource| (resource.descriptor.set, resource.descriptor.binding);
    resources.sort_by_key(set_and_binding);
    // Stages may know one binding by several names.
    resources.dedup_by(|later, first| {
        let is_alias = set_and_binding(later) == set_and_binding(first);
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
