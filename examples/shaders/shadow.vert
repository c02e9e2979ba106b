#version 330 core
#include "camera.glsl"

in vec3 position;
in mat4 model;

out float depth;

void main() {
    gl_Position = sunViewProjection * model * vec4(position, 1.0);
    depth = 0.5 * gl_Position.z + 0.5;
}
