//! Times Glasswing beside its peers, prints a table and draws a chart.

mod chart;
mod clock;
mod corpus;
mod row;
mod rows;

use std::path::{Path, PathBuf};
use std::process::{Command, ExitCode};

use anyhow::Result;
use clap::Parser;

use crate::corpus::Program;
use crate::row::Row;

/// Times Glasswing beside its peers, in CPU time.
#[derive(Parser)]
struct Arguments {
    /// Shaders, `.jsonl` files with a program on each line, or folders of either [default: the project's own shaders]
    paths: Vec<PathBuf>,
    /// Run only these groups of rows
    #[arg(long, value_delimiter = ',', value_parser = rows::ALL.iter().map(|group| group.0).collect::<Vec<_>>())]
    only: Vec<String>,
    /// Draw the ratios in this SVG file
    #[arg(long)]
    chart: Option<PathBuf>,
    /// Time this `glasswing` command, and do not build one
    #[arg(long)]
    glasswing: Option<PathBuf>,
}

/// What every group of rows is given.
pub struct Bench {
    /// The programs that Glasswing accepts.
    pub programs: Vec<Program>,
    /// The root of the repository.
    pub root: PathBuf,
    /// A folder that is removed at the end.
    pub scratch: PathBuf,
    glasswing: Option<PathBuf>,
}

impl Bench {
    /// The `glasswing` command, from a release build.
    pub fn glasswing(&self) -> Result<Command> {
        if let Some(path) = &self.glasswing {
            return Ok(Command::new(path));
        }
        let target = self.root.join("target");
        let build = ["build", "--release", "--package", "glasswing-cli", "--target-dir"];
        clock::run(Command::new("cargo").current_dir(&self.root).args(build).arg(&target))?;
        Ok(Command::new(target.join("release/glasswing")))
    }
}

fn main() -> Result<ExitCode> {
    let arguments = Arguments::parse();
    let root = Path::new(env!("CARGO_MANIFEST_DIR")).join("..").canonicalize()?;
    let scratch = tempfile::tempdir()?;
    let paths = if arguments.paths.is_empty() { vec![root.join("core/tests/shaders")] } else { arguments.paths };
    let programs = corpus::load(&paths, scratch.path())?;
    let bench = Bench { programs, root, scratch: scratch.path().into(), glasswing: arguments.glasswing };

    println!("{}", Row::HEADER);
    let (mut rows, mut status) = (Vec::new(), ExitCode::SUCCESS);
    for (name, measure) in
        rows::ALL.iter().filter(|it| arguments.only.is_empty() || arguments.only.contains(&it.0.into()))
    {
        match measure(&bench) {
            Ok(measured) => rows.extend(measured.into_iter().inspect(|row| println!("{row}"))),
            Err(error) => {
                eprintln!("`{name}` was not measured: {error:#}");
                status = ExitCode::FAILURE;
            }
        }
    }
    for (row, goal) in rows.iter().filter_map(|row| Some((row, row.shortfall()?))) {
        eprintln!("{}, beside {}: the goal is {goal}", row.what, row.peer);
    }
    if let Some(path) = arguments.chart {
        chart::draw(&rows, &path)?;
    }
    Ok(status)
}
