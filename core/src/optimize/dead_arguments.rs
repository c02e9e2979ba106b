//! Dead-argument elimination: removes the parameters that a function does not use, or that every call gives the same
//! value.
//!
//! ```glsl
//! float wave(float x, float k, float unused) { ... }
//! f(wave(a, 2.0, b)); g(wave(b, 2.0, a));
//! // becomes
//! float wave(float x) { float k = 2.0; float unused; ... }
//! f(wave(a)); g(wave(b));
//! ```

use super::effects::Effects;
use super::{Optimizer, tree};
use crate::ir::*;

/// What becomes of a parameter.
enum ParameterAction {
    Keep,
    /// It becomes a local, with this initializer if it needs one.
    MakeLocal(Option<ExprId>),
    /// It is of a type that no local can have, such as a sampler, so this argument replaces its uses.
    Substitute(ExprId),
}

impl Optimizer<'_> {
    /// Returns whether any function changed, in which case `usage` is out of date.
    pub(super) fn remove_dead_arguments(&mut self) -> bool {
        let mut changed = false;
        for function in self.usage.live_functions.clone() {
            let uses = self.usage.function(function);
            // A function with one call is left to the inliner.
            if !uses.is_root
                && uses.calls.len() > 1
                && !self.held.has_function(function)
                && let Some(body) = self.shader.functions[function].body
            {
                changed |= self.trim_signature(function, body);
            }
        }
        if changed {
            self.is_dirty.fill(true);
        }
        changed
    }

    fn trim_signature(&mut self, function: FunctionId, body: BodyId) -> bool {
        let parameters = self.shader.functions[function].parameters.clone();
        let calls = &self.usage.function(function).calls;
        let actions: Vec<_> = (0..parameters.len()).map(|index| self.choose_action(function, index, calls)).collect();
        if actions.iter().all(|action| matches!(action, ParameterAction::Keep)) {
            return false;
        }
        let shader = &mut *self.shader;
        for &call in calls {
            if let ExprKind::Call(_, list) = shader.exprs[call].kind {
                let arguments = kept(&shader.operands[list], &actions);
                shader.exprs[call].kind = ExprKind::Call(function, shader.operands.add(&arguments));
            }
        }
        shader.functions[function].parameters = kept(&parameters, &actions);
        let (mut declarations, mut substitutions) = (Vec::new(), Vec::new());
        for (parameter, action) in parameters.into_iter().zip(actions) {
            match action {
                ParameterAction::Keep => {}
                ParameterAction::MakeLocal(value) => declarations.push(shader.declare_local(parameter, value)),
                ParameterAction::Substitute(argument) => substitutions.push((parameter, argument)),
            }
        }
        tree::substitute(shader, body, &substitutions);
        shader.bodies[body].splice(..0, declarations);
        true
    }

    fn choose_action(&self, function: FunctionId, index: usize, calls: &[ExprId]) -> ParameterAction {
        let shader = &*self.shader;
        let parameter = shader.functions[function].parameters[index];
        let Variable { ty, ref qualifiers, .. } = shader.variables[parameter];
        let (uses, storage) = (self.usage.variable(parameter), qualifiers.storage);
        let mut arguments = calls.iter().map(|&call| shader.exprs[call].kind.operands().get(index, shader));
        let Some(first) = arguments.next() else { return ParameterAction::Keep };
        // Even untouched, an `out` parameter leaves its argument unset, which is not the value that it had.
        if storage == Storage::Out {
            return ParameterAction::Keep;
        }
        let can_copy = tree::can_copy(shader, ty);
        // Writes to an `in` parameter go to a copy, which the caller never sees.
        let is_unused = uses.reads == 0 && (storage == Storage::In && can_copy || uses.writes == 0);
        if is_unused {
            if !calls.iter().all(|&call| self.can_drop_argument(function, call, index, storage)) {
                return ParameterAction::Keep;
            }
            return if can_copy { ParameterAction::MakeLocal(None) } else { ParameterAction::Substitute(first) };
        }
        let is_same_in_callee = match tree::access_chain_root(shader, first) {
            Some(root) => self.is_global_in_scope(root, function) && self.effects_of(first) == Effects::NONE,
            None => tree::is_constant(shader, first),
        };
        if storage != Storage::In || !is_same_in_callee || !arguments.all(|other| shader.same_expr(other, first)) {
            ParameterAction::Keep
        } else if can_copy {
            ParameterAction::MakeLocal(Some(first))
        } else if uses.writes == 0 && shader.exprs[first].precision >= qualifiers.precision {
            ParameterAction::Substitute(first)
        } else {
            ParameterAction::Keep
        }
    }

    /// Whether passing an argument that the function ignores has no effect.
    fn can_drop_argument(&self, function: FunctionId, call: ExprId, index: usize, storage: Storage) -> bool {
        let operands = self.shader.exprs[call].kind.operands();
        let effects = |index| self.effects_of(operands.get(index, self.shader));
        let own = effects(index);
        if !own.is_pure() {
            return false;
        }
        // An `inout` argument is still copied back, which undoes what the call has meanwhile done to it.
        storage == Storage::In
            || own.reads & self.effects.of_function(function).writes == 0
                && (0..operands.count()).all(|other| effects(other).is_pure())
    }

    /// Whether `variable` is a global that is declared ahead of the definition of `function`.
    fn is_global_in_scope(&self, variable: VariableId, function: FunctionId) -> bool {
        self.shader.variables[variable].origin == Origin::Global
            && self.usage.variable(variable).position < self.usage.function(function).position
    }
}

/// Those of `items`, one for each parameter, whose parameters stay.
fn kept<T: Copy>(items: &[T], actions: &[ParameterAction]) -> Vec<T> {
    let pairs = items.iter().zip(actions);
    pairs.filter(|(_, action)| matches!(action, ParameterAction::Keep)).map(|(&item, _)| item).collect()
}
