//! The text of a unit as it was written, for `opt = none`.
//!
//! ```glsl
//! #version 330
//! #include "tint.glsl"
//! void main() { color = TINT * SCALE; }
//! // becomes, with the define `SCALE=2.0` in the options
//! #version 330
//! #define SCALE 2.0
//! #define TINT vec4(0.5)
//! out vec4 color;
//! void main() { color = TINT * SCALE; }
//! ```
//!
//! The run records which ranges of which files follow each other, leaving out the directives that no driver knows.

use std::fmt::Write;
use std::ops::Range;

use super::state::{Listing, ListingPiece};
use super::{Preprocessor, code};
use crate::language::Api;
use crate::options::Linkage;
use crate::slices::Sort;
use crate::source::{Token, TokenKind};

impl Preprocessor<'_, '_> {
    /// Starts a piece at the lexer's position.
    pub(super) fn list_from_here(&mut self) {
        if let Some(mut listing) = self.listing.take() {
            let start = self.lexer.offset();
            listing.pieces.push(ListingPiece { start, end: None, line_and_file: self.line_and_file() });
            self.listing = Some(listing);
        }
    }

    fn list_up_to(&mut self, end: u32) {
        if let Some(piece) = self.listing.as_mut().and_then(|listing| listing.pieces.last_mut()) {
            piece.end.get_or_insert(end);
        }
    }

    pub(super) fn list_end_of_file(&mut self) {
        let end = self.lexer.offset();
        self.list_up_to(end);
        let version = self.language.version;
        let has_continuations = version.number >= if self.language.is_es() { 300 } else { 420 };
        // Only the listing hands a continuation on to the driver.
        if let Some(listing) = &mut self.listing
            && let Some(at) = self.lexer.continuation
            && !has_continuations
            && !listing.has_warned_of_continuation
        {
            listing.has_warned_of_continuation = true;
            let message = format!("`#version {version}` has no line continuation");
            self.report_range(code::EARLY_CONTINUATION, at..at + 1, message)
                .help("some drivers refuse it; any `opt` but `none` removes it");
        }
    }

    /// Leaves out the directive from `hash` to here.
    pub(super) fn unlist_directive(&mut self, hash: Token) {
        self.list_up_to(hash.offset);
        self.list_from_here();
    }

    pub(super) fn list_version(&mut self, hash: Token) {
        self.unlist_directive(hash);
        if let Some(listing) = &mut self.listing {
            listing.version = Some(hash.offset..self.lexer.offset());
        }
    }

    /// The values of `__LINE__` and `__FILE__` for an expansion, which the driver must then arrive at too.
    pub(super) fn use_line_and_file(&mut self) -> (i64, i64) {
        if let Some(listing) = &mut self.listing {
            listing.counts_lines = true;
        }
        self.line_and_file()
    }

    pub(super) fn write_listing(&self, listing: Listing) -> String {
        let mut text = match listing.version {
            Some(offsets) => self.context.sources.location(offsets).text().to_owned() + "\n",
            None => format!("#version {}\n", self.language.version),
        };
        self.write_defines(&mut text);
        let edits = self.std140_edits();
        for ListingPiece { start, end, line_and_file: (mut line, file) } in listing.pieces {
            let piece = self.edited(start..end.unwrap_or(start), &edits);
            // A piece that does not start its file follows a directive, whose line break is dropped with it.
            let follows_directive = self.context.sources.location(start..start).range.start > '\u{feff}'.len_utf8();
            let mut kept = piece.as_str();
            if follows_directive && let Some(rest) = kept.strip_prefix('\n') {
                kept = rest;
                line += 1;
            }
            if !kept.trim().is_empty() {
                if listing.counts_lines {
                    _ = writeln!(text, "#line {} {file}", line - 1 + self.line_directive_skew());
                }
                text.push_str(kept.trim_end_matches([' ', '\t']));
                if !text.ends_with('\n') {
                    text.push('\n');
                }
            }
        }
        text
    }

