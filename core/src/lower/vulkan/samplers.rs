//! Separate textures and samplers, which OpenGL lacks. Each texture becomes a combined sampler, and the `sampler`s go.
//! That is exact where each texture is used with one sampler, which the application binds to the texture's unit.
//!
//! ```glsl
//! uniform texture2D t;
//! uniform sampler s;
//! texture(sampler2D(t, s), p)
//! // becomes
//! uniform sampler2D t;
//! texture(t, p)
//! ```

use std::collections::{HashMap, HashSet};

use crate::ir::*;
use crate::lower::pass::Pass;
use crate::source::Span;

/// A texture and the sampler that it is used with, each a global or a parameter.
#[derive(Clone, Copy)]
struct TextureSampler {
    texture: VariableId,
    sampler: VariableId,
    shadow: bool,
    span: Span,
}

fn is_sampler(shader: &Shader, ty: Type) -> bool {
    matches!(shader.base_type(ty), Type::Sampler | Type::ShadowSampler)
}

pub fn lower(pass: &mut Pass) {
    let is_separate = |ty| matches!(ty, Type::Image(Image { class: ImageClass::Texture | ImageClass::Subpass, .. }));
    let mut types = pass.shader.variables.ids().map(|id| pass.shader.base_type(pass.shader.variables[id].ty));
    if !types.any(|ty| is_separate(ty) || is_sampler(pass.shader, ty)) {
        return;
    }
    let mut chosen: HashMap<VariableId, TextureSampler> = HashMap::new();
    for pair in all_pairs(pass) {
        let first = *chosen.entry(pair.texture).or_insert(pair);
        let is_global = |id| pass.shader.variables[id].origin == Origin::Global;
        // A parameter may stand for any global, so only globals are compared. The callers add pairs in their own terms.
        let are_global = is_global(pair.texture) && is_global(pair.sampler) && is_global(first.sampler);
        if are_global && first.sampler != pair.sampler || first.shadow != pair.shadow {
            pass.refuse(pair.span, "a texture that is used with two samplers");
        } else if is_global(pair.sampler) {
            chosen.insert(pair.texture, pair);
        }
    }
    let shader = &mut *pass.shader;
    for id in shader.variables.ids() {
        let ty = shader.variables[id].ty;
        if let base @ Type::Image(image) = shader.base_type(ty)
            && is_separate(base)
        {
            let shadow = chosen.get(&id).is_some_and(|pair| pair.shadow);
            shader.variables[id].ty =
                shader.with_base_type(ty, Type::Image(Image { class: ImageClass::Combined, shadow, ..image }));
            shader.variables[id].qualifiers.layout.remove(LayoutKey::InputAttachmentIndex);
        }
    }
    for id in shader.exprs.ids() {
        combine_expr(shader, id);
    }
    let samplers: Vec<_> = shader.variables.ids().map(|id| is_sampler(shader, shader.variables[id].ty)).collect();
    for id in shader.functions.ids() {
        shader.functions[id].parameters.retain(|parameter| !samplers[parameter.index()]);
    }
    shader.items.retain(|item| !matches!(item, Item::Variable(id) if samplers[id.index()]));
}

/// Updates one expression for the combined samplers. Its operands have lower ids, and are done already.
fn combine_expr(shader: &mut Shader, id: ExprId) {
    let Expr { kind, ty, .. } = shader.exprs[id];
    match (kind, shader.base_type(ty)) {
        (ExprKind::Variable(variable), Type::Image(_)) => shader.exprs[id].ty = shader.variables[variable].ty,
        (ExprKind::Index(base, _), Type::Image(_)) => {
            shader.exprs[id].ty = shader.array(shader.exprs[base].ty).map_or(ty, |array| array.element);
        }
        (ExprKind::Construct(arguments), Type::Image(_)) => shader.replace_expr(id, shader.operands.get(arguments, 0)),
        (ExprKind::Call(function, arguments), _) => {
            let mut kept = shader.operands[arguments].to_vec();
            kept.retain(|&argument| !is_sampler(shader, shader.exprs[argument].ty));
            shader.exprs[id].kind = ExprKind::Call(function, shader.operands.add(&kept));
        }
        _ => {}
    }
}

/// The pairs of every function. A callee's pairs are repeated for each caller, with arguments in the place of
/// parameters.
fn all_pairs(pass: &mut Pass) -> Vec<TextureSampler> {
    let shader = &*pass.shader;
    let (mut pairs, mut calls, mut indexed) = (Vec::new(), vec![Vec::new(); shader.functions.count()], Vec::new());
    for function in shader.functions.ids() {
        let Some(body) = shader.functions[function].body else { continue };
        shader.walk_body_exprs(body, &mut |id| match shader.exprs[id] {
            Expr { kind: ExprKind::Call(callee, arguments), .. } => calls[callee.index()].push((function, arguments)),
            Expr { kind: ExprKind::Index(..), ty, span, .. } if is_sampler(shader, ty) => indexed.push(span),
            Expr { kind: ExprKind::Construct(arguments), ty: Type::Image(image), span, .. } => {
                let root = |index| shader.root_variable(shader.operands.get(arguments, index));
                let pair =
                    |(texture, sampler)| (function, TextureSampler { texture, sampler, shadow: image.shadow, span });
                pairs.extend(root(0).zip(root(1)).map(pair));
            }
            _ => {}
        });
    }
    let (mut seen, mut next) = (HashSet::new(), 0);
    while let Some(&(function, pair)) = pairs.get(next) {
        next += 1;
        for &(caller, arguments) in &calls[function.index()] {
            let passed = |variable| {
                let position =
                    shader.functions[function].parameters.iter().position(|&parameter| parameter == variable);
                position
                    .and_then(|index| shader.root_variable(shader.operands.get(arguments, index)))
                    .unwrap_or(variable)
            };
            let outer = TextureSampler { texture: passed(pair.texture), sampler: passed(pair.sampler), ..pair };
            if seen.insert((caller, outer.texture, outer.sampler, outer.shadow)) {
                pairs.push((caller, outer));
            }
        }
    }
    if let Some(&span) = indexed.first() {
        pass.refuse(span, "choosing a sampler apart from its texture");
    }
    pairs.into_iter().map(|(_, pair)| pair).collect()
}
