//// frag: A float without a precision.
#version 300 es
float a;
//^^^ missing_precision
void main() {}

//// frag: Two storage qualifiers.
#version 330
in uniform float a;
// ^^^^^^^ bad_qualifier
void main() {}

//// frag: An integer input is flat.
#version 330
in int id;
// ^^^ missing_qualifier
void main() {}

//// frag: A boolean input.
#version 330
flat in bool on;
//      ^^^^ bad_type
void main() {}

//// vert: Qualifiers in any order.
#version 420
out invariant flat centroid vec2 a;
void main() { a = vec2(0); }

//// vert: And before that, in one order.
#version 330
out flat vec2 a;
//^^^^^^ unavailable
void main() {}

//// vert: The core profile drops varying.
#version 450
varying vec2 a;
//^^^^^ unavailable
void main() {}

//// vert: Invariance comes ahead of use.
#version 330
void move() { gl_Position = vec4(0); }
invariant gl_Position;
//        ^^^^^^^^^^^ bad_redeclaration
void main() { move(); }

//// comp: A buffer that is only written.
#version 430
layout(local_size_x = 1) in;
writeonly buffer Out { int value; };
void main() { int a = value; }
//                    ^^^^^ not_readable

//// comp: An image needs a format to be read.
#version 430
layout(local_size_x = 1) in;
uniform image2D picture;
//              ^^^^^^^ missing_qualifier
void main() {}

//// frag: From GLSL 4.20 only outputs are invariant.
#version 450
invariant in vec4 color;
//^^^^^^^^^^ bad_qualifier

//// frag: All of a fragment shader cannot be invariant.
#version 330
#pragma STDGL invariant(all)
void main() {}
//^^ misplaced

//// tesc no-driver: A patch is not interpolated.
#version 450
flat patch out int id;
//^^^^^^^^^^^^ unavailable

//// tesc: A block for each vertex holds nothing of the patch.
#version 450
out Corner { vec4 place; patch float size; } corners[];
//                                   ^^^^ bad_qualifier

//// comp: Qualifiers with no variable follow the same rules.
#version 450
buffer vec4;
//     ^^^^ bad_block
in vec4;
//^ bad_qualifier

//// vert: `subroutine` cannot be added to a variable.
#version 450
subroutine gl_Position;
//^^^^^^^^ bad_redeclaration

//// frag vulkan: `nonuniformEXT` is for variables that can differ.
#version 450
#extension GL_EXT_nonuniform_qualifier : require
nonuniformEXT const int FIRST = 0;
//^^^^^^^^^^^^^^^^^ bad_qualifier
layout(location = 0) in Pick { nonuniformEXT flat int index; };
//                             ^^^^^^^^^^^^^^^^^^ bad_qualifier

//// comp vulkan: A shared variable takes no memory qualifier.
#version 450
volatile shared int count;
//^^^^^^^^^^^^^ bad_qualifier

//// frag: Reading the framebuffer through an output needs `out` in the language.
#version 120
#extension GL_EXT_shader_framebuffer_fetch : require
inout vec4 color;
//^^^ unavailable

//// frag vulkan: A lone `;` comes with GLSL 4.60.
#version 450
void main() {};
//            ^ unavailable
