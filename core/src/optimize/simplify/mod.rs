//! The one forward walk of a function. On the way down it puts values in the place of variables; on the way up it
//! applies the peephole rules to expressions, and then the rules for control flow to statements.

mod algebra;
mod branches;
mod expand;
mod loops;
mod propagate;
mod statements;
mod vectors;

use std::ops::{Deref, DerefMut};

use super::effects::{CONTROL, Clock, Effects};
use super::precision::{self, ANY, Floor};
use super::{Optimizer, tree};
use crate::ir::eval::{Mode, evaluate};
use crate::ir::*;
use propagate::Definition;
use statements::Exit;

/// Where the walk is.
#[derive(Clone, Copy, Default)]
struct Position {
    /// How many conditions decide whether it is reached, within expressions too.
    branches: u32,
    loops: u32,
    expr_depth: u32,
    body_depth: u32,
    /// The operand of a `!` or the condition of a `discard`, which must not turn into `a && b`.
    no_conjunction: Option<ExprId>,
}

struct Simplifier<'s, 'a> {
    optimizer: &'s mut Optimizer<'a>,
    /// The value of each local that keeps its first one, by its position in the index.
    definitions: Vec<Option<Definition>>,
    clock: Clock,
    /// Twice the number of statements so far. A statement's last store happens at the odd time after it.
    time: u32,
    /// The effects of the whole expression that is being walked, but for its last store.
    host: Effects,
    at: Position,
    changed: bool,
}

impl<'a> Deref for Simplifier<'_, 'a> {
    type Target = Optimizer<'a>;

    #[inline(always)]
    fn deref(&self) -> &Optimizer<'a> {
        self.optimizer
    }
}

impl DerefMut for Simplifier<'_, '_> {
    #[inline(always)]
    fn deref_mut(&mut self) -> &mut Self::Target {
        self.optimizer
    }
}

impl Optimizer<'_> {
    /// Simplifies the body of the indexed function.
    pub(super) fn simplify(&mut self, body: BodyId) -> bool {
        let mut simplifier = Simplifier::new(self);
        simplifier.body(body, Exit::Return);
        simplifier.changed
    }

    /// Simplifies the initializers of the live globals, in order.
    pub(super) fn simplify_globals(&mut self) {
        // A `shared` variable takes `{}` and no other way to write zero.
        let globals = self
            .shader
            .globals()
            .map(|id| &self.shader.variables[id])
            .filter(|it| it.qualifiers.storage != Storage::Shared);
        let values: Vec<_> = globals.filter_map(|variable| variable.initializer).collect();
        let mut simplifier = Simplifier::new(self);
        values.into_iter().for_each(|value| simplifier.expr(value, ANY));
    }
}

impl<'s, 'a> Simplifier<'s, 'a> {
    fn new(optimizer: &'s mut Optimizer<'a>) -> Self {
        let definitions = vec![None; optimizer.mentions.locals.len()];
        let (clock, host, at) = (Clock::new(), Effects::NONE, Position::default());
        Simplifier { optimizer, definitions, clock, time: 0, host, at, changed: false }
    }

    /// Simplifies a body, whose end leads to `exit`.
    fn body(&mut self, body: BodyId, exit: Exit) {
        let old = self.take_flattened(body);
        let mut new = Vec::with_capacity(old.len());
        let mut index = 0;
        while index < old.len() {
            let mut stmt = old[index];
            index += 1;
            self.statement(&mut stmt.kind, if index == old.len() { exit } else { Exit::Next });
            self.push(&mut new, stmt);
        }
        self.finish_body(&mut new, exit);
        self.shader.bodies[body] = new;
    }

    /// Takes the statements of `body`, with a last `if (a) return x; else if (b) ...` as a row of `if`s.
    fn take_flattened(&mut self, body: BodyId) -> Body {
        let mut statements = std::mem::take(&mut self.shader.bodies[body]);
        while self.settings.is_full
            && let Some(StmtKind::If { then, otherwise, hint: None, .. }) = statements.last().map(|last| last.kind)
            && let [Stmt { kind: StmtKind::If { .. }, .. }] = self.shader.bodies[otherwise][..]
            && let Some(StmtKind::Return(Some(_))) = self.shader.bodies[then].last().map(|last| last.kind)
        {
            statements.append(&mut self.shader.bodies[otherwise]);
            self.changed = true;
        }
        statements
    }

