//// vert: Pasting, nesting and continued lines.
#version 420
#define JOIN(a, b) a##b
#define TWICE(x) ((x) + \
    (x))
void main() { float JOIN(my, Value) = TWICE(TWICE(1.0)); gl_Position = vec4(myValue); }

//// frag: A reserved name.
#version 330
#define GL_MINE 1
//      ^^^^^^^ reserved_macro
void main() {}

//// frag: Another definition.
#version 330
#define A 1
#define A 2
//      ^ macro_redefined
void main() {}

//// frag: The same definition.
#version 330
#define A (1 + 2)
#define A (1  +  2)
void main() {}

//// frag: Too few arguments.
#version 330
#define ADD(a, b) a + b
void main() { int c = ADD(1); }
//                    ^^^ macro_arguments

//// frag: A paste that makes no token.
#version 330
#define JOIN(a, b) a##b
void main() { int c = 1 JOIN(+, -) 2; }
//                           ^ bad_paste

//// frag define=1st no-driver: A define of the options that is no name.
#version 330
void main() {}
//? bad_option

//// frag opt=none no-driver: A continued line that is kept as written.
#version 120
#define ONE \
    1.0
//? early_continuation
void main() { gl_FragColor = vec4(ONE); }

//// vert no-driver define=LAMPS=MAX_LAMPS: The value of a define is no Rust constant.
#if LAMPS > 2
//  ^^^^^ bad_condition
#endif
void main() {}

//// vert no-driver define=FOG=false: A define that is false is still defined.
#ifdef FOG
//     ^^^ always_defined
#endif
void main() {}

//// vert no-driver: The target has no macro of this name.
#ifdef GLASSWING_WEBGL
//     ^^^^^^^^^^^^^^^ never_defined
#endif
void main() {}

//// vert no-driver define=FOG: A define that nothing mentions is likely misspelt.
#ifdef FOGGY
#endif
void main() {}
//? unused_option

//// vert no-driver define=FOG: One in a skipped branch has its use.
#if 0
#ifdef FOG
#endif
#endif
void main() {}

//// vert no-driver target=300es: `GL_ES` does not follow the target.
#version 330
#ifdef GL_ES
//     ^^^^^ source_macro
#endif
void main() {}
