#version 450

// The [brackets], <tags>, *stars*, viewProj and https://example.com in a comment are text.
// So is a fence:
// ```
// this is no Rust
// ```
//
//     nor is this
// - a list
// that goes on
#define LARGE 123456789
const float PI = 3.14159265358979;
const double TINY = 1e-300lf;

// A `Light`, with a stray ` tick.
struct Light { vec3 light_at; vec3 light_color; bool light_a, light_b, light_c, light_d; };
struct Empty { sampler2D only; };

in vec3 position; // In metres.
in dvec2 offset;

uniform Camera { mat4 viewProj; Light lights[2]; };
buffer Particles { vec4 particles[]; };
uniform float _gain = 0.1234567;
uniform Empty empty;
layout(binding = 0) uniform atomic_uint counter;

// A function, with a [bracket] and an unclosed ` tick.
Light moveLight(Light light, inout vec3 by, out float _gone, int at) {
    by += particles[at].xyz * _gain;
    particles[0] = viewProj[at];
    return light;
}

float square(float x) { return x * x; }
void nothing() {}

void main() {
#if defined(SHADOWS) && QUALITY > 1 && MODE == FINE
    gl_Position = vec4(1);
#endif
}
