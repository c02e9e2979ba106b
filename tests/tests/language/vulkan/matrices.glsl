//// comp vulkan: A cooperative matrix has a component type and four numbers, and is in no memory.
#version 460
#extension GL_KHR_cooperative_matrix : require
const int SCOPE = 3;
void main() {
    coopmat<bool, SCOPE, 8, 8, gl_MatrixUseA> flags;
//  ^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^ bad_type
    coopmat<float, SCOPE, 8, 8> short_list;
//  ^^^^^^^^^^^^^^^^^^^^^^^^^^^ bad_type
}
shared coopmat<float, SCOPE, 8, 8, gl_MatrixUseA> common_matrix;
//     ^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^ bad_type

//// comp vulkan: The shapes of cooperative matrices must fit.
#version 460
#extension GL_KHR_cooperative_matrix : require
float own[64];
void main() {
    coopmat<float, 3, 8, 4, gl_MatrixUseA> a = coopmat<float, 3, 8, 4, gl_MatrixUseA>(1);
    coopmat<float, 3, 8, 8, gl_MatrixUseB> b = coopmat<float, 3, 8, 8, gl_MatrixUseB>(1);
    coopMatMulAdd(a, b, coopmat<float, 3, 8, 8, gl_MatrixUseAccumulator>(0));
//  ^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^ bad_argument
    coopmat<float, 3, 8, 8, gl_MatrixUseA>(b);
//  ^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^ bad_constructor
    a * b;
//    ^ bad_operand
    a + 1.0;
//    ^ bad_operand
    coopMatStore(a, own, 0, 8, 0);
//  ^^^^^^^^^^^^^^^^^^^^^^^^^^^^^ bad_argument
}

//// comp vulkan: A function that a matrix applies has constant parameters.
#version 460
#extension GL_NV_cooperative_matrix2 : require
float add(float a, float b) { return a + b; }
void main() {
    coopmat<float, 3, 8, 8, gl_MatrixUseAccumulator> sum;
    coopMatReduceNV(sum, sum, gl_CooperativeMatrixReduceRowNV, add);
//  ^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^ bad_argument
    createTensorViewNV(2, false, 1, 1);
//  ^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^ bad_type
}

//// comp vulkan: Long vectors have the rules of short ones.
#version 460
#extension GL_EXT_long_vector : require
void main() {
    vec3 short_one = vector<float, 3>(1);
    vector<float, 5> five = vector<int, 5>(short_one, 4, 5);
    five + vector<float, 6>(1);
//       ^ bad_operand
    five[5];
//       ^ bad_index
    vector<float, 8>(five, 1);
//  ^^^^^^^^^^^^^^^^^^^^^^^^^ bad_constructor
}

//// comp vulkan: Compact floats convert, and have no operators.
#version 460
#extension GL_EXT_bfloat16 : require
#extension GL_EXT_float_e2m1 : require
layout(binding = 0) buffer Data { bfloat16_t half_word; floate2m1_t nibble; };
//                                                      ^^^^^^^^^^^ bad_type
void main() {
    float wide = half_word;
    half_word + half_word;
//            ^ bad_operand
    floate2m1_t(wide);
//  ^^^^^^^^^^^^^^^^^ bad_constructor
}

//// comp vulkan: A size that can be specialized is not that of its default.
#version 460
#extension GL_KHR_cooperative_matrix : require
layout(constant_id = 0) const int N = 8;
void main() {
    coopmat<float, 3, N, N, 2> sized = coopmat<float, 3, N, N, 2>(0);
    coopmat<float, 3, 8, 8, 2>(sized);
//  ^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^ bad_constructor
}
