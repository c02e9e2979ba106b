//! Statements. Each ends its line.

use super::constant::Typing;
use super::expression::Precedence;
use super::writer::{Symbol, Writer};
use crate::ir::eval::{Mode, evaluate};
use crate::ir::*;
use crate::language::builtins::{Atomic, Operation};

/// Chromium takes 127 levels. It counts a statement and its braces as one each, and each `else if` as one more.
const MAX_OPEN_BLOCKS: usize = 126;

impl Writer<'_, '_> {
    /// Writes ` { ... }`, without a line break after it.
    fn block(&mut self, statements: &[Stmt]) {
        self.put(" {\n");
        self.nested(|writer| writer.nested(|writer| writer.statements(statements)));
        self.put("}");
    }

    fn nested(&mut self, write: impl FnOnce(&mut Self)) {
        self.open_blocks += 1;
        if self.open_blocks >= MAX_OPEN_BLOCKS {
            self.refuse(&format!(
                "room for more than {} levels of blocks, or twice as many `else if`s",
                MAX_OPEN_BLOCKS / 2 - 1
            ));
        }
        let may_diverge = std::mem::replace(&mut self.may_diverge, true);
        write(self);
        self.open_blocks -= 1;
        self.may_diverge = may_diverge;
    }

    /// Writes those that can be reached.
    pub fn statements(&mut self, statements: &[Stmt]) {
        for stmt in statements {
            self.statement(stmt);
            let is_jump = |kind: &StmtKind| matches!(kind, StmtKind::Break | StmtKind::Continue | StmtKind::Return(_));
            if self.shader.always_meets(std::slice::from_ref(stmt), is_jump) {
                return;
            }
            if !self.may_diverge {
                let inner = stmt.kind.bodies().into_iter().flatten();
                inner.for_each(|body| {
                    self.shader
                        .walk_body(body, &mut |stmt| self.may_diverge |= matches!(stmt.kind, StmtKind::Return(_)))
                });
            }
        }
    }

    fn statement(&mut self, stmt: &Stmt) {
        let shader = self.shader;
        self.span = stmt.span;
        match stmt.kind {
            StmtKind::Expr(expr) => self.effect(expr),
            StmtKind::Declare(id) if let Some(call) = self.compare_and_swap_of(id) => {
                return self.compare_and_swap(id, call);
            }
            StmtKind::Declare(id) if self.is_inlined_constant(id) => return,
            StmtKind::Declare(id) => self.local(id),
            // No two locals of a function share a name, so a scope of their own means nothing.
            StmtKind::Block(body) => return self.statements(&shader.bodies[body]),
            StmtKind::If { condition, then, otherwise, .. } => {
                self.branch(condition, &shader.bodies[then], &shader.bodies[otherwise]);
                return self.put("\n");
            }
            StmtKind::Loop(repeat) => return self.repeat(repeat),
            StmtKind::Switch { selector, body, .. } => return self.switch(selector, &shader.bodies[body]),
            StmtKind::Case(_) => return,
            StmtKind::Break => self.put("break"),
            StmtKind::Continue => self.put("continue"),
            StmtKind::Return(value) => self.leave(value),
            StmtKind::Discard | StmtKind::Terminate | StmtKind::Demote => self.put("discard"),
            StmtKind::EndHit(_) => self.refuse("any-hit shaders"),
        }
        self.put(";\n");
    }

    /// Writes `return`. Without a value, the entry point gives its outputs and another function zero.
    pub fn leave(&mut self, value: Option<ExprId>) {
        let result = self.result;
        self.put("return");
        if let Some(value) = value {
            self.put(" ");
            self.expr(value, Typing::Inferred);
        } else if self.function == self.shader.main && !self.outputs.is_empty() {
            self.put(" ");
            self.name(Symbol::Outputs);
        } else if result != Type::Void {
            self.put(" ");
            self.ty(result);
            self.put("()");
        }
    }

