#version 460
#extension GL_EXT_shader_explicit_arithmetic_types : require

const int PRIMES[5] = int[](2, 3, 5, 7, 11);
int prime(int at) { return PRIMES[at]; }

struct Stop { vec3 tint; float at; };
const Stop STOPS[2] = Stop[](Stop(vec3(1, 2, 3), 0.25), Stop(vec3(4, 5, 6), 0.75));
vec3 tint(uint at) { return STOPS[at].tint * STOPS[at].at; }

ivec4 wrapping(int x, int y) { return ivec4(x + y, x * y, -x, abs(x)); }
ivec4 undefined_integers(int x, int y) { return ivec4(x / y, x % y, x << y, x >> y); }
ivec2 to_integers(float x) { return ivec2(int(x), uint(x)); }
vec4 undefined_floats(float x) { return vec4(round(x), clamp(x, 1.0, -1.0), pow(-x, 1.0), min(x, sqrt(-x))); }

float unfused(float x, float y, float z) { return x * y + z; }
float in_order(float x, float y) { return x + y - y; }

void leave_unset(bool sets, out vec2 value) { if (sets) value.y = 1.0; }
vec3 unset(bool sets) { float never; vec2 value = vec2(7); leave_unset(sets, value); return vec3(value, never); }

int cases(int x) {
    int sum = 0;
    for (int turn = 0; turn < 2; turn++) {
        switch (x + turn) {
            case 0: int late = 5; sum += 1;
            case 1: case -1: late += 2; sum += 10 * late; break;
            default: sum += 1000;
            case 7: if (turn == 0) continue; sum += 10000; break;
            case 9: return -1;
        }
        sum += 100000;
    }
    return sum;
}

int either(bool first) { if (first) return 1; else return 2; }

int loops(int count) {
    int sum = 0, at = 0;
    do { if (at == 1) continue; sum += at; } while (++at < count);
    while (at-- > 0) { int fresh; fresh += 100; sum += fresh; }
    return sum;
}

int calls = 10;
int next() { return calls++; }
int first = next();
int counted() { return 100 * next() + first; }
int only_counter() { return calls; }

void both(inout int a, inout int b) { a += 1; b += 10; }
ivec3 in_sequence(int at) {
    int values[3] = int[](0, 0, 0);
    values[at++] = at > 0 && next() > 0 ? 5 : 6;
    both(values[at], values[2]);
    return ivec3(values[0], values[1], values[2]);
}

Stop kept;
float spoil() { kept.tint.y = 8.0; return 9.0; }
vec3 swizzles(int lane) {
    kept.tint.zx = vec2(1, 2);
    kept.tint.x = spoil();
    kept.tint.zyx[lane] += 0.5;
    return kept.tint;
}

bool same(vec3 tint) { return STOPS[0] == Stop(tint, 0.25) && PRIMES != int[](1, 2, 3, 4, 5); }

mat3x2 matrices(mat2 a, vec3 b) { return a * outerProduct(vec2(1, 2), b) + mat3x2(mat2(0.5)); }
vec3 row(vec2 a, mat3x2 b) { a *= mat2(2); return a * b; }

uint8_t narrow(uint8_t x, int16_t y) { return x * uint8_t(y >> 1); }
float halves(float x) { return float(float16_t(x) + 1.0hf); }
double third(int64_t x) { return double(x) / 3.0lf; }

vec2 past_the_end(vec2 v) { int i = 2; v[i] = 9.0; return v; }

vec3 moved;
vec3 move() { moved += 1.0; return moved; }
bool is_unchanged() { return moved == move(); }

struct Inner { vec2 at; };
struct Outer { Inner first, second; };
Outer never_set;
float code() { return never_set.second.at.y; }
