//! Compiles and links stages, with the locations that the tables give.

use glow::{Context, HasContext};

use super::Error;
use super::context::OUTPUT_BINDING;
use crate::reflect::{Reflection, Stage, Variable};

/// Links `stages` into `program`.
pub(super) unsafe fn link<'a>(
    gl: &Context,
    program: glow::Program,
    stages: impl Iterator<Item = (Stage, &'a str)>,
    reflection: &Reflection,
) -> Result<(), Error> {
    let located = |variable: &Variable| Some((variable.location?, variable.output_name));
    unsafe {
        for (stage, code) in stages {
            attach(gl, program, stage, code)?;
        }
        for (location, name) in reflection.attributes.iter().filter_map(located) {
            gl.bind_attrib_location(program, location, name);
        }
        if OUTPUT_BINDING.is_in(gl) {
            // An output with an `index` has its whole place in the code.
            let outputs = reflection.outputs.iter().filter(|output| output.qualifier("index").is_none());
            outputs
                .filter_map(located)
                .for_each(|(location, name)| gl.bind_frag_data_location(program, location, name));
        }
        gl.link_program(program);
        match gl.get_program_link_status(program) {
            true => Ok(()),
            false => Err(Error::Link { log: gl.get_program_info_log(program) }),
        }
    }
}

unsafe fn attach(gl: &Context, program: glow::Program, stage: Stage, code: &str) -> Result<(), Error> {
    let kind = stage.gl_type().ok_or_else(|| Error::Compile { stage, log: "OpenGL has no such stage".into() })?;
    unsafe {
        let shader = gl.create_shader(kind).map_err(Error::Create)?;
        gl.shader_source(shader, code);
        gl.compile_shader(shader);
        gl.attach_shader(program, shader);
        let log = (!gl.get_shader_compile_status(shader)).then(|| gl.get_shader_info_log(shader));
        // It lives on for as long as the program does.
        gl.delete_shader(shader);
        log.map_or(Ok(()), |log| Err(Error::Compile { stage, log }))
    }
}
