//! Buffers that hold a block.

use alloc::sync::Arc;
use alloc::vec;
use alloc::vec::Vec;
use core::fmt;
use core::marker::PhantomData;
use core::ops::Range;

use glow::{Context, HasContext};

use super::bindings::offset_alignment;
use super::context::UNIFORM_BUFFERS;
use super::error::Error;
use super::store::{Owner, SCRATCH_TARGET, Store};
use crate::visit::Value;
use crate::{Block, Field, RuntimeArray};

/// A uniform or storage buffer that holds a `B`. Any program whose module has that type can share it.
///
/// On a context without uniform buffers it only keeps the values, which reach its programs as plain uniforms.
pub struct Buffer<B> {
    pub(super) store: Arc<Store>,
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

    /// The bytes `range` of a buffer that you have made, which stay as they are. Many ranges can share a buffer: see
    /// [`stride`](Self::stride). What follows the `B` in the range is its runtime array, if it has one.
    ///
    /// The buffer stays yours. Before you free it, call [`delete`](Self::delete) on each range, so that no program
    /// binds it again. A target without uniform blocks has to read the range back whenever it is bound.
    ///
    /// # Panics
    /// If `range` is too short for a `B`.
    ///
    /// # Safety
    /// The context of `raw` must have uniform buffers, and `raw` must have the bytes of `range`.
    pub unsafe fn from_raw(raw: glow::Buffer, range: Range<usize>) -> Self {
        assert!(range.len() >= B::BYTE_SIZE, "the range {range:?} is shorter than the block's {} bytes", B::BYTE_SIZE);
        Buffer {
            store: Store::new::<B>(Some(raw), range, Owner::Application, vec![0; B::BYTE_SIZE]),
            block: PhantomData,
        }
    }

    /// The distance at which to put values in one buffer, so that the context can bind each as a range.
    ///
    /// # Safety
    /// `gl` must be current on this thread.
    pub unsafe fn stride(gl: &Context) -> usize {
        let targets = [glow::UNIFORM_BUFFER, glow::SHADER_STORAGE_BUFFER].into_iter();
        // Alignments are powers of two, so the larger serves both kinds.
        B::BYTE_SIZE
            .next_multiple_of(targets.filter_map(|target| unsafe { offset_alignment(gl, target) }).fold(1, usize::max))
    }

    /// Replaces the value, for every program that has this buffer.
    ///
    /// # Safety
    /// `gl` must be current on this thread, and able to use this buffer.
    pub unsafe fn write(&mut self, gl: &Context, value: &B) {
        unsafe { self.store.write(gl, 0..B::BYTE_SIZE, |bytes| value.write_bytes(bytes)) };
    }

    /// Replaces one field, as in `write_field(gl, Camera::EYE, &eye)`.
    ///
    /// # Safety
    /// `gl` must be current on this thread, and able to use this buffer.
    pub unsafe fn write_field<T: Value<B::Module>>(&mut self, gl: &Context, field: Field<B, T>, value: &T) {
        unsafe { self.store.write(gl, field.range(), |bytes| field.write(value, bytes)) };
    }

    /// The value, once the shaders that write it have finished.
    ///
    /// # Panics
    /// If the driver cannot map the buffer.
    ///
    /// # Safety
    /// `gl` must be current on this thread, and able to use this buffer.
    pub unsafe fn read(&self, gl: &Context) -> B {
        B::from_bytes(&unsafe { self.store.download(gl, 0..B::BYTE_SIZE) })
    }

    /// glow's handle, if the context has uniform buffers.
    pub fn raw(&self) -> Option<glow::Buffer> {
        self.store.raw
    }

    /// Frees the buffer, unless it came from [`from_raw`](Self::from_raw). No program binds it again.
    ///
    /// # Safety
    /// `gl` must be current on this thread, and able to use this buffer.
    pub unsafe fn delete(self, gl: &Context) {
        self.store.mark_deleted();
        if let (Some(raw), Owner::Glasswing) = (self.store.raw, self.store.owner) {
            unsafe { gl.delete_buffer(raw) };
        }
    }

    /// # Safety
    /// `gl` must be current on this thread.
    unsafe fn from_bytes(gl: &Context, bytes: &[u8]) -> Result<Self, Error> {
        let create = || unsafe { create_buffer(gl, SCRATCH_TARGET, bytes, glow::DYNAMIC_DRAW) };
        let raw = UNIFORM_BUFFERS.is_supported(gl).then(create).transpose()?;
        let store = Store::new::<B>(raw, 0..bytes.len(), Owner::Glasswing, bytes[..B::BYTE_SIZE].into());
        Ok(Buffer { store, block: PhantomData })
    }
}

impl<B> fmt::Debug for Buffer<B> {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.debug_struct("Buffer").field("raw", &self.store.raw).field("range", &self.store.range).finish_non_exhaustive()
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
        B::element_count(self.store.range.len())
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
        unsafe { self.store.upload(gl, B::byte_size(first), &bytes) };
    }

    /// The elements, once the shaders that write them have finished.
    ///
    /// # Panics
    /// If the driver cannot map the buffer, or the elements take 2 GiB or more.
    ///
    /// # Safety
    /// `gl` must be current on this thread, and able to use this buffer.
    pub unsafe fn read_elements(&self, gl: &Context) -> Vec<B::Element> {
        B::read_elements(&unsafe { self.store.download(gl, B::BYTE_SIZE..self.store.range.len()) }).collect()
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
