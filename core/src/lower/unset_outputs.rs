//! Outputs that a vertex shader never writes. Before GLSL 1.40 a linker refuses that for `gl_Position`, and for a
//! varying that is read. Storing each to itself satisfies the linker, and leaves the value as undefined as it was.
//!
//! ```glsl
//! void main() { q = p; }
//! // becomes, in GLSL 1.20,
//! void main() { q = p; gl_Position = gl_Position; }
//! ```

use super::pass::Pass;
use crate::ir::*;
use crate::language::Language;
use crate::language::builtins::BuiltinVariable;

pub fn lower(pass: &mut Pass) {
    let needs_writes = |language: &Language| !language.is_es() && language.version.number < 140;
    let Some(span) = pass.shader.main.map(|main| pass.shader.functions[main].span) else { return };
    if needs_writes(&pass.source) || !needs_writes(&pass.shader.language) {
        return;
    }
    let is_unset =
        |variable: &Variable| variable.qualifiers.storage == Storage::Out && variable.usage.written.is_none();
    let mut unset = Vec::from_iter(pass.shader.globals().filter(|&id| {
        is_unset(&pass.shader.variables[id]) && pass.shader.block(pass.shader.variables[id].ty).is_none()
    }));
    if pass.find_builtin(BuiltinVariable::Position).is_none_or(|id| is_unset(&pass.shader.variables[id])) {
        unset.extend(pass.use_builtin(BuiltinVariable::Position, span));
    }
    let stores = Vec::from_iter(unset.into_iter().map(|id| {
        pass.shader.variables[id].usage.written = Some(span);
        pass.shader.at(span).self_assignment(id)
    }));
    pass.copy_around_main(Body::new(), stores);
}
