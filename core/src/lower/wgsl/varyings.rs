//! wgpu's inputs and outputs are scalars and vectors, each with a location of its own.
//!
//! ```glsl
//! layout(location = 2) in mat2 turn;
//! // becomes
//! layout(location = 2) in vec2 turn_0; layout(location = 3) in vec2 turn_1; mat2 turn;
//! void main() { turn[0] = turn_0; turn[1] = turn_1; ... }
//! ```

use std::collections::HashMap;

use glasswing_reflect::owned::Reflection;

use crate::ir::*;
use crate::language::Stage;
use crate::lower::pass::Pass;
use crate::lower::varyings::MAX_COMPONENTS;
use crate::slices::Sort;
use crate::source::Name;

/// The inputs and outputs that the author declares.
fn interface(pass: &Pass) -> Vec<VariableId> {
    let globals = Global::declared(pass.shader).filter(|global| !global.is_builtin_block(pass.context.names));
    globals.filter(|global| matches!(global.storage(), Storage::In | Storage::Out)).map(|global| global.id).collect()
}

/// Gives the inputs and outputs of OpenGL's GLSL the locations that reflection has assigned.
pub fn locate(pass: &mut Pass, reflection: &Reflection) {
    for id in interface(pass) {
        let global = Global::new(pass.shader, id);
        let name = pass.context.text(global.name());
        let reflected = match (pass.source.stage, global.storage()) {
            (Stage::Vertex, Storage::In) => reflection.attribute(name),
            (Stage::Fragment, Storage::Out) => reflection.output(name),
            _ => reflection.varying(name),
        };
        if let (None, Some(location)) = (global.layout(LayoutKey::Location), reflected.and_then(|found| found.location))
        {
            pass.shader.variables[id].qualifiers.layout.set(LayoutKey::Location, location);
        }
    }
}

/// A scalar or vector within an input or output.
struct Leaf {
    place: ExprId,
    name: Name,
    qualifiers: Qualifiers,
}

impl Leaf {
    /// What the leaves that share one variable have in common.
    fn slot(&self) -> (bool, Option<u32>, u32) {
        let Qualifiers { storage, ref layout, .. } = self.qualifiers;
        (storage == Storage::In, layout.get(LayoutKey::Location), layout.get(LayoutKey::Index).unwrap_or(0))
    }

    fn lanes(&self, shader: &Shader) -> std::ops::Range<u8> {
        let first = self.qualifiers.layout.get(LayoutKey::Component).unwrap_or(0) as u8;
        first..first + shader.exprs[self.place].ty.components()
    }
}

/// Makes each matrix, array, struct and block a private variable, which is copied from or to one for each location.
pub fn flatten(pass: &mut Pass) {
    let variables = interface(pass);
    let has_component = |id: &VariableId| {
        let global = Global::new(pass.shader, *id);
        let members = global.block().into_iter().flat_map(|block| &block.members).map(|member| &member.qualifiers);
        members.chain([&global.variable.qualifiers]).any(|own| own.layout.has(LayoutKey::Component))
    };
    let shares_locations = variables.iter().any(has_component);
    let mut leaves = Vec::new();
    for id in variables {
        let Variable { ty, span, ref qualifiers, .. } = pass.shader.variables[id];
        let is_leaf = matches!(ty, Type::Scalar(_) | Type::Vector(..));
        if qualifiers.storage == Storage::InOut {
            pass.context.refuse_for_wgpu(span, "reads from the framebuffer");
        } else if pass.shader.component_count(ty) > MAX_COMPONENTS {
            pass.context.refuse_for_wgpu(span, "room for an input or output of this size");
        } else if (!is_leaf || shares_locations) && !qualifiers.flags.intersects(Flags::PER_VERTEX) {
            let (mut qualifiers, name) = (qualifiers.clone(), Global::new(pass.shader, id).name());
            pass.shader.variables[id].make_plain();
            let place = pass.shader.at(span).variable(id);
            add_leaves(pass, place, name, &mut qualifiers, &mut leaves);
        }
    }
    leaves.order_by(Leaf::slot);
    let (mut before, mut after) = (Body::new(), Body::new());
    for sharers in leaves.chunk_by(|a, b| a.slot() == b.slot()) {
        connect(pass, sharers, if sharers[0].qualifiers.storage == Storage::In { &mut before } else { &mut after });
    }
    pass.copy_around_main(before, after);
}

