//! What qualifies a declaration.

pub use glasswing_reflect::vocabulary::Precision;

use super::layout::{Layout, LayoutKey};
use super::types::IntrinsicId;

/// The qualifiers of a variable, parameter, member or function result.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Qualifiers {
    /// Where it lives. A block's members have `Plain`: the storage is that of the block's variable.
    pub storage: Storage,
    /// The precision as written or, in ES and Vulkan, as the defaults give it. `None` where none applies.
    pub precision: Option<Precision>,
    /// The qualifiers that are one word. Those of a block are not repeated on its members.
    pub flags: Flags,
    /// What `layout(...)` says. A uniform or buffer block has the default packing and matrix order put in
    /// where a `layout(...) uniform;` set them, an atomic counter its offset, an output its stream and buffer.
    pub layout: Layout,
    /// What `spirv_decorate` and `spirv_storage_class` say.
    pub intrinsics: Vec<IntrinsicId>,
}

impl Qualifiers {
    /// Whether they are those of a view of a descriptor heap.
    pub fn is_in_heap(&self) -> bool {
        self.storage.is_heap()
            || matches!(self.storage, Storage::Uniform | Storage::Buffer) && self.layout.has(LayoutKey::DescriptorHeap)
    }
}

/// The keywords of `GL_EXT_spirv_intrinsics` that have arguments.
#[allow(missing_docs)]
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum IntrinsicKind {
    Instruction,
    Type,
    StorageClass,
    Decorate,
    DecorateId,
    DecorateString,
    ExecutionMode,
    ExecutionModeId,
}

impl IntrinsicKind {
    /// Each with its keyword.
    pub const KEYWORDS: [(IntrinsicKind, &str); 8] = [
        (Self::Instruction, "spirv_instruction"),
        (Self::Type, "spirv_type"),
        (Self::StorageClass, "spirv_storage_class"),
        (Self::Decorate, "spirv_decorate"),
        (Self::DecorateId, "spirv_decorate_id"),
        (Self::DecorateString, "spirv_decorate_string"),
        (Self::ExecutionMode, "spirv_execution_mode"),
        (Self::ExecutionModeId, "spirv_execution_mode_id"),
    ];

    /// Its keyword.
    pub fn keyword(self) -> &'static str {
        Self::KEYWORDS[self as usize].1
    }
}

/// Where a variable lives.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum Storage {
    /// A local, a member, or a global that is private to the invocation.
    #[default]
    Plain,
    /// A `const` local or global.
    Const,
    /// A stage's input, however spelled (`in`, `attribute`, `varying`), or a parameter passed by value.
    In,
    /// A stage's output, however spelled, or an `out` parameter.
    Out,
    /// An `inout` parameter, or a fragment output that is read from the framebuffer.
    InOut,
    /// `uniform`, push constants and subroutine uniforms included.
    Uniform,
    /// `buffer`.
    Buffer,
    /// `shared`.
    Shared,
    /// `rayPayloadEXT`, which the shaders that a trace runs read and write.
    Payload,
    /// `rayPayloadInEXT`.
    PayloadIn,
    /// `hitAttributeEXT`.
    HitAttribute,
    /// `callableDataEXT`.
    CallableData,
    /// `callableDataInEXT`.
    CallableDataIn,
    /// `hitObjectAttributeEXT`.
    HitObjectAttribute,
    /// `taskPayloadSharedEXT`, which a task shader's work group writes and its mesh shaders read.
    TaskPayload,
    /// `tileImageEXT`.
    TileImage,
    /// `resourceheap`.
    ResourceHeap,
    /// `samplerheap`.
    SamplerHeap,
    /// The class that its `spirv_storage_class` gives.
    Spirv,
}

impl Storage {
    /// Its keyword in current GLSL.
    pub const fn keyword(self) -> &'static str {
        match self {
            Self::Plain | Self::Spirv => "",
            Self::Const => "const",
            Self::In => "in",
            Self::Out => "out",
            Self::InOut => "inout",
            Self::Uniform => "uniform",
            Self::Buffer => "buffer",
            Self::Shared => "shared",
            Self::Payload => "rayPayloadEXT",
            Self::PayloadIn => "rayPayloadInEXT",
            Self::HitAttribute => "hitAttributeEXT",
            Self::CallableData => "callableDataEXT",
            Self::CallableDataIn => "callableDataInEXT",
            Self::HitObjectAttribute => "hitObjectAttributeEXT",
            Self::TaskPayload => "taskPayloadSharedEXT",
            Self::TileImage => "tileImageEXT",
            Self::ResourceHeap => "resourceheap",
            Self::SamplerHeap => "samplerheap",
        }
    }

    /// Whether it is a view of one of the two descriptor heaps.
    pub const fn is_heap(self) -> bool {
        matches!(self, Self::ResourceHeap | Self::SamplerHeap)
    }

    /// Whether it passes between the shaders of a ray tracing pipeline.
    pub const fn is_ray_data(self) -> bool {
        use Storage::*;
        matches!(self, Payload | PayloadIn | HitAttribute | CallableData | CallableDataIn | HitObjectAttribute)
    }
}

