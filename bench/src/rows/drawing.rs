//! How long the output takes to draw on llvmpipe, beside its source.
//!
//! Each program draws one triangle, with the corners of the target in every attribute and plain values in its uniforms.
//! One that then covers less than half of the target is left out.

use std::time::Duration;

use anyhow::{Result, ensure};
use glasswing_core::{Api, NoIncludes, Options, Source, Stage, compile};
use glasswing_tests::{Mesa, Uniform};
use glow::HasContext;

use crate::Bench;
use crate::clock::time;
use crate::row::{Cost, Goal, Row};

/// The width and the height of the target.
const SIZE: i32 = 256;
/// The two ways take turns so many times, and each keeps its least time.
const TURNS: usize = 5;
const CORNERS: [[f32; 2]; 3] = [[-1.0, -1.0], [3.0, -1.0], [-1.0, 3.0]];

pub fn measure(bench: &Bench) -> Result<Vec<Row>> {
    let mesa = Mesa::desktop();
    mesa.bind_texture(
        0,
        16,
        &Vec::from_iter((0..256).map(|n| [n, n * 7 % 256, n * 31 % 256, 200].map(|it| it as f32 / 256.0))),
    );
    let programs = bench.programs.iter().filter(|program| program.api == Api::Gl);
    let times = programs.filter_map(|program| {
        let stages = Vec::from_iter(program.shaders.iter().map(|shader| (shader.stage, shader.text.as_str())));
        time_both(&mesa, &stages, &program.options())
    });
    let times = Vec::from_iter(times);
    let row = |what, [ours, source]: [Duration; 2]| {
        Row::new(what, Cost::Time(ours), "the source", Cost::Time(source), Goal::Within(1.0))
    };
    let filter = time_both(&mesa, &[(Stage::Vertex, FILTER_VERTEX), (Stage::Fragment, &filter())], &Options::default());
    let mut rows = Vec::from_iter(filter.map(|times| row("llvmpipe draws a filter of 49 taps".into(), times)));
    ensure!(!rows.is_empty(), "Mesa does not draw the filter");
    if !times.is_empty() {
        let totals = [0, 1].map(|way| times.iter().map(|both| both[way]).sum());
        rows.push(row(format!("llvmpipe draws with the output, {} programs", times.len()), totals));
    }
    Ok(rows)
}

const FILTER_VERTEX: &str =
    "#version 330\nin vec4 corner; out vec2 place; void main() { gl_Position = corner; place = corner.xy; }";

/// Each tap is read several times, so it stays a variable, and nothing keeps the sums from being put off to the end.
fn filter() -> String {
    let tap = |n| {
        let offset = format!("vec2({}, {})", n % 7 - 3, n / 7 - 3);
        format!("{{ vec4 tap = texture(image, place + texel * {offset}); sum += tap * tap.a; weight += tap.a; }}\n")
    };
    format!(
        "#version 330\nuniform sampler2D image; uniform vec2 texel; in vec2 place; out vec4 color;\n\
         void main() {{ vec4 sum = vec4(0); float weight = 0.0;\n{}color = sum / weight; }}",
        String::from_iter((0..49).map(tap))
    )
}

/// The time of a draw with the output and of one with the source.
fn time_both(mesa: &Mesa, stages: &[(Stage, &str)], options: &Options) -> Option<[Duration; 2]> {
    let [(Stage::Vertex, _), (Stage::Fragment, _)] = stages else { return None };
    let sources = Vec::from_iter(stages.iter().map(|&(stage, text)| Source::new("drawn", text).with_stage(stage)));
    let output = compile(&sources, options, &mut NoIncludes).ok()?;
    let ours: Option<Vec<_>> = output.programs[0].stages.iter().map(|it| Some((it.stage, it.code.glsl()?))).collect();
    let ways = [mesa.link(&ours?).ok()?, mesa.link(stages).ok()?];
    let mut least = [Duration::MAX; 2];
    // The first draw also compiles.
    let is_drawn = ways.iter().all(|&program| set_uniforms(mesa, program) && covers(mesa, program));
    for way in (0..2 * TURNS).map(|turn| turn % 2).filter(|_| is_drawn) {
        mesa.render([SIZE; 2], |gl| {
            // SAFETY: the context is current.
            unsafe { gl.finish() };
            least[way] = least[way].min(time(1, || draw(mesa, ways[way])));
        });
    }
    // SAFETY: the programs are the current context's own.
    ways.into_iter().for_each(|program| unsafe { mesa.gl.delete_program(program) });
    is_drawn.then_some(least)
}

/// Returns whether `program` has only uniforms that can be set so.
fn set_uniforms(mesa: &Mesa, program: glow::Program) -> bool {
    let identity = |size: usize| Vec::from_iter((0..size * size).map(|at| f32::from(at % (size + 1) == 0)));
    // SAFETY: the program is the current context's own.
    let (blocks, uniforms) = unsafe {
        let uniforms =
            (0..mesa.gl.get_active_uniforms(program)).filter_map(|it| mesa.gl.get_active_uniform(program, it));
        (mesa.gl.get_program_parameter_i32(program, glow::ACTIVE_UNIFORM_BLOCKS), Vec::from_iter(uniforms))
    };
    blocks == 0
        && uniforms.iter().all(|active| {
            let floats = match active.utype {
                glow::FLOAT => vec![0.5],
                glow::FLOAT_VEC2 => vec![0.75; 2],
                glow::FLOAT_VEC3 => vec![0.75; 3],
                glow::FLOAT_VEC4 => vec![1.0; 4],
                glow::FLOAT_MAT2 => identity(2),
                glow::FLOAT_MAT3 => identity(3),
                glow::FLOAT_MAT4 => identity(4),
                glow::INT | glow::BOOL => Vec::new(),
                // It reads unit 0 as it is.
                other => return other == glow::SAMPLER_2D,
            };
            let value = if floats.is_empty() { Uniform::Ints(&[1]) } else { Uniform::Floats(&floats) };
            // The fixed pipeline's state has no location, and is passed over.
            mesa.set_uniforms(program, &[(active.name.trim_end_matches("[0]"), value)]);
            true
        })
}

fn covers(mesa: &Mesa, program: glow::Program) -> bool {
    let pixels = mesa.render([SIZE; 2], |_| draw(mesa, program));
    2 * pixels.iter().filter(|pixel| **pixel != [0.0; 4]).count() >= pixels.len()
}

fn draw(mesa: &Mesa, program: glow::Program) {
    let gl = &mesa.gl;
    // SAFETY: the context is current, and the buffer has all three corners.
    unsafe {
        gl.use_program(Some(program));
        let (vertices, corners) = (gl.create_vertex_array().ok(), gl.create_buffer().ok());
        gl.bind_vertex_array(vertices);
        gl.bind_buffer(glow::ARRAY_BUFFER, corners);
        gl.buffer_data_u8_slice(glow::ARRAY_BUFFER, bytemuck::cast_slice(&CORNERS), glow::STATIC_DRAW);
        for location in 0..gl.get_parameter_i32(glow::MAX_VERTEX_ATTRIBS).unsigned_abs() {
            gl.enable_vertex_attrib_array(location);
            gl.vertex_attrib_pointer_f32(location, 2, glow::FLOAT, false, 0, 0);
        }
        gl.draw_arrays(glow::TRIANGLES, 0, 3);
        gl.finish();
        vertices.into_iter().for_each(|it| gl.delete_vertex_array(it));
        corners.into_iter().for_each(|it| gl.delete_buffer(it));
    }
}
