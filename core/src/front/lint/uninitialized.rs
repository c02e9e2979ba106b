//! Variables that are read, and outputs that are left, without a value: a definite-assignment analysis.
//!
//! ```glsl
//! out float color;     // unset_output, as one path does not write it
//! void main() {
//!     float a;
//!     if (on) a = 1.0;
//!     float b = a;     // unset_variable
//!     if (on) color = b;
//! }
//! ```
//!
//! One pass through each function tracks whole variables: writing a part counts as setting it. The pass assumes the
//! best of what it cannot follow: that a loop runs, that a switch covers its cases, that a call sets the outputs,
//! and that a read in a branch is guarded by the same condition as the write.

use super::live::LiveCode;
use crate::context::Context;
use crate::diagnostics::catalogue::lint as code;
use crate::ir::*;
use crate::language::Stage;
use crate::language::builtins::BuiltinVariable;
use crate::slices::Sort;
use crate::source::Span;

/// A bound on the outputs that each `return` looks through. No device has more of them.
const TRACKED_OUTPUTS: usize = 64;
/// What a branch sets is merged again at each enclosing branch. To keep that from taking quadratic time, a variable
/// that is set deeper than this is no longer tracked.
const TRACKED_DEPTH: u32 = 64;

#[derive(Clone, Copy, PartialEq)]
enum Assigned {
    /// It has a value on every path to here, or is not tracked.
    Always,
    /// Nothing earlier in the text writes it.
    Never,
    /// Some path to here does not write it.
    Sometimes,
}

/// Whether control goes on past a statement.
#[derive(Clone, Copy, PartialEq)]
enum Completion {
    Normal,
    Abrupt,
}

struct DefiniteAssignment<'a, 'c> {
    context: &'a mut Context<'c>,
    shader: &'a Shader,
    states: Vec<Assigned>,
    /// How many branches enclose each variable's declaration.
    depths: Vec<u32>,
    /// How many branches, and how many loops, enclose the current statement.
    depth: u32,
    loops: u32,
    /// The variables that have become set, in order, so that leaving a branch can undo it.
    undo_log: Vec<VariableId>,
    /// How many variables are not set. While there are none, expressions are not walked at all.
    unset_count: usize,
    /// What the function must set before it returns.
    outputs: Vec<VariableId>,
}

pub(super) fn check(context: &mut Context, shader: &Shader, live: &LiveCode) {
    let count = shader.variables.count();
    let (states, depths) = (vec![Assigned::Always; count], vec![0; count]);
    let mut analysis = DefiniteAssignment {
        context,
        shader,
        states,
        depths,
        depth: 0,
        loops: 0,
        undo_log: Vec::new(),
        unset_count: 0,
        outputs: Vec::new(),
    };
    for id in shader.functions.ids().filter(|&id| live.has_function(id)) {
        analysis.function(&shader.functions[id]);
    }
}

/// The outputs that `main` sets somewhere, and should therefore set on every path.
fn stage_outputs(shader: &Shader) -> Vec<VariableId> {
    use BuiltinVariable::{FragColor, FragDepth, FragDepthEXT};
    let is_output = |&id: &VariableId| {
        let variable = &shader.variables[id];
        matches!(variable.origin, Origin::Global | Origin::Builtin(FragColor | FragDepth | FragDepthEXT))
            && variable.qualifiers.storage == Storage::Out
            && variable.usage.written.is_some()
    };
    match shader.language.stage {
        Stage::Fragment => shader.variables.ids().filter(is_output).take(TRACKED_OUTPUTS).collect(),
        // Other stages leave outputs unset on purpose: for a vertex that is culled, or a varying that goes unread.
        _ => Vec::new(),
    }
}

impl DefiniteAssignment<'_, '_> {
    fn function(&mut self, function: &Function) {
        let Some(body) = function.body else { return };
        let variables = &self.shader.variables;
        let parameters =
            function.parameters.iter().copied().filter(|&id| variables[id].qualifiers.storage == Storage::Out);
        let outputs: Vec<_> =
            if function.role == Role::Main { stage_outputs(self.shader) } else { parameters.collect() };
        outputs.iter().for_each(|&id| self.track(id));
        self.outputs = outputs;
        if self.body(body) == Completion::Normal {
            self.check_outputs();
        }
        std::mem::take(&mut self.outputs).into_iter().for_each(|id| self.forget(id));
        self.undo_log.clear();
    }

    fn track(&mut self, id: VariableId) {
        self.change(id, Assigned::Never);
        self.depths[id.index()] = self.depth;
    }

    fn change(&mut self, id: VariableId, state: Assigned) {
        let earlier = std::mem::replace(&mut self.states[id.index()], state);
        self.unset_count =
            self.unset_count + usize::from(state != Assigned::Always) - usize::from(earlier != Assigned::Always);
    }

