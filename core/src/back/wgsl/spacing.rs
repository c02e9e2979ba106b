//! Turns drafts into text: puts the names in, and then indents or takes the blank space out.

/// The text ahead of the first name in `draft`, and the number of each name with the text after it.
pub fn split_at_names(draft: &str) -> (&str, impl Iterator<Item = (usize, &str)>) {
    // The pieces are a few bytes long, which is too short for `split` to pay.
    let until = |text: &str, is_end: fn(u8) -> bool| text.bytes().position(is_end).unwrap_or(text.len());
    let (first, mut rest) = draft.split_at(until(draft, |byte| byte == b'$'));
    let next = move || {
        let marked = rest.strip_prefix('$')?;
        let (digits, after) = marked.split_at(until(marked, |byte| !byte.is_ascii_digit()));
        let text;
        (text, rest) = after.split_at(until(after, |byte| byte == b'$'));
        Some((digits.bytes().fold(0, |number, digit| number * 10 + usize::from(digit - b'0')), text))
    };
    (first, std::iter::from_fn(next))
}

fn with_names(draft: &str, names: &[String], text: &mut String) {
    let (first, rest) = split_at_names(draft);
    text.reserve(draft.len());
    text.push_str(first);
    for (number, piece) in rest {
        text.push_str(&names[number]);
        text.push_str(piece);
    }
}

pub fn indent<'a>(drafts: impl Iterator<Item = &'a str>, names: &[String]) -> String {
    let (mut text, mut named, mut was_long) = (String::new(), String::new(), false);
    for draft in drafts.filter(|draft| !draft.is_empty()) {
        named.clear();
        with_names(draft, names, &mut named);
        let (is_long, mut depth) = (named.lines().nth(1).is_some(), 0);
        if (is_long || was_long) && !text.is_empty() {
            text.push('\n');
        }
        was_long = is_long || text.is_empty();
        for line in named.lines() {
            depth -= usize::from(line.starts_with('}'));
            // A tab stands for one more level, in a list of parameters.
            let (extra, line) = line.strip_prefix('\t').map_or((0, line), |line| (1, line));
            text.extend(std::iter::repeat_n("    ", depth + extra).chain([line, "\n"]));
            depth += usize::from(line.ends_with('{'));
        }
    }
    text
}

pub fn minify<'a>(drafts: impl Iterator<Item = &'a str>, names: &[String]) -> String {
    let mut named = String::new();
    drafts.for_each(|draft| with_names(draft, names, &mut named));
    let is_word = |byte: u8| byte.is_ascii_alphanumeric() || byte == b'_';
    let mut text = String::with_capacity(named.len());
    for piece in named.split_ascii_whitespace() {
        match (text.as_bytes().last().copied().unwrap_or(b';'), piece.as_bytes()[0]) {
            (b',', b'}') => _ = text.pop(),
            // Joined, these would be another token or a comment.
            (b'-', b'-') | (b'/', b'*') | (b'&', b'&') | (b'>', b'=') => text.push(' '),
            (last, first) if is_word(last) && is_word(first) => text.push(' '),
            _ => {}
        }
        text.push_str(piece);
    }
    text
}
