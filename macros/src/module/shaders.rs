//! What each shader of a module is called. Only a ray tracing stage can have several, which their names tell apart.

use std::collections::HashSet;

use glasswing_core::{Stage, StageCode};
use proc_macro2::Span;

use super::names::Case;
use crate::call::{Diagnostic, SourceArg, Unit, error};

/// One of the shaders of a program.
pub(super) struct NamedShader<'a> {
    pub code: &'a StageCode,
    /// The name that the call gives it, or else that of its file, as a field's would be. It may be empty.
    pub name: String,
    /// Whether its stage has other shaders.
    pub is_one_of_several: bool,
    pub span: Span,
}

impl NamedShader<'_> {
    /// The name of its field in `Code`, as `vertex` or `shadow_miss`.
    pub fn field(&self) -> String {
        qualified(if self.is_one_of_several { &self.name } else { "" }, self.code.stage.key())
    }

    /// The name of the public constant that holds its code.
    pub fn constant(&self) -> String {
        self.field().to_uppercase()
    }
}

/// `name_kind`, or `kind` if there is no name.
pub(super) fn qualified(name: &str, kind: &str) -> String {
    if name.is_empty() { kind.into() } else { format!("{name}_{kind}") }
}

pub(super) fn name_all<'a>(
    stages: &'a [StageCode],
    units: &[Unit],
    errors: &mut Vec<Diagnostic>,
) -> Vec<NamedShader<'a>> {
    let (mut shaders, mut seen) = (Vec::new(), HashSet::new());
    for of_stage in stages.chunk_by(|a, b| a.stage == b.stage) {
        for code in of_stage {
            let (unit, stage) = (&units[code.source], code.stage);
            let (name, span) = (unit_name(unit, stage), unit.sources[0].span());
            if !seen.insert((stage, name.clone())) {
                let help = format!("name it, as in `{}(other) = ...`", stage.key());
                errors.push(error(span, format!("another {stage} shader is called `{name}`")).help(help));
            }
            shaders.push(NamedShader { code, name, is_one_of_several: of_stage.len() > 1, span });
        }
    }
    shaders
}

fn unit_name(unit: &Unit, stage: Stage) -> String {
    match (&unit.name, unit.sources.last()) {
        (Some(name), _) => Case::Field.apply(&syn::ext::IdentExt::unraw(name).to_string()),
        // The sources ahead of the last are headers.
        (None, Some(SourceArg::Path(path))) if stage.traces_rays() => {
            let file = path.value.rsplit(['/', '\\']).next().unwrap_or_default().trim_end_matches(".glsl");
            Case::Field.apply(file.rsplit_once('.').map_or(file, |(stem, _)| stem))
        }
        (None, _) => String::new(),
    }
}
