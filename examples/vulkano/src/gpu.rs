//! The part of a vulkano program that has nothing to do with shaders: a device, its allocators and its queue.

use std::sync::{Arc, Mutex};

use vulkano::VulkanLibrary;
use vulkano::buffer::{Buffer, BufferContents, BufferCreateInfo, BufferUsage, Subbuffer};
use vulkano::command_buffer::allocator::StandardCommandBufferAllocator;
use vulkano::command_buffer::{
    AutoCommandBufferBuilder, CommandBufferUsage, PrimaryAutoCommandBuffer, PrimaryCommandBufferAbstract,
};
use vulkano::descriptor_set::allocator::StandardDescriptorSetAllocator;
use vulkano::descriptor_set::{DescriptorSet, WriteDescriptorSet};
use vulkano::device::{Device, DeviceCreateInfo, Queue, QueueCreateInfo, QueueFlags};
use vulkano::instance::debug::{DebugUtilsMessenger, DebugUtilsMessengerCallback, DebugUtilsMessengerCreateInfo};
use vulkano::instance::{Instance, InstanceCreateInfo, InstanceExtensions};
use vulkano::memory::allocator::{AllocationCreateInfo, MemoryTypeFilter, StandardMemoryAllocator};
use vulkano::pipeline::layout::PipelineDescriptorSetLayoutCreateInfo;
use vulkano::pipeline::{PipelineLayout, PipelineShaderStageCreateInfo};
use vulkano::sync::GpuFuture;

use crate::Result;

pub type Commands = AutoCommandBufferBuilder<PrimaryAutoCommandBuffer>;

/// The warnings and errors of the layers, for all devices.
pub static COMPLAINTS: Mutex<Vec<String>> = Mutex::new(Vec::new());

pub struct Gpu {
    pub device: Arc<Device>,
    pub memory: Arc<StandardMemoryAllocator>,
    queue: Arc<Queue>,
    _messenger: DebugUtilsMessenger,
}

impl Gpu {
    /// The first device that can draw and compute, under these layers.
    pub fn new(layers: &[&str]) -> Result<Gpu> {
        let info = InstanceCreateInfo {
            enabled_layers: layers.iter().map(|&layer| layer.into()).collect(),
            enabled_extensions: InstanceExtensions { ext_debug_utils: true, ..Default::default() },
            ..Default::default()
        };
        let instance = Instance::new(VulkanLibrary::new()?, info)?;
        // SAFETY: it does not call Vulkan.
        let note = unsafe {
            DebugUtilsMessengerCallback::new(|_, _, data| COMPLAINTS.lock().unwrap().push(data.message.into()))
        };
        let _messenger =
            DebugUtilsMessenger::new(instance.clone(), DebugUtilsMessengerCreateInfo::user_callback(note))?;
        let found = instance.enumerate_physical_devices()?.find_map(|physical| {
            let mut families = physical.queue_family_properties().iter();
            let family = families.position(|it| it.queue_flags.contains(QueueFlags::GRAPHICS | QueueFlags::COMPUTE))?;
            Some((physical, family as u32))
        });
        let (physical, queue_family_index) = found.ok_or("no Vulkan device can draw")?;
        let queue_create_infos = vec![QueueCreateInfo { queue_family_index, ..Default::default() }];
        let (device, mut queues) =
            Device::new(physical, DeviceCreateInfo { queue_create_infos, ..Default::default() })?;
        let memory = Arc::new(StandardMemoryAllocator::new_default(device.clone()));
        Ok(Gpu { device, memory, queue: queues.next().ok_or("the device has a queue")?, _messenger })
    }

    /// A buffer that the host can read and write, with room for `length` elements in the slice that ends a `T`.
    pub fn buffer<T: BufferContents + ?Sized>(&self, usage: BufferUsage, length: usize) -> Result<Subbuffer<T>> {
        let info = BufferCreateInfo { usage, ..Default::default() };
        Ok(Buffer::new_unsized(self.memory.clone(), info, visible(), length as u64)?)
    }

    /// A buffer that holds `data`.
    pub fn buffer_from<T: BufferContents>(&self, usage: BufferUsage, data: T) -> Result<Subbuffer<T>> {
        Ok(Buffer::from_data(self.memory.clone(), BufferCreateInfo { usage, ..Default::default() }, visible(), data)?)
    }

    /// A buffer that holds `items`.
    pub fn buffer_from_iter<T: BufferContents>(
        &self,
        usage: BufferUsage,
        items: impl ExactSizeIterator<Item = T>,
    ) -> Result<Subbuffer<[T]>> {
        Ok(Buffer::from_iter(self.memory.clone(), BufferCreateInfo { usage, ..Default::default() }, visible(), items)?)
    }

    /// The layout that vulkano reads from the code of `stages`.
    pub fn layout(&self, stages: &[PipelineShaderStageCreateInfo]) -> Result<Arc<PipelineLayout>> {
        let sets = PipelineDescriptorSetLayoutCreateInfo::from_stages(stages);
        Ok(PipelineLayout::new(self.device.clone(), sets.into_pipeline_layout_create_info(self.device.clone())?)?)
    }

    /// The first descriptor set of `layout`.
    pub fn set(&self, layout: &PipelineLayout, writes: Vec<WriteDescriptorSet>) -> Result<Arc<DescriptorSet>> {
        let allocator = Arc::new(StandardDescriptorSetAllocator::new(self.device.clone(), Default::default()));
        Ok(DescriptorSet::new(allocator, layout.set_layouts()[0].clone(), writes, [])?)
    }

    /// Runs the commands that `record` records, to their end.
    pub fn run(&self, record: impl FnOnce(&mut Commands) -> Result<()>) -> Result<()> {
        let allocator = Arc::new(StandardCommandBufferAllocator::new(self.device.clone(), Default::default()));
        let mut commands =
            Commands::primary(allocator, self.queue.queue_family_index(), CommandBufferUsage::OneTimeSubmit)?;
        record(&mut commands)?;
        Ok(commands.build()?.execute(self.queue.clone())?.then_signal_fence_and_flush()?.wait(None)?)
    }
}

fn visible() -> AllocationCreateInfo {
    AllocationCreateInfo { memory_type_filter: MemoryTypeFilter::HOST_RANDOM_ACCESS, ..Default::default() }
}
