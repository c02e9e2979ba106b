#pragma once

// The width and height of the shadow map.
const int SHADOW_SIZE = 1024;

// WebGL 1 has no depth textures, so a depth from 0 to 1 is kept in two bytes of a colour.
vec2 packDepth(float depth) {
    return vec2(floor(depth * 255.0) / 255.0, fract(depth * 255.0));
}

float unpackDepth(vec2 bytes) {
    return bytes.x + bytes.y / 255.0;
}
