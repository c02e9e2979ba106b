//! A module's program on one context.

use alloc::vec::Vec;
use core::fmt;
use core::marker::PhantomData;

use glow::{Context, HasContext, UniformLocation};

use super::bindings::{Binder, BlockBinding};
use super::buffer::Buffer;
use super::context;
use super::error::Error;
use super::link::link;
use super::textures::WithTextures;
use super::uniforms::{UniformLocations, UniformSetter};
use crate::reflect::{Reflection, Stage};
use crate::visit::value::{Value, initial};
use crate::{Block, BlockSlot, Field, Module, Target};

/// The linked program of the module whose `Shader` is `M`, with the location of everything in it.
pub struct Program<M: Module> {
    raw: glow::Program,
    variant: M::Variant,
    target: Target,
    uniforms: UniformLocations,
    /// For each block of the reflection, a binding for each of its elements.
    blocks: Vec<Vec<BlockBinding>>,
    /// The uniform that the compiler adds to stand for `gl_BaseInstance`.
    base_instance: Option<UniformLocation>,
}

impl<M: Module> Program<M> {
    /// Builds the default variant, from the newest of the module's targets that the context takes.
    ///
    /// Attributes and outputs get their locations, blocks and samplers their units, and uniforms their initializers.
    /// The program is left in use.
    ///
    /// # Safety
    /// `gl` must be current on this thread. No [`Active`] may be live on it, since this puts another program in use.
    pub unsafe fn new(gl: &Context) -> Result<Self, Error> {
        unsafe { Self::with_variant(gl, M::Variant::default()) }
    }

    /// As [`new`](Self::new), for one variant.
    ///
    /// # Safety
    /// `gl` must be current on this thread. No [`Active`] may be live on it, since this puts another program in use.
    pub unsafe fn with_variant(gl: &Context, variant: M::Variant) -> Result<Self, Error> {
        let target = context::best_target(gl, M::code(variant)).ok_or_else(|| no_code::<M>(context::language(gl)))?;
        unsafe { Self::with_target(gl, variant, target) }
    }

    /// As [`with_variant`](Self::with_variant), from the code for `target` whatever the context is.
    ///
    /// # Safety
    /// `gl` must be current on this thread. No [`Active`] may be live on it, since this puts another program in use.
    pub unsafe fn with_target(gl: &Context, variant: M::Variant, target: Target) -> Result<Self, Error> {
        let code = M::code(variant).iter().find(|code| code.target == target).ok_or_else(|| no_code::<M>(target))?;
        let stages = code.stages.iter().filter_map(|&(stage, _)| Some((stage, code.glsl(stage)?)));
        unsafe { Self::build(gl, variant, target, stages, M::REFLECTION) }
    }

    /// Builds `stages`, whose names are in `reflection`. That has the entries of the module's own, in the same order.
    ///
    /// # Safety
    /// `gl` must be current on this thread. No [`Active`] may be live on it, since this puts another program in use.
    unsafe fn build<'a>(
        gl: &Context,
        variant: M::Variant,
        target: Target,
        stages: impl Iterator<Item = (Stage, &'a str)>,
        reflection: &Reflection,
    ) -> Result<Self, Error> {
        unsafe {
            let raw = gl.create_program().map_err(Error::Create)?;
            let program = link(gl, raw, stages, reflection).and_then(|()| {
                let mut binder = Binder::new(gl, raw);
                let uniforms = binder.uniforms("", reflection.uniforms)?;
                let blocks = reflection.blocks.iter().map(|block| binder.block(block)).collect::<Result<_, _>>()?;
                // GLSL ES, and desktop GLSL before 1.20, have no initializers on uniforms.
                initial::<_, M::Uniforms>(reflection.uniforms).visit(&mut UniformSetter::new(gl, &uniforms.calls));
                let base_instance = binder.location("glasswing_base_instance");
                Ok(Program { raw, variant, target, uniforms, blocks, base_instance })
            });
            program.inspect_err(|_| gl.delete_program(raw))
        }
    }

    /// Replaces the program with one built from edited files. If the driver refuses that, the old one stays.
    ///
    /// The new program's uniforms start from their initializers, so set them again.
    ///
    /// # Safety
    /// `gl` must be current on this thread, and able to use this program. No [`Active`] may be live on it, since this
    /// puts another program in use.
    #[cfg(feature = "reload")]
    pub unsafe fn reload(&mut self, gl: &Context, update: &crate::reload::Update<M>) -> Result<(), Error> {
        let (variant, target) = (self.variant, self.target);
        let code = |&stage: &Stage| Some((stage, update.code(variant, target, stage)?.glsl()?));
        unsafe {
            let program = Self::build(gl, variant, target, Stage::ALL.iter().filter_map(code), update.reflection())?;
            core::mem::replace(self, program).delete(gl);
        }
        Ok(())
    }

