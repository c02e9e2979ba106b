//! Turns the sources that a call names into text for the compiler, and remembers where each came from.

mod editor;
mod inline;
mod paths;
mod tokens;

use std::io;
use std::path::PathBuf;
use std::sync::Arc;

use crate::call::Diagnostic;
use glasswing_core::{File, FileResolver, Include, Location, Resolver, Source, shown_path};
use proc_macro2::Span;

use crate::call::{Call, SourceArg, Unit, error};
pub(crate) use editor::is_in_editor;
pub(crate) use inline::CallSpans;
use inline::Inline;
pub(crate) use paths::package_dir;

/// How a file came into the compile.
enum Origin {
    /// The call holds its text.
    Inline(Inline),
    /// It is on disk. This token names it, or names the file that leads to it.
    Disk(Span),
}

/// The files of one call.
pub(crate) struct Loader {
    disk: FileResolver,
    origins: Vec<(Arc<File>, Origin)>,
    pub include_dirs: Vec<PathBuf>,
}

impl Loader {
    /// Reads the sources of each part of `call`, or gives an error for each that cannot be read.
    pub fn load(call: &Call) -> Result<(Loader, Vec<Vec<Source>>), Vec<Diagnostic>> {
        let (mut include_dirs, mut errors) = (Vec::new(), Vec::new());
        for written in &call.include_dirs {
            match paths::resolve(written) {
                Ok(dir) if dir.is_dir() => include_dirs.push(dir),
                Ok(dir) => errors.push(error(written.span, format!("there is no directory `{}`", shown_path(&dir)))),
                Err(error) => errors.push(error),
            }
        }
        let mut loader = Loader { disk: FileResolver::new(&include_dirs), origins: Vec::new(), include_dirs };
        let parts =
            call.parts().map(|part| part.units.iter().map(|unit| loader.read_unit(unit, &mut errors)).collect());
        let parts = parts.collect();
        if errors.is_empty() { Ok((loader, parts)) } else { Err(errors) }
    }

    fn read_unit(&mut self, unit: &Unit, errors: &mut Vec<Diagnostic>) -> Source {
        let files = unit.sources.iter().filter_map(|source| self.read(source).map_err(|error| errors.push(error)).ok());
        Source { stage: unit.stage, files: files.collect() }
    }

    /// Every file read from disk.
    pub fn files_read(&self) -> &[PathBuf] {
        self.disk.files_read()
    }

    /// The tokens of the call that come closest to `location`.
    pub fn spans(&self, location: &Location) -> Option<CallSpans> {
        Some(match self.origin(&location.file)? {
            Origin::Inline(inline) => inline.spans(&location.range),
            Origin::Disk(span) => CallSpans::leading_to(*span),
        })
    }

    /// `location` as its author sees it: inline text is shown at its line and column in the Rust file.
    pub fn as_written(&self, location: &Location) -> Location {
        match self.origin(&location.file) {
            Some(Origin::Inline(inline)) => inline.as_written(location),
            _ => location.clone(),
        }
    }

    fn origin(&self, file: &Arc<File>) -> Option<&Origin> {
        self.origins.iter().find(|(known, _)| Arc::ptr_eq(known, file)).map(|(_, origin)| origin)
    }

    fn read(&mut self, source: &SourceArg) -> Result<Arc<File>, Diagnostic> {
        let (text, inline) = match source {
            SourceArg::String(text) => Inline::from_string(text),
            SourceArg::Tokens(group) => Inline::from_tokens(group)?,
            SourceArg::Path(text) => {
                let path = paths::resolve(text)?;
                let mut loaded = self.disk.source(&path).map_err(|cause| paths::unreadable(text, &path, &cause))?;
                return Ok(self.remember(loaded.files.remove(0), Origin::Disk(text.span)));
            }
        };
        Ok(self.remember(Arc::new(File::new(paths::calling_file(source.span()), text)), Origin::Inline(inline)))
    }

    fn remember(&mut self, file: Arc<File>, origin: Origin) -> Arc<File> {
        self.origins.push((file.clone(), origin));
        file
    }

    /// The inline source that holds `include`, if rustc does not tell which file that is in.
    fn text_without_file(&self, include: Include) -> Option<Span> {
        self.origins.iter().find_map(|(file, origin)| match origin {
            Origin::Inline(inline) if file.path == include.from => {
                Some(inline.start).filter(|start| start.unwrap().local_file().is_none())
            }
            _ => None,
        })
    }

    /// The text's own path is only for show, so the include must not be looked for beside that.
    fn resolve_without_file(&mut self, span: Span, include: Include) -> io::Result<Arc<File>> {
        let listed = self.include_dirs.iter().find(|dir| dir.join(include.name).exists());
        let dir = listed.cloned().or_else(|| paths::base_dir(span, include.name));
        let dir = dir.ok_or_else(|| io::Error::new(io::ErrorKind::NotFound, paths::HIDDEN_FILE))?;
        // The resolver looks beside the file that includes, so any name in that directory will do.
        self.disk.resolve(Include { from: &dir.join("_").to_string_lossy(), ..include })
    }

    /// The token of the call that leads to `include`.
    ///
    /// Every inline source has the path of the Rust file, so among those it is the first that mentions the name.
    fn includer(&self, include: Include) -> Option<Span> {
        let mut candidates = self.origins.iter().filter(|(file, _)| file.path == include.from);
        candidates.find_map(|(file, origin)| match origin {
            Origin::Disk(span) => Some(*span),
            Origin::Inline(inline) => file.text.find(include.name).map(|at| inline.spans(&(at..at)).first),
        })
    }
}

impl Resolver for Loader {
    fn resolve(&mut self, include: Include) -> io::Result<Arc<File>> {
        let includer = self.includer(include);
        let file = match self.text_without_file(include) {
            Some(span) => self.resolve_without_file(span, include)?,
            None => self.disk.resolve(include)?,
        };
        Ok(match includer {
            Some(span) if self.origin(&file).is_none() => self.remember(file, Origin::Disk(span)),
            _ => file,
        })
    }
}
