//! Which stages and versions can form a program.

use super::report::conflict;
use crate::context::Context;
use crate::diagnostics::catalogue::link::BAD_PROGRAM;
use crate::front::modes::stage_span;
use crate::ir::Shader;
use crate::language::{Api, Stage};
use crate::options::Linkage;

pub(super) fn check_composition(context: &mut Context, units: &[Shader]) {
    let Some(first) = units.first() else { return };
    // In Vulkan each stage is a module of its own, and a pipeline takes those that it needs.
    if first.language.api == Api::Vulkan {
        return;
    }
    for (index, unit) in units.iter().enumerate() {
        let incompatibility =
            units[..index].iter().find_map(|other| Some((other, incompatibility(context, other, unit)?)));
        if let Some((other, message)) = incompatibility {
            conflict(context, BAD_PROGRAM, (stage_span(unit), message), (stage_span(other), "the other shader"));
            return;
        }
    }
    if context.options.linkage == Linkage::Program && first.language.is_es() {
        check_es_stages(context, units);
    }
}

/// Why two units cannot be in one program.
fn incompatibility(context: &Context, earlier: &Shader, later: &Shader) -> Option<String> {
    let (a, b) = (&earlier.language, &later.language);
    if (a.is_es() || b.is_es()) && a.version != b.version {
        Some(format!("`#version {}` cannot be linked with `#version {}`", b.version, a.version))
    } else if a.is_es() && a.stage == b.stage {
        Some(format!("an ES program has only one {} shader", a.stage))
    } else if context.options.linkage == Linkage::Program && a.stage.pipeline() != b.stage.pipeline() {
        Some(format!("a {} shader cannot be linked with a {} shader", b.stage, a.stage))
    } else {
        None
    }
}

/// ES has no fixed-function stage to stand in for a missing tessellation shader.
fn check_es_stages(context: &mut Context, units: &[Shader]) {
    let find = |stage| units.iter().find(|unit| unit.language.stage == stage);
    for (present, needed) in [(Stage::TessControl, Stage::TessEvaluation), (Stage::TessEvaluation, Stage::TessControl)]
    {
        if let Some(unit) = find(present)
            && find(needed).is_none()
            && find(Stage::Vertex).is_some()
        {
            let message = format!("an ES program with a {present} shader also needs a {needed} shader");
            context.report(BAD_PROGRAM, stage_span(unit), message);
        }
    }
}
