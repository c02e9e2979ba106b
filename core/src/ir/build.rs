//! New nodes, for the steps that rewrite a checked shader. Nothing here checks: the caller knows that the types fit.

use super::*;
use crate::source::{Name, Span};

/// Adds nodes to a shader, all with one span.
pub struct Builder<'a> {
    pub(super) shader: &'a mut Shader,
    span: Span,
}

impl Shader {
    /// A builder of nodes that stand for the text at `span`.
    pub fn at(&mut self, span: Span) -> Builder<'_> {
        Builder { shader: self, span }
    }

    /// Adds an expression that stands where `like` stood, and has its type and precision.
    pub fn add_like(&mut self, like: ExprId, kind: ExprKind) -> ExprId {
        self.exprs.add(Expr { kind, ..self.exprs[like] })
    }

    /// A node that names `variable`, which is not in the tree yet.
    pub fn variable_expr(&self, variable: VariableId, span: Span) -> Expr {
        let Variable { ty, ref qualifiers, .. } = self.variables[variable];
        Expr { kind: ExprKind::Variable(variable), ty, precision: qualifiers.precision, span }
    }

    /// The `lanes` of the vector `base`.
    pub fn swizzle(&mut self, base: ExprId, lanes: &[u8]) -> ExprId {
        let node = self.exprs[base];
        let ty = node.ty.scalar().map_or(node.ty, |scalar| Type::vector(scalar, lanes.len() as u8));
        self.exprs.add(Expr { kind: ExprKind::Swizzle(base, Swizzle::new(lanes)), ty, ..node })
    }

    /// A local that can hold `like`, and is not declared yet.
    pub fn add_local(&mut self, name: Name, like: Expr) -> VariableId {
        let qualifiers = Qualifiers { precision: like.precision, ..Qualifiers::default() };
        self.variables.add(Variable::new(name, like.ty, qualifiers, Origin::Local, like.span))
    }

    /// The statement that declares `variable` as a plain local, whatever it was before.
    pub fn declare_local(&mut self, variable: VariableId, initializer: Option<ExprId>) -> Stmt {
        let local = &mut self.variables[variable];
        (local.origin, local.initializer) = (Origin::Local, initializer);
        (local.qualifiers.storage, local.constancy, local.value) = (Storage::Plain, Constancy::Runtime, None);
        local.qualifiers.flags -= Flags::CONST_PARAMETER;
        Stmt { kind: StmtKind::Declare(variable), span: local.span }
    }

    /// Moves `expr` into the initializer of a new local, which it then reads. Returns the declaration.
    pub fn extract_local(&mut self, name: Name, expr: ExprId) -> Stmt {
        let node = self.exprs[expr];
        let (variable, value) = (self.add_local(name, node), self.exprs.add(node));
        self.exprs[expr].kind = ExprKind::Variable(variable);
        self.declare_local(variable, Some(value))
    }

    /// Puts `new`, which has no parent yet, in the place of `old`.
    pub fn replace_expr(&mut self, old: ExprId, new: ExprId) {
        self.exprs[old] = self.exprs[new];
    }

    /// Puts what `make` builds in the place of each mention of `variable`.
    pub fn substitute(&mut self, variable: VariableId, make: &dyn Fn(&mut Builder) -> ExprId) {
        for id in self.exprs.ids() {
            let Expr { kind, span, .. } = self.exprs[id];
            if matches!(kind, ExprKind::Variable(mentioned) if mentioned == variable) {
                let new = make(&mut self.at(span));
                self.replace_expr(id, new);
            }
        }
    }

    /// Replaces each statement with those that `rewrite` appends to the new body, innermost statements first.
    pub fn rewrite_statements(&mut self, rewrite: &mut dyn FnMut(&mut Shader, Stmt, &mut Body)) {
        for id in self.functions.ids() {
            if let Some(body) = self.functions[id].body {
                self.rewrite_body(body, rewrite);
            }
        }
    }

    fn rewrite_body(&mut self, body: BodyId, rewrite: &mut dyn FnMut(&mut Shader, Stmt, &mut Body)) {
        let old = std::mem::take(&mut self.bodies[body]);
        let mut new = Body::with_capacity(old.len());
        for stmt in old {
            match stmt.kind {
                // A loop's initializer has room for only one statement.
                StmtKind::Loop(Loop { body, .. }) => self.rewrite_body(body, rewrite),
                _ => stmt.kind.bodies().into_iter().flatten().for_each(|body| self.rewrite_body(body, rewrite)),
            }
            rewrite(self, stmt, &mut new);
        }
        self.bodies[body] = new;
    }

    /// Makes a variable an ordinary one with no initializer, and returns the assignment that does that one's work.
    pub fn detach_initializer(&mut self, id: VariableId) -> Option<Stmt> {
        let variable = &mut self.variables[id];
        let (initializer, span) = (variable.initializer.take()?, variable.span);
        (variable.qualifiers.storage, variable.constancy, variable.value) = (Storage::Plain, Constancy::Runtime, None);
        variable.usage.written.get_or_insert(span);
        Some(self.at(span).store(id, initializer))
    }

    /// Runs `input_copies` first of all, even ahead of the globals' initializers, and `output_copies` last.
    pub fn copy_around_main(&mut self, mut input_copies: Body, output_copies: Body, inner_name: Name) {
        if self.main.is_some() && !input_copies.is_empty() {
            for id in Vec::from_iter(self.globals()) {
                if self.variables[id].initializer.is_some_and(|value| !self.is_constant_expression(value)) {
                    input_copies.extend(self.detach_initializer(id));
                }
            }
        }
        self.wrap_main(input_copies, output_copies, inner_name);
    }

    /// Runs `before` and `after` around the body of `main`, however that returns. Without a `main` it does nothing.
    pub fn wrap_main(&mut self, mut before: Body, after: Body, inner_name: Name) {
        let Some((main, Some(body))) = self.main.map(|main| (main, self.functions[main].body)) else { return };
        if before.is_empty() && after.is_empty() {
            return;
        }
        let mut returns = false;
        self.walk_body(body, &mut |stmt| returns |= matches!(stmt.kind, StmtKind::Return(_)));
        // What `after` mentions may be declared after `main`.
        self.items.retain(|item| *item != Item::Function(main));
        if returns && !after.is_empty() {
            let inner = Function { name: inner_name, role: Role::Plain, ..self.functions[main].clone() };
            let (span, inner) = (inner.span, self.functions.add(inner));
            self.items.push(Item::Function(inner));
            let call = self.at(span).call(inner, &[]);
            before.push(Stmt { kind: StmtKind::Expr(call), span });
        } else {
            before.append(&mut self.bodies[body]);
        }
        before.extend(after);
        self.functions[main].body = Some(self.bodies.add(before));
        self.items.push(Item::Function(main));
    }
}

