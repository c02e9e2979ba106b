//! Imports go one way: no folder of the compiler uses a later one, and no two files use each other.

mod imports;

use std::path::Path;

use imports::imports;

/// What lies in `core/src`, lowest first. A part may import from itself and from lower layers, and not from its own layer.
const LAYERS: &[&[&str]] = &[
    &["arena", "limits", "slices"],
    &["source"],
    &["diagnostics"],
    &["language"],
    &["options"],
    &["context"],
    &["ir"],
    &["front", "interface", "lower", "optimize", "back"],
    &["compile"],
    &["manual", "samples"],
];

fn workspace() -> &'static Path {
    Path::new(env!("CARGO_MANIFEST_DIR")).parent().unwrap()
}

#[test]
fn no_folder_imports_a_later_step() {
    let part = |module: &str| module.split("::").nth(1).unwrap_or("compile").to_owned();
    let layer = |part: &str| LAYERS.iter().position(|layer| layer.contains(&part)).expect("each part has a layer");
    let imports = imports(&workspace().join("core/src/lib.rs"));
    assert!(imports.contains_key(&("crate::lower::pass".into(), "crate::ir::shader".into())), "globs are followed");
    let faults =
        imports.iter().filter(|((from, to), _)| part(from) != part(to) && layer(&part(from)) <= layer(&part(to)));
    let faults = Vec::from_iter(faults.map(|((from, to), names)| format!("{from} imports {names:?} from {to}")));
    assert!(faults.is_empty(), "\n{}", faults.join("\n"));
}

#[test]
fn no_two_files_import_each_other() {
    let mut faults = Vec::new();
    for root in ["core/src/lib.rs", "reflect/src/lib.rs", "macros/src/lib.rs", "cli/src/main.rs", "src/lib.rs"] {
        let imports = imports(&workspace().join(root));
        for ((first, second), names) in imports.iter().filter(|((first, second), _)| first < second) {
            if let Some(back) = imports.get(&(second.clone(), first.clone())) {
                faults.push(format!("{root}: {first} imports {names:?} from {second}, which imports {back:?}"));
            }
        }
    }
    assert!(faults.is_empty(), "\n{}", faults.join("\n"));
}
