//! Statements that chance would seldom write, as [templates](super::template).
//!
//! Each declares `seen`, which is then observed. No input is above 100, and few are above 6.

use super::dialect::Feature::*;
use super::operators::{float, int};
use super::template::Group;
use super::types::Ty;

pub const IDIOMS: &[Group<&str>] = &[
    Group(&[], float, CONSTANT_POSITIONS),
    Group(&[Fragment, Integers], |ty| ty == Ty::VEC4, TEXEL_OFFSETS),
    Group(&[Fragment], float_or_int, DISCARDS),
    Group(&[ArrayInitializers], float_or_int, &["#T pair[2] = #T[2]($T, $T); #T seen = pair[0] - pair[!K];"]),
    Group(&[CommonFunctions], float, &["#T whole; #T seen = modf($T / 4.0, whole) * 4.0; seen += whole * 5.0;"]),
    Group(&[Bitfields], int, OUTPUT_ARGUMENTS),
    Group(
        &[Specialization, SpecializedArrays],
        float_or_int,
        &["#T held[COUNT]; held[COUNT - 1] = $T; #T seen = held[2];"],
    ),
    Group(&[], |ty| ty == Ty::VEC4, LANE_BY_LANE),
    Group(&[Narrow], float, RAISED),
    Group(&[Narrow], |ty| ty == Ty::VEC4, RAISED_LANES),
    Group(&[Fragment, FullPrecision], |ty| ty == Ty::VEC4, THROUGH_THE_OUTPUT),
    Group(&[DeadCode], float_or_int, DEAD_CODE),
    Group(&[DeadCode, AnyIndex], float_or_int, DEAD_INDICES),
    Group(&[DeadCode, AnyIndex, Integers], float_or_int, DEAD_INTEGERS),
    Group(&[DeviceConstants], float, DEVICE_LOOPS),
    Group(&[UnsetReads], float_or_int, UNSET),
    Group(&[UnsetReads], |ty| ty == Ty::VEC4, &["vec4 seen = $T; paint(seen);", "vec4 seen; seen.zx = $2;"]),
    Group(&[Subgroups], float_or_int, SUBGROUPS),
];

fn float_or_int(ty: Ty) -> bool {
    float(ty) || int(ty)
}

const CONSTANT_POSITIONS: &[&str] = &[
    "#T held[!K + 1]; held[0] = floor($T * 0.2578125); held[1] = floor($T / 0.25 * 0.2578125); \
     #T seen = floor(held[0] * 0.2578125) + ceil(held[1] * 0.2578125);",
    "const int unit = !K; #T held[2 * unit]; held[unit] = $T; #T seen = held[1] * float(unit + unit);",
];

const TEXEL_OFFSETS: &[&str] = &[
    "vec4 seen = textureOffset(image, (high_vec2($2) + 0.5) / 4.0, ivec2(!K, -!K)); \
     seen += floor(floats * 0.2578125) + ceil(seen * 0.2578125) + floor($T * 0.2578125) + ceil($T * 0.2578125);",
    "const ivec2 offset = ivec2(2 * !K, !K); vec4 seen = texelFetchOffset(image, $(ivec2) & 1, 0, offset); \
     seen += vec4(offset.xyyx);",
];

const DISCARDS: &[&str] = &[
    "#T seen = $T; if (floats.x > 6.0) seen = lost_#T(seen); if (floats.y > 100.0) seen += lost_#T($T);",
    "#T seen = floats.z > 6.0 ? lost_#T($T) : $T;",
    "#T seen = kept_#T($T) - kept_#T($T);",
    "#T seen = $T; if (floats.w > 6.0) { stop(); seen = $T; }",
];

const OUTPUT_ARGUMENTS: &[&str] = &[
    "#U carry; #T seen = #T(uaddCarry($U, $U, carry)); seen += #T(carry);",
    // Mesa crashes if a factor is the constant 1.
    "#U upper, lower; umulExtended($U + uint(ints.x), $U + uint(ints.y), upper, lower); #T seen = #T(upper ^ lower);",
    "#T seen; #F part = frexp(abs($F) + 1.0, seen); seen += #T(ldexp(part, #T(7)));",
];

const LANE_BY_LANE: &[&str] = &[
    "vec4 seen = $T; seen.x = seen.y + 1.0; seen.y = seen.x + 2.0; seen.z += $(float); seen.w += $(float);",
    "vec4 seen = vec4(abs($(float)) + 1.0, abs($(float)) + 2.0, floor($(float)), floor($(float)));",
    "vec4 seen = $T; seen.w = max(seen.w, 1.0); seen.z = max(seen.z, $(float)); seen.xy = max(seen.xy, 2.0);",
    "mat2 held = $(mat2); held[0] = $2; held[1] = $2; vec4 seen = vec4(held[1], held[0]) + held[0][1];",
    "vec4 seen = $(bool) ? vec4($2, floats.zw) : vec4($2, floats.zw);",
];