    fn branch(&mut self, body: BodyId, exit: Exit) {
        let outer = self.at;
        self.at.branches += 1;
        self.at.body_depth += 1;
        self.body(body, exit);
        self.at = outer;
    }

    fn statement(&mut self, kind: &mut StmtKind, exit: Exit) {
        self.time += 2;
        match *kind {
            StmtKind::Expr(expr) | StmtKind::Case(Some(expr)) => self.whole(expr),
            StmtKind::Declare(variable) => self.declare(variable),
            StmtKind::Block(body) => self.body(body, exit),
            StmtKind::If { condition, then, otherwise, .. } => {
                let discards = [then, otherwise].iter().any(|&body| self.discards(&self.shader.bodies[body]));
                self.at.no_conjunction = discards.then_some(condition);
                self.whole(condition);
                self.branch(then, exit);
                self.branch(otherwise, exit);
            }
            StmtKind::Switch { selector, body, .. } => {
                self.whole(selector);
                // The last `break` stays: ANGLE's Direct3D back end needs it.
                self.branch(body, Exit::Next);
            }
            StmtKind::Loop(it) => self.repeat(it, kind),
            StmtKind::Return(Some(value)) => self.whole(value),
            _ => {}
        }
        if !matches!(kind, StmtKind::Expr(_) | StmtKind::Declare(_)) && kind.bodies()[0].is_none() {
            self.clock.record(CONTROL, self.time + 1);
        }
    }

    fn repeat(&mut self, it: Loop, kind: &StmtKind) {
        self.body(it.init, Exit::Next);
        // What the loop writes anywhere, it may have written before any point within it.
        self.time += 2;
        let written = self.effects.of_statement(self.shader, kind).writes;
        self.clock.record(written, self.time);
        let outer = self.at;
        self.at.loops += 1;
        self.at.branches += 1;
        [it.condition, it.step].into_iter().flatten().for_each(|expr| self.whole(expr));
        self.branch(it.body, Exit::Continue);
        self.at = outer;
    }

    /// Simplifies an expression that is not part of another. Drivers differ on the order of operands, so its writes
    /// count as coming before all its reads; only the last store is known to come after.
    fn whole(&mut self, expr: ExprId) {
        let (early, last) = self.effects.in_steps(self.shader, expr);
        self.clock.record(early.writes, self.time);
        self.host = early;
        self.expr(expr, ANY);
        self.clock.record(last, self.time + 1);
    }

    fn expr(&mut self, expr: ExprId, floor: Floor) {
        let node = self.optimizer.shader.exprs[expr];
        match node.kind {
            ExprKind::Constant(_) => return,
            ExprKind::Variable(variable) => return self.read(expr, variable, floor),
            ExprKind::Length(_) => {
                self.fold(expr);
                return;
            }
            _ => {}
        }
        let (operands, outer, has_precision) = (node.kind.operands(), self.at, self.optimizer.settings.has_precision);
        let bans_conjunctions = match node.kind {
            ExprKind::Unary(UnaryOp::Not, _) => true,
            // `b == true` is about to become `b`.
            ExprKind::Binary(_, a, b) => {
                outer.no_conjunction == Some(expr)
                    && (tree::is_constant(self.shader, a) || tree::is_constant(self.shader, b))
            }
            _ => false,
        };
        let (mut index, mut is_constant) = (0, true);
        while index < operands.count() {
            let operand = operands.get(index, self.optimizer.shader);
            self.at.expr_depth = outer.expr_depth + 1;
            self.at.no_conjunction = if bans_conjunctions { Some(operand) } else { None };
            self.at.branches = outer.branches + node.kind.is_lazy_operand(index) as u32;
            self.expr(operand, if has_precision { precision::floor(self.shader, &node, index, floor) } else { ANY });
            is_constant &= tree::is_constant(self.optimizer.shader, operand);
            index += 1;
        }
        self.at = outer;
        if has_precision {
            precision::pass_up(self.shader, expr);
        }
        if !(is_constant && self.fold(expr)) {
            self.peephole(expr, floor);
        }
    }

