//! Recovers the text of bare tokens. GLSL needs it, because directives end with their line and comments become docs.
//!
//! Every text here includes the braces around the shader.

use std::ops::Range;

use proc_macro::{Delimiter, Spacing, Span, TokenStream, TokenTree};

/// A token, or one delimiter of a group.
pub(super) struct FlatToken {
    pub text: String,
    pub span: Span,
    /// Whether it is punctuation that the next token touches, as the `+` of `+=`.
    pub is_joint: bool,
    /// Where it is in the recovered text.
    pub range: Range<usize>,
}

/// The tokens of `stream` in order, less the attributes that Rust has made of `///` comments.
pub(super) fn flatten(stream: TokenStream) -> Vec<FlatToken> {
    let token = |text, span| FlatToken { text, span, is_joint: false, range: 0..0 };
    let mut tokens: Vec<FlatToken> = Vec::new();
    // What is left of each group that has been entered, with its closing delimiter.
    let mut open_groups = vec![(stream.into_iter(), None)];
    while let Some((trees, _)) = open_groups.last_mut() {
        match trees.next() {
            Some(TokenTree::Ident(ident)) => tokens.push(token(ident.to_string(), ident.span())),
            Some(TokenTree::Literal(literal)) => tokens.push(token(literal.to_string(), literal.span())),
            Some(TokenTree::Punct(punct)) => {
                let is_joint = punct.spacing() == Spacing::Joint;
                tokens.push(FlatToken { is_joint, ..token(punct.as_char().into(), punct.span()) });
            }
            Some(TokenTree::Group(group)) => {
                let [opening, closing] = match group.delimiter() {
                    Delimiter::Bracket if drop_comment_marks(&mut tokens) => continue,
                    Delimiter::Bracket => ["[", "]"],
                    Delimiter::Parenthesis => ["(", ")"],
                    Delimiter::Brace => ["{", "}"],
                    Delimiter::None => {
                        open_groups.push((group.stream().into_iter(), None));
                        continue;
                    }
                };
                tokens.push(token(opening.into(), group.span_open()));
                open_groups.push((group.stream().into_iter(), Some(token(closing.into(), group.span_close()))));
            }
            None => tokens.extend(open_groups.pop().and_then(|(_, closing)| closing)),
        }
    }
    tokens
}

/// Removes a final `#` or `#!`, and says whether there was one. In GLSL neither comes before a bracket, so there they
/// are the start of a doc comment.
fn drop_comment_marks(tokens: &mut Vec<FlatToken>) -> bool {
    let marks = match &tokens[..] {
        [.., hash] if hash.text == "#" => 1,
        [.., hash, bang] if hash.text == "#" && bang.text == "!" => 2,
        _ => 0,
    };
    tokens.truncate(tokens.len() - marks);
    marks > 0
}

/// Sets the range of each token in `text`, and says whether they and comments are all that it holds.
///
/// The text of a group that came through another macro can be that of the macro's own pattern.
pub(super) fn find_in(text: &str, tokens: &mut [FlatToken]) -> bool {
    let bytes = text.as_bytes();
    let mut at = 1;
    for token in tokens {
        at = skip_blank(bytes, at);
        token.range = at..at + token.text.len();
        at = token.range.end;
        if at > bytes.len() || bytes[token.range.start..at] != *token.text.as_bytes() {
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

/// Writes each token at its own line and column, if they follow each other in one file. The opening brace takes the
/// place of the character before the first token.
pub(super) fn lay_out(tokens: &mut [FlatToken]) -> Option<String> {
    let position = |span: Span| (span.line(), span.column());
    let first = tokens.first()?.span;
    let file = first.file();
    let mut text = String::from("{");
    let mut end = position(first);
    for token in tokens {
        let (line, column) = position(token.span);
        if (line, column) < end || token.span.file() != file {
            return None;
        }
        text += &"\n".repeat(line - end.0);
        text += &" ".repeat(column - if line == end.0 { end.1 } else { 1 });
        token.range = text.len()..text.len() + token.text.len();
        text += &token.text;
        end = (line, column + token.text.chars().count());
    }
    Some(text + "}")
}
