//! Merges the units of one stage into one shader. Globals, structs and functions that two units share become one.
//!
//! ```glsl
//! // one unit
//! uniform float gain;
//! float level();
//! void main() { gl_Position = vec4(level() + gain); }
//! // another
//! uniform float gain;
//! float level() { return gain * 2.0; }
//! // become
//! uniform float gain;
//! float level();
//! void main() { gl_Position = vec4(level() + gain); }
//! float level() { return gain * 2.0; }
//! ```

use std::collections::{HashMap, HashSet};

use super::compare::{Comparer, Strictness};
use super::{uniforms, units};
use crate::context::Context;
use crate::diagnostics::catalogue::link::UNIT_MISMATCH;
use crate::ir::eval::{Mode, evaluate};
use crate::ir::*;
use crate::language::{Extension, Profile};
use crate::source::{Name, Names};

const BY_NAME_AND_TYPE: Strictness = Strictness { precision: false, struct_names: true, flags: Flags::NONE };

/// The symbols that the stage has so far, by what a later unit would call them.
#[derive(Default)]
struct StageSymbols {
    globals: HashMap<GlobalKey, VariableId>,
    structs: HashMap<Vec<Name>, Vec<StructId>>,
    functions: HashMap<Name, Vec<FunctionId>>,
    /// How many variables, structs and functions have been entered.
    counts: [usize; 3],
}

pub(super) fn merge(context: &mut Context, mut stage: Shader, others: &[Shader]) -> Shader {
    let mut symbols = StageSymbols::default();
    let mut late_initializers = Vec::new();
    for unit in others {
        symbols.add_new(&stage);
        units::check_modes(context, [&stage, unit]);
        units::check_per_vertex(context, [&stage, unit]);
        let mut copier = Copier::new(&mut stage, unit);
        symbols.match_structs(&mut copier, context.names);
        symbols.match_functions(&mut copier, context);
        let shared = symbols.match_globals(&mut copier, context);
        // Copying relies on the matched declarations agreeing.
        if context.has_errors() {
            return stage;
        }
        for &(earlier, later) in &shared {
            merge_global(&mut copier, earlier, later);
        }
        import_items(&mut copier);
        let modes = Vec::from_iter(unit.modes.intrinsics.iter().map(|&id| copier.intrinsic(id)));
        copier.to.modes.intrinsics.extend(modes);
        late_initializers
            .extend(shared.iter().filter_map(|&(earlier, later)| adopt_initializer(&mut copier, earlier, later)));
        merge_language_and_modes(&mut stage, unit);
    }
    if let Some(body) = stage.main.and_then(|main| stage.functions[main].body) {
        stage.bodies[body].splice(..0, late_initializers);
    }
    // The globals of a stage share one scope.
    uniforms::check_anonymous_block_members(context, UNIT_MISMATCH, Global::declared(&stage), &|_| Storage::Plain);
    keep_builtins_available(&mut stage);
    stage.refresh_types();
    stage
}

fn is_shared(global: &Global) -> bool {
    matches!(global.variable.origin, Origin::Global | Origin::Builtin(_))
}

/// The names of a struct and its members, which tell anonymous structs apart too. A reference goes by its name alone,
/// as a unit may have only its forward declaration.
fn struct_key(definition: &Struct) -> Vec<Name> {
    let members = definition.members.iter().filter(|_| !matches!(definition.kind, StructKind::Reference(_)));
    members.map(|member| member.name).chain([definition.name]).collect()
}

impl StageSymbols {
    /// Enters the symbols that the stage has gained since the last call.
    fn add_new(&mut self, stage: &Shader) {
        let [variables, structs, functions] = self.counts;
        for global in stage.variables.ids().skip(variables).map(|id| Global::new(stage, id)).filter(is_shared) {
            self.globals.insert(global.key(), global.id);
        }
        for id in stage.structs.ids().skip(structs).filter(|&id| stage.structs[id].kind != StructKind::Block) {
            self.structs.entry(struct_key(&stage.structs[id])).or_default().push(id);
        }
        for id in stage.functions.ids().skip(functions) {
            self.functions.entry(stage.functions[id].name).or_default().push(id);
        }
        self.counts = [stage.variables.count(), stage.structs.count(), stage.functions.count()];
    }

