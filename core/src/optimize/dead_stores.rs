//! Dead-store elimination for locals, lane by lane. It is one backward sweep, so a whole chain of dead stores goes at
//! once.
//!
//! ```glsl
//! float x = a * b; float y = x + 1.0; y = sin(b); f(y * y);
//! // becomes
//! float y; y = sin(b); f(y * y);
//! ```

use super::Optimizer;
use super::def_use::{Occurrence, UseKind};
use super::lanes::LaneMask;
use crate::ir::*;

/// What the code after the sweep's position does with one local.
#[derive(Clone, Copy, Default)]
struct Liveness {
    /// The lanes that it reads anywhere.
    read: LaneMask,
    /// The site of the next store that stays.
    next_store: Option<usize>,
    /// The lanes that are live if control is sure to reach that store.
    live: LaneMask,
    occurs: bool,
}

/// How much of a dead store has been removed.
enum Removal {
    /// The store, and the value with all that it reads.
    Everything,
    /// Only the store: the value stays for its side effects.
    StoreOnly,
}

impl Optimizer<'_> {
    /// Removes the dead stores of the current function, and marks their occurrences in `def_use` as removed.
    pub(super) fn remove_dead_stores(&mut self) -> bool {
        let mut liveness = vec![Liveness::default(); self.def_use.locals.len()];
        let (mut removed_site, mut changed) = (None, false);
        for position in (0..self.def_use.occurrences.len()).rev() {
            let occurrence = self.def_use.occurrences[position];
            let later = &mut liveness[occurrence.local];
            // The reads of a removed statement make nothing live.
            if matches!(removed_site, Some(site) if site == occurrence.site) {
                self.def_use.occurrences[position].kind = UseKind::Removed;
                continue;
            }
            if matches!(occurrence.kind, UseKind::Declare | UseKind::Store | UseKind::Update) {
                let live = self.live_lanes(&occurrence, later);
                if live & occurrence.lanes == 0
                    && let Some(removal) = self.remove_store(&occurrence, later)
                {
                    self.def_use.occurrences[position].kind = UseKind::Removed;
                    if let Removal::Everything = removal {
                        removed_site = Some(occurrence.site);
                    }
                    changed = true;
                    continue;
                }
                later.next_store = Some(occurrence.site);
                later.live = if occurrence.covers_lanes { live & !occurrence.lanes } else { live };
                // Scalar replacement leaves out the lanes that are stored in vain.
                if !matches!(occurrence.kind, UseKind::Update) {
                    self.def_use.occurrences[position].lanes &= live;
                }
            }
            if matches!(occurrence.kind, UseKind::Read | UseKind::Update | UseKind::Modify) {
                later.read |= occurrence.lanes;
                later.live |= occurrence.lanes;
            }
            later.occurs = true;
        }
        changed
    }

    /// The lanes whose values may be read after the statement of `store`.
    fn live_lanes(&self, store: &Occurrence, later: &Liveness) -> LaneMask {
        let local = &self.def_use.locals[store.local];
        if local.is_pinned {
            return LaneMask::MAX;
        }
        // A variable that only feeds itself is not kept alive by the next iteration of a loop.
        if local.needed_lanes == 0 {
            return later.read;
        }
        if let Some(next) = later.next_store
            && self.always_reaches(store.site, next)
        {
            return later.live;
        }
        // Around a loop, the reads that come earlier in the text follow the store too.
        if self.def_use.carrying_loop(store.local, store.site).is_some() { local.read_lanes } else { later.read }
    }

    /// Whether control goes from the site `from` to the later site `to`, unless it leaves the function.
    fn always_reaches(&self, from: usize, to: usize) -> bool {
        let sites = &self.def_use.sites;
        sites[to].jumps_before == sites[from].jumps_before
            && self.def_use.region_of(to).innermost_loop == self.def_use.region_of(from).innermost_loop
            // A region that starts no later than that of `from`, and holds a later site, encloses `from`.
            && sites[to].region <= sites[from].region
    }

    /// Removes a dead store, unless that would lose a side effect.
    fn remove_store(&mut self, store: &Occurrence, later: &Liveness) -> Option<Removal> {
        let variable = self.def_use.locals[store.local].variable;
        let value = match self.def_use.assignment(self.shader, store.site) {
            // As in `a[i++] = x`.
            Some((_, target, _)) if !self.effects.of_address(self.shader, target).is_pure() => return None,
            Some((_, _, value)) => value,
            None => self.shader.variables[variable].initializer?,
        };
        let must_keep_declaration = matches!(store.kind, UseKind::Declare) && later.occurs;
        if !self.is_pure(value) {
            if must_keep_declaration {
                return None;
            }
            self.def_use.set_statement(self.shader, store.site, StmtKind::Expr(value));
            return Some(Removal::StoreOnly);
        }
        if must_keep_declaration {
            self.shader.variables[variable].initializer = None;
        } else {
            self.def_use.clear_statement(self.shader, store.site);
        }
        Some(Removal::Everything)
    }
}
