//! Runs jobs on wgpu, over Mesa.

use wgpu::util::DeviceExt;
use wgpu::{BindingResource, BindingType, BufferBindingType, BufferUsages, TextureFormat, TextureUsages};

use super::job::{Job, Outcome, Resource};

/// A device with every stable feature of its adapter.
pub struct Wgpu {
    /// The device.
    pub device: wgpu::Device,
    /// Its queue.
    pub queue: wgpu::Queue,
}

enum Object {
    Buffer(wgpu::Buffer),
    View(wgpu::TextureView),
    Sampler(wgpu::Sampler),
}

impl Wgpu {
    /// Opens the first adapter of a back end.
    pub fn open(backends: wgpu::Backends) -> Wgpu {
        crate::references::load_mesa();
        let (flags, defaults) = (wgpu::InstanceFlags::empty(), wgpu::InstanceDescriptor::new_without_display_handle());
        let instance = wgpu::Instance::new(wgpu::InstanceDescriptor { backends, flags, ..defaults });
        let adapter = pollster::block_on(instance.request_adapter(&Default::default())).expect("this test needs Mesa");
        let (required_features, required_limits) =
            (adapter.features() - wgpu::Features::all_experimental_mask(), adapter.limits());
        let wanted = wgpu::DeviceDescriptor { required_features, required_limits, ..Default::default() };
        let (device, queue) = pollster::block_on(adapter.request_device(&wanted)).unwrap();
        Wgpu { device, queue }
    }

    /// What `work` returns, or else the first thing that wgpu or the driver has against it.
    pub fn catch<T>(&self, work: impl FnOnce() -> T) -> Result<T, String> {
        let [outer, inner] =
            [wgpu::ErrorFilter::Internal, wgpu::ErrorFilter::Validation].map(|it| self.device.push_error_scope(it));
        let result = work();
        let [invalid, internal] = [inner, outer].map(|scope| pollster::block_on(scope.pop()));
        internal.or(invalid).map_or(Ok(result), |error| Err(error.to_string()))
    }

    /// A shader module, or else what naga says of its text.
    pub fn module(&self, text: &str) -> Result<wgpu::ShaderModule, String> {
        let descriptor = wgpu::ShaderModuleDescriptor { label: None, source: wgpu::ShaderSource::Wgsl(text.into()) };
        let mut messages = Vec::new();
        let module = self.catch(|| {
            let module = self.device.create_shader_module(descriptor);
            messages = pollster::block_on(module.get_compilation_info()).messages;
            module
        });
        module.map_err(|error| String::from_iter(messages.into_iter().map(|it| it.message)) + &error)
    }

    /// A square texture with one level.
    pub fn texture(&self, size: u32, format: TextureFormat, usage: TextureUsages, bytes: &[u8]) -> wgpu::Texture {
        let descriptor = wgpu::TextureDescriptor {
            label: None,
            size: wgpu::Extent3d { width: size, height: size, depth_or_array_layers: 1 },
            mip_level_count: 1,
            sample_count: 1,
            dimension: wgpu::TextureDimension::D2,
            format,
            usage,
            view_formats: &[],
            texture_binding_view_dimension: None,
        };
        self.device.create_texture_with_data(&self.queue, &descriptor, Default::default(), bytes)
    }

    /// Submits a dispatch.
    pub fn dispatch(&self, pipeline: &wgpu::ComputePipeline, group: &wgpu::BindGroup, offsets: &[u32], groups: u32) {
        let mut encoder = self.device.create_command_encoder(&Default::default());
        let mut pass = encoder.begin_compute_pass(&Default::default());
        pass.set_pipeline(pipeline);
        pass.set_bind_group(0, group, offsets);
        pass.dispatch_workgroups(groups, 1, 1);
        drop(pass);
        self.queue.submit([encoder.finish()]);
    }

