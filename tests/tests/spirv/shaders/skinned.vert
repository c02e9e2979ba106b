#version 460
#extension GL_EXT_multiview : require
layout(location = 0) in vec3 position;
layout(location = 1) in uvec4 joints;
layout(binding = 0, row_major) uniform Views { mat4 views[2]; bool mirrored; };
layout(binding = 1) readonly buffer Bones { mat3x4 bones[]; };
layout(location = 0) out Surface { mediump vec3 place; flat int id; } surface;
invariant gl_Position;
void main() {
    precise vec3 place = vec4(position, 1) * bones[joints.x] + vec4(position, 1) * bones[bones.length() - 1];
    surface.place = mirrored ? -place : place;
    surface.id = gl_DrawID + gl_InstanceIndex;
    gl_Position = views[gl_ViewIndex] * vec4(place, 1);
    gl_ClipDistance[1] = place.y;
}
// Has: RowMajor OpArrayLength NoContraction Invariant MultiView DrawParameters ClipDistance RelaxedPrecision
