//! Builds the package under test for the web.
//!
//! `WASM_CARGO` is a `cargo` that has the target `wasm32-unknown-unknown`, if the one on the path does not.

use std::path::{Path, PathBuf};
use std::process::Command;

/// A subcommand of cargo, for the web.
pub fn cargo(subcommand: &str) -> Command {
    let cargo = PathBuf::from(std::env::var_os("WASM_CARGO").unwrap_or("cargo".into()));
    let mut command = Command::new(&cargo);
    command
        .args([subcommand, "--quiet", "--target", "wasm32-unknown-unknown"])
        .env("RUSTC", cargo.with_file_name("rustc"));
    command
}

/// Makes a folder in `scratch` with the package's `library`, its JavaScript, and `page` as `test.html`.
pub fn build_site(scratch: &Path, library: &str, page: &str) -> PathBuf {
    let (site, target) = (scratch.join(library), scratch.join("wasm"));
    assert!(cargo("build").arg("--lib").arg("--target-dir").arg(&target).status().unwrap().success());
    bindgen(&target.join(format!("wasm32-unknown-unknown/debug/{library}.wasm"))).generate(&site).unwrap();
    std::fs::write(site.join("test.html"), page).unwrap();
    site
}

/// The bytes of a module once `wasm-bindgen` has taken its own descriptions out.
pub fn shipped_size(module: &Path) -> usize {
    bindgen(module).generate_output().unwrap().wasm_mut().emit_wasm().len()
}

fn bindgen(module: &Path) -> wasm_bindgen_cli_support::Bindgen {
    let mut bindgen = wasm_bindgen_cli_support::Bindgen::new();
    bindgen.input_path(module).web(true).unwrap().omit_default_module_path(false);
    bindgen
}
