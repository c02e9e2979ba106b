//! Holds a shader to the invariants of the tree. Tests and fuzzing run this after every pass.
//!
//! It checks what live code can reach, since a function or global whose last use has gone is left as it happens to be.

mod types;

use std::collections::HashSet;

use super::*;

type Verdict = Result<(), String>;

/// Panics, and blames `pass`, unless `subject` is sound.
#[track_caller]
pub fn assert_valid(shader: &Shader, subject: Subject, pass: &str) {
    let mut validator = Validator::new(shader, subject);
    let verdict = match subject {
        Subject::Function(function) => validator.function(function),
        Subject::Whole | Subject::Unqualified | Subject::Unordered => validator.live_code(),
    };
    if let Err(problem) = verdict {
        panic!("the tree is invalid after `{pass}`: {problem}");
    }
}

struct Validator<'a> {
    shader: &'a Shader,
    checks_precision: bool,
    checks_order: bool,
    /// The nodes that have been reached from a parent.
    exprs: HashSet<ExprId>,
    bodies: HashSet<BodyId>,
    /// The position of the item that first declares each global and each function.
    global_positions: Vec<Option<usize>>,
    function_positions: Vec<Option<usize>>,
    /// The position of the item that is being checked.
    position: usize,
    declared: HashSet<VariableId>,
    in_scope: HashSet<VariableId>,
    /// The functions and globals that live code has mentioned, and that may not be checked yet.
    pending: Vec<Item>,
}

/// What the statements of a body may jump to.
#[derive(Clone, Copy)]
struct Surroundings {
    result: Type,
    can_break: bool,
    can_continue: bool,
    /// The type of the selector, directly within a `switch`.
    selector: Option<Type>,
}

fn require(holds: bool, problem: impl FnOnce() -> String) -> Verdict {
    if holds { Ok(()) } else { Err(problem()) }
}

impl<'a> Validator<'a> {
    fn new(shader: &'a Shader, subject: Subject) -> Self {
        let checks_precision =
            shader.language.heeds_precision() && !matches!(subject, Subject::Unqualified | Subject::Unordered);
        let mut global_positions = vec![None; shader.variables.count()];
        let mut function_positions = vec![None; shader.functions.count()];
        for (position, item) in shader.items.iter().enumerate().rev() {
            match *item {
                Item::Variable(id) => global_positions[id.index()] = Some(position),
                Item::Prototype(id) | Item::Function(id) => function_positions[id.index()] = Some(position),
                Item::Struct(_) => {}
            }
        }
        let (exprs, bodies, declared, in_scope, pending) = Default::default();
        Validator {
            shader,
            checks_precision,
            checks_order: subject != Subject::Unordered,
            exprs,
            bodies,
            global_positions,
            function_positions,
            position: 0,
            declared,
            in_scope,
            pending,
        }
    }

    fn live_code(&mut self) -> Verdict {
        let shader = self.shader;
        let is_root = |item: &&Item| match **item {
            _ if shader.main.is_none() => true,
            Item::Variable(id) => {
                let Variable { initializer, ref qualifiers, .. } = shader.variables[id];
                qualifiers.storage != Storage::Plain || initializer.is_some_and(|value| !shader.is_repeatable(value))
            }
            Item::Function(id) => shader.functions[id].role != Role::Plain,
            Item::Struct(_) | Item::Prototype(_) => false,
        };
        self.pending.extend(shader.items.iter().filter(is_root));
        let mut checked = HashSet::new();
        while let Some(item) = self.pending.pop() {
            match item {
                Item::Function(id) if checked.insert(id) => self.function(id)?,
                Item::Variable(id) if !self.declared.contains(&id) => {
                    self.position = self.global_positions[id.index()].unwrap_or_default();
                    self.in_scope.clear();
                    self.declaration(id)?;
                }
                _ => {}
            }
        }
        Ok(())
    }

    fn function(&mut self, id: FunctionId) -> Verdict {
        let Function { body: Some(body), result, ref parameters, .. } = self.shader.functions[id] else {
            return Ok(());
        };
        let position = self.shader.items.iter().position(|&item| item == Item::Function(id));
        self.position = position.ok_or_else(|| format!("the function {id:?} is live and is no item"))?;
        self.in_scope.clear();
        for &parameter in parameters {
            let origin = self.shader.variables[parameter].origin;
            require(origin == Origin::Parameter, || format!("the parameter {parameter:?} is {origin:?}"))?;
            self.declaration(parameter)?;
        }
        self.scope(body, Surroundings { result, can_break: false, can_continue: false, selector: None })
    }

    fn declaration(&mut self, id: VariableId) -> Verdict {
        let Variable { ty, initializer, constancy, origin, .. } = self.shader.variables[id];
        require(self.declared.insert(id), || format!("{id:?} is declared twice"))?;
        for length in self.shader.dimensions(ty) {
            let Length::Symbolic(length, _) = length else { continue };
            self.constant(length, "an array's length")?;
        }
        if let Some(value) = initializer {
            self.expr_of_type(value, ty)?;
            if constancy != Constancy::Runtime {
                self.constant(value, "a constant's initializer")?;
            }
        }
        if let Origin::Local | Origin::Parameter = origin {
            self.in_scope.insert(id);
        }
        Ok(())
    }

    fn scope(&mut self, body: BodyId, around: Surroundings) -> Verdict {
        self.statements(body, around)?;
        self.close_scope(body);
        Ok(())
    }

