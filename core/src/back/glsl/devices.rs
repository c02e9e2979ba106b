//! One text for all device configurations: the ways in which the macros that only the device decides can be defined.
//!
//! Each configuration is optimized and printed whole, and cut into pieces. Two then merge as a diff does: the pieces
//! that they share are written once, and the others under `#ifdef`. Whichever macros a device defines, what its
//! preprocessor leaves is exactly one configuration's text.
//!
//! ```glsl
//! void main(){gl_FragColor=vec4(fwidth(a));}    // with GL_OES_standard_derivatives
//! void main(){gl_FragColor=vec4(a);}            // without
//! // become
//! void main(){
//! #ifdef GL_OES_standard_derivatives
//! gl_FragColor=vec4(fwidth(a));
//! #else
//! gl_FragColor=vec4(a);
//! #endif
//! }
//! ```

use std::collections::HashMap;

use super::print_with_shared_names;
use crate::context::Context;
use crate::ir::{OutputNames, Shader};
use crate::options::Style;

/// A stage in one device configuration.
pub struct DeviceCode {
    /// The macros that the source tested, in the order of testing, and whether each is defined.
    pub macros: Vec<(String, bool)>,
    /// The stage's code, or one line that says why it does not compile in this configuration.
    pub code: Result<Shader, String>,
}

/// A line, a statement or a whole `#ifdef`: text after which a directive may stand.
type Piece = String;

/// The code of some configurations, or the directives that refuse them all.
type Code = Result<Vec<Piece>, Piece>;

/// The text of one stage for all its configurations, which are the leaves of one decision tree.
pub fn print_for_devices(context: &Context, configurations: Vec<DeviceCode>, names: &OutputNames) -> String {
    let shaders: Vec<_> = configurations.iter().filter_map(|configuration| configuration.code.as_ref().ok()).collect();
    let mut texts = print_with_shared_names(context, &shaders, names);
    if let ([_], [_]) = (configurations.as_slice(), texts.as_slice()) {
        return texts.swap_remove(0);
    }
    // `#version` must be the first line, so it stays outside every `#ifdef`.
    let mut version = "";
    let mut bodies = texts.iter().filter_map(|text| text.split_once('\n'));
    let leaves = configurations.iter().map(|configuration| match &configuration.code {
        Ok(_) => {
            let (first_line, body) = bodies.next().unwrap_or_default();
            version = first_line;
            (configuration, Ok(cut_into_pieces(body, context.options.style)))
        }
        Err(reason) => (configuration, Err(format!("#error {}\n", sanitize(reason)))),
    });
    let text = merge_all(leaves.collect(), 0).unwrap_or_else(|refusal| vec![refusal]);
    join(&[&[format!("{version}\n")], &text])
}

/// `reason` in the characters that every preprocessor takes, even in a group that it skips.
fn sanitize(reason: &str) -> String {
    let is_safe = |c: &char| c.is_ascii_alphanumeric() || " _.,:;()[]<>=+-!?".contains(*c);
    reason.chars().map(|c| if c.is_whitespace() { ' ' } else { c }).filter(is_safe).collect()
}

fn cut_into_pieces(text: &str, style: Style) -> Vec<Piece> {
    let (mut pieces, mut is_in_conditional) = (Vec::<Piece>::new(), false);
    for line in text.split_inclusive('\n') {
        if let Some(conditional) = pieces.last_mut().filter(|_| is_in_conditional) {
            conditional.push_str(line);
            is_in_conditional = !line.starts_with("#endif");
        } else if line.starts_with("#if") {
            pieces.push(line.into());
            is_in_conditional = true;
        } else if style == Style::Readable || line.starts_with('#') || line.contains('"') {
            // A directive or a string literal cannot be cut at its punctuation.
            pieces.push(line.into());
        } else {
            pieces.extend(line.split_inclusive([';', '{', '}']).map(Piece::from));
        }
    }
    pieces
}

