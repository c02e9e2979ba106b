//! Finds two declarations that claim the same locations, bytes or ids.

use super::conflict;
use crate::context::Context;
use crate::diagnostics::catalogue::link::OVERLAP;
use crate::source::{Name, Span};

/// A run of numbered places that a declaration takes.
#[derive(Clone, Copy)]
pub(super) struct Claim {
    /// Claims in different spaces, such as buffers, never meet.
    pub space: u32,
    pub start: u64,
    pub count: u64,
    pub name: Name,
    pub span: Span,
}

impl Claim {
    pub fn end(&self) -> u64 {
        self.start.saturating_add(self.count)
    }
}

impl AsRef<Claim> for Claim {
    fn as_ref(&self) -> &Claim {
        self
    }
}

/// The first two of `claims` that meet and are not `compatible`, in the order of the text.
pub(super) fn first_clash<T: AsRef<Claim> + Copy>(
    claims: &mut [T],
    compatible: impl Fn(&T, &T) -> bool,
) -> Option<[T; 2]> {
    claims.sort_by_key(|claim| (claim.as_ref().space, claim.as_ref().start));
    let mut open: Vec<T> = Vec::new();
    for next in claims.iter() {
        let Claim { space, start, .. } = *next.as_ref();
        open.retain(|other| other.as_ref().space == space && other.as_ref().end() > start);
        if let Some(other) = open.iter().find(|other| !compatible(other, next)) {
            let mut pair = [*other, *next];
            pair.sort_by_key(|claim| claim.as_ref().span.first);
            return Some(pair);
        }
        open.push(*next);
    }
    None
}

/// Reports two claims that meet. `place` is what they number, as `location`.
pub(super) fn report<'a>(
    context: &'a mut Context,
    [earlier, later]: [Claim; 2],
    place: &str,
) -> &'a mut crate::diagnostics::Diagnostic {
    let (name, other) = (context.text(later.name), context.text(earlier.name));
    let message = format!("`{name}` and `{other}` both take {place} {}", earlier.start.max(later.start));
    let label = match earlier.count {
        1 => format!("`{other}` takes {}", earlier.start),
        _ => format!("`{other}` takes {} to {}", earlier.start, earlier.end() - 1),
    };
    conflict(context, OVERLAP, (later.span, message), (earlier.span, &label))
}

/// Reports the first two of `claims` that meet.
pub(super) fn check_apart(context: &mut Context, mut claims: Vec<Claim>, place: &str) {
    if let Some(pair) = first_clash(&mut claims, |_, _| false) {
        report(context, pair, place);
    }
}
