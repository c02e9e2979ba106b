//! The functions of whole vectors and matrices. A scalar comes as a vector of one.

use core::array::from_fn;

use glasswing_reflect::formulas::{self, Real};

use super::scalar::functions;

/// `value` after `change`.
#[inline(always)]
fn changed<T>(mut value: T, change: impl FnOnce(&mut T)) -> T {
    change(&mut value);
    value
}

functions! {
    dot[T: Real, const N: usize](a: [T; N], b: [T; N]) -> T = formulas::dot(&a, &b);
    length[T: Real, const N: usize](a: [T; N]) -> T = formulas::length(&a);
    distance[T: Real, const N: usize](a: [T; N], b: [T; N]) -> T = formulas::distance(&a, &b);
    normalize[T: Real, const N: usize](a: [T; N]) -> [T; N] = changed(a, |a| formulas::normalize(a));
    cross[T: Real](a: [T; 3], b: [T; 3]) -> [T; 3] = changed(a, |a| formulas::cross(a, &b));
    face_forward[T: Real, const N: usize](a: [T; N], b: [T; N], c: [T; N]) -> [T; N] =
        changed(a, |a| formulas::face_forward(a, &b, &c));
    reflect[T: Real, const N: usize](a: [T; N], b: [T; N]) -> [T; N] = changed(a, |a| formulas::reflect(a, &b));
    refract[T: Real, const N: usize](a: [T; N], b: [T; N], eta: [T; 1]) -> [T; N] =
        changed(a, |a| formulas::refract(a, &b, eta[0]));
    determinant[T: Real, const N: usize](a: [[T; N]; N]) -> T = formulas::determinant(a.as_flattened());
    inverse[T: Real, const N: usize](a: [[T; N]; N]) -> [[T; N]; N] =
        changed(a, |a| formulas::inverse(a.as_flattened_mut()));
    transpose[T: Real, const R: usize, const C: usize](a: [[T; R]; C]) -> [[T; C]; R] =
        from_fn(|row| from_fn(|column| a[column][row]));
    outer_product[T: Real, const R: usize, const C: usize](a: [T; R], b: [T; C]) -> [[T; R]; C] =
        from_fn(|column| from_fn(|row| a[row] * b[column]));
    matrix_times_vector[T: Real, const R: usize, const C: usize](a: [[T; R]; C], b: [T; C]) -> [T; R] =
        from_fn(|row| formulas::product(a.as_flattened(), R, &b, row));
    vector_times_matrix[T: Real, const R: usize, const C: usize](a: [T; R], b: [[T; R]; C]) -> [T; C] =
        from_fn(|column| dot(a, b[column]));
    matrix_times_matrix[T: Real, const R: usize, const N: usize, const C: usize](a: [[T; R]; N], b: [[T; N]; C])
        -> [[T; R]; C] = from_fn(|column| matrix_times_vector(a, b[column]));
}
