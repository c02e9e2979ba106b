//! One list of the reflection while it is built: which declarations are of the same thing, and which conflicts are
//! errors.

use std::collections::HashMap;

use super::entry::{Conflict, Entry, MemberMatching, Merge};
use super::{BlockKind, Stage, Stages};

/// The identity of an entry: declarations with equal keys are merged.
#[derive(PartialEq, Eq, Hash)]
pub(super) enum EntryKey {
    Name(String),
    Block(BlockKind, String),
    /// A plain uniform that its target keeps in a block.
    Gathered(String),
    /// A name, and the stage that writes it if the program has that.
    Varying(String, Option<Stage>),
    /// A Vulkan set and binding.
    Descriptor(u32, u32),
    ConstantId(u32),
    PushConstants,
}

/// Which conflicts are errors. Otherwise a stage that disagrees gets its own entry, and a variant that disagrees is
/// ignored.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum ConflictPolicy {
    Allow,
    RefuseBetweenVariants,
    Refuse,
}

/// One list of the reflection, with its entries in the order of first declaration.
pub(super) struct InterfaceTable<T> {
    pub entries: Vec<Entry<T>>,
    /// For each key, its entries and the name that each stage has for them.
    index: HashMap<EntryKey, Vec<Alias>>,
}

/// The name under which one stage declares an entry.
struct Alias {
    entry: usize,
    stages: Stages,
    name: String,
}

impl<T> Default for InterfaceTable<T> {
    fn default() -> Self {
        InterfaceTable { entries: Vec::new(), index: HashMap::new() }
    }
}

impl<T: Merge> InterfaceTable<T> {
    /// Adds what one stage of one variant declares.
    pub fn add(&mut self, key: EntryKey, new: Entry<T>, policy: ConflictPolicy) -> Result<(), Conflict> {
        let matching = if matches!(key, EntryKey::Descriptor(..) | EntryKey::PushConstants) {
            MemberMatching::Offset
        } else {
            MemberMatching::Name
        };
        let allows_aliases = matches!(key, EntryKey::Descriptor(..));
        let aliases = self.index.entry(key).or_default();
        let (stages, name) = (new.info.declared_in(), new.info.name());

        // The same stage has declared it before, in another variant.
        if let Some(alias) = aliases.iter().find(|alias| alias.stages == stages && alias.name == name) {
            return match self.entries[alias.entry].merged(&new, matching) {
                Ok(merged) => {
                    self.entries[alias.entry] = merged;
                    Ok(())
                }
                Err(_) if policy == ConflictPolicy::Allow => Ok(()),
                Err(conflict) => Err(conflict),
            };
        }
        // It is new to this stage: it joins the first entry that it fits, or else gets its own.
        let mut alias = Alias { entry: self.entries.len(), stages, name: name.into() };
        let mut conflict = None;
        for &Alias { entry, .. } in &*aliases {
            // One stage may declare several views of one binding.
            if allows_aliases && self.entries[entry].info.declared_in().intersects(stages) {
                continue;
            }
            match self.entries[entry].merged(&new, matching) {
                Ok(merged) => {
                    (self.entries[entry], alias.entry, conflict) = (merged, entry, None);
                    break;
                }
                Err(found) => conflict = conflict.or(Some(found)),
            }
        }
        if alias.entry == self.entries.len() {
            self.entries.push(new);
        }
        aliases.push(alias);
        match conflict {
            Some(conflict) if policy == ConflictPolicy::Refuse => Err(conflict),
            _ => Ok(()),
        }
    }
}
