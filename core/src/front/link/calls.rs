//! The call graph: every function that runs has a body, and none calls itself.

use super::conflict;
use crate::context::Context;
use crate::diagnostics::catalogue::link as code;
use crate::ir::*;
use crate::language::Api;
use crate::source::Span;

/// Where the bodies of the functions that a shader calls are.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Bodies {
    /// In the shader.
    Needed,
    /// Perhaps in a unit that is linked later.
    Elsewhere,
}

#[derive(Clone, Copy)]
struct Call {
    callee: FunctionId,
    span: Span,
}

#[derive(Clone, Copy, PartialEq)]
enum Visit {
    Never,
    Open,
    Done,
}

struct Search<'a> {
    shader: &'a Shader,
    visits: Vec<Visit>,
    /// Empty until a call through a subroutine uniform needs it.
    subroutines: Vec<Vec<FunctionId>>,
}

pub(super) fn check(context: &mut Context, shader: &Shader, bodies: Bodies) {
    let mut search = Search { shader, visits: vec![Visit::Never; shader.functions.count()], subroutines: Vec::new() };
    if let Some(main) = shader.main {
        search.run(context, main, bodies);
    }
    // Only WebGL asks for the body of a function that `main` never reaches.
    let bodies = if shader.language.api == Api::WebGl { bodies } else { Bodies::Elsewhere };
    for function in shader.functions.ids().filter(|&id| shader.functions[id].body.is_some()) {
        search.run(context, function, bodies);
    }
}

impl Search<'_> {
    /// A depth-first search with its own stack, since a chain of calls can be as long as the source.
    fn run(&mut self, context: &mut Context, root: FunctionId, bodies: Bodies) {
        if self.visits[root.index()] != Visit::Never {
            return;
        }
        let mut stack = vec![self.enter(root)];
        while let Some((caller, calls)) = stack.last_mut() {
            let caller = *caller;
            let Some(call) = calls.next() else {
                self.visits[caller.index()] = Visit::Done;
                stack.pop();
                continue;
            };
            match self.visits[call.callee.index()] {
                Visit::Done => {}
                Visit::Open => {
                    self.report_recursion(context, caller, call);
                    self.visits[call.callee.index()] = Visit::Done;
                }
                Visit::Never => {
                    let Function { body, role, .. } = &self.shader.functions[call.callee];
                    if bodies == Bodies::Needed && body.is_none() && *role != Role::SubroutineType {
                        self.report_undefined(context, call);
                    }
                    stack.push(self.enter(call.callee));
                }
            }
        }
    }

    fn enter(&mut self, id: FunctionId) -> (FunctionId, std::vec::IntoIter<Call>) {
        let shader = self.shader;
        self.visits[id.index()] = Visit::Open;
        if shader.functions[id].role == Role::SubroutineType && self.subroutines.is_empty() {
            self.subroutines = subroutines_by_type(shader);
        }
        let subroutines = self.subroutines.get(id.index()).into_iter().flatten();
        let mut calls = Vec::from_iter(subroutines.map(|&callee| Call { callee, span: shader.functions[callee].span }));
        let mut note = |expr: ExprId| {
            let Expr { kind, span, .. } = &shader.exprs[expr];
            match *kind {
                ExprKind::Call(callee, _) => calls.push(Call { callee, span: *span }),
                ExprKind::CallSubroutine(list) => {
                    // The type stands between the call and its subroutines, so that those are listed once.
                    if let Type::Subroutine(callee) = shader.exprs[shader.operands.get(list, 0)].ty {
                        calls.push(Call { callee, span: *span });
                    }
                }
                _ => {}
            }
        };
        if shader.main == Some(id) {
            let initializers = shader.globals().filter_map(|global| shader.variables[global].initializer);
            initializers.for_each(|initializer| shader.walk_expr(initializer, &mut note));
        }
        if let Some(body) = shader.functions[id].body {
            shader.walk_body_exprs(body, &mut note);
        }
        (id, calls.into_iter())
    }

    fn report_recursion(&self, context: &mut Context, caller: FunctionId, call: Call) {
        let callee = &self.shader.functions[call.callee];
        let name = context.text(callee.name);
        let message = match caller == call.callee {
            true => format!("`{name}` calls itself"),
            false => format!("`{name}` calls itself through `{}`", context.text(self.shader.functions[caller].name)),
        };
        conflict(context, code::RECURSION, (call.span, message), (callee.span, "it is defined here"))
            .help("GLSL has no recursion, even where it would never run; write a loop");
    }

    fn report_undefined(&self, context: &mut Context, call: Call) {
        let callee = &self.shader.functions[call.callee];
        let message = format!("`{}` is called, but never defined", context.text(callee.name));
        conflict(context, code::UNDEFINED_FUNCTION, (call.span, message), (callee.span, "it is declared here"));
    }
}

/// For each function that is a subroutine type, those that a uniform of that type can stand for.
pub(super) fn subroutines_by_type(shader: &Shader) -> Vec<Vec<FunctionId>> {
    let mut by_type = vec![Vec::new(); shader.functions.count()];
    for id in shader.functions.ids() {
        if let Role::Subroutine(types) = &shader.functions[id].role {
            types.iter().for_each(|ty| by_type[ty.index()].push(id));
        }
    }
    by_type
}
