//! Statements, as structured control flow.

use spirv::{Capability, LoopControl, Op};

use super::flow::{Arm, Edge, selection_control};
use super::homes::{Home, MOST_MERGES, visit_written};
use super::registers::Checkpoint;
use super::{Flavor, Writer};
use crate::back::spirv::module::{Id, Kind, Need, Operand, operands};
use crate::ir::eval::{self, Mode};
use crate::ir::{BodyId, Constancy, ExprId, Hint, Loop, LoopForm, Shader, Stmt, StmtKind, VariableId};

/// A block that `break` or `continue` goes to.
pub struct Target {
    label: Id,
    checkpoint: Checkpoint,
    edges: Vec<Edge>,
}

impl Target {
    fn new(label: Id, checkpoint: Checkpoint) -> Target {
        Target { label, checkpoint, edges: Vec::new() }
    }
}

/// Which stack of targets a jump takes its own from.
#[derive(Clone, Copy)]
enum Jump {
    Break,
    Continue,
}

impl Writer<'_> {
    pub(super) fn body(&mut self, body: BodyId) {
        let mut rest = self.shader.bodies[body].as_slice();
        while let ([stmt, others @ ..], false) = (rest, self.block.is_none()) {
            self.statement(stmt);
            rest = others;
        }
    }

    fn statement(&mut self, stmt: &Stmt) {
        self.module.span = stmt.span;
        match stmt.kind {
            StmtKind::Expr(expr) => _ = self.value(expr),
            StmtKind::Declare(variable) => self.declare(variable),
            StmtKind::Block(body) => self.body(body),
            StmtKind::If { condition, then, otherwise, hint } => {
                let condition = self.value(condition);
                self.choose(condition, [Arm::Body(then), Arm::Body(otherwise)], hint);
            }
            StmtKind::Loop(repeat) => self.repeat(repeat),
            StmtKind::Switch { selector, body, hint } => self.switch(selector, body, hint),
            StmtKind::Case(_) => {}
            StmtKind::Break => self.take(Jump::Break),
            StmtKind::Continue => self.take(Jump::Continue),
            StmtKind::Return(value) => {
                let value = value.map(|value| self.value(value));
                self.leave_function(value);
            }
            StmtKind::Terminate if self.flavor == Flavor::Vulkan => {
                let id = self.terminate(Op::TerminateInvocation, operands![]);
                self.module.require(id, Need::Extension("SPV_KHR_terminate_invocation"));
            }
            StmtKind::Discard | StmtKind::Terminate => _ = self.terminate(Op::Kill, operands![]),
            StmtKind::Demote => {
                let id = self.module.statement(Op::DemoteToHelperInvocation, operands![]);
                self.module.require(id, Capability::DemoteToHelperInvocation);
            }
        }
    }

    fn declare(&mut self, id: VariableId) {
        if self.home(id) != Home::Constant {
            let value = self.initial_value(id);
            self.initialize(id, value);
        }
    }

    pub(super) fn initial_value(&mut self, id: VariableId) -> Option<Id> {
        let variable = &self.shader.variables[id];
        variable.initializer.map(|initializer| match variable.constancy {
            Constancy::Runtime => self.value(initializer),
            _ => self.constant_expression(initializer),
        })
    }

    /// Jumps to the innermost target of a kind, if control gets here.
    fn take(&mut self, jump: Jump) {
        if let Some(mut target) = self.frame.targets[jump as usize].pop() {
            target.edges.extend(self.jump(target.label, target.checkpoint));
            self.frame.targets[jump as usize].push(target);
        }
    }

    /// Runs `write` with `target` as the innermost of its kind, and gives all the edges to it, the last from the end.
    fn with_target(&mut self, jump: Jump, target: Target, write: impl FnOnce(&mut Self)) -> Vec<Edge> {
        self.frame.targets[jump as usize].push(target);
        write(self);
        self.take(jump);
        self.frame.targets[jump as usize].pop().map(|target| target.edges).unwrap_or_default()
    }

    fn repeat(&mut self, repeat: Loop) {
        self.body(repeat.init);
        let (before, [header, next, merge]) = (self.block, [(); 3].map(|()| self.label()));
        self.terminate(Op::Branch, operands![header]);
        self.begin(header);
        let phis = self.loop_phis(repeat);
        let (checkpoint, outer) = (self.registers.checkpoint(), self.module.enter());
        let exits = self.with_target(Jump::Break, Target::new(merge, checkpoint), |writer| {
            writer.loop_header(repeat, merge, next);
            let ends = writer.with_target(Jump::Continue, Target::new(next, checkpoint), |writer| {
                let outer = writer.module.enter();
                writer.body(repeat.body);
                writer.module.leave(outer);
            });
            writer.registers.rewind(checkpoint);
            let last = writer.loop_end(repeat, header, next, &ends);
            for &(variable, phi, first) in &phis {
                let again = if ends.is_empty() { first } else { writer.registers.get(variable) };
                writer.module.fill(phi, &[first, before, again, last]);
            }
        });
        self.module.leave(outer);
        self.registers.close(checkpoint);
        self.join(merge, &exits);
    }

    /// Gives each variable that the loop may change a phi. Returns the variables, their phis and their first values.
    fn loop_phis(&mut self, repeat: Loop) -> Vec<(VariableId, Id, Id)> {
        let (shader, mut written) = (self.shader, Vec::new());
        let mut visit = |expr| visit_written(shader, expr, &mut |variable| written.push(variable));
        // What is written any deeper is in memory.
        walk_shallow(shader, repeat.body, MOST_MERGES, &mut visit);
        repeat.condition.into_iter().chain(repeat.step).for_each(|expr| shader.walk_expr(expr, &mut visit));
        written.retain(|&variable| !self.registers.get(variable).is_none());
        written.sort_by_key(|variable| variable.index());
        written.dedup();
        let add_phi = |variable| {
            let first = self.registers.get(variable);
            let phi = self.module.reserve(Kind::Read, Op::Phi, self.module.type_of(first));
            self.module.code.push(phi);
            self.registers.set(variable, phi);
            (variable, phi, first)
        };
        written.into_iter().map(add_phi).collect()
    }

    /// Ends a loop's header, tests a condition that comes first, and begins the body.
    fn loop_header(&mut self, repeat: Loop, merge: Id, next: Id) {
        // The hints on dependencies would raise the version, and no result depends on them.
        let control = match repeat.hint {
            Some(Hint::Unroll) => LoopControl::UNROLL,
            Some(Hint::DontUnroll) => LoopControl::DONT_UNROLL,
            _ => LoopControl::NONE,
        };
        let (header, start, test) = (self.block, self.module.code.len(), self.label());
        let declaration = self.module.statement(Op::LoopMerge, operands![merge, next, control.bits()]);
        self.terminate(Op::Branch, operands![test]);
        self.begin(test);
        let Some(condition) = repeat.condition.filter(|_| repeat.form != LoopForm::DoWhile) else { return };
        let (condition, body) = (self.value(condition), self.label());
        if self.block == test {
            // The condition has no branches, so the header can hold it.
            self.module.code.drain(start..start + 3);
            self.module.code.push(declaration);
            self.block = header;
        }
        self.break_unless(condition, body);
        self.begin(body);
    }

    /// Writes the way back to a loop's header, and returns the last block of it.
    fn loop_end(&mut self, repeat: Loop, header: Id, next: Id, ends: &[Edge]) -> Id {
        let mut condition = None;
        if ends.is_empty() {
            self.begin(next);
        } else {
            self.join(next, ends);
            repeat.step.into_iter().for_each(|step| _ = self.value(step));
            condition = repeat.condition.filter(|_| repeat.form == LoopForm::DoWhile).map(|it| self.value(it));
        }
        let last = self.block;
        match condition {
            Some(condition) => self.break_unless(condition, header),
            None => _ = self.terminate(Op::Branch, operands![header]),
        }
        last
    }

    fn break_unless(&mut self, condition: Id, onward: Id) {
        if let Some(mut target) = self.frame.targets[Jump::Break as usize].pop() {
            target.edges.push(self.edge(target.checkpoint));
            self.terminate(Op::BranchConditional, operands![condition, onward, target.label]);
            self.frame.targets[Jump::Break as usize].push(target);
        }
    }

    fn switch(&mut self, selector: ExprId, body: BodyId, hint: Option<Hint>) {
        let (selector, stmts) = (self.value(selector), &self.shader.bodies[body]);
        // A variable that one case declares is in scope in those that follow.
        for stmt in stmts {
            if let StmtKind::Declare(variable) = stmt.kind {
                self.initialize(variable, None);
            }
        }
        let (header, merge) = (self.block, self.label());
        self.module.statement(Op::SelectionMerge, operands![merge, selection_control(hint)]);
        let switch = self.terminate(Op::Switch, operands![]);
        let checkpoint = self.registers.checkpoint();
        let direct = || Edge { from: header, changes: Vec::new() };
        let mut operands = vec![selector.into(), merge.into()];
        let is_label = |stmt: &Stmt| matches!(stmt.kind, StmtKind::Case(_));
        let mut exits = self.with_target(Jump::Break, Target::new(merge, checkpoint), |writer| {
            for case in stmts.chunk_by(|a, b| is_label(a) || !is_label(b)) {
                let label = writer.label();
                let edges: Vec<Edge> = [direct()].into_iter().chain(writer.jump(label, checkpoint)).collect();
                writer.registers.rewind(checkpoint);
                let outer = writer.module.enter();
                writer.join(label, &edges);
                for stmt in case {
                    match stmt.kind {
                        StmtKind::Case(Some(value)) => operands.extend(writer.case_words(value).chain([label.into()])),
                        StmtKind::Case(None) => operands[1] = label.into(),
                        _ if writer.block.is_none() => break,
                        _ => writer.statement(stmt),
                    }
                }
                writer.module.leave(outer);
            }
        });
        if operands[1] == merge.into() {
            exits.push(direct());
        }
        self.module.fill(switch, &operands);
        self.registers.close(checkpoint);
        self.join(merge, &exits);
    }

    fn case_words(&self, value: ExprId) -> impl Iterator<Item = Operand> + use<> {
        let number = eval::evaluate(self.shader, value, Mode::Defaults).and_then(|numbers| numbers[0].integer());
        let (bits, is_wide) =
            (number.unwrap_or(0) as u64, self.shader.exprs[value].ty.scalar().is_some_and(|it| it.bits() == 64));
        [bits as u32].into_iter().chain(is_wide.then_some((bits >> 32) as u32)).map(Operand::Literal)
    }
}

/// Visits the expressions within `body` that lie under at most `depth` more levels of statements.
fn walk_shallow(shader: &Shader, body: BodyId, depth: usize, visit: &mut dyn FnMut(ExprId)) {
    for stmt in &shader.bodies[body] {
        shader.statement_exprs(&stmt.kind).into_iter().flatten().for_each(|expr| shader.walk_expr(expr, visit));
        for inner in stmt.kind.bodies().into_iter().flatten().filter(|_| depth > 0) {
            walk_shallow(shader, inner, depth - 1, visit);
        }
    }
}
