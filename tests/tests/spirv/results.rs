//! Modules compute the right values on lavapipe, at every level of optimization.

use glasswing_core::{Opt, Options};
use glasswing_tests::{Lavapipe, references};

use crate::{compile_one, options, words};

/// Asserts the first words of `o`. The push constant `address` points to `heap`.
#[track_caller]
fn assert_writes(globals: &str, body: &str, lanes: u32, heap: &[u32], expected: &[u32]) {
    let text = format!(
        "#version 460\n#extension GL_EXT_buffer_reference2 : require\n\
         #extension GL_EXT_shader_explicit_arithmetic_types : require\n\
         #extension GL_KHR_shader_subgroup_arithmetic : require\n\
         layout(local_size_x = {lanes}) in; layout(binding = 0) buffer Out {{ uint o[]; }};\n\
         layout(push_constant) uniform Push {{ uint64_t address; }};\n\
         {globals}\nvoid main() {{ uint i = gl_LocalInvocationID.x; {body} }}"
    );
    let lavapipe = Lavapipe::new();
    for opt in [Opt::None, Opt::Simple, Opt::Full] {
        let output = compile_one("a.comp", &text, &Options { opt, ..options() }).unwrap();
        references::validate(words(&output)).unwrap();
        let buffers = [&[0; 64][..], bytemuck::cast_slice(heap)];
        let written =
            lavapipe.compute_with_addresses(words(&output), &buffers, |at| at[1].to_le_bytes().into(), [1; 3]).unwrap();
        let written = written[0].as_chunks().0.iter().map(|&word| u32::from_le_bytes(word));
        assert_eq!(Vec::from_iter(written.take(expected.len())), expected, "at {opt:?}");
    }
}

#[test]
#[ignore = "needs lavapipe and SPIRV-Tools"]
fn a_member_behind_a_constructed_reference_is_in_memory() {
    let globals = "layout(buffer_reference) buffer Node { uint64_t next; uint count; };";
    let body = "o[0] = uint(Node(address).next); o[1] = Node(address).count; Node(address).count = 9; o[2] = Node(address).count;";
    assert_writes(globals, body, 1, &[7, 0, 8, 0], &[7, 8, 9]);
}

#[test]
#[ignore = "needs lavapipe and SPIRV-Tools"]
fn equal_branches_keep_their_own_lanes() {
    let globals = "uint total(uint x) { return subgroupAdd(x); }";
    for body in [
        "if (i < 1) o[i] = subgroupAdd(i + 1); else o[i] = subgroupAdd(i + 1);",
        "o[i] = i < 1 ? subgroupAdd(i + 1) : subgroupAdd(i + 1);",
        "uint sum; if (i < 1) sum = total(i + 1); else sum = total(i + 1); o[i] = sum;",
    ] {
        // Every lavapipe has at least four lanes to a subgroup.
        assert_writes(globals, body, 4, &[0], &[1, 9, 9, 9]);
    }
}

#[test]
#[ignore = "needs lavapipe and SPIRV-Tools"]
fn variables_that_a_loop_with_many_exits_writes_keep_their_values() {
    let each = |text: &str| String::from_iter((0..40).map(|index| text.replace('@', &index.to_string())));
    let exits = each("v@ += 1; if (v@ == o[1] + 42) break;");
    let body = format!("{} for (;;) {{ {exits} }} o[0] = 0{};", each("uint v@ = @;"), each(" + v@"));
    assert_writes("", &body, 1, &[0], &[780 + 3 * 40]);
}

#[test]
#[ignore = "needs lavapipe and SPIRV-Tools"]
fn small_numbers_pick_the_overloads_that_glslang_does() {
    let globals = "layout(buffer_reference) buffer In { uint word; };\n\
                   uint f(int x) { return 1; } uint f(uint x) { return 2; }\n\
                   uint g(float x) { return 1; } uint g(double x) { return 2; }";
    let body = "uint16_t bits = uint16_t(In(address).word); \
                o[0] = bitfieldExtract(bits, 0, 2); o[1] = f(uint8_t(bits)); o[2] = g(float16_t(bits));";
    assert_writes(globals, body, 1, &[103], &[u32::MAX, 1, 2]);
}

#[test]
#[ignore = "needs lavapipe and SPIRV-Tools"]
fn a_reference_reaches_narrow_numbers() {
    let globals = "layout(buffer_reference) buffer Halves { uint16_t at[]; };";
    assert_writes(globals, "o[0] = uint(Halves(address).at[1]);", 1, &[5 << 16], &[5]);
    let only_stored = "#version 460\n#extension GL_EXT_buffer_reference : require\n\
                       #extension GL_EXT_shader_16bit_storage : require\n\
                       layout(buffer_reference) buffer Mesh { f16vec4 at[]; }; layout(push_constant) uniform P { Mesh mesh; };\n\
                       void main() { gl_Position = vec4(mesh.at[gl_VertexIndex]); }";
    references::validate(words(&compile_one("a.vert", only_stored, &options()).unwrap())).unwrap();
}
