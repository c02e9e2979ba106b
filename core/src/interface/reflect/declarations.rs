//! What a typed module holds beside the interface: constants, numeric macros, the other structs, and docs.

use std::collections::HashMap;

use super::comments::comment_at;
use super::entry::{Entry, Merge};
use super::interface_table::{ConflictPolicy, EntryKey, InterfaceTable};
use super::{Type, Variable};
use crate::context::Context;
use crate::ir;
use crate::ir::eval::convert;
use crate::language::{Define, Literal, read_number};
use crate::options::Options;
use crate::source::Location;

/// What a typed module holds beside the [`Reflection`](super::Reflection). It is empty for any other linkage.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Declarations {
    /// The global constants, then the macros that stand for a number, each with its value as its initializer.
    /// One whose value differs between stages or variants is left out.
    pub constants: Vec<Variable>,
    /// Every struct, in the interface or not, as a variable of its name and type.
    pub structs: Vec<Variable>,
    /// For the target `wgpu`: the name of each separate texture, beside that of a sampler which may filter it.
    pub sampled_with: Vec<[String; 2]>,
    /// By the name of the struct or block that holds it, if one does, and then its own.
    docs: HashMap<(String, String), String>,
}

impl Declarations {
    /// The comment on `name`, which is a member of the struct or block `owner`, or is global if that is empty.
    pub fn doc(&self, owner: &str, name: &str) -> Option<&str> {
        if self.docs.is_empty() { None } else { self.docs.get(&(owner.into(), name.into())).map(String::as_str) }
    }

    /// Keeps the comments on `entries` and on their members.
    pub(super) fn read_docs<T: Merge>(&mut self, context: &Context, entries: &[Entry<T>]) {
        for entry in entries {
            self.read_doc("", entry.info.name(), &entry.place.locate(context));
            for field in &entry.fields {
                self.read_doc(entry.info.name(), &field.info.name, &field.place.locate(context));
            }
        }
    }

    fn read_doc(&mut self, owner: &str, name: &str, location: &Location) {
        if let Some(comment) = comment_at(location) {
            self.docs.entry((owner.into(), name.into())).or_insert(comment);
        }
    }
}

/// Merges the declarations of every stage and variant.
#[derive(Default)]
pub(super) struct DeclarationCollector {
    structs: InterfaceTable<Variable>,
    constants: Unanimous<Entry<Variable>>,
    defines: Unanimous<Define>,
}

impl DeclarationCollector {
    pub fn add_struct(&mut self, entry: Entry<Variable>) {
        _ = self.structs.add(EntryKey::Name(entry.info.name.clone()), entry, ConflictPolicy::Allow);
    }

    pub fn add_constant(&mut self, entry: Entry<Variable>) {
        self.constants.add(entry.info.name.clone(), entry, |Entry { info: a, .. }, Entry { info: b, .. }| {
            (a.ty, &a.type_name, &a.array_sizes, &a.initializer) == (b.ty, &b.type_name, &b.array_sizes, &b.initializer)
        });
    }

    pub fn add_defines(&mut self, defines: &[Define], options: &Options) {
        // A macro that selects a variant has no single value.
        for define in defines.iter().filter(|define| options.variants.iter().all(|variant| variant.name != define.name))
        {
            self.defines.add(define.name.clone(), define.clone(), |a, b| a.value == b.value);
        }
    }

    pub fn entries(&mut self) -> impl Iterator<Item = &mut Entry<Variable>> {
        self.structs.entries.iter_mut().chain(self.constants.items.iter_mut().flatten())
    }

    pub fn absorb(&mut self, other: &DeclarationCollector) {
        other.structs.entries.iter().for_each(|entry| self.add_struct(entry.clone()));
        other.constants.items.iter().flatten().for_each(|entry| self.add_constant(entry.clone()));
        self.add_defines(&Vec::from_iter(other.defines.items.iter().flatten().cloned()), &Options::default());
        self.constants.absorb_disagreements(&other.constants);
        self.defines.absorb_disagreements(&other.defines);
    }

    pub fn finish(self, context: &Context) -> Declarations {
        let mut declarations = Declarations::default();
        let constants: Vec<_> = self.constants.items.into_iter().flatten().collect();
        declarations.read_docs(context, &self.structs.entries);
        declarations.read_docs(context, &constants);
        let info = |entry: Entry<Variable>| entry.into_variable(&|name| name.into());
        declarations.structs = self.structs.entries.into_iter().map(info).collect();
        declarations.constants = constants.into_iter().map(info).collect();
        for define in self.defines.items.into_iter().flatten() {
            if let Some(location) = &define.location {
                declarations.read_doc("", &define.name, location);
            }
            declarations.constants.extend(numeric_macro(define));
        }
        declarations
    }
}

/// Named values, in the order of first declaration. One on which two declarations disagree is `None`.
struct Unanimous<T> {
    items: Vec<Option<T>>,
    index: HashMap<String, usize>,
}

impl<T> Default for Unanimous<T> {
    fn default() -> Self {
        Unanimous { items: Vec::new(), index: HashMap::new() }
    }
}

impl<T> Unanimous<T> {
    fn absorb_disagreements(&mut self, other: &Self) {
        for (name, _) in other.index.iter().filter(|&(_, &index)| other.items[index].is_none()) {
            let index = *self.index.entry(name.clone()).or_insert(self.items.len());
            self.items.resize_with(self.items.len().max(index + 1), || None);
            self.items[index] = None;
        }
    }

    fn add(&mut self, name: String, item: T, is_same: impl Fn(&T, &T) -> bool) {
        let index = *self.index.entry(name).or_insert(self.items.len());
        match self.items.get_mut(index) {
            Some(known) => *known = known.take().filter(|known| is_same(known, &item)),
            None => self.items.push(Some(item)),
        }
    }
}

/// The constant that `define` stands for, if its literal is well formed.
fn numeric_macro(define: Define) -> Option<Variable> {
    let digits = define.value.trim_start_matches('-');
    let is_negative = digits.len() < define.value.len();
    let (scalar, number) = match read_number(digits).ok()? {
        Literal::Integer(scalar, value) if value <= u64::MAX >> (64 - scalar.bits()) => {
            (scalar, ir::Number::Uint(if is_negative { value.wrapping_neg() } else { value }))
        }
        Literal::Integer(..) => return None,
        Literal::Float { scalar, .. } if scalar.is_compact_float() => return None,
        Literal::Float { scalar, value, .. } => (scalar, ir::Number::Float(if is_negative { -value } else { value })),
    };
    let (ty, type_name) = (Type::Scalar(scalar), scalar.spelling().0.into());
    let initializer = vec![convert(number, scalar)];
    Some(Variable { name: define.name, ty, type_name, initializer, ..Variable::default() })
}
