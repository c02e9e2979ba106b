//! Counts what a program uses against the device's limits.
//!
//! Only what the source uses counts, and where drivers pack differently the count is the least that any could reach.

use std::collections::HashSet;

use super::locations::column_components;
use crate::context::Context;
use crate::diagnostics::catalogue::link as code;
use crate::ir::*;
use crate::language::builtins::BuiltinVariable::{self, *};
use crate::language::{Api, Devices, Language, Limits, Stage};
use crate::source::Span;

/// A running total of one resource, after each declaration in turn. The error goes on the first that passes the limit.
type RunningTotal = Vec<(u64, Span)>;

pub(super) fn check(context: &mut Context, stages: &[Shader]) {
    for shader in stages {
        let language = &shader.language;
        let used: Vec<_> = Global::declared(shader).filter(|global| global.variable.usage.used().is_some()).collect();
        let stored = |storage| used.iter().copied().filter(move |global| global.storage() == storage);
        let loose = || stored(Storage::Uniform).filter(|global| global.block().is_none());
        let mut count = |limits: &[BuiltinVariable], what, totals: RunningTotal| {
            check_tally(context, language, limits, what, &totals)
        };
        match language.stage {
            Stage::Vertex => {
                count(&[MaxVertexAttribs], "attribute locations", locations(stored(Storage::In)));
                count(&[MaxVertexOutputVectors, MaxVaryingVectors], "output vectors", vectors(stored(Storage::Out)));
                count(&[MaxVertexUniformVectors], "uniform vectors", vectors(loose()));
                count(&[MaxVertexTextureImageUnits], "samplers", samplers(loose()));
            }
            Stage::Fragment => {
                count(&[MaxFragmentInputVectors, MaxVaryingVectors], "input vectors", vectors(stored(Storage::In)));
                // The second source of dual-source blending shares the draw buffer of the first.
                let first_source = stored(Storage::Out).filter(|output| output.layout(LayoutKey::Index) != Some(1));
                count(&[MaxDrawBuffers], "draw buffers", locations(first_source));
                count(&[MaxFragmentUniformVectors], "uniform vectors", vectors(loose()));
                count(&[MaxTextureImageUnits], "samplers", samplers(loose()));
            }
            _ => {}
        }
        check_bindings(context, shader);
        check_distances(context, shader);
    }
    check_combined_samplers(context, stages);
}

/// Passing a limit that the options state is an error. If none of `limits` is stated, passing the minimum that the
/// specification guarantees for the first is a warning. The oldest devices count only if that warning is asked for.
fn check_tally(
    context: &mut Context,
    language: &Language,
    limits: &[BuiltinVariable],
    what: &str,
    totals: &RunningTotal,
) {
    let Some(&(needed, _)) = totals.last() else { return };
    let stated = limits.iter().find_map(|&limit| Some((limit, context.options.limits.stated(limit)?)));
    let devices = if context.options.asks_for(code::PAST_MINIMUM) { Devices::All } else { Devices::Current };
    let guaranteed =
        || Some((limits[0], Limits::guaranteed(limits[0], language, devices).filter(|_| language.api != Api::Vulkan)?));
    let Some((limit, value)) = stated.or_else(guaranteed) else { return };
    let Some(&(_, span)) = totals.iter().find(|(so_far, _)| *so_far > value as u64) else { return };
    let subject =
        if limit == MaxCombinedTextureImageUnits { "program".into() } else { format!("{} shader", language.stage) };
    let need = format!("the {subject} needs {needed} {what}");
    if stated.is_some() {
        context.report(code::PAST_LIMIT, span, format!("{need}, and `{}` is {value}", limit.name()));
    } else {
        context
            .report(code::PAST_MINIMUM, span, format!("{need}, and only {value} are guaranteed"))
            .help(format!("if your devices have more, state `{}` in `limits`", limit.name()));
    }
}

/// The locations needed: their number, or the end of the highest explicit one if that is more.
fn locations<'a>(globals: impl Iterator<Item = Global<'a>>) -> RunningTotal {
    let (mut total, mut placed, mut end) = (0u64, HashSet::new(), 0);
    let step = |global: Global| {
        let (count, location) = (global.location_count(global.variable.ty), global.layout(LayoutKey::Location));
        // Variables that share an explicit location count once.
        if location.is_none_or(|location| placed.insert(location)) {
            total = total.saturating_add(count);
        }
        end = location.map_or(0, |location| count.saturating_add(location.into())).max(end);
        (total.max(end), global.variable.span)
    };
    globals.map(step).collect()
}

