//! What wgpu cannot take from SPIR-V, each as a noun in the plural.

use spirv::{BuiltIn, Capability, GroupOperation, Op};

use crate::back::spirv::module::Need;
use crate::ir::*;
use crate::language::Stage;

/// What wgpu lacks, if it cannot meet `need`.
pub fn lack(need: Need) -> Option<String> {
    use Capability::*;
    let what = match need {
        Need::Missing(what) => what,
        Need::Version(_) => return None,
        Need::Extension(
            "SPV_KHR_storage_buffer_storage_class"
            | "SPV_KHR_multiview"
            | "SPV_KHR_16bit_storage"
            | "SPV_EXT_descriptor_indexing"
            | "SPV_EXT_shader_atomic_float_add"
            | "SPV_KHR_fragment_shader_barycentric",
        ) => return None,
        Need::Extension("SPV_KHR_non_semantic_info") => "`debugPrintfEXT`",
        Need::Extension(name) => return Some(format!("`{name}`")),
        Need::Capability(capability) => match capability {
            Shader
            | ClipDistance
            | SampleRateShading
            | DerivativeControl
            | ImageQuery
            | Sampled1D
            | Image1D
            | SampledCubeArray
            | StorageImageExtendedFormats
            | Int64
            | Int64Atomics
            | Float16
            | Float64
            | AtomicFloat32AddEXT
            | Geometry
            | MultiView
            | StorageBuffer16BitAccess
            | RuntimeDescriptorArray
            | UniformAndStorageBuffer16BitAccess
            | GroupNonUniform
            | GroupNonUniformVote
            | GroupNonUniformBallot
            | GroupNonUniformArithmetic
            | GroupNonUniformShuffle
            | GroupNonUniformShuffleRelative
            | UniformBufferArrayDynamicIndexing
            | StorageBufferArrayDynamicIndexing
            | FragmentBarycentricKHR => {
                return None;
            }
            InputAttachment => "subpass inputs",
            SampledBuffer | ImageBuffer => "texel buffers",
            InterpolationFunction => "`interpolateAt` functions",
            PhysicalStorageBufferAddresses => "buffer references",
            SparseResidency => "sparse textures",
            MinLod => "clamps on the level of detail of a lookup",
            DrawParameters => "draw parameters",
            ShaderNonUniform => "`nonuniformEXT` in SPIR-V",
            StorageImageReadWithoutFormat | StorageImageWriteWithoutFormat => "images without a format",
            _ => return Some(format!("SPIR-V capability `{capability:?}`")),
        },
    };
    Some(what.into())
}

/// What wgpu lacks, if it does not have `builtin` in `stage`.
pub fn lacking_builtin(builtin: BuiltIn, stage: Stage) -> Option<&'static str> {
    use BuiltIn::*;
    match builtin {
        ClipDistance if stage == Stage::Fragment => Some("clip distances in fragment shaders"),
        SubgroupSize | SubgroupLocalInvocationId if stage == Stage::Vertex => Some("subgroups in vertex shaders"),
        Position
        | FragCoord
        | ViewIndex
        | ClipDistance
        | InstanceIndex
        | VertexIndex
        | PointSize
        | FragDepth
        | FrontFacing
        | PrimitiveId
        | BaryCoordKHR
        | BaryCoordNoPerspKHR
        | SampleId
        | GlobalInvocationId
        | LocalInvocationId
        | LocalInvocationIndex
        | WorkgroupId
        | NumWorkgroups
        | NumSubgroups
        | SubgroupId
        | SubgroupSize
        | SubgroupLocalInvocationId => None,
        PointCoord => Some("point sprites"),
        Layer | ViewportIndex => Some("layered rendering"),
        _ => Some("such built-in variable"),
    }
}

/// Whether wgpu lacks this instruction on groups of invocations, though it has its capability.
pub fn lacks_instruction(op: Op, operation: Option<GroupOperation>) -> bool {
    use Op::*;
    match op {
        GroupNonUniformIAdd | GroupNonUniformFAdd | GroupNonUniformIMul | GroupNonUniformFMul => false,
        GroupNonUniformElect
        | GroupNonUniformAllEqual
        | GroupNonUniformInverseBallot
        | GroupNonUniformBallotBitExtract
        | GroupNonUniformBallotBitCount
        | GroupNonUniformBallotFindLSB
        | GroupNonUniformBallotFindMSB => true,
        _ => operation.is_some_and(|operation| operation != GroupOperation::Reduce),
    }
}

/// What wgpu lacks, if it cannot bind `variable`.
pub fn lacking_descriptor(shader: &Shader, variable: &Variable) -> Option<&'static str> {
    let Type::Image(image) = shader.base_type(variable.ty) else {
        let has_array = shader.type_contains(variable.ty, &|ty| matches!(ty, Type::Array(_)));
        if has_array && variable.qualifiers.layout.has(LayoutKey::PushConstant) {
            return Some("arrays in push constants");
        }
        let is_array = matches!(variable.ty, Type::Array(_)) && shader.block(variable.ty).is_some();
        return (is_array && variable.qualifiers.storage == Storage::Uniform).then_some("arrays of uniform blocks");
    };
    let is_stored = image.class == ImageClass::Storage;
    Some(match image.dimension {
        _ if image.class == ImageClass::Subpass => "subpass inputs",
        _ if is_stored && variable.qualifiers.layout.format().is_none() => "images without a format",
        _ if image.multisample && (is_stored || image.array) => "multisample images or arrays",
        Dimension::Cube if is_stored => "cube images",
        Dimension::D1 if image.array || image.shadow => "one-dimensional arrays or shadow textures",
        Dimension::Rect => "rectangle textures",
        Dimension::External | Dimension::ExternalYuv => "external textures in SPIR-V",
        _ => return None,
    })
}
