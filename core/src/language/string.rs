//! String literals, which have C's escapes (`GL_EXT_debug_printf`).

/// The text that a literal, with its quotes, stands for; `None` if it has an escape that C lacks.
pub fn unescape(literal: &str) -> Option<String> {
    let (mut text, mut chars) = (String::new(), literal.strip_prefix('"')?.strip_suffix('"')?.chars().peekable());
    while let Some(c) = chars.next() {
        let is_hexadecimal = c == '\\' && chars.next_if_eq(&'x').is_some();
        let mut number = |radix, most| {
            let digits = std::iter::from_fn(|| chars.next_if(|c| c.is_digit(radix))?.to_digit(radix)).take(most);
            digits.reduce(|number, digit| number * radix + digit).and_then(char::from_u32)
        };
        text.push(match c {
            _ if is_hexadecimal => number(16, 2)?,
            '\\' => number(8, 3).or_else(|| match chars.next()? {
                c @ ('\'' | '"' | '?' | '\\') => Some(c),
                c => "abtnvfr".find(c).map(|index| char::from(7 + index as u8)),
            })?,
            _ => c,
        });
    }
    Some(text.replace('\0', ""))
}
