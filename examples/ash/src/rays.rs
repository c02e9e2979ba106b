//! Traces three balls on a floor with holes, through all six stages of a ray tracing pipeline.

use ash::khr::ray_tracing_pipeline;
use ash::prelude::VkResult;
use ash::{Device, vk};
use glasswing::Module;
use glasswing::ash::BindingTable;
use glasswing_example_glow::picture::Picture;

use crate::acceleration::{self, Instance};
use crate::gpu::Gpu;
use crate::layout::{self, Layout, Resource, Shader};

glasswing::include_shader! {
    pub mod tracer,
    "../shaders/camera.rgen",
    "../shaders/sky.rmiss",
    "../shaders/shadow.rmiss",
    // Hit shaders of one name are a group.
    "../shaders/ball.rint",
    "../shaders/ball.rchit",
    "../shaders/floor.rahit",
    "../shaders/floor.rchit",
    "../shaders/checks.rcall",
    target = spirv,
}

const BALLS: [([f32; 3], f32, tracer::Paint); 3] = [
    ([-1.5, 0.6, 0.0], 0.6, tracer::Paint { color: [0.9, 0.1, 0.1], shine: 0.0 }),
    ([0.0, 0.8, -0.6], 0.8, tracer::Paint { color: [0.8, 0.8, 0.8], shine: 0.8 }),
    ([1.4, 0.5, 0.4], 0.5, tracer::Paint { color: [0.1, 0.2, 0.9], shine: 0.1 }),
];

/// `shaders` are those of [`tracer`].
pub fn draw(gpu: &mut Gpu, shaders: &[Shader], size @ [width, height]: [u32; 2]) -> VkResult<Picture> {
    let api = ray_tracing_pipeline::Device::new(&gpu.instance, &gpu.device);
    let layout = Layout::new(gpu, tracer::REFLECTION)?;
    let stages = shaders.iter().map(|shader| layout::stage(gpu, shader)).collect::<VkResult<Vec<_>>>()?;
    let groups = glasswing::ash::shader_groups::<tracer::Shader>();
    let info = vk::RayTracingPipelineCreateInfoKHR::default().stages(&stages).groups(&groups).layout(layout.raw);
    let (info, mut limits) =
        (info.max_pipeline_ray_recursion_depth(1), vk::PhysicalDeviceRayTracingPipelinePropertiesKHR::default());
    // SAFETY: the stages, the groups and the layout are of this device, and of one module.
    let (pipeline, handles) = unsafe {
        let mut properties = vk::PhysicalDeviceProperties2::default().push_next(&mut limits);
        gpu.instance.get_physical_device_properties2(gpu.physical, &mut properties);
        let pipelines = api.create_ray_tracing_pipelines(Default::default(), Default::default(), &[info], None);
        let (pipeline, count) =
            (gpu.own(pipelines.map_err(|it| it.1)?[0], Device::destroy_pipeline), tracer::Shader::GROUPS.len());
        let bytes = count * limits.shader_group_handle_size as usize;
        (pipeline, api.get_ray_tracing_shader_group_handles(pipeline, 0, count as u32, bytes)?)
    };

    let mut table = BindingTable::<tracer::Shader>::new(&limits, handles);
    let camera = table.push(tracer::Shader::RAY_GENERATION, &());
    let sky = table.push(tracer::Shader::SKY_MISS, &tracer::Sky { horizon: [0.9, 0.9, 1.0], zenith: [0.2, 0.4, 0.9] });
    let shadow = table.push(tracer::Shader::SHADOW_MISS, &());
    let pattern = table.push(tracer::Shader::CALLABLE, &());
    let corners = [(-1.0, -1.0), (1.0, -1.0), (1.0, 1.0), (-1.0, -1.0), (1.0, 1.0), (-1.0, 1.0)];
    let (floor, ball) =
        (acceleration::triangles(gpu, &corners.map(|(x, z)| [x, 0.0, z]))?, acceleration::unit_box(gpu)?);
    let record = table.push(tracer::Shader::FLOOR_HIT, &tracer::Floor { pattern, hole_radius: 0.12 });
    let mut instances = vec![Instance { shape: floor, center: [0.0; 3], scale: 4.0, record }];
    for (center, scale, paint) in BALLS {
        instances.push(Instance { shape: ball, center, scale, record: table.push(tracer::Shader::BALL_HIT, &paint) });
    }
    let address = gpu.place(&table.to_vec(), limits.shader_group_base_alignment)?;
    let [generation, miss, hit, callable] = table.regions(address, camera);

    let scene = acceleration::scene(gpu, &instances)?;
    let view = gpu.buffer(&tracer::View { eye: [0.0, 1.6, 4.5], sun: [0.48, 0.8, 0.36], sky, shadow }.to_bytes())?;
    let pixels = gpu.buffer(&vec![0; (4 * width * height) as usize])?;
    let set = layout.set(gpu, &[Resource::Scene(scene.raw), Resource::Buffer(&view), Resource::Buffer(&pixels)])?;
    // SAFETY: the command buffer is recording, and the set and the table are this pipeline's.
    gpu.run(|device, commands| unsafe {
        device.cmd_bind_pipeline(commands, vk::PipelineBindPoint::RAY_TRACING_KHR, pipeline);
        device.cmd_bind_descriptor_sets(commands, vk::PipelineBindPoint::RAY_TRACING_KHR, layout.raw, 0, &[set], &[]);
        api.cmd_trace_rays(commands, &generation, &miss, &hit, &callable, width, height, 1);
    })?;
    gpu.map(&pixels, |bytes| Picture { size, bytes: bytes.into() })
}
