//! The docs of generated items. A shader's comment stays text: no link, markup or doctest comes of it.

use glasswing_core::reflect::Variable;

/// The docs of an item: the shader's `comment` on it, if there is one, and then our own `summary`.
pub(super) fn text(comment: Option<&str>, summary: &str) -> String {
    let Some(comment) = comment else { return summary.into() };
    let lines: Vec<_> = comment.lines().map(escape_markdown).collect();
    format!("{}\n\n{summary}", lines.join("\n"))
}

/// How the shader declares `variable`, as a piece of code.
pub(super) fn declaration(variable: &Variable) -> String {
    let sizes: String = variable.array_sizes.iter().map(|size| format!("[{size}]")).collect();
    format!("`{} {}{sizes}`", variable.type_name, variable.name)
}

/// The characters that can begin a link, a list, a heading, a code block or other markup.
const MARKUP: &str = r"\`*_[]<>#|~&-+=:.)";

/// `line`, with all that Markdown would read as markup escaped, except for plain pairs of backticks.
fn escape_markdown(line: &str) -> String {
    let has_code_spans = line.matches('`').count().is_multiple_of(2) && !line.contains("``");
    let (mut escaped, mut is_in_code) = (String::new(), false);
    // Indentation would begin a code block, which rustdoc runs as a test.
    for character in line.trim().chars() {
        if character == '`' && has_code_spans {
            is_in_code = !is_in_code;
        } else if character.is_ascii_punctuation() && !is_in_code && MARKUP.contains(character) {
            escaped.push('\\');
        }
        escaped.push(if character.is_control() { ' ' } else { character });
    }
    escaped
}
