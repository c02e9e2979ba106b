//! Gives a location, unit, binding or offset to whatever needs one and declares none.
//!
//! Numbers are given in the order of declaration, around those that are taken, whether or not the variable is used.

use std::collections::{BTreeMap, HashMap, HashSet};

use super::entry::Entry;
use super::*;
use crate::context::Context;
use crate::diagnostics::catalogue::reflect::{ATTRIBUTE_ALIAS, ATTRIBUTE_OPTION};
use crate::diagnostics::nearest;
use crate::language::Api;
use crate::options::{Options, Target};
use crate::slices::Sort;

/// How far the `wgpu` target puts a sampler from its texture, so that stages that are compiled apart agree.
const SAMPLER_DISTANCE: u32 = 500;
/// The same for the later blocks of an array, up to this length. A stage may have only 8 storage buffers in WebGPU.
const ELEMENT_DISTANCE: u32 = 100;
const MAX_SPLIT_BLOCKS: u32 = 8;

pub(super) fn has_gl_target(options: &Options) -> bool {
    if options.targets.is_empty() {
        options.api != Api::Vulkan
    } else {
        options.targets.iter().any(|target| target.is_glsl())
    }
}

pub(super) fn has_descriptor_target(options: &Options) -> bool {
    options.targets.iter().any(|target| !target.is_glsl())
}

/// Allocates ranges of locations, units or bindings, in rising order and around those that are reserved.
#[derive(Default)]
struct SlotAllocator {
    /// The reserved ranges that `next` has not passed yet, as start and end.
    taken: BTreeMap<u32, u32>,
    next: u32,
}

impl SlotAllocator {
    fn reserve(&mut self, first: u32, count: u32) {
        let end = self.taken.entry(first).or_default();
        *end = first.saturating_add(count.max(1)).max(*end);
    }

    fn take(&mut self, count: u32) -> u32 {
        let count = count.max(1);
        while let Some(run) = self.taken.first_entry().filter(|run| *run.key() < self.next.saturating_add(count)) {
            self.next = self.next.max(run.remove());
        }
        let first = self.next;
        self.next = first.saturating_add(count);
        first
    }

    /// Assigns each of `places` that has no number, around those that have. Each comes with how many numbers it takes.
    fn fill(mut self, mut places: Vec<(&mut Option<u32>, u32)>) {
        for (place, count) in &places {
            if let Some(first) = **place {
                self.reserve(first, *count);
            }
        }
        for (place, count) in &mut places {
            place.get_or_insert_with(|| self.take(*count));
        }
    }
}

pub(super) fn attribute_locations(context: &mut Context, attributes: &mut [Entry<Variable>]) {
    let options = context.options;
    attributes.iter_mut().for_each(|entry| entry.info.location = entry.info.declared_location);
    for (name, location) in &options.attribute_locations {
        give_location(context, attributes, name, *location);
    }
    let mut slots = SlotAllocator::default();
    options.reserved_locations.iter().for_each(|&location| slots.reserve(location, 1));
    slots.fill(attributes.iter_mut().map(|entry| location_run(&mut entry.info)).collect());
    if options.linkage.is_typed() {
        check_aliases(context, attributes);
    }
}

fn location_run(variable: &mut Variable) -> (&mut Option<u32>, u32) {
    let count = variable.location_count();
    (&mut variable.location, count)
}

fn give_location(context: &mut Context, attributes: &mut [Entry<Variable>], name: &str, location: u32) {
    let Some(attribute) = attributes.iter_mut().find(|entry| entry.info.name == name) else {
        let message = format!("the options give a location to `{name}`, which is not an attribute");
        let diagnostic = context.report_at(ATTRIBUTE_OPTION, None, message);
        if let Some(meant) = nearest(name, attributes.iter().map(|entry| entry.info.name.as_str())) {
            diagnostic.help(format!("did you mean `{meant}`?"));
        }
        return;
    };
    match attribute.info.declared_location {
        Some(declared) if declared != location => {
            let message = format!("`{name}` declares the location {declared}, and the options give it {location}");
            attribute.place.report(context, ATTRIBUTE_OPTION, message).help("remove one of the two");
        }
        _ => attribute.info.location = Some(location),
    }
}

