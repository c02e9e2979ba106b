#version 330
in vec2 position;
uniform float gain = 0.5;
out float level;
out vec2 unread;
void main() {
    level = gain;
    unread = sin(position);
    gl_Position = vec4(position, 0, 1);
}
