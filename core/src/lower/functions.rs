//! Built-in functions that the target calls by another name, or lacks.

use super::pass::Pass;
use super::polyfill::Polyfills;
use crate::ir::*;
use crate::language::builtins::{Builtin, Field, Operation};
use crate::language::{Language, feature};

/// The result of the overload that takes exactly `arguments`, if `language` has one.
pub fn result_in(builtin: Builtin, arguments: &[Type], language: &Language) -> Option<Type> {
    builtin.is_available(language).then(|| builtin.signature(language, arguments)).flatten().map(|it| it.result)
}

pub fn lower(pass: &mut Pass) {
    let mut polyfills = Polyfills::default();
    // What each call that has been looked into became: shaders repeat few kinds of lookup many times.
    let mut known: Vec<(Builtin, Vec<Type>, _)> = Vec::new();
    for id in pass.shader.exprs.ids() {
        let ExprKind::Builtin(builtin, arguments) = pass.shader.exprs[id].kind else { continue };
        let types = pass.shader.argument_types(arguments);
        let index = known.iter().position(|it| it.0 == builtin && it.1 == types).unwrap_or_else(|| {
            known.push((builtin, types.clone(), spelling(pass, builtin, &types, pass.shader.exprs[id].ty)));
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
    matches!(builtin.operation(), Operation::Pack(field) | Operation::Unpack(field) if matches!(field, Field::Unorm8 | Field::Snorm8))
}

/// What the target calls this overload, and its result there. A name that needs no extension is best.
fn spelling(pass: &Pass, builtin: Builtin, types: &[Type], ty: Type) -> Option<(Builtin, Type)> {
    // Only a lookup's result can be made to fit. Two bit casts of one argument differ in nothing else.
    let is_usable = |result: &Type| *result == ty || builtin.lookup().is_some();
    let fits = |language, name| Some((name, result_in(name, types, language).filter(is_usable)?));
    let may_stay = builtin.lookup().is_none() || !pass.is_modern();
    let in_language = |language| {
        let own = may_stay.then(|| fits(language, builtin)).flatten();
        own.or_else(|| Builtin::doing(builtin.operation()).find_map(|name| fits(language, name)))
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
