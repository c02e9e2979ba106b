//! Follows `docs/tutorial.md` as a reader does. Each step is checked with its window, and then run without one to see
//! that it draws the page's picture. `GLASSWING_BLESS=1` writes the pictures.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use glasswing_example_glow::picture::Picture;

const PAGE: &str = include_str!("../../../../docs/tutorial.md");

fn root() -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("../..").canonicalize().unwrap()
}

/// The path and the text of each file in a part of the page.
fn listings(section: &str) -> impl Iterator<Item = (&str, &str)> {
    let parts = Vec::from_iter(section.split("```"));
    let listings = parts.as_chunks().0.iter().filter_map(|&[before, code]| {
        Some((before.trim_end().strip_suffix("`:")?.rsplit('`').next()?, code.split_once('\n')?.1))
    });
    Vec::from_iter(listings).into_iter()
}

fn cargo(package: &Path, arguments: &[&str]) {
    let mut command = Command::new(env!("CARGO"));
    command.arg("--quiet").args(arguments).current_dir(package).env("CARGO_TARGET_DIR", env!("CARGO_TARGET_TMPDIR"));
    let output = command.env("LIBGL_ALWAYS_SOFTWARE", "1").output().unwrap();
    assert!(output.status.success() && output.stderr.is_empty(), "{}", String::from_utf8_lossy(&output.stderr));
}

#[test]
#[ignore = "needs Mesa"]
fn each_step_builds_and_draws_its_picture() {
    let folder = tempfile::tempdir().unwrap();
    let (package, mut sections) = (folder.path(), PAGE.split("\n## ").skip(1));
    let write = |path: &str, text: &str| fs::write(package.join(path), text).unwrap();
    let [(_, manifest), (_, window)] = Vec::from_iter(listings(sections.next().unwrap()))[..] else {
        panic!("no set-up")
    };
    let headless = format!("glasswing-example-glow = {{ path = {:?} }}\n", root().join("examples/glow"));
    fs::create_dir(package.join("src")).unwrap();
    write("Cargo.toml", &(manifest.replace("\"../glasswing\"", &format!("{:?}", root())) + &headless));
    write("Cargo.lock", include_str!("../../Cargo.lock"));

    let steps = Vec::from_iter(sections.filter(|section| section.contains("![")));
    assert_eq!(steps.len(), 4);
    for (number, step) in (1..).zip(steps) {
        listings(step).for_each(|(path, text)| write(path, text));
        write("src/window.rs", window);
        cargo(package, &["build"]);
        write("src/window.rs", include_str!("headless.rs"));
        let (drawn, shown) = (package.join("drawn.png"), root().join(format!("docs/images/tutorial-{number}.png")));
        let edit =
            step.split_once("replace `").map_or(Vec::new(), |(_, rest)| rest.split('`').step_by(2).take(2).collect());
        cargo(package, &[&["run", "--", drawn.to_str().unwrap()], &edit[..]].concat());
        if std::env::var_os("GLASSWING_BLESS").is_some() {
            fs::copy(&drawn, &shown).unwrap();
        }
        let share = Picture::open(&drawn).unwrap().difference(&Picture::open(&shown).unwrap(), 3);
        assert!(share < 0.01, "step {number}: {share} of the pixels differ");
    }
}
