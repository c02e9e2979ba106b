//! What is reported of each kind of declaration.

use glasswing_core::reflect::*;
use glasswing_core::{Interface, Opt, Options};

use crate::{each, lone, module, offset, reflect, try_compile, vulkan};

#[test]
fn a_lone_output_has_no_declared_location_and_the_default_precision() {
    let reflection = lone("frag", "#version 300 es\nprecision mediump float; out vec4 color; void main() {}");
    let color = reflection.output("color").unwrap();
    assert_eq!((color.declared_location, color.location), (None, Some(0)));
    assert_eq!((color.ty, color.precision), (Type::Vector(Scalar::Float, 4), Some(Precision::Medium)));
    assert!(!color.is_used());
}

#[test]
fn a_declared_location_is_reported() {
    let fragment = lone("frag", "#version 330\nlayout(location = 5) out vec4 color; void main() {}");
    assert_eq!(fragment.output_at(5).unwrap().declared_location, Some(5));

    let vertex = lone("vert", "#version 300 es\nlayout(location = 5) in vec4 position; void main() {}");
    let position = vertex.attribute_at(5).unwrap();
    assert_eq!((position.declared_location, position.precision), (Some(5), Some(Precision::High)));
}

const PLAIN_BLOCK: &str = "#version 300 es\nuniform b { float f; float g; }; void main() { gl_Position = vec4(f); }";

#[test]
fn a_plain_block_is_shared_and_column_major() {
    let reflection = lone("vert", PLAIN_BLOCK);
    let block = reflection.block("b").unwrap();
    assert_eq!((block.packing, block.row_major, &block.instance_name), (Packing::Shared, false, &None));
    assert_eq!(each(&block.fields, Variable::is_used), [("f", true), ("g", false)]);
    assert_eq!(block.fields[0].precision, Some(Precision::High));
}

#[test]
fn a_module_pins_a_shared_block_in_its_code_alone() {
    for opt in [Opt::None, Opt::Full] {
        let output = try_compile(&Options { opt, ..module() }, &[("vert", PLAIN_BLOCK)]).unwrap();
        assert!(output.programs[0].stages[0].code.glsl().unwrap().contains("std140"));
        assert_eq!(output.reflection.blocks[0].packing, Packing::Shared);
    }
}

#[test]
fn a_block_has_its_offsets_strides_and_size() {
    let reflection = lone(
        "comp",
        "#version 450
        layout(local_size_x = 8, local_size_y = 2) in;
        struct Light { vec3 at; float power; vec2 cone; };
        layout(std430, row_major, binding = 3) readonly buffer Scene {
            float time;
            mat2x3 tilt;
            layout(column_major, offset = 64) mat3 normal[2];
            Light lights[][2];
        } scene[2];
        void main() {}",
    );
    let block = &reflection.blocks[0];
    assert_eq!((block.kind, block.access, block.binding), (BlockKind::Storage, Access::ReadOnly, Some(3)));
    assert_eq!((block.instance_name.as_deref(), &block.array_sizes[..]), (Some("scene"), &[2][..]));
    let places = each(&block.fields, |field| {
        let at = field.placement.as_ref().unwrap();
        (at.offset, at.array_stride, at.matrix_stride, at.row_major)
    });
    let expected = [(0, 0, 0, false), (8, 0, 8, true), (64, 48, 16, false), (160, 32, 0, false)];
    assert_eq!(places, Vec::from_iter(["time", "tilt", "normal", "lights"].into_iter().zip(expected)));
    assert_eq!(each(&block.fields[3].fields, offset), [("at", 0), ("power", 12), ("cone", 16)]);
    assert_eq!((block.size, block.runtime_stride()), (160, 64));
    assert_eq!(reflection.stage(Stage::Compute).unwrap().work_group_size, Some([8, 2, 1]));
}

#[test]
fn uniforms_have_their_initializers_formats_and_counters() {
    let reflection = lone(
        "frag",
        "#version 450
        uniform vec2 scale = vec2(1, 2.5);
        layout(location = 4) uniform int steps[3];
        layout(rgba8, binding = 2) restrict writeonly uniform image2DArray target;
        layout(binding = 1, offset = 8) uniform atomic_uint hits[2];
        uniform float taps[];
        out float color;
        void main() { color = taps[6]; }",
    );
    assert_eq!(reflection.uniforms[0].initializer, [Number::Float(1.0), Number::Float(2.5)]);
    assert_eq!(reflection.uniform_at(6).unwrap().name, "steps");
    let target = reflection.uniform("target").unwrap();
    assert_eq!((target.format, target.access, target.unit), (Some(ImageFormat::Rgba8), Access::WriteOnly, Some(2)));
    assert!(target.qualifier("restrict").is_some());
    let hits = reflection.uniform("hits").unwrap();
    assert_eq!((hits.ty, hits.unit, offset(hits)), (Type::AtomicCounter, Some(1), 8));
    assert_eq!(reflection.uniform("taps").unwrap().array_sizes, [7]);
}

