//! Constant and copy propagation, and forward substitution. A constant or a copy goes to every read of its variable;
//! any other value moves only to a sole read.
//!
//! ```glsl
//! float k = 2.0; float s = sin(a); f(k * s + k);
//! // becomes
//! f(2.0 * sin(a) + 2.0);
//! ```

use super::{Definition, Simplifier};
use crate::ir::*;
use crate::optimize::effects::{CONTROL, TICKS_PER_STATEMENT};
use crate::optimize::precision::ContextPrecision;
use crate::optimize::size::size_with_variable;
use crate::optimize::tree::{self, MAX_EXPR_DEPTH};

impl Simplifier<'_, '_> {
    /// Simplifies the initializer of a local, and notes it if it is to be propagated.
    pub(super) fn declare(&mut self, variable: VariableId) {
        let Some(value) = self.shader.variables[variable].initializer else { return };
        self.full_expr(value);
        let Some(position) = self.def_use.local(variable) else { return };
        let local = self.def_use.locals[position];
        if local.writes == 0 && !local.is_pinned && self.is_worth_propagating(value, local.reads as usize) {
            let (effects, is_free) = (self.effects_of(value), tree::is_free(self.shader, value));
            let (time, branches, loops) = (self.time, self.nesting.branches, self.nesting.loops);
            self.definitions[position] = Some(Definition { value, effects, is_free, time, branches, loops });
        }
    }

    fn is_worth_propagating(&self, value: ExprId, reads: usize) -> bool {
        let shader = &*self.shader;
        let Expr { kind, ty, .. } = shader.exprs[value];
        // `finish::constants` names a long constant again if that is shorter.
        if matches!(kind, ExprKind::Constant(_)) && tree::is_numeric(ty) {
            return true;
        }
        if !self.settings.is_full {
            return false;
        }
        let root = tree::access_chain_root(shader, value).map(|root| &shader.variables[root]);
        // Only a variable is sure to be indexed in place, and one of the interface may not take every index.
        if let Type::Array(_) = ty {
            return root.is_some_and(|root| {
                matches!(root.origin, Origin::Local | Origin::Parameter) || root.qualifiers.storage == Storage::Const
            });
        }
        // `{}` is valid only as an initializer.
        if let ExprKind::NullInitializer = kind {
            return false;
        }
        if reads == 1 {
            return true;
        }
        if root.is_none() || !self.is_pure(value) {
            return false;
        }
        let size = self.size(value);
        size * reads <= size_with_variable(size, ty, reads)
    }

    /// A quick test that rules out most of the variables that [`Self::propagate`] would leave.
    #[inline(always)]
    pub(super) fn may_propagate(&self, variable: VariableId) -> bool {
        match self.def_use.local(variable) {
            Some(local) => self.definitions[local].is_some(),
            None => matches!(self.shader.variables[variable].qualifiers.storage, Storage::Const | Storage::Plain),
        }
    }

    /// Replaces `expr`, which names `variable`, with the variable's value if it can.
    pub(super) fn propagate(&mut self, expr: ExprId, variable: VariableId, context: ContextPrecision) {
        if let Some(local) = self.def_use.local(variable) {
            if let Some(definition) = &self.definitions[local] {
                self.propagate_local(expr, local, *definition, context);
            }
        } else if let Some(value) = self.global_constant(expr, variable) {
            self.replace(expr, value, context);
        }
    }

    /// The value of a global that is always one scalar, vector or matrix, on every device and in every pipeline.
    fn global_constant(&mut self, expr: ExprId, variable: VariableId) -> Option<Expr> {
        let global = &self.shader.variables[variable];
        match (global.qualifiers.storage, global.constancy, global.initializer) {
            (Storage::Const, Constancy::Fixed, value) if tree::is_numeric(global.ty) => match value {
                // The checker gives even an undefined result some value, so only the folded initializer counts.
                Some(value) => tree::is_constant(self.shader, value).then(|| self.shader.exprs[value]),
                None => self.constant_value(expr),
            },
            (Storage::Plain, _, Some(value)) if tree::is_numeric(global.ty) && !self.usage.is_partial => {
                let is_settled = tree::is_constant(self.shader, value) && self.usage.variable(variable).writes == 0;
                is_settled.then(|| self.shader.exprs[value])
            }
            _ => None,
        }
    }

    fn propagate_local(&mut self, expr: ExprId, local: usize, definition: Definition, context: ContextPrecision) {
        if !self.can_evaluate_here(&definition) {
            return;
        }
        let is_next = self.time == definition.time + TICKS_PER_STATEMENT;
        if !definition.is_free && !is_next && !self.can_put_off(definition.value) {
            return;
        }
        // The last read takes the value itself, which leaves a declaration that `finish_body` drops.
        let is_last = self.def_use.locals[local].reads == 1;
        let value = if is_last { definition.value } else { self.copy_free(definition.value) };
        if self.replace(expr, self.shader.exprs[value], context) {
            self.full_expr_effects |= definition.effects;
            self.def_use.locals[local].reads -= 1;
            if is_last {
                let variable = self.def_use.locals[local].variable;
                self.shader.variables[variable].initializer = None;
            }
        }
    }

    /// Whether evaluating a definition at the walk's position gives the same value and effects, for no more work.
    fn can_evaluate_here(&self, definition: &Definition) -> bool {
        let (effects, nesting) = (&definition.effects, &self.nesting);
        let is_conditional = nesting.branches > definition.branches;
        let keeps_order = if effects.is_pure() {
            // A derivative is undefined in non-uniform control flow, so none sinks into a branch.
            self.last_writes.last_write(effects.reads) <= definition.time
                && !(is_conditional && effects.reads & CONTROL != 0)
        } else {
            // A value with side effects moves only into the very next statement.
            self.time == definition.time + TICKS_PER_STATEMENT
                && !is_conditional
                && !self.full_expr_effects.conflicts(effects)
        };
        if !keeps_order {
            return false;
        }
        // Work that was done once must not sink into a loop.
        definition.is_free
            || nesting.loops == definition.loops
                && nesting.expr_depth + tree::expr_depth(self.shader, definition.value) <= MAX_EXPR_DEPTH
    }

    /// A copy of a constant or an access chain. It counts as one more read of the chain's variable.
    pub(super) fn copy_free(&mut self, free: ExprId) -> ExprId {
        if let Some(local) = self.shader.root_variable(free).and_then(|root| self.def_use.local(root)) {
            self.def_use.locals[local].reads += 1;
        }
        self.shader.copy_expr(free)
    }
}
