//! The table of the built-in functions that only SPIR-V can express, in the form of `functions.rs`.
//!
//! One that lists no overloads takes generic types or functions, and `front/check/spirv` has its rules.

#![allow(non_upper_case_globals)]

use super::function_row::{Row, functions, group, listed};
use super::gates::*;
use super::generic::{Scalars, Shape, Slot, of};
use super::operation::Operation::*;
use super::operation::{Barrier as B, Subgroup as S};
use super::overloads::*;
use super::signature::Rule;
use super::spirv_operation::{
    Cooperative as C, Hit as H, Query as Q, ShaderCall as Call, Tensor as N, TileRead as Tile,
};
use crate::language::Extension::*;
use crate::language::Gate;
use crate::language::Stage::*;
use crate::language::qualifiers::{Precision::*, Storage};
use crate::language::types::Scalar::*;
use crate::language::types::Type;

slots! {
    None => scene: Exactly(Type::AccelerationStructure), query: Exactly(Type::RayQuery), hit: Exactly(Type::HitObject);
    None => mat4x3: Exactly(Type::Matrix(Float, 4, 3)), attachment: Exactly(Type::Attachment(Float));
    None => iattachment: Exactly(Type::Attachment(Int)), uattachment: Exactly(Type::Attachment(Uint));
    Some(Int) => ivec4: Sized(4), vecInt: Vector;
    Some(Uint) => vecUint: Vector;
    Some(Int8) => vecInt8: Vector;
    Some(Uint8) => vecUint8: Vector, genUint8: ScalarOrVector;
    Some(Int16) => vecInt16: Vector;
    Some(Uint16) => vecUint16: Vector;
    Some(Int64) => vecInt64: Vector;
    Some(Uint64) => vecUint64: Vector;
}

const payload: Slot = int.ruled(Rule::Location(Storage::Payload));
const callable: Slot = int.ruled(Rule::Location(Storage::CallableData));
const attributes: Slot = int.ruled(Rule::Location(Storage::HitObjectAttribute));
const triangle: Slot = vec3.out().ruled(Rule::Triangle);
/// Whether a query is asked about its committed intersection, or about its candidate.
const committed: Slot = boolean.constant();

const BF16: Scalars = computable(&[BFloat16]);
const E5M2: Scalars = computable(&[FloatE5M2]);
const E4M3: Scalars = computable(&[FloatE4M3]);
const E3M2: Scalars = computable(&[FloatE3M2]);
const E2M3: Scalars = computable(&[FloatE2M3]);
const E2M1: Scalars = computable(&[FloatE2M1]);
const UE8M0: Scalars = computable(&[FloatUE8M0]);
const MXINT8: Scalars = computable(&[FloatMxInt8]);
const EXPECTED: Scalars = computable(&[Bool, Int, Uint, Int64, Uint64, Int16, Uint16, Int8, Uint8]);

const HITS: Gate = with(&[EXT_shader_invocation_reorder]).stages(TRACING_STAGES);
const REORDERING: Gate = HITS.stages(&[RayGeneration]);
const MOTION: Gate = with(&[NV_ray_tracing_motion_blur]).stages(TRACING_STAGES);
const POSITIONS: Gate = with(&[EXT_ray_tracing_position_fetch]);
const TILES: Gate = fragment(&[EXT_shader_tile_image]);
const DOTS: Gate = with(&[EXT_integer_dot_product]);
const SPLIT_BARRIER: Gate = with(&[EXT_split_barrier]).stages(GROUP_STAGES);

