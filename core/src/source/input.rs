//! What a compile is given.

use std::sync::Arc;

use glasswing_reflect::vocabulary::Stage;

use super::File;

/// The text of one unit: what one call of `glShaderSource` takes.
#[derive(Clone, Debug)]
pub struct Source {
    /// Its stage. With none, `#pragma shader_stage(...)` or the name of a file gives it.
    pub stage: Option<Stage>,
    /// Its texts, which are read in order, each ending its last line.
    pub files: Vec<Arc<File>>,
}

impl Source {
    /// The stage that the caller or the name of a file gives it.
    pub(crate) fn named_stage(&self) -> Option<Stage> {
        self.stage.or_else(|| self.files.iter().rev().find_map(|file| Stage::from_path(&file.path)))
    }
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
