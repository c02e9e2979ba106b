//! A compute pipeline with one descriptor set of buffers.

use ash::prelude::VkResult;
use ash::{Device, vk};
use glasswing::reflect::Reflection;

use crate::gpu::{Buffer, Gpu};
use crate::layout::{self, Layout, Resource, Shader};

pub struct Kernel {
    layout: Layout,
    pipeline: vk::Pipeline,
}

impl Kernel {
    pub fn new(
        gpu: &mut Gpu,
        reflection: &Reflection,
        shader: &Shader,
        specialization: &vk::SpecializationInfo,
    ) -> VkResult<Kernel> {
        let layout = Layout::new(gpu, reflection)?;
        let stage = layout::stage(gpu, shader)?.specialization_info(specialization);
        let info = vk::ComputePipelineCreateInfo::default().stage(stage).layout(layout.raw);
        // SAFETY: the stage and the layout are of this device, and of one shader.
        let pipelines = unsafe { gpu.device.create_compute_pipelines(vk::PipelineCache::null(), &[info], None) };
        Ok(Kernel { layout, pipeline: gpu.own(pipelines.map_err(|it| it.1)?[0], Device::destroy_pipeline) })
    }

    /// Runs `groups` work groups to their end, with `buffers[n]` at binding `n`.
    pub fn dispatch(&self, gpu: &mut Gpu, buffers: &[&Buffer], groups: u32) -> VkResult<()> {
        let set = self.layout.set(gpu, &Vec::from_iter(buffers.iter().copied().map(Resource::Buffer)))?;
        // SAFETY: the command buffer is recording, and the set has this pipeline's layout.
        gpu.run(|device, commands| unsafe {
            device.cmd_bind_pipeline(commands, vk::PipelineBindPoint::COMPUTE, self.pipeline);
            device.cmd_bind_descriptor_sets(commands, vk::PipelineBindPoint::COMPUTE, self.layout.raw, 0, &[set], &[]);
            device.cmd_dispatch(commands, groups, 1, 1);
        })
    }
}
