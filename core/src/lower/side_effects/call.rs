//! Calls. `out` and `inout` arguments are copied, as section 6.1.1 of GLSL 4.60 says, unless nobody could tell.

use super::classify::{Traits, is_rearranged, split_argument};
use super::expression::Indices;
use super::sequencer::Sequencer;
use crate::ir::*;
use crate::language::builtins::{Atomic, Operation};

impl Sequencer<'_> {
    pub fn call_for_value(&mut self, call: ExprId, out: &mut Body) {
        let kind = self.shader.exprs[call].kind;
        let writes = (0..kind.operands().count()).any(|index| self.output_parameter(call, index).is_some());
        let copies_back = self.arguments(call, out);
        // The target's compare-and-swap may fail spuriously, so the writer puts a loop in the place of the declaration.
        if writes || kind.operation() == Some(Operation::Atomic(Atomic::CompSwap)) {
            self.extract(call, out);
        }
        out.extend(copies_back);
    }

    pub fn call_for_effects(&mut self, call: ExprId, out: &mut Body) {
        let copies_back = self.arguments(call, out);
        out.push(Stmt { kind: StmtKind::Expr(call), span: self.shader.exprs[call].span });
        out.extend(copies_back);
    }

    /// The storage and the type of the parameter at `index`, if its value is copied back.
    fn output_parameter(&self, call: ExprId, index: usize) -> Option<(Storage, Type)> {
        let (shader, kind) = (&*self.shader, self.shader.exprs[call].kind);
        if !shader.writes_operand(&kind, index) {
            return None;
        }
        match kind {
            ExprKind::Call(function, _) => {
                let parameter = &shader.variables[shader.functions[function].parameters[index]];
                Some((parameter.qualifiers.storage, parameter.ty))
            }
            ExprKind::Builtin(builtin, arguments) if !matches!(builtin.operation(), Operation::Atomic(_)) => {
                let signature = builtin.signature(&shader.language, &shader.argument_types(arguments))?;
                let parameter = signature.parameters()[index];
                (parameter.storage != Storage::In).then_some((Storage::Out, parameter.ty))
            }
            _ => None,
        }
    }

    /// Evaluates the arguments of `call`, and returns the assignments that follow it.
    fn arguments(&mut self, call: ExprId, out: &mut Body) -> Body {
        let (kind, arguments) = (self.shader.exprs[call].kind, self.shader.operands_of(call));
        let outputs = Vec::from_iter((0..arguments.len()).map(|index| self.output_parameter(call, index)));
        let has_effects = arguments.iter().any(|&argument| self.has(argument, Traits::EFFECTS));
        let (is_rearranged, split) = match kind {
            ExprKind::Builtin(builtin, list) => (is_rearranged(builtin), split_argument(self.shader, builtin, list)),
            _ => (false, None),
        };
        let mut copies_back = Body::new();
        if !is_rearranged && outputs.iter().all(Option::is_none) {
            self.operands(&arguments, out);
            return copies_back;
        }
        let mut written_roots = Vec::new();
        for (&argument, output) in arguments.iter().zip(&outputs) {
            written_roots.extend(output.and(self.shader.root_variable(argument)));
        }
        for (index, (&argument, output)) in arguments.iter().zip(outputs).enumerate() {
            let Some((storage, ty)) = output else {
                let is_memory = index == 0 && matches!(kind.operation(), Some(Operation::Atomic(_)));
                if is_memory {
                    self.place(argument, Indices::Pinned, out);
                    continue;
                }
                self.value(argument, out);
                if split == Some(argument) {
                    self.extract(argument, out);
                } else if has_effects || kind.operation() == Some(Operation::Atomic(Atomic::CompSwap)) {
                    self.pin(argument, out);
                }
                continue;
            };
            let node = self.shader.exprs[argument];
            if let ExprKind::Variable(id) = node.kind
                && matches!(self.shader.variables[id].origin, Origin::Local | Origin::Parameter)
                && written_roots.iter().filter(|&&root| root == id).count() == 1
                && node.ty == ty
                && !has_effects
            {
                continue;
            }
            copies_back.push(self.pass_by_copy(argument, storage, ty, out));
        }
        copies_back
    }

    /// Puts a temporary in the place of `argument`, and returns the assignment that copies it back.
    fn pass_by_copy(&mut self, argument: ExprId, storage: Storage, ty: Type, out: &mut Body) -> Stmt {
        self.place(argument, Indices::Pinned, out);
        let node = self.shader.exprs[argument];
        let initializer = (storage == Storage::InOut).then(|| self.shader.copy_expr(argument));
        let copy = self.declare(Expr { ty, ..node }, initializer, out);
        let target = self.shader.exprs.add(node);
        self.shader.exprs[argument] = self.shader.variable_expr(copy, node.span);
        let mut at = self.shader.at(node.span);
        let value = at.variable(copy);
        let value = at.convert(value, node.ty);
        at.assign(target, value)
    }
}