/// The text for `leaves`, which agree on their first `depth` macros.
fn merge_all(mut leaves: Vec<(&DeviceCode, Code)>, depth: usize) -> Code {
    let next_macro = leaves.iter().find_map(|(configuration, _)| configuration.macros.get(depth));
    let Some((name, _)) = next_macro.filter(|_| leaves.len() > 1) else {
        return leaves.pop().map_or(Ok(Vec::new()), |(_, code)| code);
    };
    let is_defined =
        |(configuration, _): &(&DeviceCode, Code)| matches!(configuration.macros.get(depth), Some((_, true)));
    let (with, without): (Vec<_>, Vec<_>) = leaves.into_iter().partition(is_defined);
    if with.is_empty() || without.is_empty() {
        return merge_all(with.into_iter().chain(without).collect(), depth + 1);
    }
    match (merge_all(with, depth + 1), merge_all(without, depth + 1)) {
        (Ok(with), Ok(without)) => Ok(merge(name, &with, &without)),
        // After an `#error` the code needs no `#else`.
        (Ok(code), Err(refusal)) => Ok([vec![conditional(name, &[], &[refusal])], code].concat()),
        (Err(refusal), Ok(code)) => Ok([vec![conditional(name, &[refusal], &[])], code].concat()),
        (Err(with), Err(without)) if with == without => Err(with),
        (Err(with), Err(without)) => Err(conditional(name, &[with], &[without])),
    }
}

/// One text for the code `with` and `without` the macro `name`.
fn merge(name: &str, with: &[Piece], without: &[Piece]) -> Vec<Piece> {
    // Sharing less than the directives around it cost would make the text longer.
    let min_shared = "\n#endif\n#ifdef \n#else\n".len() + name.len();
    let tail = with.iter().rev().zip(without.iter().rev()).take_while(|(a, b)| a == b).count();
    let (mut a, ending) = with.split_at(with.len() - tail);
    let mut b = &without[..without.len() - tail];
    let mut merged = Vec::new();
    loop {
        let shared = a.iter().zip(b).take_while(|(a, b)| a == b).count();
        merged.extend_from_slice(&a[..shared]);
        (a, b) = (&a[shared..], &b[shared..]);
        if a.is_empty() && b.is_empty() {
            merged.extend_from_slice(ending);
            return merged;
        }
        let (only_a, only_b) = rejoin(a, b, min_shared);
        merged.push(conditional(name, &a[..only_a], &b[..only_b]));
        (a, b) = (&a[only_a..], &b[only_b..]);
    }
}

/// The nearest positions from which `a` and `b` agree for `length` bytes, or else their ends.
fn rejoin(a: &[Piece], b: &[Piece], length: usize) -> (usize, usize) {
    let (mut starts_in_a, mut starts_in_b) = (HashMap::new(), HashMap::new());
    for start in 0..a.len().max(b.len()) {
        if let Some(run) = run_from(a, start, length) {
            starts_in_a.entry(run).or_insert(start);
            if let Some(&other) = starts_in_b.get(run) {
                return (start, other);
            }
        }
        if let Some(run) = run_from(b, start, length) {
            starts_in_b.entry(run).or_insert(start);
            if let Some(&other) = starts_in_a.get(run) {
                return (other, start);
            }
        }
    }
    (a.len(), b.len())
}

/// The fewest pieces from `start` that have `length` bytes.
fn run_from(pieces: &[Piece], start: usize, length: usize) -> Option<&[Piece]> {
    let (rest, mut total) = (pieces.get(start..)?, 0);
    let last = rest.iter().position(|piece| {
        total += piece.len();
        total >= length
    })?;
    Some(&rest[..=last])
}

/// `#ifdef name`, with these branches.
fn conditional(name: &str, with: &[Piece], without: &[Piece]) -> Piece {
    let (otherwise, end) = (["#else\n".into()], ["#endif\n".into()]);
    match (with, without) {
        (_, []) => join(&[&[format!("#ifdef {name}\n")], with, &end]),
        ([], _) => join(&[&[format!("#ifndef {name}\n")], without, &end]),
        _ => join(&[&[format!("#ifdef {name}\n")], with, &otherwise, without, &end]),
    }
}

/// The pieces one after another, with each directive at the start of a line.
fn join(runs: &[&[Piece]]) -> String {
    let mut text = String::new();
    for piece in runs.iter().copied().flatten() {
        if piece.starts_with('#') && !text.is_empty() && !text.ends_with('\n') {
            text.push('\n');
        }
        text.push_str(piece);
    }
    text
}
