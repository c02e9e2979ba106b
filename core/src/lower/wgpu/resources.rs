//! Gives the resources of OpenGL GLSL their descriptors, and gathers its loose uniforms into one block.

use std::collections::{HashMap, HashSet};

use crate::context::Context;
use crate::ir::*;
use crate::source::Name;
use glasswing_reflect::owned::{Descriptor, Reflection};

pub fn bind(context: &mut Context, shader: &mut Shader, reflection: &Reflection) {
    let uniforms: HashMap<_, _> = reflection.uniforms.iter().map(|uniform| (&*uniform.name, uniform)).collect();
    let mut loose = Vec::new();
    for id in shader.globals().collect::<Vec<_>>() {
        let Variable { name, ty, span, origin, ref qualifiers, .. } = shader.variables[id];
        if origin != Origin::Global || !matches!(qualifiers.storage, Storage::Uniform | Storage::Buffer) {
            continue;
        }
        let descriptor = match (shader.block(ty), uniforms.get(context.text(name))) {
            (Some(block), _) => {
                reflection.block(context.text(shader.structs[block].name)).and_then(|it| it.descriptor.as_ref())
            }
            (None, Some(uniform)) if shader.base_type(ty) != Type::AtomicCounter => {
                if let Some(placement) = &uniform.placement {
                    loose.push((placement.offset, id));
                    continue;
                }
                uniform.descriptor.as_ref()
            }
            _ => None,
        };
        match descriptor {
            Some(descriptor) => place(&mut shader.variables[id].qualifiers.layout, descriptor),
            None => context.refuse_for_wgpu(span, "atomic counters, subroutines, or samplers within structs"),
        }
    }
    if let (Some(descriptor), false) = (&reflection.gathered, loose.is_empty()) {
        loose.sort_by_key(|uniform| uniform.0);
        gather(shader, context.names.intern("Uniforms"), &loose, descriptor);
    }
}

/// Vulkan lets one stage have two views of a binding.
pub fn refuse_aliases(context: &mut Context, shader: &Shader) {
    let mut taken = HashSet::new();
    for variable in shader.globals().map(|id| &shader.variables[id]).filter(|it| it.usage.used().is_some()) {
        let layout = &variable.qualifiers.layout;
        if layout
            .get(LayoutKey::Binding)
            .is_some_and(|binding| !taken.insert((layout.get(LayoutKey::Set).unwrap_or(0), binding)))
        {
            context.refuse_for_wgpu(variable.span, "stages with two resources at one binding");
        }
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
