//! Statements, with only the braces that the grammar needs when minified.
//!
//! ```glsl
//! if (c) { x = a; y = b; } else { discard; }
//! // is minified as
//! if(c)x=a,y=b;else discard;
//! ```

use super::declaration::Merge;
use super::draft::Mark;
use super::expression::{SELECT, SEQUENCE};
use super::printer::Printer;
use crate::ir::*;

/// What comes after a statement.
#[derive(Clone, Copy, PartialEq, Eq)]
enum FollowedBy {
    /// The `else` of an outer `if`, which an open `if` would take for its own.
    Else,
    Other,
}

impl Printer<'_> {
    /// Writes `body` in braces, within the scope that is open.
    pub fn braced(&mut self, body: BodyId) {
        self.open_brace();
        self.statements(body);
        self.close_brace();
    }

    fn statements(&mut self, body: BodyId) {
        for stmt in &self.shader.bodies[body] {
            match stmt.kind {
                // Names are chosen for the scopes as printed, so a nested scope has no work to do.
                StmtKind::Block(inner) if self.minified => self.statements(inner),
                _ => {
                    self.line();
                    self.statement(stmt, FollowedBy::Other);
                }
            }
        }
    }

    fn statement(&mut self, stmt: &Stmt, followed_by: FollowedBy) {
        self.begin_origin(stmt.span);
        self.unmarked_statement(&stmt.kind, followed_by);
        self.end_origin();
    }

    fn unmarked_statement(&mut self, kind: &StmtKind, followed_by: FollowedBy) {
        match *kind {
            StmtKind::Expr(expr) => self.expression(expr, SEQUENCE),
            StmtKind::Declare(id) => return self.variable(id, self.merge()),
            StmtKind::Block(body) => return self.block(body),
            StmtKind::If { condition, then, otherwise, hint } => {
                return self.if_statement(condition, [then, otherwise], hint, followed_by);
            }
            StmtKind::Loop(ref looped) => return self.loop_statement(looped, followed_by),
            StmtKind::Switch { selector, body, hint } => return self.switch(selector, body, hint),
            StmtKind::Case(label) => return self.label(label),
            StmtKind::Return(None) => self.word("return"),
            StmtKind::Return(Some(value)) => {
                self.keyword("return");
                self.expression(value, SEQUENCE);
            }
            StmtKind::Break => self.word("break"),
            StmtKind::Continue => self.word("continue"),
            StmtKind::Discard => self.word("discard"),
            StmtKind::EndHit(verdict) => self.word(verdict.keyword()),
            StmtKind::Terminate => self.word("terminateInvocation"),
            StmtKind::Demote => self.word("demote"),
        }
        self.punct(b';');
    }

    fn keyword(&mut self, keyword: &str) {
        self.word(keyword);
        self.space();
    }

    fn block(&mut self, body: BodyId) {
        self.mark(Mark::OpenScope);
        self.punct(b'{');
        self.depth += 1;
        self.statements(body);
        self.close_brace();
        self.mark(Mark::CloseScope);
    }

    fn condition(&mut self, keyword: &str, condition: ExprId) {
        self.keyword(keyword);
        self.punct(b'(');
        self.expression(condition, SEQUENCE);
        self.punct(b')');
    }

    fn if_statement(
        &mut self,
        condition: ExprId,
        [then, otherwise]: [BodyId; 2],
        hint: Option<Hint>,
        followed_by: FollowedBy,
    ) {
        let rest = self.shader.bodies[otherwise].as_slice();
        // The dangling `else`: without braces, this `if` would take that of the outer one.
        let needs_braces = rest.is_empty() && followed_by == FollowedBy::Else;
        if needs_braces {
            self.punct(b'{');
        }
        self.hint(hint);
        self.condition("if", condition);
        self.scoped_substatement(then, if rest.is_empty() { FollowedBy::Other } else { FollowedBy::Else });
        if !rest.is_empty() {
            self.space();
            self.word("else");
            match rest {
                [chained @ Stmt { kind: StmtKind::If { .. }, .. }] => {
                    self.space();
                    self.statement(chained, followed_by);
                }
                _ => self.scoped_substatement(otherwise, followed_by),
            }
        }
        if needs_braces {
            self.punct(b'}');
        }
    }

    fn scoped_substatement(&mut self, body: BodyId, followed_by: FollowedBy) {
        self.mark(Mark::OpenScope);
        self.substatement(body, followed_by);
        self.mark(Mark::CloseScope);
    }

    /// Writes the body of a branch or loop as one statement.
    fn substatement(&mut self, body: BodyId, followed_by: FollowedBy) {
        if !self.minified {
            return self.braced(body);
        }
        match self.shader.bodies[body].as_slice() {
            [] => self.punct(b';'),
            [Stmt { kind: StmtKind::Block(inner), .. }] => self.substatement(*inner, followed_by),
            [Stmt { kind: StmtKind::Declare(_), .. }] => self.braced(body),
            [only] => self.statement(only, followed_by),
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

    /// Writes statements that have passed [`Printer::can_join`] as one.
    fn joined(&mut self, statements: &[Stmt]) {
        if let [.., Stmt { kind: StmtKind::Return(_), .. }] = statements {
            self.word("return");
        }
        for (index, statement) in statements.iter().enumerate() {
            if let StmtKind::Expr(expr) | StmtKind::Return(Some(expr)) = statement.kind {
                if index > 0 {
                    self.comma();
                }
                self.expression(expr, SEQUENCE);
            }
        }
        self.punct(b';');
    }

    fn loop_statement(&mut self, looped: &Loop, followed_by: FollowedBy) {
        self.mark(Mark::OpenScope);
        match (looped.form, looped.condition) {
            (LoopForm::DoWhile, _) => self.do_while(looped),
            // `for(;c;)` is as short, but ES 1.00 allows `for` only with a counter (Appendix A), so ES keeps its
            // `while`.
            (LoopForm::While, Some(condition))
                if (!self.minified || self.shader.language.is_es()) && self.shader.bodies[looped.init].is_empty() =>
            {
                self.hint(looped.hint);
                self.condition("while", condition);
                self.substatement(looped.body, followed_by);
            }
            _ => self.for_loop(looped, followed_by),
        }
        self.mark(Mark::CloseScope);
    }

    fn do_while(&mut self, looped: &Loop) {
        self.hint(looped.hint);
        self.word("do");
        self.scoped_substatement(looped.body, FollowedBy::Other);
        self.space();
        self.mark(Mark::DoCondition);
        match looped.condition {
            Some(condition) => self.condition("while", condition),
            None => self.word("while(true)"),
        }
        self.mark(Mark::DoCondition);
        self.punct(b';');
    }

    fn for_loop(&mut self, looped: &Loop, followed_by: FollowedBy) {
        let init = self.shader.bodies[looped.init].as_slice();
        let is_one_statement = self.is_one_declaration(init) || matches!(init, [Stmt { kind: StmtKind::Expr(_), .. }]);
        // The header has room for one statement. More go ahead of the loop, in a block that is their scope.
        if !is_one_statement {
            self.open_brace();
            self.statements(looped.init);
            self.line();
        }
        self.hint(looped.hint);
        self.keyword("for");
        self.punct(b'(');
        if init.is_empty() || !is_one_statement {
            self.punct(b';');
        } else {
            for statement in init {
                match statement.kind {
                    StmtKind::Declare(id) => self.variable(id, Merge::WithPrevious),
                    _ => self.statement(statement, FollowedBy::Other),
                }
            }
        }
        for (clause, end) in [(looped.condition, b';'), (looped.step, b')')] {
            if let Some(expr) = clause {
                self.space();
                self.expression(expr, SEQUENCE);
            }
            self.punct(end);
        }
        self.substatement(looped.body, followed_by);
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
        self.mark(Mark::OpenScope);
        self.open_brace();
        for statement in statements {
            let is_label = matches!(statement.kind, StmtKind::Case(_));
            self.depth += usize::from(!is_label);
            match statement.kind {
                // Without its braces a declaration would be in scope under the later labels.
                StmtKind::Block(inner) if self.minified && !self.declares(inner) => self.statements(inner),
                _ => {
                    self.line();
                    self.statement(statement, FollowedBy::Other);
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
        self.mark(Mark::CloseScope);
    }

    fn ends_in_jump(&self, body: BodyId) -> bool {
        self.shader.bodies[body].last().is_some_and(|last| match last.kind {
            StmtKind::Block(inner) => self.ends_in_jump(inner),
            kind => matches!(kind, StmtKind::Break | StmtKind::Continue | StmtKind::Return(_)),
        })
    }

    /// Whether `body` declares a variable, or may do so in a block.
    fn declares(&self, body: BodyId) -> bool {
        self.shader.bodies[body].iter().any(|stmt| matches!(stmt.kind, StmtKind::Declare(_) | StmtKind::Block(_)))
    }

    fn label(&mut self, label: Option<ExprId>) {
        match label {
            Some(value) => {
                self.keyword("case");
                self.expression(value, SELECT);
            }
            None => self.word("default"),
        }
        self.punct(b':');
    }

    /// Writes an attribute of `GL_EXT_control_flow_attributes`, under its shortest name.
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
