#version 460
#extension GL_EXT_spirv_intrinsics : require
#define QUERY spirv_type(extensions = ["SPV_KHR_ray_query"], capabilities = [4472], id = 4472)
spirv_execution_mode(extensions = ["SPV_EXT_shader_stencil_export"], capabilities = [5013], 5027);
spirv_decorate(11, 5014) out int gl_Stencil;
spirv_storage_class(6) spirv_decorate_string(extensions = ["SPV_GOOGLE_hlsl_functionality1"], 5635, "note") float kept;
spirv_instruction(set = "GLSL.std.450", id = 35) float split(float value, spirv_by_reference float whole);
spirv_instruction(id = 81) float part(vec4 whole, spirv_literal int index);
spirv_instruction(id = 4477) bool proceed(spirv_by_reference QUERY query);

void main() {
    float whole;
    QUERY query;
    kept = split(part(gl_FragCoord, 1), whole);
    gl_Stencil = proceed(query) ? int(whole) : int(kept);
}
// Has: StencilRefReplacingEXT FragStencilRefEXT OpDecorateString Modf OpRayQueryProceedKHR
