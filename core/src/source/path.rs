//! How a path is shown in messages.

use std::path::{Component, Path, PathBuf};

/// A name for the file at `path` that has no `..` in it.
pub fn shown_path(path: &Path) -> String {
    if !path.components().any(|step| step == Component::ParentDir) {
        return path.display().to_string();
    }
    let mut direct = PathBuf::new();
    for step in path.components() {
        if step != Component::ParentDir {
            direct.push(step);
            continue;
        }
        // Only the disk knows what lies above a link, or above the working directory.
        if direct.file_name().is_none() || direct.is_symlink() {
            direct = Path::new(".").join(&direct).canonicalize().unwrap_or(direct);
        }
        direct.pop();
    }
    direct.display().to_string()
}
