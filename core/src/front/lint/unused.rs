//! Uniforms and outputs that a linked program does not use, in any of its variants.
//!
//! ```glsl
//! // vertex shader
//! uniform float time; // unused_uniform, if no stage uses it
//! out vec2 uv;        // unused_varying, if the fragment shader does not read it
//! ```

use std::collections::HashSet;

use crate::context::Context;
use crate::diagnostics::Diagnostic;
use crate::diagnostics::catalogue::lint::{UNUSED_UNIFORM, UNUSED_VARYING};
use crate::ir::{Connection, Global, LayoutKey, Shader, Storage, neighbours};
use crate::language::Api;
use crate::source::Location;

/// The places and names of the declarations that some variant or device configuration has used so far.
#[derive(Default)]
pub struct UsedDeclarations(HashSet<Key>);

/// A file, an offset in it, and what the warning would say. One use of a macro gives all that it declares one place.
type Key = (String, usize, String);

impl UsedDeclarations {
    pub fn absorb(&mut self, other: UsedDeclarations) {
        self.0.extend(other.0);
    }

    /// Drops the warnings on what one variant leaves unused, and another uses.
    pub fn withdraw_warnings(&self, diagnostics: &mut Vec<Diagnostic>) {
        diagnostics.retain(|found| {
            ![UNUSED_UNIFORM, UNUSED_VARYING].contains(&found.code)
                || found.location.as_ref().is_none_or(|location| !self.0.contains(&key(location, &found.message)))
        });
    }
}

fn key(location: &Location, message: &str) -> Key {
    (location.file.path.clone(), location.range.start, message.into())
}

pub(super) fn check(context: &mut Context, stages: &[Shader], used: &mut UsedDeclarations) {
    if context.options.asks_for(UNUSED_VARYING) {
        neighbours(stages).for_each(|(producer, consumer)| check_outputs(context, producer, consumer, used));
    }
    if context.options.asks_for(UNUSED_UNIFORM) {
        check_uniforms(context, stages, used);
    }
}

fn check_outputs(context: &mut Context, producer: &Shader, consumer: &Shader, used: &mut UsedDeclarations) {
    let read =
        Connection::between(producer, consumer).into_iter().filter(|pair| pair.input.variable.usage.read.is_some());
    let read: HashSet<_> = read.filter_map(|pair| Some(pair.output?.id)).collect();
    for output in Global::stored(producer, Storage::Out) {
        // It may serve its own stage, or transform feedback.
        let is_useful = output.variable.usage.read.is_some() || output.layout(LayoutKey::XfbOffset).is_some();
        let message = format!("the {} shader does not read `{}`", consumer.language.stage, context.text(output.name()));
        if is_useful || read.contains(&output.id) {
            used.0.insert(key(&context.locate(output.variable.span), &message));
        } else if !output.is_builtin_block(context.names) {
            context.report(UNUSED_VARYING, output.variable.span, message);
        }
    }
}

fn check_uniforms(context: &mut Context, stages: &[Shader], used: &mut UsedDeclarations) {
    let uniforms = || stages.iter().flat_map(|shader| Global::stored(shader, Storage::Uniform));
    // The stages share a uniform by its name in OpenGL, and by its set and binding in Vulkan.
    let identity = |global: Global| match global.shader.language.api {
        Api::Vulkan => (None, global.layout(LayoutKey::Set).unwrap_or(0), global.layout(LayoutKey::Binding)),
        Api::Gl | Api::WebGl => (Some(global.name()), 0, None),
    };
    let in_use: HashSet<_> = uniforms().filter(|global| global.variable.usage.used().is_some()).map(identity).collect();
    let mut reported = HashSet::new();
    for global in uniforms() {
        let message = format!("no stage uses `{}`", context.text(global.name()));
        if in_use.contains(&identity(global)) {
            used.0.insert(key(&context.locate(global.variable.span), &message));
        } else if reported.insert(identity(global)) {
            context.report(UNUSED_UNIFORM, global.variable.span, message);
        }
    }
}
