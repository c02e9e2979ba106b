//! What a compile is given.

use std::sync::Arc;

use super::File;
use crate::language::Stage;

/// The text of one unit: what one call of `glShaderSource` takes.
#[derive(Clone, Debug)]
pub struct Source {
    /// Its stage. With none, `#pragma shader_stage(...)` or the name of a file gives it.
    pub stage: Option<Stage>,
    /// Its texts, which are read in order, each ending its last line.
    pub files: Vec<Arc<File>>,
}

impl Source {
    /// A unit of one text. Diagnostics show `path`, and `#include` starts from it.
    pub fn new(path: impl Into<String>, text: impl Into<String>) -> Source {
        Arc::new(File::new(path, text)).into()
    }

    /// This unit, for `stage` whatever its name says.
    #[must_use]
    pub fn with_stage(self, stage: Stage) -> Source {
        Source { stage: Some(stage), ..self }
    }

    /// This unit, continued by the texts of `rest`.
    #[must_use]
    pub fn followed_by(mut self, rest: Source) -> Source {
        self.files.extend(rest.files);
        self
    }
}

impl From<Arc<File>> for Source {
    fn from(file: Arc<File>) -> Source {
        Source { stage: None, files: vec![file] }
    }
}

/// The words that name each stage, in a file name or in `#pragma shader_stage`.
const STAGE_WORDS: [&[&str]; 6] = [
    &["vert", "vertex", "vs", "vsh", "vshader", "glslv"],
    &["tesc", "tesscontrol", "tess_control", "tcs"],
    &["tese", "tesseval", "tess_evaluation", "tes"],
    &["geom", "geometry", "gs", "gsh", "gshader", "glslg"],
    &["frag", "fragment", "fs", "fsh", "fshader", "glslf"],
    &["comp", "compute", "cs", "csh"],
];

impl Stage {
    /// The stage that `word` names in any usual spelling, as `vert`, `vs` or `Vertex`.
    pub fn from_word(word: &str) -> Option<Stage> {
        let names_it = |stage: &Stage| STAGE_WORDS[*stage as usize].iter().any(|it| it.eq_ignore_ascii_case(word));
        Stage::ALL.into_iter().find(names_it)
    }

    /// The stage that a file's name gives, as in `sky.vert`, `sky.VS`, `sky.vert.glsl` or `sky_vert.glsl`.
    pub fn from_path(path: &str) -> Option<Stage> {
        let name = path.rsplit(['/', '\\']).next()?;
        let (stem, extension) = name.rsplit_once('.')?;
        match extension.eq_ignore_ascii_case("glsl") {
            true => {
                Stage::from_word(stem.rsplit('.').next()?).or_else(|| Stage::from_word(stem.rsplit(['_', '-']).next()?))
            }
            false => Stage::from_word(extension),
        }
    }

    /// The usual ending of this stage's files, as `vert`.
    pub fn file_extension(self) -> &'static str {
        STAGE_WORDS[self as usize][0]
    }
}
