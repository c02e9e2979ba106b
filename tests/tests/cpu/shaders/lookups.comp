#version 450
layout(local_size_x = 1) in;

layout(binding = 0) uniform sampler2D flat_map;
layout(binding = 1) uniform sampler2DArray layers;
layout(binding = 2) uniform sampler3D volume;
layout(binding = 3) uniform samplerCube sky;
layout(binding = 4) uniform sampler2DShadow shadow;
layout(binding = 5) uniform sampler1DArray ramps;

struct Case { vec4 at, results[19]; };
layout(std430, binding = 0) buffer Cases { Case cases[]; };

vec4 look(sampler2D map, vec2 at) { return texture(map, at); }

void compute(uint index) {
    vec4 at = cases[index].at;
    cases[index].results = vec4[](
        look(flat_map, at.xy),
        textureLod(flat_map, at.xy, at.z * 2.0),
        textureGrad(flat_map, at.xy, vec2(0.5, 0), vec2(0, 0.25)),
        textureOffset(flat_map, at.xy, ivec2(-1, 2)),
        textureProj(flat_map, vec3(at.xy, 2)),
        textureProjLod(flat_map, vec4(at.xyz, 0.5), 1.0),
        texelFetchOffset(flat_map, ivec2(abs(at.xy)), 0, ivec2(1, 2)),
        textureGather(flat_map, at.xy, 2),
        textureGatherOffsets(flat_map, at.xy, ivec2[](ivec2(0), ivec2(1, 2), ivec2(-2, 0), ivec2(3, 1))),
        vec4(textureSize(flat_map, 1), textureQueryLevels(flat_map), 0),
        texture(layers, vec3(at.xy, at.z * 4.0)),
        vec4(textureSize(layers, 0), 0),
        texture(volume, at.xyz),
        texture(sky, at.xyz),
        textureLod(sky, at.xyz, 1.0),
        vec4(texture(shadow, vec3(at.xy, fract(at.z))), textureProj(shadow, vec4(at.xy, fract(at.z) * 2.0, 2)), 0, 0),
        textureGather(shadow, at.xy, fract(at.z)),
        texture(ramps, vec2(at.x, at.y * 3.0)),
        texelFetch(volume, ivec3(abs(at.xyz) * 2.0), 0));
}

void main() { compute(gl_GlobalInvocationID.x); }
