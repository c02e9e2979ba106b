//! Where included files come from. This is the only part of the library that reads files.

use std::collections::HashMap;
use std::io::{self, ErrorKind, Read};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::path::shown_path;
use super::{File, Source};
use crate::limits::SOURCE_BYTES;

/// An `#include` line.
#[derive(Clone, Copy, Debug)]
pub struct Include<'a> {
    /// What stands between the quotes or brackets, with `/` for each backslash.
    pub name: &'a str,
    /// The path of the file that holds the line.
    pub from: &'a str,
    /// Whether the name is in angle brackets.
    pub angled: bool,
}

/// Finds the files that `#include` names.
pub trait Resolver {
    /// The file for `include`, or why there is none. Two files are the same one if their paths are equal.
    fn resolve(&mut self, include: Include) -> io::Result<Arc<File>>;
}

/// Refuses every `#include`.
#[derive(Clone, Copy, Debug, Default)]
pub struct NoIncludes;

impl Resolver for NoIncludes {
    fn resolve(&mut self, _: Include) -> io::Result<Arc<File>> {
        Err(not_found("this compile has no files to include".into()))
    }
}

/// Files in memory, each found by exactly its path.
impl Resolver for Vec<Arc<File>> {
    fn resolve(&mut self, include: Include) -> io::Result<Arc<File>> {
        self.iter()
            .find(|file| file.path == include.name)
            .cloned()
            .ok_or_else(|| not_found("there is no such file".into()))
    }
}

/// Reads files from disk, each of them once, and remembers which.
///
/// `#include "name"` looks beside the including file and then in each include directory; `#include <name>` looks
/// beside the including file last.
#[derive(Debug, Default)]
pub struct FileResolver {
    include_dirs: Vec<PathBuf>,
    read: Vec<PathBuf>,
    /// The included files by their canonical paths, so that two spellings give one file.
    included: HashMap<PathBuf, Arc<File>>,
    sources: Vec<Arc<File>>,
}

impl FileResolver {
    /// A resolver that searches these directories, in order.
    pub fn new(include_dirs: impl IntoIterator<Item = impl Into<PathBuf>>) -> Self {
        Self { include_dirs: include_dirs.into_iter().map(Into::into).collect(), ..Self::default() }
    }

    /// Reads a file to compile. The error's message names the path.
    pub fn source(&mut self, path: impl AsRef<Path>) -> io::Result<Source> {
        let file = self.load(path.as_ref())?;
        self.sources.push(file.clone());
        Ok(file.into())
    }

    /// Every file read so far, in order: what `cargo::rerun-if-changed` needs.
    pub fn files_read(&self) -> &[PathBuf] {
        &self.read
    }

    fn load(&mut self, path: &Path) -> io::Result<Arc<File>> {
        let shown = shown_path(path);
        let read = std::fs::File::open(path).and_then(|file| {
            let size = file.metadata()?.len() as usize;
            File::read(&shown, file, size)
        });
        let file = read.map_err(|error| io::Error::new(error.kind(), format!("cannot read `{shown}`: {error}")))?;
        self.read.push(path.into());
        Ok(Arc::new(file))
    }

    fn include(&mut self, path: &Path) -> io::Result<Arc<File>> {
        // Only a compile that includes something pays for the canonical paths of its sources.
        for file in self.sources.drain(..) {
            self.included.extend(Path::new(&file.path).canonicalize().map(|canonical| (canonical, file)));
        }
        let canonical = path.canonicalize()?;
        if let Some(file) = self.included.get(&canonical) {
            return Ok(file.clone());
        }
        let file = self.load(path)?;
        self.included.insert(canonical, file.clone());
        Ok(file)
    }
}

impl Resolver for FileResolver {
    fn resolve(&mut self, include: Include) -> io::Result<Arc<File>> {
        let mut dirs = self.include_dirs.clone();
        let beside = Path::new(include.from).parent().unwrap_or(Path::new(""));
        dirs.insert(if include.angled { dirs.len() } else { 0 }, beside.into());
        let candidates: Vec<_> = dirs.iter().map(|dir| dir.join(include.name)).collect();
        for path in &candidates {
            match self.include(path) {
                Err(error) if matches!(error.kind(), ErrorKind::NotFound | ErrorKind::NotADirectory) => {}
                found => return found,
            }
        }
        let tried: Vec<_> = candidates.iter().map(|path| format!("`{}`", shown_path(path))).collect();
        Err(not_found(format!("there is no {}", tried.join(" or "))))
    }
}

fn not_found(message: String) -> io::Error {
    io::Error::new(ErrorKind::NotFound, message)
}

impl File {
    /// Reads a text of about `size` bytes. Bytes that are not UTF-8 become U+FFFD, which a comment may hold.
    ///
    /// Reading stops just past the limit on a source's size, and a compile then refuses the file.
    pub fn read(path: &str, reader: impl Read, size: usize) -> io::Result<File> {
        let mut bytes = Vec::with_capacity(size.min(SOURCE_BYTES) + 1);
        reader.take(SOURCE_BYTES as u64 + 1).read_to_end(&mut bytes)?;
        let text = String::from_utf8(bytes).unwrap_or_else(|error| String::from_utf8_lossy(error.as_bytes()).into());
        Ok(File::new(path, text))
    }
}
