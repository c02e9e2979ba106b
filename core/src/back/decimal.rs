//! The shortest decimal text that reads back as a given floating-point number.

use crate::ir::Scalar;

/// Gives `put` the ASCII digits of `value`, at a fraction of what `write!` costs.
pub fn for_each_digit(value: u64, put: &mut impl FnMut(u8)) {
    if value >= 10 {
        for_each_digit(value / 10, put);
    }
    put(b'0' + (value % 10) as u8);
}

/// Whether the shortest literal for `value`, which is not negative, is its integer and a point. From `1e2` on it may
/// not be. Most literals are such, and an integer's digits are much quicker to find.
pub fn is_short_whole(value: f64) -> bool {
    value < 100.0 && value == f64::from(value as u8)
}

/// The digits of a finite `value` that is not negative, and the power of ten of the first of them.
fn decimal(value: f64, scalar: Scalar) -> (String, i32) {
    let mut text = if scalar == Scalar::Double { format!("{value:e}") } else { format!("{:e}", value as f32) };
    // Most drivers read a literal as a double first, and rounding twice can miss by one bit.
    if scalar != Scalar::Double && text.parse::<f64>().is_ok_and(|read| read as f32 != value as f32) {
        text = format!("{value:.8e}");
    }
    let (digits, exponent) = text.split_once('e').unwrap_or((&text, "0"));
    (digits.replace('.', ""), exponent.parse().unwrap_or(0))
}

/// The shortest literal, without a suffix, for a finite `value` that is not negative: `1.`, `.5`, `1e3`, `25e-6`.
pub fn shortest(value: f64, scalar: Scalar) -> String {
    let (digits, exponent) = decimal(value, scalar);
    let scaled = format!("{digits}e{}", exponent + 1 - digits.len() as i32);
    let plain = positional(digits, exponent);
    if scaled.len() < plain.len() { scaled } else { plain }
}

/// The literal that a person would write: `1.0`, `0.5`, `1000.0`, `2.5e-7`.
pub fn customary(value: f64, scalar: Scalar) -> String {
    let (digits, exponent) = decimal(value, scalar);
    let is_moderate = (-5..10).contains(&exponent);
    let text = positional(digits, if is_moderate { exponent } else { 0 });
    let zero = |is_missing| if is_missing { "0" } else { "" };
    let power = if is_moderate { String::new() } else { format!("e{exponent}") };
    [zero(text.starts_with('.')), &text, zero(text.ends_with('.')), &power].concat()
}

/// `digits` with a point, and the zeros that put it in its place.
fn positional(mut digits: String, exponent: i32) -> String {
    match usize::try_from(exponent + 1) {
        Ok(point) if point <= digits.len() => {
            digits.insert(point, '.');
            digits
        }
        Ok(point) => format!("{digits:0<point$}."),
        Err(_) => format!(".{}{digits}", "0".repeat((-exponent - 1) as usize)),
    }
}
