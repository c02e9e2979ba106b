//! Turns the sources that a call names into text for the compiler, and remembers where each came from.

mod guess;
mod inline;
mod paths;
mod tokens;

use std::path::PathBuf;
use std::sync::Arc;

use glasswing_core::{File, FileResolver, Include, Location, Resolver, Source};
use proc_macro_error3::Diagnostic;
use proc_macro2::Span;

use crate::call::{Call, Piece, error};
use inline::Inline;
pub(crate) use paths::package_dir;

/// Whether the macro runs in an editor that hides the places of tokens.
///
/// The text that is compiled there is a guess, so no error is shown; the editor's `cargo check` shows the true ones.
pub(crate) fn is_in_editor(token: Span) -> bool {
    let (start, end) = (token.unwrap().start(), token.unwrap().end());
    (start.line(), start.column(), end.line(), end.column()) == (1, 1, 1, 1) && start.local_file().is_none()
}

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

/// The tokens of a call that stand for a place in a shader.
pub(crate) struct Place {
    pub first: Span,
    pub last: Span,
    /// Whether they are the shader's own tokens, so that an excerpt would repeat them.
    pub is_exact: bool,
}

impl Loader {
    /// Reads the sources of `call`, or gives an error for each that cannot be read.
    pub fn load(call: &Call) -> Result<(Loader, Vec<Source>), Vec<Diagnostic>> {
        let include_dirs: Vec<_> = call.include_dirs.iter().map(paths::resolve).collect();
        let missing = call.include_dirs.iter().zip(&include_dirs).filter(|(_, dir)| !dir.is_dir());
        let mut errors: Vec<_> =
            missing.map(|(text, dir)| error(text.span, format!("there is no directory `{}`", dir.display()))).collect();
        let mut loader = Loader { disk: FileResolver::new(&include_dirs), origins: Vec::new(), include_dirs };
        let mut sources = Vec::new();
        for unit in &call.units {
            let files = unit.pieces.iter().filter_map(|piece| loader.read(piece).map_err(|it| errors.push(it)).ok());
            sources.push(Source { stage: unit.stage, files: files.collect() });
        }
        if errors.is_empty() { Ok((loader, sources)) } else { Err(errors) }
    }

    /// Every file read from disk.
    pub fn files_read(&self) -> &[PathBuf] {
        self.disk.files_read()
    }

    /// The tokens of the call that come closest to `location`.
    pub fn place(&self, location: &Location) -> Option<Place> {
        Some(match self.origin(&location.file)? {
            Origin::Inline(inline) => inline.place(&location.range),
            Origin::Disk(span) => Place { first: *span, last: *span, is_exact: false },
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

    fn read(&mut self, piece: &Piece) -> Result<Arc<File>, Diagnostic> {
        let (text, inline) = match piece {
            Piece::String(text) => Inline::from_string(text),
            Piece::Tokens(group) => Inline::from_tokens(group)?,
            Piece::Path(text) => {
                let path = paths::resolve(text);
                let mut source = self.disk.source(&path).map_err(|cause| paths::unreadable(text, &path, &cause))?;
                return Ok(self.remember(source.files.remove(0), Origin::Disk(text.span)));
            }
        };
        Ok(self.remember(Arc::new(File::new(paths::calling_file(piece.span()), text)), Origin::Inline(inline)))
    }

    fn remember(&mut self, file: Arc<File>, origin: Origin) -> Arc<File> {
        self.origins.push((file.clone(), origin));
        file
    }

    /// The token of the call that leads to `include`. All inline text has one path, so the name has to tell them apart.
    fn includer(&self, include: Include) -> Option<Span> {
        let mut candidates = self.origins.iter().filter(|(file, _)| file.path == include.from);
        candidates.find_map(|(file, origin)| match origin {
            Origin::Disk(span) => Some(*span),
            Origin::Inline(inline) => file.text.find(include.name).map(|at| inline.place(&(at..at)).first),
        })
    }
}

impl Resolver for Loader {
    fn resolve(&mut self, include: Include) -> std::io::Result<Arc<File>> {
        let includer = self.includer(include);
        let file = self.disk.resolve(include).or_else(|missing| {
            let Some(span) = includer.filter(|span| span.unwrap().local_file().is_none()) else { return Err(missing) };
            let from = paths::base(span, include.name).join("_");
            self.disk.resolve(Include { from: &from.to_string_lossy(), ..include }).map_err(|_| missing)
        })?;
        Ok(match includer {
            Some(span) if self.origin(&file).is_none() => self.remember(file, Origin::Disk(span)),
            _ => file,
        })
    }
}
