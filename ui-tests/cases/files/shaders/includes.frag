#version 330
#include "broken.glsl"
void main() {}
