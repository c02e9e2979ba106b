//! Inlines each function that is called only once.
//!
//! ```glsl
//! float wave(float x) { float s = sin(x); return s * s; }
//! f(wave(a + b));
//! // becomes
//! float x = a + b; float wave; float s = sin(x); wave = s * s; f(wave);
//! ```
//!
//! The body goes ahead of the statement that holds the call, so the call must be evaluated whenever that statement is,
//! and must commute with what the statement evaluates before it. Callers come first, so each statement moves once.
//!
//! A function that only returns an expression is inlined at any number of calls, by `simplify::calls`.

mod arguments;
mod definite_assignment;
mod returns;

use super::Optimizer;
use super::effects::Effects;
use super::size::{NAME, SEPARATOR, TIGHTEST, type_size};
use super::tree::{self, MAX_BODY_DEPTH};
use crate::ir::*;

/// The most calls of one statement that a round inlines. After each, the statement is searched again.
const MAX_CALLS_IN_STATEMENT: usize = 32;

/// The size of a function's definition without its types, parameters and value.
const DEFINITION_SIZE: usize = " f(){return;}".len();
/// The size of a parameter without its type.
const PARAMETER_SIZE: usize = " x,".len();

impl Optimizer<'_> {
    /// Returns whether any call was inlined, in which case `usage` is out of date.
    pub(super) fn inline_calls(&mut self) -> bool {
        let order = self.usage.live_functions.clone();
        if !order.iter().any(|&function| self.is_called_once(function)) {
            return false;
        }
        for &function in &order {
            self.effects.summarize(self.shader, function);
        }
        let mut callers = Vec::new();
        for &function in order.iter().rev() {
            let Some(body) = self.shader.functions[function].body else { continue };
            // The body of a function that has itself been inlined is empty by now.
            if self.usage.function(function).callees.iter().any(|&callee| self.is_called_once(callee))
                && self.inline_in(body, 0)
            {
                self.is_dirty[function.index()] = true;
                callers.push(function);
            }
        }
        self.move_after_all_globals(&callers);
        !callers.is_empty()
    }

    /// Moves the definitions of `callers` to the end. With a prototype, a callee may be defined after its caller, and
    /// its inlined code may use globals that are declared between the two.
    fn move_after_all_globals(&mut self, callers: &[FunctionId]) {
        let (items, usage) = (&mut self.shader.items, &self.usage);
        let Some(first_prototype) = items.iter().position(|item| matches!(item, Item::Prototype(_))) else { return };
        let is_after_prototype = |&caller: &FunctionId| usage.function(caller).position > first_prototype;
        let moved: Vec<_> = callers.iter().copied().filter(is_after_prototype).collect();
        let mut is_redundant = vec![false; items.len()];
        for &caller in &moved {
            // A prototype stays behind for the functions that call it.
            let uses = usage.function(caller);
            items[uses.position] = Item::Prototype(caller);
            is_redundant[uses.position] = uses.has_prototype || self.shader.main == Some(caller);
        }
        let mut is_redundant = is_redundant.into_iter();
        items.retain(|_| is_redundant.next() == Some(false));
        items.extend(moved.into_iter().map(Item::Function));
    }

    fn is_called_once(&self, function: FunctionId) -> bool {
        let (uses, definition) = (self.usage.function(function), &self.shader.functions[function]);
        uses.calls.len() == 1
            && !uses.is_root
            && definition.body.is_some()
            && definition.qualifiers.flags.is_empty()
            && !self.held.has_function(function)
    }

    /// Inlines within `body`, which nests `depth` deep, and within what is inlined. Returns whether it changed.
    fn inline_in(&mut self, body: BodyId, depth: u32) -> bool {
        // A stack of the statements to come, each with how many of its calls have been inlined.
        let statements = std::mem::take(&mut self.shader.bodies[body]);
        let mut pending: Vec<_> = statements.into_iter().rev().map(|stmt| (stmt, 0)).collect();
        let (mut done, mut changed) = (Vec::with_capacity(pending.len()), false);
        while let Some((stmt, inlined)) = pending.pop() {
            // A loop's condition and step run many times, so nothing can be hoisted out of them.
            if inlined < MAX_CALLS_IN_STATEMENT
                && !matches!(stmt.kind, StmtKind::Loop(_) | StmtKind::Case(_))
                && let [Some(expr), _] = self.shader.statement_exprs(&stmt.kind)
                && let Some(call) = self.find_call(expr, &mut Effects::default(), depth)
            {
                for new in self.inline(call, stmt).into_iter().rev() {
                    pending.push((new, if new.kind == stmt.kind { inlined + 1 } else { 0 }));
                }
                changed = true;
                continue;
            }
            let inner = match stmt.kind {
                // `init` has room for only one statement.
                StmtKind::Loop(looped) => [Some(looped.body), None],
                kind => kind.bodies(),
            };
            for inner in inner.into_iter().flatten() {
                changed |= self.inline_in(inner, depth + 1);
            }
            done.push(stmt);
        }
        self.shader.bodies[body] = done;
        changed
    }

    /// The first call in `expr` that can be inlined. `before` gathers the effects of what the statement evaluates
    /// first.
    fn find_call(&self, expr: ExprId, before: &mut Effects, depth: u32) -> Option<ExprId> {
        let (shader, outside) = (&*self.shader, *before);
        let kind = &shader.exprs[expr].kind;
        for index in 0..kind.operands().count() {
            let operand = kind.operands().get(index, shader);
            if index == 0 && matches!(kind, ExprKind::Assign(None, ..)) {
                // The target is not read, and is written only after the call.
                *before |= self.effects.of_address(shader, operand);
            } else if kind.is_lazy_operand(index) || matches!(kind, ExprKind::Length(_)) {
                // The operand may not be evaluated, so a call cannot be hoisted out of it.
                *before |= self.effects_of(operand);
            } else if let Some(call) = self.find_call(operand, before, depth) {
                return Some(call);
            }
        }
        if let ExprKind::Call(function, list) = *kind
            && self.is_called_once(function)
            && !outside.conflicts(&self.effects_of(expr))
            && self.can_inline(function, list, depth)
        {
            return Some(expr);
        }
        *before |= self.effects.of_operation(shader, kind);
        None
    }

    fn can_inline(&self, function: FunctionId, arguments: List<ExprId>, depth: u32) -> bool {
        let shader = &*self.shader;
        let Function { body: Some(body), result, .. } = shader.functions[function] else { return false };
        depth + tree::body_depth(shader, &shader.bodies[body]) < MAX_BODY_DEPTH
            && returns::depth_without(shader, &shader.bodies[body], 0).is_some_and(|own| depth + own < MAX_BODY_DEPTH)
            && tree::can_copy(shader, result)
            && self.plan_passing(function, arguments).is_some()
    }

    /// The statements that take the place of `calling_stmt`, which holds `call`.
    fn inline(&mut self, call: ExprId, calling_stmt: Stmt) -> Body {
        let node = self.shader.exprs[call];
        let ExprKind::Call(function, arguments) = node.kind else { return vec![calling_stmt] };
        let Function { name, body: Some(body), .. } = self.shader.functions[function] else {
            return vec![calling_stmt];
        };
        let (mut statements, copies_out) = self.pass_arguments(function, arguments, body);
        let shader = &mut *self.shader;
        let result = (node.ty != Type::Void).then(|| shader.add_local(name, node));
        statements.extend(result.map(|result| shader.declare_local(result, None)));
        let own = std::mem::take(&mut shader.bodies[body]);
        statements.extend(returns::remove(shader, own, result));
        statements.extend(copies_out);
        match result {
            Some(result) => shader.exprs[call].kind = ExprKind::Variable(result),
            None if calling_stmt.kind == StmtKind::Expr(call) => return statements,
            None => {
                // A `void` call within an expression, as in `f(), x`, has to leave some operand behind.
                let nothing = shader.at(node.span).bool(false);
                shader.replace_expr(call, nothing);
            }
        }
        statements.push(calling_stmt);
        statements
    }

    /// The value that `function` returns, if that is all that it does and its calls are better replaced by it.
    pub(super) fn inline_expr_of(&self, function: FunctionId) -> Option<ExprId> {
        let (shader, uses) = (&*self.shader, self.usage.function(function));
        let Function { body, result, ref parameters, ref qualifiers, .. } = shader.functions[function];
        let [Stmt { kind: StmtKind::Return(Some(value)), .. }] = shader.bodies[body?][..] else { return None };
        // After a prototype, a call may come ahead of the globals that the value uses.
        if !self.settings.is_full || uses.is_root || uses.has_prototype || !qualifiers.flags.is_empty() {
            return None;
        }
        let is_plain_input = |&id: &VariableId| {
            let Variable { ty, ref qualifiers, .. } = shader.variables[id];
            qualifiers.storage == Storage::In
                && !qualifiers.flags.intersects(Flags::NONUNIFORM)
                && !matches!(ty, Type::Array(_))
        };
        if !parameters.iter().all(is_plain_input) {
            return None;
        }
        // The inlined expression needs parentheses at about half of the calls.
        let value_size = self.size(value) + self.brackets(value, TIGHTEST) / 2;
        let parameters_size: usize =
            parameters.iter().map(|&id| type_size(shader.variables[id].ty) + PARAMETER_SIZE).sum();
        let definition_size = type_size(result) + parameters_size + value_size + DEFINITION_SIZE;
        let call_size = "f(".len() + parameters.len().max(1) * (NAME + SEPARATOR);
        let calls = uses.calls.len();
        (calls * value_size <= definition_size + calls * call_size && self.is_pure(value)).then_some(value)
    }
}
