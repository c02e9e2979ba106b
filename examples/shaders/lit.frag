#version 330 core
#include "camera.glsl"

#define LIGHTS 2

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

void main() {
    vec3 albedo = surfaceColor * texture(pattern, surfaceUv).rgb;
    vec3 toEye = normalize(eye - worldPosition);
    vec3 lit = 0.22 * albedo;
    for (int i = 0; i < LIGHTS; i++) {
        lit += shade(lights[i], normalize(worldNormal), toEye, albedo);
    }
    float reach = haze * distance(eye, worldPosition);
    color = vec4(mix(skyColor(-toEye), sqrt(lit), exp(-reach * reach)), 1.0);
}
