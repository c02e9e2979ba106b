#version 450
// A metal and roughness surface under a sun and a few lamps, with a shadow and fog.

const float PI = 3.14159265;
const int LAMPS = 4;

struct Lamp {
    vec3 position;
    float range;
    vec3 color;
    float power;
};

layout(set = 0, binding = 0) uniform Scene {
    mat4 sun_view;
    vec3 eye;
    float exposure;
    vec3 sun_direction;
    float fog_density;
    vec3 sun_color;
    Lamp lamps[LAMPS];
};

layout(set = 1, binding = 0) uniform Material {
    vec4 tint;
    float metal;
    float roughness;
};

layout(set = 1, binding = 1) uniform texture2D albedo_map;
layout(set = 1, binding = 2) uniform texture2D normal_map;
layout(set = 0, binding = 1) uniform texture2D shadow_map;
layout(set = 0, binding = 2) uniform sampler smooth_sampler;

layout(location = 0) in vec3 world;
layout(location = 1) in vec3 normal;
layout(location = 2) in vec4 tangent;
layout(location = 3) in vec2 uv;
layout(location = 0) out vec4 color;

vec3 bumped_normal() {
    vec3 n = normalize(normal);
    vec3 t = normalize(tangent.xyz - n * dot(n, tangent.xyz));
    vec3 bump = texture(sampler2D(normal_map, smooth_sampler), uv).xyz * 2.0 - 1.0;
    return normalize(mat3(t, cross(n, t) * tangent.w, n) * bump);
}

float distribution(float facing, float alpha) {
    float squared = alpha * alpha;
    float base = facing * facing * (squared - 1.0) + 1.0;
    return squared / (PI * base * base);
}

float masking(float facing, float alpha) {
    float k = alpha * 0.5;
    return facing / (facing * (1.0 - k) + k);
}

vec3 reflected(vec3 albedo, vec3 n, vec3 to_eye, vec3 to_light) {
    vec3 halfway = normalize(to_eye + to_light);
    float lit = max(dot(n, to_light), 0.0);
    float seen = max(dot(n, to_eye), 0.001);
    float alpha = roughness * roughness;
    vec3 head_on = mix(vec3(0.04), albedo, metal);
    vec3 fresnel = head_on + (1.0 - head_on) * pow(1.0 - max(dot(halfway, to_eye), 0.0), 5.0);
    float facets = distribution(max(dot(n, halfway), 0.0), alpha) * masking(lit, alpha) * masking(seen, alpha);
    vec3 diffuse = (1.0 - fresnel) * (1.0 - metal) * albedo / PI;
    return (diffuse + fresnel * facets / (4.0 * lit * seen + 0.001)) * lit;
}

float sunlight() {
    vec4 place = sun_view * vec4(world, 1.0);
    vec3 at = place.xyz / place.w;
    float sum = 0.0;
    for (int y = -1; y <= 1; y++) {
        for (int x = -1; x <= 1; x++) {
            vec2 near = at.xy * 0.5 + 0.5 + vec2(x, y) / 2048.0;
            sum += step(at.z - 0.002, texture(sampler2D(shadow_map, smooth_sampler), near).r);
        }
    }
    return sum / 9.0;
}

void main() {
    vec4 albedo = texture(sampler2D(albedo_map, smooth_sampler), uv) * tint;
    vec3 n = bumped_normal();
    vec3 to_eye = normalize(eye - world);
    vec3 light = albedo.rgb * 0.03 + reflected(albedo.rgb, n, to_eye, -sun_direction) * sun_color * sunlight();
    for (int index = 0; index < LAMPS; index++) {
        vec3 offset = lamps[index].position - world;
        float fade = clamp(1.0 - length(offset) / lamps[index].range, 0.0, 1.0);
        if (fade > 0.0) {
            vec3 arriving = lamps[index].color * lamps[index].power * fade * fade;
            light += reflected(albedo.rgb, n, to_eye, normalize(offset)) * arriving;
        }
    }
    light = mix(vec3(0.6, 0.7, 0.8), light, exp(-fog_density * distance(eye, world)));
    light = 1.0 - exp(-light * exposure);
    color = vec4(pow(light, vec3(1.0 / 2.2)), albedo.a);
}
