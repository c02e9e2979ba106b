//! Splits each combined sampler into a texture and a sampler, which travel together and are joined at each lookup.

use crate::context::Context;
use crate::ir::*;
use glasswing_reflect::owned::Reflection;

pub fn split(context: &mut Context, shader: &mut Shader, reflection: &Reflection) {
    let twins: Vec<_> = shader.variables.ids().map(|id| add_sampler(context, shader, id, reflection)).collect();
    if twins.iter().all(Option::is_none) {
        return;
    }
    for function in shader.functions.ids() {
        let parameters = &mut shader.functions[function].parameters;
        *parameters = parameters.iter().flat_map(|&id| [Some(id), twins[id.index()]]).flatten().collect();
    }
    for expr in shader.exprs.ids() {
        let (ExprKind::Builtin(_, list) | ExprKind::Call(_, list)) = shader.exprs[expr].kind else { continue };
        let mut arguments = Vec::new();
        for argument in Vec::from(&shader.operands[list]) {
            let Expr { ty, span, .. } = shader.exprs[argument];
            if shader.root_variable(argument).is_none_or(|root| twins[root.index()].is_none()) {
                arguments.push(argument);
                continue;
            }
            if !shader.is_repeatable(argument) {
                context
                    .refuse_for_wgpu(span, "combined samplers, and one whose index has side effects cannot be split");
            }
            let pair = [
                retrace(shader, argument, &|root| root),
                retrace(shader, argument, &|root| twins[root.index()].unwrap_or(root)),
            ];
            match shader.exprs[expr].kind {
                ExprKind::Call(..) => arguments.extend(pair),
                _ => arguments.push(shader.at(span).construct(ty, &pair)),
            }
        }
        shader.exprs[expr].kind = shader.exprs[expr].kind.with_operands(&arguments, &mut shader.operands);
    }
}

/// If the variable holds combined samplers, makes it hold their textures, and returns one that holds the samplers.
fn add_sampler(
    context: &mut Context,
    shader: &mut Shader,
    id: VariableId,
    reflection: &Reflection,
) -> Option<VariableId> {
    let ty = shader.variables[id].ty;
    let Type::Image(image @ Image { class: ImageClass::Combined, .. }) = shader.base_type(ty) else { return None };
    let mut twin = shader.variables[id].clone();
    shader.variables[id].ty = shader.with_base_type(ty, Type::Image(Image { class: ImageClass::Texture, ..image }));
    twin.ty = shader.with_base_type(ty, if image.shadow { Type::ShadowSampler } else { Type::Sampler });
    twin.name = context.names.intern(&format!("{}_sampler", context.text(twin.name)));
    let layout = &mut twin.qualifiers.layout;
    let place = [LayoutKey::Set, LayoutKey::Binding].map(|key| layout.get(key).unwrap_or(0));
    let mut descriptors = reflection.uniforms.iter().filter_map(|uniform| uniform.descriptor.as_ref());
    if twin.origin == Origin::Global {
        layout.set(LayoutKey::Binding, descriptors.find(|it| [it.set, it.binding] == place)?.sampler_binding?);
    }
    Some(shader.variables.add(twin))
}

/// A copy of `path`, which is a variable or an element of one, that starts from another variable.
fn retrace(shader: &mut Shader, path: ExprId, root: &dyn Fn(VariableId) -> VariableId) -> ExprId {
    let Expr { kind, span, .. } = shader.exprs[path];
    match kind {
        ExprKind::Variable(id) => shader.at(span).variable(root(id)),
        ExprKind::Index(base, index) => {
            let (base, index) = (retrace(shader, base, root), shader.copy_expr(index));
            let ty = shader.array(shader.exprs[base].ty).map_or(Type::Error, |array| array.element);
            shader.exprs.add(Expr { kind: ExprKind::Index(base, index), ty, ..shader.exprs[path] })
        }
        _ => path,
    }
}