    fn match_structs(&self, copier: &mut Copier, names: &Names) {
        let shaders = [&*copier.to, copier.from];
        for id in copier.from.structs.ids() {
            let is_same = |&other: &StructId| {
                Comparer::new(shaders, names, BY_NAME_AND_TYPE).types([other, id].map(Type::Struct)).is_ok()
            };
            let same_name = self.structs.get(&struct_key(&copier.from.structs[id]));
            copier.structs[id.index()] = same_name.into_iter().flatten().copied().find(is_same);
        }
    }

    fn match_functions(&self, copier: &mut Copier, context: &mut Context) {
        let shaders @ [stage, unit] = [&*copier.to, copier.from];
        for id in unit.functions.ids() {
            let function = &unit.functions[id];
            let is_same = |&other: &FunctionId| {
                let parameters = &stage.functions[other].parameters;
                let mut comparer = Comparer::new(shaders, context.names, BY_NAME_AND_TYPE);
                let mut pairs = parameters.iter().zip(&function.parameters);
                parameters.len() == function.parameters.len()
                    && pairs.all(|(&a, &b)| comparer.types([stage.variables[a].ty, unit.variables[b].ty]).is_ok())
            };
            if let Some(other) = self.functions.get(&function.name).into_iter().flatten().copied().find(is_same) {
                units::check_functions(context, shaders, [&stage.functions[other], function]);
                copier.functions[id.index()] = Some(other);
            }
        }
    }

    /// The globals that both the stage and the unit have.
    fn match_globals(&self, copier: &mut Copier, context: &mut Context) -> Vec<(VariableId, VariableId)> {
        let (stage, unit) = (&*copier.to, copier.from);
        let mut shared = Vec::new();
        for later in unit.variables.ids().map(|id| Global::new(unit, id)).filter(is_shared) {
            let Some(&id) = self.globals.get(&later.key()) else { continue };
            units::check_globals(context, [Global::new(stage, id), later]);
            copier.variables[later.id.index()] = Some(id);
            if let Some(block) = unit.block(later.variable.ty) {
                copier.structs[block.index()] = stage.block(stage.variables[id].ty);
            }
            shared.push((id, later.id));
        }
        shared
    }
}

/// Adds to a global of the stage what the unit's declaration of it says.
fn merge_global(copier: &mut Copier, earlier: VariableId, later: VariableId) {
    let later = &copier.from.variables[later];
    let ty = merged_type(copier, copier.to.variables[earlier].ty, later.ty);
    let variable = &mut copier.to.variables[earlier];
    variable.ty = ty;
    merge_usage(&mut variable.usage, later.usage);
    variable.qualifiers.flags |= later.qualifiers.flags;
    merge_layout(&mut variable.qualifiers.layout, &later.qualifiers.layout);
    let (Some(own), Some(other)) = (copier.to.block(ty), copier.from.block(later.ty)) else { return };
    // Units of different versions have different members in `gl_PerVertex`, which come in one order.
    for (index, member) in copier.from.structs[other].members.iter().enumerate() {
        match copier.to.structs[own].members.get(index).map(|earlier| earlier.ty) {
            Some(earlier) => {
                let ty = merged_type(copier, earlier, member.ty);
                let merged = &mut copier.to.structs[own].members[index];
                merged.ty = ty;
                merge_usage(&mut merged.usage, member.usage);
            }
            None => {
                let ty = copier.ty(member.ty);
                copier.to.structs[own].members.push(Member { ty, ..member.clone() });
            }
        }
    }
}

/// A unit that gives an array a size overrides one that leaves it open.
fn merged_type(copier: &mut Copier, earlier: Type, later: Type) -> Type {
    let lengths = [copier.to.dimensions(earlier).next(), copier.from.dimensions(later).next()];
    match lengths {
        [Some(Length::Implicit), _] | [Some(Length::Runtime), Some(Length::Fixed(_))] => copier.ty(later),
        _ => earlier,
    }
}

fn merge_usage(usage: &mut Usage, later: Usage) {
    let least_length = usage.least_length.max(later.least_length);
    *usage = Usage { read: usage.read.or(later.read), written: usage.written.or(later.written), least_length };
}

fn merge_layout(layout: &mut Layout, later: &Layout) {
    for &(key, value) in later.entries().iter().filter(|entry| entry.0.group() != LayoutGroup::MatrixOrder) {
        layout.set(key, value);
    }
}

