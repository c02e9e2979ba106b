//! A shader's functions on the CPU, beside the same ones written by hand on glam.

use std::f32::consts::PI;
use std::hint::black_box;

use anyhow::{Result, ensure};
use glam::{FloatExt, IVec2, Mat2, Vec2, Vec3, Vec3Swizzles, vec2, vec3};

use crate::Bench;
use crate::clock::time;
use crate::row::{Cost, Goal, Row};

glasswing::include_shader!(mod shader, header = "functions.glsl", functions = [noise, field, light, waves], types = glam);

const POINTS: usize = 1000;
const ROUNDS: usize = 200;

fn gradient(cell: IVec2) -> Vec2 {
    let bits = (cell.x as u32).wrapping_mul(0x9E37_79B1) ^ (cell.y as u32).wrapping_mul(0x85EB_CA6B);
    let bits = (bits ^ bits >> 15).wrapping_mul(0x2C1B_3C6D);
    vec2((bits & 0xFFFF) as f32, (bits >> 16) as f32) / 32768.0 - 1.0
}

fn octave(at: Vec2) -> f32 {
    let whole = at.floor();
    let (cell, rest) = (whole.as_ivec2(), at - whole);
    let share = rest * rest * (3.0 - 2.0 * rest);
    let corner = |step: IVec2| gradient(cell + step).dot(rest - step.as_vec2());
    let near = corner(IVec2::ZERO).lerp(corner(IVec2::X), share.x);
    near.lerp(corner(IVec2::Y).lerp(corner(IVec2::ONE), share.x), share.y)
}

fn noise(point: Vec3) -> f32 {
    let (mut at, mut sum, mut weight) = (point.xz(), 0.0, 0.5);
    for _ in 0..5 {
        sum += weight * octave(at);
        at = Mat2::from_cols_array(&[1.6, 1.2, -1.2, 1.6]) * at;
        weight *= 0.5;
    }
    sum
}

fn blend(a: f32, b: f32, width: f32) -> f32 {
    let share = (0.5 + 0.5 * (b - a) / width).clamp(0.0, 1.0);
    b.lerp(a, share) - width * share * (1.0 - share)
}

fn field(at: Vec3) -> f32 {
    let outside = (at - Vec3::X).abs() - vec3(0.5, 1.0, 0.75);
    let cuboid = outside.max(Vec3::ZERO).length() + outside.max_element().min(0.0);
    let ring = vec2(at.xz().length() - 2.0, at.y).length() - 0.25;
    blend(blend(cuboid, ring, 0.3), at.length() - 1.0, 0.5).max(0.4 - at.distance(Vec3::Y))
}

fn light(at: Vec3, surface: &shader::Surface, fifth_power: impl Fn(f32) -> f32) -> Vec3 {
    let &shader::Surface { eye, roughness, albedo, metal, lamp } = surface;
    let (normal, view, to_lamp) = (at.normalize(), (eye - at).normalize(), (lamp - at).normalize());
    let (halfway, base) = ((view + to_lamp).normalize(), Vec3::splat(0.04).lerp(albedo, metal));
    let (lit, seen, peak) = (normal.dot(to_lamp).max(0.0), normal.dot(view).max(0.001), normal.dot(halfway).max(0.0));
    let (square, k) = (roughness * roughness, 0.5 * roughness);
    let spread = peak * peak * (square - 1.0) + 1.0;
    let shine = square / (PI * spread * spread) / (4.0 * (lit * (1.0 - k) + k) * (seen * (1.0 - k) + k));
    let fresnel = base + (1.0 - base) * fifth_power(1.0 - halfway.dot(view).clamp(0.0, 1.0));
    ((1.0 - fresnel) * (1.0 - metal) * albedo / PI + fresnel * shine) * lit
}

fn waves(at: Vec3) -> f32 {
    (at.x * 1.3 + at.z).sin() * (-at.y.abs()).exp() + (0.5 + 0.5 * at.z.cos()).powf(2.2)
}

/// Times single calls, which the compiler cannot merge with their neighbours.
fn row(what: &str, ours: impl Fn(Vec3) -> Vec3, theirs: impl Fn(Vec3) -> Vec3, goal: Goal) -> Result<Row> {
    let point = |index: usize| (index as f32 * vec3(0.819, 0.671, 0.55) + 0.3).fract() * 6.0 - 3.0;
    let points = Vec::from_iter((0..POINTS).map(point));
    ensure!(points.iter().all(|&at| ours(at).abs_diff_eq(theirs(at), 1e-3)), "the two versions of {what} differ");
    #[inline(never)]
    fn run(points: &[Vec3], function: &impl Fn(Vec3) -> Vec3) {
        (0..ROUNDS).for_each(|_| points.iter().for_each(|at| _ = black_box(function(*black_box(at)))));
    }
    // In turns, so that both meet the same load.
    let turns = (0..100).map(|_| (time(1, || run(&points, &theirs)), time(1, || run(&points, &ours))));
    let (theirs, ours) = turns.reduce(|least, turn| (least.0.min(turn.0), least.1.min(turn.1))).unwrap_or_default();
    let what = format!("Call {what} {} times", POINTS * ROUNDS);
    Ok(Row::new(what, Cost::Time(ours), "glam by hand", Cost::Time(theirs), goal))
}

pub fn measure(_: &Bench) -> Result<Vec<Row>> {
    let (eye, albedo, lamp) = (vec3(0.0, 2.0, 9.0), vec3(0.8, 0.4, 0.2), vec3(5.0, 8.0, 4.0));
    let (surface, goal) = (shader::Surface { eye, roughness: 0.4, albedo, metal: 0.3, lamp }, Goal::Within(1.1));
    let (splat, our_light) = (Vec3::splat, |at| shader::light(at, black_box(&surface)));
    Ok(vec![
        row("five octaves of noise", |at| splat(shader::noise(at)), |at| splat(noise(at)), goal)?,
        row("a distance field", |at| splat(shader::field(at)), |at| splat(field(at)), goal)?,
        row("a GGX light", our_light, |at| light(at, black_box(&surface), |x| x.powf(5.0)), goal)?,
        row(
            "that light, with `powi` by hand,",
            our_light,
            |at| light(at, black_box(&surface), |x| x.powi(5)),
            Goal::None,
        )?,
        // The platform's library is faster than `libm`, and gives other bits on other platforms.
        row("`sin`, `cos`, `exp` and `pow`", |at| splat(shader::waves(at)), |at| splat(waves(at)), Goal::None)?,
    ])
}
