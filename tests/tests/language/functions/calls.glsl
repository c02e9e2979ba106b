//// frag: No overload fits.
#version 330
void main() { dot(vec2(1), vec3(1)); }
//            ^^^ no_overload

//// frag: Two overloads fit.
#version 330
void f(float a, int b) {}
void f(int a, float b) {}
void main() { f(1, 1); }
//            ^ ambiguous_call

//// frag: The nearer overload wins.
#version 400
void f(float a) {}
void f(double a) {}
void main() { f(1); }

//// frag: A removed function.
#version 300 es
uniform sampler2D picture;
void main() { texture2D(picture, vec2(0)); }
//            ^^^^^^^^^ unavailable
//! Mesa keeps it in a compatibility context.

//// frag: An offset out of range.
#version 330
uniform sampler2D picture;
void main() { textureOffset(picture, vec2(0), ivec2(100)); }
//                                            ^^^^^^^^^^ bad_argument
//! Mesa does not check the range.

//// comp: An atomic on a local.
#version 430
layout(local_size_x = 1) in;
void main() { int a = 0; atomicAdd(a, 1); }
//                                 ^ bad_argument

//// frag: Main with a result.
#version 330
int main() { return 0; }
//  ^^^^ bad_function

//// frag: A value from a void function.
#version 330
void main() { return 1; }
//                   ^ bad_return

//// frag: Subroutines.
#version 400
subroutine float Curve(float x);
subroutine(Curve) float square(float x) { return x * x; }
subroutine uniform Curve curve;
out float color;
void main() { color = curve(2.0); }
