//! Vulkan's descriptor bindings as OpenGL resources.
//!
//! Vulkan knows a resource by its set and binding, and OpenGL by its name. So each binding gets one name, the same
//! declaration in all its stages, and a number among the OpenGL units of its kind.
//!
//! ```glsl
//! layout(set = 1, binding = 3) uniform sampler2D t;
//! // becomes, as the only texture,
//! layout(binding = 0) uniform sampler2D t;
//! ```

use std::collections::{HashMap, HashSet};

use super::renames;
use crate::context::Context;
use crate::diagnostics::catalogue::lower::TARGET_LACKS;
use crate::ir::memory::{self, Placement, Rules};
use crate::ir::*;
use crate::language::Api;
use crate::slices::Sort;
use crate::source::Name;

/// What OpenGL has in the place of one Vulkan binding.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct GlResource {
    /// The descriptor set.
    pub set: u32,
    /// The binding within it.
    pub binding: u32,
    /// The texture unit, image unit or block binding point. The elements of an array take those that follow.
    pub unit: u32,
    /// The name of the uniform or block.
    pub name: String,
}

/// A binding of set 0 below this keeps its number as its unit, if that is free. Most devices have this many units.
const KEPT_BINDINGS: u32 = 16;

/// The declarations of one binding, or of the push constants.
struct Resource {
    /// Set and binding. The push constants have none.
    key: Option<(u32, u32)>,
    /// Each with the index of its stage.
    declarations: Vec<(usize, VariableId)>,
    name: Name,
    unit: u32,
}

/// OpenGL numbers each of these from zero.
enum UnitKind {
    Texture,
    Image,
    UniformBuffer,
    StorageBuffer,
    /// Samplers and push constants, which take no unit of the others'.
    Other,
}

impl UnitKind {
    fn of(shader: &Shader, variable: &Variable) -> UnitKind {
        match shader.base_type(variable.ty) {
            Type::Image(Image { class: ImageClass::Storage, .. }) => UnitKind::Image,
            Type::Image(_) => UnitKind::Texture,
            Type::Struct(_) if variable.qualifiers.layout.has(LayoutKey::PushConstant) => UnitKind::Other,
            Type::Struct(_) if variable.qualifiers.storage == Storage::Buffer => UnitKind::StorageBuffer,
            Type::Struct(_) => UnitKind::UniformBuffer,
            _ => UnitKind::Other,
        }
    }
}

/// The OpenGL name and unit of each binding of a Vulkan program.
pub fn gl_resources(context: &mut Context, program: &[Shader]) -> Vec<GlResource> {
    let reserved: HashMap<_, _> = renames::reserved_names(context, program).into_iter().collect();
    let describe = |context: &Context, Resource { key, name, unit, .. }| {
        let name = context.text(*reserved.get(&name).unwrap_or(&name)).into();
        key.map(|(set, binding)| GlResource { set, binding, unit, name })
    };
    plan(context, program).into_iter().filter_map(|resource| describe(context, resource)).collect()
}

/// The name by which OpenGL knows a resource.
fn api_name(shader: &Shader, id: VariableId) -> Name {
    Global::new(shader, id).name()
}

/// Groups the declarations by binding, and picks a name and a unit for each group.
fn plan(context: &mut Context, program: &[Shader]) -> Vec<Resource> {
    let mut found = Vec::new();
    for (stage, shader) in program.iter().enumerate() {
        for id in shader.globals() {
            let Qualifiers { storage, layout, .. } = &shader.variables[id].qualifiers;
            let [set, binding] = [LayoutKey::Set, LayoutKey::Binding].map(|key| layout.get(key).unwrap_or(0));
            if matches!(storage, Storage::Uniform | Storage::Buffer) {
                let key = if layout.has(LayoutKey::PushConstant) { None } else { Some((set, binding)) };
                found.push((key, (stage, id)));
            }
        }
    }
    found.order_by(|entry| entry.0);
    let (mut taken, mut next_units) = (HashSet::new(), [0u32; UnitKind::Other as usize + 1]);
    let resources = found.chunk_by(|a, b| a.0 == b.0).map(|group| {
        let (key, (stage, id)) = group[0];
        let (shader, (set, binding)) = (&program[stage], key.unwrap_or_default());
        let mut name = api_name(shader, id);
        if !taken.insert(name) {
            name = context.names.intern(&format!("{}_{set}_{binding}", context.text(name).trim_end_matches('_')));
        }
        let ty = shader.variables[id].ty;
        let next = &mut next_units[UnitKind::of(shader, &shader.variables[id]) as usize];
        let unit = if set == 0 && binding < KEPT_BINDINGS { binding.max(*next) } else { *next };
        let count = shader.dimensions(ty).fold(1u32, |count, length| count.saturating_mul(length.known().unwrap_or(1)));
        *next = unit.saturating_add(count);
        Resource { key, declarations: group.iter().map(|entry| entry.1).collect(), name, unit }
    });
    resources.collect()
}

