//! The `glasswing` command.
//!
//! Each file, or with `--link` the whole program, is one job. Jobs run in parallel and write nothing. Their results
//! are then written in the order of the command line.

mod arguments;
mod console;
mod files;
mod job;
mod status;

use std::process::ExitCode;

use clap::{CommandFactory, Parser};
use rayon::prelude::*;

use crate::arguments::{Arguments, Command, SharedArguments};
use crate::console::{Console, is_standard_stream};
use crate::job::{Action, Job, JobResult};
use crate::status::Status;

/// Starting threads costs more than this many jobs of a usual size.
const FEW_JOBS: usize = 4;

fn main() -> ExitCode {
    let status = match Arguments::parse().command {
        Command::Check(arguments) => run(&arguments, Action::Check, |_| Ok(())),
        Command::Reflect(arguments) => run(&arguments, Action::Reflect, |_| Ok(())),
        Command::Compile { output, depfile, arguments } => {
            run(&arguments, Action::Compile, |results| files::write(results, &output, depfile.as_deref()))
        }
        Command::Completions { shell } => {
            let mut script = Vec::new();
            clap_complete::generate(shell, &mut Arguments::command(), "glasswing", &mut script);
            console::print(&script).map_or(Status::Failed, |()| Status::Accepted)
        }
    };
    ExitCode::from(status as u8)
}

/// Runs the jobs, prints what they have to say, and gives their results to `write_files`.
fn run(
    arguments: &SharedArguments,
    action: Action,
    write_files: impl FnOnce(&[JobResult]) -> Result<(), String>,
) -> Status {
    let console = Console::new(&arguments.messages);
    let action = arguments.messages.dump.map_or(action, Action::Dump);
    let finished = run_jobs(arguments, action, &console).and_then(|results| {
        console.eprint(&results.iter().map(|result| result.stderr.as_str()).collect::<String>());
        console::print(results.iter().map(|result| result.stdout.as_str()).collect::<String>().as_bytes())?;
        write_files(&results)?;
        Ok(results.iter().map(|result| result.status).max().unwrap_or_default())
    });
    finished.unwrap_or_else(|message| {
        console.eprint(&console.failure(&message));
        Status::Failed
    })
}

fn run_jobs(arguments: &SharedArguments, action: Action, console: &Console) -> Result<Vec<JobResult>, String> {
    if arguments.files.iter().filter(|path| is_standard_stream(path)).count() > 1 {
        return Err("standard input can be read only once".into());
    }
    let job = Job { arguments, options: arguments.options()?, action, console };
    let files = &arguments.files;
    Ok(if arguments.link {
        vec![job.run(files)]
    } else if files.len() <= FEW_JOBS {
        files.chunks(1).map(|file| job.run(file)).collect()
    } else {
        files.par_chunks(1).map(|file| job.run(file)).collect()
    })
}
