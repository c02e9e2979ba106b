//! The table of built-in variables and constants (GLSL 4.60, chapter 7, and the extensions).

use self::BuiltinVariable::{
    MaxClipPlanes, MaxDrawBuffers, MaxDualSourceDrawBuffersEXT, MaxLights, MaxTextureCoords, MaxTextureUnits,
};
use super::gates::*;
use super::shapes::*;
use super::variable::{Row, constant, input, limit, output, state, uniform};
use crate::ir::Precision::*;
use crate::ir::Storage::{In, Out};
use crate::language::Extension::*;
use crate::language::Gate;
use crate::language::Stage::{self, *};

super::index::table! {
    /// A built-in variable or constant, under its name less `gl_`.
    BuiltinVariable, prefix "gl_";

    // Vertex shaders
    VertexID "VertexID" = input(INT, High, SHADER_4.stages(&[Vertex]).not_vulkan());
    InstanceID "InstanceID" = input(INT, High, INSTANCING);
    InstanceIDARB "InstanceIDARB" = input(INT, High, with(&[ARB_draw_instanced]).stages(&[Vertex]));
    InstanceIDEXT "InstanceIDEXT" = input(INT, High, with(&[EXT_draw_instanced]).stages(&[Vertex]));
    VertexIndex "VertexIndex" = input(INT, High, VERTEX.only_vulkan());
    InstanceIndex "InstanceIndex" = input(INT, High, VERTEX.only_vulkan());
    DrawID "DrawID" = input(INT, High, Gate::desktop(460).or(&[ANGLE_multi_draw]).stages(&[Vertex]));
    BaseVertex "BaseVertex" = input(INT, High, BASE_VERTEX);
    BaseInstance "BaseInstance" = input(INT, High, BASE_VERTEX);
    DrawIDARB "DrawIDARB" = input(INT, High, with(&[ARB_shader_draw_parameters]).stages(&[Vertex]));
    BaseVertexARB "BaseVertexARB" = input(INT, High, with(&[ARB_shader_draw_parameters]).stages(&[Vertex]));
    BaseInstanceARB "BaseInstanceARB" = input(INT, High, with(&[ARB_shader_draw_parameters]).stages(&[Vertex]));

    // What a vertex hands on
    Position "Position" = output(VEC4, High, ALWAYS.stages(LAST_STAGES));
    PointSize "PointSize" = output(FLOAT, High, VERTEX).or(Out, &GEOMETRY_POINT_SIZE).or(Out, &TESSELLATION_POINT_SIZE);
    ClipDistance "ClipDistance" = output(FLOAT, High, CLIP.stages(LAST_STAGES)).or(In, &CLIP.stages(&[Fragment])).unsized_array();
    CullDistance "CullDistance" = output(FLOAT, High, CULL.stages(LAST_STAGES)).or(In, &CULL.stages(&[Fragment])).unsized_array();
    Layer "Layer" = output(INT, High, GEOMETRY).or(Out, &EARLY_LAYER).or(In, &FRAGMENT_LAYER);
    ViewportIndex "ViewportIndex" = output(INT, High, VIEWPORTS).or(Out, &EARLY_VIEWPORT).or(In, &FRAGMENT_VIEWPORT);
    ViewportMask "ViewportMask" = output(INT, High, with(&[NV_viewport_array2]).stages(VERTEX_PROCESSING)).unsized_array();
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
    BoundingBoxEXT "BoundingBoxEXT" =
        output(VEC4, High, with(&[EXT_primitive_bounding_box]).stages(&[TessControl])).array(2).patch();
    BoundingBoxOES "BoundingBoxOES" =
        output(VEC4, High, with(&[OES_primitive_bounding_box]).stages(&[TessControl])).array(2).patch();

    // Fragment shaders
    FragCoord "FragCoord" = input(VEC4, High, FRAGMENT);
    FrontFacing "FrontFacing" = input(BOOL, High, FRAGMENT);
    PointCoord "PointCoord" = input(VEC2, Medium, FRAGMENT);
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
    SecondaryFragDataEXT "SecondaryFragDataEXT" = output(VEC4, Medium, DUAL_SOURCE).sized_by(MaxDualSourceDrawBuffersEXT);
    LastFragData "LastFragData" = input(VEC4, Medium, LAST_FRAGMENT).sized_by(MaxDrawBuffers);
    LastFragColor "LastFragColor" = input(VEC4, Medium, fragment(&[NV_shader_framebuffer_fetch]));
    LastFragColorARM "LastFragColorARM" = input(VEC4, Medium, fragment(&[ARM_shader_framebuffer_fetch]));
    LastFragDepthARM "LastFragDepthARM" = input(FLOAT, High, fragment(&[ARM_shader_framebuffer_fetch_depth_stencil]));
    LastFragStencilARM "LastFragStencilARM" = input(INT, Low, fragment(&[ARM_shader_framebuffer_fetch_depth_stencil]));
    BaryCoordEXT "BaryCoordEXT" = input(VEC3, High, fragment(&[EXT_fragment_shader_barycentric]));
    BaryCoordNoPerspEXT "BaryCoordNoPerspEXT" = input(VEC3, High, fragment(&[EXT_fragment_shader_barycentric]));
    BaryCoordNV "BaryCoordNV" = input(VEC3, High, fragment(&[NV_fragment_shader_barycentric]));
    BaryCoordNoPerspNV "BaryCoordNoPerspNV" = input(VEC3, High, fragment(&[NV_fragment_shader_barycentric]));
    BaryCoordNoPerspAMD "BaryCoordNoPerspAMD" = input(VEC2, High, EXPLICIT_VERTEX);
    BaryCoordNoPerspCentroidAMD "BaryCoordNoPerspCentroidAMD" = input(VEC2, High, EXPLICIT_VERTEX);
    BaryCoordNoPerspSampleAMD "BaryCoordNoPerspSampleAMD" = input(VEC2, High, EXPLICIT_VERTEX);
    BaryCoordSmoothAMD "BaryCoordSmoothAMD" = input(VEC2, High, EXPLICIT_VERTEX);
    BaryCoordSmoothCentroidAMD "BaryCoordSmoothCentroidAMD" = input(VEC2, High, EXPLICIT_VERTEX);
    BaryCoordSmoothSampleAMD "BaryCoordSmoothSampleAMD" = input(VEC2, High, EXPLICIT_VERTEX);
    BaryCoordPullModelAMD "BaryCoordPullModelAMD" = input(VEC3, High, EXPLICIT_VERTEX);
    FragSizeEXT "FragSizeEXT" = input(IVEC2, High, fragment(&[EXT_fragment_invocation_density]));
    FragInvocationCountEXT "FragInvocationCountEXT" = input(INT, High, fragment(&[EXT_fragment_invocation_density]));
    ShadingRateEXT "ShadingRateEXT" = input(INT, High, SHADING_RATE.stages(&[Fragment]));

    // Compute shaders
    NumWorkGroups "NumWorkGroups" = input(UVEC3, High, COMPUTE);
    WorkGroupID "WorkGroupID" = input(UVEC3, High, COMPUTE);
    LocalInvocationID "LocalInvocationID" = input(UVEC3, High, COMPUTE);
    GlobalInvocationID "GlobalInvocationID" = input(UVEC3, High, COMPUTE);
    LocalInvocationIndex "LocalInvocationIndex" = input(UINT, High, COMPUTE);
    WorkGroupSize "WorkGroupSize" = constant(UVEC3, &[1, 1, 1], COMPUTE);
    LocalGroupSizeARB "LocalGroupSizeARB" = input(UVEC3, High, with(&[ARB_compute_variable_group_size]).stages(&[Compute]));

    // Views, devices and subgroups
    ViewIDOVR "ViewID_OVR" = input(UINT, High, with(&[OVR_multiview]).stages(GRAPHICS));
    ViewIndex "ViewIndex" = input(INT, High, with(&[EXT_multiview]).stages(GRAPHICS));
    DeviceIndex "DeviceIndex" = input(INT, High, with(&[EXT_device_group]));
    NumSubgroups "NumSubgroups" = input(UINT, High, SUBGROUP.stages(&[Compute]));
    SubgroupID "SubgroupID" = input(UINT, High, SUBGROUP.stages(&[Compute]));
    SubgroupSize "SubgroupSize" = input(UINT, Medium, SUBGROUP);
    SubgroupInvocationID "SubgroupInvocationID" = input(UINT, Medium, SUBGROUP);
    SubgroupEqMask "SubgroupEqMask" = input(UVEC4, High, BALLOT);
    SubgroupGeMask "SubgroupGeMask" = input(UVEC4, High, BALLOT);
    SubgroupGtMask "SubgroupGtMask" = input(UVEC4, High, BALLOT);
    SubgroupLeMask "SubgroupLeMask" = input(UVEC4, High, BALLOT);
    SubgroupLtMask "SubgroupLtMask" = input(UVEC4, High, BALLOT);
    SubGroupSizeARB "SubGroupSizeARB" = input(UINT, High, ARB_BALLOT);
    SubGroupInvocationARB "SubGroupInvocationARB" = input(UINT, High, ARB_BALLOT);
    SubGroupEqMaskARB "SubGroupEqMaskARB" = input(UINT64, High, ARB_BALLOT);
    SubGroupGeMaskARB "SubGroupGeMaskARB" = input(UINT64, High, ARB_BALLOT);
    SubGroupGtMaskARB "SubGroupGtMaskARB" = input(UINT64, High, ARB_BALLOT);
    SubGroupLeMaskARB "SubGroupLeMaskARB" = input(UINT64, High, ARB_BALLOT);
    SubGroupLtMaskARB "SubGroupLtMaskARB" = input(UINT64, High, ARB_BALLOT);

    // Fixed-function attributes and varyings
    Vertex "Vertex" = input(VEC4, High, FIXED_VERTEX);
    MultiTexCoord0 "MultiTexCoord0" = input(VEC4, High, FIXED_VERTEX);
    MultiTexCoord1 "MultiTexCoord1" = input(VEC4, High, FIXED_VERTEX);
    MultiTexCoord2 "MultiTexCoord2" = input(VEC4, High, FIXED_VERTEX);
    MultiTexCoord3 "MultiTexCoord3" = input(VEC4, High, FIXED_VERTEX);
    MultiTexCoord4 "MultiTexCoord4" = input(VEC4, High, FIXED_VERTEX);
    MultiTexCoord5 "MultiTexCoord5" = input(VEC4, High, FIXED_VERTEX);
    MultiTexCoord6 "MultiTexCoord6" = input(VEC4, High, FIXED_VERTEX);
    MultiTexCoord7 "MultiTexCoord7" = input(VEC4, High, FIXED_VERTEX);
    Normal "Normal" = input(VEC3, High, FIXED_VERTEX);
    FogCoord "FogCoord" = input(FLOAT, High, FIXED_VERTEX);
    Color "Color" = input(VEC4, High, FIXED.stages(&[Vertex, Fragment]));
    SecondaryColor "SecondaryColor" = input(VEC4, High, FIXED.stages(&[Vertex, Fragment]));
    ClipVertex "ClipVertex" = output(VEC4, High, FIXED_VARYING);
    FrontColor "FrontColor" = output(VEC4, High, FIXED_VARYING);
    BackColor "BackColor" = output(VEC4, High, FIXED_VARYING);
    FrontSecondaryColor "FrontSecondaryColor" = output(VEC4, High, FIXED_VARYING);
    BackSecondaryColor "BackSecondaryColor" = output(VEC4, High, FIXED_VARYING);
    TexCoord "TexCoord" = output(VEC4, High, FIXED_VARYING).or(In, &FIXED_FRAGMENT).unsized_array();
    FogFragCoord "FogFragCoord" = output(FLOAT, High, FIXED_VARYING).or(In, &FIXED_FRAGMENT);

    // Uniform state
    DepthRange "DepthRange" = uniform(DEPTH_RANGE, High, ALWAYS.not_vulkan());
    ModelViewMatrix "ModelViewMatrix" = state(MAT4);
    ModelViewMatrixInverse "ModelViewMatrixInverse" = state(MAT4);
    ModelViewMatrixTranspose "ModelViewMatrixTranspose" = state(MAT4);
    ModelViewMatrixInverseTranspose "ModelViewMatrixInverseTranspose" = state(MAT4);
    ProjectionMatrix "ProjectionMatrix" = state(MAT4);
    ProjectionMatrixInverse "ProjectionMatrixInverse" = state(MAT4);
    ProjectionMatrixTranspose "ProjectionMatrixTranspose" = state(MAT4);
    ProjectionMatrixInverseTranspose "ProjectionMatrixInverseTranspose" = state(MAT4);
    ModelViewProjectionMatrix "ModelViewProjectionMatrix" = state(MAT4);
    ModelViewProjectionMatrixInverse "ModelViewProjectionMatrixInverse" = state(MAT4);
    ModelViewProjectionMatrixTranspose "ModelViewProjectionMatrixTranspose" = state(MAT4);
    ModelViewProjectionMatrixInverseTranspose "ModelViewProjectionMatrixInverseTranspose" = state(MAT4);
    TextureMatrix "TextureMatrix" = state(MAT4).sized_by(MaxTextureCoords);
    TextureMatrixInverse "TextureMatrixInverse" = state(MAT4).sized_by(MaxTextureCoords);
    TextureMatrixTranspose "TextureMatrixTranspose" = state(MAT4).sized_by(MaxTextureCoords);
    TextureMatrixInverseTranspose "TextureMatrixInverseTranspose" = state(MAT4).sized_by(MaxTextureCoords);
    NormalMatrix "NormalMatrix" = state(MAT3);
    NormalScale "NormalScale" = state(FLOAT);
    ClipPlane "ClipPlane" = state(VEC4).sized_by(MaxClipPlanes);
    Point "Point" = state(POINT);
    FrontMaterial "FrontMaterial" = state(MATERIAL);
    BackMaterial "BackMaterial" = state(MATERIAL);
    LightSource "LightSource" = state(LIGHT_SOURCE).sized_by(MaxLights);
    LightModel "LightModel" = state(LIGHT_MODEL);
    FrontLightModelProduct "FrontLightModelProduct" = state(LIGHT_MODEL_PRODUCTS);
    BackLightModelProduct "BackLightModelProduct" = state(LIGHT_MODEL_PRODUCTS);
    FrontLightProduct "FrontLightProduct" = state(LIGHT_PRODUCTS).sized_by(MaxLights);
    BackLightProduct "BackLightProduct" = state(LIGHT_PRODUCTS).sized_by(MaxLights);
    TextureEnvColor "TextureEnvColor" = state(VEC4).sized_by(MaxTextureUnits);
    EyePlaneS "EyePlaneS" = state(VEC4).sized_by(MaxTextureCoords);
    EyePlaneT "EyePlaneT" = state(VEC4).sized_by(MaxTextureCoords);
    EyePlaneR "EyePlaneR" = state(VEC4).sized_by(MaxTextureCoords);
    EyePlaneQ "EyePlaneQ" = state(VEC4).sized_by(MaxTextureCoords);
    ObjectPlaneS "ObjectPlaneS" = state(VEC4).sized_by(MaxTextureCoords);
    ObjectPlaneT "ObjectPlaneT" = state(VEC4).sized_by(MaxTextureCoords);
    ObjectPlaneR "ObjectPlaneR" = state(VEC4).sized_by(MaxTextureCoords);
    ObjectPlaneQ "ObjectPlaneQ" = state(VEC4).sized_by(MaxTextureCoords);
    Fog "Fog" = state(FOG);

    // The device's limits, with the values that are assumed where the user states none
    MaxVertexAttribs "MaxVertexAttribs" = limit(16, ALWAYS);
    MaxVertexTextureImageUnits "MaxVertexTextureImageUnits" = limit(32, ALWAYS);
    MaxCombinedTextureImageUnits "MaxCombinedTextureImageUnits" = limit(192, ALWAYS);
    MaxTextureImageUnits "MaxTextureImageUnits" = limit(32, ALWAYS);
    MaxDrawBuffers "MaxDrawBuffers" = limit(8, ALWAYS);
    MaxVertexUniformVectors "MaxVertexUniformVectors" = limit(1024, ES_LIMITS);
    MaxFragmentUniformVectors "MaxFragmentUniformVectors" = limit(1024, ES_LIMITS);
    MaxVaryingVectors "MaxVaryingVectors" = limit(32, ES_LIMITS.until_es(300));
    MaxVertexOutputVectors "MaxVertexOutputVectors" = limit(32, Gate::es(300));
    MaxFragmentInputVectors "MaxFragmentInputVectors" = limit(32, Gate::es(300));
    MaxVertexUniformComponents "MaxVertexUniformComponents" = limit(4096, Gate::desktop(110));
    MaxFragmentUniformComponents "MaxFragmentUniformComponents" = limit(4096, Gate::desktop(110));
    MaxVaryingFloats "MaxVaryingFloats" = limit(128, Gate::desktop(110));
    MaxVaryingComponents "MaxVaryingComponents" = limit(128, Gate::desktop(130));
    MaxVertexOutputComponents "MaxVertexOutputComponents" = limit(128, Gate::desktop(150));
    MaxFragmentInputComponents "MaxFragmentInputComponents" = limit(128, Gate::desktop(150));
    MaxGeometryVaryingComponents "MaxGeometryVaryingComponents" = limit(64, Gate::desktop(150));
    MaxLights "MaxLights" = limit(8, FIXED);
    MaxClipPlanes "MaxClipPlanes" = limit(8, FIXED);
    MaxTextureUnits "MaxTextureUnits" = limit(8, FIXED);
    MaxTextureCoords "MaxTextureCoords" = limit(8, FIXED);
    MinProgramTexelOffset "MinProgramTexelOffset" = limit(-8, SHADER_4);
    MaxProgramTexelOffset "MaxProgramTexelOffset" = limit(7, SHADER_4);
    MaxClipDistances "MaxClipDistances" = limit(8, CLIP);
    MaxCullDistances "MaxCullDistances" = limit(8, CULL);
    MaxCombinedClipAndCullDistances "MaxCombinedClipAndCullDistances" = limit(8, CULL);
    MaxDualSourceDrawBuffersEXT "MaxDualSourceDrawBuffersEXT" = limit(1, with(&[EXT_blend_func_extended]));
    MaxSamples "MaxSamples" = limit(4, SAMPLE_LIMITS);
    MaxViewports "MaxViewports" = limit(16, VIEWPORTS.stages(&Stage::ALL));
    MaxGeometryInputComponents "MaxGeometryInputComponents" = limit(128, GEOMETRY_LIMITS);
    MaxGeometryOutputComponents "MaxGeometryOutputComponents" = limit(128, GEOMETRY_LIMITS);
    MaxGeometryTextureImageUnits "MaxGeometryTextureImageUnits" = limit(32, GEOMETRY_LIMITS);
    MaxGeometryOutputVertices "MaxGeometryOutputVertices" = limit(256, GEOMETRY_LIMITS);
    MaxGeometryTotalOutputComponents "MaxGeometryTotalOutputComponents" = limit(1024, GEOMETRY_LIMITS);
    MaxGeometryUniformComponents "MaxGeometryUniformComponents" = limit(4096, GEOMETRY_LIMITS);
    MaxTessControlInputComponents "MaxTessControlInputComponents" = limit(128, TESSELLATION_LIMITS);
    MaxTessControlOutputComponents "MaxTessControlOutputComponents" = limit(128, TESSELLATION_LIMITS);
    MaxTessControlTextureImageUnits "MaxTessControlTextureImageUnits" = limit(32, TESSELLATION_LIMITS);
    MaxTessControlUniformComponents "MaxTessControlUniformComponents" = limit(4096, TESSELLATION_LIMITS);
    MaxTessEvaluationInputComponents "MaxTessEvaluationInputComponents" = limit(128, TESSELLATION_LIMITS);
    MaxTessEvaluationOutputComponents "MaxTessEvaluationOutputComponents" = limit(128, TESSELLATION_LIMITS);
    MaxTessEvaluationTextureImageUnits "MaxTessEvaluationTextureImageUnits" = limit(32, TESSELLATION_LIMITS);
    MaxTessEvaluationUniformComponents "MaxTessEvaluationUniformComponents" = limit(4096, TESSELLATION_LIMITS);
    MaxTessControlTotalOutputComponents "MaxTessControlTotalOutputComponents" = limit(4096, TESSELLATION_LIMITS);
    MaxTessPatchComponents "MaxTessPatchComponents" = limit(120, TESSELLATION_LIMITS);
    MaxPatchVertices "MaxPatchVertices" = limit(32, TESSELLATION_LIMITS);
    MaxTessGenLevel "MaxTessGenLevel" = limit(64, TESSELLATION_LIMITS);
    MaxComputeWorkGroupCount "MaxComputeWorkGroupCount" = constant(IVEC3, &[65535, 65535, 65535], V430);
    MaxComputeWorkGroupSize "MaxComputeWorkGroupSize" = constant(IVEC3, &[1024, 1024, 64], V430);
    MaxComputeUniformComponents "MaxComputeUniformComponents" = limit(4096, V430);
    MaxComputeTextureImageUnits "MaxComputeTextureImageUnits" = limit(32, V430);
    MaxComputeImageUniforms "MaxComputeImageUniforms" = limit(8, V430);
    MaxComputeAtomicCounters "MaxComputeAtomicCounters" = limit(8, V430);
    MaxComputeAtomicCounterBuffers "MaxComputeAtomicCounterBuffers" = limit(8, V430);
    MaxImageUnits "MaxImageUnits" = limit(32, IMAGES);
    MaxImageSamples "MaxImageSamples" = limit(4, IMAGES);
    MaxCombinedImageUnitsAndFragmentOutputs "MaxCombinedImageUnitsAndFragmentOutputs" = limit(40, IMAGES);
    MaxCombinedShaderOutputResources "MaxCombinedShaderOutputResources" = limit(40, IMAGES);
    MaxVertexImageUniforms "MaxVertexImageUniforms" = limit(32, IMAGES);
    MaxTessControlImageUniforms "MaxTessControlImageUniforms" = limit(32, IMAGES);
    MaxTessEvaluationImageUniforms "MaxTessEvaluationImageUniforms" = limit(32, IMAGES);
    MaxGeometryImageUniforms "MaxGeometryImageUniforms" = limit(32, IMAGES);
    MaxFragmentImageUniforms "MaxFragmentImageUniforms" = limit(32, IMAGES);
    MaxCombinedImageUniforms "MaxCombinedImageUniforms" = limit(32, IMAGES);
    MaxAtomicCounterBindings "MaxAtomicCounterBindings" = limit(8, COUNTER_LIMITS);
    MaxAtomicCounterBufferSize "MaxAtomicCounterBufferSize" = limit(16384, COUNTER_LIMITS);
    MaxVertexAtomicCounters "MaxVertexAtomicCounters" = limit(4096, COUNTER_LIMITS);
    MaxVertexAtomicCounterBuffers "MaxVertexAtomicCounterBuffers" = limit(8, COUNTER_LIMITS);
    MaxTessControlAtomicCounters "MaxTessControlAtomicCounters" = limit(4096, COUNTER_LIMITS);
    MaxTessControlAtomicCounterBuffers "MaxTessControlAtomicCounterBuffers" = limit(8, COUNTER_LIMITS);
    MaxTessEvaluationAtomicCounters "MaxTessEvaluationAtomicCounters" = limit(4096, COUNTER_LIMITS);
    MaxTessEvaluationAtomicCounterBuffers "MaxTessEvaluationAtomicCounterBuffers" = limit(8, COUNTER_LIMITS);
    MaxGeometryAtomicCounters "MaxGeometryAtomicCounters" = limit(4096, COUNTER_LIMITS);
    MaxGeometryAtomicCounterBuffers "MaxGeometryAtomicCounterBuffers" = limit(8, COUNTER_LIMITS);
    MaxFragmentAtomicCounters "MaxFragmentAtomicCounters" = limit(4096, COUNTER_LIMITS);
    MaxFragmentAtomicCounterBuffers "MaxFragmentAtomicCounterBuffers" = limit(8, COUNTER_LIMITS);
    MaxCombinedAtomicCounters "MaxCombinedAtomicCounters" = limit(4096, COUNTER_LIMITS);
    MaxCombinedAtomicCounterBuffers "MaxCombinedAtomicCounterBuffers" = limit(8, COUNTER_LIMITS);
    MaxTransformFeedbackBuffers "MaxTransformFeedbackBuffers" = limit(4, FEEDBACK);
    MaxTransformFeedbackInterleavedComponents "MaxTransformFeedbackInterleavedComponents" = limit(64, FEEDBACK);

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
