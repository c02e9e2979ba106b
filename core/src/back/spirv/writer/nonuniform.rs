//! Follows `nonuniformEXT` through variables, parameters and results, to every descriptor that such a value indexes.
//! Whether a function is inlined or a variable propagated then makes no difference to the decorations.
//!
//! ```glsl
//! int i = nonuniformEXT(n);
//! texture(t[i], p)
//! // becomes
//! %1 = OpAccessChain %pointer %t %n ; NonUniform
//! %2 = OpLoad %sampled_image %1     ; NonUniform
//! %3 = OpImageSampleImplicitLod %v4float %2 %p
//! ```

use crate::ir::*;
use crate::language::Extension;
use crate::language::builtins::Operation;

/// Which variables, and then which functions' results, may hold a value that has been marked `nonuniformEXT`.
pub struct NonuniformAnalysis(Vec<bool>);

/// Where a value may get its non-uniformity from.
enum Source {
    /// `nonuniformEXT` itself.
    Marked,
    /// The variable or function with this position in [`NonuniformAnalysis`].
    Holder(usize),
}

fn result_of(shader: &Shader, function: FunctionId) -> usize {
    shader.variables.count() + function.index()
}

fn visit_sources(shader: &Shader, expr: ExprId, visit: &mut dyn FnMut(Source)) {
    shader.walk_expr(expr, &mut |part| match shader.exprs[part].kind {
        ExprKind::Builtin(builtin, _) if builtin.operation() == Operation::Nonuniform => visit(Source::Marked),
        ExprKind::Variable(id) => visit(Source::Holder(id.index())),
        ExprKind::Call(function, _) => visit(Source::Holder(result_of(shader, function))),
        ExprKind::Member(base, index)
            if let Type::Struct(id) = shader.exprs[base].ty
                && shader.structs[id].members[index as usize].qualifiers.flags.intersects(Flags::NONUNIFORM) =>
        {
            visit(Source::Marked)
        }
        _ => {}
    });
}

impl NonuniformAnalysis {
    pub fn analyze(shader: &Shader) -> NonuniformAnalysis {
        if !shader.language.has(Extension::EXT_nonuniform_qualifier) {
            return NonuniformAnalysis(Vec::new());
        }
        let variables = shader.variables.as_slice().iter().map(|variable| variable.qualifiers.flags);
        let results = shader.functions.as_slice().iter().map(|function| function.qualifiers.flags);
        let mut is_marked = Vec::from_iter(variables.chain(results).map(|flags| flags.intersects(Flags::NONUNIFORM)));
        let mut receivers = vec![Vec::new(); is_marked.len()];
        visit_flows(shader, &mut |source, receiver| match source {
            Source::Marked => is_marked[receiver] = true,
            Source::Holder(holder) => receivers[holder].push(receiver),
        });
        let mut pending = Vec::from_iter((0..is_marked.len()).filter(|&holder| is_marked[holder]));
        while let Some(holder) = pending.pop() {
            pending.extend(receivers[holder].iter().filter(|&&next| !std::mem::replace(&mut is_marked[next], true)));
        }
        NonuniformAnalysis(is_marked)
    }

    pub fn has(&self, variable: VariableId) -> bool {
        self.0.get(variable.index()) == Some(&true)
    }

    /// Whether anything within `expr` is marked.
    pub fn reaches(&self, shader: &Shader, expr: ExprId) -> bool {
        let mut found = false;
        visit_sources(shader, expr, &mut |source| {
            found |= match source {
                Source::Marked => true,
                Source::Holder(holder) => self.0.get(holder) == Some(&true),
            }
        });
        found
    }
}

/// The variable that `target` is part of, if no other invocation sees it.
fn private_root(shader: &Shader, target: ExprId) -> Option<VariableId> {
    let is_private =
        |variable: &Variable| variable.origin == Origin::Parameter || variable.qualifiers.storage == Storage::Plain;
    shader.root_variable(target).filter(|&id| is_private(&shader.variables[id]))
}

/// Visits the sources of each value that is put in a private variable, passed or returned, with what receives it.
fn visit_flows(shader: &Shader, visit: &mut dyn FnMut(Source, usize)) {
    let mut copies_out = Vec::new();
    let mut flow = |value: ExprId, receiver: usize| visit_sources(shader, value, &mut |source| visit(source, receiver));
    for id in shader.globals() {
        shader.variables[id].initializer.into_iter().for_each(|value| flow(value, id.index()));
    }
    for item in &shader.items {
        let Item::Function(function) = *item else { continue };
        let Some(body) = shader.functions[function].body else { continue };
        shader.walk_body(body, &mut |stmt| match stmt.kind {
            StmtKind::Declare(id) if let Some(value) = shader.variables[id].initializer => flow(value, id.index()),
            StmtKind::Return(Some(value)) => flow(value, result_of(shader, function)),
            _ => {}
        });
        shader.walk_body_exprs(body, &mut |expr| match shader.exprs[expr].kind {
            ExprKind::Assign(_, target, value) if let Some(id) = private_root(shader, target) => {
                flow(value, id.index())
            }
            ExprKind::Call(callee, arguments) => {
                for (&argument, &parameter) in
                    shader.operands[arguments].iter().zip(&shader.functions[callee].parameters)
                {
                    flow(argument, parameter.index());
                    if shader.variables[parameter].qualifiers.storage != Storage::In {
                        copies_out.extend(private_root(shader, argument).map(|id| (parameter, id)));
                    }
                }
            }
            _ => {}
        });
    }
    copies_out.into_iter().for_each(|(parameter, id)| visit(Source::Holder(parameter.index()), id.index()));
}
