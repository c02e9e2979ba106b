#version 430
layout(vertices = 3) out;

subroutine float Detail(vec3 position);
layout(location = 2) subroutine uniform Detail detail;
layout(std140, row_major, binding = 1) uniform View { mat4 view; layout(column_major) mat3 turn; };

in vec3 position[];
out vec3 placed[];
patch out float level;

layout(index = 4) subroutine(Detail) float by_depth(vec3 at) { return 8.0 / (view * vec4(at, 1.0)).z; }
subroutine(Detail) float constant(vec3) { return 4.0; }

void main() {
    precise vec3 turned = turn * position[gl_InvocationID];
    placed[gl_InvocationID] = turned;
    barrier();
    level = detail(placed[0]);
    gl_TessLevelOuter[gl_InvocationID] = level;
}
