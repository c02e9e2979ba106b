//! What a stage must declare and write, and what it must not write together.

use super::calls;
use super::overlap::{self, Allocation};
use super::report::conflict;
use crate::context::Context;
use crate::diagnostics::catalogue::link as code;
use crate::front::modes::{has_specialized_local_size, local_size, mode_span, stage_span};
use crate::ir::eval::{Mode, evaluate};
use crate::ir::*;
use crate::language::builtins::{BuiltinVariable, Effect};
use crate::language::{Api, Extension, Stage};
use crate::slices::Sort;
use crate::source::Span;

/// The rules for a stage that has all its units. `is_drawn` is false for one that may only feed transform feedback.
pub(super) fn check_complete(context: &mut Context, shader: &Shader, is_drawn: bool) {
    let (stage, span) = (shader.language.stage, stage_span(shader));
    if shader.main.is_none() {
        context.report(code::MISSING_MAIN, span, format!("the {stage} shader has no `main`"));
        return;
    }
    for (what, example) in missing_layouts(shader) {
        let message = format!("the {stage} shader does not declare {what}");
        context.report(code::MISSING_LAYOUT, span, message).help(format!("add a line such as `{example}`"));
    }
    check_subroutine_uniforms(context, shader);
    match stage {
        Stage::Vertex if is_drawn => check_position(context, shader),
        Stage::Geometry => check_streams(context, shader),
        _ if stage.has_work_groups() => check_shared_memory(context, shader),
        // WebGL checks this on the lone unit, in `check_outputs`.
        Stage::Fragment if shader.language.is_es() && shader.language.api != Api::WebGl => {
            check_output_locations(context, shader)
        }
        _ => {}
    }
}

/// What the stage must declare and does not, each with an example of the line to add.
fn missing_layouts(shader: &Shader) -> impl Iterator<Item = (&'static str, &'static str)> {
    use LayoutKey::*;
    let Modes { input, output, .. } = &shader.modes;
    let has_primitive = |layout: &Layout| layout.choice(LayoutGroup::Primitive).is_some();
    let needs = match shader.language.stage {
        Stage::TessControl => vec![(output.has(Vertices), "the size of its patch", "layout(vertices = 3) out;")],
        Stage::TessEvaluation => vec![(has_primitive(input), "its primitive", "layout(triangles) in;")],
        Stage::Geometry => vec![
            (has_primitive(input), "its input primitive", "layout(triangles) in;"),
            (has_primitive(output), "its output primitive", "layout(triangle_strip) out;"),
            (output.has(MaxVertices), "how many vertices it emits", "layout(max_vertices = 3) out;"),
        ],
        Stage::Mesh => vec![
            (has_primitive(output), "its output primitive", "layout(triangles) out;"),
            (output.has(MaxVertices), "how many vertices it makes", "layout(max_vertices = 64) out;"),
            (output.has(MaxPrimitives), "how many primitives it makes", "layout(max_primitives = 64) out;"),
        ],
        // `GL_ARB_post_depth_coverage` implies early tests, and `GL_EXT_post_depth_coverage` asks for them.
        Stage::Fragment if input.has(PostDepthCoverage) && !shader.language.has(Extension::ARB_post_depth_coverage) => {
            let what = "the early tests that `post_depth_coverage` needs";
            vec![(input.has(EarlyFragmentTests), what, "layout(early_fragment_tests) in;")]
        }
        Stage::Compute if shader.language.api != Api::Vulkan => {
            let has_size =
                local_size(input).is_some() || has_specialized_local_size(input) || input.has(LocalSizeVariable);
            vec![(has_size, "its work group's size", "layout(local_size_x = 64) in;")]
        }
        _ => Vec::new(),
    };
    needs.into_iter().filter(|need| !need.0).map(|need| (need.1, need.2))
}

fn check_position(context: &mut Context, shader: &Shader) {
    let version = shader.language.version;
    let is_written = || Global::builtin(shader, BuiltinVariable::Position).and_then(written).is_some();
    if !shader.language.is_es() && version.number < 140 && !is_written() {
        let message = format!("a vertex shader of `#version {version}` must write `gl_Position`");
        context.report(code::MISSING_OUTPUT, stage_span(shader), message);
    }
}

/// A subroutine uniform needs a function that it can stand for (`GL_ARB_shader_subroutine`).
fn check_subroutine_uniforms(context: &mut Context, shader: &Shader) {
    let mut by_type = Vec::new();
    for uniform in Global::stored(shader, Storage::Uniform) {
        let Type::Subroutine(ty) = shader.base_type(uniform.variable.ty) else { continue };
        if by_type.is_empty() {
            by_type = calls::subroutines_by_type(shader);
        }
        if by_type[ty.index()].is_empty() {
            let message = format!("no function has the subroutine type of `{}`", context.text(uniform.name()));
            context.report(code::UNDEFINED_FUNCTION, uniform.variable.span, message);
        }
    }
}

