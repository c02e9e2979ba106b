#version 330 core

#define MAX_LIGHTS 4
#define SQUARE(x) ((x) * (x))
#define SATURATE(x) clamp(x, 0.0, 1.0)

const float PI = 3.14159265;

struct Light {
    vec3 position;
    vec3 color;
    float reach;
};

layout(std140) uniform Camera {
    mat4 view_projection;
    vec3 eye;
};
uniform Light lights[MAX_LIGHTS];
uniform int light_count;
uniform sampler2D albedo;
uniform float roughness = 0.5;

in vec3 world_position;
in vec3 world_normal;
in vec2 surface_uv;

out vec4 color;

/* How many of the surface's facets face
   halfway between the light and the eye. */
float distribution(float cosine) {
    float alpha = SQUARE(SQUARE(roughness));
    return alpha / (PI * SQUARE(SQUARE(cosine) * (alpha - 1.0) + 1.0));
}

vec3 shade(Light light, vec3 base, vec3 normal, vec3 to_eye) {
    vec3 to_light = light.position - world_position;
    float fade = SQUARE(SATURATE(1.0 - length(to_light) / light.reach));
    if (fade <= 0.0) {
        return vec3(0.0);
    }
    to_light = normalize(to_light);
    float highlight = distribution(SATURATE(dot(normal, normalize(to_light + to_eye))));
    return (base / PI + 0.04 * highlight) * light.color * fade * SATURATE(dot(normal, to_light));
}

void main() {
    vec4 base = texture(albedo, surface_uv);
#if MAX_LIGHTS > 0 && !defined(UNLIT)
    vec3 sum = 0.03 * base.rgb;
    for (int i = 0; i < min(light_count, MAX_LIGHTS); i++) {
        sum += shade(lights[i], base.rgb, normalize(world_normal), normalize(eye - world_position));
    }
#else
    vec3 sum = base.rgb;
#endif
    color = vec4(pow(sum, vec3(1.0 / 2.2)), base.a);
}