macro_rules! flags {
    ($($flag:ident = $bit:literal, $keyword:literal;)*) => {
        bitflags::bitflags! {
            /// A set of one-word qualifiers.
            #[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
            pub struct Flags: u32 {
                $(const $flag = 1 << $bit;)*
                /// In WGSL, its scalars have an atomic type, or it is an image with atomic operations.
                const ATOMIC = 1 << 29;
                /// A function has the attribute `[[noinline]]`.
                const NO_INLINE = 1 << 28;
                /// In WGSL, it is a depth texture or a sampler that compares.
                const COMPARES = 1 << 30;
                /// In WGSL, the whole work group loads it at once.
                const BROADCAST = 1 << 31;
            }
        }

        impl Flags {
            /// Each flag with its keyword, in an order that every version accepts ahead of the storage qualifier.
            pub const KEYWORDS: &[(Flags, &str)] = &[$((Flags::$flag, $keyword),)*];
        }
    };
}

flags! {
    PRECISE = 0, "precise";
    INVARIANT = 1, "invariant";
    SMOOTH = 2, "smooth";
    FLAT = 3, "flat";
    NOPERSPECTIVE = 4, "noperspective";
    EXPLICIT_AMD = 5, "__explicitInterpAMD";
    PER_VERTEX_EXT = 6, "pervertexEXT";
    PER_VERTEX_NV = 7, "pervertexNV";
    CENTROID = 8, "centroid";
    SAMPLE = 9, "sample";
    PATCH = 10, "patch";
    COHERENT = 11, "coherent";
    DEVICE_COHERENT = 12, "devicecoherent";
    QUEUE_FAMILY_COHERENT = 13, "queuefamilycoherent";
    WORKGROUP_COHERENT = 14, "workgroupcoherent";
    SUBGROUP_COHERENT = 15, "subgroupcoherent";
    NONPRIVATE = 16, "nonprivate";
    VOLATILE = 17, "volatile";
    RESTRICT = 18, "restrict";
    READONLY = 19, "readonly";
    WRITEONLY = 20, "writeonly";
    NONUNIFORM = 21, "nonuniformEXT";
    CONST_PARAMETER = 22, "const";
    SHADER_CALL_COHERENT = 23, "shadercallcoherent";
    NONTEMPORAL = 24, "nontemporal";
    PER_PRIMITIVE = 25, "perprimitiveEXT";
    BY_REFERENCE = 26, "spirv_by_reference";
    LITERAL = 27, "spirv_literal";
}

impl Flags {
    /// The empty set.
    pub const NONE: Flags = Flags::empty();
    /// The qualifiers that give an input one element for each vertex of the primitive.
    pub const PER_VERTEX: Flags = Flags::PER_VERTEX_EXT.union(Flags::PER_VERTEX_NV);
    /// The interpolation qualifiers.
    pub const INTERPOLATION: Flags = Flags::SMOOTH
        .union(Flags::FLAT)
        .union(Flags::NOPERSPECTIVE)
        .union(Flags::EXPLICIT_AMD)
        .union(Flags::PER_VERTEX);
    /// The auxiliary storage qualifiers.
    pub const AUXILIARY: Flags = Flags::CENTROID.union(Flags::SAMPLE).union(Flags::PATCH);
    /// `coherent` at each of its scopes.
    pub const COHERENCE: Flags = Flags::COHERENT
        .union(Flags::DEVICE_COHERENT)
        .union(Flags::QUEUE_FAMILY_COHERENT)
        .union(Flags::WORKGROUP_COHERENT)
        .union(Flags::SUBGROUP_COHERENT)
        .union(Flags::SHADER_CALL_COHERENT);
    /// The memory qualifiers.
    pub const MEMORY: Flags = Flags::COHERENCE
        .union(Flags::NONPRIVATE)
        .union(Flags::NONTEMPORAL)
        .union(Flags::VOLATILE)
        .union(Flags::RESTRICT)
        .union(Flags::READONLY)
        .union(Flags::WRITEONLY);

    /// The keywords of the set.
    pub fn keywords(self) -> impl Iterator<Item = &'static str> {
        Self::KEYWORDS.iter().filter(move |(flag, _)| self.intersects(*flag)).map(|(_, keyword)| *keyword)
    }
}
