//! A macro call as a `const`, and the compile that repeats it.

use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::vec::Vec;

use glasswing_core::{File, FileResolver, Include, Options, Output, Resolver, Source};

use super::Error;

type Text = &'static str;
type List<T> = &'static [T];

/// The sources of a call, with paths from the package's directory, and the settings of its [`Options`].
#[allow(missing_docs)]
pub struct Recipe {
    /// Each with the key of its stage, or an empty one.
    pub units: List<(Text, List<Text>)>,
    pub include_dirs: List<Text>,
    pub settings: List<(Text, Text)>,
}

impl Recipe {
    /// Compiles the files as they are now. `paths` gets each place where a file was looked for, found or not.
    pub(super) fn compile(&self, package: &Path, paths: &mut Vec<PathBuf>) -> Result<Output, Error> {
        paths.extend(self.units.iter().flat_map(|unit| unit.1).map(|path| package.join(path)));
        let dirs = Vec::from_iter(self.include_dirs.iter().map(|dir| package.join(dir)));
        let mut disk = FileResolver::new(&dirs);
        let mut sources = Vec::new();
        for &(stage, pieces) in self.units {
            let mut files = Vec::new();
            for path in pieces {
                files.extend(disk.source(package.join(path)).map_err(Error::Io)?.files);
            }
            sources.push(Source { stage: stage.parse().ok(), files });
        }
        glasswing_core::compile(&sources, &self.options(), &mut Tracker { disk, dirs, paths }).map_err(Error::Rejected)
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
struct Tracker<'a> {
    disk: FileResolver,
    dirs: Vec<PathBuf>,
    paths: &'a mut Vec<PathBuf>,
}

impl Resolver for Tracker<'_> {
    fn resolve(&mut self, include: Include) -> std::io::Result<Arc<File>> {
        let dirs = self.dirs.iter().map(PathBuf::as_path).chain(Path::new(include.from).parent());
        self.paths.extend(dirs.map(|dir| dir.join(include.name)));
        self.disk.resolve(include)
    }
}
