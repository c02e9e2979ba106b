//! Compiles and links stages, with the locations that the tables give.

use alloc::format;
use alloc::string::String;
use alloc::vec::Vec;

use glow::{Context, HasContext};

use super::context::OUTPUT_BINDING;
use super::error::Error;
use crate::reflect::{Reflection, Stage, Variable};

/// The outputs that transform feedback captures, by their names in the source. `gl_Position`, `name[1]` and
/// `Block.member` are names too.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Feedback {
    /// All go to the buffer at the index 0, one after another.
    Interleaved(&'static [&'static str]),
    /// Each goes to the buffer at its own position in the list.
    Separate(&'static [&'static str]),
}

/// Links `stages` into `program`.
///
/// # Safety
/// `gl` must be current on this thread, and able to use `program`.
pub(super) unsafe fn link<'a>(
    gl: &Context,
    program: glow::Program,
    stages: impl Iterator<Item = (Stage, &'a str)>,
    reflection: &Reflection,
    feedback: Option<Feedback>,
) -> Result<(), Error> {
    let located = |variable: &Variable| Some((variable.location?, variable.output_name));
    unsafe {
        for (stage, code) in stages {
            attach(gl, program, stage, code)?;
        }
        // The code of an old version cannot state locations, and these calls count only ahead of the link.
        for (location, name) in reflection.attributes.iter().filter_map(located) {
            gl.bind_attrib_location(program, location, name);
        }
        if OUTPUT_BINDING.is_supported(gl) {
            // The call would bind index 0. An output with an `index` has both that and its location in the code.
            let outputs = reflection.outputs.iter().filter(|output| output.qualifier("index").is_none());
            for (location, name) in outputs.filter_map(located) {
                gl.bind_frag_data_location(program, location, name);
            }
        }
        if let Some(feedback) = feedback {
            let (names, mode) = match feedback {
                Feedback::Interleaved(names) => (names, glow::INTERLEAVED_ATTRIBS),
                Feedback::Separate(names) => (names, glow::SEPARATE_ATTRIBS),
            };
            let names = names.iter().map(|name| captured_name(reflection, name)).collect::<Result<Vec<_>, _>>()?;
            gl.transform_feedback_varyings(program, &Vec::from_iter(names.iter().map(String::as_str)), mode);
        }
        gl.link_program(program);
        if !gl.get_program_link_status(program) {
            return Err(Error::Link { log: gl.get_program_info_log(program) });
        }
        Ok(())
    }
}

/// What the code calls the output that the source calls `name`.
fn captured_name(reflection: &Reflection, name: &'static str) -> Result<String, Error> {
    let (mut variables, mut steps) = (reflection.varyings, Vec::new());
    for step in name.split('.') {
        let (base, indices) = step.split_at(step.find('[').unwrap_or(step.len()));
        match variables.iter().find(|variable| variable.name == base) {
            Some(variable) => {
                steps.push(format!("{}{indices}", variable.output_name));
                variables = variable.fields;
            }
            None if base.starts_with("gl_") => steps.push(step.into()),
            None => return Err(Error::Link { log: format!("there is no output `{name}` to capture") }),
        }
    }
    Ok(steps.join("."))
}

/// Compiles one stage and attaches it to `program`.
///
/// # Safety
/// `gl` must be current on this thread, and able to use `program`.
unsafe fn attach(gl: &Context, program: glow::Program, stage: Stage, code: &str) -> Result<(), Error> {
    let kind = stage.gl_type().ok_or_else(|| Error::Compile { stage, log: "OpenGL has no such stage".into() })?;
    unsafe {
        let shader = gl.create_shader(kind).map_err(Error::Create)?;
        gl.shader_source(shader, code);
        gl.compile_shader(shader);
        gl.attach_shader(program, shader);
        let log = (!gl.get_shader_compile_status(shader)).then(|| gl.get_shader_info_log(shader));
        // OpenGL frees an attached shader only with its program.
        gl.delete_shader(shader);
        log.map_or(Ok(()), |log| Err(Error::Compile { stage, log }))
    }
}
