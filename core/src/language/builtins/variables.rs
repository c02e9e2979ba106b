//! The table of built-in variables and constants (GLSL 4.60, chapter 7, and the extensions).

use self::BuiltinVariable::{
    MaxClipPlanes, MaxDrawBuffers, MaxDualSourceDrawBuffersEXT, MaxLights, MaxTextureCoords, MaxTextureUnits,
};
use super::gates::*;
use super::shapes::*;
use super::variable::{Row, constant, input, limit, output, state, uniform, vector_limit};
use crate::language::Extension::*;
use crate::language::Stage::{self, *};
use crate::language::qualifiers::Precision::*;
use crate::language::qualifiers::Storage::{In, Out};
use crate::language::{Gate, WORK_GROUP_SIZE};

super::index::table! {
    /// A built-in variable or constant, under its name less `gl_`.
    BuiltinVariable, prefix "gl_";

    // Vertex shaders
    VertexID "VertexID" = input(INT, High, SHADER_4.stages(&[Vertex]).not_vulkan());
    InstanceID "InstanceID" = input(INT, High, INSTANCING);
    InstanceIDARB "InstanceIDARB" = input(INT, High, with(&[ARB_draw_instanced]).stages(&[Vertex]));
    InstanceIDEXT "InstanceIDEXT" = input(INT, High, with(&[EXT_draw_instanced]).stages(&[Vertex]));
    VertexIndex "VertexIndex" InstanceIndex "InstanceIndex" = input(INT, High, VERTEX.only_vulkan());
    DrawID "DrawID" = input(INT, High, Gate::desktop(460).or(&[ANGLE_multi_draw]).stages(&[Vertex]));
    BaseVertex "BaseVertex" BaseInstance "BaseInstance" = input(INT, High, BASE_VERTEX);
    DrawIDARB "DrawIDARB" BaseVertexARB "BaseVertexARB" BaseInstanceARB "BaseInstanceARB"
        = input(INT, High, with(&[ARB_shader_draw_parameters]).stages(&[Vertex]));

    // What a vertex hands on
    Position "Position" = output(VEC4, High, ALWAYS.stages(LAST_STAGES));
    PointSize "PointSize" = output(FLOAT, High, VERTEX).or(Out, &GEOMETRY_POINT_SIZE).or(Out, &TESSELLATION_POINT_SIZE);
    ClipDistance "ClipDistance"
        = output(FLOAT, High, CLIP.stages(LAST_STAGES)).or(In, &CLIP.stages(&[Fragment])).unsized_array();
    CullDistance "CullDistance"
        = output(FLOAT, High, CULL.stages(LAST_STAGES)).or(In, &CULL.stages(&[Fragment])).unsized_array();
    Layer "Layer" = output(INT, High, GEOMETRY).or(Out, &EARLY_LAYER).or(Out, &CONTROL_LAYER).or(In, &FRAGMENT_LAYER);
    ViewportIndex "ViewportIndex" = output(INT, High, VIEWPORTS)
        .or(Out, &EARLY_VIEWPORT).or(Out, &CONTROL_LAYER).or(In, &FRAGMENT_VIEWPORT);
    ViewportMask "ViewportMask"
        = output(INT, High, with(&[NV_viewport_array2]).stages(VERTEX_PROCESSING)).unsized_array();
    SecondaryPositionNV "SecondaryPositionNV" = output(VEC4, High, STEREO);
    SecondaryViewportMaskNV "SecondaryViewportMaskNV" = output(INT, High, STEREO).unsized_array();
    PositionPerViewNV "PositionPerViewNV" = output(VEC4, High, PER_VIEW).unsized_array();
    ViewportMaskPerViewNV "ViewportMaskPerViewNV" = output(INT, High, PER_VIEW).unsized_array();
    PrimitiveShadingRateEXT "PrimitiveShadingRateEXT" = output(INT, High, SHADING_RATE.stages(&[Vertex, Geometry]));

    // Tessellation and geometry shaders
    In "in" = input(Shape::PerVertex, High, ALWAYS.stages(&[TessControl, TessEvaluation, Geometry])).unsized_array();
    Out "out" = output(Shape::PerVertex, High, CONTROL).unsized_array();
    PatchVerticesIn "PatchVerticesIn" = input(INT, High, TESSELLATION);
    PrimitiveID "PrimitiveID" = input(INT, High, TESSELLATION).or(Out, &GEOMETRY).or(In, &FRAGMENT_PRIMITIVE);
    PrimitiveIDIn "PrimitiveIDIn" = input(INT, High, GEOMETRY);
    InvocationID "InvocationID" = input(INT, High, CONTROL).or(In, &INSTANCED_GEOMETRY);
    TessCoord "TessCoord" = input(VEC3, High, EVALUATION);
    TessLevelOuter "TessLevelOuter" = output(FLOAT, High, CONTROL).or(In, &EVALUATION).array(4).patch();
    TessLevelInner "TessLevelInner" = output(FLOAT, High, CONTROL).or(In, &EVALUATION).array(2).patch();
    BoundingBox "BoundingBox" = output(VEC4, High, BOUNDING_BOX).array(2).patch();
    BoundingBoxEXT "BoundingBoxEXT"
        = output(VEC4, High, with(&[EXT_primitive_bounding_box]).stages(&[TessControl])).array(2).patch();
    BoundingBoxOES "BoundingBoxOES"
        = output(VEC4, High, with(&[OES_primitive_bounding_box]).stages(&[TessControl])).array(2).patch();

    // Fragment shaders
    FragCoord "FragCoord" = input(VEC4, High, FRAGMENT);
    FrontFacing "FrontFacing" = input(BOOL, High, FRAGMENT);
    PointCoord "PointCoord" = input(VEC2, Medium, Gate::since(120, 100).stages(&[Fragment]));
    HelperInvocation "HelperInvocation" = input(BOOL, High, HELPERS);
    SampleID "SampleID" = input(INT, Low, SAMPLE_VARIABLES);
    SamplePosition "SamplePosition" = input(VEC2, Medium, SAMPLE_VARIABLES);
    SampleMaskIn "SampleMaskIn" = input(INT, High, COVERAGE).unsized_array();
    SampleMask "SampleMask" = output(INT, High, SAMPLE_VARIABLES).unsized_array();
    NumSamples "NumSamples" = uniform(INT, Low, SAMPLE_VARIABLES.not_vulkan());
    FragColor "FragColor" = output(VEC4, Medium, OLD.stages(&[Fragment]));
    FragData "FragData" = output(VEC4, Medium, OLD.stages(&[Fragment])).sized_by(MaxDrawBuffers);
    FragDepth "FragDepth" = output(FLOAT, High, Gate::since(110, 300).stages(&[Fragment]));
    FragDepthEXT "FragDepthEXT" = output(FLOAT, High, old(fragment(&[EXT_frag_depth])));
    FragStencilRefARB "FragStencilRefARB" = output(INT, High, fragment(&[ARB_shader_stencil_export]));
    FragStencilRefAMD "FragStencilRefAMD" = output(INT, High, fragment(&[AMD_shader_stencil_export]));
    SecondaryFragColorEXT "SecondaryFragColorEXT" = output(VEC4, Medium, DUAL_SOURCE);
    SecondaryFragDataEXT "SecondaryFragDataEXT"
        = output(VEC4, Medium, DUAL_SOURCE).sized_by(MaxDualSourceDrawBuffersEXT);
    LastFragData "LastFragData" = input(VEC4, Medium, LAST_FRAGMENT).sized_by(MaxDrawBuffers);
    LastFragColor "LastFragColor" = input(VEC4, Medium, fragment(&[NV_shader_framebuffer_fetch]));
    LastFragColorARM "LastFragColorARM" = input(VEC4, Medium, fragment(&[ARM_shader_framebuffer_fetch]));
    LastFragDepthARM "LastFragDepthARM" = input(FLOAT, High, fragment(&[ARM_shader_framebuffer_fetch_depth_stencil]));
    LastFragStencilARM "LastFragStencilARM" = input(INT, Low, fragment(&[ARM_shader_framebuffer_fetch_depth_stencil]));
    BaryCoordEXT "BaryCoordEXT" BaryCoordNoPerspEXT "BaryCoordNoPerspEXT"
        = input(VEC3, High, fragment(&[EXT_fragment_shader_barycentric]));
    BaryCoordNV "BaryCoordNV" BaryCoordNoPerspNV "BaryCoordNoPerspNV"
        = input(VEC3, High, fragment(&[NV_fragment_shader_barycentric]));
    BaryCoordNoPerspAMD "BaryCoordNoPerspAMD" BaryCoordNoPerspCentroidAMD "BaryCoordNoPerspCentroidAMD"
    BaryCoordNoPerspSampleAMD "BaryCoordNoPerspSampleAMD" BaryCoordSmoothAMD "BaryCoordSmoothAMD"
    BaryCoordSmoothCentroidAMD "BaryCoordSmoothCentroidAMD" BaryCoordSmoothSampleAMD "BaryCoordSmoothSampleAMD"
        = input(VEC2, High, EXPLICIT_VERTEX);
    BaryCoordPullModelAMD "BaryCoordPullModelAMD" = input(VEC3, High, EXPLICIT_VERTEX);
    FragSizeEXT "FragSizeEXT" = input(IVEC2, High, fragment(&[EXT_fragment_invocation_density]));
    FragInvocationCountEXT "FragInvocationCountEXT" = input(INT, High, fragment(&[EXT_fragment_invocation_density]));
    ShadingRateEXT "ShadingRateEXT" = input(INT, High, SHADING_RATE.stages(&[Fragment]));

    // Compute shaders
    NumWorkGroups "NumWorkGroups" WorkGroupID "WorkGroupID" LocalInvocationID "LocalInvocationID"
    GlobalInvocationID "GlobalInvocationID" = input(UVEC3, High, COMPUTE);
    LocalInvocationIndex "LocalInvocationIndex" = input(UINT, High, COMPUTE);
    WorkGroupSize "WorkGroupSize" = constant(UVEC3, &[1, 1, 1], COMPUTE);
    LocalGroupSizeARB "LocalGroupSizeARB"
        = input(UVEC3, High, with(&[ARB_compute_variable_group_size]).stages(&[Compute]));

    // Views, devices and subgroups
    ViewIDOVR "ViewID_OVR" = input(UINT, High, with(&[OVR_multiview]).stages(GRAPHICS));
    ViewIndex "ViewIndex" = input(INT, High, with(&[EXT_multiview]).stages(GRAPHICS));
    DeviceIndex "DeviceIndex" = input(INT, High, with(&[EXT_device_group]));
    NumSubgroups "NumSubgroups" SubgroupID "SubgroupID" = input(UINT, High, SUBGROUP.stages(&[Compute]));
    SubgroupSize "SubgroupSize" SubgroupInvocationID "SubgroupInvocationID" = input(UINT, Medium, SUBGROUP);
    SubgroupEqMask "SubgroupEqMask" SubgroupGeMask "SubgroupGeMask" SubgroupGtMask "SubgroupGtMask"
    SubgroupLeMask "SubgroupLeMask" SubgroupLtMask "SubgroupLtMask" = input(UVEC4, High, BALLOT);
    SubGroupSizeARB "SubGroupSizeARB" SubGroupInvocationARB "SubGroupInvocationARB" = input(UINT, High, ARB_BALLOT);
    SubGroupEqMaskARB "SubGroupEqMaskARB" SubGroupGeMaskARB "SubGroupGeMaskARB" SubGroupGtMaskARB "SubGroupGtMaskARB"
    SubGroupLeMaskARB "SubGroupLeMaskARB" SubGroupLtMaskARB "SubGroupLtMaskARB" = input(UINT64, High, ARB_BALLOT);

    // Fixed-function attributes and varyings
    Vertex "Vertex" MultiTexCoord0 "MultiTexCoord0" MultiTexCoord1 "MultiTexCoord1" MultiTexCoord2 "MultiTexCoord2"
    MultiTexCoord3 "MultiTexCoord3" MultiTexCoord4 "MultiTexCoord4" MultiTexCoord5 "MultiTexCoord5"
    MultiTexCoord6 "MultiTexCoord6" MultiTexCoord7 "MultiTexCoord7" = input(VEC4, High, FIXED_VERTEX);
    Normal "Normal" = input(VEC3, High, FIXED_VERTEX);
    FogCoord "FogCoord" = input(FLOAT, High, FIXED_VERTEX);
    Color "Color" SecondaryColor "SecondaryColor" = input(VEC4, High, FIXED.stages(&[Vertex, Fragment]));
    ClipVertex "ClipVertex" FrontColor "FrontColor" BackColor "BackColor" FrontSecondaryColor "FrontSecondaryColor"
    BackSecondaryColor "BackSecondaryColor" = output(VEC4, High, FIXED_VARYING);
    TexCoord "TexCoord" = output(VEC4, High, FIXED_VARYING).or(In, &FIXED_FRAGMENT).unsized_array();
    FogFragCoord "FogFragCoord" = output(FLOAT, High, FIXED_VARYING).or(In, &FIXED_FRAGMENT);

    // Uniform state
    DepthRange "DepthRange" = uniform(DEPTH_RANGE, High, ALWAYS.not_vulkan());
    ModelViewMatrix "ModelViewMatrix" ModelViewMatrixInverse "ModelViewMatrixInverse"
    ModelViewMatrixTranspose "ModelViewMatrixTranspose"
    ModelViewMatrixInverseTranspose "ModelViewMatrixInverseTranspose" ProjectionMatrix "ProjectionMatrix"
    ProjectionMatrixInverse "ProjectionMatrixInverse" ProjectionMatrixTranspose "ProjectionMatrixTranspose"
    ProjectionMatrixInverseTranspose "ProjectionMatrixInverseTranspose"
    ModelViewProjectionMatrix "ModelViewProjectionMatrix"
    ModelViewProjectionMatrixInverse "ModelViewProjectionMatrixInverse"
    ModelViewProjectionMatrixTranspose "ModelViewProjectionMatrixTranspose"
    ModelViewProjectionMatrixInverseTranspose "ModelViewProjectionMatrixInverseTranspose" = state(MAT4);
    TextureMatrix "TextureMatrix" TextureMatrixInverse "TextureMatrixInverse"
    TextureMatrixTranspose "TextureMatrixTranspose" TextureMatrixInverseTranspose "TextureMatrixInverseTranspose"
        = state(MAT4).sized_by(MaxTextureCoords);
    NormalMatrix "NormalMatrix" = state(MAT3);
    NormalScale "NormalScale" = state(FLOAT);
    ClipPlane "ClipPlane" = state(VEC4).sized_by(MaxClipPlanes);
    Point "Point" = state(POINT);
    FrontMaterial "FrontMaterial" BackMaterial "BackMaterial" = state(MATERIAL);
    LightSource "LightSource" = state(LIGHT_SOURCE).sized_by(MaxLights);
    LightModel "LightModel" = state(LIGHT_MODEL);
    FrontLightModelProduct "FrontLightModelProduct" BackLightModelProduct "BackLightModelProduct"
        = state(LIGHT_MODEL_PRODUCTS);
    FrontLightProduct "FrontLightProduct" BackLightProduct "BackLightProduct"
        = state(LIGHT_PRODUCTS).sized_by(MaxLights);
    TextureEnvColor "TextureEnvColor" = state(VEC4).sized_by(MaxTextureUnits);
    EyePlaneS "EyePlaneS" EyePlaneT "EyePlaneT" EyePlaneR "EyePlaneR" EyePlaneQ "EyePlaneQ" ObjectPlaneS "ObjectPlaneS"
    ObjectPlaneT "ObjectPlaneT" ObjectPlaneR "ObjectPlaneR" ObjectPlaneQ "ObjectPlaneQ"
        = state(VEC4).sized_by(MaxTextureCoords);
    Fog "Fog" = state(FOG);

    // The device's limits, with the values that are assumed where the user states none
    MaxVertexAttribs "MaxVertexAttribs" = limit(16, ALWAYS);
    MaxVertexTextureImageUnits "MaxVertexTextureImageUnits" = limit(32, ALWAYS);
    MaxCombinedTextureImageUnits "MaxCombinedTextureImageUnits" = limit(192, ALWAYS);
    MaxTextureImageUnits "MaxTextureImageUnits" = limit(32, ALWAYS);
    MaxDrawBuffers "MaxDrawBuffers" = limit(8, ALWAYS);
    MaxVertexUniformVectors "MaxVertexUniformVectors" MaxFragmentUniformVectors "MaxFragmentUniformVectors"
        = limit(1024, ES_LIMITS);
    MaxVaryingVectors "MaxVaryingVectors" = limit(32, ES_LIMITS.until_es(300));
    MaxVertexOutputVectors "MaxVertexOutputVectors" MaxFragmentInputVectors "MaxFragmentInputVectors"
        = limit(32, Gate::es(300));
    MaxVertexUniformComponents "MaxVertexUniformComponents" MaxFragmentUniformComponents "MaxFragmentUniformComponents"
        = limit(4096, Gate::desktop(110));
    MaxVaryingFloats "MaxVaryingFloats" = limit(128, Gate::desktop(110).until_core(420));
    MaxVaryingComponents "MaxVaryingComponents" = limit(128, Gate::desktop(130));
    MaxVertexOutputComponents "MaxVertexOutputComponents" MaxFragmentInputComponents "MaxFragmentInputComponents"
        = limit(128, Gate::desktop(150));
    MaxGeometryVaryingComponents "MaxGeometryVaryingComponents" = limit(64, Gate::desktop(150));
    MaxLights "MaxLights" MaxClipPlanes "MaxClipPlanes" MaxTextureUnits "MaxTextureUnits"
    MaxTextureCoords "MaxTextureCoords" = limit(8, FIXED);
    MinProgramTexelOffset "MinProgramTexelOffset" = limit(-8, OFFSET_LIMITS);
    MaxProgramTexelOffset "MaxProgramTexelOffset" = limit(7, OFFSET_LIMITS);
    MaxClipDistances "MaxClipDistances" = limit(8, CLIP);
    MaxCullDistances "MaxCullDistances" MaxCombinedClipAndCullDistances "MaxCombinedClipAndCullDistances"
        = limit(8, CULL);
    MaxDualSourceDrawBuffersEXT "MaxDualSourceDrawBuffersEXT" = limit(1, with(&[EXT_blend_func_extended]));
    MaxSamples "MaxSamples" = limit(4, SAMPLE_LIMITS);
    MaxViewports "MaxViewports" = limit(16, VIEWPORTS.stages(&Stage::ALL));
    MaxGeometryInputComponents "MaxGeometryInputComponents" MaxGeometryOutputComponents "MaxGeometryOutputComponents"
        = limit(128, GEOMETRY_LIMITS);
    MaxGeometryTextureImageUnits "MaxGeometryTextureImageUnits" = limit(32, GEOMETRY_LIMITS);
    MaxGeometryOutputVertices "MaxGeometryOutputVertices" = limit(256, GEOMETRY_LIMITS);
    MaxGeometryTotalOutputComponents "MaxGeometryTotalOutputComponents" = limit(1024, GEOMETRY_LIMITS);
    MaxGeometryUniformComponents "MaxGeometryUniformComponents" = limit(4096, GEOMETRY_LIMITS);
    MaxTessControlInputComponents "MaxTessControlInputComponents"
    MaxTessControlOutputComponents "MaxTessControlOutputComponents" = limit(128, TESSELLATION_LIMITS);
    MaxTessControlTextureImageUnits "MaxTessControlTextureImageUnits" = limit(32, TESSELLATION_LIMITS);
    MaxTessControlUniformComponents "MaxTessControlUniformComponents" = limit(4096, TESSELLATION_LIMITS);
    MaxTessEvaluationInputComponents "MaxTessEvaluationInputComponents"
    MaxTessEvaluationOutputComponents "MaxTessEvaluationOutputComponents" = limit(128, TESSELLATION_LIMITS);
    MaxTessEvaluationTextureImageUnits "MaxTessEvaluationTextureImageUnits" = limit(32, TESSELLATION_LIMITS);
    MaxTessEvaluationUniformComponents "MaxTessEvaluationUniformComponents"
    MaxTessControlTotalOutputComponents "MaxTessControlTotalOutputComponents" = limit(4096, TESSELLATION_LIMITS);
    MaxTessPatchComponents "MaxTessPatchComponents" = limit(120, TESSELLATION_LIMITS);
    MaxPatchVertices "MaxPatchVertices" = limit(32, TESSELLATION_LIMITS);
    MaxTessGenLevel "MaxTessGenLevel" = limit(64, TESSELLATION_LIMITS);
    MaxComputeWorkGroupCount "MaxComputeWorkGroupCount" = vector_limit(&[65535, 65535, 65535], V430);
    MaxComputeWorkGroupSize "MaxComputeWorkGroupSize" = vector_limit(&WORK_GROUP_SIZE, V430);
    MaxComputeUniformComponents "MaxComputeUniformComponents" = limit(4096, V430);
    MaxComputeTextureImageUnits "MaxComputeTextureImageUnits" = limit(32, V430);
    MaxComputeImageUniforms "MaxComputeImageUniforms" MaxComputeAtomicCounters "MaxComputeAtomicCounters"
    MaxComputeAtomicCounterBuffers "MaxComputeAtomicCounterBuffers" = limit(8, V430);
    MaxImageUnits "MaxImageUnits" = limit(32, IMAGES);
    MaxImageSamples "MaxImageSamples" = limit(4, DESKTOP_IMAGES);
    MaxCombinedImageUnitsAndFragmentOutputs "MaxCombinedImageUnitsAndFragmentOutputs" = limit(40, DESKTOP_IMAGES);
    MaxCombinedShaderOutputResources "MaxCombinedShaderOutputResources" = limit(40, IMAGES);
    MaxVertexImageUniforms "MaxVertexImageUniforms" MaxFragmentImageUniforms "MaxFragmentImageUniforms"
    MaxCombinedImageUniforms "MaxCombinedImageUniforms" = limit(32, IMAGES);
    MaxTessControlImageUniforms "MaxTessControlImageUniforms"
    MaxTessEvaluationImageUniforms "MaxTessEvaluationImageUniforms" = limit(32, TESSELLATION_IMAGES);
    MaxGeometryImageUniforms "MaxGeometryImageUniforms" = limit(32, GEOMETRY_IMAGES);
    MaxAtomicCounterBindings "MaxAtomicCounterBindings" = limit(8, COUNTER_LIMITS);
    MaxAtomicCounterBufferSize "MaxAtomicCounterBufferSize" = limit(16384, COUNTER_LIMITS);
    MaxVertexAtomicCounters "MaxVertexAtomicCounters" = limit(4096, COUNTER_LIMITS);
    MaxVertexAtomicCounterBuffers "MaxVertexAtomicCounterBuffers" = limit(8, COUNTER_LIMITS);
    MaxTessControlAtomicCounters "MaxTessControlAtomicCounters" = limit(4096, TESSELLATION_COUNTERS);
    MaxTessControlAtomicCounterBuffers "MaxTessControlAtomicCounterBuffers" = limit(8, TESSELLATION_COUNTERS);
    MaxTessEvaluationAtomicCounters "MaxTessEvaluationAtomicCounters" = limit(4096, TESSELLATION_COUNTERS);
    MaxTessEvaluationAtomicCounterBuffers "MaxTessEvaluationAtomicCounterBuffers" = limit(8, TESSELLATION_COUNTERS);
    MaxGeometryAtomicCounters "MaxGeometryAtomicCounters" = limit(4096, GEOMETRY_COUNTERS);
    MaxGeometryAtomicCounterBuffers "MaxGeometryAtomicCounterBuffers" = limit(8, GEOMETRY_COUNTERS);
    MaxFragmentAtomicCounters "MaxFragmentAtomicCounters" = limit(4096, COUNTER_LIMITS);
    MaxFragmentAtomicCounterBuffers "MaxFragmentAtomicCounterBuffers" = limit(8, COUNTER_LIMITS);
    MaxCombinedAtomicCounters "MaxCombinedAtomicCounters" = limit(4096, COUNTER_LIMITS);
    MaxCombinedAtomicCounterBuffers "MaxCombinedAtomicCounterBuffers" = limit(8, COUNTER_LIMITS);
    MaxTransformFeedbackBuffers "MaxTransformFeedbackBuffers" = limit(4, FEEDBACK);
    MaxTransformFeedbackInterleavedComponents "MaxTransformFeedbackInterleavedComponents" = limit(128, FEEDBACK);

    // Named numbers
    ScopeDevice "ScopeDevice" = constant(INT, &[1], SCOPES);
    ScopeWorkgroup "ScopeWorkgroup" = constant(INT, &[2], SCOPES);
    ScopeSubgroup "ScopeSubgroup" = constant(INT, &[3], SCOPES);
    ScopeInvocation "ScopeInvocation" = constant(INT, &[4], SCOPES);
    ScopeQueueFamily "ScopeQueueFamily" = constant(INT, &[5], SCOPES);
    SemanticsRelaxed "SemanticsRelaxed" = constant(INT, &[0], SCOPES);
    SemanticsAcquire "SemanticsAcquire" = constant(INT, &[0x2], SCOPES);
    SemanticsRelease "SemanticsRelease" = constant(INT, &[0x4], SCOPES);
    SemanticsAcquireRelease "SemanticsAcquireRelease" = constant(INT, &[0x8], SCOPES);
    SemanticsMakeAvailable "SemanticsMakeAvailable" = constant(INT, &[0x2000], SCOPES);
    SemanticsMakeVisible "SemanticsMakeVisible" = constant(INT, &[0x4000], SCOPES);
    SemanticsVolatile "SemanticsVolatile" = constant(INT, &[0x8000], SCOPES);
    StorageSemanticsNone "StorageSemanticsNone" = constant(INT, &[0], SCOPES);
    StorageSemanticsBuffer "StorageSemanticsBuffer" = constant(INT, &[0x40], SCOPES);
    StorageSemanticsShared "StorageSemanticsShared" = constant(INT, &[0x100], SCOPES);
    StorageSemanticsImage "StorageSemanticsImage" = constant(INT, &[0x800], SCOPES);
    StorageSemanticsOutput "StorageSemanticsOutput" = constant(INT, &[0x1000], SCOPES);
    ShadingRateFlag2VerticalPixelsEXT "ShadingRateFlag2VerticalPixelsEXT" = constant(INT, &[1], SHADING_RATE);
    ShadingRateFlag4VerticalPixelsEXT "ShadingRateFlag4VerticalPixelsEXT" = constant(INT, &[2], SHADING_RATE);
    ShadingRateFlag2HorizontalPixelsEXT "ShadingRateFlag2HorizontalPixelsEXT" = constant(INT, &[4], SHADING_RATE);
    ShadingRateFlag4HorizontalPixelsEXT "ShadingRateFlag4HorizontalPixelsEXT" = constant(INT, &[8], SHADING_RATE);
}
