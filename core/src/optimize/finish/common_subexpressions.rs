//! Common-subexpression elimination: evaluates a repeated expression once, into a variable, where that is shorter.
//!
//! ```glsl
//! color = normalize(v * sin(a) + cos(b) + 1.0) * a; color += normalize(v * sin(a) + cos(b) + 1.0);
//! // becomes
//! vec4 common = normalize(v * sin(a) + cos(b) + 1.0); color = common * a; color += common;
//! ```
//!
//! Expressions are found by hash, as in value numbering, in one walk in the order of the text. A local that already holds
//! the first of them serves as the variable, and one that holds a later one goes.

use std::collections::HashMap;
use std::hash::{BuildHasherDefault, Hasher};

use crate::ir::*;
use crate::language::builtins::{Atomic, Operation};
use crate::optimize::Optimizer;
use crate::optimize::def_use::SiteKind;
use crate::optimize::effects::{CONTROL, Effects, LastWrites, TICKS_PER_STATEMENT};
use crate::optimize::size::{NAME, declaration_size, size_with_variable};
use crate::optimize::tree::{self, Evaluation, Insertions};

/// The bytes that a variable must save, because repeated text compresses well and a declaration does not.
const MIN_SAVING: usize = 6;

/// Expressions that are written alike and have one value. The first is evaluated whenever any is.
struct ValueGroup {
    first: ExprId,
    /// Each with the statement that holds it.
    others: Vec<(ExprId, usize)>,
    /// The statement that holds the first.
    site: usize,
    time: u32,
}

/// What the search knows of an expression.
#[derive(Clone, Copy)]
struct ExprSummary {
    hash: u64,
    effects: Effects,
    /// Whether it reads a variable that is no constant. A constant expression may have to stay one.
    is_runtime: bool,
    /// Whether it means the same when it is read from a variable.
    is_movable: bool,
}

struct ValueNumbering<'a, 'o> {
    optimizer: &'a Optimizer<'o>,
    groups: Vec<ValueGroup>,
    /// The latest group with each hash.
    latest: HashMap<u64, usize, BuildHasherDefault<PassThroughHasher>>,
    last_writes: LastWrites,
    site: usize,
    time: u32,
}

impl Optimizer<'_> {
    /// Returns whether it changed the current function, in which case `def_use` is out of date.
    pub(super) fn eliminate_common_subexpressions(&mut self) -> bool {
        let mut groups = self.find_equal_expressions();
        groups.retain(|group| !group.others.is_empty());
        if groups.is_empty() {
            return false;
        }
        let (mut is_replaced, mut declarations) = (vec![false; self.shader.exprs.count()], Vec::new());
        let (mut successors, mut changed) = (vec![None; self.def_use.locals.len()], false);
        // An expression's group is made after those of its parts, so going backwards takes the largest first.
        for mut group in groups.into_iter().rev() {
            group.others.retain(|(expr, _)| !is_replaced[expr.index()]);
            if is_replaced[group.first.index()] || group.others.is_empty() {
                continue;
            }
            let variable = match self.local_holding(group.first, group.site) {
                Some(local) => ExprKind::Variable(self.def_use.locals[local].variable),
                None if self.variable_pays(&group) => {
                    let declaration = self.shader.extract_local(self.names.intern("common"), group.first);
                    declarations.push((self.def_use.sites[group.site], declaration));
                    self.shader.exprs[group.first].kind
                }
                None => continue,
            };
            for (expr, site) in group.others {
                self.shader.walk_expr(expr, &mut |inner| {
                    if let Some(is_replaced) = is_replaced.get_mut(inner.index()) {
                        *is_replaced = true;
                    }
                });
                if let Some(local) = self.local_holding(expr, site) {
                    successors[local] = Some(variable);
                    self.def_use.clear_statement(self.shader, site);
                }
                self.shader.exprs[expr].kind = variable;
            }
            changed = true;
        }
        for occurrence in &self.def_use.occurrences {
            if let (Some(node), Some(successor)) = (occurrence.node, successors[occurrence.local]) {
                self.shader.exprs[node].kind = successor;
            }
        }
        let mut insertions = Insertions::default();
        // Forwards again, so that a part is declared ahead of the expression that uses it.
        for (site, declaration) in declarations.into_iter().rev() {
            insertions.add(site.body, site.index, declaration);
        }
        insertions.apply(self.shader);
        changed
    }

    /// The local that is declared at `site`, if it has just the value of `expr` for all its life.
    fn local_holding(&self, expr: ExprId, site: usize) -> Option<usize> {
        let variable = tree::declared_variable(&self.def_use.statement(self.shader, site))?;
        let (Variable { initializer, qualifiers, .. }, position) =
            (&self.shader.variables[variable], self.def_use.local(variable)?);
        let local = &self.def_use.locals[position];
        let is_as_precise = qualifiers.precision == self.shader.exprs[expr].precision || !self.settings.has_precision;
        // Under a later label of a `switch`, the local is in scope without its value.
        let is_always_set = local.last_site < self.def_use.region_of(site).end;
        (*initializer == Some(expr) && local.writes == 0 && !local.is_pinned && is_as_precise && is_always_set)
            .then_some(position)
    }

    /// Whether a new variable for `group` saves enough bytes.
    fn variable_pays(&self, group: &ValueGroup) -> bool {
        let (size, count, ty) = (self.size(group.first), group.others.len() + 1, self.shader.exprs[group.first].ty);
        let copies = group.others.iter().filter(|&&(expr, site)| self.local_holding(expr, site).is_some()).count();
        let saved = size * count + copies * (declaration_size(ty) + NAME);
        saved >= size_with_variable(size, ty, count) + MIN_SAVING
    }

    fn find_equal_expressions(&self) -> Vec<ValueGroup> {
        let mut numbering = ValueNumbering {
            optimizer: self,
            groups: Vec::with_capacity(self.def_use.occurrences.len()),
            latest: HashMap::with_capacity_and_hasher(self.def_use.occurrences.len(), Default::default()),
            last_writes: LastWrites::new(),
            site: 0,
            time: 0,
        };
        let mut is_held = false;
        for (index, site) in self.def_use.sites.iter().enumerate() {
            if site.region == 0 && site.kind == SiteKind::Statement {
                is_held = self.held.has_statement(self.shader, &self.def_use.statement(self.shader, index).kind);
            }
            numbering.statement(index, is_held);
        }
        numbering.groups
    }
}

