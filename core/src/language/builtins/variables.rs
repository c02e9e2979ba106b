//! The table of built-in variables and constants (GLSL 4.60, chapter 7, and the extensions).

use self::BuiltinVariable::{
    MaxClipPlanes, MaxDrawBuffers, MaxDualSourceDrawBuffersEXT, MaxLights, MaxTextureCoords, MaxTextureUnits,
};
use super::gates::*;
use super::index::NameIndex;
use super::shapes::*;
use crate::language::Extension::*;
use crate::language::Gate;
use crate::language::Stage::{self, *};
use crate::language::qualifiers::Flags;
use crate::language::qualifiers::Precision::{self, *};
use crate::language::qualifiers::Storage::{self, In, Out};

/// The value of `gl_MaxComputeWorkGroupSize`.
pub const WORK_GROUP_SIZE: [i32; 3] = [1024, 1024, 64];

macro_rules! glsl_name {
    ($variant:ident) => {
        concat!("gl_", stringify!($variant))
    };
    ($variant:ident $name:literal) => {
        $name
    };
}

/// Takes rows of the form `Variant Variant = row;`. A name follows a variant only if it is not `gl_Variant`.
macro_rules! variables {
    ($($($variant:ident $($name:literal)?)+ = $row:expr;)*) => {
        /// A built-in variable or constant, under its name less `gl_`.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
        pub enum BuiltinVariable {
            $($($variant,)+)*
        }

        pub(super) static ALL: &[BuiltinVariable] = &[$($(BuiltinVariable::$variant,)+)*];
        pub(super) static NAMES: NameIndex = NameIndex::new(&[$($(glsl_name!($variant $($name)?),)+)*]);

        impl BuiltinVariable {
            pub(super) fn row(self) -> &'static Row {
                match self {
                    $($(Self::$variant)|+ => {
                        static ROW: Row = $row;
                        &ROW
                    })*
                }
            }
        }
    };
}

