//// frag: A variable that may be unset.
#version 330
uniform bool on;
out float color;
void main() { float a; if (on) a = 1.0; color = a; }
//                                              ^ unset_variable

//// frag: An output that may be unset.
#version 330
uniform bool on;
out float color;
//        ^^^^^ unset_output
void main() { if (on) color = 1.0; }

//// frag: A path without a return.
#version 330
float sign_of(float x) { if (x > 0.0) return 1.0; }
//    ^^^^^^^ missing_return
out float color;
void main() { color = sign_of(gl_FragCoord.x); }

//// frag: A derivative in a branch.
#version 330
in vec2 uv;
out vec2 color;
void main() { color = vec2(0); if (uv.x > 0.5) color = fwidth(uv * uv); }
//                                                     ^^^^^^^^^^^^^^^ nonuniform_derivative

//// frag: A constant that mediump does not hold.
#version 100
varying mediump float a;
void main() { gl_FragColor = vec4(a * 1e6); }
//                                    ^^^ out_of_range

//// frag: A power of a negative number.
#version 330
out float color;
void main() { color = pow(-2.0, gl_FragCoord.x); }
//                    ^^^^^^^^^^^^^^^^^^^^^^^^^ undefined_result

//// vert link warn=unused_uniform warn=unused_varying: What nothing reads.
#version 330
uniform float spare;
//            ^^^^^ unused_uniform
out vec2 uv;
//       ^^ unused_varying
void main() { uv = vec2(0); gl_Position = vec4(0); }
//+ frag
#version 330
void main() {}
