#version 300 es
precision mediump float;

struct Light {
    highp vec3 position;
    vec3 color;
    float range;
};

const int LIGHT_COUNT = 3;
const float GAMMA = 2.2;

uniform Light lights[LIGHT_COUNT];
uniform sampler2D albedo;
uniform highp vec3 eye;
uniform int mode;

in highp vec3 world;
in vec3 normal;
centroid in vec2 uv;
out vec4 color;

float falloff(float distance, float range) {
    float ratio = clamp(1.0 - distance / range, 0.0, 1.0);
    return ratio * ratio;
}

void main() {
    vec4 base = texture(albedo, uv);
    if (base.a < 0.01) {
        discard;
    }
    vec3 n = normalize(normal);
    vec3 total = vec3(0.02, 0.02, 0.02);
    for (int index = 0; index < LIGHT_COUNT; ++index) {
        highp vec3 toward = lights[index].position - world;
        vec3 halfway = normalize(normalize(toward) + normalize(eye - world));
        float diffuse = max(dot(n, normalize(toward)), 0.0);
        float specular = pow(max(dot(n, halfway), 0.0), 32.0);
        total += lights[index].color * (diffuse + specular) * falloff(length(toward), lights[index].range);
    }
    switch (mode) {
    case 1:
        color = vec4(n * 0.5 + 0.5, 1.0);
        break;
    case 2: {
        float grey = dot(total, vec3(0.299, 0.587, 0.114));
        color = vec4(grey, grey, grey, 1.0);
        break;
    }
    default:
        color = vec4(pow(base.rgb * total, vec3(1.0 / GAMMA)), base.a);
    }
}