/// Shared blocks overlay each other, which leaves no room for plain variables (`GL_EXT_shared_memory_block`).
fn check_shared_memory(context: &mut Context, shader: &Shader) {
    let find = |is_block| Global::stored(shader, Storage::Shared).find(|global| global.block().is_some() == is_block);
    if let (Some(block), Some(plain)) = (find(true), find(false)) {
        let message = "a stage with a shared block has no shared variables outside blocks".into();
        conflict(context, code::STAGE_CONFLICT, (plain.variable.span, message), (block.variable.span, "the block"));
    }
}

fn check_streams(context: &mut Context, shader: &Shader) {
    let Some(primitive) = shader.modes.output.choice(LayoutGroup::Primitive) else { return };
    let picks_stream = |expr: &Expr| match expr.kind {
        ExprKind::Builtin(builtin, arguments) if builtin.effect() == Effect::Emit && arguments.count() == 1 => {
            evaluate(shader, shader.operands.get(arguments, 0), Mode::Defaults)
                .is_some_and(|value| value != [Number::Int(0)])
        }
        _ => false,
    };
    let call = shader.exprs.ids().map(|id| &shader.exprs[id]).find(|expr| picks_stream(expr));
    if let Some(call) = call.filter(|_| primitive != LayoutKey::Points) {
        let message = "only a shader that emits `points` can use a stream other than 0".into();
        conflict(context, code::STAGE_CONFLICT, (call.span, message), (mode_span(shader, primitive), "the layout"));
    }
}

/// A compute shader takes derivatives within groups of four invocations (`GL_NV_compute_shader_derivatives`).
fn check_derivative_groups(context: &mut Context, shader: &Shader) {
    use LayoutKey::*;
    let Some(group) = shader.modes.input.choice(LayoutGroup::Derivatives) else { return };
    // Another unit, the pipeline or the dispatch may give the size.
    let Some([x, y, z]) = local_size(&shader.modes.input) else { return };
    if has_specialized_local_size(&shader.modes.input) || shader.modes.input.has(LocalSizeVariable) {
        return;
    }
    let (fits, need) = match group {
        DerivativeGroupQuads | DerivativeGroupQuadsNV => (x % 2 == 0 && y % 2 == 0, "an even width and height"),
        _ => (x.wrapping_mul(y).wrapping_mul(z) % 4 == 0, "a multiple of four invocations"),
    };
    if !fits {
        let message = format!("`{}` needs a work group with {need}, not {x} by {y} by {z}", group.name());
        context.report(code::STAGE_CONFLICT, mode_span(shader, group), message);
    }
}

/// Built-in outputs of which a stage writes at most one from each pair.
const EXCLUSIVE: &[(BuiltinVariable, BuiltinVariable)] = {
    use BuiltinVariable::*;
    &[
        (FragColor, FragData),
        (FragColor, SecondaryFragDataEXT),
        (FragData, SecondaryFragColorEXT),
        (SecondaryFragColorEXT, SecondaryFragDataEXT),
        (ClipVertex, ClipDistance),
        (ClipVertex, CullDistance),
    ]
};

/// The rules on outputs and ids that hold for a lone unit too.
pub(super) fn check_outputs(context: &mut Context, shader: &Shader) {
    let builtins: Vec<_> = Global::builtins(shader).filter(|(_, global)| written(*global).is_some()).collect();
    let find = |wanted| builtins.iter().find(|(builtin, _)| *builtin == wanted).map(|(_, global)| *global);
    for pair in EXCLUSIVE.iter().filter_map(|&(a, b)| Some([find(a)?, find(b)?])) {
        report_exclusive(context, pair);
    }
    if shader.language.stage == Stage::Fragment {
        let builtin_color = find(BuiltinVariable::FragColor).or(find(BuiltinVariable::FragData));
        check_fragment_outputs(context, shader, builtin_color, find(BuiltinVariable::FragDepth));
        check_framebuffer_fetch(context, shader);
        check_tile_images(context, shader);
    } else if shader.language.stage == Stage::Mesh {
        check_primitive_indices(context, shader);
    }
    check_derivative_groups(context, shader);
    check_ids(context, shader);
}

/// `color` and `depth` are the built-in outputs for those, if the shader writes them.
fn check_fragment_outputs(context: &mut Context, shader: &Shader, color: Option<Global>, depth: Option<Global>) {
    if let Some(color) = color
        && let Some(own) = Global::stored(shader, Storage::Out).find(|&global| written(global).is_some())
    {
        report_exclusive(context, [color, own]);
    }
    if shader.language.api == Api::WebGl {
        check_output_locations(context, shader);
    }
    check_yuv(context, shader, depth);
    if let Some(write) = depth.and_then(written)
        && shader.language.is_es()
        && shader.modes.input.has(LayoutKey::EarlyFragmentTests)
    {
        let message = "in GLSL ES a shader with early fragment tests cannot write `gl_FragDepth`".into();
        let layout = (mode_span(shader, LayoutKey::EarlyFragmentTests), "the layout");
        conflict(context, code::STAGE_CONFLICT, (write, message), layout);
    }
}

