//! Coalesces locals: a new one takes over a variable of its type that is dead by then, which saves the declaration.
//!
//! ```glsl
//! float x = sin(a); color = vec4(x * x); float y = cos(b); color += y * y;
//! // becomes
//! float x = sin(a); color = vec4(x * x); x = cos(b); color += x * x;
//! ```
//!
//! It is a linear scan, as in register allocation, with declared variables for the registers.

use crate::ir::*;
use crate::optimize::{Optimizer, tree};

/// How many of the latest variables in scope are looked at, which keeps a long function linear.
const MAX_CANDIDATES: usize = 48;

/// A variable that keeps its declaration, and that later locals may take over.
#[derive(Clone, Copy)]
struct Register {
    variable: VariableId,
    /// The last site that needs its value.
    busy_until: usize,
    /// The first site where it is out of scope.
    scope_end: usize,
}

impl Optimizer<'_> {
    /// Coalesces the locals of the current function, after which `def_use` is out of date.
    pub(super) fn coalesce_variables(&mut self) {
        let mut registers: Vec<Register> = Vec::new();
        // For each local, the variable that holds it.
        let mut assigned: Vec<_> = self.def_use.locals.iter().map(|local| local.variable).collect();
        for position in 0..assigned.len() {
            let local = self.def_use.locals[position];
            if local.is_pinned || self.held.has_variable(local.variable) || !self.can_share_storage(local.variable) {
                continue;
            }
            // A value that a loop reads is needed until the loop ends.
            let carrier = self.def_use.carrying_loop(position, local.last_site);
            let busy_until = carrier.map_or(local.last_site, |carrier| carrier.end);
            while registers.pop_if(|register| register.scope_end <= local.first_site).is_some() {}
            if let Some((index, value)) = self.choose_register(&registers, position) {
                registers[index].busy_until = busy_until;
                // It changes from now on, if it did not before.
                self.effects.classify(registers[index].variable, Some(registers[index].variable.index()));
                assigned[position] = registers[index].variable;
                self.replace_declaration(position, value, &assigned);
            } else if !self.may_be_unset(local.variable) {
                let scope_end = self.def_use.region_of(local.first_site).end;
                registers.push(Register { variable: local.variable, busy_until, scope_end });
            }
        }
        for occurrence in &self.def_use.occurrences {
            if let Some(node) = occurrence.node {
                self.shader.exprs[node].kind = ExprKind::Variable(assigned[occurrence.local]);
            }
        }
    }

    fn can_share_storage(&self, variable: VariableId) -> bool {
        let Variable { ty, ref qualifiers, .. } = self.shader.variables[variable];
        let is_assignable = tree::is_numeric(ty) || matches!(ty, Type::Struct(_)) && tree::can_copy(self.shader, ty);
        is_assignable && qualifiers.storage != Storage::Const && qualifiers.flags.is_empty()
    }

    /// Makes the declaration of a local a store of `value` to the variable that holds it, or nothing if that is
    /// `x = x`.
    fn replace_declaration(&mut self, local: usize, value: ExprId, assigned: &[VariableId]) {
        let site = self.def_use.locals[local].first_site;
        let Expr { kind, span, .. } = self.shader.exprs[value];
        if let ExprKind::Variable(source) = kind
            && let Some(source) = self.def_use.local(source)
            && assigned[source] == assigned[local]
        {
            self.def_use.clear_statement(self.shader, site);
        } else {
            let store = self.shader.at(span).store(assigned[local], value);
            self.def_use.set_statement(self.shader, site, store.kind);
        }
    }

    /// Such a variable is never taken over: in a loop, a driver may let it keep what it held in the last iteration.
    fn may_be_unset(&self, variable: VariableId) -> bool {
        let Variable { origin, initializer, .. } = self.shader.variables[variable];
        origin == Origin::Local && initializer.is_none()
    }

    /// The register that a local should take over, and the value that it starts with.
    fn choose_register(&self, registers: &[Register], position: usize) -> Option<(usize, ExprId)> {
        let (shader, local) = (&*self.shader, &self.def_use.locals[position]);
        let (own, site) = (&shader.variables[local.variable], self.def_use.sites[local.first_site]);
        let is_alike = |id: VariableId| {
            let other = &shader.variables[id];
            other.ty == own.ty
                && (other.qualifiers.precision == own.qualifiers.precision || !self.settings.has_precision)
        };
        // One without a value keeps its declaration: WebGL starts it at zero, and many shaders count on that elsewhere
        // too.
        let value = own.initializer.filter(|_| own.origin == Origin::Local)?;
        let is_free = |register: &Register| match register.busy_until.cmp(&local.first_site) {
            // Its last use is in the initializer, which must not also write it.
            std::cmp::Ordering::Equal => self.is_pure(value),
            order => order.is_lt(),
        };
        let free = (0..registers.len())
            .rev()
            .take(MAX_CANDIDATES)
            .filter(|&index| is_alike(registers[index].variable) && is_free(&registers[index]));
        // The one that has been needed last may be an operand of the initializer, which can then update it.
        let best = free.max_by_key(|&index| registers[index].busy_until)?;
        let is_update = registers[best].busy_until == local.first_site && self.has_variable_operand(value, own.ty);
        // After a like declaration the printer writes only `,y=`, so a store would save nothing.
        let previous = shader.bodies[site.body][..site.index].last();
        let follows_its_like = previous.and_then(tree::declared_variable).is_some_and(is_alike);
        (is_update || !follows_its_like).then_some((best, value))
    }

    fn has_variable_operand(&self, value: ExprId, ty: Type) -> bool {
        let ExprKind::Binary(_, a, b) = self.shader.exprs[value].kind else { return false };
        let is_variable = |operand: &Expr| operand.ty == ty && matches!(operand.kind, ExprKind::Variable(_));
        is_variable(&self.shader.exprs[a]) || is_variable(&self.shader.exprs[b])
    }
}
