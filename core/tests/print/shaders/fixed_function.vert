#version 120
invariant gl_Position;
attribute vec2 offset;
uniform float weights[3] = float[3](0.25, 0.5, 0.25);
varying vec4 gl_TexCoord[2];
centroid varying float fade;

void main() {
    gl_TexCoord[1] = gl_TextureMatrix[1] * gl_MultiTexCoord0;
    gl_FrontColor = gl_Color * gl_LightSource[0].diffuse;
    fade = weights[int(offset.x)];
    gl_Position = gl_ModelViewProjectionMatrix * (gl_Vertex + vec4(offset, 0.0, 0.0));
}
