//! The shaders that are measured.

use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use glasswing_core::{Api, Linkage, NoIncludes, Options, Source, Stage, check};
use serde::Deserialize;

/// Shaders that belong together.
pub struct Program {
    pub api: Api,
    pub linkage: Linkage,
    pub shaders: Vec<Shader>,
}

pub struct Shader {
    pub stage: Stage,
    pub text: String,
    /// A file that holds the text, with a name that gives the stage.
    pub path: PathBuf,
}

impl Program {
    pub fn sources(&self) -> Vec<Source> {
        self.shaders.iter().map(Shader::source).collect()
    }

    pub fn options(&self) -> Options {
        Options { api: self.api, linkage: self.linkage, ..Options::default() }
    }

    fn is_accepted(&self) -> bool {
        check(&self.sources(), &self.options(), &mut NoIncludes).is_ok()
    }
}

impl Shader {
    pub fn source(&self) -> Source {
        Source::new(self.path.to_string_lossy(), &self.text)
    }
}

/// The shaders of the programs that are for `api`.
pub fn shaders(programs: &[Program], api: Api) -> impl Iterator<Item = &Shader> {
    programs.iter().filter(move |program| program.api == api).flat_map(|program| &program.shaders)
}

/// The size of the text of `shaders`.
pub fn bytes(shaders: &[&Shader]) -> usize {
    shaders.iter().map(|shader| shader.text.len()).sum()
}

/// A line of a `.jsonl` file.
#[derive(Deserialize)]
struct Case {
    api: String,
    link: bool,
    stages: Vec<CaseStage>,
}

#[derive(Deserialize)]
struct CaseStage {
    stage: String,
    source: String,
}

/// Reads the programs in `places` that Glasswing accepts. Those of `.jsonl` files are written out to `scratch`.
pub fn load(places: &[PathBuf], scratch: &Path) -> Result<Vec<Program>> {
    let mut paths = Vec::from_iter(places.iter().filter(|place| place.is_file()).cloned());
    for folder in places.iter().filter(|place| !place.is_file()) {
        for entry in fs::read_dir(folder).with_context(|| format!("cannot read `{}`", folder.display()))? {
            paths.push(entry?.path());
        }
    }
    paths.sort();
    let mut programs = Vec::new();
    for path in paths {
        if let Some(stage) = Stage::from_path(&path.to_string_lossy()) {
            let shader =
                Shader { stage, text: String::from_utf8_lossy(&fs::read(&path)?).into(), path: path.canonicalize()? };
            let program =
                programs.push_mut(Program { api: Api::Gl, linkage: Linkage::Separate, shaders: vec![shader] });
            if !program.is_accepted() {
                program.api = Api::Vulkan;
            }
        } else if path.extension().is_some_and(|extension| extension == "jsonl") {
            for line in fs::read_to_string(&path)?.lines() {
                programs.push(unpack(serde_json::from_str(line)?, &scratch.join(programs.len().to_string()))?);
            }
        }
    }
    let found = programs.len();
    programs.retain(Program::is_accepted);
    ensure!(!programs.is_empty(), "there is no shader that Glasswing accepts");
    eprintln!("Glasswing accepts {} of {found} programs.", programs.len());
    Ok(programs)
}

fn unpack(case: Case, stem: &Path) -> Result<Program> {
    let mut shaders = Vec::new();
    for CaseStage { stage, source } in case.stages {
        let stage = Stage::from_word(&stage).with_context(|| format!("`{stage}` is not a stage"))?;
        let path = stem.with_extension(format!("{}.{}", shaders.len(), stage.file_extension()));
        fs::write(&path, &source)?;
        shaders.push(Shader { stage, text: source, path });
    }
    let linkage = if case.link { Linkage::Program } else { Linkage::Separate };
    Ok(Program { api: case.api.parse().map_err(anyhow::Error::msg)?, linkage, shaders })
}
