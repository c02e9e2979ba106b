//! A macro call as a `const`, and the compile that repeats it.

use std::path::{Path, PathBuf};
use std::string::String;
use std::sync::Arc;
use std::vec::Vec;

use glasswing_core::Limits;
use glasswing_core::{
    Api, File, FileResolver, Include, Interface, Linkage, Opt, Options, Output, Resolver, Source, Stage, Style, Target,
    Variant, Version,
};

use super::Error;

type Text = &'static str;
type List<T> = &'static [T];

/// The sources of a call, with paths from the package's directory, and the fields of its [`Options`].
#[allow(missing_docs)]
pub struct Recipe {
    pub units: List<(Option<Stage>, List<Text>)>,
    pub include_dirs: List<Text>,
    pub api: Api,
    pub version: Option<Version>,
    pub defines: List<(Text, Text)>,
    pub opt: Opt,
    pub style: Style,
    pub interface: Interface,
    pub targets: List<Target>,
    pub vulkan_version: Option<(u8, u8)>,
    pub variants: List<(Text, List<Text>)>,
    pub extensions: List<(Text, bool)>,
    pub limits: List<(Text, i32)>,
    pub attribute_locations: List<(Text, u32)>,
    pub reserved_locations: List<u32>,
    pub allow: List<Text>,
    pub deny: List<Text>,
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
            sources.push(Source { stage, files });
        }
        glasswing_core::compile(&sources, &self.options(), &mut Tracker { disk, dirs, paths }).map_err(Error::Rejected)
    }

    fn options(&self) -> Options {
        let strings = |list: List<Text>| list.iter().copied().map(String::from).collect();
        let variant = |&(name, values): &(Text, _)| Variant { name: name.into(), values: strings(values) };
        let mut limits = Limits::default();
        self.limits.iter().for_each(|&(name, value)| limits.set(name, value).expect("the macro took this limit"));
        Options {
            skips_validation: true,
            api: self.api,
            linkage: Linkage::Module,
            version: self.version,
            defines: named(self.defines),
            opt: self.opt,
            style: self.style,
            interface: self.interface,
            targets: self.targets.into(),
            vulkan_version: self.vulkan_version,
            variants: self.variants.iter().map(variant).collect(),
            extensions: named(self.extensions),
            limits,
            attribute_locations: named(self.attribute_locations),
            reserved_locations: self.reserved_locations.into(),
            allow: strings(self.allow),
            deny: strings(self.deny),
        }
    }
}

fn named<T: Copy, U: From<T>>(list: List<(Text, T)>) -> Vec<(String, U)> {
    list.iter().map(|&(name, value)| (name.into(), value.into())).collect()
}

/// Notes every place where an include could be, since a file that appears at one changes the result too.
struct Tracker<'a> {
    disk: FileResolver,
    dirs: Vec<PathBuf>,
    paths: &'a mut Vec<PathBuf>,
}

impl Resolver for Tracker<'_> {
    fn resolve(&mut self, include: Include) -> Result<Arc<File>, String> {
        let dirs = self.dirs.iter().map(PathBuf::as_path).chain(Path::new(include.from).parent());
        self.paths.extend(dirs.map(|dir| dir.join(include.name)));
        self.disk.resolve(include)
    }
}
