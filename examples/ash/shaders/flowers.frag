#version 460
#extension GL_EXT_mesh_shader : require

layout(location = 0) in float reach;
layout(location = 1) perprimitiveEXT flat in vec3 tint;
layout(location = 0) out vec4 color;

void main() {
    color = vec4(reach < 0.3 ? vec3(1.0, 1.0, 0.0) : tint, 1.0);
}
