//! The part of a Vulkan program that has nothing to do with shaders: a device, buffers and a queue.
//!
//! Each `unsafe` block calls Vulkan on objects of one [`Gpu`], which destroys them only when it is dropped.

use std::error::Error;
use std::ffi::{CStr, c_void};
use std::sync::Mutex;

use ash::ext::debug_utils;
use ash::prelude::VkResult;
use ash::{khr, vk};

/// Whether the validation layers are on.
#[derive(Clone, Copy, PartialEq)]
pub enum Validation {
    Off,
    On,
}

/// What a device is opened for.
#[derive(Clone, Copy, PartialEq)]
pub enum Purpose {
    Compute,
    RayTracing,
    MeshShading,
}

impl Purpose {
    fn extensions(self) -> &'static [&'static CStr] {
        match self {
            Purpose::Compute => &[],
            Purpose::RayTracing => &[
                khr::ray_tracing_pipeline::NAME,
                khr::acceleration_structure::NAME,
                khr::deferred_host_operations::NAME,
            ],
            Purpose::MeshShading => &[ash::ext::mesh_shader::NAME],
        }
    }
}

/// What the validation layers have said, for all devices.
pub static COMPLAINTS: Mutex<Vec<String>> = Mutex::new(Vec::new());

type Cleanup = Box<dyn FnOnce(&ash::Device)>;

pub struct Gpu {
    pub device: ash::Device,
    pub instance: ash::Instance,
    pub physical: vk::PhysicalDevice,
    purpose: Purpose,
    entry: ash::Entry,
    messenger: Option<vk::DebugUtilsMessengerEXT>,
    memory: vk::PhysicalDeviceMemoryProperties,
    family: u32,
    cleanups: Vec<Cleanup>,
}

/// A buffer that the host can read and write.
pub struct Buffer {
    pub raw: vk::Buffer,
    /// Only a device for ray tracing gives it one.
    pub address: vk::DeviceAddress,
    memory: vk::DeviceMemory,
    size: usize,
}

impl Gpu {
    /// The first device that serves `purpose`.
    pub fn new(purpose: Purpose, validation: Validation) -> Result<Gpu, Box<dyn Error>> {
        let validates = validation == Validation::On;
        let version = if purpose == Purpose::Compute { vk::API_VERSION_1_1 } else { vk::API_VERSION_1_3 };
        let application = vk::ApplicationInfo::default().api_version(version);
        let (layers, extensions) = ([c"VK_LAYER_KHRONOS_validation".as_ptr()], [debug_utils::NAME.as_ptr()]);
        let mut info = vk::InstanceCreateInfo::default().application_info(&application);
        if validates {
            info = info.enabled_layer_names(&layers).enabled_extension_names(&extensions);
        }
        unsafe {
            let entry = ash::Entry::load()?;
            let instance = entry.create_instance(&info, None)?;
            let messenger = validates.then(|| listen(&entry, &instance)).transpose()?;
            let with_family = |physical| Some((physical, queue_family(&instance, physical, purpose)?));
            let found = instance.enumerate_physical_devices()?.into_iter().find_map(with_family);
            let (physical, family) = found.ok_or_else(|| format!("no Vulkan device has {:?}", purpose.extensions()))?;
            let device = open(&instance, physical, family, purpose)?;
            let memory = instance.get_physical_device_memory_properties(physical);
            Ok(Gpu { device, instance, physical, purpose, entry, messenger, memory, family, cleanups: Vec::new() })
        }
    }

