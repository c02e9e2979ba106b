//! The `kernels` check. Made-up inputs can crash lavapipe or keep it busy, so each kernel has a process of its own.

use std::error::Error;
use std::io::{Read, Seek, Write};
use std::process::{Command, Stdio};
use std::time::{Duration, Instant};

use glasswing_core::Stage;
use glasswing_tests::kernels::{Comparison, compare};
use glasswing_tests::programs::{Program, print_reasons};
use serde_json::{Value, json};

type Result<T> = std::result::Result<T, Box<dyn Error>>;

/// The check that is run on one kernel, which it reads from its standard input.
pub const CHILD: &str = "one-kernel";
const TIME_LIMIT: Duration = Duration::from_secs(120);

/// Prints a line of JSON for each step, and one for the result.
pub fn compare_one(overrides: &[String]) -> Result<bool> {
    let read = |text: &String| text.split_once('=').and_then(|(name, value)| Some((name.into(), value.parse().ok()?)));
    let overrides: Vec<_> = overrides.iter().map(read).collect::<Option<_>>().ok_or("expected CONSTANT=NUMBER")?;
    let source = std::io::read_to_string(std::io::stdin())?;
    let result = match compare(&source, &overrides, &|who| println!("{}", json!({ "running": who }))) {
        Ok(Comparison { trials, difference, differs_from_both, ours, theirs }) => json!({
            "trials": trials, "difference": difference, "differs_from_both": differs_from_both,
            "ours": ours.as_secs_f64(), "theirs": theirs.as_secs_f64(),
        }),
        Err(reason) => json!({ "error": reason.lines().next() }),
    };
    println!("{result}");
    Ok(true)
}

pub fn compare_all(programs: &[Program], arguments: &[String]) -> Result<bool> {
    let (overrides, filters): (Vec<_>, Vec<_>) = arguments.iter().partition(|argument| argument.contains('='));
    let (mut outcomes, mut times, mut faults) = (Vec::new(), Vec::new(), 0);
    for Program { id, api, stages } in programs {
        let ([(Stage::Compute, source)], "vulkan") = (&stages[..], api.as_str()) else { continue };
        if !filters.is_empty() && !filters.iter().any(|filter| id.contains(*filter)) {
            continue;
        }
        let report = run_child(source, &overrides)?;
        let (outcome, is_fault) = match (report["running"].as_str(), report["trials"].as_u64()) {
            (Some("Glasswing"), None) => ("fails with Glasswing's code", true),
            (_, None) => ("cannot be run with glslang's code", false),
            _ if report["differs_from_both"] == true => ("differs", true),
            _ if report["difference"].is_string() => {
                ("has the bits of `glslc -O`'s code, which are not glslang's", false)
            }
            (_, Some(0)) => ("writes nothing", false),
            _ => ("has glslang's bits", false),
        };
        println!("{id}: {outcome}: {report}");
        times.extend(report["ours"].as_f64().zip(report["theirs"].as_f64()).filter(|times| times.1 > 0.0));
        outcomes.push(outcome.into());
        faults += usize::from(is_fault);
    }
    print_reasons(outcomes);
    let (ours, theirs) = times.iter().fold((0.0, 0.0), |sum, time| (sum.0 + time.0, sum.1 + time.1));
    let mean = (times.iter().map(|(ours, theirs)| (ours / theirs).ln()).sum::<f64>() / times.len() as f64).exp();
    println!(
        "{ours:.3} s beside {theirs:.3} s for `glslc -O`: {:.3} in sum, {mean:.3} as a geometric mean",
        ours / theirs
    );
    Ok(faults == 0)
}

/// All that the child has printed, as one object.
fn run_child(source: &str, overrides: &[&String]) -> Result<Value> {
    let (mut input, mut output, mut text) = (tempfile::tempfile()?, tempfile::tempfile()?, String::new());
    input.write_all(source.as_bytes())?;
    input.rewind()?;
    let mut command = Command::new(std::env::current_exe()?);
    command.arg(CHILD).args(overrides).stdin(input).stdout(output.try_clone()?).stderr(Stdio::null());
    let (mut child, start) = (command.spawn()?, Instant::now());
    while child.try_wait()?.is_none() && start.elapsed() < TIME_LIMIT {
        std::thread::sleep(Duration::from_millis(20));
    }
    child.kill()?;
    let status = child.wait()?;
    output.rewind()?;
    output.read_to_string(&mut text)?;
    let mut report = serde_json::Map::new();
    text.lines()
        .filter_map(|line| serde_json::from_str(line).ok())
        .for_each(|part: serde_json::Map<_, _>| report.extend(part));
    report.extend((!status.success()).then(|| ("error".into(), status.to_string().into())));
    Ok(report.into())
}
