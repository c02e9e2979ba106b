//! Whether a value is the same throughout a work group.
//!
//! A variable has one answer for the whole shader, so this proves no more than a browser does.

use std::collections::HashSet;

use crate::ir::*;
use crate::language::builtins::{BuiltinVariable, Effect};

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Uniformity {
    /// A browser finds it uniform too.
    Proven,
    /// Nothing makes it differ, but it has passed through memory or a global, which a browser does not follow.
    Presumed,
    /// It depends on the invocation.
    Varying,
}

/// A value passes one loop or call in each sweep. Beyond this many, nothing is taken as proven.
const MAX_SWEEPS: usize = 32;

/// The uniformity of each of `guards`, given that the others are uniform.
pub fn of(shader: &Shader, guards: &[ExprId]) -> Vec<Uniformity> {
    let mut analysis = Analysis {
        shader,
        guards: guards.iter().copied().collect(),
        variables: shader.variables.as_slice().iter().map(initial).collect(),
        results: vec![Uniformity::Proven; shader.functions.count()],
        follows_arguments: false,
        changed: false,
    };
    // The results of a function are found with uniform parameters, since each call adds those of its own arguments.
    let is_settled = analysis.settle();
    analysis.follows_arguments = true;
    let floor = if analysis.settle() && is_settled { Uniformity::Proven } else { Uniformity::Presumed };
    guards.iter().map(|&guard| analysis.expr(guard, Uniformity::Proven).max(floor)).collect()
}

fn initial(variable: &Variable) -> Uniformity {
    use BuiltinVariable::*;
    match (variable.origin, variable.qualifiers.storage) {
        (Origin::Local | Origin::Parameter, _) | (_, Storage::Const) => Uniformity::Proven,
        (Origin::Builtin(WorkGroupID | NumWorkGroups), _) => Uniformity::Proven,
        (Origin::Builtin(NumSubgroups | SubgroupSize), _) => Uniformity::Presumed,
        (Origin::Builtin(_), _) => Uniformity::Varying,
        (_, Storage::Uniform) if !variable.ty.is_opaque() => Uniformity::Proven,
        (_, Storage::Buffer) if variable.qualifiers.flags.contains(Flags::READONLY) => Uniformity::Proven,
        _ => Uniformity::Presumed,
    }
}

/// Whether a member of the type `ty` is a push constant that may come to be an array, which is read from a copy.
fn may_be_copied(shader: &Shader, block: ExprId, ty: Type) -> bool {
    let ExprKind::Variable(id) = shader.exprs[block].kind else { return false };
    let layout = &shader.variables[id].qualifiers.layout;
    let is_plain = matches!(ty, Type::Scalar(_)) || matches!(ty, Type::Vector(scalar, _) if scalar != Scalar::Bool);
    layout.has(LayoutKey::PushConstant) && (!is_plain || layout.has(LayoutKey::Scalar))
}

struct Analysis<'a> {
    shader: &'a Shader,
    guards: HashSet<ExprId>,
    variables: Vec<Uniformity>,
    /// Of each function: that of its result and of its `out` parameters.
    results: Vec<Uniformity>,
    follows_arguments: bool,
    changed: bool,
}

/// What decides whether an invocation has jumped.
#[derive(Clone, Copy)]
struct Exits {
    breaks: Uniformity,
    returns: Uniformity,
}

impl Analysis<'_> {
    fn settle(&mut self) -> bool {
        let functions = self.shader.callees_first();
        (0..MAX_SWEEPS).any(|_| {
            functions.iter().for_each(|&function| self.function(function));
            !std::mem::take(&mut self.changed)
        })
    }

    fn function(&mut self, id: FunctionId) {
        let Function { body: Some(body), parameters, .. } = &self.shader.functions[id] else { return };
        let mut result = Uniformity::Proven;
        self.body(*body, Uniformity::Proven, &mut result);
        if !self.follows_arguments {
            let outputs = parameters.iter().filter(|&&id| self.shader.variables[id].qualifiers.storage != Storage::In);
            self.results[id.index()] = outputs.fold(result, |result, id| result.max(self.variables[id.index()]));
        }
    }

    /// `flow` says whether all invocations run `body`.
    fn body(&mut self, body: BodyId, flow: Uniformity, result: &mut Uniformity) -> Exits {
        let mut exits = Exits { breaks: Uniformity::Proven, returns: Uniformity::Proven };
        for stmt in &self.shader.bodies[body] {
            let mut flow = flow.max(exits.breaks).max(exits.returns);
            let [first, _] = self.shader.statement_exprs(&stmt.kind);
            let value = first.map_or(flow, |expr| self.expr(expr, flow).max(flow));
            match stmt.kind {
                StmtKind::Declare(id) if first.is_some() => self.raise(id, value),
                StmtKind::Break | StmtKind::Continue => exits.breaks = flow,
                StmtKind::Return(_) => (exits.returns, *result) = (flow, value.max(*result)),
                _ if first.is_some_and(|condition| !self.guards.contains(&condition)) => flow = value,
                _ => {}
            }
            let is_loop = matches!(stmt.kind, StmtKind::Loop(_));
            for inner in stmt.kind.bodies().into_iter().flatten() {
                let inner = self.body(inner, flow, result);
                exits.returns = exits.returns.max(inner.returns);
                if is_loop {
                    flow = flow.max(inner.breaks).max(inner.returns);
                } else {
                    exits.breaks = exits.breaks.max(inner.breaks);
                }
            }
            // A jump late in one turn decides what the next turn writes.
            if let StmtKind::Loop(Loop { body, step, .. }) = stmt.kind {
                step.into_iter().for_each(|step| _ = self.expr(step, flow));
                let shader = self.shader;
                shader.walk_body_exprs(body, &mut |expr| shader.visit_written(expr, &mut |id| self.raise(id, flow)));
            }
        }
        exits
    }

    fn expr(&mut self, expr: ExprId, flow: Uniformity) -> Uniformity {
        let (shader, kind) = (self.shader, self.shader.exprs[expr].kind);
        let mut level = match kind {
            ExprKind::Variable(id) => self.variables[id.index()],
            ExprKind::Member(base, _) if may_be_copied(shader, base, shader.exprs[expr].ty) => Uniformity::Presumed,
            ExprKind::Call(function, _) => self.results[function.index()],
            ExprKind::Builtin(builtin, _)
                if matches!(builtin.effect(), Effect::WritesMemory | Effect::CrossInvocation) =>
            {
                Uniformity::Varying
            }
            _ => Uniformity::Proven,
        };
        let operands = kind.operands();
        for index in 0..operands.count() {
            let operand = self.expr(operands.get(index, shader), flow);
            if let (ExprKind::Call(function, _), true) = (kind, self.follows_arguments) {
                self.raise(shader.functions[function].parameters[index], operand);
            }
            level = level.max(operand);
        }
        shader.visit_written(expr, &mut |id| self.raise(id, level.max(flow)));
        level
    }

    fn raise(&mut self, id: VariableId, level: Uniformity) {
        // All invocations that read one place in memory get one value, whoever wrote it.
        let is_in_memory = matches!(self.shader.variables[id].qualifiers.storage, Storage::Buffer | Storage::Shared);
        if !is_in_memory && self.variables[id.index()] < level {
            (self.variables[id.index()], self.changed) = (level, true);
        }
    }
}
