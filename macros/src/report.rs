//! Shows the compiler's diagnostics through rustc, on stable Rust.
//!
//! Bare tokens are underlined where they stand. A place in a string or a file cannot be, so the token that leads to it
//! is marked and the message carries an excerpt.

use glasswing_core::Diagnostic;
use proc_macro2::{Ident, Span, TokenStream};
use quote::quote;

use crate::call::error_between;
use crate::load::{CallSpans, Loader};

/// Places diagnostics in one call.
pub(crate) struct Reporter<'a> {
    pub loader: &'a Loader,
    /// Where a diagnostic goes that has no place of its own.
    pub fallback: Span,
}

impl Reporter<'_> {
    /// `diagnostic` as an error.
    pub fn error(&self, diagnostic: &Diagnostic) -> crate::call::Diagnostic {
        let (spans, message) = self.describe(diagnostic);
        error_between(spans.first, spans.last, message)
    }

    /// An item that makes rustc warn. The use of something deprecated is the only warning that a macro can raise.
    pub fn warning(&self, diagnostic: &Diagnostic) -> TokenStream {
        let (spans, message) = self.describe(diagnostic);
        let name = Ident::new(&diagnostic.code.name().to_uppercase(), Span::call_site());
        // rustc underlines the use of the constant, so that gets the span of the shader's token.
        let mention = Ident::new(&name.to_string(), spans.first);
        let note = format!("{message}\n(to accept this, add `allow = [{}]` to the call)", diagnostic.code.name());
        quote! {
            const _: () = {
                #[deprecated(note = #note)]
                const #name: () = ();
                #mention
            };
        }
    }

    /// The tokens to underline, and the message with any excerpts.
    fn describe(&self, diagnostic: &Diagnostic) -> (CallSpans, String) {
        let spans = diagnostic.location.as_ref().and_then(|location| self.loader.spans(location));
        let spans = spans.unwrap_or(CallSpans::leading_to(self.fallback));
        let mut shown = diagnostic.clone();
        shown.location = shown.location.filter(|_| !spans.is_exact).map(|location| self.loader.as_written(&location));
        for label in &mut shown.labels {
            label.location = self.loader.as_written(&label.location);
        }
        (spans, format!("{}\n{}", shown.message, shown.draw_body()).trim_end().into())
    }
}
