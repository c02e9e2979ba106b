//! Types. They are small values; only arrays and structs need their shader.

use std::fmt;

pub use glasswing_reflect::vocabulary::{Dimension, Image, ImageClass, Number, Scalar};

use crate::arena::ids;

ids! {
    /// Names an array type of a shader, which gives equal arrays one id.
    ArrayId;
    /// Names a struct or block of a shader.
    StructId;
    /// Names a function of a shader.
    FunctionId;
}

/// A type. Within one shader, two types are the same exactly when they are `==`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Type {
    /// The type of something that has been reported as wrong. It fits everywhere, so no error follows from it.
    Error,
    /// `void`.
    Void,
    /// One component.
    Scalar(Scalar),
    /// Two to four components.
    Vector(Scalar, u8),
    /// Columns, then rows.
    Matrix(Scalar, u8, u8),
    /// A sampler, texture, image or subpass input.
    Image(Image),
    /// Vulkan's `sampler`.
    Sampler,
    /// Vulkan's `samplerShadow`.
    ShadowSampler,
    /// `atomic_uint`.
    AtomicCounter,
    /// `accelerationStructureEXT`.
    AccelerationStructure,
    /// `yuvCscStandardEXT`.
    YuvStandard,
    /// A string literal, which only `debugPrintfEXT` takes.
    String,
    /// An array.
    Array(ArrayId),
    /// A struct or an interface block.
    Struct(StructId),
    /// A pointer to a `buffer_reference` block.
    Reference(StructId),
    /// A subroutine type, named by its declaration.
    Subroutine(FunctionId),
}

#[allow(missing_docs)]
impl Type {
    pub const BOOL: Type = Type::Scalar(Scalar::Bool);
    pub const INT: Type = Type::Scalar(Scalar::Int);
    pub const UINT: Type = Type::Scalar(Scalar::Uint);
    pub const FLOAT: Type = Type::Scalar(Scalar::Float);
}

impl Type {
    /// A vector of `size` components, or the scalar if `size` is 1.
    pub const fn vector(scalar: Scalar, size: u8) -> Type {
        if size == 1 { Type::Scalar(scalar) } else { Type::Vector(scalar, size) }
    }

    /// The component type of a scalar, vector or matrix.
    #[inline(always)]
    pub const fn scalar(self) -> Option<Scalar> {
        match self {
            Type::Scalar(scalar) | Type::Vector(scalar, _) | Type::Matrix(scalar, ..) => Some(scalar),
            _ => None,
        }
    }

    /// The columns and rows of a scalar, vector or matrix; a vector is one column. Other types have none.
    pub const fn shape(self) -> (u8, u8) {
        match self {
            Type::Scalar(_) => (1, 1),
            Type::Vector(_, size) => (1, size),
            Type::Matrix(_, columns, rows) => (columns, rows),
            _ => (0, 0),
        }
    }

    /// How many components a scalar, vector or matrix has. Other types have none.
    pub const fn components(self) -> u8 {
        self.shape().0 * self.shape().1
    }

    /// The same shape with another component type.
    pub const fn with_scalar(self, scalar: Scalar) -> Type {
        match self {
            Type::Scalar(_) => Type::Scalar(scalar),
            Type::Vector(_, size) => Type::Vector(scalar, size),
            Type::Matrix(_, columns, rows) => Type::Matrix(scalar, columns, rows),
            other => other,
        }
    }

    /// Whether it is a handle that only built-in functions can look into.
    pub const fn is_opaque(self) -> bool {
        matches!(
            self,
            Type::Image(_) | Type::Sampler | Type::ShadowSampler | Type::AtomicCounter | Type::AccelerationStructure
        )
    }

    /// Whether a precision qualifier applies to it. Arrays are asked through their elements.
    pub const fn has_precision(self) -> bool {
        matches!(self, Type::Image(_) | Type::Sampler | Type::ShadowSampler | Type::AtomicCounter)
            || matches!(self.scalar(), Some(Scalar::Float | Scalar::Int | Scalar::Uint))
    }
}

/// Writes the keyword of a built-in type. `Shader::type_name` names every type.
impl fmt::Display for Type {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match *self {
            Type::Void => f.write_str("void"),
            Type::Scalar(scalar) => f.write_str(scalar.spelling().0),
            Type::Vector(scalar, size) => write!(f, "{}vec{size}", scalar.spelling().1),
            Type::Matrix(scalar, columns, rows) if columns == rows => write!(f, "{}mat{rows}", scalar.spelling().1),
            Type::Matrix(scalar, columns, rows) => write!(f, "{}mat{columns}x{rows}", scalar.spelling().1),
            Type::Image(image) => image.fmt(f),
            Type::Sampler => f.write_str("sampler"),
            Type::ShadowSampler => f.write_str("samplerShadow"),
            Type::AtomicCounter => f.write_str("atomic_uint"),
            Type::YuvStandard => f.write_str("yuvCscStandardEXT"),
            Type::AccelerationStructure => f.write_str("accelerationStructureEXT"),
            Type::String => f.write_str("string"),
            Type::Error | Type::Array(_) | Type::Struct(_) | Type::Reference(_) | Type::Subroutine(_) => {
                f.write_str("_")
            }
        }
    }
}
