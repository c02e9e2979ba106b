//! An entry of the reflection while it is built, and how two declarations of one thing merge into one entry.
//!
//! The merged entry serves both: it has the members of each, and the longer of two arrays. Members that lie in a buffer
//! must not overlap.

use super::place::Place;
use super::{Access, Block, BlockKind, Interpolation, Number, Placement, Stages, Variable, lengths};
use crate::ir::eval::to_bits;
use crate::slices::Sort;

/// A [`Variable`] or [`Block`], with its place in the source. Its members are kept beside it until the end.
#[derive(Clone)]
pub(super) struct Entry<T> {
    pub info: T,
    pub place: Place,
    pub fields: Vec<Entry<Variable>>,
}

/// Why two declarations cannot be one entry.
pub(super) struct Conflict {
    /// What is wrong with the second.
    pub message: String,
    pub first: Place,
    pub second: Place,
}

/// How the members of two declarations of a buffer are paired.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum MemberMatching {
    /// Their name, as in OpenGL.
    Name,
    /// Their offset, as in Vulkan.
    Offset,
}

/// A [`Variable`] or [`Block`], which can merge with another declaration of the same thing.
pub(super) trait Merge: Clone {
    fn name(&self) -> &str;

    fn declared_in(&self) -> Stages;

    /// Merges all of `other` but its members, or says how `other` differs.
    fn merge(&mut self, other: &Self) -> Result<(), String>;
}

impl<T: Merge> Entry<T> {
    /// The entry that serves both this declaration and `other`.
    pub fn merged(&self, other: &Entry<T>, matching: MemberMatching) -> Result<Entry<T>, Conflict> {
        let mut info = self.info.clone();
        info.merge(&other.info).map_err(|difference| Conflict {
            message: format!("`{}` {difference}", other.info.name()),
            first: self.place.clone(),
            second: other.place.clone(),
        })?;
        Ok(Entry { info, place: self.place.clone(), fields: merged_fields(&self.fields, &other.fields, matching)? })
    }

    /// Visits its place, and those of its members.
    pub fn visit_places(&mut self, visit: &mut dyn FnMut(&mut Place)) {
        visit(&mut self.place);
        self.fields.iter_mut().for_each(|field| field.visit_places(visit));
    }
}

impl Entry<Variable> {
    pub fn offset(&self) -> Option<u32> {
        self.info.placement.as_ref().map(|placement| placement.offset)
    }

    /// The offset after its last byte.
    pub fn end(&self) -> u32 {
        self.info.placement.as_ref().map_or(0, |placement| placement.offset.saturating_add(placement.size))
    }
}

fn merged_fields(
    first: &[Entry<Variable>],
    second: &[Entry<Variable>],
    matching: MemberMatching,
) -> Result<Vec<Entry<Variable>>, Conflict> {
    let mut fields = first.to_vec();
    // Members nearly always come in the same order, so each search starts after the last match.
    let mut next = 0;
    for field in second {
        let is_same = |&index: &usize| {
            let known = &first[index];
            match (matching, field.offset()) {
                (MemberMatching::Offset, Some(offset)) if known.offset() == Some(offset) => true,
                // At another offset, the same name is the same member only within one stage, where a variant has moved
                // it. Merging the two then reports the conflict.
                (MemberMatching::Offset, Some(_)) if !known.info.declared_in.intersects(field.info.declared_in) => {
                    false
                }
                _ => known.info.name == field.info.name,
            }
        };
        match (next..first.len()).chain(0..next).find(is_same) {
            Some(index) => (fields[index], next) = (first[index].merged(field, matching)?, index + 1),
            None => fields.push(field.clone()),
        }
    }
    if fields.first().is_some_and(|field| field.offset().is_some()) {
        fields.order_by(|field| field.offset().unwrap_or(0));
        check_overlap(&fields)?;
    }
    Ok(fields)
}

fn check_overlap(fields: &[Entry<Variable>]) -> Result<(), Conflict> {
    let overlap = |[a, b]: &&[Entry<Variable>; 2]| a.info.is_runtime_array() || Some(a.end()) > b.offset();
    let Some([a, b]) = fields.array_windows().find(overlap) else { return Ok(()) };
    let (first, second) = if a.place.order() <= b.place.order() { (a, b) } else { (b, a) };
    let message = format!("`{}` takes the same bytes as `{}`", second.info.name, first.info.name);
    Err(Conflict { message, first: first.place.clone(), second: second.place.clone() })
}

impl Merge for Variable {
    fn name(&self) -> &str {
        &self.name
    }

    fn declared_in(&self) -> Stages {
        self.declared_in
    }

