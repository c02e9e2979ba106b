#version 460
#extension GL_EXT_ray_tracing : require
#extension GL_NV_ray_tracing_motion_blur : require
rayPayloadInEXT vec3 color;

void main() { color = gl_WorldRayDirectionEXT * gl_CurrentRayTimeNV; }
// Has: MissKHR CurrentRayTimeNV