    fn write_defines(&self, text: &mut String) {
        let options = self.context.options;
        let variants = self.unit.variants.iter().filter_map(|&index| {
            let variant = &options.variants[index];
            Some((&*variant.name, variant.value(self.environment.variant[index])?))
        });
        for (name, value) in options.defines.iter().map(|(name, value)| (&**name, &**value)).chain(variants) {
            _ = writeln!(text, "{}", format!("#define {name} {value}").replace(['\n', '\r'], " ").trim_end());
        }
    }

    /// The text of `offsets` with the edits that fall in it, and LF at the end of each line.
    fn edited(&self, offsets: Range<u32>, edits: &[Edit]) -> String {
        let copy = |offsets| self.context.sources.location(offsets);
        let (mut text, mut from) = (String::new(), offsets.start);
        let first = edits.partition_point(|edit| edit.0.start < offsets.start);
        for (replaced, replacement) in edits[first..].iter().take_while(|edit| edit.0.start < offsets.end) {
            text.push_str(copy(from..replaced.start).text());
            text.push_str(replacement);
            from = replaced.end;
        }
        text.push_str(copy(from..offsets.end).text());
        text.replace("\r\n", "\n").replace('\r', "\n")
    }

    /// In a module, the edits that give each `shared` or `packed` block the layout `std140`, in order. The generated
    /// Rust structs need a layout that is not left to the driver.
    fn std140_edits(&self) -> Vec<Edit> {
        let (sources, names) = (&self.context.sources, &*self.context.names);
        let tokens = &sources.tokens[self.unit.tokens.first as usize..];
        let mut edits = Vec::new();
        if self.context.options.linkage != Linkage::Module || self.language.api == Api::Vulkan {
            return edits;
        }
        // A block that names no packing is `shared`. One default at the top of the text covers all such blocks.
        let mut defaults = Vec::new();
        for declaration in
            tokens.split_inclusive(|token| matches!(token.kind, TokenKind::Semicolon | TokenKind::LeftBrace))
        {
            let layout: Vec<Token> = self.layout_words(declaration).collect();
            let driver_defined = layout.iter().filter(|&&word| matches!(self.text(word), "shared" | "packed"));
            edits.extend(driver_defined.map(|&word| (sources.spelled(word, names), "std140")));
            let has_packing =
                layout.iter().any(|&word| matches!(self.text(word), "shared" | "packed" | "std140" | "std430"));
            if declaration.last().is_some_and(|token| token.kind == TokenKind::LeftBrace) && !has_packing {
                defaults.extend(self.std140_default(declaration));
            }
        }
        defaults.order_by(|&it| it);
        defaults.dedup();
        let start = sources.written(tokens[0], names).start;
        edits.extend(defaults.into_iter().map(|default| (start..start, default)));
        edits.order_by(|edit| (edit.0.start, edit.0.end));
        edits.dedup();
        edits
    }

    /// The tokens inside each `layout(...)` of `declaration`.
    fn layout_words(&self, declaration: &[Token]) -> impl Iterator<Item = Token> {
        let mut depth = 0;
        let inside = declaration.windows(2).filter(move |pair| {
            match pair[1].kind {
                TokenKind::LeftParen if depth > 0 || self.text(pair[0]) == "layout" => depth += 1,
                TokenKind::RightParen if depth > 0 => depth -= 1,
                _ => {}
            }
            depth > 0
        });
        inside.map(|pair| pair[1])
    }

    /// If the tokens up to a `{` open a block, the statement that makes `std140` the default for its kind.
    fn std140_default(&self, opening: &[Token]) -> Option<&'static str> {
        let [qualifiers @ .., name, _] = opening else { return None };
        let has = |word| name.kind == TokenKind::Word && qualifiers.iter().any(|&token| self.text(token) == word);
        let defaults = [("uniform", "layout(std140) uniform; "), ("buffer", "layout(std140) buffer; ")];
        defaults.into_iter().find(|default| has(default.0) && !has("struct")).map(|default| default.1)
    }
}

/// Offsets, and the text that takes their place.
type Edit = (Range<u32>, &'static str);
