//! One compile, from the paths of its files to all that is to be printed and written.

use std::ffi::OsString;
use std::io;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use glasswing_core::diagnostics::catalogue::preprocess::{BAD_OPTION, UNKNOWN_STAGE};
use glasswing_core::{Artifact, Diagnostic, Dump, Error, File, FileResolver, Options, Program, Source, StageCode};

use crate::arguments::Common;
use crate::console::Console;
use crate::{Status, is_standard_stream};

#[derive(Clone, Copy)]
pub enum Action {
    Check,
    Reflect,
    Compile,
    Dump(Dump),
}

pub struct Job<'a> {
    pub common: &'a Common,
    pub options: Options,
    pub action: Action,
    pub console: &'a Console,
}

/// What a job gives.
#[derive(Default)]
pub struct Done {
    pub status: Status,
    /// For standard error.
    pub messages: String,
    /// For standard output.
    pub printed: String,
    pub products: Vec<Product>,
    pub files_read: Vec<PathBuf>,
}

/// A file to write.
pub struct Product {
    pub name: OsString,
    pub input: PathBuf,
    pub code: Arc<Artifact>,
}

impl Job<'_> {
    pub fn run(&self, paths: &[PathBuf]) -> Done {
        let mut done = Done::default();
        let mut resolver = FileResolver::new(&self.common.include_dirs);
        let mut sources = Vec::new();
        for path in paths {
            match read(path, &mut resolver) {
                Ok(source) => sources.push(Source { stage: self.common.stage, ..source }),
                Err(error) => done.messages += &self.console.failure(&error.to_string()),
            }
        }
        if sources.len() < paths.len() {
            done.status = Status::Failed;
        } else {
            let diagnostics = self.act(&sources, &mut resolver, paths, &mut done).unwrap_or_else(|error| {
                let is_wrong_call =
                    |it: &Diagnostic| it.location.is_none() && [BAD_OPTION, UNKNOWN_STAGE].contains(&it.code);
                done.status = if error.errors().any(is_wrong_call) { Status::Failed } else { Status::Rejected };
                error.diagnostics
            });
            done.messages.extend(diagnostics.iter().map(|diagnostic| self.console.diagnostic(diagnostic)));
        }
        if let Action::Compile = self.action {
            done.files_read = resolver.files_read().into();
        }
        done
    }

    /// Returns the warnings.
    fn act(
        &self,
        sources: &[Source],
        resolver: &mut FileResolver,
        paths: &[PathBuf],
        done: &mut Done,
    ) -> Result<Vec<Diagnostic>, Error> {
        match self.action {
            Action::Check => glasswing_core::check(sources, &self.options, resolver),
            Action::Dump(step) => {
                done.printed = glasswing_core::dump(sources, &self.options, resolver, step)?;
                Ok(Vec::new())
            }
            Action::Reflect => {
                let output = glasswing_core::compile(sources, &self.options, resolver)?;
                let json = serde_json::to_string_pretty(&output.reflection);
                done.printed = json.expect("the tables hold only what JSON can") + "\n";
                Ok(output.warnings)
            }
            Action::Compile => {
                let output = glasswing_core::compile(sources, &self.options, resolver)?;
                for program in &output.programs {
                    done.products
                        .extend(program.stages.iter().map(|stage| self.product(program, stage, &paths[stage.source])));
                }
                Ok(output.warnings)
            }
        }
    }

    /// Names an output after its input. The macros of a variant go before the ending: `lit.SHADOWS.QUALITY=2.frag`.
    fn product(&self, program: &Program, stage: &StageCode, input: &Path) -> Product {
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
        for ending in named.extension().into_iter().chain(stage.code.spirv().map(|_| "spv".as_ref())) {
            name.extend([".".as_ref(), ending]);
        }
        Product { name, input: input.into(), code: stage.code.clone() }
    }
}

fn read(path: &Path, resolver: &mut FileResolver) -> io::Result<Source> {
    match is_standard_stream(path) {
        true => File::read("<stdin>", io::stdin(), 0).map(|file| Arc::new(file).into()),
        false => resolver.source(path),
    }
}
