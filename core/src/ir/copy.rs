//! Copies nodes from one shader into another.

use super::*;
use crate::source::Span;

/// Copies from one shader to another, each symbol once and only when something mentions it.
pub struct Copier<'a> {
    pub to: &'a mut Shader,
    pub from: &'a Shader,
    /// For each symbol of `from`, the one in `to` that stands for it.
    pub variables: Vec<Option<VariableId>>,
    pub structs: Vec<Option<StructId>>,
    pub functions: Vec<Option<FunctionId>>,
    /// The place that the copies are to have, if not their own.
    pub span: Option<Span>,
    /// Whether the two shaders have the same tables of types.
    pub shares_types: bool,
}

impl<'a> Copier<'a> {
    pub fn new(to: &'a mut Shader, from: &'a Shader) -> Self {
        Copier {
            to,
            from,
            variables: vec![None; from.variables.count()],
            structs: vec![None; from.structs.count()],
            functions: vec![None; from.functions.count()],
            span: None,
            shares_types: false,
        }
    }

    fn place(&self, span: Span) -> Span {
        self.span.unwrap_or(span)
    }

    pub fn ty(&mut self, ty: Type) -> Type {
        match ty {
            _ if self.shares_types => ty,
            Type::Array(id) => {
                let Array { element, length } = self.from.arrays[id];
                // Equal lengths must give one type, which two copies of an expression would not.
                let length = length.known().map_or(length, Length::Fixed);
                let element = self.ty(element);
                self.to.array_of(element, length)
            }
            Type::Generic(family, scalar, id) => {
                let parameters = self.from.parameters[id].iter().map(|&number| self.parameter(number)).collect();
                self.to.generic(family, scalar, parameters)
            }
            Type::Spirv(id) => Type::Spirv(self.intrinsic(id)),
            Type::Struct(id) => Type::Struct(self.structure(id)),
            Type::Reference(id) => Type::Reference(self.structure(id)),
            Type::Subroutine(id) => Type::Subroutine(self.function(id)),
            _ => ty,
        }
    }

    /// A number of a generic type. Equal expressions must become one, so that their types are the same.
    fn parameter(&mut self, number: Length) -> Length {
        let Length::Symbolic(expr, default) = number else { return number };
        let copy = self.expr(expr);
        Length::Symbolic(self.to.type_exprs().find(|&known| self.to.same_expr(known, copy)).unwrap_or(copy), default)
    }

    pub fn intrinsic(&mut self, id: IntrinsicId) -> IntrinsicId {
        let mut copy = self.from.intrinsics[id].clone();
        for operand in &mut copy.operands {
            match operand {
                IntrinsicOperand::Variable(id) => *id = self.variable(*id),
                IntrinsicOperand::Type(ty) => *ty = self.ty(*ty),
                _ => {}
            }
        }
        self.to.intrinsic(copy)
    }

    fn qualifiers(&mut self, original: &Qualifiers) -> Qualifiers {
        Qualifiers {
            intrinsics: original.intrinsics.iter().map(|&id| self.intrinsic(id)).collect(),
            ..original.clone()
        }
    }

    pub fn structure(&mut self, id: StructId) -> StructId {
        if let Some(known) = self.structs[id.index()] {
            return known;
        }
        // It is entered before its members, which may refer to it.
        let copy = self.to.structs.add(self.from.structs[id].clone());
        self.structs[id.index()] = Some(copy);
        for (index, member) in self.from.structs[id].members.iter().enumerate() {
            self.to.structs[copy].members[index].ty = self.ty(member.ty);
            self.to.structs[copy].members[index].qualifiers = self.qualifiers(&member.qualifiers);
        }
        copy
    }

    pub fn variable(&mut self, id: VariableId) -> VariableId {
        if let Some(known) = self.variables[id.index()] {
            return known;
        }
        let original = &self.from.variables[id];
        let (ty, value) = (self.ty(original.ty), original.value.map(|value| self.numbers(value)));
        let [read, written] =
            [original.usage.read, original.usage.written].map(|span| span.map(|span| self.place(span)));
        let usage = Usage { read, written, ..original.usage };
        let copy =
            self.to.variables.add(Variable { ty, value, span: self.place(original.span), usage, ..original.clone() });
        self.variables[id.index()] = Some(copy);
        self.to.variables[copy].qualifiers = self.qualifiers(&original.qualifiers);
        if let Some(&(_, offset)) = self.from.modes.heap_offsets.iter().find(|entry| entry.0 == id) {
            let offset = self.expr(offset);
            self.to.modes.heap_offsets.push((copy, offset));
        }
        self.to.variables[copy].initializer = original.initializer.map(|initializer| self.expr(initializer));
        copy
    }

    /// A function's header. [`Copier::define`] brings its body.
    pub fn function(&mut self, id: FunctionId) -> FunctionId {
        if let Some(known) = self.functions[id.index()] {
            return known;
        }
        let header = self.header(id);
        let copy = self.to.functions.add(header);
        *self.functions[id.index()].insert(copy)
    }

    /// Gives a function the definition that `from` has of it.
    pub fn define(&mut self, id: FunctionId) -> FunctionId {
        let copy = self.function(id);
        let (header, body) = (self.header(id), self.from.functions[id].body.map(|body| self.body(body)));
        self.to.functions[copy] = Function { body, ..header };
        copy
    }

    fn header(&mut self, id: FunctionId) -> Function {
        let original = &self.from.functions[id];
        let role = match &original.role {
            Role::Subroutine(types) => Role::Subroutine(types.iter().map(|&ty| self.function(ty)).collect()),
            Role::Instruction(id) => Role::Instruction(self.intrinsic(*id)),
            role => role.clone(),
        };
        let parameters = original.parameters.iter().map(|&parameter| self.variable(parameter)).collect();
        Function {
            result: self.ty(original.result),
            parameters,
            role,
            body: None,
            span: self.place(original.span),
            ..original.clone()
        }
    }

    pub fn numbers(&mut self, list: List<Number>) -> List<Number> {
        self.to.numbers.add(&self.from.numbers[list])
    }

    pub fn expr(&mut self, id: ExprId) -> ExprId {
        let original = self.from.exprs[id];
        let operands = original.kind.operands();
        let copies: Vec<_> = (0..operands.count()).map(|index| self.expr(operands.get(index, self.from))).collect();
        let kind = match original.kind.with_operands(&copies, &mut self.to.operands) {
            ExprKind::Constant(list) => ExprKind::Constant(self.numbers(list)),
            ExprKind::Variable(variable) => ExprKind::Variable(self.variable(variable)),
            ExprKind::Call(function, arguments) => ExprKind::Call(self.function(function), arguments),
            ExprKind::Function(function) => ExprKind::Function(self.function(function)),
            kind => kind,
        };
        let ty = self.ty(original.ty);
        self.to.exprs.add(Expr { kind, ty, span: self.place(original.span), ..original })
    }

    fn body(&mut self, id: BodyId) -> BodyId {
        let copy = self.from.bodies[id]
            .iter()
            .map(|stmt| Stmt { kind: self.stmt(stmt.kind), span: self.place(stmt.span) })
            .collect();
        self.to.bodies.add(copy)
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
            Break | Continue | Discard | Terminate | Demote | EndHit(_) => stmt,
        }
    }
}
