#version 460
#include "surface.glsl"

layout(shaderRecordEXT) buffer Paint { vec3 color; float shine; };
layout(location = 0) rayPayloadInEXT Surface surface;
hitAttributeEXT vec3 normal;

void main() {
    surface = Surface(color, gl_HitTEXT, normalize(gl_ObjectToWorldEXT * vec4(normal, 0.0)), shine);
}
