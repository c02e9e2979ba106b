//! Walks over expressions and statements, and the questions that they answer.

use super::*;
use crate::language::builtins::Operation;

impl Operands {
    /// The operand at `index`.
    #[inline(always)]
    pub fn get(&self, index: usize, shader: &Shader) -> ExprId {
        match *self {
            Operands::Inline(ids, _) => ids[index],
            Operands::Listed(list) => shader.operands.get(list, index),
        }
    }
}

impl Shader {
    /// The variable that `expr` is, or is an element, member or component of.
    pub fn root_variable(&self, mut expr: ExprId) -> Option<VariableId> {
        loop {
            match self.exprs[expr].kind {
                ExprKind::Variable(id) => return Some(id),
                ExprKind::Index(base, _) | ExprKind::Member(base, _) | ExprKind::Swizzle(base, _) => expr = base,
                _ => return None,
            }
        }
    }

    /// The expressions directly within `stmt`, not counting those of its bodies.
    pub fn statement_exprs(&self, stmt: &StmtKind) -> [Option<ExprId>; 2] {
        match *stmt {
            StmtKind::Expr(expr) | StmtKind::If { condition: expr, .. } | StmtKind::Switch { selector: expr, .. } => {
                [Some(expr), None]
            }
            StmtKind::Declare(id) => [self.variables[id].initializer, None],
            StmtKind::Loop(Loop { condition, step, .. }) => [condition, step],
            StmtKind::Case(expr) | StmtKind::Return(expr) => [expr, None],
            _ => [None, None],
        }
    }

    /// Calls `visit` on `expr` and on every expression within it, parents first.
    pub fn walk_expr(&self, expr: ExprId, visit: &mut dyn FnMut(ExprId)) {
        visit(expr);
        let operands = self.exprs[expr].kind.operands();
        for index in 0..operands.count() {
            self.walk_expr(operands.get(index, self), visit);
        }
    }

    /// Calls `visit` on every statement within `body`, parents first.
    pub fn walk_body(&self, body: BodyId, visit: &mut dyn FnMut(&Stmt)) {
        for stmt in &self.bodies[body] {
            visit(stmt);
            for inner in stmt.kind.bodies().into_iter().flatten() {
                self.walk_body(inner, visit);
            }
        }
    }

    /// Calls `visit` on every expression of a function, parents first.
    pub fn walk_function(&self, function: FunctionId, visit: &mut dyn FnMut(ExprId)) {
        if let Some(body) = self.functions[function].body {
            self.walk_body_exprs(body, visit);
        }
    }

    /// `main` and all that it calls, each function after those that it calls.
    pub fn callees_first(&self) -> Vec<FunctionId> {
        self.main.map_or(Vec::new(), |main| self.newly_reached(main, &mut vec![false; self.functions.count()]))
    }

    /// The same from `root`, without the functions that an earlier call has marked in `is_seen`.
    pub fn newly_reached(&self, root: FunctionId, is_seen: &mut [bool]) -> Vec<FunctionId> {
        let mut order = Vec::new();
        // A chain of calls can be longer than the stack is deep.
        let mut pending = vec![(root, false)];
        while let Some((function, is_finished)) = pending.pop() {
            if is_finished {
                order.push(function);
            } else if !std::mem::replace(&mut is_seen[function.index()], true) {
                pending.push((function, true));
                self.walk_function(function, &mut |expr| {
                    if let ExprKind::Call(callee, _) = self.exprs[expr].kind {
                        pending.push((callee, false));
                    }
                });
            }
        }
        order
    }

    /// Calls `visit` on every expression within `body`.
    pub fn walk_body_exprs(&self, body: BodyId, visit: &mut dyn FnMut(ExprId)) {
        self.walk_body(body, &mut |stmt| {
            for expr in self.statement_exprs(&stmt.kind).into_iter().flatten() {
                self.walk_expr(expr, visit);
            }
        });
    }

    /// Whether `statements` hold a `jump`, which is `break` or `continue`, to a statement around them.
    pub fn jumps_out(&self, statements: &[Stmt], jump: StmtKind) -> bool {
        statements.iter().any(|stmt| match stmt.kind {
            StmtKind::Loop(_) => false,
            StmtKind::Switch { .. } if jump == StmtKind::Break => false,
            kind => {
                kind == jump || kind.bodies().into_iter().flatten().any(|body| self.jumps_out(&self.bodies[body], jump))
            }
        })
    }