variables! {
    // Vertex shaders
    VertexID = input(INT, High, SHADER_4.stages(&[Vertex]).not_vulkan());
    InstanceID = input(INT, High, INSTANCING).or(In, &RAYS.stages(HIT_STAGES));
    InstanceIDARB = input(INT, High, with(&[ARB_draw_instanced]).stages(&[Vertex]));
    InstanceIDEXT = input(INT, High, with(&[EXT_draw_instanced]).stages(&[Vertex]));
    VertexIndex InstanceIndex = input(INT, High, VERTEX.only_vulkan());
    DrawID = input(INT, High, Gate::desktop(460).or(&[ANGLE_multi_draw]).stages(&[Vertex])).or(In, &MESH_DRAW);
    BaseVertex BaseInstance = input(INT, High, BASE_VERTEX);
    DrawIDARB = input(INT, High, with(&[ARB_shader_draw_parameters]).stages(&[Vertex, Task, Mesh]));
    BaseVertexARB BaseInstanceARB = input(INT, High, with(&[ARB_shader_draw_parameters]).stages(&[Vertex]));

    // What a vertex hands on
    Position = output(VEC4, High, ALWAYS.stages(LAST_STAGES));
    PointSize = output(FLOAT, High, VERTEX).or(Out, &GEOMETRY_POINT_SIZE).or(Out, &TESSELLATION_POINT_SIZE);
    ClipDistance
        = output(FLOAT, High, CLIP.stages(LAST_STAGES)).or(In, &CLIP.stages(&[Fragment])).unsized_array();
    CullDistance
        = output(FLOAT, High, CULL.stages(LAST_STAGES)).or(In, &CULL.stages(&[Fragment])).unsized_array();
    Layer = output(INT, High, GEOMETRY).or(Out, &EARLY_LAYER).or(Out, &CONTROL_LAYER).or(In, &FRAGMENT_LAYER);
    ViewportIndex = output(INT, High, VIEWPORTS)
        .or(Out, &EARLY_VIEWPORT).or(Out, &CONTROL_LAYER).or(In, &FRAGMENT_VIEWPORT);
    ViewportMask
        = output(INT, High, with(&[NV_viewport_array2]).stages(VERTEX_PROCESSING)).unsized_array();
    SecondaryPositionNV = output(VEC4, High, STEREO);
    SecondaryViewportMaskNV = output(INT, High, STEREO).unsized_array();
    PositionPerViewNV = output(VEC4, High, PER_VIEW).unsized_array();
    ViewportMaskPerViewNV = output(INT, High, PER_VIEW).unsized_array();
    PrimitiveShadingRateEXT = output(INT, High, SHADING_RATE.stages(&[Vertex, Geometry]));

    // Tessellation and geometry shaders
    In "gl_in" = input(Shape::PerVertex, High, ALWAYS.stages(&[TessControl, TessEvaluation, Geometry])).unsized_array();
    Out "gl_out" = output(Shape::PerVertex, High, CONTROL).unsized_array();
    PatchVerticesIn = input(INT, High, TESSELLATION);
    PrimitiveID = input(INT, High, TESSELLATION).or(Out, &GEOMETRY).or(In, &FRAGMENT_PRIMITIVE)
        .or(In, &RAYS.stages(HIT_STAGES));
    PrimitiveIDIn = input(INT, High, GEOMETRY);
    InvocationID = input(INT, High, CONTROL).or(In, &INSTANCED_GEOMETRY);
    TessCoord = input(VEC3, High, EVALUATION);
    TessLevelOuter = output(FLOAT, High, CONTROL).or(In, &EVALUATION).array(4).patch();
    TessLevelInner = output(FLOAT, High, CONTROL).or(In, &EVALUATION).array(2).patch();
    BoundingBox = output(VEC4, High, BOUNDING_BOX).array(2).patch();
    BoundingBoxEXT
        = output(VEC4, High, with(&[EXT_primitive_bounding_box]).stages(&[TessControl])).array(2).patch();
    BoundingBoxOES
        = output(VEC4, High, with(&[OES_primitive_bounding_box]).stages(&[TessControl])).array(2).patch();

    // Fragment shaders
    FragCoord = input(VEC4, High, FRAGMENT);
    FrontFacing = input(BOOL, High, FRAGMENT);
    PointCoord = input(VEC2, Medium, Gate::since(120, 100).stages(&[Fragment]));
    HelperInvocation = input(BOOL, High, HELPERS);
    SampleID = input(INT, Low, SAMPLE_VARIABLES);
    SamplePosition = input(VEC2, Medium, SAMPLE_VARIABLES);
    SampleMaskIn = input(INT, High, COVERAGE).unsized_array();
    SampleMask = output(INT, High, SAMPLE_VARIABLES).unsized_array();
    NumSamples = uniform(INT, Low, SAMPLE_VARIABLES.not_vulkan());
    FragColor = output(VEC4, Medium, OLD.stages(&[Fragment]));
    FragData = output(VEC4, Medium, OLD.stages(&[Fragment])).sized_by(MaxDrawBuffers);
    FragDepth = output(FLOAT, High, Gate::since(110, 300).stages(&[Fragment]));
    FragDepthEXT = output(FLOAT, High, old(fragment(&[EXT_frag_depth])));
    FragStencilRefARB = output(INT, High, fragment(&[ARB_shader_stencil_export]));
    FragStencilRefAMD = output(INT, High, fragment(&[AMD_shader_stencil_export]));
    SecondaryFragColorEXT = output(VEC4, Medium, DUAL_SOURCE);
    SecondaryFragDataEXT
        = output(VEC4, Medium, DUAL_SOURCE).sized_by(MaxDualSourceDrawBuffersEXT);
    LastFragData = input(VEC4, Medium, LAST_FRAGMENT).sized_by(MaxDrawBuffers);
    LastFragColor = input(VEC4, Medium, fragment(&[NV_shader_framebuffer_fetch]));
    LastFragColorARM = input(VEC4, Medium, fragment(&[ARM_shader_framebuffer_fetch]));
    LastFragDepthARM = input(FLOAT, High, fragment(&[ARM_shader_framebuffer_fetch_depth_stencil]));
    LastFragStencilARM = input(INT, Low, fragment(&[ARM_shader_framebuffer_fetch_depth_stencil]));
    BaryCoordEXT BaryCoordNoPerspEXT
        = input(VEC3, High, fragment(&[EXT_fragment_shader_barycentric]));
    BaryCoordNV BaryCoordNoPerspNV
        = input(VEC3, High, fragment(&[NV_fragment_shader_barycentric]));
    BaryCoordNoPerspAMD BaryCoordNoPerspCentroidAMD
    BaryCoordNoPerspSampleAMD BaryCoordSmoothAMD
    BaryCoordSmoothCentroidAMD BaryCoordSmoothSampleAMD
        = input(VEC2, High, EXPLICIT_VERTEX);
    BaryCoordPullModelAMD = input(VEC3, High, EXPLICIT_VERTEX);
    FragSizeEXT = input(IVEC2, High, fragment(&[EXT_fragment_invocation_density]));
    FragInvocationCountEXT = input(INT, High, fragment(&[EXT_fragment_invocation_density]));
    ShadingRateEXT = input(INT, High, SHADING_RATE.stages(&[Fragment]));

    // Compute shaders
    NumWorkGroups WorkGroupID LocalInvocationID
    GlobalInvocationID = input(UVEC3, High, COMPUTE);
    LocalInvocationIndex = input(UINT, High, COMPUTE);
    WorkGroupSize = constant(UVEC3, &[1, 1, 1], COMPUTE);
    LocalGroupSizeARB
        = input(UVEC3, High, with(&[ARB_compute_variable_group_size]).stages(&[Compute]));

    // Mesh shaders
    MeshVerticesEXT = output(Shape::MeshVertex, High, MESH).unsized_array();
    MeshPrimitivesEXT = output(Shape::MeshPrimitive, High, MESH).per_primitive();
    PrimitivePointIndicesEXT = output(UINT, High, MESH).per_primitive();
    PrimitiveLineIndicesEXT = output(UVEC2, High, MESH).per_primitive();
    PrimitiveTriangleIndicesEXT = output(UVEC3, High, MESH).per_primitive();
    // It exists only as a member of `gl_MeshPrimitivesEXT`.
    CullPrimitiveEXT = output(BOOL, High, Gate::NEVER);

    // Ray tracing
    LaunchIDEXT LaunchSizeEXT = input(UVEC3, High, RAYS.stages(RAY_STAGES));
    InstanceCustomIndexEXT GeometryIndexEXT = input(INT, High, RAYS.stages(HIT_STAGES));
    WorldRayOriginEXT WorldRayDirectionEXT = input(VEC3, High, RAYS.stages(TRAVERSAL_STAGES));
    ObjectRayOriginEXT ObjectRayDirectionEXT = input(VEC3, High, RAYS.stages(HIT_STAGES));
    RayTminEXT RayTmaxEXT = input(FLOAT, High, RAYS.stages(TRAVERSAL_STAGES));
    IncomingRayFlagsEXT = input(UINT, High, RAYS.stages(TRAVERSAL_STAGES));
    HitTEXT = input(FLOAT, High, RAYS.stages(&[AnyHit, ClosestHit]));
    HitKindEXT = input(UINT, High, RAYS.stages(&[AnyHit, ClosestHit]));
    ObjectToWorldEXT WorldToObjectEXT = input(MAT4X3, High, RAYS.stages(HIT_STAGES));
    ObjectToWorld3x4EXT WorldToObject3x4EXT = input(MAT3X4, High, RAYS.stages(HIT_STAGES));
    CullMaskEXT = input(UINT, High, with(&[EXT_ray_cull_mask]).stages(TRAVERSAL_STAGES));
    HitTriangleVertexPositionsEXT =
        input(VEC3, High, with(&[EXT_ray_tracing_position_fetch]).stages(&[AnyHit, ClosestHit])).array(3);
    CurrentRayTimeNV = input(FLOAT, High, with(&[NV_ray_tracing_motion_blur]).stages(TRAVERSAL_STAGES));

    // Views, devices and subgroups
    ViewIDOVR "gl_ViewID_OVR" = input(UINT, High, with(&[OVR_multiview]).stages(GRAPHICS));
    ViewIndex = input(INT, High, with(&[EXT_multiview]).stages(GRAPHICS));
    DeviceIndex = input(INT, High, with(&[EXT_device_group]));
    NumSubgroups SubgroupID = input(UINT, High, SUBGROUP.stages(GROUP_STAGES));
    SubgroupSize SubgroupInvocationID = input(UINT, Medium, SUBGROUP);
    SubgroupEqMask SubgroupGeMask SubgroupGtMask
    SubgroupLeMask SubgroupLtMask = input(UVEC4, High, BALLOT);
    SubGroupSizeARB SubGroupInvocationARB = input(UINT, High, ARB_BALLOT);
    SubGroupEqMaskARB SubGroupGeMaskARB SubGroupGtMaskARB
    SubGroupLeMaskARB SubGroupLtMaskARB = input(UINT64, High, ARB_BALLOT);

    // Fixed-function attributes and varyings
    Vertex MultiTexCoord0 MultiTexCoord1 MultiTexCoord2
    MultiTexCoord3 MultiTexCoord4 MultiTexCoord5
    MultiTexCoord6 MultiTexCoord7 = input(VEC4, High, FIXED_VERTEX);
    Normal = input(VEC3, High, FIXED_VERTEX);
    FogCoord = input(FLOAT, High, FIXED_VERTEX);
    Color SecondaryColor = input(VEC4, High, FIXED.stages(&[Vertex, Fragment]));
    ClipVertex FrontColor BackColor FrontSecondaryColor
    BackSecondaryColor = output(VEC4, High, FIXED_VARYING);
    TexCoord = output(VEC4, High, FIXED_VARYING).or(In, &FIXED_FRAGMENT).unsized_array();
    FogFragCoord = output(FLOAT, High, FIXED_VARYING).or(In, &FIXED_FRAGMENT);

    // Uniform state
    DepthRange = uniform(DEPTH_RANGE, High, ALWAYS.not_vulkan());
    ModelViewMatrix ModelViewMatrixInverse
    ModelViewMatrixTranspose
    ModelViewMatrixInverseTranspose ProjectionMatrix
    ProjectionMatrixInverse ProjectionMatrixTranspose
    ProjectionMatrixInverseTranspose
    ModelViewProjectionMatrix
    ModelViewProjectionMatrixInverse
    ModelViewProjectionMatrixTranspose
    ModelViewProjectionMatrixInverseTranspose = state(MAT4);
    TextureMatrix TextureMatrixInverse
    TextureMatrixTranspose TextureMatrixInverseTranspose
        = state(MAT4).sized_by(MaxTextureCoords);
    NormalMatrix = state(MAT3);
    NormalScale = state(FLOAT);
    ClipPlane = state(VEC4).sized_by(MaxClipPlanes);
    Point = state(POINT);
    FrontMaterial BackMaterial = state(MATERIAL);
    LightSource = state(LIGHT_SOURCE).sized_by(MaxLights);
    LightModel = state(LIGHT_MODEL);
    FrontLightModelProduct BackLightModelProduct
        = state(LIGHT_MODEL_PRODUCTS);
    FrontLightProduct BackLightProduct
        = state(LIGHT_PRODUCTS).sized_by(MaxLights);
    TextureEnvColor = state(VEC4).sized_by(MaxTextureUnits);
    EyePlaneS EyePlaneT EyePlaneR EyePlaneQ ObjectPlaneS
    ObjectPlaneT ObjectPlaneR ObjectPlaneQ
        = state(VEC4).sized_by(MaxTextureCoords);
    Fog = state(FOG);

    // The device's limits, with the values that are assumed where the user states none
    MaxVertexAttribs = limit(16, ALWAYS);
    MaxVertexTextureImageUnits = limit(32, ALWAYS);
    MaxCombinedTextureImageUnits = limit(192, ALWAYS);
    MaxTextureImageUnits = limit(32, ALWAYS);
    MaxDrawBuffers = limit(8, ALWAYS);
    MaxVertexUniformVectors MaxFragmentUniformVectors
        = limit(1024, ES_LIMITS);
    MaxVaryingVectors = limit(32, ES_LIMITS.until_es(300));
    MaxVertexOutputVectors MaxFragmentInputVectors
        = limit(32, Gate::es(300));
    MaxVertexUniformComponents MaxFragmentUniformComponents
        = limit(4096, Gate::desktop(110));
    MaxVaryingFloats = limit(128, Gate::desktop(110).until_core(420));
    MaxVaryingComponents = limit(128, Gate::desktop(130));
    MaxVertexOutputComponents MaxFragmentInputComponents
        = limit(128, Gate::desktop(150));
    MaxGeometryVaryingComponents = limit(64, Gate::desktop(150));
    MaxLights MaxClipPlanes MaxTextureUnits
    MaxTextureCoords = limit(8, FIXED);
    MinProgramTexelOffset = limit(-8, OFFSET_LIMITS);
    MaxProgramTexelOffset = limit(7, OFFSET_LIMITS);
    MaxClipDistances = limit(8, CLIP);
    MaxCullDistances MaxCombinedClipAndCullDistances
        = limit(8, CULL);
    MaxDualSourceDrawBuffersEXT = limit(1, with(&[EXT_blend_func_extended]));
    MaxSamples = limit(4, SAMPLE_LIMITS);
    MaxViewports = limit(16, VIEWPORTS.stages(Stage::ALL));
    MaxGeometryInputComponents MaxGeometryOutputComponents
        = limit(128, GEOMETRY_LIMITS);
    MaxGeometryTextureImageUnits = limit(32, GEOMETRY_LIMITS);
    MaxGeometryOutputVertices = limit(256, GEOMETRY_LIMITS);
    MaxGeometryTotalOutputComponents = limit(1024, GEOMETRY_LIMITS);
    MaxGeometryUniformComponents = limit(4096, GEOMETRY_LIMITS);
    MaxTessControlInputComponents
    MaxTessControlOutputComponents = limit(128, TESSELLATION_LIMITS);
    MaxTessControlTextureImageUnits = limit(32, TESSELLATION_LIMITS);
    MaxTessControlUniformComponents = limit(4096, TESSELLATION_LIMITS);
    MaxTessEvaluationInputComponents
    MaxTessEvaluationOutputComponents = limit(128, TESSELLATION_LIMITS);
    MaxTessEvaluationTextureImageUnits = limit(32, TESSELLATION_LIMITS);
    MaxTessEvaluationUniformComponents
    MaxTessControlTotalOutputComponents = limit(4096, TESSELLATION_LIMITS);
    MaxTessPatchComponents = limit(120, TESSELLATION_LIMITS);
    MaxPatchVertices = limit(32, TESSELLATION_LIMITS);
    MaxTessGenLevel = limit(64, TESSELLATION_LIMITS);
    MaxComputeWorkGroupCount = vector_limit(&[65535, 65535, 65535], V430);
    MaxComputeWorkGroupSize = vector_limit(&WORK_GROUP_SIZE, V430);
    MaxComputeUniformComponents = limit(4096, V430);
    MaxComputeTextureImageUnits = limit(32, V430);
    MaxComputeImageUniforms MaxComputeAtomicCounters
    MaxComputeAtomicCounterBuffers = limit(8, V430);
    MaxImageUnits = limit(32, IMAGES);
    MaxImageSamples = limit(4, DESKTOP_IMAGES);
    MaxCombinedImageUnitsAndFragmentOutputs = limit(40, DESKTOP_IMAGES);
    MaxCombinedShaderOutputResources = limit(40, IMAGES);
    MaxVertexImageUniforms MaxFragmentImageUniforms
    MaxCombinedImageUniforms = limit(32, IMAGES);
    MaxTessControlImageUniforms
    MaxTessEvaluationImageUniforms = limit(32, TESSELLATION_IMAGES);
    MaxGeometryImageUniforms = limit(32, GEOMETRY_IMAGES);
    MaxAtomicCounterBindings = limit(8, COUNTER_LIMITS);
    MaxAtomicCounterBufferSize = limit(16384, COUNTER_LIMITS);
    MaxVertexAtomicCounters = limit(4096, COUNTER_LIMITS);
    MaxVertexAtomicCounterBuffers = limit(8, COUNTER_LIMITS);
    MaxTessControlAtomicCounters = limit(4096, TESSELLATION_COUNTERS);
    MaxTessControlAtomicCounterBuffers = limit(8, TESSELLATION_COUNTERS);
    MaxTessEvaluationAtomicCounters = limit(4096, TESSELLATION_COUNTERS);
    MaxTessEvaluationAtomicCounterBuffers = limit(8, TESSELLATION_COUNTERS);
    MaxGeometryAtomicCounters = limit(4096, GEOMETRY_COUNTERS);
    MaxGeometryAtomicCounterBuffers = limit(8, GEOMETRY_COUNTERS);
    MaxFragmentAtomicCounters = limit(4096, COUNTER_LIMITS);
    MaxFragmentAtomicCounterBuffers = limit(8, COUNTER_LIMITS);
    MaxCombinedAtomicCounters = limit(4096, COUNTER_LIMITS);
    MaxCombinedAtomicCounterBuffers = limit(8, COUNTER_LIMITS);
    MaxTransformFeedbackBuffers = limit(4, FEEDBACK);
    MaxTransformFeedbackInterleavedComponents = limit(128, FEEDBACK);

    // Named numbers
    ScopeDevice = constant(INT, &[1], SCOPES);
    ScopeWorkgroup = constant(INT, &[2], SCOPES);
    ScopeSubgroup = constant(INT, &[3], SCOPES);
    ScopeInvocation = constant(INT, &[4], SCOPES);
    ScopeQueueFamily = constant(INT, &[5], SCOPES);
    ScopeShaderCallEXT = constant(INT, &[6], RAYS);
    SemanticsRelaxed = constant(INT, &[0], SCOPES);
    SemanticsAcquire = constant(INT, &[0x2], SCOPES);
    SemanticsRelease = constant(INT, &[0x4], SCOPES);
    SemanticsAcquireRelease = constant(INT, &[0x8], SCOPES);
    SemanticsMakeAvailable = constant(INT, &[0x2000], SCOPES);
    SemanticsMakeVisible = constant(INT, &[0x4000], SCOPES);
    SemanticsVolatile = constant(INT, &[0x8000], SCOPES);
    StorageSemanticsNone = constant(INT, &[0], SCOPES);
    StorageSemanticsBuffer = constant(INT, &[0x40], SCOPES);
    StorageSemanticsShared = constant(INT, &[0x100], SCOPES);
    StorageSemanticsImage = constant(INT, &[0x800], SCOPES);
    StorageSemanticsOutput = constant(INT, &[0x1000], SCOPES);
    ShadingRateFlag2VerticalPixelsEXT = constant(INT, &[1], SHADING_RATE);
    ShadingRateFlag4VerticalPixelsEXT = constant(INT, &[2], SHADING_RATE);
    ShadingRateFlag2HorizontalPixelsEXT = constant(INT, &[4], SHADING_RATE);
    ShadingRateFlag4HorizontalPixelsEXT = constant(INT, &[8], SHADING_RATE);
    RayFlagsNoneEXT = constant(UINT, &[0], RAY_FLAGS);
    RayFlagsOpaqueEXT = constant(UINT, &[1], RAY_FLAGS);
    RayFlagsNoOpaqueEXT = constant(UINT, &[2], RAY_FLAGS);
    RayFlagsTerminateOnFirstHitEXT = constant(UINT, &[4], RAY_FLAGS);
    RayFlagsSkipClosestHitShaderEXT = constant(UINT, &[8], RAY_FLAGS);
    RayFlagsCullBackFacingTrianglesEXT = constant(UINT, &[16], RAY_FLAGS);
    RayFlagsCullFrontFacingTrianglesEXT = constant(UINT, &[32], RAY_FLAGS);
    RayFlagsCullOpaqueEXT = constant(UINT, &[64], RAY_FLAGS);
    RayFlagsCullNoOpaqueEXT = constant(UINT, &[128], RAY_FLAGS);
    RayFlagsSkipTrianglesEXT = constant(UINT, &[256], with(&[EXT_ray_flags_primitive_culling]));
    RayFlagsSkipAABBEXT = constant(UINT, &[512], with(&[EXT_ray_flags_primitive_culling]));
    RayFlagsForceOpacityMicromap2StateEXT = constant(UINT, &[1024], with(&[EXT_opacity_micromap]));
    EnableOpacityMicromapEXT = constant(BOOL, &[0], with(&[EXT_opacity_micromap_ray_query_mode]));
    HitKindFrontFacingTriangleEXT = constant(UINT, &[254], RAYS);
    HitKindBackFacingTriangleEXT = constant(UINT, &[255], RAYS);
    RayQueryCandidateIntersectionEXT RayQueryCommittedIntersectionNoneEXT RayQueryCandidateIntersectionTriangleEXT =
        constant(UINT, &[0], QUERIES);
    RayQueryCommittedIntersectionEXT RayQueryCommittedIntersectionTriangleEXT RayQueryCandidateIntersectionAABBEXT =
        constant(UINT, &[1], QUERIES);
    RayQueryCommittedIntersectionGeneratedEXT = constant(UINT, &[2], QUERIES);
    MatrixUseA CooperativeMatrixLayoutRowMajor = constant(INT, &[0], MATRICES);
    MatrixUseB CooperativeMatrixLayoutColumnMajor = constant(INT, &[1], MATRICES);
    MatrixUseAccumulator = constant(INT, &[2], MATRICES);
    MatrixOperandsSaturatingAccumulation = constant(INT, &[0x10], MATRICES);
    CooperativeMatrixLayoutRowBlockedInterleavedARM = constant(INT, &[4202], MATRICES);
    CooperativeMatrixLayoutColumnBlockedInterleavedARM = constant(INT, &[4203], MATRICES);
    CooperativeMatrixClampModeUndefinedNV = constant(INT, &[0], TENSORS);
    CooperativeMatrixClampModeConstantNV CooperativeMatrixReduceRowNV = constant(INT, &[1], TENSORS);
    CooperativeMatrixClampModeClampToEdgeNV CooperativeMatrixReduceColumnNV = constant(INT, &[2], TENSORS);
    CooperativeMatrixClampModeRepeatNV CooperativeMatrixReduceRowAndColumnNV = constant(INT, &[3], TENSORS);
    CooperativeMatrixClampModeMirrorRepeatNV CooperativeMatrixReduce2x2NV = constant(INT, &[4], TENSORS);
    CooperativeMatrixReduceRowEXT = constant(INT, &[1], MORE_MATRICES);
    CooperativeMatrixReduceColumnEXT = constant(INT, &[2], MORE_MATRICES);
    CooperativeMatrixReduceRowAndColumnEXT = constant(INT, &[3], MORE_MATRICES);
    CooperativeMatrixReduce2x2EXT = constant(INT, &[4], MORE_MATRICES);
}

