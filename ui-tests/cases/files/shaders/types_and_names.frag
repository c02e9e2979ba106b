#version 330
#define GREY(x) vec3(x, x, x)
uniform float level;
out vec4 color;
void main() {
    color = GREY(level);
    color.a = levle;
}
