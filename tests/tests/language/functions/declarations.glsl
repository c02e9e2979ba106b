//// frag webgl: ES 1.00 allows one prototype, wherever it stands.
void paint();
void paint() {}
void paint();
//   ^^^^^ redeclared
void main() {}

//// vert: The names in a prototype may repeat.
#version 330
float blend(float x, float x);
void main() {}

//// vert: A local prototype ends with its scope.
#version 110
void first() { void helper(); }
void second() { helper(); }
//              ^^^^^^ undeclared_name

//// vert: A plain member beside a sampler can be written in a parameter.
#version 330
struct Layer { sampler2D image; float weight; };
void dim(Layer layers[2]) { layers[0].weight = 0.5; }

//// vert: A built-in struct has a constructor, and `length` takes `void`.
#version 330
uniform float depths[2];
void main() { gl_Position = vec4(gl_DepthRangeParameters(0.0, 1.0, 1.0).far, depths.length(void), 0, 1); }

//// tesc: An operand that may not run, or may run again, is control flow to a barrier.
#version 400
layout(vertices = 3) out;
uniform bool waits;
void main() {
    waits ? barrier() : barrier();
//          ^^^^^^^^^ misplaced
//                      ^^^^^^^^^ misplaced
    waits && (barrier(), true);
//            ^^^^^^^^^ misplaced
    for (int i = 0; i < 2; barrier()) i++;
//                         ^^^^^^^^^ misplaced
    while (barrier(), waits) {}
//         ^^^^^^^^^ misplaced
    do {} while (barrier(), waits);
//               ^^^^^^^^^ misplaced
}

//// frag no-driver: A critical section must end.
#version 450
#extension GL_ARB_fragment_shader_interlock : require
void main() { beginInvocationInterlockARB(); }
//            ^^^^^^^^^^^^^^^^^^^^^^^^^^^^^ bad_argument
