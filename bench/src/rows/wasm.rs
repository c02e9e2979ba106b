//! The size of the wgpu example for the web, beside the same example on SPIR-V, which carries naga to translate it.

use std::fs;
use std::path::Path;
use std::process::Command;

use anyhow::Result;
use glasswing_tests::wasm;

use crate::Bench;
use crate::clock::run;
use crate::row::{Cost, Goal, Row};

/// The last release that gave wgpu SPIR-V.
const ON_SPIRV: &str = "c7b2fa1";

pub fn measure(bench: &Bench) -> Result<Vec<Row>> {
    let (old_root, target) = (bench.scratch.join("on-spirv"), bench.scratch.join("wasm"));
    run(Command::new("git").args(["clone", "--quiet"]).arg(&bench.root).arg(&old_root))?;
    run(Command::new("git").args(["checkout", "--quiet", ON_SPIRV]).current_dir(&old_root))?;
    let [new, old] = [&bench.root, &old_root].map(|root| root.join("examples/wgpu"));
    port_to_the_web(&new, &old)?;
    let size = |example: &Path| -> Result<Cost> {
        run(wasm::cargo("build").args(["--lib", "--release", "--target-dir"]).arg(&target).current_dir(example))?;
        let module = target.join("wasm32-unknown-unknown/release/glasswing_example_wgpu.wasm");
        Ok(Cost::Bytes(wasm::shipped_size(&module)))
    };
    Ok(vec![Row::new("The wgpu example as wasm", size(&new)?, "the same on SPIR-V", size(&old)?, Goal::None)])
}

/// Gives the old example the new one's entry point, and lets it wait for the browser.
fn port_to_the_web(new: &Path, old: &Path) -> Result<()> {
    for file in ["Cargo.lock", "src/gpu.rs", "src/lib.rs", "src/web.rs"] {
        fs::copy(new.join(file), old.join(file))?;
    }
    let manifest = fs::read_to_string(new.join("Cargo.toml"))?;
    fs::write(
        old.join("Cargo.toml"),
        manifest.replace(r#", features = ["wasm"]"#, "").replace(r#""webgpu""#, r#""webgpu", "spirv""#),
    )?;
    for file in ["src/fractal.rs", "src/scene.rs"].map(|file| old.join(file)) {
        let text = fs::read_to_string(&file)?;
        fs::write(file, text.replace("pub fn draw(", "pub async fn draw(").replace("})?;", "}).await?;"))?;
    }
    Ok(())
}
