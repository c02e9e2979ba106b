#version 450
#include "builtins.glsl"

layout(local_size_x = 1) in;

struct Case { vec4 a, b, c, floats[FLOAT_COUNT]; uvec4 integers[INTEGER_COUNT], pairs[10]; };
layout(std430, binding = 0) buffer Cases { Case cases[]; };

void compute(uint at) {
    vec4 a = cases[at].a, b = cases[at].b, c = cases[at].c, whole;
    cases[at].floats = FLOATS(a, b, c);
    cases[at].integers = INTEGERS(a, b, c);

    uvec4 x = floatBitsToUint(a), y = floatBitsToUint(b), pairs[10];
    ivec4 exponents, high, low;
    pairs[0] = uaddCarry(x, y, pairs[1]);
    pairs[2] = usubBorrow(x, y, pairs[3]);
    umulExtended(x, y, pairs[4], pairs[5]);
    imulExtended(ivec4(x), ivec4(y), high, low);
    pairs[6] = uvec4(high + 3 * low);
    pairs[7] = floatBitsToUint(frexp(a, exponents));
    pairs[8] = floatBitsToUint(modf(a, whole));
    pairs[9] = uvec4(exponents + 100 * ivec4(whole));
    cases[at].pairs = pairs;
}

void main() { compute(gl_GlobalInvocationID.x); }
