//! The generic types that prototypes are written in, and the lists of overloads that several functions share.
//!
//! `T` is the component type that an overload ranges over. `genT` is a scalar or vector of it, `vecT` a vector and
//! `matT` a matrix; `genInt`, `vecBool` and their like have the same size and a fixed component type.

#![allow(non_upper_case_globals)]

use super::gates::*;
use super::generic::{Overload, Scalars, Shape, Slot, of};
use crate::language::Extension::*;
use crate::language::Language;
use crate::language::qualifiers::Storage;
use crate::language::types::Scalar::{self, *};
use crate::language::types::Type;

macro_rules! slots {
    ($($scalar:expr => $($name:ident: $shape:expr),*;)*) => {
        $($(pub const $name: Slot = { use Shape::*; Slot::new($scalar, $shape) };)*)*
    };
}

slots! {
    None => T: Sized(1), vec2T: Sized(2), vec3T: Sized(3), genT: ScalarOrVector, vecT: Vector, rowT: Row;
    None => matT: Matrix, transposedT: Transposed, squareT: Square;
    None => void: Exactly(Type::Void), atomic_uint: Exactly(Type::AtomicCounter), yuv: Exactly(Type::YuvStandard);
    Some(Bool) => boolean: Sized(1), genBool: ScalarOrVector, vecBool: Vector;
    Some(Float) => float: Sized(1), vec2: Sized(2), vec3: Sized(3), vec4: Sized(4), genFloat: ScalarOrVector;
    Some(Double) => double: Sized(1), genDouble: ScalarOrVector;
    Some(Float16) => f16vec2: Sized(2), genFloat16: ScalarOrVector;
    Some(Int) => int: Sized(1), ivec2: Sized(2), genInt: ScalarOrVector;
    Some(Uint) => uint: Sized(1), uvec2: Sized(2), uvec3: Sized(3), uvec4: Sized(4), genUint: ScalarOrVector;
    Some(Int64) => int64_t: Sized(1), genInt64: ScalarOrVector;
    Some(Uint64) => uint64_t: Sized(1), genUint64: ScalarOrVector;
    Some(Int16) => int16_t: Sized(1), i16vec2: Sized(2), i16vec4: Sized(4), genInt16: ScalarOrVector;
    Some(Uint16) => uint16_t: Sized(1), u16vec2: Sized(2), u16vec4: Sized(4), genUint16: ScalarOrVector;
    Some(Int8) => int8_t: Sized(1), i8vec2: Sized(2), i8vec4: Sized(4), genInt8: ScalarOrVector;
    Some(Uint8) => u8vec2: Sized(2), u8vec4: Sized(4);
}

#[cfg(feature = "spirv")]
pub(super) use slots;

/// The location that an atomic function works on.
const memT: Slot = T.memory(Storage::InOut);
/// A scope, or a set of storage classes or semantics.
pub const scope: Slot = int.constant();

pub const fn computable(members: &'static [Scalar]) -> Scalars {
    Scalars { members, is_open: is_computable }
}

const fn shareable(members: &'static [Scalar]) -> Scalars {
    Scalars { members, is_open: is_shareable }
}

const ALL: &[Scalar] = &[Float, Int, Uint, Bool, Double, Int64, Uint64, Float16, Int16, Uint16, Int8, Uint8];
const ALL_NUMBERS: &[Scalar] = &[Float, Int, Uint, Double, Int64, Uint64, Float16, Int16, Uint16, Int8, Uint8];
const ALL_BITS: &[Scalar] = &[Int, Uint, Bool, Int64, Uint64, Int16, Uint16, Int8, Uint8];

