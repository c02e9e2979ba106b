//// frag vulkan target=spirv: Sets, push constants, specialization and separate samplers.
#version 450
layout(constant_id = 3) const int TAPS = 4;
layout(push_constant) uniform Push { vec2 step; };
layout(set = 1, binding = 0) uniform texture2D picture;
layout(set = 1, binding = 1) uniform sampler linear;
layout(set = 0, binding = 0, input_attachment_index = 0) uniform subpassInput below;
layout(location = 0) out vec4 color;
void main() {
    color = subpassLoad(below);
    for (int i = 0; i < TAPS * 2; i++) color += texture(sampler2D(picture, linear), step * i);
}

//// frag vulkan: A loose uniform.
#version 450
uniform vec4 tint;
//           ^^^^ unavailable
void main() {}

//// frag vulkan: An input without a location.
#version 450
in vec2 uv;
//      ^^ missing_qualifier
void main() {}

//// frag vulkan: A sampler without a binding.
#version 450
uniform sampler2D picture;
//                ^^^^^^^ missing_qualifier
void main() {}

//// comp vulkan: A store that acquires.
#version 450
#extension GL_KHR_memory_scope_semantics : require
shared int value;
void main() { atomicStore(value, 1, gl_ScopeWorkgroup, gl_StorageSemanticsShared, gl_SemanticsAcquire); }
//            ^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^ bad_argument

//// comp vulkan: A cluster of three.
#version 450
#extension GL_KHR_shader_subgroup_clustered : require
void main() { subgroupClusteredAdd(1, 3); }
//            ^^^^^^^^^^^^^^^^^^^^^^^^^^ bad_argument

//// comp vulkan: The size of a referent is a constant.
#version 450
#extension GL_EXT_buffer_reference2 : require
#extension GL_EXT_shader_explicit_arithmetic_types_int64 : require
layout(buffer_reference, buffer_reference_align = 8) buffer Node { int a, b, c; };
int check[uint64_t(Node(0ul) + 1) == 16ul ? 1 : -1];
void main() {}

//// frag vulkan: No lookup is named after its sampler.
#version 450
#extension GL_ARB_shader_texture_lod : enable
layout(binding = 0) uniform sampler2DShadow depths;
void main() { shadow2DGradARB(depths, vec3(0), vec2(0), vec2(0)); }
//            ^^^^^^^^^^^^^^^ unavailable
