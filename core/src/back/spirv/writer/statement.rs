//! Statements. Those with control flow are in `selection`, `loops` and `switch`.

use spirv::{Capability, Op};

use super::Writer;
use super::frame::Jump;
use super::selection::Arm;
use super::variable_storage::VariableStorage;
use crate::back::spirv::module::{Id, Need, operands};
use crate::ir::{BodyId, Constancy, HitVerdict, Stmt, StmtKind, VariableId};

impl Writer<'_> {
    pub(super) fn body(&mut self, body: BodyId) {
        for stmt in &self.shader.bodies[body] {
            // What follows a jump is unreachable.
            if self.block.is_none() {
                break;
            }
            self.statement(stmt);
        }
    }

    pub(super) fn statement(&mut self, stmt: &Stmt) {
        self.module.span = stmt.span;
        match stmt.kind {
            StmtKind::Expr(expr) => {
                // A call that ends its block gives the label of an unreachable one, which here is not needed.
                if self.value(expr) == self.block {
                    self.module.code.pop();
                    self.block = Id::NONE;
                }
            }
            StmtKind::EndHit(HitVerdict::TerminateRay) => _ = self.terminate(Op::TerminateRayKHR, operands![]),
            StmtKind::EndHit(HitVerdict::Ignore) => _ = self.terminate(Op::IgnoreIntersectionKHR, operands![]),
            StmtKind::Declare(variable) => self.declare(variable),
            StmtKind::Block(body) => self.body(body),
            StmtKind::If { condition, then, otherwise, hint } => {
                let condition = self.value(condition);
                self.write_selection(condition, [Arm::Body(then), Arm::Body(otherwise)], hint);
            }
            StmtKind::Loop(loop_stmt) => self.write_loop(loop_stmt),
            StmtKind::Switch { selector, body, hint } => self.switch(selector, body, hint),
            StmtKind::Case(_) => {}
            StmtKind::Break => self.jump_to_innermost(Jump::Break),
            StmtKind::Continue => self.jump_to_innermost(Jump::Continue),
            StmtKind::Return(value) => {
                let value = value.map(|value| self.value(value));
                self.leave_function(value);
            }
            StmtKind::Terminate => {
                let id = self.terminate(Op::TerminateInvocation, operands![]);
                self.module.require(id, Need::Extension("SPV_KHR_terminate_invocation"));
            }
            StmtKind::Discard => _ = self.terminate(Op::Kill, operands![]),
            StmtKind::Demote => {
                let id = self.module.statement(Op::DemoteToHelperInvocation, operands![]);
                self.module.require(id, Capability::DemoteToHelperInvocation);
            }
        }
    }

    fn declare(&mut self, id: VariableId) {
        if self.storage_of(id) != VariableStorage::Constant {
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
}
