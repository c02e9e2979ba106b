//! The representations that one GLSL type has in SPIR-V.
//!
//! Offsets and strides are decorations of a type, so an array or struct has one SPIR-V type as a value and one for each
//! layout that it has in a buffer. `OpTypeBool` has no size, so in a buffer a `bool` is a `uint`.

use std::collections::HashMap;

use crate::back::spirv::module::Id;
use crate::ir::memory::Rules;
use crate::ir::{ImageFormat, Scalar, Type};

/// Where a value is, which decides its SPIR-V type.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Representation {
    Value,
    Buffer(Rules),
    /// In a uniform that holds samplers or images, with the format that it declares.
    Handle(Option<ImageFormat>),
}

pub struct TypeCache {
    /// By component type, columns and rows.
    pub numeric: [[[Id; 5]; 5]; Scalar::ALL.len()],
    pub aggregates: HashMap<(Type, Representation), Id>,
}

impl TypeCache {
    pub fn new() -> TypeCache {
        TypeCache { numeric: [[[Id::NONE; 5]; 5]; Scalar::ALL.len()], aggregates: HashMap::new() }
    }
}
