//! Sorts the declarations of each stage and variant into the lists of the tables.

use std::collections::HashMap;

use super::declarations::{Collector, Declarations};
use super::describe::{self, Describer, TooLarge};
use super::entry::{Conflict, Entry};
use super::roster::{Key, Refuse, Roster};
use super::*;
use crate::context::{Context, Outcome};
use crate::diagnostics::catalogue::reflect::{INTERFACE_CONFLICT, INTERFACE_TOO_LARGE};
use crate::interface::gl_resources::{GlResource, gl_resources};
use crate::interface::renames::reserved_names;
use crate::ir::{self, Item, LayoutKey, Origin, OutputNames, Shader, Storage, StructKind};
use crate::language::Api;
use crate::language::{Define, Directive};
use crate::limits;
use crate::options::{Linkage, Options};

/// Merges the interfaces of every stage, variant and side of a compile.
#[derive(Default)]
pub(crate) struct Reflector {
    stages: Vec<StageInfo>,
    attributes: Roster<Variable>,
    varyings: Roster<Variable>,
    outputs: Roster<Variable>,
    uniforms: Roster<Variable>,
    blocks: Roster<Block>,
    specialization_constants: Roster<Variable>,
    builtins: Roster<Variable>,
    /// The names that a target reserves, and what the output has in their place.
    renamed: HashMap<String, String>,
    /// What a GLSL target makes of each Vulkan set and binding.
    gl_resources: HashMap<(u32, u32), GlResource>,
    declarations: Collector,
}

/// Why a declaration could not be taken in.
enum Fault {
    Conflict(Conflict),
    TooLarge(TooLarge),
}

/// One stage that is being taken in.
struct Visit<'a> {
    options: &'a Options,
    shader: &'a Shader,
    describer: Describer<'a>,
    /// The stage ahead of it in the program.
    previous: Option<Stage>,
}

impl Reflector {
    /// Takes in the stages of one variant and side, as they are after linking, and the numeric macros of their units.
    pub fn add(&mut self, context: &mut Context, program: &[Shader], defines: &[Define]) -> Outcome<()> {
        context.step(|context| self.add_program(context, program, defines))
    }

    fn add_program(&mut self, context: &mut Context, program: &[Shader], defines: &[Define]) {
        let options = context.options;
        for (from, to) in reserved_names(context, program) {
            self.renamed.insert(context.text(from).into(), context.text(to).into());
        }
        if options.api == Api::Vulkan && assign::has_gl_target(options) {
            for resource in gl_resources(context, program) {
                self.gl_resources.entry((resource.set, resource.binding)).or_insert(resource);
            }
        }
        let mut faults = Vec::new();
        let mut previous = None;
        for shader in program {
            let describer = Describer::new(shader, context.names);
            self.add_stage(&mut Visit { options, shader, describer, previous }, &mut faults);
            previous = Some(shader.language.stage);
        }
        if options.linkage == Linkage::Module {
            self.declarations.add_defines(defines, options);
        }
        faults.into_iter().for_each(|fault| fault.report(context));
    }

    fn add_stage(&mut self, visit: &mut Visit, faults: &mut Vec<Fault>) {
        let shader = visit.shader;
        self.add_stage_info(describe::stage_info(shader));
        for item in &shader.items {
            let added = match *item {
                Item::Variable(id) => self.add_global(visit, &shader.variables[id]),
                Item::Struct(id) => self.add_struct(visit, id),
                Item::Prototype(_) | Item::Function(_) => continue,
            };
            faults.extend(added.err());
        }
        for constant in describe::local_size_constants(shader) {
            faults.extend(self.add_specialization_constant(visit, constant).err());
        }
        for id in shader.variables.ids() {
            let variable = &shader.variables[id];
            if matches!(variable.origin, Origin::Builtin(_)) && variable.usage.used().is_some() {
                faults.extend(self.add_builtin(visit, variable).err());
            }
        }
    }

    /// Variants keep what they agree on.
    fn add_stage_info(&mut self, new: StageInfo) {
        match self.stages.binary_search_by_key(&new.stage.position(), |info| info.stage.position()) {
            Ok(index) => {
                let known = &mut self.stages[index];
                known.work_group_size = known.work_group_size.filter(|&size| Some(size) == new.work_group_size);
                known.input_layout.retain(|qualifier| new.input_layout.contains(qualifier));
                known.output_layout.retain(|qualifier| new.output_layout.contains(qualifier));
            }
            Err(index) => self.stages.insert(index, new),
        }
    }

