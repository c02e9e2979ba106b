//! Each polyfill gives what the driver's own function does.

use glasswing_tests::{Mesa, Uniform};

use crate::assert_same;

/// What ES 1.00 lacks.
const ON_FLOATS: &[&str] = &[
    "roundEven(f) + 100 * trunc(f)",
    "vec4(round(f.x * 1.1), round(1.25), roundEven(f.zw))",
    "modf(f, g) + 10 * g",
    "sinh(f) + 3 * cosh(f / 2)",
    "tanh(f * 9) + 3 * asinh(f) + 9 * acosh(abs(f) + 1) + atanh(f / 8)",
    "fma(f, f.wzyx, f.yyxx) + vec4(isnan(f)) + vec4(isinf(f))",
    "vec4(abs(small) + 100 * sign(small))",
    "vec4(min(small, 2) + 10 * max(small, small.yxwz) + 100 * clamp(small, -1, 3))",
    "mix(f, f.wzyx, lessThan(f, vec4(0))) + vec4(mix(small, ivec4(7), greaterThan(f, vec4(1))))",
    "transpose(m) * f + outerProduct(f, f.wzyx)[1]",
    "vec4(determinant(m), determinant(mat3(m)), determinant(mat2(m)), 1) / 64",
    "inverse(m) * f",
    "vec4(inverse(mat3(m)) * f.xyz, (inverse(mat2(m)) * f.xy).y)",
];

/// What GLSL 3.30 lacks. `show` keeps all the bits of an integer.
const ON_BITS: &[&str] = &[
    "ldexp(f, small) + frexp(f * 37, e) + 4 * vec4(e)",
    "vec4(bitCount(i) + 40 * findLSB(i))",
    "vec4(findMSB(i) + 40 * findMSB(u))",
    "show(bitfieldReverse(u) ^ uvec4(bitfieldReverse(i.yzwx)))",
    "show(bitfieldExtract(u, 4, 28) ^ uvec4(bitfieldExtract(i, 3, 7) + bitfieldExtract(i, 0, 0)))",
    "show(bitfieldInsert(u, u.wzyx, 5, 9) ^ uvec4(bitfieldInsert(i, i.yxwz, 0, 32)))",
    "show(uaddCarry(u, u.yzwx, v)) + 1e3 * vec4(v)",
    "show(usubBorrow(u, u.yzwx, v)) + 1e3 * vec4(v)",
    "vec4(0); umulExtended(u, u.yzwx, v, w); color = show(v) + show(w)",
    "show(uvec4(packUnorm2x16(f.xy / 7), packSnorm2x16(f.zw / 7), packUnorm4x8(f / 7), packSnorm4x8(f / 7)))",
    "vec4(unpackUnorm2x16(u.x), unpackSnorm2x16(u.y)) + 3 * unpackUnorm4x8(u.z) + 9 * unpackSnorm4x8(u.w)",
    "show(uvec4(packHalf2x16(f.xy), packHalf2x16(f.zw * 1024), packHalf2x16(f.xz / 1048576), packHalf2x16(f.yy * 0)))",
    "vec4(unpackHalf2x16(u.x & 0xb3ffb3ffu), unpackHalf2x16(u.y & 0x83ff83ffu) * 1e5)",
];

fn check(expressions: &[&str], declarations: &str, target: &str) {
    let inputs = [
        ([-2.5, 0.5, 1.5, 3.75], [-3, 0, 5, 1], [0, -1, i32::MIN, 0x1234_5678]),
        ([2.5, -0.75, -1.5, 0.25], [9, -1, -8, 2], [0x7fff_a5c3, -0x2468_ace0, 1, -77]),
    ];
    let matrix = [4.0, 1.0, 0.0, 2.0, -1.0, 3.0, 1.0, 0.0, 2.0, 0.0, 5.0, 1.0, 0.5, 1.0, -2.0, 6.0];
    let uniforms = inputs.each_ref().map(|(f, small, i)| {
        [
            ("f", Uniform::Floats(f)),
            ("small", Uniform::Ints(small)),
            ("i", Uniform::Ints(i)),
            ("m", Uniform::Floats(&matrix)),
        ]
    });
    let mesa = Mesa::desktop();
    for expression in expressions {
        let source = format!(
            "#version 450\nuniform vec4 f; uniform ivec4 small, i; uniform mat4 m; out vec4 color; vec4 g; {declarations}
            void main() {{ color = {expression}; }}"
        );
        assert_same(&mesa, &source, &[target], &[&uniforms[0], &uniforms[1]]);
    }
}

#[test]
#[ignore = "needs Mesa"]
fn functions_on_numbers_work_in_es_100() {
    check(ON_FLOATS, "", "webgl1");
}

#[test]
#[ignore = "needs Mesa"]
fn functions_on_bits_work_in_330() {
    check(ON_BITS, "ivec4 e; uvec4 u = uvec4(i), v, w; vec4 show(uvec4 x) { return vec4(x % 997u); }", "330");
}

#[test]
#[ignore = "needs Mesa"]
fn lookups_change_their_names_in_both_directions() {
    let mesa = Mesa::desktop();
    mesa.bind_texture(0, 2, &[[1.0, 2.0, 3.0, 4.0], [50.0, 60.0, 70.0, 80.0]]);
    let old = "#version 120\n#extension GL_ARB_shader_texture_lod : require
        uniform sampler2D map; uniform sampler2DShadow depth;
        void main() { gl_FragData[0] = texture2DProj(map, vec3(.5, 0, .6)) + texture2DLod(map, vec2(0), 0.) + shadow2D(depth, vec3(0)).wwww; }";
    assert_same(&mesa, old, &["300 es", "330", "460"], &[&[("depth", Uniform::Ints(&[1]))]]);
    let new = "#version 300 es\nprecision highp float; uniform highp sampler2D map; out vec4 color;
        void main() { color = textureProj(map, vec3(.5, 0, .6)) + texture(map, vec2(0), 1.) * fwidth(gl_FragCoord.x); }";
    assert_same(&mesa, new, &["100", "120"], &[&[]]);
}