fn check_framebuffer_fetch(context: &mut Context, shader: &Shader) {
    if shader.language.has(Extension::EXT_shader_framebuffer_fetch_non_coherent)
        && !shader.language.has(Extension::EXT_shader_framebuffer_fetch)
        && let Some((_, data)) = Global::builtins(shader).find(|&(builtin, _)| builtin == BuiltinVariable::LastFragData)
        && data.layout(LayoutKey::Noncoherent).is_none()
    {
        let message = "`gl_LastFragData` must be declared again with `layout(noncoherent)`";
        context.report(code::MISSING_LAYOUT, data.variable.span, message);
    }
}

/// A tile image reads the attachment that the output at its location writes.
fn check_tile_images(context: &mut Context, shader: &Shader) {
    for image in Global::stored(shader, Storage::TileImage) {
        let Type::Attachment(scalar) = shader.base_type(image.variable.ty) else { continue };
        let differs = |own: Scalar| (own.is_float(), own.is_signed()) != (scalar.is_float(), scalar.is_signed());
        let mut here =
            Global::stored(shader, Storage::Out).filter(|output| output.first_location() == image.first_location());
        if let Some(output) = here.find(|output| shader.base_type(output.variable.ty).scalar().is_some_and(differs)) {
            let message = "this tile image has other components than the output at its location".into();
            conflict(
                context,
                code::STAGE_CONFLICT,
                (image.variable.span, message),
                (output.variable.span, "the output"),
            );
        }
    }
}

/// A mesh shader has one array of indices for each kind of primitive, and can use only that of its own.
fn check_primitive_indices(context: &mut Context, shader: &Shader) {
    use {BuiltinVariable::*, LayoutKey::*};
    let Some(own) = shader.modes.output.choice(LayoutGroup::Primitive) else { return };
    for (key, indices) in
        [(Points, PrimitivePointIndicesEXT), (Lines, PrimitiveLineIndicesEXT), (Triangles, PrimitiveTriangleIndicesEXT)]
    {
        if let Some(used) = Global::builtin(shader, indices).and_then(|global| global.variable.usage.used())
            && key != own
        {
            let message = format!("`{}` is for a mesh of `{}`", indices.name(), key.name());
            conflict(context, code::STAGE_CONFLICT, (used, message), (mode_span(shader, own), "the layout"));
        }
    }
}

fn written(global: Global) -> Option<Span> {
    global.variable.usage.written
}

fn report_exclusive(context: &mut Context, pair: [Global; 2]) {
    let mut writes = pair.map(|global| (written(global).unwrap_or(global.variable.span), global.name()));
    writes.order_by(|write| write.0.first);
    let [first, second] = writes.map(|write| context.text(write.1));
    let message = format!("a shader cannot write both `{second}` and `{first}`");
    let label = format!("`{first}` is written here");
    conflict(context, code::EXCLUSIVE_OUTPUTS, (writes[1].0, message), (writes[0].0, &label));
}

fn check_yuv(context: &mut Context, shader: &Shader, depth: Option<Global>) {
    let outputs = || Global::stored(shader, Storage::Out).chain(depth);
    if let Some(yuv) = outputs().find(|output| output.layout(LayoutKey::Yuv).is_some())
        && outputs().count() > 1
    {
        let message = format!("`{}` is `yuv`, so it must be the only output", context.text(yuv.name()));
        context.report(code::EXCLUSIVE_OUTPUTS, yuv.variable.span, message);
    }
}

/// With several fragment outputs, each needs a location (GLSL ES 3.20, section 4.4.2).
fn check_output_locations(context: &mut Context, shader: &Shader) {
    let outputs: Vec<_> = Global::stored(shader, Storage::Out).collect();
    if outputs.len() > 1 && !shader.language.has(Extension::EXT_blend_func_extended) {
        for output in outputs.iter().filter(|output| output.layout(LayoutKey::Location).is_none()) {
            let message =
                format!("`{}` needs a location, as the shader has several outputs", context.text(output.name()));
            context.report(code::MISSING_LAYOUT, output.variable.span, message);
        }
    }
}

/// No two specialization constants share an id, and no two subroutines an index.
fn check_ids(context: &mut Context, shader: &Shader) {
    let allocation = |id: u32, name, span| Allocation { space: 0, start: id.into(), count: 1, name, span };
    let constants = Global::stored(shader, Storage::Const).filter_map(|global| {
        Some(allocation(global.layout(LayoutKey::ConstantId)?, global.name(), global.variable.span))
    });
    overlap::check_disjoint(context, constants.collect(), "the constant id");
    let functions = shader.functions.ids().map(|id| &shader.functions[id]);
    let subroutines = functions.filter_map(|function| {
        Some(allocation(function.qualifiers.layout.get(LayoutKey::Index)?, function.name, function.span))
    });
    overlap::check_disjoint(context, subroutines.collect(), "the subroutine index");
}
