//! Qualifiers that the target cannot spell, and that either change nothing or can be set through the API.

use super::pass::Pass;
use crate::ir::Global;
use crate::ir::*;
use crate::language::Behavior;
use crate::language::builtins::BuiltinVariable;
use crate::language::{Api, Extension, Gate, Language, Stage, feature, keyword};
use crate::language::{DeclarationKind, layout_gate};
use crate::options::Linkage;
use crate::source::{Name, Names};

/// Whether `language` has `key` on a declaration of this form and storage.
pub fn can_spell(language: &Language, key: LayoutKey, form: DeclarationKind, storage: Storage) -> bool {
    layout_gate(key, form, storage, language.stage).is_some_and(|gate| language.allows(&gate))
}

pub fn lower(pass: &mut Pass) {
    drop_builtin_blocks(pass);
    for id in pass.globals() {
        drop_layouts(pass, id);
        let language = pass.shader.language;
        let Variable { ty, ref qualifiers, .. } = pass.shader.variables[id];
        let (storage, mut flags) = (qualifiers.storage, qualifiers.flags);
        let has_integers = pass.shader.type_contains(ty, &|ty| ty.scalar().is_some_and(Scalar::is_integer));
        let is_varying = (language.stage, storage) == (Stage::Vertex, Storage::Out) && pass.shader.block(ty).is_none();
        // Before other stages could come between, the vertex shader's side of an integer varying had to be `flat` too.
        if is_varying && has_integers && language.version.number < if language.is_es() { 320 } else { 150 } {
            flags = (flags - Flags::INTERPOLATION) | Flags::FLAT;
        }
        // Nothing interpolates a patch's variable, and only some versions let it say how.
        if flags.intersects(Flags::PATCH) {
            flags = flags - Flags::INTERPOLATION;
        }
        if !keyword::gate("smooth").is_some_and(|gate| language.allows(&gate)) {
            flags = flags - Flags::SMOOTH;
        }
        pass.shader.variables[id].qualifiers.flags = flags;
    }
    if pass.lacks(&feature::INVARIANT_INPUTS) {
        for id in pass.shader.variables.ids() {
            let qualifiers = &mut pass.shader.variables[id].qualifiers;
            if qualifiers.storage == Storage::In {
                qualifiers.flags = qualifiers.flags - Flags::INVARIANT;
            }
        }
    }
    let Shader { items, variables, .. } = &mut *pass.shader;
    items.retain(|item| !matches!(*item, Item::Variable(id) if is_idle_redeclaration(&variables[id])));
    simplify_statements(pass);
}

/// Where `gl_PerVertex` can be declared again. GLSL 1.50 allows it, but glslang takes it only with separable programs.
const SEPARABLE: Gate = Gate::since(410, 320).or(&[
    Extension::ARB_separate_shader_objects,
    Extension::EXT_shader_io_blocks,
    Extension::OES_shader_io_blocks,
]);

/// The redeclarations of built-in blocks.
fn builtin_blocks<'a>(shader: &'a Shader, names: &'a Names) -> impl Iterator<Item = (Global<'a>, &'a Struct)> {
    let globals = shader.globals().map(|id| Global::new(shader, id));
    globals.filter(|global| global.is_builtin_block(names)).filter_map(|global| Some((global, global.block()?)))
}

/// An array such as `gl_ClipDistance[2]` can be indexed by a variable only once its size is declared.
fn sized_members<'a>(shader: &'a Shader, block: &'a Struct) -> impl Iterator<Item = &'a Member> {
    block.members.iter().filter(|member| shader.array(member.ty).is_some_and(|array| array.length.known().is_some()))
}

/// Whether `shader` uses an array within `gl_in` or `gl_out`, whose size nothing but the block can declare.
pub fn needs_builtin_block(shader: &Shader, names: &Names) -> bool {
    builtin_blocks(shader, names).any(|(global, block)| {
        global.variable.name != Name::EMPTY && sized_members(shader, block).any(|member| member.usage.used().is_some())
    })
}