    /// Stops tracking a variable.
    fn forget(&mut self, id: VariableId) {
        self.change(id, Assigned::Always);
        self.depths[id.index()] = u32::MAX;
    }

    fn set(&mut self, id: VariableId) {
        if self.states[id.index()] != Assigned::Always {
            self.change(id, Assigned::Always);
            self.undo_log.push(id);
        }
    }

    fn body(&mut self, body: BodyId) -> Completion {
        let mut flow = Completion::Normal;
        for stmt in &self.shader.bodies[body] {
            // What follows a jump is unreachable, up to the next label.
            if matches!((flow, stmt.kind), (Completion::Normal, _) | (_, StmtKind::Case(_))) {
                flow = self.stmt(stmt);
            }
        }
        flow
    }

    fn stmt(&mut self, stmt: &Stmt) -> Completion {
        match stmt.kind {
            StmtKind::Expr(expr) => self.read(expr),
            StmtKind::Declare(id) => match self.shader.variables[id].initializer {
                Some(initializer) => self.read(initializer),
                // A ray query gets its value from a function that takes it as an input.
                None if self.shader.base_type(self.shader.variables[id].ty).is_traversal() => {}
                None if self.shader.variables[id].usage.read.is_some() => self.track(id),
                None => {}
            },
            StmtKind::Block(body) => return self.body(body),
            StmtKind::If { condition, then, otherwise, .. } => return self.if_statement(condition, then, otherwise),
            StmtKind::Loop(header) => self.loop_statement(header),
            StmtKind::Switch { selector, body, .. } => {
                self.read(selector);
                self.conditionally(|analysis| analysis.body(body));
            }
            StmtKind::Return(value) => {
                if let Some(value) = value {
                    self.read(value);
                }
                self.check_early_return(stmt.span);
                return Completion::Abrupt;
            }
            StmtKind::Break | StmtKind::Continue | StmtKind::Discard | StmtKind::Terminate | StmtKind::EndHit(_) => {
                return Completion::Abrupt;
            }
            StmtKind::Case(_) | StmtKind::Demote => {}
        }
        Completion::Normal
    }

    /// Runs `run` as code that is executed only under some condition.
    fn conditionally<T>(&mut self, run: impl FnOnce(&mut Self) -> T) -> T {
        self.depth += 1;
        let result = run(self);
        self.depth -= 1;
        result
    }

    fn loop_statement(&mut self, Loop { form, init, condition, step, body, .. }: Loop) {
        self.body(init);
        let (before, after) = if form == LoopForm::DoWhile { (None, condition) } else { (condition, step) };
        if let Some(expr) = before {
            self.read(expr);
        }
        self.loops += 1;
        self.body(body);
        if let Some(expr) = after {
            self.conditionally(|analysis| analysis.read(expr));
        }
        self.loops -= 1;
    }

    fn if_statement(&mut self, condition: ExprId, then: BodyId, otherwise: BodyId) -> Completion {
        self.read(condition);
        let (then_flow, then_sets) = self.branch(then);
        let (otherwise_flow, otherwise_sets) = self.branch(otherwise);
        let on_every_path = match (then_flow, otherwise_flow) {
            // A later iteration may see what any branch sets, and the code after the loop what a `break` left.
            _ if self.loops > 0 => [then_sets, otherwise_sets].concat(),
            (Completion::Abrupt, _) => otherwise_sets,
            (_, Completion::Abrupt) => then_sets,
            (Completion::Normal, Completion::Normal) => {
                let is_in_both =
                    |id: &VariableId| otherwise_sets.binary_search_by_key(&id.index(), |id| id.index()).is_ok();
                then_sets.into_iter().filter(is_in_both).collect()
            }
        };
        on_every_path.into_iter().for_each(|id| self.set(id));
        if then_flow == Completion::Abrupt { otherwise_flow } else { Completion::Normal }
    }

    /// Runs one branch and undoes what it sets, which it returns in order of id.
    fn branch(&mut self, body: BodyId) -> (Completion, Vec<VariableId>) {
        let mark = self.undo_log.len();
        let flow = self.conditionally(|analysis| analysis.body(body));
        let mut sets = self.undo_log.split_off(mark);
        // Variables declared inside the branch end with it.
        sets.retain(|id| self.depths[id.index()] <= self.depth);
        if self.depth > TRACKED_DEPTH {
            sets.drain(..).for_each(|id| self.forget(id));
        }
        sets.order_by(|id| id.index());
        sets.iter().for_each(|&id| self.change(id, Assigned::Sometimes));
        (flow, sets)
    }

