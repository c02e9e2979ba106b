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

//// comp: A work group fits the device.
#version 430
layout(local_size_x = gl_MaxComputeWorkGroupSize.x + 1) in;
//                    ^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^ past_limit

//// geom: A geometry shader's counts fit the device.
#version 450
layout(max_vertices = gl_MaxGeometryOutputVertices + 1) out;
//                    ^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^ past_limit
layout(invocations = 1000) in;
//                   ^^^^ past_limit
layout(stream = 4) out vec4 color;
//              ^ past_limit
layout(xfb_buffer = gl_MaxTransformFeedbackBuffers) out vec4 place;
//                  ^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^ past_limit

//// geom limit=max_geometry_output_vertices=1024: A stated limit takes the place of the assumed one.
#version 450
layout(max_vertices = 256 + 1) out;

//// tesc: A patch fits the device.
#version 450
layout(vertices = gl_MaxPatchVertices + 1) out;
//                ^^^^^^^^^^^^^^^^^^^^^^^ past_limit

//// frag: An atomic counter fits its buffer.
#version 450
layout(binding = 0, offset = 1 << 20) uniform atomic_uint hits;
//                                                        ^^^^ past_limit

//// frag webgl: An output's locations are among the draw buffers.
#version 300 es
layout(location = 7) out mediump vec4 colors[2];
//     ^^^^^^^^ past_limit
void main() {}

//// vert: The enhanced layouts bring no location for a lone varying.
#version 330
#extension GL_ARB_enhanced_layouts : require
layout(location = 0) out vec4 color;
//     ^^^^^^^^ unavailable

//// vert: The locations of uniforms depend on those of attributes.
#version 150
#extension GL_ARB_explicit_uniform_location : require
layout(location = 0) uniform vec4 color;
//     ^^^^^^^^ unavailable

//// frag no-driver: A format fits its image wherever a bindless one is declared.
#version 450
#extension GL_ARB_bindless_texture : require
uniform Targets { layout(r32i) image2D depth; layout(r32f) float scale; };
//                       ^^^^ bad_layout
//                                                   ^^^^ bad_layout
