//! The comment that belongs to a declaration, for the docs of its Rust item.

use crate::source::Location;

/// The comment that follows the name at `location` on its line or, failing that, stands right above its declaration.
pub(super) fn comment_at(location: &Location) -> Option<String> {
    let (before, after) = (&location.file.text[..location.range.start], &location.file.text[location.range.end..]);
    let lines = trailing(after).map(|comment| comment.lines().collect()).or_else(|| leading(before))?;
    let lines: Vec<_> = lines.into_iter().map(without_marks).collect();
    let text = lines.join("\n");
    text.contains(char::is_alphanumeric).then(|| text.trim().into())
}

/// The comment that ends the line on which `after` starts.
fn trailing(after: &str) -> Option<&str> {
    let mut end = after.find([';', '{', '}', '\n', '/'])?;
    end += usize::from(after[end..].starts_with([';', '{']));
    let rest = after[end..].trim_start_matches([' ', '\t']);
    match rest.get(..2)? {
        "//" => rest.lines().next(),
        "/*" => Some(&rest[..rest.find("*/")?]),
        _ => None,
    }
}

/// The lines of the comment right above the line on which `before` ends. A `layout(...)` line may come between.
fn leading(before: &str) -> Option<Vec<&str>> {
    // Another declaration on the same line would own the comment.
    let line_end = before.rfind([';', '{', '}', '\n']).filter(|&at| before[at..].starts_with('\n'))?;
    let above = before[..line_end].rsplit('\n').map(str::trim);
    let mut above = above.skip_while(|line| line.starts_with("layout") && line.ends_with(')')).peekable();
    let mut lines = Vec::new();
    if above.peek()?.ends_with("*/") {
        while lines.last().is_none_or(|line: &&str| !line.contains("/*")) {
            lines.push(above.next()?);
        }
        // A comment that starts after code belongs to that code.
        if !lines.last()?.starts_with("/*") {
            return None;
        }
    } else {
        lines.extend(above.take_while(|line| line.starts_with("//")));
    }
    lines.reverse();
    Some(lines)
}

/// A line of a comment, without the marks that make it one.
fn without_marks(line: &str) -> &str {
    let line = line.trim();
    line.strip_suffix("*/").unwrap_or(line).trim_start_matches(['/', '*', '!', '<']).trim()
}
