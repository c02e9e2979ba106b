//! Names that a target reserves. A name changes for all the targets of a compile or for none, so that one table of
//! reflection serves them all.

use std::collections::{HashMap, HashSet};

use crate::context::Context;
use crate::ir::*;
use crate::language::builtins::Builtin;
use crate::language::{Api, Language, Stage, keyword};
use crate::source::Name;

#[derive(Clone, Copy, PartialEq)]
enum Kind {
    Function,
    /// A global name that the printer cannot change, and that hides a built-in function from all the code after it.
    Interface,
    Other,
}

/// The most characters that WebGL 1 takes in a name. The rest of ES takes four times as many.
const LONGEST_NAME: usize = 256;

/// The names that a target of the compile reserves, each with the name that the output has in its place.
pub fn reserved_names(context: &mut Context, program: &[Shader]) -> Vec<(Name, Name)> {
    let (mut used, mut reserved, mut is_reserved) = (HashSet::new(), Vec::new(), HashSet::new());
    for shader in program {
        let targets = context.options.targets.iter().filter(|&&target| target.is_other_glsl(&shader.language));
        let targets: Vec<_> = targets.filter_map(|&target| target.language(shader.language.stage)).collect();
        if targets.is_empty() {
            continue;
        }
        for (name, kind) in symbols(shader) {
            let is_new = used.insert(name) || kind != Kind::Other;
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
        // There must be room for a number.
        text.truncate(LONGEST_NAME - 16);
        let stem = if text == context.text(name) { text + "_" } else { text };
        let new = context.names.unused(&stem, |name| used.contains(&name));
        used.insert(new);
        (name, new)
    });
    renamed.collect()
}

fn is_taken(text: &str, kind: Kind, source: &Language, target: &Language) -> bool {
    let is_webgl_word = || text.contains("__") || text.trim_start_matches('_').starts_with("webgl_");
    let longest =
        if (target.api, target.version.number) == (Api::WebGl, 100) { LONGEST_NAME } else { 4 * LONGEST_NAME };
    if keyword::is_reserved_by_anyone(text, target)
        // The target may define a macro of that name.
|| text.starts_with("GL_")
|| target.version.number == 100 && text.contains("__")
|| target.is_es() && text.len() > longest
        || target.api == Api::WebGl && is_webgl_word()
    {
        return true;
    }
    // From ES 3.00, glslang declares the functions of an extension whether or not that is on.
    let declared = if Hiding::of(target) == Hiding::Forbidden { target.with_every_extension() } else { *target };
    let Some(builtin) = Builtin::from_name(text).filter(|&builtin| exists_in_some_stage(builtin, &declared)) else {
        return false;
    };
    match kind {
        Kind::Function => true,
        // The output may call a lookup that the source knew by another name.
        Kind::Interface if builtin.lookup().is_some() => true,
        // The name stays only if the author has already hidden that function, under rules that are no looser.
        Kind::Interface => !exists_in_some_stage(builtin, source) || Hiding::of(target) > Hiding::of(source),
        Kind::Other => false,
    }
}

/// A name is the same in all stages of a program.
fn exists_in_some_stage(builtin: Builtin, language: &Language) -> bool {
    Stage::ALL.iter().copied().any(|stage| builtin.is_available(&Language { stage, ..*language }))
}

/// What becomes of a global that has the name of a built-in function, from the most lenient on.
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

fn symbols(shader: &Shader) -> impl Iterator<Item = (Name, Kind)> {
    let variables = shader.variables.ids().map(|id| shader.variables[id].name);
    let structs = shader.structs.ids().map(|id| &shader.structs[id]);
    let types = structs.flat_map(|it| it.members.iter().map(|member| member.name).chain([it.name]));
    let interface = shader.interface_names().into_iter().map(|(name, _)| (name, Kind::Interface));
    let functions = shader.functions.ids().map(|id| (shader.functions[id].name, Kind::Function));
    let outer_types = shader.globals().filter_map(|id| {
        match (shader.variables[id].qualifiers.storage, shader.base_type(shader.variables[id].ty)) {
            (Storage::Plain | Storage::Const | Storage::Shared, _) => None,
            (_, Type::Struct(id)) => Some((shader.structs[id].name, Kind::Interface)),
            _ => None,
        }
    });
    interface.chain(outer_types).chain(functions).chain(variables.chain(types).map(|name| (name, Kind::Other)))
}

/// Gives each name that a target reserves the one that stands for it.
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
