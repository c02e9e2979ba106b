//! A program while it is in use, and the values that it takes.

use alloc::sync::Arc;
use alloc::vec::Vec;
use core::fmt;
use core::marker::PhantomData;

use glow::{Context, HasContext, UniformLocation};

use super::bindings::BlockBinding;
use super::buffer::Buffer;
use super::part::Part;
use super::store::Slot;
use super::textures::WithTextures;
use super::uniforms::{UniformLocations, UniformSetter};
use crate::visit::{Value, Walk};
use crate::{Block, BlockSlot, Field, Module};

/// Where a linked program takes each of its values.
pub(super) struct Inputs {
    pub uniforms: UniformLocations,
    /// For each block of the reflection, a slot for each of its elements.
    pub blocks: Vec<Vec<Arc<Slot>>>,
    /// The uniform that the compiler adds to stand for `gl_BaseInstance`.
    pub base_instance: Option<UniformLocation>,
}

/// A program while it is in use. Setting a uniform or block that the driver has optimized away does nothing.
pub struct Active<'a, M: Module> {
    gl: &'a Context,
    inputs: &'a Inputs,
    module: PhantomData<fn() -> M>,
    /// The context is current only on this thread.
    thread: PhantomData<*const ()>,
}

impl<'a, M: Module> Active<'a, M> {
    /// # Safety
    /// What [`Program::activate`](super::Program::activate) asks, with the program of `inputs` in use.
    #[inline]
    pub(super) unsafe fn new(gl: &'a Context, inputs: &'a Inputs) -> Self {
        Active { gl, inputs, module: PhantomData, thread: PhantomData }
    }

    /// Sets every uniform, and binds the texture of each active sampler and image to its unit.
    ///
    /// Units belong to the context, so set the textures again after another program has set its own.
    ///
    /// # Panics
    /// If an image has a texture, and neither it nor the shader states a format; or its level or layer is above
    /// `i32::MAX`.
    #[inline]
    pub fn set_uniforms(&self, uniforms: &M::Uniforms) {
        uniforms.visit(&mut self.setter(0));
    }

    /// Sets one uniform, as in `set(Uniforms::TINT, &tint)`.
    #[inline(always)]
    pub fn set<T: Value<<M::Uniforms as Block>::Module>>(&self, field: Field<M::Uniforms, T>, value: &T) {
        field.visit(value, &mut self.setter(self.inputs.uniforms.field_starts[field.index()]));
    }

    /// Sets one element or member, as in `set_part(Uniforms::LAMPS.at(1).member(Lamp::POWER), &2.0)`.
    #[inline]
    pub fn set_part<T: Value<<M::Uniforms as Block>::Module>>(&self, part: Part<M::Uniforms, T>, value: &T) {
        self.set_from(part, core::slice::from_ref(value));
    }

    /// Sets the elements of an array from the index `first` on, as in `set_elements(Uniforms::BONES, 4, &bones)`.
    /// `array` is a [`Field`] or a [`Part`].
    ///
    /// # Panics
    /// If they go past the end of the array, or it is a vector or matrix.
    #[inline]
    #[track_caller]
    pub fn set_elements<T: Value<<M::Uniforms as Block>::Module>, const N: usize>(
        &self,
        array: impl Into<Part<M::Uniforms, [T; N]>>,
        first: usize,
        elements: &[T],
    ) {
        let end = first.saturating_add(elements.len());
        assert!(end <= N, "the elements {first}..{end} are not within the array's {N}");
        if !elements.is_empty() {
            self.set_from(array.into().at(first), elements);
        }
    }

    /// Gives a block its buffer, as in `bind(Shader::CAMERA, &camera)`.
    ///
    /// The program keeps it, whatever other programs are given, and sees what is written to it later.
    ///
    /// # Panics
    /// If the buffer is a range that does not start at a multiple of the context's alignment.
    pub fn bind<B: Block>(&self, slot: BlockSlot<M, B>, buffer: &Buffer<B>) {
        self.bind_element(slot, 0, buffer);
    }

    /// As [`bind`](Self::bind), for one element of an array of blocks.
    ///
    /// # Panics
    /// If `index` is past the end of the array.
    pub fn bind_element<B: Block>(&self, slot: BlockSlot<M, B>, index: usize, buffer: &Buffer<B>) {
        unsafe { self.inputs.blocks[slot.index()][index].bind(self.gl, &buffer.store) };
    }

    /// Sets the push constants of a Vulkan shader, which are plain uniforms here.
    ///
    /// # Panics
    /// If `slot` is a block that needs a buffer.
    pub fn push_constants<B: Block>(&self, slot: BlockSlot<M, B>, values: &B) {
        match &self.inputs.blocks[slot.index()][0].binding {
            BlockBinding::Uniforms(leaves) => values.visit(&mut unsafe { UniformSetter::new(self.gl, leaves) }),
            BlockBinding::Dropped => {}
            BlockBinding::Buffer { .. } => panic!("`{}` needs a buffer: use `bind`", slot.block().name),
        }
    }

    /// Sets what a Vulkan shader's `gl_InstanceIndex` counts from, for a target that has no `gl_BaseInstance`.
    pub fn set_base_instance(&self, first: i32) {
        unsafe { self.gl.uniform_1_i32(self.inputs.base_instance.as_ref(), first) };
    }

    /// Sets `first` and the elements that follow it.
    #[inline]
    fn set_from<T: Value<<M::Uniforms as Block>::Module>>(&self, first: Part<M::Uniforms, T>, values: &[T]) {
        let visitor = &mut self.setter(self.inputs.uniforms.field_starts[first.field] + first.leaf);
        T::visit_all(values, first.variable, 0, &mut Walk { visitor, unit: &mut 0 });
    }

    #[inline(always)]
    fn setter(&self, first_leaf: usize) -> WithTextures<'a> {
        // SAFETY: `activate` asks that the program stay in use.
        WithTextures::new(unsafe { UniformSetter::new(self.gl, &self.inputs.uniforms.leaves[first_leaf..]) })
    }
}

impl<M: Module> fmt::Debug for Active<'_, M> {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.debug_struct("Active").finish_non_exhaustive()
    }
}