    fn add_global(&mut self, visit: &mut Visit, variable: &ir::Variable) -> Result<(), Fault> {
        match (variable.qualifiers.storage, visit.shader.block(variable.ty)) {
            _ if variable.origin != Origin::Global => Ok(()),
            (Storage::Uniform | Storage::Buffer, Some(id)) => {
                let block = visit.describer.block(id, variable)?;
                self.add_block(visit, block)
            }
            (Storage::Uniform, None) => self.add_uniform(visit, variable),
            (Storage::In | Storage::Out | Storage::InOut, _) => self.add_input_or_output(visit, variable),
            (Storage::Const, _) if variable.qualifiers.layout.has(LayoutKey::ConstantId) => {
                let constant = visit.describer.variable(variable)?;
                self.add_specialization_constant(visit, constant)
            }
            (Storage::Const, _) if visit.is_module() && variable.constancy == ir::Constancy::Fixed => {
                self.declarations.add_constant(visit.describer.variable(variable)?);
                Ok(())
            }
            _ => Ok(()),
        }
    }

    fn add_struct(&mut self, visit: &mut Visit, id: ir::StructId) -> Result<(), Fault> {
        match &visit.shader.structs[id].kind {
            StructKind::Reference(qualifiers) => {
                let block = visit.describer.reference(id, qualifiers)?;
                return self.add_block(visit, block);
            }
            StructKind::Plain if visit.is_module() => self.declarations.add_struct(visit.describer.structure(id)?),
            _ => {}
        }
        Ok(())
    }

    fn add_block(&mut self, visit: &Visit, mut block: Entry<Block>) -> Result<(), Fault> {
        let Block { kind, ref name, set, binding, .. } = block.table;
        let descriptor = visit.descriptor(set, binding).filter(|_| kind != BlockKind::Reference);
        let key = match descriptor {
            _ if kind == BlockKind::PushConstant => Key::PushConstants,
            Some(Descriptor { set, binding, .. }) => Key::Descriptor(set, binding),
            None => Key::Block(kind, name.clone()),
        };
        if matches!(kind, BlockKind::Uniform | BlockKind::Storage) {
            block.table.unit = binding.filter(|_| descriptor.is_none());
            block.table.descriptor = descriptor;
        }
        Ok(self.blocks.add(key, block, visit.refuse(Refuse::All))?)
    }

    fn add_uniform(&mut self, visit: &mut Visit, variable: &ir::Variable) -> Result<(), Fault> {
        let is_handle = |ty: ir::Type| ty.is_opaque() || matches!(ty, ir::Type::Subroutine(_));
        let mut uniform = visit.describer.variable(variable)?;
        if assign::has_spirv_target(visit.options) && !visit.shader.type_contains(variable.ty, &is_handle) {
            uniform = visit.describer.gathered(variable)?;
        }
        let table = &mut uniform.table;
        table.descriptor = visit.descriptor(table.set, table.binding);
        table.unit = table.binding.filter(|_| table.descriptor.is_none());
        let (key, refuse) = match table.descriptor {
            Some(Descriptor { set, binding, .. }) => (Key::Descriptor(set, binding), Refuse::BetweenVariants),
            // Each stage has subroutines of its own.
            None if table.ty == Type::Subroutine => {
                (Key::Varying(table.name.clone(), Some(visit.stage())), Refuse::Nothing)
            }
            None => (Key::Name(table.name.clone()), Refuse::All),
        };
        Ok(self.uniforms.add(key, uniform, visit.refuse(refuse))?)
    }

    fn add_input_or_output(&mut self, visit: &mut Visit, variable: &ir::Variable) -> Result<(), Fault> {
        let mut entry = visit.describer.variable(variable)?;
        let (table, stage) = (&mut entry.table, visit.stage());
        let (name, is_input) = (table.name.clone(), variable.qualifiers.storage == Storage::In);
        let (roster, key, refuse) = match (stage, is_input) {
            // A redeclared `gl_PerVertex`, whose members are built-ins.
            _ if name.starts_with("gl_") => return Ok(()),
            (Stage::Vertex, true) => (&mut self.attributes, Key::Name(name), Refuse::All),
            (Stage::Fragment, false) => (&mut self.outputs, Key::Name(name), Refuse::Nothing),
            (_, true) => {
                table.input_of = Some(stage);
                (&mut self.varyings, Key::Varying(name, visit.previous), Refuse::Nothing)
            }
            (_, false) => {
                table.output_of = Some(stage);
                table.invariant |= visit.is_all_invariant();
                (&mut self.varyings, Key::Varying(name, Some(stage)), Refuse::Nothing)
            }
        };
        Ok(roster.add(key, entry, visit.refuse(refuse))?)
    }

    fn add_specialization_constant(&mut self, visit: &Visit, constant: Entry<Variable>) -> Result<(), Fault> {
        let key = Key::ConstantId(constant.table.constant_id.unwrap_or(0));
        Ok(self.specialization_constants.add(key, constant, visit.refuse(Refuse::BetweenVariants))?)
    }

    fn add_builtin(&mut self, visit: &mut Visit, variable: &ir::Variable) -> Result<(), Fault> {
        let mut entry = visit.describer.variable(variable)?;
        entry.table.invariant |= variable.qualifiers.storage == Storage::Out && visit.is_all_invariant();
        // The value of `gl_Max*` is the device's to give.
        entry.table.initializer.clear();
        Ok(self.builtins.add(Key::Name(entry.table.name.clone()), entry, Refuse::Nothing)?)
    }

