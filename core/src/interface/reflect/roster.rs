//! One list of the tables while it grows: which declarations are of the same thing, and what if they disagree.

use std::collections::HashMap;

use super::entry::{Conflict, Entry, Matching, Table};
use super::{BlockKind, Stage, Stages};

/// What declarations of one thing have in common.
#[derive(PartialEq, Eq, Hash)]
pub(super) enum Key {
    Name(String),
    Block(BlockKind, String),
    /// A name, and the stage that writes it if the program has that.
    Varying(String, Option<Stage>),
    /// A Vulkan set and binding.
    Descriptor(u32, u32),
    ConstantId(u32),
    PushConstants,
}

/// Which disagreements leave no Rust type that would be true. After the others, each declaration has its own entry.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Refuse {
    Nothing,
    BetweenVariants,
    All,
}

/// Entries, in the order of first declaration.
pub(super) struct Roster<T> {
    pub entries: Vec<Entry<T>>,
    /// For each key, its entries and the name that each stage has for them.
    index: HashMap<Key, Vec<Alias>>,
}

struct Alias {
    entry: usize,
    stages: Stages,
    name: String,
}

impl<T> Default for Roster<T> {
    fn default() -> Self {
        Roster { entries: Vec::new(), index: HashMap::new() }
    }
}

impl<T: Table> Roster<T> {
    /// Takes in what one stage of one variant declares.
    pub fn add(&mut self, key: Key, new: Entry<T>, refuse: Refuse) -> Result<(), Conflict> {
        let matching =
            if matches!(key, Key::Descriptor(..) | Key::PushConstants) { Matching::Offset } else { Matching::Name };
        let allows_aliases = matches!(key, Key::Descriptor(..));
        let aliases = self.index.entry(key).or_default();
        let (stages, name) = (new.table.declared_in(), new.table.name());

        if let Some(alias) = aliases.iter().find(|alias| alias.stages == stages && alias.name == name) {
            return match self.entries[alias.entry].merged(&new, matching) {
                Ok(merged) => {
                    self.entries[alias.entry] = merged;
                    Ok(())
                }
                Err(_) if refuse == Refuse::Nothing => Ok(()),
                Err(conflict) => Err(conflict),
            };
        }
        let mut alias = Alias { entry: self.entries.len(), stages, name: name.into() };
        let mut conflict = None;
        for &Alias { entry, .. } in &*aliases {
            // One stage may declare several views of one binding.
            if allows_aliases && self.entries[entry].table.declared_in().intersects(stages) {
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
        conflict.filter(|_| refuse == Refuse::All).map_or(Ok(()), Err)
    }
}
