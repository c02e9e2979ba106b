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
