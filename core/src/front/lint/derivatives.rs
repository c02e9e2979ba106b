//! Derivatives in branches and loops that neighbouring fragments may not all enter.
//!
//! A value varies if it is computed, earlier in the text, from an interpolated input. Texture lookups are left alone:
//! their derivatives matter only for a texture with mipmaps, which the shader does not reveal.

use crate::context::Context;
use crate::diagnostics::catalogue::lint::NONUNIFORM_DERIVATIVE;
use crate::ir::*;
use crate::language::builtins::{BuiltinVariable, Effect};
use crate::source::Span;

struct Walk<'a, 'c> {
    context: &'a mut Context<'c>,
    shader: &'a Shader,
    varies: Vec<bool>,
    /// For each function so far, whether it takes a derivative.
    differentiates: Vec<bool>,
    function: FunctionId,
    /// The innermost enclosing condition that varies.
    condition: Option<Span>,
}

pub(super) fn check(context: &mut Context, shader: &Shader) {
    let varies = shader.variables.as_slice().iter().map(is_interpolated).collect();
    let differentiates = vec![false; shader.functions.count()];
    let mut walk = Walk { context, shader, varies, differentiates, function: FunctionId::new(0), condition: None };
    for item in &shader.items {
        if let Item::Function(id) = *item
            && let Some(body) = shader.functions[id].body
        {
            walk.function = id;
            walk.body(body);
        }
    }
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

impl Walk<'_, '_> {
    fn body(&mut self, body: BodyId) {
        for stmt in &self.shader.bodies[body] {
            match stmt.kind {
                StmtKind::Declare(id) => {
                    self.varies[id.index()] =
                        self.shader.variables[id].initializer.is_some_and(|value| self.expr(value));
                }
                StmtKind::If { condition, then, otherwise, .. } => self.guarded(condition, &[then, otherwise]),
                StmtKind::Switch { selector, body, .. } => self.guarded(selector, &[body]),
                StmtKind::Loop(Loop { init, condition, body, .. }) => {
                    self.body(init);
                    match condition {
                        Some(condition) => self.guarded(condition, &[body]),
                        None => self.body(body),
                    }
                }
                StmtKind::Block(body) => self.body(body),
                StmtKind::Expr(expr) | StmtKind::Return(Some(expr)) => _ = self.expr(expr),
                _ => {}
            }
        }
    }

    fn guarded(&mut self, condition: ExprId, bodies: &[BodyId]) {
        let outer = self.condition;
        if self.expr(condition) {
            self.condition = Some(self.shader.exprs[condition].span);
        }
        bodies.iter().for_each(|&body| self.body(body));
        self.condition = outer;
    }

    /// Looks for derivatives within `expr`, and tells whether its value varies.
    fn expr(&mut self, expr: ExprId) -> bool {
        let shader = self.shader;
        let Expr { kind, span, .. } = shader.exprs[expr];
        match kind {
            ExprKind::Variable(id) => return self.varies[id.index()],
            ExprKind::Length(_) => return false,
            ExprKind::Member(base, index) => {
                if let Some(block) = shader.block(shader.exprs[base].ty) {
                    return self.expr(base) && !is_flat(&shader.structs[block].members[index as usize].qualifiers);
                }
            }
            ExprKind::Assign(_, target, value) => {
                let varies = self.expr(value);
                if let Some(id) = shader.root_variable(target) {
                    let is_replaced = matches!(
                        (kind, shader.exprs[target].kind),
                        (ExprKind::Assign(None, ..), ExprKind::Variable(_))
                    );
                    self.varies[id.index()] = varies || self.varies[id.index()] && !is_replaced;
                }
                return varies;
            }
            ExprKind::Builtin(builtin, _) if builtin.effect() == Effect::Derivative && builtin.lookup().is_none() => {
                self.differentiate(span);
            }
            ExprKind::Call(function, _) if self.differentiates[function.index()] => self.differentiate(span),
            _ => {}
        }
        let operands = kind.operands();
        (0..operands.count()).fold(false, |varies, index| self.expr(operands.get(index, shader)) | varies)
    }

    fn differentiate(&mut self, span: Span) {
        self.differentiates[self.function.index()] = true;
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
