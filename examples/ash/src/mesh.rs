//! Draws flowers with no vertex buffer: a task shader picks those in sight, and a mesh shader makes their petals.

use ash::ext::mesh_shader;
use ash::prelude::VkResult;
use ash::{Device, vk};
use glasswing::RuntimeArray;
use glasswing_example_glow::picture::Picture;

use crate::gpu::Gpu;
use crate::layout::{self, Layout, Resource, Shader};

glasswing::include_shader! {
    pub mod flowers,
    "../shaders/flowers.task",
    "../shaders/flowers.mesh",
    "../shaders/flowers.frag",
    target = spirv,
}

const FORMAT: vk::Format = vk::Format::R8G8B8A8_UNORM;
const COLOR: vk::ImageAspectFlags = vk::ImageAspectFlags::COLOR;
const WHOLE: vk::ImageSubresourceRange = vk::ImageSubresourceRange {
    aspect_mask: COLOR,
    base_mip_level: 0,
    level_count: 1,
    base_array_layer: 0,
    layer_count: 1,
};

/// A spiral of flowers, the last of which are out of sight.
pub fn spiral() -> Vec<flowers::Flower> {
    Vec::from_iter((0..80).map(|index| {
        let (share, (sin, cos)) = (index as f32 / 80.0, (index as f32 * 2.4).sin_cos());
        let center = [cos, sin].map(|along| 1.7 * along * share.sqrt());
        flowers::Flower { center, radius: 0.16, petals: 5 + index % 8, color: [1.0 - share, 0.3, share] }
    }))
}

/// Draws `bed` on black. `shaders` are those of [`flowers`].
pub fn draw(gpu: &mut Gpu, shaders: &[Shader], bed: &[flowers::Flower], side: u32) -> VkResult<Picture> {
    let (api, layout) = (mesh_shader::Device::new(&gpu.instance, &gpu.device), Layout::new(gpu, flowers::REFLECTION)?);
    let area = vk::Rect2D::from(vk::Extent2D { width: side, height: side });
    let (pipeline, (image, view)) = (pipeline(gpu, shaders, &layout, area)?, target(gpu, area.extent)?);
    let (buffer, pixels) =
        (gpu.buffer(&flowers::Bed {}.to_vec(bed))?, gpu.buffer(&vec![0; (4 * side * side) as usize])?);
    let set = layout.set(gpu, &[Resource::Buffer(&buffer)])?;

    let general = vk::ImageLayout::GENERAL;
    let to_general = vk::ImageMemoryBarrier::default().image(image).subresource_range(WHOLE).new_layout(general);
    let to_general = to_general.dst_access_mask(vk::AccessFlags::COLOR_ATTACHMENT_WRITE);
    let attachments = [vk::RenderingAttachmentInfo::default()
        .image_view(view)
        .image_layout(general)
        .load_op(vk::AttachmentLoadOp::CLEAR)
        .clear_value(vk::ClearValue { color: vk::ClearColorValue { float32: [0.0, 0.0, 0.0, 1.0] } })];
    let rendering = vk::RenderingInfo::default().render_area(area).layer_count(1).color_attachments(&attachments);
    // SAFETY: the command buffer is recording, and the set and the image fit the pipeline.
    gpu.run(|device, commands| unsafe {
        let all = vk::PipelineStageFlags::ALL_COMMANDS;
        device.cmd_pipeline_barrier(commands, all, all, Default::default(), &[], &[], &[to_general]);
        device.cmd_begin_rendering(commands, &rendering);
        device.cmd_bind_pipeline(commands, vk::PipelineBindPoint::GRAPHICS, pipeline);
        device.cmd_bind_descriptor_sets(commands, vk::PipelineBindPoint::GRAPHICS, layout.raw, 0, &[set], &[]);
        api.cmd_draw_mesh_tasks(commands, (bed.len() as u32).div_ceil(flowers::BATCH), 1, 1);
        device.cmd_end_rendering(commands);
    })?;
    let layers = vk::ImageSubresourceLayers::default().aspect_mask(COLOR).layer_count(1);
    let copy = vk::BufferImageCopy::default().image_subresource(layers).image_extent(area.extent.into());
    // SAFETY: the buffer has room for the image.
    gpu.run(|device, commands| unsafe {
        device.cmd_copy_image_to_buffer(commands, image, general, pixels.raw, &[copy])
    })?;
    gpu.map(&pixels, |bytes| Picture { size: [side; 2], bytes: bytes.into() })
}

fn pipeline(gpu: &mut Gpu, shaders: &[Shader], layout: &Layout, area: vk::Rect2D) -> VkResult<vk::Pipeline> {
    let stages = shaders.iter().map(|shader| layout::stage(gpu, shader)).collect::<VkResult<Vec<_>>>()?;
    let viewport = vk::Viewport::default().width(area.extent.width as f32).height(area.extent.height as f32);
    let (viewports, scissors) = ([viewport.max_depth(1.0)], [area]);
    let viewport = vk::PipelineViewportStateCreateInfo::default().viewports(&viewports).scissors(&scissors);
    let rasterization = vk::PipelineRasterizationStateCreateInfo::default().line_width(1.0);
    let samples = vk::PipelineMultisampleStateCreateInfo::default().rasterization_samples(vk::SampleCountFlags::TYPE_1);
    let writes = [vk::PipelineColorBlendAttachmentState::default().color_write_mask(vk::ColorComponentFlags::RGBA)];
    let blend = vk::PipelineColorBlendStateCreateInfo::default().attachments(&writes);
    let mut formats = vk::PipelineRenderingCreateInfo::default().color_attachment_formats(&[FORMAT]);
    let info = vk::GraphicsPipelineCreateInfo::default()
        .stages(&stages)
        .layout(layout.raw)
        .viewport_state(&viewport)
        .rasterization_state(&rasterization)
        .multisample_state(&samples)
        .color_blend_state(&blend)
        .push_next(&mut formats);
    // SAFETY: the stages and the layout are of this device, and of one module.
    let pipelines = unsafe { gpu.device.create_graphics_pipelines(vk::PipelineCache::null(), &[info], None) };
    Ok(gpu.own(pipelines.map_err(|it| it.1)?[0], Device::destroy_pipeline))
}

fn target(gpu: &mut Gpu, extent: vk::Extent2D) -> VkResult<(vk::Image, vk::ImageView)> {
    let info = vk::ImageCreateInfo::default()
        .image_type(vk::ImageType::TYPE_2D)
        .format(FORMAT)
        .extent(extent.into())
        .mip_levels(1)
        .array_layers(1)
        .samples(vk::SampleCountFlags::TYPE_1)
        .usage(vk::ImageUsageFlags::COLOR_ATTACHMENT | vk::ImageUsageFlags::TRANSFER_SRC);
    let device = gpu.device.clone();
    // SAFETY: each object is made from live ones of the same device, which owns it from then on.
    unsafe {
        let image = gpu.own(device.create_image(&info, None)?, Device::destroy_image);
        let memory = gpu.allocate(device.get_image_memory_requirements(image), Default::default())?;
        device.bind_image_memory(image, memory, 0)?;
        let info = vk::ImageViewCreateInfo::default().image(image).view_type(vk::ImageViewType::TYPE_2D);
        let view = device.create_image_view(&info.format(FORMAT).subresource_range(WHOLE), None)?;
        Ok((image, gpu.own(view, Device::destroy_image_view)))
    }
}
