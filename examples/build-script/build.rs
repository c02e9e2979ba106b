//! Writes the sky's shaders for WebGL 2 into `OUT_DIR`, as an asset pipeline would.

use std::error::Error;
use std::path::PathBuf;
use std::{env, fs};

use glasswing_core::{FileResolver, Linkage, Options, Target, compile};

fn main() -> Result<(), Box<dyn Error>> {
    let mut files = FileResolver::default();
    let sources = [files.source("../shaders/sky.vert")?, files.source("../shaders/sky.frag")?];
    let options = Options { linkage: Linkage::Program, targets: vec![Target::WebGl2], ..Options::default() };
    let result = compile(&sources, &options, &mut files);
    for path in files.files_read() {
        println!("cargo::rerun-if-changed={}", path.display());
    }
    let output = result?;
    for warning in &output.warnings {
        println!("cargo::warning={}", warning.message);
    }
    let folder = PathBuf::from(env::var("OUT_DIR")?);
    for stage in &output.programs[0].stages {
        let text = stage.code.glsl().ok_or("a WebGL target gives text")?;
        fs::write(folder.join("sky").with_extension(stage.stage.file_extension()), text)?;
    }
    Ok(())
}
