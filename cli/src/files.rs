//! Writes the outputs and the depfile. Nothing is written unless every name is free to use, and no file is ever
//! seen half-written.

use std::collections::{HashMap, HashSet};
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use crate::console::{self, is_standard_stream};
use crate::job::{JobResult, OutputFile};
use crate::status::Status;

/// Writes the outputs of the jobs that were accepted; and the depfile, if all were.
pub fn write(results: &[JobResult], directory: &Path, depfile: Option<&Path>) -> Result<(), String> {
    let output_files: Vec<&OutputFile> = results.iter().flat_map(|result| &result.output_files).collect();
    if is_standard_stream(directory) {
        return match (&output_files[..], depfile) {
            (_, Some(_)) => Err("a depfile needs outputs that are files".into()),
            ([], _) => Ok(()),
            ([file], _) => console::print(&file.code.to_bytes()),
            _ => Err(format!("standard output takes one shader, and there are {}", output_files.len())),
        };
    }
    if output_files.is_empty() {
        return Ok(());
    }
    check_names(&output_files, directory)?;
    create_directory(directory)?;
    let inputs: Vec<&PathBuf> = results.iter().flat_map(|result| &result.files_read).collect();
    let mut outputs: Vec<_> =
        output_files.iter().map(|file| (directory.join(&file.name), file.code.to_bytes())).collect();
    if let Some(depfile) = depfile
        && results.iter().all(|result| result.status == Status::Accepted)
    {
        create_directory(parent(depfile))?;
        if outputs.iter().any(|(path, _)| resolved(path) == resolved(depfile)) {
            return Err(format!("`{}` would be both an output and the depfile", depfile.display()));
        }
        let rule = make_rule(outputs.iter().map(|(path, _)| path), &inputs);
        outputs.push((depfile.into(), rule.into()));
    }
    check_inputs_survive(outputs.iter().map(|(path, _)| path), &inputs)?;
    outputs.iter().try_for_each(|(path, bytes)| {
        replace(path, bytes).map_err(|error| format!("cannot write `{}`: {error}", path.display()))
    })
}

/// Refuses two outputs of one name.
fn check_names(output_files: &[&OutputFile], directory: &Path) -> Result<(), String> {
    let mut inputs = HashMap::new();
    for OutputFile { name, input, .. } in output_files {
        // Some file systems ignore letter case.
        if let Some(other) = inputs.insert(name.to_ascii_lowercase(), input) {
            let output = directory.join(name);
            let [other, input, output] = [other, input, &output].map(|path| path.display());
            return Err(format!("`{other}` and `{input}` would both be written to `{output}`"));
        }
    }
    Ok(())
}

/// Refuses an output that is also an input, by whatever path.
fn check_inputs_survive<'a>(outputs: impl Iterator<Item = &'a PathBuf>, inputs: &[&PathBuf]) -> Result<(), String> {
    let existing: Vec<_> = outputs.filter(|path| path.exists()).collect();
    if existing.is_empty() {
        return Ok(());
    }
    let inputs: HashSet<_> = inputs.iter().map(|path| resolved(path)).collect();
    match existing.into_iter().find(|path| inputs.contains(&resolved(path))) {
        Some(path) => Err(format!("`{}` is an input, and would be overwritten", path.display())),
        None => Ok(()),
    }
}

/// One spelling for all the paths of a file, which need not exist if its directory does.
fn resolved(path: &Path) -> PathBuf {
    let in_directory = |_| parent(path).canonicalize().map(|parent| parent.join(path.file_name().unwrap_or_default()));
    path.canonicalize().or_else(in_directory).unwrap_or_else(|_| path.into())
}

/// The directory of `path`. For a bare name, `Path::parent` gives the empty path, which cannot be opened.
fn parent(path: &Path) -> &Path {
    path.parent().filter(|parent| !parent.as_os_str().is_empty()).unwrap_or(Path::new("."))
}

fn create_directory(path: &Path) -> Result<(), String> {
    std::fs::create_dir_all(path).map_err(|error| format!("cannot create `{}`: {error}", path.display()))
}

/// Replaces `path` atomically: writes a new file beside it, on the same file system, and renames that.
fn replace(path: &Path, bytes: &[u8]) -> io::Result<()> {
    // Made by `create_new`, it has the permissions of any new file and not those of a temporary one.
    let mut file = tempfile::Builder::new().make_in(parent(path), |path| std::fs::File::create_new(path))?;
    file.write_all(bytes)?;
    file.persist(path)?;
    Ok(())
}

/// A Makefile rule, as Make and Ninja read it.
fn make_rule<'a>(outputs: impl Iterator<Item = &'a PathBuf>, inputs: &[&PathBuf]) -> String {
    let escaped = |path: &PathBuf| path.to_string_lossy().replace(' ', "\\ ").replace('#', "\\#").replace('$', "$$");
    let mut seen = HashSet::new();
    let inputs: Vec<_> = inputs.iter().filter(|path| seen.insert(**path)).map(|path| escaped(path)).collect();
    format!("{}: {}\n", outputs.map(escaped).collect::<Vec<_>>().join(" "), inputs.join(" "))
}
