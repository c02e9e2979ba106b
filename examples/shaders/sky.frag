#version 330 core
#include "camera.glsl"

in vec3 direction;

out vec4 color;

void main() {
    color = vec4(skyColor(normalize(direction)), 1.0);
}
