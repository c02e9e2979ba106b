//! What every pipeline here has: its stages, and a layout with one descriptor set that comes from the reflection.

use ash::prelude::VkResult;
use ash::{Device, vk};
use glasswing::reflect::Reflection;

use crate::gpu::{Buffer, Gpu};

/// A shader, as `glasswing::ash::shader_modules` gives it.
pub type Shader<'a> = (vk::ShaderStageFlags, vk::ShaderModuleCreateInfo<'a>);

/// What is bound at one binding.
#[derive(Clone, Copy)]
pub enum Resource<'a> {
    Buffer(&'a Buffer),
    Scene(vk::AccelerationStructureKHR),
}

pub struct Layout {
    pub raw: vk::PipelineLayout,
    set_layout: vk::DescriptorSetLayout,
    bindings: Vec<vk::DescriptorSetLayoutBinding<'static>>,
}

pub fn stage(gpu: &mut Gpu, (flags, code): &Shader) -> VkResult<vk::PipelineShaderStageCreateInfo<'static>> {
    // SAFETY: the code is valid SPIR-V.
    let module = unsafe { gpu.device.create_shader_module(code, None) }?;
    let module = gpu.own(module, Device::destroy_shader_module);
    Ok(vk::PipelineShaderStageCreateInfo::default().stage(*flags).module(module).name(c"main"))
}

impl Layout {
    pub fn new(gpu: &mut Gpu, reflection: &Reflection) -> VkResult<Layout> {
        let bindings = glasswing::ash::set_layout_bindings(reflection).remove(0);
        let ranges = glasswing::ash::push_constant_ranges(reflection);
        let device = gpu.device.clone();
        // SAFETY: each object is made from live ones of the same device, which owns it from then on.
        unsafe {
            let info = vk::DescriptorSetLayoutCreateInfo::default().bindings(&bindings);
            let set_layouts =
                [gpu.own(device.create_descriptor_set_layout(&info, None)?, Device::destroy_descriptor_set_layout)];
            let info = vk::PipelineLayoutCreateInfo::default().set_layouts(&set_layouts).push_constant_ranges(&ranges);
            let raw = gpu.own(device.create_pipeline_layout(&info, None)?, Device::destroy_pipeline_layout);
            Ok(Layout { raw, set_layout: set_layouts[0], bindings })
        }
    }

    /// A descriptor set with `resources[n]` at binding `n`.
    pub fn set(&self, gpu: &mut Gpu, resources: &[Resource]) -> VkResult<vk::DescriptorSet> {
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
                let write = vk::WriteDescriptorSet::default().dst_set(set).dst_binding(binding.binding);
                let write = write.descriptor_type(binding.descriptor_type).descriptor_count(1);
                match resources[binding.binding as usize] {
                    Resource::Buffer(buffer) => {
                        let whole = [vk::DescriptorBufferInfo::default().buffer(buffer.raw).range(vk::WHOLE_SIZE)];
                        device.update_descriptor_sets(&[write.buffer_info(&whole)], &[]);
                    }
                    Resource::Scene(scene) => {
                        let scenes = [scene];
                        let mut info =
                            vk::WriteDescriptorSetAccelerationStructureKHR::default().acceleration_structures(&scenes);
                        device.update_descriptor_sets(&[write.push_next(&mut info)], &[]);
                    }
                }
            }
            Ok(set)
        }
    }
}
