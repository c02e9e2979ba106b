#version 100
// macroquad provides these.
attribute vec3 position;
attribute vec4 color0;
uniform mat4 Model, Projection;
varying mediump float level;

void main() {
    level = color0.a / 255.0;
    gl_Position = Projection * Model * vec4(position, 1.0);
}
