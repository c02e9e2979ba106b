#version 460
#extension GL_EXT_buffer_reference : require
#extension GL_EXT_scalar_block_layout : require
#extension GL_EXT_shader_explicit_arithmetic_types : require
#extension GL_KHR_shader_subgroup_arithmetic : require
#extension GL_KHR_shader_subgroup_ballot : require
layout(local_size_x_id = 0) in;
layout(constant_id = 1) const uint SPAN = 4u;
layout(buffer_reference) buffer Node;
layout(buffer_reference, scalar) buffer Node { Node next; f16vec3 weight; uint8_t flags; int64_t total; double sum; };
layout(push_constant) uniform Start { Node first; };
layout(binding = 0, r32ui) uniform uimage2D counts;
shared uint partial[SPAN * 2u];
void main() {
    uint carry, lane = uaddCarry(gl_LocalInvocationIndex, SPAN, carry);
    atomicMax(partial[lane % SPAN], subgroupInclusiveAdd(carry));
    memoryBarrierShared();
    barrier();
    for (Node node = first; (node.flags & uint8_t(1)) != uint8_t(0); node = node.next) {
        node.weight *= 0.5hf;
        node.total += imageAtomicCompSwap(counts, ivec2(lane), partial[0], subgroupBallot(lane > 3u).x);
        node.sum = sqrt(node.sum);
    }
}
// Has: PhysicalStorageBuffer OpSpecConstantOp Float16 Int8 Int64 Float64 OpIAddCarry OpAtomicCompareExchange InclusiveScan