/// Gives each binding its name and unit, and the same declaration in every stage.
pub fn unify(context: &mut Context, program: &mut [Shader]) {
    let mut global_names = HashSet::new();
    for Resource { key, declarations, name, unit } in plan(context, program) {
        let (first_stage, first) = declarations[0];
        // OpenGL links a block only if it is declared identically in each stage. The first declaration gathers the
        // members of all that are compatible with it, and those then copy it.
        let mut compatible = Vec::new();
        for &(stage, id) in &declarations {
            let layout = &mut program[stage].variables[id].qualifiers.layout;
            layout.remove(LayoutKey::Set);
            if key.is_some() {
                layout.set(LayoutKey::Binding, unit);
            }
            let is_first_of_stage = stage != first_stage && compatible.iter().all(|&(other, _)| other != stage);
            if is_first_of_stage && is_compatible((&program[first_stage], first), (&program[stage], id)) {
                compatible.push((stage, id));
            } else if (stage, id) != declarations[0] {
                // It is an incompatible view of the same memory, so it becomes another resource on the same unit.
                let own = context.text(api_name(&program[stage], id)).trim_end_matches('_');
                let own = context.names.intern(&format!("{own}_{}", program[stage].language.stage.key()));
                set_name(&mut program[stage], id, own, &mut global_names);
            }
        }
        for &(stage, id) in &compatible {
            let Ok([to, from]) = program.get_disjoint_mut([first_stage, stage]) else { continue };
            add_members((from, id), (to, first));
        }
        refuse_duplicate_members(context, &program[first_stage], first);
        set_name(&mut program[first_stage], first, name, &mut global_names);
        for &(stage, id) in &compatible {
            let Ok([from, to]) = program.get_disjoint_mut([first_stage, stage]) else { continue };
            add_members((from, first), (to, id));
            adopt_declaration((from, first), (to, id));
        }
    }
}

/// OpenGL knows a member by its name, so the merged block cannot have two of one name.
fn refuse_duplicate_members(context: &mut Context, shader: &Shader, id: VariableId) {
    let Some(block) = shader.block(shader.variables[id].ty) else { return };
    let mut names = HashSet::new();
    if let Some(member) = shader.structs[block].members.iter().find(|member| !names.insert(member.name)) {
        let message = format!(
            "OpenGL cannot express this: another stage has `{}` at another offset of this block",
            context.text(member.name)
        );
        context.report(TARGET_LACKS, member.span, message).help("give the two members different names");
    }
}

/// Names a resource. A block gains an instance name if one of its members would collide with an earlier global name.
fn set_name(shader: &mut Shader, id: VariableId, name: Name, global_names: &mut HashSet<Name>) {
    let Some(block) = shader.block(shader.variables[id].ty) else {
        global_names.insert(name);
        shader.variables[id].name = name;
        return;
    };
    shader.structs[block].name = name;
    let mut members = shader.structs[block].members.iter();
    if shader.variables[id].name == Name::EMPTY && !members.all(|member| global_names.insert(member.name)) {
        shader.variables[id].name = shader.structs[block].members[0].name;
    }
}

/// A block's struct, and where its members lie.
fn member_placements(shader: &Shader, id: VariableId) -> Option<(StructId, Vec<Placement>)> {
    let (block, qualifiers) = (shader.block(shader.variables[id].ty)?, &shader.variables[id].qualifiers);
    Some((block, memory::place_members(shader, block, Rules::of(qualifiers, Api::Vulkan))))
}

