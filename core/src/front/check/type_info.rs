//! What a type contains and how large it is. Many rules ask, so the answer is cached for each struct.

use std::collections::HashMap;

use crate::ir::{ExprId, Scalar, StructId, VariableId};
use crate::source::Name;

bitflags::bitflags! {
    /// The kinds of thing that a type is, or holds at any depth.
    #[derive(Clone, Copy, Default)]
    pub struct Contents: u32 {
        const BOOL = 1;
        const INTEGER = 1 << 1;
        const DOUBLE = 1 << 2;
        const INT8 = 1 << 3;
        const INT16 = 1 << 4;
        const FLOAT16 = 1 << 5;
        /// Samplers, textures and images.
        const HANDLE = 1 << 6;
        const ATOMIC = 1 << 7;
        const ARRAY = 1 << 8;
        const STRUCT = 1 << 9;
        const UNSIZED = 1 << 10;
        /// An array whose length is a specialization constant.
        const SPECIALIZED = 1 << 11;
        /// A block, a subroutine or a string, none of which can be used as a value.
        const NO_VALUE = 1 << 12;
        const REFERENCE = 1 << 13;
        /// A ray query or a hit object.
const TRAVERSAL = 1 << 14;
/// A type with angle brackets.
const GENERIC = 1 << 15;
/// A float that has no operators.
const COMPACT = 1 << 16;
/// What has no layout in memory, so that only an invocation's own variables can hold it.
const PRIVATE = 1 << 17;
/// A block that is reached through a descriptor in a heap.
const BUFFER_TYPE = 1 << 18;
const OPAQUE = Self::HANDLE.bits() | Self::ATOMIC.bits();
        const SMALL_NUMBER = Self::INT8.bits() | Self::INT16.bits() | Self::FLOAT16.bits();
    }
}

impl Contents {
    #[inline(always)]
    pub fn of_scalar(scalar: Scalar) -> Contents {
        match scalar {
            Scalar::Bool => Self::BOOL,
            Scalar::Int | Scalar::Uint | Scalar::Int64 | Scalar::Uint64 => Self::INTEGER,
            Scalar::Int8 | Scalar::Uint8 => Self::INTEGER | Self::INT8,
            Scalar::Int16 | Scalar::Uint16 => Self::INTEGER | Self::INT16,
            Scalar::Float16 => Self::FLOAT16,
            Scalar::Double => Self::DOUBLE,
            Scalar::Float => const { Self::empty() },
            Scalar::FloatE2M1 | Scalar::FloatE2M3 | Scalar::FloatE3M2 => Self::COMPACT | Self::PRIVATE,
            _ => Self::COMPACT,
        }
    }
}

/// What a type contains, and its size. Walking nested structs anew for each question could take exponential time.
#[derive(Clone, Copy, Default)]
pub struct TypeInfo {
    pub contents: Contents,
    /// How many levels of structs it has: 1 for a struct of vectors.
    pub struct_depth: u32,
    /// How many levels of structs and arrays it has.
    pub depth: u32,
    /// Its members at all depths, counting one element of each array.
    pub members: u64,
    /// Its scalars at all depths, counting every element of each array.
    pub components: u64,
}

#[derive(Default)]
pub struct TypeCache {
    /// By struct id.
    pub structs: Vec<TypeInfo>,
    /// The index of each member of the structs that are too long to search.
    pub members: HashMap<(StructId, Name), u32>,
    /// The distinct array sizes that the device or the pipeline settles, by default value and the variables in them.
    pub symbolic_lengths: HashMap<(u32, Vec<VariableId>), Vec<ExprId>>,
}
