#version 330 core
#include "shadow.glsl"

in float depth;

out vec4 color;

void main() {
    color = vec4(packDepth(depth), 0.0, 1.0);
}