    /// What a buffer holds once the submitted work is done.
    pub fn read(&self, buffer: &wgpu::Buffer) -> Vec<u8> {
        let copy = self.buffer(&vec![0; buffer.size() as usize], BufferUsages::COPY_DST | BufferUsages::MAP_READ);
        let mut encoder = self.device.create_command_encoder(&Default::default());
        encoder.copy_buffer_to_buffer(buffer, 0, &copy, 0, None);
        self.queue.submit([encoder.finish()]);
        copy.map_async(wgpu::MapMode::Read, .., |_| {});
        self.device.poll(wgpu::PollType::wait_indefinitely()).unwrap();
        copy.get_mapped_range(..).unwrap().to_vec()
    }

    fn buffer(&self, contents: &[u8], usage: BufferUsages) -> wgpu::Buffer {
        self.device.create_buffer_init(&wgpu::util::BufferInitDescriptor { label: None, contents, usage })
    }

    /// Runs a job to its end.
    pub fn run(&self, job: &Job) -> Outcome {
        let modules = job.stages.iter().map(|text| self.module(text)).collect::<Result<Vec<_>, _>>()?;
        let visibility =
            if modules.len() == 1 { wgpu::ShaderStages::COMPUTE } else { wgpu::ShaderStages::VERTEX_FRAGMENT };
        let entries = job.runs[0].iter().map(|&(binding, ref resource)| wgpu::BindGroupLayoutEntry {
            binding,
            visibility,
            ty: binding_type(resource),
            count: None,
        });
        let entries = &Vec::from_iter(entries);
        let results = self.catch(|| {
            let group = self.device.create_bind_group_layout(&wgpu::BindGroupLayoutDescriptor { label: None, entries });
            let layout = wgpu::PipelineLayoutDescriptor { bind_group_layouts: &[Some(&group)], ..Default::default() };
            let layout = self.device.create_pipeline_layout(&layout);
            let runs = job.runs.iter().map(|resources| self.bind(&group, resources));
            match &modules[..] {
                [module] => {
                    let pipeline = self.compute_pipeline(module, &layout);
                    let run = |(group, written)| (self.dispatch(&pipeline, &group, &[], job.groups), written).1;
                    Vec::from_iter(runs.flat_map(run))
                }
                _ => {
                    let pipeline = self.render_pipeline(&modules[0], &modules[1], &layout);
                    runs.map(|(group, _)| self.draw(&pipeline, &group)).collect()
                }
            }
        })?;
        Ok(results.iter().map(|buffer| self.read(buffer)).collect())
    }

    /// The group, and the buffers in it that a shader can write.
    fn bind(
        &self,
        layout: &wgpu::BindGroupLayout,
        resources: &[(u32, Resource)],
    ) -> (wgpu::BindGroup, Vec<wgpu::Buffer>) {
        let (mut written, repeat) = (Vec::new(), wgpu::AddressMode::Repeat);
        let objects = Vec::from_iter(resources.iter().map(|(_, resource)| match resource {
            Resource::Uniform { bytes } => Object::Buffer(self.buffer(bytes, BufferUsages::UNIFORM)),
            Resource::ReadOnlyStorage { bytes } => Object::Buffer(self.buffer(bytes, BufferUsages::STORAGE)),
            Resource::Storage { bytes } => {
                let buffer = self.buffer(bytes, BufferUsages::STORAGE | BufferUsages::COPY_SRC);
                written.push(buffer.clone());
                Object::Buffer(buffer)
            }
            Resource::Texture { bytes } => {
                let texture = self.texture(4, TextureFormat::Rgba8Snorm, TextureUsages::TEXTURE_BINDING, bytes);
                Object::View(texture.create_view(&Default::default()))
            }
            Resource::Sampler => Object::Sampler(self.device.create_sampler(&wgpu::SamplerDescriptor {
                address_mode_u: repeat,
                address_mode_v: repeat,
                ..Default::default()
            })),
        }));
        let entries = resources.iter().zip(&objects).map(|(&(binding, _), object)| wgpu::BindGroupEntry {
            binding,
            resource: match object {
                Object::Buffer(buffer) => buffer.as_entire_binding(),
                Object::View(view) => BindingResource::TextureView(view),
                Object::Sampler(sampler) => BindingResource::Sampler(sampler),
            },
        });
        let entries = &Vec::from_iter(entries);
        (self.device.create_bind_group(&wgpu::BindGroupDescriptor { label: None, layout, entries }), written)
    }

