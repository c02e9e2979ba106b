//// vert link: A uniform of two types.
#version 330
uniform vec4 tint;
void main() { gl_Position = tint; }
//+ frag
#version 330
uniform vec3 tint;
//           ^^^^ uniform_mismatch
out vec3 color;
void main() { color = tint; }

//// vert link: A uniform of two precisions.
#version 300 es
uniform highp vec4 tint;
void main() { gl_Position = tint; }
//+ frag
#version 300 es
uniform mediump vec4 tint;
//                   ^^^^ uniform_mismatch
out mediump vec4 color;
void main() { color = tint; }

//// vert link: A varying of two types.
#version 330
out vec2 uv;
void main() { uv = vec2(0); }
//+ frag
#version 330
in vec3 uv;
//      ^^ varying_mismatch
out vec3 color;
void main() { color = uv; }

//// vert link: An input that nothing feeds.
#version 330
void main() {}
//! Mesa refuses this only in ES.
//+ frag
#version 330
in vec3 uv;
//      ^^ missing_output
out vec3 color;
void main() { color = uv; }

//// vert link vulkan: In Vulkan another stage may come between.
#version 450
void main() { gl_Position = vec4(0); }
//+ frag
#version 450
layout(location = 0) in vec3 uv;
//                           ^^ unfed_input
layout(location = 0) out vec3 color;
void main() { color = uv; }

//// frag: Both kinds of colour.
#version 120
void main() { gl_FragColor = vec4(0); gl_FragData[0] = vec4(0); }
//                                    ^^^^^^^^^^^^^^ exclusive_outputs

//// vert link: Two outputs at one location.
#version 450
layout(location = 0) out mat2 a;
layout(location = 1) out vec2 b;
//                            ^ overlap
void main() { a = mat2(0); b = vec2(0); }

//// vert link: A captured output past its stride.
#version 450
layout(xfb_offset = 0, xfb_stride = 8) out vec4 a;
//                                              ^ bad_feedback
void main() { a = vec4(0); }

//// vert limit=max_vertex_attribs=2 no-driver: More than the stated limit.
#version 330
in mat3 turn;
//      ^^^^ past_limit
void main() { gl_Position = vec4(turn[2], 1); }

//// vert warn=past_minimum: More than every device has.
#version 100
uniform vec4 bones[200];
//           ^^^^^ past_minimum
attribute float bone;
void main() { gl_Position = bones[int(bone)]; }

//// vert link: An output with a location does not feed an input by name.
#version 450
layout(location = 1) out vec4 tint;
void main() { gl_Position = tint = vec4(1); }
//+ frag
#version 450
in vec4 tint;
out vec4 color;
void main() { color = tint; }
//                    ^^^^ missing_output

//// vert link: A stage that reads `gl_PerVertex` redeclares it if the one before does.
#version 330
out gl_PerVertex { vec4 gl_Position; };
void main() { gl_Position = vec4(1); }
//+ geom
#version 330
layout(points) in;
layout(points, max_vertices = 1) out;
void main() { gl_Position = gl_in[0].gl_Position; }
//                          ^^^^^^^^^^^^^^^^^^^^ varying_mismatch

//// vert link: A buffer has the same memory qualifiers in each stage.
#version 450
readonly buffer Data { vec4 value; };
void main() { gl_Position = value; }
//+ frag
#version 450
buffer Data { vec4 value; };
//                 ^^^^^ uniform_mismatch
void main() {}

//// vert webgl link: The clip distances have one size in both stages.
#version 300 es
#extension GL_ANGLE_clip_cull_distance : require
out highp float gl_ClipDistance[2];
void main() { gl_ClipDistance[0] = 1.0; }
//+ frag
#version 300 es
#extension GL_ANGLE_clip_cull_distance : require
in highp float gl_ClipDistance[3];
//             ^^^^^^^^^^^^^^^ varying_mismatch
void main() { if (gl_ClipDistance[0] < 0.0) discard; }

//// vert: Each element of an array of `dvec3` leaves two components free.
#version 450
layout(location = 0) out dvec3 corners[2];
layout(location = 1, component = 2) out double weight;

//// vert no-driver: An array of blocks takes a buffer for each element.
#version 450
layout(xfb_buffer = 3, xfb_offset = 0) out Corner { vec4 place; } corners[2];
//                                                                ^^^^^^^ past_limit

//// frag function=shade no-driver: A function that is called from Rust needs no pipeline.
#version 330
out vec4 color;
float shade(float x) { return dFdx(x); }
//                            ^^^^^^^ not_on_cpu
void main() { color = vec4(shade(gl_FragCoord.x)); }