pub const SINGLES: Scalars = computable(&[Float, Float16]);
pub const FLOATS: Scalars = computable(&[Float, Double, Float16]);
pub const DOTTED: Scalars = computable(&[Float, Double, Float16, BFloat16]);
const DOUBLES: Scalars = computable(&[Double]);
pub const SIGNED: Scalars = computable(&[Int, Int64, Int16, Int8]);
pub const INTEGERS: Scalars = computable(&[Int, Uint, Int64, Uint64, Int16, Uint16, Int8, Uint8]);
const WIDE: Scalars = computable(&[Int64, Uint64]);
const WORDS: Scalars = computable(&[Int, Uint]);
const SHORTS: Scalars = computable(&[Int16, Uint16]);
const BYTES: Scalars = computable(&[Int8, Uint8]);
pub const BITS: Scalars = computable(ALL_BITS);
pub const NUMBERS: Scalars = computable(ALL_NUMBERS);
pub const ANY: Scalars = computable(ALL);
pub const SHARED_ANY: Scalars = shareable(ALL);
const SHARED_NUMBERS: Scalars = shareable(ALL_NUMBERS);
const SHARED_BITS: Scalars = shareable(ALL_BITS);

const ATOMIC_INTEGERS: Scalars = Scalars { members: &[Uint, Int, Uint64, Int64], is_open: has_atomics };
const ATOMIC_NUMBERS: Scalars =
    Scalars { members: &[Uint, Int, Uint64, Int64, Float, Double, Float16], is_open: has_atomics };
const ATOMIC_ORDERED: Scalars = Scalars {
    is_open: |scalar, language| match scalar.is_float() {
        true => language.has(EXT_shader_atomic_float2),
        false => has_atomics(scalar, language),
    },
    ..ATOMIC_NUMBERS
};

/// Whether the common functions take this type.
fn is_computable(scalar: Scalar, language: &Language) -> bool {
    match scalar {
        Float | Int | Bool => true,
        Uint => language.allows(&SHADER_4),
        Double => language.allows(&FP64),
        Int64 | Uint64 => language.allows(&INT64),
        Float16 => language.allows(&FP16),
        Int16 | Uint16 => language.allows(&INT16),
        Int8 | Uint8 => language.allows(&INT8),
        _ => language.allows(&crate::language::feature::type_gate(Type::Scalar(scalar))),
    }
}

/// Whether the subgroup functions take this type.
fn is_shareable(scalar: Scalar, language: &Language) -> bool {
    match scalar {
        Int64 | Uint64 => language.has(EXT_shader_subgroup_extended_types_int64),
        Float16 => language.has(EXT_shader_subgroup_extended_types_float16),
        Int16 | Uint16 => language.has(EXT_shader_subgroup_extended_types_int16),
        Int8 | Uint8 => language.has(EXT_shader_subgroup_extended_types_int8),
        _ => is_computable(scalar, language),
    }
}

/// Whether memory of this type can be added to and exchanged atomically.
pub fn has_atomics(scalar: Scalar, language: &Language) -> bool {
    let has_floats = language.has(EXT_shader_atomic_float) || language.has(EXT_shader_atomic_float2);
    match scalar {
        Int64 | Uint64 => [EXT_shader_atomic_int64, NV_shader_atomic_int64, KHR_memory_scope_semantics]
            .into_iter()
            .any(|extension| language.has(extension)),
        Float => has_floats || language.has(NV_shader_atomic_float),
        Double => has_floats,
        Float16 => language.has(EXT_shader_atomic_float2),
        _ => true,
    }
}

type List = &'static [Overload];

pub const ACTION: List = of![void()];
pub const UNARY_SINGLE: List = of![genT(genT) for SINGLES];
pub const UNARY_FLOAT: List = of![genT(genT) for FLOATS];
pub const UNARY_SIGNED: List = of![genT(genT) for FLOATS, genT(genT) for SIGNED if SHADER_4];
pub const MIN_MAX: List = of![
    genT(genT, genT) for FLOATS,
    vecT(vecT, T) for FLOATS,
    genT(genT, genT) for INTEGERS if SHADER_4,
    vecT(vecT, T) for INTEGERS if SHADER_4,
];
pub const CLAMPS: List = of![
    genT(genT, genT, genT) for FLOATS,
    vecT(vecT, T, T) for FLOATS,
    genT(genT, genT, genT) for INTEGERS if SHADER_4,
    vecT(vecT, T, T) for INTEGERS if SHADER_4,
];
pub const MIXES: List = of![
    genT(genT, genT, genT) for FLOATS,
    vecT(vecT, vecT, T) for FLOATS,
    genT(genT, genT, genBool) for FLOATS if V130,
    genT(genT, genT, genBool) for BITS if INTEGER_MIX,
    genT(genT, genT, genBool) for WIDE if WIDE_MIX,
];
// `GL_ARB_gpu_shader_fp64` brings these three for doubles alone.
pub const FUSED: List = of![genT(genT, genT, genT) for SINGLES if SHADER_5, genT(genT, genT, genT) for DOUBLES];
pub const SPLIT_EXPONENT: List =
    of![genT(genT, genInt.out()) for SINGLES if INTEGER_FUNCTIONS, genT(genT, genInt.out()) for DOUBLES];
