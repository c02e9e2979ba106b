//! A crate of generated macro calls, which cargo builds as it would a user's.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use tempfile::TempDir;

/// A program that depends on Glasswing with one feature. Its code is `main.rs`.
pub struct Scratch {
    folder: TempDir,
}

impl Scratch {
    /// An empty one. Those that are built at the same time need different names.
    pub fn new(name: &str, feature: &str) -> Scratch {
        let (scratch, root) = (Scratch { folder: tempfile::tempdir().unwrap() }, root());
        scratch.write(
            "Cargo.toml",
            &format!(
                "package = {{ name = '{name}', edition = '2024' }}\nworkspace = {{}}\n\
                 bin = [{{ name = '{name}', path = 'main.rs' }}]\n\
                 dependencies.glasswing = {{ path = {root:?}, features = ['{feature}'] }}\n"
            ),
        );
        // With the workspace's versions, everything has been downloaded already.
        scratch.write("Cargo.lock", &fs::read_to_string(root.join("Cargo.lock")).unwrap());
        scratch
    }

    /// Adds a file, or replaces one.
    pub fn write(&self, name: &str, text: &str) {
        fs::write(self.folder.path().join(name), text).unwrap();
    }

    /// Whether `items` pass the strictest lints. It prints what they say.
    pub fn is_clean(&self, items: &str) -> bool {
        self.write("main.rs", &format!("//! Modules.\nfn main() {{}}\n{items}"));
        let lints = ["clippy", "--", "-Dwarnings", "-Dmissing_docs", "-Dclippy::pedantic", "-Adeprecated"];
        self.cargo(&lints).inspect_err(|errors| println!("{errors}")).is_ok()
    }

    /// What a command of cargo's prints, or else its errors.
    pub fn cargo(&self, arguments: &[&str]) -> Result<String, String> {
        let mut command = Command::new(env!("CARGO"));
        command.args(["--offline", "--quiet"]).args(arguments).current_dir(self.folder.path());
        command.env("CARGO_TARGET_DIR", root().join("target/scratch"));
        let output = command.env("CARGO_PROFILE_DEV_DEBUG", "false").env("CARGO_INCREMENTAL", "0").output().unwrap();
        let text = |bytes| String::from_utf8_lossy(bytes).into_owned();
        if output.status.success() { Ok(text(&output.stdout)) } else { Err(text(&output.stderr)) }
    }
}

fn root() -> PathBuf {
    let package = std::env::var_os("CARGO_MANIFEST_DIR").unwrap_or(env!("CARGO_MANIFEST_DIR").into());
    Path::new(&package).parent().unwrap().into()
}
