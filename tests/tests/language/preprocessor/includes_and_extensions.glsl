//// frag no-driver: A missing file.
#version 330
#include "missing.glsl"
//       ^^^^^^^^^^^^^^ include_not_found

//// frag no-driver: A file that includes itself.
#version 330
#include "self.frag"
//       ^ include_cycle

//// frag: A required extension that does not exist.
#version 330
#extension GL_EXT_time_travel : require
//         ^^^^^^^^^^^^^^^^^^ unsupported_extension
void main() {}

//// comp vulkan: An extension of one vendor is out of scope.
#version 460
#extension GL_NV_cooperative_vector : require
//         ^^^^^^^^^^^^^^^^^^^^^^^^ unsupported_extension
void main() {}

//// comp vulkan: Where such an extension is optional, its first word is the only error.
#version 460
#extension GL_NV_cooperative_matrix : enable
//         ^^^^^^^^^^^^^^^^^^^^^^^^ ignored_extension
void main() { fcoopmatNV<16, 3, 8, 8> a; coopMatLoadNV(a); }
//            ^^^^^^^^^^ unsupported_extension

//// frag: An optional extension that does not exist.
#version 330
#extension GL_EXT_time_travel : enable
//         ^^^^^^^^^^^^^^^^^^ ignored_extension
void main() {}

//// frag: An extension that warns.
#version 330
#extension GL_ARB_gpu_shader5 : warn
out int bits;
void main() { bits = bitCount(7); }
//                   ^^^^^^^^^^^ extension_used

//// frag: A side that needs what it tests for.
#version 100
#ifndef GL_FRAGMENT_PRECISION_HIGH
#error this shader needs highp
//^^^^^^^^^^^^^^^^^^^^^^^^^^^^ device_side_fails
#endif
void main() { gl_FragColor = vec4(1.0); }