#[test]
fn varyings_and_stages_have_their_qualifiers() {
    let vertex = "#version 410\ninvariant out vec3 n; out Data { flat int id; } data; void main() { n = vec3(1); }";
    let geometry = "#version 410
        layout(triangles, invocations = 2) in; layout(line_strip, max_vertices = 6) out;
        invariant in vec3 n[]; noperspective centroid out vec2 uv;
        void main() { uv = n[0].xy; gl_Position = gl_in[0].gl_Position; EmitVertex(); }";
    let fragment = "#version 410\nnoperspective centroid in vec2 uv; out vec2 c; void main() { c = uv; }";
    let reflection = reflect(&module(), &[("vert", vertex), ("geom", geometry), ("frag", fragment)]);

    let (v, g, f) = (Some(Stage::Vertex), Some(Stage::Geometry), Some(Stage::Fragment));
    let ends = each(&reflection.varyings, |it| (it.output_of, it.input_of));
    assert_eq!(ends, [("n", (v, None)), ("Data", (v, None)), ("n", (None, g)), ("uv", (g, f))]);
    assert!(reflection.varyings[0].invariant);
    assert_eq!(reflection.varying("Data").unwrap().fields[0].interpolation, Interpolation::Flat);
    let uv = reflection.varying("uv").unwrap();
    assert_eq!((uv.interpolation, uv.qualifier("centroid").is_some()), (Interpolation::Noperspective, true));

    let words = |list: &[Qualifier]| Vec::from_iter(list.iter().map(|it| (it.name.clone(), it.value)));
    let info = reflection.stage(Stage::Geometry).unwrap();
    assert_eq!(words(&info.input_layout), [("invocations".into(), Some(2)), ("triangles".into(), None)]);
    assert_eq!(words(&info.output_layout), [("max_vertices".into(), Some(6)), ("line_strip".into(), None)]);
    assert!(reflection.builtin("gl_in").unwrap().field("gl_Position").unwrap().is_used());
}

#[test]
fn only_the_built_ins_that_are_used_are_listed() {
    let reflection = lone("vert", "#version 120\nvoid main() { gl_Position = gl_Vertex * gl_LightSource[0].ambient; }");
    let mut names: Vec<_> =
        reflection.builtins.iter().map(|it| it.name.as_str()).filter(|it| !it.contains("Max")).collect();
    names.sort();
    assert_eq!(names, ["gl_LightSource", "gl_Position", "gl_Vertex"]);
}

#[test]
fn specialization_constants_have_ids_defaults_and_places() {
    let text = "#version 450
        layout(constant_id = 3) const bool FAST = true;
        layout(constant_id = 1) const double GAIN = 0.5;
        layout(local_size_x = 32, local_size_x_id = 7) in;
        void main() {}";
    let constants = reflect(&vulkan(), &[("comp", text)]).specialization_constants;
    assert_eq!(
        each(&constants, |it| (it.constant_id.unwrap(), it.initializer[0], offset(it))),
        [
            ("FAST", (3, Number::Bool(true), 0)),
            ("GAIN", (1, Number::Float(0.5), 8)),
            ("local_size_x", (7, Number::Uint(32), 16))
        ]
    );
}

const UNUSED: &str = "#version 330\nuniform vec4 tint, spare; out vec4 color; void main() { color = tint; }";

#[test]
fn reflection_does_not_change_with_the_optimizer() {
    let at = |opt| reflect(&Options { opt, ..module() }, &[("frag", UNUSED)]);
    assert_eq!(at(Opt::None), at(Opt::Full));
    assert_eq!(each(&at(Opt::Full).uniforms, Variable::is_used), [("tint", true), ("spare", false)]);
}

#[test]
fn a_private_interface_has_both_names() {
    let sources = [("vert", "#version 330\nvoid main() { gl_Position = vec4(0); }"), ("frag", UNUSED)];
    let output = try_compile(&Options { interface: Interface::Private, ..module() }, &sources).unwrap();
    let short = &output.reflection.uniform("tint").unwrap().output_name;
    let code = output.programs[0].stages[1].code.glsl().unwrap();
    assert!(short.len() < 3 && code.contains(&format!("uniform vec4 {short}")), "{short} in {code}");
}

#[test]
fn a_type_that_doubles_at_each_level_is_refused() {
    let structs: String = (1..20).map(|level| format!("struct S{level} {{ S{} a, b; }};", level - 1)).collect();
    let text = format!("#version 330\nstruct S0 {{ float x; }}; {structs} uniform S19 u; void main() {{}}");
    assert_eq!(crate::refusal(&Options::default(), &[("vert", &text)])[0], "too_large");
}
