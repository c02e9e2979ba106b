//! Which variable takes a location.

use glasswing_reflect::fixed::{Reflection, Scalar, Type, Variable};

#[test]
fn a_wide_column_takes_two_locations_except_in_an_opengl_attribute() {
    const MATRIX: &[Variable] =
        &[Variable { ty: Type::Matrix(Scalar::Double, 2, 3), location: Some(1), ..Variable::EMPTY }];
    let reflection = Reflection { attributes: MATRIX, varyings: MATRIX, uniforms: MATRIX, ..Reflection::EMPTY };
    let taken = |find: fn(&Reflection, u32) -> Option<&Variable>| {
        Vec::from_iter((0..8).filter(|&location| find(&reflection, location).is_some()))
    };
    assert_eq!(taken(Reflection::varying_at), [1, 2, 3, 4]);
    assert_eq!(taken(Reflection::attribute_at), [1, 2]);
    assert_eq!(taken(Reflection::uniform_at), [1]);
}
