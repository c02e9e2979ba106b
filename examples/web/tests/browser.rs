//! The example, built for the web, draws in Chromium what it draws on the desktop.
//!
//! `WASM_CARGO` is a `cargo` that has the target `wasm32-unknown-unknown`, if the one on the path does not.

use std::path::{Path, PathBuf};
use std::process::Command;

use glasswing_example_glow::picture::Picture;
use glasswing_tests::chromium;

fn build_site() -> PathBuf {
    let (site, target) = ["site", "wasm"].map(|name| Path::new(env!("CARGO_TARGET_TMPDIR")).join(name)).into();
    let cargo = PathBuf::from(std::env::var_os("WASM_CARGO").unwrap_or("cargo".into()));
    let mut build = Command::new(&cargo);
    build.args(["build", "--quiet", "--target", "wasm32-unknown-unknown", "--target-dir"]).arg(&target);
    assert!(build.env("RUSTC", cargo.with_file_name("rustc")).status().unwrap().success());
    let module = target.join("wasm32-unknown-unknown/debug/glasswing_example_web.wasm");
    wasm_bindgen_cli_support::Bindgen::new()
        .input_path(module)
        .web(true)
        .unwrap()
        .omit_default_module_path(false)
        .generate(&site)
        .unwrap();
    std::fs::write(site.join("picture.html"), include_str!("picture.html")).unwrap();
    site
}

#[test]
#[ignore = "needs Chromium, Mesa and the wasm32 target"]
fn both_versions_of_webgl_draw_the_desktop_picture() {
    let (site, desktop) = (build_site(), glasswing_example_glow::headless::scene().unwrap());
    for context in ["webgl2", "webgl"] {
        let web = Picture { size: desktop.size, bytes: chromium::run_page(&site, &format!("picture.html?{context}")) };
        // The two rasterizers round a triangle's corners differently, so some edges move by a pixel.
        let share = web.difference(&desktop, 4);
        assert!(share < 0.02, "{context}: {share} of the pixels differ by more than 4 in 255");
    }
}
