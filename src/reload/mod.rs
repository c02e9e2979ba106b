//! Compiles a module's files again when they are edited, while the program runs.
//!
//! A [`Watcher`] compiles each edit with the options of the macro call. An edit that compiles and still fits the
//! module's Rust types becomes an [`Update`]; any other becomes an [`Error`], and the program keeps what it has.

mod compatibility;
mod error;
mod recipe;
mod watch;
mod worker;

use core::fmt;
use core::marker::PhantomData;
use core::time::Duration;
use std::path::PathBuf;
use std::sync::Arc;
use std::vec::Vec;

pub use glasswing_core::{Artifact, Diagnostic};
use glasswing_reflect::owned::Leak;

pub use self::error::Error;
#[doc(hidden)]
pub use self::recipe::{PartRecipe as __PartRecipe, Recipe as __Recipe};
use self::worker::Worker;
use crate::reflect::{Reflection, Stage};
use crate::{Module, Target, VariantKey};

/// A module that was made from files. `include_shader!` implements this for its `Shader`.
#[diagnostic::on_unimplemented(note = "only a module from `include_shader!` has files to watch")]
pub trait Reloadable: Module {
    /// The `Shader` of the whole call: that of the module around it if this is one of `programs`, and else itself.
    type Call;
    #[doc(hidden)]
    const OUTPUT: usize;
    #[doc(hidden)]
    const RECIPE: recipe::Recipe;
}

/// Watches the files of the module whose `Shader` is `M`, and those that they include. It compiles on a thread of its
/// own. One watcher serves all `programs` of a call: see [`Update::program`].
pub struct Watcher<M> {
    package: PathBuf,
    worker: Worker<Update<M>>,
}

impl<M: Reloadable> Watcher<M> {
    /// Starts watching. `package` is the directory of the package that calls the macro: `env!("CARGO_MANIFEST_DIR")`,
    /// or a copy of its shaders under the same relative paths.
    ///
    /// This call compiles the module once, since nothing else can tell what is included.
    pub fn new(package: impl Into<PathBuf>) -> Result<Self, Error> {
        let package = package.into();
        let root = package.clone();
        Ok(Watcher { package, worker: Worker::start(move |paths| Update::new(M::RECIPE.compile(&root, paths)?))? })
    }

    /// The outcome of the last edit that has been compiled since the last call. It never blocks, so call it every frame.
    pub fn poll(&mut self) -> Option<Result<Update<M>, Error>> {
        self.wait(Duration::ZERO)
    }

    /// As [`poll`](Self::poll), but waits for an outcome for up to `timeout`.
    pub fn wait(&mut self, timeout: Duration) -> Option<Result<Update<M>, Error>> {
        self.worker.newest(timeout)
    }
}

impl<M> fmt::Debug for Watcher<M> {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.debug_struct("Watcher").field("package", &self.package).finish_non_exhaustive()
    }
}

/// A module's code after an edit. Give it to the `Program::reload` of glow or wgpu.
pub struct Update<M> {
    /// Those of the whole call, and the index of `M`'s own.
    outputs: Arc<[Compiled]>,
    index: usize,
    module: PhantomData<fn() -> M>,
}

struct Compiled {
    programs: Vec<glasswing_core::Program>,
    reflection: Reflection,
    warnings: Vec<Diagnostic>,
}

impl<M: Reloadable> Update<M> {
    fn new(outputs: Vec<glasswing_core::Output>) -> Result<Self, Error> {
        let outputs: Arc<[_]> = outputs
            .into_iter()
            .map(|output| Compiled {
                programs: output.programs,
                reflection: output.reflection.leak_fixed(),
                warnings: output.warnings,
            })
            .collect();
        // A program's own account of what has changed is the more exact, so those come first.
        for &(index, built, code) in M::RECIPE.built.iter().rev() {
            compatibility::check(built, &outputs[index].reflection)?;
            compatibility::check_stages(built, &outputs[index].reflection, code)?;
        }
        Ok(Update { outputs, index: M::OUTPUT, module: PhantomData })
    }

    /// The same edit for one of the call's `programs`, as in `lit.reload(&gl, &update.program())`.
    pub fn program<P: Reloadable<Call = M::Call>>(&self) -> Update<P> {
        Update { outputs: self.outputs.clone(), index: P::OUTPUT, module: PhantomData }
    }
}

impl<M: Module> Update<M> {
    /// The new code of a stage, if the module has that target and stage.
    pub fn code(&self, variant: M::Variant, target: Target, stage: Stage) -> Option<&Artifact> {
        self.code_at(variant.index(), target, stage)
    }

    /// The new code of every shader, in the order of [`Code::stages`](crate::Code::stages). It is empty unless the
    /// module has that target.
    pub fn shaders(&self, variant: M::Variant, target: Target) -> impl Iterator<Item = (Stage, &Artifact)> {
        let shaders = self.for_target(variant.index(), target).into_iter().flat_map(|program| &program.stages);
        shaders.map(|shader| (shader.stage, &*shader.code))
    }

    pub(crate) fn code_at(&self, variant_index: usize, target: Target, stage: Stage) -> Option<&Artifact> {
        self.for_target(variant_index, target)?.code(stage)
    }

    fn for_target(&self, variant_index: usize, target: Target) -> Option<&glasswing_core::Program> {
        let column = M::CODE[variant_index].iter().position(|code| code.target == target)?;
        Some(self.entry(variant_index, column))
    }

    /// What stands for `M::CODE[variant_index][column]`.
    pub(crate) fn entry(&self, variant_index: usize, column: usize) -> &glasswing_core::Program {
        // The programs are in the order of the module's table: by variant, and then by target.
        &self.outputs[self.index].programs[variant_index * M::CODE[variant_index].len() + column]
    }

    /// The new interface. It may differ from the module's in names in the output and in what is used.
    ///
    /// Its lists are `'static`, as the module's are, so each edit leaks them.
    pub fn reflection(&self) -> &Reflection {
        &self.outputs[self.index].reflection
    }

    /// The compiler's warnings.
    pub fn warnings(&self) -> &[Diagnostic] {
        &self.outputs[0].warnings
    }
}

impl<M> fmt::Debug for Update<M> {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.debug_struct("Update").field("programs", &self.outputs[self.index].programs).finish_non_exhaustive()
    }
}
