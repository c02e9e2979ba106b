//! Writes the outputs and the depfile. Nothing is written unless every name is free to use, and no file is ever
//! seen half-written.

use std::collections::{HashMap, HashSet};
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use crate::job::{Done, Product};
use crate::{Status, console, is_standard_stream};

/// Writes the products of the jobs that were accepted; and the depfile, if all were.
pub fn write(done: &[Done], directory: &Path, depfile: Option<&Path>) -> Result<(), String> {
    let products: Vec<&Product> = done.iter().flat_map(|done| &done.products).collect();
    if is_standard_stream(directory) {
        return match (&products[..], depfile) {
            (_, Some(_)) => Err("a depfile needs outputs that are files".into()),
            ([], _) => Ok(()),
            ([product], _) => console::print(&product.code.to_bytes()),
            _ => Err(format!("standard output takes one shader, and there are {}", products.len())),
        };
    }
    if products.is_empty() {
        return Ok(());
    }
    check_names(&products, directory)?;
    create_directory(directory)?;
    let inputs: Vec<&PathBuf> = done.iter().flat_map(|done| &done.files_read).collect();
    let mut outputs: Vec<_> = products.iter().map(|it| (directory.join(&it.name), it.code.to_bytes())).collect();
    if let Some(depfile) = depfile.filter(|_| done.iter().all(|done| done.status == Status::Accepted)) {
        create_directory(parent(depfile))?;
        if outputs.iter().any(|output| resolved(&output.0) == resolved(depfile)) {
            return Err(format!("`{}` would be both an output and the depfile", depfile.display()));
        }
        let rule = rule(outputs.iter().map(|output| &output.0), &inputs);
        outputs.push((depfile.into(), rule.into()));
    }
    check_inputs_survive(outputs.iter().map(|output| &output.0), &inputs)?;
    outputs.iter().try_for_each(|(path, bytes)| {
        replace(path, bytes).map_err(|error| format!("cannot write `{}`: {error}", path.display()))
    })
}

fn check_names(products: &[&Product], directory: &Path) -> Result<(), String> {
    let mut inputs = HashMap::new();
    for Product { name, input, .. } in products {
        // Some file systems ignore letter case.
        if let Some(other) = inputs.insert(name.to_ascii_lowercase(), input) {
            let output = directory.join(name);
            let [other, input, output] = [other, input, &output].map(|path| path.display());
            return Err(format!("`{other}` and `{input}` would both be written to `{output}`"));
        }
    }
    Ok(())
}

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

fn parent(path: &Path) -> &Path {
    path.parent().filter(|parent| !parent.as_os_str().is_empty()).unwrap_or(Path::new("."))
}

fn create_directory(path: &Path) -> Result<(), String> {
    std::fs::create_dir_all(path).map_err(|error| format!("cannot create `{}`: {error}", path.display()))
}

/// Writes a new file beside `path`, and renames it.
fn replace(path: &Path, bytes: &[u8]) -> io::Result<()> {
    // Made by `create_new`, it has the permissions of any new file and not those of a temporary one.
    let mut file = tempfile::Builder::new().make_in(parent(path), |path| std::fs::File::create_new(path))?;
    file.write_all(bytes)?;
    file.persist(path)?;
    Ok(())
}

/// A Makefile rule, as Make and Ninja read it.
fn rule<'a>(outputs: impl Iterator<Item = &'a PathBuf>, inputs: &[&PathBuf]) -> String {
    let escaped = |path: &PathBuf| path.to_string_lossy().replace(' ', "\\ ").replace('#', "\\#").replace('$', "$$");
    let mut seen = HashSet::new();
    let inputs: Vec<_> = inputs.iter().filter(|path| seen.insert(**path)).map(|path| escaped(path)).collect();
    format!("{}: {}\n", outputs.map(escaped).collect::<Vec<_>>().join(" "), inputs.join(" "))
}
