//! The linker: checked units in, the stages of a program out.
//!
//! It also holds the rules that concern a unit as a whole, such as recursion, so a lone unit passes through it too.
//! After linking, only these arrays still have an implicit length: in OpenGL, the built-in ones and the per-vertex
//! inputs of the tessellation stages, whose lengths are the driver's to choose.

mod arrays;
mod calls;
mod compare;
mod limits;
mod locations;
mod merge;
mod overlap;
mod payloads;
mod program;
mod report;
mod stage;
mod transform_feedback;
mod uniforms;
mod units;
mod varyings;

use self::calls::Completeness;
use crate::context::Context;
use crate::ir::{Shader, neighbours};
use crate::language::Api;
use crate::options::Linkage;
use crate::slices::Sort;

pub fn link(context: &mut Context, mut units: Vec<Shader>) -> Vec<Shader> {
    if !context.options.linkage.is_linked() {
        units.iter_mut().for_each(|unit| check_separate_unit(context, unit));
        return units;
    }
    program::check_composition(context, &units);
    let mut stages = merge_stages(context, units);
    if context.has_errors() {
        return stages;
    }
    arrays::share_uniform_lengths(&mut stages);
    // A lone stage of a module may feed only transform feedback.
    let is_drawn = stages.len() > 1 || context.options.linkage == Linkage::Program;
    for stage in &mut stages {
        // Sizes come first: locations, captures and limits are counted from them.
        arrays::size_stage_arrays(context, stage);
        stage::check_complete(context, stage, is_drawn);
        check_whole(context, stage, Completeness::WholeStage);
    }
    uniforms::check_agreement(context, &stages);
    // Counting takes each uniform's declarations to agree, which after an error they may not.
    if !context.has_errors() {
        check_resources(context, &stages);
    }
    for (producer, consumer) in neighbours(&stages) {
        varyings::check(context, producer, consumer);
    }
    payloads::check_pipeline(context, &stages);
    stages
}

fn check_separate_unit(context: &mut Context, unit: &mut Shader) {
    // No later link step will size the arrays of a SPIR-V module.
    if unit.language.api == Api::Vulkan {
        arrays::size_stage_arrays(context, unit);
    } else {
        arrays::size_local_arrays(unit);
    }
    // A WebGL stage has exactly one unit.
    let is_whole = unit.language.api == Api::WebGl && context.options.linkage != Linkage::Header;
    let completeness = if is_whole { Completeness::WholeStage } else { Completeness::Partial };
    check_whole(context, unit, completeness);
    check_resources(context, std::slice::from_ref(unit));
}

/// One shader for each stage, in pipeline order, but each unit of a ray tracing stage is a shader of its own. The sort
/// is stable, so the units of a stage keep their order.
fn merge_stages(context: &mut Context, mut units: Vec<Shader>) -> Vec<Shader> {
    units.order_by(|unit| unit.language.stage.position());
    let mut units = units.into_iter().peekable();
    let mut stages = Vec::new();
    while let Some(first) = units.next() {
        let stage = first.language.stage;
        let others: Vec<_> =
            std::iter::from_fn(|| units.next_if(|unit| unit.language.stage == stage && !stage.traces_rays())).collect();
        stages.push(if others.is_empty() { first } else { merge::merge(context, first, &others) });
    }
    stages
}

/// The rules that need all of one unit or stage, and nothing else.
fn check_whole(context: &mut Context, shader: &Shader, completeness: Completeness) {
    calls::check(context, shader, completeness);
    stage::check_outputs(context, shader);
    payloads::check_declarations(context, shader);
    locations::check(context, shader, completeness);
    transform_feedback::check(context, shader);
}

fn check_resources(context: &mut Context, stages: &[Shader]) {
    uniforms::check_overlaps(context, stages);
    limits::check(context, stages);
}
