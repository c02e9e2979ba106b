//! Holds the manual's tables to the data that the compiler runs on. `GLASSWING_BLESS=1 cargo test` writes them.

use crate::diagnostics::{Code, Level};
use crate::language::{Api, Extension, ExtensionSet, Language, Stage, Version, feature};

/// Compares the rows of the table that follows `header` in a page.
#[track_caller]
fn assert_table(page: &str, header: &str, rows: impl Iterator<Item = String>) {
    let path = format!("{}/../docs/{page}", env!("CARGO_MANIFEST_DIR"));
    let old = std::fs::read_to_string(&path).unwrap().replace("\r\n", "\n");
    let (before, rest) = old.split_once(header).unwrap();
    let after = rest.find("\n\n").map_or("\n", |end| &rest[end..]);
    let rule = "|---".repeat(header.matches('|').count() - 1);
    let rows: String = rows.map(|row| format!("\n| {row} |")).collect();
    let new = format!("{before}{header}\n{rule}|{rows}{after}");
    match std::env::var_os("GLASSWING_BLESS") {
        Some(_) => std::fs::write(path, new).unwrap(),
        None => assert!(old == new, "docs/{page} is out of date: run this test with GLASSWING_BLESS=1"),
    }
}

/// The versions of each API in which something exists, as the cells of a row.
fn versions(exists: impl Fn(&Language) -> bool) -> String {
    let (desktop, es) = (Version::DESKTOP_NUMBERS.map(Version::desktop), Version::ES_NUMBERS.map(Version::es));
    let families = [(Api::Gl, &desktop[..]), (Api::Gl, &es[..]), (Api::WebGl, &es[..2]), (Api::Vulkan, &desktop[3..])];
    let cells = families.map(|(api, all)| {
        let has = |version: &&Version| {
            Stage::ALL
                .iter()
                .copied()
                .any(|stage| exists(&Language { api, version: **version, stage, extensions: ExtensionSet::default() }))
        };
        match (all.iter().find(has), all.iter().rfind(has)) {
            (Some(first), last) if last == all.last() => format!("{}+", first.number),
            (Some(first), Some(last)) if first != last => format!("{} to {}", first.number, last.number),
            (only, _) => only.map(|it| it.number.to_string()).unwrap_or_default(),
        }
    });
    cells.join(" | ")
}

#[test]
fn the_tables_of_versions_are_fresh() {
    let features = feature::ALL.iter().map(|it| (it.name, versions(|language| language.allows(&it.gate))));
    let features = features.filter(|(_, cells)| cells.contains('0')).map(|(name, cells)| format!("{name} | {cells}"));
    assert_table("versions.md", "| Construct | OpenGL core | ES | WebGL | Vulkan |", features);
    let extensions =
        Extension::all().map(|it| format!("`{}` | {}", it.name(), versions(|language| it.is_available(language))));
    assert_table("versions.md", "| Extension | OpenGL | ES | WebGL | Vulkan |", extensions);
}

#[test]
fn the_tables_of_diagnostics_are_fresh() {
    let tables = [
        ((Level::Warning, true), "| Warning | Meaning |"),
        ((Level::Warning, false), "| On request | Meaning |"),
        ((Level::Error, true), "| Error | Meaning |"),
    ];
    for (kind, header) in tables {
        let codes = Code::all().filter(|code| (code.level(), code.is_default()) == kind);
        assert_table("errors.md", header, codes.map(|code| format!("`{}` | {}", code.name(), code.summary())));
    }
}
