//! Gives each resource its group, its binding and its access, and gathers OpenGL's loose uniforms into one block.
//!
//! ```glsl
//! uniform vec4 tint; uniform float level;  // another stage declares a `mat4` first
//! // becomes
//! layout(set = 0, binding = 0) uniform Uniforms { layout(offset = 64) vec4 tint; layout(offset = 80) float level; };
//! ```

use std::collections::HashMap;

use glasswing_reflect::owned::{Descriptor, Reflection};
use glasswing_reflect::vocabulary::Access;

use crate::ir::*;
use crate::language::Api;
use crate::lower::pass::Pass;
use crate::slices::Sort;
use crate::source::Name;

pub fn lower(pass: &mut Pass, reflection: &Reflection) {
    if pass.source.api != Api::Vulkan {
        bind(pass, reflection);
    }
    let blocks = reflection.blocks.iter().map(|block| &block.descriptor);
    let descriptors = blocks.chain(reflection.uniforms.iter().map(|uniform| &uniform.descriptor)).flatten();
    let descriptors: HashMap<_, _> = descriptors.map(|at| ((at.set, at.binding), at)).collect();
    for id in pass.globals() {
        let qualifiers = &mut pass.shader.variables[id].qualifiers;
        if let Some(descriptor) = qualifiers.layout.descriptor().and_then(|place| descriptors.get(&place)) {
            declare_as_in_layout(qualifiers, descriptor);
        }
    }
}

/// wgpu refuses a stage that declares a resource otherwise than the layout, which all stages and variants share.
fn declare_as_in_layout(qualifiers: &mut Qualifiers, descriptor: &Descriptor) {
    let flags = &mut qualifiers.flags;
    flags.set(Flags::READONLY, descriptor.access == Access::ReadOnly);
    flags.set(Flags::WRITEONLY, descriptor.access == Access::WriteOnly);
    flags.set(Flags::ATOMIC, descriptor.atomic);
    flags.set(Flags::COMPARES, descriptor.compares);
    // A resource has no use for `index`, so that carries its second binding to `samplers` or `block_arrays`.
    if let Some(binding) = descriptor.sampler_binding.or(descriptor.element_binding) {
        qualifiers.layout.set(LayoutKey::Index, binding);
    }
}

fn bind(pass: &mut Pass, reflection: &Reflection) {
    let uniforms: HashMap<_, _> = reflection.uniforms.iter().map(|uniform| (&*uniform.name, uniform)).collect();
    let blocks: HashMap<_, _> = reflection.blocks.iter().map(|block| (&*block.name, block)).collect();
    let mut loose = Vec::new();
    for id in pass.globals() {
        let global = Global::new(pass.shader, id);
        let (name, Variable { ty, origin, .. }) = (pass.context.text(global.name()), global.variable);
        if *origin != Origin::Global || !matches!(global.storage(), Storage::Uniform | Storage::Buffer) {
            continue;
        }
        let descriptor = match (global.block(), uniforms.get(name)) {
            (Some(_), _) => blocks.get(name).and_then(|block| block.descriptor.as_ref()),
            (None, Some(uniform)) if pass.shader.base_type(*ty) != Type::AtomicCounter => {
                loose.extend(uniform.placement.as_ref().map(|placement| (placement.offset, id)));
                uniform.descriptor.as_ref()
            }
            _ => None,
        };
        // The writer refuses what is left without a binding, if the code uses it.
        let layout = &mut pass.shader.variables[id].qualifiers.layout;
        match descriptor {
            Some(descriptor) => place(layout, descriptor),
            None => _ = layout.remove(LayoutKey::Binding),
        }
    }
    if let (Some(descriptor), false) = (&reflection.gathered, loose.is_empty()) {
        loose.order_by(|uniform| uniform.0);
        let name = pass.name("Uniforms");
        gather(pass.shader, name, &loose, descriptor);
    }
}

fn place(layout: &mut Layout, descriptor: &Descriptor) {
    layout.set(LayoutKey::Set, descriptor.set);
    layout.set(LayoutKey::Binding, descriptor.binding);
}

/// Makes each of `loose` a member of a new block, at its offset.
fn gather(shader: &mut Shader, name: Name, loose: &[(u32, VariableId)], descriptor: &Descriptor) {
    let mut positions = vec![None; shader.variables.count()];
    let members = (0..).zip(loose).map(|(position, &(offset, id))| {
        let Variable { name, ty, span, usage, ref qualifiers, .. } = shader.variables[id];
        let mut qualifiers = Qualifiers { precision: qualifiers.precision, ..Qualifiers::default() };
        qualifiers.layout.set(LayoutKey::Offset, offset);
        positions[id.index()] = Some(position);
        Member { name, ty, qualifiers, span, usage }
    });
    let (members, span) = (members.collect(), shader.variables[loose[0].1].span);
    let ty = Type::Struct(shader.structs.add(Struct { name, kind: StructKind::Block, members, span }));
    let mut qualifiers = Qualifiers { storage: Storage::Uniform, ..Qualifiers::default() };
    qualifiers.layout.set(LayoutKey::Std140, 0);
    place(&mut qualifiers.layout, descriptor);
    let block = shader.at(span).new_variable(Name::EMPTY, ty, qualifiers, Origin::Global);
    for expr in shader.exprs.ids() {
        if let Expr { kind: ExprKind::Variable(id), span, .. } = shader.exprs[expr]
            && let Some(position) = positions[id.index()]
        {
            shader.exprs[expr].kind = ExprKind::Member(shader.at(span).variable(block), position);
        }
    }
    shader.items.retain(|item| !matches!(item, Item::Variable(id) if positions[id.index()].is_some()));
    shader.items.insert(0, Item::Variable(block));
}
