//! A product of cooperative matrices is that of glslang's SPIR-V, and that of plain arithmetic.

use glasswing::F16;
use glasswing_core::{Opt, Options, Stage};
use glasswing_tests::{Lavapipe, references};

use crate::{compile_one, options, words};

const SIDE: usize = 24;
const TILE: usize = 8;

/// `C = 2 A B + C`, where `B` is stored by columns. Each work group is one subgroup, and takes one tile.
const SOURCE: &str = "#version 450
#extension GL_KHR_cooperative_matrix : require
#extension GL_KHR_memory_scope_semantics : require
#extension GL_EXT_shader_explicit_arithmetic_types_float16 : require
layout(local_size_x = 8) in;
layout(constant_id = 0) const uint TILE = 8;
const uint SIDE = 24;
layout(binding = 0) readonly buffer A { float16_t a[]; };
layout(binding = 1) readonly buffer B { float16_t b[]; };
layout(binding = 2) buffer C { float c[]; };
#define Sum coopmat<float, gl_ScopeSubgroup, TILE, TILE, gl_MatrixUseAccumulator>

void add(inout Sum sum, uvec2 at, uint k) {
    coopmat<float16_t, gl_ScopeSubgroup, TILE, TILE, gl_MatrixUseA> left;
    coopmat<float16_t, gl_ScopeSubgroup, TILE, TILE, gl_MatrixUseB> right;
    coopMatLoad(left, a, at.y * SIDE + k, SIDE, gl_CooperativeMatrixLayoutRowMajor);
    coopMatLoad(right, b, at.x * SIDE + k, SIDE, gl_CooperativeMatrixLayoutColumnMajor);
    sum = coopMatMulAdd(left, right, sum);
}

void main() {
    uvec2 at = gl_WorkGroupID.xy * TILE;
    Sum sum = Sum(0.0), before;
    for (uint k = 0; k < SIDE; k += TILE) add(sum, at, k);
    for (int own = 0; own < sum.length(); own++) sum[own] *= 4.0;
    coopMatLoad(before, c, at.y * SIDE + at.x, SIDE, gl_CooperativeMatrixLayoutRowMajor);
    coopMatStore(sum * 0.5 + before, c, at.y * SIDE + at.x, SIDE, gl_CooperativeMatrixLayoutRowMajor);
}";

#[test]
#[ignore = "needs the newer lavapipe and glslang"]
fn cooperative_matrices_multiply() {
    assert!(references::are_newer(), "this test needs the newer lavapipe: see CONTRIBUTING.md");
    // Small whole numbers keep every sum exact.
    let mut rng = fastrand::Rng::with_seed(1);
    let [a, b, c] = [(); 3].map(|()| Vec::from_iter((0..SIDE * SIDE).map(|_| f32::from(rng.i8(-8..8)))));
    let dot = |row, column| (0..SIDE).map(|k| a[row * SIDE + k] * b[column * SIDE + k]).sum::<f32>();
    let expected = Vec::from_iter((0..SIDE * SIDE).map(|index| 2.0 * dot(index / SIDE, index % SIDE) + c[index]));

    let [a, b] = [&a, &b].map(|matrix| Vec::from_iter(matrix.iter().copied().map(F16::from_f32)));
    let (lavapipe, tiles) = (Lavapipe::new(), (SIDE / TILE) as u32);
    let buffers = [bytemuck::cast_slice(&a), bytemuck::cast_slice(&b), bytemuck::cast_slice(&c)];
    let product = |module: &[u32]| {
        references::validate(module).unwrap();
        let bytes = lavapipe.compute(module, &buffers, &[], [tiles, tiles, 1]).unwrap().remove(2);
        Vec::from_iter(bytes.as_chunks().0.iter().copied().map(f32::from_ne_bytes))
    };
    assert_eq!(product(&references::glslang(Stage::Compute, SOURCE).unwrap()), expected, "with glslang");
    for opt in [Opt::None, Opt::Simple, Opt::Full] {
        let output = compile_one("a.comp", SOURCE, &Options { opt, ..options() }).unwrap();
        assert_eq!(product(words(&output)), expected, "at {opt:?}");
    }
}
