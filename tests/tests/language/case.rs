//! Reads the cases in the folders beside this file.
//!
//! - `//// STAGE OPTIONS: Title.` starts a case, and `//+ STAGE` its next unit.
//! - `//  ^^^ name` expects that diagnostic on the text above the carets, and `//? name` expects it anywhere.
//! - `//! Text` names a bug of the driver, whose verdict is then expected to be the wrong one.

use std::fs;
use std::sync::Arc;

use glasswing_core::{Api, Diagnostic, File, Include, Linkage, Options, Resolver, Source, Stage, compile, options};

pub struct Case {
    pub title: String,
    pub units: Vec<(Stage, String)>,
    pub options: Options,
    /// Whether a driver is asked the same question.
    pub has_driver: bool,
}

/// A diagnostic's name, and its unit, line and columns.
pub type Mark = (String, Option<(usize, usize, std::ops::Range<usize>)>);

pub fn all() -> Vec<Case> {
    let entries = |folder| fs::read_dir(folder).into_iter().flatten().map(|entry| entry.unwrap().path());
    let mut files: Vec<_> =
        entries(concat!(env!("CARGO_MANIFEST_DIR"), "/tests/language").into()).flat_map(entries).collect();
    files.sort();
    let texts: Vec<_> = files.iter().map(|file| fs::read_to_string(file).unwrap()).collect();
    texts.iter().flat_map(|text| text.split("//// ").skip(1)).map(Case::read).collect()
}

impl Case {
    fn read(text: &str) -> Case {
        let (settings, rest) = text.split_once(": ").unwrap();
        let (title, body) = rest.split_once('\n').unwrap();
        let (first_stage, settings) = settings.split_once(' ').unwrap_or((settings, ""));
        let unit =
            |text: &str| text.split_once('\n').map(|(stage, text)| (Stage::from_word(stage).unwrap(), text.into()));
        let units = format!("{first_stage}\n{body}").split("//+ ").filter_map(unit).collect();
        let mut case = Case { title: title.into(), units, options: Options::default(), has_driver: true };
        settings.split_whitespace().for_each(|setting| case.set(setting));
        case
    }

    fn set(&mut self, setting: &str) {
        let options = &mut self.options;
        match setting.split_once('=').unwrap_or((setting, "")) {
            ("link", _) => options.linkage = Linkage::Program,
            ("module", _) => options.linkage = Linkage::Module,
            ("function", name) => options.functions.push(name.into()),
            ("no-driver", _) => self.has_driver = false,
            ("coordinates", name) => options.coordinates = Some(name.parse().unwrap()),
            ("opt", level) => options.opt = level.parse().unwrap(),
            ("target", target) => options.targets = vec![target.parse().unwrap()],
            ("define", text) => {
                let (name, value) = text.split_once('=').unwrap_or((text, "1"));
                options.defines = vec![(name.into(), value.into())];
            }
            ("warn", name) => options.warn.push(name.into()),
            ("limit", limit) => options.limits.add(limit).unwrap(),
            ("vulkan-version", version) => options.vulkan_version = Some(options::vulkan_version(version).unwrap()),
            ("attribute", pair) => options
                .attribute_locations
                .extend(pair.split_once('=').map(|(name, at)| (name.into(), at.parse().unwrap()))),
            (api, _) => options.api = api.parse::<Api>().unwrap(),
        }
    }

    pub fn has_driver_bug(&self) -> bool {
        self.units.iter().any(|unit| unit.1.contains("//! "))
    }

    /// The marks in the text.
    pub fn expected(&self) -> Vec<Mark> {
        let mut marks = Vec::new();
        for (unit, (_, text)) in self.units.iter().enumerate() {
            let mut marked = 0;
            for (number, line) in text.lines().enumerate() {
                let name = line.rsplit(' ').next().unwrap().into();
                match (line.find('^'), line.rfind('^')) {
                    _ if line.starts_with("//? ") => marks.push((name, None)),
                    // Carets cannot stand under the first two columns, so there they start at the third.
                    (Some(first), Some(last)) if line.starts_with("//") => {
                        marks.push((name, Some((unit, marked, first..last + 1))))
                    }
                    _ => marked = number,
                }
            }
        }
        marks
    }

    /// The stages that the compiler writes, if it accepts the case, and what it reports.
    pub fn compile(&self) -> (Option<glasswing_core::Program>, Vec<Diagnostic>) {
        let source =
            |(unit, (stage, text)): (usize, &(Stage, String))| Source::new(unit.to_string(), text).with_stage(*stage);
        let sources: Vec<_> = self.units.iter().enumerate().map(source).collect();
        match compile(&sources, &self.options, &mut Myself(sources[0].files[0].clone())) {
            Ok(mut output) => (output.programs.pop(), output.warnings),
            Err(error) => (None, error.diagnostics),
        }
    }
}

/// Where a diagnostic would be marked.
pub fn mark(diagnostic: &Diagnostic) -> Mark {
    let place = diagnostic.location.as_ref().map(|at| {
        let (before, rest) = at.file.text.split_at(at.range.start);
        let start = before.len() - before.rfind('\n').map_or(0, |end| end + 1);
        let end = start + at.range.len().min(rest.find('\n').unwrap_or(rest.len()));
        (at.file.path.parse().unwrap(), before.matches('\n').count(), start.max(2)..end.max(start.max(2) + 1))
    });
    (diagnostic.code.name().into(), place)
}

/// Gives the first unit as `self.frag`.
struct Myself(Arc<File>);

impl Resolver for Myself {
    fn resolve(&mut self, include: Include) -> std::io::Result<Arc<File>> {
        let text = self.0.text.replace("#version", "//       ");
        (include.name == "self.frag")
            .then(|| Source::new("0", text).files.remove(0))
            .ok_or(std::io::Error::other("there is no such file"))
    }
}
