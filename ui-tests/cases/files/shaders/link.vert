#version 330
uniform float time;
void main() { gl_Position = vec4(time); }
