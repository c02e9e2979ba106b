//! Brackets, spaces and conversions.

use crate::assert_bodies;

#[test]
fn only_the_brackets_that_matter_stay() {
    assert_bodies(
        "300 es",
        &[
            ("F = ((x * y) + (x));", "F=x*y+x;"),
            ("F = (x + y) * x;", "F=(x+y)*x;"),
            ("F = x + (y + v.x);", "F=x+(y+v.x);"),
            ("F = x / (y * v.x);", "F=x/(y*v.x);"),
            ("F = (-v).x + -(x * y);", "F=(-v).x+-(x*y);"),
            ("F = p ? x : (q ? y : v.x);", "F=p?x:q?y:v.x;"),
            ("F = (p ? q : x < y) ? x : y;", "F=(p?q:x<y)?x:y;"),
            ("I = (i & j) == 0 ? i << (j + 1) : j;", "I=(i&j)==0?i<<j+1:j;"),
        ],
    );
}

#[test]
fn neighbouring_signs_do_not_join() {
    assert_bodies(
        "300 es",
        &[
            ("F = x - (-y);", "F=x- -y;"),
            ("I = i + (++I);", "I=i+ ++I;"),
            ("F = x - (--O.x);", "F=x- --O.x;"),
            ("F = -(--O.x);", "F=- --O.x;"),
            ("F = (O.x++) + y;", "F=O.x+++y;"),
        ],
    );
}

#[test]
fn a_comma_as_an_argument_is_bracketed() {
    assert_bodies("300 es", &[("F = atan((O.x = x, y));", "F=atan((O.x=x,y));")]);
}

#[test]
fn an_assignment_as_the_last_operand_of_a_choice_is_bracketed() {
    assert_bodies("300 es", &[("O.x = p ? (F = x) : (F = y);", "O.x=p?F=x:(F=y);")]);
}

#[test]
fn a_constant_index_of_a_vector_is_a_swizzle() {
    assert_bodies("330", &[("F = v[2] + m[1][0] + v.b + v[i];", "F=v.z+m[1].x+v.z+v[i];")]);
}

#[test]
fn every_conversion_is_written_out() {
    assert_bodies("330", &[("F = i; O.x = x + i; O.y = sin(i);", "F=float(i);O.x=x+float(i);O.y=sin(float(i));")]);
}