/// A literal must not take the precision of the lane beside it.
const RAISED_LANES: &[&str] = &[
    "vec4 seen = $T; seen.x = ($L).x; seen.y = 4099.0; seen.zw = ($L).zw; seen = mod(seen, 16.0);",
    "vec4 seen = $T; seen = mod(vec4(seen.x * 4099.0, seen.y * ($L).y, seen.z * 4099.0, seen.w * 3.0), 16.0);",
];

/// A `highp` variable is all that keeps each product exact.
const RAISED: &[&str] = &[
    "#T held = $L; #T seen = mod(held * 4099.0, 16.0);",
    "#T factor = #T(4099.0); #T seen = mod($L * factor, 16.0);",
    "#T factor = #T(4099.0); #T seen = #T(mod(dot($L, factor), 16.0));",
    "#T factor = #T(4099.0); #T seen = mod(max($L, factor), 16.0);",
    "#T seen = $L; seen *= 4099.0; seen = mod(seen, 16.0);",
];

const THROUGH_THE_OUTPUT: &[&str] = &[
    "result = $T * 4099.0; vec4 seen = mod(result, 16.0);",
    "result = $T; result *= 4099.0; result = mod(result, 16.0); vec4 seen = result;",
];

const DEAD_CODE: &[&str] = &[
    "#T seen = $T; if (floats.x > 100.0) seen = #T(quotient(7, 0));",
    "#T seen = $T; for (int at = 5; at < 6; at++) if (floats.x > 100.0) seen = #T(floats[at]);",
];

const DEAD_INDICES: &[&str] = &[
    "#T seen = element_#T($T, 1); if (floats.x > 100.0) seen = element_#T(seen, 2);",
    "#T seen = $T; if (floats.y > 100.0) seen = element_#T(seen, -1);",
    "#T seen = floats.z > 100.0 ? #T(component(4)) : $T;",
    "#T seen = $T; int at = 2; mat2 held = $(mat2); if (floats.w > 100.0) seen = #T(held[at][0]);",
    "#T seen = $T; if (floats.x > 100.0) seen = #T(component(quotient(1, 0)));",
];

const DEAD_INTEGERS: &[&str] = &[
    "#T seen = $T; if (floats.x > 100.0) seen = #T(previous(0));",
    "#T seen = $T; if (floats.y > 100.0) seen = #T(component(shifted(1, 40)));",
];

/// The first turn is the only one, and no folding can tell its index.
const DEVICE_LOOPS: &[&str] = &["#T seen = $T; #T held[4]; held[0] = seen; held[1] = -seen; held[2] = $T; \
     for (int at = !K; at < 4; at++) { seen += held[at] * held[at / 2] + float(at) + float(at * at); break; }"];

const UNSET: &[&str] = &[
    "#T seen; if ($(bool)) seen = $T;",
    "#T held = $T; #T seen; if (floats.x > 2.0) seen = held + held;",
    "#T seen; for (int at = 0; at < 2; at++) { #T held; if (at == 0) held = $T; seen += held; }",
    "#T seen = $T; maybe_#T($(bool), $T, seen);",
    "#T seen = $T; bump_#T(seen);",
    "#T seen = fresh_#T($T) + fresh_#T($T);",
];

/// What is computed with some lanes running is used with others.
const SUBGROUPS: &[&str] = &[
    "#T held = $T; #T seen; if (gl_LocalInvocationIndex < 3u) seen = subgroupAdd(held); else seen = subgroupAdd(held);",
    "#T held = $T; #T seen; if ($(bool)) { seen = total_#T(held); } else { seen = total_#T(held); }",
    "#T seen = $T; #T held = subgroupAdd($T); if (gl_LocalInvocationIndex < 3u) seen = held;",
    "#T held = subgroupMax($T); #T seen = gl_LocalInvocationIndex > 4u ? held : $T;",
    "#T held = $T; #T seen = subgroupAdd(held); if (gl_LocalInvocationIndex < 3u) seen -= subgroupAdd(held);",
    "#T held = $T; #T seen = held; for (uint at = 0u; at < gl_LocalInvocationIndex; at++) seen += subgroupMax(held);",
    "bool held = subgroupAny($(bool)); #T seen = #T(gl_LocalInvocationIndex < 2u && held);",
];
