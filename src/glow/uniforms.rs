//! Sets plain uniforms from a walk over a struct.
//!
//! The locations are listed in the order of the walk, so setting looks nothing up and allocates nothing.

use alloc::vec::Vec;

use glow::{Context, HasContext, UniformLocation};

use crate::reflect::{Scalar, Type, Variable};
use crate::texture::{RawImage, RawTexture};
use crate::visit::{Components, Numbers, Visitor};

/// Where one scalar, vector, matrix, sampler or image goes. Each element of an array is a leaf of its own.
pub(super) enum Leaf {
    /// The program does not have it active.
    Dropped,
    Numbers(UniformLocation),
    /// A texture unit, or an image unit.
    Unit(u32),
}

/// Where the values of one struct go.
#[derive(Default)]
pub(super) struct UniformLocations {
    pub leaves: Vec<Leaf>,
    /// The first leaf of each field.
    pub field_starts: Vec<usize>,
}

/// How many leaves `variable` has, with `array_sizes` in the place of its own.
pub(super) fn leaf_count(variable: &Variable, array_sizes: &[u32]) -> usize {
    let each = match variable.ty {
        Type::Struct => variable.fields.iter().map(|field| leaf_count(field, field.array_sizes)).sum(),
        ty => usize::from(matches!(ty, Type::Image(_)) || ty.shape().is_some()),
    };
    array_sizes.iter().fold(each, |count, &size| count * size as usize)
}

/// Whether glow can set a uniform that is made of `scalar`.
pub(super) fn can_set(scalar: Scalar) -> bool {
    matches!(scalar, Scalar::Bool | Scalar::Int | Scalar::Uint | Scalar::Float)
}

/// Gives the numbers that it visits to the program in use.
pub(super) struct UniformSetter<'a> {
    pub gl: &'a Context,
    /// The leaves that the walk has yet to reach.
    leaves: &'a [Leaf],
}

impl<'a> UniformSetter<'a> {
    /// A setter for a walk that starts at `leaves[0]`.
    ///
    /// # Safety
    /// While the result lives, `gl` must be current on this thread, and the program of `leaves` must stay in use.
    #[inline(always)]
    pub unsafe fn new(gl: &'a Context, leaves: &'a [Leaf]) -> Self {
        UniformSetter { gl, leaves }
    }

    /// Passes `count` leaves, and returns the first of them.
    #[inline(always)]
    pub fn take(&mut self, count: usize) -> &'a Leaf {
        let first = self.leaves.first().unwrap_or(&Leaf::Dropped);
        self.leaves = self.leaves.get(count..).unwrap_or_default();
        first
    }

    /// Makes a call for each run of up to `length` elements, which have `size` values each.
    #[inline(always)]
    fn each<T>(&mut self, values: &[T], (length, size): (usize, usize), call: impl Fn(Option<&UniformLocation>, &[T])) {
        for run in values.chunks(length * size) {
            if let Leaf::Numbers(location) = self.take(run.len() / size) {
                call(Some(location), run);
            }
        }
    }
}

impl Visitor for UniformSetter<'_> {
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn numbers(&mut self, variable: &Variable, _: usize, numbers: Numbers<'_>) {
        let Some((scalar, columns, rows)) = variable.ty.shape() else { return };
        // `glUniform` takes the innermost dimension of an array.
        let (gl, size) = (self.gl, columns * rows);
        let length = (variable.array_sizes.last().map_or(1, |&length| length as usize), size);
        match numbers {
            Numbers::F32(all) => self.each(
                all,
                length,
                #[inline(always)]
                |location, run| unsafe { set_floats(gl, location, columns, rows, run) },
            ),
            Numbers::I32(all) => self.each(
                all,
                length,
                #[inline(always)]
                |location, run| unsafe { set_ints(gl, location, rows, run) },
            ),
            Numbers::U32(all) => self.each(
                all,
                length,
                #[inline(always)]
                |location, run| unsafe { set_uints(gl, location, rows, run) },
            ),
            // These go element by element, since each has to be converted to integers on the stack.
            Numbers::Bool(all) => self.each(all, (1, size), |location, run| {
                let ints: [i32; 4] = core::array::from_fn(|index| i32::from(run.get(index) == Some(&true)));
                unsafe { set_ints(gl, location, rows, &ints[..rows]) }
            }),
            // glow cannot set any other type. `Binder` has refused the program unless the driver dropped the uniform, so
            // its leaves are only passed.
            _ => {
                if let Components::Bytes(bytes) = numbers.components() {
                    self.take(bytes.len() / (scalar.size() * size));
                }
            }
        }
    }

    #[inline(always)]
    fn texture(&mut self, _: u32, _: RawTexture) {
        self.take(1);
    }

    #[inline(always)]
    fn image(&mut self, _: &Variable, _: u32, _: RawImage) {
        self.take(1);
    }
}

/// # Safety
/// `gl` must be current on this thread, and the program of `location` must be in use.
#[inline(always)]
unsafe fn set_floats(gl: &Context, location: Option<&UniformLocation>, columns: usize, rows: usize, values: &[f32]) {
    unsafe {
        match (columns, rows) {
            (1, 1) => gl.uniform_1_f32_slice(location, values),
            (1, 2) => gl.uniform_2_f32_slice(location, values),
            (1, 3) => gl.uniform_3_f32_slice(location, values),
            (1, _) => gl.uniform_4_f32_slice(location, values),
            (2, 2) => gl.uniform_matrix_2_f32_slice(location, false, values),
            (2, 3) => gl.uniform_matrix_2x3_f32_slice(location, false, values),
            (2, _) => gl.uniform_matrix_2x4_f32_slice(location, false, values),
            (3, 2) => gl.uniform_matrix_3x2_f32_slice(location, false, values),
            (3, 3) => gl.uniform_matrix_3_f32_slice(location, false, values),
            (3, _) => gl.uniform_matrix_3x4_f32_slice(location, false, values),
            (_, 2) => gl.uniform_matrix_4x2_f32_slice(location, false, values),
            (_, 3) => gl.uniform_matrix_4x3_f32_slice(location, false, values),
            (_, _) => gl.uniform_matrix_4_f32_slice(location, false, values),
        }
    }
}

macro_rules! vector_setters {
    ($($name:ident $ty:ty: $one:ident $two:ident $three:ident $four:ident;)*) => {$(
        /// # Safety
        /// `gl` must be current on this thread, and the program of `location` must be in use.
        #[inline(always)]
        unsafe fn $name(gl: &Context, location: Option<&UniformLocation>, rows: usize, values: &[$ty]) {
            unsafe {
                match rows {
                    1 => gl.$one(location, values),
                    2 => gl.$two(location, values),
                    3 => gl.$three(location, values),
                    _ => gl.$four(location, values),
                }
            }
        }
    )*};
}

vector_setters! {
    set_ints i32: uniform_1_i32_slice uniform_2_i32_slice uniform_3_i32_slice uniform_4_i32_slice;
    set_uints u32: uniform_1_u32_slice uniform_2_u32_slice uniform_3_u32_slice uniform_4_u32_slice;
}
