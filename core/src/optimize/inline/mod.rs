//! Puts the body of a function in the place of its only call.
//!
//! The body goes ahead of the statement that holds the call, so the call must be evaluated whenever that statement is,
//! and must commute with what the statement evaluates before it. Callers come first, so each statement moves once.

mod parameters;
mod returns;

use super::Optimizer;
use super::effects::Effects;
use super::size::type_size;
use super::tree::{self, MAX_BODY_DEPTH};
use crate::ir::*;

impl Optimizer<'_> {
    /// Tells whether any call was inlined, in which case the census is out of date.
    pub(super) fn inline_calls(&mut self) -> bool {
        let order = self.census.order.clone();
        if !order.iter().any(|&function| self.is_called_once(function)) {
            return false;
        }
        order.iter().for_each(|&function| self.effects.summarize(self.shader, function));
        let mut changed = false;
        for &function in order.iter().rev() {
            let Some(body) = self.shader.functions[function].body else { continue };
            // It has no statements if it has itself been inlined.
            if self.census.callers(function).callees.iter().any(|&callee| self.is_called_once(callee))
                && self.inline_in(body, 0)
            {
                (self.is_dirty[function.index()], changed) = (true, true);
                self.move_after_all_globals(function);
            }
        }
        changed
    }

    /// What is inlined may mention anything that its own function could, and that may be defined later.
    fn move_after_all_globals(&mut self, function: FunctionId) {
        let items = &mut self.shader.items;
        let Some(position) = items.iter().position(|&item| item == Item::Function(function)) else { return };
        if items[..position].iter().any(|item| matches!(item, Item::Prototype(_))) {
            items[position] = Item::Prototype(function);
            if items[..position].contains(&Item::Prototype(function)) || self.shader.main == Some(function) {
                items.remove(position);
            }
            items.push(Item::Function(function));
        }
    }

    fn is_called_once(&self, function: FunctionId) -> bool {
        let (callers, definition) = (self.census.callers(function), &self.shader.functions[function]);
        callers.calls.len() == 1
            && !callers.is_root
            && definition.body.is_some()
            && definition.qualifiers.flags.is_empty()
    }

    fn inline_in(&mut self, body: BodyId, depth: u32) -> bool {
        let mut pending = std::mem::take(&mut self.shader.bodies[body]);
        pending.reverse();
        let (mut done, mut changed) = (Vec::with_capacity(pending.len()), false);
        while let Some(stmt) = pending.pop() {
            let eager = match stmt.kind {
                StmtKind::Loop(_) | StmtKind::Case(_) => None,
                _ => self.shader.statement_exprs(&stmt.kind)[0],
            };
            if let Some(call) = eager.and_then(|expr| self.find_call(expr, &mut { Effects::NONE }, depth)) {
                pending.extend(self.inline(call, stmt).into_iter().rev());
                changed = true;
                continue;
            }
            let inner = if let StmtKind::Loop(it) = stmt.kind { [Some(it.body), None] } else { stmt.kind.bodies() };
            for inner in inner.into_iter().flatten() {
                changed |= self.inline_in(inner, depth + 1);
            }
            done.push(stmt);
        }
        self.shader.bodies[body] = done;
        changed
    }

    /// The first call in `expr` that can be inlined, given the effects of what is evaluated `before`.
    fn find_call(&self, expr: ExprId, before: &mut Effects, depth: u32) -> Option<ExprId> {
        let (shader, outside) = (&*self.shader, *before);
        let kind = &shader.exprs[expr].kind;
        for index in 0..kind.operands().count() {
            let operand = kind.operands().get(index, shader);
            match kind {
                ExprKind::Assign(None, ..) if index == 0 => *before |= self.effects.of_address(shader, operand),
                _ if tree::is_lazy(kind, index) || matches!(kind, ExprKind::Length(_)) => {
                    *before |= self.effects_of(operand)
                }
                _ if let Some(call) = self.find_call(operand, before, depth) => return Some(call),
                _ => {}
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
        returns::depth_without(shader, &shader.bodies[body], 0).is_some_and(|own| depth + own < MAX_BODY_DEPTH)
            && tree::can_copy(shader, result)
            && self.plan_passing(function, arguments).is_some()
    }

    /// The statements that take the place of `host`, which holds `call`.
    fn inline(&mut self, call: ExprId, host: Stmt) -> Body {
        let node = self.shader.exprs[call];
        let ExprKind::Call(function, arguments) = node.kind else { return vec![host] };
        let Function { name, body: Some(body), .. } = self.shader.functions[function] else { return vec![host] };
        let (mut statements, copies_out) = self.pass_arguments(function, arguments, body);
        let shader = &mut *self.shader;
        let result = (node.ty != Type::Void).then(|| tree::add_local(shader, name, node));
        statements.extend(result.map(|result| tree::declaration(shader, result, None)));
        let own = std::mem::take(&mut shader.bodies[body]);
        statements.extend(returns::remove(shader, own, result));
        statements.extend(copies_out);
        match result {
            Some(result) => shader.exprs[call].kind = ExprKind::Variable(result),
            None if host.kind == StmtKind::Expr(call) => return statements,
            None => {
                let nothing = shader.at(node.span).bool(false);
                shader.replace_expr(call, nothing);
            }
        }
        statements.push(host);
        statements
    }

    /// The value that `function` returns, if that is all that it does and its calls are better replaced by it.
    pub(super) fn template_of(&self, function: FunctionId) -> Option<ExprId> {
        let (shader, callers) = (&*self.shader, self.census.callers(function));
        let Function { body, result, ref parameters, ref qualifiers, .. } = shader.functions[function];
        let [Stmt { kind: StmtKind::Return(Some(value)), .. }] = shader.bodies[body?][..] else { return None };
        let is_plain = |&id: &VariableId| {
            let own = &shader.variables[id].qualifiers;
            own.storage == Storage::In
                && !own.flags.any(Flags::NONUNIFORM)
                && !matches!(shader.variables[id].ty, Type::Array(_))
        };
        let has_prototype = || shader.items.contains(&Item::Prototype(function));
        if !self.settings.is_full || callers.is_root || !qualifiers.flags.is_empty() || !parameters.iter().all(is_plain)
        {
            return None;
        }
        let (calls, size) = (callers.calls.len(), self.size(value) + self.brackets(value, u8::MAX) / 2);
        let header: usize = parameters.iter().map(|&id| type_size(shader.variables[id].ty) + 3).sum();
        let (definition, call) =
            (type_size(result) + header + size + "f(){return;}".len() + 1, 2 + 2 * parameters.len().max(1));
        (calls * size <= definition + calls * call && self.is_pure(value) && !has_prototype()).then_some(value)
    }
}
