//! Lets a new local take over a variable of its type whose life has ended, which saves the declaration.

use crate::ir::*;
use crate::optimize::mentions::Access;
use crate::optimize::{Optimizer, tree};

/// How many of the latest variables in scope are looked at, which keeps a long function linear.
const REACH: usize = 48;

/// A variable that is in scope.
#[derive(Clone, Copy)]
struct Holder {
    variable: VariableId,
    /// The last site that needs its value.
    busy_until: usize,
    /// The first site where it is out of scope.
    scope_end: usize,
}

impl Optimizer<'_> {
    /// Reuses the locals of the indexed function, whose index is then out of date.
    pub(super) fn reuse_variables(&mut self) {
        let mut holders: Vec<Holder> = Vec::new();
        let mut heirs: Vec<_> = self.mentions.locals.iter().map(|local| local.variable).collect();
        for position in 0..heirs.len() {
            let local = self.mentions.locals[position];
            let Variable { ty, ref qualifiers, .. } = self.shader.variables[local.variable];
            let is_value = tree::is_numeric(ty) || matches!(ty, Type::Struct(_)) && tree::can_copy(self.shader, ty);
            if local.is_pinned || !is_value || qualifiers.storage == Storage::Const || !qualifiers.flags.is_empty() {
                continue;
            }
            let busy_until =
                self.mentions.carrying_loop(position, local.last).map_or(local.last, |repeats| repeats.end);
            while holders.pop_if(|holder| holder.scope_end <= local.declared).is_some() {}
            match self.choose_holder(&holders, position) {
                Some((index, value)) => {
                    holders[index].busy_until = busy_until;
                    heirs[position] = holders[index].variable;
                    let Expr { kind, span, .. } = self.shader.exprs[value];
                    if matches!(kind, ExprKind::Variable(id) if self.mentions.local(id).is_some_and(|it| heirs[it] == heirs[position]))
                    {
                        self.mentions.clear_statement(self.shader, local.declared);
                    } else {
                        let store = self.shader.at(span).store(heirs[position], value);
                        self.mentions.set_statement(self.shader, local.declared, store.kind);
                    }
                }
                // In a loop, a driver may let a variable without a first value keep what it held on the last turn.
                None if self.may_be_unset(local.variable) => {}
                None => {
                    let scope_end = self.mentions.region_of(local.declared).end;
                    holders.push(Holder { variable: local.variable, busy_until, scope_end });
                }
            }
        }
        for mention in self.mentions.list.iter().filter(|mention| mention.access != Access::Declare) {
            if let Some(node) = mention.node {
                self.shader.exprs[node].kind = ExprKind::Variable(heirs[mention.local]);
            }
        }
    }

    fn may_be_unset(&self, variable: VariableId) -> bool {
        let Variable { origin, initializer, .. } = self.shader.variables[variable];
        origin == Origin::Local && initializer.is_none()
    }

    /// The holder that a local should take over, and the value that it starts with.
    fn choose_holder(&self, holders: &[Holder], position: usize) -> Option<(usize, ExprId)> {
        let (shader, local) = (&*self.shader, &self.mentions.locals[position]);
        let (own, site) = (&shader.variables[local.variable], self.mentions.sites[local.declared]);
        let is_alike = |id: VariableId| {
            let other = &shader.variables[id];
            other.ty == own.ty
                && (other.qualifiers.precision == own.qualifiers.precision || !self.settings.has_precision)
        };
        // One without a value keeps its declaration: WebGL starts it at zero, and many shaders count on that elsewhere too.
        let value = own.initializer.filter(|_| own.origin == Origin::Local)?;
        let is_free = |holder: &Holder| match holder.busy_until.cmp(&local.declared) {
            std::cmp::Ordering::Equal => self.is_pure(value),
            order => order.is_lt(),
        };
        let free = (0..holders.len())
            .rev()
            .take(REACH)
            .filter(|&index| is_alike(holders[index].variable) && is_free(&holders[index]));
        // The one that has been needed last may be an operand of the initializer, which can then update it.
        let best = free.max_by_key(|&index| holders[index].busy_until)?;
        let is_update = holders[best].busy_until == local.declared && self.has_variable_operand(value, own.ty);
        let follows_its_like = shader.bodies[site.body][..site.index]
            .last()
            .is_some_and(|it| matches!(it.kind, StmtKind::Declare(id) if is_alike(id)));
        (is_update || !follows_its_like).then_some((best, value))
    }

    fn has_variable_operand(&self, value: ExprId, ty: Type) -> bool {
        let ExprKind::Binary(_, a, b) = self.shader.exprs[value].kind else { return false };
        [a, b]
            .iter()
            .map(|&it| &self.shader.exprs[it])
            .any(|it| it.ty == ty && matches!(it.kind, ExprKind::Variable(_)))
    }
}
