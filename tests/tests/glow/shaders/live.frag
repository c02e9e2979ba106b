#version 330
#include "level.glsl"
uniform float gain;
out vec4 color;
void main() { color = vec4(gain * LEVEL, SIDE, 0, 1); }
