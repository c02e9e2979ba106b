//! The linker.

use crate::ir::Shader;

/// Links units.
pub fn link(_: &mut crate::context::Context, mut units: Vec<Shader>) -> Vec<Shader> {
    units.sort_by_key(|unit| unit.language.stage);
    units
}

pub(crate) mod dump {
    use crate::{ir::Shader, source::Names};

    pub fn tree(_: &Shader, _: &Names) -> String {
        String::new()
    }

    pub fn map(_: &[Shader], _: &Names) -> String {
        String::new()
    }
}