    /// Puts the program in use.
    ///
    /// # Safety
    /// The methods of [`Active`] are safe because all of this holds for as long as the result lives:
    /// - `gl` is current on this thread, and able to use this program.
    /// - No other program is put in use, whether through glow, by `activate`, or by building or reloading a `Program`.
    /// - `gl` is able to use every buffer and texture that those methods are given.
    #[inline]
    pub unsafe fn activate<'a>(&'a self, gl: &'a Context) -> Active<'a, M> {
        unsafe { gl.use_program(Some(self.raw)) };
        Active { gl, program: self, thread: PhantomData }
    }

    /// The variant that it was built for.
    pub fn variant(&self) -> M::Variant {
        self.variant
    }

    /// The target whose code it was built from.
    pub fn target(&self) -> Target {
        self.target
    }

    /// glow's handle.
    pub fn raw(&self) -> glow::Program {
        self.raw
    }

    /// Frees the program.
    ///
    /// # Safety
    /// `gl` must be current on this thread, and able to use this program.
    pub unsafe fn delete(self, gl: &Context) {
        unsafe { gl.delete_program(self.raw) };
    }
}

impl<M: Module> fmt::Debug for Program<M> {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.debug_struct("Program").field("raw", &self.raw).field("target", &self.target).finish_non_exhaustive()
    }
}

fn no_code<M: Module>(wanted: Target) -> Error {
    Error::NoCode { wanted, embedded: M::CODE[0].iter().map(|code| code.target).collect() }
}

/// A program while it is in use. Setting a uniform or block that the driver has optimized away does nothing.
#[derive(Debug)]
pub struct Active<'a, M: Module> {
    gl: &'a Context,
    program: &'a Program<M>,
    /// The context is current only on this thread.
    thread: PhantomData<*const ()>,
}

impl<M: Module> Active<'_, M> {
    /// Sets every uniform, and binds every texture and image to its unit.
    ///
    /// # Panics
    /// If an image has a texture, and neither it nor the shader states a format; or its level or layer is above
    /// `i32::MAX`.
    #[inline]
    pub fn set_uniforms(&self, uniforms: &M::Uniforms) {
        uniforms.visit(&mut WithTextures(self.setter(&self.program.uniforms, 0)));
    }

    /// Sets one uniform, as in `set(Uniforms::TINT, &tint)`.
    #[inline(always)]
    pub fn set<T: Value<<M::Uniforms as Block>::Module>>(&self, field: Field<M::Uniforms, T>, value: &T) {
        let locations = &self.program.uniforms;
        field.visit(value, &mut WithTextures(self.setter(locations, locations.field_starts[field.index()])));
    }

    /// Gives a block its buffer, as in `bind(Shader::CAMERA, &camera)`.
    ///
    /// On a target without uniform blocks this copies the buffer's values, so call it again after they change.
    pub fn bind<B: Block>(&self, slot: BlockSlot<M, B>, buffer: &Buffer<B>) {
        self.bind_element(slot, 0, buffer);
    }

    /// As [`bind`](Self::bind), for one element of an array of blocks.
    ///
    /// # Panics
    /// If `index` is past the end of the array.
    pub fn bind_element<B: Block>(&self, slot: BlockSlot<M, B>, index: usize, buffer: &Buffer<B>) {
        match &self.program.blocks[slot.index()][index] {
            BlockBinding::Buffer { target, unit } => unsafe { self.gl.bind_buffer_base(*target, *unit, buffer.raw()) },
            BlockBinding::Uniforms(locations) if locations.calls.is_empty() => {}
            BlockBinding::Uniforms(locations) => buffer.last_written().visit(&mut self.setter(locations, 0)),
        }
    }

    /// Sets the push constants of a Vulkan shader, which are plain uniforms here.
    ///
    /// # Panics
    /// If `slot` is a block that needs a buffer.
    pub fn push_constants<B: Block>(&self, slot: BlockSlot<M, B>, values: &B) {
        match &self.program.blocks[slot.index()][0] {
            BlockBinding::Uniforms(locations) => values.visit(&mut self.setter(locations, 0)),
            BlockBinding::Buffer { .. } => panic!("`{}` needs a buffer: use `bind`", slot.block().name),
        }
    }

    /// Sets what a Vulkan shader's `gl_InstanceIndex` counts from, for a target that has no `gl_BaseInstance`.
    pub fn set_base_instance(&self, first: i32) {
        unsafe { self.gl.uniform_1_i32(self.program.base_instance.as_ref(), first) };
    }

    #[inline(always)]
    fn setter<'a>(&'a self, locations: &'a UniformLocations, first: usize) -> UniformSetter<'a> {
        // SAFETY: `activate` asks that the program stay in use.
        unsafe { UniformSetter::new(self.gl, &locations.calls[first..]) }
    }
}
