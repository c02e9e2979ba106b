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

use std::borrow::Cow;
use std::collections::HashMap;

use super::precision::DefaultPolicy;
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

/// A line, a part of a statement or a whole `#ifdef`: text after which a directive may stand.
type Piece<'a> = Cow<'a, str>;

/// The code of some configurations, or the directives that refuse them all.
type Code<'a> = Result<Vec<Piece<'a>>, Piece<'a>>;

/// The text of one stage for all its configurations, which are the leaves of one decision tree.
pub fn print_for_devices(context: &Context, configurations: Vec<DeviceCode>, names: &OutputNames) -> String {
    let shaders: Vec<_> = configurations.iter().filter_map(|configuration| configuration.code.as_ref().ok()).collect();
    let print = |defaults| print_with_shared_names(context, &shaders, names, defaults);
    if let ([_], [_]) = (configurations.as_slice(), shaders.as_slice()) {
        return print(DefaultPolicy::Shortest).swap_remove(0);
    }
    let texts = print(DefaultPolicy::Shortest);
    let shortest = merge_texts(context, &configurations, &texts);
    if shaders.iter().zip(&texts).all(|(shader, text)| !shader.language.is_es() || text.contains("p float;")) {
        return shortest;
    }
    // A text with no `precision` statement has qualifiers for it, which may set more of its lines apart.
    let stated = merge_texts(context, &configurations, &print(DefaultPolicy::Commonest));
    if stated.len() < shortest.len() { stated } else { shortest }
}

/// One text for `texts`, which are those of the configurations that compile.
fn merge_texts(context: &Context, configurations: &[DeviceCode], texts: &[String]) -> String {
    // `#version` must be the first line, so it stays outside every `#ifdef`.
    let mut version = "";
    let mut bodies = texts.iter().filter_map(|text| text.split_once('\n'));
    let leaves = configurations.iter().map(|configuration| match &configuration.code {
        Ok(_) => {
            let (first_line, body) = bodies.next().unwrap_or_default();
            version = first_line;
            (configuration, Ok(cut_into_pieces(body, context.options.style)))
        }
        Err(reason) => (configuration, Err(format!("#error {}\n", sanitize(reason)).into())),
    });
    let text = merge_all(leaves.collect(), 0).unwrap_or_else(|refusal| vec![refusal]);
    join(&[&[format!("{version}\n").into()], &text])
}

/// `reason` in the characters that every preprocessor takes, even in a group that it skips.
fn sanitize(reason: &str) -> String {
    let is_safe = |c: &char| c.is_ascii_alphanumeric() || " _.,:;()[]<>=+-!?".contains(*c);
    reason.chars().map(|c| if c.is_whitespace() { ' ' } else { c }).filter(is_safe).collect()
}

fn cut_into_pieces(text: &str, style: Style) -> Vec<Piece<'_>> {
    let (mut pieces, mut is_in_conditional) = (Vec::<Piece>::new(), false);
    for line in text.split_inclusive('\n') {
        if let Some(conditional) = pieces.last_mut().filter(|_| is_in_conditional) {
            conditional.to_mut().push_str(line);
            is_in_conditional = !line.starts_with("#endif");
        } else if line.starts_with("#if") {
            pieces.push(line.into());
            is_in_conditional = true;
        } else if style == Style::Readable || line.starts_with('#') || line.contains('"') {
            // A directive or a string literal cannot be cut at its punctuation.
            pieces.push(line.into());
        } else {
            pieces.extend(line.split_inclusive([';', '{', '}', '(', ')', ',']).map(Piece::from));
        }
    }
    pieces
}

/// The text for `leaves`, which agree on their first `depth` macros.
fn merge_all<'a>(mut leaves: Vec<(&DeviceCode, Code<'a>)>, depth: usize) -> Code<'a> {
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
fn merge<'a>(name: &str, with: &[Piece<'a>], without: &[Piece<'a>]) -> Vec<Piece<'a>> {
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
fn rejoin<'a>(a: &[Piece<'a>], b: &[Piece<'a>], length: usize) -> (usize, usize) {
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
fn run_from<'p, 'a>(pieces: &'p [Piece<'a>], start: usize, length: usize) -> Option<&'p [Piece<'a>]> {
    let (rest, mut total) = (pieces.get(start..)?, 0);
    let last = rest.iter().position(|piece| {
        total += piece.len();
        total >= length
    })?;
    Some(&rest[..=last])
}

/// `#ifdef name`, with these branches.
fn conditional(name: &str, with: &[Piece], without: &[Piece]) -> Piece<'static> {
    let (otherwise, end) = (["#else\n".into()], ["#endif\n".into()]);
    Cow::Owned(match (with, without) {
        (_, []) => join(&[&[format!("#ifdef {name}\n").into()], with, &end]),
        ([], _) => join(&[&[format!("#ifndef {name}\n").into()], without, &end]),
        _ => join(&[&[format!("#ifdef {name}\n").into()], with, &otherwise, without, &end]),
    })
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
