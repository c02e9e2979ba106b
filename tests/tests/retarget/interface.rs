//! What the application and the other stage see.

use glasswing_core::{Api, Options, Stage};
use glasswing_tests::{Mesa, Pixel, Uniform};
use glow::HasContext;

use crate::{each_level, link, retarget};

const TARGETS: [&str; 7] = ["100", "120", "130", "140", "300 es", "330", "460"];

/// What a fragment shader draws into a second draw buffer.
fn second_color(mesa: &Mesa, fragment: &str) -> Pixel {
    let program = mesa.link_fragment(fragment).unwrap_or_else(|log| panic!("{log}\n{fragment}"));
    // SAFETY: the context is current, and the objects are its own.
    mesa.render([1, 1], |gl| unsafe {
        gl.draw_buffers(&[glow::NONE, glow::COLOR_ATTACHMENT0]);
        mesa.cover(program);
    })[0]
}

#[test]
#[ignore = "needs Mesa"]
fn gl_frag_color_goes_to_every_draw_buffer_and_an_output_to_one() {
    let mesa = Mesa::desktop();
    let cases = [
        ("#version 120\nvoid main() { gl_FragColor = vec4(2); if (gl_FragCoord.x > 0.) return; gl_FragColor++; }", 2.0),
        ("#version 100\n#extension GL_EXT_draw_buffers : require\nvoid main() { gl_FragColor = vec4(2); }", 2.0),
        ("#version 120\nvoid main() { for (int i = 0; i < 2; i++) gl_FragData[i] = vec4(i + 2); }", 3.0),
        ("#version 330\nout vec4 a; out vec4 b; void main() { a = vec4(1); b = vec4(4); }", 4.0),
        ("#version 330\nout vec4 a[2]; void main() { a = vec4[](vec4(1), vec4(5)); }", 5.0),
    ];
    for (source, expected) in cases {
        for (target, options) in TARGETS.iter().flat_map(|target| each_level(Api::Gl).map(|it| (target, it))) {
            let options = Options { extensions: vec![("GL_EXT_draw_buffers".into(), true)], ..options };
            let code = &retarget(&[(Stage::Fragment, source)], target, &options)[0];
            // Below 3.30 the application gives outputs their locations.
            if !["130", "140"].contains(target) || !source.contains("out vec4 b") {
                assert_eq!(second_color(&mesa, code), [expected; 4], "{code}");
            }
        }
    }
    let single = "#version 330\nout vec4 color; void main() { color = vec4(1); }";
    assert_ne!(second_color(&mesa, &retarget(&[(Stage::Fragment, single)], "120", &Options::default())[0]), [1.0; 4]);
}

#[test]
#[ignore = "needs Mesa"]
fn varyings_match_by_name_where_they_matched_by_location() {
    let vertex = "#version 450
        struct Inner { float x[2]; }; struct Outer { Inner inner; vec2 y; };
        in vec4 position;
        layout(location = 0) out float a; layout(location = 1) out float color;
        layout(location = 2) out Block { float c; } block; layout(location = 3) out Outer outer;
        out gl_PerVertex { vec4 gl_Position; };
        void main() { a = 1; color = 2; block.c = 3; outer.inner.x[1] = 4; outer.y = vec2(5); gl_Position = position; }";
    let fragment = "#version 450
        struct Inner { float x[2]; }; struct Outer { Inner inner; vec2 y; };
        layout(location = 0) in float b; layout(location = 1) in float a;
        layout(location = 2) in Block { float c; }; layout(location = 3) in Outer parts;
        out vec4 color;
        void main() { color = vec4(b, a, c, parts.inner.x[1] * parts.y.x); }";
    let mesa = Mesa::desktop();
    for (target, options) in TARGETS.iter().flat_map(|target| each_level(Api::Gl).map(|it| (target, it))) {
        let program = link(&mesa, [vertex, fragment], target, &options);
        assert_eq!(mesa.draw(program, &[], [1, 1])[0].map(f32::round), [1.0, 2.0, 3.0, 20.0], "{target}");
    }
}

