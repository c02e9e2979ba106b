#version 100
attribute vec2 position;
attribute float shade;
varying mediump float level;

void main() {
    level = shade;
    gl_Position = vec4(position, 0.0, 1.0);
}
