//! Buffers that hold a block.

use alloc::vec;
use alloc::vec::Vec;
use core::marker::PhantomData;
use core::ops::Range;

use glow::{Context, HasContext};

use super::Error;
use super::context::{STORAGE_BUFFERS, UNIFORM_BUFFERS};
use crate::visit::Value;
use crate::{Block, Field, RuntimeArray};

/// Where a buffer is bound to be filled or read. No program looks there.
const SCRATCH_TARGET: u32 = glow::UNIFORM_BUFFER;

/// A uniform or storage buffer that holds a `B`. Any program whose module has that type can share it.
///
/// On a context without uniform buffers it only keeps the values, for [`Active::bind`](super::Active::bind) to copy.
#[derive(Debug)]
pub struct Buffer<B> {
    raw: Option<glow::Buffer>,
    /// The bytes last written, up to the runtime array.
    head: Vec<u8>,
    size: usize,
    block: PhantomData<fn(B) -> B>,
}

impl<B: Block> Buffer<B> {
    /// A buffer that holds `value`.
    pub unsafe fn new(gl: &Context, value: &B) -> Result<Self, Error> {
        let mut bytes = vec![0; B::BYTE_SIZE];
        value.write_bytes(&mut bytes);
        unsafe { Self::from_bytes(gl, &bytes) }
    }

    /// Replaces the value.
    pub unsafe fn write(&mut self, gl: &Context, value: &B) {
        value.write_bytes(&mut self.head);
        unsafe { self.upload(gl, 0, &self.head) };
    }

    /// Replaces one field, as in `write_field(gl, Camera::EYE, &eye)`.
    pub unsafe fn write_field<T: Value<B::Module>>(&mut self, gl: &Context, field: Field<B, T>, value: &T) {
        field.write(value, &mut self.head[field.range()]);
        unsafe { self.upload(gl, field.range().start, &self.head[field.range()]) };
    }

    /// The value, once the shaders that write it have finished.
    pub unsafe fn read(&self, gl: &Context) -> B {
        B::from_bytes(&unsafe { self.download(gl, 0..B::BYTE_SIZE) })
    }

    /// glow's handle, if the context has uniform buffers.
    pub fn raw(&self) -> Option<glow::Buffer> {
        self.raw
    }

    /// Frees the buffer.
    pub unsafe fn delete(self, gl: &Context) {
        if let Some(raw) = self.raw {
            unsafe { gl.delete_buffer(raw) };
        }
    }

    pub(super) fn last_written(&self) -> B {
        B::from_bytes(&self.head)
    }

    unsafe fn from_bytes(gl: &Context, bytes: &[u8]) -> Result<Self, Error> {
        let create = || unsafe { create_buffer(gl, SCRATCH_TARGET, bytes, glow::DYNAMIC_DRAW) };
        let raw = UNIFORM_BUFFERS.is_in(gl).then(create).transpose()?;
        Ok(Buffer { raw, head: bytes[..B::BYTE_SIZE].into(), size: bytes.len(), block: PhantomData })
    }

    unsafe fn upload(&self, gl: &Context, offset: usize, bytes: &[u8]) {
        if self.raw.is_some() {
            unsafe {
                gl.bind_buffer(SCRATCH_TARGET, self.raw);
                gl.buffer_sub_data_u8_slice(SCRATCH_TARGET, offset as i32, bytes);
            }
        }
    }

    unsafe fn download(&self, gl: &Context, range: Range<usize>) -> Vec<u8> {
        // Without storage buffers, no shader can have changed it.
        if range.is_empty() || !STORAGE_BUFFERS.is_in(gl) {
            return self.head.get(range).unwrap_or_default().into();
        }
        unsafe {
            gl.memory_barrier(glow::BUFFER_UPDATE_BARRIER_BIT);
            gl.bind_buffer(SCRATCH_TARGET, self.raw);
            let [start, length] =
                [range.start, range.len()].map(|bytes| i32::try_from(bytes).expect("glow maps at most 2 GiB"));
            let mapped = gl.map_buffer_range(SCRATCH_TARGET, start, length, glow::MAP_READ_BIT);
            assert!(!mapped.is_null(), "the driver cannot map the buffer");
            let bytes = core::slice::from_raw_parts(mapped, range.len()).to_vec();
            gl.unmap_buffer(SCRATCH_TARGET);
            bytes
        }
    }
}

impl<B: RuntimeArray> Buffer<B> {
    /// A buffer that holds `value`, with `elements` in the array that ends it.
    pub unsafe fn with_elements(gl: &Context, value: &B, elements: &[B::Element]) -> Result<Self, Error> {
        unsafe { Self::from_bytes(gl, &value.to_vec(elements)) }
    }

    /// How many elements the array has.
    pub fn element_count(&self) -> usize {
        B::element_count(self.size)
    }

    /// Replaces the elements from the index `first` on.
    ///
    /// # Panics
    /// If they go past the end of the array.
    pub unsafe fn write_elements(&mut self, gl: &Context, first: usize, elements: &[B::Element]) {
        let (end, count) = (first + elements.len(), self.element_count());
        assert!(end <= count, "the elements {first}..{end} are not within the buffer's {count}");
        let mut bytes = vec![0; elements.len() * B::STRIDE];
        B::write_elements(elements, &mut bytes);
        unsafe { self.upload(gl, B::byte_size(first), &bytes) };
    }

    /// The elements, once the shaders that write them have finished.
    pub unsafe fn read_elements(&self, gl: &Context) -> Vec<B::Element> {
        B::read_elements(&unsafe { self.download(gl, B::BYTE_SIZE..self.size) }).collect()
    }
}

/// A buffer of `bytes`, left bound to `target`.
pub(super) unsafe fn create_buffer(gl: &Context, target: u32, bytes: &[u8], usage: u32) -> Result<glow::Buffer, Error> {
    unsafe {
        let raw = gl.create_buffer().map_err(Error::Create)?;
        gl.bind_buffer(target, Some(raw));
        gl.buffer_data_u8_slice(target, bytes, usage);
        Ok(raw)
    }
}
