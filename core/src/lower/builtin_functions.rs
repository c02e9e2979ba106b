//! Built-in functions that the target calls by another name, or lacks. For those that it lacks, see `polyfill`.
//!
//! ```glsl
//! texture(s, p) * trunc(p.x)
//! // becomes, in ES 1.00,
//! texture2D(s, p) * trunc_(p.x)
//! ```

use super::pass::Pass;
use super::polyfill::Polyfills;
use crate::ir::*;
use crate::language::builtins::{Builtin, Field, Operation};
use crate::language::{Language, feature};

/// An overload that the source calls, with the name and result type that it has in the target.
struct Translation {
    builtin: Builtin,
    argument_types: Vec<Type>,
    in_target: Option<(Builtin, Type)>,
}

/// The result of the overload that takes exactly `arguments`, if `language` has one.
fn result_in(builtin: Builtin, arguments: &[Type], language: &Language) -> Option<Type> {
    if !builtin.is_available(language) {
        return None;
    }
    builtin.signature(language, arguments).map(|signature| signature.result)
}

pub fn lower(pass: &mut Pass) {
    let mut polyfills = Polyfills::default();
    // Shaders call a few overloads many times, so each is resolved once.
    let mut cache: Vec<Translation> = Vec::new();
    for id in pass.shader.exprs.ids() {
        let ExprKind::Builtin(builtin, arguments) = pass.shader.exprs[id].kind else { continue };
        // GLSL 1.10 takes no call in a constant expression.
        if pass.loses(&feature::CONSTANT_BUILTIN_CALLS) && pass.fold(id) {
            continue;
        }
        let argument_types = pass.shader.argument_types(arguments);
        let cached = cache.iter().find(|known| known.builtin == builtin && known.argument_types == argument_types);
        let in_target = match cached {
            Some(known) => known.in_target,
            None => {
                let in_target = find_overload(pass, builtin, &argument_types, pass.shader.exprs[id].ty);
                cache.push(Translation { builtin, argument_types, in_target });
                in_target
            }
        };
        let loses_precision = is_mediump_in_es(builtin) && pass.shader.language.is_es() && !pass.source.is_es();
        if let Some((name, result)) = in_target
            && !loses_precision
        {
            replace_call(pass.shader, id, ExprKind::Builtin(name, arguments), result);
        } else if !pass.fold(id)
            && let Some(call) = polyfills.function(pass, builtin, id)
        {
            pass.shader.replace_expr(id, call);
        }
    }
}

/// Whether ES computes `builtin` at `mediump`, whatever its argument, and so rounds what the desktop does not.
fn is_mediump_in_es(builtin: Builtin) -> bool {
    let (Operation::Pack(field) | Operation::Unpack(field)) = builtin.operation() else { return false };
    matches!(field, Field::Unorm8 | Field::Snorm8)
}

/// The target's name for this overload, and its result type there. A name that needs no extension is preferred.
fn find_overload(pass: &Pass, builtin: Builtin, types: &[Type], ty: Type) -> Option<(Builtin, Type)> {
    // The result type must match, since it is all that tells `floatBitsToInt` from `floatBitsToUint`. Only that of a
    // shadow lookup is adapted, in `replace_call`.
    let is_usable = |result: &Type| *result == ty || builtin.lookup().is_some();
    let fits = |language, name| Some((name, result_in(name, types, language).filter(is_usable)?));
    // A version that deprecates `texture2D` may still have it, and gets `texture` anyway.
    let may_stay = builtin.lookup().is_none() || !pass.is_modern();
    let in_language = |language| {
        let own = if may_stay { fits(language, builtin) } else { None };
        own.or_else(|| Builtin::with_operation(builtin.operation()).find_map(|name| fits(language, name)))
    };
    in_language(&pass.shader.language).or_else(|| in_language(&pass.extended_target))
}

/// Replaces the call `id`, and keeps its type: `shadow2D` gives `vec4(r, r, r, 1)` where `texture` gives the `float`
/// `r`.
pub fn replace_call(shader: &mut Shader, id: ExprId, call: ExprKind, result: Type) {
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