    fn merge(&mut self, other: &Variable) -> Result<(), String> {
        if self.ty != other.ty || !merge_array_sizes(&mut self.array_sizes, &other.array_sizes) {
            return Err(format!("is a `{}` here, and a `{}` elsewhere", spelled_type(other), spelled_type(self)));
        }
        if let (Some(own), Some(other)) = (&mut self.placement, &other.placement) {
            if own.offset != other.offset {
                return Err(format!("is at the offset {} here, and at {} elsewhere", other.offset, own.offset));
            }
            own.size = own.size.max(other.size);
            if *own != (Placement { size: own.size, ..*other }) {
                return Err("has another stride or matrix order elsewhere".into());
            }
        }
        if self.initializer.is_empty() {
            self.initializer.clone_from(&other.initializer);
        } else if !other.initializer.is_empty() && self.initializer != other.initializer {
            return Err("has another initializer elsewhere".into());
        }
        merge_number("location", &mut self.declared_location, other.declared_location)?;
        merge_number("binding", &mut self.binding, other.binding)?;
        self.unit = self.unit.or(other.unit);
        self.output_of = self.output_of.or(other.output_of);
        self.input_of = self.input_of.or(other.input_of);
        if other.interpolation != Interpolation::Smooth {
            self.interpolation = other.interpolation;
        }
        self.format = self.format.or(other.format);
        self.precision = self.precision.max(other.precision);
        self.access = either_access(self.access, other.access);
        self.specializable |= other.specializable;
        lengths::unite(&mut self.sized_by, &other.sized_by);
        self.length_id = self.length_id.filter(|_| self.length_id == other.length_id);
        self.invariant |= other.invariant;
        self.declared_in |= other.declared_in;
        self.used_in |= other.used_in;
        Ok(())
    }
}

impl Merge for Block {
    fn name(&self) -> &str {
        &self.name
    }

    fn declared_in(&self) -> Stages {
        self.declared_in
    }

    fn merge(&mut self, other: &Block) -> Result<(), String> {
        if self.kind != other.kind {
            return Err("is another kind of block elsewhere".into());
        }
        if !merge_array_sizes(&mut self.array_sizes, &other.array_sizes) {
            return Err("has other array dimensions elsewhere".into());
        }
        merge_number("binding", &mut self.binding, other.binding)?;
        self.unit = self.unit.or(other.unit);
        self.access = either_access(self.access, other.access);
        self.size = self.size.max(other.size);
        lengths::unite(&mut self.sized_by, &other.sized_by);
        self.length_id = self.length_id.filter(|_| self.length_id == other.length_id);
        self.declared_in |= other.declared_in;
        self.used_in |= other.used_in;
        Ok(())
    }
}

/// Takes the longer outermost length, if the others are equal. One that is left to run time is the longest.
fn merge_array_sizes(own: &mut [u32], other: &[u32]) -> bool {
    match (own, other) {
        ([], []) => true,
        ([own, inner @ ..], [other, other_inner @ ..]) if inner == other_inner => {
            *own = if *own == 0 || *other == 0 { 0 } else { (*own).max(*other) };
            true
        }
        _ => false,
    }
}

fn merge_number(what: &str, own: &mut Option<u32>, other: Option<u32>) -> Result<(), String> {
    match (*own, other) {
        (Some(own), Some(other)) if own != other => Err(format!("has the {what} {other} here, and {own} elsewhere")),
        _ => {
            *own = own.or(other);
            Ok(())
        }
    }
}

/// The access that allows all that `a` or `b` allows.
fn either_access(a: Access, b: Access) -> Access {
    match (a, b) {
        (access, Access::SizeOnly) | (Access::SizeOnly, access) => access,
        _ if a == b => a,
        _ => Access::ReadWrite,
    }
}

fn spelled_type(variable: &Variable) -> String {
    variable.array_sizes.iter().fold(variable.type_name.clone(), |text, size| match size {
        0 => text + "[]",
        _ => format!("{text}[{size}]"),
    })
}

impl Entry<Variable> {
    /// The finished table, given what the output calls each name.
    pub fn into_variable(self, output_name: &dyn Fn(&str) -> String) -> Variable {
        let mut fields: Vec<_> = self.fields.into_iter().map(|field| field.into_variable(output_name)).collect();
        fields.iter_mut().for_each(|field| field.declared_in = Stages::default());
        let mut variable = Variable {
            output_name: output_name(&self.info.name),
            location: self.info.location.or(self.info.declared_location),
            fields,
            ..self.info
        };
        let mut initializer = std::mem::take(&mut variable.initializer);
        encode_compact_floats(&variable, &mut initializer.iter_mut());
        Variable { initializer, ..variable }
    }
}

/// Rust has no types for the compact floats, so each among the components of `variable` becomes its bits.
fn encode_compact_floats(variable: &Variable, components: &mut std::slice::IterMut<Number>) {
    for _ in 0..components.len().min(variable.element_count() as usize) {
        if let Some((scalar, columns, rows)) = variable.ty.shape() {
            for number in components.take(columns * rows).filter(|_| scalar.is_compact_float()) {
                *number = Number::Uint(to_bits(*number, scalar));
            }
        }
        variable.fields.iter().for_each(|field| encode_compact_floats(field, components));
    }
}

impl Entry<Block> {
    /// The finished table, given what the output calls each name.
    pub fn into_block(self, output_name: &dyn Fn(&str) -> String) -> Block {
        let mut fields: Vec<_> = self.fields.into_iter().map(|field| field.into_variable(output_name)).collect();
        if self.info.kind != BlockKind::PushConstant {
            fields.iter_mut().for_each(|field| field.declared_in = Stages::default());
        }
        let mut block = Block { output_name: output_name(&self.info.name), fields, ..self.info };
        if let Some(placement) = block.runtime_array().and_then(|array| array.placement.as_ref()) {
            block.size = placement.offset;
        }
        block
    }
}
