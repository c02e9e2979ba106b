//! Reads components, from the bytes of a buffer or from an initializer.

use bytemuck::Pod;

use crate::layout::ComponentLayout;
use crate::reflect::{Number, Placement, Variable};

/// Where a [`Reader`] finds components.
pub(crate) enum Source<'a> {
    /// In a buffer.
    Bytes(&'a [u8]),
    /// In what is left of an initializer; past its end, all are zero.
    Initializer(&'static [Number]),
}

/// Gives the components or elements of one variable, one after another.
pub struct Reader<'a, 'b> {
    pub(crate) source: &'a mut Source<'b>,
    pub(crate) variable: &'a Variable,
    /// The offset of the struct or block that holds the variable.
    base: usize,
    /// The index of the next component, or of the next element if they are structs.
    next: usize,
}

impl<'a, 'b> Reader<'a, 'b> {
    #[inline(always)]
    pub(crate) fn new(source: &'a mut Source<'b>, variable: &'a Variable, base: usize) -> Self {
        Reader { source, variable, base, next: 0 }
    }

    #[inline(always)]
    pub(crate) fn advance(&mut self) -> usize {
        self.next += 1;
        self.next - 1
    }

    /// The next component. `convert` is for one from an initializer.
    #[inline]
    pub(crate) fn component<T: Pod>(&mut self, convert: impl Fn(Number) -> T) -> T {
        let index = self.advance();
        let component = match self.source {
            Source::Bytes(bytes) => ComponentLayout::of(self.variable, self.base)
                .map(|layout| bytemuck::pod_read_unaligned(&bytes[layout.component_offset(index)..][..size_of::<T>()])),
            Source::Initializer(numbers) => numbers.split_off_first().map(|&number| convert(number)),
        };
        component.unwrap_or(T::zeroed())
    }

    /// The offset of the struct that is being read, which is the element that it has last moved past.
    #[inline]
    pub(crate) fn struct_offset(&self) -> usize {
        let placement = self.variable.placement.unwrap_or(Placement::EMPTY);
        self.base + placement.offset as usize + (self.next - 1) * placement.array_stride as usize
    }
}
