//// comp vulkan: Small integers are promoted to `int`, and small floats to `double`.
#version 460
#extension GL_EXT_shader_explicit_arithmetic_types : require
bool whole(int x) { return true; }
void whole(uint x) {}
void whole(float16_t x) {}
bool real(double x) { return true; }
void real(float x) {}
void main() {
    bool picks = whole(int8_t(1)) && whole(uint8_t(1)) && whole(1s) && whole(1us) && real(1.0hf);
    int extracted = bitfieldExtract(103us, 0, 2);
}

//// comp vulkan: With explicit types, conversions that are no promotions are equally good.
#version 460
#extension GL_EXT_shader_explicit_arithmetic_types : require
void real(float x) {}
void real(double x) {}
void wide(uint x) {}
void wide(uint64_t x) {}
void main() {
    real(1);
//  ^^^^ ambiguous_call
    wide(1us);
//  ^^^^ ambiguous_call
    max(1.0hf, 1.0);
//  ^^^ ambiguous_call
}

//// comp vulkan: The operands of an operator meet in the type of one of them.
#version 460
#extension GL_EXT_shader_explicit_arithmetic_types : require
void main() {
    1.0hf * 2;
//        ^ bad_operand
    1.0 + 2l;
//      ^ bad_operand
}

//// comp vulkan: The bit functions keep the width of a small integer.
#version 460
#extension GL_EXT_shader_explicit_arithmetic_types : require
#define ASSERT(name, condition) bool name[condition ? 1 : -1]
const uint16_t REVERSED = bitfieldReverse(3us);
const i8vec2 COUNTS = bitCount(i8vec2(-1, 5));
ASSERT(reversal, REVERSED == 0xc000us && bitfieldReverse(int8_t(1)) == int8_t(-128));
ASSERT(count, COUNTS == i8vec2(8, 2));
ASSERT(search, findMSB(-2s) == 0s && findMSB(0xffffus) == 15s && findLSB(0us) == -1s);
ASSERT(extraction, bitfieldExtract(103us, 0s, 2s) == 3us && bitfieldExtract(103us, 0, 2) == -1);
ASSERT(insertion, bitfieldInsert(0s, 1s, 15s, 1s) < 0s);
void main() {}

//// comp vulkan: Without explicit types, nothing unsigned converts to a signed type.
#version 460
#extension GL_ARB_gpu_shader_int64 : require
#extension GL_AMD_gpu_shader_half_float : require
bool real(float x) { return true; }
void real(double x) {}
void main() { bool picks = real(1.0hf); int64_t wide = 1u; }
//                                                     ^^ type_mismatch

//// comp vulkan: Explicit types bring implicit conversions to ES.
#version 320 es
#extension GL_EXT_shader_explicit_arithmetic_types_int16 : require
bool whole(int x) { return true; }
void whole(uint x) {}
void main() { uint count = 1; float size = count; bool picks = whole(int16_t(1)); }
