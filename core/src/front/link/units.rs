//! Where two units of one stage must agree (GLSL 4.60, sections 4.2 and 4.3).

use super::compare::{Agreement, Comparer, Strictness, agree, consistent, differ, layout_text, same_value};
use super::report::conflict;
use super::uniforms::{self, same_initial_value};
use crate::context::Context;
use crate::diagnostics::Code;
use crate::diagnostics::catalogue::link as code;
use crate::front::modes::{local_size, mode_span};
use crate::ir::eval::{Mode, evaluate};
use crate::ir::*;
use crate::language::builtins::BuiltinVariable;
use crate::slices::Pair;
use crate::source::Names;

/// Checks two declarations of one global.
pub(super) fn check_globals(context: &mut Context, globals: [Global; 2]) {
    if let Err(difference) = compare(globals, context.names) {
        return difference.report_globals(context, code::UNIT_MISMATCH, globals);
    }
    // Several initializers must all be constant, and equal (section 4.2).
    let initial = |global: Global| Some(evaluate(global.shader, global.variable.initializer?, Mode::Defaults));
    if let [Some(first), Some(second)] = globals.each(initial)
        && (first.is_none() || first != second)
    {
        let message = format!("`{}` is initialized twice, and not with one constant", context.text(globals[1].name()));
        let [earlier, later] = globals.each(|global| global.variable.span);
        conflict(context, code::DEFINED_TWICE, (later, message), (earlier, "it is also initialized here"));
    }
}

fn compare(globals: [Global; 2], names: &Names) -> Agreement {
    let variables = globals.each(|global| global.variable);
    agree(globals.each(Global::storage), |storage| match storage {
        Storage::Plain => "no storage qualifier".into(),
        _ => format!("`{}`", storage.keyword()),
    })?;
    match (variables[1].origin, globals[1].storage()) {
        (Origin::Builtin(builtin), _) => compare_builtins(builtin, globals, names)?,
        (_, Storage::Uniform | Storage::Buffer) => uniforms::compare(globals, names)?,
        _ => compare_in_full(globals, names)?,
    }
    let shaders = globals.each(|global| global.shader);
    lengths_fit(shaders, variables.each(|variable| (variable.ty, variable.usage)))?;
    if let [Some(first), Some(second)] = globals.each(Global::block) {
        for (a, b) in first.members.iter().zip(&second.members).filter(|(a, b)| a.name == b.name) {
            lengths_fit(shaders, [(a.ty, a.usage), (b.ty, b.usage)]).map_err(|difference| difference.within([a, b]))?;
        }
    }
    Ok(())
}

fn compare_in_full(globals: [Global; 2], names: &Names) -> Agreement {
    let variables = globals.each(|global| global.variable);
    let flags = Flags::INVARIANT | Flags::AUXILIARY | (Flags::INTERPOLATION - Flags::SMOOTH);
    let strictness = Strictness { precision: false, struct_names: true, flags };
    Comparer::new(globals.each(|global| global.shader), names, strictness)
        .declarations(variables.each(|variable| variable.ty), variables.each(|variable| &variable.qualifiers))?;
    agree(variables.each(|variable| names.text(variable.name)), |name| match name {
        "" => "no instance name".into(),
        _ => format!("the instance name `{name}`"),
    })?;
    let layouts = variables.each(|variable| &variable.qualifiers.layout);
    consistent(layouts)?;
    if layouts.iter().all(|layout| layout.has(LayoutKey::Location)) {
        same_value(layouts, LayoutKey::Component)?;
    }
    same_initial_value(globals)
}

/// Some built-ins, once redeclared, must be redeclared alike in every unit that uses them (as in section 4.4.1.3).
fn compare_builtins(builtin: BuiltinVariable, globals: [Global; 2], names: &Names) -> Agreement {
    use BuiltinVariable::*;
    let is_redeclared = globals.each(Global::is_item);
    let takes_part = |side: usize| is_redeclared[side] || globals[side].variable.usage.used().is_some();
    if matches!(builtin, FragCoord | FragDepth | Layer | In | Out) && takes_part(0) && takes_part(1) {
        agree(is_redeclared, |is_redeclared| {
            if is_redeclared { "a redeclaration" } else { "no redeclaration" }.into()
        })?;
        agree(globals.each(|global| global.variable.qualifiers.layout.entries()), |entries| match entries {
            [] => "no layout".into(),
            _ => format!("`layout({})`", entries.iter().map(|entry| entry.0.name()).collect::<Vec<_>>().join(", ")),
        })?;
    }
    if is_redeclared == [true; 2] { compare_in_full(globals, names) } else { Ok(()) }
}

