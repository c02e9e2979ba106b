//! A compute pipeline with one descriptor set of buffers. Every layout in it comes from the shader's reflection.

use ash::prelude::VkResult;
use ash::{Device, vk};
use glasswing::reflect::Reflection;

use crate::gpu::{Buffer, Gpu};

pub struct Kernel {
    layout: vk::PipelineLayout,
    set_layout: vk::DescriptorSetLayout,
    bindings: Vec<vk::DescriptorSetLayoutBinding<'static>>,
    pipeline: vk::Pipeline,
}

impl Kernel {
    pub fn new(
        gpu: &mut Gpu,
        reflection: &Reflection,
        code: &vk::ShaderModuleCreateInfo,
        specialization: &vk::SpecializationInfo,
    ) -> VkResult<Kernel> {
        let bindings = glasswing::ash::set_layout_bindings(reflection).remove(0);
        let ranges = glasswing::ash::push_constant_ranges(reflection);
        let device = gpu.device.clone();
        // SAFETY: each object is made from live ones of the same device, which owns it from then on.
        unsafe {
            let info = vk::DescriptorSetLayoutCreateInfo::default().bindings(&bindings);
            let set_layouts =
                [gpu.own(device.create_descriptor_set_layout(&info, None)?, Device::destroy_descriptor_set_layout)];
            let info = vk::PipelineLayoutCreateInfo::default().set_layouts(&set_layouts).push_constant_ranges(&ranges);
            let layout = gpu.own(device.create_pipeline_layout(&info, None)?, Device::destroy_pipeline_layout);
            let stage = vk::PipelineShaderStageCreateInfo::default()
                .stage(vk::ShaderStageFlags::COMPUTE)
                .module(gpu.own(device.create_shader_module(code, None)?, Device::destroy_shader_module))
                .name(c"main")
                .specialization_info(specialization);
            let info = vk::ComputePipelineCreateInfo::default().stage(stage).layout(layout);
            let pipelines =
                device.create_compute_pipelines(vk::PipelineCache::null(), &[info], None).map_err(|it| it.1)?;
            let pipeline = gpu.own(pipelines[0], Device::destroy_pipeline);
            Ok(Kernel { layout, set_layout: set_layouts[0], bindings, pipeline })
        }
    }

    /// Runs `groups` work groups to their end, with each buffer at its binding.
    pub fn dispatch(
        &self,
        gpu: &mut Gpu,
        buffers: &[(u32, &Buffer)],
        push_constants: &[u8],
        groups: u32,
    ) -> VkResult<()> {
        let set = self.descriptor_set(gpu, buffers)?;
        // SAFETY: the command buffer is recording, and the set has this pipeline's layout.
        gpu.run(|device, commands| unsafe {
            device.cmd_bind_pipeline(commands, vk::PipelineBindPoint::COMPUTE, self.pipeline);
            device.cmd_bind_descriptor_sets(commands, vk::PipelineBindPoint::COMPUTE, self.layout, 0, &[set], &[]);
            if !push_constants.is_empty() {
                device.cmd_push_constants(commands, self.layout, vk::ShaderStageFlags::COMPUTE, 0, push_constants);
            }
            device.cmd_dispatch(commands, groups, 1, 1);
        })
    }

    fn descriptor_set(&self, gpu: &mut Gpu, buffers: &[(u32, &Buffer)]) -> VkResult<vk::DescriptorSet> {
        let size = |it: &vk::DescriptorSetLayoutBinding| vk::DescriptorPoolSize {
            ty: it.descriptor_type,
            descriptor_count: it.descriptor_count,
        };
        let (sizes, layouts): (Vec<_>, _) = (self.bindings.iter().map(size).collect(), [self.set_layout]);
        let device = gpu.device.clone();
        // SAFETY: the pool has room for the one set, and each write has its binding's type.
        unsafe {
            let info = vk::DescriptorPoolCreateInfo::default().max_sets(1).pool_sizes(&sizes);
            let pool = gpu.own(device.create_descriptor_pool(&info, None)?, Device::destroy_descriptor_pool);
            let info = vk::DescriptorSetAllocateInfo::default().descriptor_pool(pool).set_layouts(&layouts);
            let set = device.allocate_descriptor_sets(&info)?[0];
            for binding in &self.bindings {
                let (_, buffer) = buffers.iter().find(|it| it.0 == binding.binding).expect("each binding has a buffer");
                let whole = [vk::DescriptorBufferInfo::default().buffer(buffer.raw).range(vk::WHOLE_SIZE)];
                let write = vk::WriteDescriptorSet::default().dst_set(set).dst_binding(binding.binding);
                device
                    .update_descriptor_sets(&[write.descriptor_type(binding.descriptor_type).buffer_info(&whole)], &[]);
            }
            Ok(set)
        }
    }
}
