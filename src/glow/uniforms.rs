//! Sets plain uniforms from a walk over a struct.
//!
//! The locations are listed in the order of the walk's calls, so setting looks nothing up and allocates nothing.

use alloc::vec::Vec;
use core::slice;

use glow::{Context, HasContext, UniformLocation};

use crate::reflect::{Scalar, Variable};
use crate::visit::{Numbers, Visitor};

/// Where the values of one struct go.
#[derive(Default)]
pub(super) struct UniformLocations {
    /// The location for each call of `glUniform`, or `None` where the driver dropped the uniform.
    pub calls: Vec<Option<UniformLocation>>,
    /// The first call of each field.
    pub field_starts: Vec<usize>,
}

/// Whether glow can set a uniform that is made of `scalar`.
pub(super) fn can_set(scalar: Scalar) -> bool {
    matches!(scalar, Scalar::Bool | Scalar::Int | Scalar::Uint | Scalar::Float)
}

/// How many of the innermost array dimensions of `variable` one call sets.
///
/// `glUniform` takes one dimension of an array of numbers. `bool`s go element by element, since each has to be
/// converted to integers on the stack.
#[inline(always)]
pub(super) fn dimensions_in_one_call(variable: &Variable) -> usize {
    match variable.ty.shape() {
        None | Some((Scalar::Bool, ..)) => 0,
        Some(_) => variable.array_sizes.len().min(1),
    }
}

/// Gives the numbers that it visits to the program in use.
pub(super) struct UniformSetter<'a> {
    pub gl: &'a Context,
    calls: slice::Iter<'a, Option<UniformLocation>>,
}

impl<'a> UniformSetter<'a> {
    /// A setter for a walk whose first call goes to `calls[0]`.
    ///
    /// # Safety
    /// While the result lives, `gl` must be current on this thread, and the program of `calls` must stay in use.
    #[inline(always)]
    pub unsafe fn new(gl: &'a Context, calls: &'a [Option<UniformLocation>]) -> Self {
        UniformSetter { gl, calls: calls.iter() }
    }

    /// Makes a call for each run of `length` values.
    #[inline(always)]
    fn each<T>(&mut self, values: &[T], length: usize, call: impl Fn(Option<&UniformLocation>, &[T])) {
        for run in values.chunks_exact(length) {
            if let Some(Some(location)) = self.calls.next() {
                call(Some(location), run);
            }
        }
    }
}

impl Visitor for UniformSetter<'_> {
    #[inline(always)]
    fn numbers(&mut self, variable: &Variable, _: usize, numbers: Numbers<'_>) {
        let Some((_, columns, rows)) = variable.ty.shape() else { return };
        let (outer, inner) =
            variable.array_sizes.split_at(variable.array_sizes.len() - dimensions_in_one_call(variable));
        let (gl, length) = (self.gl, columns * rows * inner.first().map_or(1, |&size| size as usize));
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
            Numbers::Bool(all) => self.each(all, length, |location, run| {
                let ints: [i32; 4] = core::array::from_fn(|index| i32::from(run.get(index) == Some(&true)));
                unsafe { set_ints(gl, location, rows, &ints[..rows]) }
            }),
            // glow cannot set any other type. `Binder` has refused the program unless the driver dropped the uniform, so
            // its entries are only skipped.
            _ => _ = self.calls.nth(outer.iter().product::<u32>() as usize - 1),
        }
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
