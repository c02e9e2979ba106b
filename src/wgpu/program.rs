//! A module's shader modules and layouts on one device.

use alloc::borrow::Cow;
use alloc::vec::Vec;

use super::bind_group::BindGroupBuilder;
use super::layout::{features, immediate_size, layout_entries};
use super::specialization;
use crate::reflect::Stage;
use crate::{Block, Module, Target, descriptors};

/// The stages of the module `M` on a device, with the layouts of its resources.
pub struct Program<M> {
    device: wgpu::Device,
    stages: Vec<StageModule>,
    entries: Vec<Vec<wgpu::BindGroupLayoutEntry>>,
    group_layouts: Vec<wgpu::BindGroupLayout>,
    layout: wgpu::PipelineLayout,
    #[cfg_attr(not(feature = "reload"), expect(dead_code))]
    variant_index: usize,
    module: core::marker::PhantomData<fn() -> M>,
}

#[derive(Debug)]
struct StageModule {
    stage: Stage,
    module: wgpu::ShaderModule,
    /// The values of its specialization constants, by their ids.
    constants: Vec<(&'static str, f64)>,
}

impl<M> core::fmt::Debug for Program<M> {
    fn fmt(&self, f: &mut core::fmt::Formatter) -> core::fmt::Result {
        f.debug_struct("Program").field("stages", &self.stages).field("entries", &self.entries).finish_non_exhaustive()
    }
}

impl StageModule {
    fn options(&self) -> wgpu::PipelineCompilationOptions<'_> {
        wgpu::PipelineCompilationOptions { constants: &self.constants, ..Default::default() }
    }
}

fn create_module<M>(device: &wgpu::Device, text: &str) -> wgpu::ShaderModule {
    let (label, source) = (Some(core::any::type_name::<M>()), wgpu::ShaderSource::Wgsl(Cow::Borrowed(text)));
    device.create_shader_module(wgpu::ShaderModuleDescriptor { label, source })
}

impl<M: Module> Program<M> {
    /// The default variant, with the layouts of [`layout_entries`]. A module with no `wgpu` target is a compile error.
    ///
    /// # Panics
    /// If the device lacks one of the module's [`features`].
    #[track_caller]
    pub fn new(device: &wgpu::Device) -> Self {
        Self::with_variant(device, M::Variant::default())
    }

    /// The same for any variant. All variants have the same layouts, so their bind groups serve each other.
    #[track_caller]
    pub fn with_variant(device: &wgpu::Device, variant: M::Variant) -> Self {
        Self::with(device, variant, layout_entries(M::REFLECTION))
    }

    /// The same with entries of your own for each group, such as those of a layout that other pipelines share.
    #[track_caller]
    pub fn with(device: &wgpu::Device, variant: M::Variant, entries: Vec<Vec<wgpu::BindGroupLayoutEntry>>) -> Self {
        let index = const { descriptors::target_index::<M>(Target::Wgpu).expect("the module needs `target = wgpu`") };
        let (code, name) = (&M::code(variant)[index], core::any::type_name::<M>());
        let (missing, label) = (features(M::REFLECTION) - device.features(), Some(name));
        assert!(
            missing.is_empty(),
            "`{name}` needs {missing}: if the adapter has `glasswing::wgpu::features`, ask for them with the device"
        );
        let stages = Stage::ALL.iter().filter_map(|&stage| {
            Some(StageModule { stage, module: create_module::<M>(device, code.wgsl(stage)?), constants: Vec::new() })
        });
        let group_layout =
            |entries: &Vec<_>| device.create_bind_group_layout(&wgpu::BindGroupLayoutDescriptor { label, entries });
        let group_layouts: Vec<_> = entries.iter().map(group_layout).collect();
        let layout = device.create_pipeline_layout(&wgpu::PipelineLayoutDescriptor {
            label,
            bind_group_layouts: &group_layouts.iter().map(Some).collect::<Vec<_>>(),
            immediate_size: immediate_size(M::REFLECTION),
        });
        Program {
            device: device.clone(),
            stages: stages.collect(),
            entries,
            group_layouts,
            layout,
            variant_index: crate::VariantKey::index(variant),
            module: core::marker::PhantomData,
        }
    }

