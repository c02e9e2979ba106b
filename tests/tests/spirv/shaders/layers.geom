#version 450
layout(triangles, invocations = 6) in;
layout(triangle_strip, max_vertices = 3) out;
void main() {
    int corner = 0;
    do {
        gl_Layer = gl_InvocationID;
        gl_Position = gl_in[corner].gl_Position;
        EmitVertex();
    } while (++corner < 3);
    EndPrimitive();
}
// Has: Invocations OpEmitVertex OpEndPrimitive Layer
