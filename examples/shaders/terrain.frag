#version 330 core
#include "terrain.glsl"

const float RADIUS = 0.3;
const vec3 SUN = normalize(vec3(0.7, 0.6, 0.3));
const vec3 SKY = vec3(0.55, 0.7, 0.9);

uniform vec3 ball;
in vec2 screen;
out vec4 color;

// How far a ray goes before it meets the ball.
float to_ball(vec3 from, vec3 ray) {
    float along = dot(ball - from, ray);
    float inside = RADIUS * RADIUS + along * along - dot(ball - from, ball - from);
    return inside > 0.0 && along > 0.0 ? along - sqrt(inside) : 1e9;
}

void main() {
    vec3 eye = ball + vec3(0.0, 2.0, 4.0), ray = normalize(vec3(0.0, -2.0, -4.0) + 2.0 * vec3(screen.x, screen.y * vec2(0.89, -0.45)));
    float ground = 0.0;
    for (int turn = 0; turn < 100 && ground < 40.0; turn++) {
        vec3 at = eye + ground * ray;
        ground += 0.6 * (at.y - height(at.xz));
    }
    float nearest = min(ground, to_ball(eye, ray));
    vec3 at = eye + nearest * ray;
    bool is_ball = nearest < ground;
    vec3 facing = is_ball ? (at - ball) / RADIUS : normal(at.xz);
    float light = 0.25 + max(dot(facing, SUN), 0.0) * float(is_ball || to_ball(at, SUN) > 1e8);
    vec3 paint = is_ball ? vec3(0.9, 0.15, 0.1) : mix(vec3(0.2, 0.5, 0.2), vec3(0.7, 0.65, 0.45), at.y / relief);
    color = vec4(mix(paint * light, SKY, smoothstep(6.0, 30.0, nearest)), 1.0);
}
