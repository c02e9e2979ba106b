#version 330 core
#include "camera.glsl"

// A corner of a triangle that covers the screen.
in vec3 position;

out vec3 direction;

void main() {
    vec4 far = inverseViewProjection * vec4(position.xy, 1.0, 1.0);
    direction = far.xyz / far.w - eye;
    gl_Position = vec4(position.xy, 0.9999, 1.0);
}
