//! Evaluates a repeated expression once, into a variable, where that is shorter.

use std::collections::HashMap;
use std::hash::{BuildHasherDefault, Hasher};

use crate::ir::*;
use crate::language::builtins::{Atomic, Operation};
use crate::optimize::Optimizer;
use crate::optimize::effects::{CONTROL, Clock, Effects};
use crate::optimize::size::declaration_size;
use crate::optimize::tree::{self, Insertions};

/// The bytes that a variable must save, because repeated text compresses well and a declaration does not.
const LEAST_GAIN: usize = 10;

/// Expressions that are written alike and have one value. The first is evaluated whenever any is.
struct Group {
    first: ExprId,
    others: Vec<ExprId>,
    /// The statement that holds the first.
    site: usize,
    time: u32,
}

/// What the search knows of an expression.
#[derive(Clone, Copy)]
struct Digest {
    hash: u64,
    effects: Effects,
    /// Whether it reads a variable that is no constant, and nothing whose place in the text matters.
    is_runtime: bool,
    is_movable: bool,
}

struct Search<'a, 'o> {
    optimizer: &'a Optimizer<'o>,
    groups: Vec<Group>,
    /// The latest group with each hash.
    latest: HashMap<u64, usize, BuildHasherDefault<Mixed>>,
    clock: Clock,
    site: usize,
    time: u32,
}

impl Optimizer<'_> {
    /// Tells whether it changed the indexed function, in which case the index is out of date.
    pub(super) fn extract_common(&mut self) -> bool {
        let mut search = Search {
            optimizer: self,
            groups: Vec::new(),
            latest: HashMap::with_capacity_and_hasher(self.mentions.list.len(), Default::default()),
            clock: Clock::new(),
            site: 0,
            time: 0,
        };
        (0..self.mentions.sites.len()).for_each(|site| search.statement(site));
        let mut groups = search.groups;
        groups.retain(|group| !group.others.is_empty());
        if groups.is_empty() {
            return false;
        }
        // An expression's group is made after those of its parts, so the largest come first from the end.
        let (mut is_gone, mut declarations) = (vec![false; self.shader.exprs.count()], Vec::new());
        for mut group in groups.into_iter().rev() {
            group.others.retain(|expr| !is_gone[expr.index()]);
            let (size, count, ty) = (self.size(group.first), group.others.len() + 1, self.shader.exprs[group.first].ty);
            let qualifier = if self.settings.has_precision { "lowp ".len() } else { 0 };
            if is_gone[group.first.index()]
                || size * count < size + declaration_size(ty) + qualifier + count + LEAST_GAIN
            {
                continue;
            }
            let declaration = self.shader.extract_local(self.names.intern("common"), group.first);
            for expr in group.others {
                self.shader
                    .walk_expr(expr, &mut |inner| is_gone.get_mut(inner.index()).into_iter().for_each(|it| *it = true));
                self.shader.exprs[expr].kind = self.shader.exprs[group.first].kind;
            }
            declarations.push((self.mentions.sites[group.site], declaration));
        }
        let (mut insertions, changed) = (Insertions::default(), !declarations.is_empty());
        declarations.into_iter().rev().for_each(|(site, stmt)| insertions.add(site.body, site.index, stmt));
        insertions.apply(self.shader);
        changed
    }
}

impl Search<'_, '_> {
    fn statement(&mut self, site: usize) {
        let Optimizer { shader, mentions, effects, .. } = self.optimizer;
        if !mentions.sites[site].is_statement {
            return;
        }
        (self.site, self.time) = (site, self.time + 2);
        let kind = mentions.statement(shader, site).kind;
        match (kind, shader.statement_exprs(&kind)[0]) {
            // What a loop writes anywhere, it may have written before any point within it.
            (StmtKind::Loop(_), _) => self.clock.record(effects.of_statement(shader, &kind).writes, self.time + 1),
            (StmtKind::Case(_), _) | (_, None) => {}
            (_, Some(expr)) => {
                let (early, last) = effects.in_steps(shader, expr);
                if early.is_pure()
                    && !matches!(kind, StmtKind::Declare(id) if shader.variables[id].qualifiers.storage == Storage::Const)
                {
                    self.expr(expr, true);
                }
                self.clock.record(early.writes | last, self.time + 1);
            }
        }
    }

