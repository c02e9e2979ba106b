//! Random programs compute the same before and after they are compiled.
//!
//! | Setting | Meaning |
//! |---|---|
//! | `GLASSWING_PROGRAMS`, `GLASSWING_SEED` | How many programs, and the first one's seed |
//! | `GLASSWING_ROUTE` | One route for every seed: see `Route`. Otherwise each gets its share |
//! | `GLASSWING_REDUCTIONS` | How many faults of each kind are reduced and shown; 1 by default. All are listed |

mod cpu;
mod driver;
mod judge;
mod route;
#[cfg(feature = "wgpu")]
mod wgsl;
mod zeroed;

use std::collections::BTreeMap;
use std::io::Write;
use std::sync::Mutex;
use std::{env, panic, thread};

use driver::Drivers;
use glasswing_core::options::choose;
use glasswing_tests::generator;
use judge::{Fault, judge};
use route::{Case, Route};

#[test]
#[ignore = "needs Mesa, lavapipe, glslang and SPIRV-Tools"]
fn programs_compute_the_same_once_compiled() {
    let route = env::var("GLASSWING_ROUTE").ok().map(|name| choose("route", &name, Route::NAMED).unwrap());
    let reductions = env::var("GLASSWING_REDUCTIONS").map_or(1, |count| count.parse().unwrap());
    silence_the_compilers_panics();
    let seeds = Mutex::new(generator::seeds(60));
    let next_seed = || seeds.lock().unwrap().next();
    let failures = Mutex::new(BTreeMap::<String, Vec<String>>::new());
    let work = || {
        let mut drivers = Drivers::default();
        while let Some(seed) = next_seed() {
            let case = Case::new(seed, route.unwrap_or(Route::NAMED[seed as usize % Route::NAMED.len()].1));
            let Err(fault) = judge(&mut drivers, &case, &case.program) else { continue };
            let mut failures = failures.lock().unwrap();
            let cases = failures.entry(fault.kind.clone()).or_default();
            cases.push(case.to_string());
            let is_shown = cases.len() <= reductions;
            drop(failures);
            let heading = format!("==== {case}: {}\n", fault.kind);
            let report = if is_shown { heading + &reduce(&mut drivers, &case, fault) } else { heading };
            // Unlike `eprint!` this is not held back, so a long run shows each fault as it comes.
            std::io::stderr().write_all(report.as_bytes()).unwrap();
        }
    };
    thread::scope(|scope| (0..thread::available_parallelism().unwrap().get()).for_each(|_| _ = scope.spawn(work)));

    let list = |(kind, cases): (String, Vec<String>)| format!("\n{kind} ({})\n  {}", cases.len(), cases.join("\n  "));
    let failures = String::from_iter(failures.into_inner().unwrap().into_iter().map(list));
    assert!(failures.is_empty(), "{failures}");
}

/// Each is reported as a fault, and reducing one raises it a hundred times.
fn silence_the_compilers_panics() {
    let report = panic::take_hook();
    panic::set_hook(Box::new(move |panic| {
        if !panic.location().is_some_and(|location| location.file().starts_with("core")) {
            report(panic);
        }
    }));
}

/// The least of the program that has the same kind of fault, and the details of that.
fn reduce(drivers: &mut Drivers, case: &Case, mut fault: Fault) -> String {
    let mut program = case.program.clone();
    for stage in (0..program.stages.len()).rev() {
        let whole = program.stages[stage].1.clone();
        program.stages[stage].1 = generator::reduce(&whole, |text| {
            program.stages[stage].1 = text.into();
            let found = judge(drivers, case, &program).err().filter(|found| found.kind == fault.kind);
            found.map(|found| fault = found).is_some()
        });
    }
    String::from_iter(program.stages.iter().map(|(_, text)| format!("{text}\n\n"))) + &fault.details + "\n\n"
}
