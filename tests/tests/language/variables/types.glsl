//// frag: A void variable.
#version 330
void nothing;
//^^ bad_type
void main() {}

//// frag: A sampler that is no uniform.
#version 330
void main() { sampler2D picture; }
//            ^^^^^^^^^ bad_type

//// frag: Doubles before they came.
#version 330
double a;
//^^^^ unavailable
//! Mesa takes the keyword from 1.30.
void main() {}

//// frag: Doubles by extension.
#version 330
#extension GL_ARB_gpu_shader_fp64 : require
dvec2 a = dvec2(1.0lf);
void main() {}

//// comp: 64-bit integers.
#version 450
#extension GL_ARB_gpu_shader_int64 : require
layout(local_size_x = 1) in;
buffer Out { uint64_t value; };
void main() { value = 1ul << 40 | uint64_t(mix(1l, 2l, true)); }

//// comp vulkan: A storage extension gives no arithmetic.
#version 450
#extension GL_EXT_shader_16bit_storage : require
layout(binding = 0) buffer Out { float16_t value; };
void main() { value = value * value; }
//                          ^ unavailable

//// frag: An array of no elements.
#version 330
float a[0];
//      ^ bad_array_size
void main() {}

//// frag: An array whose size is no constant.
#version 330
uniform int count;
float a[count];
//      ^^^^^ not_constant
void main() {}

//// frag: An array without a size under a variable index.
#version 330
uniform float a[];
uniform int i;
void main() { float b = a[i]; }
//                        ^ unsized_array

//// frag: An array is sized by declaring it again.
#version 120
float a[];
float first() { return a[0]; }
float a[] = float[](1.0, 2.0);
void main() { gl_FragColor = vec4(first(), a.length(), 0, 1); }

//// frag: Arrays of arrays.
#version 430
out float color;
void main() { float a[2][3] = {{1, 2, 3}, {4, 5, 6}}; color = a[1][2] + a[0].length(); }

//// frag no-driver: An array past the limit.
#version 330
mat4 a[2000000000];
//    ^^^^^^^^^^^^ too_large
void main() {}

//// frag: A constant without a value.
#version 330
const float a;
//          ^ bad_initializer
void main() {}

//// frag: ES has no initializers on uniforms.
#version 300 es
uniform int a = 1;
//              ^ unavailable
void main() {}
