//! Splits each combined sampler into a texture and a sampler, which are joined at each lookup.
//!
//! ```glsl
//! uniform sampler2D albedo;  texture(albedo, uv)
//! // becomes
//! uniform texture2D albedo; uniform sampler albedo_sampler;  texture(sampler2D(albedo, albedo_sampler), uv)
//! ```

use std::collections::HashMap;

use crate::ir::*;
use crate::lower::pass::Pass;

/// It needs every sampler to be a global, and its indices to have no side effects.
pub fn lower(pass: &mut Pass) {
    let samplers: HashMap<_, _> = pass.globals().into_iter().filter_map(|id| Some((id, split(pass, id)?))).collect();
    if samplers.is_empty() {
        return;
    }
    pass.rewrite_exprs(&mut |pass, expr| {
        let shader = &mut *pass.shader;
        let ExprKind::Builtin(_, arguments) = shader.exprs[expr].kind else { return };
        let Some(&combined) = shader.operands[arguments].first() else { return };
        let Some((texture, &sampler)) = shader.root_variable(combined).and_then(|id| Some((id, samplers.get(&id)?)))
        else {
            return;
        };
        let Expr { ty, span, .. } = shader.exprs[combined];
        let pair = [texture, sampler].map(|root| path_from(shader, combined, root));
        let joined = shader.at(span).construct(ty, &pair);
        shader.replace_expr(combined, joined);
    });
}

/// If the variable holds combined samplers, makes it hold their textures, and returns one that holds the samplers.
fn split(pass: &mut Pass, id: VariableId) -> Option<VariableId> {
    let (ty, shader) = (pass.shader.variables[id].ty, &mut *pass.shader);
    let Type::Image(image @ Image { class: ImageClass::Combined, .. }) = shader.base_type(ty) else { return None };
    let binding = shader.variables[id].qualifiers.layout.remove(LayoutKey::Index)?;
    let mut sampler = shader.variables[id].clone();
    shader.variables[id].ty = shader.with_base_type(ty, Type::Image(Image { class: ImageClass::Texture, ..image }));
    sampler.ty = shader.with_base_type(ty, Type::Sampler);
    sampler.name = pass.context.names.intern(&format!("{}_sampler", pass.context.text(sampler.name)));
    sampler.qualifiers.layout.set(LayoutKey::Binding, binding);
    let sampler = shader.variables.add(sampler);
    pass.additions.push(Item::Variable(sampler));
    Some(sampler)
}

/// A copy of `path`, which is a variable or an element of one, that starts from `root`.
fn path_from(shader: &mut Shader, path: ExprId, root: VariableId) -> ExprId {
    let Expr { kind, span, .. } = shader.exprs[path];
    let ExprKind::Index(base, index) = kind else { return shader.at(span).variable(root) };
    let (base, index) = (path_from(shader, base, root), shader.copy_expr(index));
    shader.at(span).element(base, index)
}
