//! Reads and visits the members of a struct several at a time, as a tuple. rustc checks one call with a tuple faster
//! than it does a call for each member.

use super::value::{Fields, Value};
use super::visitor::Visitor;
use crate::reader::{Reader, Source};
use crate::reflect::Variable;

/// Members that follow each other in a table, from the index `first` on.
pub trait Members<M> {
    /// Reads each.
    fn read(reader: &mut Reader<'_, '_>, first: usize) -> Self;
}

/// References to such members.
pub trait MemberRefs<M> {
    /// Visits each.
    fn visit<V: Visitor>(self, fields: &mut Fields<'_, M, V>, first: usize);
}

/// Implements both traits for a tuple, and for each shorter one.
macro_rules! tuples {
    ($([$($done_index:tt $done:ident)*])?) => {};
    ([$($done_index:tt $done:ident)*] $index:tt $ty:ident $($rest:tt)*) => {
        impl<M, $($done: Value<M>,)* $ty: Value<M>> Members<M> for ($($done,)* $ty,) {
            #[inline(always)]
            fn read(reader: &mut Reader<'_, '_>, first: usize) -> Self {
                ($($done::read(&mut reader.member(first + $done_index)),)* $ty::read(&mut reader.member(first + $index)),)
            }
        }

        impl<M, $($done: Value<M>,)* $ty: Value<M>> MemberRefs<M> for ($(&$done,)* &$ty,) {
            #[inline(always)]
            fn visit<V: Visitor>(self, fields: &mut Fields<'_, M, V>, first: usize) {
                $(fields.field(first + $done_index, self.$done_index);)*
                fields.field(first + $index, self.$index);
            }
        }

        tuples!([$($done_index $done)* $index $ty] $($rest)*);
    };
}

tuples!([] 0 A 1 B 2 C 3 D 4 E 5 F 6 G 7 H);

impl<M, V: Visitor> Fields<'_, M, V> {
    /// Visits `members`, the first of which is at the index `first`.
    #[inline(always)]
    pub fn members(&mut self, first: usize, members: impl MemberRefs<M>) {
        members.visit(self, first);
    }
}

impl<'b> Reader<'_, 'b> {
    /// Moves on to the next struct, and reads its members from the index `first` on.
    #[inline(always)]
    pub fn members<M, T: Members<M>>(&mut self, first: usize) -> T {
        self.advance();
        T::read(self, first)
    }

    /// Reads further members of that struct.
    #[inline(always)]
    pub fn more_members<M, T: Members<M>>(&mut self, first: usize) -> T {
        T::read(self, first)
    }

    #[inline]
    fn member(&mut self, index: usize) -> Reader<'_, 'b> {
        // The `Default` of a block or a GLSL struct is read with an empty table, since it has no initializers.
        let variable = self.variable.fields.get(index).unwrap_or(&Variable::EMPTY);
        // A global's initializer also holds the components of its members, which go on reading from it.
        if let (Source::Initializer(numbers), [_, ..]) = (&mut *self.source, variable.initializer) {
            *numbers = variable.initializer;
        }
        let base = self.struct_offset();
        Reader::new(self.source, variable, base)
    }
}
