//! Puts the value of a variable in the place of its reads: a constant or a copy at each, anything else at the only one.

use super::Simplifier;
use crate::ir::*;
use crate::optimize::effects::{CONTROL, Effects};
use crate::optimize::precision::Floor;
use crate::optimize::size::declaration_size;
use crate::optimize::tree::{self, MAX_EXPR_DEPTH};

/// The initializer of a local that nothing else writes, and where it was evaluated.
#[derive(Clone, Copy)]
pub struct Definition {
    value: ExprId,
    effects: Effects,
    /// Whether it costs nothing to evaluate, and so may be repeated.
    is_free: bool,
    time: u32,
    branches: u32,
    loops: u32,
}

impl Simplifier<'_, '_> {
    pub(super) fn declare(&mut self, variable: VariableId) {
        let Some(value) = self.shader.variables[variable].initializer else { return };
        self.whole(value);
        let Some(position) = self.mentions.local(variable) else { return };
        let local = self.mentions.locals[position];
        if local.writes == 0 && !local.is_pinned && self.is_worth_propagating(value, local.reads as usize) {
            let (effects, is_free) = (self.effects_of(value), tree::is_free(self.shader, value));
            let (time, branches, loops) = (self.time, self.at.branches, self.at.loops);
            self.definitions[position] = Some(Definition { value, effects, is_free, time, branches, loops });
        }
    }

    fn is_worth_propagating(&self, value: ExprId, reads: usize) -> bool {
        let shader = &*self.shader;
        let Expr { kind, ty, .. } = shader.exprs[value];
        let root = tree::path_root(shader, value).map(|root| &shader.variables[root]);
        match (kind, ty) {
            (ExprKind::Constant(_), _) if tree::is_numeric(ty) => true,
            _ if !self.settings.is_full => false,
            // Only a variable is sure to be indexed in place, and one of the interface may not take every index.
            (_, Type::Array(_)) => root.is_some_and(|root| {
                matches!(root.origin, Origin::Local | Origin::Parameter) || root.qualifiers.storage == Storage::Const
            }),
            (ExprKind::NullInitializer, _) => false,
            _ if reads == 1 => true,
            _ => {
                root.is_some() && self.is_pure(value) && {
                    let size = self.size(value);
                    size * reads <= size + declaration_size(ty) + reads
                }
            }
        }
    }

    pub(super) fn read(&mut self, expr: ExprId, variable: VariableId, floor: Floor) {
        match self.optimizer.mentions.local(variable) {
            Some(local) => {
                if let Some(definition) = &self.definitions.as_slice()[local] {
                    self.read_local(expr, local, *definition, floor);
                }
            }
            None => {
                if let Some(value) = self.global_constant(expr, variable) {
                    self.replace(expr, value, floor);
                }
            }
        }
    }

    /// The value of a global that is always one scalar, vector or matrix, on every device and in every pipeline.
    fn global_constant(&mut self, expr: ExprId, variable: VariableId) -> Option<Expr> {
        let global = &self.optimizer.shader.variables[variable];
        match (global.qualifiers.storage, global.constancy, global.initializer) {
            (Storage::Const, Constancy::Fixed, value) if tree::is_numeric(global.ty) => match value {
                // The checker gives even an undefined result some value, so only the folded initializer counts.
                Some(value) => tree::is_constant(self.shader, value).then(|| self.shader.exprs[value]),
                None => self.value(expr),
            },
            (Storage::Plain, _, Some(value)) if tree::is_numeric(global.ty) && !self.census.is_open => {
                let is_settled = tree::is_constant(self.shader, value) && self.census.uses(variable).writes == 0;
                is_settled.then(|| self.shader.exprs[value])
            }
            _ => None,
        }
    }

    fn read_local(&mut self, expr: ExprId, local: usize, definition: Definition, floor: Floor) {
        if !self.can_evaluate_here(&definition) {
            return;
        }
        let is_last = self.mentions.locals[local].reads == 1;
        let value = if is_last { definition.value } else { self.copy(definition.value) };
        if self.replace(expr, self.shader.exprs[value], floor) {
            self.host |= definition.effects;
            self.mentions.locals[local].reads -= 1;
            if is_last {
                let variable = self.mentions.locals[local].variable;
                self.shader.variables[variable].initializer = None;
            }
        }
    }

    /// Whether evaluating a definition at the walk's position gives the same value and effects, for no more work.
    fn can_evaluate_here(&self, definition: &Definition) -> bool {
        let (Definition { effects, time, .. }, at) = (definition, &self.at);
        let is_conditional = at.branches > definition.branches;
        let keeps_order = match effects.is_pure() {
            true => self.clock.last_write(effects.reads) <= *time && !(is_conditional && effects.reads & CONTROL != 0),
            false => self.time == time + 2 && !is_conditional && !self.host.conflicts(effects),
        };
        keeps_order
            && (definition.is_free
                || at.loops == definition.loops
                    && at.expr_depth + tree::expr_depth(self.shader, definition.value) <= MAX_EXPR_DEPTH)
    }

    /// A copy of a free expression, whose read is counted.
    pub(super) fn copy(&mut self, free: ExprId) -> ExprId {
        if let Some(local) = self.shader.root_variable(free).and_then(|root| self.mentions.local(root)) {
            self.mentions.locals[local].reads += 1;
        }
        self.shader.copy_expr(free)
    }
}
