//! WGSL's push constants can hold no array, so each becomes a struct of its elements, and the code reads those from a copy.
//!
//! ```glsl
//! layout(push_constant) uniform Push { int sizes[2]; } push;
//! // becomes
//! layout(push_constant) uniform Push { Elements sizes; } immediates;  Push push;
//! void main() { push.sizes[0] = immediates.sizes.element_0; push.sizes[1] = immediates.sizes.element_1; ... }
//! ```

use std::collections::BTreeSet;

use crate::ir::memory::{Rules, measure};
use crate::ir::*;
use crate::lower::pass::Pass;
use crate::source::Span;

/// No device has room for more.
const MAX_BYTES: u32 = 4096;

/// It comes ahead of the transforms whose work grows with the size.
pub fn refuse_too_large(pass: &mut Pass) {
    let Some(id) = push_constants(pass) else { return };
    let Variable { ty, span, ref qualifiers, .. } = pass.shader.variables[id];
    if measure(pass.shader, ty, Rules::of(qualifiers, pass.source.api)).size > MAX_BYTES {
        pass.context.refuse_for_wgpu(span, &format!("room for more than {MAX_BYTES} bytes of push constants"));
    }
}

fn push_constants(pass: &Pass) -> Option<VariableId> {
    pass.globals().into_iter().find(|&id| pass.shader.variables[id].qualifiers.layout.has(LayoutKey::PushConstant))
}

pub fn lower(pass: &mut Pass) {
    let Some(id) = push_constants(pass) else { return };
    let original = pass.shader.variables[id].clone();
    let Variable { ty, span, .. } = original;
    // The writer refuses a length that is a specialization constant, where the code uses it.
    let is_wanted = has_array(pass.shader, ty) && pass.shader.length_constancy(ty) != Constancy::Pipeline;
    let Some(block) = pass.shader.block(ty).filter(|_| is_wanted) else { return };
    let immediates = Variable { name: pass.name("immediates"), ty: without_arrays(pass, ty, span), ..original };
    let immediates = pass.shader.variables.add(immediates);
    pass.additions.push(Item::Variable(immediates));
    pass.shader.structs[block].kind = StructKind::Plain;
    let name = pass.name("push_constants");
    pass.make_private(id, name);
    // A browser knows that these are uniform, and does not know it of the copy.
    let mut copied = BTreeSet::new();
    pass.rewrite_exprs(&mut |pass, expr| {
        let Expr { kind: ExprKind::Member(base, index), ty, span, .. } = pass.shader.exprs[expr] else { return };
        let is_push_constant = pass.shader.exprs[base].kind == ExprKind::Variable(id);
        if is_push_constant && has_array(pass.shader, ty) {
            copied.insert(index);
        } else if is_push_constant {
            pass.shader.exprs[base] = pass.shader.variable_expr(immediates, span);
        }
    });
    let mut copies = Body::new();
    for index in copied {
        let member = pass.shader.structs[block].members[index as usize].ty;
        copy(pass.shader, [id, immediates], member, &mut vec![index], &mut copies);
    }
    pass.copy_around_main(copies, Body::new());
}

fn has_array(shader: &Shader, ty: Type) -> bool {
    shader.type_contains(ty, &|part| matches!(part, Type::Array(_)))
}

/// A type with the same parts at the same offsets.
fn without_arrays(pass: &mut Pass, ty: Type, span: Span) -> Type {
    let definition = match ty {
        Type::Struct(id) if has_array(pass.shader, ty) => {
            let mut definition = pass.shader.structs[id].clone();
            definition.members.iter_mut().for_each(|member| member.ty = without_arrays(pass, member.ty, span));
            definition
        }
        Type::Array(id) => {
            let element = without_arrays(pass, pass.shader.arrays[id].element, span);
            let members = (0..pass.shader.part_count(ty)).map(|index| Member {
                name: pass.name(&format!("element_{index}")),
                ty: element,
                qualifiers: Qualifiers::default(),
                span,
                usage: Usage::default(),
            });
            Struct { members: members.collect(), name: pass.name("Elements"), kind: StructKind::Plain, span }
        }
        _ => return ty,
    };
    Type::Struct(pass.shader.structs.add(definition))
}

/// Copies the part at `path`, which is a `ty`, to the first of `variables` from the second.
fn copy(shader: &mut Shader, variables: [VariableId; 2], ty: Type, path: &mut Vec<u32>, out: &mut Body) {
    if !has_array(shader, ty) {
        let mut at = shader.at(shader.variables[variables[0]].span);
        let [target, value] = variables.map(|variable| {
            let whole = at.variable(variable);
            path.iter().fold(whole, |base, &index| at.part(base, index))
        });
        return out.push(at.assign(target, value));
    }
    for index in 0..shader.part_count(ty) {
        let Some(part) = shader.part_type(ty, index) else { continue };
        path.push(index);
        copy(shader, variables, part, path, out);
        path.pop();
    }
}
