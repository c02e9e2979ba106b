//! Checks that an edited shader runs with the layouts and on the device that the program has.

use alloc::format;

use wgpu::{BindGroupLayoutEntry, BindingType};

use super::bind_group::name_at;
use super::layout::features;
use crate::descriptors;
use crate::reflect::{Descriptor, Reflection};
use crate::reload::Error;

pub(super) fn check(
    old: &Reflection,
    new: &Reflection,
    entries: &[alloc::vec::Vec<BindGroupLayoutEntry>],
    has: wgpu::Features,
) -> Result<(), Error> {
    let missing = features(new) - has;
    if !missing.is_empty() {
        return Err(Error::Misfit { field: "main".into(), change: format!("now needs {missing}") });
    }
    // The pipeline may have no depth attachment.
    if new.builtin("gl_FragDepth").is_some() && old.builtin("gl_FragDepth").is_none() {
        return Err(Error::Misfit { field: "gl_FragDepth".into(), change: "is new".into() });
    }
    // The two have the same resources, or there would be no update.
    for (before, now) in descriptors::resources(old).into_iter().zip(descriptors::resources(new)) {
        let Descriptor { set, binding, access, atomic, compares, only_fetched, unfilterable, min_size, .. } =
            now.descriptor;
        let Some(entry) =
            entries.get(set as usize).and_then(|group| group.iter().find(|entry| entry.binding == binding))
        else {
            continue;
        };
        let is_too_small = matches!(entry.ty, BindingType::Buffer { min_binding_size: Some(size), .. } if size.get() < min_size.into());
        let change = if !entry.visibility.contains(super::layout::visibility(now.stages)) {
            "is now used by another stage"
        } else if is_too_small
            || before.descriptor.only_fetched && !only_fetched && !before.descriptor.unfilterable
            || unfilterable && !before.descriptor.unfilterable
            || (access, atomic, compares)
                != (before.descriptor.access, before.descriptor.atomic, before.descriptor.compares)
        {
            "is now used in another way"
        } else {
            continue;
        };
        return Err(Error::Misfit { field: name_at(old, set, binding).into(), change: change.into() });
    }
    Ok(())
}
