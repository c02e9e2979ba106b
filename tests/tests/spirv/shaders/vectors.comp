#version 460
#extension GL_EXT_long_vector : require
#extension GL_EXT_bfloat16 : require
#extension GL_EXT_float_e4m3 : require
#extension GL_EXT_float_e5m2 : require
#extension GL_EXT_float_e2m1 : require
#extension GL_EXT_float_e3m2 : require
#extension GL_EXT_shader_explicit_arithmetic_types : require
#extension GL_EXT_spec_constant_composites : require
layout(constant_id = 0) const int COUNT = 6;
const int COUNTS[2] = int[](COUNT, 2);
const vector<float, 5> WEIGHTS = vector<float, 5>(vec2(1, 2), 3, 4, 5);
layout(binding = 0) buffer Data {
    vector<float, 5> five;
    vector<bool, 5> flags[2];
    bf16vec2 brain;
    floate4m3_t small;
    uint bits;
};
shared vector<int, COUNT> any_count;

void main() {
    vector<float, 5> own = clamp(five * 2 + WEIGHTS, 0.0, 1.0), whole;
    own[bits] = dot(own, modf(own++, whole));
    flags[1] = lessThan(own, whole);
    five = own == whole ? mix(own, -whole, flags[0]) : vector<float, 5>(mat2(own[0]), vec3(own));
    any_count = (any_count << 1u) % COUNTS[bits] + any_count.length();
    saturatedConvertEXT(small, floate5m2_t(float16_t(dot(brain, brain))));
    bits = packFloat8xfe2m1EXT(unpackFloat8xfe2m1EXT(bits)) + packFloat4xfe3m2EXT(fe3m2vec4(0.25fe3m2)).x;
}
// Has: OpTypeVectorIdEXT OpCompositeConstructReplicateEXT BFloat16DotProductKHR Float4E2M1EXT
// Has: SaturatedToLargestFloat8NormalConversionEXT
