//! The `kernels` check. Made-up inputs can crash lavapipe or keep it busy, so a child process runs the trials of a
//! kernel, and if one stops it, another goes on with the next specialization.

use std::error::Error;
use std::io::{BufRead, BufReader, Write};
use std::process::{Command, Stdio};
use std::sync::mpsc::{self, RecvTimeoutError};
use std::time::Duration;

use glasswing_core::Stage;
use glasswing_tests::kernels::{Compiler, Event, PARAMETER_SETS, Trial, compare};
use glasswing_tests::programs::{Program, print_reasons};
use serde_json::{Value, json};

type Result<T> = std::result::Result<T, Box<dyn Error>>;

/// The check that runs the trials of one kernel, which it reads from its standard input.
pub const CHILD: &str = "one-kernel";

/// What the trials of a kernel have shown.
#[derive(Default)]
struct Findings {
    trials: Vec<Value>,
    /// Why Glasswing's code has stopped a child, and why glslang's has.
    our_failure: Option<String>,
    their_failure: Option<String>,
}

/// Prints a line of JSON for each event. `arguments` are the first trial, and then the constants.
pub fn compare_one(arguments: &[String]) -> Result<bool> {
    let (first, overrides) = arguments.split_first().ok_or("expected the first trial")?;
    let read = |text: &String| text.split_once('=').and_then(|(name, value)| Some((name.into(), value.parse().ok()?)));
    let overrides: Vec<_> = overrides.iter().map(read).collect::<Option<_>>().ok_or("expected CONSTANT=NUMBER")?;
    let step = |compiler, trial: usize, seconds| json!({ "is_ours": compiler == Compiler::Ours, "next": trial.checked_add(PARAMETER_SETS - trial % PARAMETER_SETS), "seconds": seconds });
    let print = |event| match event {
        Event::Building(compiler, trial) => println!("{}", step(compiler, trial, 600)),
        // Ours has longer, so that a trial which only just ends with glslang's code is not held against it.
        Event::Running(compiler, trial) => {
            println!("{}", step(compiler, trial, if compiler == Compiler::Ours { 10 } else { 1 }))
        }
        Event::Compared(Trial { difference, has_optimized_bits, ours, theirs }) => {
            let times = [ours, theirs].map(|time| time.as_secs_f64());
            println!(
                "{}",
                json!({ "difference": difference, "has_optimized_bits": has_optimized_bits, "times": times })
            );
        }
    };
    let result = compare(&std::io::read_to_string(std::io::stdin())?, &overrides, first.parse()?, &print);
    Ok(result.inspect_err(|reason| println!("{}", json!({ "error": reason.lines().next() }))).is_ok())
}

pub fn compare_all(programs: &[Program], arguments: &[String]) -> Result<bool> {
    let (overrides, filters): (Vec<_>, Vec<_>) = arguments.iter().partition(|argument| argument.contains('='));
    let (mut outcomes, mut times, mut faults) = (Vec::new(), Vec::new(), 0);
    for Program { id, api, stages } in programs {
        let ([(Stage::Compute, source)], "vulkan") = (&stages[..], api.as_str()) else { continue };
        if !filters.is_empty() && !filters.iter().any(|filter| id.contains(*filter)) {
            continue;
        }
        let (mut findings, mut next) = (Findings::default(), Some(0));
        while let Some(first) = next {
            next = run_child(source, first, &overrides, &mut findings)?;
        }
        let (outcome, detail, is_fault) = findings.outcome();
        let sum = |side: usize| {
            findings.trials.iter().filter_map(|trial| trial["times"][side].as_f64()).fold(0.0, |sum, time| sum + time)
        };
        let (ours, theirs, count) = (sum(0), sum(1), findings.trials.len());
        println!("{id}: {outcome}; {count} trials, {:.2} ms beside {:.2}. {detail}", 1e3 * ours, 1e3 * theirs);
        times.extend((count > 0).then_some((ours, theirs)));
        outcomes.push(outcome.into());
        faults += usize::from(is_fault);
    }
    print_reasons(outcomes);
    let (ours, theirs) = times.iter().fold((0.0, 0.0), |sum, time| (sum.0 + time.0, sum.1 + time.1));
    let mean = (times.iter().map(|(ours, theirs)| (ours / theirs).ln()).sum::<f64>() / times.len() as f64).exp();
    println!("Beside `glslc -O`, the time is {:.3} in sum and {mean:.3} as a geometric mean", ours / theirs);
    Ok(faults == 0)
}

impl Findings {
    /// The verdict, what shows it, and whether it is a fault.
    fn outcome(&self) -> (&'static str, &str, bool) {
        let difference = |has_optimized_bits: bool| {
            let trials = self.trials.iter().filter(|trial| trial["has_optimized_bits"] == has_optimized_bits);
            trials.filter_map(|trial| trial["difference"].as_str()).next()
        };
        match (&self.our_failure, difference(false), difference(true), &self.their_failure) {
            (Some(failure), ..) => ("fails with Glasswing's code", failure, true),
            (_, Some(difference), ..) => ("differs", difference, true),
            (_, _, Some(difference), _) => ("differs only as the code of `glslc -O` does", difference, false),
            _ if !self.trials.is_empty() => ("has glslang's bits", "", false),
            (.., Some(failure)) => ("does not run with glslang's code", failure, false),
            _ => ("writes nothing", "", false),
        }
    }
}

/// Runs the trials from `first` on. Returns the one to go on with, if the child has stopped ahead of it.
fn run_child(source: &str, first: u64, overrides: &[&String], findings: &mut Findings) -> Result<Option<u64>> {
    let mut command = Command::new(std::env::current_exe()?);
    command.args([CHILD, &first.to_string()]).args(overrides);
    // lavapipe takes shared memory from `malloc`. This has it start as zeros, for the kernels that read it unset.
    command.env("MALLOC_PERTURB_", "255");
    let mut child = command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::null()).spawn()?;
    child.stdin.take().ok_or("it has an input")?.write_all(source.as_bytes())?;
    let (lines, (sender, events)) =
        (BufReader::new(child.stdout.take().ok_or("it has an output")?).lines(), mpsc::channel());
    std::thread::spawn(move || lines.map_while(|line| line.ok()).try_for_each(|line| sender.send(line)));
    let (mut step, mut error) = (Value::Null, None);
    loop {
        match events.recv_timeout(Duration::from_secs(step["seconds"].as_u64().unwrap_or(120))) {
            Ok(line) => match serde_json::from_str::<Value>(&line).unwrap_or_default() {
                event if event["times"].is_array() => findings.trials.push(event),
                event if event["seconds"].is_u64() => step = event,
                event => error = event["error"].as_str().map(String::from),
            },
            Err(RecvTimeoutError::Disconnected) => break,
            Err(RecvTimeoutError::Timeout) => {
                child.kill()?;
                error = Some("it does not end".into());
                break;
            }
        }
    }
    let status = child.wait()?;
    if status.success() {
        return Ok(None);
    }
    let failure = if step["is_ours"] == true { &mut findings.our_failure } else { &mut findings.their_failure };
    failure.get_or_insert(error.unwrap_or(status.to_string()));
    Ok(step["next"].as_u64())
}