functions! {
    // Ray tracing and mesh shaders
    listed(RAYS.stages(TRACING_STAGES), of![void(scene, uint, uint, uint, uint, uint, vec3, float, vec3, float, payload)]) =>
        "traceRayEXT" ShaderCall(Call::Trace);
    listed(MOTION, of![void(scene, uint, uint, uint, uint, uint, vec3, float, vec3, float, float, payload)]) =>
        "traceRayMotionNV" ShaderCall(Call::TraceMotion);
    listed(RAYS.stages(&[RayGeneration, ClosestHit, Miss, Callable]), of![void(uint, callable)]) =>
        "executeCallableEXT" ShaderCall(Call::Callable);
    listed(RAYS.stages(&[Intersection]), of![boolean(float, uint)]) =>
        "reportIntersectionEXT" ShaderCall(Call::ReportIntersection);
    listed(MESH, of![void(uint, uint)]) => "SetMeshOutputsEXT" SetMeshOutputs;
    listed(ALWAYS.stages(&[Task]), of![void(uint, uint, uint)]) => "EmitMeshTasksEXT" EmitMeshTasks;

    // Ray queries
    listed(QUERIES, of![void(query, scene, uint, uint, vec3, float, vec3, float)]) =>
        "rayQueryInitializeEXT" RayQuery(Q::Initialize);
    listed(QUERIES, of![void(query)]) =>
        "rayQueryTerminateEXT" RayQuery(Q::Terminate), "rayQueryConfirmIntersectionEXT" RayQuery(Q::ConfirmIntersection);
    listed(QUERIES, of![void(query, float)]) => "rayQueryGenerateIntersectionEXT" RayQuery(Q::GenerateIntersection);
    listed(QUERIES, of![boolean(query)]) =>
        "rayQueryProceedEXT" RayQuery(Q::Proceed),
        "rayQueryGetIntersectionCandidateAABBOpaqueEXT" RayQuery(Q::CandidateOpaque);
    listed(QUERIES, of![float(query)]).returns(High) => "rayQueryGetRayTMinEXT" RayQuery(Q::RayTMin);
    listed(QUERIES, of![uint(query)]).returns(High) => "rayQueryGetRayFlagsEXT" RayQuery(Q::RayFlags);
    listed(QUERIES, of![vec3(query)]).returns(High) =>
        "rayQueryGetWorldRayOriginEXT" RayQuery(Q::WorldRayOrigin),
        "rayQueryGetWorldRayDirectionEXT" RayQuery(Q::WorldRayDirection);
    listed(QUERIES, of![uint(query, committed)]).returns(High) =>
        "rayQueryGetIntersectionTypeEXT" RayQuery(Q::Type),
        "rayQueryGetIntersectionInstanceShaderBindingTableRecordOffsetEXT" RayQuery(Q::RecordOffset);
    listed(QUERIES, of![float(query, committed)]).returns(High) => "rayQueryGetIntersectionTEXT" RayQuery(Q::T);
    listed(QUERIES, of![int(query, committed)]).returns(High) =>
        "rayQueryGetIntersectionInstanceCustomIndexEXT" RayQuery(Q::InstanceCustomIndex),
        "rayQueryGetIntersectionInstanceIdEXT" RayQuery(Q::InstanceId),
        "rayQueryGetIntersectionGeometryIndexEXT" RayQuery(Q::GeometryIndex),
        "rayQueryGetIntersectionPrimitiveIndexEXT" RayQuery(Q::PrimitiveIndex);
    listed(QUERIES, of![vec2(query, committed)]).returns(High) =>
        "rayQueryGetIntersectionBarycentricsEXT" RayQuery(Q::Barycentrics);
    listed(QUERIES, of![boolean(query, committed)]) => "rayQueryGetIntersectionFrontFaceEXT" RayQuery(Q::FrontFace);
    listed(QUERIES, of![vec3(query, committed)]).returns(High) =>
        "rayQueryGetIntersectionObjectRayOriginEXT" RayQuery(Q::ObjectRayOrigin),
        "rayQueryGetIntersectionObjectRayDirectionEXT" RayQuery(Q::ObjectRayDirection);
    listed(QUERIES, of![mat4x3(query, committed)]).returns(High) =>
        "rayQueryGetIntersectionObjectToWorldEXT" RayQuery(Q::ObjectToWorld),
        "rayQueryGetIntersectionWorldToObjectEXT" RayQuery(Q::WorldToObject);
    listed(POSITIONS, of![void(query, committed, triangle) if QUERIES]) =>
        "rayQueryGetIntersectionTriangleVertexPositionsEXT" RayQuery(Q::TrianglePositions);

    // Hit objects
    listed(HITS, of![void(hit, scene, uint, uint, uint, uint, uint, vec3, float, vec3, float, payload)]) =>
        "hitObjectTraceRayEXT" HitObject(H::Trace);
    listed(HITS, of![void(hit, scene, uint, uint, uint, uint, uint, vec3, float, vec3, float, float, payload) if MOTION]) =>
        "hitObjectTraceRayMotionEXT" HitObject(H::TraceMotion);
    listed(HITS, of![void(hit, query, uint, attributes) if QUERIES, void(hit, query, uint, attributes, uint) if QUERIES]) =>
        "hitObjectRecordFromQueryEXT" HitObject(H::RecordFromQuery);
    listed(HITS, of![void(hit, uint, uint, vec3, float, vec3, float)]) => "hitObjectRecordMissEXT" HitObject(H::RecordMiss);
    listed(HITS, of![void(hit, uint, uint, vec3, float, vec3, float, float) if MOTION]) =>
        "hitObjectRecordMissMotionEXT" HitObject(H::RecordMissMotion);
    listed(HITS, of![void(hit)]) => "hitObjectRecordEmptyEXT" HitObject(H::RecordEmpty);
    listed(HITS, of![void(hit, payload)]) => "hitObjectExecuteShaderEXT" HitObject(H::Execute);
    listed(HITS, of![void(hit, attributes)]) => "hitObjectGetAttributesEXT" HitObject(H::Attributes);
    listed(HITS, of![void(hit, uint)]) => "hitObjectSetShaderBindingTableRecordIndexEXT" HitObject(H::SetRecordIndex);
    listed(REORDERING, of![void(uint, uint), void(hit), void(hit, uint, uint)]) => "reorderThreadEXT" HitObject(H::Reorder);
    listed(REORDERING, of![void(hit, payload), void(hit, uint, uint, payload)]) =>
        "hitObjectReorderExecuteEXT" HitObject(H::ReorderExecute);
    listed(REORDERING, of![
        void(hit, scene, uint, uint, uint, uint, uint, vec3, float, vec3, float, payload),
        void(hit, scene, uint, uint, uint, uint, uint, vec3, float, vec3, float, uint, uint, payload),
    ]) => "hitObjectTraceReorderExecuteEXT" HitObject(H::TraceReorderExecute);
    listed(REORDERING, of![
        void(hit, scene, uint, uint, uint, uint, uint, vec3, float, vec3, float, float, payload) if MOTION,
        void(hit, scene, uint, uint, uint, uint, uint, vec3, float, vec3, float, float, uint, uint, payload) if MOTION,
    ]) => "hitObjectTraceMotionReorderExecuteEXT" HitObject(H::TraceMotionReorderExecute);
    listed(HITS, of![boolean(hit)]) =>
        "hitObjectIsEmptyEXT" HitObject(H::IsEmpty), "hitObjectIsMissEXT" HitObject(H::IsMiss),
        "hitObjectIsHitEXT" HitObject(H::IsFound);
    listed(HITS, of![float(hit)]).returns(High) =>
        "hitObjectGetRayTMinEXT" HitObject(H::RayTMin), "hitObjectGetRayTMaxEXT" HitObject(H::RayTMax);
    listed(HITS, of![float(hit) if MOTION]).returns(High) => "hitObjectGetCurrentTimeEXT" HitObject(H::Time);
    listed(HITS, of![uint(hit)]).returns(High) =>
        "hitObjectGetRayFlagsEXT" HitObject(H::RayFlags), "hitObjectGetHitKindEXT" HitObject(H::Kind),
        "hitObjectGetShaderBindingTableRecordIndexEXT" HitObject(H::RecordIndex);
    listed(HITS, of![vec3(hit)]).returns(High) =>
        "hitObjectGetObjectRayOriginEXT" HitObject(H::ObjectRayOrigin),
        "hitObjectGetObjectRayDirectionEXT" HitObject(H::ObjectRayDirection),
        "hitObjectGetWorldRayOriginEXT" HitObject(H::WorldRayOrigin),
        "hitObjectGetWorldRayDirectionEXT" HitObject(H::WorldRayDirection);
    listed(HITS, of![mat4x3(hit)]).returns(High) =>
        "hitObjectGetObjectToWorldEXT" HitObject(H::ObjectToWorld),
        "hitObjectGetWorldToObjectEXT" HitObject(H::WorldToObject);
    listed(HITS, of![int(hit)]).returns(High) =>
        "hitObjectGetInstanceCustomIndexEXT" HitObject(H::InstanceCustomIndex),
        "hitObjectGetInstanceIdEXT" HitObject(H::InstanceId), "hitObjectGetGeometryIndexEXT" HitObject(H::GeometryIndex),
        "hitObjectGetPrimitiveIndexEXT" HitObject(H::PrimitiveIndex);
    listed(HITS, of![uvec2(hit)]).returns(High) => "hitObjectGetShaderRecordBufferHandleEXT" HitObject(H::RecordHandle);
    listed(HITS, of![void(hit, triangle)]) =>
        "hitObjectGetIntersectionTriangleVertexPositionsEXT" HitObject(H::TrianglePositions);

    // Cooperative matrices
    listed(MATRICES, &[]) =>
        "coopMatLoad" Cooperative(C::Load), "coopMatStore" Cooperative(C::Store), "coopMatMulAdd" Cooperative(C::MulAdd);
    listed(MORE_MATRICES, &[]) =>
        "coopMatReduceEXT" Cooperative(C::Reduce), "coopMatPerElementEXT" Cooperative(C::PerElement),
        "coopMatTransposeEXT" Cooperative(C::Transpose), "coopMatGetCoordinateEXT" Cooperative(C::Coordinate);
    listed(TENSORS, &[]) =>
        "coopMatLoadTensorNV" Cooperative(C::LoadTensor), "coopMatStoreTensorNV" Cooperative(C::StoreTensor),
        "coopMatReduceNV" Cooperative(C::Reduce), "coopMatPerElementNV" Cooperative(C::PerElement),
        "coopMatTransposeNV" Cooperative(C::Transpose),
        "createTensorLayoutNV" Tensor(N::CreateLayout), "setTensorLayoutBlockSizeNV" Tensor(N::BlockSize),
        "setTensorLayoutDimensionNV" Tensor(N::Dimension), "setTensorLayoutStrideNV" Tensor(N::Stride),
        "sliceTensorLayoutNV" Tensor(N::Slice), "setTensorLayoutClampValueNV" Tensor(N::ClampValue),
        "createTensorViewNV" Tensor(N::CreateView), "setTensorViewDimensionsNV" Tensor(N::ViewDimensions),
        "setTensorViewStrideNV" Tensor(N::ViewStride), "setTensorViewClipNV" Tensor(N::ViewClip);

    // Dot products of integers
    listed(DOTS, of![
        uint(vecUint, vecUint), int(vecInt, vecInt), int(vecInt, vecUint), int(vecUint, vecInt),
        uint(vecUint8, vecUint8) if INT8, int(vecInt8, vecInt8) if INT8,
        int(vecInt8, vecUint8) if INT8, int(vecUint8, vecInt8) if INT8,
        uint(vecUint16, vecUint16) if INT16, int(vecInt16, vecInt16) if INT16,
        int(vecInt16, vecUint16) if INT16, int(vecUint16, vecInt16) if INT16,
        uint64_t(vecUint64, vecUint64) if INT64, int64_t(vecInt64, vecInt64) if INT64,
        int64_t(vecInt64, vecUint64) if INT64, int64_t(vecUint64, vecInt64) if INT64,
    ]).returns(High) => "dotEXT" IntegerDot;
    listed(DOTS, of![
        uint(vecUint, vecUint, uint), int(vecInt, vecInt, int), int(vecInt, vecUint, int), int(vecUint, vecInt, int),
        uint(vecUint8, vecUint8, uint) if INT8, int(vecInt8, vecInt8, int) if INT8,
        int(vecInt8, vecUint8, int) if INT8, int(vecUint8, vecInt8, int) if INT8,
        uint(vecUint16, vecUint16, uint) if INT16, int(vecInt16, vecInt16, int) if INT16,
        int(vecInt16, vecUint16, int) if INT16, int(vecUint16, vecInt16, int) if INT16,
        uint64_t(vecUint64, vecUint64, uint64_t) if INT64, int64_t(vecInt64, vecInt64, int64_t) if INT64,
        int64_t(vecInt64, vecUint64, int64_t) if INT64, int64_t(vecUint64, vecInt64, int64_t) if INT64,
    ]).returns(High) => "dotAccSatEXT" IntegerDot;
    listed(DOTS, of![uint(uint, uint), int(int, int), int(int, uint), int(uint, int)]).returns(High) =>
        "dotPacked4x8EXT" IntegerDot;
    listed(DOTS, of![uint(uint, uint, uint), int(int, int, int), int(int, uint, int), int(uint, int, int)]).returns(High) =>
        "dotPacked4x8AccSatEXT" IntegerDot;

    // Compact floats
    listed(with(&[EXT_bfloat16]), of![genInt16(genT) for BF16]) => "bfloat16BitsToIntEXT" Bitcast;
    listed(with(&[EXT_bfloat16]), of![genUint16(genT) for BF16]) => "bfloat16BitsToUintEXT" Bitcast;
    listed(with(&[EXT_bfloat16]), of![genT(genInt16) for BF16]) => "intBitsToBFloat16EXT" Bitcast;
    listed(with(&[EXT_bfloat16]), of![genT(genUint16) for BF16]) => "uintBitsToBFloat16EXT" Bitcast;
    listed(with(&[EXT_float_e5m2]), of![genInt8(genT) for E5M2]) => "floate5m2BitsToIntEXT" Bitcast;
    listed(with(&[EXT_float_e5m2]), of![genUint8(genT) for E5M2]) => "floate5m2BitsToUintEXT" Bitcast;
    listed(with(&[EXT_float_e5m2]), of![genT(genInt8) for E5M2]) => "intBitsToFloate5m2EXT" Bitcast;
    listed(with(&[EXT_float_e5m2]), of![genT(genUint8) for E5M2]) => "uintBitsToFloate5m2EXT" Bitcast;
    listed(with(&[EXT_float_e4m3]), of![genInt8(genT) for E4M3]) => "floate4m3BitsToIntEXT" Bitcast;
    listed(with(&[EXT_float_e4m3]), of![genUint8(genT) for E4M3]) => "floate4m3BitsToUintEXT" Bitcast;
    listed(with(&[EXT_float_e4m3]), of![genT(genInt8) for E4M3]) => "intBitsToFloate4m3EXT" Bitcast;
    listed(with(&[EXT_float_e4m3]), of![genT(genUint8) for E4M3]) => "uintBitsToFloate4m3EXT" Bitcast;
    listed(with(&[EXT_float_ue8m0]), of![genInt8(genT) for UE8M0]) => "floatue8m0BitsToIntEXT" Bitcast;
    listed(with(&[EXT_float_ue8m0]), of![genUint8(genT) for UE8M0]) => "floatue8m0BitsToUintEXT" Bitcast;
    listed(with(&[EXT_float_ue8m0]), of![genT(genInt8) for UE8M0]) => "intBitsToFloatue8m0EXT" Bitcast;
    listed(with(&[EXT_float_ue8m0]), of![genT(genUint8) for UE8M0]) => "uintBitsToFloatue8m0EXT" Bitcast;
    listed(with(&[EXT_float_mxint8]), of![genInt8(genT) for MXINT8]) => "floatmxint8BitsToIntEXT" Bitcast;
    listed(with(&[EXT_float_mxint8]), of![genUint8(genT) for MXINT8]) => "floatmxint8BitsToUintEXT" Bitcast;
    listed(with(&[EXT_float_mxint8]), of![genT(genInt8) for MXINT8]) => "intBitsToFloatmxint8EXT" Bitcast;
    listed(with(&[EXT_float_mxint8]), of![genT(genUint8) for MXINT8]) => "uintBitsToFloatmxint8EXT" Bitcast;
    listed(with(&[EXT_float_e5m2, EXT_float_e4m3]), &[]) => "saturatedConvertEXT" SaturatedConvert;
    listed(with(&[EXT_float_e2m1]), of![genT(genUint8, uint) for E2M1]) => "bitcastExtractfe2m1EXT" BitcastExtract;
    listed(with(&[EXT_float_e2m3]), of![genT(genUint8, uint) for E2M3]) => "bitcastExtractfe2m3EXT" BitcastExtract;
    listed(with(&[EXT_float_e3m2]), of![genT(genUint8, uint) for E3M2]) => "bitcastExtractfe3m2EXT" BitcastExtract;
    listed(with(&[EXT_float_e2m1]), &[]) =>
        "packFloat2xfe2m1EXT" PackCompact(FloatE2M1, 2), "unpackFloat2xfe2m1EXT" UnpackCompact(FloatE2M1, 2),
        "packFloat4xfe2m1EXT" PackCompact(FloatE2M1, 4), "unpackFloat4xfe2m1EXT" UnpackCompact(FloatE2M1, 4),
        "packFloat8xfe2m1EXT" PackCompact(FloatE2M1, 8), "unpackFloat8xfe2m1EXT" UnpackCompact(FloatE2M1, 8),
        "packFloat16xfe2m1EXT" PackCompact(FloatE2M1, 16), "unpackFloat16xfe2m1EXT" UnpackCompact(FloatE2M1, 16);
    listed(with(&[EXT_float_e2m3]), &[]) =>
        "packFloat4xfe2m3EXT" PackCompact(FloatE2M3, 4), "unpackFloat4xfe2m3EXT" UnpackCompact(FloatE2M3, 4),
        "packFloat8xfe2m3EXT" PackCompact(FloatE2M3, 8), "unpackFloat8xfe2m3EXT" UnpackCompact(FloatE2M3, 8),
        "packFloat16xfe2m3EXT" PackCompact(FloatE2M3, 16), "unpackFloat16xfe2m3EXT" UnpackCompact(FloatE2M3, 16);
    listed(with(&[EXT_float_e3m2]), &[]) =>
        "packFloat4xfe3m2EXT" PackCompact(FloatE3M2, 4), "unpackFloat4xfe3m2EXT" UnpackCompact(FloatE3M2, 4),
        "packFloat8xfe3m2EXT" PackCompact(FloatE3M2, 8), "unpackFloat8xfe3m2EXT" UnpackCompact(FloatE3M2, 8),
        "packFloat16xfe3m2EXT" PackCompact(FloatE3M2, 16), "unpackFloat16xfe3m2EXT" UnpackCompact(FloatE3M2, 16);

    // Tile images, quads, barriers and hints
    listed(TILES, of![
        vec4(attachment), vec4(attachment, int), ivec4(iattachment), ivec4(iattachment, int),
        uvec4(uattachment), uvec4(uattachment, int),
    ]).like_first() => "colorAttachmentReadEXT" TileRead(Tile::Color);
    listed(TILES, of![float(), float(int)]).returns(High) => "depthAttachmentReadEXT" TileRead(Tile::Depth);
    listed(TILES, of![uint(), uint(int)]).returns(Low) => "stencilAttachmentReadEXT" TileRead(Tile::Stencil);
    group(with(&[EXT_shader_quad_control]), POLL) => "subgroupQuadAll" Subgroup(S::QuadAll), "subgroupQuadAny" Subgroup(S::QuadAny);
    listed(SPLIT_BARRIER, of![void(), void(scope, scope, scope, scope)]) =>
        "controlBarrierArrive" Barrier(B::Arrive), "controlBarrierWait" Barrier(B::Wait);
    listed(with(&[EXT_expect_assume]), of![void(boolean)]) => "assumeEXT" Assume;
    listed(with(&[EXT_expect_assume]), of![genT(genT, genT) for EXPECTED]) => "expectEXT" Expect;
    listed(with(&[EXT_abort]), ACTION) => "abortEXT" Abort;
}
