//! Handles to what lies within a uniform: an element of an array, or a member of a struct, at any depth.

use core::fmt;
use core::marker::PhantomData;

use super::uniforms::leaf_count;
use crate::reflect::Variable;
use crate::visit::Value;
use crate::{Block, Field, Member};

/// A `T` within a field of `U`, as `Uniforms::LAMPS.at(1).member(Lamp::POWER)`. It can be made once and kept.
pub struct Part<U, T> {
    /// The field's position in `U`.
    pub(super) field: usize,
    /// How many leaves of the field come before it.
    pub(super) leaf: usize,
    /// The uniform or member that it is, or is an element of.
    pub(super) variable: &'static Variable,
    /// The array dimensions that have not been indexed.
    array_sizes: &'static [u32],
    ty: PhantomData<fn(U) -> T>,
}

impl<U: Block, T: Value<U::Module>> From<Field<U, T>> for Part<U, T> {
    #[inline]
    fn from(field: Field<U, T>) -> Self {
        let variable = field.variable();
        Part { field: field.index(), leaf: 0, variable, array_sizes: variable.array_sizes, ty: PhantomData }
    }
}

impl<U, T, const N: usize> Part<U, [T; N]> {
    /// The element at `index`.
    ///
    /// # Panics
    /// If that is past the end, or this is a vector or matrix, which OpenGL sets only as a whole.
    #[inline]
    #[track_caller]
    pub fn at(self, index: usize) -> Part<U, T> {
        let Part { field, leaf, variable, .. } = self;
        let [_, array_sizes @ ..] = self.array_sizes else {
            panic!("a `{}` can be set only as a whole", variable.type_name)
        };
        assert!(index < N, "`{}` has {N} elements, and none at {index}", variable.name);
        Part { field, leaf: leaf + index * leaf_count(variable, array_sizes), variable, array_sizes, ty: PhantomData }
    }
}

impl<U, S> Part<U, S> {
    /// One member of this struct.
    ///
    /// # Panics
    /// If the struct is another module's, and this module spells the member's name differently.
    #[inline]
    #[track_caller]
    pub fn member<T>(self, member: Member<S, T>) -> Part<U, T> {
        let mut leaf = self.leaf;
        for variable in self.variable.fields {
            let array_sizes = variable.array_sizes;
            if variable.name == member.name() {
                return Part { field: self.field, leaf, variable, array_sizes, ty: PhantomData };
            }
            leaf += leaf_count(variable, array_sizes);
        }
        panic!("`{}` has no member `{}`", self.variable.type_name, member.name())
    }
}

impl<U: Block, T: Value<U::Module>, const N: usize> Field<U, [T; N]> {
    /// As [`Part::at`].
    #[inline]
    #[track_caller]
    pub fn at(self, index: usize) -> Part<U, T> {
        Part::from(self).at(index)
    }
}

impl<U: Block, S: Value<U::Module>> Field<U, S> {
    /// As [`Part::member`].
    #[inline]
    #[track_caller]
    pub fn member<T>(self, member: Member<S, T>) -> Part<U, T> {
        Part::from(self).member(member)
    }
}

impl<U, T> Copy for Part<U, T> {}

impl<U, T> Clone for Part<U, T> {
    fn clone(&self) -> Self {
        *self
    }
}

impl<U, T> fmt::Debug for Part<U, T> {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.debug_struct("Part").field("of", &self.variable.name).finish_non_exhaustive()
    }
}
