#version 450

layout(local_size_x = 128) in;

layout(set = 0, binding = 0, std430) buffer Numbers {
    uint numbers[];
};
layout(push_constant) uniform Range {
    uint first;
    uint count;
} range;

shared uint sums[gl_WorkGroupSize.x];

// Replaces each number by the sum of those up to it in its work group.
void main() {
    uint lane = gl_LocalInvocationID.x;
    uint index = range.first + gl_GlobalInvocationID.x;
    bool inside = gl_GlobalInvocationID.x < range.count;
    sums[lane] = inside ? numbers[index] : 0u;
    for (uint stride = 1u; stride < gl_WorkGroupSize.x; stride <<= 1u) {
        barrier();
        uint earlier = lane >= stride ? sums[lane - stride] : 0u;
        barrier();
        sums[lane] += earlier;
    }
    if (inside) {
        numbers[index] = sums[lane];
    }
}
