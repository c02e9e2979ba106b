//! Checks that an edited shader would give the Rust types and the tables that the program was built with.

use std::format;
use std::string::String;

use super::error::Error;
use crate::reflect::{Block, BlockKind, Descriptor, Reflection, StageInfo, Stages, Variable};
use crate::{Code, Target};

/// The first thing in `new` that does not fit `old`, as an error.
pub(super) fn check(old: &Reflection, new: &Reflection) -> Result<(), Error> {
    let work_groups = |stages: &'static [StageInfo]| stages.iter().filter_map(|stage| stage.work_group_size);
    if work_groups(old.stages).ne(work_groups(new.stages)) {
        return misfit("gl_WorkGroupSize".into(), "has changed".into());
    }
    check_variables("", old.attributes, new.attributes)?;
    check_variables("", old.outputs, new.outputs)?;
    check_variables("", old.uniforms, new.uniforms)?;
    check_variables("", old.specialization_constants, new.specialization_constants)?;
    check_names("", old.blocks, new.blocks, |block| block.name)?;
    old.blocks.iter().zip(new.blocks).try_for_each(|(old, new)| check_block(old, new))
}

/// Refuses a resource that has reached a further stage, which a layout made from `old` would hide it from.
pub(super) fn check_stages(old: &Reflection, new: &Reflection, code: &[Code]) -> Result<(), Error> {
    // wgpu's layouts leave room for such edits, and its `Program` refuses those that go further.
    let has = |target| code.iter().any(|code| code.target == target);
    // What programs share has no code, and each of them is checked.
    if code.is_empty() || has(Target::Wgpu) && !has(Target::Spirv) {
        return Ok(());
    }
    let has_grown = |old: Stages, new: Stages| old | new != old;
    let blocks = old.blocks.iter().zip(new.blocks).filter(|(old, new)| {
        let is_in_layout = old.descriptor.is_some() || old.kind == BlockKind::PushConstant;
        has_grown(old.declared_in, new.declared_in) || is_in_layout && has_grown(old.used_in, new.used_in)
    });
    let uniforms = old.uniforms.iter().zip(new.uniforms);
    let uniforms = uniforms.filter(|(old, new)| old.descriptor.is_some() && has_grown(old.used_in, new.used_in));
    let first = blocks.map(|(old, _)| old.name).chain(uniforms.map(|(old, _)| old.name)).next();
    first.map_or(Ok(()), |name| misfit(name.into(), "is now in another stage".into()))
}

fn check_block(old: &Block, new: &Block) -> Result<(), Error> {
    check_variables(&format!("{}.", old.name), old.fields, new.fields)?;
    let changes = [
        ("kind", old.kind != new.kind),
        ("size", (old.size, old.array_sizes, old.sized_by) != (new.size, new.array_sizes, new.sized_by)),
        ("binding", (old.unit, place(old.descriptor)) != (new.unit, place(new.descriptor))),
        ("access", old.access != new.access),
    ];
    check_unchanged(old.name.into(), &changes)
}

fn check_variables(prefix: &str, old: &[Variable], new: &[Variable]) -> Result<(), Error> {
    check_names(prefix, old, new, |variable| variable.name)?;
    for (old, new) in old.iter().zip(new) {
        let field = format!("{prefix}{}", old.name);
        if (old.ty, old.array_sizes) != (new.ty, new.array_sizes) {
            return misfit(field, format!("is now {}, not {}", type_name(new), type_name(old)));
        }
        check_variables(&format!("{field}."), old.fields, new.fields)?;
        let changes = [
            ("offset or stride", old.placement != new.placement),
            ("length", old.sized_by != new.sized_by),
            ("location", old.location != new.location),
            ("binding", (old.unit, place(old.descriptor)) != (new.unit, place(new.descriptor))),
            ("`constant_id`", old.constant_id != new.constant_id),
            ("format or access", (old.format, old.access) != (new.format, new.access)),
            // `Default` has the old one. As text, a NaN equals itself.
            ("initializer", format!("{:?}", old.initializer) != format!("{:?}", new.initializer)),
        ];
        check_unchanged(field, &changes)?;
    }
    Ok(())
}

/// Generated code finds an entry by its position, so the order has to stay too.
fn check_names<T>(prefix: &str, old: &[T], new: &[T], name: fn(&T) -> &'static str) -> Result<(), Error> {
    let only_in =
        |these: &[T], those: &[T]| these.iter().map(name).find(|&this| those.iter().all(|that| name(that) != this));
    let differs = |&index: &usize| old.get(index).map(name) != new.get(index).map(name);
    let Some(first) = (0..old.len().max(new.len())).find(differs) else { return Ok(()) };
    let (field, change) = match (only_in(new, old), only_in(old, new)) {
        (Some(added), Some(removed)) => (added, format!("is new and `{prefix}{removed}` is gone")),
        (Some(added), None) => (added, "is new".into()),
        (None, Some(removed)) => (removed, "is gone".into()),
        (None, None) => (name(new.get(first).unwrap_or_else(|| &old[first])), "has moved".into()),
    };
    misfit(format!("{prefix}{field}"), change)
}

/// `changes` are properties of `field`, each with whether it has changed.
fn check_unchanged(field: String, changes: &[(&str, bool)]) -> Result<(), Error> {
    match changes.iter().find(|&&(_, has_changed)| has_changed) {
        Some((property, _)) => misfit(field, format!("has another {property}")),
        None => Ok(()),
    }
}

/// Where a resource is bound. The rest of a descriptor concerns only wgpu's layout, which its `Program` compares.
fn place(descriptor: Option<Descriptor>) -> Option<(u32, u32, Option<u32>)> {
    descriptor.map(|at| (at.set, at.binding, at.sampler_binding))
}

fn misfit(field: String, change: String) -> Result<(), Error> {
    Err(Error::Misfit { field, change })
}

fn type_name(variable: &Variable) -> String {
    variable.array_sizes.iter().fold(variable.type_name.into(), |name, size| match size {
        0 => name + "[]",
        _ => format!("{name}[{size}]"),
    })
}
