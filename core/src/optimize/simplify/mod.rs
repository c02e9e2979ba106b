//! The simplifier: one forward walk of a function. On the way down it propagates values into the uses of variables; on
//! the way up it folds constants and applies the peephole rules to expressions, and then the rules for control flow to
//! statements.
//!
//! ```glsl
//! float k = 2.0; f(a * (k + 1.0)); if (k < 0.0) g(a);
//! // becomes
//! f(a * 3.0);
//! ```
//!
//! A rule for an expression returns the node that is to replace it, or `None` if it does not apply. `apply_rule` lists
//! them, and `replace` makes the checks that they all share.

mod algebra;
mod branches;
mod calls;
mod loops;
mod propagate;
mod selections;
mod statements;
mod stores;
mod vectorize;
mod vectors;
mod zeros;

use std::ops::{Deref, DerefMut};

use super::effects::{CONTROL, Effects, LastWrites, TICKS_PER_STATEMENT};
use super::precision::{self, ContextPrecision, UNCONSTRAINED};
use super::{Optimizer, tree};
use crate::ir::eval::{Mode, evaluate};
use crate::ir::*;
/// What surrounds the walk's position.
#[derive(Clone, Copy, Default)]
struct Nesting {
    /// How many conditions decide whether it is reached, within expressions too.
    branches: u32,
    loops: u32,
    expr_depth: u32,
    body_depth: u32,
    /// The operand of a `!` or the condition of a `discard`, which must not turn into `a && b`.
    no_conjunction: Option<ExprId>,
}

/// The initializer of a local that nothing else writes, and where it was evaluated.
#[derive(Clone, Copy)]
struct Definition {
    value: ExprId,
    effects: Effects,
    /// Whether it costs nothing to evaluate, and so may be repeated.
    is_free: bool,
    time: u32,
    branches: u32,
    loops: u32,
}

/// The jump that running off the end of a body is the same as.
#[derive(Clone, Copy, PartialEq)]
enum ImplicitJump {
    /// More statements follow.
    None,
    Return,
    Continue,
}

impl ImplicitJump {
    fn is(self, kind: &StmtKind) -> bool {
        matches!((self, kind), (Self::Return, StmtKind::Return(None)) | (Self::Continue, StmtKind::Continue))
    }
}

/// The state of the walk. It dereferences to the optimizer, for the shader and the analyses.
struct Simplifier<'s, 'a> {
    optimizer: &'s mut Optimizer<'a>,
    /// The values to propagate, by the position of their locals in `def_use`.
    definitions: Vec<Option<Definition>>,
    last_writes: LastWrites,
    /// That of the current statement.
    time: u32,
    /// The effects of the full expression that is being walked, without its final store.
    full_expr_effects: Effects,
    nesting: Nesting,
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
    fn deref_mut(&mut self) -> &mut Self::Target {
        self.optimizer
    }
}

impl Optimizer<'_> {
    /// Simplifies the body of the current function, and returns whether it changed.
    pub(super) fn simplify(&mut self, body: BodyId) -> bool {
        let mut simplifier = Simplifier::new(self);
        simplifier.body(body, ImplicitJump::Return);
        simplifier.changed
    }

    /// Simplifies the initializers of the live globals, in order.
    pub(super) fn simplify_globals(&mut self) {
        let mut values = Vec::new();
        for id in self.shader.globals() {
            let variable = &self.shader.variables[id];
            // A `shared` variable takes `{}` and no other way to write zero.
            if variable.qualifiers.storage != Storage::Shared {
                values.extend(variable.initializer);
            }
        }
        let mut simplifier = Simplifier::new(self);
        for value in values {
            simplifier.expr(value, UNCONSTRAINED);
        }
    }
}

impl<'s, 'a> Simplifier<'s, 'a> {
    fn new(optimizer: &'s mut Optimizer<'a>) -> Self {
        Simplifier {
            definitions: vec![None; optimizer.def_use.locals.len()],
            optimizer,
            last_writes: LastWrites::new(),
            time: 0,
            full_expr_effects: Effects::NONE,
            nesting: Nesting::default(),
            changed: false,
        }
    }

    #[inline(always)]
    fn node(&self, expr: ExprId) -> Expr {
        self.shader.exprs[expr]
    }

