//! A module's shader modules and layouts on one device.

use alloc::borrow::Cow;
use alloc::vec::Vec;
use core::marker::PhantomData;

use super::bind_group::BindGroupBuilder;
use super::layout::{immediate_size, layout_entries};
use crate::reflect::Stage;
use crate::{Module, Target, descriptors};

/// The stages of the module `M` on a device, with the layouts of its resources.
#[derive(Debug)]
pub struct Program<M> {
    device: wgpu::Device,
    stages: Vec<(Stage, wgpu::ShaderModule)>,
    entries: Vec<Vec<wgpu::BindGroupLayoutEntry>>,
    group_layouts: Vec<wgpu::BindGroupLayout>,
    layout: wgpu::PipelineLayout,
    module: PhantomData<fn() -> M>,
}

impl<M: Module> Program<M> {
    /// The default variant, with the layouts of [`layout_entries`]. A module with no `wgpu` target is a compile error.
    pub fn new(device: &wgpu::Device) -> Self {
        Self::with(device, M::Variant::default(), layout_entries(M::REFLECTION))
    }

    /// Any variant, with the entries of each group. Start from [`layout_entries`], and change what the shader cannot
    /// say: a dynamic offset, or a texture that is not filterable.
    pub fn with(device: &wgpu::Device, variant: M::Variant, entries: Vec<Vec<wgpu::BindGroupLayoutEntry>>) -> Self {
        let index = const { descriptors::target_index::<M>(Target::Wgpu).expect("the module needs `target = wgpu`") };
        let (code, label) = (&M::code(variant)[index], Some(core::any::type_name::<M>()));
        let stages = Stage::ALL.iter().filter_map(|&stage| {
            let source = wgpu::ShaderSource::SpirV(Cow::Borrowed(code.spirv(stage)?));
            Some((stage, device.create_shader_module(wgpu::ShaderModuleDescriptor { label, source })))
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
            module: PhantomData,
        }
    }

    /// The shader module of one stage, whose entry point is `main`.
    ///
    /// # Panics
    /// If the module has no such stage.
    #[track_caller]
    pub fn shader_module(&self, stage: Stage) -> &wgpu::ShaderModule {
        match self.stages.iter().find(|(candidate, _)| *candidate == stage) {
            Some((_, module)) => module,
            None => panic!("`{}` has no {stage:?} stage", core::any::type_name::<M>()),
        }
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
        let module = self.shader_module(Stage::Vertex);
        wgpu::VertexState { module, entry_point: None, compilation_options: Default::default(), buffers }
    }

    /// The fragment stage of a pipeline.
    #[track_caller]
    pub fn fragment_state<'a>(&'a self, targets: &'a [Option<wgpu::ColorTargetState>]) -> wgpu::FragmentState<'a> {
        let module = self.shader_module(Stage::Fragment);
        wgpu::FragmentState { module, entry_point: None, compilation_options: Default::default(), targets }
    }

    /// The pipeline of a compute module.
    #[track_caller]
    pub fn compute_pipeline(&self) -> wgpu::ComputePipeline {
        self.device.create_compute_pipeline(&wgpu::ComputePipelineDescriptor {
            label: Some(core::any::type_name::<M>()),
            layout: Some(&self.layout),
            module: self.shader_module(Stage::Compute),
            entry_point: None,
            compilation_options: Default::default(),
            cache: None,
        })
    }

    /// How many work groups it takes to run at least these many invocations along each axis. It is a compile error
    /// unless the module is a compute shader whose variants have one size of work group.
    pub fn work_groups(&self, invocations: [u32; 3]) -> [u32; 3] {
        let size = const {
            let stage = M::REFLECTION.stage(Stage::Compute).expect("the module has no compute stage");
            stage.work_group_size.expect("the module's variants differ in the size of a work group")
        };
        core::array::from_fn(|axis| invocations[axis].div_ceil(size[axis]))
    }

    /// Starts the bind group with this number, which is the shader's `set`. OpenGL GLSL has only group 0.
    pub fn bind_group(&self, group: u32) -> BindGroupBuilder<'_, M> {
        let index = group as usize;
        let layout = self.group_layouts.get(index).map(|layout| (layout, self.entries[index].as_slice()));
        BindGroupBuilder::new(&self.device, group, layout)
    }
}
