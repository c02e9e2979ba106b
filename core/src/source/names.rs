//! Interned words.

use std::collections::HashMap;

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

/// The table of names.
pub struct Names {
    texts: Vec<String>,
    numbers: HashMap<String, Name>,
}

impl Default for Names {
    fn default() -> Self {
        Self { texts: vec![String::new()], numbers: HashMap::from([(String::new(), Name::EMPTY)]) }
    }
}

impl Names {
    /// The name that is spelled `text`.
    pub fn intern(&mut self, text: &str) -> Name {
        self.find(text).unwrap_or_else(|| {
            let name = Name(self.texts.len() as u32);
            self.texts.push(text.into());
            self.numbers.insert(text.into(), name);
            name
        })
    }

    /// The name that is spelled `text`, if there is one yet.
    pub fn find(&self, text: &str) -> Option<Name> {
        self.numbers.get(text).copied()
    }

    /// The spelling of `name`.
    pub fn text(&self, name: Name) -> &str {
        &self.texts[name.index()]
    }

    /// How many names there are.
    pub fn count(&self) -> usize {
        self.texts.len()
    }
}