/// Appends the unit's declarations to the stage's, except those that it already has.
fn import_items(copier: &mut Copier) {
    let known_structs = copier.structs.clone();
    let known_functions = copier.functions.clone();
    let known_variables: HashSet<_> = copier.to.globals().collect();
    for &item in &copier.from.items {
        let copy = match item {
            Item::Variable(id) => match copier.variables[id.index()] {
                Some(known) if known_variables.contains(&known) => continue,
                // A built-in that only this unit redeclares: that must come ahead of every use.
                Some(known) if matches!(copier.from.variables[id].origin, Origin::Builtin(_)) => {
                    copier.to.items.insert(0, Item::Variable(known));
                    continue;
                }
                _ => Item::Variable(copier.variable(id)),
            },
            Item::Struct(id) if known_structs[id.index()].is_none() => Item::Struct(copier.structure(id)),
            Item::Prototype(id) if known_functions[id.index()].is_none() => Item::Prototype(copier.function(id)),
            Item::Function(id) => Item::Function(copier.define(id)),
            Item::Struct(_) | Item::Prototype(_) => continue,
        };
        copier.to.items.push(copy);
    }
    copier.to.main = copier.to.main.or(copier.from.main.map(|main| copier.function(main)));
}

/// Gives a global the initializer that only the unit has. That may mention items which come after the global, so it
/// becomes a constant, or else an assignment that is returned for `main` to begin with.
fn adopt_initializer(copier: &mut Copier, earlier: VariableId, later: VariableId) -> Option<Stmt> {
    let initializer = copier.from.variables[later].initializer?;
    if copier.to.variables[earlier].initializer.is_some() {
        return None;
    }
    let copy = copier.expr(initializer);
    let stage = &mut *copier.to;
    let node = stage.exprs[copy];
    let Some(value) = evaluate(stage, copy, Mode::Defaults) else {
        let target = stage.exprs.add(Expr { kind: ExprKind::Variable(earlier), ..node });
        let assignment = stage.exprs.add(Expr { kind: ExprKind::Assign(None, target, copy), ..node });
        return Some(Stmt { kind: StmtKind::Expr(assignment), span: node.span });
    };
    let value = stage.numbers.add(&value);
    stage.exprs[copy].kind = ExprKind::Constant(value);
    stage.variables[earlier].initializer = Some(copy);
    stage.variables[earlier].value = copier.from.variables[later].value.and(Some(value));
    None
}

/// Adds the unit's version, extensions and layout to the stage's.
fn merge_language_and_modes(stage: &mut Shader, unit: &Shader) {
    let (own, other) = (stage.language.version, unit.language.version);
    let mut version = if other.number > own.number { other } else { own };
    if [own, other].iter().any(|version| version.number >= 150 && version.profile == Profile::Compatibility) {
        version.profile = Profile::Compatibility;
    }
    stage.language.version = version;
    for extension in Extension::all().filter(|&extension| unit.language.has(extension)) {
        stage.language.extensions.insert(extension);
    }
    for directive in &unit.directives {
        if !stage.directives.contains(directive) {
            stage.directives.push(directive.clone());
        }
    }
    let modes = &mut stage.modes;
    merge_layout(&mut modes.input, &unit.modes.input);
    merge_layout(&mut modes.output, &unit.modes.output);
    modes.spans.extend(&unit.modes.spans);
    modes.subgroup_uniform_control_flow |= unit.modes.subgroup_uniform_control_flow;
    modes.maximally_reconverges |= unit.modes.maximally_reconverges;
    modes.primitive_culling |= unit.modes.primitive_culling;
    for stride in &unit.modes.xfb_strides {
        if modes.xfb_strides.iter().all(|known| known.buffer != stride.buffer) {
            modes.xfb_strides.push(*stride);
        }
    }
}

/// An older unit may use what the core profile of the merged version has dropped.
fn keep_builtins_available(stage: &mut Shader) {
    let language = &stage.language;
    let lacks_variable = Global::builtins(stage).any(|(builtin, _)| builtin.storage(language).is_none());
    let is_lacking =
        |id| matches!(stage.exprs[id].kind, ExprKind::Builtin(builtin, _) if !builtin.is_available(language));
    if !language.is_es() && (lacks_variable || stage.exprs.ids().any(is_lacking)) {
        stage.language.version.profile = Profile::Compatibility;
        stage.language.version.number = stage.language.version.number.max(150);
    }
}
