//! Copies nodes from one shader into another.

use crate::ir::*;

/// Copies from `unit` into `stage`, each symbol once and only when something mentions it.
pub(super) struct Importer<'a> {
    pub stage: &'a mut Shader,
    pub unit: &'a Shader,
    /// For each symbol of the unit, the one in the stage that stands for it.
    pub variables: Vec<Option<VariableId>>,
    pub structs: Vec<Option<StructId>>,
    pub functions: Vec<Option<FunctionId>>,
}

impl<'a> Importer<'a> {
    pub fn new(stage: &'a mut Shader, unit: &'a Shader) -> Self {
        Importer {
            stage,
            unit,
            variables: vec![None; unit.variables.count()],
            structs: vec![None; unit.structs.count()],
            functions: vec![None; unit.functions.count()],
        }
    }

    pub fn ty(&mut self, ty: Type) -> Type {
        match ty {
            Type::Array(id) => {
                let Array { element, length } = self.unit.arrays[id];
                // Equal lengths must give one type, which two copies of an expression would not.
                let length = length.known().map_or(length, Length::Fixed);
                let element = self.ty(element);
                self.stage.array_of(element, length)
            }
            Type::Struct(id) => Type::Struct(self.structure(id)),
            Type::Reference(id) => Type::Reference(self.structure(id)),
            Type::Subroutine(id) => Type::Subroutine(self.function(id)),
            _ => ty,
        }
    }

    pub fn structure(&mut self, id: StructId) -> StructId {
        if let Some(known) = self.structs[id.index()] {
            return known;
        }
        // It is entered before its members, which may refer to it.
        let copy = self.stage.structs.add(self.unit.structs[id].clone());
        self.structs[id.index()] = Some(copy);
        for (index, member) in self.unit.structs[id].members.iter().enumerate() {
            self.stage.structs[copy].members[index].ty = self.ty(member.ty);
        }
        copy
    }

    pub fn variable(&mut self, id: VariableId) -> VariableId {
        if let Some(known) = self.variables[id.index()] {
            return known;
        }
        let original = &self.unit.variables[id];
        let (ty, value) = (self.ty(original.ty), original.value.map(|value| self.numbers(value)));
        let copy = self.stage.variables.add(Variable { ty, value, ..original.clone() });
        self.variables[id.index()] = Some(copy);
        self.stage.variables[copy].initializer = original.initializer.map(|initializer| self.expr(initializer));
        copy
    }

    /// A function's header. [`Importer::define`] brings its body.
    pub fn function(&mut self, id: FunctionId) -> FunctionId {
        if let Some(known) = self.functions[id.index()] {
            return known;
        }
        let header = self.header(id);
        let copy = self.stage.functions.add(header);
        *self.functions[id.index()].insert(copy)
    }

    /// Gives a function the unit's definition of it.
    pub fn define(&mut self, id: FunctionId) -> FunctionId {
        let copy = self.function(id);
        let (header, body) = (self.header(id), self.unit.functions[id].body.map(|body| self.body(body)));
        self.stage.functions[copy] = Function { body, ..header };
        copy
    }

    fn header(&mut self, id: FunctionId) -> Function {
        let original = &self.unit.functions[id];
        let role = match &original.role {
            Role::Subroutine(types) => Role::Subroutine(types.iter().map(|&ty| self.function(ty)).collect()),
            role => role.clone(),
        };
        let parameters = original.parameters.iter().map(|&parameter| self.variable(parameter)).collect();
        Function { result: self.ty(original.result), parameters, role, body: None, ..original.clone() }
    }

    pub fn numbers(&mut self, list: List<Number>) -> List<Number> {
        self.stage.numbers.add(&self.unit.numbers[list])
    }

    pub fn expr(&mut self, id: ExprId) -> ExprId {
        let original = self.unit.exprs[id];
        let operands = original.kind.operands();
        let copies: Vec<_> = (0..operands.count()).map(|index| self.expr(operands.get(index, self.unit))).collect();
        let kind = match original.kind.with_operands(&copies, &mut self.stage.operands) {
            ExprKind::Constant(list) => ExprKind::Constant(self.numbers(list)),
            ExprKind::Variable(variable) => ExprKind::Variable(self.variable(variable)),
            ExprKind::Call(function, arguments) => ExprKind::Call(self.function(function), arguments),
            kind => kind,
        };
        let ty = self.ty(original.ty);
        self.stage.exprs.add(Expr { kind, ty, ..original })
    }

    fn body(&mut self, id: BodyId) -> BodyId {
        let copy = self.unit.bodies[id].iter().map(|stmt| Stmt { kind: self.stmt(stmt.kind), ..*stmt }).collect();
        self.stage.bodies.add(copy)
    }

    fn stmt(&mut self, stmt: StmtKind) -> StmtKind {
        use StmtKind::*;
        match stmt {
            Expr(expr) => Expr(self.expr(expr)),
            Declare(variable) => Declare(self.variable(variable)),
            Block(body) => Block(self.body(body)),
            If { condition, then, otherwise, hint } => {
                If { condition: self.expr(condition), then: self.body(then), otherwise: self.body(otherwise), hint }
            }
            Loop(original) => Loop(crate::ir::Loop {
                init: self.body(original.init),
                condition: original.condition.map(|condition| self.expr(condition)),
                step: original.step.map(|step| self.expr(step)),
                body: self.body(original.body),
                ..original
            }),
            Switch { selector, body, hint } => Switch { selector: self.expr(selector), body: self.body(body), hint },
            Case(label) => Case(label.map(|label| self.expr(label))),
            Return(value) => Return(value.map(|value| self.expr(value))),
            Break | Continue | Discard | Terminate | Demote => stmt,
        }
    }
}
