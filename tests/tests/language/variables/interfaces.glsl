//// vert: An array of output blocks needs a size.
#version 330
out Layer { vec4 color; } layers[];
//                        ^^^^^^ unsized_array

//// geom: In ES no stage's output nests arrays and structs.
#version 320 es
struct Light { vec3 color; };
out Light lights[2];
//  ^^^^^ bad_type

//// frag vulkan: An input for each vertex of the primitive has three at most.
#version 450
#extension GL_EXT_fragment_shader_barycentric : require
layout(location = 0) pervertexEXT in float weights[4];
//                                         ^^^^^^^ bad_array_size

//// frag vulkan: The storage extension has no inputs or outputs of 16 bits.
#version 450
#extension GL_EXT_shader_16bit_storage : require
layout(location = 0) out f16vec4 color;
//                       ^^^^^^^ unavailable

//// frag vulkan: In an interface only the outermost size can be specialized.
#version 450
layout(constant_id = 0) const int COUNT = 2;
layout(binding = 0) uniform Grid { vec4 cells[2][COUNT]; };
//                                      ^^^^^ bad_array_size

//// frag vulkan: Data beside a sampler is still a uniform outside a block.
#version 450
struct Layer { sampler2D image; float weight; };
layout(binding = 0) uniform Layer layer;
//                                ^^^^^ unavailable

//// frag vulkan: A reference type is announced at global scope.
#version 450
#extension GL_EXT_buffer_reference : require
void main() { layout(buffer_reference) buffer Node; }
//                                            ^^^^ bad_block

//// frag: A struct holds no image, which could have no format there.
#version 450
struct Target { image2D image; };
//              ^^^^^^^ bad_type

//// vert: A built-in array is given its size once.
#version 330
out float gl_ClipDistance[2];
out float gl_ClipDistance[2];
//        ^^^^^^^^^^^^^^^ bad_redeclaration

//// frag: A sample mask has a bit for each sample.
#version 450
void main() { gl_SampleMask[1] = 0; }
//                          ^ bad_index

//// vert: From GLSL 1.50 the position is declared again only in its block.
#version 330
#extension GL_ARB_separate_shader_objects : require
out vec4 gl_Position;
//       ^^^^^^^^^^^ unavailable

//// frag no-driver: A member of `gl_PerFragment` is not declared again beside its block.
#version 450 compatibility
in gl_PerFragment { vec4 gl_Color; };
flat in vec4 gl_Color;
//           ^^^^^^^^ bad_redeclaration

//// frag webgl: A built-in that is declared again needs a precision.
#version 300 es
#extension GL_EXT_conservative_depth : require
layout(depth_less) out float gl_FragDepth;
//                     ^^^^^ missing_precision
void main() {}