impl ValueNumbering<'_, '_> {
    fn statement(&mut self, site: usize, is_held: bool) {
        let Optimizer { shader, def_use, effects, .. } = self.optimizer;
        if def_use.sites[site].kind != SiteKind::Statement {
            return;
        }
        self.site = site;
        self.time += TICKS_PER_STATEMENT;
        let kind = def_use.statement(shader, site).kind;
        let written = match (kind, shader.statement_exprs(&kind)[0]) {
            // What a loop writes anywhere, it may have written before any point within it.
            (StmtKind::Loop(_), _) => effects.of_statement(shader, &kind).writes,
            (StmtKind::Case(_), _) | (_, None) => return,
            (_, Some(expr)) => {
                let (early, last) = effects.split_final_store(shader, expr);
                let declares_const =
                    matches!(kind, StmtKind::Declare(id) if shader.variables[id].qualifiers.storage == Storage::Const);
                // A new variable goes ahead of the statement, and so ahead of any side effect within it.
                if early.is_pure() && !declares_const && !is_held {
                    self.expr(expr, Evaluation::Eager);
                }
                early.writes | last
            }
        };
        self.last_writes.record(written, self.time + 1);
    }

    /// Puts `expr` and its parts in their groups.
    fn expr(&mut self, expr: ExprId, evaluation: Evaluation) -> ExprSummary {
        let Optimizer { shader, effects, settings, .. } = self.optimizer;
        let node = &shader.exprs[expr];
        let mut summary = ExprSummary {
            hash: operation_hash(shader, node),
            effects: effects.of_operation(shader, &node.kind),
            is_runtime: false,
            is_movable: true,
        };
        match node.kind {
            ExprKind::Constant(_) => return summary,
            ExprKind::Variable(id) => {
                summary.is_runtime = shader.variables[id].constancy == Constancy::Runtime;
                summary.is_movable = !shader.variables[id].qualifiers.flags.intersects(Flags::NONUNIFORM);
                if let Origin::Local | Origin::Parameter = shader.variables[id].origin {
                    return summary;
                }
            }
            // A variable would drop `nonuniformEXT`, and the other two take the variable itself and not a copy of it.
            ExprKind::Builtin(builtin, _)
                if let Operation::Nonuniform | Operation::Interpolate(_) | Operation::Atomic(Atomic::Load) =
                    builtin.operation() =>
            {
                return ExprSummary { is_movable: false, ..summary };
            }
            // Appendix A lets no index be a temporary.
            ExprKind::Index(_, index) if settings.is_es_100 && !tree::is_constant(shader, index) => {
                return ExprSummary { is_movable: false, ..summary };
            }
            // Its operand is not evaluated.
            ExprKind::Length(_) => {
                return ExprSummary { is_movable: false, ..summary };
            }
            _ => {}
        }
        let operands = node.kind.operands();
        for index in (0..operands.count()).filter(|&index| !shader.writes_operand(&node.kind, index)) {
            let part = self.expr(operands.get(index, shader), evaluation.of_operand(&node.kind, index));
            summary.hash = mix(summary.hash, part.hash);
            summary.effects |= part.effects;
            summary.is_runtime |= part.is_runtime;
            summary.is_movable &= part.is_movable;
        }
        // A variable needs a precision, and an operation without one takes that of each consumer.
        let lacks_precision = settings.has_precision && node.precision.is_none() && node.ty.has_precision();
        let can_extract = summary.is_runtime && summary.is_movable && summary.effects.is_pure() && !lacks_precision;
        if can_extract && tree::is_numeric(node.ty) {
            self.add_to_group(expr, &summary, evaluation);
        }
        summary
    }

