//! [`Value`] for the types that generated structs are made of: numbers, arrays, textures and images.

use super::value::{Value, Walk};
use super::visitor::{Numbers, Visitor};
use crate::F16;
use crate::reader::Reader;
use crate::reflect::{Number, Variable};
use crate::texture::{Image, Texture};

impl<M, T: Value<M>, const N: usize> Value<M> for [T; N] {
    #[inline]
    fn read(reader: &mut Reader<'_, '_>) -> Self {
        core::array::from_fn(|_| T::read(reader))
    }

    #[inline(always)]
    fn visit_all<V: Visitor>(values: &[Self], variable: &Variable, base: usize, walk: &mut Walk<'_, V>) {
        // Vectors, matrices and arrays are all arrays in Rust. Flattened, their components reach the visitor together.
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

/// Each row is a variant of [`Numbers`], its type, and how a component of an initializer becomes that type.
macro_rules! numbers {
    ($($variant:ident $ty:ident: $kind:ident($value:ident) => $convert:expr;)*) => {$(
        impl<M> Value<M> for $ty {
            #[inline]
            fn read(reader: &mut Reader<'_, '_>) -> $ty {
                reader.component(|number| if let Number::$kind($value) = number { $convert } else { $ty::default() })
            }

            #[inline(always)]
            fn visit_all<V: Visitor>(values: &[Self], variable: &Variable, base: usize, walk: &mut Walk<'_, V>) {
                walk.visitor.numbers(variable, base, Numbers::$variant(values));
            }
        }
    )*};
}

// The compiler has wrapped or rounded each number to the width of its type, so these casts lose nothing.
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

impl<M, const TARGET: u32> Value<M> for Texture<TARGET> {
    fn read(_: &mut Reader<'_, '_>) -> Self {
        Self::default()
    }

    #[inline(always)]
    fn visit_all<V: Visitor>(values: &[Self], _: &Variable, _: usize, walk: &mut Walk<'_, V>) {
        for value in values {
            let unit = walk.take_unit();
            walk.visitor.texture(unit, value.raw());
        }
    }
}

impl<M, const TARGET: u32> Value<M> for Image<TARGET> {
    fn read(_: &mut Reader<'_, '_>) -> Self {
        Self::default()
    }

    #[inline(always)]
    fn visit_all<V: Visitor>(values: &[Self], variable: &Variable, _: usize, walk: &mut Walk<'_, V>) {
        for value in values {
            let unit = walk.take_unit();
            walk.visitor.image(variable, unit, value.raw());
        }
    }
}
