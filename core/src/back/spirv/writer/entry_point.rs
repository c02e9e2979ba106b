//! The entry point: its execution modes, and the initialization of the globals at the start of `main`.
//!
//! ```glsl
//! layout(local_size_x = 64) in;
//! // becomes
//! OpEntryPoint GLCompute %main "main"
//! OpExecutionMode %main LocalSize 64 1 1
//! ```

use spirv::{BuiltIn, Capability, Decoration, ExecutionMode, ExecutionModel, Op};

use super::variable_storage::VariableStorage;
use super::{BufferModel, Writer};
use crate::back::spirv::module::{EntryPoint, Id, Need, Operand, operands};
use crate::ir::*;
use crate::language::builtins::BuiltinVariable;
use crate::language::{Extension, Stage};

/// The execution model of each stage, and the capability that it needs.
const MODELS: [(Stage, ExecutionModel, Capability); Stage::ALL.len()] = [
    (Stage::Vertex, ExecutionModel::Vertex, Capability::Shader),
    (Stage::TessControl, ExecutionModel::TessellationControl, Capability::Tessellation),
    (Stage::TessEvaluation, ExecutionModel::TessellationEvaluation, Capability::Tessellation),
    (Stage::Geometry, ExecutionModel::Geometry, Capability::Geometry),
    (Stage::Fragment, ExecutionModel::Fragment, Capability::Shader),
    (Stage::Compute, ExecutionModel::GLCompute, Capability::Shader),
    (Stage::Task, ExecutionModel::TaskEXT, Capability::MeshShadingEXT),
    (Stage::Mesh, ExecutionModel::MeshEXT, Capability::MeshShadingEXT),
    (Stage::RayGeneration, ExecutionModel::RayGenerationKHR, Capability::RayTracingKHR),
    (Stage::Intersection, ExecutionModel::IntersectionKHR, Capability::RayTracingKHR),
    (Stage::AnyHit, ExecutionModel::AnyHitKHR, Capability::RayTracingKHR),
    (Stage::ClosestHit, ExecutionModel::ClosestHitKHR, Capability::RayTracingKHR),
    (Stage::Miss, ExecutionModel::MissKHR, Capability::RayTracingKHR),
    (Stage::Callable, ExecutionModel::CallableKHR, Capability::RayTracingKHR),
];

/// The execution mode `OpacityMicromapIdKHR`, which the crate `spirv` lacks. Its capability has the next number.
const OPACITY_MICROMAP_MODE: u32 = 6031;

/// The mode that a key of `layout(...) in;` or `layout(...) out;` stands for, and the capability that it needs.
fn execution_mode(key: LayoutKey, storage: Storage) -> Option<(ExecutionMode, Capability)> {
    use {Capability::*, ExecutionMode::*, LayoutKey as Key};
    let mode = match key {
        Key::Points if storage == Storage::In => InputPoints,
        Key::Points => OutputPoints,
        Key::Lines if storage == Storage::Out => OutputLinesEXT,
        Key::Triangles if storage == Storage::Out => OutputTrianglesEXT,
        Key::MaxPrimitives => OutputPrimitivesEXT,
        Key::Lines => InputLines,
        Key::LinesAdjacency => InputLinesAdjacency,
        Key::Triangles => Triangles,
        Key::TrianglesAdjacency => InputTrianglesAdjacency,
        Key::LineStrip => OutputLineStrip,
        Key::TriangleStrip => OutputTriangleStrip,
        Key::Quads => Quads,
        Key::Isolines => Isolines,
        Key::EqualSpacing => SpacingEqual,
        Key::FractionalEvenSpacing => SpacingFractionalEven,
        Key::FractionalOddSpacing => SpacingFractionalOdd,
        Key::Cw => VertexOrderCw,
        Key::Ccw => VertexOrderCcw,
        Key::PointMode => PointMode,
        Key::Vertices | Key::MaxVertices => OutputVertices,
        Key::Invocations => Invocations,
        Key::EarlyFragmentTests => EarlyFragmentTests,
        Key::DepthGreater => DepthGreater,
        Key::DepthLess => DepthLess,
        Key::DepthUnchanged => DepthUnchanged,
        Key::PostDepthCoverage => return Some((PostDepthCoverage, SampleMaskPostDepthCoverage)),
        Key::PixelInterlockOrdered => return Some((PixelInterlockOrderedEXT, FragmentShaderPixelInterlockEXT)),
        Key::PixelInterlockUnordered => return Some((PixelInterlockUnorderedEXT, FragmentShaderPixelInterlockEXT)),
        Key::SampleInterlockOrdered => return Some((SampleInterlockOrderedEXT, FragmentShaderSampleInterlockEXT)),
        Key::SampleInterlockUnordered => return Some((SampleInterlockUnorderedEXT, FragmentShaderSampleInterlockEXT)),
        Key::FullQuads => return Some((RequireFullQuadsKHR, QuadControlKHR)),
        Key::QuadDerivatives => return Some((QuadDerivativesKHR, QuadControlKHR)),
        Key::NonCoherentColorRead => return Some((NonCoherentColorAttachmentReadEXT, TileImageColorReadAccessEXT)),
        Key::NonCoherentDepthRead => return Some((NonCoherentDepthAttachmentReadEXT, TileImageDepthReadAccessEXT)),
        Key::NonCoherentStencilRead => {
            return Some((NonCoherentStencilAttachmentReadEXT, TileImageStencilReadAccessEXT));
        }
        Key::DerivativeGroupQuads | Key::DerivativeGroupQuadsNV => {
            return Some((DerivativeGroupQuadsKHR, ComputeDerivativeGroupQuadsKHR));
        }
        Key::DerivativeGroupLinear | Key::DerivativeGroupLinearNV => {
            return Some((DerivativeGroupLinearKHR, ComputeDerivativeGroupLinearKHR));
        }
        _ => return None,
    };
    Some((mode, Shader))
}

