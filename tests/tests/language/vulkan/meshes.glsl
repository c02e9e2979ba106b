//// mesh vulkan: The layout sizes the outputs.
#version 460
#extension GL_EXT_mesh_shader : require
layout(triangles, max_vertices = 4, max_primitives = 2) out;
layout(location = 0) out vec4 colors[4];
layout(location = 1) perprimitiveEXT out vec4 normals[4];
//                                            ^^^^^^^ bad_array_size
layout(location = 2) out vec4 lone;
//                            ^^^^ bad_type
void main() { gl_PrimitiveTriangleIndicesEXT[2] = uvec3(0); }
//                                           ^ bad_index

//// mesh vulkan: The indices are those of the primitive.
#version 460
#extension GL_EXT_mesh_shader : require
layout(triangles, max_vertices = 4, max_primitives = 2) out;
void main() { gl_PrimitivePointIndicesEXT[0] = 0; }
//            ^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^ stage_conflict

//// mesh vulkan: A mesh shader only reads its payload, and launches nothing.
#version 460
#extension GL_EXT_mesh_shader : require
taskPayloadSharedEXT uint count;
void main() {
    count = 1;
//  ^^^^^ not_assignable
    EmitMeshTasksEXT(1, 1, 1);
//  ^^^^^^^^^^^^^^^^ unavailable
}

//// mesh vulkan link: An output for each primitive feeds no input for each vertex.
#version 460
#extension GL_EXT_mesh_shader : require
layout(points, max_vertices = 1, max_primitives = 1) out;
layout(location = 0) perprimitiveEXT out vec4 colors[];
void main() { colors[0] = vec4(1); }
//+ frag
#version 460
layout(location = 0) in vec4 color;
//                           ^^^^^ varying_mismatch
layout(location = 0) out vec4 result;
void main() { result = color; }

//// mesh vulkan: A block is for each vertex or for each primitive.
#version 460
#extension GL_EXT_mesh_shader : require
layout(points, max_vertices = 4, max_primitives = 1) out;
layout(location = 0) out Both { vec4 color; perprimitiveEXT vec4 normal; } both[];
//                                   ^^^^^ bad_qualifier
void main() {}

//// vert vulkan link: A task shader does not hide what a vertex shader feeds.
#version 460
layout(location = 0) out float level;
void main() { level = 1.0; gl_Position = vec4(0); }
//+ task
#version 460
#extension GL_EXT_mesh_shader : require
void main() { EmitMeshTasksEXT(1, 1, 1); }
//+ frag
#version 460
layout(location = 0) flat in ivec4 level;
//                                 ^^^^^ varying_mismatch
layout(location = 0) out vec4 result;
void main() { result = vec4(level); }
