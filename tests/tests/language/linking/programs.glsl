//// vert link: Stages of two versions of ES.
#version 100
void main() {}
//+ frag
#version 300 es
void main() {}
//   ^^^^ bad_program

//// vert link: No main.
#version 330
void other() {}
//^^ missing_main

//// vert link: No body.
#version 330
vec4 place();
void main() { gl_Position = place(); }
//                          ^^^^^^^ undefined_function

//// vert link: A body in another unit.
#version 330
vec4 place();
void main() { gl_Position = place(); }
//+ vert
#version 330
vec4 place() { return vec4(1); }

//// vert link: A body in two units.
#version 330
void main() {}
//+ vert
#version 330
void main() {}
//   ^^^^ defined_twice

//// vert link: Recursion.
#version 330
void again() { again(); }
//             ^^^^^^^ recursion
void main() { again(); }

//// vert link: A global of two types.
#version 330
float shared_value;
void main() { gl_Position = vec4(shared_value = 1.0); }
//+ vert
#version 330
int shared_value;
//  ^^^^^^^^^^^^ unit_mismatch

//// vert link: A geometry shader without its layout.
#version 330
void main() {}
//+ geom
#version 330
layout(points) in;
layout(points) out;
void main() {}
//   ^^^^ missing_layout

//// vert link: A stream that needs points.
#version 400
void main() {}
//+ geom
#version 400
layout(points) in;
layout(line_strip, max_vertices = 2) out;
void main() { EmitStreamVertex(1); }
//            ^^^^^^^^^^^^^^^^^^^ stage_conflict
