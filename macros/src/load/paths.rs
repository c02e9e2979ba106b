//! Finds the files that a call names. A relative path starts from the file that it is written in.

use std::path::{Path, PathBuf};
use std::{fs, io};

use crate::call::Diagnostic;
use glasswing_core::diagnostics::nearest;
use glasswing_core::shown_path;
use proc_macro2::Span;

use super::editor::is_in_editor;

use crate::call::{StringExpr, error};

/// How many levels of the package are searched when the calling file is not known.
const SEARCH_DEPTH: usize = 8;

/// Why a relative path has nothing to start from.
pub(super) const HIDDEN_FILE: &str = "rustc does not tell which file this is written in, as happens to another crate's \
    macro under `--remap-path-prefix`";

/// The path that `text` means, absolute or relative to rustc's working directory.
pub(super) fn resolve(text: &StringExpr) -> Result<PathBuf, Diagnostic> {
    let dir = base_dir(text.span, &text.value).ok_or_else(|| {
        error(text.span, format!("cannot find `{}`: {HIDDEN_FILE}", text.value)).help(
            "call the shader macro in the crate that has the file, or let your macro's caller give the path".into(),
        )
    });
    Ok(dir?.join(&text.value))
}

/// The directory of the package that is being compiled.
pub(crate) fn package_dir() -> PathBuf {
    std::env::var_os("CARGO_MANIFEST_DIR").unwrap_or(".".into()).into()
}

/// The name of the Rust file that holds `span`.
pub(super) fn calling_file(span: Span) -> String {
    span.unwrap().local_file().map_or_else(|| span.unwrap().file(), |path| shown_path(&path))
}

/// The directory that `path`, written at `span`, starts from.
///
/// An editor or a doctest gives no file for a span. There the package is searched for a directory that has `path`,
/// and one whose Rust code names it is preferred. Any other build gets `None`, since a guess could be embedded in a
/// program.
pub(super) fn base_dir(span: Span, path: &str) -> Option<PathBuf> {
    if Path::new(path).is_absolute() {
        return Some(PathBuf::new());
    } else if let Some(file) = span.unwrap().local_file() {
        return Some(file.parent().map(Path::to_path_buf).unwrap_or_default());
    } else if !is_in_editor(span) && std::env::var_os("UNSTABLE_RUSTDOC_TEST_PATH").is_none() {
        return None;
    }
    let package = package_dir();
    let mut candidates = Vec::new();
    search(&package, path, SEARCH_DEPTH, &mut candidates);
    let names_path = |dir: &&PathBuf| {
        let mut rust_files = entries(dir).into_iter().filter(|file| file.extension() == Some("rs".as_ref()));
        rust_files.any(|file| fs::read_to_string(file).is_ok_and(|code| code.contains(path)))
    };
    Some(candidates.iter().find(names_path).or(candidates.first()).cloned().unwrap_or(package))
}

/// The error for a source that cannot be read, with the nearest name in its directory.
pub(super) fn unreadable(text: &StringExpr, path: &Path, cause: &io::Error) -> Diagnostic {
    if cause.kind() != io::ErrorKind::NotFound {
        return error(text.span, cause.to_string());
    }
    let name = |path: &Path| path.file_name().unwrap_or_default().to_string_lossy().into_owned();
    let neighbours: Vec<_> = path.parent().map(entries).unwrap_or_default().iter().map(|entry| name(entry)).collect();
    let help = match nearest(&name(path), neighbours.iter().map(String::as_str)) {
        Some(meant) => format!("did you mean `{meant}`?"),
        None => "a path starts from the file that it is written in, as with `include_str!`".into(),
    };
    error(text.span, format!("there is no file `{}`", shown_path(path))).help(help)
}

/// Adds to `found` each directory, down to `depth` levels below `dir`, in which `path` exists.
fn search(dir: &Path, path: &str, depth: usize, found: &mut Vec<PathBuf>) {
    if dir.join(path).exists() {
        found.push(dir.into());
    }
    for child in entries(dir).iter().filter(|child| depth > 0 && child.is_dir() && !child.is_symlink()) {
        let name = child.file_name().unwrap_or_default().to_string_lossy();
        if !name.starts_with('.') && name != "target" && name != "node_modules" {
            search(child, path, depth - 1, found);
        }
    }
}

/// What a directory holds, in order of name.
fn entries(dir: &Path) -> Vec<PathBuf> {
    // The parent of a bare file name is the empty path, which `read_dir` refuses.
    let listing = fs::read_dir(Path::new(".").join(dir)).into_iter().flatten().flatten();
    let mut entries: Vec<_> = listing.map(|entry| dir.join(entry.file_name())).collect();
    entries.sort();
    entries
}
