//! One text for all the sides of the device macros.
//!
//! Each side is printed whole and cut into pieces. Two sides then merge as a diff does: the pieces that they share
//! are written once, and the others under `#ifdef`. Whichever way the macros fall, what the preprocessor leaves is
//! exactly one side's text.

use std::collections::HashMap;

use super::print_alike;
use crate::context::Context;
use crate::ir::OutputNames;
use crate::ir::Shader;
use crate::options::Style;

/// One side of the undecided device macros.
pub struct DeviceCode {
    /// The macros that were asked about, in the order of asking, and whether each is defined on this side.
    pub macros: Vec<(String, bool)>,
    /// The stage's code, or one line that says why this side does not compile.
    pub code: Result<Shader, String>,
}

/// A line, a statement or a whole `#ifdef`: text after which a directive may stand.
type Piece = String;

/// The code of some sides, or the directives that refuse them all.
type Text = Result<Vec<Piece>, Piece>;

/// The text of one stage that serves all its sides, which are the leaves of one tree of decisions.
pub fn print_for_devices(context: &Context, sides: Vec<DeviceCode>, names: &OutputNames) -> String {
    let shaders: Vec<_> = sides.iter().filter_map(|side| side.code.as_ref().ok()).collect();
    let mut texts = print_alike(context, &shaders, names);
    if let ([_], [_]) = (sides.as_slice(), texts.as_slice()) {
        return texts.swap_remove(0);
    }
    let mut version = "";
    let mut bodies = texts.iter().filter_map(|text| text.split_once('\n'));
    let leaves = sides.iter().map(|side| match &side.code {
        Ok(_) => {
            let body;
            (version, body) = bodies.next().unwrap_or_default();
            (side, Ok(pieces(body, context.options.style)))
        }
        Err(reason) => (side, Err(format!("#error {}\n", plain(reason)))),
    });
    let text = decide(leaves.collect(), 0).unwrap_or_else(|refusal| vec![refusal]);
    join(&[&[format!("{version}\n")], &text])
}

/// `reason` in the characters that every preprocessor takes, even in a group that it skips.
fn plain(reason: &str) -> String {
    let is_safe = |c: &char| c.is_ascii_alphanumeric() || " _.,:;()[]<>=+-!?".contains(*c);
    reason.chars().map(|c| if c.is_whitespace() { ' ' } else { c }).filter(is_safe).collect()
}

fn pieces(text: &str, style: Style) -> Vec<Piece> {
    let (mut pieces, mut is_in_conditional) = (Vec::<Piece>::new(), false);
    for line in text.split_inclusive('\n') {
        if let Some(conditional) = pieces.last_mut().filter(|_| is_in_conditional) {
            conditional.push_str(line);
            is_in_conditional = !line.starts_with("#endif");
        } else if line.starts_with("#if") {
            pieces.push(line.into());
            is_in_conditional = true;
        } else if style == Style::Readable || line.starts_with('#') || line.contains('"') {
            pieces.push(line.into());
        } else {
            pieces.extend(line.split_inclusive([';', '{', '}']).map(Piece::from));
        }
    }
    pieces
}

/// The text for `leaves`, which agree on their first `depth` macros.
fn decide(mut leaves: Vec<(&DeviceCode, Text)>, depth: usize) -> Text {
    let Some((name, _)) = leaves.iter().find_map(|leaf| leaf.0.macros.get(depth)).filter(|_| leaves.len() > 1) else {
        return leaves.pop().map_or(Ok(Vec::new()), |leaf| leaf.1);
    };
    let is_defined = |leaf: &(&DeviceCode, Text)| leaf.0.macros.get(depth).is_some_and(|answer| answer.1);
    let (with, without): (Vec<_>, Vec<_>) = leaves.into_iter().partition(is_defined);
    if with.is_empty() || without.is_empty() {
        return decide(with.into_iter().chain(without).collect(), depth + 1);
    }
    match (decide(with, depth + 1), decide(without, depth + 1)) {
        (Ok(with), Ok(without)) => Ok(merge(name, &with, &without)),
        (Ok(code), Err(refusal)) => Ok([vec![conditional(name, &[], &[refusal])], code].concat()),
        (Err(refusal), Ok(code)) => Ok([vec![conditional(name, &[refusal], &[])], code].concat()),
        (Err(with), Err(without)) if with == without => Err(with),
        (Err(with), Err(without)) => Err(conditional(name, &[with], &[without])),
    }
}

fn merge(name: &str, with: &[Piece], without: &[Piece]) -> Vec<Piece> {
    // Sharing less than the directives around it cost would make the text longer.
    let worthwhile = "\n#endif\n#ifdef \n#else\n".len() + name.len();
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
        let (only_a, only_b) = rejoin(a, b, worthwhile);
        merged.push(conditional(name, &a[..only_a], &b[..only_b]));
        (a, b) = (&a[only_a..], &b[only_b..]);
    }
}

/// The nearest places from which `a` and `b` agree for `length` bytes, or else their ends.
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
