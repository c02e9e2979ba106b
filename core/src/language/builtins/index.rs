//! Turns a table of built-ins into an enum, with a hash table of names that is built while the crate compiles.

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

/// Declares an enum of built-ins from rows of the form `Variant "name" Variant "name" = row;`.
macro_rules! table {
    ($(#[$doc:meta])* $table:ident, prefix $prefix:literal; $($($variant:ident $name:literal)+ = $row:expr;)*) => {
        $(#[$doc])*
        #[allow(missing_docs)]
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
        pub enum $table {
            $($($variant,)+)*
        }

        static ALL_VARIANTS: &[$table] = &[$($($table::$variant,)+)*];
        static NAMES: super::index::NameIndex = super::index::NameIndex::new(&[$($(concat!($prefix, $name),)+)*]);
        static ROWS: &[Row] = &[$($({ let _ = $name; $row },)+)*];

        impl $table {
            /// The one that GLSL calls `name`, in any version.
            pub fn from_name(name: &str) -> Option<$table> {
                NAMES.find(name).map(|position| ALL_VARIANTS[position])
            }

            /// Its name in GLSL.
            pub fn name(self) -> &'static str {
                NAMES.name(self as usize)
            }

            /// Every one of them.
            pub fn all() -> impl Iterator<Item = $table> + Clone {
                ALL_VARIANTS.iter().copied()
            }

            #[inline(always)]
            pub(super) fn row(self) -> &'static Row {
                &ROWS[self as usize]
            }
        }
    };
}
pub(super) use table;
