//! Sorts the declarations of each stage and variant into the lists of the reflection.

use std::collections::HashMap;

use super::declarations::{DeclarationCollector, Declarations};
use super::describe::{self, Describer, TooLarge};
use super::entry::{Conflict, Entry};
use super::interface_table::{ConflictPolicy, EntryKey, InterfaceTable};
use super::place::{ListRank, Place};
use super::shared::{UnitRun, adopt, unit_clash};
use super::shared_units::SamplerUses;
use super::*;
use crate::context::{Context, Outcome};
use crate::diagnostics::catalogue::reflect::{INTERFACE_CONFLICT, INTERFACE_TOO_LARGE};
use crate::interface::gl_resources::{GlResource, gl_resources};
use crate::interface::renames::reserved_names;
use crate::ir::{self, Item, LayoutKey, Origin, OutputNames, Shader, Storage, StructKind};
use crate::language::{Api, Define};
use crate::limits;
use crate::options::Options;

/// Merges the interfaces of every stage, variant and device configuration of a compile.
#[derive(Default)]
pub(crate) struct Reflector {
    stages: Vec<StageInfo>,
    attributes: InterfaceTable<Variable>,
    varyings: InterfaceTable<Variable>,
    outputs: InterfaceTable<Variable>,
    uniforms: InterfaceTable<Variable>,
    blocks: InterfaceTable<Block>,
    payloads: InterfaceTable<Variable>,
    hit_attributes: InterfaceTable<Variable>,
    callable_data: InterfaceTable<Variable>,
    specialization_constants: InterfaceTable<Variable>,
    builtins: InterfaceTable<Variable>,
    /// The names that a target reserves, and what the output has in their place.
    renamed: HashMap<String, String>,
    /// What a GLSL target makes of each Vulkan set and binding.
    gl_resources: HashMap<(u32, u32), GlResource>,
    declarations: DeclarationCollector,
    sampler_uses: SamplerUses,
    #[cfg(feature = "wgsl")]
    uses: super::wgpu::ResourceUses,
}

/// Why a declaration could not be added.
enum ReflectError {
    Conflict(Conflict),
    TooLarge(TooLarge),
}

/// The stage whose declarations are being added.
struct StageContext<'a> {
    options: &'a Options,
    shader: &'a Shader,
    describer: Describer<'a>,
    /// The stage ahead of it in the program.
    previous: Option<Stage>,
}

