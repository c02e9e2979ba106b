//! Removes the parameters that a function does not use, or that every call gives the same value.

use super::effects::Effects;
use super::{Optimizer, tree};
use crate::ir::*;

/// What becomes of a parameter.
enum Fate {
    Stays,
    /// It becomes a local, with this value if it needs one.
    Local(Option<ExprId>),
    /// It cannot be copied, so this global takes its place.
    Replaced(ExprId),
}

impl Optimizer<'_> {
    /// Tells whether any function changed, in which case the census is out of date.
    pub(super) fn trim_signatures(&mut self) -> bool {
        let mut changed = false;
        for function in self.census.order.clone() {
            let callers = self.census.callers(function);
            if let Some(body) =
                self.shader.functions[function].body.filter(|_| !callers.is_root && callers.calls.len() > 1)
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
        let (parameters, calls) =
            (self.shader.functions[function].parameters.clone(), &self.census.callers(function).calls);
        let fates: Vec<_> = (0..parameters.len()).map(|index| self.fate(function, index, calls)).collect();
        if fates.iter().all(|fate| matches!(fate, Fate::Stays)) {
            return false;
        }
        let shader = &mut *self.shader;
        fn staying<T: Copy>(all: &[T], fates: &[Fate]) -> Vec<T> {
            all.iter().zip(fates).filter(|(_, fate)| matches!(fate, Fate::Stays)).map(|(&it, _)| it).collect()
        }
        for &call in calls {
            if let ExprKind::Call(_, list) = shader.exprs[call].kind {
                let arguments = staying(&shader.operands[list], &fates);
                shader.exprs[call].kind = ExprKind::Call(function, shader.operands.add(&arguments));
            }
        }
        shader.functions[function].parameters = staying(&parameters, &fates);
        let (mut declarations, mut paths) = (Vec::new(), Vec::new());
        for (parameter, fate) in parameters.into_iter().zip(fates) {
            match fate {
                Fate::Stays => {}
                Fate::Local(value) => declarations.push(shader.declare_local(parameter, value)),
                Fate::Replaced(path) => paths.push((parameter, path)),
            }
        }
        tree::substitute(shader, body, &paths);
        shader.bodies[body].splice(..0, declarations);
        true
    }

    fn fate(&self, function: FunctionId, index: usize, calls: &[ExprId]) -> Fate {
        let shader = &*self.shader;
        let parameter = shader.functions[function].parameters[index];
        let (Variable { ty, qualifiers, .. }, uses) = (&shader.variables[parameter], self.census.uses(parameter));
        let mut arguments = calls.iter().map(|&call| shader.exprs[call].kind.operands().get(index, shader));
        let Some(first) = arguments.clone().next() else { return Fate::Stays };
        // Even untouched, an `out` parameter leaves its argument unset, which is not the value that it had.
        if qualifiers.storage == Storage::Out {
            return Fate::Stays;
        }
        let can_copy = tree::can_copy(shader, *ty);
        if uses.reads == 0 && (qualifiers.storage == Storage::In && can_copy || uses.writes == 0) {
            let fate = if can_copy { Fate::Local(None) } else { Fate::Replaced(first) };
            let is_idle = |&call: &ExprId| self.is_idle_argument(function, call, index, qualifiers.storage);
            return if calls.iter().all(is_idle) { fate } else { Fate::Stays };
        }
        let is_everywhere = match tree::path_root(shader, first) {
            Some(root) => self.is_declared_ahead(root, function) && self.effects_of(first) == Effects::NONE,
            None => tree::is_constant(shader, first),
        };
        match qualifiers.storage {
            Storage::In if is_everywhere && arguments.all(|argument| shader.same_expr(argument, first)) => {
                match can_copy {
                    true => Fate::Local(Some(first)),
                    false if uses.writes == 0 && shader.exprs[first].precision >= qualifiers.precision => {
                        Fate::Replaced(first)
                    }
                    false => Fate::Stays,
                }
            }
            _ => Fate::Stays,
        }
    }

    /// Whether passing an argument that the function ignores does nothing. An `inout` one is still written back, which
    /// undoes what the call has meanwhile done to it.
    fn is_idle_argument(&self, function: FunctionId, call: ExprId, index: usize, storage: Storage) -> bool {
        let operands = self.shader.exprs[call].kind.operands();
        let effects = |index| self.effects_of(operands.get(index, self.shader));
        let own = effects(index);
        own.is_pure()
            && (storage == Storage::In
                || own.reads & self.effects.of_function(function).writes == 0
                    && (0..operands.count()).all(|other| effects(other).is_pure()))
    }

    /// Whether `function` can mention `variable`.
    fn is_declared_ahead(&self, variable: VariableId, function: FunctionId) -> bool {
        self.shader.variables[variable].origin == Origin::Global
            && self.census.uses(variable).position < self.census.callers(function).position
    }
}
