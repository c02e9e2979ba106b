//! The parser of a macro call's arguments, outside rustc.

#![no_main]

#[expect(dead_code, unused_imports, reason = "only the parser is run")]
#[path = "../../macros/src/call/mod.rs"]
mod call;

use call::{Call, MacroKind};

libfuzzer_sys::fuzz_target!(|text: &str| {
    if let Ok(tokens) = text.parse::<proc_macro2::TokenStream>() {
        Call::parse(MacroKind::Inline, tokens.clone());
        Call::parse(MacroKind::Files, tokens);
    }
    proc_macro2::extra::invalidate_current_thread_spans();
});