    /// Writes an assignment or a call.
    fn effect(&mut self, expr: ExprId) {
        let Expr { kind, ty, .. } = self.shader.exprs[expr];
        // The loops that transforms build step this way.
        if let ExprKind::Unary(UnaryOp::PostIncrement, counter) = kind {
            self.place(counter);
            return self.put("++");
        }
        let ExprKind::Assign(op, target, value) = kind else {
            // The result of a function that WGSL declares must be used.
            let is_unused = matches!(kind.operation(), Some(Operation::Subgroup(_)));
            self.put(if is_unused { "_ = " } else { "" });
            return self.unused(expr);
        };
        if self.flags_of(target).contains(Flags::ATOMIC) {
            return self.atomic("atomicStore", target, Some(value));
        }
        self.place(target);
        let is_one = self.is_literal(value)
            && evaluate(self.shader, value, Mode::Exact).is_some_and(|one| one[0].integer() == Some(1));
        match op {
            Some(BinaryOp::Add) if is_one && matches!(ty, Type::INT | Type::UINT) => self.put("++"),
            Some(BinaryOp::Subtract) if is_one && matches!(ty, Type::INT | Type::UINT) => self.put("--"),
            _ => {
                self.out.extend([" ", op.map_or("", BinaryOp::text), "= "]);
                self.expr(value, Typing::Inferred);
            }
        }
    }

    /// A constant with an infinity in it has been written out wherever it is used.
    fn is_inlined_constant(&self, id: VariableId) -> bool {
        let Variable { constancy, value, .. } = self.shader.variables[id];
        constancy <= Constancy::Device && !value.is_some_and(|value| self.shader.is_finite(value))
    }

    fn local(&mut self, id: VariableId) {
        let Variable { ty, initializer, constancy, .. } = self.shader.variables[id];
        if constancy <= Constancy::Device {
            return self.named_constant(id);
        }
        // naga sees through a `let`. It would refuse a constant index or divisor that is wrong where no code runs, and
        // in a module with an `override` it loses the members of a constant struct.
        let is_known = |value| self.shader.is_constant_expression(value);
        self.put(if self.is_written[id.index()] || initializer.is_none_or(is_known) { "var " } else { "let " });
        self.name(Symbol::Variable(id));
        if let Some(value) = initializer {
            self.put(" = ");
            self.expr(value, Typing::Concrete);
        } else if self.is_in_loop {
            // Chromium would leave it the value of the last turn, where WebGL starts each at zero.
            self.put(" = ");
            self.ty(ty);
            self.put("()");
        } else {
            self.put(": ");
            self.ty(ty);
        }
    }

    /// The call of `atomicCompSwap` that a variable starts as. It is under a cast if the memory has another type.
    fn compare_and_swap_of(&self, id: VariableId) -> Option<ExprId> {
        let value = self.shader.variables[id].initializer?;
        let kind = self.shader.exprs[value].kind;
        let is_cast = matches!(kind, ExprKind::Convert(_) | ExprKind::Construct(_))
            || kind.operation() == Some(Operation::Bitcast);
        let call = if is_cast { kind.operands().get(0, self.shader) } else { value };
        (self.shader.exprs[call].kind.operation() == Some(Operation::Atomic(Atomic::CompSwap))).then_some(call)
    }

    /// Declares `result` as what `atomicCompSwap` gives. WGSL's may fail although the values are equal, and is then tried again.
    fn compare_and_swap(&mut self, result: VariableId, call: ExprId) {
        let ty = self.shader.variables[result].ty;
        let &[memory, expected, new, ..] = &self.shader.operands_of(call)[..] else { return };
        let (result, attempt) = (
            self.text_of(|writer| writer.name(Symbol::Variable(result))),
            self.text_of(|writer| writer.name(Symbol::Attempt)),
        );
        let (ty, memory) = (self.text_of(|writer| writer.ty(ty)), self.text_of(|writer| _ = writer.place(memory)));
        let [expected, new] = [expected, new]
            .map(|value| self.text_of(|writer| writer.operand(value, Precedence::Shift, Typing::Concrete)));
        self.put(&format!(
            "var {result}: {ty};\nloop {{\n\
            let {attempt} = atomicCompareExchangeWeak(&{memory}, {expected}, {new});\n\
            {result} = {ty}({attempt}.old_value);\n\
            if {attempt}.exchanged || {attempt}.old_value != {expected} {{\nbreak;\n}}\n}}\n"
        ));
    }

