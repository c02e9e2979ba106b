//// vert vulkan module: One binding with two types.
#version 450
layout(binding = 0) uniform First { vec4 a; };
void main() { gl_Position = a; }
//+ frag
#version 450
layout(binding = 0) uniform Second { ivec4 b; };
//                                         ^ interface_conflict
layout(location = 0) out ivec4 color;
void main() { color = b; }

//// vert module no-driver: Two attributes at one location.
#version 330
layout(location = 0) in vec4 a;
layout(location = 0) in vec4 b;
//                           ^ attribute_alias
void main() { gl_Position = a + b; }

//// vert module attribute=color=1 no-driver: A location for what is no attribute.
#version 330
void main() { gl_Position = vec4(0); }
//? attribute_option

//// comp module no-driver: A block too large for Rust.
#version 430
layout(local_size_x = 1) in;
layout(std140) buffer Huge { float values[134217728]; };
//                    ^^^^ interface_too_large
void main() { values[0] = 1.0; }
