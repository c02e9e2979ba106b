//! Functions of whole vectors, and of matrices, which are their columns one after another.
//!
//! A result of the first argument's shape takes that one's place. All are inlined, so that the lengths are constants.

use super::real::Real;

/// The sum of so many terms, from the first.
#[inline(always)]
fn sum<T: Real>(count: usize, term: impl Fn(usize) -> T) -> T {
    let mut total = term(0);
    for index in 1..count {
        total = total + term(index);
    }
    total
}

#[inline(always)]
pub fn dot<T: Real>(a: &[T], b: &[T]) -> T {
    sum(a.len(), |index| a[index] * b[index])
}

#[inline(always)]
pub fn length<T: Real>(a: &[T]) -> T {
    dot(a, a).sqrt()
}

#[inline(always)]
pub fn distance<T: Real>(a: &[T], b: &[T]) -> T {
    sum(a.len(), |index| (a[index] - b[index]) * (a[index] - b[index])).sqrt()
}

#[inline(always)]
pub fn normalize<T: Real>(a: &mut [T]) {
    let length = length(a);
    a.iter_mut().for_each(|x| *x = *x / length);
}

#[inline(always)]
pub fn cross<T: Real>(a: &mut [T], b: &[T]) {
    let part = |next: usize, after: usize| a[next] * b[after] - b[next] * a[after];
    let result = [part(1, 2), part(2, 0), part(0, 1)];
    a.copy_from_slice(&result);
}

#[inline(always)]
pub fn face_forward<T: Real>(normal: &mut [T], incident: &[T], reference: &[T]) {
    let cosine = dot(reference, incident);
    let faces = cosine < cosine.like(0.0);
    normal.iter_mut().for_each(|x| *x = if faces { *x } else { -*x });
}

#[inline(always)]
pub fn reflect<T: Real>(incident: &mut [T], normal: &[T]) {
    let cosine = dot(normal, incident);
    incident.iter_mut().zip(normal).for_each(|(x, &along)| *x = *x - cosine.like(2.0) * cosine * along);
}

#[inline(always)]
pub fn refract<T: Real>(incident: &mut [T], normal: &[T], eta: T) {
    let (cosine, zero, one) = (dot(normal, incident), eta.like(0.0), eta.like(1.0));
    let k = one - eta * eta * (one - cosine * cosine);
    if k < zero {
        return incident.fill(zero);
    }
    let bend = eta * cosine + k.sqrt();
    incident.iter_mut().zip(normal).for_each(|(x, &along)| *x = eta * *x - bend * along);
}

/// One component of the linear-algebraic product of `a`, which has so many `rows`, and the vector `b`.
#[inline(always)]
pub fn product<T: Real>(a: &[T], rows: usize, b: &[T], row: usize) -> T {
    sum(b.len(), |column| a[column * rows + row] * b[column])
}

/// A square matrix in double precision, since the terms of a determinant cancel.
struct Square {
    cells: [f64; 16],
    size: usize,
}

impl Square {
    #[inline(always)]
    fn new<T: Real>(matrix: &[T]) -> Square {
        let mut cells = [0.0; 16];
        cells.iter_mut().zip(matrix).for_each(|(cell, x)| *cell = x.to_f64());
        Square { cells, size: matrix.len().isqrt() }
    }

    /// The determinant of what is left without one column and one row, with the sign of that place.
    #[inline(always)]
    fn cofactor(&self, column: usize, row: usize) -> f64 {
        let at =
            |x: usize, y: usize| self.cells[(x + usize::from(x >= column)) * self.size + y + usize::from(y >= row)];
        let two = |x, upper, lower| at(x, upper) * at(x + 1, lower) - at(x, lower) * at(x + 1, upper);
        let minor = match self.size {
            2 => at(0, 0),
            3 => two(0, 0, 1),
            _ => at(0, 0) * two(1, 1, 2) - at(0, 1) * two(1, 0, 2) + at(0, 2) * two(1, 0, 1),
        };
        // Neither gives a negative zero, whose literal is longer.
        if (column + row).is_multiple_of(2) { 0.0 + minor } else { 0.0 - minor }
    }

    #[inline(always)]
    fn determinant(&self) -> f64 {
        (0..self.size).fold(0.0, |total, row| total + self.cells[row] * self.cofactor(0, row))
    }
}

#[inline(always)]
pub fn determinant<T: Real>(matrix: &[T]) -> T {
    matrix[0].like(Square::new(matrix).determinant())
}

#[inline(always)]
pub fn inverse<T: Real>(matrix: &mut [T]) {
    let square = Square::new(matrix);
    let determinant = square.determinant();
    for (index, x) in matrix.iter_mut().enumerate() {
        *x = x.like(square.cofactor(index % square.size, index / square.size) / determinant);
    }
}
