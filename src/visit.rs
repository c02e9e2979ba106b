//! Walks a generated struct beside its table, without allocating.
//!
//! Fields come in the order of the table, and an array of structs element by element. An array of numbers, however
//! many dimensions it has, is one visit. Everything here is inlined, so that the look-ups in the `const` tables fold
//! away and a walk costs what the same calls written by hand would.

use core::marker::PhantomData;

use crate::F16;
use crate::bytes::Reader;
use crate::reflect::{Number, Variable};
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

/// A Rust type that stands for a GLSL type in the module `M`.
///
/// The macros implement it. Its parameter lets each module say so of a struct that several share.
pub trait Value<M>: Sized {
    #[doc(hidden)]
    fn read(reader: &mut Reader<'_, '_>) -> Self;

    #[doc(hidden)]
    fn visit_fields<V: Visitor>(&self, _: Fields<'_, M, V>) {}

    /// Visits all the elements of `variable`. This default is that of a struct.
    #[doc(hidden)]
    #[inline(always)]
    fn visit_all<V: Visitor>(values: &[Self], variable: &Variable, base: usize, walk: &mut Walk<'_, V>) {
        let placement = variable.placement.unwrap_or(crate::reflect::Placement::EMPTY);
        for (index, value) in values.iter().enumerate() {
            let base = base + placement.offset as usize + index * placement.array_stride as usize;
            let mut inner = Walk { visitor: &mut *walk.visitor, unit: &mut *walk.unit };
            value.visit_fields(Fields::new(variable.fields, base, &mut inner));
        }
    }
}

/// The state of one walk.
#[doc(hidden)]
pub struct Walk<'a, V> {
    pub(crate) visitor: &'a mut V,
    /// The unit of the next sampler or image.
    pub(crate) unit: &'a mut u32,
}

impl<V> Walk<'_, V> {
    #[inline(always)]
    pub(crate) fn take_unit(&mut self) -> u32 {
        *self.unit += 1;
        *self.unit - 1
    }
}

/// The members of one struct in a walk.
#[doc(hidden)]
pub struct Fields<'a, M, V> {
    table: &'a [Variable],
    base: usize,
    walk: Walk<'a, V>,
    module: PhantomData<M>,
}

impl<'a, M, V: Visitor> Fields<'a, M, V> {
    #[inline(always)]
    pub(crate) fn new(table: &'a [Variable], base: usize, walk: &'a mut Walk<'_, V>) -> Self {
        Fields { table, base, walk: Walk { visitor: walk.visitor, unit: walk.unit }, module: PhantomData }
    }

    /// Visits `value` as the member at `index`.
    #[inline(always)]
    pub fn field<T: Value<M>>(&mut self, index: usize, value: &T) {
        let variable = &self.table[index];
        if let Some(unit) = variable.unit {
            *self.walk.unit = unit;
        }
        T::visit_all(core::slice::from_ref(value), variable, self.base, &mut self.walk);
    }
}

impl<M, T: Value<M>, const N: usize> Value<M> for [T; N] {
    #[inline]
    fn read(reader: &mut Reader<'_, '_>) -> Self {
        core::array::from_fn(|_| T::read(reader))
    }

    #[inline(always)]
    fn visit_all<V: Visitor>(values: &[Self], variable: &Variable, base: usize, walk: &mut Walk<'_, V>) {
        T::visit_all(values.as_flattened(), variable, base, walk);
    }
}

impl<M> Value<M> for () {
    fn read(_: &mut Reader<'_, '_>) {}
}

impl<M> Value<M> for bool {
    #[inline]
    fn read(reader: &mut Reader<'_, '_>) -> bool {
        reader.component::<u32>(|number| u32::from(number == Number::Bool(true))) != 0
    }

    #[inline(always)]
    fn visit_all<V: Visitor>(values: &[Self], variable: &Variable, base: usize, walk: &mut Walk<'_, V>) {
        walk.visitor.numbers(variable, base, Numbers::Bool(values));
    }
}

macro_rules! numbers {
    ($($variant:ident $ty:ident: $kind:ident($value:ident) => $convert:expr;)*) => {
        /// The components of one variable.
        #[derive(Clone, Copy, Debug, PartialEq)]
        #[non_exhaustive]
        pub enum Numbers<'a> {
            /// `bool`s.
            Bool(&'a [bool]),
            $(#[doc = concat!("`", stringify!($ty), "`s.")] $variant(&'a [$ty]),)*
        }

        impl<'a> Numbers<'a> {
            /// Their bytes, or else the `bool`s, which a buffer holds in another form.
            #[inline(always)]
            pub(crate) fn bytes(self) -> Result<&'a [u8], &'a [bool]> {
                match self {
                    Numbers::Bool(values) => Err(values),
                    $(Numbers::$variant(values) => Ok(bytemuck::cast_slice(values)),)*
                }
            }
        }

        $(impl<M> Value<M> for $ty {
            #[inline]
            fn read(reader: &mut Reader<'_, '_>) -> $ty {
                reader.component(|number| if let Number::$kind($value) = number { $convert } else { $ty::default() })
            }

            #[inline(always)]
            fn visit_all<V: Visitor>(values: &[Self], variable: &Variable, base: usize, walk: &mut Walk<'_, V>) {
                walk.visitor.numbers(variable, base, Numbers::$variant(values));
            }
        })*
    };
}

numbers! {
    I8 i8: Int(value) => value as i8;
    U8 u8: Uint(value) => value as u8;
    I16 i16: Int(value) => value as i16;
    U16 u16: Uint(value) => value as u16;
    I32 i32: Int(value) => value as i32;
    U32 u32: Uint(value) => value as u32;
    I64 i64: Int(value) => value;
    U64 u64: Uint(value) => value;
    F16 F16: Float(value) => F16::from_f32(value as f32);
    F32 f32: Float(value) => value as f32;
    F64 f64: Float(value) => value;
}