/// Refuses two attributes at one location, since a module's `Vertex` struct could feed only one of them.
fn check_aliases(context: &mut Context, attributes: &[Entry<Variable>]) {
    // Those that share a location by `component` have passed the checker's own test.
    let is_first =
        |entry: &&Entry<Variable>| entry.info.qualifier("component").is_none_or(|component| component.value == Some(0));
    let mut sorted: Vec<_> = attributes.iter().filter(is_first).collect();
    sorted.order_by(|entry| entry.info.location);
    for [first, second] in sorted.array_windows() {
        let [start, location] = [first, second].map(|entry| entry.info.location.unwrap_or(0));
        if location - start < first.info.location_count() {
            let message = format!("`{}` and `{}` both take the location {location}", first.info.name, second.info.name);
            let other = first.place.locate(context);
            second.place.report(context, ATTRIBUTE_ALIAS, message).label(other, "the other attribute");
        }
    }
}

/// Assigns everything but the attributes' locations.
pub(super) fn complete(reflection: &mut Reflection, options: &Options) {
    SlotAllocator::default().fill(reflection.outputs.iter_mut().map(location_run).collect());
    lay_out_specialization(&mut reflection.specialization_constants);
    if options.api != Api::Vulkan || has_gl_target(options) {
        uniform_units(&mut reflection.uniforms);
        block_units(&mut reflection.blocks);
    }
    if options.api != Api::Vulkan && has_descriptor_target(options) {
        gather_uniforms(reflection);
        descriptors(reflection);
        varying_locations(&mut reflection.varyings);
    }
    if options.targets.contains(&Target::Wgpu) {
        sampler_bindings(reflection);
    }
}

/// OpenGL matches varyings by name, so entries of one name take one location.
fn varying_locations(varyings: &mut [Variable]) {
    let mut seen = HashSet::new();
    let first_of_each_name = varyings.iter_mut().filter(|varying| seen.insert(varying.name.clone()));
    SlotAllocator::default().fill(first_of_each_name.map(location_run).collect());
    let mut locations = HashMap::new();
    for varying in varyings {
        let first = *locations.entry(varying.name.clone()).or_insert(varying.location);
        varying.location = varying.location.or(first);
    }
}

/// Lays out the data for `VkSpecializationInfo`: one constant after another, each aligned to its size.
fn lay_out_specialization(constants: &mut [Variable]) {
    let mut end = 0u32;
    for constant in constants {
        let size = constant.ty.shape().map_or(4, |shape| shape.0.size() as u32);
        let offset = end.next_multiple_of(size);
        constant.placement = Some(Placement { offset, size, ..Placement::default() });
        end = offset + size;
    }
}

/// How many samplers and images that pass `test` are in `variable`.
pub(super) fn count_images(variable: &Variable, test: fn(Image) -> bool) -> u32 {
    let each = match variable.ty {
        Type::Image(image) => test(image).into(),
        _ => variable.fields.iter().map(|field| count_images(field, test)).fold(0, u32::saturating_add),
    };
    each.saturating_mul(variable.element_count().max(1))
}

/// Assigns texture units and image units, which OpenGL numbers separately.
fn uniform_units(uniforms: &mut [Variable]) {
    let (mut textures, mut images, mut mixed) = (Vec::new(), Vec::new(), Vec::new());
    for uniform in uniforms {
        if uniform.ty == Type::AtomicCounter {
            uniform.unit = uniform.unit.or(Some(0));
            continue;
        }
        let all = count_images(uniform, |_| true);
        if all == 0 {
            continue;
        }
        let runs = match count_images(uniform, |image| image.class == ImageClass::Storage) {
            0 => &mut textures,
            storage if storage == all => &mut images,
            _ => &mut mixed,
        };
        runs.push((&mut uniform.unit, all));
    }
    // A struct with both samplers and images takes one run, which must be free among the units of each kind.
    let mut either = SlotAllocator::default();
    for (unit, count) in textures.iter().chain(&images) {
        if let Some(first) = **unit {
            either.reserve(first, *count);
        }
    }
    let runs = mixed.into_iter().map(|(unit, count)| (*unit.get_or_insert_with(|| either.take(count)), count));
    let runs: Vec<_> = runs.collect();
    for places in [textures, images] {
        let mut slots = SlotAllocator::default();
        runs.iter().for_each(|&(first, count)| slots.reserve(first, count));
        slots.fill(places);
    }
}

/// Assigns binding points, which OpenGL numbers separately for uniform blocks and storage blocks.
fn block_units(blocks: &mut [Block]) {
    for kind in [BlockKind::Uniform, BlockKind::Storage] {
        let of_kind = blocks.iter_mut().filter(|block| block.kind == kind);
        let places = of_kind.map(|block| {
            let count = block.element_count();
            (&mut block.unit, count)
        });
        SlotAllocator::default().fill(places.collect());
    }
}

