//! A module's program on one context.

use core::fmt;

use glow::{Context, HasContext};

use super::active::{Active, Inputs};
use super::bindings::Binder;
use super::context;
use super::error::Error;
use super::link::{Feedback, link};
use super::store::Slot;
use super::uniforms::UniformSetter;
use crate::reflect::{Reflection, Stage};
use crate::visit::value::initial;
use crate::{Block, Module, Target};

/// The linked program of the module whose `Shader` is `M`, with the location of everything in it.
pub struct Program<M: Module> {
    raw: glow::Program,
    choice: Choice<M::Variant>,
    inputs: Inputs,
}

/// Which of a module's programs is built, and how.
#[derive(Clone, Copy)]
struct Choice<V> {
    variant: V,
    /// The position of its target. Two profiles of one version are the same `Target`.
    column: usize,
    feedback: Option<Feedback>,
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
        unsafe { Self::choose(gl, variant, None, None) }
    }

    /// As [`with_variant`](Self::with_variant), from the code for `target` whatever the context is.
    ///
    /// # Safety
    /// `gl` must be current on this thread. No [`Active`] may be live on it, since this puts another program in use.
    pub unsafe fn with_target(gl: &Context, variant: M::Variant, target: Target) -> Result<Self, Error> {
        unsafe { Self::choose(gl, variant, Some(target), None) }
    }

    /// As [`with_variant`](Self::with_variant), with outputs that transform feedback captures. Binding the buffers and
    /// beginning the capture are left to glow.
    ///
    /// # Safety
    /// `gl` must be current on this thread, and have transform feedback, as OpenGL 3, OpenGL ES 3 and WebGL 2 do. No
    /// [`Active`] may be live on it, since this puts another program in use.
    pub unsafe fn with_feedback(gl: &Context, variant: M::Variant, feedback: Feedback) -> Result<Self, Error> {
        unsafe { Self::choose(gl, variant, None, Some(feedback)) }
    }

    /// # Safety
    /// `gl` must be current on this thread. No [`Active`] may be live on it, since this puts another program in use.
    unsafe fn choose(
        gl: &Context,
        variant: M::Variant,
        target: Option<Target>,
        feedback: Option<Feedback>,
    ) -> Result<Self, Error> {
        let column = unsafe { context::best_code(gl, M::code(variant), target) };
        let column = column.ok_or_else(|| no_code::<M>(target.unwrap_or_else(|| context::language(gl))))?;
        let code = M::code(variant)[column];
        let stages = code.stages.iter().filter_map(|&(stage, _)| Some((stage, code.glsl(stage)?)));
        unsafe { Self::build(gl, Choice { variant, column, feedback }, stages, M::REFLECTION) }
    }

    /// Builds `stages`, whose names are in `reflection`. That has the entries of the module's own, in the same order.
    ///
    /// # Safety
    /// `gl` must be current on this thread. No [`Active`] may be live on it, since this puts another program in use.
    unsafe fn build<'a>(
        gl: &Context,
        choice: Choice<M::Variant>,
        stages: impl Iterator<Item = (Stage, &'a str)>,
        reflection: &Reflection,
    ) -> Result<Self, Error> {
        unsafe {
            let raw = gl.create_program().map_err(Error::Create)?;
            let program = link(gl, raw, stages, reflection, choice.feedback).and_then(|()| {
                let mut binder = Binder::new(gl, raw);
                let uniforms = binder.uniforms("", reflection.uniforms)?;
                let slots =
                    |block| Ok(binder.block(block)?.into_iter().map(|binding| Slot::new(raw, binding)).collect());
                let blocks = reflection.blocks.iter().map(slots).collect::<Result<_, _>>()?;
                // GLSL ES, and desktop GLSL before 1.20, have no initializers on uniforms.
                initial::<_, M::Uniforms>(reflection.uniforms).visit(&mut UniformSetter::new(gl, &uniforms.leaves));
                let base_instance = binder.location("glasswing_base_instance");
                Ok(Program { raw, choice, inputs: Inputs { uniforms, blocks, base_instance } })
            });
            program.inspect_err(|_| gl.delete_program(raw))
        }
    }

    /// Replaces the program with one built from edited files. If the driver refuses that, the old one stays.
    ///
    /// The new program keeps the buffers. Its uniforms start from their initializers, so set them again.
    ///
    /// # Safety
    /// `gl` must be current on this thread, and able to use this program. No [`Active`] may be live on it, since this
    /// puts another program in use.
    #[cfg(feature = "reload")]
    pub unsafe fn reload(&mut self, gl: &Context, update: &crate::reload::Update<M>) -> Result<(), Error> {
        let edited = update.entry(crate::VariantKey::index(self.choice.variant), self.choice.column);
        let stages = edited.stages.iter().filter_map(|stage| Some((stage.stage, stage.code.glsl()?)));
        unsafe {
            let program = Self::build(gl, self.choice, stages, update.reflection())?;
            for (old, new) in self.inputs.blocks.iter().flatten().zip(program.inputs.blocks.iter().flatten()) {
                if let Some(store) = old.store() {
                    new.bind(gl, &store);
                }
            }
            core::mem::replace(self, program).delete(gl);
        }
        Ok(())
    }

    /// Puts the program in use, with the buffers that it has been given.
    ///
    /// # Safety
    /// The methods of [`Active`] are safe because all of this holds for as long as the result lives:
    /// - `gl` is current on this thread, and able to use this program.
    /// - No other program is put in use, whether through glow, by `activate`, or by building or reloading a `Program`.
    /// - `gl` is able to use every buffer and texture that those methods are given.
    /// - `gl` is able to use the buffers that the program was given before, but for those that have had their
    ///   [`delete`](super::Buffer::delete).
    #[inline]
    pub unsafe fn activate<'a>(&'a self, gl: &'a Context) -> Active<'a, M> {
        unsafe {
            context::use_program(gl, self.raw);
            self.inputs.blocks.iter().flatten().for_each(|slot| slot.restore(gl));
            Active::new(gl, &self.inputs)
        }
    }

    /// The variant that it was built for.
    pub fn variant(&self) -> M::Variant {
        self.choice.variant
    }

    /// The target whose code it was built from.
    pub fn target(&self) -> Target {
        M::code(self.choice.variant)[self.choice.column].target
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
        f.debug_struct("Program").field("raw", &self.raw).field("target", &self.target()).finish_non_exhaustive()
    }
}

fn no_code<M: Module>(wanted: Target) -> Error {
    Error::NoCode { wanted, embedded: M::CODE[0].iter().map(|code| code.target).collect() }
}
