#version 330

vec2 gradient(ivec2 cell) {
    uint bits = uint(cell.x) * 0x9E3779B1u ^ uint(cell.y) * 0x85EBCA6Bu;
    bits = (bits ^ bits >> 15) * 0x2C1B3C6Du;
    return vec2(ivec2(bits & 0xFFFFu, bits >> 16)) / 32768.0 - 1.0;
}

float octave(vec2 at) {
    vec2 whole = floor(at), rest = at - whole, share = rest * rest * (3.0 - 2.0 * rest);
    ivec2 cell = ivec2(whole);
    float a = dot(gradient(cell), rest), b = dot(gradient(cell + ivec2(1, 0)), rest - vec2(1, 0));
    float c = dot(gradient(cell + ivec2(0, 1)), rest - vec2(0, 1)), d = dot(gradient(cell + 1), rest - 1.0);
    return mix(mix(a, b, share.x), mix(c, d, share.x), share.y);
}

float noise(vec3 point) {
    vec2 at = point.xz;
    float sum = 0.0, weight = 0.5;
    for (int turn = 0; turn < 5; turn++) {
        sum += weight * octave(at);
        at = mat2(1.6, 1.2, -1.2, 1.6) * at;
        weight *= 0.5;
    }
    return sum;
}

float blend(float a, float b, float width) {
    float share = clamp(0.5 + 0.5 * (b - a) / width, 0.0, 1.0);
    return mix(b, a, share) - width * share * (1.0 - share);
}

float field(vec3 at) {
    vec3 outside = abs(at - vec3(1, 0, 0)) - vec3(0.5, 1, 0.75);
    float box = length(max(outside, 0.0)) + min(max(outside.x, max(outside.y, outside.z)), 0.0);
    float ring = length(vec2(length(at.xz) - 2.0, at.y)) - 0.25;
    return max(blend(blend(box, ring, 0.3), length(at) - 1.0, 0.5), 0.4 - distance(at, vec3(0, 1, 0)));
}

layout(std140) uniform Surface { vec3 eye; float roughness; vec3 albedo; float metal; vec3 lamp; };

vec3 light(vec3 at) {
    vec3 normal = normalize(at), view = normalize(eye - at), to_lamp = normalize(lamp - at);
    vec3 halfway = normalize(view + to_lamp), base = mix(vec3(0.04), albedo, metal);
    float lit = max(dot(normal, to_lamp), 0.0), seen = max(dot(normal, view), 0.001), peak = max(dot(normal, halfway), 0.0);
    float square = roughness * roughness, spread = peak * peak * (square - 1.0) + 1.0, k = 0.5 * roughness;
    float shine = square / (3.14159274 * spread * spread) / (4.0 * (lit * (1.0 - k) + k) * (seen * (1.0 - k) + k));
    vec3 fresnel = base + (1.0 - base) * pow(1.0 - clamp(dot(halfway, view), 0.0, 1.0), 5.0);
    return ((1.0 - fresnel) * (1.0 - metal) * albedo / 3.14159274 + fresnel * shine) * lit;
}

float waves(vec3 at) {
    return sin(at.x * 1.3 + at.z) * exp(-abs(at.y)) + pow(0.5 + 0.5 * cos(at.z), 2.2);
}
