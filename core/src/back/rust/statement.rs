//! Statements. Every jump names its label, because a `switch` and the body of a loop are labelled blocks.

use std::mem::replace;

use super::expression::binary;
use super::writer::Writer;
use crate::ir::*;

/// How many levels of an expression take as much of rustc's stack as one block.
const BLOCK_DEPTH: usize = 4;

impl Writer<'_, '_> {
    /// Statements that are one level deeper than what is being written.
    pub fn statements(&mut self, statements: &[Stmt]) -> String {
        self.nested(BLOCK_DEPTH, |writer| {
            let mut text = String::new();
            statements.iter().for_each(|stmt| writer.statement(stmt, &mut text));
            text
        })
    }

    fn braced(&mut self, body: BodyId, out: &mut String) {
        out.extend(["{\n", &self.statements(&self.shader.bodies[body]), "}\n"]);
    }

    fn statement(&mut self, stmt: &Stmt, out: &mut String) {
        self.span = stmt.span;
        match stmt.kind {
            StmtKind::Expr(expr) => self.effect(expr, out),
            StmtKind::Declare(id) => self.declare(id, self.shader.variables[id].initializer, out),
            StmtKind::Block(body) => self.braced(body, out),
            StmtKind::If { .. } => self.branches(stmt, out),
            StmtKind::Loop(repeat) => self.repeat(repeat, out),
            StmtKind::Switch { selector, body, .. } => {
                *out += &self.nested(3 * BLOCK_DEPTH, |writer| writer.switch(selector, &writer.shader.bodies[body]));
            }
            StmtKind::Break => *out += &format!("break 'l{};\n", self.break_label),
            StmtKind::Continue => *out += &format!("break 'l{};\n", self.continue_label),
            StmtKind::Return(value) => {
                out.extend(["return ", &value.map(|value| self.expr(value)).unwrap_or_default(), ";\n"]);
            }
            StmtKind::Discard => *out += &self.refuse("`discard`"),
            _ => *out += &self.refuse("a statement that ends the invocation"),
        }
    }

    /// A chain of `else if`s is written flat, since rustc takes each for a level of nesting.
    fn branches(&mut self, first: &Stmt, out: &mut String) {
        let mut rest = std::slice::from_ref(first);
        let (shader, label) = (self.shader, self.fresh_number());
        *out += &format!("'l{label}: {{\n");
        while let [ahead @ .., Stmt { kind: StmtKind::If { condition, then, otherwise, .. }, .. }] = rest {
            *out += &self.statements(ahead);
            out.extend(["if ", &self.expr(*condition), " {\n", &self.statements(&shader.bodies[*then])]);
            rest = &shader.bodies[*otherwise];
            *out += &if rest.is_empty() { "}\n".into() } else { format!("break 'l{label}; }}\n") };
        }
        *out += &self.statements(rest);
        *out += "}\n";
    }

    fn effect(&mut self, expr: ExprId, out: &mut String) {
        let ExprKind::Assign(op, target, value) = self.shader.exprs[expr].kind else {
            return out.extend([&self.expr(expr), ";\n"]);
        };
        let (path, ty) = (self.path(target, true), self.shader.exprs[target].ty);
        let mut value = self.operand(value);
        // A call may write the other components, so it runs before those are copied.
        if path.is_copy() {
            value.0 = self.bind(&value.0, out);
        }
        let value = match op {
            Some(op) => binary(op, (self.load(&path, ty), ty), value, ty),
            None => value.0,
        };
        out.extend([&path.before, &self.store(&path, ty, value), "\n"]);
    }

    fn declare(&mut self, id: VariableId, initializer: Option<ExprId>, out: &mut String) {
        let variable @ &Variable { ty, .. } = &self.shader.variables[id];
        // Each use of a constant spells its value.
        if variable.settled_value().is_none() {
            let name = self.ty(ty);
            let value = if let Some(value) = initializer { self.expr(value) } else { self.zero(ty) };
            out.extend(["let mut ", &self.local(id), ": ", &name, " = ", &value, ";\n"]);
        }
    }

