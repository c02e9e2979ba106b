#extension GL_EXT_mesh_shader : require

// How many flowers one task looks at.
const uint BATCH = 32;
const uint MAX_PETALS = 16;

struct Flower {
    vec2 center;
    float radius;
    uint petals;
    vec3 color;
};

layout(binding = 0) readonly buffer Bed { Flower flowers[]; };

struct Picked {
    uint indices[BATCH];
};

taskPayloadSharedEXT Picked picked;
