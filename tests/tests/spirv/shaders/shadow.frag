#version 460
#extension GL_EXT_ray_query : require
#extension GL_EXT_opacity_micromap_ray_query_mode : require
#extension GL_EXT_mesh_shader : require
#extension GL_EXT_shader_tile_image : require
#extension GL_EXT_shader_quad_control : require
#extension GL_EXT_maximal_reconvergence : require
#extension GL_EXT_function_control_attributes : require
layout(full_quads, non_coherent_color_attachment_readEXT) in;
layout(constant_id = 7) gl_EnableOpacityMicromapEXT;
layout(binding = 0) uniform accelerationStructureEXT scene;
layout(location = 0) perprimitiveEXT in vec3 normal;
layout(location = 0) tileImageEXT attachmentEXT before;
layout(location = 0) out vec4 color;
rayQueryEXT outer;

[[noinline]] bool is_lit(rayQueryEXT query) {
    rayQueryInitializeEXT(query, scene, gl_RayFlagsOpaqueEXT, 255, gl_FragCoord.xyz, 0.0, normal, 9.0);
    while (rayQueryProceedEXT(query)) rayQueryConfirmIntersectionEXT(query);
    return rayQueryGetIntersectionTypeEXT(query, true) == gl_RayQueryCommittedIntersectionNoneEXT;
}

void main() [[maximally_reconverges]] {
    rayQueryEXT inner, queries[2];
    rayQueryTerminateEXT(queries[gl_SampleMaskIn[0]]);
    color = colorAttachmentReadEXT(before) * float(subgroupQuadAny(is_lit(outer) && is_lit(inner)));
}
// Has: OpacityMicromapIdKHR PerPrimitiveEXT TileImageEXT RequireFullQuadsKHR MaximallyReconvergesKHR DontInline
