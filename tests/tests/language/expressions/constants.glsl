//// vert: An array's size has no comma.
#version 330
float weights[(1, 2)];
//            ^^^^^^ unavailable

//// frag: The derivative of a constant is a constant.
#version 330
const vec2 SLOPE = dFdx(vec2(3.0));
out vec4 colors[int(SLOPE.y) + 1];
void main() { colors[0] = vec4(1); }

//// vert: A size or a label has 32 bits.
#version 450
#extension GL_ARB_gpu_shader_int64 : require
float weights[2l];
//            ^^ type_mismatch

//// frag vulkan: Only scalars and vectors are made of specialization constants.
#version 450
layout(constant_id = 0) const int COUNT = 2;
const ivec2 SIZE = ivec2(COUNT);
const int SIZES[2] = int[2](COUNT, 1);
//                   ^^^^^^^^^^^^^^^^ not_constant

//// vert: ES 1.00 has no array constructor, in a function either.
#version 100
void main() { float[2](0.0, 1.0); }
//            ^^^^^^^^^^^^^^^^^^ unavailable

//// frag vulkan: A stored 16-bit integer is no right operand and no index.
#version 450
#extension GL_EXT_shader_16bit_storage : require
layout(binding = 0) buffer Data { int16_t small; };
void main() { 1 << small; vec2(0)[small]; }
//              ^^ unavailable
//                                ^^^^^ unavailable

//// tese: A tessellation input has the length `gl_MaxPatchVertices`.
#version 400
layout(triangles) in;
in vec4 corners[];
void main() { vec4 copy[gl_MaxPatchVertices] = corners; gl_Position = copy[1] + corners[0]; }

//// vert: A built-in array has the type that its limit gives.
#version 120
mat4 first(mat4 all[gl_MaxTextureCoords]) { return all[0]; }
void main() { gl_Position = first(gl_TextureMatrix) * gl_Vertex; }