    /// A pipeline with no specialization.
    pub fn compute_pipeline(
        &self,
        module: &wgpu::ShaderModule,
        layout: &wgpu::PipelineLayout,
    ) -> wgpu::ComputePipeline {
        self.device.create_compute_pipeline(&wgpu::ComputePipelineDescriptor {
            label: None,
            layout: Some(layout),
            module,
            entry_point: None,
            compilation_options: Default::default(),
            cache: None,
        })
    }

    fn render_pipeline(
        &self,
        vertex: &wgpu::ShaderModule,
        fragment: &wgpu::ShaderModule,
        layout: &wgpu::PipelineLayout,
    ) -> wgpu::RenderPipeline {
        let (entry_point, options) = (None, wgpu::PipelineCompilationOptions::default);
        let attributes = &wgpu::vertex_attr_array![0 => Float32x2];
        let buffers = &[Some(wgpu::VertexBufferLayout { array_stride: 8, step_mode: Default::default(), attributes })];
        let targets = &[Some(TextureFormat::Rgba16Float.into())];
        self.device.create_render_pipeline(&wgpu::RenderPipelineDescriptor {
            label: None,
            layout: Some(layout),
            vertex: wgpu::VertexState { module: vertex, entry_point, compilation_options: options(), buffers },
            fragment: Some(wgpu::FragmentState {
                module: fragment,
                entry_point,
                compilation_options: options(),
                targets,
            }),
            primitive: Default::default(),
            depth_stencil: None,
            multisample: Default::default(),
            multiview_mask: None,
            cache: None,
        })
    }

    /// The buffer that the pixel is copied to.
    fn draw(&self, pipeline: &wgpu::RenderPipeline, group: &wgpu::BindGroup) -> wgpu::Buffer {
        let corners = self.buffer(bytemuck::cast_slice(&[-1f32, -1.0, 3.0, -1.0, -1.0, 3.0]), BufferUsages::VERTEX);
        let usage = TextureUsages::RENDER_ATTACHMENT | TextureUsages::COPY_SRC;
        let target = self.texture(1, TextureFormat::Rgba16Float, usage, &[0; 8]);
        let view = &target.create_view(&Default::default());
        let color =
            wgpu::RenderPassColorAttachment { view, depth_slice: None, resolve_target: None, ops: Default::default() };
        let mut encoder = self.device.create_command_encoder(&Default::default());
        let mut pass = encoder
            .begin_render_pass(&wgpu::RenderPassDescriptor { color_attachments: &[Some(color)], ..Default::default() });
        pass.set_pipeline(pipeline);
        pass.set_bind_group(0, group, &[]);
        pass.set_vertex_buffer(0, corners.slice(..));
        pass.draw(0..3, 0..1);
        drop(pass);
        let pixel = self.buffer(&[0; 8], BufferUsages::COPY_DST | BufferUsages::COPY_SRC);
        let destination = wgpu::TexelCopyBufferInfo { buffer: &pixel, layout: Default::default() };
        encoder.copy_texture_to_buffer(target.as_image_copy(), destination, target.size());
        self.queue.submit([encoder.finish()]);
        pixel
    }
}

fn binding_type(resource: &Resource) -> BindingType {
    let buffer = |ty| BindingType::Buffer { ty, has_dynamic_offset: false, min_binding_size: None };
    match resource {
        Resource::Uniform { .. } => buffer(BufferBindingType::Uniform),
        Resource::Storage { .. } => buffer(BufferBindingType::Storage { read_only: false }),
        Resource::ReadOnlyStorage { .. } => buffer(BufferBindingType::Storage { read_only: true }),
        Resource::Texture { .. } => BindingType::Texture {
            sample_type: Default::default(),
            view_dimension: Default::default(),
            multisampled: false,
        },
        Resource::Sampler => BindingType::Sampler(wgpu::SamplerBindingType::Filtering),
    }
}
