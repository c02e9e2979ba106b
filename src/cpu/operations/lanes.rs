//! Applies a function of components to vectors and matrices.

use core::array::from_fn;

use super::scalar::functions;

functions! {
    each1[A: Copy, T, const N: usize](a: [A; N], f: impl Fn(A) -> T) -> [T; N] = from_fn(|i| f(a[i]));
    each2[A: Copy, B: Copy, T, const N: usize](a: [A; N], b: [B; N], f: impl Fn(A, B) -> T) -> [T; N] =
        from_fn(|i| f(a[i], b[i]));
    each3[A: Copy, C: Copy, const N: usize](a: [A; N], b: [A; N], c: [C; N], f: impl Fn(A, A, C) -> A) -> [A; N] =
        from_fn(|i| f(a[i], b[i], c[i]));
    each_cell1[A: Copy, T, const R: usize, const C: usize](a: [[A; R]; C], f: impl Fn(A) -> T) -> [[T; R]; C] =
        each1(a, |a| each1(a, &f));
    each_cell2[A: Copy, const R: usize, const C: usize](a: [[A; R]; C], b: [[A; R]; C], f: impl Fn(A, A) -> A)
        -> [[A; R]; C] = each2(a, b, |a, b| each2(a, b, &f));
    swizzle[T: Copy, const N: usize, const M: usize](a: [T; N], lanes: [usize; M]) -> [T; M] = each1(lanes, |i| a[i]);
    any[const N: usize](a: [bool; N]) -> bool = a != [false; N];
    all[const N: usize](a: [bool; N]) -> bool = a == [true; N];
}
