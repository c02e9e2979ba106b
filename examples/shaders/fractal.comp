#version 450
layout(local_size_x = 64) in;

// How long a point is followed before it counts as inside the set.
layout(constant_id = 0) const int ITERATIONS = 200;

// The part of the plane that is drawn.
layout(binding = 0) uniform View {
    vec2 center;
    float pixelSize;
    uvec2 size;
};

layout(binding = 1) buffer Picture {
    // How many pixels lie inside the set.
    uint inside;
    // Red, green, blue and alpha, top row first.
    uint pixels[];
};

void main() {
    uint index = gl_GlobalInvocationID.x;
    if (index >= size.x * size.y) return;
    vec2 c = center + pixelSize * (vec2(index % size.x, index / size.x) - 0.5 * vec2(size));
    vec2 z = vec2(0.0);
    int count = 0;
    while (count < ITERATIONS && dot(z, z) < 16.0) {
        z = vec2(z.x * z.x - z.y * z.y, 2.0 * z.x * z.y) + c;
        count++;
    }
    vec3 color = 0.5 + 0.5 * cos(vec3(3.0, 3.6, 4.2) + 0.9 * sqrt(float(count)));
    if (count == ITERATIONS) {
        atomicAdd(inside, 1u);
        color = vec3(0.0);
    }
    pixels[index] = packUnorm4x8(vec4(color, 1.0));
}
