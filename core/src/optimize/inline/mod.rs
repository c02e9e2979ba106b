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

/// The most calls of one statement that a round inlines. After each, the statement is searched again.
const MAX_CALLS_IN_STATEMENT: usize = 32;

impl Optimizer<'_> {
    /// Tells whether any call was inlined, in which case the census is out of date.
    pub(super) fn inline_calls(&mut self) -> bool {
        let order = self.census.order.clone();
        if !order.iter().any(|&function| self.is_called_once(function)) {
            return false;
        }
        order.iter().for_each(|&function| self.effects.summarize(self.shader, function));
        let mut hosts = Vec::new();
        for &function in order.iter().rev() {
            let Some(body) = self.shader.functions[function].body else { continue };
            // It has no statements if it has itself been inlined.
            if self.census.callers(function).callees.iter().any(|&callee| self.is_called_once(callee))
                && self.inline_in(body, 0)
            {
                self.is_dirty[function.index()] = true;
                hosts.push(function);
            }
        }
        self.move_after_all_globals(&hosts);
        !hosts.is_empty()
    }

    /// What is inlined may mention anything that its own function could. After a prototype, that may be defined later.
    fn move_after_all_globals(&mut self, hosts: &[FunctionId]) {
        let (items, census) = (&mut self.shader.items, &self.census);
        let Some(first_prototype) = items.iter().position(|item| matches!(item, Item::Prototype(_))) else { return };
        let moved =
            Vec::from_iter(hosts.iter().copied().filter(|&host| census.callers(host).position > first_prototype));
        let mut is_gone = vec![false; items.len()];
        for &host in &moved {
            let callers = census.callers(host);
            items[callers.position] = Item::Prototype(host);
            is_gone[callers.position] = callers.has_prototype || self.shader.main == Some(host);
        }
        let mut is_gone = is_gone.into_iter();
        items.retain(|_| is_gone.next() == Some(false));
        items.extend(moved.into_iter().map(Item::Function));
    }

    fn is_called_once(&self, function: FunctionId) -> bool {
        let (callers, definition) = (self.census.callers(function), &self.shader.functions[function]);
        callers.calls.len() == 1
            && !callers.is_root
            && definition.body.is_some()
            && definition.qualifiers.flags.is_empty()
    }

    fn inline_in(&mut self, body: BodyId, depth: u32) -> bool {
        // Each statement comes with how many of its calls have been inlined.
        let mut pending =
            Vec::from_iter(std::mem::take(&mut self.shader.bodies[body]).into_iter().rev().map(|stmt| (stmt, 0)));
        let (mut done, mut changed) = (Vec::with_capacity(pending.len()), false);
        while let Some((stmt, inlined)) = pending.pop() {
            let eager = match stmt.kind {
                _ if inlined == MAX_CALLS_IN_STATEMENT => None,
                StmtKind::Loop(_) | StmtKind::Case(_) => None,
                _ => self.shader.statement_exprs(&stmt.kind)[0],
            };
            if let Some(call) = eager.and_then(|expr| self.find_call(expr, &mut { Effects::NONE }, depth)) {
                let statements = self.inline(call, stmt).into_iter().rev();
                pending.extend(statements.map(|new| (new, if new.kind == stmt.kind { inlined + 1 } else { 0 })));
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
                _ if kind.is_lazy_operand(index) || matches!(kind, ExprKind::Length(_)) => {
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
        depth + tree::body_depth(shader, &shader.bodies[body]) < MAX_BODY_DEPTH
            && returns::depth_without(shader, &shader.bodies[body], 0).is_some_and(|own| depth + own < MAX_BODY_DEPTH)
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
        let result = (node.ty != Type::Void).then(|| shader.add_local(name, node));
        statements.extend(result.map(|result| shader.declare_local(result, None)));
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
                && !own.flags.intersects(Flags::NONUNIFORM)
                && !matches!(shader.variables[id].ty, Type::Array(_))
        };
        if !self.settings.is_full || callers.is_root || !qualifiers.flags.is_empty() || !parameters.iter().all(is_plain)
        {
            return None;
        }
        let (calls, size) = (callers.calls.len(), self.size(value) + self.brackets(value, u8::MAX) / 2);
        let header: usize = parameters.iter().map(|&id| type_size(shader.variables[id].ty) + 3).sum();
        let (definition, call) =
            (type_size(result) + header + size + "f(){return;}".len() + 1, 2 + 2 * parameters.len().max(1));
        (calls * size <= definition + calls * call && self.is_pure(value) && !callers.has_prototype).then_some(value)
    }
}
