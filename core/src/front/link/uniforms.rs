//! The uniforms and buffers that the stages of an OpenGL program share. Vulkan matches them by binding alone.

use std::collections::hash_map::Entry;
use std::collections::{HashMap, HashSet};

use super::compare::{Agreement, Comparer, Strictness, agree, consistent, differ, same_flags};
use super::overlap::{self, Allocation};
use super::report::conflict;
use crate::context::Context;
use crate::diagnostics::Code;
use crate::diagnostics::catalogue::link::UNIFORM_MISMATCH;
use crate::ir::memory::Rules;
use crate::ir::*;
use crate::language::Api;
use crate::slices::Pair;
use crate::source::{Name, Names, Span};

fn resources(stages: &[Shader]) -> impl Iterator<Item = Global<'_>> {
    let globals = stages.iter().filter(|shader| shader.language.api != Api::Vulkan).flat_map(Global::declared);
    globals.filter(|global| matches!(global.storage(), Storage::Uniform | Storage::Buffer))
}

/// Subroutine uniforms belong to one stage.
fn is_subroutine(global: &Global) -> bool {
    matches!(global.shader.base_type(global.variable.ty), Type::Subroutine(_))
}

pub(super) fn check_agreement(context: &mut Context, stages: &[Shader]) {
    if stages.len() < 2 {
        return;
    }
    let mut seen: HashMap<GlobalKey, Vec<Global>> = HashMap::new();
    for global in resources(stages).filter(|global| !is_subroutine(global)) {
        let earlier = seen.entry(global.key()).or_default();
        let clash = earlier.iter().find_map(|&other| Some((other, compare([other, global], context.names).err()?)));
        if let Some((other, difference)) = clash {
            difference.report_globals(context, UNIFORM_MISMATCH, [other, global]);
        }
        earlier.push(global);
    }
    check_anonymous_block_members(context, UNIFORM_MISMATCH, resources(stages), &|global| global.storage());
}

/// Compares two declarations of one uniform, uniform block or buffer block.
pub(super) fn compare(globals: [Global; 2], names: &Names) -> Agreement {
    let language = &globals[1].shader.language;
    let variables = globals.each(|global| global.variable);
    let precision = if language.api == Api::WebGl {
        true
    } else if globals[1].block().is_some() {
        false
    } else if language.version.number == 100 {
        // In ES 1.00 the precisions need to match only if both stages use the uniform.
        variables.iter().all(|variable| variable.usage.used().is_some())
    } else {
        language.is_es()
    };
    let flags = if language.is_es() && globals[1].block().is_none() { Flags::MEMORY } else { Flags::NONE };
    Comparer::new(globals.each(|global| global.shader), names, Strictness { precision, struct_names: true, flags })
        .declarations(variables.each(|variable| variable.ty), variables.each(|variable| &variable.qualifiers))?;
    if let [Some(first), Some(second)] = globals.each(Global::block) {
        compare_blocks(globals, [first, second])?;
    }
    let mut layouts = variables.each(|variable| variable.qualifiers.layout.clone());
    // The matrix order has been compared member by member, where it takes effect.
    for layout in &mut layouts {
        layout.remove(LayoutKey::RowMajor);
    }
    consistent(layouts.each_ref())?;
    same_initial_value(globals)
}

fn compare_blocks(globals: [Global; 2], blocks: [&Struct; 2]) -> Agreement {
    let qualifiers = globals.each(|global| &global.variable.qualifiers);
    agree(globals.each(|global| global.variable.name == Name::EMPTY), |is_anonymous| {
        if is_anonymous { "no instance name" } else { "an instance name" }.into()
    })?;
    let packings = qualifiers.each(|own| own.layout.choice(LayoutGroup::Packing).unwrap_or(LayoutKey::Shared));
    agree(packings, |packing| format!("the layout `{}`", packing.name()))?;
    let rules = qualifiers.each(|own| Rules::of(own, Api::Gl));
    for (a, b) in blocks[0].members.iter().zip(&blocks[1].members) {
        // A memory qualifier on a block is one on each member.
        let flags = [qualifiers[0].flags | a.qualifiers.flags, qualifiers[1].flags | b.qualifiers.flags];
        same_flags(flags, Flags::MEMORY).map_err(|difference| difference.within([a, b]))?;
        agree([rules[0].within(&a.qualifiers).row_major, rules[1].within(&b.qualifiers).row_major], |row_major| {
            if row_major { "`row_major`" } else { "`column_major`" }.into()
        })
        .map_err(|difference| difference.within([a, b]))?;
    }
    Ok(())
}

/// Fails if both globals have a constant value, and the two are not the same.
pub(super) fn same_initial_value(globals: [Global; 2]) -> Agreement {
    match globals.each(|global| global.variable.value.map(|value| &global.shader.numbers[value])) {
        [Some(first), Some(second)] if first != second => differ(["another value".into(), "one value".into()]),
        _ => Ok(()),
    }
}

/// The members of a block without an instance name are names at global scope, so they can collide with variables and
/// with the members of other such blocks. Reports that among those of `globals` that have the same `namespace`.
pub(super) fn check_anonymous_block_members<'a>(
    context: &mut Context,
    code: Code,
    globals: impl Iterator<Item = Global<'a>>,
    namespace: &dyn Fn(Global) -> Storage,
) {
    let is_anonymous = |global: &Global| global.variable.name == Name::EMPTY;
    let globals: Vec<_> = globals.collect();
    if !globals.iter().any(is_anonymous) {
        return;
    }
    let mut owners: HashMap<(Storage, Name), (GlobalKey, Span)> = HashMap::new();
    for global in globals {
        let names = match global.block() {
            Some(block) if is_anonymous(&global) => {
                block.members.iter().map(|member| (member.name, member.span)).collect()
            }
            Some(_) => Vec::new(),
            None => vec![(global.variable.name, global.variable.span)],
        };
        for (name, span) in names {
            match owners.entry((namespace(global), name)) {
                Entry::Occupied(owner) if owner.get().0 != global.key() => {
                    let message = format!("`{}` is not in the same block everywhere", context.text(name));
                    conflict(context, code, (span, message), (owner.get().1, "it is also declared here"));
                }
                entry => _ = entry.or_insert((global.key(), span)),
            }
        }
    }
}

/// No two uniforms share a location, and no two counters an offset.
pub(super) fn check_overlaps(context: &mut Context, stages: &[Shader]) {
    let (mut locations, mut counters) = (Vec::new(), Vec::new());
    let mut seen = HashSet::new();
    for global in resources(stages) {
        let Variable { name, span, ty, .. } = *global.variable;
        let leaves = || global.shader.sum_over_leaves(ty, &|_| 1);
        if let Some(start) = global.layout(LayoutKey::Location) {
            // Each stage numbers its subroutine uniforms apart from all else.
            let space = if is_subroutine(&global) { 1 + global.shader.language.stage as u32 } else { 0 };
            if seen.insert((space, name)) {
                locations.push(Allocation { space, start: start.into(), count: leaves(), name, span });
            }
        } else if global.shader.base_type(ty) == Type::AtomicCounter && seen.insert((0, name)) {
            let [space, start] = [LayoutKey::Binding, LayoutKey::Offset].each(|key| global.layout(key).unwrap_or(0));
            counters.push(Allocation { space, start: start.into(), count: leaves().saturating_mul(4), name, span });
        }
    }
    overlap::check_disjoint(context, locations, "the uniform location");
    overlap::check_disjoint(context, counters, "the counter buffer's byte");
}