/// Rows of four components. ES never splits a vector between rows (GLSL ES 1.00, appendix A.7).
fn vectors<'a>(globals: impl Iterator<Item = Global<'a>>) -> RunningTotal {
    let (mut components, mut half_rows) = (0u64, 0u64);
    let step = |global: Global| {
        let sum = |of_column: &dyn Fn(u64) -> u64| {
            global.shader.sum_over_leaves(global.variable.ty, &|leaf| {
                u64::from(leaf.shape().0) * of_column(column_components(leaf).into())
            })
        };
        components = components.saturating_add(sum(&|height| height));
        if global.shader.language.is_es() {
            // A `vec3` or `vec4` takes a row, a `vec2` half of one, and a `float` may fit in any gap.
            half_rows = half_rows.saturating_add(sum(&|height| (height - 1).min(2)));
        }
        (components.div_ceil(4).max(half_rows.div_ceil(2)), global.variable.span)
    };
    globals.map(step).collect()
}

fn samplers<'a>(globals: impl Iterator<Item = Global<'a>>) -> RunningTotal {
    let mut count = 0u64;
    let step = |global: Global| {
        let is_sampler = |leaf| matches!(leaf, Type::Image(Image { class: ImageClass::Combined, .. })).into();
        count = count.saturating_add(global.shader.sum_over_leaves(global.variable.ty, &is_sampler));
        (count, global.variable.span)
    };
    globals.map(step).collect()
}

fn check_combined_samplers(context: &mut Context, stages: &[Shader]) {
    // Without a stated limit, the warning on a stage has said it.
    if let ([first, _, ..], Some(_)) = (stages, context.options.limits.stated(MaxCombinedTextureImageUnits)) {
        let uniforms = stages.iter().flat_map(|shader| Global::stored(shader, Storage::Uniform));
        let totals = samplers(uniforms.filter(|global| global.variable.usage.used().is_some()));
        check_tally(context, &first.language, &[MaxCombinedTextureImageUnits], "samplers", &totals);
    }
}

/// The specification makes a binding past the limit an error, so the assumed limit counts where none is stated.
fn check_bindings(context: &mut Context, shader: &Shader) {
    if shader.language.api == Api::Vulkan {
        return;
    }
    for global in Global::stored(shader, Storage::Uniform) {
        let Some(binding) = global.layout(LayoutKey::Binding) else { continue };
        let elements = shader.sum_over_leaves(global.variable.ty, &|_| 1);
        let (limit, count) = match shader.base_type(global.variable.ty) {
            Type::Image(Image { class: ImageClass::Storage, .. }) => (MaxImageUnits, elements),
            Type::Image(_) => (MaxCombinedTextureImageUnits, elements),
            Type::AtomicCounter => (MaxAtomicCounterBindings, 1),
            _ => continue,
        };
        let (end, value) =
            (count.saturating_add(binding.into()), context.options.limits.value(limit, &shader.language));
        if end > value as u64 {
            let name = context.text(global.name());
            let message = format!("`{name}` needs binding {}, and `{}` is {value}", end - 1, limit.name());
            context.report(code::PAST_LIMIT, global.variable.span, message);
        }
    }
}

fn check_distances(context: &mut Context, shader: &Shader) {
    if MaxCullDistances.storage(&shader.language).is_none() {
        return;
    }
    let [Some(clip), Some(cull)] = [ClipDistance, CullDistance].map(|builtin| Global::builtin(shader, builtin)) else {
        return;
    };
    let length = |global: Global| {
        let declared = shader.dimensions(global.variable.ty).next().and_then(Length::known);
        u64::from(declared.unwrap_or(global.variable.usage.least_length))
    };
    let limit = MaxCombinedClipAndCullDistances;
    let (needed, value) = (length(clip) + length(cull), context.options.limits.value(limit, &shader.language));
    if needed > value as u64 {
        let message = format!("the shader has {needed} clip and cull distances, and `{}` is {value}", limit.name());
        context.report(code::PAST_LIMIT, cull.variable.span, message);
    }
}
