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

//// vert link: A subroutine uniform needs a subroutine.
#version 400
subroutine void Step();
subroutine uniform Step advance;
//                      ^^^^^^^ undefined_function
void main() { advance(); }

//// vert link: Recursion through a subroutine uniform.
#version 400
subroutine void Step();
subroutine uniform Step advance;
subroutine(Step) void again() { advance(); }
//                              ^^^^^^^^^ recursion
void main() { advance(); }

//// vert link: A global of one unit is a member of a block in another.
#version 330
uniform Camera { mat4 view; };
void main() { gl_Position = view[0]; }
//+ vert
#version 330
mat4 view;
//   ^^^^ unit_mismatch

//// comp vulkan link: One unit gives a length to the last array of a buffer.
#version 450
layout(binding = 0) buffer Data { float values[]; };
void main() { values[1] = 0.0; }
//+ comp
#version 450
layout(binding = 0) buffer Data { float values[4]; };

//// comp vulkan link: Shared blocks and shared variables do not mix.
#version 450
#extension GL_EXT_shared_memory_block : require
shared Tile { float cell; };
shared float total;
//           ^^^^^ stage_conflict
void main() {}

//// frag vulkan link: Coverage after the depth test needs early tests.
#version 450
#extension GL_EXT_post_depth_coverage : require
layout(post_depth_coverage) in;
void main() {}
//   ^^^^ missing_layout

//// frag: In ES early tests exclude writing the depth.
#version 310 es
layout(early_fragment_tests) in;
void main() { gl_FragDepth = 0.5; }
//            ^^^^^^^^^^^^ stage_conflict
//! Mesa lets it pass.
