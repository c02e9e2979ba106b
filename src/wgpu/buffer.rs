//! Buffers that know their block.

use core::marker::PhantomData;

use wgpu::BufferUsages;
use wgpu::util::DeviceExt;

use crate::descriptors::alignment;
use crate::{Block, RuntimeArray};

/// A buffer that holds the block `B`, or a module's `Uniforms`.
#[derive(Debug)]
pub struct Buffer<B> {
    raw: wgpu::Buffer,
    block: PhantomData<fn(B)>,
}

impl<B: Block> Buffer<B> {
    /// A uniform buffer that starts as `value`.
    pub fn uniform(device: &wgpu::Device, value: &B) -> Self {
        // wgpu binds no empty buffer, and on WebGL only a multiple of 16 bytes.
        let size = B::BYTE_SIZE.max(1).next_multiple_of(alignment(B::FIELDS).max(16) as usize);
        let mut bytes = alloc::vec![0; size];
        value.write_bytes(&mut bytes);
        Self::create(device, &bytes, BufferUsages::UNIFORM)
    }

    /// A storage buffer that starts as `value`.
    pub fn storage(device: &wgpu::Device, value: &B) -> Self {
        Self::create(device, value.to_bytes().as_ref(), BufferUsages::STORAGE)
    }

    /// A storage buffer that starts as `value`, with `elements` in its runtime array.
    pub fn storage_with(device: &wgpu::Device, value: &B, elements: &[B::Element]) -> Self
    where
        B: RuntimeArray,
    {
        Self::create(device, &value.to_vec(elements), BufferUsages::STORAGE)
    }

    fn create(device: &wgpu::Device, contents: &[u8], usage: BufferUsages) -> Self {
        let label = Some(core::any::type_name::<B>());
        let usage = usage | BufferUsages::COPY_SRC | BufferUsages::COPY_DST;
        Self::from_raw(device.create_buffer_init(&wgpu::util::BufferInitDescriptor { label, contents, usage }))
    }

    /// Takes `raw` to hold a `B`, for a buffer with other usages.
    pub fn from_raw(raw: wgpu::Buffer) -> Self {
        Buffer { raw, block: PhantomData }
    }

    /// The buffer itself.
    pub fn raw(&self) -> &wgpu::Buffer {
        &self.raw
    }

    /// Queues a write of `value`. A runtime array is left as it is.
    pub fn write(&self, queue: &wgpu::Queue, value: &B) {
        queue.write_buffer(&self.raw, 0, value.to_bytes().as_ref());
    }
}
