#version 330
uniform int time;
in vec2 uv;
out vec2 color;
void main() { color = uv * time; }