    fn read(&mut self, expr: ExprId) {
        if self.unset_count == 0 {
            return;
        }
        let shader = self.shader;
        let node = &shader.exprs[expr];
        match node.kind {
            ExprKind::Variable(id) if !matches!(self.states[id.index()], Assigned::Always) => {
                self.check_read(id, node.span)
            }
            ExprKind::Variable(_) | ExprKind::Constant(_) | ExprKind::Length(_) => {}
            ExprKind::Swizzle(operand, _) | ExprKind::Member(operand, _) => self.read(operand),
            ExprKind::Assign(None, target, value) => {
                self.read(value);
                self.write(target);
            }
            ExprKind::Binary(BinaryOp::And | BinaryOp::Or, left, right) => {
                self.read(left);
                self.conditionally(|analysis| analysis.read(right));
            }
            ExprKind::Binary(_, left, right) => {
                self.read(left);
                self.read(right);
            }
            ExprKind::Select(condition, a, b) => {
                self.read(condition);
                self.conditionally(|analysis| [a, b].map(|value| analysis.read(value)));
            }
            ExprKind::Call(function, arguments) => {
                let Function { parameters, body, .. } = &shader.functions[function];
                for (&argument, &parameter) in shader.operands[arguments].iter().zip(parameters) {
                    let parameter = &shader.variables[parameter];
                    let is_ignored = body.is_some() && parameter.usage.read.is_none();
                    match (parameter.qualifiers.storage, shader.exprs[argument].kind) {
                        (Storage::In, ExprKind::Variable(_)) if is_ignored => {}
                        (Storage::In, _) => self.read(argument),
                        _ => self.write(argument),
                    }
                }
                self.assume_outputs_set();
            }
            ExprKind::CallSubroutine(arguments) => {
                self.pass(arguments, &|_| true);
                self.assume_outputs_set();
            }
            ExprKind::Builtin(builtin, arguments) => self.pass(arguments, &|index| builtin.writes_argument(index)),
            kind => {
                let operands = kind.operands();
                (0..operands.count()).for_each(|index| self.read(operands.get(index, shader)));
            }
        }
    }

    fn pass(&mut self, arguments: List<ExprId>, is_written: &dyn Fn(usize) -> bool) {
        for (index, &argument) in self.shader.operands[arguments].iter().enumerate() {
            if is_written(index) { self.write(argument) } else { self.read(argument) }
        }
    }

    fn write(&mut self, target: ExprId) {
        match self.shader.exprs[target].kind {
            ExprKind::Variable(id) => self.set(id),
            ExprKind::Member(base, _) | ExprKind::Swizzle(base, _) => self.write(base),
            ExprKind::Index(base, index) => {
                self.read(index);
                self.write(base);
            }
            _ => self.read(target),
        }
    }

    /// A called function may write any output of the stage, though not the caller's `out` parameters.
    fn assume_outputs_set(&mut self) {
        let variables = &self.shader.variables;
        while let Some(id) = self.outputs.pop_if(|id| variables[*id].origin != Origin::Parameter) {
            self.forget(id);
        }
    }

    #[cold]
    fn check_read(&mut self, id: VariableId, span: Span) {
        let variable = &self.shader.variables[id];
        let is_guarded = self.depth > self.depths[id.index()];
        let verb = match self.states[id.index()] {
            // A write later in the loop may have run in an earlier iteration.
            Assigned::Never if is_guarded && self.loops > 0 && variable.usage.written != variable.usage.read => return,
            Assigned::Never => "is",
            _ if is_guarded => return,
            _ => "may be",
        };
        let message = format!("`{}` {verb} read before it is given a value", self.context.text(variable.name));
        let diagnostic = self.context.report(code::UNSET_VARIABLE, span, message);
        diagnostic.note("some drivers start it at zero, and others at whatever was there");
        // One warning for each variable.
        self.forget(id);
    }

    /// A function may leave its `out` parameters alone on a path where its result says so; `main` has no such excuse.
    fn check_early_return(&mut self, span: Span) {
        let variables = &self.shader.variables;
        let mut of_stage = self.outputs.iter().take_while(|&&id| variables[id].origin != Origin::Parameter);
        if let Some(&id) = of_stage.find(|id| self.states[id.index()] != Assigned::Always) {
            let message = format!("`{}` may have no value when this returns", self.context.text(variables[id].name));
            self.context.report(code::UNSET_OUTPUT, span, message);
            self.forget(id);
        }
    }

    fn check_outputs(&mut self) {
        for &id in &self.outputs {
            let variable = &self.shader.variables[id];
            let problem = match self.states[id.index()] {
                Assigned::Always => continue,
                Assigned::Never => "is never given a value",
                Assigned::Sometimes => "is not given a value on every path",
            };
            let message = format!("`{}` {problem}", self.context.text(variable.name));
            self.context.report(code::UNSET_OUTPUT, variable.span, message);
        }
    }
}
