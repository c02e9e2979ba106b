// Built-in functions of `a`, `b` and `c`, whose components are between -2 and 2.

#define FLOATS(a, b, c) vec4[]( \
    vec4(sin(a.x), cos(a.x), sin(a.y * 1.5), cos(a.y * 1.5)), \
    vec4(tan(a.x * 0.5), asin(a.y * 0.5), acos(a.z * 0.5), atan(a.w)), \
    atan(a, b), \
    vec4(sinh(a.x), cosh(a.x), tanh(a.x), asinh(a.x)), \
    vec4(acosh(abs(a.x) + 1.25), atanh(a.y * 0.4), radians(a.z), degrees(a.w) / 64.0), \
    pow(abs(a) + 0.125, b), pow(abs(a), vec4(1, 2, 3, 5)), \
    vec4(exp(a.x), exp2(a.y), log(abs(a.z) + 0.125), log2(abs(a.w) + 0.125)), \
    sqrt(abs(a)), inversesqrt(abs(a) + 0.125), a / (abs(b) + 0.125), \
    vec4(floor(a.x), ceil(a.x), trunc(a.x), roundEven(a.x)), fract(a), sign(a), mod(a, 0.75), \
    min(a, b), max(a, b.x), clamp(a, -0.5, 1.0), step(a, b), mix(a, b, c), mix(a, b, lessThan(b, c)), \
    smoothstep(-1.5, 1.25, a), fma(a, b, c), ldexp(a, ivec4(-3, 0, 1, 2)), \
    vec4(length(a), distance(a, b), dot(a, b), length(a.x)), normalize(a), vec4(cross(a.xyz, b.xyz), 0), \
    faceforward(a, b, c), reflect(a, normalize(b)), refract(normalize(a), normalize(b), 0.75), \
    mat4(a, b, c, a.wzyx) * c, c * mat4(a, b, c, a.wzyx), vec4(mat2(a) * mat2(b)), \
    vec4(matrixCompMult(mat2(a), transpose(mat2(b)))), outerProduct(a, b.xy)[1], \
    vec4(determinant(mat2(a)), determinant(mat3(a, b, c.x)), determinant(mat4(a, b, c, a.wzyx)), 0), \
    vec4(inverse(mat2(a) + mat2(6))), vec4(inverse(mat3(a, b, c.x) + mat3(8)) * c.xyz, 0), \
    inverse(mat4(a, b, c, a.wzyx) + mat4(10)) * c, \
    unpackUnorm4x8(floatBitsToUint(a.x)), unpackSnorm4x8(floatBitsToUint(a.x)), \
    vec4(unpackUnorm2x16(floatBitsToUint(a.x)), unpackSnorm2x16(floatBitsToUint(a.x))), \
    vec4(unpackHalf2x16(floatBitsToUint(a.x) & 0xbfffbfffu | 0x04000400u), 0, 0))
#define FLOAT_COUNT 43

#define INTEGERS(a, b, c) uvec4[]( \
    uvec4(packUnorm4x8(a), packSnorm4x8(a), packUnorm2x16(a.xy), packSnorm2x16(a.xy)), \
    uvec4(packHalf2x16(floor(a.xy * 64.0) / 16.0), unpackDouble2x32(double(a.x)), any(lessThan(a, b))), \
    uvec4(bitCount(floatBitsToInt(a))), uvec4(findLSB(floatBitsToUint(a))), uvec4(findMSB(floatBitsToInt(a) >> 5)), \
    bitfieldReverse(floatBitsToUint(a)), uvec4(bitfieldExtract(floatBitsToInt(a), 7, int(abs(b.x) * 12.0))), \
    bitfieldInsert(floatBitsToUint(a), floatBitsToUint(b), int(abs(c.x) * 12.0), 7), \
    floatBitsToUint(a) / (floatBitsToUint(b) >> 20), floatBitsToUint(a) % (floatBitsToUint(b) >> 20), \
    uvec4(sign(ivec4(a)) * abs(floatBitsToInt(b))))
#define INTEGER_COUNT 11
