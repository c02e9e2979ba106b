//! WGSL's push constants can hold no array, so each becomes a struct of its elements, and the code reads a copy.
//!
//! ```glsl
//! layout(push_constant) uniform Push { int sizes[2]; } push;
//! // becomes
//! layout(push_constant) uniform Push { Elements sizes; } immediates;  Push push;
//! void main() { push.sizes[0] = immediates.sizes.element_0; push.sizes[1] = immediates.sizes.element_1; ... }
//! ```

use crate::ir::memory::{Calculator, Rules, Standard};
use crate::ir::*;
use crate::lower::pass::Pass;
use crate::source::Span;

/// No device has room for more.
const MAX_BYTES: u32 = 4096;

pub fn lower(pass: &mut Pass) {
    for id in pass.globals() {
        let original = pass.shader.variables[id].clone();
        let Variable { ty, span, .. } = original;
        if !original.qualifiers.layout.has(LayoutKey::PushConstant) || !has_array(pass.shader, ty) {
            continue;
        } else if pass.shader.length_constancy(ty) == Constancy::Pipeline {
            // The writer refuses it, where the code uses it.
            continue;
        } else if Calculator::new(pass.shader).measure(ty, Rules::new(Standard::Std430)).size > MAX_BYTES {
            return pass
                .context
                .refuse_for_wgpu(span, &format!("room for more than {MAX_BYTES} bytes of push constants"));
        }
        let Some(block) = pass.shader.block(ty).filter(|_| is_mentioned(pass.shader, id)) else { continue };
        let immediates = Variable { name: pass.name("immediates"), ty: without_arrays(pass, ty, span), ..original };
        let immediates = pass.shader.variables.add(immediates);
        pass.additions.push(Item::Variable(immediates));
        pass.shader.structs[block].kind = StructKind::Plain;
        let name = pass.name("push_constants");
        pass.make_private(id, name);
        let mut copies = Body::new();
        copy(pass.shader, [id, immediates], ty, &mut Vec::new(), &mut copies);
        pass.copy_around_main(copies, Body::new());
    }
}

fn is_mentioned(shader: &Shader, id: VariableId) -> bool {
    let mut exprs = shader.defined_functions().into_iter().flat_map(|function| shader.exprs_of(function));
    exprs.any(|expr| shader.exprs[expr].kind == ExprKind::Variable(id))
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
