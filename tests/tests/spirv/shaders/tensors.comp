#version 460
#extension GL_KHR_memory_scope_semantics : require
#extension GL_NV_cooperative_matrix2 : require
#extension GL_NV_cooperative_matrix_decode_vector : require
#extension GL_EXT_shader_explicit_arithmetic_types : require
#extension GL_EXT_buffer_reference : require
layout(local_size_x = 64) in;
layout(constant_id = 0) const uint ROWS = 16;
#define MATRIX(type, use) coopmat<type, gl_ScopeWorkgroup, ROWS, ROWS, use>
layout(binding = 0) buffer Data { float16_t halves[]; };
layout(buffer_reference, buffer_reference_align = 2) buffer Block { int8_t values[4]; };
shared int8_t bytes[256];
float floor_value;

float16_t one(const Block block, const uint at[2], const uint within[2]) { return float16_t(block.values[within[1]]); }
f16vec2 two(const Block block, const uint at[2], const uint within[2]) { return f16vec2(one(block, at, within)); }
float add(const float a, const float b) { return a + b; }
float raise(const uint row, const uint column, const float own, const float other) { return max(own, other + floor_value); }

void main() {
    floor_value = float(halves[0]);
    tensorLayoutNV<2> plan = createTensorLayoutNV(2);
    plan = sliceTensorLayoutNV(setTensorLayoutBlockSizeNV(setTensorLayoutDimensionNV(plan, 64, 64), 1, 4), 0, 16, 0, 16);
    plan = setTensorLayoutClampValueNV(setTensorLayoutStrideNV(plan, 64, 1), 0);
    tensorViewNV<2, true, 1, 0> view = createTensorViewNV(2, true, 1, 0);
    view = setTensorViewClipNV(setTensorViewStrideNV(setTensorViewDimensionsNV(view, 4, 4), 4, 1), 0, 4, 0, 4);
    MATRIX(float16_t, gl_MatrixUseA) a;
    MATRIX(float, gl_MatrixUseB) b;
    MATRIX(float, gl_MatrixUseAccumulator) sum = MATRIX(float, gl_MatrixUseAccumulator)(0), rows;
    coopMatLoadTensorNV(a, halves, 0, plan, view, one, two);
    coopMatTransposeNV(b, sum);
    for (int turn = 0; turn < 4; turn++) sum = coopMatMulAdd(a, MATRIX(float16_t, gl_MatrixUseB)(b), -sum * 2);
    for (int index = 0; index < sum.length(); index++) sum[index] += 1.0;
    coopMatReduceNV(rows, sum, gl_CooperativeMatrixReduceRowNV, add);
    coopMatPerElementNV(sum, sum, raise, rows);
    coopMatStoreTensorNV(MATRIX(float16_t, gl_MatrixUseA)(sum), halves, 4, plan);
    MATRIX(int8_t, gl_MatrixUseA) small;
    coopMatLoad(small, bytes, 0, 16, gl_CooperativeMatrixLayoutColumnMajor);
    MATRIX(int, gl_MatrixUseAccumulator) total = coopMatMulAdd(
        small, MATRIX(uint8_t, gl_MatrixUseB)(sum), MATRIX(int, gl_MatrixUseAccumulator)(1), gl_MatrixOperandsSaturatingAccumulation);
    coopMatStore(total, bytes, 0, 64, gl_CooperativeMatrixLayoutRowMajor);
}
// Has: TensorView|DecodeFunc|DecodeVectorFunc OpCooperativeMatrixLengthKHR OpCooperativeMatrixTransposeNV
// Has: MatrixASignedComponentsKHR|MatrixCSignedComponentsKHR|MatrixResultSignedComponentsKHR|SaturatingAccumulationKHR
