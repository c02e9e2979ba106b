//! Compiles a module's files again when they are edited, while the program runs.
//!
//! A [`Watcher`] compiles each edit with the options of the macro call. An edit that compiles and still fits the
//! module's Rust types becomes an [`Update`]; any other becomes an [`Error`], and the program keeps what it has.

mod compatibility;
mod error;
mod recipe;
mod watch;

use core::fmt;
use core::marker::PhantomData;
use core::time::Duration;
use std::path::PathBuf;
use std::vec::Vec;

pub use glasswing_core::{Artifact, Diagnostic};
use glasswing_reflect::owned::Leak;

pub use self::error::Error;
#[doc(hidden)]
pub use self::recipe::Recipe as __Recipe;
use crate::reflect::{Reflection, Stage};
use crate::{Module, Target, VariantKey};

/// A module that was made from files. `include_shader!` implements this for its `Shader`.
#[diagnostic::on_unimplemented(note = "only a module from `include_shader!` has files to watch")]
pub trait Reloadable: Module {
    #[doc(hidden)]
    const RECIPE: recipe::Recipe;
}

/// Watches the files of the module whose `Shader` is `M`, and those that they include.
pub struct Watcher<M> {
    package: PathBuf,
    files: watch::FileWatcher,
    module: PhantomData<fn() -> M>,
}

impl<M: Reloadable> Watcher<M> {
    /// Starts watching. `package` is the directory of the package that calls the macro: `env!("CARGO_MANIFEST_DIR")`,
    /// or a copy of its shaders under the same relative paths.
    pub fn new(package: impl Into<PathBuf>) -> Result<Self, Error> {
        let mut watcher = Watcher { package: package.into(), files: watch::FileWatcher::new()?, module: PhantomData };
        // Only a compile can tell what is included. A shader that has errors by now is watched all the same.
        match watcher.compile() {
            Err(error @ Error::Io(_)) => Err(error),
            _ => Ok(watcher),
        }
    }

    /// The outcome of the edits since the last call, if there were any. It does not block, so call it every frame.
    pub fn poll(&mut self) -> Option<Result<Update<M>, Error>> {
        self.wait(Duration::ZERO)
    }

    /// As [`poll`](Self::poll), but waits for an edit for up to `timeout`.
    pub fn wait(&mut self, timeout: Duration) -> Option<Result<Update<M>, Error>> {
        self.files.wait(timeout).then(|| Update::new(self.compile()?))
    }

    fn compile(&mut self) -> Result<glasswing_core::Output, Error> {
        let mut paths = Vec::new();
        let output = M::RECIPE.compile(&self.package, &mut paths);
        // Also after a failure, since the edit that mends it may be in a file that is new to the watcher.
        self.files.watch(&paths)?;
        output
    }
}

impl<M> fmt::Debug for Watcher<M> {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.debug_struct("Watcher").field("package", &self.package).finish_non_exhaustive()
    }
}

/// A module's code after an edit. Give it to the `Program::reload` of glow or wgpu.
pub struct Update<M> {
    programs: Vec<glasswing_core::Program>,
    reflection: Reflection,
    warnings: Vec<Diagnostic>,
    module: PhantomData<fn() -> M>,
}

impl<M: Module> Update<M> {
    fn new(output: glasswing_core::Output) -> Result<Self, Error> {
        let reflection = output.reflection.leak_fixed();
        compatibility::check(M::REFLECTION, &reflection)?;
        Ok(Update { programs: output.programs, reflection, warnings: output.warnings, module: PhantomData })
    }

    /// The new code of a stage, if the module has that target and stage.
    pub fn code(&self, variant: M::Variant, target: Target, stage: Stage) -> Option<&Artifact> {
        self.code_at(variant.index(), target, stage)
    }

    /// The new code of every shader, in the order of [`Code::stages`](crate::Code::stages). It is empty unless the
    /// module has that target.
    pub fn shaders(&self, variant: M::Variant, target: Target) -> impl Iterator<Item = (Stage, &Artifact)> {
        let shaders = self.program(variant.index(), target).into_iter().flat_map(|program| &program.stages);
        shaders.map(|shader| (shader.stage, &*shader.code))
    }

    pub(crate) fn code_at(&self, variant_index: usize, target: Target, stage: Stage) -> Option<&Artifact> {
        self.program(variant_index, target)?.code(stage)
    }

    fn program(&self, variant_index: usize, target: Target) -> Option<&glasswing_core::Program> {
        let embedded = M::CODE[variant_index];
        // The programs are in the order of the module's table: by variant, and then by target.
        let index = variant_index * embedded.len() + embedded.iter().position(|code| code.target == target)?;
        Some(&self.programs[index])
    }

    /// The new interface. It may differ from the module's in names in the output, initializers and what is used.
    ///
    /// Its lists are `'static`, as the module's are, so each edit leaks them.
    pub fn reflection(&self) -> &Reflection {
        &self.reflection
    }

    /// The compiler's warnings.
    pub fn warnings(&self) -> &[Diagnostic] {
        &self.warnings
    }
}

impl<M> fmt::Debug for Update<M> {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.debug_struct("Update").field("programs", &self.programs).finish_non_exhaustive()
    }
}