pub const JOIN_EXPONENT: List =
    of![genT(genT, genInt) for SINGLES if INTEGER_FUNCTIONS, genT(genT, genInt) for DOUBLES];
pub const ORDERING: List = of![vecBool(vecT, vecT) for NUMBERS];
pub const EQUALITY: List = of![vecBool(vecT, vecT) for ANY];
pub const OF_THREE: List = of![genT(genT, genT, genT) for NUMBERS];
pub const BIT_POSITION: List = of![
    genInt(genT) for WORDS,
    genInt64(genT) for WIDE,
    genInt16(genT) for SHORTS,
    genInt8(genT) for BYTES,
];
pub const BIT_REVERSAL: List = of![genT(genT) for WORDS, genT(genT) for SHORTS, genT(genT) for BYTES];
pub const BIT_EXTRACTION: List = of![
    genT(genT, int, int) for WORDS,
    genT(genT, int16_t, int16_t) for SHORTS,
    genT(genT, int8_t, int8_t) for BYTES,
];
pub const BIT_INSERTION: List = of![
    genT(genT, genT, int, int) for WORDS,
    genT(genT, genT, int16_t, int16_t) for SHORTS,
    genT(genT, genT, int8_t, int8_t) for BYTES,
];
pub const WITH_CARRY: List = of![genUint(genUint, genUint, genUint.out())];

pub const COUNTER: List = of![uint(atomic_uint)];
pub const COUNTER_OP: List = of![uint(atomic_uint, uint)];
pub const COUNTER_SWAP: List = of![uint(atomic_uint, uint, uint)];
pub const ATOMIC_ADD: List =
    of![T(memT, T) for ATOMIC_NUMBERS, T(memT, T, scope, scope, scope) for ATOMIC_NUMBERS if SCOPES];
pub const ATOMIC_MIN_MAX: List =
    of![T(memT, T) for ATOMIC_ORDERED, T(memT, T, scope, scope, scope) for ATOMIC_ORDERED if SCOPES];
pub const ATOMIC_BITS: List =
    of![T(memT, T) for ATOMIC_INTEGERS, T(memT, T, scope, scope, scope) for ATOMIC_INTEGERS if SCOPES];
pub const ATOMIC_SWAP: List = of![
    T(memT, T, T) for ATOMIC_INTEGERS,
    T(memT, T, T, scope, scope, scope, scope, scope) for ATOMIC_INTEGERS if SCOPES,
];
pub const ATOMIC_LOAD: List = of![T(T.memory(Storage::In), scope, scope, scope) for ATOMIC_NUMBERS];
pub const ATOMIC_STORE: List = of![void(T.memory(Storage::Out), T, scope, scope, scope) for ATOMIC_NUMBERS];

pub const POLL: List = of![boolean(boolean)];
pub const FROM_OTHER: List = of![genT(genT) for SHARED_ANY];
pub const FROM_INVOCATION: List = of![genT(genT, uint) for SHARED_ANY];
pub const REDUCE_NUMBERS: List = of![genT(genT) for SHARED_NUMBERS];
pub const REDUCE_BITS: List = of![genT(genT) for SHARED_BITS];
pub const REDUCE_AMD: List = of![genT(genT) for NUMBERS];
pub const CLUSTER_NUMBERS: List = of![genT(genT, uint.constant()) for SHARED_NUMBERS];
pub const CLUSTER_BITS: List = of![genT(genT, uint.constant()) for SHARED_BITS];
pub const OF_BALLOT: List = of![uint(uvec4)];
