//! Declares the locations that the options give to attributes, where the target can spell them.
//!
//! ```glsl
//! in vec3 position;
//! // becomes, for GLSL 3.30,
//! layout(location = 3) in vec3 position;
//! ```

use super::qualifiers::allows_layout;
use crate::context::Context;
use crate::ir::*;
use crate::language::{DeclarationKind, Stage};

use crate::options::Target;

/// The result says whether that changes anything.
pub fn declare(context: &Context, shaders: &mut [Shader], locations: &[(String, u32)], target: Option<Target>) -> bool {
    let mut has_changed = false;
    for shader in shaders.iter_mut().filter(|shader| shader.language.stage == Stage::Vertex && !locations.is_empty()) {
        let other = target.filter(|target| target.is_other_glsl(&shader.language));
        let language = other.and_then(|target| target.language(Stage::Vertex)).unwrap_or(shader.language);
        if !allows_layout(&language, LayoutKey::Location, DeclarationKind::Global, Storage::In) {
            continue;
        }
        for id in Vec::from_iter(Global::stored(shader, Storage::In).map(|global| global.id)) {
            let Variable { name, qualifiers, .. } = &mut shader.variables[id];
            if let Some(&(_, location)) = locations.iter().find(|(stated, _)| stated == context.text(*name))
                && !qualifiers.layout.has(LayoutKey::Location)
            {
                qualifiers.layout.set(LayoutKey::Location, location);
                has_changed = true;
            }
        }
    }
    has_changed
}
