//! Finds two declarations that take the same locations, bytes or ids.

use super::report::conflict;
use crate::context::Context;
use crate::diagnostics::Diagnostic;
use crate::diagnostics::catalogue::link::OVERLAP;
use crate::slices::Sort;
use crate::source::{Name, Span};

/// A range of locations, bytes or ids that a declaration takes.
#[derive(Clone, Copy)]
pub(super) struct Allocation {
    /// Ranges in different spaces, such as buffers, never overlap.
    pub space: u32,
    pub start: u64,
    pub count: u64,
    pub name: Name,
    pub span: Span,
}

impl Allocation {
    pub fn end(&self) -> u64 {
        self.start.saturating_add(self.count)
    }
}

impl AsRef<Allocation> for Allocation {
    fn as_ref(&self) -> &Allocation {
        self
    }
}

/// The first two of `allocations` that overlap and are not `compatible`, in the order of the text.
pub(super) fn first_overlap<T: AsRef<Allocation> + Copy>(
    allocations: &mut [T],
    compatible: impl Fn(&T, &T) -> bool,
) -> Option<[T; 2]> {
    allocations.order_by(|allocation| (allocation.as_ref().space, allocation.as_ref().start));
    // A sweep in order of start, which keeps the ranges that have not ended.
    let mut open: Vec<T> = Vec::new();
    for next in allocations.iter() {
        let Allocation { space, start, .. } = *next.as_ref();
        open.retain(|other| other.as_ref().space == space && other.as_ref().end() > start);
        if let Some(other) = open.iter().find(|other| !compatible(other, next)) {
            let mut pair = [*other, *next];
            pair.order_by(|allocation| allocation.as_ref().span.first);
            return Some(pair);
        }
        open.push(*next);
    }
    None
}

/// Reports two overlapping ranges. `noun` is what they count, such as `location`.
pub(super) fn report<'a>(
    context: &'a mut Context,
    [earlier, later]: [Allocation; 2],
    noun: &str,
) -> &'a mut Diagnostic {
    let (name, other) = (context.text(later.name), context.text(earlier.name));
    let message = format!("`{name}` and `{other}` both take {noun} {}", earlier.start.max(later.start));
    let label = match earlier.count {
        1 => format!("`{other}` takes {}", earlier.start),
        _ => format!("`{other}` takes {} to {}", earlier.start, earlier.end() - 1),
    };
    conflict(context, OVERLAP, (later.span, message), (earlier.span, &label))
}

/// Reports the first two of `allocations` that overlap.
pub(super) fn check_disjoint(context: &mut Context, mut allocations: Vec<Allocation>, noun: &str) {
    if let Some(pair) = first_overlap(&mut allocations, |_, _| false) {
        report(context, pair, noun);
    }
}
