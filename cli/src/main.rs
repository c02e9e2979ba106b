//! The `glasswing` command.
//!
//! Each file, or with `--link` the whole program, is one job. Jobs run in parallel and touch nothing; what they give
//! is then written in the order of the command line.

mod arguments;
mod console;
mod files;
mod job;

use std::path::Path;
use std::process::ExitCode;

use clap::{CommandFactory, Parser};
use rayon::prelude::*;

use crate::arguments::{Arguments, Command, Common};
use crate::console::Console;
use crate::job::{Action, Done, Job};

/// How the command ends, from best to worst.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
enum Status {
    #[default]
    Accepted = 0,
    Rejected = 1,
    /// A wrong call, or a file that cannot be read or written.
    Failed = 2,
}

/// Starting threads costs more than this many jobs of a usual size.
const FEW_JOBS: usize = 4;

fn main() -> ExitCode {
    let status = match Arguments::parse().command {
        Command::Check(common) => run(&common, Action::Check, |_| Ok(())),
        Command::Reflect(common) => run(&common, Action::Reflect, |_| Ok(())),
        Command::Compile { output, depfile, common } => {
            run(&common, Action::Compile, |done| files::write(done, &output, depfile.as_deref()))
        }
        Command::Completions { shell } => {
            let mut script = Vec::new();
            clap_complete::generate(shell, &mut Arguments::command(), "glasswing", &mut script);
            console::print(&script).map_or(Status::Failed, |()| Status::Accepted)
        }
    };
    ExitCode::from(status as u8)
}

fn run(common: &Common, action: Action, write: impl FnOnce(&[Done]) -> Result<(), String>) -> Status {
    let console = Console::new(&common.messages);
    let finished = run_jobs(common, common.messages.dump.map_or(action, Action::Dump), &console).and_then(|done| {
        console.tell(&done.iter().map(|done| &*done.messages).collect::<String>());
        console::print(done.iter().map(|done| &*done.printed).collect::<String>().as_bytes())?;
        write(&done)?;
        Ok(done.iter().map(|done| done.status).max().unwrap_or_default())
    });
    finished.unwrap_or_else(|message| {
        console.tell(&console.failure(&message));
        Status::Failed
    })
}

fn run_jobs(common: &Common, action: Action, console: &Console) -> Result<Vec<Done>, String> {
    if common.files.iter().filter(|path| is_standard_stream(path)).count() > 1 {
        return Err("standard input can be read only once".into());
    }
    let job = Job { common, options: common.options()?, action, console };
    Ok(match common.files.len() {
        _ if common.link => vec![job.run(&common.files)],
        ..=FEW_JOBS => common.files.chunks(1).map(|file| job.run(file)).collect(),
        _ => common.files.par_chunks(1).map(|file| job.run(file)).collect(),
    })
}

fn is_standard_stream(path: &Path) -> bool {
    path.as_os_str() == "-"
}
