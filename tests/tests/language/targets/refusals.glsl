//// frag target=100 no-driver: The target lacks it.
#version 330
uniform sampler3D volume;
//                ^^^^^^ target_lacks
out vec4 color;
void main() { color = texture(volume, vec3(0)); }

//// frag target=330: The application must set it.
#version 420
layout(binding = 2) uniform sampler2D picture;
//                                    ^^^^^^^ left_to_api
out vec4 color;
void main() { color = texture(picture, vec2(0)); }

//// frag gl target=spirv no-driver: SPIR-V from OpenGL's GLSL.
#version 450
void main() {}
//^^^^^^^^^^^^ needs_vulkan_source

//// frag vulkan target=spirv: SPIR-V without main.
#version 450
void other() {}
//^^^^^^^^^^^^^ no_entry_point

//// frag vulkan target=spirv: An array of arrays of descriptors.
#version 450
layout(binding = 0) uniform sampler2D pictures[2][2];
//                                    ^^^^^^^^ not_in_spirv
layout(location = 0) out vec4 color;
void main() { color = texture(pictures[0][1], vec2(0)); }

//// comp vulkan target=spirv vulkan-version=1.0: Subgroups need Vulkan 1.1.
#version 450
#extension GL_KHR_shader_subgroup_basic : require
void main() { subgroupBarrier(); }
//            ^^^^^^^^^^^^^^^^^ vulkan_too_old

//// frag vulkan target=wgpu: Wgpu has no subpasses.
#version 450
layout(binding = 0, input_attachment_index = 0) uniform subpassInput below;
//                                                                   ^^^^^ not_in_wgpu
layout(location = 0) out vec4 color;
void main() { color = subpassLoad(below); }

//// comp vulkan target=wgpu: WGSL's barriers all wait, so one that only orders memory cannot stand where lanes differ.
#version 450
layout(local_size_x = 16) in;
layout(binding = 0) coherent buffer Mail { uint sent; uint letter; };
void main() { if (gl_LocalInvocationIndex == 3) { letter = 9; memoryBarrierBuffer(); atomicOr(sent, 1); } }
//                                                            ^^^^^^^^^^^^^^^^^^^^^ not_in_wgpu

//// frag target=wgpu no-driver: Each back end of wgpu may reorder arithmetic.
#version 400
in float a; precise out float sum;
//                            ^^^ not_in_wgpu
void main() { sum = a * a + a; }

//// frag target=wgpu coordinates=gl no-driver: Counting rows from the other edge takes the framebuffer's height.
#version 330
out float row;
void main() { row = gl_FragCoord.y; }
//                  ^^^^^^^^^^^^^^ unconverted_coordinate

//// frag target=330 no-driver: The core profile has no fixed-function types.
#version 150 compatibility
uniform gl_FogParameters fog;
//                       ^^^ target_lacks
out float color;
void main() { color = fog.start; }

//// frag target=100 no-driver: Only bindless textures can be assigned.
#version 330
#extension GL_ARB_bindless_texture : require
uniform sampler2D first, second;
out vec4 color;
void main() { sampler2D chosen = first; if (gl_FrontFacing) chosen = second; color = texture(chosen, vec2(0)); }
//                      ^^^^^^ target_lacks
//                                                          ^^^^^^ target_lacks

//// frag target=300es no-driver: Only bindless textures can be made from numbers.
#version 330
#extension GL_ARB_bindless_texture : require
uniform uvec2 handle;
out vec4 color;
void main() { color = texture(sampler2D(handle), vec2(0)); }
//                            ^^^^^^^^^^^^^^^^^ target_lacks

//// comp vulkan target=430 no-driver: A buffer reference that is only declared.
#version 450
#extension GL_EXT_buffer_reference : require
layout(buffer_reference) buffer List { int items[]; };
//                              ^^^^ target_lacks
layout(local_size_x = 1) in;
void main() { List unused; }

//// frag target=310es no-driver: A rule that no gate states is traced to its construct too.
#version 400
uniform sampler2D picture; uniform ivec2 shift; out vec4 color;
void main() { color = textureGatherOffset(picture, vec2(0), shift); }
//                                                          ^^^^^ target_lacks

//// frag target=320es no-driver: ES interpolates no swizzle.
#version 450
in vec4 place; out vec2 color;
void main() { color = interpolateAtCentroid(place.xy); }
//                                          ^^^^^^^^ target_lacks
