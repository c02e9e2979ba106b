//! How the fields of a vertex struct reach the attributes.

/// A struct of attributes: a module's `Vertex` or `Instance`. It has no padding, so a slice of it casts to bytes.
pub trait Vertex: bytemuck::Pod {
    /// Where each attribute lies in it.
    const LAYOUT: VertexLayout;
}

/// The layout of one vertex buffer.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct VertexLayout {
    /// The size of the struct, in bytes.
    pub stride: u32,
    /// Whether it advances once for each instance, and not for each vertex.
    pub per_instance: bool,
    /// One entry for each column of each element of each attribute.
    pub attributes: &'static [VertexAttribute],
}

/// What feeds one attribute location.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct VertexAttribute {
    /// The location.
    pub location: u32,
    /// Its distance from the start of the struct, in bytes.
    pub offset: u32,
    /// How it is stored.
    pub format: VertexFormat,
}

/// How an attribute is stored, and how the shader sees it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct VertexFormat {
    /// The type of a stored component.
    pub component: VertexComponent,
    /// How many components are stored, from 1 to 4.
    pub count: u8,
    /// What becomes of each.
    pub conversion: Conversion,
}

/// The type of a stored component. Its value is OpenGL's name for it, as `GL_FLOAT`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[repr(u32)]
#[non_exhaustive]
pub enum VertexComponent {
    /// `i8`.
    I8 = 0x1400,
    /// `u8`.
    U8 = 0x1401,
    /// `i16`.
    I16 = 0x1402,
    /// `u16`.
    U16 = 0x1403,
    /// `i32`.
    I32 = 0x1404,
    /// `u32`.
    U32 = 0x1405,
    /// `i64`.
    I64 = 0x140E,
    /// `u64`.
    U64 = 0x140F,
    /// [`F16`](crate::F16).
    F16 = 0x140B,
    /// `f32`.
    F32 = 0x1406,
    /// `f64`.
    F64 = 0x140A,
    /// Four signed components in one `u32`: ten bits each for `x`, `y` and `z` from the low end, and two for `w`.
    I10x3Plus2 = 0x8D9F,
    /// The same with unsigned components.
    U10x3Plus2 = 0x8368,
}

/// How a stored component becomes the shader's.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Conversion {
    /// To the float of the same value: `glVertexAttribPointer`, not normalized.
    Float,
    /// To a float from 0 to 1, or from -1 to 1 if it is signed: `glVertexAttribPointer`, normalized.
    Normalized,
    /// It stays an integer: `glVertexAttribIPointer`.
    Integer,
    /// It keeps its 64 bits: `glVertexAttribLPointer`.
    Long,
}
