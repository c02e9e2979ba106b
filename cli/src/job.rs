//! One compile, from the paths of its files to all that is to be printed and written.

use std::ffi::OsString;
use std::io;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use glasswing_core::diagnostics::catalogue::preprocess::{BAD_OPTION, UNKNOWN_STAGE};
use glasswing_core::{Artifact, Diagnostic, Dump, Error, File, FileResolver, Options, Program, Source, StageCode};

use crate::arguments::SharedArguments;
use crate::console::{Console, is_standard_stream};
use crate::status::Status;

#[derive(Clone, Copy)]
pub enum Action {
    Check,
    Reflect,
    Compile,
    Dump(Dump),
}

/// What to do with a file, or with the files of a program. One value serves every job of a run.
pub struct Job<'a> {
    pub arguments: &'a SharedArguments,
    pub options: Options,
    pub action: Action,
    pub console: &'a Console,
}

/// All that a job has to print and write.
#[derive(Default)]
pub struct JobResult {
    pub status: Status,
    pub stderr: String,
    pub stdout: String,
    pub output_files: Vec<OutputFile>,
    /// The sources and their includes, for the depfile.
    pub files_read: Vec<PathBuf>,
}

/// A file to write.
pub struct OutputFile {
    pub name: OsString,
    pub input: PathBuf,
    pub code: Arc<Artifact>,
}

impl Job<'_> {
    pub fn run(&self, paths: &[PathBuf]) -> JobResult {
        let mut result = JobResult::default();
        let mut resolver = FileResolver::new(&self.arguments.include_dirs);
        let mut sources = Vec::new();
        for path in paths {
            match read(path, &mut resolver) {
                Ok(source) => sources.push(Source { stage: self.arguments.stage, ..source }),
                Err(error) => result.stderr += &self.console.failure(&error.to_string()),
            }
        }
        if sources.len() < paths.len() {
            result.status = Status::Failed;
        } else {
            let diagnostics = self.run_compiler(&sources, &mut resolver, paths, &mut result).unwrap_or_else(|error| {
                result.status = if error.errors().any(blames_the_call) { Status::Failed } else { Status::Rejected };
                error.diagnostics
            });
            result.stderr.extend(diagnostics.iter().map(|diagnostic| self.console.diagnostic(diagnostic)));
        }
        if let Action::Compile = self.action {
            result.files_read = resolver.files_read().into();
        }
        result
    }

    /// Does the action, adds what it makes to `result`, and returns the warnings.
    fn run_compiler(
        &self,
        sources: &[Source],
        resolver: &mut FileResolver,
        paths: &[PathBuf],
        result: &mut JobResult,
    ) -> Result<Vec<Diagnostic>, Error> {
        match self.action {
            Action::Check => glasswing_core::check(sources, &self.options, resolver),
            Action::Dump(step) => {
                result.stdout = glasswing_core::dump(sources, &self.options, resolver, step)?;
                Ok(Vec::new())
            }
            Action::Reflect => {
                let output = glasswing_core::compile(sources, &self.options, resolver)?;
                let json = serde_json::to_string_pretty(&output.reflection);
                result.stdout = json.expect("the tables hold only what JSON can") + "\n";
                Ok(output.warnings)
            }
            Action::Compile => {
                let output = glasswing_core::compile(sources, &self.options, resolver)?;
                for program in &output.programs {
                    for stage in &program.stages {
                        result.output_files.push(self.output_file(program, stage, &paths[stage.source]));
                    }
                }
                Ok(output.warnings)
            }
        }
    }

    /// Names an output after its input. The macros of a variant go before the ending: `lit.SHADOWS.QUALITY=2.frag`.
    fn output_file(&self, program: &Program, stage: &StageCode, input: &Path) -> OutputFile {
        let named = if is_standard_stream(input) {
            Path::new("stdin").with_extension(stage.stage.file_extension())
        } else {
            input.into()
        };
        let mut name = named.file_stem().unwrap_or_default().to_owned();
        for (variant, &case) in self.options.variants.iter().zip(&program.variant) {
            match variant.value(case) {
                Some(_) if variant.values.is_empty() => name.push(format!(".{}", variant.name)),
                Some(value) => name.push(format!(".{}={value}", variant.name)),
                None => {}
            }
        }
        if let Some(extension) = named.extension() {
            name.push(".");
            name.push(extension);
        }
        if stage.code.spirv().is_some() {
            name.push(".spv");
        } else if stage.code.wgsl().is_some() {
            name.push(".wgsl");
        }
        OutputFile { name, input: input.into(), code: stage.code.clone() }
    }
}

/// Whether `error` is about the command line and not about a shader. One with a location is in a shader's own text.
fn blames_the_call(error: &Diagnostic) -> bool {
    error.location.is_none() && [BAD_OPTION, UNKNOWN_STAGE].contains(&error.code)
}

fn read(path: &Path, resolver: &mut FileResolver) -> io::Result<Source> {
    if is_standard_stream(path) {
        return File::read("<stdin>", io::stdin(), 0).map(|file| Arc::new(file).into());
    }
    resolver.source(path)
}
