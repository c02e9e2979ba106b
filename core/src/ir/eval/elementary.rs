//! Exponentials, logarithms and trigonometry from series.
//!
//! The platform's library would give other last bits on other systems, and `libm` adds 7% to a cold build. GLSL has
//! these functions only up to 32 bits, so the dozen good digits that they reach here are enough to round correctly.

use std::f64::consts::{FRAC_PI_2, LN_2, LOG2_E, PI, SQRT_2};

use super::width::{exponent_of, power_of_two};

/// The sum of `first` and the terms after it, where `ratio(n)` takes term `n - 1` to term `n`.
fn series(first: f64, ratio: impl Fn(f64) -> f64) -> f64 {
    first * (1..=24).rev().fold(1.0, |rest, n| 1.0 + ratio(n.into()) * rest)
}

/// `x + x^3/3 + x^5/5 ...` for a small `x`, where `square` is `x * x` or its negation.
fn odd_series(x: f64, square: f64) -> f64 {
    series(x, |n| square * (2.0 * n - 1.0) / (2.0 * n + 1.0))
}

pub(super) fn exp2(x: f64) -> f64 {
    let x = x.clamp(-1000.0, 1000.0);
    let rest = (x - x.round()) * LN_2;
    series(1.0, |n| rest / n) * power_of_two(x.round() as i32)
}

pub(super) fn exp(x: f64) -> f64 {
    exp2(x * LOG2_E)
}

pub(super) fn log2(x: f64) -> f64 {
    match x {
        0.0 => f64::NEG_INFINITY,
        f64::INFINITY => x,
        0.0.. => {
            let exponent = exponent_of(x * SQRT_2);
            let near_one = x / power_of_two(exponent);
            let small = (near_one - 1.0) / (near_one + 1.0);
            f64::from(exponent) + 2.0 * LOG2_E * odd_series(small, small * small)
        }
        _ => f64::NAN,
    }
}

pub(super) fn log(x: f64) -> f64 {
    log2(x) * LN_2
}

pub(super) fn sin(x: f64) -> f64 {
    // The reduction would lose the sign of a zero.
    if x == 0.0 { x } else { shifted_sin(x, 0) }
}

pub(super) fn cos(x: f64) -> f64 {
    shifted_sin(x, 1)
}

/// The sine of `x` plus so many quarter turns.
fn shifted_sin(x: f64, quarters: i64) -> f64 {
    /// What `FRAC_PI_2` lacks of half of pi.
    const TAIL: f64 = 6.123233995736766e-17;
    let turns = (x / FRAC_PI_2).round();
    let rest = (turns.mul_add(-FRAC_PI_2, x) - turns * TAIL).clamp(-1.0, 1.0);
    let quadrant = (turns as i64).wrapping_add(quarters);
    let size = match quadrant & 1 {
        0 => series(rest, |n| -rest * rest / (2.0 * n * (2.0 * n + 1.0))),
        _ => series(1.0, |n| -rest * rest / (2.0 * n * (2.0 * n - 1.0))),
    };
    if quadrant & 2 == 0 { size } else { -size }
}

pub(super) fn atan2(y: f64, x: f64) -> f64 {
    let halve = |tangent: f64| tangent / (1.0 + (1.0 + tangent * tangent).sqrt());
    let arc = |tangent: f64| {
        let small = halve(halve(tangent));
        4.0 * odd_series(small, -small * small)
    };
    let acute = if y.abs() <= x.abs() { arc((y / x).abs()) } else { FRAC_PI_2 - arc((x / y).abs()) };
    if x < 0.0 { PI - acute } else { acute }.copysign(y)
}

pub(super) fn sinh(x: f64) -> f64 {
    if x.abs() < 1.0 { series(x, |n| x * x / (2.0 * n * (2.0 * n + 1.0))) } else { (exp(x) - exp(-x)) / 2.0 }
}

pub(super) fn cosh(x: f64) -> f64 {
    (exp(x) + exp(-x)) / 2.0
}

pub(super) fn asinh(x: f64) -> f64 {
    let root = (x * x + 1.0).sqrt();
    if x.abs() < 0.25 { atanh(x / root) } else { log(x.abs() + root).copysign(x) }
}

pub(super) fn atanh(x: f64) -> f64 {
    if x.abs() < 0.25 { odd_series(x, x * x) } else { log((1.0 + x) / (1.0 - x)) / 2.0 }
}