impl Reflector {
    /// Adds the linked stages of one variant and device configuration, and the numeric macros of their units.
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
        self.sampler_uses.add(program, context.names, options);
        let mut errors = Vec::new();
        let mut previous = None;
        for shader in program {
            #[cfg(feature = "wgsl")]
            if options.targets.contains(&crate::options::Target::Wgpu) {
                self.uses.add(shader, context.names);
            }
            let describer = Describer::new(shader, context.names);
            self.add_stage(&mut StageContext { options, shader, describer, previous }, &mut errors);
            previous = Some(shader.language.stage);
        }
        if options.linkage.is_typed() {
            self.declarations.add_defines(defines, options);
        }
        errors.into_iter().for_each(|error| error.report(context));
    }

    fn add_stage(&mut self, current: &mut StageContext, errors: &mut Vec<ReflectError>) {
        let shader = current.shader;
        self.add_stage_info(describe::stage_info(shader));
        for item in &shader.items {
            let added = match *item {
                Item::Variable(id) => self.add_global(current, &shader.variables[id]),
                Item::Struct(id) => self.add_struct(current, id),
                Item::Prototype(_) | Item::Function(_) => continue,
            };
            errors.extend(added.err());
        }
        for constant in describe::local_size_constants(shader) {
            errors.extend(self.add_specialization_constant(current, constant).err());
        }
        for id in shader.variables.ids() {
            let variable = &shader.variables[id];
            if matches!(variable.origin, Origin::Builtin(_)) && variable.usage.used().is_some() {
                errors.extend(self.add_builtin(current, variable).err());
            }
        }
    }

    /// Adds a stage. If another variant has added it, only what the two agree on is kept.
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

    fn add_global(&mut self, current: &mut StageContext, variable: &ir::Variable) -> Result<(), ReflectError> {
        if variable.origin != Origin::Global {
            return Ok(());
        }
        match (variable.qualifiers.storage, current.shader.block(variable.ty)) {
            (Storage::Uniform | Storage::Buffer, Some(id)) => {
                let block = current.describer.block(id, variable)?;
                self.add_block(current, block)
            }
            (storage, _) if storage.is_ray_data() => self.add_ray_data(current, variable),
            // Neither has a descriptor that reflection could describe.
            (Storage::Uniform, None) if variable.qualifiers.layout.is_unbound() => Ok(()),
            (_, None) if matches!(current.shader.base_type(variable.ty), ir::Type::Spirv(_)) => Ok(()),
            (Storage::Uniform, None) => self.add_uniform(current, variable),
            (Storage::In | Storage::Out | Storage::InOut, _) => self.add_input_or_output(current, variable),
            (Storage::Const, _) if variable.qualifiers.layout.has(LayoutKey::ConstantId) => {
                let constant = current.describer.variable(variable)?;
                self.add_specialization_constant(current, constant)
            }
            (Storage::Const, _) if current.is_module() && variable.constancy == ir::Constancy::Fixed => {
                self.declarations.add_constant(current.describer.variable(variable)?);
                Ok(())
            }
            _ => Ok(()),
        }
    }

    fn add_struct(&mut self, current: &mut StageContext, id: ir::StructId) -> Result<(), ReflectError> {
        match &current.shader.structs[id].kind {
            StructKind::Reference(qualifiers) => {
                let block = current.describer.reference(id, qualifiers)?;
                return self.add_block(current, block);
            }
            StructKind::Plain if current.is_module() => self.declarations.add_struct(current.describer.structure(id)?),
            _ => {}
        }
        Ok(())
    }

    fn add_block(&mut self, current: &StageContext, mut block: Entry<Block>) -> Result<(), ReflectError> {
        let Block { kind, ref name, set, binding, .. } = block.info;
        let descriptor = current
            .descriptor(set, binding)
            .filter(|_| !matches!(kind, BlockKind::Reference | BlockKind::ShaderRecord));
        let key = if kind == BlockKind::PushConstant {
            EntryKey::PushConstants
        } else if let Some(Descriptor { set, binding, .. }) = descriptor {
            EntryKey::Descriptor(set, binding)
        } else {
            EntryKey::Block(kind, name.clone())
        };
        if matches!(kind, BlockKind::Uniform | BlockKind::Storage) {
            block.info.unit = binding.filter(|_| descriptor.is_none());
            block.info.descriptor = descriptor;
        }
        Ok(self.blocks.add(key, block, current.policy(ConflictPolicy::Refuse))?)
    }

    fn add_uniform(&mut self, current: &mut StageContext, variable: &ir::Variable) -> Result<(), ReflectError> {
        let is_handle = |ty: ir::Type| ty.is_opaque() || matches!(ty, ir::Type::Subroutine(_));
        let mut uniform = current.describer.variable(variable)?;
        if assign::has_descriptor_target(current.options) && !current.shader.type_contains(variable.ty, &is_handle) {
            uniform = current.describer.gathered(variable)?;
        }
        let info = &mut uniform.info;
        info.descriptor = current.descriptor(info.set, info.binding);
        info.unit = info.binding.filter(|_| info.descriptor.is_none());
        let (key, policy) = match info.descriptor {
            Some(Descriptor { set, binding, .. }) => {
                (EntryKey::Descriptor(set, binding), ConflictPolicy::RefuseBetweenVariants)
            }
            // Each stage has subroutines of its own.
            None if info.ty == Type::Subroutine => {
                (EntryKey::Varying(info.name.clone(), Some(current.stage())), ConflictPolicy::Allow)
            }
            None => (EntryKey::Name(info.name.clone()), ConflictPolicy::Refuse),
        };
        Ok(self.uniforms.add(key, uniform, current.policy(policy))?)
    }

    fn add_input_or_output(&mut self, current: &mut StageContext, variable: &ir::Variable) -> Result<(), ReflectError> {
        let mut entry = current.describer.variable(variable)?;
        let (info, stage) = (&mut entry.info, current.stage());
        let (name, is_input) = (info.name.clone(), variable.qualifiers.storage == Storage::In);
        // The members of a redeclared `gl_PerVertex` are listed as built-ins.
        if name.starts_with("gl_") {
            return Ok(());
        }
        let (list, key, policy) = match (stage, is_input) {
            (Stage::Vertex, true) => (&mut self.attributes, EntryKey::Name(name), ConflictPolicy::Refuse),
            (Stage::Fragment, false) => (&mut self.outputs, EntryKey::Name(name), ConflictPolicy::Allow),
            (_, true) => {
                info.input_of = Some(stage);
                (&mut self.varyings, EntryKey::Varying(name, current.previous), ConflictPolicy::Allow)
            }
            (_, false) => {
                info.output_of = Some(stage);
                info.invariant |= current.shader.is_all_invariant();
                (&mut self.varyings, EntryKey::Varying(name, Some(stage)), ConflictPolicy::Allow)
            }
        };
        Ok(list.add(key, entry, current.policy(policy))?)
    }

    fn add_ray_data(&mut self, current: &mut StageContext, variable: &ir::Variable) -> Result<(), ReflectError> {
        let (mut entry, stage) = (current.describer.variable(variable)?, current.stage());
        let (list, is_received) = match variable.qualifiers.storage {
            Storage::Payload => (&mut self.payloads, false),
            Storage::PayloadIn => (&mut self.payloads, true),
            Storage::CallableData => (&mut self.callable_data, false),
            Storage::CallableDataIn => (&mut self.callable_data, true),
            _ => (&mut self.hit_attributes, stage != Stage::Intersection),
        };
        let info = &mut entry.info;
        *if is_received { &mut info.input_of } else { &mut info.output_of } = Some(stage);
        // Two shaders of one stage may give one name to different things.
        let identity = format!("{} {} {:?} {is_received}", info.type_name, info.name, info.declared_location);
        Ok(list.add(EntryKey::Varying(identity, Some(stage)), entry, ConflictPolicy::Allow)?)
    }

    fn add_specialization_constant(
        &mut self,
        current: &StageContext,
        constant: Entry<Variable>,
    ) -> Result<(), ReflectError> {
        let key = EntryKey::ConstantId(constant.info.constant_id.unwrap_or(0));
        Ok(self.specialization_constants.add(key, constant, current.policy(ConflictPolicy::RefuseBetweenVariants))?)
    }

    fn add_builtin(&mut self, current: &mut StageContext, variable: &ir::Variable) -> Result<(), ReflectError> {
        let mut entry = current.describer.variable(variable)?;
        entry.info.invariant |= variable.qualifiers.storage == Storage::Out && current.shader.is_all_invariant();
        // The checker has a default for each `gl_Max*`, but the real value depends on the device.
        entry.info.initializer.clear();
        Ok(self.builtins.add(EntryKey::Name(entry.info.name.clone()), entry, ConflictPolicy::Allow)?)
    }

    /// Lets the entries outlive the tokens of `context`.
    pub fn fix_places(&mut self, context: &mut Context, rank: ListRank) {
        let fix = &mut |place: &mut Place| place.fix(context, rank);
        let Reflector { attributes, varyings, outputs, uniforms, specialization_constants, builtins, .. } = self;
        let rays = [&mut self.payloads, &mut self.hit_attributes, &mut self.callable_data];
        for list in
            [attributes, varyings, outputs, uniforms, specialization_constants, builtins].into_iter().chain(rays)
        {
            list.entries.iter_mut().for_each(|entry| entry.visit_places(fix));
        }
        self.blocks.entries.iter_mut().for_each(|entry| entry.visit_places(fix));
        self.declarations.entries().for_each(|entry| entry.visit_places(fix));
    }

    /// The tables of what several programs declare, matched by name.
    pub fn share(
        context: &mut Context,
        parts: &[&Reflector],
        names: &OutputNames,
    ) -> Outcome<(Reflection, Declarations)> {
        context.step(|context| {
            let mut shared = Reflector::default();
            for part in parts {
                shared.absorb(part).into_iter().for_each(|conflict| ReflectError::Conflict(conflict).report(context));
            }
            let runs = shared.unit_runs();
            let clashes = parts.iter().filter_map(|part| unit_clash(&part.unit_runs(), &runs));
            clashes.for_each(|clash| ReflectError::Conflict(clash).report(context));
            shared.into_tables(context, names, None)
        })
    }

    fn unit_runs(&self) -> Vec<UnitRun<'_>> {
        UnitRun::list(&self.blocks.entries, &self.uniforms.entries)
    }

    fn absorb(&mut self, other: &Reflector) -> Vec<Conflict> {
        let (by_name, mut conflicts) = (|entry: &Entry<Variable>| EntryKey::Name(entry.info.name.clone()), Vec::new());
        for entry in &other.attributes.entries {
            conflicts.extend(self.attributes.add(by_name(entry), entry.clone(), ConflictPolicy::Refuse).err());
        }
        for entry in &other.blocks.entries {
            let key = EntryKey::Name(entry.info.name.clone());
            conflicts.extend(self.blocks.add(key, entry.clone(), ConflictPolicy::Refuse).err());
        }
        for entry in &other.uniforms.entries {
            // Each program has its own values of the others.
            let is_bound = assign::count_images(&entry.clone().into_variable(&str::to_owned), |_| true) > 0;
            let policy = if is_bound { ConflictPolicy::Refuse } else { ConflictPolicy::Allow };
            // One that its program gathers into a block stays apart, or that block might get no binding.
            let key =
                if entry.offset().is_some() { EntryKey::Gathered(entry.info.name.clone()) } else { by_name(entry) };
            conflicts.extend(self.uniforms.add(key, entry.clone(), policy).err());
        }
        self.renamed.extend(other.renamed.clone());
        self.declarations.absorb(&other.declarations);
        self.sampler_uses.absorb(&other.sampler_uses);
        conflicts
    }

    /// Assigns the locations and bindings that are not declared, or takes them from `shared`.
    pub fn finish(
        self,
        context: &mut Context,
        names: &OutputNames,
        shared: Option<&Reflection>,
    ) -> Outcome<(Reflection, Declarations)> {
        context.step(|context| self.into_tables(context, names, shared))
    }

    fn into_tables(
        mut self,
        context: &mut Context,
        names: &OutputNames,
        shared: Option<&Reflection>,
    ) -> (Reflection, Declarations) {
        if shared.is_none() {
            assign::attribute_locations(context, &mut self.attributes.entries);
        }
        let mut declarations = self.declarations.finish(context);
        if context.options.linkage.is_typed() {
            self.blocks.entries.iter().for_each(|block| check_size(context, block));
            declarations.read_docs(context, &self.blocks.entries);
            for list in [&self.attributes, &self.uniforms, &self.specialization_constants] {
                declarations.read_docs(context, &list.entries);
            }
        }
        let output_name = |name: &str| names.path(self.renamed.get(name).map_or(name, String::as_str));
        let variables = |list: InterfaceTable<Variable>, output_name: &dyn Fn(&str) -> String| {
            list.entries.into_iter().map(|entry| entry.into_variable(output_name)).collect()
        };
        let mut reflection = Reflection {
            stages: self.stages,
            attributes: variables(self.attributes, &output_name),
            varyings: variables(self.varyings, &output_name),
            outputs: variables(self.outputs, &output_name),
            uniforms: variables(self.uniforms, &output_name),
            blocks: self.blocks.entries.into_iter().map(|entry| entry.into_block(&output_name)).collect(),
            specialization_constants: variables(self.specialization_constants, &output_name),
            payloads: variables(self.payloads, &output_name),
            hit_attributes: variables(self.hit_attributes, &output_name),
            callable_data: variables(self.callable_data, &output_name),
            builtins: variables(self.builtins, &|name| name.into()),
            ..Reflection::default()
        };
        let use_gl_resource = |descriptor: &Option<Descriptor>, unit: &mut Option<u32>, name: &mut String| {
            if let Some(Descriptor { set, binding, .. }) = *descriptor
                && let Some(resource) = self.gl_resources.get(&(set, binding))
            {
                (*unit, *name) = (Some(resource.unit), names.path(&resource.name));
            }
        };
        for block in &mut reflection.blocks {
            use_gl_resource(&block.descriptor, &mut block.unit, &mut block.output_name);
        }
        for uniform in &mut reflection.uniforms {
            use_gl_resource(&uniform.descriptor, &mut uniform.unit, &mut uniform.output_name);
        }
        assign::complete(&mut reflection, context.options);
        self.sampler_uses.share_units(&mut reflection.uniforms, context.options);
        if let Some(shared) = shared {
            adopt(&mut reflection, shared, context.options.api, &output_name);
        }
        #[cfg(feature = "wgsl")]
        if context.options.targets.contains(&crate::options::Target::Wgpu) {
            declarations.sampled_with = self.uses.apply(&mut reflection);
        }
        (reflection, declarations)
    }
}

