//! Built-in functions that the target calls by another name, or lacks.

use super::Pass;
use super::polyfill::Polyfills;
use crate::builtins::Builtin;
use crate::ir::*;
use crate::language::{Language, feature};

/// The result of the overload that takes exactly `arguments`, if `language` has one.
pub fn result_in(builtin: Builtin, arguments: &[Type], language: &Language) -> Option<Type> {
    builtin.is_available(language).then(|| builtin.signature(language, arguments)).flatten().map(|it| it.result)
}

/// Every name for what `builtin` does, with the current one first.
pub fn synonyms(builtin: Builtin) -> impl Iterator<Item = Builtin> {
    let lookup = builtin.lookup();
    let lookups = lookup.map(|_| Builtin::all().filter(move |other| other.lookup() == lookup));
    let stem = builtin.name().trim_end_matches("ARB").replace("LOD", "Lod");
    let others =
        lookup.is_none().then(|| [Builtin::from_name(&stem), Builtin::from_name(&(stem + "ARB")), Some(builtin)]);
    lookups.into_iter().flatten().chain(others.into_iter().flatten().flatten())
}

pub fn lower(pass: &mut Pass) {
    let mut polyfills = Polyfills::default();
    // What each call that has been looked into became: shaders repeat few kinds of lookup many times.
    let mut known: Vec<(Builtin, Vec<Type>, _)> = Vec::new();
    for id in pass.shader.exprs.ids() {
        let ExprKind::Builtin(builtin, arguments) = pass.shader.exprs[id].kind else { continue };
        let types = pass.shader.argument_types(arguments);
        let index = known.iter().position(|it| it.0 == builtin && it.1 == types).unwrap_or_else(|| {
            known.push((builtin, types.clone(), spelling(pass, builtin, &types)));
            known.len() - 1
        });
        let is_too_coarse = is_mediump_in_es(builtin) && pass.shader.language.is_es() && !pass.source.is_es();
        match known[index].2.filter(|_| !is_too_coarse) {
            _ if pass.loses(&feature::CONSTANT_BUILTIN_CALLS) && pass.fold(id) => {}
            Some((name, result)) => rename(pass.shader, id, ExprKind::Builtin(name, arguments), result),
            None if pass.fold(id) => {}
            None => {
                polyfills.function(pass, builtin, id).into_iter().for_each(|call| pass.shader.replace_expr(id, call))
            }
        }
    }
}

/// Whether ES computes `builtin` at `mediump`, whatever its argument, and so rounds what the desktop does not.
fn is_mediump_in_es(builtin: Builtin) -> bool {
    use Builtin::*;
    matches!(builtin, PackUnorm4x8 | PackSnorm4x8 | UnpackUnorm4x8 | UnpackSnorm4x8)
}

/// What the target calls this overload, and its result there. A name that needs no extension is best.
fn spelling(pass: &Pass, builtin: Builtin, types: &[Type]) -> Option<(Builtin, Type)> {
    let fits = |language, name| Some((name, result_in(name, types, language)?));
    let may_stay = builtin.lookup().is_none() || !pass.is_modern();
    let in_language = |language| {
        let own = may_stay.then(|| fits(language, builtin)).flatten();
        own.or_else(|| synonyms(builtin).find_map(|name| fits(language, name)))
    };
    in_language(&pass.shader.language).or_else(|| in_language(&pass.reach))
}

/// The old desktop lookups give a depth comparison as `(r, r, r, 1)`, and all others as `r`.
fn rename(shader: &mut Shader, id: ExprId, call: ExprKind, result: Type) {
    let old = shader.exprs[id];
    if old.ty == result {
        shader.exprs[id].kind = call;
        return;
    }
    let call = shader.exprs.add(Expr { kind: call, ty: result, ..old });
    let mut at = shader.at(old.span);
    let new = if old.ty == Type::FLOAT {
        at.truncate(call, 1)
    } else {
        let parts =
            [at.construct(Type::Vector(Scalar::Float, 3), &[call]), at.constant(Type::FLOAT, &[Number::Float(1.0)])];
        at.construct(old.ty, &parts)
    };
    shader.replace_expr(id, new);
}
