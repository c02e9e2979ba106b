//! CPU time, user and system together, and peak memory. Each time is the least of several runs.

use std::hint::black_box;
use std::process::{Command, Output, Stdio};
use std::time::Duration;

use anyhow::{Context, Result, ensure};
use nix::sys::resource::{UsageWho, getrusage};
use nix::sys::time::TimeValLike;

fn used(who: UsageWho) -> Duration {
    let usage = getrusage(who).expect("`getrusage` fails only on a wrong argument");
    Duration::from_micros((usage.user_time() + usage.system_time()).num_microseconds().unsigned_abs())
}

fn least(runs: usize, who: UsageWho, mut work: impl FnMut() -> Result<()>) -> Result<Duration> {
    (0..runs).try_fold(Duration::MAX, |least, _| {
        let start = used(who);
        work()?;
        Ok(least.min(used(who) - start))
    })
}

/// The time of `work` in this process.
pub fn time<T>(runs: usize, mut work: impl FnMut() -> T) -> Duration {
    least(runs, UsageWho::RUSAGE_SELF, || {
        black_box(work());
        Ok(())
    })
    .unwrap_or_default()
}

/// The time of the processes that `work` starts and waits for, with theirs.
pub fn time_children(runs: usize, work: impl FnMut() -> Result<()>) -> Result<Duration> {
    least(runs, UsageWho::RUSAGE_CHILDREN, work)
}

/// The time of a command, which must succeed.
pub fn time_command(runs: usize, command: &mut Command) -> Result<Duration> {
    time_children(runs, || run(command.stdout(Stdio::null())).map(drop))
}

/// The most bytes that a command has in memory. GNU `time` starts it, because a child inherits its parent's peak.
pub fn peak_memory(command: &Command) -> Result<usize> {
    let output = run(Command::new("time").arg("--format=%M").arg(command.get_program()).args(command.get_args()))?;
    let kibibytes: usize = String::from_utf8_lossy(&output.stderr).lines().last().unwrap_or_default().parse()?;
    Ok(kibibytes * 1024)
}

/// Runs a command, which must succeed.
pub fn run(command: &mut Command) -> Result<Output> {
    let program = command.get_program().to_owned();
    let output = command.output().with_context(|| format!("cannot run {program:?}"))?;
    ensure!(output.status.success(), "{program:?} failed:\n{}", String::from_utf8_lossy(&output.stderr));
    Ok(output)
}
