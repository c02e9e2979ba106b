//! Recovers the text of bare tokens. GLSL needs it, because directives end with their line and comments become docs.
//!
//! Each text made here has its braces.

use std::ops::Range;

use proc_macro::{Delimiter, Spacing, Span, TokenStream, TokenTree};

/// A token, or one delimiter of a group.
pub(super) struct Leaf {
    pub text: String,
    pub span: Span,
    /// Whether the next leaf is a mark that touches this one.
    pub is_joint: bool,
    /// Where it is in the recovered text.
    pub range: Range<usize>,
}

/// The leaves of `stream` in order, less the attributes that Rust has made of `///` comments.
pub(super) fn leaves(stream: TokenStream) -> Vec<Leaf> {
    let leaf = |text, span| Leaf { text, span, is_joint: false, range: 0..0 };
    let mut leaves: Vec<Leaf> = Vec::new();
    let mut open = vec![(stream.into_iter(), None)];
    while let Some((tokens, _)) = open.last_mut() {
        match tokens.next() {
            Some(TokenTree::Ident(ident)) => leaves.push(leaf(ident.to_string(), ident.span())),
            Some(TokenTree::Literal(literal)) => leaves.push(leaf(literal.to_string(), literal.span())),
            Some(TokenTree::Punct(mark)) => {
                leaves.push(Leaf {
                    is_joint: mark.spacing() == Spacing::Joint,
                    ..leaf(mark.as_char().into(), mark.span())
                });
            }
            Some(TokenTree::Group(group)) => {
                let [opening, closing] = match group.delimiter() {
                    Delimiter::Bracket if drop_comment_marks(&mut leaves) => continue,
                    Delimiter::Bracket => ["[", "]"],
                    Delimiter::Parenthesis => ["(", ")"],
                    Delimiter::Brace => ["{", "}"],
                    Delimiter::None => {
                        open.push((group.stream().into_iter(), None));
                        continue;
                    }
                };
                leaves.push(leaf(opening.into(), group.span_open()));
                open.push((group.stream().into_iter(), Some(leaf(closing.into(), group.span_close()))));
            }
            None => leaves.extend(open.pop().and_then(|(_, closing)| closing)),
        }
    }
    leaves
}

/// Removes a final `#` or `#!`. In GLSL neither comes before a bracket, so they were a doc comment.
fn drop_comment_marks(leaves: &mut Vec<Leaf>) -> bool {
    let marks = match &leaves[..] {
        [.., hash] if hash.text == "#" => 1,
        [.., hash, bang] if hash.text == "#" && bang.text == "!" => 2,
        _ => 0,
    };
    leaves.truncate(leaves.len() - marks);
    marks > 0
}

/// Finds each leaf in `text`, and says whether they and comments are all that it holds.
///
/// The text of a group that came through another macro can be that of the macro's own pattern.
pub(super) fn find_in(text: &str, leaves: &mut [Leaf]) -> bool {
    let bytes = text.as_bytes();
    let mut at = 1;
    for leaf in leaves {
        at = skip_blank(bytes, at);
        leaf.range = at..at + leaf.text.len();
        at = leaf.range.end;
        if at > bytes.len() || bytes[leaf.range.start..at] != *leaf.text.as_bytes() {
            return false;
        }
    }
    text.starts_with('{') && bytes[skip_blank(bytes, at)..] == *b"}"
}

/// The first offset from `at` that is neither blank nor in a comment.
fn skip_blank(text: &[u8], mut at: usize) -> usize {
    loop {
        let (opening, closing): (usize, &[u8]) = match text[at..] {
            [b' ' | b'\t'..=b'\r', ..] => (1, b""),
            [b'/', b'/', ..] => (2, b"\n"),
            [b'/', b'*', ..] => (2, b"*/"),
            _ => return at,
        };
        at += opening;
        if let [first, ..] = *closing {
            while at < text.len() && (text[at] != first || !text[at..].starts_with(closing)) {
                at += 1;
            }
            at = text.len().min(at + closing.len());
        }
    }
}

/// Writes each leaf at its own line and column, if they follow each other in one file. The opening brace takes the
/// place of the character before the first leaf.
pub(super) fn lay_out(leaves: &mut [Leaf]) -> Option<String> {
    let position = |span: Span| (span.line(), span.column());
    let first = leaves.first()?.span;
    let file = first.file();
    let mut text = String::from("{");
    let mut end = position(first);
    for leaf in leaves {
        let (line, column) = position(leaf.span);
        if (line, column) < end || leaf.span.file() != file {
            return None;
        }
        text += &"\n".repeat(line - end.0);
        text += &" ".repeat(column - if line == end.0 { end.1 } else { 1 });
        leaf.range = text.len()..text.len() + leaf.text.len();
        text += &leaf.text;
        end = (line, column + leaf.text.chars().count());
    }
    Some(text + "}")
}
