#version 460
#extension GL_EXT_buffer_reference : require
#extension GL_EXT_control_flow_attributes : require
layout(local_size_x_id = 0) in;
layout(constant_id = 1) const int STEPS = 4;
layout(constant_id = 2) const float SCALE = 2.0;

layout(buffer_reference) buffer Node;
layout(buffer_reference, std430, buffer_reference_align = 16) readonly buffer Node {
    Node next;
    vec4 value;
};
layout(push_constant) uniform Start { Node head; } start;
layout(set = 1, binding = 0, rgba16f) writeonly uniform image2D result;
layout(set = 0, binding = 0) uniform texture2D mask;
layout(set = 0, binding = 1) uniform sampler nearest;
shared vec4 seen[STEPS * 2];

void main() {
    Node node = start.head;
    [[unroll]] for (int at = 0, last = STEPS - 1; at <= last; at++) {
        seen[at] = node.value * SCALE;
        node = node.next;
    }
    vec4 weight = textureLod(sampler2D(mask, nearest), vec2(gl_LocalInvocationID.xy), 0.0);
    imageStore(result, ivec2(gl_GlobalInvocationID.xy), seen[gl_LocalInvocationIndex] * weight);
}
