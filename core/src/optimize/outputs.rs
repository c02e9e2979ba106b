//! Gives the values that an output holds before its last store to a local, which the other passes can then fold.
//!
//! ```glsl
//! color = v * a; color.w = b; color += sin(color);
//! // becomes
//! vec4 color_2; color_2 = v * a; color_2.w = b; color = color_2 + sin(color_2);
//! ```

use super::{Optimizer, tree};
use crate::ir::*;
use crate::language::Stage;

/// An output whose earlier values nothing outside `main` can see.
#[derive(Clone, Copy)]
struct Overwritten {
    /// The position in `main` of the last assignment to all of it.
    position: usize,
    /// The local for those values, once one has been met.
    local: Option<VariableId>,
}

impl Optimizer<'_> {
    pub(super) fn localize_outputs(&mut self) {
        let Some((main, body)) = self.sole_entry() else { return };
        // In the other stages an output is seen before `main` ends.
        if !matches!(self.shader.language.stage, Stage::Vertex | Stage::TessEvaluation | Stage::Fragment) {
            return;
        }
        let mut outputs = self.overwritten_outputs(main, body);
        let Some(last) = outputs.iter().flatten().map(|output| output.position).max() else { return };
        let mut declarations = Vec::new();
        for position in 0..=last {
            let kind = self.shader.bodies[body][position].kind;
            let assignment = self.whole_assignment(&kind);
            for (node, id) in self.mentions(&kind, |id| outputs[id.index()].is_some_and(|it| it.position >= position)) {
                let Some(output) = &mut outputs[id.index()] else { continue };
                if let Some((expr, target, _)) = assignment.filter(|it| it.1 == node && output.position == position) {
                    if let Some(local) = output.local {
                        self.update_from(local, expr, target);
                    }
                    continue;
                }
                // With no mention ahead of it, the last store has only an unset output to read.
                if output.local.is_none() && output.position > position {
                    let Variable { name, span, origin, .. } = self.shader.variables[id];
                    let name = if origin == Origin::Global { name } else { self.names.intern("result") };
                    let local = self.shader.add_local(name, self.shader.variable_expr(id, span));
                    declarations.push(self.shader.declare_local(local, None));
                    output.local = Some(local);
                }
                self.shader.exprs[node].kind = ExprKind::Variable(output.local.unwrap_or(id));
            }
        }
        self.is_dirty[main.index()] |= !declarations.is_empty();
        self.shader.bodies[body].splice(..0, declarations);
    }

    /// An entry for each output that only `main` uses, that it writes more than once, and is sure to assign as a whole.
    fn overwritten_outputs(&self, main: FunctionId, body: BodyId) -> Vec<Option<Overwritten>> {
        let (shader, mut outputs) = (&*self.shader, Vec::new());
        for (position, stmt) in shader.bodies[body].iter().enumerate() {
            if tree::has_return(shader, stmt) {
                break;
            }
            let Some((expr, _, id)) = self.whole_assignment(&stmt.kind) else { continue };
            let Variable { ty, ref qualifiers, .. } = shader.variables[id];
            if qualifiers.storage == Storage::Out
                && tree::is_numeric(ty)
                && self.usage.variable(id).writes > 1
                && !self.held.has_variable(id)
                && self.effects.split_final_store(shader, expr).0.is_pure()
            {
                outputs.resize(shader.variables.count(), None);
                outputs[id.index()] = Some(Overwritten { position, local: None });
            }
        }
        if !outputs.is_empty() {
            let callees = self.usage.live_functions.iter().filter(|&&function| function != main);
            let bodies = callees.filter_map(|&function| shader.functions[function].body).map(StmtKind::Block);
            for elsewhere in bodies.chain(shader.globals().map(StmtKind::Declare)) {
                for (_, id) in self.mentions(&elsewhere, |id| outputs[id.index()].is_some()) {
                    outputs[id.index()] = None;
                }
            }
        }
        outputs
    }

    /// The expression, its target and the variable, if a statement is `variable = value` or `variable op= value`.
    fn whole_assignment(&self, kind: &StmtKind) -> Option<(ExprId, ExprId, VariableId)> {
        let StmtKind::Expr(expr) = *kind else { return None };
        let ExprKind::Assign(_, target, _) = self.shader.exprs[expr].kind else { return None };
        if let ExprKind::Variable(id) = self.shader.exprs[target].kind { Some((expr, target, id)) } else { None }
    }

    /// The nodes within a statement that name a variable which `is_wanted`.
    fn mentions(&self, kind: &StmtKind, is_wanted: impl Fn(VariableId) -> bool) -> Vec<(ExprId, VariableId)> {
        let (shader, mut found) = (&*self.shader, Vec::new());
        let mut visit = |expr: ExprId| match shader.exprs[expr].kind {
            ExprKind::Variable(id) if is_wanted(id) => found.push((expr, id)),
            _ => {}
        };
        shader.statement_exprs(kind).into_iter().flatten().for_each(|expr| shader.walk_expr(expr, &mut visit));
        kind.bodies().into_iter().flatten().for_each(|body| shader.walk_body_exprs(body, &mut visit));
        found
    }

    /// Makes `output op= value` into `output = local op value`.
    fn update_from(&mut self, local: VariableId, assignment: ExprId, output: ExprId) {
        if let ExprKind::Assign(Some(op), _, value) = self.shader.exprs[assignment].kind {
            let before = self.shader.add_like(output, ExprKind::Variable(local));
            let after = tree::updated_value(self.shader, op, before, value);
            self.shader.exprs[assignment].kind = ExprKind::Assign(None, output, after);
        }
    }
}
