//! Passes the arguments of a call that is being inlined.
//!
//! GLSL copies arguments in and out (GLSL 4.60, section 6.1.1). Where nothing could tell the difference, the inlined
//! body works on the argument itself:
//!
//! ```glsl
//! void scale(inout float x, float k) { x *= k * k; }
//! scale(t, a + b);
//! // becomes
//! float k = a + b; t *= k * k;
//! ```

use super::definite_assignment::is_definitely_assigned;
use crate::ir::*;
use crate::optimize::effects::{AliasSet, Effects, MEMORY};
use crate::optimize::{Optimizer, tree};

/// Each argument is compared with each other, so a function with more parameters than this stays a function.
const MAX_PARAMETERS: usize = 64;

/// How an argument reaches its parameter.
#[derive(Clone, Copy, PartialEq)]
pub enum Passing {
    /// The parameter is a local, which is copied in, out, or both.
    Copy,
    /// The argument replaces each use of the parameter.
    InPlace,
}

impl Optimizer<'_> {
    /// How to pass each argument, if all can be.
    pub(super) fn plan_passing(&self, function: FunctionId, list: List<ExprId>) -> Option<Vec<Passing>> {
        let arguments = &self.shader.operands[list];
        if arguments.len() > MAX_PARAMETERS {
            return None;
        }
        (0..arguments.len()).map(|position| self.choose_passing(function, arguments, position)).collect()
    }

    fn choose_passing(&self, function: FunctionId, arguments: &[ExprId], position: usize) -> Option<Passing> {
        let shader = &*self.shader;
        let Function { ref parameters, body, .. } = shader.functions[function];
        let (parameter, argument) = (parameters[position], arguments[position]);
        let Variable { ty, ref qualifiers, .. } = shader.variables[parameter];
        let node = &shader.exprs[argument];
        let can_copy = tree::can_copy(shader, ty) && node.ty == ty;
        if can_copy && qualifiers.storage == Storage::In {
            return Some(Passing::Copy);
        }
        // What the body and the other arguments do, between the evaluation of this one and its last use.
        let mut others = self.effects.of_function(function);
        for other in (0..arguments.len()).filter(|&other| other != position) {
            others.writes |=
                self.effects_of(arguments[other]).writes | self.copied_out(parameters[other], arguments[other]);
        }
        // The call evaluates the lvalue once. Either way of passing evaluates it again, and must find the same one.
        let address = self.effects.of_address(shader, argument);
        if !address.is_pure() || address.reads & (others.writes | self.copied_out(parameter, argument)) != 0 {
            return None;
        }
        let classes = self.effects_of(argument).reads;
        let is_copy_unobservable = match qualifiers.storage {
            Storage::In => classes & others.writes == 0 && self.usage.variable(parameter).writes == 0,
            // In place, the body's writes land early, where other code or another invocation could see them.
            storage => {
                classes & (others.reads | others.writes | MEMORY) == 0
                    && (storage == Storage::InOut || is_definitely_assigned(shader, body?, parameter))
            }
        };
        let is_fixed_lvalue =
            tree::access_chain_root(shader, argument).is_some() || !can_copy && address == Effects::NONE;
        // A lookup has the precision of its sampler, so even a sampler cannot stand for a more precise parameter.
        let is_precise_enough = node.precision >= qualifiers.precision || !self.settings.has_precision;
        let can_substitute = node.ty == ty
            && !matches!(node.kind, ExprKind::Swizzle(..))
            // The argument would not carry the parameter's qualifier to the places where it is used.
            && !qualifiers.flags.intersects(Flags::NONUNIFORM);
        if is_copy_unobservable && is_fixed_lvalue && is_precise_enough && can_substitute {
            Some(Passing::InPlace)
        } else {
            can_copy.then_some(Passing::Copy)
        }
    }

    /// What is written when `parameter` is copied back to `argument`.
    fn copied_out(&self, parameter: VariableId, argument: ExprId) -> AliasSet {
        let is_input = self.shader.variables[parameter].qualifiers.storage == Storage::In;
        if is_input { 0 } else { self.effects.class_of_lvalue(self.shader, argument) }
    }

    /// The statements that go ahead of the function's body, and those that go after it.
    pub(super) fn pass_arguments(&mut self, function: FunctionId, list: List<ExprId>, body: BodyId) -> (Body, Body) {
        let plan = self.plan_passing(function, list).unwrap_or_default();
        let shader = &mut *self.shader;
        let (mut ahead, mut after, mut substitutions) = (Body::new(), Body::new(), Vec::new());
        for (index, passing) in plan.into_iter().enumerate() {
            let parameter = shader.functions[function].parameters[index];
            let argument = shader.operands.get(list, index);
            let storage = shader.variables[parameter].qualifiers.storage;
            if passing == Passing::InPlace {
                substitutions.push((parameter, argument));
                continue;
            }
            if storage != Storage::In {
                let (target, span) = (shader.copy_expr(argument), shader.exprs[argument].span);
                let mut at = shader.at(span);
                let value = at.variable(parameter);
                after.push(at.assign(target, value));
            }
            let initializer = if storage == Storage::Out { None } else { Some(argument) };
            ahead.push(shader.declare_local(parameter, initializer));
        }
        tree::substitute(shader, body, &substitutions);
        (ahead, after)
    }
}
