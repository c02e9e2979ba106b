#version 100

#ifdef GL_FRAGMENT_PRECISION_HIGH
precision highp float;
#else
precision mediump float;
#endif

const int RADIUS = 4;

uniform sampler2D image;
uniform vec2 direction;
uniform float sigma;
varying vec2 uv;

float weight(float offset) {
    return exp(-0.5 * offset * offset / (sigma * sigma));
}

void main() {
    vec4 sum = vec4(0.0);
    float total = 0.0;
    for (int tap = -RADIUS; tap <= RADIUS; tap++) {
        float share = weight(float(tap));
        sum += share * texture2D(image, uv + float(tap) * direction);
        total += share;
    }
    gl_FragColor = sum / total;
}