    /// Simplifies a body, whose end leads to `exit`.
    fn body(&mut self, body: BodyId, exit: ImplicitJump) {
        let old = self.take_flattened(body);
        let mut new = Vec::with_capacity(old.len());
        for (index, &stmt) in old.iter().enumerate() {
            let is_last = index + 1 == old.len();
            let is_full = self.settings.is_full;
            let is_held = is_full && self.nesting.body_depth == 0 && self.held.has_statement(self.shader, &stmt.kind);
            self.settings.is_full &= !is_held;
            self.statement(&stmt.kind, if is_last { exit } else { ImplicitJump::None });
            self.push(&mut new, stmt);
            self.settings.is_full = is_full;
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

    fn branch(&mut self, body: BodyId, exit: ImplicitJump) {
        let outer = self.nesting;
        self.nesting.branches += 1;
        self.nesting.body_depth += 1;
        self.body(body, exit);
        self.nesting = outer;
    }

    /// Simplifies the expressions and bodies within a statement.
    fn statement(&mut self, kind: &StmtKind, exit: ImplicitJump) {
        self.time += TICKS_PER_STATEMENT;
        match *kind {
            StmtKind::Expr(expr) | StmtKind::Case(Some(expr)) => self.full_expr(expr),
            StmtKind::Declare(variable) => self.declare(variable),
            StmtKind::Block(body) => self.body(body, exit),
            StmtKind::If { condition, then, otherwise, .. } => {
                let discards = [then, otherwise].iter().any(|&body| self.discards(&self.shader.bodies[body]));
                self.nesting.no_conjunction = discards.then_some(condition);
                self.full_expr(condition);
                self.branch(then, exit);
                self.branch(otherwise, exit);
            }
            StmtKind::Switch { selector, body, .. } => {
                self.full_expr(selector);
                // The last `break` stays: ANGLE's Direct3D back end needs it.
                self.branch(body, ImplicitJump::None);
            }
            StmtKind::Loop(looped) => self.loop_statement(looped, kind),
            StmtKind::Return(Some(value)) => self.full_expr(value),
            _ => {}
        }
        // After one of these, other invocations may be running together, so a derivative must not move past it.
        let is_jump_or_label = !matches!(kind, StmtKind::Expr(_) | StmtKind::Declare(_)) && kind.bodies()[0].is_none();
        if is_jump_or_label {
            self.last_writes.record(CONTROL, self.time + 1);
        }
    }

    fn loop_statement(&mut self, looped: Loop, kind: &StmtKind) {
        self.body(looped.init, ImplicitJump::None);
        // What the loop writes anywhere, it may have written before any point within it.
        self.time += TICKS_PER_STATEMENT;
        let written = self.effects.of_statement(self.shader, kind).writes;
        self.last_writes.record(written, self.time);
        let outer = self.nesting;
        self.nesting.loops += 1;
        self.nesting.branches += 1;
        for expr in [looped.condition, looped.step].into_iter().flatten() {
            self.full_expr(expr);
        }
        self.branch(looped.body, ImplicitJump::Continue);
        self.nesting = outer;
    }

    /// Simplifies an expression that is not part of another. Drivers differ on the order of operands, so its writes
    /// count as coming before all its reads; only the last store is known to come after.
    fn full_expr(&mut self, expr: ExprId) {
        let (early, last) = self.effects.split_final_store(self.shader, expr);
        self.last_writes.record(early.writes, self.time);
        self.full_expr_effects = early;
        self.expr(expr, UNCONSTRAINED);
        self.last_writes.record(last, self.time + 1);
    }

    fn expr(&mut self, expr: ExprId, context: ContextPrecision) {
        let node = self.shader.exprs[expr];
        match node.kind {
            ExprKind::Constant(_) => return,
            ExprKind::Variable(variable) => return self.propagate(expr, variable, context),
            // Its operand is not evaluated, so nothing may be propagated into it.
            ExprKind::Length(_) => {
                self.fold(expr);
                return;
            }
            _ => {}
        }
        let (operands, outer) = (node.kind.operands(), self.nesting);
        let has_precision = self.settings.has_precision;
        let bans_conjunctions = match node.kind {
            ExprKind::Unary(UnaryOp::Not, _) => true,
            // `b == true` is about to become `b`.
            ExprKind::Binary(_, a, b) => {
                outer.no_conjunction == Some(expr)
                    && (tree::is_constant(self.shader, a) || tree::is_constant(self.shader, b))
            }
            _ => false,
        };
        let mut all_constant = true;
        for index in 0..operands.count() {
            let operand = operands.get(index, self.shader);
            // Most operands are leaves that stay as they are, and need no context.
            match self.shader.exprs[operand].kind {
                ExprKind::Constant(_) => continue,
                ExprKind::Variable(variable) if !self.may_propagate(variable) => {
                    all_constant = false;
                    continue;
                }
                _ => {}
            }
            self.nesting.expr_depth = outer.expr_depth + 1;
            self.nesting.no_conjunction = if bans_conjunctions { Some(operand) } else { None };
            self.nesting.branches = outer.branches + u32::from(node.kind.is_lazy_operand(index));
            let operand_context = if has_precision {
                precision::operand_context(self.shader, &node, index, context)
            } else {
                UNCONSTRAINED
            };
            self.expr(operand, operand_context);
            all_constant &= tree::is_constant(self.shader, operand);
        }
        self.nesting = outer;
        if has_precision {
            precision::inherit_from_operand(self.shader, expr);
        }
        if !(all_constant && self.fold(expr)) {
            self.peephole(expr, context);
            self.shed_brackets(expr);
        }
    }

    /// Applies the rules to a node whose operands are simple already.
    fn peephole(&mut self, expr: ExprId, context: ContextPrecision) {
        while let Some(new) = self.apply_rule(expr, context)
            && self.replace(expr, new, context)
        {}
    }

    /// What `expr` should become, if a rule applies.
    fn apply_rule(&mut self, expr: ExprId, context: ContextPrecision) -> Option<Expr> {
        let node = self.shader.exprs[expr];
        match node.kind {
            ExprKind::Select(condition, a, b) => {
                self.select(node, condition, a, b).or_else(|| self.inline_arm(node, context))
            }
            ExprKind::Binary(op @ (BinaryOp::And | BinaryOp::Or), a, b) => self.logical(op, a, b),
            ExprKind::Index(base, index) => self.index(expr, base, index),
            ExprKind::Member(base, index) => self.part(expr, base, index as usize),
            // The rules above are part of constant folding. The rest are for the full level.
            _ if !self.settings.is_full => None,
            ExprKind::Unary(op, operand) => self.unary(node, op, operand),
            ExprKind::Binary(op, a, b) => self.binary(node, op, a, b),
            ExprKind::Assign(Some(op), target, value) => self.compound_assignment(node, op, target, value),
            ExprKind::Sequence(first, second) => self.sequence(first, second),
            ExprKind::Swizzle(base, swizzle) => self.swizzle(node, base, swizzle),
            ExprKind::Construct(list) => self.construct(node, list).or_else(|| self.vectorize(node, list)),
            ExprKind::Builtin(builtin, list) => self.builtin(node, builtin, list),
            ExprKind::Call(function, list) => self.inline_expression(function, list, context),
            _ => None,
        }
    }

    /// Makes `expr` be `new`, unless that would lower a precision or give a form that drivers get wrong.
    fn replace(&mut self, expr: ExprId, new: Expr, context: ContextPrecision) -> bool {
        let old = &self.shader.exprs[expr];
        if tree::is_conjunction(&new) && !tree::is_conjunction(old) && self.nesting.no_conjunction == Some(expr) {
            return false;
        }
        // Arithmetic with no precision of its own would take that of its new consumer, which may be lower.
        if self.settings.has_precision && old.precision.is_some() && self.shader.takes_precision_of_consumer(&new) {
            return false;
        }
        let Some(new) = precision::replacement(self.shader, old, new, context) else { return false };
        self.shader.exprs[expr] = new;
        self.changed = true;
        true
    }

    /// The constant that `expr` is, if it has a value that the language defines and a type that has literals.
    fn constant_value(&mut self, expr: ExprId) -> Option<Expr> {
        let node = self.shader.exprs[expr];
        let lacks_literals = |ty: Type| !matches!(ty, Type::Array(_) | Type::Struct(_)) && !tree::is_numeric(ty);
        if self.shader.type_contains(node.ty, &lacks_literals) {
            return None;
        }
        let numbers = evaluate(self.shader, expr, Mode::Exact)?;
        Some(Expr { kind: ExprKind::Constant(self.shader.numbers.add(&numbers)), ..node })
    }

    /// Replaces `expr` with its value, and returns whether it could.
    fn fold(&mut self, expr: ExprId) -> bool {
        self.constant_value(expr).is_some_and(|value| self.replace(expr, value, UNCONSTRAINED))
    }

    /// Adds a node whose operands are simple already, and simplifies it.
    fn add_simplified(&mut self, node: Expr) -> ExprId {
        let expr = self.shader.exprs.add(node);
        let operands = node.kind.operands();
        let all_constant =
            (0..operands.count()).all(|index| tree::is_constant(self.shader, operands.get(index, self.shader)));
        if !(all_constant && self.fold(expr)) {
            // Its consumer is not known yet, so no precision can be counted on.
            self.peephole(expr, if self.settings.has_precision { None } else { UNCONSTRAINED });
        }
        expr
    }

    /// `!condition`, simplified, unless that would be `!(a && b)`.
    fn negation(&mut self, condition: ExprId) -> Option<ExprId> {
        let node = self.shader.exprs[condition];
        if tree::is_conjunction(&node) {
            return None;
        }
        Some(self.add_simplified(Expr { kind: ExprKind::Unary(UnaryOp::Not, condition), ..node }))
    }
}
