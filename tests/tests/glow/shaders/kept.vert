#version 430
in vec4 position;
void main() { gl_Position = position; }
