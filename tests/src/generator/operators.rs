//! The operators and built-in functions that are exact on whole numbers, as [templates](super::template).
//!
//! 4099 and 40001 take a value beyond half precision, so that a low precision shows in the result.

use Growth::*;

use super::dialect::Feature::*;
use super::template::Group;
use super::types::{Kind, Ty};

/// How the bound of a result follows from those of its operands.
#[derive(Clone, Copy)]
pub enum Growth {
    Largest,
    Sum,
    /// A product of two, or a sum of up to four such.
    Product,
    /// What is left of a product with a large constant, which is below 16.
    Residue,
    AtMost(u32),
}

type Row = (&'static str, Growth);

pub const OPERATIONS: &[Group<Row>] = &[
    // Twice, since most code is arithmetic.
    Group(&[], number, ARITHMETIC),
    Group(&[], number, ARITHMETIC),
    Group(&[], any_float, FLOAT),
    Group(&[], |ty| any_float(ty) && scalar(ty), &[("dot($3, $3)", Product), ("cross($3, $3).y", Product)]),
    Group(&[], |ty| float(ty) && !scalar(ty), &[("($M * $T)", Product), ("($T * $M)", Product)]),
    Group(&[CommonFunctions], any_float, ROUNDING),
    Group(&[CommonFunctions], |ty| number(ty) && !any_float(ty), &[("min($T, $T)", Largest), ("max($T, $S)", Largest)]),
    Group(&[], float, &[("floor($T * 0.2578125)", Largest), ("#T($G)", Largest), ("#T(#I(mod($F, 8.0)))", AtMost(8))]),
    Group(&[Masks], float, &[("#T($(int) & 15)", AtMost(15))]),
    Group(&[Integers], wide_float, &[("#T($Z & #Z(15))", AtMost(15)), ("#T($U % 7u)", AtMost(6)), ("#T($G)", Largest)]),
    Group(&[], int, &[("#T($F)", Largest), ("#T($F / 2.0)", Largest)]),
    Group(
        &[Masks],
        |ty| ty == Ty::INT,
        &[("(abs($T & 255) % 5)", AtMost(4)), ("($T >> 2)", Largest), ("(($T & 7) << 3)", AtMost(56))],
    ),
    Group(&[Integers], integer, BITS),
    Group(&[Integers], integer, BITS),
    Group(&[], |ty| ty == Ty::BOOL, BOOL_SCALAR),
    Group(&[], |ty| matches!(ty, Ty::Vector(Kind::Bool, 2..)), BOOL_VECTOR),
    Group(&[], matrix, MATRIX),
    Group(&[MatrixFunctions], matrix, MATRIX_FUNCTIONS),
    Group(
        &[Conversions],
        float,
        &[("($T + #I(mod($F, 8.0)))", Product), ("($T * 2)", Product), ("max($T, 1)", Largest)],
    ),
    Group(&[Rounding], wide_float, INEXACT),
    Group(&[Rounding], float, INEXACT_FUNCTIONS),
    Group(&[FloatBits], float, FLOAT_BITS),
    Group(&[Bitfields], |ty| is(ty, |kind| matches!(kind, Kind::Int | Kind::Uint)), BITFIELDS),
    Group(
        &[Specialization],
        float,
        &[("($T * GAIN)", Product), ("#T(TINT.xyzx)", AtMost(3)), ("#T(TWICE)", AtMost(6))],
    ),
    // Precision.
    Group(&[], float, &[("mod($T * 4099.0, 16.0)", Residue), ("scale_#T($T)", Residue)]),
    Group(&[Narrow], float, RAISED_FLOAT),
    Group(&[Narrow, Integers], int, &[("(high_#T($L) * 40001)", Largest), ("($L * (ints.x * 40001))", Largest)]),
    Group(&[], narrow, &[("low_#T(#T(mod(#F(high_#T($L)), 16.0)))", Residue), ("low_#T($T)", Largest)]),
    Group(&[FullPrecision], narrow, &[("#T(mod(#F($T) * 4099.0, 16.0))", Residue)]),
    Group(&[Narrow, FullPrecision], float, &[("mod($L * 4099.0, 16.0)", Residue)]),
    Group(&[Narrow, FullPrecision, Integers], int, &[("($L * 40001)", Largest)]),
    // The built-ins whose results are narrow in ES.
    Group(&[Fragment], narrow, &[("#T(gl_FragCoord.x * 2.0)", AtMost(1)), (LOOKUP, AtMost(1)), (LOOKUP, AtMost(1))]),
    Group(&[Packing], narrow, &[("#T(unpackHalf2x16(packHalf2x16(high_vec2($(vec2)))).xyxy)", Largest)]),
    Group(&[Bitfields], narrow, NARROW_BITFIELDS),
    // Sized types.
    Group(&[SizedTypes], |ty| number(ty) && !narrow(ty), &[("($T + $X)", Sum), ("($X * $T)", Product)]),
    Group(&[SizedTypes], |ty| integer(ty) && scalar(ty), SIZED_OVERLOADS),
    Group(&[SizedTypes], |ty| integer(ty) && scalar(ty), SIZED_PACKING),
    // Subgroups.
    Group(&[Subgroups], |ty| float(ty) || int(ty), SUBGROUP_NUMBER),
    Group(&[Subgroups], |ty| is(ty, |kind| matches!(kind, Kind::Int | Kind::Uint)), SUBGROUP_BITS),
    Group(&[Subgroups], |ty| ty == Ty::BOOL, SUBGROUP_VOTES),
    // References.
    Group(&[], |ty| ty == Ty::Reference, REFERENCE),
    Group(&[References], |ty| ty == Ty::INT, &[("int($R - $R)", Largest), ("int(uint64_t($R) - HEAP)", Largest)]),
];

fn is(ty: Ty, test: impl Fn(Kind) -> bool) -> bool {
    matches!(ty, Ty::Vector(kind, _) if test(kind))
}

fn number(ty: Ty) -> bool {
    is(ty, |kind| kind != Kind::Bool)
}

fn any_float(ty: Ty) -> bool {
    is(ty, Kind::is_float)
}

fn wide_float(ty: Ty) -> bool {
    any_float(ty) && !narrow(ty)
}

fn integer(ty: Ty) -> bool {
    is(ty, Kind::is_integer) && !narrow(ty)
}

fn narrow(ty: Ty) -> bool {
    is(ty, Kind::is_narrow)
}

pub fn float(ty: Ty) -> bool {
    is(ty, |kind| kind == Kind::Float)
}

pub fn int(ty: Ty) -> bool {
    is(ty, |kind| kind == Kind::Int)
}

fn scalar(ty: Ty) -> bool {
    matches!(ty, Ty::Vector(_, 1))
}

fn matrix(ty: Ty) -> bool {
    matches!(ty, Ty::Matrix(_))
}

const ARITHMETIC: &[Row] = &[
    ("($T + $T)", Sum),
    ("($T - $T)", Sum),
    ("($T * $T)", Product),
    ("($S * $T)", Product),
    ("($T + $S)", Sum),
    ("($S - $T)", Sum),
    ("(-$T)", Largest),
    ("(+$T)", Largest),
    ("($T * #T(1))", Largest),
    ("($S * #T(1))", Largest),
    ("(#T(0) + $S)", Largest),
    ("(#T(0) - $T)", Largest),
    ("($T * #S(0))", Largest),
    ("($T / #S(1))", Largest),
    ("#T($B)", AtMost(1)),
];

const FLOAT: &[Row] = &[
    ("abs($T)", Largest),
    ("sign($T)", AtMost(1)),
    ("min($T, $T)", Largest),
    ("max($T, $S)", Largest),
    ("clamp($T, -'2, '5)", AtMost(5)),
    ("floor($T / '2)", Largest),
    ("ceil($T * '0.25)", Largest),
    ("(fract($T / '4) * '4)", AtMost(4)),
    ("('3 / '2 * ('2 * $T))", Product),
    ("mod($T, '8)", AtMost(8)),
    ("step($T, $T)", AtMost(1)),
    ("mix($T, $T, #T($B))", Largest),
];

const ROUNDING: &[Row] = &[("trunc($T / '4)", Largest), ("roundEven($T / '2)", Largest), ("mix($T, $T, $B)", Largest)];

/// What algebra would simplify, and the constants that the compiler has to fold as the program would compute them.
const INEXACT: &[Row] = &[
    ("(ROUNDS ? $T + '0.1 - '0.1 : @0)", Largest),
    ("(ROUNDS ? '0.3 * ($T * '3) : @0)", Largest),
    ("(ROUNDS ? $T / '3 : @0)", Largest),
    ("(ROUNDS ? $T / '10 * '10 : @0)", Largest),
    ("(ROUNDS ? -('0.7 - $T) + '0 : @0)", Largest),
    ("(ROUNDS ? mix($T, #T(0.3), '0) : @0)", Largest),
    ("(ROUNDS ? mix(#T(0.3), $T, '0.9) : @0)", Largest),
    ("(ROUNDS ? smoothstep(-'1.1, '7, $T) : @0)", Largest),
    ("(ROUNDS ? normalize($T) : @0)", Largest),
    ("(ROUNDS ? reflect($T, #T(0.3)) : @0)", Largest),
    ("(ROUNDS ? mod($T, '0.7) : @0)", Largest),
    ("(ROUNDS ? sqrt(abs($T)) * inversesqrt('3) : @0)", Largest),
];

const INEXACT_FUNCTIONS: &[Row] = &[
    ("(ROUNDS ? sin($T) * cos(0.7) : @0)", Largest),
    ("(ROUNDS ? atan($T, #T(1.3)) : @0)", Largest),
    ("(ROUNDS ? pow(abs($T), #T(1)) : @0)", Largest),
    ("(ROUNDS ? pow(abs($T), #T(0.5)) : @0)", Largest),
    ("(ROUNDS ? pow(fract($T * 0.3), #T(2)) : @0)", Largest),
    ("(ROUNDS ? log2(exp2(clamp($T, -9.0, 9.0))) : @0)", Largest),
    ("(ROUNDS ? degrees(radians($T)) : @0)", Largest),
    ("(ROUNDS ? #T(length($T * 0.3)) : @0)", Largest),
];

const BITS: &[Row] = &[
    ("($T & $T)", Largest),
    ("($T | $S)", Largest),
    ("($T ^ $T)", Largest),
    ("(~$T)", Largest),
    ("($T << ($I & !W))", Largest),
    ("($T >> ($U & !Wu))", Largest),
    ("(($T & '127) / (($T & '3) + '1))", Largest),
    ("(($T & '127) % '5)", Largest),
    ("#T($Z)", Largest),
    ("#T($U)", Largest),
    ("#T(#U(abs($F)))", Largest),
    ("#T(#I($G))", Largest),
];

const BOOL_SCALAR: &[Row] = &[
    ("($N < $N)", Largest),
    ("($N > $N)", Largest),
    ("($N <= $N)", Largest),
    ("($N >= $N)", Largest),
    ("($F < $F)", Largest),
    ("($I > $I)", Largest),
    ("($A == $A)", Largest),
    ("($A != $A)", Largest),
    ("(!$T)", Largest),
    ("(!($N < $N))", Largest),
    ("($T ^^ $T)", Largest),
    ("bool($N)", Largest),
    ("any($3)", Largest),
    ("all(lessThan($V, $V))", Largest),
];

const BOOL_VECTOR: &[Row] =
    &[("lessThan($F, $F)", Largest), ("equal($I, $I)", Largest), ("not($T)", Largest), ("#T($F)", Largest)];

const MATRIX: &[Row] = &[
    ("($T * $T)", Product),
    ("($T + $T)", Sum),
    ("($T - $S)", Sum),
    ("($S * $T)", Product),
    ("($T * #T(1))", Largest),
    ("(-$T)", Largest),
    ("#T($S)", Largest),
    ("matrixCompMult($T, $T)", Product),
];

const MATRIX_FUNCTIONS: &[Row] =
    &[("transpose($T)", Largest), ("outerProduct($C, $C)", Product), ("#T(mat4($T))", Largest)];

/// Each avoids the bits of a zero, whose sign is not defined.
const FLOAT_BITS: &[Row] =
    &[("intBitsToFloat(floatBitsToInt($T))", Largest), ("#T(floatBitsToUint($T + 0.5) >> 20 & 15u)", AtMost(15))];

const BITFIELDS: &[Row] = &[
    // Mesa takes a constant for `mediump` here.
    ("bitfieldExtract(high_#T($T), $(int) & 15, 5)", Largest),
    // Mesa computes it at `mediump` if both values are literals.
    ("bitfieldInsert($T | #T(ints.x & 0), $T, 3, $(int) & 15)", Largest),
    ("bitfieldReverse($T)", Largest),
];

/// Each has a `highp` operand, or passes through a `highp` parameter or result.
const RAISED_FLOAT: &[Row] = &[
    ("mod(high_#T($L) * 4099.0, 16.0)", Residue),
    ("mod(raise_#T($L) * 4099.0, 16.0)", Residue),
    ("mod($L * high_float(4099.0), 16.0)", Residue),
    ("mod($L * (floats.x + 4099.0), 16.0)", Residue),
    ("scale_#T($L)", Residue),
];

const LOOKUP: &str = "#T(texture(image, (high_vec2($(vec2)) + 0.5) / 4.0))";

const NARROW_BITFIELDS: &[Row] = &[
    ("#T(bitCount(high_#U($U)))", AtMost(32)),
    ("#T(findMSB(high_#I($I)))", AtMost(32)),
    ("#T(findLSB(high_#U($U)))", AtMost(32)),
    // No fifteenth of a byte is near a half.
    ("#T(floor(unpackUnorm4x8(high_uint($(uint))) * 15.0 + 0.5))", AtMost(15)),
];

/// Calls whose arguments fit no overload exactly. glslang does not convert the argument of `bitCount` or `findMSB`.
const SIZED_OVERLOADS: &[Row] = &[
    ("#T(by_sign($O))", Largest),
    ("#T(by_size($O))", Largest),
    ("#T(by_length($O))", Largest),
    ("#T(by_length($(uint)))", Largest),
    ("#T(by_class($O))", Largest),
    ("#T(by_class($(float16_t)))", Largest),
    ("#T(by_width($(float16_t)))", Largest),
    ("#T(by_width($(int64_t)))", Largest),
    ("#T(bitfieldExtract($O, 0, 2))", Largest),
    ("#T(max($O, $(int)))", Largest),
];

const SIZED_PACKING: &[Row] = &[
    ("#T(pack16($(u8vec2)))", Largest),
    ("#T(pack32($(i16vec2)))", Largest),
    ("#T(pack64($(uvec2)))", Largest),
    ("#T(unpack8($(uint)).z)", Largest),
    ("#T(unpack16($(int)).y)", Largest),
    ("#T(unpack32($(uint64_t)).y)", Largest),
    ("#T(float16BitsToUint16(abs($(float16_t)) + 1.0hf))", Largest),
];

/// A sum over eight lanes is within the bound of a product.
const SUBGROUP_NUMBER: &[Row] = &[
    ("subgroupAdd($T)", Product),
    ("subgroupInclusiveAdd($T)", Product),
    ("subgroupExclusiveAdd($T)", Product),
    ("total_#T($T)", Product),
    ("subgroupMin($T)", Largest),
    ("subgroupMax($T)", Largest),
    ("subgroupBroadcastFirst($T)", Largest),
    ("subgroupShuffle($T, subgroupBallotFindMSB(subgroupBallot(true)))", Largest),
    ("odd_#T(subgroupMax($T), $T)", Largest),
    ("($(bool) ? subgroupAdd($T) : subgroupAdd(@1))", Product),
];

const SUBGROUP_BITS: &[Row] = &[
    ("subgroupXor($T)", Largest),
    ("subgroupOr($T)", Largest),
    ("#T(subgroupBallot($(bool)).x)", Largest),
    ("#T(subgroupBallotBitCount(subgroupBallot(true)))", Largest),
];

const SUBGROUP_VOTES: &[Row] = &[
    ("subgroupAny($T)", Largest),
    ("subgroupAll($T)", Largest),
    ("subgroupAllEqual($I)", Largest),
    ("subgroupElect()", Largest),
    ("(gl_LocalInvocationIndex < 3u)", Largest),
];

const REFERENCE: &[Row] = &[
    ("Node(HEAP + uint64_t($I & 3) * 48ul)", Largest),
    ("(Node(HEAP) + ($I & 3))", Largest),
    ("Node(HEAP)[$I & 3]", Largest),
    ("($T + 2 - 2)", Largest),
    ("Node(uint64_t($T))", Largest),
    ("Node(uvec2($T))", Largest),
    ("Node(Word($T))", Largest),
    ("follow($T, $T)", Largest),
];
