//! Where an entry of the reflection is declared. The entry may outlive the tokens of its variant.

use std::sync::Arc;

use crate::context::Context;
use crate::diagnostics::catalogue::reflect::INTERFACE_CONFLICT;
use crate::diagnostics::{Code, Diagnostic, Label};
use crate::source::{Location, Span};

/// Orders the lists of tokens that a compile has had: by the part, and then by the batch.
pub(crate) type ListRank = (usize, usize);

#[derive(Clone)]
pub(super) enum Place {
    /// In the tokens of the context at hand.
    Span(Span),
    Fixed(Arc<Fixed>),
}

/// All that a diagnostic needs of a span.
pub(super) struct Fixed {
    order: (ListRank, u32),
    location: Location,
    /// The macros and includes that led there.
    labels: Vec<Label>,
}

impl Place {
    /// Makes it independent of the tokens of `context`.
    pub fn fix(&mut self, context: &mut Context, rank: ListRank) {
        if let Place::Span(span) = *self {
            let trace =
                |context: &mut Context| std::mem::take(&mut context.report(INTERFACE_CONFLICT, span, "").labels);
            let (location, labels) = (context.locate(span), context.step(trace).value);
            *self = Place::Fixed(Arc::new(Fixed { order: (rank, span.first), location, labels }));
        }
    }

    /// It is less for what was read earlier.
    pub fn order(&self) -> (ListRank, u32) {
        match self {
            Place::Span(span) => ((usize::MAX, 0), span.first),
            Place::Fixed(fixed) => fixed.order,
        }
    }

    pub fn locate(&self, context: &Context) -> Location {
        match self {
            Place::Span(span) => context.locate(*span),
            Place::Fixed(fixed) => fixed.location.clone(),
        }
    }

    pub fn report<'a>(&self, context: &'a mut Context, code: Code, message: String) -> &'a mut Diagnostic {
        match self {
            Place::Span(span) => context.report(code, *span, message),
            Place::Fixed(fixed) => {
                let diagnostic = context.report_at(code, Some(fixed.location.clone()), message);
                diagnostic.labels.clone_from(&fixed.labels);
                diagnostic
            }
        }
    }
}
