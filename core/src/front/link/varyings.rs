//! Matches the outputs of one stage with the inputs of the next.

use super::compare::{Agreement, Comparer, Strictness, agree, different_types, same_flags, same_value};
use super::locations::{LocationRange, location_ranges};
use super::report::conflict;
use super::units;
use crate::context::Context;
use crate::diagnostics::catalogue::link as code;
use crate::diagnostics::nearest;
use crate::front::modes::{invariant_pragma, stage_span};
use crate::ir::*;
use crate::language::builtins::BuiltinVariable;
use crate::language::{Api, Extension, Stage};
use crate::limits::ERRORS;
use crate::slices::{Pair, Sort};
use crate::source::{Names, Span};

pub(super) fn check(context: &mut Context, producer: &Shader, consumer: &Shader) {
    if consumer.language.api == Api::Vulkan {
        return check_by_location(context, producer, consumer);
    }
    for Connection { output, input } in Connection::between(producer, consumer) {
        match (output, input.variable.usage.read) {
            (Some(output), _) => check_pair(context, output, input),
            (None, Some(read)) => report_missing(context, producer, input, read),
            // An input that is never read needs no output.
            (None, None) => {}
        }
    }
    check_per_vertex_blocks(context, producer, consumer);
    check_distances(context, producer, consumer);
    if consumer.language.stage == Stage::Fragment {
        check_colors(context, producer, consumer);
        check_builtin_invariance(context, producer, consumer);
    }
}

fn check_pair(context: &mut Context, output: Global, input: Global) {
    if let Err(difference) = compare([output, input], context.names) {
        return difference.report_globals(context, code::VARYING_MISMATCH, [output, input]);
    }
    let Some(read) = input.variable.usage.read else { return };
    let (name, language) = (context.text(input.name()), &output.shader.language);
    let message = if output.layout(LayoutKey::Stream).is_some_and(|stream| stream != 0) {
        format!("`{name}` is read, but only stream 0 reaches the fragment shader")
    } else if language.version.number >= 420
        && output.layout(LayoutKey::Location).is_some()
        && input.first_location().is_none()
    {
        // Section 4.4.1: a location, if there is one, must match. Drivers let it pass in earlier versions.
        format!("`{name}` has no location, so the output that has one does not feed it")
    } else if !language.is_es() && language.version.number <= 120 && output.variable.usage.written.is_none() {
        format!("`{name}` is read, but the {} shader never writes it", language.stage)
    } else {
        return;
    };
    conflict(context, code::MISSING_OUTPUT, (read, message), (output.variable.span, "the output is declared here"));
}

fn compare(globals: [Global; 2], names: &Names) -> Agreement {
    let [output, input] = globals;
    let is_es = input.shader.language.is_es();
    let version = output.shader.language.version.number.max(input.shader.language.version.number);
    // The qualifiers that must match. Later versions have relaxed these rules one by one.
    let mut flags = Flags::PATCH;
    if is_es || version < 440 {
        flags |= Flags::FLAT | Flags::NOPERSPECTIVE;
    }
    if !is_es && version < 430 {
        flags |= Flags::SAMPLE;
    }
    let invariance_relaxed_in = if is_es { 300 } else { 420 };
    if version < invariance_relaxed_in && invariant_pragma(output.shader).is_none() {
        flags |= Flags::INVARIANT;
    }
    let qualifiers = globals.each(|global| &global.variable.qualifiers);
    // `patch` decides whether the outer array counts vertices, so a mismatch in it is reported ahead of the types.
    same_flags(qualifiers.each(|own| own.flags), Flags::PATCH)?;
    let strictness = Strictness { precision: false, struct_names: input.shader.language.api == Api::WebGl, flags };
    Comparer::new(globals.each(|global| global.shader), names, strictness)
        .declarations(globals.each(Global::vertex_type), qualifiers)?;
    if is_es { same_value(qualifiers.each(|own| &own.layout), LayoutKey::Location) } else { Ok(()) }
}

fn report_missing(context: &mut Context, producer: &Shader, input: Global, read: Span) {
    let (name, stage) = (context.text(input.name()), producer.language.stage);
    // Looking for a similar output takes a pass over them all, so only the first reports do it.
    let searched = if context.reported() < ERRORS { usize::MAX } else { 0 };
    let outputs = || Global::stored(producer, Storage::Out).take(searched);
    let (wanted, similar) = match input.first_location() {
        Some((location, _)) => (format!("at location {location}"), Some(name)),
        _ => ("of that name".into(), nearest(name, outputs().map(|output| context.text(output.name())))),
    };
    let message = format!("`{name}` is read, but the {stage} shader has no output {wanted}");
    let (other, label) = match outputs().find(|output| Some(context.text(output.name())) == similar) {
        Some(output) => (output.variable.span, format!("it has `{}`", context.text(output.name()))),
        None => (stage_span(producer), format!("the {stage} shader")),
    };
    let read = context.locate(read);
    // Vulkan links nothing: the value is undefined, unless the pipeline puts another stage between the two.
    let code = if producer.language.api == Api::Vulkan { code::UNFED_INPUT } else { code::MISSING_OUTPUT };
    conflict(context, code, (input.variable.span, message), (other, &label)).label(read, "it is read here");
}

