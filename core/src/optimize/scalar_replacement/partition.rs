//! Decides whether a variable can be split, into which parts, and whether that makes the code shorter.

use std::ops::Range;

use crate::ir::*;
use crate::language::feature;
use crate::optimize::def_use::{Occurrence, UseKind};
use crate::optimize::lanes::{self, XYZW};
use crate::optimize::size::{NAME, SEPARATOR, STORE, VECTOR_CONSTRUCTOR, declaration_size, swizzle_size};
use crate::optimize::{Optimizer, tree};

/// The most parts that a variable is split into.
const MAX_PARTS: usize = 32;
/// What a declaration costs for standing apart from the first store: the name once more, and the semicolon.
const SEPARATE_DECLARATION: usize = "x;".len();

/// The members, elements or lanes that each new variable holds. Only lanes come several to a part.
pub type Partition = Vec<Range<usize>>;

/// A set of boundaries between the lanes of a vector. Bit `n` is the boundary just ahead of lane `n`.
type Cuts = u8;

impl Optimizer<'_> {
    /// How to split the variable that has these occurrences, if that can be done and pays.
    pub(super) fn choose_partition(&self, occurrences: &[Occurrence]) -> Option<Partition> {
        let shader = &*self.shader;
        let ty = shader.variables[self.def_use.locals[occurrences[0].local].variable].ty;
        let count = match ty {
            Type::Vector(..) => return self.partition_vector(ty, occurrences),
            Type::Struct(id) => shader.structs[id].members.len(),
            Type::Array(id) if let Length::Fixed(length) = shader.arrays[id].length => length as usize,
            _ => return None,
        };
        if count > MAX_PARTS || occurrences.iter().all(|occurrence| occurrence.part.is_none()) {
            return None;
        }
        // One read of the whole may become a constructor, if the language has one for the type.
        let has_array = shader.type_contains(ty, &|ty| matches!(ty, Type::Array(_)));
        let mut may_read_whole = !has_array || shader.language.allows(&feature::ARRAY_VALUES.gate);
        for occurrence in occurrences {
            let can_split = match (occurrence.kind, occurrence.part) {
                (_, Some(_)) => self.accessed_range(occurrence, count).is_some(),
                (UseKind::Read, None) => std::mem::take(&mut may_read_whole),
                (UseKind::Declare | UseKind::Store, None) => self.can_store_by_parts(occurrence),
                _ => false,
            };
            if !can_split {
                return None;
            }
        }
        Some((0..count).map(|index| index..index + 1).collect())
    }

    /// Whether a definition of a whole struct or array can become one for each part, with nothing evaluated twice.
    fn can_store_by_parts(&self, store: &Occurrence) -> bool {
        let Some(value) = self.stored_value(store) else { return true };
        // In `s = S(s.b, s.a)`, the second store would read what the first has written.
        if store.follows_use_in_statement() {
            return false;
        }
        match self.shader.exprs[value].kind {
            ExprKind::Construct(_) | ExprKind::Constant(_) => true,
            _ => tree::access_chain_root(self.shader, value).is_some_and(|root| self.def_use.local(root).is_some()),
        }
    }

    /// The value that a declaration or a store gives.
    pub(super) fn stored_value(&self, store: &Occurrence) -> Option<ExprId> {
        match self.def_use.assignment(self.shader, store.site) {
            Some((_, _, value)) => Some(value),
            None => self.shader.variables[self.def_use.locals[store.local].variable].initializer,
        }
    }

    /// The members, elements or lanes that an occurrence spans, of the `count` that there are. `None` for an index that
    /// is not a constant within them.
    pub(super) fn accessed_range(&self, occurrence: &Occurrence, count: usize) -> Option<Range<usize>> {
        let Some(part) = occurrence.part else { return Some(0..count) };
        let position = match &self.shader.exprs[part].kind {
            ExprKind::Member(_, index) => *index as usize,
            ExprKind::Index(_, index) => tree::constant_index(self.shader, *index).filter(|&index| index < count)?,
            ExprKind::Swizzle(_, swizzle) => return Some(lanes::range(lanes::of_swizzle(swizzle))),
            _ => return None,
        };
        Some(position..position + 1)
    }

    fn partition_vector(&self, ty: Type, occurrences: &[Occurrence]) -> Option<Partition> {
        let size = usize::from(ty.components());
        let mut cuts = self.cuts_at_stores(occurrences, size)?;
        // Lanes that are worked on together stay together. One read may gather them, at the cost of a constructor.
        let mut may_gather = true;
        for occurrence in occurrences.iter().filter(|occurrence| !occurrence.defines_whole()) {
            let crossed = cuts_within(self.accessed_range(occurrence, size)?) & cuts;
            if crossed != 0 && may_gather && occurrence.kind == UseKind::Read && self.is_in_order(occurrence) {
                may_gather = false;
            } else {
                cuts &= !crossed;
            }
        }
        // The live lanes of a stored value can be cut only between the arguments of its constructor.
        for store in occurrences.iter().filter(|occurrence| occurrence.defines_whole()) {
            if let Some(value) = self.stored_value(store) {
                let allowed = self.argument_cuts(value).filter(|_| !store.follows_use_in_statement());
                cuts &= allowed.unwrap_or(0) | !cuts_within(lanes::range(store.lanes));
            }
        }
        let (mut parts, mut start) = (Partition::new(), 0);
        for end in 1..=size {
            if cuts & 1 << end != 0 {
                parts.push(start..end);
                start = end;
            }
        }
        (parts.len() > 1 && self.vector_split_pays(ty, occurrences, &parts)).then_some(parts)
    }

    /// The end of the vector, and each boundary where a store or an argument of a stored constructor begins or ends.
    /// `None` if the vector cannot be split.
    fn cuts_at_stores(&self, occurrences: &[Occurrence], size: usize) -> Option<Cuts> {
        let mut cuts = 1 << size;
        for occurrence in occurrences {
            let stored = match (occurrence.kind, occurrence.part.map(|part| self.shader.exprs[part].kind)) {
                (_, Some(ExprKind::Index(..))) => return None,
                (UseKind::Store, Some(_)) => self.accessed_range(occurrence, size)?,
                (UseKind::Store | UseKind::Declare, None) if let Some(value) = self.stored_value(occurrence) => {
                    // No part would take a value that is there only for its effects.
                    if occurrence.lanes == 0 && !self.is_pure(value) {
                        return None;
                    }
                    cuts |= self.argument_cuts(value).unwrap_or(0);
                    lanes::range(occurrence.lanes)
                }
                _ => continue,
            };
            cuts |= 1 << stored.start | 1 << stored.end;
        }
        Some(cuts)
    }

    /// The end of each argument, if `value` is a pure constructor whose arguments fill it exactly and need no
    /// conversion.
    pub(super) fn argument_cuts(&self, value: ExprId) -> Option<Cuts> {
        let shader = &*self.shader;
        let Expr { kind: ExprKind::Construct(list), ty, .. } = shader.exprs[value] else { return None };
        if list.count() < 2 || !self.is_pure(value) {
            return None;
        }
        let (mut cuts, mut end) = (0, 0);
        for &argument in &shader.operands[list] {
            let argument_type = shader.exprs[argument].ty;
            if argument_type != Type::vector(ty.scalar()?, argument_type.components()) {
                return None;
            }
            end += argument_type.components();
            cuts |= Cuts::checked_shl(1, end.into())?;
        }
        (end == ty.components()).then_some(cuts)
    }

    /// Whether an occurrence takes adjacent lanes in their own order, as `.yz` does.
    fn is_in_order(&self, occurrence: &Occurrence) -> bool {
        let Some(part) = occurrence.part else { return true };
        let ExprKind::Swizzle(_, swizzle) = self.shader.exprs[part].kind else { return false };
        *swizzle.lanes() == XYZW[lanes::range(occurrence.lanes)]
    }

    /// Whether the split saves more bytes than it adds.
    fn vector_split_pays(&self, ty: Type, occurrences: &[Occurrence], parts: &Partition) -> bool {
        let (mut saved, mut added) = (declaration_size(ty), 0);
        let mut reads_of_part = [0; 4];
        for occurrence in occurrences {
            if occurrence.defines_whole() {
                match self.stored_value(occurrence) {
                    Some(value) if self.argument_cuts(value).is_some() => saved += VECTOR_CONSTRUCTOR,
                    Some(_) => added += swizzle_size(lanes::range(occurrence.lanes).len()),
                    None => saved += SEPARATE_DECLARATION,
                }
                continue;
            }
            let Some(range) = self.accessed_range(occurrence, ty.components().into()) else { return false };
            let touched: Vec<_> =
                (0..parts.len()).filter(|&part| lanes::overlap(&parts[part], &range).is_some()).collect();
            if touched.len() > 1 {
                added += VECTOR_CONSTRUCTOR + touched.len() * (NAME + SEPARATOR);
            } else if matches!(touched[..], [only] if parts[only] == range) && self.is_in_order(occurrence) {
                saved += swizzle_size(range.len());
            }
            if occurrence.kind == UseKind::Store {
                saved += STORE;
            } else {
                touched.iter().for_each(|&part| reads_of_part[part] += 1);
            }
        }
        // A part that is read once is likely to be propagated to that read, and then needs no variable.
        let variables = reads_of_part.iter().filter(|&&reads| reads > 1).count();
        added + variables * declaration_size(ty) < saved
    }
}

/// The boundaries between the lanes of `range`.
fn cuts_within(range: Range<usize>) -> Cuts {
    (range.start + 1..range.end).fold(0, |cuts, boundary| cuts | 1 << boundary)
}
