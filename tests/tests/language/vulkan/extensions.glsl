//// comp vulkan: What glslang lets pass, and shaders that ship rely on.
#version 460
#extension GL_EXT_shader_16bit_storage : require
layout(constant_id = 0) const uint COUNT = 2;
layout(binding = 0) writeonly buffer Counter { uint total; };
layout(binding = 1) buffer Data { float16_t halves[2]; vec2 pair; };
  layout(binding = 2) restrict uniform Settings { uint step; };
//^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^ beyond_specification
void main() {
    uint quarter[COUNT / 4];
    pair = vec2(halves[0], halves[1]);
    atomicAdd(total, step + quarter.length());
//            ^^^^^ beyond_specification
}

//// comp vulkan: A heap is an array of descriptors, without combined samplers or bindings.
#version 460
#extension GL_EXT_structured_descriptor_heap : require
layout(descriptor_heap) uniform texture2D lone;
//                                        ^^^^ bad_type
layout(descriptor_heap) uniform sampler2D combined[];
//                                        ^^^^^^^^ bad_type
layout(descriptor_heap, binding = 0) uniform sampler bound[];
//                      ^^^^^^^ bad_layout
samplerheap Samplers { texture2D picture; };
//                     ^^^^^^^^^ bad_type
layout(buffer_type) uniform Tint { vec4 tint; };
resourceheap Resources { Tint constants; };
void main() { constants.tint = vec4(0); }
//            ^^^^^^^^^^^^^^ not_assignable

//// frag vulkan: A tile image has the components of the output at its location.
#version 460
#extension GL_EXT_shader_tile_image : require
layout(location = 0) tileImageEXT iattachmentEXT before;
//                                               ^^^^^^ stage_conflict
layout(location = 0) out vec4 color;
void main() { color = vec4(colorAttachmentReadEXT(before)); }

//// comp vulkan: An instruction takes literals and variables, and has no body.
#version 460
#extension GL_EXT_spirv_intrinsics : require
spirv_instruction(id = 61) uint load(spirv_by_reference uint pointer, spirv_literal uint mask);
spirv_instruction(id = 0) void nothing() {}
//                             ^^^^^^^ bad_function
void main() {
    load(gl_LocalInvocationIndex, gl_LocalInvocationIndex);
//                                ^^^^^^^^^^^^^^^^^^^^^^^ not_constant
    load(1u, 0);
//       ^^ bad_argument
}
