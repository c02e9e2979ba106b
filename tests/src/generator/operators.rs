//! The operators and built-in functions that are exact on whole numbers.

use Growth::*;

use super::types::{Kind, Ty};

/// How the bound of a result follows from those of its operands.
#[derive(Clone, Copy)]
pub enum Growth {
    Largest,
    Sum,
    /// A product of two, or a sum of up to four such.
    Product,
    AtMost(u32),
}

/// An expression with holes. `$` and a letter is an operand, and `#` and a letter is a type's name:
///
/// - `T` has the type of the result, and `S` that of one component of it;
/// - `B`, `I`, `U` and `F` have its size, and are of `bool`, `int`, `uint` and `float`;
/// - `N` is a scalar, `V` a vector and `A` anything, of a type that is drawn once for the expression;
/// - `W` is a `vec3`, `P` a `bvec3`, `M` a matrix of the result's size and `C` a column of it.
pub type Row = (&'static str, Growth);

const NUMBER: &[Row] = &[
    ("($T + $T)", Sum),
    ("($T - $T)", Sum),
    ("($T * $T)", Product),
    ("($S * $T)", Product),
    ("($T + $S)", Sum),
    ("($S - $T)", Sum),
    ("(-$T)", Largest),
    ("(+$T)", Largest),
    ("($T * #T(1))", Largest),
    ("($S * #T(1))", Largest),
    ("(#T(0) + $S)", Largest),
    ("(#T(0) - $T)", Largest),
    ("($T * #S(0))", Largest),
    ("($T / #S(1))", Largest),
    ("#T($B)", AtMost(1)),
];

const FLOAT: &[Row] = &[
    ("abs($T)", Largest),
    ("sign($T)", AtMost(1)),
    ("min($T, $T)", Largest),
    ("max($T, $S)", Largest),
    ("clamp($T, -2.0, 5.0)", AtMost(5)),
    ("floor($T / 2.0)", Largest),
    ("ceil($T * 0.25)", Largest),
    ("(fract($T / 4.0) * 4.0)", AtMost(4)),
    ("(3.0 / 2.0 * (2.0 * $T))", Product),
    ("mod($T, 8.0)", AtMost(8)),
    ("step($T, $T)", AtMost(1)),
    ("mix($T, $T, #F($B))", Largest),
];

const FLOAT_SCALAR: &[Row] = &[("dot($W, $W)", Product), ("cross($W, $W).y", Product)];
const FLOAT_VECTOR: &[Row] = &[("($M * $T)", Product), ("($T * $M)", Product)];
const ES100_FLOAT: &[Row] = &[("#T($I)", Largest)];
const ES100_INT: &[Row] = &[("#T($F)", Largest), ("#T($F / 2.0)", Largest)];

const MODERN_FLOAT: &[Row] = &[
    ("#T($I & 15)", AtMost(15)),
    ("#T($U % 7u)", AtMost(6)),
    ("trunc($T / 4.0)", Largest),
    ("roundEven($T / 2.0)", Largest),
    ("mix($T, $T, $B)", Largest),
];

/// With implicit conversions.
const DESKTOP_FLOAT: &[Row] = &[("($T + ($I & 7))", Product), ("(($I & 7) / 2 * $T)", Product), ("($T * 2)", Product)];

const MODERN_INTEGER: &[Row] = &[
    ("($T & $T)", Largest),
    ("($T | $S)", Largest),
    ("($T ^ $T)", Largest),
    ("(~$T)", Largest),
    ("($T << ($I & 31))", Largest),
    ("($T >> ($U & 31u))", Largest),
    ("(($T & #S(255)) / (($T & #S(3)) + #S(1)))", Largest),
    ("(($T & #S(255)) % #S(5))", Largest),
    ("min($T, $T)", Largest),
    ("max($T, $S)", Largest),
    ("#T($I)", Largest),
    ("#T($U)", Largest),
    ("#T(abs($F))", Largest),
    ("#T(#I($F / 2.0))", Largest),
];

const BOOL_SCALAR: &[Row] = &[
    ("($N < $N)", Largest),
    ("($N > $N)", Largest),
    ("($N <= $N)", Largest),
    ("($N >= $N)", Largest),
    ("($F < $F)", Largest),
    ("($I > $I)", Largest),
    ("($A == $A)", Largest),
    ("($A != $A)", Largest),
    ("(!$T)", Largest),
    ("(!($N < $N))", Largest),
    ("($T ^^ $T)", Largest),
    ("bool($N)", Largest),
    ("any($P)", Largest),
    ("all(lessThan($V, $V))", Largest),
];

const BOOL_VECTOR: &[Row] =
    &[("lessThan($F, $F)", Largest), ("equal($I, $I)", Largest), ("not($T)", Largest), ("#T($F)", Largest)];

const MATRIX: &[Row] = &[
    ("($T * $T)", Product),
    ("($T + $T)", Sum),
    ("($T - $S)", Sum),
    ("($S * $T)", Product),
    ("($T * #T(1))", Largest),
    ("(-$T)", Largest),
    ("#T($S)", Largest),
    ("matrixCompMult($T, $T)", Product),
];

const MODERN_MATRIX: &[Row] =
    &[("transpose($T)", Largest), ("outerProduct($C, $C)", Product), ("#T(mat4($T))", Largest)];

/// The operations that give a `ty`.
pub fn rows(ty: Ty, is_modern: bool, converts: bool) -> Vec<Row> {
    let when = |condition: bool, rows: &'static [Row]| if condition { rows } else { &[] };
    match ty {
        Ty::Vector(Kind::Bool, 1) => BOOL_SCALAR.to_vec(),
        Ty::Vector(Kind::Bool, _) => BOOL_VECTOR.to_vec(),
        Ty::Vector(Kind::Float, size) => {
            let sized = if size == 1 { FLOAT_SCALAR } else { FLOAT_VECTOR };
            let versioned = if is_modern { MODERN_FLOAT } else { ES100_FLOAT };
            [NUMBER, NUMBER, FLOAT, sized, versioned, when(converts, DESKTOP_FLOAT)].concat()
        }
        Ty::Vector(..) => [NUMBER, if is_modern { MODERN_INTEGER } else { ES100_INT }].concat(),
        Ty::Matrix(_) => [MATRIX, when(is_modern, MODERN_MATRIX)].concat(),
        Ty::Array(..) | Ty::Struct(_) => Vec::new(),
    }
}
