#version 430
uniform float lift = 1.0;
uniform Paint { vec4 tint; };
layout(std430) readonly buffer Levels { float level; };
out vec4 color;
void main() { color = tint * level + lift; }
