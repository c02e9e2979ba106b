//! An error in a call, as rustc is to show it.

use proc_macro2::{Literal, Span, TokenStream};
use quote::{ToTokens, quote_spanned};

/// A message, and the first and the last token that it underlines.
pub(crate) struct Diagnostic {
    first: Span,
    last: Span,
    message: String,
}

/// An error at one token.
pub(crate) fn error(span: Span, message: impl Into<String>) -> Diagnostic {
    error_between(span, span, message)
}

/// An error that underlines a range of tokens.
pub(crate) fn error_between(first: Span, last: Span, message: impl Into<String>) -> Diagnostic {
    Diagnostic { first, last, message: message.into() }
}

impl Diagnostic {
    /// Says what to do.
    pub fn help(self, help: String) -> Diagnostic {
        Diagnostic { message: format!("{}\n\n  = help: {help}\n\n", self.message), ..self }
    }
}

/// Stable Rust cannot join spans, but rustc underlines a `compile_error!` from its name through its braces.
impl ToTokens for Diagnostic {
    fn to_tokens(&self, tokens: &mut TokenStream) {
        let mut message = Literal::string(&self.message);
        message.set_span(self.last);
        let argument = quote_spanned!(self.last=> { #message });
        tokens.extend(quote_spanned!(self.first=> compile_error! #argument));
    }
}
