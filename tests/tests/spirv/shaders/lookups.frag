#version 460
#extension GL_EXT_nonuniform_qualifier : require
#extension GL_EXT_demote_to_helper_invocation : require
layout(binding = 0) uniform texture2D pictures[];
layout(binding = 1) uniform sampler nearest;
layout(binding = 2) uniform sampler2DArrayShadow shadows;
layout(binding = 3) uniform usampler2DMS ids;
layout(binding = 4, input_attachment_index = 0) uniform subpassInput behind;
layout(location = 0) in vec4 uv;
layout(location = 1) flat in int choice;
layout(location = 0) out vec4 color;
vec4 look(texture2D picture, inout float bias) { return texture(sampler2D(picture, nearest), uv.xy, bias++); }
void main() {
    float bias = 0.0;
    color = look(pictures[0], bias) * look(pictures[1], bias);
    switch (choice) {
        case 0: demote;
        case 1: color += textureGather(shadows, uv.xyz, uv.w); break;
        default: color += textureLod(sampler2D(pictures[nonuniformEXT(choice)], nearest), uv.zw, bias);
    }
    if (color.a < 0.0 && texelFetch(ids, textureSize(ids) / 2, gl_SampleID).x == 0u) discard;
    color += subpassLoad(behind) + interpolateAtOffset(uv, fwidthFine(uv.xy));
}
// Has: NonUniform OpDemoteToHelperInvocation OpImageDrefGather OpSwitch OpKill InputAttachment InterpolateAtOffset
