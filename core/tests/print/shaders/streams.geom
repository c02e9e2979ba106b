#version 440
layout(triangles, invocations = 2) in;
layout(points, max_vertices = 6) out;
layout(xfb_buffer = 1, xfb_stride = 32) out;

in gl_PerVertex { vec4 gl_Position; } gl_in[];
out gl_PerVertex { vec4 gl_Position; float gl_ClipDistance[1]; };
in Corner { flat int id; noperspective vec2 uv; } corners[3];
layout(stream = 1, xfb_offset = 16) out vec2 captured;

void main() {
    int corner = 0;
    while (corner < gl_in.length()) {
        gl_Position = gl_in[corner].gl_Position;
        gl_ClipDistance[0] = float(corners[corner].id);
        captured = corners[corner].uv;
        EmitStreamVertex(1);
        corner++;
    }
}