/// Appends the leaves of `place`. The location in `qualifiers` is that of the next one.
fn add_leaves(pass: &mut Pass, place: ExprId, name: Name, qualifiers: &mut Qualifiers, leaves: &mut Vec<Leaf>) {
    let Expr { ty, span, .. } = pass.shader.exprs[place];
    let location = qualifiers.layout.get(LayoutKey::Location).unwrap_or(0);
    if let Type::Scalar(_) | Type::Vector(..) = ty {
        leaves.push(Leaf { place, name, qualifiers: qualifiers.clone() });
        return qualifiers.layout.set(LayoutKey::Location, location.saturating_add(1));
    }
    for index in 0..pass.shader.part_count(ty) {
        let (mut own, mut part_name) = (qualifiers.clone(), pass.name(&index.to_string()));
        if let Type::Struct(id) = ty {
            let member = &pass.shader.structs[id].members[index as usize];
            (own.flags, part_name) = (own.flags | member.qualifiers.flags, member.name);
            member.qualifiers.layout.entries().iter().for_each(|&(key, value)| own.layout.set(key, value));
        }
        let whole = pass.shader.copy_expr(place);
        let (part, part_name) = (pass.shader.at(span).part(whole, index), pass.join_names(name, part_name));
        add_leaves(pass, part, part_name, &mut own, leaves);
        qualifiers.layout.set(LayoutKey::Location, own.layout.get(LayoutKey::Location).unwrap_or(location));
    }
}

/// Declares the variable of one location, and appends the copies between it and the leaves that share it.
fn connect(pass: &mut Pass, sharers: &[Leaf], copies: &mut Body) {
    let (shader, Leaf { place, name, qualifiers }) = (&mut *pass.shader, &sharers[0]);
    let (Expr { ty, span, .. }, size) = (shader.exprs[*place], sharers.iter().map(|leaf| leaf.lanes(shader).end).max());
    let ty = ty.scalar().zip(size).map_or(ty, |(scalar, size)| Type::vector(scalar, size));
    if ty.components() > 4 || sharers.iter().any(|leaf| shader.exprs[leaf.place].ty.scalar() != ty.scalar()) {
        return pass.context.refuse_for_wgpu(span, "locations that hold numbers of two types");
    }
    let varying = shader.at(span).new_variable(*name, ty, qualifiers.clone(), Origin::Global);
    pass.additions.push(Item::Variable(varying));
    for leaf in sharers {
        let (lanes, whole) = (Vec::from_iter(leaf.lanes(shader)), shader.at(span).variable(varying));
        let part = if lanes.len() == ty.components().into() { whole } else { shader.swizzle(whole, &lanes) };
        let (target, value) = if qualifiers.storage == Storage::In { (leaf.place, part) } else { (part, leaf.place) };
        copies.push(shader.at(span).assign(target, value));
    }
}

/// In GLSL the fragment shader says how a varying is interpolated, and Vulkan's may read part of one, or one that
/// nothing writes. wgpu wants each input to have an output that is declared alike.
pub fn match_stages(vertex: &mut Shader, fragment: &mut Shader) {
    let located = |shader, storage| {
        Global::stored(shader, storage).filter_map(|global| Some((global.layout(LayoutKey::Location)?, global.id)))
    };
    let outputs: HashMap<_, _> = located(vertex, Storage::Out).collect();
    for (location, input) in Vec::from_iter(located(fragment, Storage::In)) {
        let Some(output) = outputs.get(&location).map(|&id| &mut vertex.variables[id]) else {
            fragment.variables[input].make_plain();
            continue;
        };
        let Variable { ty, ref qualifiers, .. } = fragment.variables[input];
        let sampling = (Flags::INTERPOLATION - Flags::PER_VERTEX) | Flags::AUXILIARY;
        output.qualifiers.flags = (output.qualifiers.flags - sampling) | (qualifiers.flags & sampling);
        if ty.scalar() == output.ty.scalar() && ty.components() < output.ty.components() {
            fragment.variables[input].ty = output.ty;
            fragment.substitute(input, &|at| {
                let whole = at.variable(input);
                at.truncate(whole, ty.components())
            });
        }
    }
}

/// An input is a parameter of the entry point. One that another function reads gets a private copy.
pub fn share_inputs(pass: &mut Pass) {
    let (shader, mut copies) = (&mut *pass.shader, Body::new());
    let others = shader.defined_functions().into_iter().filter(|&id| Some(id) != shader.main);
    let mut inputs = Vec::new();
    for expr in others.flat_map(|id| shader.exprs_of(id)) {
        if let ExprKind::Variable(id) = shader.exprs[expr].kind
            && shader.variables[id].origin != Origin::Parameter
            && shader.variables[id].qualifiers.storage == Storage::In
        {
            inputs.push(id);
        }
    }
    inputs.order_by(|id| id.index());
    inputs.dedup();
    for id in inputs {
        let Variable { name, span, .. } = pass.shader.variables[id];
        let parameter = pass.shader.variables.add(pass.shader.variables[id].clone());
        pass.additions.push(Item::Variable(parameter));
        pass.make_private(id, name);
        let value = pass.shader.at(span).variable(parameter);
        copies.push(pass.shader.at(span).store(id, value));
    }
    pass.copy_around_main(copies, Body::new());
}
