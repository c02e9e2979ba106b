#version 460
#extension GL_KHR_memory_scope_semantics : require
#extension GL_EXT_cooperative_matrix_maintenance1 : require
#extension GL_EXT_split_barrier : require
#extension GL_EXT_shader_64bit_indexing : require
#extension GL_EXT_shader_explicit_arithmetic_types : require
#extension GL_EXT_nontemporal_keyword : require
#extension GL_EXT_abort : require
#pragma shader_64bit_indexing
#pragma promote_uint32_indices
#define MATRIX(use) coopmat<float, gl_ScopeSubgroup, 8, 8, use>
layout(binding = 0) nontemporal buffer Data { uint64_t first; float data[]; };

float add(const float a, const float b) { return a + b; }
float halve(const uint row, const uint column, const float own) { return own * 0.5; }

void main() {
    if (data.length64() < first) abortEXT("only %d", data.length(), first > 3, vec3(data[gl_LocalInvocationIndex]));
    controlBarrierArrive();
    MATRIX(gl_MatrixUseAccumulator) sum;
    MATRIX(gl_MatrixUseB) b;
    coopMatLoad(sum, data, first, 8, 0);
    coopMatReduceEXT(sum, sum, gl_CooperativeMatrixReduceRowEXT, add);
    coopMatPerElementEXT(sum, sum, halve);
    coopMatTransposeEXT(b, sum);
    controlBarrierWait();
    coopMatStore(MATRIX(gl_MatrixUseA)(sum), data, coopMatGetCoordinateEXT(b, 0).x, 8, 0);
}
// Has: Shader64BitIndexingEXT OpAbortKHR OpControlBarrierArrive OpCooperativeMatrixGetCoordinateEXT Nontemporal
// Has: CooperativeMatrixTransposeEXT
