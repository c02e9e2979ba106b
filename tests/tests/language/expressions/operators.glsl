//// frag: ES converts nothing.
#version 300 es
void main() { highp float a = 1; }
//                            ^ type_mismatch

//// frag: Not even to compare.
#version 300 es
void main() { bool a = 1 < 2.0; }
//                       ^ bad_operand

//// frag: The desktop does.
#version 330
out vec2 color;
void main() { color = ivec2(1) * 2.0 + 1u; }

//// frag: A remainder of floats.
#version 330
void main() { float a = 3.0 % 2.0; }
//                          ^ bad_operand

//// frag: Matrices of shapes that do not meet.
#version 330
void main() { mat2x3(1) * mat2x3(1); }
//                      ^ bad_operand

//// frag: A member that is not there.
#version 330
struct Light { vec3 color; };
void main() { Light light; light.colour; }
//                               ^^^^^^ unknown_field

//// frag: A swizzle past the end.
#version 330
void main() { vec2(1).xyz; }
//                    ^^^ bad_swizzle

//// frag: An index past the end.
#version 330
void main() { vec3 a; a[3]; }
//                      ^ bad_index

//// frag: Writing to a uniform.
#version 330
uniform float a;
void main() { a = 1.0; }
//            ^ not_assignable

//// frag: Writing through a repeated swizzle.
#version 330
void main() { vec2 a; a.xx = vec2(1); }
//                    ^^^^ not_assignable

//// frag: Too few components.
#version 330
void main() { vec4 a = vec4(1, 2); }
//                     ^^^^^^^^^^ bad_constructor

//// frag: An argument that is left over.
#version 330
void main() { vec2 a = vec2(1, 2, 3); }
//                     ^^^^^^^^^^^^^ bad_constructor

//// frag: Built-ins in constant expressions.
#version 330
const int count = int(max(length(vec2(3, 4)), 2.0));
float a[count == 5 ? 1 : -1];
void main() {}

//// vert: In ES only arrays have a length.
#version 320 es
void main() { int count = vec3(0).length(); }
//                        ^^^^^^^^^^^^^^^^ unavailable

//// vert: A comma gives no array without a size.
#version 330
float weights[];
float fifth() { return (0, weights)[4]; }
//                         ^^^^^^^ unsized_array
float weights[2];
