//! Builds acceleration structures.
//!
//! Each `unsafe` block calls Vulkan on live objects of one device, or views a plain Vulkan struct as bytes.

use ash::khr::acceleration_structure;
use ash::prelude::VkResult;
use ash::vk::{self, AccelerationStructureGeometryDataKHR as Data, GeometryTypeKHR};

use crate::gpu::Gpu;

/// A shape in the scene.
pub struct Instance {
    pub shape: Structure,
    pub center: [f32; 3],
    pub scale: f32,
    /// The index of its hit record in the shader binding table.
    pub record: u32,
}

#[derive(Clone, Copy)]
pub struct Structure {
    pub raw: vk::AccelerationStructureKHR,
    address: vk::DeviceAddress,
}

/// Triangles that an any-hit shader may see through.
pub fn triangles(gpu: &mut Gpu, corners: &[[f32; 3]]) -> VkResult<Structure> {
    let triangles = vk::AccelerationStructureGeometryTrianglesDataKHR::default()
        .vertex_format(vk::Format::R32G32B32_SFLOAT)
        .vertex_data(upload(gpu, corners)?)
        .vertex_stride(size_of::<[f32; 3]>() as u64)
        .max_vertex(corners.len() as u32 - 1)
        .index_type(vk::IndexType::NONE_KHR);
    build(gpu, GeometryTypeKHR::TRIANGLES, Data { triangles }, corners.len() / 3)
}

/// The box from -1 to 1, which an intersection shader fills.
pub fn unit_box(gpu: &mut Gpu) -> VkResult<Structure> {
    let bounds = [[-1.0f32; 3], [1.0; 3]];
    let aabbs = vk::AccelerationStructureGeometryAabbsDataKHR::default().data(upload(gpu, &bounds)?);
    build(gpu, GeometryTypeKHR::AABBS, Data { aabbs: aabbs.stride(size_of_val(&bounds) as u64) }, 1)
}

pub fn scene(gpu: &mut Gpu, instances: &[Instance]) -> VkResult<Structure> {
    let describe = |&Instance { shape, center: [x, y, z], scale, record }| vk::AccelerationStructureInstanceKHR {
        transform: vk::TransformMatrixKHR { matrix: [scale, 0.0, 0.0, x, 0.0, scale, 0.0, y, 0.0, 0.0, scale, z] },
        instance_custom_index_and_mask: vk::Packed24_8::new(0, 0xFF),
        instance_shader_binding_table_record_offset_and_flags: vk::Packed24_8::new(record, 0),
        acceleration_structure_reference: vk::AccelerationStructureReferenceKHR { device_handle: shape.address },
    };
    let data = upload(gpu, &Vec::from_iter(instances.iter().map(describe)))?;
    let data = Data { instances: vk::AccelerationStructureGeometryInstancesDataKHR::default().data(data) };
    build(gpu, GeometryTypeKHR::INSTANCES, data, instances.len())
}

/// `T` has no padding.
fn upload<T: Copy>(gpu: &mut Gpu, items: &[T]) -> VkResult<vk::DeviceOrHostAddressConstKHR> {
    let bytes = unsafe { std::slice::from_raw_parts(items.as_ptr().cast(), size_of_val(items)) };
    Ok(vk::DeviceOrHostAddressConstKHR { device_address: gpu.place(bytes, 16)? })
}

fn build(gpu: &mut Gpu, kind: GeometryTypeKHR, data: Data, count: usize) -> VkResult<Structure> {
    use vk::AccelerationStructureTypeKHR as Level;
    let (api, count) = (acceleration_structure::Device::new(&gpu.instance, &gpu.device), count as u32);
    let level = if kind == GeometryTypeKHR::INSTANCES { Level::TOP_LEVEL } else { Level::BOTTOM_LEVEL };
    let geometries = [vk::AccelerationStructureGeometryKHR::default().geometry_type(kind).geometry(data)];
    let info = vk::AccelerationStructureBuildGeometryInfoKHR::default().ty(level).geometries(&geometries);
    let (mut sizes, on_device) = (Default::default(), vk::AccelerationStructureBuildTypeKHR::DEVICE);
    unsafe { api.get_acceleration_structure_build_sizes(on_device, &info, &[count], &mut sizes) };
    let size = sizes.acceleration_structure_size;
    let storage = gpu.buffer(&vec![0; size as usize])?;
    // No device asks for a greater alignment.
    let scratch =
        vk::DeviceOrHostAddressKHR { device_address: gpu.place(&vec![0; sizes.build_scratch_size as usize], 256)? };
    let create = vk::AccelerationStructureCreateInfoKHR::default().buffer(storage.raw).size(size).ty(level);
    let (raw, owner) = (unsafe { api.create_acceleration_structure(&create, None) }?, api.clone());
    gpu.on_drop(move |_| unsafe { owner.destroy_acceleration_structure(raw, None) });
    let ranges = [vk::AccelerationStructureBuildRangeInfoKHR::default().primitive_count(count)];
    let info = info.dst_acceleration_structure(raw).scratch_data(scratch);
    gpu.run(|_, commands| unsafe { api.cmd_build_acceleration_structures(commands, &[info], &[&ranges]) })?;
    let info = vk::AccelerationStructureDeviceAddressInfoKHR::default().acceleration_structure(raw);
    Ok(Structure { raw, address: unsafe { api.get_acceleration_structure_device_address(&info) } })
}
