//! The shader groups of a ray tracing pipeline.

/// The shaders that one record of the shader binding table selects.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct ShaderGroup {
    /// The part of the table that its records go in.
    pub kind: GroupKind,
    /// The position of each of its shaders in [`Code::stages`](crate::Code::stages).
    pub shaders: &'static [u32],
}

/// What a shader group is for. The shader binding table has a part for each, in this order.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum GroupKind {
    /// One ray generation shader.
    RayGeneration,
    /// One miss shader.
    Miss,
    /// At most one each of a closest-hit, an any-hit and an intersection shader.
    Hit,
    /// One callable shader.
    Callable,
}
