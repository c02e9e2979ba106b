//! One entry for what several stages, variants or sides declare.

use glasswing_core::reflect::{Stage, Stages};
use glasswing_core::{Linkage, Options};

use crate::{each, module, offset, reflect, refusal, vulkan, with_variant};

fn stage(declarations: &str) -> String {
    format!("#version 450\n{declarations}\nvoid main() {{}}")
}

#[test]
fn a_uniform_knows_which_stages_declare_and_use_it() {
    let fragment = "#version 450\nuniform float t; out float c; void main() { c = t; }";
    let reflection = reflect(&module(), &[("vert", &stage("uniform float t;")), ("frag", fragment)]);
    let [t] = &reflection.uniforms[..] else { panic!("{reflection:?}") };
    assert_eq!(Vec::from_iter(t.declared_in.iter()), [Stage::Vertex, Stage::Fragment]);
    assert_eq!(t.used_in, Stages::only(Stage::Fragment));
}

#[test]
fn vulkan_matches_blocks_by_binding_and_members_by_offset() {
    let vertex = stage("layout(binding = 0) uniform A { mat4 view; }; layout(binding = 1) uniform Same { int i; };");
    let fragment = stage(
        "layout(binding = 0) uniform B { mat4 other; vec3 eye; }; layout(set = 1, binding = 1) uniform Same { float f; };",
    );
    let reflection = reflect(&vulkan(), &[("vert", &vertex), ("frag", &fragment)]);
    let merged = reflection.block_at(0, 0).unwrap();
    assert_eq!((each(&merged.fields, offset), merged.size), (vec![("view", 0), ("eye", 64)], 80));
    assert_eq!(reflection.block_at(0, 1).unwrap().fields[0].name, "i");
    assert_eq!(reflection.block_at(1, 1).unwrap().fields[0].name, "f");
}

#[test]
fn each_push_constant_knows_its_stages() {
    let vertex = stage("layout(push_constant) uniform P { mat4 model; };");
    let fragment = stage("layout(push_constant) uniform Q { layout(offset = 64) vec3 tint; };");
    let reflection = reflect(&vulkan(), &[("vert", &vertex), ("frag", &fragment)]);
    let block = reflection.push_constants().unwrap();
    let expected = [("model", Stages::only(Stage::Vertex)), ("tint", Stages::only(Stage::Fragment))];
    assert_eq!((each(&block.fields, |it| it.declared_in), block.size), (expected.into(), 76));
}

#[test]
fn members_that_overlap_are_refused_in_a_module_alone() {
    let vertex = stage("layout(binding = 0) uniform A { vec4 color; };");
    let fragment = stage("layout(binding = 0) uniform A { layout(offset = 4) int count; };");
    let sources = [("vert", &*vertex), ("frag", &*fragment)];
    let message = "`count` takes the same bytes as `color`";
    assert_eq!(refusal(&vulkan(), &sources), ["interface_conflict", message, "count", "color"]);
    assert_eq!(reflect(&Options { linkage: Linkage::Program, ..vulkan() }, &sources).blocks.len(), 2);
}

#[test]
fn one_stage_may_have_two_views_of_a_binding() {
    let text = stage("layout(binding = 0) buffer F { float f[]; }; layout(binding = 0) buffer U { uint u[]; };");
    assert_eq!(reflect(&vulkan(), &[("comp", &text)]).blocks.len(), 2);
}

#[test]
fn the_tables_cover_every_variant() {
    let text = stage(
        "struct Light { vec3 at;\n#if N > 1\nmat4 shadow;\n#endif\n};
        uniform Light lights[N];
        uniform B { float gain; vec4 colors[N]; };
        #if N == 1
        uniform float only_one;
        #endif",
    );
    let reflection = reflect(&with_variant("N", &["1", "4", "2"]), &[("frag", &text)]);
    assert_eq!(
        each(&reflection.uniforms, |it| (it.element_count(), it.fields.len())),
        [("lights", (4, 2)), ("only_one", (1, 0))]
    );
    assert_eq!((reflection.blocks[0].fields[1].element_count(), reflection.blocks[0].size), (4, 80));
}

#[test]
fn variants_that_disagree_are_refused() {
    let refuse = |on: &str, off: &str| {
        refusal(&with_variant("A", &[]), &[("frag", &stage(&format!("#ifdef A\n{on}\n#else\n{off}\n#endif")))])
    };
    let message = "`u` is a `vec3` here, and a `float` elsewhere";
    assert_eq!(refuse("uniform vec3 u;", "uniform float u;"), ["interface_conflict", message, "u", "u"]);
    let moved = refuse("uniform B { vec4 extra; float x; };", "uniform B { float x; };");
    assert_eq!(moved[1], "`x` is at the offset 16 here, and at 0 elsewhere");
    assert_eq!(refuse("uniform int n = 1;", "uniform int n = 2;")[1], "`n` has another initializer elsewhere");
}

#[test]
fn the_sides_of_a_device_macro_are_merged_too() {
    let text =
        "#version 100\nprecision mediump float;\n#ifdef GL_FRAGMENT_PRECISION_HIGH\nuniform highp float fine;\n#else
        uniform float coarse;\n#endif\nvoid main() {}";
    assert_eq!(reflect(&module(), &[("frag", text)]).uniforms.len(), 2);
}