/// In Vulkan, each component that an input takes must be one that an output of the same component type takes.
fn check_by_location(context: &mut Context, producer: &Shader, consumer: &Shader) {
    let outputs = Global::stored(producer, Storage::Out);
    let mut outputs: Vec<_> =
        outputs.flat_map(|output| location_ranges(output).into_iter().map(move |ranges| (ranges, output))).collect();
    outputs.order_by(|(ranges, _)| ranges.allocation.start);
    for input in Global::stored(consumer, Storage::In) {
        let Some(read) = input.variable.usage.read else { continue };
        for wanted in location_ranges(input) {
            let first = outputs.partition_point(|(ranges, _)| ranges.allocation.start < wanted.allocation.start);
            let mut here =
                outputs[first..].iter().take_while(|(ranges, _)| ranges.allocation.start == wanted.allocation.start);
            let Some(&(given, output)) = here.find(|(ranges, _)| ranges.components & wanted.components != 0) else {
                report_missing(context, producer, input, read);
                break;
            };
            if let Err(difference) = compare_ranges([given, wanted], [producer, consumer], context.names) {
                let subject = format!("location {}", wanted.allocation.start);
                let place = format!("the {} shader", output.shader.language.stage);
                let spans = [given.allocation.span, wanted.allocation.span];
                difference.report(context, code::VARYING_MISMATCH, &subject, &place, spans);
                break;
            }
        }
    }
}

fn compare_ranges([given, wanted]: [LocationRange; 2], shaders: [&Shader; 2], names: &Names) -> Agreement {
    same_flags([given.flags, wanted.flags], Flags::PATCH | Flags::PER_PRIMITIVE)?;
    // An input may take the first components of a longer vector.
    if given.scalar == wanted.scalar
        && given.allocation.count == wanted.allocation.count
        && wanted.components & !given.components == 0
    {
        return Ok(());
    }
    different_types(shaders, [given.ty, wanted.ty], names)
}

/// Two stages that redeclare `gl_PerVertex` keep the same members, and if only one does, the other must not use it
/// (GLSL 4.60, section 7.5).
fn check_per_vertex_blocks(context: &mut Context, producer: &Shader, consumer: &Shader) {
    if consumer.language.stage == Stage::Fragment {
        return;
    }
    let names = &*context.names;
    let redeclared = |shader, storage| {
        let mut globals = Shader::globals(shader).map(|id| Global::new(shader, id));
        globals.find(|global| global.storage() == storage && global.is_builtin_block(names))
    };
    let (output, input) = match (redeclared(producer, Storage::Out), redeclared(consumer, Storage::In)) {
        (Some(output), Some(input)) => (output, input),
        (Some(block), None) => {
            return units::check_block_user(context, code::VARYING_MISMATCH, block, consumer, Storage::In);
        }
        (None, Some(block)) => {
            return units::check_block_user(context, code::VARYING_MISMATCH, block, producer, Storage::Out);
        }
        (None, None) => return,
    };
    let members = [output, input].each(|global| {
        let members = global.block().into_iter().flat_map(|block| &block.members);
        members.map(|member| names.text(member.name)).collect::<Vec<_>>()
    });
    if let Err(difference) = agree(members, |members| format!("`{}`", members.join("`, `"))) {
        difference.report_globals(context, code::VARYING_MISMATCH, [output, input]);
    }
}

/// In ES two stages that both size the clip or cull distances give them one size (`GL_EXT_clip_cull_distance`).
fn check_distances(context: &mut Context, producer: &Shader, consumer: &Shader) {
    if !consumer.language.is_es() || !consumer.language.has(Extension::EXT_clip_cull_distance) {
        return;
    }
    for builtin in [BuiltinVariable::ClipDistance, BuiltinVariable::CullDistance] {
        let [Some(output), Some(input)] = [producer, consumer].each(|shader| Global::builtin(shader, builtin)) else {
            continue;
        };
        let strictness = Strictness { precision: false, struct_names: false, flags: Flags::NONE };
        let types = Comparer::new([producer, consumer], context.names, strictness)
            .types([output.variable.ty, input.variable.ty]);
        if let (Err(difference), Storage::In) = (types, input.storage()) {
            difference.report_globals(context, code::VARYING_MISMATCH, [output, input]);
        }
    }
}

/// A fixed-function colour that is read is interpolated as each one that feeds it is.
fn check_colors(context: &mut Context, producer: &Shader, consumer: &Shader) {
    use BuiltinVariable::*;
    if consumer.language.is_es() || consumer.language.version.number >= 440 {
        return;
    }
    for (color, sides) in
        [(Color, [FrontColor, BackColor]), (SecondaryColor, [FrontSecondaryColor, BackSecondaryColor])]
    {
        let Some(input) = Global::builtin(consumer, color).filter(|input| input.variable.usage.read.is_some()) else {
            continue;
        };
        let outputs = sides.into_iter().filter_map(|side| Global::builtin(producer, side));
        for output in outputs.filter(|output| output.variable.usage.written.is_some()) {
            if let Err(difference) = same_flags([output.flags(), input.flags()], Flags::INTERPOLATION) {
                difference.report_globals(context, code::VARYING_MISMATCH, [output, input]);
            }
        }
    }
}

/// In ES 1.00 a built-in input is invariant only if the output that it comes from is (section 4.6.4).
fn check_builtin_invariance(context: &mut Context, producer: &Shader, consumer: &Shader) {
    use BuiltinVariable::*;
    if consumer.language.version.number != 100 || invariant_pragma(producer).is_some() {
        return;
    }
    let invariant =
        |shader, builtin| Global::builtin(shader, builtin).filter(|global| global.flags().intersects(Flags::INVARIANT));
    for (source, derived) in [(Position, FragCoord), (PointSize, PointCoord)] {
        if let Some(input) = invariant(consumer, derived)
            && invariant(producer, source).is_none()
        {
            let message = format!("`{}` can be invariant only if `{}` is", derived.name(), source.name());
            let other = (stage_span(producer), "the vertex shader");
            conflict(context, code::VARYING_MISMATCH, (input.variable.span, message), other);
        }
    }
}