    fn close_scope(&mut self, body: BodyId) {
        for stmt in &self.shader.bodies[body] {
            if let StmtKind::Declare(id) = stmt.kind {
                self.in_scope.remove(&id);
            }
        }
    }

    fn statements(&mut self, body: BodyId, around: Surroundings) -> Verdict {
        require(self.bodies.insert(body), || format!("the body {body:?} has two parents"))?;
        self.shader.bodies[body].iter().try_for_each(|stmt| self.statement(stmt.kind, around))
    }

    fn statement(&mut self, kind: StmtKind, around: Surroundings) -> Verdict {
        let within = Surroundings { selector: None, ..around };
        match kind {
            StmtKind::Expr(expr) => self.expr(expr),
            StmtKind::Declare(id) => {
                let origin = self.shader.variables[id].origin;
                require(origin == Origin::Local, || format!("the local {id:?} is {origin:?}"))?;
                self.declaration(id)
            }
            StmtKind::Block(body) => self.scope(body, within),
            StmtKind::If { condition, then, otherwise, .. } => {
                self.expr_of_type(condition, Type::BOOL)?;
                self.scope(then, within)?;
                self.scope(otherwise, within)
            }
            StmtKind::Loop(Loop { init, condition, step, body, .. }) => {
                self.statements(init, within)?;
                condition.map_or(Ok(()), |condition| self.expr_of_type(condition, Type::BOOL))?;
                step.map_or(Ok(()), |step| self.expr(step))?;
                self.scope(body, Surroundings { can_break: true, can_continue: true, ..within })?;
                self.close_scope(init);
                Ok(())
            }
            StmtKind::Switch { selector, body, .. } => {
                self.expr(selector)?;
                let first = self.shader.bodies[body].first().map(|stmt| stmt.kind);
                require(matches!(first, None | Some(StmtKind::Case(_))), || format!("a switch starts with {first:?}"))?;
                self.scope(
                    body,
                    Surroundings { can_break: true, selector: Some(self.shader.exprs[selector].ty), ..around },
                )
            }
            StmtKind::Case(label) => {
                let selector = around.selector.ok_or("a label is not directly within a switch")?;
                label.map_or(Ok(()), |label| self.expr_of_type(label, selector).and(self.constant(label, "a label")))
            }
            StmtKind::Break => require(around.can_break, || "a `break` has nothing to leave".into()),
            StmtKind::Continue => require(around.can_continue, || "a `continue` has no loop".into()),
            StmtKind::Return(Some(value)) => self.expr_of_type(value, around.result),
            StmtKind::Return(None) => require(around.result == Type::Void, || "a `return` lacks its value".into()),
            StmtKind::Discard | StmtKind::Terminate | StmtKind::Demote | StmtKind::EndHit(_) => Ok(()),
        }
    }

    fn constant(&self, expr: ExprId, what: &str) -> Verdict {
        require(self.shader.is_constant_expression(expr), || format!("{what} is no constant expression"))
    }

    fn expr_of_type(&mut self, expr: ExprId, ty: Type) -> Verdict {
        self.expr(expr)?;
        let node = &self.shader.exprs[expr];
        require(types::is_same(self.shader, node.ty, ty), || format!("{node:?} stands where a {ty:?} belongs"))
    }

    fn expr(&mut self, expr: ExprId) -> Verdict {
        let (shader, node) = (self.shader, &self.shader.exprs[expr]);
        require(self.exprs.insert(expr), || format!("{node:?} has two parents"))?;
        let operands = node.kind.operands();
        for index in 0..operands.count() {
            self.expr(operands.get(index, shader))?;
            if matches!(node.kind, ExprKind::Builtin(builtin, _) if builtin.is_available(&shader.language))
                && shader.is_constant_argument(&node.kind, index)
            {
                self.constant(operands.get(index, shader), "an argument of a built-in function")?;
            }
        }
        require(self.is_in_scope(node.kind), || format!("{node:?} names what is not in scope"))?;
        match node.kind {
            ExprKind::Call(function, _) | ExprKind::Function(function) => self.pending.push(Item::Function(function)),
            ExprKind::Variable(id) if shader.variables[id].origin == Origin::Global => {
                self.pending.push(Item::Variable(id))
            }
            _ => {}
        }
        require(types::fits(shader, node), || {
            let types = Vec::from_iter((0..operands.count()).map(|index| shader.exprs[operands.get(index, shader)].ty));
            format!("{node:?} does not fit its operands, {types:?}")
        })?;
        self.precision(expr)
    }

    fn is_in_scope(&self, kind: ExprKind) -> bool {
        let is_ahead =
            |position: Option<usize>| position.is_some_and(|position| position < self.position || !self.checks_order);
        match kind {
            ExprKind::Variable(id) => match self.shader.variables[id].origin {
                Origin::Builtin(_) => true,
                Origin::Global => is_ahead(self.global_positions[id.index()]),
                Origin::Local | Origin::Parameter => self.in_scope.contains(&id),
            },
            ExprKind::Call(id, _) | ExprKind::Function(id) => is_ahead(self.function_positions[id.index()]),
            _ => true,
        }
    }

    /// An operation must get at least the precision that it is marked with, which is what the source asked for.
    fn precision(&self, expr: ExprId) -> Verdict {
        let (shader, node) = (self.shader, &self.shader.exprs[expr]);
        let derived = shader.derived_precision(expr);
        // Outside ES, what has no precision is computed in full.
        let is_enough = derived >= node.precision || !shader.language.is_es() && derived.is_none();
        require(is_enough || !self.checks_precision, || format!("{node:?} gets only {derived:?}"))
    }
}
