//! The part of a Vulkan program that has nothing to do with shaders: a device, buffers and a queue.
//!
//! Each `unsafe` block calls Vulkan on objects of one [`Gpu`], which destroys them only when it is dropped.

use std::error::Error;
use std::ffi::c_void;
use std::sync::Mutex;

use ash::ext::debug_utils;
use ash::prelude::VkResult;
use ash::vk;

/// Whether the validation layers are on.
#[derive(Clone, Copy, PartialEq)]
pub enum Validation {
    Off,
    On,
}

/// What the validation layers have said, for all devices.
pub static COMPLAINTS: Mutex<Vec<String>> = Mutex::new(Vec::new());

type Cleanup = Box<dyn FnOnce(&ash::Device)>;

pub struct Gpu {
    pub device: ash::Device,
    entry: ash::Entry,
    instance: ash::Instance,
    messenger: Option<vk::DebugUtilsMessengerEXT>,
    memory: vk::PhysicalDeviceMemoryProperties,
    family: u32,
    cleanups: Vec<Cleanup>,
}

/// A buffer that the host can read and write.
pub struct Buffer {
    pub raw: vk::Buffer,
    memory: vk::DeviceMemory,
    size: usize,
}

impl Gpu {
    /// The first device that can compute.
    pub fn new(validation: Validation) -> Result<Gpu, Box<dyn Error>> {
        let validates = validation == Validation::On;
        let application = vk::ApplicationInfo::default().api_version(vk::API_VERSION_1_1);
        let (layers, extensions) = ([c"VK_LAYER_KHRONOS_validation".as_ptr()], [debug_utils::NAME.as_ptr()]);
        let mut info = vk::InstanceCreateInfo::default().application_info(&application);
        if validates {
            info = info.enabled_layer_names(&layers).enabled_extension_names(&extensions);
        }
        unsafe {
            let entry = ash::Entry::load()?;
            let instance = entry.create_instance(&info, None)?;
            let messenger = validates.then(|| listen(&entry, &instance)).transpose()?;
            let compute_family = |physical| {
                let families = instance.get_physical_device_queue_family_properties(physical);
                Some((
                    physical,
                    families.iter().position(|it| it.queue_flags.contains(vk::QueueFlags::COMPUTE))? as u32,
                ))
            };
            let found = instance.enumerate_physical_devices()?.into_iter().find_map(compute_family);
            let (physical, family) = found.ok_or("no Vulkan device can compute")?;
            let queues = [vk::DeviceQueueCreateInfo::default().queue_family_index(family).queue_priorities(&[1.0])];
            let device =
                instance.create_device(physical, &vk::DeviceCreateInfo::default().queue_create_infos(&queues), None)?;
            let memory = instance.get_physical_device_memory_properties(physical);
            Ok(Gpu { device, entry, instance, messenger, memory, family, cleanups: Vec::new() })
        }
    }

