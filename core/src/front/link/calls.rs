//! The call graph: every function that can run has a body, and there is no recursion (GLSL 4.60, section 6.1.1).

use super::report::conflict;
use crate::context::Context;
use crate::diagnostics::catalogue::link as code;
use crate::ir::*;
use crate::language::Api;
use crate::source::Span;

/// Whether a shader is all of its stage.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Completeness {
    WholeStage,
    /// Another unit may supply what it lacks, such as the body of a function.
    Partial,
}

#[derive(Clone, Copy)]
struct Call {
    callee: FunctionId,
    span: Span,
}

#[derive(Clone, Copy, PartialEq)]
enum VisitState {
    Unvisited,
    /// It is on the search's stack, so a call to it closes a cycle.
    OnStack,
    Finished,
}

struct CallGraphSearch<'a> {
    shader: &'a Shader,
    visits: Vec<VisitState>,
    /// The subroutines of each subroutine type. Empty until a call through a subroutine uniform needs it.
    subroutines: Vec<Vec<FunctionId>>,
}

pub(super) fn check(context: &mut Context, shader: &Shader, completeness: Completeness) {
    let mut search = CallGraphSearch {
        shader,
        visits: vec![VisitState::Unvisited; shader.functions.count()],
        subroutines: Vec::new(),
    };
    if let Some(main) = shader.main {
        search.run(context, main, completeness);
    }
    // Only WebGL asks for the body of a function that `main` never reaches.
    let completeness = if shader.language.api == Api::WebGl { completeness } else { Completeness::Partial };
    for function in shader.functions.ids().filter(|&id| shader.functions[id].body.is_some()) {
        search.run(context, function, completeness);
    }
}

impl CallGraphSearch<'_> {
    /// A depth-first search with its own stack, since a chain of calls can be as long as the source.
    fn run(&mut self, context: &mut Context, root: FunctionId, completeness: Completeness) {
        if self.visits[root.index()] != VisitState::Unvisited {
            return;
        }
        let mut stack = vec![self.enter(root)];
        while let Some((caller, calls)) = stack.last_mut() {
            let caller = *caller;
            let Some(call) = calls.next() else {
                self.visits[caller.index()] = VisitState::Finished;
                stack.pop();
                continue;
            };
            match self.visits[call.callee.index()] {
                VisitState::Finished => {}
                VisitState::OnStack => {
                    self.report_recursion(context, caller, call);
                    // Each recursive function is reported once.
                    self.visits[call.callee.index()] = VisitState::Finished;
                }
                VisitState::Unvisited => {
                    if completeness == Completeness::WholeStage && self.shader.functions[call.callee].is_missing() {
                        self.report_undefined(context, call);
                    }
                    stack.push(self.enter(call.callee));
                }
            }
        }
    }

    /// Marks a function as on the stack, and lists its calls.
    fn enter(&mut self, id: FunctionId) -> (FunctionId, std::vec::IntoIter<Call>) {
        let shader = self.shader;
        self.visits[id.index()] = VisitState::OnStack;
        if shader.functions[id].role == Role::SubroutineType && self.subroutines.is_empty() {
            self.subroutines = subroutines_by_type(shader);
        }
        let subroutines = self.subroutines.get(id.index()).into_iter().flatten();
        let mut calls = Vec::from_iter(subroutines.map(|&callee| Call { callee, span: shader.functions[callee].span }));
        let mut collect_call = |expr: ExprId| {
            let Expr { kind, span, .. } = &shader.exprs[expr];
            match *kind {
                ExprKind::Call(callee, _) | ExprKind::Function(callee) => calls.push(Call { callee, span: *span }),
                ExprKind::CallSubroutine(list) => {
                    // The subroutine type is a node of the graph, with an edge to each of its subroutines.
                    if let Type::Subroutine(callee) = shader.exprs[shader.operands.get(list, 0)].ty {
                        calls.push(Call { callee, span: *span });
                    }
                }
                _ => {}
            }
        };
        // The initializers of globals run on entry to `main`, so their calls count as its own.
        if shader.main == Some(id) {
            let initializers = shader.globals().filter_map(|global| shader.variables[global].initializer);
            initializers.for_each(|initializer| shader.walk_expr(initializer, &mut collect_call));
        }
        if let Some(body) = shader.functions[id].body {
            shader.walk_body_exprs(body, &mut collect_call);
        }
        (id, calls.into_iter())
    }

    fn report_recursion(&self, context: &mut Context, caller: FunctionId, call: Call) {
        let callee = &self.shader.functions[call.callee];
        let name = context.text(callee.name);
        let message = if caller == call.callee {
            format!("`{name}` calls itself")
        } else {
            format!("`{name}` calls itself through `{}`", context.text(self.shader.functions[caller].name))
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