/// An array that one unit sizes is not indexed past its end in the other.
fn lengths_fit(shaders: [&Shader; 2], arrays: [(Type, Usage); 2]) -> Agreement {
    let lengths = [0, 1].each(|side| shaders[side].dimensions(arrays[side].0).next().and_then(Length::known));
    let needs = arrays.each(|(_, usage)| usage.least_length);
    if (0..2).all(|side| lengths[side].is_none_or(|length| needs[1 - side] <= length)) {
        return Ok(());
    }
    differ([0, 1].each(|side| match lengths[side] {
        Some(length) => format!("the length {length}"),
        None => format!("an index of {}", needs[side].saturating_sub(1)),
    }))
}

/// A unit that uses a member of `gl_PerVertex` redeclares the block if another unit does.
pub(super) fn check_per_vertex(context: &mut Context, shaders: [&Shader; 2]) {
    let names = &*context.names;
    let is_redeclaration = |global: &Global| global.storage() == Storage::Out && global.is_builtin_block(names);
    let (block, user) = match shaders.each(|shader| Global::declared(shader).find(is_redeclaration)) {
        [Some(block), None] => (block, shaders[1]),
        [None, Some(block)] => (block, shaders[0]),
        _ => return,
    };
    check_block_user(context, code::UNIT_MISMATCH, block, user, Storage::Out);
}

/// Reports a use of the inputs or outputs of `gl_PerVertex` in `user`, which does not redeclare it as `block` does.
pub(super) fn check_block_user(context: &mut Context, code: Code, block: Global, user: &Shader, storage: Storage) {
    let is_member = |builtin| {
        matches!(builtin, BuiltinVariable::In | BuiltinVariable::Out) || BuiltinVariable::PER_VERTEX.contains(&builtin)
    };
    let mut members =
        Global::builtins(user).filter(|&(builtin, global)| global.storage() == storage && is_member(builtin));
    if let Some((member, span)) = members.find_map(|(member, global)| Some((member, global.variable.usage.used()?))) {
        let message = format!("this shader uses `{}`, so it must redeclare `gl_PerVertex` too", member.name());
        conflict(context, code, (span, message), (block.variable.span, "another redeclares it"));
    }
}

/// The units give the stage one layout.
pub(super) fn check_modes(context: &mut Context, shaders: [&Shader; 2]) {
    let [first, second] = shaders.each(|shader| &shader.modes);
    let subject = format!("the {} shader", shaders[1].language.stage);
    for [earlier, later] in [[&first.input, &second.input], [&first.output, &second.output]] {
        let [earlier, later] = [earlier, later].each(with_whole_local_size);
        for &(key, value) in later.entries() {
            let Some(&(other, other_value)) = earlier.entries().iter().find(|entry| key.replaces(entry.0)) else {
                continue;
            };
            if let Err(difference) = agree([(other, other_value), (key, value)], |(key, value)| layout_text(key, value))
            {
                let spans = [mode_span(shaders[0], other), mode_span(shaders[1], key)];
                difference.report(context, code::UNIT_MISMATCH, &subject, "another unit", spans);
            }
        }
    }
    for later in &second.xfb_strides {
        let Some(earlier) = first.xfb_strides.iter().find(|stride| stride.buffer == later.buffer) else { continue };
        if let Err(difference) = agree([earlier.stride, later.stride], |stride| format!("the stride {stride}")) {
            let subject = format!("buffer {}", later.buffer);
            difference.report(context, code::UNIT_MISMATCH, &subject, "another unit", [earlier.span, later.span]);
        }
    }
}

/// A work group's size is declared as a whole: a dimension that is left out is 1.
fn with_whole_local_size(layout: &Layout) -> Layout {
    let mut whole = layout.clone();
    if let Some(size) = local_size(layout) {
        for (key, length) in LayoutKey::LOCAL_SIZES.into_iter().zip(size) {
            whole.set(key, length);
        }
    }
    whole
}

/// Checks two declarations of one overload.
pub(super) fn check_functions(context: &mut Context, shaders: [&Shader; 2], functions: [&Function; 2]) {
    let subject = format!("`{}`", context.text(functions[1].name));
    let spans = functions.each(|function| function.span);
    if functions.iter().all(|function| function.body.is_some()) {
        let message = format!("{subject} is defined in two units");
        conflict(context, code::DEFINED_TWICE, (spans[1], message), (spans[0], "it is also defined here"));
    } else if let Err(difference) = compare_functions(shaders, functions, context.names) {
        difference.report(context, code::UNIT_MISMATCH, &subject, "another unit", spans);
    }
}

fn compare_functions(shaders: [&Shader; 2], functions: [&Function; 2], names: &Names) -> Agreement {
    agree([0, 1].each(|side| shaders[side].type_name(functions[side].result, names)), |ty| {
        format!("the result `{ty}`")
    })?;
    for (&a, &b) in functions[0].parameters.iter().zip(&functions[1].parameters) {
        let storages = [shaders[0].variables[a].qualifiers.storage, shaders[1].variables[b].qualifiers.storage];
        agree(storages, |storage| format!("an `{}` parameter", storage.keyword()))?;
    }
    Ok(())
}
