#pragma once

// Where the scene is seen from. Every program of the scene shares it.
layout(std140) uniform Camera {
    mat4 viewProjection;
    mat4 inverseViewProjection;
    // Where the first light sees it from.
    mat4 sunViewProjection;
    vec3 eye;
};

vec3 skyColor(vec3 direction) {
    return mix(vec3(0.86, 0.80, 0.74), vec3(0.20, 0.42, 0.78), smoothstep(-0.55, 0.15, direction.y));
}
