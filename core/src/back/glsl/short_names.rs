//! Chooses the names of minified code.
//!
//! ```glsl
//! float square(float value) { return value * value; }
//! void main() { float wave = sin(a); ... }
//! // becomes
//! float t(float e){return e*e;}void main(){float e=sin(a);...}
//! ```
//!
//! Locals and members take numbered slots, which every scope uses again. Slots and globals then take names in order
//! of how often they occur. A global may share its name with a slot that is never in scope where the global is used.

use std::cmp::Reverse;
use std::collections::{HashMap, HashSet};

use super::draft::{Draft, Mark};
use super::symbols::{Naming, Symbol, SymbolKind};
use crate::language::ShortNames;
use crate::slices::Sort;

/// The symbols that take one name together.
#[derive(Clone, Copy)]
enum NameClass {
    /// The locals and members that are declared while this many others are in scope.
    Slot(usize),
    /// A global, which must not have the name of any of the first `live_slots` slots.
    Global { live_slots: usize },
}

/// In place of a class, for a symbol that keeps its name or does not occur.
const NO_CLASS: usize = usize::MAX;
/// No shader has so many names that a new one is longer than this.
const MAX_GENERATED_LENGTH: usize = 4;

/// The names of all the symbols of some drafts.
pub struct ChosenNames<'a> {
    drafts: &'a [Draft<'a>],
    /// For each draft, the class of each symbol.
    classes: Vec<Vec<usize>>,
    /// The name of each class.
    names: Vec<String>,
}

impl ChosenNames<'_> {
    /// The name of each symbol of one draft.
    pub fn of_draft(&self, index: usize) -> Vec<&str> {
        let symbols = self.drafts[index].symbols.iter().zip(&self.classes[index]);
        symbols.map(|(symbol, &class)| if class == NO_CLASS { &*symbol.name } else { &self.names[class] }).collect()
    }
}

/// Names the free symbols of `drafts`. Globals that the author named alike get one name in all of them.
pub fn choose<'a>(drafts: &'a [Draft<'a>]) -> ChosenNames<'a> {
    let mut allocator = NameAllocator::default();
    let classes = drafts.iter().map(|draft| allocator.count(draft)).collect();
    let may_collide = |symbol: &&Symbol| symbol.naming == Naming::Fixed && symbol.name.len() <= MAX_GENERATED_LENGTH;
    let symbols = drafts.iter().flat_map(|draft| &draft.symbols);
    let taken = symbols.filter(may_collide).map(|symbol| &*symbol.name).collect();
    ChosenNames { drafts, classes, names: allocator.names(&taken) }
}

#[derive(Default)]
struct NameAllocator<'a> {
    /// Each class, and how often it occurs.
    classes: Vec<(NameClass, usize)>,
    /// The class of each slot.
    slots: Vec<usize>,
    /// For each name of the author's, the classes of the globals that have it. Overloads make several.
    globals: HashMap<&'a str, Vec<usize>>,
}

impl<'a> NameAllocator<'a> {
    /// Counts the names in `draft`, and returns the class of each of its symbols.
    fn count(&mut self, draft: &'a Draft) -> Vec<usize> {
        let symbols = draft.symbols.as_slice();
        let mut classes = vec![NO_CLASS; symbols.len()];
        let mut namesakes = HashMap::new();
        let (mut scopes, mut in_scope) = (Vec::new(), 0);
        // glslang looks up the name that follows a scope before it closes that scope, whose slots then still count.
        let (mut closed_at, mut in_closed_scope) = (usize::MAX, 0);
        let mut is_in_do_condition = false;
        for &(offset, mark) in &draft.marks {
            match mark {
                Mark::OpenScope => scopes.push(in_scope),
                Mark::CloseScope => {
                    if closed_at != offset {
                        (closed_at, in_closed_scope) = (offset, in_scope);
                    }
                    in_scope = scopes.pop().unwrap_or(0);
                }
                Mark::DoCondition => is_in_do_condition = !is_in_do_condition,
                Mark::Parameters(function, count) => {
                    if let Some((NameClass::Global { live_slots }, _)) = self.classes.get_mut(classes[function]) {
                        *live_slots = count.max(*live_slots);
                    }
                }
                Mark::Declare(id) if matches!(symbols[id].naming, Naming::Free) => {
                    classes[id] = self.slot(in_scope);
                    self.classes[classes[id]].1 += 1;
                    in_scope += 1;
                }
                Mark::Use(id) if matches!(symbols[id].naming, Naming::Free) => {
                    if classes[id] == NO_CLASS {
                        classes[id] = self.global(&symbols[id].name, &mut namesakes);
                    }
                    let (class, count) = &mut self.classes[classes[id]];
                    *count += 1;
                    let NameClass::Global { live_slots } = class else { continue };
                    // glslang takes the second name in `float a,b;` for a type if there is one of that name.
                    let must_be_unique = matches!(symbols[id].kind, SymbolKind::Type) || is_in_do_condition;
                    let live_here = if closed_at == offset { in_closed_scope } else { in_scope };
                    *live_slots = if must_be_unique { usize::MAX } else { live_here.max(*live_slots) };
                }
                _ => {}
            }
        }
        classes
    }

    /// The class of the slot with this number.
    fn slot(&mut self, number: usize) -> usize {
        if number == self.slots.len() {
            self.slots.push(self.classes.len());
            self.classes.push((NameClass::Slot(number), 0));
        }
        self.slots[number]
    }

    /// The class for a global of one draft, in which `namesakes` counts the globals of each name so far.
    fn global(&mut self, name: &'a str, namesakes: &mut HashMap<&'a str, usize>) -> usize {
        let (known, count) = (self.globals.entry(name).or_default(), namesakes.entry(name).or_default());
        if *count == known.len() {
            known.push(self.classes.len());
            self.classes.push((NameClass::Global { live_slots: 0 }, 0));
        }
        *count += 1;
        known[*count - 1]
    }

    /// The name of each class: the shortest for the most frequent, and none that is `taken`.
    fn names(&self, taken: &HashSet<&str>) -> Vec<String> {
        let mut order: Vec<usize> = (0..self.classes.len()).collect();
        order.order_by(|&class| Reverse(self.classes[class].1));
        let mut names = vec![String::new(); order.len()];
        let mut sequence = ShortNames::default();
        // The classes that have a single letter to themselves, which one more class may share.
        let mut sharers: Vec<usize> = Vec::new();
        for class in order {
            let can_share = |&other: &usize| match (self.classes[class].0, self.classes[other].0) {
                (NameClass::Slot(slot), NameClass::Global { live_slots })
                | (NameClass::Global { live_slots }, NameClass::Slot(slot)) => slot >= live_slots,
                _ => false,
            };
            if let Some(position) = sharers.iter().position(can_share) {
                names[class] = names[sharers.remove(position)].clone();
                continue;
            }
            while names[class].is_empty() || taken.contains(names[class].as_str()) {
                names[class] = sequence.take();
            }
            if names[class].len() == 1 {
                sharers.push(class);
            }
        }
        names
    }
}
