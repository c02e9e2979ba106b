//! Renames symbols whose names a target reserves. A name changes for all the targets of a compile or for none, so that
//! one reflection serves them all.
//!
//! ```glsl
//! uniform sampler2D texture;
//! // becomes, from ES 1.00 to GLSL 3.30, where `texture` is a function,
//! uniform sampler2D texture_;
//! ```

use std::collections::{HashMap, HashSet};

use crate::context::Context;
use crate::ir::*;
use crate::language::builtins::Builtin;
use crate::language::{Api, Language, Stage, keyword};
use crate::source::Name;

/// What a name belongs to, which decides whether it may be that of a built-in function.
#[derive(Clone, Copy, PartialEq)]
enum SymbolKind {
    Function,
    /// A global name that the printer cannot change, and that hides a built-in function from all the code after it.
    Interface,
    Other,
}

/// The names that a target of the compile reserves, each with the name that the output has in its place.
pub fn reserved_names(context: &mut Context, program: &[Shader]) -> Vec<(Name, Name)> {
    let (mut used, mut reserved, mut is_reserved) = (HashSet::new(), Vec::new(), HashSet::new());
    for shader in program.iter().filter(|shader| !shader.is_portable) {
        let targets = context.options.targets.iter().filter(|&&target| target.is_other_glsl(&shader.language));
        let targets: Vec<_> = targets.filter_map(|&target| target.language(shader.language.stage)).collect();
        if targets.is_empty() {
            continue;
        }
        for (name, kind) in symbols(shader) {
            // A name is tested again as a function or a part of the interface, since the rules for those are stricter.
            let is_new = used.insert(name) || kind != SymbolKind::Other;
            if is_new
                && targets.iter().any(|target| is_taken(context.text(name), kind, &shader.language, target))
                && is_reserved.insert(name)
            {
                reserved.push(name);
            }
        }
    }
    let renamed = reserved.into_iter().map(|name| {
        let mut text = context.text(name).replace("__", "_u").replace("webgl_", "webgl").replace("GL_", "GL");
        // `unused` may append a number.
        text.truncate(MAX_STEM_LENGTH);
        let stem = if text == context.text(name) { text + "_" } else { text };
        let new = context.names.unused(&stem, |name| used.contains(&name));
        used.insert(new);
        (name, new)
    });
    renamed.collect()
}

/// A new name keeps this much of the old one, which leaves room for a suffix in every language.
const MAX_STEM_LENGTH: usize = 240;

/// Whether `target` keeps a symbol of this kind from being called `text`.
fn is_taken(text: &str, kind: SymbolKind, source: &Language, target: &Language) -> bool {
    let is_webgl_word = || text.contains("__") || keyword::has_webgl_prefix(text);
    let breaks_a_rule = keyword::is_reserved_by_anyone(text, target)
        // The target may define a macro of that name.
        || text.starts_with("GL_")
        || target.version.number == 100 && text.contains("__")
        || text.len() > keyword::max_name_length(target)
        || target.api == Api::WebGl && is_webgl_word();
    if breaks_a_rule {
        return true;
    }
    let Some(builtin) = Builtin::from_name(text) else { return false };
    // From ES 3.00, glslang declares the functions of an extension whether or not that is on.
    let declared = if Hiding::of(target) == Hiding::Forbidden { target.with_every_extension() } else { *target };
    if !exists_in_some_stage(builtin, &declared) {
        return false;
    }
    match kind {
        SymbolKind::Function => true,
        // The output may call a lookup that the source knew by another name.
        SymbolKind::Interface if builtin.lookup().is_some() => true,
        // The name stays only if the author has already hidden that function, under rules that are no looser.
        SymbolKind::Interface => !exists_in_some_stage(builtin, source) || Hiding::of(target) > Hiding::of(source),
        SymbolKind::Other => false,
    }
}

/// A name is the same in all stages of a program, so a built-in of any stage counts.
fn exists_in_some_stage(builtin: Builtin, language: &Language) -> bool {
    Stage::ALL.iter().copied().any(|stage| builtin.is_available(&Language { stage, ..*language }))
}

/// Whether a global may hide a built-in function, from the most lenient rule to the strictest.
#[derive(PartialEq, PartialOrd)]
enum Hiding {
    Allowed,
    /// The specification allows it, and Android's drivers do not.
    Unreliable,
    Forbidden,
}

impl Hiding {
    fn of(language: &Language) -> Hiding {
        match (language.is_es(), language.version.number) {
            (false, _) => Hiding::Allowed,
            (true, 100) => Hiding::Unreliable,
            (true, _) => Hiding::Forbidden,
        }
    }
}

/// Every name in `shader`. One may come several times, under different kinds.
fn symbols(shader: &Shader) -> impl Iterator<Item = (Name, SymbolKind)> {
    let variables = shader.variables.ids().map(|id| shader.variables[id].name);
    let structs = shader.structs.ids().map(|id| &shader.structs[id]);
    let types = structs.flat_map(|declared| declared.members.iter().map(|member| member.name).chain([declared.name]));
    let interface = shader.interface_names().into_iter().map(|(name, _)| (name, SymbolKind::Interface));
    let functions = shader.functions.ids().map(|id| (shader.functions[id].name, SymbolKind::Function));
    let outer_types = shader.globals().filter_map(|id| {
        match (shader.variables[id].qualifiers.storage, shader.base_type(shader.variables[id].ty)) {
            (Storage::Plain | Storage::Const | Storage::Shared, _) => None,
            (_, Type::Struct(id)) => Some((shader.structs[id].name, SymbolKind::Interface)),
            _ => None,
        }
    });
    interface.chain(outer_types).chain(functions).chain(variables.chain(types).map(|name| (name, SymbolKind::Other)))
}

/// Replaces each name that a target reserves.
pub fn rename(context: &mut Context, program: &mut [Shader]) {
    let renamed: HashMap<_, _> = reserved_names(context, program).into_iter().collect();
    if renamed.is_empty() {
        return;
    }
    let rename = |name: &mut Name| *name = *renamed.get(name).unwrap_or(name);
    for shader in program {
        shader.variables.ids().for_each(|id| rename(&mut shader.variables[id].name));
        shader.functions.ids().for_each(|id| rename(&mut shader.functions[id].name));
        for id in shader.structs.ids() {
            rename(&mut shader.structs[id].name);
            shader.structs[id].members.iter_mut().for_each(|member| rename(&mut member.name));
        }
    }
}
