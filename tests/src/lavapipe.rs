//! Runs compute shaders on lavapipe, Mesa's Vulkan driver for the CPU.
//!
//! Nothing checks a module, and a bad one can crash the process: [`validate`](crate::references::validate) it first.
//! Each `unsafe` block calls Vulkan on live objects of one device, which has finished its work before they go.

use std::cell::RefCell;
use std::time::Duration;

use ash::prelude::VkResult;
use ash::{Device, vk};
use rustix::time::{ClockId, clock_gettime};

/// A Vulkan 1.3 device with every feature of that version that lavapipe has, and its queue. The newer build also has
/// cooperative matrices.
pub struct Lavapipe {
    instance: ash::Instance,
    device: Device,
}

impl Default for Lavapipe {
    fn default() -> Lavapipe {
        Lavapipe::new()
    }
}

impl Lavapipe {
    /// Opens the device. The driver is called without the loader, which would choose among all that are installed.
    pub fn new() -> Lavapipe {
        let driver = crate::references::load_mesa().as_ref().expect("this test needs mesa-vulkan-drivers");
        let application = vk::ApplicationInfo::default().api_version(vk::API_VERSION_1_3);
        let mut features_11 = vk::PhysicalDeviceVulkan11Features::default();
        let mut features_12 = vk::PhysicalDeviceVulkan12Features::default();
        let mut features_13 = vk::PhysicalDeviceVulkan13Features::default();
        let mut features = vk::PhysicalDeviceFeatures2::default()
            .push_next(&mut features_11)
            .push_next(&mut features_12)
            .push_next(&mut features_13);
        let mut matrices = vk::PhysicalDeviceCooperativeMatrixFeaturesKHR::default();
        let mut extensions = Vec::new();
        if crate::references::are_newer() {
            features = features.push_next(&mut matrices);
            extensions.push(ash::khr::cooperative_matrix::NAME.as_ptr());
        }
        let queues = [vk::DeviceQueueCreateInfo::default().queue_priorities(&[1.0])];
        unsafe {
            let get_instance_proc_addr = *driver.get(b"vk_icdGetInstanceProcAddr").expect("lavapipe is a driver");
            let entry = ash::Entry::from_static_fn(ash::StaticFn { get_instance_proc_addr });
            let info = vk::InstanceCreateInfo::default().application_info(&application);
            let instance = entry.create_instance(&info, None).expect("lavapipe starts");
            let physical = instance.enumerate_physical_devices().expect("lavapipe has a device")[0];
            instance.get_physical_device_features2(physical, &mut features);
            let info = vk::DeviceCreateInfo::default()
                .queue_create_infos(&queues)
                .enabled_extension_names(&extensions)
                .push_next(&mut features);
            let device = instance.create_device(physical, &info, None).expect("lavapipe has its own features");
            Lavapipe { instance, device }
        }
    }

    /// Dispatches `main` with `storage[n]` at binding `n` of set 0, and returns those buffers as it left them.
    pub fn compute(
        &self,
        module: &[u32],
        storage: &[&[u8]],
        push_constants: &[u8],
        groups: [u32; 3],
    ) -> VkResult<Vec<Vec<u8>>> {
        self.compute_with_addresses(module, storage, |_| push_constants.to_vec(), groups)
    }

    /// The same, with push constants that are made from the device address of each buffer.
    pub fn compute_with_addresses(
        &self,
        module: &[u32],
        storage: &[&[u8]],
        push_constants: impl FnOnce(&[u64]) -> Vec<u8>,
        groups: [u32; 3],
    ) -> VkResult<Vec<Vec<u8>>> {
        let kernel = self.kernel(
            module,
            &vk::SpecializationInfo::default(),
            &Vec::from_iter(storage.iter().map(|bytes| bytes.len())),
        )?;
        let push_constants = push_constants(&Vec::from_iter(kernel.buffers.iter().map(|buffer| buffer.address)));
        kernel.run(storage, &push_constants, groups, 1)?;
        Ok(kernel.buffers())
    }

