//! Definite assignment: whether a function gives all of an `out` parameter a value before it reads it or returns.
//!
//! What is left unset is zero in WebGL and on most drivers, and shaders that ship rely on that. So such a parameter
//! must not come to share the storage of its argument, which holds an older value.

use super::tree;
use crate::ir::*;

/// A set of the components, columns, elements or members of the variable.
type Parts = u64;

/// Whether `body` certainly sets all of `variable` before anything can read it.
pub fn is_always_set(shader: &Shader, body: BodyId, variable: VariableId) -> bool {
    let count = shader.part_count(shader.variables[variable].ty).clamp(1, Parts::BITS);
    let analysis = Analysis { shader, variable, all: Parts::MAX >> (Parts::BITS - count) };
    analysis.set_after(body, 0) == Some(analysis.all)
}

struct Analysis<'a> {
    shader: &'a Shader,
    variable: VariableId,
    all: Parts,
}

impl Analysis<'_> {
    /// The parts that are set after `body`, given those `set` before it. `None` if it may read or return too early.
    fn set_after(&self, body: BodyId, mut set: Parts) -> Option<Parts> {
        for stmt in &self.shader.bodies[body] {
            set = match stmt.kind {
                _ if set == self.all => break,
                StmtKind::Expr(expr) if let Some(stored) = self.stored_by(expr) => set | stored,
                StmtKind::Block(inner) => self.set_after(inner, set)?,
                StmtKind::If { condition, then, otherwise, .. } if !self.is_mentioned_in(condition) => {
                    self.set_after(then, set)? & self.set_after(otherwise, set)?
                }
                kind if self.is_passed_over(&kind) => set,
                _ => return None,
            };
        }
        Some(set)
    }

    /// The parts that `expr` stores to, if it does nothing else with the variable.
    fn stored_by(&self, expr: ExprId) -> Option<Parts> {
        let shader = self.shader;
        match shader.exprs[expr].kind {
            ExprKind::Assign(None, target, value) if !self.is_mentioned_in(value) => self.parts_of(target),
            ExprKind::Call(function, arguments) => {
                let pairs = shader.functions[function].parameters.iter().zip(&shader.operands[arguments]);
                let mut uses = pairs.filter(|(_, argument)| self.is_mentioned_in(**argument));
                match (uses.next()?, uses.next()) {
                    ((&parameter, &argument), None)
                        if shader.variables[parameter].qualifiers.storage == Storage::Out =>
                    {
                        self.parts_of(argument)
                    }
                    _ => None,
                }
            }
            _ => None,
        }
    }

    fn parts_of(&self, target: ExprId) -> Option<Parts> {
        let shader = self.shader;
        let is_whole = |expr: ExprId| shader.exprs[expr].kind == ExprKind::Variable(self.variable);
        let has_room = shader.part_count(shader.variables[self.variable].ty) <= Parts::BITS;
        match shader.exprs[target].kind {
            _ if is_whole(target) => Some(self.all),
            ExprKind::Swizzle(base, swizzle) if is_whole(base) => {
                Some(swizzle.lanes().iter().fold(0, |parts, lane| parts | 1 << lane))
            }
            ExprKind::Member(base, index) if is_whole(base) && has_room && self.is_struct() => Some(1 << index),
            ExprKind::Index(base, index) if is_whole(base) && has_room => {
                Some(1u64.checked_shl(tree::position(shader, index)? as u32)? & self.all)
            }
            _ => None,
        }
    }

    fn is_struct(&self) -> bool {
        matches!(self.shader.variables[self.variable].ty, Type::Struct(_))
    }

    /// Whether a statement neither returns nor mentions the variable.
    fn is_passed_over(&self, kind: &StmtKind) -> bool {
        let mut exprs = self.shader.statement_exprs(kind).into_iter().flatten();
        let mut inner = kind.bodies().into_iter().flatten().flat_map(|body| &self.shader.bodies[body]);
        !matches!(kind, StmtKind::Return(_))
            && !exprs.any(|expr| self.is_mentioned_in(expr))
            && inner.all(|stmt| self.is_passed_over(&stmt.kind))
    }

    fn is_mentioned_in(&self, expr: ExprId) -> bool {
        let mut found = false;
        self.shader.walk_expr(expr, &mut |id| found |= self.shader.exprs[id].kind == ExprKind::Variable(self.variable));
        found
    }
}
