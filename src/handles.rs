//! Typed handles, which a module has as constants: to a field of a block or struct, to a block, and to a shader group.

use core::marker::PhantomData;
use core::ops::Range;

use crate::block::{Block, at_start};
use crate::byte_writer::ByteWriter;
use crate::module::Module;
use crate::ray_tracing::ShaderGroup;
use crate::reflect::{self, Placement, Variable};
use crate::visit::value::read_bytes;
use crate::visit::{Fields, Value, Visitor, Walk};

/// Implements `new`, `Copy`, `Clone` and `Debug`. A derive would want those traits of the type parameters too.
macro_rules! handle {
    ($name:ident($key:ty)) => {
        impl<A, B> $name<A, B> {
            #[doc(hidden)]
            pub const fn new(key: $key) -> Self {
                $name(key, PhantomData)
            }
        }

        impl<A, B> Copy for $name<A, B> {}

        impl<A, B> Clone for $name<A, B> {
            fn clone(&self) -> Self {
                *self
            }
        }

        impl<A, B> core::fmt::Debug for $name<A, B> {
            fn fmt(&self, f: &mut core::fmt::Formatter) -> core::fmt::Result {
                f.debug_tuple(stringify!($name)).field(&self.0).finish()
            }
        }
    };
}

/// The field of type `T` in the block `B`, as `Camera::EYE` or `Uniforms::TINT`. With it, one field is set alone.
pub struct Field<B, T>(usize, PhantomData<fn(B) -> T>);

handle!(Field(usize));

impl<B: Block, T: Value<B::Module>> Field<B, T> {
    /// Its position in [`Block::FIELDS`].
    pub const fn index(self) -> usize {
        self.0
    }

    /// Its entry in the reflection.
    #[inline(always)]
    pub const fn variable(self) -> &'static Variable {
        &B::FIELDS[self.0]
    }

    /// The bytes of the block that it takes.
    #[inline(always)]
    pub const fn range(self) -> Range<usize> {
        match self.variable().placement {
            Some(Placement { offset, size, .. }) => offset as usize..offset as usize + size as usize,
            None => 0..0,
        }
    }

    /// Writes `value` at the start of `bytes`, which stands for its [`range`](Self::range) of the block.
    ///
    /// # Panics
    /// If `bytes` is shorter than that range.
    #[inline(always)]
    pub fn write(self, value: &T, bytes: &mut [u8]) {
        let mut walk = Walk { visitor: &mut ByteWriter(&mut bytes[..self.range().len()]), unit: &mut 0 };
        T::visit_all(core::slice::from_ref(value), &at_start(self.variable()), 0, &mut walk);
    }

    /// Reads it from the start of `bytes`, which stands for its [`range`](Self::range) of the block.
    ///
    /// # Panics
    /// If `bytes` is shorter than that range.
    #[inline]
    pub fn read(self, bytes: &[u8]) -> T {
        read_bytes(&at_start(self.variable()), &bytes[..self.range().len()])
    }

    /// Gives `value` to `visitor`, as [`Block::visit`] would give this field.
    #[inline(always)]
    pub fn visit(self, value: &T, visitor: &mut impl Visitor) {
        Fields::new(B::FIELDS, 0, &mut Walk { visitor, unit: &mut 0 }).field(self.0, value);
    }
}

/// The member of type `T` in the GLSL struct `S`, as `Lamp::POWER`.
///
/// It goes by name, since modules that share the struct may each declare its members in another order.
pub struct Member<S, T>(&'static str, PhantomData<fn(S) -> T>);

handle!(Member(&'static str));

impl<S, T> Member<S, T> {
    /// Its name in the source.
    pub const fn name(self) -> &'static str {
        self.0
    }
}

/// The place in the module `M` for a buffer that holds a `B`, as `Shader::CAMERA`.
pub struct BlockSlot<M, B>(usize, PhantomData<fn(M) -> B>);

handle!(BlockSlot(usize));

impl<M: Module, B> BlockSlot<M, B> {
    /// Its position among the blocks of the reflection.
    pub const fn index(self) -> usize {
        self.0
    }

    /// Its entry in the reflection, which has its binding.
    pub const fn block(self) -> &'static reflect::Block {
        &M::REFLECTION.blocks[self.0]
    }
}

/// A shader group of the module `M`, as `Shader::SKY_MISS`. `R` is its shader record, or `()` if it has none.
pub struct GroupSlot<M, R>(usize, PhantomData<fn(M) -> R>);

handle!(GroupSlot(usize));

impl<M: Module, R> GroupSlot<M, R> {
    /// Its position in [`Module::GROUPS`], and so among the groups of the pipeline.
    pub const fn index(self) -> usize {
        self.0
    }

    /// Its entry there.
    pub const fn group(self) -> &'static ShaderGroup {
        &M::GROUPS[self.0]
    }
}
