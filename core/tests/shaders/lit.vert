#version 330 core

#define MAX_BONES 32

layout(std140) uniform Camera {
    mat4 view_projection;
    vec3 eye;
};
uniform mat4 model;
uniform mat4 bones[MAX_BONES];

layout(location = 0) in vec3 position;
layout(location = 1) in vec3 normal;
layout(location = 2) in vec2 uv;
layout(location = 3) in ivec4 joints;
layout(location = 4) in vec4 weights;

out vec3 world_position;
out vec3 world_normal;
out vec2 surface_uv;

// The weighted sum of the four bones that move this vertex.
mat4 skin() {
    mat4 sum = mat4(0.0);
    for (int i = 0; i < 4; i++) {
        sum += weights[i] * bones[joints[i]];
    }
    return sum;
}

void main() {
    mat4 to_world = model * skin();
    vec4 world = to_world * vec4(position, 1.0);
    world_position = world.xyz;
    world_normal = normalize(mat3(to_world) * normal);
    surface_uv = uv;
    gl_Position = view_projection * world;
}
