//! The scene, from the same programs that glow draws it with.

use std::error::Error;

use glasswing::Module;
use glasswing::wgpu::{Buffer, Program, vertex_layout};
use glasswing_example_glow::picture::Picture;
use glasswing_example_glow::world::scene::{Camera, Instance, SHADOW_SIZE, Vertex, lit, shadow, sky};
use glasswing_example_glow::world::{self, SIZE};
use wgpu::util::DeviceExt;
use wgpu::{TextureFormat, TextureUsages};

use crate::gpu::{self, Gpu};

const COLOR: TextureFormat = TextureFormat::Rgba8Unorm;
const DEPTH: TextureFormat = TextureFormat::Depth32Float;

/// Vertex buffers, and how many vertices and instances they hold.
struct Mesh {
    buffers: Vec<wgpu::Buffer>,
    counts: [usize; 2],
}

/// One draw call.
struct Draw<'a> {
    pipeline: wgpu::RenderPipeline,
    group: wgpu::BindGroup,
    mesh: &'a Mesh,
}

pub async fn draw(gpu @ Gpu { device, .. }: &Gpu) -> Result<Picture, Box<dyn Error>> {
    let (corners, instances) = (world::cube(), world::cubes());
    let buffers = vec![vertices(device, &corners), vertices(device, &instances)];
    let cubes = Mesh { buffers, counts: [corners.len(), instances.len()] };
    let screen = Mesh { buffers: vec![vertices(device, &world::screen())], counts: [3, 1] };
    let camera = Buffer::uniform(device, &world::camera(0.0, SIZE));
    let target =
        |size, usage| device.create_texture(&gpu::texture(size, COLOR, TextureUsages::RENDER_ATTACHMENT | usage));
    let shadow_map = target([SHADOW_SIZE as u32; 2], TextureUsages::TEXTURE_BINDING);
    let color = target(SIZE, TextureUsages::COPY_SRC);

    let (shadow, sky) = (Program::<shadow::Shader>::new(device), Program::<sky::Shader>::new(device));
    let shadow =
        Draw::new(device, &shadow, shadow.bind_group(0).block(shadow::Shader::CAMERA, &camera).finish(), &cubes);
    let sky = Draw::new(device, &sky, sky.bind_group(0).block(sky::Shader::CAMERA, &camera).finish(), &screen);
    let lit = lit(gpu, &camera, &shadow_map, &cubes);
    let record = |encoder: &mut wgpu::CommandEncoder, buffer: &wgpu::Buffer| {
        render(device, encoder, &shadow_map, &[shadow]);
        render(device, encoder, &color, &[lit, sky]);
        let layout = wgpu::TexelCopyBufferLayout { bytes_per_row: Some(4 * SIZE[0]), ..Default::default() };
        encoder.copy_texture_to_buffer(
            color.as_image_copy(),
            wgpu::TexelCopyBufferInfo { buffer, layout },
            color.size(),
        );
    };
    Ok(Picture { size: SIZE, bytes: gpu.run((4 * SIZE[0] * SIZE[1]).into(), record).await? })
}

fn lit<'a>(
    Gpu { device, queue }: &Gpu,
    camera: &Buffer<Camera>,
    shadow_map: &wgpu::Texture,
    cubes: &'a Mesh,
) -> Draw<'a> {
    let uniforms = Buffer::uniform(device, &lit::Uniforms { lights: world::lights(), ..Default::default() });
    let pattern = gpu::texture([world::PATTERN_SIZE; 2], COLOR, TextureUsages::TEXTURE_BINDING);
    let pattern = device.create_texture_with_data(queue, &pattern, Default::default(), &world::pattern());
    let [pattern, shadow_map] = [&pattern, shadow_map].map(|texture| texture.create_view(&Default::default()));
    let [linear, nearest] = [wgpu::FilterMode::Linear, wgpu::FilterMode::Nearest].map(|filter| {
        device.create_sampler(&wgpu::SamplerDescriptor { mag_filter: filter, min_filter: filter, ..Default::default() })
    });
    let program = Program::<lit::Shader>::with_variant(device, world::QUALITY);
    let group = program
        .bind_group(0)
        .block(lit::Shader::CAMERA, camera)
        .uniforms(&uniforms)
        .texture(lit::Uniforms::PATTERN, &pattern, &linear)
        .texture(lit::Uniforms::SHADOW_MAP, &shadow_map, &nearest);
    Draw::new(device, &program, group.finish(), cubes)
}

fn vertices(device: &wgpu::Device, structs: &[impl glasswing::Vertex]) -> wgpu::Buffer {
    let (contents, usage) = (bytemuck::cast_slice(structs), wgpu::BufferUsages::VERTEX);
    device.create_buffer_init(&wgpu::util::BufferInitDescriptor { label: None, contents, usage })
}

impl<'a> Draw<'a> {
    fn new<M: Module>(device: &wgpu::Device, program: &Program<M>, group: wgpu::BindGroup, mesh: &'a Mesh) -> Self {
        let layouts = [Some(vertex_layout::<Vertex>()), Some(vertex_layout::<Instance>())];
        let pipeline = device.create_render_pipeline(&wgpu::RenderPipelineDescriptor {
            label: None,
            layout: Some(program.pipeline_layout()),
            vertex: program.vertex_state(&layouts[..mesh.buffers.len()]),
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
        });
        Draw { pipeline, group, mesh }
    }
}

/// Records a pass that clears `target` to white and draws on it, with a depth buffer.
fn render(device: &wgpu::Device, encoder: &mut wgpu::CommandEncoder, target: &wgpu::Texture, draws: &[Draw]) {
    let depth = device.create_texture(&gpu::texture(
        [target.width(), target.height()],
        DEPTH,
        TextureUsages::RENDER_ATTACHMENT,
    ));
    let [view, depth] = [target, &depth].map(|texture| texture.create_view(&Default::default()));
    let ops = wgpu::Operations { load: wgpu::LoadOp::Clear(wgpu::Color::WHITE), store: wgpu::StoreOp::Store };
    let depth_ops = Some(wgpu::Operations { load: wgpu::LoadOp::Clear(1.0), store: wgpu::StoreOp::Discard });
    let mut pass = encoder.begin_render_pass(&wgpu::RenderPassDescriptor {
        color_attachments: &[Some(wgpu::RenderPassColorAttachment {
            view: &view,
            depth_slice: None,
            resolve_target: None,
            ops,
        })],
        depth_stencil_attachment: Some(wgpu::RenderPassDepthStencilAttachment {
            view: &depth,
            depth_ops,
            stencil_ops: None,
        }),
        ..Default::default()
    });
    for Draw { pipeline, group, mesh } in draws {
        pass.set_pipeline(pipeline);
        pass.set_bind_group(0, group, &[]);
        (0..).zip(&mesh.buffers).for_each(|(slot, buffer)| pass.set_vertex_buffer(slot, buffer.slice(..)));
        pass.draw(0..mesh.counts[0] as u32, 0..mesh.counts[1] as u32);
    }
}