    /// Has `destroy` called on `object` when the device goes.
    pub fn own<T: Copy + 'static>(
        &mut self,
        object: T,
        destroy: unsafe fn(&ash::Device, T, Option<&vk::AllocationCallbacks>),
    ) -> T {
        self.on_drop(move |device| unsafe { destroy(device, object, None) });
        object
    }

    /// Has `cleanup` called when the device goes.
    pub fn on_drop(&mut self, cleanup: impl FnOnce(&ash::Device) + 'static) {
        self.cleanups.push(Box::new(cleanup));
    }

    /// A buffer for every use that the device's purpose has, which starts as `bytes`.
    pub fn buffer(&mut self, bytes: &[u8]) -> VkResult<Buffer> {
        use vk::BufferUsageFlags as Usage;
        let has_address = self.purpose == Purpose::RayTracing;
        let mut usage = Usage::UNIFORM_BUFFER | Usage::STORAGE_BUFFER | Usage::TRANSFER_DST;
        if has_address {
            usage |= Usage::SHADER_DEVICE_ADDRESS
                | Usage::SHADER_BINDING_TABLE_KHR
                | Usage::ACCELERATION_STRUCTURE_STORAGE_KHR
                | Usage::ACCELERATION_STRUCTURE_BUILD_INPUT_READ_ONLY_KHR;
        }
        let visible = vk::MemoryPropertyFlags::HOST_VISIBLE | vk::MemoryPropertyFlags::HOST_COHERENT;
        let device = self.device.clone();
        unsafe {
            let raw =
                device.create_buffer(&vk::BufferCreateInfo::default().size(bytes.len() as u64).usage(usage), None)?;
            let needs = device.get_buffer_memory_requirements(self.own(raw, ash::Device::destroy_buffer));
            let memory = self.allocate(needs, visible)?;
            device.bind_buffer_memory(raw, memory, 0)?;
            let info = vk::BufferDeviceAddressInfo::default().buffer(raw);
            let address = if has_address { device.get_buffer_device_address(&info) } else { 0 };
            let buffer = Buffer { raw, address, memory, size: bytes.len() };
            self.map(&buffer, |mapped| mapped.copy_from_slice(bytes))?;
            Ok(buffer)
        }
    }

    /// Puts `bytes` in a buffer, at an address that is a multiple of `alignment`. Returns that address.
    pub fn place(&mut self, bytes: &[u8], alignment: u32) -> VkResult<vk::DeviceAddress> {
        let buffer = self.buffer(&vec![0; bytes.len() + alignment as usize])?;
        let address = buffer.address.next_multiple_of(alignment.into());
        let offset = (address - buffer.address) as usize;
        self.map(&buffer, |mapped| mapped[offset..][..bytes.len()].copy_from_slice(bytes))?;
        Ok(address)
    }

    /// Memory that has `properties`.
    pub fn allocate(
        &mut self,
        needs: vk::MemoryRequirements,
        properties: vk::MemoryPropertyFlags,
    ) -> VkResult<vk::DeviceMemory> {
        let fits = |&index: &u32| {
            needs.memory_type_bits >> index & 1 != 0
                && self.memory.memory_types[index as usize].property_flags.contains(properties)
        };
        let index = (0..self.memory.memory_type_count).find(fits).ok_or(vk::Result::ERROR_OUT_OF_DEVICE_MEMORY)?;
        let mut flags = vk::MemoryAllocateFlagsInfo::default();
        if self.purpose == Purpose::RayTracing {
            flags.flags = vk::MemoryAllocateFlags::DEVICE_ADDRESS;
        }
        let info = vk::MemoryAllocateInfo::default().allocation_size(needs.size).memory_type_index(index);
        let memory = unsafe { self.device.allocate_memory(&info.push_next(&mut flags), None) }?;
        Ok(self.own(memory, ash::Device::free_memory))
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

    /// Runs the commands that `record` records, and waits until the host and later commands can see what they wrote.
    pub fn run(&mut self, record: impl FnOnce(&ash::Device, vk::CommandBuffer)) -> VkResult<()> {
        let device = self.device.clone();
        let to_host = vk::MemoryBarrier::default()
            .src_access_mask(vk::AccessFlags::MEMORY_WRITE)
            .dst_access_mask(vk::AccessFlags::HOST_READ | vk::AccessFlags::MEMORY_READ);
        let from = vk::PipelineStageFlags::ALL_COMMANDS;
        let to = from | vk::PipelineStageFlags::HOST;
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

/// A family of queues for `purpose`, if the device serves that.
fn queue_family(instance: &ash::Instance, physical: vk::PhysicalDevice, purpose: Purpose) -> Option<u32> {
    let present = unsafe { instance.enumerate_device_extension_properties(physical) }.ok()?;
    let is_present = |&name: &&CStr| present.iter().any(|it| it.extension_name_as_c_str() == Ok(name));
    purpose.extensions().iter().all(is_present).then_some(())?;
    let flags = if purpose == Purpose::MeshShading { vk::QueueFlags::GRAPHICS } else { vk::QueueFlags::COMPUTE };
    let families = unsafe { instance.get_physical_device_queue_family_properties(physical) };
    Some(families.iter().position(|it| it.queue_flags.contains(flags))? as u32)
}

fn open(
    instance: &ash::Instance,
    physical: vk::PhysicalDevice,
    family: u32,
    purpose: Purpose,
) -> VkResult<ash::Device> {
    let mut addresses = vk::PhysicalDeviceVulkan12Features::default().buffer_device_address(true);
    let mut structures = vk::PhysicalDeviceAccelerationStructureFeaturesKHR::default().acceleration_structure(true);
    let mut rays = vk::PhysicalDeviceRayTracingPipelineFeaturesKHR::default().ray_tracing_pipeline(true);
    let mut rendering = vk::PhysicalDeviceVulkan13Features::default().dynamic_rendering(true).maintenance4(true);
    let mut meshes = vk::PhysicalDeviceMeshShaderFeaturesEXT::default().task_shader(true).mesh_shader(true);
    let queues = [vk::DeviceQueueCreateInfo::default().queue_family_index(family).queue_priorities(&[1.0])];
    let extensions = Vec::from_iter(purpose.extensions().iter().map(|name| name.as_ptr()));
    let info = vk::DeviceCreateInfo::default().queue_create_infos(&queues).enabled_extension_names(&extensions);
    let info = match purpose {
        Purpose::Compute => info,
        Purpose::RayTracing => info.push_next(&mut addresses).push_next(&mut structures).push_next(&mut rays),
        Purpose::MeshShading => info.push_next(&mut rendering).push_next(&mut meshes),
    };
    unsafe { instance.create_device(physical, &info, None) }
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
