//! [`Value`], and the state of a walk over one.

use core::marker::PhantomData;

use super::visitor::Visitor;
use crate::reader::{Reader, Source};
use crate::reflect::{Placement, Variable};

/// A Rust type that stands for a GLSL type in the module `M`.
///
/// The macros implement it. The parameter lets each of several modules implement it for a struct that they share.
pub trait Value<M>: Sized {
    /// Takes as many components from `reader` as the type has.
    #[doc(hidden)]
    fn read(reader: &mut Reader<'_, '_>) -> Self;

    /// Visits each member of a struct.
    #[doc(hidden)]
    fn visit_fields<V: Visitor>(&self, _: Fields<'_, M, V>) {}

    /// Visits all the elements of `variable`. This default is that of a struct.
    #[doc(hidden)]
    #[inline(always)]
    fn visit_all<V: Visitor>(values: &[Self], variable: &Variable, base: usize, walk: &mut Walk<'_, V>) {
        let placement = variable.placement.unwrap_or(Placement::EMPTY);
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
    pub(crate) fn field<T: Value<M>>(&mut self, index: usize, value: &T) {
        let variable = &self.table[index];
        // Only a global has a unit in the table. The samplers within a struct take those that follow.
        if let Some(unit) = variable.unit {
            *self.walk.unit = unit;
        }
        T::visit_all(core::slice::from_ref(value), variable, self.base, &mut self.walk);
    }
}

/// Reads `variable` from the bytes of the struct or block that holds it.
#[inline]
pub(crate) fn read_bytes<M, T: Value<M>>(variable: &Variable, bytes: &[u8]) -> T {
    T::read(&mut Reader::new(&mut Source::Bytes(bytes), variable, 0))
}

/// The struct whose members have the initializers of `fields`, and are otherwise zero.
#[inline]
pub fn initial<M, T: Value<M>>(fields: &'static [Variable]) -> T {
    let variable = &Variable { fields, ..Variable::EMPTY };
    T::read(&mut Reader::new(&mut Source::Initializer(&[]), variable, 0))
}