    /// Notes `expr` and its parts. `is_eager` tells whether it is evaluated whenever its statement is.
    fn expr(&mut self, expr: ExprId, is_eager: bool) -> Digest {
        let Optimizer { shader, effects, settings, .. } = self.optimizer;
        let node = &shader.exprs[expr];
        let mut digest = Digest {
            hash: own_hash(shader, node),
            effects: effects.of_operation(shader, &node.kind),
            is_runtime: false,
            is_movable: true,
        };
        match node.kind {
            ExprKind::Variable(id) => {
                digest.is_runtime = shader.variables[id].constancy == Constancy::Runtime;
                digest.is_movable = !shader.variables[id].qualifiers.flags.intersects(Flags::NONUNIFORM);
            }
            ExprKind::Builtin(builtin, _)
                if let Operation::Nonuniform | Operation::Interpolate(_) | Operation::Atomic(Atomic::Load) =
                    builtin.operation() =>
            {
                return Digest { is_movable: false, ..digest };
            }
            // Appendix A lets no index be a temporary.
            ExprKind::Index(_, index) if settings.is_es_100 && !tree::is_constant(shader, index) => {
                return Digest { is_movable: false, ..digest };
            }
            ExprKind::Length(_) => {
                return Digest { is_movable: false, ..digest };
            }
            _ => {}
        }
        let operands = node.kind.operands();
        for index in (0..operands.count()).filter(|&index| !shader.writes_operand(&node.kind, index)) {
            let part = self.expr(operands.get(index, shader), is_eager && !node.kind.is_lazy_operand(index));
            digest.hash = mix(digest.hash, part.hash);
            digest.effects |= part.effects;
            digest.is_runtime |= part.is_runtime;
            digest.is_movable &= part.is_movable;
        }
        let has_precision = !settings.has_precision || node.precision.is_some() || !node.ty.has_precision();
        let is_short = matches!(node.kind, ExprKind::Variable(id) if matches!(shader.variables[id].origin, Origin::Local | Origin::Parameter));
        if digest.is_runtime
            && digest.is_movable
            && !is_short
            && digest.effects.is_pure()
            && tree::is_numeric(node.ty)
            && has_precision
        {
            self.note(expr, &digest, is_eager);
        }
        digest
    }

    fn note(&mut self, expr: ExprId, digest: &Digest, is_eager: bool) {
        let Optimizer { shader, mentions, .. } = self.optimizer;
        if let Some(group) = self.latest.get(&digest.hash).map(|&index| &mut self.groups[index])
            && self.site < mentions.region_of(group.site).end
            && self.clock.last_write(digest.effects.reads & !CONTROL) < group.time
            && shader.same_expr(group.first, expr)
            && shader.exprs[group.first].precision == shader.exprs[expr].precision
        {
            group.others.push(expr);
        } else if is_eager || tree::is_free(shader, expr) {
            self.latest.insert(digest.hash, self.groups.len());
            self.groups.push(Group { first: expr, others: Vec::new(), site: self.site, time: self.time });
        }
    }
}

/// Takes a key that is a hash already as it is.
#[derive(Default)]
struct Mixed(u64);

impl Hasher for Mixed {
    fn write(&mut self, bytes: &[u8]) {
        self.0 = bytes.iter().fold(self.0, |hash, &byte| mix(hash, byte.into()));
    }

    fn write_u64(&mut self, hash: u64) {
        self.0 = hash.rotate_left(26);
    }

    fn finish(&self) -> u64 {
        self.0
    }
}

fn mix(hash: u64, more: u64) -> u64 {
    (hash.rotate_left(23) ^ more).wrapping_mul(0x9E37_79B9_7F4A_7C15)
}

/// A number that is the same for two nodes that do the same, and seldom for others.
fn own_hash(shader: &Shader, node: &Expr) -> u64 {
    let (kind, detail) = match node.kind {
        ExprKind::Variable(id) => (1, id.index() as u64),
        ExprKind::Constant(list) => (
            2,
            shader.numbers[list].iter().fold(0, |hash, &it| mix(hash, crate::ir::eval::to_bits(it, Scalar::Double))),
        ),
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
