//! What the functions mean that only SPIR-V can express: rays, cooperative matrices and their like.

/// A function that runs other shaders of a ray tracing pipeline.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ShaderCall {
    Trace,
    /// The ray has a time.
    TraceMotion,
    Callable,
    /// Offers a hit to the any-hit shader, and tells whether it was accepted.
    ReportIntersection,
}

/// What a function does to a `rayQueryEXT`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[rustfmt::skip]
pub enum Query {
    Initialize, Proceed, Terminate, GenerateIntersection, ConfirmIntersection,
    // These only read it.
    Type, RayTMin, RayFlags, WorldRayOrigin, WorldRayDirection, T, InstanceCustomIndex, InstanceId, RecordOffset,
    GeometryIndex, PrimitiveIndex, Barycentrics, FrontFace, CandidateOpaque, ObjectRayOrigin, ObjectRayDirection,
    ObjectToWorld, WorldToObject, TrianglePositions,
}

/// What a function does to a `hitObjectEXT`, or to the order of the invocations.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[rustfmt::skip]
pub enum Hit {
    Trace, TraceMotion, RecordFromQuery, RecordMiss, RecordMissMotion, RecordEmpty, Execute, Attributes, SetRecordIndex,
    Reorder, ReorderExecute, TraceReorderExecute, TraceMotionReorderExecute,
    // These only read it.
    IsEmpty, IsMiss, IsFound, RayTMin, RayTMax, RayFlags, ObjectRayOrigin, ObjectRayDirection, WorldRayOrigin,
    WorldRayDirection, ObjectToWorld, WorldToObject, TrianglePositions, InstanceCustomIndex, InstanceId, GeometryIndex,
    PrimitiveIndex, Kind, RecordHandle, RecordIndex, Time,
}

impl Query {
    pub(super) const fn only_reads(self) -> bool {
        self as u8 >= Query::Type as u8
    }
}

impl Hit {
    pub(super) const fn only_reads(self) -> bool {
        self as u8 >= Hit::IsEmpty as u8
    }
}

/// A function on cooperative matrices, which all the invocations of their scope call together.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[rustfmt::skip]
pub enum Cooperative {
    Load, Store, MulAdd, LoadTensor, StoreTensor, Reduce, PerElement, Transpose,
    /// The row and column of one of the invocation's own components.
    Coordinate,
}

impl Cooperative {
    /// Whether the argument at `index` is a place, and not a value: a result, or the memory that the matrix lies in.
    pub(super) fn takes_place(self, index: usize) -> bool {
        match self {
            Self::Load | Self::LoadTensor => index < 2,
            Self::Store | Self::StoreTensor => index == 1,
            Self::Reduce | Self::PerElement | Self::Transpose => index == 0,
            Self::MulAdd | Self::Coordinate => false,
        }
    }
}

/// A function that makes a tensor layout or view, or gives a changed copy of one.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[rustfmt::skip]
pub enum Tensor {
    CreateLayout, BlockSize, Dimension, Stride, Slice, ClampValue,
    CreateView, ViewDimensions, ViewStride, ViewClip,
}

/// What a function reads of the fragment's own pixel.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum TileRead {
    Color,
    Depth,
    Stencil,
}