    /// The pipeline for `main`, with a storage buffer of `sizes[n]` bytes at binding `n` of set 0.
    pub fn kernel(&self, module: &[u32], constants: &vk::SpecializationInfo, sizes: &[usize]) -> VkResult<Kernel<'_>> {
        let job = Job { device: &self.device, cleanups: RefCell::default() };
        let buffers = sizes.iter().map(|&size| job.buffer(size)).collect::<VkResult<Vec<_>>>()?;
        let (set_layout, set) = job.descriptor_set(&buffers)?;
        let (layout, pipeline) = job.pipeline(module, constants, set_layout)?;
        Ok(Kernel { job, buffers, set, layout, pipeline })
    }
}

/// A compute pipeline and its buffers.
pub struct Kernel<'a> {
    job: Job<'a>,
    buffers: Vec<Buffer>,
    set: vk::DescriptorSet,
    layout: vk::PipelineLayout,
    pipeline: vk::Pipeline,
}

impl Kernel<'_> {
    /// Fills the buffers from `storage` and dispatches `repeats` times. Returns the CPU time of the process meanwhile.
    pub fn run(
        &self,
        storage: &[impl AsRef<[u8]>],
        push_constants: &[u8],
        groups: [u32; 3],
        repeats: u32,
    ) -> VkResult<Duration> {
        for (buffer, bytes) in self.buffers.iter().zip(storage) {
            unsafe { (*buffer.bytes).copy_from_slice(bytes.as_ref()) };
        }
        let (start, &Kernel { set, layout, pipeline, .. }) = (clock_gettime(ClockId::ProcessCPUTime), self);
        self.job.run(|device, commands| unsafe {
            device.cmd_bind_pipeline(commands, vk::PipelineBindPoint::COMPUTE, pipeline);
            device.cmd_bind_descriptor_sets(commands, vk::PipelineBindPoint::COMPUTE, layout, 0, &[set], &[]);
            if !push_constants.is_empty() {
                device.cmd_push_constants(commands, layout, vk::ShaderStageFlags::COMPUTE, 0, push_constants);
            }
            (0..repeats).for_each(|_| device.cmd_dispatch(commands, groups[0], groups[1], groups[2]));
        })?;
        Ok((clock_gettime(ClockId::ProcessCPUTime) - start).try_into().unwrap_or_default())
    }

    /// The buffers, as the last dispatch left them.
    pub fn buffers(&self) -> Vec<Vec<u8>> {
        self.buffers.iter().map(|buffer| unsafe { (*buffer.bytes).to_vec() }).collect()
    }
}

impl Drop for Lavapipe {
    fn drop(&mut self) {
        unsafe {
            self.device.destroy_device(None);
            self.instance.destroy_instance(None);
        }
    }
}

/// A storage buffer, mapped for as long as its job lives.
struct Buffer {
    raw: vk::Buffer,
    address: u64,
    bytes: *mut [u8],
}

/// Makes the objects of one dispatch, and destroys them when it is dropped.
struct Job<'a> {
    device: &'a Device,
    cleanups: RefCell<Vec<Box<dyn FnOnce() + 'a>>>,
}

