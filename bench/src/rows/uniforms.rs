//! Setting uniforms on Mesa, beside the same glow calls written by hand.

use std::hint::black_box;

use anyhow::{Result, ensure};
use glasswing::glow::Program;
use glasswing_tests::Mesa;
use glow::HasContext;

use crate::Bench;
use crate::clock::time;
use crate::row::{Cost, Goal, Row};

glasswing::shader! {
    mod shader,
    vertex = r"
        #version 330
        struct Light { vec3 at; float range; };
        uniform mat4 model; uniform vec4 tints[4]; uniform int choice; uniform Light sun;
        void main() { gl_Position = model * tints[choice] + vec4(sun.at, sun.range); }
    ",
}

const DRAWS: usize = 200_000;

pub fn measure(_: &Bench) -> Result<Vec<Row>> {
    let mesa = Mesa::desktop();
    let (gl, uniforms) = (&mesa.gl, shader::Uniforms::default());
    // SAFETY: here and below, the context is current while `mesa` lives, and the program is in use.
    let program = unsafe { Program::<shader::Shader>::new(gl)? };
    let active = unsafe { program.activate(gl) };
    let allocations = allocation_counter::measure(|| active.set_uniforms(&uniforms)).count_total;
    ensure!(allocations == 0, "setting uniforms made {allocations} allocations");

    let [model, tints, choice, at, range] = ["model", "tints", "choice", "sun.at", "sun.range"]
        .map(|name| unsafe { gl.get_uniform_location(program.raw(), name) });
    let by_hand = |values: &shader::Uniforms| unsafe {
        gl.uniform_matrix_4_f32_slice(model.as_ref(), false, values.model.as_flattened());
        gl.uniform_4_f32_slice(tints.as_ref(), values.tints.as_flattened());
        gl.uniform_1_i32(choice.as_ref(), values.choice);
        gl.uniform_3_f32_slice(at.as_ref(), &values.sun.at);
        gl.uniform_1_f32(range.as_ref(), values.sun.range);
    };
    let theirs = Cost::Time(time(25, || (0..DRAWS).for_each(|_| by_hand(black_box(&uniforms)))));
    let ours = Cost::Time(time(25, || (0..DRAWS).for_each(|_| active.set_uniforms(black_box(&uniforms)))));
    Ok(vec![Row::new(format!("Set 5 uniforms {DRAWS} times"), ours, "glow by hand", theirs, Goal::Within(1.05))])
}
