//! Writes values into the bytes of a buffer.

use crate::layout::ComponentLayout;
use crate::reflect::Variable;
use crate::visit::{Components, Numbers, Visitor};

/// Writes what it visits into a buffer, and leaves the padding alone.
pub(crate) struct ByteWriter<'a>(pub &'a mut [u8]);

impl ByteWriter<'_> {
    #[inline(always)]
    fn put(&mut self, offset: usize, bytes: &[u8]) {
        let target = &mut self.0[offset..offset + bytes.len()];
        // When a `vec3` is copied as three words, the optimizer can merge it with the next field into one store.
        if let ([first, second, third], []) = bytes.as_chunks::<4>()
            && let [a, b, c] = target.as_chunks_mut::<4>().0
        {
            [*a, *b, *c] = [*first, *second, *third].map(|word| u32::from_ne_bytes(word).to_ne_bytes());
        } else {
            target.copy_from_slice(bytes);
        }
    }
}

impl Visitor for ByteWriter<'_> {
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn numbers(&mut self, variable: &Variable, base: usize, numbers: Numbers<'_>) {
        let Some(layout) = ComponentLayout::of(variable, base) else { return };
        match numbers.components() {
            Components::Bytes(bytes) if layout.is_dense() => self.put(layout.start, bytes),
            Components::Bytes(bytes) if layout.has_dense_columns() => {
                let size = layout.rows * layout.width;
                for column in 0..bytes.len() / size {
                    self.put(layout.column_offset(column), &bytes[column * size..][..size]);
                }
            }
            Components::Bytes(bytes) => {
                for index in 0..bytes.len() / layout.width {
                    self.put(layout.component_offset(index), &bytes[index * layout.width..][..layout.width]);
                }
            }
            Components::Bools(bools) => {
                for (index, &value) in bools.iter().enumerate() {
                    self.put(layout.component_offset(index), &u32::from(value).to_ne_bytes());
                }
            }
        }
    }
}
