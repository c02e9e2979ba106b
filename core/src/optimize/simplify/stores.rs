//! Merges neighbouring stores to the parts of one vector, matrix or array, where that is shorter.
//!
//! ```glsl
//! p.x += v.z; p.y += v.w; m[0] = p; m[1] = -p;
//! // becomes
//! p += v.zw; m = mat2(p, -p);
//! ```

use super::Simplifier;
use crate::ir::*;
use crate::optimize::effects::MEMORY;
use crate::optimize::lanes::{self, LaneMask};
use crate::optimize::tree;
use crate::slices::Sort;

/// The most elements of an array that are merged.
const MAX_ELEMENTS: usize = 64;

/// An assignment to a swizzle, a column or an element of `whole`.
#[derive(Clone, Copy)]
struct PartStore {
    op: Option<BinaryOp>,
    target: ExprId,
    whole: ExprId,
    value: ExprId,
}

impl Simplifier<'_, '_> {
    /// One assignment for `store` and some at the end of `out`, which are taken off it.
    pub(super) fn merge_stores(&mut self, out: &mut Body, store: ExprId) -> Option<ExprId> {
        let last = self.part_store(store).filter(|_| self.settings.is_full && self.settings.is_minified)?;
        let Expr { ty, .. } = self.node(last.whole);
        let is_vector = matches!(ty, Type::Vector(..));
        let most = if is_vector { ty.components().into() } else { self.count_ending_at(&last)? };
        let is_sibling = |&expr: &ExprId| {
            self.part_store(expr).is_some_and(|it| it.op == last.op && self.shader.same_expr(it.whole, last.whole))
        };
        let earlier = out.iter().rev().take(most - 1);
        let earlier = earlier.map_while(|stmt| if let StmtKind::Expr(expr) = stmt.kind { Some(expr) } else { None });
        let mut run = Vec::from_iter(earlier.take_while(is_sibling));
        let root = tree::access_chain_root(self.shader, last.whole).filter(|_| !run.is_empty())?;
        // Other invocations could see the difference.
        if self.effects.of_variable(root).reads & MEMORY != 0 {
            return None;
        }
        run.reverse();
        run.push(store);
        for start in 0..if is_vector { run.len() - 1 } else { usize::from(run.len() == most) } {
            let stores = &run[start..];
            let build = if is_vector { Self::merge_lanes } else { Self::merge_elements };
            if let Some(merged) = self.if_shorter(stores, build) {
                out.truncate(out.len() + 1 - stores.len());
                self.changed = true;
                return Some(merged);
            }
        }
        None
    }

    fn part_store(&self, expr: ExprId) -> Option<PartStore> {
        let ExprKind::Assign(op, target, value) = self.shader.exprs[expr].kind else { return None };
        let (ExprKind::Swizzle(whole, _) | ExprKind::Index(whole, _)) = self.shader.exprs[target].kind else {
            return None;
        };
        Some(PartStore { op, target, whole, value })
    }

    /// How many columns or elements there are, if `store` is to the last of them and a constructor can give them all.
    fn count_ending_at(&self, store: &PartStore) -> Option<usize> {
        let (shader, whole) = (&*self.shader, self.node(store.whole));
        let count = match (whole.ty, whole.kind) {
            (Type::Matrix(_, columns, _), _) => columns.into(),
            // In ES the elements of a constructor have no precision to go by.
            (Type::Array(id), ExprKind::Variable(variable))
                if let Length::Fixed(length) = shader.arrays[id].length
                    && self.def_use.local(variable).is_some()
                    && !self.settings.has_precision
                    && tree::can_copy(shader, whole.ty) =>
            {
                length as usize
            }
            _ => return None,
        };
        let is_plain = store.op.is_none() && tree::is_numeric(self.node(store.target).ty);
        (is_plain && count <= MAX_ELEMENTS && self.position_of(store)? + 1 == count).then_some(count)
    }

    fn position_of(&self, store: &PartStore) -> Option<usize> {
        let ExprKind::Index(_, index) = self.node(store.target).kind else { return None };
        tree::constant_index(self.shader, index)
    }

    /// One assignment for `stores`, which are to lanes of one vector.
    fn merge_lanes(&mut self, stores: &[ExprId]) -> Option<ExprId> {
        let (mut written, mut parts) = (0, Vec::new());
        for &store in stores {
            let store = self.part_store(store)?;
            let ExprKind::Swizzle(_, swizzle) = self.node(store.target).kind else { return None };
            // The count of a shift keeps the type that it was written in.
            let is_shift = matches!(store.op, Some(BinaryOp::ShiftLeft | BinaryOp::ShiftRight));
            if is_shift || written & lanes::of_swizzle(&swizzle) != 0 || !self.is_independent(&store, written) {
                return None;
            }
            written |= lanes::of_swizzle(&swizzle);
            parts.push((swizzle, store));
        }
        parts.order_by(|(swizzle, _)| swizzle.lanes()[0]);
        let (targets, values): (Vec<_>, Vec<_>) = parts.iter().map(|(_, store)| (store.target, store.value)).unzip();
        let PartStore { op, whole, .. } = parts[0].1;
        // `v.xy *= m` is no operation on each lane, and `gather` takes no matrix.
        let value = self.gather(&values, &targets, self.node(whole).precision)?;
        let lanes = Vec::from_iter(parts.iter().flat_map(|(swizzle, _)| swizzle.lanes().iter().copied()));
        let target = self.lanes_of(whole, &lanes);
        Some(self.add_simplified(Expr { kind: ExprKind::Assign(op, target, value), ..self.node(target) }))
    }

    /// One assignment for `stores`, if they are to each column or element in turn.
    fn merge_elements(&mut self, stores: &[ExprId]) -> Option<ExprId> {
        let (whole, mut values) = (self.part_store(stores[0])?.whole, Vec::new());
        for (position, &store) in stores.iter().enumerate() {
            let store = self.part_store(store)?;
            let written = if position == 0 { 0 } else { LaneMask::MAX };
            if self.position_of(&store)? != position || !self.is_independent(&store, written) {
                return None;
            }
            values.push(store.value);
        }
        let precision = self.precision_of_constructor(&values, self.node(whole).precision)?;
        let kind = ExprKind::Construct(self.shader.operands.add(&values));
        let value = self.add_simplified(Expr { kind, precision, ..self.node(whole) });
        Some(self.shader.add_like(whole, ExprKind::Assign(None, whole, value)))
    }

    /// Whether the value of `store` is the same before the lanes `written` are, and changes nothing.
    fn is_independent(&self, store: &PartStore, written: LaneMask) -> bool {
        self.is_pure(store.value) && (written == 0 || !self.may_read(store.value, store.whole, written))
    }

    fn may_read(&self, expr: ExprId, whole: ExprId, mask: LaneMask) -> bool {
        let (shader, kind) = (&*self.shader, self.node(expr).kind);
        match kind {
            ExprKind::Swizzle(base, swizzle) if shader.same_expr(base, whole) => {
                lanes::of_swizzle(&swizzle) & mask != 0
            }
            ExprKind::Variable(variable) => shader.root_variable(whole) == Some(variable),
            ExprKind::Call(function, _)
                if self.effects.of_function(function).reads & self.effects_of(whole).reads != 0 =>
            {
                true
            }
            _ => {
                (0..kind.operands().count()).any(|index| self.may_read(kind.operands().get(index, shader), whole, mask))
            }
        }
    }
}
