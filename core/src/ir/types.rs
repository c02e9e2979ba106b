//! Types. They are small values; only arrays and structs need their [`Shader`](super::Shader).

use std::fmt;

use super::{ExprId, FunctionId, Id, StructId};

/// The type of one component.
#[allow(missing_docs)]
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Scalar {
    Bool,
    Int8,
    Uint8,
    Int16,
    Uint16,
    Int,
    Uint,
    Int64,
    Uint64,
    Float16,
    Float,
    Double,
}

impl Scalar {
    /// Every scalar type.
    pub const ALL: [Scalar; 12] = {
        use Scalar::*;
        [Bool, Int8, Uint8, Int16, Uint16, Int, Uint, Int64, Uint64, Float16, Float, Double]
    };

    /// Whether it is a floating-point type.
    #[inline(always)]
    pub const fn is_float(self) -> bool {
        matches!(self, Self::Float16 | Self::Float | Self::Double)
    }

    /// Whether it is a signed or unsigned integer.
    #[inline(always)]
    pub const fn is_integer(self) -> bool {
        !matches!(self, Self::Bool | Self::Float16 | Self::Float | Self::Double)
    }

    /// Whether it is a signed integer.
    #[inline(always)]
    pub const fn is_signed(self) -> bool {
        matches!(self, Self::Int8 | Self::Int16 | Self::Int | Self::Int64)
    }

    /// Its width in a buffer.
    pub const fn bits(self) -> u32 {
        match self {
            Self::Int8 | Self::Uint8 => 8,
            Self::Int16 | Self::Uint16 | Self::Float16 => 16,
            Self::Bool | Self::Int | Self::Uint | Self::Float => 32,
            Self::Int64 | Self::Uint64 | Self::Double => 64,
        }
    }

    /// Its keyword, and the letters that stand for it ahead of `vec`, `mat` or `sampler`.
    pub const fn spelling(self) -> (&'static str, &'static str) {
        match self {
            Self::Bool => ("bool", "b"),
            Self::Int8 => ("int8_t", "i8"),
            Self::Uint8 => ("uint8_t", "u8"),
            Self::Int16 => ("int16_t", "i16"),
            Self::Uint16 => ("uint16_t", "u16"),
            Self::Int => ("int", "i"),
            Self::Uint => ("uint", "u"),
            Self::Int64 => ("int64_t", "i64"),
            Self::Uint64 => ("uint64_t", "u64"),
            Self::Float16 => ("float16_t", "f16"),
            Self::Float => ("float", ""),
            Self::Double => ("double", "d"),
        }
    }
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
    #[inline(always)]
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
    #[inline(always)]
    pub const fn shape(self) -> (u8, u8) {
        match self {
            Type::Scalar(_) => (1, 1),
            Type::Vector(_, size) => (1, size),
            Type::Matrix(_, columns, rows) => (columns, rows),
            _ => (0, 0),
        }
    }

    /// How many components a scalar, vector or matrix has. Other types have none.
    #[inline(always)]
    pub const fn components(self) -> u8 {
        self.shape().0 * self.shape().1
    }

    /// The same shape with another component type.
    #[inline(always)]
    pub const fn with_scalar(self, scalar: Scalar) -> Type {
        match self {
            Type::Scalar(_) => Type::Scalar(scalar),
            Type::Vector(_, size) => Type::Vector(scalar, size),
            Type::Matrix(_, columns, rows) => Type::Matrix(scalar, columns, rows),
            other => other,
        }
    }

    /// Whether it is a handle that only built-in functions can look into.
    #[inline(always)]
    pub const fn is_opaque(self) -> bool {
        matches!(self, Type::Image(_) | Type::Sampler | Type::ShadowSampler | Type::AtomicCounter)
    }

    /// Whether a precision qualifier applies to it. Arrays are asked through their elements.
    #[inline(always)]
    pub const fn has_precision(self) -> bool {
        self.is_opaque() || matches!(self.scalar(), Some(Scalar::Float | Scalar::Int | Scalar::Uint))
    }
}

