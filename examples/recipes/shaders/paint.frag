#version 100
precision highp float;
uniform bool is_lit;
uniform sampler2D picture;
uniform vec2 tints[2];
uniform float gain;
varying mediump float level;

void main() {
    float green = is_lit ? tints[1].y : tints[0].x;
    gl_FragColor = vec4(texture2D(picture, vec2(0.5)).r, green, gain * level, 1.0);
}