const BLOCKS: &str = "#version 450
    layout(std140, binding = 2) uniform Named { float a; layout(offset = 52) float b; } named;
    layout(std140, binding = 3) uniform Bare { float c; layout(align = 32) float d; };
    out vec4 color;
    void main() { color = vec4(named.a, named.b, c, d); }";

#[test]
#[ignore = "needs Mesa"]
fn blocks_become_uniforms_under_the_names_of_their_members() {
    let mesa = Mesa::desktop();
    let values = [("Named.a", [1.0]), ("Named.b", [2.0]), ("c", [3.0]), ("d", [4.0])];
    let uniforms = values.each_ref().map(|(name, value)| (*name, Uniform::Floats(value)));
    for target in ["webgl1", "120", "130"] {
        let code = &retarget(&[(Stage::Fragment, BLOCKS)], target, &Options::default())[0];
        assert_eq!(mesa.shade(code, &uniforms), Ok([1.0, 2.0, 3.0, 4.0]), "{code}");
    }
}

#[test]
#[ignore = "needs Mesa"]
fn blocks_keep_their_offsets_and_leave_their_bindings_to_the_api() {
    let mesa = Mesa::desktop();
    let numbers: Vec<f32> = (0..16u8).map(f32::from).collect();
    mesa.bind(glow::UNIFORM_BUFFER, 2, bytemuck::cast_slice(&numbers));
    mesa.bind(glow::UNIFORM_BUFFER, 3, bytemuck::cast_slice(&numbers[1..]));
    for target in ["140", "webgl2", "330", "310 es"] {
        let code = &retarget(&[(Stage::Fragment, BLOCKS)], target, &Options::default())[0];
        let program = mesa.link_fragment(code).unwrap();
        assert_eq!(code.contains("binding"), target == "310 es");
        for (name, binding) in [("Named", 2), ("Bare", 3)] {
            // SAFETY: the context is current, and the program is its own.
            unsafe {
                mesa.gl.uniform_block_binding(program, mesa.gl.get_uniform_block_index(program, name).unwrap(), binding)
            };
        }
        assert_eq!(mesa.draw(program, &[], [1, 1]), [[0.0, 13.0, 1.0, 9.0]], "{code}");
    }
}

#[test]
#[ignore = "needs Mesa"]
fn an_input_without_a_location_is_still_fed_by_name() {
    let vertex = "#version 410\nlayout(location = 0) out vec4 c; void main() { c = vec4(7); gl_Position = c; }";
    let fragment = "#version 410\nin vec4 c; out vec4 O; void main() { O = c; }";
    for target in ["330", "450"] {
        let code = retarget(&[(Stage::Vertex, vertex), (Stage::Fragment, fragment)], target, &Options::default());
        assert!(code[1].contains("O=c;"), "{}", code[1]);
        Mesa::desktop().link(&[(Stage::Vertex, &code[0]), (Stage::Fragment, &code[1])]).unwrap();
    }
}

#[test]
fn a_built_in_block_stays_in_every_stage_or_in_none() {
    let block = "gl_PerVertex { vec4 gl_Position; float gl_ClipDistance[1]; }";
    let vertex =
        format!("#version 450\nout {block}; void main() {{ gl_Position = vec4(1); gl_ClipDistance[0] = 1.; }}");
    let geometry = format!(
        "#version 450\nlayout(points) in; layout(points, max_vertices = 1) out; in {block} gl_in[];\n\
         void main() {{ gl_Position = vec4(gl_in[0].gl_ClipDistance[0]); EmitVertex(); }}"
    );
    let code = retarget(&[(Stage::Vertex, &vertex), (Stage::Geometry, &geometry)], "330", &Options::default());
    assert!(code.iter().all(|text| text.contains("gl_PerVertex")), "{code:?}");
}