    /// What `write` writes, for use elsewhere.
    pub fn text_of(&mut self, write: impl FnOnce(&mut Self)) -> String {
        let start = self.out.len();
        write(self);
        self.out.split_off(start)
    }

    fn negated(&mut self, condition: ExprId) {
        match self.shader.exprs[condition].kind {
            ExprKind::Unary(UnaryOp::Not, operand) => _ = self.expr(operand, Typing::Concrete),
            _ => _ = self.prefix("!", condition),
        }
    }

    fn branch(&mut self, condition: ExprId, then: &[Stmt], otherwise: &[Stmt]) {
        self.put("if ");
        if then.is_empty() {
            self.negated(condition);
            return self.block(otherwise);
        }
        self.expr(condition, Typing::Concrete);
        self.block(then);
        match *otherwise {
            [] => {}
            [Stmt { kind: StmtKind::If { condition, then, otherwise, .. }, .. }] => {
                self.put(" else ");
                self.nested(|writer| {
                    writer.branch(condition, &writer.shader.bodies[then], &writer.shader.bodies[otherwise])
                });
            }
            _ => {
                self.put(" else");
                self.block(otherwise);
            }
        }
    }

    fn repeat(&mut self, Loop { form, init, condition, step, body, .. }: Loop) {
        let (init, body, may_diverge) = (&self.shader.bodies[init], &self.shader.bodies[body], self.may_diverge);
        let was_in_loop = self.is_in_loop;
        (self.is_in_loop, self.may_diverge) = (true, true);
        if let (LoopForm::DoWhile, Some(condition)) = (form, condition) {
            self.put("loop {\n");
            self.nested(|writer| writer.nested(|writer| writer.statements(body)));
            self.put("continuing {\nbreak if ");
            self.negated(condition);
            self.put(";\n}\n}");
        } else {
            let is_for = !init.is_empty() || step.is_some();
            self.put(if is_for { "for (" } else { "while " });
            if let [Stmt { kind: StmtKind::Declare(id), .. }] = init[..] {
                self.local(id);
            }
            self.put(if is_for { "; " } else { "" });
            // WGSL refuses a loop that it can see has no end.
            match condition {
                Some(condition) => _ = self.expr(condition, Typing::Concrete),
                None => self.put("true"),
            }
            self.put(if is_for { "; " } else { "" });
            step.into_iter().for_each(|step| self.effect(step));
            self.put(if is_for { ")" } else { "" });
            self.block(body);
        }
        self.put("\n");
        (self.is_in_loop, self.may_diverge) = (was_in_loop, may_diverge);
    }

    fn switch(&mut self, selector: ExprId, mut rest: &[Stmt]) {
        let ty = if self.shader.exprs[selector].ty == Type::UINT { Scalar::Uint } else { Scalar::Int };
        let (is_label, has_default) = (
            |stmt: &&Stmt| matches!(stmt.kind, StmtKind::Case(_)),
            rest.iter().any(|stmt| stmt.kind == StmtKind::Case(None)),
        );
        self.put("switch ");
        if self.is_literal(selector) {
            self.expr(selector, Typing::Suffixed);
        } else {
            self.converted(selector, Type::Scalar(ty));
        }
        self.put(" {\n");
        while !rest.is_empty() {
            let labels = rest.split_off(..rest.iter().take_while(is_label).count()).unwrap_or_default();
            let body = rest.split_off(..rest.iter().take_while(|stmt| !is_label(stmt)).count()).unwrap_or_default();
            let values: Option<Vec<_>> =
                labels.iter().map(|label| self.shader.statement_exprs(&label.kind)[0]).collect();
            self.put(if values.is_some() { "case " } else { "default" });
            for (index, value) in values.into_iter().flatten().enumerate() {
                self.put(if index > 0 { ", " } else { "" });
                let number = evaluate(self.shader, value, Mode::Defaults).map_or(Number::Int(0), |value| value[0]);
                self.literal(crate::ir::eval::convert(number, ty), ty, Typing::Inferred);
            }
            let end = body.iter().position(|stmt| stmt.kind == StmtKind::Break).unwrap_or(body.len());
            self.nested(|writer| writer.block(&body[..end]));
            self.put("\n");
        }
        self.put(if has_default { "}\n" } else { "default {}\n}\n" });
    }
}
