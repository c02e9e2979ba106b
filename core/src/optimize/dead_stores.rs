//! Removes stores to locals that nothing reads, in one backward sweep, so that a whole chain of them goes at once.

use super::Optimizer;
use super::mentions::{Access, Lanes, Mention};
use crate::ir::*;

/// What the text after the sweep's position does with one local.
#[derive(Clone, Copy, Default)]
struct Future {
    /// The lanes that it reads anywhere.
    read: Lanes,
    /// The site of the next store that stays.
    next_store: Option<usize>,
    /// The lanes that are live if control is sure to reach that store.
    live: Lanes,
    is_mentioned: bool,
}

impl Optimizer<'_> {
    /// Removes the dead stores of the indexed function, and keeps the index true.
    pub(super) fn remove_dead_stores(&mut self) -> bool {
        let mut futures = vec![Future::default(); self.mentions.locals.len()];
        let (mut position, mut removed_site, mut changed) = (self.mentions.list.len(), usize::MAX, false);
        while position > 0 {
            position -= 1;
            let mention = self.mentions.list.as_slice()[position];
            let future = &mut futures.as_mut_slice()[mention.local];
            if mention.site == removed_site {
                self.mentions.list[position].access = Access::Gone;
                continue;
            }
            if matches!(mention.access, Access::Declare | Access::Store | Access::Update) {
                let live = self.live_lanes(&mention, future);
                if live & mention.lanes == 0
                    && let Some(is_whole) = self.remove_store(&mention, future)
                {
                    self.mentions.list[position].access = Access::Gone;
                    removed_site = if is_whole { mention.site } else { usize::MAX };
                    changed = true;
                    continue;
                }
                future.next_store = Some(mention.site);
                future.live = if mention.is_exact { live & !mention.lanes } else { live };
                if !matches!(mention.access, Access::Update) {
                    self.mentions.list[position].lanes &= live;
                }
            }
            if matches!(mention.access, Access::Read | Access::Update | Access::Modify) {
                future.read |= mention.lanes;
                future.live |= mention.lanes;
            }
            future.is_mentioned = true;
        }
        changed
    }

    /// The lanes whose values may be read after the statement of `store`.
    fn live_lanes(&self, store: &Mention, future: &Future) -> Lanes {
        let (mentions, local) = (&self.mentions, &self.mentions.locals[store.local]);
        let always_reaches = |next: usize| {
            let region = mentions.region_of(next);
            mentions.sites[next].jumps == mentions.sites[store.site].jumps
                && region.repeats == mentions.region_of(store.site).repeats
                && mentions.sites[next].region <= mentions.sites[store.site].region
        };
        match future.next_store {
            _ if local.is_pinned => Lanes::MAX,
            _ if local.needed == 0 => future.read,
            Some(next) if always_reaches(next) => future.live,
            _ if mentions.carrying_loop(store.local, store.site).is_some() => local.read,
            _ => future.read,
        }
    }

    /// Removes a dead store if it can, and tells whether the whole statement went or its value's effects stay.
    fn remove_store(&mut self, store: &Mention, future: &Future) -> Option<bool> {
        let variable = self.mentions.locals[store.local].variable;
        let value = match self.mentions.assignment(self.shader, store.site) {
            Some((_, target, value)) => self.effects.of_address(self.shader, target).is_pure().then_some(value)?,
            None => self.shader.variables[variable].initializer?,
        };
        let is_pure = self.is_pure(value);
        if matches!(store.access, Access::Declare) && future.is_mentioned {
            is_pure.then(|| self.shader.variables[variable].initializer = None)?;
        } else if is_pure {
            self.mentions.clear_statement(self.shader, store.site);
        } else {
            self.mentions.set_statement(self.shader, store.site, StmtKind::Expr(value));
        }
        Some(is_pure)
    }
}
