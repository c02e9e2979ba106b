//! Where the components of a variable lie in a buffer, by the offsets and strides of its table.

use crate::reflect::{Placement, Scalar, Variable};

/// The offset of each component of a variable, in bytes. Components are counted as Rust stores them: down each column
/// of each element in turn.
#[derive(Clone, Copy)]
pub(crate) struct ComponentLayout {
    /// The offset of the first.
    pub start: usize,
    /// The size of one.
    pub width: usize,
    columns: usize,
    pub rows: usize,
    element_stride: usize,
    column_stride: usize,
    row_stride: usize,
}

impl ComponentLayout {
    /// The layout of `variable` in a struct or block at the offset `base`. `None` for a variable that is in no buffer.
    #[inline(always)]
    pub fn of(variable: &Variable, base: usize) -> Option<ComponentLayout> {
        let Placement { offset, array_stride, matrix_stride, row_major, .. } = variable.placement?;
        // The only other thing in a buffer is the 64-bit handle of a bindless texture.
        let (scalar, columns, rows) = variable.ty.shape().unwrap_or((Scalar::Uint64, 1, 1));
        let (width, matrix_stride) = (scalar.size(), matrix_stride as usize);
        let (column_stride, row_stride) = if row_major { (width, matrix_stride) } else { (matrix_stride, width) };
        let (start, element_stride) = (base + offset as usize, array_stride as usize);
        Some(ComponentLayout { start, width, columns, rows, element_stride, column_stride, row_stride })
    }

    /// The offset of a column, counted over all elements.
    #[inline(always)]
    pub fn column_offset(self, column: usize) -> usize {
        self.start + column / self.columns * self.element_stride + column % self.columns * self.column_stride
    }

    #[inline(always)]
    pub fn component_offset(self, component: usize) -> usize {
        self.column_offset(component / self.rows) + component % self.rows * self.row_stride
    }

    /// Whether the components of each column follow each other, which they do unless it is a row-major matrix.
    #[inline(always)]
    pub fn has_dense_columns(self) -> bool {
        self.row_stride == self.width
    }

    /// Whether all the components follow each other without padding, as they do in Rust.
    #[inline(always)]
    pub fn is_dense(self) -> bool {
        let column_size = self.rows * self.width;
        self.has_dense_columns()
            && (self.columns == 1 || self.column_stride == column_size)
            && (self.element_stride == 0 || self.element_stride == self.columns * column_size)
    }
}