impl Writer<'_> {
    /// Writes `main` and all that it reaches.
    pub(super) fn entry_point(&mut self, main: FunctionId) -> EntryPoint {
        let language = &self.shader.language;
        let &(_, model, capability) = MODELS.iter().find(|row| row.0 == language.stage).expect("every stage has a row");
        self.module.span = self.shader.functions[main].span;
        self.main = self.function(main, std::iter::empty());
        self.module.require(self.main, Capability::Shader);
        self.module.require(self.main, capability);
        if self.buffer_model == BufferModel::MemoryModel {
            self.module.require(self.main, Capability::VulkanMemoryModel);
        }
        self.write_modes();
        while let Some((function, id)) = self.unwritten.pop() {
            self.define(function, id);
        }
        self.decorate_transform_feedback();
        EntryPoint {
            model,
            function: self.main,
            debug_info: self.has_debug_info().then_some(language.version.number.into()),
        }
    }

    pub(super) fn add_mode(&mut self, mode: ExecutionMode, values: &[u32]) {
        let mut operands = vec![Operand::Id(self.main), Operand::Literal(mode as u32)];
        operands.extend(values.iter().copied().map(Operand::Literal));
        self.module.global(Op::ExecutionMode, Id::NONE, &operands);
    }

    /// Adds the mode that `key` stands for, if any.
    pub(super) fn add_layout_mode(&mut self, key: LayoutKey, value: u32, storage: Storage) {
        if let Some((mode, capability)) = execution_mode(key, storage) {
            let values: &[u32] = if key.group() == LayoutGroup::Valued { &[value] } else { &[] };
            self.add_mode(mode, values);
            self.module.require(self.main, capability);
        }
    }

    fn write_modes(&mut self) {
        let (modes, language) = (&self.shader.modes, &self.shader.language);
        let input = &modes.input;
        for (layout, storage) in [(input, Storage::In), (&modes.output, Storage::Out)] {
            layout.entries().iter().for_each(|&(key, value)| self.add_layout_mode(key, value, storage));
        }
        // SPIR-V has no defaults, so GLSL's are spelled out (GLSL 4.60, section 4.4.1).
        match language.stage {
            Stage::TessEvaluation => {
                if input.choice(LayoutGroup::Spacing).is_none() {
                    self.add_mode(ExecutionMode::SpacingEqual, &[]);
                }
                if input.choice(LayoutGroup::Winding).is_none() {
                    self.add_mode(ExecutionMode::VertexOrderCcw, &[]);
                }
            }
            Stage::Geometry => {
                self.add_mode(ExecutionMode::Invocations, &[input.get(LayoutKey::Invocations).unwrap_or(1)])
            }
            // Vulkan allows no other origin (VUID-StandaloneSpirv-OriginLowerLeft-04653).
            Stage::Fragment => self.add_mode(ExecutionMode::OriginUpperLeft, &[]),
            stage if stage.has_work_groups() => {
                self.add_mode(ExecutionMode::LocalSize, &LayoutKey::LOCAL_SIZES.map(|key| input.get(key).unwrap_or(1)))
            }
            _ => {}
        }
        // The ARB extension implies early fragment tests, where the EXT one has the shader ask for them.
        if input.has(LayoutKey::PostDepthCoverage) && language.has(Extension::ARB_post_depth_coverage) {
            self.add_mode(ExecutionMode::EarlyFragmentTests, &[]);
        }
        if modes.subgroup_uniform_control_flow {
            self.add_mode(ExecutionMode::SubgroupUniformControlFlowKHR, &[]);
            self.module.require(self.main, Need::Extension("SPV_KHR_subgroup_uniform_control_flow"));
            self.module.require(self.main, Need::Version(3));
        }
        // Two extensions have the same modes and capabilities for these.
        match input.choice(LayoutGroup::Derivatives) {
            Some(LayoutKey::DerivativeGroupQuads | LayoutKey::DerivativeGroupLinear) => {
                self.require_always(Need::Extension("SPV_KHR_compute_shader_derivatives"))
            }
            Some(_) => self.require_always(Need::Extension("SPV_NV_compute_shader_derivatives")),
            None => {}
        }
        if modes.maximally_reconverges {
            self.add_mode(ExecutionMode::MaximallyReconvergesKHR, &[]);
            self.require_always(Need::Extension("SPV_KHR_maximal_reconvergence"));
        }
        if language.has(Extension::EXT_shader_64bit_indexing) && self.shader.has_pragma("shader_64bit_indexing") {
            self.add_mode(ExecutionMode::Shader64BitIndexingEXT, &[]);
            self.require_always(Capability::Shader64BitIndexingEXT);
        }
        if modes.primitive_culling {
            self.allow_primitive_culling();
        }
    }

    fn allow_primitive_culling(&mut self) {
        self.require_always(Capability::RayTraversalPrimitiveCullingKHR);
        if !self.shader.language.stage.traces_rays() {
            self.require_always(Capability::RayQueryKHR);
        }
    }

    /// Gives the pipeline the value of `gl_EnableOpacityMicromapEXT`, which is the variable `id`.
    fn add_micromap_mode(&mut self, id: VariableId) {
        let value = if self.variables[id.index()].is_none() { self.global(id) } else { self.variables[id.index()] };
        self.module.annotate(Op::ExecutionModeId, operands![self.main, OPACITY_MICROMAP_MODE, value]);
        self.module.require_raw(self.main, (OPACITY_MICROMAP_MODE + 1, "SPV_KHR_opacity_micromap"));
        self.require_always(Need::Version(4));
    }

    /// The `WorkgroupSize` constant, which overrides `LocalSize`, if the shader has `local_size_x_id` or its like.
    fn specialized_work_group(&mut self) -> Option<Id> {
        let modes = &self.shader.modes;
        let &(_, span) = modes.spans.iter().find(|(key, _)| LayoutKey::LOCAL_SIZE_IDS.contains(key))?;
        self.module.span = span;
        let sizes = [0, 1, 2].map(|axis| {
            let default = self.uint(modes.input.get(LayoutKey::LOCAL_SIZES[axis]).unwrap_or(1));
            modes
                .input
                .get(LayoutKey::LOCAL_SIZE_IDS[axis])
                .map_or(default, |id| self.specialization_constant(default, id))
        });
        let ty = self.ty(Type::Vector(Scalar::Uint, 3));
        let size =
            self.module.global(Op::SpecConstantComposite, ty, operands![sizes[0], sizes[1], sizes[2], Operand::Tag(0)]);
        self.module.decorate(size, None, Decoration::BuiltIn, Some(BuiltIn::WorkgroupSize as u32));
        self.module.keep(size);
        Some(size)
    }

    /// Runs at the start of `main`: initializes the globals, and declares those that must exist even if unused.
    pub(super) fn initialize_globals(&mut self) {
        let (shader, work_group) = (self.shader, self.specialized_work_group());
        for id in shader.variables.ids() {
            let variable = &shader.variables[id];
            let Origin::Builtin(builtin) = variable.origin else { continue };
            self.module.span = variable.span;
            if variable.qualifiers.layout.has(LayoutKey::ConstantId) {
                self.initialize_global(id);
            }
            match (builtin, work_group) {
                (BuiltinVariable::EnableOpacityMicromapEXT, _) => self.add_micromap_mode(id),
                (BuiltinVariable::RayFlagsSkipTrianglesEXT | BuiltinVariable::RayFlagsSkipAABBEXT, _) => {
                    self.allow_primitive_culling()
                }
                (BuiltinVariable::RayFlagsForceOpacityMicromap2StateEXT, _) => {
                    let capability = Capability::RayTracingOpacityMicromapEXT as u32;
                    self.module.require_raw(self.main, (capability, "SPV_EXT_opacity_micromap"));
                    self.require_always(Need::Version(4));
                }
                (BuiltinVariable::WorkGroupSize, Some(size)) => self.bind_constant(id, size),
                // Any static use of these turns on sample shading (GLSL 4.60, section 7.1.5), so they stay even if the
                // optimizer has removed that use.
                (BuiltinVariable::SampleID | BuiltinVariable::SamplePosition, _) if variable.usage.used().is_some() => {
                    self.keep_declared(id)
                }
                (BuiltinVariable::FragDepth | BuiltinVariable::FragDepthEXT, _)
                    if self.storage_of(id) != VariableStorage::Unused =>
                {
                    self.add_mode(ExecutionMode::DepthReplacing, &[]);
                    for &(key, value) in variable.qualifiers.layout.entries() {
                        self.add_layout_mode(key, value, Storage::Out);
                    }
                }
                (BuiltinVariable::FragStencilRefARB | BuiltinVariable::FragStencilRefAMD, _)
                    if self.storage_of(id) != VariableStorage::Unused =>
                {
                    self.add_mode(ExecutionMode::StencilRefReplacingEXT, &[]);
                    self.keep_declared(id);
                }
                _ => {}
            }
            if self.storage_of(id) == VariableStorage::Ssa {
                self.defer_output(id);
            }
        }
        for id in shader.globals().filter(|&id| shader.variables[id].origin == Origin::Global) {
            self.module.span = shader.variables[id].span;
            self.initialize_global(id);
        }
    }

    fn initialize_global(&mut self, id: VariableId) {
        let variable = &self.shader.variables[id];
        let qualifiers = &variable.qualifiers;
        match (qualifiers.storage, qualifiers.layout.get(LayoutKey::ConstantId), variable.value) {
            (Storage::Const, Some(constant_id), Some(numbers)) => {
                let default = self.constant(variable.ty, &mut &self.shader.numbers[numbers]);
                let constant = self.specialization_constant(default, constant_id);
                self.name(constant, None, variable.name);
                self.bind_constant(id, constant);
            }
            (Storage::Plain | Storage::Const, ..) if self.storage_of(id) != VariableStorage::Constant => {
                match self.initial_value(id) {
                    Some(value) if variable.constancy == Constancy::Pipeline && self.module.is_global(value) => {
                        self.bind_constant(id, value)
                    }
                    value => self.initialize(id, value),
                }
            }
            (Storage::Out, ..) if self.storage_of(id) == VariableStorage::Ssa => self.defer_output(id),
            // The next stage may read an output that this one never writes.
            (Storage::Out, ..) if !self.is_per_vertex_block(variable) => self.keep_declared(id),
            // A `sample` input turns on sample shading too.
            (Storage::In, ..) if qualifiers.flags.intersects(Flags::SAMPLE) && variable.usage.used().is_some() => {
                self.keep_declared(id)
            }
            _ => {}
        }
    }

    /// Whether `variable` is the redeclaration of `gl_PerVertex`, whose members are variables of their own.
    fn is_per_vertex_block(&self, variable: &Variable) -> bool {
        self.shader.block(variable.ty).is_some_and(|block| self.shader.structs[block].is_builtin(self.context.names))
    }

    /// Makes each use of the variable `id` stand for `constant`.
    fn bind_constant(&mut self, id: VariableId, constant: Id) {
        (self.variable_storage[id.index()], self.variables[id.index()]) = (VariableStorage::Constant, constant);
    }

    /// Declares a variable whether or not the code uses it.
    fn keep_declared(&mut self, id: VariableId) {
        let pointer = self.global(id);
        self.module.keep(pointer);
    }

    /// Keeps an output in SSA form, to be stored when `main` returns.
    fn defer_output(&mut self, id: VariableId) {
        let pointer = self.global(id);
        self.initialize(id, None);
        self.frame.results.push((id, pointer));
    }
}
