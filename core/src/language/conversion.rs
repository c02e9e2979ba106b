//! Implicit conversions (GLSL 4.60, section 4.1.10, and the extensions that add number types).

use super::{Api, Language, feature};
use crate::language::types::{Generic, Scalar, Type};

/// Whether `GL_EXT_shader_explicit_arithmetic_types` sets the rules, which it does from ES 3.10 and GLSL 3.30.
fn has_explicit_types(language: &Language) -> bool {
    language.version.number >= 310 && language.allows(&feature::EXPLICIT_TYPES.gate)
}

/// Whether a `from` converts implicitly to a `to`. A type converts to itself.
pub fn converts(from: Scalar, to: Scalar, language: &Language) -> bool {
    use Scalar::*;
    match (from, to) {
        _ if from == to => true,
        (Bool, _) | (_, Bool) | (FloatUE8M0 | FloatMxInt8, _) => false,
        (_, BFloat16) => from.is_compact_float(),
        _ if to.is_compact_float() => false,
        (Int, Uint) => language.allows(&feature::INT_TO_UINT.gate) || has_explicit_types(language),
        (Int | Uint, Float) => language.allows(&feature::INT_TO_FLOAT.gate) || has_explicit_types(language),
        (_, Double) if !language.allows(&feature::type_gate(Type::Scalar(Double))) => false,
        // glslang widens a small number as soon as any of the explicit types is on, and Vulkan's shaders rely on that.
        _ if feature::arithmetic(from).is_some_and(|feature| !language.allows(&feature.gate))
            && !(language.api == Api::Vulkan && has_explicit_types(language)) =>
        {
            false
        }
        _ if from.is_float() => to.is_float() && to.bits() > from.bits(),
        _ if to.is_float() || from.is_signed() => to.bits() >= from.bits(),
        _ => to.bits() > from.bits() && (!to.is_signed() || has_explicit_types(language)),
    }
}

/// Whether a value of type `from` converts implicitly to a `to`. Arrays and structs never change.
pub fn type_converts(from: Type, to: Type, language: &Language) -> bool {
    match (from.scalar(), to.scalar()) {
        (Some(a), Some(b)) => from.shape() == to.shape() && converts(a, b, language),
        _ if let (Type::Generic(Generic::Vector, a, _), Some(b)) = (from, to.component()) => {
            from.with_scalar(b) == to && converts(a, b, language)
        }
        _ => from == to,
    }
}

/// The type to which the operands of an operator convert.
pub fn common(a: Scalar, b: Scalar, language: &Language) -> Option<Scalar> {
    [a, b].into_iter().find(|&to| converts(a, to, language) && converts(b, to, language))
}

/// Whether a call that fits several overloads takes the nearest, and is not ambiguous.
pub fn ranks_overloads(language: &Language) -> bool {
    language.allows(&feature::RANKED_OVERLOADS.gate) || has_explicit_types(language)
}

/// Whether a call prefers one conversion to another, each given as `(from, to)` (section 6.1.1).
///
/// An exact match beats a promotion, which beats any other conversion. Core GLSL also prefers converting to `float`
/// over converting to `double`; the explicit types drop that rule.
pub fn is_better(better: (Scalar, Scalar), worse: (Scalar, Scalar), language: &Language) -> bool {
    use Scalar::*;
    let is_explicit = has_explicit_types(language);
    let rank = |(from, to)| match (from, to) {
        _ if from == to => 0,
        (Float, Double) => 1,
        (Float16, Double) | (Int8 | Uint8 | Int16 | Uint16, Int) if is_explicit => 1,
        _ => 2,
    };
    match rank(better) == rank(worse) {
        true => !is_explicit && (better.1, worse.1) == (Float, Double),
        false => rank(better) < rank(worse),
    }
}
