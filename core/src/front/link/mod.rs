//! The linker: checked units in, the stages of a program out.
//!
//! It also holds the rules that concern a unit as a whole, such as recursion, so a lone unit passes through it too.
//! After linking, only these arrays still have an implicit length: in OpenGL, the built-in ones and the per-vertex
//! inputs of the tessellation stages, whose lengths are the driver's to choose.

mod arrays;
mod calls;
mod claims;
mod compare;
mod device;
mod feedback;
mod locations;
mod merge;
mod program;
mod stage;
mod uniforms;
mod units;
mod varyings;

use crate::context::Context;
use crate::diagnostics::{Code, Diagnostic};
use crate::ir::{Shader, neighbours};
use crate::language::Api;
use crate::options::Linkage;
use crate::source::Span;

pub fn link(context: &mut Context, mut units: Vec<Shader>) -> Vec<Shader> {
    if context.options.linkage == Linkage::Separate {
        units.iter_mut().for_each(|unit| check_alone(context, unit));
        return units;
    }
    program::check_composition(context, &units);
    let mut stages = merge_stages(context, units);
    if context.has_errors() {
        return stages;
    }
    arrays::share_uniform_lengths(&mut stages);
    let is_drawn = stages.len() > 1 || context.options.linkage == Linkage::Program;
    for stage in &mut stages {
        arrays::settle(context, stage);
        stage::check_complete(context, stage, is_drawn);
        check_whole(context, stage, calls::Bodies::Needed);
    }
    uniforms::check_agreement(context, &stages);
    if !context.has_errors() {
        check_resources(context, &stages);
    }
    for (producer, consumer) in neighbours(&stages) {
        varyings::check(context, producer, consumer);
    }
    stages
}

fn check_alone(context: &mut Context, unit: &mut Shader) {
    // No later link step will size the arrays of a SPIR-V module.
    if unit.language.api == Api::Vulkan {
        arrays::settle(context, unit);
    } else {
        arrays::settle_locals(unit);
    }
    let bodies = if unit.language.api == Api::WebGl { calls::Bodies::Needed } else { calls::Bodies::Elsewhere };
    check_whole(context, unit, bodies);
    check_resources(context, std::slice::from_ref(unit));
}

fn merge_stages(context: &mut Context, mut units: Vec<Shader>) -> Vec<Shader> {
    units.sort_by_key(|unit| unit.language.stage.position());
    let mut units = units.into_iter().peekable();
    let mut stages = Vec::new();
    while let Some(first) = units.next() {
        let stage = first.language.stage;
        let others: Vec<_> = std::iter::from_fn(|| units.next_if(|unit| unit.language.stage == stage)).collect();
        stages.push(if others.is_empty() { first } else { merge::merge(context, first, &others) });
    }
    stages
}

/// The rules that need all of one unit or stage, and nothing else.
fn check_whole(context: &mut Context, shader: &Shader, bodies: calls::Bodies) {
    calls::check(context, shader, bodies);
    stage::check_outputs(context, shader);
    locations::check(context, shader, bodies == calls::Bodies::Needed);
    feedback::check(context, shader);
}

fn check_resources(context: &mut Context, stages: &[Shader]) {
    uniforms::check_overlaps(context, stages);
    device::check(context, stages);
}

/// Reports an error in which two places take part.
#[cold]
fn conflict<'a>(
    context: &'a mut Context,
    code: Code,
    (span, message): (Span, String),
    (other, label): (Span, &str),
) -> &'a mut Diagnostic {
    let other = context.locate(other);
    context.report(code, span, message).label(other, label)
}

/// The place for an error about a stage as a whole: its `main`, or else its first token.
fn stage_span(shader: &Shader) -> Span {
    shader.main.map_or(Span::at(shader.span.first), |main| shader.functions[main].span)
}
