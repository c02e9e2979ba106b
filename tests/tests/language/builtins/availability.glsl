//// vert: ES 3.10 reserves `precise`.
#version 310 es
int precise;
//  ^^^^^^^ unavailable

//// vert: GLSL 1.30 does not reserve the integer buffer samplers.
#version 130
void main() { vec4 isamplerBuffer = vec4(0); gl_Position = isamplerBuffer; }

//// frag: Point sprites come with GLSL 1.20.
#version 110
void main() { gl_FragColor = gl_PointCoord.xyxy; }
//                           ^^^^^^^^^^^^^ unavailable

//// vert: The bounds of a texel offset are named from GLSL 4.20.
#version 410
const int LEAST = gl_MinProgramTexelOffset;
//                ^^^^^^^^^^^^^^^^^^^^^^^^ unavailable

//// vert: ES has the limits of a stage only with the stage, and none for multisampled images.
#version 310 es
const int IMAGES = gl_MaxTessControlImageUniforms;
//                 ^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^ unavailable
const int COUNTERS = gl_MaxGeometryAtomicCounters;
//                   ^^^^^^^^^^^^^^^^^^^^^^^^^^^^ unavailable
const int SAMPLES = gl_MaxImageSamples;
//                  ^^^^^^^^^^^^^^^^^^ unavailable

//// vert: The core profile has dropped `gl_MaxVaryingFloats`.
#version 420
const int FLOATS = gl_MaxVaryingFloats;
//                 ^^^^^^^^^^^^^^^^^^^ unavailable

//// vert: The extension for doubles brings `fma` only for doubles.
#version 150
#extension GL_ARB_gpu_shader_fp64 : require
void main() { double wide = fma(1.0lf, 2.0lf, 3.0lf); float narrow = fma(1.0, 2.0, 3.0); }
//                                                                   ^^^^^^^^^^^^^^^^^^ type_mismatch

//// vert: `GL_EXT_gpu_shader4` calls it `truncate`.
#version 120
#extension GL_EXT_gpu_shader4 : require
void main() { gl_Position = truncate(gl_Vertex); }

//// vert webgl: The lookups with a level of `GL_EXT_shader_texture_lod` are for fragment shaders.
#extension GL_EXT_shader_texture_lod : require
uniform sampler2D image;
void main() { gl_Position = texture2DLodEXT(image, vec2(0), 0.0); }
//                          ^^^^^^^^^^^^^^^ unavailable

//// frag: An external image takes no bias in ES 1.00.
#version 100
#extension GL_OES_EGL_image_external : require
uniform samplerExternalOES video;
void main() { gl_FragColor = texture2D(video, vec2(0), 1.0); }
//                           ^^^^^^^^^ no_overload

//// vert: GLSL 1.40 has the fixed-function state in an extension.
#version 140
#extension GL_ARB_compatibility : enable
void main() { gl_Position = gl_ModelViewProjectionMatrix * gl_Vertex; }