/// Writes the keyword of a built-in type. [`Shader::type_name`](super::Shader::type_name) names every type.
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
            Type::String => f.write_str("string"),
            Type::Error | Type::Array(_) | Type::Struct(_) | Type::Reference(_) | Type::Subroutine(_) => {
                f.write_str("_")
            }
        }
    }
}

/// The type of a sampler, texture, image or subpass input.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Image {
    /// How it is accessed.
    pub class: ImageClass,
    /// The component type of a texel.
    pub scalar: Scalar,
    /// Its dimensionality. A subpass input is `D2`.
    pub dimension: Dimension,
    /// Whether it has layers.
    pub array: bool,
    /// Whether it has several samples to a texel.
    pub multisample: bool,
    /// Whether sampling compares depths.
    pub shadow: bool,
}

/// How an image is accessed.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum ImageClass {
    /// A texture with its sampler, as `sampler2D`.
    Combined,
    /// Vulkan's texture without a sampler, as `texture2D`.
    Texture,
    /// Loaded and stored, as `image2D`.
    Storage,
    /// `subpassInput`.
    Subpass,
}

/// The dimensionality of an image.
#[allow(missing_docs)]
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Dimension {
    D1,
    D2,
    D3,
    Cube,
    Rect,
    Buffer,
    /// `samplerExternalOES`.
    External,
    /// `__samplerExternal2DY2YEXT`.
    ExternalYuv,
}

impl Dimension {
    /// How it is spelled within a type's keyword.
    pub const fn spelling(self) -> &'static str {
        ["1D", "2D", "3D", "Cube", "2DRect", "Buffer", "ExternalOES", "External2DY2YEXT"][self as usize]
    }

    /// How many coordinates address a texel of one layer when sampling.
    pub const fn coordinates(self) -> u8 {
        match self {
            Self::D1 | Self::Buffer => 1,
            Self::D2 | Self::Rect | Self::External | Self::ExternalYuv => 2,
            Self::D3 | Self::Cube => 3,
        }
    }
}

impl ImageClass {
    /// How it is spelled within a type's keyword.
    pub const fn spelling(self) -> &'static str {
        ["sampler", "texture", "image", "subpassInput"][self as usize]
    }
}

impl fmt::Display for Image {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let part = |present: bool, text| if present { text } else { "" };
        let parts = [
            part(self.dimension == Dimension::ExternalYuv, "__"),
            self.scalar.spelling().1,
            self.class.spelling(),
            part(self.class != ImageClass::Subpass, self.dimension.spelling()),
            part(self.multisample, "MS"),
            part(self.array, "Array"),
            part(self.shadow, "Shadow"),
        ];
        parts.into_iter().try_for_each(|part| f.write_str(part))
    }
}

/// Names an [`Array`]. [`Shader::array_of`](super::Shader::array_of) gives equal arrays one id.
pub type ArrayId = Id<Array>;

/// An array type. In `float a[2][3]` the outer array has length 2 and its element is `float[3]`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Array {
    /// The type of an element.
    pub element: Type,
    /// How many there are.
    pub length: Length,
}

/// The length of an array.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Length {
    /// A number.
    Fixed(u32),
    /// An expression on constants of the device or the pipeline, and its value with their defaults.
    /// The expression belongs to the type, and mentions only global constants.
    Symbolic(ExprId, u32),
    /// Written `[]`, and sized by the largest index used, by the linker, or by the stage.
    Implicit,
    /// Written `[]`, and sized by what is bound: a buffer's last member, or an array of descriptors.
    Runtime,
}

impl Length {
    /// The number of elements, taking the default of a symbolic length.
    pub const fn known(self) -> Option<u32> {
        match self {
            Length::Fixed(count) | Length::Symbolic(_, count) => Some(count),
            Length::Implicit | Length::Runtime => None,
        }
    }
}
