//// frag webgl: A loop within Appendix A.
precision mediump float;
uniform vec4 weights[4];
void main() { vec4 sum = vec4(0); for (int i = 0; i < 4; i++) sum += weights[i]; gl_FragColor = sum; }

//// frag webgl: A while loop.
void main() { while (true) {} }
//            ^^^^^ webgl_restriction

//// frag webgl: A loop to a uniform.
uniform int count;
void main() { for (int i = 0; i < count; i++) {} }
//                            ^^^^^^^^^ webgl_restriction

//// frag webgl: A counter that the body changes.
void main() { for (int i = 0; i < 4; i++) i++; }
//                                        ^ webgl_restriction

//// frag webgl: A variable index in a fragment shader.
uniform mediump vec4 colors[4];
uniform int pick;
void main() { gl_FragColor = colors[pick]; }
//                                  ^^^^ webgl_restriction

//// vert webgl: And in a vertex shader.
uniform vec4 places[4];
attribute float pick;
void main() { gl_Position = places[int(pick)]; }

//// vert webgl: A reserved prefix.
float webgl_mine;
//    ^^^^^^^^^^ reserved_name
void main() {}

//// vert webgl: Structs nested five deep.
struct A { int a; }; struct B { A a; }; struct C { B b; }; struct D { C c; }; struct E { D d; };
//                                                                                   ^ webgl_restriction
void main() {}

//// frag webgl: A choice between arrays.
#version 300 es
void main() { int a[1], b[1]; true ? a : b; }
//                                   ^ webgl_restriction

//// frag webgl: A comma on void.
#version 300 es
void nothing() {}
void main() { nothing(), 1; }
//            ^^^^^^^^^ webgl_restriction

//// frag webgl: Derivatives need their extension.
void main() { gl_FragColor = dFdx(gl_FragCoord); }
//                           ^^^^ unavailable

//// frag webgl: And have it.
#extension GL_OES_standard_derivatives : require
void main() { gl_FragColor = dFdx(gl_FragCoord); }

//// vert webgl: A global may start from a uniform.
uniform vec4 place;
vec4 twice = 2.0 * place;
void main() { gl_Position = twice; }

//// vert webgl link: Blocks are std140 unless they say so.
#version 300 es
layout(std140) uniform Shared { vec4 value; };
void main() { gl_Position = value; }
//+ frag
#version 300 es
uniform Shared { highp vec4 value; };
out highp vec4 color;
void main() { color = value; }

//// vert webgl: A global's initializer reads no built-in uniform.
float near = gl_DepthRange.near;
//           ^^^^^^^^^^^^^ not_constant
void main() {}

//// vert webgl: WebGL 1 can choose between two calls that return nothing.
void skip() {}
void main() { true ? skip() : skip(); }
