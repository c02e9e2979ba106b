//! The table of built-in functions (GLSL 4.60, chapter 8, and the extensions).
//!
//! A row says where some functions exist and what they take. Then comes each one's name, with its operation.

use super::function_row::{Row, atomic, derivative, functions, group, interpolation, listed, on, on_image};
use super::gates::*;
use super::generic::of;
use super::lookup::Lookup;
use super::operation::Operation::{self, *};
use super::operation::{
    Accuracy::*,
    Comparison::*,
    Counter::*,
    Derivative::*,
    Field::*,
    InterpolateAt::*,
    Scan::{self, *},
    TwoResults::*,
};
use super::operation::{
    Atomic as A, Barrier as B, Combine as C, Geometry as G, Group as Old, ImageAccess as I, Math as M, Memory,
    Subgroup as S, Visibility as V,
};
use super::overloads::*;
use super::texture::named::*;
use crate::language::Extension::*;
use crate::language::qualifiers::Precision::*;
use crate::language::{Gate, Stage};

macro_rules! lookup {
    ($($part:ident),*) => { Operation::Lookup(Lookup::empty()$(.union(Lookup::$part))*) };
}

const fn fence(memory: Memory, visibility: V) -> Operation {
    Barrier(B::Memory(memory, visibility))
}

const fn combine(how: C, whose: Scan) -> Operation {
    Subgroup(S::Combine(how, whose))
}

