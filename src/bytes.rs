//! Values to and from the bytes of a layout, by the offsets and strides of a table.

use bytemuck::Pod;

use crate::reflect::{Number, Placement, Scalar, Variable};
use crate::visit::{Numbers, Value, Visitor};

/// Where each component of a variable lies.
#[derive(Clone, Copy)]
struct Grid {
    start: usize,
    width: usize,
    columns: usize,
    rows: usize,
    element_stride: usize,
    column_stride: usize,
    row_stride: usize,
}

impl Grid {
    /// `None` for a variable that is in no buffer.
    #[inline(always)]
    fn of(variable: &Variable, base: usize) -> Option<Grid> {
        let Placement { offset, array_stride, matrix_stride, row_major, .. } = variable.placement?;
        // What has no shape is the handle of a bindless texture.
        let (scalar, columns, rows) = variable.ty.shape().unwrap_or((Scalar::Uint64, 1, 1));
        let (width, matrix_stride) = (scalar.size(), matrix_stride as usize);
        let (column_stride, row_stride) = if row_major { (width, matrix_stride) } else { (matrix_stride, width) };
        let (start, element_stride) = (base + offset as usize, array_stride as usize);
        Some(Grid { start, width, columns, rows, element_stride, column_stride, row_stride })
    }

    #[inline(always)]
    fn column_offset(self, column: usize) -> usize {
        self.start + column / self.columns * self.element_stride + column % self.columns * self.column_stride
    }

    #[inline(always)]
    fn component_offset(self, component: usize) -> usize {
        self.column_offset(component / self.rows) + component % self.rows * self.row_stride
    }

    /// Whether the components follow each other without padding, as they do in Rust.
    #[inline(always)]
    fn is_dense(self) -> bool {
        let column = self.rows * self.width;
        self.row_stride == self.width
            && (self.columns == 1 || self.column_stride == column)
            && (self.element_stride == 0 || self.element_stride == self.columns * column)
    }
}

/// Writes what it visits into a buffer, and leaves the padding alone.
pub(crate) struct Writer<'a>(pub &'a mut [u8]);

impl Writer<'_> {
    #[inline(always)]
    fn put(&mut self, offset: usize, bytes: &[u8]) {
        let target = &mut self.0[offset..offset + bytes.len()];
        // Moved as words, a short vector can share an instruction with its neighbour.
        if let ([first, second, third], []) = bytes.as_chunks::<4>()
            && let [a, b, c] = target.as_chunks_mut::<4>().0
        {
            [*a, *b, *c] = [*first, *second, *third].map(|word| u32::from_ne_bytes(word).to_ne_bytes());
        } else {
            target.copy_from_slice(bytes);
        }
    }
}

impl Visitor for Writer<'_> {
    #[inline(always)]
    fn numbers(&mut self, variable: &Variable, base: usize, numbers: Numbers<'_>) {
        let Some(grid) = Grid::of(variable, base) else { return };
        match numbers.bytes() {
            Ok(bytes) if grid.is_dense() => self.put(grid.start, bytes),
            Ok(bytes) if grid.row_stride == grid.width => {
                let size = grid.rows * grid.width;
                for column in 0..bytes.len() / size {
                    self.put(grid.column_offset(column), &bytes[column * size..][..size]);
                }
            }
            Ok(bytes) => {
                for index in 0..bytes.len() / grid.width {
                    self.put(grid.component_offset(index), &bytes[index * grid.width..][..grid.width]);
                }
            }
            Err(bools) => {
                for (index, &value) in bools.iter().enumerate() {
                    self.put(grid.component_offset(index), &u32::from(value).to_ne_bytes());
                }
            }
        }
    }
}

/// Where a [`Reader`] finds components.
enum Source<'a> {
    /// In a buffer.
    Bytes(&'a [u8]),
    /// In what is left of an initializer; past its end, all are zero.
    Initializer(&'static [Number]),
}

/// Gives the components or elements of one variable, one after another.
pub struct Reader<'a, 'b> {
    source: &'a mut Source<'b>,
    variable: &'a Variable,
    base: usize,
    next: usize,
}

impl<'b> Reader<'_, 'b> {
    #[inline(always)]
    fn advance(&mut self) -> usize {
        self.next += 1;
        self.next - 1
    }

    /// The next component.
    #[inline]
    pub(crate) fn component<T: Pod>(&mut self, convert: impl Fn(Number) -> T) -> T {
        let index = self.advance();
        let component = match self.source {
            Source::Bytes(bytes) => Grid::of(self.variable, self.base)
                .map(|grid| bytemuck::pod_read_unaligned(&bytes[grid.component_offset(index)..][..size_of::<T>()])),
            Source::Initializer(numbers) => numbers.split_off_first().map(|&number| convert(number)),
        };
        component.unwrap_or(T::zeroed())
    }

    /// The members of the next struct.
    #[inline]
    pub fn members<M>(&mut self) -> Members<'_, 'b, M> {
        let placement = self.variable.placement.unwrap_or(Placement::EMPTY);
        let base = self.base + placement.offset as usize + self.advance() * placement.array_stride as usize;
        Members { source: self.source, table: self.variable.fields, base, module: core::marker::PhantomData }
    }
}

/// The members of one struct that is being read.
pub struct Members<'a, 'b, M> {
    source: &'a mut Source<'b>,
    table: &'static [Variable],
    base: usize,
    module: core::marker::PhantomData<M>,
}

impl<M> Members<'_, '_, M> {
    /// The member at `index`.
    #[inline]
    pub fn get<T: Value<M>>(&mut self, index: usize) -> T {
        let variable = self.table.get(index).unwrap_or(&Variable::EMPTY);
        if let (Source::Initializer(numbers), [_, ..]) = (&mut *self.source, variable.initializer) {
            *numbers = variable.initializer;
        }
        T::read(&mut Reader { source: self.source, variable, base: self.base, next: 0 })
    }
}

/// Reads `variable` from the bytes of the struct or block that holds it.
#[inline]
pub(crate) fn read<M, T: Value<M>>(variable: &Variable, bytes: &[u8]) -> T {
    T::read(&mut Reader { source: &mut Source::Bytes(bytes), variable, base: 0, next: 0 })
}

/// The struct whose members have the initializers of `fields`, and are otherwise zero.
#[inline]
pub fn initial<M, T: Value<M>>(fields: &'static [Variable]) -> T {
    let variable = &Variable { fields, ..Variable::EMPTY };
    T::read(&mut Reader { source: &mut Source::Initializer(&[]), variable, base: 0, next: 0 })
}