/// Whether one declaration can cover both: where their members overlap, they have the same place and shape.
fn is_compatible((first, a): (&Shader, VariableId), (second, b): (&Shader, VariableId)) -> bool {
    let (x, y) = (&first.variables[a], &second.variables[b]);
    let (Some((a, a_placements)), Some((b, b_placements))) =
        (member_placements(first, a), member_placements(second, b))
    else {
        return same_shape(first, x.ty, second, y.ty);
    };
    // An array whose length is left to run time has no size, and takes all that follows.
    let end = |placement: &Placement| {
        if placement.size == 0 { u32::MAX } else { placement.offset.saturating_add(placement.size) }
    };
    let mut b_members: Vec<_> = second.structs[b].members.iter().zip(&b_placements).collect();
    b_members.order_by(|entry| entry.1.offset);
    let fits = |(member, placement): (&Member, &Placement)| {
        let first_after = b_members.partition_point(|(_, other_placement)| end(other_placement) <= placement.offset);
        match b_members.get(first_after) {
            Some(&(other, other_placement)) if other_placement.offset < end(placement) => {
                other_placement == placement && same_shape(first, member.ty, second, other.ty)
            }
            _ => true,
        }
    };
    x.qualifiers.storage == y.qualifiers.storage
        && first.dimensions(x.ty).map(Length::known).eq(second.dimensions(y.ty).map(Length::known))
        && first.structs[a].members.iter().zip(&a_placements).all(fits)
}

/// Adds the members that only `from` has, and puts all in the order of their offsets.
fn add_members((from, source): (&Shader, VariableId), (to, target): (&mut Shader, VariableId)) {
    let (Some((source, theirs)), Some((target, ours))) =
        (member_placements(from, source), member_placements(to, target))
    else {
        return;
    };
    let offsets: HashSet<_> = ours.iter().map(|placement| placement.offset).collect();
    let mut members: Vec<_> =
        std::mem::take(&mut to.structs[target].members).into_iter().zip(ours).enumerate().collect();
    let (own_count, mut items) = (members.len(), Vec::new());
    for (member, placement) in from.structs[source].members.iter().zip(theirs) {
        if offsets.contains(&placement.offset) {
            continue;
        }
        let ty = copy_type(from, member.ty, to, &mut items);
        members.push((members.len(), (Member { ty, usage: Usage::default(), ..member.clone() }, placement)));
    }
    to.items.splice(..0, items);
    let (mut positions, has_grown) = (vec![0; members.len()], members.len() > own_count);
    members.order_by(|(_, (_, placement))| placement.offset);
    for (position, (old, (mut member, placement))) in (0..).zip(members) {
        positions[old] = position;
        if has_grown {
            member.qualifiers.layout.set(LayoutKey::Offset, placement.offset);
        }
        to.structs[target].members.push(member);
    }
    move_members(to, target, &positions[..own_count]);
}

/// Copies a type of another stage, and adds the structs that it needs to `items`.
fn copy_type(from: &Shader, ty: Type, to: &mut Shader, items: &mut Vec<Item>) -> Type {
    // No target has references, and the stage that declares this one reports that.
    if from.type_contains(ty, &|part| matches!(part, Type::Reference(_))) {
        return Type::Vector(Scalar::Uint, 2);
    }
    let mut copier = Copier::new(to, from);
    let copy = copier.ty(ty);
    items.extend(copier.structs.into_iter().flatten().map(Item::Struct));
    copy
}

/// Gives `target` the names and layout qualifiers of `source`, which has the same members.
fn adopt_declaration((from, source): (&Shader, VariableId), (to, target): (&mut Shader, VariableId)) {
    let (source, ty) = (&from.variables[source], to.variables[target].ty);
    adopt_names(from, source.ty, to, ty);
    to.variables[target].name = source.name;
    if let (Some(theirs), Some(ours)) = (from.block(source.ty), to.block(ty)) {
        to.variables[target].qualifiers.layout = source.qualifiers.layout.clone();
        for (theirs, ours) in from.structs[theirs].members.iter().zip(&mut to.structs[ours].members) {
            ours.qualifiers.layout = theirs.qualifiers.layout.clone();
        }
    }
}
