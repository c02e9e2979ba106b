//! Splits a local struct, array or vector into a variable for each part, where it is used only part by part.

use std::ops::Range;

use super::Optimizer;
use super::mentions::all_lanes;
use super::mentions::{Access, Lanes, Mention};
use super::size::declaration_size;
use super::tree::{self, Insertions, LANES};
use crate::ir::*;
use crate::language::feature;

/// The most parts that a variable is split into.
const MAX_PARTS: usize = 32;

/// The members, elements or lanes that each new variable holds. Only lanes come several to a part.
type Parts = Vec<Range<usize>>;

impl Optimizer<'_> {
    /// Splits locals of the indexed function, whose dead stores are known. If it does, the index is out of date.
    pub(super) fn split_aggregates(&mut self) -> bool {
        let is_candidate = |mention: &&Mention| {
            let local = &self.mentions.locals[mention.local];
            let Variable { ty, origin, ref qualifiers, .. } = self.shader.variables[local.variable];
            matches!((ty, origin), (Type::Struct(_) | Type::Array(_) | Type::Vector(..), Origin::Local))
                && matches!(qualifiers.storage, Storage::Plain)
                && !local.is_pinned
                && (local.writes > 0 || local.reads > 1)
        };
        let mut has_seam = vec![false; self.mentions.locals.len()];
        for mention in &self.mentions.list {
            has_seam[mention.local] |=
                !matches!(mention.access, Access::Gone) && self.shows_seam(mention) && is_candidate(&mention);
        }
        let mut candidates = Vec::from_iter(self.mentions.list.iter().filter(|it| has_seam[it.local]).copied());
        candidates.sort_by_key(|mention| mention.local);
        let (mut insertions, mut is_rewritten) = (Insertions::default(), vec![false; self.mentions.sites.len()]);
        let mut changed = false;
        for mentions in candidates.chunk_by(|a, b| a.local == b.local) {
            // Splitting a statement moves and copies its nodes, so the other variables in it wait for the next turn.
            if mentions.iter().all(|mention| !is_rewritten[mention.site])
                && let Some(parts) = self.parts(mentions)
            {
                self.split(mentions, &parts, &mut insertions);
                mentions.iter().filter(|it| is_whole_store(it)).for_each(|it| is_rewritten[it.site] = true);
                changed = true;
            }
        }
        insertions.apply(self.shader);
        changed
    }

    /// Whether a mention gives a reason to split its variable. Most variables have none.
    #[inline(always)]
    fn shows_seam(&self, mention: &Mention) -> bool {
        let ty = self.shader.variables[self.mentions.locals[mention.local].variable].ty;
        match (ty, mention.access) {
            (Type::Vector(..), Access::Store | Access::Declare) => {
                mention.part.is_some()
                    || mention.lanes != all_lanes(ty)
                    || self.stored_value(mention).is_some_and(|value| self.argument_cuts(value).is_some())
            }
            (Type::Vector(..), _) => false,
            _ => mention.part.is_some(),
        }
    }

    /// The value that a declaration or a store gives.
    fn stored_value(&self, store: &Mention) -> Option<ExprId> {
        match self.mentions.assignment(self.shader, store.site) {
            Some((_, _, value)) => Some(value),
            None => self.shader.variables[self.mentions.locals[store.local].variable].initializer,
        }
    }

    /// How to split the variable that has these mentions, if that can be done and pays.
    fn parts(&self, mentions: &[Mention]) -> Option<Parts> {
        let shader = &*self.shader;
        let ty = shader.variables[self.mentions.locals[mentions[0].local].variable].ty;
        let count = match ty {
            Type::Vector(..) => return self.vector_parts(ty, mentions),
            Type::Struct(id) => shader.structs[id].members.len(),
            _ => {
                if let Length::Fixed(length) = shader.array(ty)?.length {
                    length as usize
                } else {
                    return None;
                }
            }
        };
        let has_array = shader.type_contains(ty, &|ty| matches!(ty, Type::Array(_)));
        let mut spare_reads = usize::from(!has_array || shader.language.allows(&feature::ARRAY_VALUES.gate));
        let mut can_split = |mention: &Mention| match (mention.access, mention.part) {
            (_, Some(_)) => self.span_of(mention, count).is_some(),
            (Access::Read, None) => std::mem::take(&mut spare_reads) > 0,
            (Access::Declare | Access::Store, None) => self.stored_value(mention).is_none_or(|value| {
                mention.previous != mention.site
                    && match shader.exprs[value].kind {
                        ExprKind::Construct(_) | ExprKind::Constant(_) => true,
                        _ => tree::path_root(shader, value).is_some_and(|root| self.mentions.local(root).is_some()),
                    }
            }),
            _ => false,
        };
        (count <= MAX_PARTS && mentions.iter().any(|it| it.part.is_some()) && mentions.iter().all(&mut can_split))
            .then(|| (0..count).map(|index| index..index + 1).collect())
    }

    /// The run of members, elements or lanes that a mention covers, of the `count` that there are.
    fn span_of(&self, mention: &Mention, count: usize) -> Option<Range<usize>> {
        match mention.part.map(|part| self.shader.exprs[part].kind) {
            None => Some(0..count),
            Some(ExprKind::Member(_, index)) => Some(index as usize..index as usize + 1),
            Some(ExprKind::Index(_, index)) => {
                tree::position(self.shader, index).filter(|&it| it < count).map(|it| it..it + 1)
            }
            Some(ExprKind::Swizzle(_, swizzle)) => {
                Some(span(swizzle.lanes().iter().fold(0, |all, lane| all | 1 << lane)))
            }
            _ => None,
        }
    }

    fn vector_parts(&self, ty: Type, mentions: &[Mention]) -> Option<Parts> {
        let (shader, size) = (&*self.shader, usize::from(ty.components()));
        // A bit for each place between two lanes where some store begins or ends.
        let mut cuts = 1 << size;
        for mention in mentions {
            let stored = match (mention.access, mention.part.map(|part| shader.exprs[part].kind)) {
                (_, Some(ExprKind::Index(..))) => return None,
                (Access::Store, Some(_)) => self.span_of(mention, size)?,
                (Access::Store | Access::Declare, None) if let Some(value) = self.stored_value(mention) => {
                    // No part would take a value that is there only for its effects.
                    (mention.lanes != 0 || self.is_pure(value)).then_some(())?;
                    cuts |= self.argument_cuts(value).unwrap_or(0);
                    span(mention.lanes)
                }
                _ => continue,
            };
            cuts |= 1 << stored.start | 1 << stored.end;
        }
        // Lanes that are worked on together stay together. One read may gather them, at the cost of a constructor.
        let mut gathered = None;
        for mention in mentions.iter().filter(|it| !is_whole_store(it)) {
            let inner = inner_cuts(self.span_of(mention, size)?);
            match mention.access {
                Access::Read if inner & cuts != 0 && gathered.is_none() && self.is_in_order(mention) => {
                    gathered = Some(mention)
                }
                _ => cuts &= !inner,
            }
        }
        for store in mentions.iter().filter(|it| is_whole_store(it)) {
            if let Some(value) = self.stored_value(store) {
                let apart = self.argument_cuts(value).filter(|_| store.previous != store.site);
                cuts &= apart.unwrap_or(0) | !inner_cuts(span(store.lanes));
            }
        }
        let ends: Vec<_> = (1..=size).filter(|end| cuts >> end & 1 != 0).collect();
        let parts: Parts = std::iter::once(&0).chain(&ends).zip(&ends).map(|(&start, &end)| start..end).collect();
        (parts.len() > 1 && self.vector_split_pays(ty, mentions, &parts)).then_some(parts)
    }

    /// The places where `value` can be cut without evaluating anything twice, as bits.
    fn argument_cuts(&self, value: ExprId) -> Option<u8> {
        let shader = &*self.shader;
        match shader.exprs[value].kind {
            ExprKind::Construct(list) if list.count() > 1 && self.is_pure(value) => {
                let (mut cuts, mut end) = (0, 0);
                for &argument in &shader.operands[list] {
                    let ty = shader.exprs[argument].ty;
                    (ty == Type::vector(shader.exprs[value].ty.scalar()?, ty.components())).then_some(())?;
                    end += ty.components();
                    cuts |= 1u8.checked_shl(end.into())?;
                }
                (end == shader.exprs[value].ty.components()).then_some(cuts)
            }
            _ => None,
        }
    }

    /// Whether a read takes a run of lanes in their own order.
    fn is_in_order(&self, read: &Mention) -> bool {
        read.part.is_none_or(|part| {
            matches!(self.shader.exprs[part].kind, ExprKind::Swizzle(_, it) if *it.lanes() == LANES[span(read.lanes)])
        })
    }

    fn vector_split_pays(&self, ty: Type, mentions: &[Mention], parts: &Parts) -> bool {
        let (size, constructor) = (usize::from(ty.components()), 6);
        let (mut before, mut after) = (declaration_size(ty), 0);
        let mut reads = [0; 4];
        for mention in mentions {
            let Some(lanes) = self.span_of(mention, size) else { return false };
            let lanes = if is_whole_store(mention) { span(mention.lanes) } else { lanes };
            let touched: Vec<_> = (0..parts.len()).filter(|&it| overlap(&parts[it], &lanes).is_some()).collect();
            let is_exact = matches!(touched[..], [only] if parts[only] == lanes) && self.is_in_order(mention);
            match mention.access {
                _ if is_whole_store(mention) => match self.stored_value(mention) {
                    Some(value) if self.argument_cuts(value).is_some() => before += constructor,
                    Some(_) => after += 1 + lanes.len(),
                    None => before += 2,
                },
                _ if touched.len() > 1 => after += constructor + 2 * touched.len(),
                _ if is_exact => before += 1 + lanes.len(),
                _ => {}
            }
            match mention.access {
                Access::Store if mention.part.is_some() => before += 3,
                Access::Store | Access::Declare => {}
                _ => touched.iter().for_each(|&part| reads[part] += 1),
            }
        }
        // A part that is read once is likely to be grafted, and then needs no variable.
        after + reads.iter().filter(|&&count| count > 1).count() * declaration_size(ty) < before
    }

    fn split(&mut self, mentions: &[Mention], parts: &Parts, insertions: &mut Insertions) {
        let old = self.mentions.locals[mentions[0].local].variable;
        let variables: Vec<_> = parts.iter().map(|part| self.variable_for(old, part)).collect();
        for mention in mentions {
            if is_whole_store(mention) {
                let site = self.mentions.sites[mention.site];
                for (part, &variable) in parts.iter().zip(&variables) {
                    if let Some(stmt) = self.store_of_part(mention, part, variable) {
                        insertions.add(site.body, site.index, stmt);
                    }
                }
                self.mentions.clear_statement(self.shader, mention.site);
            } else if let Some(node) = mention.part.or(mention.node) {
                self.shader.exprs[node] = self.access(mention, node, parts, &variables);
            }
        }
    }

    fn variable_for(&mut self, whole: VariableId, part: &Range<usize>) -> VariableId {
        let shader = &mut *self.shader;
        let (mut name, mut like) = (shader.variables[whole].name, shader.mention(whole, shader.variables[whole].span));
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

    /// The share of one part in a declaration or a store of the whole.
    fn store_of_part(&mut self, store: &Mention, part: &Range<usize>, variable: VariableId) -> Option<Stmt> {
        let like = self.shader.mention(variable, self.shader.variables[variable].span);
        let value = self.stored_value(store).and_then(|value| match self.shader.exprs[value].ty {
            Type::Vector(..) => {
                let is_cut = self.argument_cuts(value).is_some() && store.previous != store.site;
                overlap(part, &span(store.lanes))?;
                let whole = if is_cut { self.shader.copy_expr(value) } else { value };
                Some(self.shader.swizzle(whole, &LANES[part.clone()]))
            }
            _ => Some(self.part_of_value(value, part.start, like)),
        });
        match store.access {
            Access::Declare => Some(self.shader.declare_local(variable, value)),
            _ => Some(self.shader.at(like.span).store(variable, value?)),
        }
    }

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
    fn access(&mut self, mention: &Mention, node: ExprId, parts: &Parts, variables: &[VariableId]) -> Expr {
        let old = self.shader.exprs[node];
        let wanted = self.span_of(mention, parts[parts.len() - 1].end).unwrap_or_default();
        let mut pieces = Vec::new();
        for (part, &variable) in parts.iter().zip(variables) {
            let Some(shared) = overlap(part, &wanted) else { continue };
            let read = self.shader.mention(variable, old.span);
            let lanes: Vec<_> = match old.kind {
                ExprKind::Swizzle(_, swizzle) if mention.part.is_some() && shared == wanted => swizzle.lanes().to_vec(),
                _ if shared == *part => Vec::new(),
                _ => LANES[shared].to_vec(),
            };
            let lanes: Vec<_> = lanes.iter().map(|lane| lane - part.start as u8).collect();
            let read = self.shader.exprs.add(read);
            pieces.push(if lanes.is_empty() || part.len() == 1 { read } else { self.shader.swizzle(read, &lanes) });
        }
        match pieces[..] {
            [only] if self.shader.exprs[only].ty == old.ty => self.shader.exprs[only],
            _ => Expr { kind: ExprKind::Construct(self.shader.operands.add(&pieces)), ..old },
        }
    }
}

fn is_whole_store(mention: &Mention) -> bool {
    matches!(mention.access, Access::Declare | Access::Store) && mention.part.is_none()
}

/// The run from the first to the last of `lanes`.
fn span(lanes: Lanes) -> Range<usize> {
    if lanes == 0 { 0..0 } else { lanes.trailing_zeros() as usize..lanes.ilog2() as usize + 1 }
}

/// A bit for each place between two lanes of `run`.
fn inner_cuts(run: Range<usize>) -> u8 {
    (run.start + 1..run.end).fold(0, |cuts, place| cuts | 1 << place)
}

fn overlap(a: &Range<usize>, b: &Range<usize>) -> Option<Range<usize>> {
    Some(a.start.max(b.start)..a.end.min(b.end)).filter(|shared| !shared.is_empty())
}
