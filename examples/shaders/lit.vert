#version 330 core
#include "camera.glsl"

in vec3 position;
in vec3 normal;
in vec2 uv;
// Turns, scales evenly and moves one cube.
in mat4 model;
in vec4 paint;

out vec3 worldPosition;
out vec3 worldNormal;
out vec2 surfaceUv;
out vec3 surfaceColor;

void main() {
    vec4 world = model * vec4(position, 1.0);
    worldPosition = world.xyz;
    worldNormal = mat3(model) * normal;
    surfaceUv = uv;
    surfaceColor = paint.rgb;
    gl_Position = viewProjection * world;
}
