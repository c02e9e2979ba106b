//! The state of the transform, and the temporaries that keep a value from later side effects.

use super::classify::{Classifier, Traits};
use crate::ir::*;
use crate::source::Name;

pub struct Sequencer<'a> {
    pub shader: &'a mut Shader,
    pub classifier: Classifier,
    /// Which of the author's variables are ever written. A temporary is not in it: it is final before it is read.
    pub written: Vec<bool>,
    pub temporary_name: Name,
    pub flag_name: Name,
}

impl<'a> Sequencer<'a> {
    pub fn new(shader: &'a mut Shader, functions: &[FunctionId], temporary_name: Name, flag_name: Name) -> Self {
        let (written, classifier) = (shader.written_variables(functions), Classifier::new(shader));
        Sequencer { shader, classifier, written, temporary_name, flag_name }
    }

    pub fn has(&mut self, expr: ExprId, traits: Traits) -> bool {
        self.classifier.traits(self.shader, expr).intersects(traits)
    }

    /// Moves `expr` into a temporary.
    pub fn extract(&mut self, expr: ExprId, out: &mut Body) {
        out.push(self.shader.extract_local(self.temporary_name, expr));
    }

    /// Evaluates `expr` now, unless it will have the same value later.
    pub fn pin(&mut self, expr: ExprId, out: &mut Body) {
        let Expr { kind, ty, .. } = self.shader.exprs[expr];
        match kind {
            _ if self.is_stable(expr) => {}
            // No variable can hold a texture, so only its indices are kept.
            _ if self.shader.base_type(ty).is_opaque() => {
                self.shader.operands_of(expr).into_iter().for_each(|operand| self.pin(operand, out));
            }
            _ => self.extract(expr, out),
        }
    }

    fn is_stable(&self, expr: ExprId) -> bool {
        let mut is_stable = true;
        self.shader.walk_expr(expr, &mut |inner| {
            is_stable &= match self.shader.exprs[inner].kind {
                ExprKind::Variable(id) => {
                    !self.is_in_memory(id) && !self.written.get(id.index()).is_some_and(|&is_written| is_written)
                }
                ExprKind::Builtin(builtin, _) => builtin.is_constant_foldable(),
                ExprKind::Call(..) => false,
                _ => true,
            };
        });
        is_stable
    }

    /// Whether other invocations can write it.
    pub fn is_in_memory(&self, id: VariableId) -> bool {
        matches!(self.shader.variables[id].qualifiers.storage, Storage::Buffer | Storage::Shared)
    }

    /// Declares a temporary with the type of `like`.
    pub fn declare(&mut self, like: Expr, initializer: Option<ExprId>, out: &mut Body) -> VariableId {
        let variable = self.shader.add_local(self.temporary_name, like);
        out.push(self.shader.declare_local(variable, initializer));
        variable
    }
}