    /// Applies the rules to a node whose operands are simple already.
    fn peephole(&mut self, expr: ExprId, floor: Floor) {
        while let Some(new) = self.rule(expr, floor)
            && self.replace(expr, new, floor)
        {}
    }

    /// What `expr` should become, if a rule applies.
    fn rule(&mut self, expr: ExprId, floor: Floor) -> Option<Expr> {
        let node = self.optimizer.shader.exprs[expr];
        match node.kind {
            ExprKind::Select(condition, a, b) => self.select(node, condition, a, b),
            ExprKind::Binary(op @ (BinaryOp::And | BinaryOp::Or), a, b) => self.logical(op, a, b),
            ExprKind::Index(base, index) => self.index(expr, base, index),
            ExprKind::Member(base, index) => self.part(expr, base, index as usize),
            _ if !self.optimizer.settings.is_full => None,
            ExprKind::Unary(op, operand) => self.unary(node, op, operand),
            ExprKind::Binary(op, a, b) => self.binary(node, op, a, b),
            ExprKind::Assign(Some(op), target, value) => self.update(node, op, target, value),
            ExprKind::Sequence(first, second) => self.sequence(first, second),
            ExprKind::Swizzle(base, swizzle) => self.swizzle(node, base, swizzle),
            ExprKind::Construct(list) => self.construct(node, list),
            ExprKind::Builtin(builtin, list) => self.builtin(node, builtin, list),
            ExprKind::Call(function, list) => self.expand(function, list, floor),
            _ => None,
        }
    }

    /// Makes `expr` be `new`, unless that would lower a precision or give a form that drivers get wrong.
    fn replace(&mut self, expr: ExprId, new: Expr, floor: Floor) -> bool {
        let old = &self.shader.exprs[expr];
        if tree::is_conjunction(&new) && !tree::is_conjunction(old) && self.at.no_conjunction == Some(expr) {
            return false;
        }
        if self.settings.has_precision && old.precision.is_some() && self.shader.takes_precision_of_consumer(&new) {
            return false;
        }
        let Some(new) = precision::stand_in(old, new, floor) else { return false };
        self.shader.exprs[expr] = new;
        self.changed = true;
        true
    }

    /// The constant that `expr` is, if it has a value that the language defines and a type that has literals.
    fn value(&mut self, expr: ExprId) -> Option<Expr> {
        let node = self.shader.exprs[expr];
        let is_unspellable = |ty: Type| !matches!(ty, Type::Array(_) | Type::Struct(_)) && !tree::is_numeric(ty);
        (!self.shader.type_contains(node.ty, &is_unspellable)).then_some(())?;
        let numbers = evaluate(self.shader, expr, Mode::Exact)?;
        Some(Expr { kind: ExprKind::Constant(self.shader.numbers.add(&numbers)), ..node })
    }

    fn fold(&mut self, expr: ExprId) -> bool {
        self.value(expr).is_some_and(|value| self.replace(expr, value, ANY))
    }

    /// Adds a node whose operands are simple already, and simplifies it.
    fn add_simple(&mut self, node: Expr) -> ExprId {
        let expr = self.shader.exprs.add(node);
        let operands = node.kind.operands();
        let is_constant =
            (0..operands.count()).all(|index| tree::is_constant(self.shader, operands.get(index, self.shader)));
        if !(is_constant && self.fold(expr)) {
            self.peephole(expr, if self.settings.has_precision { None } else { ANY });
        }
        expr
    }

    /// `!condition`, simplified, unless that would be `!(a && b)`.
    fn negation(&mut self, condition: ExprId) -> Option<ExprId> {
        let node = self.shader.exprs[condition];
        if tree::is_conjunction(&node) {
            return None;
        }
        Some(self.add_simple(Expr { kind: ExprKind::Unary(UnaryOp::Not, condition), ..node }))
    }
}
