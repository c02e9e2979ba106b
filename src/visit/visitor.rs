//! The receiving end of a walk.

use crate::F16;
use crate::reflect::Variable;
use crate::texture::{RawImage, RawTexture};

/// Receives the values of a walk. [`Block::visit`](crate::Block::visit) starts one.
pub trait Visitor {
    /// Takes all the components of `variable`, with matrices column by column. In a buffer, the struct or block that
    /// holds it starts at the byte `base`.
    fn numbers(&mut self, variable: &Variable, base: usize, numbers: Numbers<'_>);

    /// Takes the texture for one sampler, which reads the texture unit `unit`.
    #[inline]
    fn texture(&mut self, unit: u32, texture: RawTexture) {
        _ = (unit, texture);
    }

    /// Takes the texture for one element of the image `variable`, which uses the image unit `unit`.
    #[inline]
    fn image(&mut self, variable: &Variable, unit: u32, image: RawImage) {
        _ = (variable, unit, image);
    }
}

/// The components of one variable.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub enum Numbers<'a> {
    /// `bool`s.
    Bool(&'a [bool]),
    /// `i8`s.
    I8(&'a [i8]),
    /// `u8`s.
    U8(&'a [u8]),
    /// `i16`s.
    I16(&'a [i16]),
    /// `u16`s.
    U16(&'a [u16]),
    /// `i32`s.
    I32(&'a [i32]),
    /// `u32`s.
    U32(&'a [u32]),
    /// `i64`s.
    I64(&'a [i64]),
    /// `u64`s.
    U64(&'a [u64]),
    /// `F16`s.
    F16(&'a [F16]),
    /// `f32`s.
    F32(&'a [f32]),
    /// `f64`s.
    F64(&'a [f64]),
}

/// [`Numbers`] as a buffer sees them.
pub(crate) enum Components<'a> {
    /// Each has the same bytes in a buffer as in Rust.
    Bytes(&'a [u8]),
    /// Each takes four bytes in a buffer, and one in Rust.
    Bools(&'a [bool]),
}

impl<'a> Numbers<'a> {
    #[inline(always)]
    pub(crate) fn components(self) -> Components<'a> {
        Components::Bytes(match self {
            Numbers::Bool(values) => return Components::Bools(values),
            Numbers::I8(values) => bytemuck::cast_slice(values),
            Numbers::U8(values) => bytemuck::cast_slice(values),
            Numbers::I16(values) => bytemuck::cast_slice(values),
            Numbers::U16(values) => bytemuck::cast_slice(values),
            Numbers::I32(values) => bytemuck::cast_slice(values),
            Numbers::U32(values) => bytemuck::cast_slice(values),
            Numbers::I64(values) => bytemuck::cast_slice(values),
            Numbers::U64(values) => bytemuck::cast_slice(values),
            Numbers::F16(values) => bytemuck::cast_slice(values),
            Numbers::F32(values) => bytemuck::cast_slice(values),
            Numbers::F64(values) => bytemuck::cast_slice(values),
        })
    }
}
