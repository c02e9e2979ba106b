#version 460
#include "surface.glsl"

layout(shaderRecordEXT) buffer Floor {
    // The index of the callable shader that paints it.
    uint pattern;
};
layout(location = 0) rayPayloadInEXT Surface surface;
layout(location = 0) callableDataEXT Spot spot;

void main() {
    spot.at = (gl_WorldRayOriginEXT + gl_HitTEXT * gl_WorldRayDirectionEXT).xz;
    executeCallableEXT(pattern, 0);
    surface = Surface(spot.color, gl_HitTEXT, vec3(0.0, 1.0, 0.0), 0.0);
}
