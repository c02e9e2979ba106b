//! Chooses the names of minified code.
//!
//! Locals and members take numbered slots, which every scope uses again. Slots and globals then take names in order
//! of how often they occur. A global may share its name with a slot that is never in scope where it is mentioned.

use std::cmp::Reverse;
use std::collections::{HashMap, HashSet};

use super::draft::{Draft, Mark};
use super::symbols::{Kind, Naming, Symbol};
use crate::language::ShortNames;

/// What takes one name.
#[derive(Clone, Copy)]
enum Holder {
    /// The locals and members that are this many places into their scopes.
    Slot(usize),
    /// A global, with how many slots are in scope at its mentions.
    Global { reach: usize },
}

const UNNAMED: usize = usize::MAX;

/// The names of all the symbols of some drafts.
pub struct Chosen<'a> {
    drafts: &'a [Draft<'a>],
    /// For each draft, the holder of each free symbol.
    holders: Vec<Vec<usize>>,
    /// The name of each holder.
    names: Vec<String>,
}

impl Chosen<'_> {
    /// The name of each symbol of one draft.
    pub fn of_draft(&self, index: usize) -> Vec<&str> {
        let symbols = self.drafts[index].symbols.iter().zip(&self.holders[index]);
        symbols.map(|(symbol, &holder)| if holder == UNNAMED { &*symbol.name } else { &self.names[holder] }).collect()
    }
}

/// Names the free symbols of `drafts`. Globals that the author named alike get one name in all of them.
pub fn choose<'a>(drafts: &'a [Draft<'a>]) -> Chosen<'a> {
    let mut census = Census::default();
    let holders = drafts.iter().map(|draft| census.count(draft)).collect();
    // The sequence does not reach longer names.
    let is_in_the_way = |symbol: &&Symbol| symbol.naming == Naming::Fixed && symbol.name.len() <= 4;
    let taken = drafts.iter().flat_map(|draft| &draft.symbols).filter(is_in_the_way).map(|it| &*it.name).collect();
    Chosen { drafts, holders, names: census.names(&taken) }
}

/// The holders of names, and how often each occurs.
#[derive(Default)]
struct Census<'a> {
    holders: Vec<(Holder, usize)>,
    slots: Vec<usize>,
    /// The holders for the globals of each name of the author's.
    globals: HashMap<&'a str, Vec<usize>>,
}

impl<'a> Census<'a> {
    /// Counts the names in `draft`, and returns the holder of each of its symbols.
    fn count(&mut self, draft: &'a Draft) -> Vec<usize> {
        let (marks, symbols) = (draft.marks.as_slice(), draft.symbols.as_slice());
        let mut holders = vec![UNNAMED; symbols.len()];
        let mut namesakes = HashMap::new();
        let (mut scopes, mut in_scope, mut index) = (Vec::new(), 0, 0);
        // Where a scope last closed, and how many slots it had. glslang looks up the next name before it closes one.
        let mut closed = (usize::MAX, 0);
        let mut is_late = false;
        while index < marks.len() {
            match marks[index].1 {
                Mark::Open => scopes.push(in_scope),
                Mark::LateCondition => is_late = !is_late,
                Mark::Parameters(function, count) => {
                    if let Some((Holder::Global { reach }, _)) = self.holders.get_mut(holders[function]) {
                        *reach = count.max(*reach);
                    }
                }
                Mark::Close => {
                    if closed.0 != marks[index].0 {
                        closed = (marks[index].0, in_scope);
                    }
                    in_scope = scopes.pop().unwrap_or(0);
                }
                Mark::Declare(id) if matches!(symbols[id].naming, Naming::Free) => {
                    holders[id] = self.slot(in_scope);
                    self.holders[holders[id]].1 += 1;
                    in_scope += 1;
                }
                Mark::Mention(id) if matches!(symbols[id].naming, Naming::Free) => {
                    if holders[id] == UNNAMED {
                        holders[id] = self.global(&symbols[id].name, &mut namesakes);
                    }
                    let (holder, count) = &mut self.holders[holders[id]];
                    *count += 1;
                    if let Holder::Global { reach } = holder {
                        let in_scope = if closed.0 == marks[index].0 { closed.1 } else { in_scope };
                        // glslang takes the second name in `float a,b;` for a type if there is one of that name.
                        let is_type = matches!(symbols[id].kind, Kind::Type);
                        *reach = if is_type || is_late { usize::MAX } else { in_scope.max(*reach) };
                    }
                }
                _ => {}
            }
            index += 1;
        }
        holders
    }

    fn slot(&mut self, number: usize) -> usize {
        if number == self.slots.len() {
            self.slots.push(self.holders.len());
            self.holders.push((Holder::Slot(number), 0));
        }
        self.slots[number]
    }

    /// The holder for a global of one draft, in which `namesakes` counts the globals of each name so far.
    fn global(&mut self, name: &'a str, namesakes: &mut HashMap<&'a str, usize>) -> usize {
        let (known, count) = (self.globals.entry(name).or_default(), namesakes.entry(name).or_default());
        if *count == known.len() {
            known.push(self.holders.len());
            self.holders.push((Holder::Global { reach: 0 }, 0));
        }
        *count += 1;
        known[*count - 1]
    }

    /// The name of each holder.
    fn names(&self, taken: &HashSet<&str>) -> Vec<String> {
        let mut order: Vec<usize> = (0..self.holders.len()).collect();
        order.sort_by_key(|&holder| Reverse(self.holders[holder].1));
        let mut names = vec![String::new(); order.len()];
        let mut sequence = ShortNames::default();
        // The holders that have a single letter to themselves.
        let mut sharers: Vec<usize> = Vec::new();
        for holder in order {
            let can_share = |&other: &usize| match (self.holders[holder].0, self.holders[other].0) {
                (Holder::Slot(slot), Holder::Global { reach }) | (Holder::Global { reach }, Holder::Slot(slot)) => {
                    slot >= reach
                }
                _ => false,
            };
            if let Some(position) = sharers.iter().position(can_share) {
                names[holder] = names[sharers.remove(position)].clone();
                continue;
            }
            while names[holder].is_empty() || taken.contains(names[holder].as_str()) {
                names[holder] = sequence.take();
            }
            if names[holder].len() == 1 {
                sharers.push(holder);
            }
        }
        names
    }
}
