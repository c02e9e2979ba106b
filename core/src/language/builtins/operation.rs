//! What each built-in function means. The evaluator and every writer match on this, and none reads a name.

use super::lookup::Lookup;
use super::spirv_operation::{Cooperative, Hit, Query, ShaderCall, Tensor, TileRead};
use crate::language::types::Scalar;

/// What a call computes or does. The types of the arguments settle the rest, so several names may share one.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Operation {
    Math(Math),
    /// Compares two vectors, component by component.
    Compare(Comparison),
    Geometry(Geometry),
    /// Gives the bits of its argument another type. The first component has the lowest bits.
    Bitcast,
    /// Converts each component to a field, and joins the fields.
    Pack(Field),
    Unpack(Field),
    TwoResults(TwoResults),
    Derivative(Derivative, Accuracy),
    Interpolate(InterpolateAt),
    Lookup(Lookup),
    Image(ImageAccess),
    /// Tests the code that a sparse lookup has returned.
    TexelsResident,
    /// On a buffer or on shared memory.
    Atomic(Atomic),
    Counter(Counter),
    Barrier(Barrier),
    BeginInterlock,
    EndInterlock,
    /// With an argument, to that stream.
    EmitVertex,
    EndPrimitive,
    /// Reads the subgroup's clock.
    Clock,
    /// Reads the device's clock.
    RealtimeClock,
    Subgroup(Subgroup),
    Group(Group),
    IsHelperInvocation,
    Noise,
    /// `ftransform`.
    FixedTransform,
    RgbToYuv,
    YuvToRgb,
    Printf,
    /// Gives back its argument, marked as differing among the invocations.
    Nonuniform,
    ShaderCall(ShaderCall),
    RayQuery(Query),
    HitObject(Hit),
    SetMeshOutputs,
    /// Launches mesh shaders, and ends the task shader.
    EmitMeshTasks,
    Cooperative(Cooperative),
    Tensor(Tensor),
    /// A dot product of integers, to which a third argument is added with saturation. Scalars hold four bytes each.
    IntegerDot,
    /// Converts to an 8-bit float in the first argument, with the largest number for one that is too large.
    SaturatedConvert,
    /// Joins the bits of a vector of so many floats of less than a byte.
    PackCompact(Scalar, u8),
    UnpackCompact(Scalar, u8),
    /// The float of less than a byte that starts at a bit of its argument.
    BitcastExtract,
    TileRead(TileRead),
    /// Promises that its argument is true.
    Assume,
    /// Gives back its first argument, which is likely to equal the second.
    Expect,
    /// Ends the invocation and loses the device, with a message.
    Abort,
}

/// A function of each component alone. A scalar argument stands for every component.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[rustfmt::skip]
pub enum Math {
    Radians, Degrees, Sin, Cos, Tan, Asin, Acos,
    /// With two arguments, the angle of the point `(x, y)`, which come as `y, x`.
    Atan,
    Sinh, Cosh, Tanh, Asinh, Acosh, Atanh,
    Pow, Exp, Log, Exp2, Log2, Sqrt, InverseSqrt,
    Abs, Sign, Floor, Ceil, Fract, Trunc, Round, RoundEven, Mod,
    Min, Max, Min3, Max3, Mid3, Clamp,
    /// With a Boolean third argument, it selects.
    Mix,
    Step, Smoothstep, IsNan, IsInf, Fma, Ldexp, Multiply, Not,
    BitfieldExtract, BitfieldInsert, BitfieldReverse, BitCount, FindLsb, FindMsb,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Comparison {
    Less,
    LessEqual,
    Greater,
    GreaterEqual,
    Equal,
    NotEqual,
}

/// A function of whole vectors or matrices.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[rustfmt::skip]
pub enum Geometry {
    Length, Distance, Dot, Cross, Normalize, FaceForward, Reflect, Refract,
    OuterProduct, Transpose, Determinant, Inverse, Any, All,
}

/// How a `float` is stored in part of a word.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Field {
    Unorm8,
    Snorm8,
    Unorm16,
    Snorm16,
    Half,
}

/// A function that gives one result, or both, through `out` arguments.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum TwoResults {
    Modf,
    Frexp,
    AddCarry,
    SubBorrow,
    MulExtended,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Derivative {
    X,
    Y,
    /// The sum of the sizes of both.
    Width,
}

/// Whether a derivative is taken for each fragment, or once for four.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Accuracy {
    Either,
    Fine,
    Coarse,
}

/// Where an input is sampled anew.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum InterpolateAt {
    Centroid,
    Sample,
    Offset,
    Vertex,
}

/// What a function does to an image, or asks of a texture.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[rustfmt::skip]
pub enum ImageAccess {
    TextureSize, TextureLevels, TextureSamples, TextureLod,
    Size, Samples, Load, LoadLod, SparseLoad, SparseLoadLod, Store, StoreLod, Atomic(Atomic), SubpassLoad,
}

/// An atomic operation. All but `Store` return what was there before.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[rustfmt::skip]
pub enum Atomic {
    Add, Min, Max, And, Or, Xor, Exchange, CompSwap, Load, Store,
}

/// An operation on an atomic counter.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Counter {
    Increment,
    /// This one returns the new value.
    Decrement,
    Subtract,
    Apply(Atomic),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Barrier {
    /// Waits for the work group or the patch.
    WorkGroup,
    /// Waits, at the scopes that its arguments state.
    Control,
    /// The first half of a barrier, which does not wait. With arguments, it is like `Control`.
    Arrive,
    /// The second half.
    Wait,
    /// Waits for the subgroup.
    Subgroup,
    /// Orders the accesses to some memory. With arguments, those state which and how widely.
    Memory(Memory, Visibility),
}

