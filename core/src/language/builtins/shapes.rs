//! The types of the built-in variables.

use crate::language::types::{Scalar, Type};

/// The type of a built-in variable, or of an element of one.
#[derive(Clone, Copy)]
pub enum Shape {
    Plain(Type),
    /// A struct's name, and its members in runs of one type.
    Struct(&'static str, &'static [(Type, &'static [&'static str])]),
    /// The block `gl_PerVertex`.
    PerVertex,
    /// The block `gl_MeshPerVertexEXT`.
    MeshVertex,
    /// The block `gl_MeshPerPrimitiveEXT`.
    MeshPrimitive,
}

const V3: Type = Type::Vector(Scalar::Float, 3);
const V4: Type = Type::Vector(Scalar::Float, 4);

pub const BOOL: Shape = Shape::Plain(Type::BOOL);
pub const INT: Shape = Shape::Plain(Type::INT);
pub const IVEC2: Shape = Shape::Plain(Type::Vector(Scalar::Int, 2));
pub const IVEC3: Shape = Shape::Plain(Type::Vector(Scalar::Int, 3));
pub const UINT: Shape = Shape::Plain(Type::UINT);
pub const UVEC2: Shape = Shape::Plain(Type::Vector(Scalar::Uint, 2));
pub const UVEC3: Shape = Shape::Plain(Type::Vector(Scalar::Uint, 3));
pub const UVEC4: Shape = Shape::Plain(Type::Vector(Scalar::Uint, 4));
pub const UINT64: Shape = Shape::Plain(Type::Scalar(Scalar::Uint64));
pub const FLOAT: Shape = Shape::Plain(Type::FLOAT);
pub const VEC2: Shape = Shape::Plain(Type::Vector(Scalar::Float, 2));
pub const VEC3: Shape = Shape::Plain(V3);
pub const VEC4: Shape = Shape::Plain(V4);
pub const MAT3: Shape = Shape::Plain(Type::Matrix(Scalar::Float, 3, 3));
pub const MAT3X4: Shape = Shape::Plain(Type::Matrix(Scalar::Float, 3, 4));
pub const MAT4X3: Shape = Shape::Plain(Type::Matrix(Scalar::Float, 4, 3));
pub const MAT4: Shape = Shape::Plain(Type::Matrix(Scalar::Float, 4, 4));

pub const DEPTH_RANGE: Shape = Shape::Struct("gl_DepthRangeParameters", &[(Type::FLOAT, &["near", "far", "diff"])]);
pub const POINT: Shape = Shape::Struct(
    "gl_PointParameters",
    &[
        (Type::FLOAT, &["size", "sizeMin", "sizeMax", "fadeThresholdSize"]),
        (Type::FLOAT, &["distanceConstantAttenuation", "distanceLinearAttenuation", "distanceQuadraticAttenuation"]),
    ],
);
pub const MATERIAL: Shape = Shape::Struct(
    "gl_MaterialParameters",
    &[(V4, &["emission", "ambient", "diffuse", "specular"]), (Type::FLOAT, &["shininess"])],
);
pub const LIGHT_SOURCE: Shape = Shape::Struct(
    "gl_LightSourceParameters",
    &[
        (V4, &["ambient", "diffuse", "specular", "position", "halfVector"]),
        (V3, &["spotDirection"]),
        (Type::FLOAT, &["spotExponent", "spotCutoff", "spotCosCutoff"]),
        (Type::FLOAT, &["constantAttenuation", "linearAttenuation", "quadraticAttenuation"]),
    ],
);
pub const LIGHT_MODEL: Shape = Shape::Struct("gl_LightModelParameters", &[(V4, &["ambient"])]);
pub const LIGHT_MODEL_PRODUCTS: Shape = Shape::Struct("gl_LightModelProducts", &[(V4, &["sceneColor"])]);
pub const LIGHT_PRODUCTS: Shape = Shape::Struct("gl_LightProducts", &[(V4, &["ambient", "diffuse", "specular"])]);
pub const FOG: Shape =
    Shape::Struct("gl_FogParameters", &[(V4, &["color"]), (Type::FLOAT, &["density", "start", "end", "scale"])]);
