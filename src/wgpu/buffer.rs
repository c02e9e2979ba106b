//! Buffers that know their block.

use alloc::borrow::Cow;
use core::marker::PhantomData;

use wgpu::BufferUsages;
use wgpu::util::DeviceExt;

use crate::descriptors::alignment;
use crate::{Block, RuntimeArray};

/// No device asks more of the alignment of a dynamic offset.
const MAX_OFFSET_ALIGNMENT: usize = 256;

/// A buffer that holds the block `B`, or a module's `Uniforms`.
#[derive(Debug)]
pub struct Buffer<B> {
    raw: wgpu::Buffer,
    block: PhantomData<fn(B)>,
}

impl<B: Block> Buffer<B> {
    /// A uniform buffer that starts as `value`.
    pub fn uniform(device: &wgpu::Device, value: &B) -> Self {
        Self::create(device, value.to_bytes().as_ref(), Self::padded_size(), BufferUsages::UNIFORM)
    }

    /// A uniform buffer with each of `values` at its [`offset`](Self::offset), for a block with a dynamic offset.
    pub fn uniforms(device: &wgpu::Device, values: &[B]) -> Self {
        let stride = Self::offset(1) as usize;
        let mut bytes = alloc::vec![0; stride * values.len()];
        bytes.chunks_mut(stride).zip(values).for_each(|(bytes, value)| value.write_bytes(bytes));
        Self::create(device, &bytes, stride, BufferUsages::UNIFORM)
    }

    /// The dynamic offset of the value at `index`, to give to `set_bind_group`. Every device takes these.
    pub fn offset(index: u32) -> wgpu::DynamicOffset {
        index * Self::padded_size().next_multiple_of(MAX_OFFSET_ALIGNMENT) as u32
    }

    /// WGSL rounds a block's size up to its alignment. wgpu binds no empty buffer, and on WebGL only a multiple of 16 bytes.
    fn padded_size() -> usize {
        B::BYTE_SIZE.max(1).next_multiple_of(alignment(B::FIELDS).max(16) as usize)
    }

    /// A storage buffer that starts as `value`.
    pub fn storage(device: &wgpu::Device, value: &B) -> Self {
        Self::create(device, value.to_bytes().as_ref(), Self::padded_size(), BufferUsages::STORAGE)
    }

    /// A storage buffer that starts as `value`, with `elements` in its runtime array.
    ///
    /// wgpu binds no less than one element, rounded up to the block's alignment. A shorter array is filled up with zeros,
    /// which `.length()` counts.
    pub fn storage_with(device: &wgpu::Device, value: &B, elements: &[B::Element]) -> Self
    where
        B: RuntimeArray,
    {
        let least = B::byte_size(1).next_multiple_of(alignment(B::FIELDS) as usize);
        Self::create(device, &value.to_vec(elements), least, BufferUsages::STORAGE)
    }

    fn create(device: &wgpu::Device, bytes: &[u8], least_size: usize, usage: BufferUsages) -> Self {
        let mut contents = Cow::Borrowed(bytes);
        if bytes.len() < least_size {
            contents.to_mut().resize(least_size, 0);
        }
        let contents = &*contents;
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
        self.write_at(queue, 0, value);
    }

    /// Queues a write of the value at `index`, in a buffer from [`uniforms`](Self::uniforms).
    pub fn write_at(&self, queue: &wgpu::Queue, index: u32, value: &B) {
        let bytes = value.to_bytes();
        let mut bytes = Cow::Borrowed(bytes.as_ref());
        // wgpu copies only whole words, and a block of 16-bit numbers may end within one.
        if !bytes.len().is_multiple_of(4) {
            let size = bytes.len().next_multiple_of(4);
            bytes.to_mut().resize(size, 0);
        }
        queue.write_buffer(&self.raw, Self::offset(index).into(), &bytes);
    }
}
