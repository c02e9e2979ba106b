#version 450

#define MAX_LIGHTS 8
#define VERTEX 1
#define LOWEST -2147483648

struct Ray { vec2 origin; bool hit; };
struct Shader { float x; };

const float goldenRatio = 1.618;
const Ray rays[1] = Ray[](Ray(vec2(1, -2), true));

in vec2 fn;

uniform float viewProj, view_proj, MVPMatrix, _MainTex, type, self, tex2D, _1;
uniform struct { float x; } anonymous;
uniform Shader shaded;

uniform Vertex { float a; };
uniform Option { float b; };
uniform Default { float c; };
uniform Self { float d; };

void main() {}
