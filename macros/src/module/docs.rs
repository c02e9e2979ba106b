//! The docs of generated items. A shader's comment stays text: no link, markup or doctest comes of it.

use glasswing_core::reflect::Variable;

/// The attribute for an item that has `comment` in the shader, which is followed by our own `summary`.
pub(super) fn attribute(comment: Option<&str>, summary: &str) -> String {
    match comment {
        Some(comment) => {
            let lines: Vec<_> = comment.lines().map(escaped).collect();
            format!("#[doc={:?}]", format!("{}\n\n{summary}", lines.join("\n")))
        }
        None => format!("#[doc={summary:?}]"),
    }
}

/// How the shader declares `variable`, as a piece of code.
pub(super) fn declaration(variable: &Variable) -> String {
    let mut text = format!("`{} {}", variable.type_name, variable.name);
    for size in &variable.array_sizes {
        emit!(text, "[{size}]");
    }
    text + "`"
}

/// `line`, with all that Markdown would read as markup escaped, but for plain pairs of backticks.
fn escaped(line: &str) -> String {
    let has_code = line.matches('`').count().is_multiple_of(2) && !line.contains("``");
    let (mut out, mut in_code) = (String::new(), false);
    for letter in line.trim().chars() {
        match letter {
            '`' if has_code => in_code = !in_code,
            '\\' | '`' | '*' | '_' | '[' | ']' | '<' | '>' | '#' | '|' | '~' | '&' | '-' | '+' | '=' | ':' | '.'
            | ')'
                if !in_code =>
            {
                out.push('\\');
            }
            _ => {}
        }
        out.push(if letter.is_control() { ' ' } else { letter });
    }
    out
}