/// Lays out the uniforms that are outside any block as one `std140` block, since SPIR-V targets have no others.
fn gather_uniforms(reflection: &mut Reflection) {
    let mut end = 0u32;
    for uniform in reflection.uniforms.iter_mut().filter(|uniform| uniform.ty != Type::AtomicCounter) {
        let Some(placement) = &mut uniform.placement else { continue };
        let is_vector = uniform.array_sizes.is_empty() && matches!(uniform.ty, Type::Scalar(_) | Type::Vector(..));
        // `std140` aligns arrays, matrices and structs to at least 16 bytes.
        let alignment = alignment_within(uniform.ty, &uniform.fields).max(if is_vector { 1 } else { 16 });
        placement.offset = end.checked_next_multiple_of(alignment as u32).unwrap_or(end);
        end = placement.offset.saturating_add(placement.size);
    }
    reflection.gathered_size = end.checked_next_multiple_of(16).unwrap_or(end);
}

/// The alignment of the most demanding vector in a type.
fn alignment_within(ty: Type, fields: &[Variable]) -> usize {
    let own = ty.shape().map_or(1, |(scalar, _, rows)| scalar.size() * rows.next_power_of_two());
    fields.iter().map(|field| alignment_within(field.ty, &field.fields)).fold(own, usize::max)
}

/// Puts the resources of OpenGL's GLSL in descriptor set 0. OpenGL numbers each kind of resource separately, so two may
/// declare one binding; the first keeps it.
fn descriptors(reflection: &mut Reflection) {
    let gathered = (reflection.gathered_size > 0).then_some((&mut reflection.gathered, None));
    let blocks = reflection.blocks.iter_mut().map(|block| (&mut block.descriptor, block.binding));
    let images = reflection.uniforms.iter_mut().filter(|uniform| matches!(uniform.ty, Type::Image(_)));
    let resources =
        gathered.into_iter().chain(blocks).chain(images.map(|image| (&mut image.descriptor, image.binding)));
    let (places, mut bindings): (Vec<_>, Vec<_>) = resources.unzip();
    let mut seen = HashSet::new();
    bindings.iter_mut().for_each(|binding| *binding = binding.filter(|&number| seen.insert(number)));
    SlotAllocator::default().fill(bindings.iter_mut().map(|binding| (binding, 1)).collect());
    for (place, binding) in places.into_iter().zip(bindings) {
        *place = binding.map(|binding| Descriptor { binding, ..Descriptor::default() });
    }
}

/// wgpu has no combined samplers, so each takes a second binding for its sampler. Few of its back ends have arrays of
/// buffers, so each block of a short array takes one too.
fn sampler_bindings(reflection: &mut Reflection) {
    let blocks = reflection.blocks.iter().map(|block| &block.descriptor);
    let all = blocks.chain(reflection.uniforms.iter().map(|uniform| &uniform.descriptor)).chain([&reflection.gathered]);
    let mut taken: HashSet<_> = all.flatten().map(|at| (at.set, at.binding)).collect();
    for block in &mut reflection.blocks {
        if let (&[count @ 1..=MAX_SPLIT_BLOCKS], Some(at)) = (&block.array_sizes[..], &mut block.descriptor) {
            // Neighbouring arrays start apart, so that stages that are compiled apart agree.
            let wanted = at.binding.saturating_mul(MAX_SPLIT_BLOCKS).saturating_add(ELEMENT_DISTANCE);
            let is_free = |&first: &u32| (first..first + count - 1).all(|binding| !taken.contains(&(at.set, binding)));
            at.element_binding = (wanted..u32::MAX - count).find(is_free);
            taken.extend(
                at.element_binding
                    .into_iter()
                    .flat_map(|first| first..first + count - 1)
                    .map(|binding| (at.set, binding)),
            );
        }
    }
    for uniform in &mut reflection.uniforms {
        if let (Type::Image(Image { class: ImageClass::Combined, .. }), Some(at)) =
            (uniform.ty, &mut uniform.descriptor)
        {
            let mut candidates = at.binding.saturating_add(SAMPLER_DISTANCE)..u32::MAX;
            at.sampler_binding = candidates.find(|&binding| taken.insert((at.set, binding)));
        }
    }
}
