//! Buffers that hold a block.

use alloc::vec;
use alloc::vec::Vec;
use core::marker::PhantomData;
use core::ops::Range;

use glow::{Context, HasContext};

use super::context::{STORAGE_BUFFERS, UNIFORM_BUFFERS};
use super::error::Error;
use super::int::gl_int;
use crate::visit::Value;
use crate::{Block, Field, RuntimeArray};

/// Where a buffer is bound to be filled or read. Programs read only the indexed binding points, so this disturbs none.
const SCRATCH_TARGET: u32 = glow::UNIFORM_BUFFER;

/// A uniform or storage buffer that holds a `B`. Any program whose module has that type can share it.
///
/// On a context without uniform buffers it only keeps the values, for [`Active::bind`](super::Active::bind) to copy.
#[derive(Debug)]
pub struct Buffer<B> {
    raw: Option<glow::Buffer>,
    /// A copy of the bytes last written, up to the runtime array.
    shadow: Vec<u8>,
    size: usize,
    block: PhantomData<fn(B) -> B>,
}

impl<B: Block> Buffer<B> {
    /// A buffer that holds `value`.
    ///
    /// # Safety
    /// `gl` must be current on this thread.
    pub unsafe fn new(gl: &Context, value: &B) -> Result<Self, Error> {
        let mut bytes = vec![0; B::BYTE_SIZE];
        value.write_bytes(&mut bytes);
        unsafe { Self::from_bytes(gl, &bytes) }
    }

    /// Replaces the value.
    ///
    /// # Safety
    /// `gl` must be current on this thread, and able to use this buffer.
    pub unsafe fn write(&mut self, gl: &Context, value: &B) {
        value.write_bytes(&mut self.shadow);
        unsafe { self.upload(gl, 0, &self.shadow) };
    }

    /// Replaces one field, as in `write_field(gl, Camera::EYE, &eye)`.
    ///
    /// # Safety
    /// `gl` must be current on this thread, and able to use this buffer.
    pub unsafe fn write_field<T: Value<B::Module>>(&mut self, gl: &Context, field: Field<B, T>, value: &T) {
        field.write(value, &mut self.shadow[field.range()]);
        unsafe { self.upload(gl, field.range().start, &self.shadow[field.range()]) };
    }

    /// The value, once the shaders that write it have finished.
    ///
    /// # Panics
    /// If the driver cannot map the buffer.
    ///
    /// # Safety
    /// `gl` must be current on this thread, and able to use this buffer.
    pub unsafe fn read(&self, gl: &Context) -> B {
        B::from_bytes(&unsafe { self.download(gl, 0..B::BYTE_SIZE) })
    }

    /// glow's handle, if the context has uniform buffers.
    pub fn raw(&self) -> Option<glow::Buffer> {
        self.raw
    }

    /// Frees the buffer.
    ///
    /// # Safety
    /// `gl` must be current on this thread, and able to use this buffer.
    pub unsafe fn delete(self, gl: &Context) {
        if let Some(raw) = self.raw {
            unsafe { gl.delete_buffer(raw) };
        }
    }

    pub(super) fn last_written(&self) -> B {
        B::from_bytes(&self.shadow)
    }

    /// # Safety
    /// `gl` must be current on this thread.
    unsafe fn from_bytes(gl: &Context, bytes: &[u8]) -> Result<Self, Error> {
        let create = || unsafe { create_buffer(gl, SCRATCH_TARGET, bytes, glow::DYNAMIC_DRAW) };
        let raw = UNIFORM_BUFFERS.is_supported(gl).then(create).transpose()?;
        Ok(Buffer { raw, shadow: bytes[..B::BYTE_SIZE].into(), size: bytes.len(), block: PhantomData })
    }

    /// # Safety
    /// `gl` must be current on this thread, and able to use this buffer.
    unsafe fn upload(&self, gl: &Context, offset: usize, bytes: &[u8]) {
        if self.raw.is_some() {
            unsafe {
                gl.bind_buffer(SCRATCH_TARGET, self.raw);
                gl.buffer_sub_data_u8_slice(SCRATCH_TARGET, gl_int(offset), bytes);
            }
        }
    }

    /// # Safety
    /// `gl` must be current on this thread, and able to use this buffer.
    unsafe fn download(&self, gl: &Context, range: Range<usize>) -> Vec<u8> {
        // Without storage buffers, no shader can have changed it.
        if range.is_empty() || !STORAGE_BUFFERS.is_supported(gl) {
            return self.shadow.get(range).unwrap_or_default().into();
        }
        unsafe {
            // Without it, a mapping need not show what shaders have written.
            gl.memory_barrier(glow::BUFFER_UPDATE_BARRIER_BIT);
            gl.bind_buffer(SCRATCH_TARGET, self.raw);
            let mapped =
                gl.map_buffer_range(SCRATCH_TARGET, gl_int(range.start), gl_int(range.len()), glow::MAP_READ_BIT);
            assert!(!mapped.is_null(), "the driver cannot map the buffer");
            // SAFETY: the driver has mapped exactly this many bytes, and they are copied before it unmaps them.
            let bytes = core::slice::from_raw_parts(mapped, range.len()).to_vec();
            gl.unmap_buffer(SCRATCH_TARGET);
            bytes
        }
    }
}

impl<B: RuntimeArray> Buffer<B> {
    /// A buffer that holds `value`, with `elements` in the array that ends it.
    ///
    /// # Safety
    /// `gl` must be current on this thread.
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
    /// If they go past the end of the array, or begin 2 GiB or more into the buffer.
    ///
    /// # Safety
    /// `gl` must be current on this thread, and able to use this buffer.
    pub unsafe fn write_elements(&mut self, gl: &Context, first: usize, elements: &[B::Element]) {
        let (end, count) = (first + elements.len(), self.element_count());
        assert!(end <= count, "the elements {first}..{end} are not within the buffer's {count}");
        let mut bytes = vec![0; elements.len() * B::STRIDE];
        B::write_elements(elements, &mut bytes);
        unsafe { self.upload(gl, B::byte_size(first), &bytes) };
    }

    /// The elements, once the shaders that write them have finished.
    ///
    /// # Panics
    /// If the driver cannot map the buffer, or the elements take 2 GiB or more.
    ///
    /// # Safety
    /// `gl` must be current on this thread, and able to use this buffer.
    pub unsafe fn read_elements(&self, gl: &Context) -> Vec<B::Element> {
        B::read_elements(&unsafe { self.download(gl, B::BYTE_SIZE..self.size) }).collect()
    }
}

/// A buffer of `bytes`, left bound to `target`.
///
/// # Safety
/// `gl` must be current on this thread.
pub(super) unsafe fn create_buffer(gl: &Context, target: u32, bytes: &[u8], usage: u32) -> Result<glow::Buffer, Error> {
    unsafe {
        let raw = gl.create_buffer().map_err(Error::Create)?;
        gl.bind_buffer(target, Some(raw));
        gl.buffer_data_u8_slice(target, bytes, usage);
        Ok(raw)
    }
}
