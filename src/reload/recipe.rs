//! A macro call as a `const`, and the compile that repeats it.

use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::vec::Vec;

use glasswing_core::{File, FileResolver, Include, Options, Output, Resolver, Source};

use super::error::Error;
use crate::reflect::Stage;

/// The arguments of a call. Paths start from the package's directory.
pub struct Recipe {
    /// Each translation unit: its stage, if the call states one, and the paths of its files.
    pub units: &'static [(Option<Stage>, &'static [&'static str])],
    /// The `include_dirs` option.
    pub include_dirs: &'static [&'static str],
    /// The names and values that [`Options::set`] takes.
    pub settings: &'static [(&'static str, &'static str)],
}

impl Recipe {
    /// Compiles the files as they are now. `paths` gets each place where a file was looked for, found or not.
    pub(super) fn compile(&self, package: &Path, paths: &mut Vec<PathBuf>) -> Result<Output, Error> {
        paths.extend(self.units.iter().flat_map(|&(_, files)| files).map(|path| package.join(path)));
        let dirs = Vec::from_iter(self.include_dirs.iter().map(|dir| package.join(dir)));
        let mut disk = FileResolver::new(&dirs);
        let mut sources = Vec::new();
        for &(stage, unit_paths) in self.units {
            let mut files = Vec::new();
            for path in unit_paths {
                files.extend(disk.source(package.join(path)).map_err(Error::Io)?.files);
            }
            sources.push(Source { stage, files });
        }
        glasswing_core::compile(&sources, &self.options(), &mut RecordingResolver { disk, dirs, paths })
            .map_err(Error::Rejected)
    }

    fn options(&self) -> Options {
        let mut options = Options { skips_validation: true, ..Options::default() };
        for (name, text) in self.settings {
            options.set(name, text).expect("the macro has written this setting");
        }
        options
    }
}

/// Notes every place where an include could be, since a file that appears at one changes the result too.
struct RecordingResolver<'a> {
    disk: FileResolver,
    dirs: Vec<PathBuf>,
    paths: &'a mut Vec<PathBuf>,
}

impl Resolver for RecordingResolver<'_> {
    fn resolve(&mut self, include: Include) -> std::io::Result<Arc<File>> {
        let dirs = self.dirs.iter().map(PathBuf::as_path).chain(Path::new(include.from).parent());
        self.paths.extend(dirs.map(|dir| dir.join(include.name)));
        self.disk.resolve(include)
    }
}
