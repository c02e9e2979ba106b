#version 460
#extension GL_EXT_ray_tracing : require
#extension GL_EXT_ray_tracing_position_fetch : require
#extension GL_EXT_ray_cull_mask : require
layout(location = 0) rayPayloadInEXT Result { vec4 color; uint ids; };
hitAttributeEXT vec2 weights;

void main() {
    vec3 point = gl_ObjectToWorldEXT * vec4(gl_HitTriangleVertexPositionsEXT[gl_HitKindEXT & 1], 1);
    point += gl_WorldRayOriginEXT + gl_WorldRayDirectionEXT * gl_HitTEXT + gl_ObjectRayOriginEXT * gl_RayTminEXT;
    color = gl_WorldToObject3x4EXT * point + gl_ObjectToWorld3x4EXT[gl_GeometryIndexEXT] * weights.x;
    ids = gl_InstanceID + gl_PrimitiveID + gl_InstanceCustomIndexEXT + gl_CullMaskEXT + gl_IncomingRayFlagsEXT;
}
// Has: ClosestHitKHR IncomingRayPayloadKHR HitAttributeKHR OpTranspose InstanceId RayTmaxKHR CullMaskKHR
