//! Reporting link errors, which nearly all involve two places.

use crate::context::Context;
use crate::diagnostics::{Code, Diagnostic};
use crate::source::Span;

/// Reports an error at one place, with a label on another.
#[cold]
pub(super) fn conflict<'a>(
    context: &'a mut Context,
    code: Code,
    (span, message): (Span, String),
    (other, label): (Span, &str),
) -> &'a mut Diagnostic {
    let other = context.locate(other);
    context.report(code, span, message).label(other, label)
}