    fn repeat(&mut self, repeat: Loop, out: &mut String) {
        let (whole, turn) = (self.fresh_number(), self.fresh_number());
        *out += &self.statements(&self.shader.bodies[repeat.init]);
        let outer = (replace(&mut self.break_label, whole), replace(&mut self.continue_label, turn));
        let test = repeat.condition.map(|condition| format!("if !{} {{ break 'l{whole}; }}\n", self.expr(condition)));
        let (first, last) = if repeat.form == LoopForm::DoWhile { (None, test) } else { (test, None) };
        *out += &format!("'l{whole}: loop {{\n{}'l{turn}: ", first.unwrap_or_default());
        self.braced(repeat.body, out);
        repeat.step.into_iter().for_each(|step| self.effect(step, out));
        out.extend([&last.unwrap_or_default(), "}\n"]);
        (self.break_label, self.continue_label) = outer;
    }

    /// The selector picks a case by its number. Cases that fall into each other share an arm, and each there runs if
    /// it is not ahead of the one picked.
    fn switch(&mut self, selector: ExprId, body: &[Stmt]) -> String {
        let (shader, label, mut text) = (self.shader, self.fresh_number(), String::new());
        let out = &mut text;
        let is_label = |stmt: &Stmt| matches!(stmt.kind, StmtKind::Case(_));
        let cases = Vec::from_iter(body.chunk_by(|a, b| is_label(a) || !is_label(b)));
        let (mut arms, mut default) = (String::new(), cases.len());
        for (number, stmt) in
            cases.iter().enumerate().flat_map(|(number, case)| case.iter().map(move |it| (number, it)))
        {
            match stmt.kind {
                StmtKind::Case(Some(value)) => arms += &format!("{} => {number}, ", self.pattern(value)),
                StmtKind::Case(None) => default = number,
                // A later case may use it, and jump past its initializer.
                StmtKind::Declare(id) => self.declare(id, None, out),
                _ => {}
            }
        }
        let picked = format!("match {} {{ {arms}_ => {default}usize }}", self.expr(selector));
        let picked = self.bind(&picked, out);
        *out += &format!("'l{label}: {{ match {picked} {{\n");
        let (outer, mut first) = (replace(&mut self.break_label, label), 0);
        let is_jump = |kind: &StmtKind| matches!(kind, StmtKind::Break | StmtKind::Continue | StmtKind::Return(_));
        for run in cases.split_inclusive(|case| shader.always_meets(case, is_jump)) {
            *out += &format!("{first}..{} => {{\n", first + run.len());
            for (number, case) in (first..).zip(run) {
                *out += &format!("if {picked} <= {number} {{\n");
                case.iter().filter(|stmt| !is_label(stmt)).for_each(|stmt| self.statement_of_case(stmt, out));
                *out += "}\n";
            }
            *out += "}\n";
            first += run.len();
        }
        *out += "_ => {}\n} }\n";
        self.break_label = outer;
        text
    }

    fn pattern(&mut self, label: ExprId) -> String {
        let value = eval::evaluate(self.shader, label, eval::Mode::Defaults).and_then(|value| value[0].integer());
        match value.filter(|_| self.shader.constancy(label) <= Constancy::Device) {
            Some(value) => value.to_string(),
            None => self.refuse("a `case` that is left to the pipeline"),
        }
    }

    fn statement_of_case(&mut self, stmt: &Stmt, out: &mut String) {
        let StmtKind::Declare(id) = stmt.kind else { return self.statement(stmt, out) };
        let variable = &self.shader.variables[id];
        if let Some(initializer) = variable.initializer.filter(|_| variable.settled_value().is_none()) {
            out.extend([&self.local(id), " = ", &self.expr(initializer), ";\n"]);
        }
    }
}