    /// Whether every way through `statements` meets one that passes `test`, not counting loops and switches.
    pub fn always_meets(&self, statements: &[Stmt], test: fn(&StmtKind) -> bool) -> bool {
        let meets = |body: BodyId| self.always_meets(&self.bodies[body], test);
        statements.iter().any(|stmt| match stmt.kind {
            StmtKind::Block(inner) => meets(inner),
            StmtKind::If { then, otherwise, .. } => meets(then) && meets(otherwise),
            kind => test(&kind),
        })
    }

    /// Whether operand `index` of `kind` is an l-value that the operation may write.
    #[inline(always)]
    pub fn writes_operand(&self, kind: &ExprKind, index: usize) -> bool {
        let is_output = |function: FunctionId, index: usize| {
            let parameter = self.functions[function].parameters[index];
            matches!(self.variables[parameter].qualifiers.storage, Storage::Out | Storage::InOut)
        };
        match *kind {
            ExprKind::Assign(..) => index == 0,
            ExprKind::Unary(op, _) => op.writes(),
            ExprKind::Builtin(builtin, _) => builtin.writes_argument(index),
            ExprKind::Call(function, _) => is_output(function, index),
            ExprKind::CallSubroutine(list) => match self.exprs[self.operands.get(list, 0)].ty {
                Type::Subroutine(function) => index > 0 && is_output(function, index - 1),
                _ => true,
            },
            _ => false,
        }
    }

    /// Calls `visit` on each variable that `expr` itself may write, not counting what is within it.
    pub fn visit_written(&self, expr: ExprId, visit: &mut dyn FnMut(VariableId)) {
        use ExprKind::*;
        let kind = self.exprs[expr].kind;
        if !matches!(kind, Assign(..) | Unary(..) | Call(..) | CallSubroutine(_) | Builtin(..)) {
            return;
        }
        let operands = kind.operands();
        for index in 0..operands.count() {
            if self.writes_operand(&kind, index)
                && let Some(root) = self.root_variable(operands.get(index, self))
            {
                visit(root);
            }
        }
    }

    /// Whether evaluating `expr` again changes nothing.
    pub fn is_repeatable(&self, expr: ExprId) -> bool {
        let mut is_repeatable = true;
        self.walk_expr(expr, &mut |id| {
            is_repeatable &= match self.exprs[id].kind {
                ExprKind::Assign(..) | ExprKind::Call(..) | ExprKind::CallSubroutine(_) => false,
                ExprKind::Unary(op, _) => !op.writes(),
                ExprKind::Builtin(builtin, _) => {
                    builtin.is_constant_foldable() || builtin.operation() == Operation::Nonuniform
                }
                _ => true,
            };
        });
        is_repeatable
    }

    /// A copy of `expr` that shares no node with it.
    pub fn copy_expr(&mut self, expr: ExprId) -> ExprId {
        let node = self.exprs[expr];
        let operands = node.kind.operands();
        let copies: Vec<_> = (0..operands.count()).map(|index| self.copy_expr(operands.get(index, self))).collect();
        let kind = node.kind.with_operands(&copies, &mut self.operands);
        self.exprs.add(Expr { kind, ..node })
    }

    /// Whether two expressions are written the same.
    pub fn same_expr(&self, a: ExprId, b: ExprId) -> bool {
        use ExprKind::*;
        let (a, b) = (&self.exprs[a], &self.exprs[b]);
        let same_operation = match (a.kind, b.kind) {
            (Constant(x), Constant(y)) => self.numbers[x] == self.numbers[y],
            (Variable(_) | String(_) | Function(_), _) => a.kind == b.kind,
            (Unary(x, _), Unary(y, _)) => x == y,
            (Binary(x, ..), Binary(y, ..)) => x == y,
            (Assign(x, ..), Assign(y, ..)) => x == y,
            (Member(_, x), Member(_, y)) => x == y,
            (Swizzle(_, x), Swizzle(_, y)) => x == y,
            (Call(x, _), Call(y, _)) => x == y,
            (Builtin(x, _), Builtin(y, _)) => x == y,
            (x, y) => std::mem::discriminant(&x) == std::mem::discriminant(&y),
        };
        let (x, y) = (a.kind.operands(), b.kind.operands());
        same_operation
            && a.ty == b.ty
            && x.count() == y.count()
            && (0..x.count()).all(|index| self.same_expr(x.get(index, self), y.get(index, self)))
    }
}
