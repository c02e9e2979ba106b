#version 460
#include "surface.glsl"

layout(shaderRecordEXT) buffer Sky { vec3 horizon; vec3 zenith; };
layout(location = 0) rayPayloadInEXT Surface surface;

void main() {
    surface.color = mix(horizon, zenith, sqrt(abs(gl_WorldRayDirectionEXT.y)));
    surface.distance = -1.0;
}