functions! {
    // Angles and exponentials
    listed(ALWAYS, UNARY_SINGLE) =>
        "radians" Math(M::Radians), "degrees" Math(M::Degrees), "sin" Math(M::Sin), "cos" Math(M::Cos),
        "tan" Math(M::Tan), "asin" Math(M::Asin), "acos" Math(M::Acos);
    listed(ALWAYS, of![genT(genT) for SINGLES, genT(genT, genT) for SINGLES]) => "atan" Math(M::Atan);
    listed(V130, UNARY_SINGLE) =>
        "sinh" Math(M::Sinh), "cosh" Math(M::Cosh), "tanh" Math(M::Tanh), "asinh" Math(M::Asinh),
        "acosh" Math(M::Acosh), "atanh" Math(M::Atanh);
    listed(ALWAYS, of![genT(genT, genT) for SINGLES]) => "pow" Math(M::Pow);
    listed(ALWAYS, UNARY_SINGLE) => "exp" Math(M::Exp), "log" Math(M::Log), "exp2" Math(M::Exp2), "log2" Math(M::Log2);
    listed(ALWAYS, UNARY_FLOAT) => "sqrt" Math(M::Sqrt), "inversesqrt" Math(M::InverseSqrt);

    // Common functions
    listed(ALWAYS, UNARY_SIGNED) => "abs" Math(M::Abs), "sign" Math(M::Sign);
    listed(ALWAYS, UNARY_FLOAT) => "floor" Math(M::Floor), "ceil" Math(M::Ceil), "fract" Math(M::Fract);
    listed(V130, UNARY_FLOAT) => "trunc" Math(M::Trunc), "roundEven" Math(M::RoundEven);
    listed(SHADER_4, UNARY_FLOAT) => "round" Math(M::Round);
    listed(with(&[EXT_gpu_shader4]), UNARY_SINGLE) => "truncate" Math(M::Trunc);
    listed(ALWAYS, of![genT(genT, genT) for FLOATS, vecT(vecT, T) for FLOATS]) => "mod" Math(M::Mod);
    listed(V130, of![genT(genT, genT.out()) for FLOATS]).like_first() => "modf" TwoResults(Modf);
    listed(ALWAYS, MIN_MAX) => "min" Math(M::Min), "max" Math(M::Max);
    listed(TRINARY, OF_THREE) => "min3" Math(M::Min3), "max3" Math(M::Max3), "mid3" Math(M::Mid3);
    listed(ALWAYS, CLAMPS) => "clamp" Math(M::Clamp);
    listed(ALWAYS, MIXES) => "mix" Math(M::Mix);
    listed(ALWAYS, of![genT(genT, genT) for FLOATS, vecT(T, vecT) for FLOATS]) => "step" Math(M::Step);
    listed(ALWAYS, of![genT(genT, genT, genT) for FLOATS, vecT(T, T, vecT) for FLOATS]) =>
        "smoothstep" Math(M::Smoothstep);
    listed(V130, of![genBool(genT) for FLOATS]) => "isnan" Math(M::IsNan), "isinf" Math(M::IsInf);
    listed(SHADER_5, FUSED).or(&FP64) => "fma" Math(M::Fma);
    listed(INTEGER_FUNCTIONS, SPLIT_EXPONENT).or(&FP64).returns(High) => "frexp" TwoResults(Frexp);
    listed(INTEGER_FUNCTIONS, JOIN_EXPONENT).or(&FP64).returns(High) => "ldexp" Math(M::Ldexp);

    // Bits of numbers
    listed(BIT_ENCODING, of![genInt(genFloat)]).returns(High) => "floatBitsToInt" Bitcast;
    listed(BIT_ENCODING, of![genUint(genFloat)]).returns(High) => "floatBitsToUint" Bitcast;
    listed(BIT_ENCODING, of![genFloat(genInt)]).returns(High) => "intBitsToFloat" Bitcast;
    listed(BIT_ENCODING, of![genFloat(genUint)]).returns(High) => "uintBitsToFloat" Bitcast;
    listed(INT64, of![genInt64(genDouble)]) => "doubleBitsToInt64" Bitcast;
    listed(INT64, of![genUint64(genDouble)]) => "doubleBitsToUint64" Bitcast;
    listed(INT64, of![genDouble(genInt64)]) => "int64BitsToDouble" Bitcast;
    listed(INT64, of![genDouble(genUint64)]) => "uint64BitsToDouble" Bitcast;
    listed(FP16, of![genInt16(genFloat16)]) => "float16BitsToInt16" Bitcast;
    listed(FP16, of![genUint16(genFloat16)]) => "float16BitsToUint16" Bitcast;
    listed(FP16, of![genFloat16(genInt16)]) => "int16BitsToFloat16" Bitcast;
    listed(FP16, of![genFloat16(genUint16)]) => "uint16BitsToFloat16" Bitcast;
    listed(FP16, of![genInt16(genFloat16)]) => "halfBitsToInt16" Bitcast;
    listed(FP16, of![genUint16(genFloat16)]) => "halfBitsToUint16" Bitcast;
    listed(FP16, of![genFloat16(genInt16)]) => "int16BitsToHalf" Bitcast;
    listed(FP16, of![genFloat16(genUint16)]) => "uint16BitsToHalf" Bitcast;
    listed(PACKING_UNORM, of![uint(vec2)]).returns(High) => "packUnorm2x16" Pack(Unorm16);
    listed(PACKING_UNORM, of![vec2(uint)]).returns(High) => "unpackUnorm2x16" Unpack(Unorm16);
    listed(PACKING, of![uint(vec2)]).returns(High) => "packSnorm2x16" Pack(Snorm16);
    listed(PACKING, of![vec2(uint)]).returns(High) => "unpackSnorm2x16" Unpack(Snorm16);
    listed(PACKING_4X8, of![uint(vec4)]).returns(High) => "packUnorm4x8" Pack(Unorm8);
    listed(PACKING_4X8, of![vec4(uint)]).returns(Medium) => "unpackUnorm4x8" Unpack(Unorm8);
    listed(PACKING_4X8, of![uint(vec4)]).returns(High) => "packSnorm4x8" Pack(Snorm8);
    listed(PACKING_4X8, of![vec4(uint)]).returns(Medium) => "unpackSnorm4x8" Unpack(Snorm8);
    listed(PACKING, of![uint(vec2)]).returns(High) => "packHalf2x16" Pack(Half);
    listed(PACKING, of![vec2(uint)]).returns(Medium) => "unpackHalf2x16" Unpack(Half);
    listed(FP64, of![double(uvec2)]) => "packDouble2x32" Bitcast;
    listed(FP64, of![uvec2(double)]).returns(High) => "unpackDouble2x32" Bitcast;
    listed(INT64, of![int64_t(ivec2)]) => "packInt2x32" Bitcast;
    listed(INT64, of![ivec2(int64_t)]).returns(High) => "unpackInt2x32" Bitcast;
    listed(INT64, of![uint64_t(uvec2)]) => "packUint2x32" Bitcast;
    listed(INT64, of![uvec2(uint64_t)]).returns(High) => "unpackUint2x32" Bitcast;
    listed(FP16, of![uint(f16vec2)]).returns(High) => "packFloat2x16" Bitcast;
    listed(FP16, of![f16vec2(uint)]) => "unpackFloat2x16" Bitcast;
    listed(INT16, of![int(i16vec2)]).returns(High) => "packInt2x16" Bitcast;
    listed(INT16, of![i16vec2(int)]) => "unpackInt2x16" Bitcast;
    listed(INT16, of![uint(u16vec2)]).returns(High) => "packUint2x16" Bitcast;
    listed(INT16, of![u16vec2(uint)]) => "unpackUint2x16" Bitcast;
    listed(INT16, of![int64_t(i16vec4)]) => "packInt4x16" Bitcast;
    listed(INT16, of![i16vec4(int64_t)]) => "unpackInt4x16" Bitcast;
    listed(INT16, of![uint64_t(u16vec4)]) => "packUint4x16" Bitcast;
    listed(INT16, of![u16vec4(uint64_t)]) => "unpackUint4x16" Bitcast;
    listed(REPACKING, of![int16_t(i8vec2), uint16_t(u8vec2)]) => "pack16" Bitcast;
    listed(REPACKING, of![int(i8vec4), uint(u8vec4), int(i16vec2), uint(u16vec2)]).returns(High) => "pack32" Bitcast;
    listed(REPACKING, of![int64_t(i16vec4), uint64_t(u16vec4), int64_t(ivec2), uint64_t(uvec2)]) => "pack64" Bitcast;
    listed(REPACKING, of![i8vec2(int16_t), u8vec2(uint16_t), i8vec4(int), u8vec4(uint)]) => "unpack8" Bitcast;
    listed(REPACKING, of![i16vec2(int), u16vec2(uint), i16vec4(int64_t), u16vec4(uint64_t)]) => "unpack16" Bitcast;
    listed(REPACKING, of![ivec2(int64_t), uvec2(uint64_t)]).returns(High) => "unpack32" Bitcast;
    listed(INTEGER_FUNCTIONS, WITH_CARRY).returns(High) =>
        "uaddCarry" TwoResults(AddCarry), "usubBorrow" TwoResults(SubBorrow);
    listed(INTEGER_FUNCTIONS, of![void(genUint, genUint, genUint.out(), genUint.out())]) =>
        "umulExtended" TwoResults(MulExtended);
    listed(INTEGER_FUNCTIONS, of![void(genInt, genInt, genInt.out(), genInt.out())]) =>
        "imulExtended" TwoResults(MulExtended);
    listed(INTEGER_FUNCTIONS, BIT_EXTRACTION).like_first() => "bitfieldExtract" Math(M::BitfieldExtract);
    listed(INTEGER_FUNCTIONS, BIT_INSERTION) => "bitfieldInsert" Math(M::BitfieldInsert);
    listed(INTEGER_FUNCTIONS, BIT_REVERSAL).returns(High) => "bitfieldReverse" Math(M::BitfieldReverse);
    listed(INTEGER_FUNCTIONS, BIT_POSITION).returns(Low) =>
        "bitCount" Math(M::BitCount), "findLSB" Math(M::FindLsb), "findMSB" Math(M::FindMsb);

    // Geometry, matrices and comparisons
    listed(ALWAYS, of![T(genT) for FLOATS]) => "length" Geometry(G::Length);
    listed(ALWAYS, of![T(genT, genT) for FLOATS]) => "distance" Geometry(G::Distance);
    listed(ALWAYS, of![T(genT, genT) for DOTTED]) => "dot" Geometry(G::Dot);
    listed(ALWAYS, of![vec3T(vec3T, vec3T) for FLOATS]) => "cross" Geometry(G::Cross);
    listed(ALWAYS, UNARY_FLOAT) => "normalize" Geometry(G::Normalize);
    listed(ALWAYS, of![genT(genT, genT, genT) for FLOATS]) => "faceforward" Geometry(G::FaceForward);
    listed(ALWAYS, of![genT(genT, genT) for FLOATS]) => "reflect" Geometry(G::Reflect);
    listed(ALWAYS, of![genT(genT, genT, T) for FLOATS]) => "refract" Geometry(G::Refract);
    listed(FIXED.stages(&[Stage::Vertex]), of![vec4()]) => "ftransform" FixedTransform;
    listed(ALWAYS, of![matT(matT, matT) for FLOATS]) => "matrixCompMult" Math(M::Multiply);
    listed(V120, of![matT(vecT, rowT) for FLOATS]) => "outerProduct" Geometry(G::OuterProduct);
    listed(V120, of![transposedT(matT) for FLOATS]) => "transpose" Geometry(G::Transpose);
    listed(Gate::since(150, 300), of![T(squareT) for FLOATS]) => "determinant" Geometry(G::Determinant);
    listed(Gate::since(140, 300), of![squareT(squareT) for FLOATS]) => "inverse" Geometry(G::Inverse);
    listed(ALWAYS, ORDERING) =>
        "lessThan" Compare(Less), "lessThanEqual" Compare(LessEqual), "greaterThan" Compare(Greater),
        "greaterThanEqual" Compare(GreaterEqual);
    listed(ALWAYS, EQUALITY) => "equal" Compare(Equal), "notEqual" Compare(NotEqual);
    listed(ALWAYS, of![boolean(vecBool)]) => "any" Geometry(G::Any), "all" Geometry(G::All);
    listed(ALWAYS, of![vecBool(vecBool)]) => "not" Math(M::Not);
    listed(NOISE, of![float(genFloat)]) => "noise1" Noise;
    listed(NOISE, of![vec2(genFloat)]) => "noise2" Noise;
    listed(NOISE, of![vec3(genFloat)]) => "noise3" Noise;
    listed(NOISE, of![vec4(genFloat)]) => "noise4" Noise;
    listed(with(&[EXT_YUV_target]), of![vec3(vec3, yuv)]) => "rgb_2_yuv" RgbToYuv, "yuv_2_rgb" YuvToRgb;

    // Texture lookups
    on_image(V130) =>
        "texture" lookup![], "textureProj" lookup![PROJ], "textureLod" lookup![LOD], "textureOffset" lookup![OFFSET],
        "textureProjOffset" lookup![PROJ, OFFSET], "textureLodOffset" lookup![LOD, OFFSET],
        "textureProjLod" lookup![PROJ, LOD], "textureProjLodOffset" lookup![PROJ, LOD, OFFSET],
        "textureGrad" lookup![GRAD], "textureGradOffset" lookup![GRAD, OFFSET], "textureProjGrad" lookup![PROJ, GRAD],
        "textureProjGradOffset" lookup![PROJ, GRAD, OFFSET], "texelFetch" lookup![FETCH],
        "texelFetchOffset" lookup![FETCH, OFFSET];
    on_image(GATHER) => "textureGather" lookup![GATHER], "textureGatherOffset" lookup![GATHER, OFFSET];
    on_image(SHADER_5) => "textureGatherOffsets" lookup![GATHER, OFFSETS];
    on_image(GATHER_LOD) =>
        "textureGatherLodAMD" lookup![GATHER, LOD], "textureGatherLodOffsetAMD" lookup![GATHER, LOD, OFFSET],
        "textureGatherLodOffsetsAMD" lookup![GATHER, LOD, OFFSETS],
        "sparseTextureGatherLodAMD" lookup![SPARSE, GATHER, LOD],
        "sparseTextureGatherLodOffsetAMD" lookup![SPARSE, GATHER, LOD, OFFSET],
        "sparseTextureGatherLodOffsetsAMD" lookup![SPARSE, GATHER, LOD, OFFSETS];
    on_image(SPARSE) =>
        "sparseTextureARB" lookup![SPARSE], "sparseTextureLodARB" lookup![SPARSE, LOD],
        "sparseTextureOffsetARB" lookup![SPARSE, OFFSET], "sparseTextureLodOffsetARB" lookup![SPARSE, LOD, OFFSET],
        "sparseTextureGradARB" lookup![SPARSE, GRAD], "sparseTextureGradOffsetARB" lookup![SPARSE, GRAD, OFFSET],
        "sparseTexelFetchARB" lookup![SPARSE, FETCH], "sparseTexelFetchOffsetARB" lookup![SPARSE, FETCH, OFFSET],
        "sparseTextureGatherARB" lookup![SPARSE, GATHER],
        "sparseTextureGatherOffsetARB" lookup![SPARSE, GATHER, OFFSET],
        "sparseTextureGatherOffsetsARB" lookup![SPARSE, GATHER, OFFSETS];
    on_image(CLAMP) =>
        "textureClampARB" lookup![CLAMP], "textureOffsetClampARB" lookup![OFFSET, CLAMP],
        "textureGradClampARB" lookup![GRAD, CLAMP], "textureGradOffsetClampARB" lookup![GRAD, OFFSET, CLAMP],
        "sparseTextureClampARB" lookup![SPARSE, CLAMP], "sparseTextureOffsetClampARB" lookup![SPARSE, OFFSET, CLAMP],
        "sparseTextureGradClampARB" lookup![SPARSE, GRAD, CLAMP],
        "sparseTextureGradOffsetClampARB" lookup![SPARSE, GRAD, OFFSET, CLAMP];
    listed(SPARSE, of![boolean(int)]) => "sparseTexelsResidentARB" TexelsResident;

    // Lookups that name their sampler
    on(SAMPLER_2D, OLD) => "texture2D" lookup![], "texture2DProj" lookup![PROJ];
    on(SAMPLER_CUBE, OLD) => "textureCube" lookup![];
    on(SAMPLER_3D, OLD_3D) => "texture3D" lookup![], "texture3DProj" lookup![PROJ];
    on(SAMPLER_1D, OLD_DESKTOP) => "texture1D" lookup![], "texture1DProj" lookup![PROJ];
    on(SHADOW_1D, OLD_DESKTOP) => "shadow1D" lookup![], "shadow1DProj" lookup![PROJ];
    on(SHADOW_2D, OLD_DESKTOP) => "shadow2D" lookup![], "shadow2DProj" lookup![PROJ];
    on(SAMPLER_2D, OLD_LOD).or(&OLD.stages(&[Stage::Vertex])) =>
        "texture2DLod" lookup![LOD], "texture2DProjLod" lookup![PROJ, LOD];
    on(SAMPLER_CUBE, OLD_LOD).or(&OLD.stages(&[Stage::Vertex])) => "textureCubeLod" lookup![LOD];
    on(SAMPLER_3D, OLD_LOD).or(&OLD_3D.stages(&[Stage::Vertex])) =>
        "texture3DLod" lookup![LOD], "texture3DProjLod" lookup![PROJ, LOD];
    on(SAMPLER_1D, OLD_LOD).or(&OLD_DESKTOP.stages(&[Stage::Vertex])) =>
        "texture1DLod" lookup![LOD], "texture1DProjLod" lookup![PROJ, LOD];
    on(SHADOW_1D, OLD_LOD).or(&OLD_DESKTOP.stages(&[Stage::Vertex])) =>
        "shadow1DLod" lookup![LOD], "shadow1DProjLod" lookup![PROJ, LOD];
    on(SHADOW_2D, OLD_LOD).or(&OLD_DESKTOP.stages(&[Stage::Vertex])) =>
        "shadow2DLod" lookup![LOD], "shadow2DProjLod" lookup![PROJ, LOD];
    on(SAMPLER_RECT, OLD_RECT) => "texture2DRect" lookup![], "texture2DRectProj" lookup![PROJ];
    on(SHADOW_RECT, OLD_RECT) => "shadow2DRect" lookup![], "shadow2DRectProj" lookup![PROJ];
    on(SAMPLER_1D_ARRAY, OLD_ARRAY) => "texture1DArray" lookup![], "texture1DArrayLod" lookup![LOD];
    on(SAMPLER_2D_ARRAY, OLD_ARRAY) => "texture2DArray" lookup![], "texture2DArrayLod" lookup![LOD];
    on(SHADOW_1D_ARRAY, OLD_ARRAY) => "shadow1DArray" lookup![], "shadow1DArrayLod" lookup![LOD];
    on(SHADOW_2D_ARRAY, OLD_ARRAY) => "shadow2DArray" lookup![];
    on(SAMPLER_1D, ARB_LOD) => "texture1DGradARB" lookup![GRAD], "texture1DProjGradARB" lookup![PROJ, GRAD];
    on(SAMPLER_2D, ARB_LOD) => "texture2DGradARB" lookup![GRAD], "texture2DProjGradARB" lookup![PROJ, GRAD];
    on(SAMPLER_3D, ARB_LOD) => "texture3DGradARB" lookup![GRAD], "texture3DProjGradARB" lookup![PROJ, GRAD];
    on(SHADOW_1D, ARB_LOD) => "shadow1DGradARB" lookup![GRAD], "shadow1DProjGradARB" lookup![PROJ, GRAD];
    on(SHADOW_2D, ARB_LOD) => "shadow2DGradARB" lookup![GRAD], "shadow2DProjGradARB" lookup![PROJ, GRAD];
    on(SAMPLER_RECT, ARB_LOD) => "texture2DRectGradARB" lookup![GRAD], "texture2DRectProjGradARB" lookup![PROJ, GRAD];
    on(SHADOW_RECT, ARB_LOD) => "shadow2DRectGradARB" lookup![GRAD], "shadow2DRectProjGradARB" lookup![PROJ, GRAD];
    on(SAMPLER_CUBE, ARB_LOD) => "textureCubeGradARB" lookup![GRAD];
    on(SAMPLER_2D, EXT_LOD.stages(&[Stage::Fragment])) =>
        "texture2DLodEXT" lookup![LOD], "texture2DProjLodEXT" lookup![PROJ, LOD];
    on(SAMPLER_CUBE, EXT_LOD.stages(&[Stage::Fragment])) => "textureCubeLodEXT" lookup![LOD];
    on(SAMPLER_2D, EXT_LOD) => "texture2DGradEXT" lookup![GRAD], "texture2DProjGradEXT" lookup![PROJ, GRAD];
    on(SAMPLER_CUBE, EXT_LOD) => "textureCubeGradEXT" lookup![GRAD];
    on(SHADOW_2D, old(with(&[EXT_shadow_samplers]))) => "shadow2DEXT" lookup![], "shadow2DProjEXT" lookup![PROJ];
    on(SAMPLER_1D, with(&[EXT_gpu_shader4])) =>
        "texture1DOffset" lookup![OFFSET], "texture1DLodOffset" lookup![LOD, OFFSET], "texture1DGrad" lookup![GRAD],
        "texture1DGradOffset" lookup![GRAD, OFFSET], "texture1DProjOffset" lookup![PROJ, OFFSET],
        "texture1DProjLodOffset" lookup![PROJ, LOD, OFFSET], "texture1DProjGrad" lookup![PROJ, GRAD],
        "texture1DProjGradOffset" lookup![PROJ, GRAD, OFFSET], "texelFetch1D" lookup![FETCH],
        "texelFetch1DOffset" lookup![FETCH, OFFSET];
    on(SAMPLER_2D, with(&[EXT_gpu_shader4])) =>
        "texture2DOffset" lookup![OFFSET], "texture2DLodOffset" lookup![LOD, OFFSET], "texture2DGrad" lookup![GRAD],
        "texture2DGradOffset" lookup![GRAD, OFFSET], "texture2DProjOffset" lookup![PROJ, OFFSET],
        "texture2DProjLodOffset" lookup![PROJ, LOD, OFFSET], "texture2DProjGrad" lookup![PROJ, GRAD],
        "texture2DProjGradOffset" lookup![PROJ, GRAD, OFFSET], "texelFetch2D" lookup![FETCH],
        "texelFetch2DOffset" lookup![FETCH, OFFSET];
    on(SAMPLER_3D, with(&[EXT_gpu_shader4])) =>
        "texture3DOffset" lookup![OFFSET], "texture3DLodOffset" lookup![LOD, OFFSET], "texture3DGrad" lookup![GRAD],
        "texture3DGradOffset" lookup![GRAD, OFFSET], "texture3DProjOffset" lookup![PROJ, OFFSET],
        "texture3DProjLodOffset" lookup![PROJ, LOD, OFFSET], "texture3DProjGrad" lookup![PROJ, GRAD],
        "texture3DProjGradOffset" lookup![PROJ, GRAD, OFFSET], "texelFetch3D" lookup![FETCH],
        "texelFetch3DOffset" lookup![FETCH, OFFSET];
    on(SHADOW_1D, with(&[EXT_gpu_shader4])) =>
        "shadow1DOffset" lookup![OFFSET], "shadow1DLodOffset" lookup![LOD, OFFSET], "shadow1DGrad" lookup![GRAD],
        "shadow1DGradOffset" lookup![GRAD, OFFSET], "shadow1DProjOffset" lookup![PROJ, OFFSET],
        "shadow1DProjLodOffset" lookup![PROJ, LOD, OFFSET], "shadow1DProjGrad" lookup![PROJ, GRAD],
        "shadow1DProjGradOffset" lookup![PROJ, GRAD, OFFSET];
    on(SHADOW_2D, with(&[EXT_gpu_shader4])) =>
        "shadow2DOffset" lookup![OFFSET], "shadow2DLodOffset" lookup![LOD, OFFSET], "shadow2DGrad" lookup![GRAD],
        "shadow2DGradOffset" lookup![GRAD, OFFSET], "shadow2DProjOffset" lookup![PROJ, OFFSET],
        "shadow2DProjLodOffset" lookup![PROJ, LOD, OFFSET], "shadow2DProjGrad" lookup![PROJ, GRAD],
        "shadow2DProjGradOffset" lookup![PROJ, GRAD, OFFSET];
    on(SAMPLER_1D_ARRAY, with(&[EXT_gpu_shader4])) =>
        "texture1DArrayOffset" lookup![OFFSET], "texture1DArrayLodOffset" lookup![LOD, OFFSET],
        "texture1DArrayGrad" lookup![GRAD], "texture1DArrayGradOffset" lookup![GRAD, OFFSET],
        "texelFetch1DArray" lookup![FETCH], "texelFetch1DArrayOffset" lookup![FETCH, OFFSET];
    on(SAMPLER_2D_ARRAY, with(&[EXT_gpu_shader4])) =>
        "texture2DArrayOffset" lookup![OFFSET], "texture2DArrayLodOffset" lookup![LOD, OFFSET],
        "texture2DArrayGrad" lookup![GRAD], "texture2DArrayGradOffset" lookup![GRAD, OFFSET],
        "texelFetch2DArray" lookup![FETCH], "texelFetch2DArrayOffset" lookup![FETCH, OFFSET];
    on(SHADOW_1D_ARRAY, with(&[EXT_gpu_shader4])) =>
        "shadow1DArrayOffset" lookup![OFFSET], "shadow1DArrayLodOffset" lookup![LOD, OFFSET],
        "shadow1DArrayGrad" lookup![GRAD], "shadow1DArrayGradOffset" lookup![GRAD, OFFSET];
    on(SHADOW_2D_ARRAY, with(&[EXT_gpu_shader4])) =>
        "shadow2DArrayOffset" lookup![OFFSET], "shadow2DArrayGrad" lookup![GRAD],
        "shadow2DArrayGradOffset" lookup![GRAD, OFFSET];
    on(SAMPLER_RECT, with(&[EXT_gpu_shader4])) =>
        "texture2DRectOffset" lookup![OFFSET], "texture2DRectGrad" lookup![GRAD],
        "texture2DRectGradOffset" lookup![GRAD, OFFSET], "texture2DRectProjOffset" lookup![PROJ, OFFSET],
        "texture2DRectProjGrad" lookup![PROJ, GRAD], "texture2DRectProjGradOffset" lookup![PROJ, GRAD, OFFSET],
        "texelFetch2DRect" lookup![FETCH], "texelFetch2DRectOffset" lookup![FETCH, OFFSET];
    on(SHADOW_RECT, with(&[EXT_gpu_shader4])) =>
        "shadow2DRectOffset" lookup![OFFSET], "shadow2DRectGrad" lookup![GRAD],
        "shadow2DRectGradOffset" lookup![GRAD, OFFSET], "shadow2DRectProjOffset" lookup![PROJ, OFFSET],
        "shadow2DRectProjGrad" lookup![PROJ, GRAD], "shadow2DRectProjGradOffset" lookup![PROJ, GRAD, OFFSET];
    on(SAMPLER_CUBE, with(&[EXT_gpu_shader4])) => "textureCubeGrad" lookup![GRAD];
    on(SHADOW_CUBE, with(&[EXT_gpu_shader4])) => "shadowCube" lookup![], "shadowCubeGrad" lookup![GRAD];
    on(SAMPLER_BUFFER, with(&[EXT_gpu_shader4])) => "texelFetchBuffer" lookup![FETCH];
    on_image(with(&[EXT_gpu_shader4])) =>
        "textureSize1D" Image(I::TextureSize), "textureSize2D" Image(I::TextureSize),
        "textureSize3D" Image(I::TextureSize), "textureSizeCube" Image(I::TextureSize),
        "textureSize2DRect" Image(I::TextureSize), "textureSizeBuffer" Image(I::TextureSize),
        "textureSize1DArray" Image(I::TextureSize), "textureSize2DArray" Image(I::TextureSize);

    // Queries and images
    on_image(V130) => "textureSize" Image(I::TextureSize);
    on_image(Gate::desktop(430).or(&[ARB_texture_query_levels])) => "textureQueryLevels" Image(I::TextureLevels);
    on_image(SAMPLES) => "textureSamples" Image(I::TextureSamples);
    on_image(QUERY_LOD).or(&COMPUTE_DERIVATIVES) => "textureQueryLod" Image(I::TextureLod);
    on_image(with(&[ARB_texture_query_lod]).stages(&[Stage::Fragment])) => "textureQueryLOD" Image(I::TextureLod);
    on_image(Gate::since(430, 310).or(&[ARB_shader_image_size])) => "imageSize" Image(I::Size);
    on_image(SAMPLES) => "imageSamples" Image(I::Samples);
    on_image(IMAGES) => "imageLoad" Image(I::Load);
    on_image(IMAGES) => "imageStore" Image(I::Store);
    on_image(IMAGE_LOD) => "imageLoadLodAMD" Image(I::LoadLod);
    on_image(IMAGE_LOD) => "imageStoreLodAMD" Image(I::StoreLod);
    on_image(SPARSE) => "sparseImageLoadARB" Image(I::SparseLoad);
    on_image(IMAGE_LOD) => "sparseImageLoadLodAMD" Image(I::SparseLoadLod);
    on_image(IMAGE_ATOMICS) => "imageAtomicAdd" Image(I::Atomic(A::Add));
    on_image(IMAGE_ATOMICS) => "imageAtomicMin" Image(I::Atomic(A::Min));
    on_image(IMAGE_ATOMICS) => "imageAtomicMax" Image(I::Atomic(A::Max));
    on_image(IMAGE_ATOMICS) => "imageAtomicAnd" Image(I::Atomic(A::And));
    on_image(IMAGE_ATOMICS) => "imageAtomicOr" Image(I::Atomic(A::Or));
    on_image(IMAGE_ATOMICS) => "imageAtomicXor" Image(I::Atomic(A::Xor));
    on_image(IMAGE_ATOMICS) => "imageAtomicExchange" Image(I::Atomic(A::Exchange));
    on_image(IMAGE_ATOMICS) => "imageAtomicCompSwap" Image(I::Atomic(A::CompSwap));
    on_image(SCOPES) => "imageAtomicLoad" Image(I::Atomic(A::Load));
    on_image(SCOPES) => "imageAtomicStore" Image(I::Atomic(A::Store));
    on_image(FRAGMENT.only_vulkan()) => "subpassLoad" Image(I::SubpassLoad);

    // Atomics
    listed(COUNTERS, COUNTER).returns(High) => "atomicCounter" Counter(Apply(A::Load));
    atomic(COUNTERS, COUNTER) =>
        "atomicCounterIncrement" Counter(Increment), "atomicCounterDecrement" Counter(Decrement);
    atomic(COUNTER_OPS, COUNTER_OP) =>
        "atomicCounterAdd" Counter(Apply(A::Add)), "atomicCounterSubtract" Counter(Subtract),
        "atomicCounterMin" Counter(Apply(A::Min)), "atomicCounterMax" Counter(Apply(A::Max)),
        "atomicCounterAnd" Counter(Apply(A::And)), "atomicCounterOr" Counter(Apply(A::Or)),
        "atomicCounterXor" Counter(Apply(A::Xor)), "atomicCounterExchange" Counter(Apply(A::Exchange));
    atomic(COUNTER_OPS, COUNTER_SWAP) => "atomicCounterCompSwap" Counter(Apply(A::CompSwap));
    atomic(COUNTER_OPS_ARB, COUNTER_OP) =>
        "atomicCounterAddARB" Counter(Apply(A::Add)), "atomicCounterSubtractARB" Counter(Subtract),
        "atomicCounterMinARB" Counter(Apply(A::Min)), "atomicCounterMaxARB" Counter(Apply(A::Max)),
        "atomicCounterAndARB" Counter(Apply(A::And)), "atomicCounterOrARB" Counter(Apply(A::Or)),
        "atomicCounterXorARB" Counter(Apply(A::Xor)), "atomicCounterExchangeARB" Counter(Apply(A::Exchange));
    atomic(COUNTER_OPS_ARB, COUNTER_SWAP) => "atomicCounterCompSwapARB" Counter(Apply(A::CompSwap));
    atomic(ATOMICS, ATOMIC_ADD) => "atomicAdd" Atomic(A::Add), "atomicExchange" Atomic(A::Exchange);
    atomic(ATOMICS, ATOMIC_MIN_MAX) => "atomicMin" Atomic(A::Min), "atomicMax" Atomic(A::Max);
    atomic(ATOMICS, ATOMIC_BITS) => "atomicAnd" Atomic(A::And), "atomicOr" Atomic(A::Or), "atomicXor" Atomic(A::Xor);
    atomic(ATOMICS, ATOMIC_SWAP) => "atomicCompSwap" Atomic(A::CompSwap);
    atomic(SCOPES, ATOMIC_LOAD) => "atomicLoad" Atomic(A::Load);
    atomic(SCOPES, ATOMIC_STORE) => "atomicStore" Atomic(A::Store);

    // Geometry and fragment shaders
    listed(GEOMETRY, ACTION) => "EmitVertex" EmitVertex, "EndPrimitive" EndPrimitive;
    listed(STREAMS, of![void(int.constant())]) => "EmitStreamVertex" EmitVertex, "EndStreamPrimitive" EndPrimitive;
    derivative(DERIVATIVES, UNARY_SINGLE) =>
        "dFdx" Derivative(X, Either), "dFdy" Derivative(Y, Either), "fwidth" Derivative(Width, Either);
    derivative(DERIVATIVE_CONTROL, UNARY_SINGLE) =>
        "dFdxFine" Derivative(X, Fine), "dFdyFine" Derivative(Y, Fine), "fwidthFine" Derivative(Width, Fine),
        "dFdxCoarse" Derivative(X, Coarse), "dFdyCoarse" Derivative(Y, Coarse),
        "fwidthCoarse" Derivative(Width, Coarse);
    interpolation(INTERPOLATE, of![genT(genT.interpolant()) for SINGLES]) =>
        "interpolateAtCentroid" Interpolate(Centroid);
    interpolation(INTERPOLATE, of![genT(genT.interpolant(), int) for SINGLES]) =>
        "interpolateAtSample" Interpolate(Sample);
    interpolation(INTERPOLATE, of![genT(genT.interpolant(), vec2T) for SINGLES]) =>
        "interpolateAtOffset" Interpolate(Offset);
    interpolation(EXPLICIT_VERTEX, of![genT(genT.interpolant(), uint.constant()) for NUMBERS]) =>
        "interpolateAtVertexAMD" Interpolate(Vertex);
    listed(DEMOTE, of![boolean()]) => "helperInvocationEXT" IsHelperInvocation;

    // Barriers, clocks and logs
    listed(ALWAYS.stages(&[Stage::TessControl, Stage::Compute, Stage::Task, Stage::Mesh]), ACTION) => "barrier" Barrier(B::WorkGroup);
    listed(SCOPES, of![void(scope, scope, scope, scope)]) => "controlBarrier" Barrier(B::Control);
    listed(IMAGES, of![void(), void(scope, scope, scope) if SCOPES]).or(&V430) =>
        "memoryBarrier" fence(Memory::All, V::Device);
    listed(V430.not_vulkan(), ACTION) => "memoryBarrierAtomicCounter" fence(Memory::Counters, V::Device);
    listed(V430, ACTION) =>
        "memoryBarrierBuffer" fence(Memory::Buffers, V::Device), "memoryBarrierImage" fence(Memory::Images, V::Device);
    listed(COMPUTE, ACTION) =>
        "memoryBarrierShared" fence(Memory::Shared, V::Device), "groupMemoryBarrier" fence(Memory::All, V::WorkGroup);
    listed(INTERLOCK, ACTION) => "beginInvocationInterlockARB" BeginInterlock, "endInvocationInterlockARB" EndInterlock;
    listed(with(&[ARB_shader_clock]), of![uint64_t()]) => "clockARB" Clock;
    listed(with(&[ARB_shader_clock]), of![uvec2()]) => "clock2x32ARB" Clock;
    listed(with(&[EXT_shader_realtime_clock]), of![uint64_t()]) => "clockRealtimeEXT" RealtimeClock;
    listed(with(&[EXT_shader_realtime_clock]), of![uvec2()]).returns(High) => "clockRealtime2x32EXT" RealtimeClock;
    listed(with(&[EXT_debug_printf]), ACTION) => "debugPrintfEXT" Printf;
    // A keyword, which takes a value of any type and gives it back.
    listed(with(&[EXT_nonuniform_qualifier]), &[]) => "nonuniformEXT" Nonuniform;

    // Groups of invocations
    group(Gate::desktop(460), POLL) =>
        "anyInvocation" Group(Old::Any), "allInvocations" Group(Old::All), "allInvocationsEqual" Group(Old::AllEqual);
    group(ARB_VOTE, POLL) =>
        "anyInvocationARB" Group(Old::Any), "allInvocationsARB" Group(Old::All),
        "allInvocationsEqualARB" Group(Old::AllEqual);
    group(ARB_BALLOT, of![uint64_t(boolean)]) => "ballotARB" Group(Old::Ballot);
    group(ARB_BALLOT, of![genT(genT, uint) for NUMBERS]) => "readInvocationARB" Group(Old::ReadInvocation);
    group(ARB_BALLOT, REDUCE_AMD) => "readFirstInvocationARB" Group(Old::ReadFirstInvocation);
    listed(SUBGROUP, ACTION) =>
        "subgroupBarrier" Barrier(B::Subgroup), "subgroupMemoryBarrier" fence(Memory::All, V::Subgroup),
        "subgroupMemoryBarrierBuffer" fence(Memory::Buffers, V::Subgroup),
        "subgroupMemoryBarrierImage" fence(Memory::Images, V::Subgroup);
    listed(SUBGROUP.stages(GROUP_STAGES), ACTION) =>
        "subgroupMemoryBarrierShared" fence(Memory::Shared, V::Subgroup);
    group(SUBGROUP, of![boolean()]) => "subgroupElect" Subgroup(S::Elect);
    group(VOTE, POLL) => "subgroupAll" Subgroup(S::All), "subgroupAny" Subgroup(S::Any);
    group(VOTE, of![boolean(genT) for SHARED_ANY]) => "subgroupAllEqual" Subgroup(S::AllEqual);
    group(BALLOT, FROM_INVOCATION) => "subgroupBroadcast" Subgroup(S::Broadcast);
    group(BALLOT, FROM_OTHER) => "subgroupBroadcastFirst" Subgroup(S::BroadcastFirst);
    group(BALLOT, of![uvec4(boolean)]).returns(High) => "subgroupBallot" Subgroup(S::Ballot);
    group(BALLOT, of![boolean(uvec4)]) => "subgroupInverseBallot" Subgroup(S::InverseBallot);
    group(BALLOT, of![boolean(uvec4, uint)]) => "subgroupBallotBitExtract" Subgroup(S::BallotBitExtract);
    group(BALLOT, OF_BALLOT) =>
        "subgroupBallotBitCount" Subgroup(S::BallotBitCount(Reduce)),
        "subgroupBallotInclusiveBitCount" Subgroup(S::BallotBitCount(Inclusive)),
        "subgroupBallotExclusiveBitCount" Subgroup(S::BallotBitCount(Exclusive)),
        "subgroupBallotFindLSB" Subgroup(S::BallotFindLsb), "subgroupBallotFindMSB" Subgroup(S::BallotFindMsb);
    group(SHUFFLE, FROM_INVOCATION) =>
        "subgroupShuffle" Subgroup(S::Shuffle), "subgroupShuffleXor" Subgroup(S::ShuffleXor);
    group(RELATIVE, FROM_INVOCATION) =>
        "subgroupShuffleUp" Subgroup(S::ShuffleUp), "subgroupShuffleDown" Subgroup(S::ShuffleDown);
    group(ROTATE, FROM_INVOCATION) => "subgroupRotate" Subgroup(S::Rotate);
    group(ROTATE, of![genT(genT, uint, uint.constant()) for SHARED_ANY]) =>
        "subgroupClusteredRotate" Subgroup(S::ClusteredRotate);
    group(ARITHMETIC, REDUCE_NUMBERS) =>
        "subgroupAdd" combine(C::Add, Reduce), "subgroupMul" combine(C::Mul, Reduce),
        "subgroupMin" combine(C::Min, Reduce), "subgroupMax" combine(C::Max, Reduce);
    group(ARITHMETIC, REDUCE_BITS) =>
        "subgroupAnd" combine(C::And, Reduce), "subgroupOr" combine(C::Or, Reduce),
        "subgroupXor" combine(C::Xor, Reduce);
    group(ARITHMETIC, REDUCE_NUMBERS) =>
        "subgroupInclusiveAdd" combine(C::Add, Inclusive), "subgroupInclusiveMul" combine(C::Mul, Inclusive),
        "subgroupInclusiveMin" combine(C::Min, Inclusive), "subgroupInclusiveMax" combine(C::Max, Inclusive);
    group(ARITHMETIC, REDUCE_BITS) =>
        "subgroupInclusiveAnd" combine(C::And, Inclusive), "subgroupInclusiveOr" combine(C::Or, Inclusive),
        "subgroupInclusiveXor" combine(C::Xor, Inclusive);
    group(ARITHMETIC, REDUCE_NUMBERS) =>
        "subgroupExclusiveAdd" combine(C::Add, Exclusive), "subgroupExclusiveMul" combine(C::Mul, Exclusive),
        "subgroupExclusiveMin" combine(C::Min, Exclusive), "subgroupExclusiveMax" combine(C::Max, Exclusive);
    group(ARITHMETIC, REDUCE_BITS) =>
        "subgroupExclusiveAnd" combine(C::And, Exclusive), "subgroupExclusiveOr" combine(C::Or, Exclusive),
        "subgroupExclusiveXor" combine(C::Xor, Exclusive);
    group(CLUSTERED, CLUSTER_NUMBERS) =>
        "subgroupClusteredAdd" combine(C::Add, Clustered), "subgroupClusteredMul" combine(C::Mul, Clustered),
        "subgroupClusteredMin" combine(C::Min, Clustered), "subgroupClusteredMax" combine(C::Max, Clustered);
    group(CLUSTERED, CLUSTER_BITS) =>
        "subgroupClusteredAnd" combine(C::And, Clustered), "subgroupClusteredOr" combine(C::Or, Clustered),
        "subgroupClusteredXor" combine(C::Xor, Clustered);
    group(QUAD, FROM_INVOCATION) => "subgroupQuadBroadcast" Subgroup(S::QuadBroadcast);
    group(QUAD, FROM_OTHER) =>
        "subgroupQuadSwapHorizontal" Subgroup(S::QuadSwapHorizontal),
        "subgroupQuadSwapVertical" Subgroup(S::QuadSwapVertical),
        "subgroupQuadSwapDiagonal" Subgroup(S::QuadSwapDiagonal);
    group(AMD_BALLOT, REDUCE_AMD) =>
        "minInvocationsAMD" combine(C::Min, Reduce), "minInvocationsNonUniformAMD" combine(C::Min, Reduce),
        "minInvocationsInclusiveScanAMD" combine(C::Min, Inclusive),
        "minInvocationsInclusiveScanNonUniformAMD" combine(C::Min, Inclusive),
        "minInvocationsExclusiveScanAMD" combine(C::Min, Exclusive),
        "minInvocationsExclusiveScanNonUniformAMD" combine(C::Min, Exclusive),
        "maxInvocationsAMD" combine(C::Max, Reduce), "maxInvocationsNonUniformAMD" combine(C::Max, Reduce),
        "maxInvocationsInclusiveScanAMD" combine(C::Max, Inclusive),
        "maxInvocationsInclusiveScanNonUniformAMD" combine(C::Max, Inclusive),
        "maxInvocationsExclusiveScanAMD" combine(C::Max, Exclusive),
        "maxInvocationsExclusiveScanNonUniformAMD" combine(C::Max, Exclusive),
        "addInvocationsAMD" combine(C::Add, Reduce), "addInvocationsNonUniformAMD" combine(C::Add, Reduce),
        "addInvocationsInclusiveScanAMD" combine(C::Add, Inclusive),
        "addInvocationsInclusiveScanNonUniformAMD" combine(C::Add, Inclusive),
        "addInvocationsExclusiveScanAMD" combine(C::Add, Exclusive),
        "addInvocationsExclusiveScanNonUniformAMD" combine(C::Add, Exclusive);
    group(AMD_BALLOT, of![genT(genT, uvec4.constant()) for NUMBERS]) => "swizzleInvocationsAMD" Group(Old::Swizzle);
    group(AMD_BALLOT, of![genT(genT, uvec3.constant()) for NUMBERS]) =>
        "swizzleInvocationsMaskedAMD" Group(Old::SwizzleMasked);
    group(AMD_BALLOT, of![genT(genT, genT, uint) for NUMBERS]) => "writeInvocationAMD" Group(Old::WriteInvocation);
    group(AMD_BALLOT, of![uint(uint64_t)]) => "mbcntAMD" Group(Old::MaskedBitCount);
}
