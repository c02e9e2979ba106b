//! Redeclarations of `gl_PerVertex`, which the target may not allow.
//!
//! ```glsl
//! out gl_PerVertex { vec4 gl_Position; float gl_ClipDistance[2]; };
//! // becomes, in GLSL 3.30,
//! out float gl_ClipDistance[2];
//! ```

use super::pass::Pass;
use crate::ir::*;
use crate::language::builtins::BuiltinVariable;
use crate::language::{Behavior, Extension, Gate};
use crate::source::{Name, Names};

/// Where `gl_PerVertex` can be redeclared. GLSL 1.50 allows it, but glslang takes it only with separable programs.
const SEPARABLE: Gate = Gate::since(410, 320).or(&[
    Extension::ARB_separate_shader_objects,
    Extension::EXT_shader_io_blocks,
    Extension::OES_shader_io_blocks,
]);

/// The redeclarations of built-in blocks.
fn redeclared_blocks<'a>(shader: &'a Shader, names: &'a Names) -> impl Iterator<Item = (Global<'a>, &'a Struct)> {
    let globals = shader.globals().map(|id| Global::new(shader, id));
    globals.filter(|global| global.is_builtin_block(names)).filter_map(|global| Some((global, global.block()?)))
}

/// An array such as `gl_ClipDistance[2]` can be indexed by a variable only once its size is declared.
fn sized_members<'a>(shader: &'a Shader, block: &'a Struct) -> impl Iterator<Item = &'a Member> {
    block.members.iter().filter(|member| shader.array(member.ty).is_some_and(|array| array.length.known().is_some()))
}

/// Whether `shader` uses an array within `gl_in` or `gl_out`, whose size only a redeclaration of the block can give.
pub fn is_needed(shader: &Shader, names: &Names) -> bool {
    redeclared_blocks(shader, names).any(|(global, block)| {
        global.variable.name != Name::EMPTY && sized_members(shader, block).any(|member| member.usage.used().is_some())
    })
}

/// Replaces each redeclaration that the target does not take with redeclarations of the sized arrays in it.
pub fn lower(pass: &mut Pass) {
    if pass.shader.language.allows(&SEPARABLE) {
        return;
    }
    let redeclare_members = |(global, block): (Global, &Struct)| {
        let names = sized_members(pass.shader, block).map(|member| pass.context.text(member.name));
        let members = names.filter_map(|name| pass.find_builtin(BuiltinVariable::from_name(name)?));
        let members = members.filter(|&id| pass.shader.variables[id].usage.used().is_some());
        (global.id, Vec::from_iter(members.map(Item::Variable)))
    };
    let blocks = Vec::from_iter(redeclared_blocks(pass.shader, pass.context.names).map(redeclare_members));
    if pass.keeps_builtin_blocks {
        // A driver without the extension only warns.
        if !blocks.is_empty() && Extension::ARB_separate_shader_objects.is_available(&pass.shader.language) {
            pass.shader.enable(Extension::ARB_separate_shader_objects, Behavior::Enable);
        }
        return;
    }
    for (id, members) in blocks {
        if let Some(position) = pass.shader.items.iter().position(|item| *item == Item::Variable(id)) {
            pass.shader.items.splice(position..=position, members);
        }
    }
}