    /// Adds `expr` to an equal group whose first member dominates it and is still valid, or else starts a group.
    fn add_to_group(&mut self, expr: ExprId, summary: &ExprSummary, evaluation: Evaluation) {
        let Optimizer { shader, def_use, .. } = self.optimizer;
        if let Some(group) = self.latest.get(&summary.hash).map(|&index| &mut self.groups[index])
            && self.site < def_use.region_of(group.site).end
            // A derivative that has been computed keeps its value, whichever invocations run on.
            && self.last_writes.last_write(summary.effects.reads & !CONTROL) < group.time
            && shader.same_expr(group.first, expr)
            && shader.exprs[group.first].precision == shader.exprs[expr].precision
        {
            group.others.push((expr, self.site));
        } else if evaluation == Evaluation::Eager || tree::is_free(shader, expr) {
            // Hoisting anything else out of a lazy operand would add work.
            self.latest.insert(summary.hash, self.groups.len());
            self.groups.push(ValueGroup { first: expr, others: Vec::new(), site: self.site, time: self.time });
        }
    }
}

/// A hasher for keys that are hashes already.
#[derive(Default)]
struct PassThroughHasher(u64);

impl Hasher for PassThroughHasher {
    fn write(&mut self, bytes: &[u8]) {
        self.0 = bytes.iter().fold(self.0, |hash, &byte| mix(hash, byte.into()));
    }

    fn write_u64(&mut self, hash: u64) {
        // A product's best bits are its high ones, and the table chooses a bucket by the low ones.
        self.0 = hash.rotate_left(26);
    }

    fn finish(&self) -> u64 {
        self.0
    }
}

fn mix(hash: u64, more: u64) -> u64 {
    // The factor is 2^64 over the golden ratio.
    (hash.rotate_left(23) ^ more).wrapping_mul(0x9E37_79B9_7F4A_7C15)
}

/// A number that is the same for two nodes that do the same, and seldom for others.
fn operation_hash(shader: &Shader, node: &Expr) -> u64 {
    let (kind, detail) = match node.kind {
        ExprKind::Variable(id) => (1, id.index() as u64),
        ExprKind::Constant(list) => {
            (2, shader.numbers[list].iter().fold(0, |hash, &number| mix(hash, eval::to_bits(number, Scalar::Double))))
        }
        ExprKind::Unary(op, _) => (3, op as u64),
        ExprKind::Binary(op, ..) => (4, op as u64),
        ExprKind::Member(_, index) => (5, index.into()),
        ExprKind::Swizzle(_, swizzle) => (6, swizzle.lanes().iter().fold(1, |hash, &lane| hash << 2 | u64::from(lane))),
        ExprKind::Builtin(builtin, _) => (7, builtin.index() as u64),
        ExprKind::Call(function, _) => (8, function.index() as u64),
        _ => (9, node.ty.components().into()),
    };
    mix(mix(0, kind), detail)
}
