//! Makes text from tokens that have no places, as in rust-analyzer, by guessing where each directive ends.
//!
//! The result only gives the editor its types. No build embeds it.

use super::tokens::Leaf;

/// Words that begin a declaration or statement, and so are not the value of a `#define` that stands before them.
const OPENERS: &str = "attribute buffer const flat highp if for in invariant layout lowp mediump out precision return \
                       shared smooth struct uniform varying void while";

/// The leaves as GLSL, in braces.
pub(super) fn text(leaves: &[Leaf]) -> String {
    let words: Vec<&str> = leaves.iter().map(|leaf| leaf.text.as_str()).collect();
    let mut text = String::from("{");
    let (mut line_end, mut macro_name) = (None, None);
    for (index, leaf) in leaves.iter().enumerate() {
        if leaf.text == "#" {
            line_end = Some(index + 1 + directive_length(&words[index + 1..]));
            macro_name =
                matches!(&words[index + 1..], ["define", _, rest @ ..] if parameters(rest) > 0).then_some(index + 2);
        }
        let next = words.get(index + 1).copied().unwrap_or_default();
        text += &leaf.text;
        text += match () {
            () if next == "#" || line_end == Some(index + 1) => "\n",
            () if leaf.is_joint || leaf.text == "." || next == "." || macro_name == Some(index) => "",
            () => " ",
        };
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
        ["pragma", "STDGL", rest @ ..] => 2 + operand(rest),
        ["pragma" | "if" | "elif", rest @ ..] => 1 + expression(rest),
        ["error", rest @ ..] => 1 + rest.iter().take_while(|word| **word != "#").count(),
        ["define", _, rest @ ..] => 2 + parameters(rest) + replacement(&rest[parameters(rest)..]),
        _ => 1,
    }
}

/// The length of a macro's parameter list: names in parentheses, with a replacement after them.
fn parameters(words: &[&str]) -> usize {
    let length = if words.first() == Some(&"(") { group(words) } else { 0 };
    let is_list = words[..length].iter().all(|word| is_name(word) || ["(", ",", ")"].contains(word));
    if is_list && replacement(&words[length..]) > 0 { length } else { 0 }
}

fn replacement(words: &[&str]) -> usize {
    match words {
        [first, ..] if OPENERS.split(' ').any(|opener| opener == *first) => 0,
        [kind, name, ";" | "=" | "(" | "[" | ",", ..] if is_name(kind) && is_name(name) && *name != "layout" => 0,
        _ => expression(words),
    }
}

/// The length of the operands at the start of `words` that operators join.
fn expression(words: &[&str]) -> usize {
    let mut length = 0;
    loop {
        let operators = words[length..].iter().take_while(|word| "+-*/%<>=!&|^~?:.".contains(**word)).count();
        let operand = operand(&words[length + operators..]);
        if operand == 0 || operators == 0 && length > 0 {
            return length;
        }
        length += operators + operand;
    }
}

/// The length of a name, number or group, with the arguments and indices that follow it.
fn operand(words: &[&str]) -> usize {
    let mut length = match words {
        ["defined", name, ..] if is_name(name) => 2,
        [word, ..] if word.starts_with(|c: char| c.is_alphanumeric() || c == '_') => 1,
        _ => 0,
    };
    while matches!(words.get(length), Some(&("(" | "["))) {
        length += group(&words[length..]);
    }
    length
}

/// The length of the group that `words` begin with.
fn group(words: &[&str]) -> usize {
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
