//! What differs between kinds of context: OpenGL ES, core profiles, and drawing without vertex arrays.

use glasswing::glow::{Buffer, Error, Program, VertexBuffer, set_attributes};
use glasswing::{Module, Target};
use glasswing_tests::Mesa;
use glow::HasContext;

use crate::shade;

glasswing::shader! {
    mod doubling,
    compute = r"
        #version 310 es
        layout(local_size_x = 1) in;
        layout(std430, binding = 2) buffer Given { int given; };
        layout(std430) buffer Made { int made; };
    #ifdef CROWDED
        layout(std430) buffer Extra { int extra; };
    #else
        const int extra = 0;
    #endif
        void main() { made = 2 * given + extra; }
    ",
    variants = { CROWDED },
}

#[test]
#[ignore = "needs Mesa"]
fn opengl_es_runs_storage_blocks_whose_bindings_the_code_has() {
    let mesa = Mesa::es();
    let gl = &mesa.gl;
    unsafe {
        let program = Program::<doubling::Shader>::new(gl).unwrap();
        let made = Buffer::new(gl, &doubling::Made { made: 0 }).unwrap();
        let active = program.activate(gl);
        active.bind(doubling::Shader::GIVEN, &Buffer::new(gl, &doubling::Given { given: 21 }).unwrap());
        active.bind(doubling::Shader::MADE, &made);
        gl.dispatch_compute(1, 1, 1);
        assert_eq!(made.read(gl).made, 42);

        // Two blocks without a binding would both read the binding 0.
        let error = Program::<doubling::Shader>::with_variant(gl, doubling::Variant { crowded: true }).unwrap_err();
        assert!(matches!(error, Error::Unsupported { name: "Extra", .. }), "{error}");
    }
}

macro_rules! white {
    ($($module:ident $targets:tt)*) => {$(
        glasswing::shader! {
            mod $module,
            vertex = "#version 330\nin vec4 position; void main() { gl_Position = position; }",
            fragment = "#version 330\nout vec4 color; void main() { color = vec4(1); }",
            target = $targets,
        }
    )*};
}

white! {
    old_or_es ["120", "100"]
    newer_compatibility ["330", "420 compatibility"]
    both_profiles ["330 compatibility", "330"]
}

#[test]
#[ignore = "needs Mesa"]
fn a_core_profile_gets_code_that_it_must_take() {
    fn picked<M: Module>(mesa: &Mesa) -> Target {
        let program = unsafe { Program::<M>::new(&mesa.gl) }.unwrap();
        assert_eq!(shade(mesa, &program, |_| {}), [1.0; 4]);
        program.target()
    }
    let all = |mesa: Mesa| {
        [picked::<old_or_es::Shader>, picked::<newer_compatibility::Shader>, picked::<both_profiles::Shader>]
            .map(|pick| pick(&mesa))
    };
    assert_eq!(all(Mesa::desktop()), [Target::Desktop(120), Target::Desktop(420), Target::Desktop(330)]);
    assert_eq!(all(Mesa::core()), [Target::Es(100), Target::Desktop(330), Target::Desktop(330)]);
}

glasswing::shader! {
    mod crowd,
    vertex = "#version 100\nattribute vec2 place; void main() { gl_Position = vec4(place, 0, 1); }",
    attributes = { place = per_instance },
}

#[test]
#[ignore = "needs Mesa"]
fn a_mesh_is_drawn_after_an_instanced_one_without_vertex_arrays() {
    let mesa = Mesa::es();
    let pixels = mesa.render([1, 1], |gl| unsafe {
        VertexBuffer::new(gl, &[crowd::Instance { place: [0.0; 2] }]).unwrap();
        set_attributes::<crowd::Instance>(gl, 0);

        Program::<old_or_es::Shader>::new(gl).unwrap();
        let corners = [[-1.0, -1.0], [3.0, -1.0], [-1.0, 3.0]];
        VertexBuffer::new(gl, &corners.map(|[x, y]| old_or_es::Vertex { position: [x, y, 0.0, 1.0] })).unwrap();
        set_attributes::<old_or_es::Vertex>(gl, 0);
        gl.draw_arrays(glow::TRIANGLES, 0, 3);
    });
    assert_eq!(pixels, [[1.0; 4]]);
}
