//! A program reads the buffer that it was given, as that is when it draws, on every target.

use glasswing::glow::{Buffer, Program};
use glasswing::{Block, Module, Target};
use glasswing_tests::Mesa;

use crate::shade;

glasswing::shader! {
    mod viewed,
    vertex = "#version 330\nin vec4 position; void main() { gl_Position = position; }",
    fragment = "#version 330\nuniform Camera { vec4 eye; }; out vec4 color; void main() { color = eye; }",
    target = ["330", "100"],
}

glasswing::shader! {
    mod coated,
    vertex = "#version 330\nin vec4 position; void main() { gl_Position = position; }",
    fragment = "#version 330\nuniform Material { vec4 coat; }; out vec4 color; void main() { color = coat; }",
    target = ["330", "100"],
}

const TARGETS: [Target; 2] = [Target::Desktop(330), Target::Es(100)];

fn build<M: Module<Variant = ()>>(mesa: &Mesa, target: Target) -> Program<M> {
    unsafe { Program::with_target(&mesa.gl, (), target) }.unwrap()
}

fn camera(level: f32) -> viewed::Camera {
    viewed::Camera { eye: [level; 4] }
}

#[test]
#[ignore = "needs Mesa"]
fn a_program_keeps_its_buffers_while_another_is_given_others() {
    let mesa = Mesa::core();
    for target in TARGETS {
        let (first, second) = (build::<viewed::Shader>(&mesa, target), build::<coated::Shader>(&mesa, target));
        // The Rust value may go, as long as it is not deleted.
        let bind = |active: &glasswing::glow::Active<_>| {
            active.bind(viewed::Shader::CAMERA, &unsafe { Buffer::new(&mesa.gl, &camera(1.0)) }.unwrap());
        };
        assert_eq!(shade(&mesa, &first, bind), [1.0; 4]);
        let material = unsafe { Buffer::new(&mesa.gl, &coated::Material { coat: [2.0; 4] }) }.unwrap();
        assert_eq!(shade(&mesa, &second, |active| active.bind(coated::Shader::MATERIAL, &material)), [2.0; 4]);
        assert_eq!(shade(&mesa, &first, |_| {}), [1.0; 4], "{target:?}");
        assert_eq!(shade(&mesa, &second, |_| {}), [2.0; 4], "{target:?}");

        // To bind a deleted buffer again would be a GL error.
        unsafe { material.delete(&mesa.gl) };
        let material = unsafe {
            second.activate(&mesa.gl);
            Buffer::new(&mesa.gl, &coated::Material { coat: [3.0; 4] }).unwrap()
        };
        assert_eq!(shade(&mesa, &second, |active| active.bind(coated::Shader::MATERIAL, &material)), [3.0; 4]);
    }
}

#[test]
#[ignore = "needs Mesa"]
fn a_write_reaches_every_program_that_has_the_buffer_and_no_other() {
    let mesa = Mesa::core();
    let gl = &mesa.gl;
    for target in TARGETS {
        let [idle, moved, current] = [(); 3].map(|()| build::<viewed::Shader>(&mesa, target));
        let [mut buffer, other] = [1.0, 9.0].map(|level| unsafe { Buffer::new(gl, &camera(level)) }.unwrap());
        for program in [&idle, &moved, &current] {
            unsafe { program.activate(gl) }.bind(viewed::Shader::CAMERA, &buffer);
        }
        assert_eq!(shade(&mesa, &current, |_| unsafe { buffer.write(gl, &camera(2.0)) }), [2.0; 4], "{target:?}");
        assert_eq!(shade(&mesa, &idle, |_| {}), [2.0; 4], "{target:?}");
        let pixel = shade(&mesa, &moved, |active| {
            active.bind(viewed::Shader::CAMERA, &other);
            unsafe { buffer.write(gl, &camera(3.0)) };
        });
        assert_eq!(pixel, [9.0; 4], "{target:?}");
        let pixel = shade(&mesa, &current, |_| unsafe { buffer.write_field(gl, viewed::Camera::EYE, &[4.0; 4]) });
        assert_eq!(pixel, [4.0; 4], "{target:?}");
    }
}

#[test]
fn programs_and_buffers_can_be_shared_with_a_paint_callback() {
    fn is_shareable<T: Send + Sync>() {}
    is_shareable::<(Program<viewed::Shader>, Buffer<viewed::Camera>)>();
}

#[test]
#[ignore = "needs Mesa"]
fn ranges_of_an_existing_buffer_are_bound_written_and_read() {
    let mesa = Mesa::core();
    let gl = &mesa.gl;
    for target in TARGETS {
        let stride = unsafe { Buffer::<viewed::Camera>::stride(gl) };
        let mut bytes = vec![0; 3 * stride];
        bytes.chunks_mut(stride).zip([1.0, 2.0, 3.0]).for_each(|(bytes, level)| camera(level).write_bytes(bytes));
        let raw = mesa.bind(glow::UNIFORM_BUFFER, 5, &bytes);
        let [first, mut second, third] =
            [0, 1, 2].map(|at| unsafe { Buffer::from_raw(raw, at * stride..(at + 1) * stride) });
        let program = build::<viewed::Shader>(&mesa, target);
        assert_eq!(shade(&mesa, &program, |active| active.bind(viewed::Shader::CAMERA, &second)), [2.0; 4]);
        assert_eq!(shade(&mesa, &program, |_| unsafe { second.write(gl, &camera(5.0)) }), [5.0; 4]);
        assert_eq!([&first, &second, &third].map(|range| unsafe { range.read(gl) }), [1.0, 5.0, 3.0].map(camera));
        unsafe { second.delete(gl) };
        assert_eq!(shade(&mesa, &program, |active| active.bind(viewed::Shader::CAMERA, &third)), [3.0; 4]);
    }
}

#[test]
#[ignore = "needs Mesa"]
#[should_panic = "the range starts at 1, not at a multiple of"]
fn a_range_that_the_driver_would_ignore_is_refused() {
    let mesa = Mesa::core();
    let range = unsafe { Buffer::from_raw(mesa.bind(glow::UNIFORM_BUFFER, 5, &[0; 32]), 1..17) };
    shade(&mesa, &build(&mesa, TARGETS[0]), |active| active.bind(viewed::Shader::CAMERA, &range));
}
