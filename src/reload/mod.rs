//! Compiles a module's files again when they are edited, while the program runs.
//!
//! A [`Watcher`] compiles each edit with the options of the macro call. An edit that compiles and still fits the
//! module's Rust types becomes an [`Update`]; any other becomes an [`Error`], and the program keeps what it has.

mod fit;
mod recipe;
mod watch;

use core::fmt;
use core::marker::PhantomData;
use core::time::Duration;
use std::io;
use std::path::PathBuf;
use std::string::String;
use std::vec::Vec;

pub use glasswing_core::{Artifact, Diagnostic};
use glasswing_reflect::owned::Leak;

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
    files: watch::Files,
    module: PhantomData<fn() -> M>,
}

impl<M: Reloadable> Watcher<M> {
    /// Starts watching. `package` is the directory of the package that calls the macro: `env!("CARGO_MANIFEST_DIR")`,
    /// or a copy of its shaders under the same relative paths.
    pub fn new(package: impl Into<PathBuf>) -> Result<Self, Error> {
        let mut watcher = Watcher { package: package.into(), files: watch::Files::new()?, module: PhantomData };
        // Only a compile can tell what is included.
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
        self.files.watch(&paths)?;
        output
    }
}

impl<M> fmt::Debug for Watcher<M> {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.debug_struct("Watcher").field("package", &self.package).finish_non_exhaustive()
    }
}

/// A module's code after an edit. With the `glow` feature, give it to `Program::reload`.
pub struct Update<M> {
    programs: Vec<glasswing_core::Program>,
    reflection: Reflection,
    warnings: Vec<Diagnostic>,
    module: PhantomData<fn() -> M>,
}

impl<M: Module> Update<M> {
    fn new(output: glasswing_core::Output) -> Result<Self, Error> {
        let reflection = output.reflection.leak_fixed();
        fit::check(M::REFLECTION, &reflection)?;
        Ok(Update { programs: output.programs, reflection, warnings: output.warnings, module: PhantomData })
    }

    /// The new code of a stage, if the module has that target and stage.
    pub fn code(&self, variant: M::Variant, target: Target, stage: Stage) -> Option<&Artifact> {
        let embedded = M::code(variant);
        let index = variant.index() * embedded.len() + embedded.iter().position(|code| code.target == target)?;
        self.programs[index].code(stage)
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

/// Why an edit was not taken. The watcher goes on watching.
#[derive(Debug)]
#[non_exhaustive]
pub enum Error {
    /// A file cannot be read or watched.
    Io(io::Error),
    /// The shader has errors.
    Rejected(glasswing_core::Error),
    /// The shader no longer fits the Rust types, and needs a rebuild.
    Misfit {
        /// What changed, by its name in GLSL, as `Camera.eye`.
        field: String,
        /// How, as `is now vec4, not vec3`.
        change: String,
    },
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Error::Io(error) => error.fmt(f),
            Error::Rejected(error) => error.fmt(f),
            Error::Misfit { field, change } => {
                write!(f, "`{field}` {change}, so the shader no longer fits its Rust types; rebuild the program")
            }
        }
    }
}

impl core::error::Error for Error {}
