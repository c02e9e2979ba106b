//! Passes the arguments of a call that is being inlined.

use crate::ir::*;
use crate::optimize::assignment::is_always_set;
use crate::optimize::effects::{Effects, MEMORY};
use crate::optimize::{Optimizer, tree};

/// Each argument is compared with each other, so a function with more parameters than this stays a function.
const MAX_PARAMETERS: usize = 64;

/// How an argument reaches its parameter.
#[derive(Clone, Copy, PartialEq)]
pub enum Passing {
    /// The parameter is a local, which is copied in, out, or both.
    Copy,
    /// The argument stands wherever the parameter did.
    InPlace,
}

impl Optimizer<'_> {
    /// How to pass each argument, if all can be.
    pub(super) fn plan_passing(&self, function: FunctionId, list: List<ExprId>) -> Option<Vec<Passing>> {
        let shader = &*self.shader;
        let (arguments, call) = (&shader.operands[list], self.effects.of_function(function));
        if arguments.len() > MAX_PARAMETERS {
            return None;
        }
        let body = shader.functions[function].body?;
        let pairs = || shader.functions[function].parameters.iter().zip(arguments).enumerate();
        let is_output = |id: VariableId| shader.variables[id].qualifiers.storage != Storage::In;
        let plan = |(position, (&parameter, &argument)): (usize, (&VariableId, &ExprId))| {
            let (own, node) = (&shader.variables[parameter], &shader.exprs[argument]);
            let can_copy = tree::can_copy(shader, own.ty) && node.ty == own.ty;
            if can_copy && !is_output(parameter) {
                return Some(Passing::Copy);
            }
            // What the other arguments and the body do, between the evaluation of this one and its last use.
            let (mut others, mut other_outputs) = (call, 0);
            for (_, (&other, &value)) in pairs().filter(|pair| pair.0 != position) {
                others.writes |= self.effects_of(value).writes;
                other_outputs |= if is_output(other) { self.effects.place_of_target(shader, value) } else { 0 };
            }
            let address = self.effects.of_address(shader, argument);
            let place = self.effects_of(argument).reads;
            (address.is_pure()
                && address.reads & (others.writes | other_outputs | self.written_by(parameter, argument)) == 0)
                .then_some(())?;
            let is_undisturbed = match is_output(parameter) {
                true => {
                    place & (others.reads | others.writes | other_outputs | MEMORY) == 0
                        && (own.qualifiers.storage == Storage::InOut || is_always_set(shader, body, parameter))
                }
                false => place & (others.writes | other_outputs) == 0 && self.census.uses(parameter).writes == 0,
            };
            let is_path = tree::path_root(shader, argument).is_some() || !can_copy && address == Effects::NONE;
            let is_swizzle = matches!(node.kind, ExprKind::Swizzle(..));
            // The argument would not carry the parameter's qualifier to the places where it is used.
            let is_qualified = own.qualifiers.flags.intersects(Flags::NONUNIFORM);
            // A lookup has the precision of its sampler, so even a sampler cannot stand for a more precise parameter.
            let is_precise_enough = node.precision >= own.qualifiers.precision || !self.settings.has_precision;
            match is_undisturbed && is_precise_enough && is_path && node.ty == own.ty && !is_swizzle && !is_qualified {
                true => Some(Passing::InPlace),
                false => can_copy.then_some(Passing::Copy),
            }
        };
        pairs().map(plan).collect()
    }

    /// The places that returning writes through `parameter`.
    fn written_by(&self, parameter: VariableId, argument: ExprId) -> u128 {
        let is_input = self.shader.variables[parameter].qualifiers.storage == Storage::In;
        if is_input { 0 } else { self.effects.place_of_target(self.shader, argument) }
    }

    /// The statements that go ahead of the function's body, and those that go after it.
    pub(super) fn pass_arguments(&mut self, function: FunctionId, list: List<ExprId>, body: BodyId) -> (Body, Body) {
        let plan = self.plan_passing(function, list).unwrap_or_default();
        let shader = &mut *self.shader;
        let (mut ahead, mut after, mut paths) = (Body::new(), Body::new(), Vec::new());
        for (index, passing) in plan.into_iter().enumerate() {
            let (parameter, argument) =
                (shader.functions[function].parameters[index], shader.operands.get(list, index));
            let storage = shader.variables[parameter].qualifiers.storage;
            if passing == Passing::InPlace {
                paths.push((parameter, argument));
                continue;
            }
            if storage != Storage::In {
                let (target, span) = (shader.copy_expr(argument), shader.exprs[argument].span);
                let mut at = shader.at(span);
                let value = at.variable(parameter);
                after.push(at.assign(target, value));
            }
            ahead.push(shader.declare_local(parameter, Some(argument).filter(|_| storage != Storage::Out)));
        }
        tree::substitute(shader, body, &paths);
        (ahead, after)
    }
}