    /// Assigns the locations and bindings that are not declared.
    pub fn finish(self, context: &mut Context, names: &OutputNames) -> Outcome<(Reflection, Declarations)> {
        context.step(|context| self.into_tables(context, names))
    }

    fn into_tables(mut self, context: &mut Context, names: &OutputNames) -> (Reflection, Declarations) {
        assign::attribute_locations(context, &mut self.attributes.entries);
        let mut declarations = self.declarations.finish(context);
        if context.options.linkage == Linkage::Module {
            self.blocks.entries.iter().for_each(|block| check_size(context, block));
            declarations.read_docs(context, &self.blocks.entries);
            for roster in [&self.attributes, &self.uniforms, &self.specialization_constants] {
                declarations.read_docs(context, &roster.entries);
            }
        }
        let output_name = |name: &str| names.path(self.renamed.get(name).map_or(name, String::as_str));
        let variables = |roster: Roster<Variable>, output_name: &dyn Fn(&str) -> String| {
            roster.entries.into_iter().map(|entry| entry.into_variable(output_name)).collect()
        };
        let mut reflection = Reflection {
            stages: self.stages,
            attributes: variables(self.attributes, &output_name),
            varyings: variables(self.varyings, &output_name),
            outputs: variables(self.outputs, &output_name),
            uniforms: variables(self.uniforms, &output_name),
            blocks: self.blocks.entries.into_iter().map(|entry| entry.into_block(&output_name)).collect(),
            specialization_constants: variables(self.specialization_constants, &output_name),
            builtins: variables(self.builtins, &|name| name.into()),
            ..Reflection::default()
        };
        let blocks = reflection.blocks.iter_mut().map(|it| (&it.descriptor, &mut it.unit, &mut it.output_name));
        let uniforms = reflection.uniforms.iter_mut().map(|it| (&it.descriptor, &mut it.unit, &mut it.output_name));
        for (descriptor, unit, name) in blocks.chain(uniforms) {
            if let Some(resource) = descriptor.as_ref().and_then(|at| self.gl_resources.get(&(at.set, at.binding))) {
                (*unit, *name) = (Some(resource.unit), names.path(&resource.name));
            }
        }
        assign::complete(&mut reflection, context.options);
        (reflection, declarations)
    }
}

/// A size that does not fit the tables stays at their maximum, and the offsets around it are not true.
fn check_size(context: &mut Context, block: &Entry<Block>) {
    if block.table.size > i32::MAX as u32 {
        let message = format!("`{}` is larger than 2 GiB, which is too much for a Rust struct", block.table.name);
        context.report(INTERFACE_TOO_LARGE, block.span, message).help("leave the length of its last array to run time");
    }
}

impl Visit<'_> {
    fn stage(&self) -> Stage {
        self.shader.language.stage
    }

    fn is_module(&self) -> bool {
        self.options.linkage == Linkage::Module
    }

    fn is_all_invariant(&self) -> bool {
        self.shader.directives.iter().any(|directive| matches!(directive, Directive::InvariantAll(_)))
    }

    /// Only a module has Rust types to keep true.
    fn refuse(&self, in_module: Refuse) -> Refuse {
        if self.is_module() { in_module } else { Refuse::Nothing }
    }

    /// Where Vulkan GLSL puts a resource with these qualifiers.
    fn descriptor(&self, set: Option<u32>, binding: Option<u32>) -> Option<Descriptor> {
        let descriptor = Descriptor { set: set.unwrap_or(0), binding: binding.unwrap_or(0), ..Descriptor::default() };
        (self.options.api == Api::Vulkan).then_some(descriptor)
    }
}

impl From<Conflict> for Fault {
    fn from(conflict: Conflict) -> Fault {
        Fault::Conflict(conflict)
    }
}

impl From<TooLarge> for Fault {
    fn from(fault: TooLarge) -> Fault {
        Fault::TooLarge(fault)
    }
}

impl Fault {
    fn report(self, context: &mut Context) {
        match self {
            Fault::Conflict(Conflict { message, first, second }) => {
                let (first, here) = (context.locate(first), context.locate(second));
                let diagnostic = context.report(INTERFACE_CONFLICT, second, message);
                if first != here {
                    diagnostic.label(first, "the other declaration");
                }
                diagnostic.note("a module has one Rust type for it, which must be true of every stage and variant");
                diagnostic.help("declare it alike in each, and put members that only some have at the end of a block");
            }
            Fault::TooLarge(TooLarge(span)) => {
                let message = format!("this has more than {} members, with nested ones", limits::REFLECTED_MEMBERS);
                context.report(INTERFACE_TOO_LARGE, span, message);
            }
        }
    }
}
