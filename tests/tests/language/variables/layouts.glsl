//// vert: An unknown layout qualifier.
#version 330
layout(locaton = 0) in vec4 position;
//     ^^^^^^^ unknown_layout
void main() {}

//// vert: A location on a block of uniforms.
#version 330
layout(location = 0) uniform Camera { mat4 view; };
//     ^^^^^^^^ bad_layout
void main() {}

//// comp: Two sizes of work group.
#version 430
layout(local_size_x = 1) in;
layout(local_size_x = 2) in;
//^^^^^^^^^^^^^^^^^^^^^^^^^ layout_conflict
void main() {}

//// vert: A block of attributes.
#version 330
in Attributes { vec4 position; };
// ^^^^^^^^^^ bad_block
void main() {}

//// vert: Offsets and alignments.
#version 440
layout(std140) uniform Placed { layout(offset = 16) vec3 a; layout(align = 64) float b; };
void main() { gl_Position = vec4(a, b); }

//// vert: An offset that is not aligned.
#version 440
layout(std140) uniform Placed { layout(offset = 4) vec4 a; };
//                                     ^^^^^^ bad_layout
void main() {}

//// frag: A built-in keeps its type.
#version 420
out int gl_FragDepth;
//      ^^^^^^^^^^^^ bad_redeclaration
void main() {}

//// vert: A smaller gl_PerVertex withdraws the rest.
#version 450
out gl_PerVertex { vec4 gl_Position; };
void main() { gl_PointSize = 1.0; }
//            ^^^^^^^^^^^^ undeclared_name

//// geom: A geometry input has the size of its primitive.
#version 330
layout(triangles) in;
in vec2 uv[2];
//      ^^ bad_array_size
void main() {}