/// Refuses a block so large that its size and offsets may have saturated.
fn check_size(context: &mut Context, block: &Entry<Block>) {
    if block.info.size > i32::MAX as u32 {
        let message = format!("`{}` is larger than 2 GiB, which is too much for a Rust struct", block.info.name);
        block
            .place
            .report(context, INTERFACE_TOO_LARGE, message)
            .help("leave the length of its last array to run time");
    }
}

impl StageContext<'_> {
    fn stage(&self) -> Stage {
        self.shader.language.stage
    }

    fn is_module(&self) -> bool {
        self.options.linkage.is_typed()
    }

    /// Conflicts are errors only in a module, whose Rust types must fit every declaration.
    fn policy(&self, in_module: ConflictPolicy) -> ConflictPolicy {
        if self.is_module() { in_module } else { ConflictPolicy::Allow }
    }

    /// Where Vulkan GLSL puts a resource with these qualifiers.
    fn descriptor(&self, set: Option<u32>, binding: Option<u32>) -> Option<Descriptor> {
        let descriptor = Descriptor { set: set.unwrap_or(0), binding: binding.unwrap_or(0), ..Descriptor::default() };
        (self.options.api == Api::Vulkan).then_some(descriptor)
    }
}

impl From<Conflict> for ReflectError {
    fn from(conflict: Conflict) -> ReflectError {
        ReflectError::Conflict(conflict)
    }
}

impl From<TooLarge> for ReflectError {
    fn from(error: TooLarge) -> ReflectError {
        ReflectError::TooLarge(error)
    }
}

impl ReflectError {
    fn report(self, context: &mut Context) {
        match self {
            ReflectError::Conflict(Conflict { message, first, second }) => {
                let (first, here) = (first.locate(context), second.locate(context));
                let diagnostic = second.report(context, INTERFACE_CONFLICT, message);
                if first != here {
                    diagnostic.label(first, "the other declaration");
                }
                diagnostic
                    .note("a module has one Rust type for it, which must be true of every stage, variant and program");
                diagnostic
                    .help("declare it alike in each or rename it; a block may end in members that only some have");
            }
            ReflectError::TooLarge(TooLarge(span)) => {
                let message = format!("this has more than {} members, with nested ones", limits::REFLECTED_MEMBERS);
                context.report(INTERFACE_TOO_LARGE, span, message);
            }
        }
    }
}
