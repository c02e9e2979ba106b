//! Types. They are small values; only arrays and structs need their shader.

use std::fmt;

pub use glasswing_reflect::vocabulary::{Dimension, Image, ImageClass, Number, Scalar};

use crate::arena::ids;

ids! {
    /// Names an array type of a shader, which gives equal arrays one id.
    ArrayId;
    /// Names a struct or block of a shader.
    StructId;
    /// Names the numbers between the angle brackets of a generic type. A shader gives equal lists one id.
    ParametersId;
    /// Names one use of `GL_EXT_spirv_intrinsics` in a shader.
    IntrinsicId;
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
    /// `rayQueryEXT`.
    RayQuery,
    /// `hitObjectEXT`.
    HitObject,
    /// `attachmentEXT` and its like, with the type of a colour's components.
    Attachment(Scalar),
    /// A type with numbers in angle brackets, and its component type. The tensor types have `uint` for that.
    Generic(Generic, Scalar, ParametersId),
    /// What `spirv_type` declares.
    Spirv(IntrinsicId),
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
    /// A subroutine type, named by its declaration; or the type of a function that is an argument.
    Subroutine(FunctionId),
}

/// A family of types that take numbers in angle brackets.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Generic {
    /// `vector<T, length>`, unless that is one of `vec2` to `vec4` and their like.
    Vector,
    /// `coopmat<T, scope, rows, columns, use>`, whose components are spread over the invocations of the scope.
    CooperativeMatrix,
    /// `tensorLayoutNV<dimensions, clamp mode>`.
    TensorLayout,
    /// `tensorViewNV<dimensions, whether it has its own, permutation...>`.
    TensorView,
}

impl Generic {
    /// Its keyword.
    pub const fn keyword(self) -> &'static str {
        ["vector", "coopmat", "tensorLayoutNV", "tensorViewNV"][self as usize]
    }

    /// Whether its values are made of components, whose type comes first in the brackets.
    pub const fn has_components(self) -> bool {
        matches!(self, Self::Vector | Self::CooperativeMatrix)
    }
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

    /// The same, or that of a long vector or a cooperative matrix, which are of no shape that is known here.
    pub const fn component(self) -> Option<Scalar> {
        match self {
            Type::Generic(family, scalar, _) if family.has_components() => Some(scalar),
            _ => self.scalar(),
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
            Type::Generic(family, _, parameters) if family.has_components() => {
                Type::Generic(family, scalar, parameters)
            }
            other => other,
        }
    }

    /// Whether it is a handle that only built-in functions can look into.
    pub const fn is_opaque(self) -> bool {
        self.is_traversal()
            || matches!(self, Type::Image(_) | Type::Sampler | Type::ShadowSampler | Type::AtomicCounter)
            || matches!(self, Type::AccelerationStructure | Type::Attachment(_))
    }

    /// Whether it holds the state of a ray on its way. Such a variable is the invocation's own, and cannot be copied.
    pub const fn is_traversal(self) -> bool {
        matches!(self, Type::RayQuery | Type::HitObject)
    }

    /// Whether a precision qualifier applies to it. Arrays are asked through their elements.
    pub const fn has_precision(self) -> bool {
        matches!(self, Type::Image(_) | Type::Sampler | Type::ShadowSampler | Type::AtomicCounter | Type::Attachment(_))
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
            Type::RayQuery => f.write_str("rayQueryEXT"),
            Type::HitObject => f.write_str("hitObjectEXT"),
            Type::Attachment(scalar) => write!(f, "{}attachmentEXT", scalar.spelling().1),
            Type::Generic(family, ..) => f.write_str(family.keyword()),
            Type::Spirv(_) => f.write_str("spirv_type"),
            Type::String => f.write_str("string"),
            Type::Error | Type::Array(_) | Type::Struct(_) | Type::Reference(_) | Type::Subroutine(_) => {
                f.write_str("_")
            }
        }
    }
}
