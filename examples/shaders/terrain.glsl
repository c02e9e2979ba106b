uniform float relief = 1.5;

// A hash of integers has the same bits on every GPU and CPU. One that is built on `sin` does not.
float random(ivec2 cell) {
    uint bits = uint(cell.x) * 0x9E3779B1u ^ uint(cell.y) * 0x85EBCA6Bu;
    bits = (bits ^ bits >> 15) * 0x2C1B3C6Du;
    return float(bits >> 8) / 16777216.0;
}

float noise(vec2 at) {
    ivec2 cell = ivec2(floor(at));
    vec2 share = smoothstep(0.0, 1.0, fract(at));
    float near = mix(random(cell), random(cell + ivec2(1, 0)), share.x);
    float far = mix(random(cell + ivec2(0, 1)), random(cell + ivec2(1, 1)), share.x);
    return mix(near, far, share.y);
}

// The height of the ground above a point of the plane.
float height(vec2 at) {
    return relief * (noise(0.3 * at) + 0.25 * noise(0.7 * at + 5.0));
}

// The direction in which the ground faces there.
vec3 normal(vec2 at) {
    const vec2 STEP = vec2(0.01, 0.0);
    vec2 fall = vec2(height(at - STEP) - height(at + STEP), height(at - STEP.yx) - height(at + STEP.yx));
    return normalize(vec3(fall.x, 2.0 * STEP.x, fall.y));
}
