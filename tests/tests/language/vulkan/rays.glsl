//// rgen vulkan: A trace names a payload by its location.
#version 460
#extension GL_EXT_ray_tracing : require
layout(binding = 0) uniform accelerationStructureEXT scene;
layout(location = 0) rayPayloadEXT vec4 color;
void main() { traceRayEXT(scene, 0, 255, 0, 0, 0, vec3(0), 0.0, vec3(1), 9.0, 1); }
//                                                                            ^ bad_argument

//// rchit vulkan: A closest-hit shader only reads its attributes and its record.
#version 460
#extension GL_EXT_ray_tracing : require
hitAttributeEXT vec2 weights;
layout(shaderRecordEXT) buffer Record { float scale; };
void main() {
    weights.x = 1.0;
//  ^^^^^^^^^ not_assignable
    scale = 1.0;
//  ^^^^^ not_assignable
    terminateRayEXT;
//  ^^^^^^^^^^^^^^^ misplaced
}

//// rmiss vulkan: A miss shader knows of no hit.
#version 460
#extension GL_EXT_ray_tracing : require
rayPayloadInEXT float depth;
void main() { depth = gl_HitTEXT; }
//                    ^^^^^^^^^^ unavailable

//// rgen vulkan: Two payloads have two locations.
#version 460
#extension GL_EXT_ray_tracing : require
layout(location = 0) rayPayloadEXT vec4 color;
layout(location = 0) rayPayloadEXT float depth;
//                                       ^^^^^ overlap
void main() {}

//// rgen vulkan link: A payload is of a type that some shader sends.
#version 460
#extension GL_EXT_ray_tracing : require
layout(location = 0) rayPayloadEXT vec4 color;
layout(location = 1) rayPayloadEXT bool is_hidden;
void main() {}
//+ rmiss
#version 460
#extension GL_EXT_ray_tracing : require
rayPayloadInEXT bool is_hidden;
void main() { is_hidden = false; }
//+ rmiss
#version 460
#extension GL_EXT_ray_tracing : require
rayPayloadInEXT vec3 color;
//                   ^^^^^ varying_mismatch
void main() { color = vec3(0); }

//// comp vulkan: A ray query is an invocation's own, and is never copied.
#version 460
#extension GL_EXT_ray_query : require
shared rayQueryEXT common_query;
//     ^^^^^^^^^^^ bad_type
void main() {
    rayQueryEXT a, b;
    a = b;
//  ^ bad_operand
    rayQueryGetIntersectionTEXT(a, gl_WorkGroupID.x == 0);
//                                 ^^^^^^^^^^^^^^ not_constant
}

//// comp vulkan: The switch for micromaps takes an id or a value.
#version 460
#extension GL_EXT_opacity_micromap_ray_query_mode : require
layout(constant_id = 0) const bool gl_EnableOpacityMicromapEXT = true;
//                                 ^^^^^^^^^^^^^^^^^^^^^^^^^^^ bad_redeclaration
void main() {}

//// comp vulkan target=460: OpenGL has no ray queries.
#version 460
#extension GL_EXT_ray_query : require
void main() { rayQueryEXT query; }
//                        ^^^^^ target_lacks

//// rgen vulkan target=wgpu: wgpu has no ray tracing pipelines.
#version 460
#extension GL_EXT_ray_tracing : require
void main() {}
//   ^^^^ not_in_wgpu

//// comp vulkan target=460: An extension that is on and not used keeps no shader from a target.
#version 460
#extension GL_EXT_ray_query : require
#extension GL_KHR_cooperative_matrix : require
layout(local_size_x = 1) in;
void main() {}
