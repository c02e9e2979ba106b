//! The types that take numbers in angle brackets: long vectors, cooperative matrices, and tensor layouts and views.

use super::*;

/// The numbers of a `coopmat`.
#[derive(Clone, Copy, PartialEq)]
pub struct MatrixShape {
    pub scope: Length,
    pub rows: Length,
    pub columns: Length,
    /// `gl_MatrixUseA`, `gl_MatrixUseB` or `gl_MatrixUseAccumulator`.
    pub role: Length,
}

impl MatrixShape {
    pub const A: Option<u32> = Some(0);
    pub const B: Option<u32> = Some(1);
    pub const ACCUMULATOR: Option<u32> = Some(2);
}

impl Shader {
    /// The numbers between the angle brackets of `ty`. Each is fixed or symbolic, as an array's length is.
    pub fn parameters_of(&self, ty: Type) -> &[Length] {
        if let Type::Generic(_, _, id) = ty { &self.parameters[id] } else { &[] }
    }

    /// The shape of `ty`, if it is a cooperative matrix.
    pub fn matrix_shape(&self, ty: Type) -> Option<MatrixShape> {
        match (ty, self.parameters_of(ty)) {
            (Type::Generic(Generic::CooperativeMatrix, ..), &[scope, rows, columns, role]) => {
                Some(MatrixShape { scope, rows, columns, role })
            }
            _ => None,
        }
    }

    /// The length of `ty`, if it is a long vector.
    pub fn long_length(&self, ty: Type) -> Option<Length> {
        if let Type::Generic(Generic::Vector, _, id) = ty { Some(self.parameters[id][0]) } else { None }
    }

    /// Every symbolic length and parameter of a type. They belong to no statement, so no walk of the code finds them.
    pub fn type_exprs(&self) -> impl Iterator<Item = ExprId> {
        let lengths = self.arrays.as_slice().iter().map(|array| &array.length);
        let all = lengths.chain(self.parameters.as_slice().iter().flatten());
        all.filter_map(|length| if let Length::Symbolic(expr, _) = *length { Some(expr) } else { None })
    }
}