    /// Gives the specialization constants these values, in the pipelines that are made from now on.
    #[must_use]
    pub fn specialize<S: Block<Module = M>>(mut self, values: &S) -> Self {
        const { assert!(matches!(S::FIELDS, [first, ..] if first.constant_id.is_some()), "this is no `Specialization`") };
        for stage in &mut self.stages {
            stage.constants = specialization::constants(values, stage.stage);
        }
        self
    }

    /// Takes the code of an edit. Make the pipelines again afterwards; the bind groups stay good.
    ///
    /// An edit that needs another layout or another feature is an error, and changes nothing.
    #[cfg(feature = "reload")]
    pub fn reload(&mut self, update: &crate::reload::Update<M>) -> Result<(), crate::reload::Error> {
        super::reload::check(M::REFLECTION, update.reflection(), &self.entries, self.device.features())?;
        for stage in &mut self.stages {
            if let Some(text) =
                update.code_at(self.variant_index, Target::Wgpu, stage.stage).and_then(|code| code.wgsl())
            {
                stage.module = create_module::<M>(&self.device, text);
            }
        }
        Ok(())
    }

    #[track_caller]
    fn stage(&self, stage: Stage) -> &StageModule {
        match self.stages.iter().find(|candidate| candidate.stage == stage) {
            Some(found) => found,
            None => panic!("`{}` has no {stage:?} stage", core::any::type_name::<M>()),
        }
    }

    /// The shader module of one stage, whose entry point is `main`.
    ///
    /// # Panics
    /// If the module has no such stage.
    #[track_caller]
    pub fn shader_module(&self, stage: Stage) -> &wgpu::ShaderModule {
        &self.stage(stage).module
    }

    /// The layout of each bind group, by its number.
    pub fn bind_group_layouts(&self) -> &[wgpu::BindGroupLayout] {
        &self.group_layouts
    }

    /// The layout for a pipeline.
    pub fn pipeline_layout(&self) -> &wgpu::PipelineLayout {
        &self.layout
    }

    /// The vertex stage of a pipeline, with a [`vertex_layout`](super::vertex_layout) for each buffer.
    #[track_caller]
    pub fn vertex_state<'a>(&'a self, buffers: &'a [Option<wgpu::VertexBufferLayout<'a>>]) -> wgpu::VertexState<'a> {
        let stage = self.stage(Stage::Vertex);
        wgpu::VertexState { module: &stage.module, entry_point: None, compilation_options: stage.options(), buffers }
    }

    /// The fragment stage of a pipeline.
    #[track_caller]
    pub fn fragment_state<'a>(&'a self, targets: &'a [Option<wgpu::ColorTargetState>]) -> wgpu::FragmentState<'a> {
        let stage = self.stage(Stage::Fragment);
        wgpu::FragmentState { module: &stage.module, entry_point: None, compilation_options: stage.options(), targets }
    }

    /// The pipeline of a compute module.
    #[track_caller]
    pub fn compute_pipeline(&self) -> wgpu::ComputePipeline {
        self.device.create_compute_pipeline(&wgpu::ComputePipelineDescriptor {
            label: Some(core::any::type_name::<M>()),
            layout: Some(&self.layout),
            module: self.shader_module(Stage::Compute),
            entry_point: None,
            compilation_options: self.stage(Stage::Compute).options(),
            cache: None,
        })
    }

    /// How many work groups it takes to run at least these many invocations along each axis. It is a compile error
    /// unless the module is a compute shader whose variants have one size of work group.
    pub fn work_groups(&self, invocations: [u32; 3]) -> [u32; 3] {
        let default = const {
            let stage = M::REFLECTION.stage(Stage::Compute).expect("the module has no compute stage");
            stage.work_group_size.expect("the module's variants differ in the size of a work group")
        };
        let size = specialization::work_group_size(M::REFLECTION, default, &self.stage(Stage::Compute).constants);
        assert!(!size.contains(&0), "the work group has been specialized to the size {size:?}");
        core::array::from_fn(|axis| invocations[axis].div_ceil(size[axis]))
    }

    /// Starts the bind group with this number, which is the shader's `set`. OpenGL GLSL has only group 0.
    pub fn bind_group(&self, group: u32) -> BindGroupBuilder<'_, M> {
        let index = group as usize;
        let layout = self.group_layouts.get(index).map(|layout| (layout, self.entries[index].as_slice()));
        BindGroupBuilder::new(&self.device, group, layout)
    }
}
