//! Definite assignment: whether a function gives all of an `out` parameter a value before it reads it or returns.
//!
//! What is left unset is zero in WebGL and on most drivers, and shaders that ship rely on that. So such a parameter
//! must not come to share the storage of its argument, which holds an older value.

use crate::ir::*;
use crate::optimize::{lanes, tree};

/// A set of the components, columns, elements or members of the variable.
type PartMask = u64;

/// Whether `body` certainly sets all of `variable` before anything can read it.
pub fn is_definitely_assigned(shader: &Shader, body: BodyId, variable: VariableId) -> bool {
    let count = shader.part_count(shader.variables[variable].ty).clamp(1, PartMask::BITS);
    let analysis = DefiniteAssignment { shader, variable, all: PartMask::MAX >> (PartMask::BITS - count) };
    analysis.set_after(body, 0) == Some(analysis.all)
}

struct DefiniteAssignment<'a> {
    shader: &'a Shader,
    variable: VariableId,
    all: PartMask,
}

impl DefiniteAssignment<'_> {
    /// The parts that are set after `body`, given those `set` before it. `None` if it may read or return too early.
    fn set_after(&self, body: BodyId, mut set: PartMask) -> Option<PartMask> {
        for stmt in &self.shader.bodies[body] {
            if set == self.all {
                break;
            }
            set = match stmt.kind {
                StmtKind::Expr(expr) if let Some(stored) = self.stored_by(expr) => set | stored,
                StmtKind::Block(inner) => self.set_after(inner, set)?,
                StmtKind::If { condition, then, otherwise, .. } if !self.occurs_in(condition) => {
                    self.set_after(then, set)? & self.set_after(otherwise, set)?
                }
                kind if self.is_irrelevant(&kind) => set,
                _ => return None,
            };
        }
        Some(set)
    }

    /// The parts that `expr` stores to, if it does nothing else with the variable.
    fn stored_by(&self, expr: ExprId) -> Option<PartMask> {
        let shader = self.shader;
        match shader.exprs[expr].kind {
            ExprKind::Assign(None, target, value) if !self.occurs_in(value) => self.parts_of(target),
            ExprKind::Call(function, arguments) => {
                let pairs = shader.functions[function].parameters.iter().zip(&shader.operands[arguments]);
                let mut uses = pairs.filter(|(_, argument)| self.occurs_in(**argument));
                let (&parameter, &argument) = uses.next()?;
                if uses.next().is_some() || shader.variables[parameter].qualifiers.storage != Storage::Out {
                    return None;
                }
                self.parts_of(argument)
            }
            _ => None,
        }
    }

    /// The parts that a store to `target` sets in full, if it is the variable or a direct part of it.
    fn parts_of(&self, target: ExprId) -> Option<PartMask> {
        let (shader, ty) = (self.shader, self.shader.variables[self.variable].ty);
        let is_whole = |expr: ExprId| shader.exprs[expr].kind == ExprKind::Variable(self.variable);
        if is_whole(target) {
            return Some(self.all);
        }
        if shader.part_count(ty) > PartMask::BITS {
            return None;
        }
        match shader.exprs[target].kind {
            ExprKind::Swizzle(base, swizzle) if is_whole(base) => Some(lanes::of_swizzle(&swizzle).into()),
            // The member of a buffer reference is memory, and no part of the variable.
            ExprKind::Member(base, index) if is_whole(base) && matches!(ty, Type::Struct(_)) => Some(1 << index),
            ExprKind::Index(base, index) if is_whole(base) => {
                Some(PartMask::checked_shl(1, tree::constant_index(shader, index)? as u32)? & self.all)
            }
            _ => None,
        }
    }

    /// Whether a statement neither returns nor mentions the variable.
    fn is_irrelevant(&self, kind: &StmtKind) -> bool {
        let mut exprs = self.shader.statement_exprs(kind).into_iter().flatten();
        let mut inner = kind.bodies().into_iter().flatten().flat_map(|body| &self.shader.bodies[body]);
        !matches!(kind, StmtKind::Return(_))
            && !exprs.any(|expr| self.occurs_in(expr))
            && inner.all(|stmt| self.is_irrelevant(&stmt.kind))
    }

    fn occurs_in(&self, expr: ExprId) -> bool {
        let mut found = false;
        self.shader.walk_expr(expr, &mut |id| found |= self.shader.exprs[id].kind == ExprKind::Variable(self.variable));
        found
    }
}
