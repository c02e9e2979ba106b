#extension GL_EXT_ray_tracing : require

// What a ray has met.
struct Surface {
    vec3 color;
    // It is negative for the sky.
    float distance;
    vec3 normal;
    float shine;
};

// A point of the floor, and the colour that a pattern gives it.
struct Spot {
    vec2 at;
    vec3 color;
};