impl Job<'_> {
    fn own<T: Copy + 'static>(&self, object: T, destroy: unsafe fn(&Device, T, Option<&vk::AllocationCallbacks>)) -> T {
        let device = self.device;
        self.cleanups.borrow_mut().push(Box::new(move || unsafe { destroy(device, object, None) }));
        object
    }

    fn buffer(&self, length: usize) -> VkResult<Buffer> {
        let device = self.device;
        let usage = vk::BufferUsageFlags::STORAGE_BUFFER | vk::BufferUsageFlags::SHADER_DEVICE_ADDRESS;
        let mut flags = vk::MemoryAllocateFlagsInfo::default().flags(vk::MemoryAllocateFlags::DEVICE_ADDRESS);
        unsafe {
            let info = vk::BufferCreateInfo::default().size(length as u64).usage(usage);
            let raw = self.own(device.create_buffer(&info, None)?, Device::destroy_buffer);
            // lavapipe's first type of memory is the host's own.
            let size = device.get_buffer_memory_requirements(raw).size;
            let info = vk::MemoryAllocateInfo::default().allocation_size(size).push_next(&mut flags);
            let memory = self.own(device.allocate_memory(&info, None)?, Device::free_memory);
            device.bind_buffer_memory(raw, memory, 0)?;
            let start = device.map_memory(memory, 0, vk::WHOLE_SIZE, vk::MemoryMapFlags::empty())?.cast::<u8>();
            start.write_bytes(0, length);
            let address = device.get_buffer_device_address(&vk::BufferDeviceAddressInfo::default().buffer(raw));
            Ok(Buffer { raw, address, bytes: std::ptr::slice_from_raw_parts_mut(start, length) })
        }
    }

    fn descriptor_set(&self, buffers: &[Buffer]) -> VkResult<(vk::DescriptorSetLayout, vk::DescriptorSet)> {
        let (device, ty, count) = (self.device, vk::DescriptorType::STORAGE_BUFFER, buffers.len() as u32);
        let binding = vk::DescriptorSetLayoutBinding::default()
            .descriptor_type(ty)
            .descriptor_count(1)
            .stage_flags(vk::ShaderStageFlags::COMPUTE);
        let bindings = Vec::from_iter((0..count).map(|index| binding.binding(index)));
        let sizes = [vk::DescriptorPoolSize { ty, descriptor_count: count }];
        unsafe {
            let info = vk::DescriptorSetLayoutCreateInfo::default().bindings(&bindings);
            let layouts =
                [self.own(device.create_descriptor_set_layout(&info, None)?, Device::destroy_descriptor_set_layout)];
            let info = vk::DescriptorPoolCreateInfo::default().max_sets(1).pool_sizes(&sizes);
            let pool = self.own(device.create_descriptor_pool(&info, None)?, Device::destroy_descriptor_pool);
            let info = vk::DescriptorSetAllocateInfo::default().descriptor_pool(pool).set_layouts(&layouts);
            let set = device.allocate_descriptor_sets(&info)?[0];
            for (index, buffer) in (0..).zip(buffers) {
                let whole = [vk::DescriptorBufferInfo::default().buffer(buffer.raw).range(vk::WHOLE_SIZE)];
                let write = vk::WriteDescriptorSet::default().dst_set(set).dst_binding(index).descriptor_type(ty);
                device.update_descriptor_sets(&[write.buffer_info(&whole)], &[]);
            }
            Ok((layouts[0], set))
        }
    }

    fn pipeline(
        &self,
        module: &[u32],
        constants: &vk::SpecializationInfo,
        set: vk::DescriptorSetLayout,
    ) -> VkResult<(vk::PipelineLayout, vk::Pipeline)> {
        let (device, stage_flags, sets) = (self.device, vk::ShaderStageFlags::COMPUTE, [set]);
        let size = if crate::references::are_newer() { 256 } else { 128 };
        let ranges = [vk::PushConstantRange { stage_flags, offset: 0, size }];
        unsafe {
            let info = vk::PipelineLayoutCreateInfo::default().set_layouts(&sets).push_constant_ranges(&ranges);
            let layout = self.own(device.create_pipeline_layout(&info, None)?, Device::destroy_pipeline_layout);
            let info = vk::ShaderModuleCreateInfo::default().code(module);
            let module = self.own(device.create_shader_module(&info, None)?, Device::destroy_shader_module);
            let stage = vk::PipelineShaderStageCreateInfo::default().stage(stage_flags).module(module).name(c"main");
            let info =
                vk::ComputePipelineCreateInfo::default().stage(stage.specialization_info(constants)).layout(layout);
            let pipelines =
                device.create_compute_pipelines(vk::PipelineCache::null(), &[info], None).map_err(|it| it.1)?;
            Ok((layout, self.own(pipelines[0], Device::destroy_pipeline)))
        }
    }

    /// Runs the commands that `record` records, to their end.
    fn run(&self, record: impl FnOnce(&Device, vk::CommandBuffer)) -> VkResult<()> {
        let device = self.device;
        unsafe {
            let pool = self.own(device.create_command_pool(&Default::default(), None)?, Device::destroy_command_pool);
            let info = vk::CommandBufferAllocateInfo::default().command_pool(pool).command_buffer_count(1);
            let commands = device.allocate_command_buffers(&info)?;
            device.begin_command_buffer(commands[0], &Default::default())?;
            record(device, commands[0]);
            device.end_command_buffer(commands[0])?;
            let queue = device.get_device_queue(0, 0);
            device.queue_submit(queue, &[vk::SubmitInfo::default().command_buffers(&commands)], vk::Fence::null())?;
            device.queue_wait_idle(queue)
        }
    }
}

impl Drop for Job<'_> {
    fn drop(&mut self) {
        self.cleanups.take().into_iter().rev().for_each(|cleanup| cleanup());
    }
}
