#version 450
layout(vertices = 3) out;
layout(location = 0) patch out float level;
void main() {
    gl_out[gl_InvocationID].gl_Position = gl_in[gl_InvocationID].gl_Position;
    barrier();
    if (gl_InvocationID == 0) gl_TessLevelInner[0] = level = distance(gl_out[1].gl_Position, gl_out[2].gl_Position);
}
// Has: OutputVertices OpControlBarrier Patch
