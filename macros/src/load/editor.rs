//! Support for editors such as rust-analyzer, which run the macro on tokens that have no lines or columns.
//!
//! There the text of bare tokens is rebuilt by guessing where each directive ends. That text only gives the editor its
//! types: no build embeds it, and its errors are not shown. The editor's `cargo check` shows the true ones.

use proc_macro2::Span;

use super::tokens::FlatToken;

/// Whether the macro runs in such an editor. It gives every token an empty range at 1:1, in no file.
pub(crate) fn is_in_editor(token: Span) -> bool {
    let (start, end) = (token.unwrap().start(), token.unwrap().end());
    (start.line(), start.column(), end.line(), end.column()) == (1, 1, 1, 1) && start.local_file().is_none()
}

/// Words that begin a declaration or statement, and so are not the value of a `#define` that stands before them.
const STATEMENT_STARTS: &str = "attribute buffer const flat highp if for in invariant layout lowp mediump out precision return \
                       shared smooth struct uniform varying void while";

/// The tokens as GLSL, in braces.
pub(super) fn guess_text(tokens: &[FlatToken]) -> String {
    let words: Vec<&str> = tokens.iter().map(|token| token.text.as_str()).collect();
    let mut text = String::from("{");
    // The index of the token after the current directive, and of the name of a function-like macro that it defines.
    let (mut line_end, mut macro_name) = (None, None);
    for (index, token) in tokens.iter().enumerate() {
        if token.text == "#" {
            line_end = Some(index + 1 + directive_length(&words[index + 1..]));
            macro_name = matches!(&words[index + 1..], ["define", _, rest @ ..] if parameters_length(rest) > 0)
                .then_some(index + 2);
        }
        let next = words.get(index + 1).copied().unwrap_or_default();
        text += &token.text;
        // A space after its name would make a function-like macro an object-like one, and Rust splits `.5` in two.
        let touches_next = token.is_joint || macro_name == Some(index) || token.text == "." || next == ".";
        if next == "#" || line_end == Some(index + 1) {
            text.push('\n');
        } else if !touches_next {
            text.push(' ');
        }
    }
    text + "}"
}

/// How many of `words`, which follow a `#`, belong to the directive.
fn directive_length(words: &[&str]) -> usize {
    match words {
        ["version", _, "es" | "core" | "compatibility", ..] => 3,
        ["include", "<", rest @ ..] => 3 + rest.iter().take_while(|word| **word != ">").count(),
        ["version" | "include" | "ifdef" | "ifndef" | "undef" | "line", ..] => 2,
        ["extension", ..] => 4,
        ["pragma", "STDGL", rest @ ..] => 2 + operand_length(rest),
        ["pragma" | "if" | "elif", rest @ ..] => 1 + expression_length(rest),
        ["error", rest @ ..] => 1 + rest.iter().take_while(|word| **word != "#").count(),
        ["define", _, rest @ ..] => 2 + parameters_length(rest) + replacement_length(&rest[parameters_length(rest)..]),
        _ => 1,
    }
}

/// The length of a macro's parameter list: names in parentheses, with a replacement after them.
fn parameters_length(words: &[&str]) -> usize {
    let length = if words.first() == Some(&"(") { group_length(words) } else { 0 };
    let is_list = words[..length].iter().all(|word| is_name(word) || ["(", ",", ")"].contains(word));
    if is_list && replacement_length(&words[length..]) > 0 { length } else { 0 }
}

/// The length of a macro's replacement list. It is empty if what follows looks like a declaration or a statement.
fn replacement_length(words: &[&str]) -> usize {
    match words {
        [first, ..] if STATEMENT_STARTS.split(' ').any(|start| start == *first) => 0,
        [kind, name, ";" | "=" | "(" | "[" | ",", ..] if is_name(kind) && is_name(name) && *name != "layout" => 0,
        _ => expression_length(words),
    }
}

/// The length of the operands at the start of `words` that operators join.
fn expression_length(words: &[&str]) -> usize {
    let mut length = 0;
    loop {
        let operators = words[length..].iter().take_while(|word| "+-*/%<>=!&|^~?:.".contains(**word)).count();
        let operand = operand_length(&words[length + operators..]);
        if operand == 0 || operators == 0 && length > 0 {
            return length;
        }
        length += operators + operand;
    }
}

/// The length of a name, number or group, with the arguments and indices that follow it.
fn operand_length(words: &[&str]) -> usize {
    let mut length = match words {
        ["defined", name, ..] if is_name(name) => 2,
        [word, ..] if word.starts_with(|c: char| c.is_alphanumeric() || c == '_') => 1,
        _ => 0,
    };
    while matches!(words.get(length), Some(&("(" | "["))) {
        length += group_length(&words[length..]);
    }
    length
}

/// The length of the group that `words` begin with.
fn group_length(words: &[&str]) -> usize {
    let mut depth = 0;
    let closes = |word: &&str| {
        depth += i32::from(matches!(*word, "(" | "[")) - i32::from(matches!(*word, ")" | "]"));
        depth == 0
    };
    words.iter().position(closes).map_or(words.len(), |last| last + 1)
}

fn is_name(word: &str) -> bool {
    word.starts_with(|c: char| c.is_alphabetic() || c == '_')
}
