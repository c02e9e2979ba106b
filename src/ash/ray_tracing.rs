//! The shader groups of a ray tracing pipeline, and its shader binding table.

use alloc::vec::Vec;
use core::marker::PhantomData;

use ash::vk::{self, RayTracingShaderGroupTypeKHR as GroupType};

use crate::reflect::Stage;
use crate::{Block, GroupKind, GroupSlot, Module, ShaderGroup};

/// The groups of a pipeline whose stages are those of [`shader_modules`](super::shader_modules), in that order.
pub fn shader_groups<M: Module>() -> Vec<vk::RayTracingShaderGroupCreateInfoKHR<'static>> {
    let describe = |group: &ShaderGroup| {
        let shader = |stage| {
            let found = group.shaders.iter().find(|&&index| M::CODE[0][0].stages[index as usize].0 == stage);
            found.copied().unwrap_or(vk::SHADER_UNUSED_KHR)
        };
        let (ty, general) = match group.kind {
            GroupKind::Hit if shader(Stage::Intersection) == vk::SHADER_UNUSED_KHR => {
                (GroupType::TRIANGLES_HIT_GROUP, vk::SHADER_UNUSED_KHR)
            }
            GroupKind::Hit => (GroupType::PROCEDURAL_HIT_GROUP, vk::SHADER_UNUSED_KHR),
            _ => (GroupType::GENERAL, group.shaders[0]),
        };
        vk::RayTracingShaderGroupCreateInfoKHR::default()
            .ty(ty)
            .general_shader(general)
            .closest_hit_shader(shader(Stage::ClosestHit))
            .any_hit_shader(shader(Stage::AnyHit))
            .intersection_shader(shader(Stage::Intersection))
    };
    M::GROUPS.iter().map(describe).collect()
}

/// Lays out a shader binding table for the pipeline of the module `M`.
pub struct BindingTable<M> {
    handles: Vec<u8>,
    handle_size: usize,
    handle_alignment: usize,
    base_alignment: usize,
    max_stride: usize,
    /// For each kind of group its records, each of which begins with a handle.
    parts: [Vec<Vec<u8>>; 4],
    module: PhantomData<fn() -> M>,
}

/// Where one part of a table lies.
#[derive(Clone, Copy)]
struct Region {
    start: usize,
    stride: usize,
    size: usize,
}

impl<M: Module> BindingTable<M> {
    /// An empty table. `handles` is what `get_ray_tracing_shader_group_handles` gives for all the groups.
    ///
    /// # Panics
    /// If `handles` does not hold one handle for each group.
    #[track_caller]
    pub fn new(device: &vk::PhysicalDeviceRayTracingPipelinePropertiesKHR, handles: Vec<u8>) -> Self {
        let handle_size = device.shader_group_handle_size as usize;
        assert_eq!(handles.len(), handle_size * M::GROUPS.len(), "each group of the module needs its handle");
        BindingTable {
            handles,
            handle_size,
            handle_alignment: device.shader_group_handle_alignment as usize,
            base_alignment: device.shader_group_base_alignment as usize,
            max_stride: device.max_shader_group_stride as usize,
            parts: Default::default(),
            module: PhantomData,
        }
    }

    /// Adds a record, and returns its index among those of its kind. That is what selects it: as `missIndex`, as an
    /// instance's record offset, or as the index of a callable shader. A group may have any number of records.
    ///
    /// # Panics
    /// If the record and its handle are longer than the device's `max_shader_group_stride`.
    #[track_caller]
    pub fn push<R: Block>(&mut self, group: GroupSlot<M, R>, record: &R) -> u32 {
        self.push_bytes(group, record.to_bytes().as_ref())
    }

    /// As [`push`](Self::push), for a record that ends in a runtime array.
    #[track_caller]
    pub fn push_bytes<R>(&mut self, group: GroupSlot<M, R>, record: &[u8]) -> u32 {
        let (size, limit) = (self.handle_size + record.len(), self.max_stride);
        assert!(size <= limit, "the record takes {size} bytes with its handle, and the device allows {limit}");
        let handle = &self.handles[group.index() * self.handle_size..][..self.handle_size];
        let part = &mut self.parts[group.group().kind as usize];
        part.push([handle, record].concat());
        part.len() as u32 - 1
    }

    /// The bytes of the table.
    pub fn to_vec(&self) -> Vec<u8> {
        let mut bytes = Vec::new();
        for (records, Region { start, stride, .. }) in self.parts.iter().zip(self.layout()) {
            for (index, record) in records.iter().enumerate() {
                bytes.resize(start + index * stride, 0);
                bytes.extend(record);
                bytes.resize(start + (index + 1) * stride, 0);
            }
        }
        bytes
    }

    /// The four regions that `cmd_trace_rays` takes, for the table at `address`, to start the ray generation record
    /// that has the index `generation`.
    ///
    /// # Panics
    /// If there is no such record, or `address` is no multiple of the device's `shader_group_base_alignment`.
    #[track_caller]
    pub fn regions(&self, address: vk::DeviceAddress, generation: u32) -> [vk::StridedDeviceAddressRegionKHR; 4] {
        let alignment = self.base_alignment;
        assert!(address.is_multiple_of(alignment as u64), "the table's address must be a multiple of {alignment}");
        assert!((generation as usize) < self.parts[0].len(), "the table has no ray generation record {generation}");
        let mut regions = self.layout();
        let first = &mut regions[0];
        (first.start, first.size) = (generation as usize * first.stride, first.stride);
        regions.map(|Region { start, stride, size }| vk::StridedDeviceAddressRegionKHR {
            device_address: if size == 0 { 0 } else { address + start as u64 },
            stride: stride as u64,
            size: size as u64,
        })
    }

    fn layout(&self) -> [Region; 4] {
        let mut end = 0usize;
        core::array::from_fn(|kind| {
            // Each ray generation record is a region of its own.
            let is_generation = kind == GroupKind::RayGeneration as usize;
            let alignment = if is_generation { self.base_alignment } else { self.handle_alignment };
            let stride = self.parts[kind].iter().map(Vec::len).max().unwrap_or(0).next_multiple_of(alignment);
            let (start, size) = (end.next_multiple_of(self.base_alignment), stride * self.parts[kind].len());
            end = start + size;
            Region { start, stride, size }
        })
    }
}
