//! Gives each separate life of a local a variable of its own: `x = a; f(x); x += b; g(x);` becomes
//! `T x = a; f(x); T x2 = x + b; g(x2);`.
//!
//! Most locals then keep their first value, which is what propagation needs. Reuse joins them again at the end.

use super::Optimizer;
use super::mentions::{Access, Mention};
use crate::ir::*;

/// The mentions of one local, after the sweep's position, that no new variable has taken.
#[derive(Clone, Copy, Default)]
struct Remainder {
    /// The nearest one, from which the rest are linked.
    first: Option<usize>,
    last_site: usize,
}

impl Optimizer<'_> {
    /// Splits the locals of the indexed function. If it does, the index is out of date.
    pub(super) fn split_lifetimes(&mut self) -> bool {
        let mut remainders = vec![Remainder::default(); self.mentions.locals.len()];
        let mut links = vec![None; self.mentions.list.len()];
        let (mut position, mut changed) = (links.len(), false);
        while position > 0 {
            position -= 1;
            let mention = self.mentions.list.as_slice()[position];
            let remainder = &mut remainders.as_mut_slice()[mention.local];
            match mention.access {
                Access::Gone => continue,
                Access::Store | Access::Update if self.begins_life(&mention, remainder) => {
                    let taken = std::iter::successors(std::mem::take(remainder).first, |&it| links[it]);
                    self.begin_variable(&mention, taken);
                    changed = true;
                    if let Access::Store = mention.access {
                        continue;
                    }
                }
                _ => {}
            }
            if remainder.first.is_none() {
                remainder.last_site = mention.site;
            }
            links[position] = remainder.first.replace(position);
        }
        changed
    }

    /// Whether `store` runs before every later mention, and no earlier mention can see what it stores.
    fn begins_life(&self, store: &Mention, later: &Remainder) -> bool {
        let mentions = &self.mentions;
        store.part.is_none()
            && !mentions.locals[store.local].is_pinned
            && later.first.is_some()
            && later.last_site < mentions.region_of(store.site).end
            && match mentions.carrying_loop(store.local, store.site) {
                Some(repeats) => store.access == Access::Store && store.previous <= repeats.owner,
                None => true,
            }
            && (store.access == Access::Store
                || mentions
                    .assignment(self.shader, store.site)
                    .is_some_and(|(_, target, value)| !self.effects_of(value).conflicts(&self.effects_of(target))))
    }

    /// Makes `store` the declaration of a new variable, which the mentions at `taken` then name.
    fn begin_variable(&mut self, store: &Mention, taken: impl Iterator<Item = usize>) {
        let shader = &mut *self.shader;
        let Some((op, target, mut value)) = self.mentions.assignment(shader, store.site) else { return };
        if let Some(op) = op {
            let precision = match op {
                BinaryOp::ShiftLeft | BinaryOp::ShiftRight => shader.exprs[target].precision,
                _ => shader.exprs[target].precision.max(shader.exprs[value].precision),
            };
            value =
                shader.exprs.add(Expr { kind: ExprKind::Binary(op, target, value), precision, ..shader.exprs[target] });
        }
        let old = self.mentions.locals[store.local].variable;
        let new = shader.add_local(shader.variables[old].name, shader.mention(old, shader.exprs[target].span));
        let declaration = shader.declare_local(new, Some(value));
        self.mentions.set_statement(shader, store.site, declaration.kind);
        for node in taken.filter_map(|position| self.mentions.list[position].node) {
            shader.exprs[node].kind = ExprKind::Variable(new);
        }
        self.effects.alias(new, old);
    }
}
