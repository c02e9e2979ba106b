//! Random programs as Rust: the optimizer keeps every bit, and the results are a driver's.

use std::fmt::Write;
use std::ops::Range;

use glasswing_core::Api;
use glasswing_tests::generator::dialect::{Dialect, ES_310, Feature, GLSL_450, VULKAN};
use glasswing_tests::generator::{self, Inputs, Program};
use glasswing_tests::scratch::Scratch;

use crate::driver::Drivers;
use crate::judge::run_source;

/// How many programs go in one crate.
const BATCH: u64 = 100;

const fn on_cpu(dialect: &Dialect) -> Dialect {
    let has = dialect.has.without(&[Feature::Fragment, Feature::Subgroups, Feature::References]);
    Dialect { has: has.with(&[Feature::Rounding]), words: &[], ..*dialect }
}

const DIALECTS: [Dialect; 4] = [on_cpu(&GLSL_450), on_cpu(&VULKAN), on_cpu(&GLSL_450), on_cpu(&ES_310)];

/// Prints a line for each module, with the bits of the result for each lane. A lane that `rounds` comes alone.
const RUNNER: &str = r#"
#![allow(deprecated)]
trait Main<L, Arguments> { fn call(&self, lanes: &mut [L]); }
impl<L, F: Fn(&mut [L])> Main<L, ()> for F { fn call(&self, lanes: &mut [L]) { self(lanes) } }
impl<L, S: Default, F: Fn(&S, &mut [L])> Main<L, (S,)> for F {
    fn call(&self, lanes: &mut [L]) { self(&S::default(), lanes) }
}
fn show(run: fn([f32; 4], [i32; 4], usize) -> [f32; 4]) {
    for (floats, ints, rounds) in LANES {
        match std::panic::catch_unwind(|| run(floats.map(f32::from_bits), ints, if rounds { 1 } else { 2 })) {
            Ok(result) => print!("{:?};", result.map(|x| if x.is_nan() { u32::MAX } else { x.to_bits() })),
            Err(_) => print!("panic;"),
        }
    }
    println!();
}
macro_rules! show {
    ($($module:ident)*) => {$(show(|reals, wholes, count| {
        let mut lanes = [$module::Lane { reals, wholes, spare: [0.0; 4] }; 2];
        Main::call(&$module::main, &mut lanes[..count]);
        lanes[0].spare
    });)*};
}
"#;

/// Lanes of whole numbers, of which a driver runs the first few, and then some with numbers that round.
fn lanes() -> Vec<(Inputs, bool)> {
    let exact = (0..Inputs::LANES).map(|seed| (Inputs::new(seed), false));
    let changed = |(inputs, _): (Inputs, bool), change: fn(f32) -> f32| {
        (Inputs { floats: inputs.floats.map(change), ..inputs }, true)
    };
    let special = |x: f32| [0.0, -0.0, 1e-40, -1e-30, f32::INFINITY, f32::NAN, -f32::MAX, 0.5][x.abs() as usize % 8];
    let fractions = exact.clone().map(|lane| changed(lane, |x| x * 0.93 + 0.013));
    exact.clone().chain(fractions).chain(exact.map(|lane| changed(lane, special))).collect()
}

fn dialect(seed: u64) -> &'static Dialect {
    &DIALECTS[seed as usize % DIALECTS.len()]
}

fn program(seed: u64) -> Program {
    Program::new(seed, dialect(seed), dialect(seed))
}

/// The text of the shader of a seed, and whose rules it follows.
type Generate = fn(u64) -> (String, Api);

fn whole_program(seed: u64) -> (String, Api) {
    (program(seed).stages[0].1.clone(), dialect(seed).api)
}

/// The lines that the shaders print: for each, one with `opt = none` and one with `opt = full`.
fn run_on_cpu(scratch: &Scratch, seeds: Range<u64>, generate: Generate) -> String {
    let lanes = Vec::from_iter(lanes().iter().map(|(it, rounds)| (it.floats.map(f32::to_bits), it.ints, *rounds)));
    let mut code = format!("{RUNNER}const LANES: [([u32; 4], [i32; 4], bool); {}] = {lanes:?};\n", lanes.len());
    let mut modules = String::new();
    for seed in seeds {
        let (text, api) = generate(seed);
        scratch.write(&format!("{seed}.comp"), &text.replace("gl_GlobalInvocationID.x", "0"));
        for opt in ["none", "full"] {
            let options = format!("header = \"{seed}.comp\", api = {api}, opt = {opt}, functions = [main]");
            writeln!(code, "glasswing::include_shader!(mod {opt}{seed}, {options});").unwrap();
            write!(modules, "{opt}{seed} ").unwrap();
        }
    }
    scratch.write("main.rs", &format!("{code}fn main() {{ show!({modules}); }}"));
    scratch.cargo(&["run"]).unwrap_or_else(|errors| panic!("{errors}"))
}

/// Fails with the seeds whose bits the optimizer changes, or in whose results `judge` finds a fault.
fn judge_all(name: &str, generate: Generate, mut judge: impl FnMut(u64, &[&str]) -> Result<(), String>) {
    let (scratch, seeds, mut faults) = (Scratch::new(name, "cpu"), generator::seeds(24), Vec::new());
    for first in seeds.clone().step_by(BATCH as usize) {
        let batch = first..seeds.end.min(first + BATCH);
        let printed = run_on_cpu(&scratch, batch.clone(), generate);
        let mut lines = printed.lines();
        for seed in batch {
            let results = [(); 2].map(|()| lines.next().unwrap().split_terminator(';').collect());
            if let Err(fault) = keeps_every_bit(&results).and_then(|()| judge(seed, &results[0])) {
                eprintln!("==== GLASSWING_SEED={seed}: {fault}\n{}", generate(seed).0);
                faults.push(seed);
            }
        }
    }
    assert_eq!(faults, [0; 0]);
}

fn keeps_every_bit([none, full]: &[Vec<&str>; 2]) -> Result<(), String> {
    for (lane, (inputs, rounds)) in lanes().into_iter().enumerate() {
        // Only whole numbers are sure to keep each index in range.
        let is_undefined = rounds && none[lane] == "panic";
        if !is_undefined && (none[lane] != full[lane] || none[lane] == "panic") {
            return Err(format!("{inputs:?} gives {} without the optimizer, and {} with it", none[lane], full[lane]));
        }
    }
    Ok(())
}

#[test]
fn the_optimizer_keeps_every_bit_of_programs() {
    judge_all("programs", whole_program, |_, _| Ok(()));
}

#[test]
fn the_optimizer_keeps_every_bit_of_formulas() {
    judge_all("formulas", |seed| (generator::algebra::formulas(seed), Api::Gl), |_, _| Ok(()));
}

#[test]
#[ignore = "needs Mesa, lavapipe, glslang and SPIRV-Tools"]
fn the_cpu_agrees_with_the_drivers() {
    let mut drivers = Drivers::default();
    judge_all("drivers", whole_program, |seed, results| {
        let expected = run_source(&mut drivers, &program(seed), dialect(seed))
            .map_err(|log| format!("the source does not run: {log}"))?;
        for (lane, (expected, found)) in expected.iter().zip(results).take(Inputs::RUNS as usize).enumerate() {
            let found = serde_json::from_str::<[u32; 4]>(found).unwrap().map(f32::from_bits);
            if found != *expected {
                return Err(format!("lane {lane} is {expected:?} on the driver, and {found:?} on the CPU"));
            }
        }
        Ok(())
    });
}