impl Builder<'_> {
    /// Any expression, with the highest precision of its operands.
    pub fn expr(&mut self, kind: ExprKind, ty: Type) -> ExprId {
        let (operands, shader) = (kind.operands(), &*self.shader);
        let precisions = (0..operands.count()).map(|index| shader.exprs[operands.get(index, shader)].precision);
        self.with_precision(kind, ty, precisions.max().flatten())
    }

    fn with_precision(&mut self, kind: ExprKind, ty: Type, precision: Option<Precision>) -> ExprId {
        let precision = precision.filter(|_| self.shader.base_type(ty).has_precision());
        self.shader.exprs.add(Expr { kind, ty, precision, span: self.span })
    }

    /// A constant with these components.
    pub fn constant(&mut self, ty: Type, numbers: &[Number]) -> ExprId {
        let numbers = self.shader.numbers.add(numbers);
        self.expr(ExprKind::Constant(numbers), ty)
    }

    /// An `int` literal.
    pub fn int(&mut self, value: u32) -> ExprId {
        self.number(Scalar::Int, value.into())
    }

    /// The literal of type `scalar` that is `value`.
    pub fn number(&mut self, scalar: Scalar, value: i64) -> ExprId {
        self.constant(Type::Scalar(scalar), &[eval::convert(Number::Int(value), scalar)])
    }

    /// A `bool` literal.
    pub fn bool(&mut self, value: bool) -> ExprId {
        self.constant(Type::BOOL, &[Number::Bool(value)])
    }

    /// A mention of a variable.
    pub fn variable(&mut self, id: VariableId) -> ExprId {
        self.shader.exprs.add(self.shader.variable_expr(id, self.span))
    }

    /// The member or element at `index` of a struct, block or array; or that column of a matrix.
    pub fn part(&mut self, base: ExprId, index: u32) -> ExprId {
        if let Type::Struct(id) = self.shader.exprs[base].ty {
            let member = &self.shader.structs[id].members[index as usize];
            return self.with_precision(ExprKind::Member(base, index), member.ty, member.qualifiers.precision);
        }
        let index = self.int(index);
        self.element(base, index)
    }

    /// `array[index]`.
    pub fn element(&mut self, array: ExprId, index: ExprId) -> ExprId {
        let Expr { ty, precision, .. } = self.shader.exprs[array];
        let element = self.shader.part_type(ty, 0).expect("only arrays, matrices and vectors are indexed");
        self.with_precision(ExprKind::Index(array, index), element, precision)
    }

    /// The first `count` components of a vector, or the vector itself if it has no more.
    pub fn truncate(&mut self, vector: ExprId, count: u8) -> ExprId {
        match self.shader.exprs[vector].ty {
            Type::Vector(_, size) if count < size => self.shader.swizzle(vector, &[0, 1, 2, 3][..count.into()]),
            _ => vector,
        }
    }

    /// A constructor.
    pub fn construct(&mut self, ty: Type, arguments: &[ExprId]) -> ExprId {
        let arguments = self.shader.operands.add(arguments);
        self.expr(ExprKind::Construct(arguments), ty)
    }

    /// A comparison or a logical operator.
    pub fn compare(&mut self, op: BinaryOp, left: ExprId, right: ExprId) -> ExprId {
        self.expr(ExprKind::Binary(op, left, right), Type::BOOL)
    }

    /// A call.
    pub fn call(&mut self, function: FunctionId, arguments: &[ExprId]) -> ExprId {
        let kind = ExprKind::Call(function, self.shader.operands.add(arguments));
        let function = &self.shader.functions[function];
        self.with_precision(kind, function.result, function.qualifiers.precision)
    }

    /// Any statement.
    pub fn stmt(&self, kind: StmtKind) -> Stmt {
        Stmt { kind, span: self.span }
    }

    /// `target = value;`
    pub fn assign(&mut self, target: ExprId, value: ExprId) -> Stmt {
        let Expr { ty, precision, .. } = self.shader.exprs[target];
        let assignment = self.with_precision(ExprKind::Assign(None, target, value), ty, precision);
        self.stmt(StmtKind::Expr(assignment))
    }

    /// `variable = value;`
    pub fn store(&mut self, variable: VariableId, value: ExprId) -> Stmt {
        let target = self.variable(variable);
        self.assign(target, value)
    }

    /// A mention of a variable, or of its first element if it is an array. It is valid in every version.
    pub fn variable_or_first_element(&mut self, variable: VariableId) -> ExprId {
        let whole = self.variable(variable);
        if let Type::Array(_) = self.shader.variables[variable].ty { self.part(whole, 0) } else { whole }
    }

    /// `variable = variable;`, which counts as a write and changes nothing.
    pub fn self_assignment(&mut self, variable: VariableId) -> Stmt {
        let (target, value) = (self.variable_or_first_element(variable), self.variable_or_first_element(variable));
        self.assign(target, value)
    }

    /// `if (condition) then`, with no `else`.
    pub fn if_then(&mut self, condition: ExprId, then: Body) -> Stmt {
        self.branch(condition, then, Body::new())
    }

    /// `if (condition) then else otherwise`.
    pub fn branch(&mut self, condition: ExprId, then: Body, otherwise: Body) -> Stmt {
        let (then, otherwise) = (self.shader.bodies.add(then), self.shader.bodies.add(otherwise));
        self.stmt(StmtKind::If { condition, then, otherwise, hint: None })
    }

    /// `for (int name = 0; name < count; name++) body`, in the one form that every version takes.
    pub fn counted_loop(&mut self, name: Name, count: u32, body: BodyId) -> (VariableId, Stmt) {
        let (zero, end) = (self.int(0), self.int(count));
        let (counter, declaration) = self.local(name, zero);
        let (tested, stepped) = (self.variable(counter), self.variable(counter));
        let condition = Some(self.compare(BinaryOp::Less, tested, end));
        let step = Some(self.expr(ExprKind::Unary(UnaryOp::PostIncrement, stepped), Type::INT));
        let init = self.shader.bodies.add(vec![declaration]);
        (counter, self.stmt(StmtKind::Loop(Loop { form: LoopForm::For, init, condition, step, body, hint: None })))
    }

    /// A variable that counts as read and written. The caller declares it.
    pub fn new_variable(&mut self, name: Name, ty: Type, qualifiers: Qualifiers, origin: Origin) -> VariableId {
        let usage = Usage { read: Some(self.span), written: Some(self.span), least_length: 0 };
        self.shader.variables.add(Variable { usage, ..Variable::new(name, ty, qualifiers, origin, self.span) })
    }

    /// A local that starts as `value`, and its declaration.
    pub fn local(&mut self, name: Name, value: ExprId) -> (VariableId, Stmt) {
        let Expr { ty, precision, .. } = self.shader.exprs[value];
        let id = self.new_variable(name, ty, Qualifiers { precision, ..Qualifiers::default() }, Origin::Local);
        self.shader.variables[id].initializer = Some(value);
        (id, self.stmt(StmtKind::Declare(id)))
    }
}
