//! [`Value`] for the vectors and matrices of glam, mint and nalgebra. Each has the memory layout of an array, and is
//! visited as that array.

#![cfg(any(feature = "glam", feature = "mint", feature = "nalgebra"))]

use crate::reader::Reader;
use crate::reflect::Variable;
use crate::visit::{Value, Visitor, Walk};

/// A type that is its components in memory.
trait Components: Sized {
    type Array;

    fn arrays(values: &[Self]) -> &[Self::Array];
}

/// Each row is the generic parameters, a type, its array, and the function that makes the type from the array.
macro_rules! stored_as {
    ($([$($generics:tt)*] $ty:ty = $array:ty, $from:expr;)*) => {$(
        impl<$($generics)*> Components for $ty {
            type Array = $array;

            #[inline(always)]
            fn arrays(values: &[Self]) -> &[$array] {
                const { assert!(size_of::<Self>() == size_of::<$array>() && align_of::<Self>() >= align_of::<$array>()) };
                // SAFETY: each of these types is `repr(C)` or `repr(transparent)` over its components, column by
                // column, and the assertion rules out padding.
                unsafe { core::slice::from_raw_parts(values.as_ptr().cast::<$array>(), values.len()) }
            }
        }

        impl<M, $($generics)*> Value<M> for $ty where $array: Value<M> {
            #[inline]
            fn read(reader: &mut Reader<'_, '_>) -> Self {
                $from(<$array as Value<M>>::read(reader))
            }

            #[inline(always)]
            fn visit_all<V: Visitor>(values: &[Self], variable: &Variable, base: usize, walk: &mut Walk<'_, V>) {
                <$array as Value<M>>::visit_all(Self::arrays(values), variable, base, walk);
            }
        }

        #[cfg(feature = "cpu")]
        impl<$($generics)*> crate::cpu::operations::Load for $ty {
            type Plain = $array;

            #[inline]
            fn load(&self) -> $array {
                Self::arrays(core::slice::from_ref(self))[0]
            }
        }

        #[cfg(feature = "cpu")]
        impl<$($generics)*> crate::cpu::operations::Store for $ty {
            #[inline]
            fn store(plain: $array) -> Self {
                $from(plain)
            }
        }
    )*};
}

#[cfg(feature = "glam")]
macro_rules! glam_vectors {
    ($($scalar:ty: $two:ident $three:ident $four:ident;)*) => {
        stored_as! {$(
            [] glam::$two = [$scalar; 2], Self::from;
            [] glam::$three = [$scalar; 3], Self::from;
            [] glam::$four = [$scalar; 4], Self::from;
        )*}
    };
}

#[cfg(feature = "glam")]
glam_vectors! {
    bool: BVec2 BVec3 BVec4;
    i8: I8Vec2 I8Vec3 I8Vec4;
    u8: U8Vec2 U8Vec3 U8Vec4;
    i16: I16Vec2 I16Vec3 I16Vec4;
    u16: U16Vec2 U16Vec3 U16Vec4;
    i32: IVec2 IVec3 IVec4;
    u32: UVec2 UVec3 UVec4;
    i64: I64Vec2 I64Vec3 I64Vec4;
    u64: U64Vec2 U64Vec3 U64Vec4;
    f32: Vec2 Vec3 Vec4;
    f64: DVec2 DVec3 DVec4;
}

#[cfg(feature = "glam")]
stored_as! {
    [] glam::Mat2 = [[f32; 2]; 2], |columns| Self::from_cols_array_2d(&columns);
    [] glam::Mat3 = [[f32; 3]; 3], |columns| Self::from_cols_array_2d(&columns);
    [] glam::Mat4 = [[f32; 4]; 4], |columns| Self::from_cols_array_2d(&columns);
    [] glam::DMat2 = [[f64; 2]; 2], |columns| Self::from_cols_array_2d(&columns);
    [] glam::DMat3 = [[f64; 3]; 3], |columns| Self::from_cols_array_2d(&columns);
    [] glam::DMat4 = [[f64; 4]; 4], |columns| Self::from_cols_array_2d(&columns);
}

// mint names a matrix by its rows, then its columns.
#[cfg(feature = "mint")]
stored_as! {
    [T: Copy] mint::Vector2<T> = [T; 2], Self::from;
    [T: Copy] mint::Vector3<T> = [T; 3], Self::from;
    [T: Copy] mint::Vector4<T> = [T; 4], Self::from;
    [T: Copy] mint::ColumnMatrix2<T> = [[T; 2]; 2], Self::from;
    [T: Copy] mint::ColumnMatrix2x3<T> = [[T; 2]; 3], Self::from;
    [T: Copy] mint::ColumnMatrix2x4<T> = [[T; 2]; 4], Self::from;
    [T: Copy] mint::ColumnMatrix3x2<T> = [[T; 3]; 2], Self::from;
    [T: Copy] mint::ColumnMatrix3<T> = [[T; 3]; 3], Self::from;
    [T: Copy] mint::ColumnMatrix3x4<T> = [[T; 3]; 4], Self::from;
    [T: Copy] mint::ColumnMatrix4x2<T> = [[T; 4]; 2], Self::from;
    [T: Copy] mint::ColumnMatrix4x3<T> = [[T; 4]; 3], Self::from;
    [T: Copy] mint::ColumnMatrix4<T> = [[T; 4]; 4], Self::from;
}

#[cfg(feature = "nalgebra")]
stored_as! {
    [T: Copy, const R: usize, const C: usize] nalgebra::SMatrix<T, R, C> = [[T; R]; C],
        |columns| Self::from_array_storage(nalgebra::ArrayStorage(columns));
}
