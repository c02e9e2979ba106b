//! The table of built-in functions (GLSL 4.60, chapter 8, and the extensions).

use super::Effect::*;
use super::function::{Row, atomic, call, derivative, group, image, interpolation, math, named, texture};
use super::gates::*;
use super::generic::of;
use super::overloads::*;
use super::{Atomic, ImageAccess as A};
use crate::ir::Precision::*;
use crate::language::Extension::*;
use crate::language::Gate;
use crate::language::Stage::*;

super::index::table! {
    /// A built-in function, with all its overloads.
    Builtin, prefix "";

    // Angles and exponentials
    Radians "radians" Degrees "degrees" Sin "sin" Cos "cos" Tan "tan" Asin "asin" Acos "acos"
        = math(ALWAYS, UNARY_SINGLE);
    Atan "atan" = math(ALWAYS, of![genT(genT) for SINGLES, genT(genT, genT) for SINGLES]);
    Sinh "sinh" Cosh "cosh" Tanh "tanh" Asinh "asinh" Acosh "acosh" Atanh "atanh" = math(V130, UNARY_SINGLE);
    Pow "pow" = math(ALWAYS, of![genT(genT, genT) for SINGLES]);
    Exp "exp" Log "log" Exp2 "exp2" Log2 "log2" = math(ALWAYS, UNARY_SINGLE);
    Sqrt "sqrt" Inversesqrt "inversesqrt" = math(ALWAYS, UNARY_FLOAT);

    // Common functions
    Abs "abs" Sign "sign" = math(ALWAYS, UNARY_SIGNED);
    Floor "floor" Ceil "ceil" Fract "fract" = math(ALWAYS, UNARY_FLOAT);
    Trunc "trunc" RoundEven "roundEven" = math(V130, UNARY_FLOAT);
    Round "round" = math(SHADER_4, UNARY_FLOAT);
    Truncate "truncate" = call(Pure, with(&[EXT_gpu_shader4]), UNARY_SINGLE);
    Mod "mod" = math(ALWAYS, of![genT(genT, genT) for FLOATS, vecT(vecT, T) for FLOATS]);
    Modf "modf" = call(Pure, V130, of![genT(genT, genT.out()) for FLOATS]).like_first();
    Min "min" Max "max" = math(ALWAYS, MIN_MAX);
    Min3 "min3" Max3 "max3" Mid3 "mid3" = math(TRINARY, OF_THREE);
    Clamp "clamp" = math(ALWAYS, CLAMPS);
    Mix "mix" = math(ALWAYS, MIXES);
    Step "step" = math(ALWAYS, of![genT(genT, genT) for FLOATS, vecT(T, vecT) for FLOATS]);
    Smoothstep "smoothstep" = math(ALWAYS, of![genT(genT, genT, genT) for FLOATS, vecT(T, T, vecT) for FLOATS]);
    Isnan "isnan" Isinf "isinf" = math(V130, of![genBool(genT) for FLOATS]);
    Fma "fma" = math(SHADER_5, FUSED).or(&FP64);
    Frexp "frexp" = call(Pure, INTEGER_FUNCTIONS, SPLIT_EXPONENT).or(&FP64).returns(High);
    Ldexp "ldexp" = math(INTEGER_FUNCTIONS, JOIN_EXPONENT).or(&FP64).returns(High);

    // Bits of numbers
    FloatBitsToInt "floatBitsToInt" = math(BIT_ENCODING, of![genInt(genFloat)]).returns(High);
    FloatBitsToUint "floatBitsToUint" = math(BIT_ENCODING, of![genUint(genFloat)]).returns(High);
    IntBitsToFloat "intBitsToFloat" = math(BIT_ENCODING, of![genFloat(genInt)]).returns(High);
    UintBitsToFloat "uintBitsToFloat" = math(BIT_ENCODING, of![genFloat(genUint)]).returns(High);
    DoubleBitsToInt64 "doubleBitsToInt64" = math(INT64, of![genInt64(genDouble)]);
    DoubleBitsToUint64 "doubleBitsToUint64" = math(INT64, of![genUint64(genDouble)]);
    Int64BitsToDouble "int64BitsToDouble" = math(INT64, of![genDouble(genInt64)]);
    Uint64BitsToDouble "uint64BitsToDouble" = math(INT64, of![genDouble(genUint64)]);
    Float16BitsToInt16 "float16BitsToInt16" = math(FP16, of![genInt16(genFloat16)]);
    Float16BitsToUint16 "float16BitsToUint16" = math(FP16, of![genUint16(genFloat16)]);
    Int16BitsToFloat16 "int16BitsToFloat16" = math(FP16, of![genFloat16(genInt16)]);
    Uint16BitsToFloat16 "uint16BitsToFloat16" = math(FP16, of![genFloat16(genUint16)]);
    HalfBitsToInt16 "halfBitsToInt16" = math(FP16, of![genInt16(genFloat16)]);
    HalfBitsToUint16 "halfBitsToUint16" = math(FP16, of![genUint16(genFloat16)]);
    Int16BitsToHalf "int16BitsToHalf" = math(FP16, of![genFloat16(genInt16)]);
    Uint16BitsToHalf "uint16BitsToHalf" = math(FP16, of![genFloat16(genUint16)]);
    PackUnorm2x16 "packUnorm2x16" = math(PACKING_UNORM, of![uint(vec2)]).returns(High);
    UnpackUnorm2x16 "unpackUnorm2x16" = math(PACKING_UNORM, of![vec2(uint)]).returns(High);
    PackSnorm2x16 "packSnorm2x16" = math(PACKING, of![uint(vec2)]).returns(High);
    UnpackSnorm2x16 "unpackSnorm2x16" = math(PACKING, of![vec2(uint)]).returns(High);
    PackUnorm4x8 "packUnorm4x8" = math(PACKING_4X8, of![uint(vec4)]).returns(High);
    UnpackUnorm4x8 "unpackUnorm4x8" = math(PACKING_4X8, of![vec4(uint)]).returns(Medium);
    PackSnorm4x8 "packSnorm4x8" = math(PACKING_4X8, of![uint(vec4)]).returns(High);
    UnpackSnorm4x8 "unpackSnorm4x8" = math(PACKING_4X8, of![vec4(uint)]).returns(Medium);
    PackHalf2x16 "packHalf2x16" = math(PACKING, of![uint(vec2)]).returns(High);
    UnpackHalf2x16 "unpackHalf2x16" = math(PACKING, of![vec2(uint)]).returns(Medium);
    PackDouble2x32 "packDouble2x32" = math(FP64, of![double(uvec2)]);
    UnpackDouble2x32 "unpackDouble2x32" = math(FP64, of![uvec2(double)]).returns(High);
    PackInt2x32 "packInt2x32" = math(INT64, of![int64_t(ivec2)]);
    UnpackInt2x32 "unpackInt2x32" = math(INT64, of![ivec2(int64_t)]).returns(High);
    PackUint2x32 "packUint2x32" = math(INT64, of![uint64_t(uvec2)]);
    UnpackUint2x32 "unpackUint2x32" = math(INT64, of![uvec2(uint64_t)]).returns(High);
    PackFloat2x16 "packFloat2x16" = math(FP16, of![uint(f16vec2)]).returns(High);
    UnpackFloat2x16 "unpackFloat2x16" = math(FP16, of![f16vec2(uint)]);
    PackInt2x16 "packInt2x16" = math(INT16, of![int(i16vec2)]).returns(High);
    UnpackInt2x16 "unpackInt2x16" = math(INT16, of![i16vec2(int)]);
    PackUint2x16 "packUint2x16" = math(INT16, of![uint(u16vec2)]).returns(High);
    UnpackUint2x16 "unpackUint2x16" = math(INT16, of![u16vec2(uint)]);
    PackInt4x16 "packInt4x16" = math(INT16, of![int64_t(i16vec4)]);
    UnpackInt4x16 "unpackInt4x16" = math(INT16, of![i16vec4(int64_t)]);
    PackUint4x16 "packUint4x16" = math(INT16, of![uint64_t(u16vec4)]);
    UnpackUint4x16 "unpackUint4x16" = math(INT16, of![u16vec4(uint64_t)]);
    Pack16 "pack16" = math(REPACKING, of![int16_t(i8vec2), uint16_t(u8vec2)]);
    Pack32 "pack32" = math(REPACKING, of![int(i8vec4), uint(u8vec4), int(i16vec2), uint(u16vec2)]).returns(High);
    Pack64 "pack64" = math(REPACKING, of![int64_t(i16vec4), uint64_t(u16vec4), int64_t(ivec2), uint64_t(uvec2)]);
    Unpack8 "unpack8" = math(REPACKING, of![i8vec2(int16_t), u8vec2(uint16_t), i8vec4(int), u8vec4(uint)]);
    Unpack16 "unpack16" = math(REPACKING, of![i16vec2(int), u16vec2(uint), i16vec4(int64_t), u16vec4(uint64_t)]);
    Unpack32 "unpack32" = math(REPACKING, of![ivec2(int64_t), uvec2(uint64_t)]).returns(High);
    UaddCarry "uaddCarry" UsubBorrow "usubBorrow" = call(Pure, INTEGER_FUNCTIONS, WITH_CARRY).returns(High);
    UmulExtended "umulExtended"
        = call(Pure, INTEGER_FUNCTIONS, of![void(genUint, genUint, genUint.out(), genUint.out())]);
    ImulExtended "imulExtended" = call(Pure, INTEGER_FUNCTIONS, of![void(genInt, genInt, genInt.out(), genInt.out())]);
    BitfieldExtract "bitfieldExtract" = math(INTEGER_FUNCTIONS, BIT_EXTRACTION).like_first();
    BitfieldInsert "bitfieldInsert" = math(INTEGER_FUNCTIONS, BIT_INSERTION);
    BitfieldReverse "bitfieldReverse" = math(INTEGER_FUNCTIONS, BIT_REVERSAL).returns(High);
    BitCount "bitCount" FindLSB "findLSB" FindMSB "findMSB" = math(INTEGER_FUNCTIONS, BIT_POSITION).returns(Low);

    // Geometry, matrices and comparisons
    Length "length" = math(ALWAYS, of![T(genT) for FLOATS]);
    Distance "distance" Dot "dot" = math(ALWAYS, of![T(genT, genT) for FLOATS]);
    Cross "cross" = math(ALWAYS, of![vec3T(vec3T, vec3T) for FLOATS]);
    Normalize "normalize" = math(ALWAYS, UNARY_FLOAT);
    Faceforward "faceforward" = math(ALWAYS, of![genT(genT, genT, genT) for FLOATS]);
    Reflect "reflect" = math(ALWAYS, of![genT(genT, genT) for FLOATS]);
    Refract "refract" = math(ALWAYS, of![genT(genT, genT, T) for FLOATS]);
    Ftransform "ftransform" = call(Pure, FIXED.stages(&[Vertex]), of![vec4()]);
    MatrixCompMult "matrixCompMult" = math(ALWAYS, of![matT(matT, matT) for FLOATS]);
    OuterProduct "outerProduct" = math(V120, of![matT(vecT, rowT) for FLOATS]);
    Transpose "transpose" = math(V120, of![transposedT(matT) for FLOATS]);
    Determinant "determinant" = math(Gate::since(150, 300), of![T(squareT) for FLOATS]);
    Inverse "inverse" = math(Gate::since(140, 300), of![squareT(squareT) for FLOATS]);
    LessThan "lessThan" LessThanEqual "lessThanEqual" GreaterThan "greaterThan" GreaterThanEqual "greaterThanEqual"
        = math(ALWAYS, ORDERING);
    Equal "equal" NotEqual "notEqual" = math(ALWAYS, EQUALITY);
    Any "any" All "all" = math(ALWAYS, of![boolean(vecBool)]);
    Not "not" = math(ALWAYS, of![vecBool(vecBool)]);
    Noise1 "noise1" = call(Pure, NOISE, of![float(genFloat)]);
    Noise2 "noise2" = call(Pure, NOISE, of![vec2(genFloat)]);
    Noise3 "noise3" = call(Pure, NOISE, of![vec3(genFloat)]);
    Noise4 "noise4" = call(Pure, NOISE, of![vec4(genFloat)]);
    RgbToYuv "rgb_2_yuv" YuvToRgb "yuv_2_rgb" = call(Pure, with(&[EXT_YUV_target]), of![vec3(vec3, yuv)]);

    // Texture lookups
    Texture "texture" TextureProj "textureProj" TextureLod "textureLod" TextureOffset "textureOffset"
    TextureProjOffset "textureProjOffset" TextureLodOffset "textureLodOffset" TextureProjLod "textureProjLod"
    TextureProjLodOffset "textureProjLodOffset" TextureGrad "textureGrad" TextureGradOffset "textureGradOffset"
    TextureProjGrad "textureProjGrad" TextureProjGradOffset "textureProjGradOffset" TexelFetch "texelFetch"
    TexelFetchOffset "texelFetchOffset" = texture(V130);
    TextureGather "textureGather" TextureGatherOffset "textureGatherOffset" = texture(GATHER);
    TextureGatherOffsets "textureGatherOffsets" = texture(SHADER_5);
    TextureGatherLodAMD "textureGatherLodAMD" TextureGatherLodOffsetAMD "textureGatherLodOffsetAMD"
    TextureGatherLodOffsetsAMD "textureGatherLodOffsetsAMD" SparseTextureGatherLodAMD "sparseTextureGatherLodAMD"
    SparseTextureGatherLodOffsetAMD "sparseTextureGatherLodOffsetAMD"
    SparseTextureGatherLodOffsetsAMD "sparseTextureGatherLodOffsetsAMD" = texture(GATHER_LOD);
    SparseTextureARB "sparseTextureARB" SparseTextureLodARB "sparseTextureLodARB"
    SparseTextureOffsetARB "sparseTextureOffsetARB" SparseTextureLodOffsetARB "sparseTextureLodOffsetARB"
    SparseTextureGradARB "sparseTextureGradARB" SparseTextureGradOffsetARB "sparseTextureGradOffsetARB"
    SparseTexelFetchARB "sparseTexelFetchARB" SparseTexelFetchOffsetARB "sparseTexelFetchOffsetARB"
    SparseTextureGatherARB "sparseTextureGatherARB" SparseTextureGatherOffsetARB "sparseTextureGatherOffsetARB"
    SparseTextureGatherOffsetsARB "sparseTextureGatherOffsetsARB" = texture(SPARSE);
    TextureClampARB "textureClampARB" TextureOffsetClampARB "textureOffsetClampARB"
    TextureGradClampARB "textureGradClampARB" TextureGradOffsetClampARB "textureGradOffsetClampARB"
    SparseTextureClampARB "sparseTextureClampARB" SparseTextureOffsetClampARB "sparseTextureOffsetClampARB"
    SparseTextureGradClampARB "sparseTextureGradClampARB"
    SparseTextureGradOffsetClampARB "sparseTextureGradOffsetClampARB" = texture(CLAMP);
    SparseTexelsResidentARB "sparseTexelsResidentARB" = call(Pure, SPARSE, of![boolean(int)]);

    // Lookups that name their sampler
    Texture2D "texture2D" Texture2DProj "texture2DProj" TextureCube "textureCube" = named(OLD);
    Texture3D "texture3D" Texture3DProj "texture3DProj" = named(OLD_3D);
    Texture1D "texture1D" Texture1DProj "texture1DProj" Shadow1D "shadow1D" Shadow1DProj "shadow1DProj"
    Shadow2D "shadow2D" Shadow2DProj "shadow2DProj" = named(OLD_DESKTOP);
    Texture2DLod "texture2DLod" Texture2DProjLod "texture2DProjLod" TextureCubeLod "textureCubeLod"
        = named(OLD_LOD).or(&OLD.stages(&[Vertex]));
    Texture3DLod "texture3DLod" Texture3DProjLod "texture3DProjLod" = named(OLD_LOD).or(&OLD_3D.stages(&[Vertex]));
    Texture1DLod "texture1DLod" Texture1DProjLod "texture1DProjLod" Shadow1DLod "shadow1DLod"
    Shadow1DProjLod "shadow1DProjLod" Shadow2DLod "shadow2DLod" Shadow2DProjLod "shadow2DProjLod"
        = named(OLD_LOD).or(&OLD_DESKTOP.stages(&[Vertex]));
    Texture2DRect "texture2DRect" Texture2DRectProj "texture2DRectProj" Shadow2DRect "shadow2DRect"
    Shadow2DRectProj "shadow2DRectProj" = named(OLD_RECT);
    Texture1DArray "texture1DArray" Texture1DArrayLod "texture1DArrayLod" Texture2DArray "texture2DArray"
    Texture2DArrayLod "texture2DArrayLod" Shadow1DArray "shadow1DArray" Shadow1DArrayLod "shadow1DArrayLod"
    Shadow2DArray "shadow2DArray" = named(OLD_ARRAY);
    Texture1DGradARB "texture1DGradARB" Texture1DProjGradARB "texture1DProjGradARB" Texture2DGradARB "texture2DGradARB"
    Texture2DProjGradARB "texture2DProjGradARB" Texture3DGradARB "texture3DGradARB"
    Texture3DProjGradARB "texture3DProjGradARB" Shadow1DGradARB "shadow1DGradARB"
    Shadow1DProjGradARB "shadow1DProjGradARB" Shadow2DGradARB "shadow2DGradARB"
    Shadow2DProjGradARB "shadow2DProjGradARB" Texture2DRectGradARB "texture2DRectGradARB"
    Texture2DRectProjGradARB "texture2DRectProjGradARB" Shadow2DRectGradARB "shadow2DRectGradARB"
    Shadow2DRectProjGradARB "shadow2DRectProjGradARB" TextureCubeGradARB "textureCubeGradARB" = named(ARB_LOD);
    Texture2DLodEXT "texture2DLodEXT" Texture2DProjLodEXT "texture2DProjLodEXT" TextureCubeLodEXT "textureCubeLodEXT"
        = named(EXT_LOD.stages(&[Fragment]));
    Texture2DGradEXT "texture2DGradEXT" Texture2DProjGradEXT "texture2DProjGradEXT"
    TextureCubeGradEXT "textureCubeGradEXT" = named(EXT_LOD);
    Shadow2DEXT "shadow2DEXT" Shadow2DProjEXT "shadow2DProjEXT" = named(old(with(&[EXT_shadow_samplers])));
    Texture1DOffset "texture1DOffset" Texture1DLodOffset "texture1DLodOffset" Texture1DGrad "texture1DGrad"
    Texture1DGradOffset "texture1DGradOffset" Texture1DProjOffset "texture1DProjOffset"
    Texture1DProjLodOffset "texture1DProjLodOffset" Texture1DProjGrad "texture1DProjGrad"
    Texture1DProjGradOffset "texture1DProjGradOffset" Texture2DOffset "texture2DOffset"
    Texture2DLodOffset "texture2DLodOffset" Texture2DGrad "texture2DGrad" Texture2DGradOffset "texture2DGradOffset"
    Texture2DProjOffset "texture2DProjOffset" Texture2DProjLodOffset "texture2DProjLodOffset"
    Texture2DProjGrad "texture2DProjGrad" Texture2DProjGradOffset "texture2DProjGradOffset"
    Texture3DOffset "texture3DOffset" Texture3DLodOffset "texture3DLodOffset" Texture3DGrad "texture3DGrad"
    Texture3DGradOffset "texture3DGradOffset" Texture3DProjOffset "texture3DProjOffset"
    Texture3DProjLodOffset "texture3DProjLodOffset" Texture3DProjGrad "texture3DProjGrad"
    Texture3DProjGradOffset "texture3DProjGradOffset" Shadow1DOffset "shadow1DOffset"
    Shadow1DLodOffset "shadow1DLodOffset" Shadow1DGrad "shadow1DGrad" Shadow1DGradOffset "shadow1DGradOffset"
    Shadow1DProjOffset "shadow1DProjOffset" Shadow1DProjLodOffset "shadow1DProjLodOffset"
    Shadow1DProjGrad "shadow1DProjGrad" Shadow1DProjGradOffset "shadow1DProjGradOffset" Shadow2DOffset "shadow2DOffset"
    Shadow2DLodOffset "shadow2DLodOffset" Shadow2DGrad "shadow2DGrad" Shadow2DGradOffset "shadow2DGradOffset"
    Shadow2DProjOffset "shadow2DProjOffset" Shadow2DProjLodOffset "shadow2DProjLodOffset"
    Shadow2DProjGrad "shadow2DProjGrad" Shadow2DProjGradOffset "shadow2DProjGradOffset"
    Texture1DArrayOffset "texture1DArrayOffset" Texture1DArrayLodOffset "texture1DArrayLodOffset"
    Texture1DArrayGrad "texture1DArrayGrad" Texture1DArrayGradOffset "texture1DArrayGradOffset"
    Texture2DArrayOffset "texture2DArrayOffset" Texture2DArrayLodOffset "texture2DArrayLodOffset"
    Texture2DArrayGrad "texture2DArrayGrad" Texture2DArrayGradOffset "texture2DArrayGradOffset"
    Shadow1DArrayOffset "shadow1DArrayOffset" Shadow1DArrayLodOffset "shadow1DArrayLodOffset"
    Shadow1DArrayGrad "shadow1DArrayGrad" Shadow1DArrayGradOffset "shadow1DArrayGradOffset"
    Shadow2DArrayOffset "shadow2DArrayOffset" Shadow2DArrayGrad "shadow2DArrayGrad"
    Shadow2DArrayGradOffset "shadow2DArrayGradOffset" Texture2DRectOffset "texture2DRectOffset"
    Texture2DRectGrad "texture2DRectGrad" Texture2DRectGradOffset "texture2DRectGradOffset"
    Texture2DRectProjOffset "texture2DRectProjOffset" Texture2DRectProjGrad "texture2DRectProjGrad"
    Texture2DRectProjGradOffset "texture2DRectProjGradOffset" Shadow2DRectOffset "shadow2DRectOffset"
    Shadow2DRectGrad "shadow2DRectGrad" Shadow2DRectGradOffset "shadow2DRectGradOffset"
    Shadow2DRectProjOffset "shadow2DRectProjOffset" Shadow2DRectProjGrad "shadow2DRectProjGrad"
    Shadow2DRectProjGradOffset "shadow2DRectProjGradOffset" TextureCubeGrad "textureCubeGrad" ShadowCube "shadowCube"
    ShadowCubeGrad "shadowCubeGrad" TexelFetchBuffer "texelFetchBuffer" TexelFetch1D "texelFetch1D"
    TexelFetch1DOffset "texelFetch1DOffset" TexelFetch2D "texelFetch2D" TexelFetch2DOffset "texelFetch2DOffset"
    TexelFetch3D "texelFetch3D" TexelFetch3DOffset "texelFetch3DOffset" TexelFetch2DRect "texelFetch2DRect"
    TexelFetch2DRectOffset "texelFetch2DRectOffset" TexelFetch1DArray "texelFetch1DArray"
    TexelFetch1DArrayOffset "texelFetch1DArrayOffset" TexelFetch2DArray "texelFetch2DArray"
    TexelFetch2DArrayOffset "texelFetch2DArrayOffset" = named(with(&[EXT_gpu_shader4]));
    TextureSize1D "textureSize1D" TextureSize2D "textureSize2D" TextureSize3D "textureSize3D"
    TextureSizeCube "textureSizeCube" TextureSize2DRect "textureSize2DRect" TextureSizeBuffer "textureSizeBuffer"
    TextureSize1DArray "textureSize1DArray" TextureSize2DArray "textureSize2DArray"
        = image(with(&[EXT_gpu_shader4]), A::TextureSize);

    // Queries and images
    TextureSize "textureSize" = image(V130, A::TextureSize);
    TextureQueryLevels "textureQueryLevels"
        = image(Gate::desktop(430).or(&[ARB_texture_query_levels]), A::TextureLevels);
    TextureSamples "textureSamples" = image(SAMPLES, A::TextureSamples);
    TextureQueryLod "textureQueryLod" = image(QUERY_LOD, A::TextureLod).or(&COMPUTE_DERIVATIVES);
    TextureQueryLOD "textureQueryLOD" = image(with(&[ARB_texture_query_lod]).stages(&[Fragment]), A::TextureLod);
    ImageSize "imageSize" = image(Gate::since(430, 310).or(&[ARB_shader_image_size]), A::Size);
    ImageSamples "imageSamples" = image(SAMPLES, A::Samples);
    ImageLoad "imageLoad" = image(IMAGES, A::Load);
    ImageStore "imageStore" = image(IMAGES, A::Store);
    ImageLoadLodAMD "imageLoadLodAMD" = image(IMAGE_LOD, A::LoadLod);
    ImageStoreLodAMD "imageStoreLodAMD" = image(IMAGE_LOD, A::StoreLod);
    SparseImageLoadARB "sparseImageLoadARB" = image(SPARSE, A::SparseLoad);
    SparseImageLoadLodAMD "sparseImageLoadLodAMD" = image(IMAGE_LOD, A::SparseLoadLod);
    ImageAtomicAdd "imageAtomicAdd" = image(IMAGE_ATOMICS, A::Atomic(Atomic::Add));
    ImageAtomicMin "imageAtomicMin" = image(IMAGE_ATOMICS, A::Atomic(Atomic::Min));
    ImageAtomicMax "imageAtomicMax" = image(IMAGE_ATOMICS, A::Atomic(Atomic::Max));
    ImageAtomicAnd "imageAtomicAnd" = image(IMAGE_ATOMICS, A::Atomic(Atomic::And));
    ImageAtomicOr "imageAtomicOr" = image(IMAGE_ATOMICS, A::Atomic(Atomic::Or));
    ImageAtomicXor "imageAtomicXor" = image(IMAGE_ATOMICS, A::Atomic(Atomic::Xor));
    ImageAtomicExchange "imageAtomicExchange" = image(IMAGE_ATOMICS, A::Atomic(Atomic::Exchange));
    ImageAtomicCompSwap "imageAtomicCompSwap" = image(IMAGE_ATOMICS, A::Atomic(Atomic::CompSwap));
    ImageAtomicLoad "imageAtomicLoad" = image(SCOPES, A::Atomic(Atomic::Load));
    ImageAtomicStore "imageAtomicStore" = image(SCOPES, A::Atomic(Atomic::Store));
    SubpassLoad "subpassLoad" = image(FRAGMENT.only_vulkan(), A::SubpassLoad);

    // Atomics
    AtomicCounter "atomicCounter" = call(ReadsMemory, COUNTERS, COUNTER).returns(High);
    AtomicCounterIncrement "atomicCounterIncrement" AtomicCounterDecrement "atomicCounterDecrement"
        = atomic(COUNTERS, COUNTER);
    AtomicCounterAdd "atomicCounterAdd" AtomicCounterSubtract "atomicCounterSubtract"
    AtomicCounterMin "atomicCounterMin" AtomicCounterMax "atomicCounterMax" AtomicCounterAnd "atomicCounterAnd"
    AtomicCounterOr "atomicCounterOr" AtomicCounterXor "atomicCounterXor" AtomicCounterExchange "atomicCounterExchange"
        = atomic(COUNTER_OPS, COUNTER_OP);
    AtomicCounterCompSwap "atomicCounterCompSwap" = atomic(COUNTER_OPS, COUNTER_SWAP);
    AtomicCounterAddARB "atomicCounterAddARB" AtomicCounterSubtractARB "atomicCounterSubtractARB"
    AtomicCounterMinARB "atomicCounterMinARB" AtomicCounterMaxARB "atomicCounterMaxARB"
    AtomicCounterAndARB "atomicCounterAndARB" AtomicCounterOrARB "atomicCounterOrARB"
    AtomicCounterXorARB "atomicCounterXorARB" AtomicCounterExchangeARB "atomicCounterExchangeARB"
        = atomic(COUNTER_OPS_ARB, COUNTER_OP);
    AtomicCounterCompSwapARB "atomicCounterCompSwapARB" = atomic(COUNTER_OPS_ARB, COUNTER_SWAP);
    AtomicAdd "atomicAdd" AtomicExchange "atomicExchange" = atomic(ATOMICS, ATOMIC_ADD);
    AtomicMin "atomicMin" AtomicMax "atomicMax" = atomic(ATOMICS, ATOMIC_MIN_MAX);
    AtomicAnd "atomicAnd" AtomicOr "atomicOr" AtomicXor "atomicXor" = atomic(ATOMICS, ATOMIC_BITS);
    AtomicCompSwap "atomicCompSwap" = atomic(ATOMICS, ATOMIC_SWAP);
    AtomicLoad "atomicLoad" = atomic(SCOPES, ATOMIC_LOAD);
    AtomicStore "atomicStore" = atomic(SCOPES, ATOMIC_STORE);

    // Geometry and fragment shaders
    EmitVertex "EmitVertex" EndPrimitive "EndPrimitive" = call(Emit, GEOMETRY, ACTION);
    EmitStreamVertex "EmitStreamVertex" EndStreamPrimitive "EndStreamPrimitive"
        = call(Emit, STREAMS, of![void(int.constant())]);
    DFdx "dFdx" DFdy "dFdy" Fwidth "fwidth" = derivative(DERIVATIVES, UNARY_SINGLE);
    DFdxFine "dFdxFine" DFdyFine "dFdyFine" FwidthFine "fwidthFine" DFdxCoarse "dFdxCoarse" DFdyCoarse "dFdyCoarse"
    FwidthCoarse "fwidthCoarse" = derivative(DERIVATIVE_CONTROL, UNARY_SINGLE);
    InterpolateAtCentroid "interpolateAtCentroid"
        = interpolation(INTERPOLATE, of![genT(genT.interpolant()) for SINGLES]);
    InterpolateAtSample "interpolateAtSample"
        = interpolation(INTERPOLATE, of![genT(genT.interpolant(), int) for SINGLES]);
    InterpolateAtOffset "interpolateAtOffset"
        = interpolation(INTERPOLATE, of![genT(genT.interpolant(), vec2T) for SINGLES]);
    InterpolateAtVertexAMD "interpolateAtVertexAMD"
        = interpolation(EXPLICIT_VERTEX, of![genT(genT.interpolant(), uint.constant()) for NUMBERS]);
    HelperInvocationEXT "helperInvocationEXT" = call(ReadsMemory, DEMOTE, of![boolean()]);

    // Barriers, clocks and logs
    Barrier "barrier" = call(Barrier, ALWAYS.stages(&[TessControl, Compute]), ACTION);
    ControlBarrier "controlBarrier" = call(Barrier, SCOPES, of![void(scope, scope, scope, scope)]);
    MemoryBarrier "memoryBarrier" = call(Barrier, IMAGES, of![void(), void(scope, scope, scope) if SCOPES]).or(&V430);
    MemoryBarrierAtomicCounter "memoryBarrierAtomicCounter" = call(Barrier, V430.not_vulkan(), ACTION);
    MemoryBarrierBuffer "memoryBarrierBuffer" MemoryBarrierImage "memoryBarrierImage" = call(Barrier, V430, ACTION);
    MemoryBarrierShared "memoryBarrierShared" GroupMemoryBarrier "groupMemoryBarrier" = call(Barrier, COMPUTE, ACTION);
    BeginInvocationInterlockARB "beginInvocationInterlockARB" EndInvocationInterlockARB "endInvocationInterlockARB"
        = call(Barrier, INTERLOCK, ACTION);
    ClockARB "clockARB" = call(Barrier, with(&[ARB_shader_clock]), of![uint64_t()]);
    Clock2x32ARB "clock2x32ARB" = call(Barrier, with(&[ARB_shader_clock]), of![uvec2()]);
    ClockRealtimeEXT "clockRealtimeEXT" = call(Barrier, with(&[EXT_shader_realtime_clock]), of![uint64_t()]);
    ClockRealtime2x32EXT "clockRealtime2x32EXT"
        = call(Barrier, with(&[EXT_shader_realtime_clock]), of![uvec2()]).returns(High);
    DebugPrintf "debugPrintfEXT" = call(WritesMemory, with(&[EXT_debug_printf]), ACTION);

    // A keyword, which takes a value of any type and gives it back.
    Nonuniform "nonuniformEXT" = call(Pure, with(&[EXT_nonuniform_qualifier]), &[]);

    // Groups of invocations
    AnyInvocation "anyInvocation" AllInvocations "allInvocations" AllInvocationsEqual "allInvocationsEqual"
        = group(Gate::desktop(460), POLL);
    AnyInvocationARB "anyInvocationARB" AllInvocationsARB "allInvocationsARB"
    AllInvocationsEqualARB "allInvocationsEqualARB" = group(ARB_VOTE, POLL);
    BallotARB "ballotARB" = group(ARB_BALLOT, of![uint64_t(boolean)]);
    ReadInvocationARB "readInvocationARB" = group(ARB_BALLOT, of![genT(genT, uint) for NUMBERS]);
    ReadFirstInvocationARB "readFirstInvocationARB" = group(ARB_BALLOT, REDUCE_AMD);
    SubgroupBarrier "subgroupBarrier" SubgroupMemoryBarrier "subgroupMemoryBarrier"
    SubgroupMemoryBarrierBuffer "subgroupMemoryBarrierBuffer" SubgroupMemoryBarrierImage "subgroupMemoryBarrierImage"
        = call(Barrier, SUBGROUP, ACTION);
    SubgroupMemoryBarrierShared "subgroupMemoryBarrierShared" = call(Barrier, SUBGROUP.stages(&[Compute]), ACTION);
    SubgroupElect "subgroupElect" = group(SUBGROUP, of![boolean()]);
    SubgroupAll "subgroupAll" SubgroupAny "subgroupAny" = group(VOTE, POLL);
    SubgroupAllEqual "subgroupAllEqual" = group(VOTE, of![boolean(genT) for SHARED_ANY]);
    SubgroupBroadcast "subgroupBroadcast" = group(BALLOT, FROM_INVOCATION);
    SubgroupBroadcastFirst "subgroupBroadcastFirst" = group(BALLOT, FROM_OTHER);
    SubgroupBallot "subgroupBallot" = group(BALLOT, of![uvec4(boolean)]).returns(High);
    SubgroupInverseBallot "subgroupInverseBallot" = group(BALLOT, of![boolean(uvec4)]);
    SubgroupBallotBitExtract "subgroupBallotBitExtract" = group(BALLOT, of![boolean(uvec4, uint)]);
    SubgroupBallotBitCount "subgroupBallotBitCount" SubgroupBallotInclusiveBitCount "subgroupBallotInclusiveBitCount"
    SubgroupBallotExclusiveBitCount "subgroupBallotExclusiveBitCount" SubgroupBallotFindLSB "subgroupBallotFindLSB"
    SubgroupBallotFindMSB "subgroupBallotFindMSB" = group(BALLOT, OF_BALLOT);
    SubgroupShuffle "subgroupShuffle" SubgroupShuffleXor "subgroupShuffleXor" = group(SHUFFLE, FROM_INVOCATION);
    SubgroupShuffleUp "subgroupShuffleUp" SubgroupShuffleDown "subgroupShuffleDown" = group(RELATIVE, FROM_INVOCATION);
    SubgroupRotate "subgroupRotate" = group(ROTATE, FROM_INVOCATION);
    SubgroupClusteredRotate "subgroupClusteredRotate"
        = group(ROTATE, of![genT(genT, uint, uint.constant()) for SHARED_ANY]);
    SubgroupAdd "subgroupAdd" SubgroupMul "subgroupMul" SubgroupMin "subgroupMin" SubgroupMax "subgroupMax"
        = group(ARITHMETIC, REDUCE_NUMBERS);
    SubgroupAnd "subgroupAnd" SubgroupOr "subgroupOr" SubgroupXor "subgroupXor" = group(ARITHMETIC, REDUCE_BITS);
    SubgroupInclusiveAdd "subgroupInclusiveAdd" SubgroupInclusiveMul "subgroupInclusiveMul"
    SubgroupInclusiveMin "subgroupInclusiveMin" SubgroupInclusiveMax "subgroupInclusiveMax"
        = group(ARITHMETIC, REDUCE_NUMBERS);
    SubgroupInclusiveAnd "subgroupInclusiveAnd" SubgroupInclusiveOr "subgroupInclusiveOr"
    SubgroupInclusiveXor "subgroupInclusiveXor" = group(ARITHMETIC, REDUCE_BITS);
    SubgroupExclusiveAdd "subgroupExclusiveAdd" SubgroupExclusiveMul "subgroupExclusiveMul"
    SubgroupExclusiveMin "subgroupExclusiveMin" SubgroupExclusiveMax "subgroupExclusiveMax"
        = group(ARITHMETIC, REDUCE_NUMBERS);
    SubgroupExclusiveAnd "subgroupExclusiveAnd" SubgroupExclusiveOr "subgroupExclusiveOr"
    SubgroupExclusiveXor "subgroupExclusiveXor" = group(ARITHMETIC, REDUCE_BITS);
    SubgroupClusteredAdd "subgroupClusteredAdd" SubgroupClusteredMul "subgroupClusteredMul"
    SubgroupClusteredMin "subgroupClusteredMin" SubgroupClusteredMax "subgroupClusteredMax"
        = group(CLUSTERED, CLUSTER_NUMBERS);
    SubgroupClusteredAnd "subgroupClusteredAnd" SubgroupClusteredOr "subgroupClusteredOr"
    SubgroupClusteredXor "subgroupClusteredXor" = group(CLUSTERED, CLUSTER_BITS);
    SubgroupQuadBroadcast "subgroupQuadBroadcast" = group(QUAD, FROM_INVOCATION);
    SubgroupQuadSwapHorizontal "subgroupQuadSwapHorizontal" SubgroupQuadSwapVertical "subgroupQuadSwapVertical"
    SubgroupQuadSwapDiagonal "subgroupQuadSwapDiagonal" = group(QUAD, FROM_OTHER);
    MinInvocationsAMD "minInvocationsAMD" MinInvocationsNonUniformAMD "minInvocationsNonUniformAMD"
    MinInvocationsInclusiveScanAMD "minInvocationsInclusiveScanAMD"
    MinInvocationsInclusiveScanNonUniformAMD "minInvocationsInclusiveScanNonUniformAMD"
    MinInvocationsExclusiveScanAMD "minInvocationsExclusiveScanAMD"
    MinInvocationsExclusiveScanNonUniformAMD "minInvocationsExclusiveScanNonUniformAMD"
    MaxInvocationsAMD "maxInvocationsAMD" MaxInvocationsNonUniformAMD "maxInvocationsNonUniformAMD"
    MaxInvocationsInclusiveScanAMD "maxInvocationsInclusiveScanAMD"
    MaxInvocationsInclusiveScanNonUniformAMD "maxInvocationsInclusiveScanNonUniformAMD"
    MaxInvocationsExclusiveScanAMD "maxInvocationsExclusiveScanAMD"
    MaxInvocationsExclusiveScanNonUniformAMD "maxInvocationsExclusiveScanNonUniformAMD"
    AddInvocationsAMD "addInvocationsAMD" AddInvocationsNonUniformAMD "addInvocationsNonUniformAMD"
    AddInvocationsInclusiveScanAMD "addInvocationsInclusiveScanAMD"
    AddInvocationsInclusiveScanNonUniformAMD "addInvocationsInclusiveScanNonUniformAMD"
    AddInvocationsExclusiveScanAMD "addInvocationsExclusiveScanAMD"
    AddInvocationsExclusiveScanNonUniformAMD "addInvocationsExclusiveScanNonUniformAMD" = group(AMD_BALLOT, REDUCE_AMD);
    SwizzleInvocationsAMD "swizzleInvocationsAMD" = group(AMD_BALLOT, of![genT(genT, uvec4.constant()) for NUMBERS]);
    SwizzleInvocationsMaskedAMD "swizzleInvocationsMaskedAMD"
        = group(AMD_BALLOT, of![genT(genT, uvec3.constant()) for NUMBERS]);
    WriteInvocationAMD "writeInvocationAMD" = group(AMD_BALLOT, of![genT(genT, genT, uint) for NUMBERS]);
    MbcntAMD "mbcntAMD" = group(AMD_BALLOT, of![uint(uint64_t)]);
}
