//! Copies a polyfill into the shader that calls it. It has only functions, on types that need no table.

use crate::ir::*;
use crate::retarget::Pass;
use crate::source::Span;

/// Adds the functions of `library`, as if all were written at `span`, and returns the last.
pub fn functions(library: &Shader, pass: &mut Pass, span: Span) -> Option<FunctionId> {
    let mut variables = Vec::new();
    for variable in library.variables.ids().map(|id| &library.variables[id]) {
        let usage = Usage { read: Some(span), written: variable.usage.written.map(|_| span), least_length: 0 };
        variables.push(match variable.origin {
            Origin::Builtin(builtin) => pass.builtin(builtin, span)?,
            _ => pass.shader.variables.add(Variable { span, usage, initializer: None, ..variable.clone() }),
        });
    }
    let mut import =
        Import { library, first_function: pass.shader.functions.count(), to: pass.shader, variables, span };
    let mut last = None;
    for function in library.functions.ids().map(|id| &library.functions[id]) {
        let parameters = function.parameters.iter().map(|id| import.variables[id.index()]).collect();
        let copy = Function { parameters, body: function.body.map(|body| import.body(body)), span, ..function.clone() };
        pass.additions.push(Item::Function(*last.insert(import.to.functions.add(copy))));
    }
    last
}

struct Import<'a> {
    library: &'a Shader,
    to: &'a mut Shader,
    /// The copy of each of the library's variables.
    variables: Vec<VariableId>,
    first_function: usize,
    span: Span,
}

impl Import<'_> {
    fn body(&mut self, body: BodyId) -> BodyId {
        let copy =
            self.library.bodies[body].iter().map(|stmt| Stmt { kind: self.stmt(stmt.kind), span: self.span }).collect();
        self.to.bodies.add(copy)
    }

    fn stmt(&mut self, kind: StmtKind) -> StmtKind {
        let [first, second] = self.library.statement_exprs(&kind).map(|expr| expr.map(|expr| self.expr(expr)));
        match (kind, first, kind.bodies().map(|body| body.map(|body| self.body(body)))) {
            (StmtKind::Expr(_), Some(expr), _) => StmtKind::Expr(expr),
            (StmtKind::Return(_), value, _) => StmtKind::Return(value),
            (StmtKind::Declare(id), initializer, _) => {
                self.to.variables[self.variables[id.index()]].initializer = initializer;
                StmtKind::Declare(self.variables[id.index()])
            }
            (StmtKind::If { hint, .. }, Some(condition), [Some(then), Some(otherwise)]) => {
                StmtKind::If { condition, then, otherwise, hint }
            }
            (StmtKind::Loop(old), condition, [Some(init), Some(body)]) => {
                StmtKind::Loop(Loop { init, condition, step: second, body, ..old })
            }
            (StmtKind::Block(_), _, [Some(body), _]) => StmtKind::Block(body),
            _ => unreachable!("a polyfill has no other kind of statement"),
        }
    }

    fn expr(&mut self, id: ExprId) -> ExprId {
        let (expr, library) = (self.library.exprs[id], self.library);
        let operands = expr.kind.operands();
        let mut operands: Vec<_> = (0..operands.count()).map(|index| self.expr(operands.get(index, library))).collect();
        if let ExprKind::Binary(op, ..) | ExprKind::Assign(Some(op), ..) = expr.kind
            && matches!(op, BinaryOp::ShiftLeft | BinaryOp::ShiftRight)
            && let Some(scalar) = expr.ty.scalar()
        {
            // Adreno has miscompiled a shift whose count differs in sign from its value.
            let ty = self.to.exprs[operands[1]].ty.with_scalar(scalar);
            if ty != self.to.exprs[operands[1]].ty {
                operands[1] = self.to.at(self.span).construct(ty, &operands[1..]);
            }
        }
        let kind = match expr.kind.with_operands(&operands, &mut self.to.operands) {
            ExprKind::Constant(numbers) => ExprKind::Constant(self.to.numbers.add(&library.numbers[numbers])),
            ExprKind::Variable(id) => ExprKind::Variable(self.variables[id.index()]),
            ExprKind::Call(id, arguments) => ExprKind::Call(Id::new(self.first_function + id.index()), arguments),
            other => other,
        };
        self.to.exprs.add(Expr { kind, span: self.span, ..expr })
    }
}
