//! Moves a flock of birds in a compute shader, and draws them. [`shaders`] has all that a port from vulkano-shaders
//! changes, but for the conversions to and from `Pod` here.

pub mod gpu;
pub mod shaders;

use std::sync::Arc;

use glasswing::{Block, RuntimeArray};
use glasswing_example_glow::picture::Picture;
use vulkano::buffer::{BufferUsage, Subbuffer};
use vulkano::command_buffer::{CopyImageToBufferInfo, RenderPassBeginInfo};
use vulkano::descriptor_set::WriteDescriptorSet;
use vulkano::format::Format;
use vulkano::image::view::ImageView;
use vulkano::image::{Image, ImageCreateInfo, ImageUsage};
use vulkano::pipeline::compute::ComputePipelineCreateInfo;
use vulkano::pipeline::graphics::GraphicsPipelineCreateInfo;
use vulkano::pipeline::graphics::color_blend::ColorBlendState;
use vulkano::pipeline::graphics::vertex_input::{Vertex, VertexDefinition};
use vulkano::pipeline::graphics::viewport::{Viewport, ViewportState};
use vulkano::pipeline::{
    ComputePipeline, GraphicsPipeline, Pipeline, PipelineBindPoint, PipelineShaderStageCreateInfo,
};
use vulkano::render_pass::{Framebuffer, FramebufferCreateInfo, RenderPass, Subpass};

use crate::gpu::Gpu;
use crate::shaders::{Corner, FlockBuffer, fly, load, paint};

pub type Result<T> = std::result::Result<T, Box<dyn std::error::Error>>;

const SIZE: u32 = 256;
const FORMAT: Format = Format::R8G8B8A8_UNORM;

/// Puts `birds` in a buffer.
pub fn flock(gpu: &Gpu, wind: [f32; 2], birds: &[fly::Bird]) -> Result<Subbuffer<FlockBuffer>> {
    let flock = gpu.buffer::<FlockBuffer>(BufferUsage::STORAGE_BUFFER, birds.len())?;
    let mut mapped = flock.write()?;
    mapped.head = fly::Flock { wind }.to_pod();
    for (place, bird) in mapped.birds.iter_mut().zip(birds) {
        *place = fly::Flock::element_to_pod(bird);
    }
    drop(mapped);
    Ok(flock)
}

/// Lets the birds fly, and returns them.
pub fn advance(gpu: &Gpu, flock: &Subbuffer<FlockBuffer>, seconds: f32) -> Result<Vec<fly::Bird>> {
    let stage = PipelineShaderStageCreateInfo::new(load(&gpu.device, fly::COMPUTE)?);
    let layout = gpu.layout(std::slice::from_ref(&stage))?;
    let pipeline =
        ComputePipeline::new(gpu.device.clone(), None, ComputePipelineCreateInfo::stage_layout(stage, layout.clone()))?;
    let set = gpu.set(&layout, vec![WriteDescriptorSet::buffer(0, flock.clone())])?;
    let count = flock.read()?.birds.len() as u32;
    gpu.run(|commands| {
        commands.bind_pipeline_compute(pipeline)?;
        commands.bind_descriptor_sets(PipelineBindPoint::Compute, layout.clone(), 0, set)?;
        // `Step` needs no padding, so it is its own `Pod` form.
        commands.push_constants(layout, 0, fly::Step { seconds })?;
        // SAFETY: there is one invocation for each bird.
        unsafe { commands.dispatch([count, 1, 1]) }?;
        Ok(())
    })?;
    Ok(flock.read()?.birds.iter().map(fly::Flock::element_from_pod).collect())
}

/// Draws the birds on black.
pub fn draw(gpu: &Gpu, flock: &Subbuffer<FlockBuffer>, camera: &paint::Camera) -> Result<Picture> {
    let pass = vulkano::single_pass_renderpass!(
        gpu.device.clone(),
        attachments: { color: { format: FORMAT, samples: 1, load_op: Clear, store_op: Store } },
        pass: { color: [color], depth_stencil: {} },
    )?;
    let usage = ImageUsage::COLOR_ATTACHMENT | ImageUsage::TRANSFER_SRC;
    let info = ImageCreateInfo { format: FORMAT, extent: [SIZE, SIZE, 1], usage, ..Default::default() };
    let image = Image::new(gpu.memory.clone(), info, Default::default())?;
    let attachments = vec![ImageView::new_default(image.clone())?];
    let target = Framebuffer::new(pass.clone(), FramebufferCreateInfo { attachments, ..Default::default() })?;
    let pixels = gpu.buffer::<[u8]>(BufferUsage::TRANSFER_DST, (4 * SIZE * SIZE) as usize)?;

    let pipeline = pipeline(gpu, pass)?;
    let corners = [[0.2, 0.0], [-0.1, 0.1], [-0.1, -0.1]].map(|position| Corner { position });
    let corners = gpu.buffer_from_iter(BufferUsage::VERTEX_BUFFER, corners.into_iter())?;
    let camera = gpu.buffer_from(BufferUsage::UNIFORM_BUFFER, camera.to_pod())?;
    let writes = vec![WriteDescriptorSet::buffer(0, flock.clone()), WriteDescriptorSet::buffer(1, camera)];
    let (set, count) = (gpu.set(pipeline.layout(), writes)?, flock.read()?.birds.len() as u32);
    gpu.run(|commands| {
        let clear_values = vec![Some([0.0, 0.0, 0.0, 1.0].into())];
        commands.begin_render_pass(
            RenderPassBeginInfo { clear_values, ..RenderPassBeginInfo::framebuffer(target) },
            Default::default(),
        )?;
        commands.bind_descriptor_sets(PipelineBindPoint::Graphics, pipeline.layout().clone(), 0, set)?;
        commands.bind_pipeline_graphics(pipeline)?.bind_vertex_buffers(0, corners)?;
        // SAFETY: there is one instance for each bird.
        unsafe { commands.draw(3, count, 0, 0) }?.end_render_pass(Default::default())?;
        commands.copy_image_to_buffer(CopyImageToBufferInfo::image_buffer(image, pixels.clone()))?;
        Ok(())
    })?;
    Ok(Picture { size: [SIZE; 2], bytes: pixels.read()?.to_vec() })
}

fn pipeline(gpu: &Gpu, pass: Arc<RenderPass>) -> Result<Arc<GraphicsPipeline>> {
    let (vertex, fragment) = (load(&gpu.device, paint::VERTEX)?, load(&gpu.device, paint::FRAGMENT)?);
    let vertex_input = Corner::per_vertex().definition(&vertex)?;
    let stages = [vertex, fragment].map(PipelineShaderStageCreateInfo::new);
    let (layout, viewport) = (gpu.layout(&stages)?, Viewport { extent: [SIZE as f32; 2], ..Default::default() });
    let info = GraphicsPipelineCreateInfo {
        stages: stages.into_iter().collect(),
        vertex_input_state: Some(vertex_input),
        input_assembly_state: Some(Default::default()),
        viewport_state: Some(ViewportState { viewports: [viewport].into(), ..Default::default() }),
        rasterization_state: Some(Default::default()),
        multisample_state: Some(Default::default()),
        color_blend_state: Some(ColorBlendState::with_attachment_states(1, Default::default())),
        subpass: Subpass::from(pass, 0).map(Into::into),
        ..GraphicsPipelineCreateInfo::layout(layout)
    };
    Ok(GraphicsPipeline::new(gpu.device.clone(), None, info)?)
}
