#version 330 core
#include "camera.glsl"

#include "shadow.glsl"

#ifndef LIGHTS
#define LIGHTS 2
#endif

// A light that is far away.
struct Light {
    vec3 direction; // Towards the light.
    vec3 color;
};

uniform Light lights[LIGHTS];
uniform sampler2D pattern;
// How quickly distance fades into the sky.
uniform float haze = 0.035;

in vec3 worldPosition;
in vec3 worldNormal;
in vec2 surfaceUv;
in vec3 surfaceColor;

out vec4 color;

vec3 shade(Light light, vec3 normal, vec3 toEye, vec3 albedo) {
    float diffuse = max(dot(normal, light.direction), 0.0);
    float gloss = pow(max(dot(normal, normalize(light.direction + toEye)), 1e-4), 40.0);
    return light.color * diffuse * (albedo + 0.4 * gloss);
}

#ifdef SHADOWS
uniform sampler2D shadowMap;

float isLit(vec3 place, vec2 texels) {
    return step(place.z, unpackDepth(texture(shadowMap, place.xy + texels / float(SHADOW_SIZE)).rg));
}

// How much of the first light arrives.
float sunlight(vec3 normal) {
    // A step off the surface keeps it from shadowing itself.
    vec3 place = 0.5 * (sunViewProjection * vec4(worldPosition + 0.08 * normal, 1.0)).xyz + 0.5;
#ifdef GLASSWING_WGPU
    place.y = 1.0 - place.y;
#endif
#ifdef SOFT
    return 0.25 * (isLit(place, vec2(-1, 0)) + isLit(place, vec2(1, 0)) + isLit(place, vec2(0, -1)) + isLit(place, vec2(0, 1)));
#else
    return isLit(place, vec2(0));
#endif
}
#else
float sunlight(vec3 normal) {
    return 1.0;
}
#endif

void main() {
    vec3 normal = normalize(worldNormal);
    vec3 albedo = surfaceColor * texture(pattern, surfaceUv).rgb;
    vec3 toEye = normalize(eye - worldPosition);
    vec3 lit = 0.22 * albedo + sunlight(normal) * shade(lights[0], normal, toEye, albedo);
    for (int i = 1; i < LIGHTS; i++) {
        lit += shade(lights[i], normal, toEye, albedo);
    }
    float reach = haze * distance(eye, worldPosition);
    color = vec4(mix(skyColor(-toEye), sqrt(lit), exp(-reach * reach)), 1.0);
}
