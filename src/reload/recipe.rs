//! A macro call as a `const`, and the compile that repeats it.

use std::io;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::vec::Vec;

use glasswing_core::{File, FileResolver, Include, Options, Output, Part, Resolver, Source};

use super::error::Error;
use crate::reflect::{Reflection, Stage};

/// The arguments of a call. Paths start from the package's directory.
pub struct Recipe {
    /// What is compiled: the stages, or the header and the programs.
    pub parts: &'static [PartRecipe],
    /// The `include_dirs` option.
    pub include_dirs: &'static [&'static str],
    /// For the module and each program: the index of its output, and the interface and the code that it was built with.
    pub built: &'static [(usize, &'static Reflection, &'static [crate::Code])],
}

/// One program or header.
pub struct PartRecipe {
    /// Each translation unit: its stage, if the call states one, and the paths of its files.
    pub units: &'static [(Option<Stage>, &'static [&'static str])],
    /// The names and values that [`Options::set`] takes.
    pub settings: &'static [(&'static str, &'static str)],
}

impl Recipe {
    /// Compiles the files as they are now. `paths` gets each place where a file was looked for, found or not.
    pub(super) fn compile(&self, package: &Path, paths: &mut Vec<PathBuf>) -> Result<Vec<Output>, Error> {
        let units = self.parts.iter().flat_map(|part| part.units);
        paths.extend(units.flat_map(|&(_, files)| files).map(|path| package.join(path)));
        let dirs = Vec::from_iter(self.include_dirs.iter().map(|dir| package.join(dir)));
        let mut disk = FileResolver::new(&dirs);
        let loaded: io::Result<Vec<_>> = self.parts.iter().map(|part| part.load(package, &mut disk)).collect();
        let loaded = loaded.map_err(Error::Io)?;
        let parts = Vec::from_iter(loaded.iter().map(|(sources, options)| Part { sources, options }));
        let resolver = &mut RecordingResolver { disk, dirs, paths };
        let outputs = match self.built {
            [_] => glasswing_core::compile(parts[0].sources, parts[0].options, resolver).map(|output| [output].into()),
            _ => glasswing_core::compile_together(&parts, resolver),
        };
        outputs.map_err(Error::Rejected)
    }
}

impl PartRecipe {
    fn load(&self, package: &Path, disk: &mut FileResolver) -> io::Result<(Vec<Source>, Options)> {
        let mut sources = Vec::new();
        for &(stage, paths) in self.units {
            let mut files = Vec::new();
            for path in paths {
                files.extend(disk.source(package.join(path))?.files);
            }
            sources.push(Source { stage, files });
        }
        let mut options = Options { skips_validation: true, ..Options::default() };
        for (name, text) in self.settings {
            options.set(name, text).expect("the macro has written this setting");
        }
        Ok((sources, options))
    }
}

/// Notes every place where an include could be, since a file that appears at one changes the result too.
struct RecordingResolver<'a> {
    disk: FileResolver,
    dirs: Vec<PathBuf>,
    paths: &'a mut Vec<PathBuf>,
}

impl Resolver for RecordingResolver<'_> {
    fn resolve(&mut self, include: Include) -> io::Result<Arc<File>> {
        let dirs = self.dirs.iter().map(PathBuf::as_path).chain(Path::new(include.from).parent());
        self.paths.extend(dirs.map(|dir| dir.join(include.name)));
        self.disk.resolve(include)
    }
}
