//! Gives one of several programs the locations, bindings and block members that they all agree on.

use super::{BlockKind, Descriptor, Reflection};
use crate::language::Api;

pub(super) fn adopt(own: &mut Reflection, shared: &Reflection, api: Api) {
    // A Vulkan source states its bindings, and its units for OpenGL follow from them in each program's code.
    let adopt_place = |(unit, descriptor): (&mut Option<u32>, &mut Option<Descriptor>),
                       to: (Option<u32>, &Option<Descriptor>)| {
        if api != Api::Vulkan {
            *unit = unit.and(to.0);
            *descriptor = descriptor.as_ref().and(to.1.as_ref()).map(place);
        }
    };
    for attribute in &mut own.attributes {
        attribute.location = shared.attribute(&attribute.name).and_then(|shared| shared.location);
    }
    for block in &mut own.blocks {
        let is_same = |kind: BlockKind, name: &str| kind == block.kind && name == block.name;
        let Some(shared) = shared.blocks.iter().find(|shared| is_same(shared.kind, &shared.name)) else { continue };
        (block.fields, block.size) = (shared.fields.clone(), shared.size);
        adopt_place((&mut block.unit, &mut block.descriptor), (shared.unit, &shared.descriptor));
    }
    for uniform in own.uniforms.iter_mut().filter(|uniform| uniform.unit.is_some() || uniform.descriptor.is_some()) {
        let Some(shared) = shared.uniform(&uniform.name) else { continue };
        adopt_place((&mut uniform.unit, &mut uniform.descriptor), (shared.unit, &shared.descriptor));
    }
    adopt_place((&mut None, &mut own.gathered), (None, &shared.gathered));
}

/// The rest of a descriptor depends on how each program uses the resource.
fn place(&Descriptor { set, binding, sampler_binding, element_binding, .. }: &Descriptor) -> Descriptor {
    Descriptor { set, binding, sampler_binding, element_binding, ..Descriptor::default() }
}
