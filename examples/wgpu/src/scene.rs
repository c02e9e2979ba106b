//! The lit scene, from the same OpenGL shaders that glow draws it with.

use std::error::Error;

use glasswing::Module;
use glasswing::wgpu::{Buffer, Program, vertex_layout};
use glasswing_example_glow::picture::Picture;
use glasswing_example_glow::world::{self, SIZE};
use wgpu::util::DeviceExt;
use wgpu::{TextureFormat, TextureUsages};

use crate::gpu::{self, Gpu};

glasswing::include_shader! {
    mod lit,
    "../../shaders/lit.vert",
    "../../shaders/lit.frag",
    api = gl,
    target = wgpu,
    types = glam,
    attributes = { model = per_instance, paint = { format = unorm8x4, per_instance } },
}

glasswing::include_shader! {
    mod sky,
    "../../shaders/sky.vert",
    "../../shaders/sky.frag",
    api = gl,
    target = wgpu,
    types = glam,
    structs = { Camera = lit::Camera },
}

const COLOR: TextureFormat = TextureFormat::Rgba8Unorm;
const DEPTH: TextureFormat = TextureFormat::Depth32Float;

/// One draw call.
struct Draw {
    pipeline: wgpu::RenderPipeline,
    group: wgpu::BindGroup,
    buffers: Vec<wgpu::Buffer>,
    counts: [usize; 2],
}

pub async fn draw(gpu: &Gpu) -> Result<Picture, Box<dyn Error>> {
    let (view_projection, eye) = world::camera(0.0, SIZE);
    let camera = lit::Camera { view_projection, inverse_view_projection: view_projection.inverse(), eye };
    let camera = Buffer::uniform(&gpu.device, &camera);
    let draws = [cubes(gpu, &camera), sky(&gpu.device, &camera)];

    let usage = TextureUsages::RENDER_ATTACHMENT | TextureUsages::COPY_SRC;
    let [color, depth] = [COLOR, DEPTH].map(|format| gpu.device.create_texture(&gpu::texture(SIZE, format, usage)));
    let bytes = gpu
        .run((4 * SIZE[0] * SIZE[1]).into(), |encoder, buffer| {
            let [view, depth] = [&color, &depth].map(|texture| texture.create_view(&Default::default()));
            let target = wgpu::RenderPassColorAttachment {
                view: &view,
                depth_slice: None,
                resolve_target: None,
                ops: Default::default(),
            };
            let depth_ops = Some(wgpu::Operations { load: wgpu::LoadOp::Clear(1.0), store: wgpu::StoreOp::Discard });
            let mut pass = encoder.begin_render_pass(&wgpu::RenderPassDescriptor {
                color_attachments: &[Some(target)],
                depth_stencil_attachment: Some(wgpu::RenderPassDepthStencilAttachment {
                    view: &depth,
                    depth_ops,
                    stencil_ops: None,
                }),
                ..Default::default()
            });
            for draw in &draws {
                pass.set_pipeline(&draw.pipeline);
                pass.set_bind_group(0, &draw.group, &[]);
                (0..).zip(&draw.buffers).for_each(|(slot, buffer)| pass.set_vertex_buffer(slot, buffer.slice(..)));
                pass.draw(0..draw.counts[0] as u32, 0..draw.counts[1] as u32);
            }
            drop(pass);
            let layout = wgpu::TexelCopyBufferLayout { bytes_per_row: Some(4 * SIZE[0]), ..Default::default() };
            encoder.copy_texture_to_buffer(
                color.as_image_copy(),
                wgpu::TexelCopyBufferInfo { buffer, layout },
                color.size(),
            );
        })
        .await?;
    Ok(Picture { size: SIZE, bytes })
}

fn cubes(Gpu { device, queue }: &Gpu, camera: &Buffer<lit::Camera>) -> Draw {
    let corners =
        world::cube().map(|(at, normal, uv)| lit::Vertex { position: at.into(), normal: normal.into(), uv: uv.into() });
    let instances = world::cubes().map(|(model, paint)| lit::Instance { model: model.to_cols_array_2d(), paint });
    let (corners, instances) = (Vec::from_iter(corners), Vec::from_iter(instances));

    let lights = world::lights().map(|(direction, color)| lit::Light { direction, color });
    let uniforms = Buffer::uniform(device, &lit::Uniforms { lights, ..Default::default() });
    let pattern = gpu::texture([world::PATTERN_SIZE; 2], COLOR, TextureUsages::TEXTURE_BINDING);
    let pattern = device.create_texture_with_data(queue, &pattern, Default::default(), &world::pattern());
    let (view, linear) = (pattern.create_view(&Default::default()), wgpu::FilterMode::Linear);
    let sampler = device.create_sampler(&wgpu::SamplerDescriptor {
        mag_filter: linear,
        min_filter: linear,
        ..Default::default()
    });

    let program = Program::<lit::Shader>::new(device);
    let group = program.bind_group(0).block(lit::Shader::CAMERA, camera).uniforms(&uniforms);
    Draw {
        group: group.texture(lit::Uniforms::PATTERN, &view, &sampler).finish(),
        pipeline: pipeline(
            device,
            &program,
            &[Some(vertex_layout::<lit::Vertex>()), Some(vertex_layout::<lit::Instance>())],
        ),
        buffers: vec![vertices(device, &corners), vertices(device, &instances)],
        counts: [corners.len(), instances.len()],
    }
}

fn sky(device: &wgpu::Device, camera: &Buffer<lit::Camera>) -> Draw {
    let program = Program::<sky::Shader>::new(device);
    Draw {
        group: program.bind_group(0).block(sky::Shader::CAMERA, camera).finish(),
        pipeline: pipeline(device, &program, &[Some(vertex_layout::<sky::Vertex>())]),
        buffers: vec![vertices(device, &world::SCREEN.map(|corner| sky::Vertex { corner }))],
        counts: [3, 1],
    }
}

fn vertices(device: &wgpu::Device, structs: &[impl glasswing::Vertex]) -> wgpu::Buffer {
    let (contents, usage) = (bytemuck::cast_slice(structs), wgpu::BufferUsages::VERTEX);
    device.create_buffer_init(&wgpu::util::BufferInitDescriptor { label: None, contents, usage })
}

fn pipeline<M: Module>(
    device: &wgpu::Device,
    program: &Program<M>,
    buffers: &[Option<wgpu::VertexBufferLayout>],
) -> wgpu::RenderPipeline {
    device.create_render_pipeline(&wgpu::RenderPipelineDescriptor {
        label: None,
        layout: Some(program.pipeline_layout()),
        vertex: program.vertex_state(buffers),
        fragment: Some(program.fragment_state(&[Some(COLOR.into())])),
        primitive: Default::default(),
        depth_stencil: Some(wgpu::DepthStencilState {
            format: DEPTH,
            depth_write_enabled: Some(true),
            depth_compare: Some(wgpu::CompareFunction::Less),
            stencil: Default::default(),
            bias: Default::default(),
        }),
        multisample: Default::default(),
        multiview_mask: None,
        cache: None,
    })
}
