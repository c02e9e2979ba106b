//! Derivatives in non-uniform control flow, which are undefined because neighbouring fragments may not run.
//!
//! ```glsl
//! in vec2 uv;
//! if (uv.x > 0.5) color = fwidth(uv * uv); // nonuniform_derivative
//! ```
//!
//! This is a simple divergence analysis: a value is divergent if it is computed, earlier in the text, from an
//! interpolated input. Texture lookups are left alone: their derivatives matter only for a texture with mipmaps, which
//! the shader does not reveal.

use super::live::LiveCode;
use crate::context::Context;
use crate::diagnostics::catalogue::lint::NONUNIFORM_DERIVATIVE;
use crate::ir::*;
use crate::language::builtins::{Builtin, BuiltinVariable, Effect};
use crate::source::Span;

struct DivergenceAnalysis<'a, 'c> {
    context: &'a mut Context<'c>,
    shader: &'a Shader,
    /// For each variable, whether it can differ between neighbouring fragments at this point.
    is_divergent: Vec<bool>,
    /// For each function so far, whether it takes a derivative.
    takes_derivative: Vec<bool>,
    function: FunctionId,
    /// The innermost enclosing condition that is divergent.
    condition: Option<Span>,
}

pub(super) fn check(context: &mut Context, shader: &Shader, live: &LiveCode) {
    let is_divergent = shader.variables.as_slice().iter().map(is_interpolated).collect();
    let takes_derivative = vec![false; shader.functions.count()];
    let mut analysis = DivergenceAnalysis {
        context,
        shader,
        is_divergent,
        takes_derivative,
        function: FunctionId::new(0),
        condition: None,
    };
    for item in &shader.items {
        if let Item::Function(id) = *item
            && live.has_function(id)
            && let Some(body) = shader.functions[id].body
        {
            analysis.function = id;
            analysis.body(body);
        }
    }
}

/// `dFdx` and its like, as against a texture lookup.
pub(super) fn is_explicit_derivative(builtin: Builtin) -> bool {
    matches!(builtin.effect(), Effect::Derivative) && builtin.lookup().is_none()
}

/// Whether a variable can differ between the fragments of one primitive.
fn is_interpolated(variable: &Variable) -> bool {
    use BuiltinVariable::*;
    match variable.origin {
        Origin::Builtin(builtin) => matches!(builtin, FragCoord | PointCoord | TexCoord | Color),
        Origin::Global => variable.qualifiers.storage == Storage::In && !is_flat(&variable.qualifiers),
        Origin::Local | Origin::Parameter => false,
    }
}

fn is_flat(qualifiers: &Qualifiers) -> bool {
    qualifiers.flags.intersects(Flags::FLAT)
}

impl DivergenceAnalysis<'_, '_> {
    fn body(&mut self, body: BodyId) {
        for stmt in &self.shader.bodies[body] {
            match stmt.kind {
                StmtKind::Declare(id) => {
                    self.is_divergent[id.index()] =
                        self.shader.variables[id].initializer.is_some_and(|value| self.expr(value));
                }
                StmtKind::If { condition, then, otherwise, .. } => {
                    self.conditional_bodies(condition, &[then, otherwise])
                }
                StmtKind::Switch { selector, body, .. } => self.conditional_bodies(selector, &[body]),
                StmtKind::Loop(Loop { init, condition, body, .. }) => {
                    self.body(init);
                    match condition {
                        Some(condition) => self.conditional_bodies(condition, &[body]),
                        None => self.body(body),
                    }
                }
                StmtKind::Block(body) => self.body(body),
                StmtKind::Expr(expr) | StmtKind::Return(Some(expr)) => _ = self.expr(expr),
                _ => {}
            }
        }
    }

    fn conditional_bodies(&mut self, condition: ExprId, bodies: &[BodyId]) {
        let outer = self.condition;
        if self.expr(condition) {
            self.condition = Some(self.shader.exprs[condition].span);
        }
        bodies.iter().for_each(|&body| self.body(body));
        self.condition = outer;
    }

    /// Looks for derivatives within `expr`, and returns whether its value is divergent.
    fn expr(&mut self, expr: ExprId) -> bool {
        let shader = self.shader;
        let Expr { kind, span, .. } = shader.exprs[expr];
        match kind {
            ExprKind::Variable(id) => return self.is_divergent[id.index()],
            ExprKind::Length(_) => return false,
            ExprKind::Member(base, index) => {
                if let Some(block) = shader.block(shader.exprs[base].ty) {
                    return self.expr(base) && !is_flat(&shader.structs[block].members[index as usize].qualifiers);
                }
            }
            ExprKind::Assign(op, target, value) => {
                let is_divergent = self.expr(value);
                if let Some(id) = shader.root_variable(target) {
                    // Only `=` on the whole variable can make it uniform again.
                    let is_replaced = op.is_none() && matches!(shader.exprs[target].kind, ExprKind::Variable(_));
                    self.is_divergent[id.index()] = is_divergent || self.is_divergent[id.index()] && !is_replaced;
                }
                return is_divergent;
            }
            ExprKind::Builtin(builtin, _) if is_explicit_derivative(builtin) => {
                self.found_derivative(span);
            }
            ExprKind::Call(function, _) if self.takes_derivative[function.index()] => self.found_derivative(span),
            _ => {}
        }
        let operands = kind.operands();
        // `|` does not short-circuit: every operand must be searched.
        (0..operands.count()).fold(false, |is_divergent, index| self.expr(operands.get(index, shader)) | is_divergent)
    }

    fn found_derivative(&mut self, span: Span) {
        self.takes_derivative[self.function.index()] = true;
        // One warning for each branch is enough.
        if let Some(condition) = self.condition.take() {
            let condition = self.context.locate(condition);
            self.context
                .report(NONUNIFORM_DERIVATIVE, span, "this takes a derivative where neighbouring fragments may not run")
                .label(condition, "this can differ between them")
                .help("take the derivative ahead of the branch");
        }
    }
}