/// All that is known of one variable.
pub(super) struct Row {
    pub shape: Shape,
    pub extent: Extent,
    pub precision: Precision,
    pub flags: Flags,
    /// Where it exists, and as what.
    first: (Storage, Gate),
    others: [Option<(Storage, &'static Gate)>; 3],
    pub value: Value,
}

/// The array length of a built-in variable.
#[derive(Clone, Copy)]
pub enum Extent {
    Single,
    Fixed(u32),
    Limit(BuiltinVariable),
    Implicit,
}

/// The value of a built-in constant.
#[derive(Clone, Copy)]
pub enum Value {
    None,
    Constant(&'static [i32]),
    /// The device's, with the value that is assumed.
    Limit(i32),
    /// The same for a vector, which the user cannot state.
    VectorLimit(&'static [i32]),
}

impl Row {
    const fn new(shape: Shape, precision: Precision, storage: Storage, gate: Gate) -> Row {
        let (extent, flags, value) = (Extent::Single, Flags::NONE, Value::None);
        Row { shape, extent, precision, flags, first: (storage, gate), others: [None; 3], value }
    }

    /// It also exists behind `gate`, with `storage`.
    const fn or(self, storage: Storage, gate: &'static Gate) -> Row {
        Row { others: [Some((storage, gate)), self.others[0], self.others[1]], ..self }
    }

    const fn array(self, length: u32) -> Row {
        Row { extent: Extent::Fixed(length), ..self }
    }

    const fn sized_by(self, limit: BuiltinVariable) -> Row {
        Row { extent: Extent::Limit(limit), ..self }
    }

    const fn unsized_array(self) -> Row {
        Row { extent: Extent::Implicit, ..self }
    }

    const fn per_primitive(self) -> Row {
        Row { flags: Flags::PER_PRIMITIVE, ..self.unsized_array() }
    }

    const fn patch(self) -> Row {
        Row { flags: Flags::PATCH, ..self }
    }

    pub fn ways(&self) -> impl Iterator<Item = (Storage, &Gate)> {
        std::iter::once((self.first.0, &self.first.1)).chain(self.others.iter().flatten().copied())
    }
}

const fn input(shape: Shape, precision: Precision, gate: Gate) -> Row {
    Row::new(shape, precision, Storage::In, gate)
}

const fn output(shape: Shape, precision: Precision, gate: Gate) -> Row {
    Row::new(shape, precision, Storage::Out, gate)
}

const fn uniform(shape: Shape, precision: Precision, gate: Gate) -> Row {
    Row::new(shape, precision, Storage::Uniform, gate)
}

/// A uniform of the fixed-function pipeline.
const fn state(shape: Shape) -> Row {
    uniform(shape, Precision::High, FIXED)
}

const fn constant(shape: Shape, value: &'static [i32], gate: Gate) -> Row {
    Row { value: Value::Constant(value), ..Row::new(shape, Precision::High, Storage::Const, gate) }
}

const fn vector_limit(assumed: &'static [i32], gate: Gate) -> Row {
    Row { value: Value::VectorLimit(assumed), ..Row::new(IVEC3, Precision::High, Storage::Const, gate) }
}

const fn limit(assumed: i32, gate: Gate) -> Row {
    Row { value: Value::Limit(assumed), ..Row::new(INT, Precision::Medium, Storage::Const, gate) }
}
