#version 330 core
#include "camera.glsl"

// A corner of a triangle that covers the screen.
in vec2 corner;

out vec3 direction;

void main() {
    vec4 far = inverseViewProjection * vec4(corner, 1.0, 1.0);
    direction = far.xyz / far.w - eye;
    gl_Position = vec4(corner, 0.9999, 1.0);
}
