//! Several programs of one call, and the types of a header.

use glasswing::Module;
use glasswing::glow::{Buffer, Program, VertexBuffer};
use glasswing_core::Stage;
use glasswing_tests::Mesa;
use glow::HasContext;

glasswing::shader! {
    pub mod common,
    header = r"
        #define MAX_LAMPS 2
        struct Lamp { vec3 glow; };
        uniform View { float zoom; Lamp lamps[MAX_LAMPS]; };
        float edge(float x) { return fwidth(x); }
    ",
}

glasswing::shader! {
    mod passes,
    programs = {
        lit = {
            vertex = "in vec2 uv; in vec2 position; out vec2 at; void main() { at = uv; gl_Position = vec4(position, 0, 1); }",
            fragment = r"
                struct Lamp { vec3 glow; };
                uniform Paint { float gloss; };
                uniform View { float zoom; Lamp lamps[2]; };
                uniform Lamp torch; uniform sampler2D grain, mask;
                const int SIDES = 2;
                in vec2 at; out vec4 color;
                void main() { color = vec4(at.x, zoom * gloss, torch.glow.y, LEVEL) + texture(grain, at).xxxx * texture(mask, at).x; }
            ",
            defines = { LEVEL = 5 },
        },
        depth = {
            vertex = "in vec2 position; void main() { gl_Position = vec4(position, 0, 1); }",
            fragment = r"
                uniform View { float zoom; }; uniform sampler2D mask;
                const int SIDES = 1;
                out vec4 color; void main() { color = vec4(zoom + texture(mask, vec2(0)).x); }
            ",
        },
    },
    version = "330",
    target = ["330", "120"],
    structs = { Lamp = common::Lamp, View = common::View },
    derive = [PartialOrd],
}

#[test]
fn each_name_has_one_type_and_one_number() {
    let (lit, depth) = (passes::lit::Shader::REFLECTION, passes::depth::Shader::REFLECTION);
    assert_eq!([lit, depth].map(|it| it.attribute("position").unwrap().location), [Some(1); 2]);
    assert_eq!([lit, depth].map(|it| it.block("View").unwrap().unit), [Some(1); 2]);
    assert_eq!([lit, depth].map(|it| it.uniform("mask").unwrap().unit), [Some(1); 2]);
    assert_eq!([passes::lit::SIDES, passes::depth::SIDES, common::MAX_LAMPS], [2, 1, 2]);
    assert!(passes::Paint { gloss: 1.0 } < passes::lit::Paint { gloss: 2.0 });
}

#[test]
#[ignore = "needs Mesa"]
fn one_vertex_array_and_one_buffer_serve_both_passes() {
    let mesa @ Mesa { gl, .. } = &Mesa::desktop();
    let corners = [[-1.0, -1.0], [3.0, -1.0], [-1.0, 3.0]].map(|position| passes::Vertex { position, uv: [7.0, 0.0] });
    for target in [330, 120].map(glasswing::Target::Desktop) {
        unsafe {
            VertexBuffer::new(gl, &corners).unwrap().attach(gl, gl.create_vertex_array().unwrap());
            let view = Buffer::new(gl, &common::View { zoom: 3.0, ..Default::default() }).unwrap();
            let paint = Buffer::new(gl, &passes::Paint { gloss: 2.0 }).unwrap();
            let draw = || mesa.render([1, 1], |gl| gl.draw_arrays(glow::TRIANGLES, 0, 3))[0];

            let depth = Program::<passes::depth::Shader>::with_target(gl, (), target).unwrap();
            depth.activate(gl).bind(passes::depth::Shader::VIEW, &view);
            assert_eq!(draw(), [3.0; 4]);

            let lit = Program::<passes::lit::Shader>::with_target(gl, (), target).unwrap();
            let active = lit.activate(gl);
            active.bind(passes::lit::Shader::VIEW, &view);
            active.bind(passes::lit::Shader::PAINT, &paint);
            active.set(passes::lit::Uniforms::TORCH, &common::Lamp { glow: [0.0, 4.0, 0.0] });
            assert_eq!(draw(), [7.0, 6.0, 4.0, 5.0]);
        }
    }
}

glasswing::shader! {
    mod lamps,
    programs = {
        plain = { fragment = "struct Lamp { vec3 glow; }; uniform Lamp lamp; void main() { gl_FragColor.x = lamp.glow.x; }" },
        biased = {
            fragment = "struct Lamp { vec3 glow; float bias; }; uniform Lamp lamp; void main() { gl_FragColor.x = lamp.bias; }",
            version = "110",
        },
    },
    version = ["120", "130"],
}

#[test]
fn a_program_keeps_a_struct_and_a_version_that_differ() {
    let plain = lamps::plain::Uniforms { lamp: lamps::plain::Lamp { glow: [1.0; 3] } };
    let biased = lamps::biased::Uniforms { lamp: lamps::Lamp { glow: [1.0; 3], bias: 2.0 } };
    assert_eq!(plain.lamp.glow, biased.lamp.glow);
    assert_eq!([lamps::plain::Shader::CODE[0].len(), lamps::biased::Shader::CODE[0].len()], [2, 1]);
}

glasswing::shader! {
    mod placed,
    vertex = "#version 330\nin vec4 corner; void main() { gl_Position = corner; }",
    attributes = { corner = { location = 3 } },
    opt = none,
}

#[test]
#[ignore = "needs Mesa"]
fn the_locations_of_the_call_are_in_the_code() {
    let mesa = Mesa::desktop();
    let depth = passes::depth::code(passes::depth::Target::Glsl330).vertex;
    for (code, name, location) in [(placed::VERTEX, "corner", 3), (depth, "position", 1)] {
        let program = mesa.link(&[(Stage::Vertex, code)]).unwrap();
        assert_eq!(unsafe { mesa.gl.get_attrib_location(program, name) }, Some(location));
    }
}