/// Drops each redeclaration of a built-in block that the target does not take. What it says of a member moves to that.
fn drop_builtin_blocks(pass: &mut Pass) {
    if pass.shader.language.allows(&SEPARABLE) {
        return;
    }
    let redeclarations = |(global, block): (Global, &Struct)| {
        let names = sized_members(pass.shader, block).map(|member| pass.context.text(member.name));
        let members = names.filter_map(|name| pass.mentioned(BuiltinVariable::from_name(name)?));
        let members = members.filter(|&id| pass.shader.variables[id].usage.used().is_some());
        (global.id, Vec::from_iter(members.map(Item::Variable)))
    };
    let blocks = Vec::from_iter(builtin_blocks(pass.shader, pass.context.names).map(redeclarations));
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

fn is_idle_redeclaration(variable: &Variable) -> bool {
    let Variable { origin, ty, qualifiers: Qualifiers { flags, layout, .. }, .. } = variable;
    matches!(origin, Origin::Builtin(_))
        && !matches!(ty, Type::Array(_))
        && flags.is_empty()
        && layout.entries().is_empty()
}

fn drop_layouts(pass: &mut Pass, id: VariableId) {
    use LayoutKey::*;
    let language = pass.shader.language;
    let Variable { ty, ref qualifiers, .. } = pass.shader.variables[id];
    let (storage, layout, block) = (qualifiers.storage, qualifiers.layout.clone(), pass.shader.block(ty));
    let is_varying = matches!(storage, Storage::In | Storage::Out)
        && language.stage != if storage == Storage::In { Stage::Vertex } else { Stage::Fragment };
    let form = if block.is_some() { DeclarationKind::Block } else { DeclarationKind::Global };
    // Varyings that share a location match by name instead.
    let is_packed = is_varying && layout.has(Component) && !can_spell(&language, Component, form, storage);
    for &(key, value) in layout.entries() {
        let is_unspellable = !can_spell(&language, key, form, storage);
        let goes = match key {
            // That is Vulkan's own convention, and in memory it is the same as OpenGL's.
            OriginUpperLeft => pass.source.api == Api::Vulkan,
            Location | Component if is_varying => is_unspellable || is_packed,
            Index => value == 0 && !can_spell(&pass.reach, key, form, storage),
            Location | Binding | Set | DepthAny | DepthGreater | DepthLess | DepthUnchanged => is_unspellable,
            _ => false,
        };
        if goes {
            pass.shader.variables[id].qualifiers.layout.remove(key);
            let is_implied = match (key, storage) {
                (Location, _) if is_varying => pass.context.options.linkage != Linkage::Separate,
                (Binding, _) | (Location, Storage::Out) => value == 0 && block.is_none(),
                _ => key != Location,
            };
            if is_varying && !is_implied {
                pass.warn_of_matching_by_name(id);
            } else if !is_implied {
                pass.leave_to_api(id, key.name());
            }
        }
    }
    if let Some(block) =
        block.filter(|_| is_varying && !can_spell(&language, Location, DeclarationKind::BlockMember, storage))
    {
        for member in &mut pass.shader.structs[block].members {
            member.qualifiers.layout.remove(Location);
            member.qualifiers.layout.remove(Component);
        }
    }
}

/// Control-flow attributes are only hints, and `discard` is how OpenGL ends an invocation.
fn simplify_statements(pass: &mut Pass) {
    let keeps_hints = !pass.lacks(&feature::ATTRIBUTES);
    for body in pass.shader.bodies.ids() {
        for stmt in &mut pass.shader.bodies[body] {
            match &mut stmt.kind {
                StmtKind::If { hint, .. } | StmtKind::Switch { hint, .. } | StmtKind::Loop(Loop { hint, .. }) => {
                    *hint = hint.filter(|_| keeps_hints);
                }
                StmtKind::Terminate => stmt.kind = StmtKind::Discard,
                _ => {}
            }
        }
    }
}