/// The memory that a barrier orders.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Memory {
    All,
    Buffers,
    Counters,
    Shared,
    Images,
}

/// Who sees the order that a barrier makes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Visibility {
    Device,
    WorkGroup,
    Subgroup,
}

/// An operation of `GL_KHR_shader_subgroup`, on the active invocations.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[rustfmt::skip]
pub enum Subgroup {
    Elect, All, Any, AllEqual,
    Broadcast, BroadcastFirst,
    Ballot, InverseBallot, BallotBitExtract, BallotBitCount(Scan), BallotFindLsb, BallotFindMsb,
    Shuffle, ShuffleXor, ShuffleUp, ShuffleDown, Rotate, ClusteredRotate,
    Combine(Combine, Scan),
    QuadBroadcast, QuadSwapHorizontal, QuadSwapVertical, QuadSwapDiagonal, QuadAll, QuadAny,
}

/// How the values of several invocations become one.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[rustfmt::skip]
pub enum Combine {
    Add, Mul, Min, Max, And, Or, Xor,
}

/// Whose values are combined for an invocation.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Scan {
    /// All.
    Reduce,
    /// Its own and those of the lower ones.
    Inclusive,
    /// Those of the lower ones.
    Exclusive,
    /// Those of its cluster, whose size is the last argument.
    Clustered,
}

/// An operation of the older extensions on groups of invocations, which have instructions of their own.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[rustfmt::skip]
pub enum Group {
    Any, All, AllEqual, Ballot, ReadInvocation, ReadFirstInvocation,
    Swizzle, SwizzleMasked, WriteInvocation, MaskedBitCount,
}

/// What a call does besides computing its result and its `out` arguments.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Effect {
    /// Nothing. Reading a texture at a stated level is pure.
    Pure,
    /// It compares with neighbouring fragments, so it must not move into a branch.
    Derivative,
    /// It reads something that can change: an image or a counter.
    ReadsMemory,
    /// It writes an image, a buffer, a counter or the debug log.
    WritesMemory,
    /// Its result depends on which other invocations make the same call.
    CrossInvocation,
    /// It orders memory accesses, waits for other invocations, or reads a clock.
    Barrier,
    /// It emits a vertex or ends a primitive: it reads all outputs, and leaves them undefined.
    Emit,
    /// It hands control to other shaders, which read and write memory and payloads.
    CallsShaders,
}

impl Operation {
    pub(super) const fn effect(self) -> Effect {
        match self {
            Self::Lookup(lookup) if lookup.has_implicit_level() => Effect::Derivative,
            Self::Derivative(..) => Effect::Derivative,
            Self::Image(access) => access.effect(),
            Self::Counter(Counter::Apply(Atomic::Load)) | Self::IsHelperInvocation => Effect::ReadsMemory,
            Self::Atomic(_) | Self::Counter(_) | Self::Printf => Effect::WritesMemory,
            Self::Barrier(_) | Self::BeginInterlock | Self::EndInterlock | Self::Clock | Self::RealtimeClock => {
                Effect::Barrier
            }
            Self::EmitVertex | Self::EndPrimitive => Effect::Emit,
            Self::Subgroup(_) | Self::Group(_) | Self::Cooperative(_) => Effect::CrossInvocation,
            // The state of a ray counts as memory.
            Self::RayQuery(query) if query.only_reads() => Effect::ReadsMemory,
            Self::HitObject(hit) if hit.only_reads() => Effect::ReadsMemory,
            Self::RayQuery(_) | Self::Assume => Effect::WritesMemory,
            Self::TileRead(_) => Effect::ReadsMemory,
            Self::SetMeshOutputs => Effect::Barrier,
            Self::ShaderCall(_) | Self::HitObject(_) | Self::EmitMeshTasks | Self::Abort => Effect::CallsShaders,
            Self::Tensor(_) | Self::IntegerDot | Self::Expect => Effect::Pure,
            Self::SaturatedConvert | Self::PackCompact(..) | Self::UnpackCompact(..) | Self::BitcastExtract => {
                Effect::Pure
            }
            Self::Math(_)
            | Self::Compare(_)
            | Self::Geometry(_)
            | Self::Bitcast
            | Self::Pack(_)
            | Self::Unpack(_)
            | Self::TwoResults(_)
            | Self::Interpolate(_)
            | Self::Lookup(_)
            | Self::TexelsResident
            | Self::Noise
            | Self::FixedTransform
            | Self::RgbToYuv
            | Self::YuvToRgb
            | Self::Nonuniform => Effect::Pure,
        }
    }

    /// Whether a call with constant arguments is a constant expression (GLSL 4.60, section 4.3.3).
    pub(super) const fn is_constant(self) -> bool {
        matches!(
            self,
            Self::Math(_) | Self::Compare(_) | Self::Geometry(_) | Self::Bitcast | Self::Pack(_) | Self::Unpack(_)
        )
    }
}

impl ImageAccess {
    const fn effect(self) -> Effect {
        use ImageAccess::*;
        match self {
            TextureSize | TextureLevels | TextureSamples | Size | Samples | SubpassLoad => Effect::Pure,
            TextureLod => Effect::Derivative,
            Load | LoadLod | SparseLoad | SparseLoadLod => Effect::ReadsMemory,
            Store | StoreLod | Atomic(_) => Effect::WritesMemory,
        }
    }
}
