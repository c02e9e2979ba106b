//! Scalar replacement of aggregates: splits a local struct, array or vector that is used part by part into a variable
//! for each part.
//!
//! ```glsl
//! Ray r; r.start = sin(a); r.end = cos(b); f(r.start * r.start); g(r.end * r.end);
//! // becomes
//! float start; float end; start = sin(a); end = cos(b); f(start * start); g(end * end);
//! ```

mod partition;

use std::ops::Range;

use super::Optimizer;
use super::def_use::{Occurrence, UseKind};
use super::lanes::{self, XYZW};
use super::tree::Insertions;
use crate::ir::*;
use partition::Partition;

impl Optimizer<'_> {
    /// Returns whether it split a local of the current function, in which case `def_use` is out of date. Dead stores
    /// must have been removed just before, so that each store has only its live lanes.
    pub(super) fn split_aggregates(&mut self) -> bool {
        let mut is_candidate = vec![false; self.def_use.locals.len()];
        for occurrence in &self.def_use.occurrences {
            if self.suggests_split(occurrence) && self.may_split(occurrence.local) {
                is_candidate[occurrence.local] = true;
            }
        }
        let all = self.def_use.occurrences.iter();
        let mut by_local: Vec<_> = all.filter(|occurrence| is_candidate[occurrence.local]).copied().collect();
        by_local.sort_by_key(|occurrence| occurrence.local);
        let mut is_site_rewritten = vec![false; self.def_use.sites.len()];
        let (mut insertions, mut changed) = (Insertions::default(), false);
        for occurrences in by_local.chunk_by(|a, b| a.local == b.local) {
            // Splitting a statement moves and copies its nodes, so the other variables in it wait for the next
            // iteration.
            if occurrences.iter().any(|occurrence| is_site_rewritten[occurrence.site]) {
                continue;
            }
            let Some(parts) = self.choose_partition(occurrences) else { continue };
            self.split(occurrences, &parts, &mut insertions);
            for store in occurrences.iter().filter(|occurrence| occurrence.defines_whole()) {
                is_site_rewritten[store.site] = true;
            }
            changed = true;
        }
        insertions.apply(self.shader);
        changed
    }

    /// Whether an occurrence treats its variable as separate parts. This quick test rules out most variables.
    fn suggests_split(&self, occurrence: &Occurrence) -> bool {
        let ty = self.shader.variables[self.def_use.locals[occurrence.local].variable].ty;
        match (ty, occurrence.kind) {
            (_, UseKind::Removed) => false,
            (Type::Vector(..), UseKind::Store | UseKind::Declare) => {
                occurrence.part.is_some()
                    || occurrence.lanes != lanes::all(ty)
                    || self.stored_value(occurrence).is_some_and(|value| self.argument_cuts(value).is_some())
            }
            (Type::Vector(..), _) => false,
            _ => occurrence.part.is_some(),
        }
    }

    fn may_split(&self, local: usize) -> bool {
        let local = &self.def_use.locals[local];
        let Variable { ty, origin, ref qualifiers, .. } = self.shader.variables[local.variable];
        matches!((ty, origin), (Type::Struct(_) | Type::Array(_) | Type::Vector(..), Origin::Local))
            && matches!(qualifiers.storage, Storage::Plain)
            && !local.is_pinned
            && !self.held.has_variable(local.variable)
            // One that is only initialized and read once is left to propagation.
            && (local.writes > 0 || local.reads > 1)
    }

    fn split(&mut self, occurrences: &[Occurrence], parts: &Partition, insertions: &mut Insertions) {
        let old = self.def_use.locals[occurrences[0].local].variable;
        let variables: Vec<_> = parts.iter().map(|part| self.variable_for(old, part)).collect();
        for occurrence in occurrences {
            if occurrence.defines_whole() {
                let site = self.def_use.sites[occurrence.site];
                for (part, &variable) in parts.iter().zip(&variables) {
                    if let Some(stmt) = self.store_of_part(occurrence, part, variable) {
                        insertions.add(site.body, site.index, stmt);
                    }
                }
                self.def_use.clear_statement(self.shader, occurrence.site);
            } else if let Some(node) = occurrence.part.or(occurrence.node) {
                self.shader.exprs[node] = self.rewrite_access(occurrence, node, parts, &variables);
            }
        }
    }

    /// A new local for one part of `whole`.
    fn variable_for(&mut self, whole: VariableId, part: &Range<usize>) -> VariableId {
        let shader = &mut *self.shader;
        let Variable { mut name, span, .. } = shader.variables[whole];
        let mut like = shader.variable_expr(whole, span);
        match like.ty {
            Type::Struct(id) => {
                let member = &shader.structs[id].members[part.start];
                (name, like.ty, like.precision) = (member.name, member.ty, member.qualifiers.precision);
            }
            Type::Array(id) => like.ty = shader.arrays[id].element,
            ty => like.ty = ty.scalar().map_or(ty, |scalar| Type::vector(scalar, part.len() as u8)),
        }
        let variable = shader.add_local(name, like);
        self.effects.alias(variable, whole);
        variable
    }

    /// The statement that gives one part its share of a declaration or a store of the whole, if it has a share.
    fn store_of_part(&mut self, store: &Occurrence, part: &Range<usize>, variable: VariableId) -> Option<Stmt> {
        let like = self.shader.variable_expr(variable, self.shader.variables[variable].span);
        let value = self.stored_value(store).and_then(|value| match self.shader.exprs[value].ty {
            Type::Vector(..) => self.lanes_of_value(store, value, part),
            _ => Some(self.part_of_value(value, part.start, like)),
        });
        match store.kind {
            UseKind::Declare => Some(self.shader.declare_local(variable, value)),
            _ => Some(self.shader.at(like.span).store(variable, value?)),
        }
    }

    /// The lanes `part` of the vector `value` that `store` gives, unless they are all dead.
    fn lanes_of_value(&mut self, store: &Occurrence, value: ExprId, part: &Range<usize>) -> Option<ExprId> {
        lanes::overlap(part, &lanes::range(store.lanes))?;
        // Each part takes a copy of a constructor, which `simplify` cuts down to the arguments that the swizzle
        // selects. Any other value has only one live part.
        let is_shared = self.argument_cuts(value).is_some() && !store.follows_use_in_statement();
        let whole = if is_shared { self.shader.copy_expr(value) } else { value };
        Some(self.shader.swizzle(whole, &XYZW[part.clone()]))
    }

    /// The member or element of `value` at `position`, which has the type of `like`.
    fn part_of_value(&mut self, value: ExprId, position: usize, like: Expr) -> ExprId {
        let shader = &mut *self.shader;
        let whole = shader.exprs[value];
        if let ExprKind::Construct(list) = whole.kind {
            return shader.operands.get(list, position);
        }
        let base = shader.copy_expr(value);
        let (kind, precision) = match whole.ty {
            Type::Struct(_) => (ExprKind::Member(base, position as u32), like.precision),
            _ => (ExprKind::Index(base, shader.at(like.span).number(Scalar::Int, position as i64)), whole.precision),
        };
        shader.exprs.add(Expr { kind, precision, ..like })
    }

    /// What stands for `node`, which is the variable or a part of it, after the split.
    fn rewrite_access(
        &mut self,
        occurrence: &Occurrence,
        node: ExprId,
        parts: &Partition,
        variables: &[VariableId],
    ) -> Expr {
        let old = self.shader.exprs[node];
        let wanted = self.accessed_range(occurrence, parts[parts.len() - 1].end).unwrap_or_default();
        let mut pieces = Vec::new();
        for (part, &variable) in parts.iter().zip(variables) {
            let Some(shared) = lanes::overlap(part, &wanted) else { continue };
            // The lanes to take from this part, numbered as in the old vector; none for the part as it is.
            let selected: &[u8] = match &old.kind {
                ExprKind::Swizzle(_, swizzle) if occurrence.part.is_some() && shared == wanted => swizzle.lanes(),
                _ if shared == *part => &[],
                _ => &XYZW[shared],
            };
            let mut piece = self.shader.at(old.span).variable(variable);
            if !selected.is_empty() && part.len() > 1 {
                let renumbered: Vec<_> = selected.iter().map(|lane| lane - part.start as u8).collect();
                piece = self.shader.swizzle(piece, &renumbered);
            }
            pieces.push(piece);
        }
        match pieces[..] {
            [only] if self.shader.exprs[only].ty == old.ty => self.shader.exprs[only],
            _ => Expr { kind: ExprKind::Construct(self.shader.operands.add(&pieces)), ..old },
        }
    }
}
