//! Statements, with only the braces that the grammar needs when minified.

use super::constant::Place;
use super::declaration::Merge;
use super::draft::Mark;
use super::expression::{SELECT, SEQUENCE};
use super::writer::Writer;
use crate::ir::*;

/// What comes after a statement.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Next {
    /// The `else` of an outer `if`, which an open `if` would take for its own.
    Else,
    Other,
}

impl Writer<'_> {
    /// Writes `body` in braces, within the scope that is open.
    pub fn braced(&mut self, body: BodyId) {
        self.open_brace();
        self.statements(body);
        self.close_brace();
    }

    fn statements(&mut self, body: BodyId) {
        let statements = self.shader.bodies[body].as_slice();
        let mut index = 0;
        while index < statements.len() {
            match statements[index].kind {
                // Names are chosen for the scopes as printed, so a nested scope has no work to do.
                StmtKind::Block(inner) if self.minified => self.statements(inner),
                _ => {
                    self.line();
                    self.statement(&statements[index], Next::Other);
                }
            }
            index += 1;
        }
    }

    fn statement(&mut self, stmt: &Stmt, next: Next) {
        self.begin_origin(stmt.span);
        self.unmarked_statement(&stmt.kind, next);
        self.end_origin();
    }

    fn unmarked_statement(&mut self, kind: &StmtKind, next: Next) {
        match *kind {
            StmtKind::Expr(expr) => self.expression(expr, SEQUENCE, Place::Exact),
            StmtKind::Declare(id) => return self.variable(id, self.merge()),
            StmtKind::Block(body) => return self.block(body),
            StmtKind::If { condition, then, otherwise, hint } => {
                return self.branch(condition, [then, otherwise], hint, next);
            }
            StmtKind::Loop(ref repeat) => return self.repeat(repeat, next),
            StmtKind::Switch { selector, body, hint } => return self.switch(selector, body, hint),
            StmtKind::Case(label) => return self.label(label),
            StmtKind::Return(None) => self.word("return"),
            StmtKind::Return(Some(value)) => {
                self.keyword("return");
                self.expression(value, SEQUENCE, Place::Exact);
            }
            StmtKind::Break => self.word("break"),
            StmtKind::Continue => self.word("continue"),
            StmtKind::Discard => self.word("discard"),
            StmtKind::Terminate => self.word("terminateInvocation"),
            StmtKind::Demote => self.word("demote"),
        }
        self.sign(b';');
    }

    fn keyword(&mut self, keyword: &str) {
        self.word(keyword);
        self.space();
    }

    fn block(&mut self, body: BodyId) {
        self.mark(Mark::Open);
        self.sign(b'{');
        self.depth += 1;
        self.statements(body);
        self.close_brace();
        self.mark(Mark::Close);
    }

    fn condition(&mut self, keyword: &str, condition: ExprId) {
        self.keyword(keyword);
        self.sign(b'(');
        self.expression(condition, SEQUENCE, Place::Exact);
        self.sign(b')');
    }

    fn branch(&mut self, condition: ExprId, [then, otherwise]: [BodyId; 2], hint: Option<Hint>, next: Next) {
        let rest = self.shader.bodies[otherwise].as_slice();
        let needs_guard = rest.is_empty() && next == Next::Else;
        if needs_guard {
            self.sign(b'{');
        }
        self.hint(hint);
        self.condition("if", condition);
        self.dependent_scope(then, if rest.is_empty() { Next::Other } else { Next::Else });
        if !rest.is_empty() {
            self.space();
            self.word("else");
            match rest {
                [chained @ Stmt { kind: StmtKind::If { .. }, .. }] => {
                    self.space();
                    self.statement(chained, next);
                }
                _ => self.dependent_scope(otherwise, next),
            }
        }
        if needs_guard {
            self.sign(b'}');
        }
    }

    fn dependent_scope(&mut self, body: BodyId, next: Next) {
        self.mark(Mark::Open);
        self.dependent(body, next);
        self.mark(Mark::Close);
    }

    /// Writes the body of a branch or loop as one statement.
    fn dependent(&mut self, body: BodyId, next: Next) {
        match self.shader.bodies[body].as_slice() {
            _ if !self.minified => self.braced(body),
            [] => self.sign(b';'),
            [Stmt { kind: StmtKind::Block(inner), .. }] => self.dependent(*inner, next),
            [Stmt { kind: StmtKind::Declare(_), .. }] => self.braced(body),
            [only] => self.statement(only, next),
            statements if self.can_join(statements) => self.joined(statements),
            _ => self.braced(body),
        }
    }

    /// Whether commas can make one statement of these: expressions, and then perhaps a `return` of a value.
    fn can_join(&self, statements: &[Stmt]) -> bool {
        statements.iter().enumerate().all(|(index, statement)| match statement.kind {
            StmtKind::Expr(expr) => self.can_be_in_sequence(expr),
            StmtKind::Return(Some(expr)) => index + 1 == statements.len() && self.can_be_in_sequence(expr),
            _ => false,
        })
    }

    /// WebGL bans a comma on `void` and on what holds an array, and any ES shader may end up there.
    fn can_be_in_sequence(&self, expr: ExprId) -> bool {
        match self.shader.exprs[expr].ty {
            Type::Scalar(scalar) | Type::Vector(scalar, _) | Type::Matrix(scalar, ..) => scalar.bits() >= 32,
            Type::Void | Type::Struct(_) => !self.shader.language.is_es(),
            _ => false,
        }
    }

    fn joined(&mut self, statements: &[Stmt]) {
        if let [.., Stmt { kind: StmtKind::Return(_), .. }] = statements {
            self.word("return");
        }
        self.sequence(statements);
        self.sign(b';');
    }

    fn sequence(&mut self, statements: &[Stmt]) {
        for (index, statement) in statements.iter().enumerate() {
            if let StmtKind::Expr(expr) | StmtKind::Return(Some(expr)) = statement.kind {
                if index > 0 {
                    self.comma();
                }
                self.expression(expr, SEQUENCE, Place::Exact);
            }
        }
    }

    fn repeat(&mut self, repeat: &Loop, next: Next) {
        self.mark(Mark::Open);
        match (repeat.form, repeat.condition) {
            (LoopForm::DoWhile, _) => self.do_while(repeat),
            (LoopForm::While, Some(condition))
                if (!self.minified || self.shader.language.is_es()) && self.shader.bodies[repeat.init].is_empty() =>
            {
                self.hint(repeat.hint);
                self.condition("while", condition);
                self.dependent(repeat.body, next);
            }
            _ => self.for_loop(repeat, next),
        }
        self.mark(Mark::Close);
    }

    fn do_while(&mut self, repeat: &Loop) {
        self.hint(repeat.hint);
        self.word("do");
        self.dependent_scope(repeat.body, Next::Other);
        self.space();
        self.mark(Mark::LateCondition);
        match repeat.condition {
            Some(condition) => self.condition("while", condition),
            None => self.word("while(true)"),
        }
        self.mark(Mark::LateCondition);
        self.sign(b';');
    }

    fn for_loop(&mut self, repeat: &Loop, next: Next) {
        let init = self.shader.bodies[repeat.init].as_slice();
        let is_one_statement = self.is_one_declaration(init) || matches!(init, [Stmt { kind: StmtKind::Expr(_), .. }]);
        if !is_one_statement {
            self.open_brace();
            self.statements(repeat.init);
            self.line();
        }
        self.hint(repeat.hint);
        self.keyword("for");
        self.sign(b'(');
        if init.is_empty() || !is_one_statement {
            self.sign(b';');
        } else {
            for statement in init {
                match statement.kind {
                    StmtKind::Declare(id) => self.variable(id, Merge::WithPrevious),
                    _ => self.statement(statement, Next::Other),
                }
            }
        }
        for (clause, end) in [(repeat.condition, b';'), (repeat.step, b')')] {
            if let Some(expr) = clause {
                self.space();
                self.expression(expr, SEQUENCE, Place::Exact);
            }
            self.sign(end);
        }
        self.dependent(repeat.body, next);
        if !is_one_statement {
            self.close_brace();
        }
    }

    /// Whether `statements` are declarations that merge into one, or nothing.
    fn is_one_declaration(&self, statements: &[Stmt]) -> bool {
        let head = |statement: &Stmt| match statement.kind {
            StmtKind::Declare(id) => Some(&self.shader.variables[id]),
            _ => None,
        };
        statements.iter().all(|statement| match (head(statement), head(&statements[0])) {
            (Some(this), Some(first)) => {
                self.shader.base_type(this.ty) == self.shader.base_type(first.ty)
                    && self.spelled_alike(&this.qualifiers, &first.qualifiers)
            }
            _ => false,
        })
    }

    fn switch(&mut self, selector: ExprId, body: BodyId, hint: Option<Hint>) {
        let statements = self.shader.bodies[body].as_slice();
        self.hint(hint);
        self.condition("switch", selector);
        self.mark(Mark::Open);
        self.open_brace();
        for statement in statements {
            let is_label = matches!(statement.kind, StmtKind::Case(_));
            self.depth += usize::from(!is_label);
            match statement.kind {
                // Without its braces a declaration would be in scope under the later labels.
                StmtKind::Block(inner) if self.minified && !self.declares(inner) => self.statements(inner),
                _ => {
                    self.line();
                    self.statement(statement, Next::Other);
                }
            }
            self.depth -= usize::from(!is_label);
        }
        // The last label needs a statement, and ANGLE's Direct3D back end needs that to be a jump.
        if !statements.is_empty() && !self.ends_in_jump(body) {
            self.depth += 1;
            self.line();
            self.depth -= 1;
            self.word("break;");
        }
        self.close_brace();
        self.mark(Mark::Close);
    }

    fn ends_in_jump(&self, body: BodyId) -> bool {
        self.shader.bodies[body].last().is_some_and(|last| match last.kind {
            StmtKind::Block(inner) => self.ends_in_jump(inner),
            kind => matches!(kind, StmtKind::Break | StmtKind::Continue | StmtKind::Return(_)),
        })
    }

    fn declares(&self, body: BodyId) -> bool {
        self.shader.bodies[body].iter().any(|it| matches!(it.kind, StmtKind::Declare(_) | StmtKind::Block(_)))
    }

    fn label(&mut self, label: Option<ExprId>) {
        match label {
            Some(value) => {
                self.keyword("case");
                self.expression(value, SELECT, Place::Exact);
            }
            None => self.word("default"),
        }
        self.sign(b':');
    }

    fn hint(&mut self, hint: Option<Hint>) {
        let name = match hint {
            None => return,
            Some(Hint::Unroll) => "unroll",
            Some(Hint::DontUnroll) => "loop",
            Some(Hint::DependencyInfinite) => "dependency_infinite",
            Some(Hint::DependencyLength(length)) => &format!("dependency_length({length})"),
            Some(Hint::Flatten) => "flatten",
            Some(Hint::DontFlatten) => "branch",
        };
        self.put(&format!("[[{name}]]"));
        self.space();
    }
}
