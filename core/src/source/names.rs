//! Interned words.

use std::ops::Range;

/// An interned word. Names are numbered densely, so a `Vec` indexed by [`Name::index`] is a map.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Name(u32);

impl Name {
    /// The empty name: that of an anonymous struct, block instance or parameter.
    pub const EMPTY: Name = Name(0);

    /// This name's number, below [`Names::count`].
    #[inline(always)]
    pub fn index(self) -> usize {
        self.0 as usize
    }
}

/// The table of names: open addressing over one string that holds every spelling.
#[derive(Clone)]
pub struct Names {
    spellings: String,
    /// Where each name starts in `spellings`, and then where the last one ends.
    starts: Vec<u32>,
    /// A power of two of slots, at most half of them taken.
    slots: Box<[Slot]>,
    mask: usize,
}

#[derive(Clone, Copy)]
struct Slot {
    key: u64,
    length: u32,
    name: Name,
}

const FREE: Slot = Slot { key: 0, length: 0, name: Name::EMPTY };
const FIRST_SLOTS: usize = 512;
/// A key is its word read as a number in base 257, so it tells words of up to this many bytes apart.
const EXACT_KEY_BYTES: usize = 7;

/// The key of a word that has one more byte. The lexer works keys out while it scans.
#[inline(always)]
pub(crate) fn extend_key(key: u64, byte: u8) -> u64 {
    key.wrapping_mul(257).wrapping_add(byte as u64)
}

fn key_of(text: &str) -> u64 {
    text.bytes().fold(0, extend_key)
}

impl Default for Names {
    fn default() -> Self {
        let mut starts = Vec::with_capacity(FIRST_SLOTS / 2);
        starts.extend([0, 0]);
        let spellings = String::with_capacity(4 * FIRST_SLOTS);
        Self { spellings, starts, slots: Box::new([FREE; FIRST_SLOTS]), mask: FIRST_SLOTS - 1 }
    }
}

impl Names {
    /// The name that is spelled `text`.
    pub fn intern(&mut self, text: &str) -> Name {
        if text.is_empty() { Name::EMPTY } else { self.intern_keyed(text, 0..text.len(), key_of(text)) }
    }

    /// The name that is spelled `text[range]`, which is not empty and has this key.
    #[inline(always)]
    pub(crate) fn intern_keyed(&mut self, text: &str, range: Range<usize>, key: u64) -> Name {
        let at = self.probe(text, &range, key);
        match self.slots[at].name {
            Name(0) => self.insert(at, &text[range], key),
            name => name,
        }
    }

    /// `stem`, or else the first of `stem2`, `stem3` and so on that is not taken.
    pub fn unused(&mut self, stem: &str, is_taken: impl Fn(Name) -> bool) -> Name {
        let mut name = self.intern(stem);
        for number in 2.. {
            if !is_taken(name) {
                break;
            }
            name = self.intern(&format!("{stem}{number}"));
        }
        name
    }

    /// The name that is spelled `text`, if there is one yet.
    pub fn find(&self, text: &str) -> Option<Name> {
        let name = self.slots[self.probe(text, &(0..text.len()), key_of(text))].name;
        (name != Name::EMPTY || text.is_empty()).then_some(name)
    }

    /// The spelling of `name`.
    pub fn text(&self, name: Name) -> &str {
        let starts = self.starts.as_slice();
        &self.spellings[starts[name.index()] as usize..starts[name.index() + 1] as usize]
    }

    /// How many names there are.
    pub fn count(&self) -> usize {
        self.starts.len() - 1
    }

    /// The slot that holds the word, or the free one where it belongs.
    #[inline(always)]
    fn probe(&self, text: &str, range: &Range<usize>, key: u64) -> usize {
        let length = range.end - range.start;
        let mut at = self.home(key);
        loop {
            let slot = &self.slots[at];
            let is_alike = slot.key == key && slot.length as usize == length;
            if is_alike && (length <= EXACT_KEY_BYTES || self.spells(slot.name, text, range)) || slot.length == 0 {
                return at;
            }
            at = (at + 1) & self.mask;
        }
    }

    #[inline(always)]
    fn home(&self, key: u64) -> usize {
        (key.wrapping_mul(0x9e37_79b9_7f4a_7c15) >> 40) as usize & self.mask
    }

    fn spells(&self, name: Name, text: &str, range: &Range<usize>) -> bool {
        let start = self.starts.as_slice()[name.index()] as usize;
        self.spellings.as_bytes()[start..start + range.end - range.start] == text.as_bytes()[range.start..range.end]
    }

    fn insert(&mut self, at: usize, text: &str, key: u64) -> Name {
        let name = Name(self.count() as u32);
        self.spellings.push_str(text);
        self.starts.push(self.spellings.len() as u32);
        self.slots[at] = Slot { key, length: text.len() as u32, name };
        if name.index() * 2 > self.mask {
            self.grow();
        }
        name
    }

    #[cold]
    fn grow(&mut self) {
        self.mask = self.mask * 4 + 3;
        for slot in std::mem::replace(&mut self.slots, vec![FREE; self.mask + 1].into()) {
            if slot.length != 0 {
                let mut at = self.home(slot.key);
                while self.slots[at].length != 0 {
                    at = (at + 1) & self.mask;
                }
                self.slots[at] = slot;
            }
        }
    }
}