    /// Has `destroy` called on `object` when the device goes.
    pub fn own<T: Copy + 'static>(
        &mut self,
        object: T,
        destroy: unsafe fn(&ash::Device, T, Option<&vk::AllocationCallbacks>),
    ) -> T {
        self.cleanups.push(Box::new(move |device| unsafe { destroy(device, object, None) }));
        object
    }

    /// A uniform or storage buffer that starts as `bytes`.
    pub fn buffer(&mut self, bytes: &[u8]) -> VkResult<Buffer> {
        let usage = vk::BufferUsageFlags::UNIFORM_BUFFER | vk::BufferUsageFlags::STORAGE_BUFFER;
        let visible = vk::MemoryPropertyFlags::HOST_VISIBLE | vk::MemoryPropertyFlags::HOST_COHERENT;
        let device = self.device.clone();
        unsafe {
            let raw =
                device.create_buffer(&vk::BufferCreateInfo::default().size(bytes.len() as u64).usage(usage), None)?;
            let needs = device.get_buffer_memory_requirements(self.own(raw, ash::Device::destroy_buffer));
            let fits = |&index: &u32| {
                needs.memory_type_bits >> index & 1 != 0
                    && self.memory.memory_types[index as usize].property_flags.contains(visible)
            };
            let index = (0..self.memory.memory_type_count).find(fits).ok_or(vk::Result::ERROR_OUT_OF_DEVICE_MEMORY)?;
            let info = vk::MemoryAllocateInfo::default().allocation_size(needs.size).memory_type_index(index);
            let memory = self.own(device.allocate_memory(&info, None)?, ash::Device::free_memory);
            device.bind_buffer_memory(raw, memory, 0)?;
            let buffer = Buffer { raw, memory, size: bytes.len() };
            self.map(&buffer, |mapped| mapped.copy_from_slice(bytes))?;
            Ok(buffer)
        }
    }

    /// Lends the bytes of a buffer to `visit`.
    pub fn map<T>(&self, buffer: &Buffer, visit: impl FnOnce(&mut [u8]) -> T) -> VkResult<T> {
        unsafe {
            let start = self.device.map_memory(buffer.memory, 0, vk::WHOLE_SIZE, vk::MemoryMapFlags::empty())?;
            let result = visit(std::slice::from_raw_parts_mut(start.cast(), buffer.size));
            self.device.unmap_memory(buffer.memory);
            Ok(result)
        }
    }

    /// Runs the commands that `record` records, and waits until the host can see what they wrote.
    pub fn run(&mut self, record: impl FnOnce(&ash::Device, vk::CommandBuffer)) -> VkResult<()> {
        let device = self.device.clone();
        let to_host = vk::MemoryBarrier::default()
            .src_access_mask(vk::AccessFlags::SHADER_WRITE)
            .dst_access_mask(vk::AccessFlags::HOST_READ);
        let (from, to) = (vk::PipelineStageFlags::COMPUTE_SHADER, vk::PipelineStageFlags::HOST);
        unsafe {
            let pool = device
                .create_command_pool(&vk::CommandPoolCreateInfo::default().queue_family_index(self.family), None)?;
            let pool = self.own(pool, ash::Device::destroy_command_pool);
            let commands = device.allocate_command_buffers(
                &vk::CommandBufferAllocateInfo::default().command_pool(pool).command_buffer_count(1),
            )?;
            device.begin_command_buffer(commands[0], &vk::CommandBufferBeginInfo::default())?;
            record(&device, commands[0]);
            device.cmd_pipeline_barrier(commands[0], from, to, vk::DependencyFlags::empty(), &[to_host], &[], &[]);
            device.end_command_buffer(commands[0])?;
            let queue = device.get_device_queue(self.family, 0);
            device.queue_submit(queue, &[vk::SubmitInfo::default().command_buffers(&commands)], vk::Fence::null())?;
            device.queue_wait_idle(queue)
        }
    }
}

impl Drop for Gpu {
    fn drop(&mut self) {
        self.cleanups.drain(..).rev().for_each(|cleanup| cleanup(&self.device));
        unsafe {
            self.device.destroy_device(None);
            if let Some(messenger) = self.messenger {
                debug_utils::Instance::new(&self.entry, &self.instance).destroy_debug_utils_messenger(messenger, None);
            }
            self.instance.destroy_instance(None);
        }
    }
}

fn listen(entry: &ash::Entry, instance: &ash::Instance) -> VkResult<vk::DebugUtilsMessengerEXT> {
    use vk::{DebugUtilsMessageSeverityFlagsEXT as Severity, DebugUtilsMessageTypeFlagsEXT as Kind};

    unsafe extern "system" fn note(
        _: Severity,
        _: Kind,
        data: *const vk::DebugUtilsMessengerCallbackDataEXT,
        _: *mut c_void,
    ) -> vk::Bool32 {
        let message = unsafe { (*data).message_as_c_str() }.unwrap_or_default();
        COMPLAINTS.lock().unwrap().push(message.to_string_lossy().into());
        vk::FALSE
    }

    let info = vk::DebugUtilsMessengerCreateInfoEXT::default()
        .message_severity(Severity::ERROR | Severity::WARNING)
        .message_type(Kind::VALIDATION)
        .pfn_user_callback(Some(note));
    unsafe { debug_utils::Instance::new(entry, instance).create_debug_utils_messenger(&info, None) }
}
