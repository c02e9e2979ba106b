//! Gives one of several programs the locations, bindings and block members that they all agree on.

use std::collections::HashMap;

use super::assign::count_images;
use super::entry::{Conflict, Entry};
use super::place::Place;
use super::{Block, BlockKind, Descriptor, ImageClass, Reflection, Variable};
use crate::language::Api;
use crate::slices::Sort;

/// The units that a block or a sampler takes.
pub(super) struct UnitRun<'a> {
    /// OpenGL numbers each kind of block, textures and images apart.
    space: (Option<u8>, bool),
    name: &'a str,
    first: Option<u32>,
    count: u32,
    place: &'a Place,
}

impl UnitRun<'_> {
    pub fn list<'a>(blocks: &'a [Entry<Block>], uniforms: &'a [Entry<Variable>]) -> Vec<UnitRun<'a>> {
        let blocks = blocks.iter().map(|Entry { info, place, .. }| UnitRun {
            space: (Some(info.kind as u8), false),
            name: &info.name,
            first: info.unit,
            count: info.element_count(),
            place,
        });
        let uniforms = uniforms.iter().map(|entry @ Entry { info, place, .. }| {
            let whole = entry.clone().into_variable(&str::to_owned);
            let space = (None, count_images(&whole, |image| image.class == ImageClass::Storage) > 0);
            UnitRun { space, name: &info.name, first: info.unit, count: count_images(&whole, |_| true), place }
        });
        blocks.chain(uniforms).filter(|run| run.count > 0).collect()
    }
}

/// Finds a resource of one program that another program's `binding` would put on the unit of a second.
pub(super) fn unit_clash(own: &[UnitRun], shared: &[UnitRun]) -> Option<Conflict> {
    let stated: HashMap<_, _> = shared.iter().filter_map(|run| Some(((run.space, run.name), run.first?))).collect();
    let mut placed = Vec::from_iter(own.iter().filter_map(|run| Some((*stated.get(&(run.space, run.name))?, run))));
    placed.order_by(|&(first, run)| (run.space, first));
    placed.array_windows().find_map(|&[(start, a), (unit, b)]| {
        let is_adopted = a.first.is_none() || b.first.is_none();
        (is_adopted && a.space == b.space && unit - start < a.count).then(|| Conflict {
            message: format!("`{}` and `{}` both get the binding {unit}, as another program states it", a.name, b.name),
            first: a.place.clone(),
            second: b.place.clone(),
        })
    })
}

/// `output_name` says what the program's own code calls a name.
pub(super) fn adopt(own: &mut Reflection, shared: &Reflection, api: Api, output_name: &dyn Fn(&str) -> String) {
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
        rename(&mut block.fields, output_name);
        adopt_place((&mut block.unit, &mut block.descriptor), (shared.unit, &shared.descriptor));
    }
    for uniform in own.uniforms.iter_mut().filter(|uniform| uniform.unit.is_some() || uniform.descriptor.is_some()) {
        let Some(shared) = shared.uniform(&uniform.name) else { continue };
        adopt_place((&mut uniform.unit, &mut uniform.descriptor), (shared.unit, &shared.descriptor));
    }
    adopt_place((&mut None, &mut own.gathered), (None, &shared.gathered));
}

fn rename(fields: &mut [Variable], output_name: &dyn Fn(&str) -> String) {
    for field in fields {
        field.output_name = output_name(&field.name);
        rename(&mut field.fields, output_name);
    }
}

/// The rest of a descriptor depends on how each program uses the resource.
fn place(&Descriptor { set, binding, sampler_binding, element_binding, .. }: &Descriptor) -> Descriptor {
    Descriptor { set, binding, sampler_binding, element_binding, ..Descriptor::default() }
}
