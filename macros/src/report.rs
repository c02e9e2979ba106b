//! Shows the compiler's diagnostics through rustc, on stable Rust.
//!
//! Bare tokens are underlined where they stand. A place in a string or a file cannot be, so the token that leads to it
//! is marked and the message carries an excerpt.

use glasswing_core::Diagnostic;
use proc_macro2::{Ident, Span, TokenStream};
use quote::quote;

use crate::call::{error, error_between};
use crate::load::{Loader, Place};

/// Places diagnostics in one call.
pub(crate) struct Reporter<'a> {
    pub loader: &'a Loader,
    /// Where a diagnostic goes that has no place of its own.
    pub fallback: Span,
}

impl Reporter<'_> {
    /// `diagnostic` as an error.
    pub fn error(&self, diagnostic: &Diagnostic) -> proc_macro_error3::Diagnostic {
        let (place, message) = self.describe(diagnostic);
        error_between(place.first, place.last, message)
    }

    /// An error from writing the Rust types. One that names no token of the call goes on the module's name.
    pub fn misfit(&self, misfit: &syn::Error) -> proc_macro_error3::Diagnostic {
        let position = |span: Span| (span.unwrap().file(), span.unwrap().line(), span.unwrap().column());
        let has_token = position(misfit.span()) != position(Span::call_site());
        error(if has_token { misfit.span() } else { self.fallback }, misfit.to_string())
    }

    /// An item that makes rustc warn. The use of something deprecated is the only warning that a macro can raise.
    pub fn warning(&self, diagnostic: &Diagnostic) -> TokenStream {
        let (place, message) = self.describe(diagnostic);
        let name = Ident::new(&diagnostic.code.name().to_uppercase(), Span::call_site());
        let mention = Ident::new(&name.to_string(), place.first);
        let note = format!("{message}\n(to accept this, add `allow = [{}]` to the call)", diagnostic.code.name());
        quote! {
            const _: () = {
                #[deprecated(note = #note)]
                const #name: () = ();
                #mention
            };
        }
    }

    fn describe(&self, diagnostic: &Diagnostic) -> (Place, String) {
        let place = diagnostic.location.as_ref().and_then(|location| self.loader.place(location));
        let place = place.unwrap_or(Place { first: self.fallback, last: self.fallback, is_exact: false });
        let mut shown = diagnostic.clone();
        shown.location = shown.location.filter(|_| !place.is_exact).map(|location| self.loader.as_written(&location));
        for label in &mut shown.labels {
            label.location = self.loader.as_written(&label.location);
        }
        (place, format!("{}\n{}", shown.message, shown.draw_body()).trim_end().into())
    }
}
