#version 460
#extension GL_EXT_structured_descriptor_heap : require
#extension GL_EXT_nonuniform_qualifier : require
layout(push_constant) uniform Push { uint start; uint index; };
layout(descriptor_heap) uniform texture2D textures[];
layout(descriptor_heap, r32ui, descriptor_stride = 64) uniform uimage1D counters[];
layout(descriptor_heap) buffer Output { vec4 colors[]; } outputs[];
layout(buffer_type) uniform Tint { vec4 tint; };
struct Material { mat2 turn; bool is_on; Tint constants; };
layout(heap_offset = start) resourceheap Materials { uint count; Material materials[]; };
layout(heap_offset = 128) samplerheap Samplers { sampler samplers[4]; };

vec4 look(texture2D picture, vec2 at) { return textureLod(sampler2D(picture, samplers[1]), at, 0.0); }

void main() {
    vec4 color = look(textures[index], materials[count].turn[1]) + look(textures[0], vec2(materials[0].is_on));
    uint last = outputs[index].colors.length() - imageAtomicAdd(counters[2], 0, 1u);
    outputs[index].colors[last] = color * materials[index].constants.tint;
}
// Has: ResourceHeapEXT SamplerHeapEXT OffsetIdEXT ArrayStrideIdEXT OpBufferPointerEXT OpUntypedImageTexelPointerEXT
