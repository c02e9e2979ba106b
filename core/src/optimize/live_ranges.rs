//! Live-range splitting: gives a local a new variable wherever a store starts a value that no earlier code can see.
//!
//! ```glsl
//! float x = sin(a); f(x * x); x += b; g(x * x);
//! // becomes
//! float x = sin(a); f(x * x); float x_2 = x + b; g(x_2 * x_2);
//! ```
//!
//! Most locals are then assigned only once, as in SSA, which is what propagation needs. `finish::coalesce` joins those
//! that remain.

use super::def_use::{Occurrence, UseKind};
use super::{Optimizer, tree};
use crate::ir::*;

/// The occurrences of one local, after the backward sweep's position, that no new variable has taken.
#[derive(Clone, Copy, Default)]
struct LaterOccurrences {
    /// The nearest one, which heads a linked list of them all.
    first: Option<usize>,
    last_site: usize,
}

impl Optimizer<'_> {
    /// Returns whether it split a local of the current function, in which case `def_use` is out of date.
    pub(super) fn split_live_ranges(&mut self) -> bool {
        if self.def_use.locals.iter().all(|local| local.writes == 0 || local.is_pinned) {
            return false;
        }
        let mut later_by_local = vec![LaterOccurrences::default(); self.def_use.locals.len()];
        let mut next_links = vec![None; self.def_use.occurrences.len()];
        let mut changed = false;
        for position in (0..next_links.len()).rev() {
            let occurrence = self.def_use.occurrences[position];
            let later = &mut later_by_local[occurrence.local];
            match occurrence.kind {
                UseKind::Removed => continue,
                UseKind::Store | UseKind::Update if self.starts_live_range(&occurrence, later) => {
                    let range = std::iter::successors(std::mem::take(later).first, |&link| next_links[link]);
                    self.rename_live_range(&occurrence, range);
                    changed = true;
                    // `x += b` has become `x + b`, which still reads the old variable. A plain store does not.
                    if let UseKind::Store = occurrence.kind {
                        continue;
                    }
                }
                _ => {}
            }
            if later.first.is_none() {
                later.last_site = occurrence.site;
            }
            next_links[position] = later.first.replace(position);
        }
        changed
    }

    /// Whether `store` dominates every later occurrence, and no earlier one can see what it stores.
    fn starts_live_range(&self, store: &Occurrence, later: &LaterOccurrences) -> bool {
        let def_use = &self.def_use;
        let local = &def_use.locals[store.local];
        if store.part.is_some() || local.is_pinned || later.first.is_none() || self.held.has_variable(local.variable) {
            return false;
        }
        if later.last_site >= def_use.region_of(store.site).end {
            return false;
        }
        let is_plain_store = store.kind == UseKind::Store;
        // In the next iteration an update, or an earlier occurrence in the loop, would read this value.
        if let Some(carrier) = def_use.carrying_loop(store.local, store.site) {
            return is_plain_store && store.previous_site <= carrier.owner;
        }
        // `x += y` is `x + y` only if evaluating `y` leaves `x` alone.
        is_plain_store
            || def_use
                .assignment(self.shader, store.site)
                .is_some_and(|(_, target, value)| self.can_swap(value, target))
    }

    /// Makes `store` the declaration of a new variable, which the occurrences in `range` then name.
    fn rename_live_range(&mut self, store: &Occurrence, range: impl Iterator<Item = usize>) {
        let shader = &mut *self.shader;
        let Some((op, target, mut value)) = self.def_use.assignment(shader, store.site) else { return };
        if let Some(op) = op {
            value = tree::updated_value(shader, op, target, value);
        }
        let old = self.def_use.locals[store.local].variable;
        let new = shader.add_local(shader.variables[old].name, shader.variable_expr(old, shader.exprs[target].span));
        let declaration = shader.declare_local(new, Some(value));
        self.def_use.set_statement(shader, store.site, declaration.kind);
        for node in range.filter_map(|position| self.def_use.occurrences[position].node) {
            shader.exprs[node].kind = ExprKind::Variable(new);
        }
        self.effects.alias(new, old);
    }
}
