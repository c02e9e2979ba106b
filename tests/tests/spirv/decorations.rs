//! `RelaxedPrecision` and `NonUniform` are on the instructions that the source asks them for.

use glasswing_core::{Opt, Options};

use crate::{listing, options};

/// The opcode of each instruction that has `decoration`.
fn decorated(path: &str, text: &str, opt: Opt, decoration: &str) -> Vec<String> {
    let listing = listing(path, text, &Options { opt, ..options() });
    let lines = Vec::from_iter(listing.lines().map(|line| Vec::from_iter(line.split_whitespace())));
    let targets = lines.iter().filter(|words| words.first() == Some(&"OpDecorate") && words[2] == decoration);
    targets.map(|target| lines.iter().find(|words| words.first() == Some(&target[1])).unwrap()[2].into()).collect()
}

#[test]
#[ignore = "needs SPIRV-Tools"]
fn the_precision_of_one_operation_does_not_reach_the_next() {
    let text = "#version 310 es\nlayout(local_size_x = 64) in;\n\
                layout(binding = 0, std430) buffer B { mediump float gain; highp int count; mediump float v[]; };\n\
                void main() { gain = gain * gain; count = v.length(); }";
    assert_eq!(decorated("a.comp", text, Opt::Full, "RelaxedPrecision"), ["OpFMul"]);
}

#[test]
#[ignore = "needs SPIRV-Tools"]
fn a_desktop_source_without_qualifiers_has_no_relaxed_precision() {
    let text = "#version 460\n#extension GL_KHR_shader_subgroup_basic : require\n\
                layout(binding = 0) buffer B { uint u[]; }; layout(location = 0) out vec4 O;\n\
                void main() { O = vec4(dot(unpackHalf2x16(u[0]), unpackUnorm4x8(u[1]).xy), bitCount(u[2]) * 100000, \
                gl_SampleID * 100000, gl_PointCoord.x * gl_SubgroupSize); }";
    assert_eq!(decorated("a.frag", text, Opt::Full, "RelaxedPrecision"), [""; 0]);
}

#[test]
#[ignore = "needs SPIRV-Tools"]
fn nonuniform_reaches_every_lookup() {
    for (parameter, sampler, arguments) in [
        ("nonuniformEXT sampler2D s", "s", ["t[nonuniformEXT(i)]", "t[nonuniformEXT(i + 1)]"]),
        ("nonuniformEXT sampler2D s", "s", ["t[i]", "t[i + 1]"]),
        ("sampler2D s", "s", ["t[nonuniformEXT(i)]", "t[copy]"]),
        ("int s", "t[s]", ["nonuniformEXT(i)", "copy"]),
    ] {
        for (opt, calls) in [(Opt::None, 2), (Opt::Full, 2), (Opt::Full, 1)] {
            let sum = Vec::from_iter(arguments[..calls].iter().map(|argument| format!("blur({argument})"))).join(" + ");
            let text = format!(
                "#version 450\n#extension GL_EXT_nonuniform_qualifier : require\n\
                 layout(binding = 0) uniform sampler2D t[]; layout(location = 0) flat in int i; layout(location = 0) out vec4 O;\n\
                 vec4 blur({parameter}) {{ vec4 r = vec4(0); for (int k = 0; k < 9; k++) r += textureLod({sampler}, r.xy, 0.); return r; }}\n\
                 void main() {{ int copy = nonuniformEXT(i * 2); O = {sum}; }}"
            );
            assert_lookups_are_nonuniform(&text, opt);
        }
    }
}

#[test]
#[ignore = "needs SPIRV-Tools"]
fn nonuniform_comes_through_out_parameters_and_floats() {
    for body in [
        "int k; pick(k); O = texture(t[k], O.xy);",
        "float k = nonuniformEXT(float(i)); O = texture(t[int(k)], vec2(k));",
    ] {
        let text = format!(
            "#version 450\n#extension GL_EXT_nonuniform_qualifier : require\n\
                 layout(binding = 0) uniform sampler2D t[]; layout(location = 0) flat in int i; layout(location = 0) out vec4 O;\n\
                 void pick(out int k) {{ k = nonuniformEXT(i); }} void main() {{ O = vec4(0); {body} }}"
        );
        [Opt::None, Opt::Full].into_iter().for_each(|opt| assert_lookups_are_nonuniform(&text, opt));
    }
}

#[track_caller]
fn assert_lookups_are_nonuniform(text: &str, opt: Opt) {
    let listing = listing("a.frag", text, &Options { opt, ..options() });
    let lookups = listing.lines().filter(|line| line.contains("OpImageSample"));
    let images = Vec::from_iter(lookups.map(|line| line.split_whitespace().nth(4).unwrap()));
    let is_marked = |image| listing.contains(&format!("OpDecorate {image} NonUniform"));
    assert!(!images.is_empty() && images.iter().all(is_marked), "at {opt:?}:\n{text}\n{listing}");
}
