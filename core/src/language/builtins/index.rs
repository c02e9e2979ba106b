//! A hash table of names that is built while the crate compiles.

const SLOTS: usize = 2048;
const VACANT: u16 = u16::MAX;

/// Finds the position of a name in a fixed list.
pub(super) struct NameIndex {
    names: &'static [&'static str],
    slots: [u16; SLOTS],
}

impl NameIndex {
    pub(super) const fn new(names: &'static [&'static str]) -> NameIndex {
        let mut slots = [VACANT; SLOTS];
        let mut position = 0;
        while position < names.len() {
            let mut slot = first_slot(names[position].as_bytes());
            while slots[slot] != VACANT {
                slot = (slot + 1) % SLOTS;
            }
            slots[slot] = position as u16;
            position += 1;
        }
        NameIndex { names, slots }
    }

    pub(super) fn find(&self, name: &str) -> Option<usize> {
        let mut slot = first_slot(name.as_bytes());
        while self.slots[slot] != VACANT {
            let position = self.slots[slot] as usize;
            if self.names[position] == name {
                return Some(position);
            }
            slot = (slot + 1) % SLOTS;
        }
        None
    }

    pub(super) fn name(&self, position: usize) -> &'static str {
        self.names[position]
    }
}

const fn first_slot(mut bytes: &[u8]) -> usize {
    let mut hash = 0;
    while let [byte, rest @ ..] = bytes {
        hash = (hash * 37 + *byte as usize) % SLOTS;
        bytes = rest;
    }
    hash
}
