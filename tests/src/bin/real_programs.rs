//! Checks reflection and the typed module on a folder of `.jsonl` files, each line of which is a program:
//! `{"id": "...", "api": "gl", "stages": [{"stage": "vert", "source": "..."}]}`.
//!
//! - `real_programs mesa FOLDER`: each resource that Mesa reports of an OpenGL program is in its reflection.
//! - `real_programs expand FOLDER`: each program gives a module that passes `clippy::pedantic` without a warning.

use std::error::Error;
use std::fs;
use std::path::Path;
use std::process::{Command, ExitCode};

use glasswing_core::{Linkage, NoIncludes, Options, Source, Stage, compile};
use glasswing_tests::Mesa;
use glow::HasContext;
use serde_json::Value;

type Result<T> = std::result::Result<T, Box<dyn Error>>;

struct Program {
    id: String,
    api: String,
    stages: Vec<(Stage, String)>,
}

fn main() -> Result<ExitCode> {
    let passed = match &Vec::from_iter(std::env::args().skip(1))[..] {
        [check, folder] if check == "mesa" => compare_with_mesa(&load(folder)?),
        [check, folder] if check == "expand" => expand(&load(folder)?)?,
        _ => return Err("usage: real_programs mesa|expand FOLDER".into()),
    };
    Ok(if passed { ExitCode::SUCCESS } else { ExitCode::FAILURE })
}

fn load(folder: &str) -> Result<Vec<Program>> {
    let mut paths: Vec<_> = fs::read_dir(folder)?.flatten().map(|entry| entry.path()).collect();
    paths.sort();
    let mut programs = Vec::new();
    for path in paths.iter().filter(|path| path.extension().is_some_and(|ending| ending == "jsonl")) {
        for line in fs::read_to_string(path)?.lines() {
            programs.push(read_program(&serde_json::from_str(line)?).ok_or("a line is not a program")?);
        }
    }
    Ok(programs)
}

fn read_program(case: &Value) -> Option<Program> {
    let stage = |it: &Value| Some((Stage::from_word(it["stage"].as_str()?)?, it["source"].as_str()?.into()));
    let stages = case["stages"].as_array()?.iter().map(stage).collect::<Option<_>>()?;
    Some(Program { id: case["id"].as_str()?.into(), api: case["api"].as_str()?.into(), stages })
}

fn compare_with_mesa(programs: &[Program]) -> bool {
    let mesa = Mesa::desktop();
    let (mut agreed, mut resources, mut unlinked, mut faults) = (0, 0, 0, 0);
    for Program { id, stages, .. } in programs.iter().filter(|program| program.api != "vulkan") {
        let Ok(linked) = mesa.link(&Vec::from_iter(stages.iter().map(|(stage, text)| (*stage, text.as_str())))) else {
            println!("{id}: Mesa does not link it");
            unlinked += 1;
            continue;
        };
        let sources: Vec<_> = stages.iter().map(|(stage, text)| Source::new(id, text).with_stage(*stage)).collect();
        let options = Options { linkage: Linkage::Module, opt: glasswing_core::Opt::None, ..Options::default() };
        let output = compile(&sources, &options, &mut NoIncludes).map_err(|rejected| rejected.to_string());
        match output.and_then(|output| mesa.compare_resources(linked, &output.reflection)) {
            Ok(count) => (agreed, resources) = (agreed + 1, resources + count),
            Err(fault) => {
                println!("{id}: {fault}");
                faults += 1;
            }
        }
        // SAFETY: the context is current.
        unsafe { mesa.gl.delete_program(linked) };
    }
    println!("{agreed} programs agree on {resources} resources; {faults} do not; Mesa does not link {unlinked}");
    faults == 0
}

fn expand(programs: &[Program]) -> Result<bool> {
    let root = Path::new(env!("CARGO_MANIFEST_DIR")).join("..").canonicalize()?;
    let folder = tempfile::tempdir()?;
    let mut library = String::from("//! Every program.\n");
    for (index, Program { id, api, stages }) in programs.iter().enumerate() {
        library += &format!("glasswing::include_shader!(pub mod m{index}, api = {api}");
        for (unit, (stage, text)) in stages.iter().enumerate() {
            let name = format!("{}.{unit}.{}", id.replace('/', "."), stage.file_extension());
            fs::write(folder.path().join(&name), text)?;
            library += &format!(", {name:?}");
        }
        library += &format!("); // {id}\n");
    }
    let manifest = format!(
        "package = {{ name = 'programs', edition = '2024' }}\nlib.path = 'lib.rs'\nworkspace = {{}}\n\
         dependencies.glasswing.path = {root:?}\n"
    );
    fs::write(folder.path().join("Cargo.toml"), manifest)?;
    fs::write(folder.path().join("lib.rs"), library)?;
    fs::copy(root.join("Cargo.lock"), folder.path().join("Cargo.lock"))?;
    let mut clippy = Command::new("cargo");
    clippy.current_dir(folder.path()).args(["clippy", "--target-dir"]).arg(root.join("target"));
    let passed = clippy.args(["--", "-Dwarnings", "-Dmissing_docs", "-Dclippy::pedantic"]).status()?.success();
    println!("{} modules: {}", programs.len(), if passed { "no warning" } else { "failed" });
    Ok(passed)
}
