//! Implicit conversions (GLSL 4.60, section 4.1.10, and the extensions that add number types).

use super::{Api, Extension, Language, feature};
use crate::ir::{Scalar, Type};

/// Whether a `from` converts implicitly to a `to`. A type converts to itself.
pub fn converts(from: Scalar, to: Scalar, language: &Language) -> bool {
    use Scalar::*;
    match (from, to) {
        _ if from == to => true,
        (Bool, _) | (_, Bool) => false,
        (Int, Uint) => language.allows(&feature::INT_TO_UINT.gate),
        (Int | Uint, Float) => language.allows(&feature::INT_TO_FLOAT.gate),
        (_, Double) if !language.allows(&feature::type_gate(Type::Scalar(Double))) => false,
        (Uint, Int64) => {
            language.api == Api::Vulkan || language.has(Extension::EXT_shader_explicit_arithmetic_types_int64)
        }
        _ if feature::arithmetic(from).is_some_and(|feature| !language.allows(&feature.gate)) => false,
        _ if from.is_float() => to.is_float() && to.bits() > from.bits(),
        _ if to.is_float() || from.is_signed() => to.bits() >= from.bits(),
        _ => to.bits() > from.bits(),
    }
}

/// Whether a value of type `from` converts implicitly to a `to`. Arrays and structs never change.
pub fn type_converts(from: Type, to: Type, language: &Language) -> bool {
    match (from.scalar(), to.scalar()) {
        (Some(a), Some(b)) => from.shape() == to.shape() && converts(a, b, language),
        _ => from == to,
    }
}

/// The type to which the operands of an operator convert.
pub fn common(a: Scalar, b: Scalar, language: &Language) -> Option<Scalar> {
    let wider_float = [Scalar::Float, Scalar::Double].into_iter().filter(|_| a.is_float() || b.is_float());
    [a, b].into_iter().chain(wider_float).find(|&to| converts(a, to, language) && converts(b, to, language))
}

/// Whether a call prefers converting a `from` to a `better` over converting it to a `worse` (section 6.1.1).
pub fn is_better(from: Scalar, better: Scalar, worse: Scalar) -> bool {
    use Scalar::*;
    let is_promotion =
        |to| matches!((from, to), (Float, Double) | (Float16, Float) | (Int8 | Int16, Int) | (Uint8 | Uint16, Uint));
    better != worse
        && worse != from
        && (better == from
            || is_promotion(better)
            || !is_promotion(worse) && better.is_float() && worse.is_float() && better.bits() < worse.bits())
}
