//// frag: A stray character.
#version 330
void main() { int a = 1 @ 2; }
//                      ^ stray_character

//// frag: A comment that never ends.
#version 330
void main() {} /* the rest
//             ^^ unclosed_comment

//// frag: An unknown directive.
#version 330
#defin A 1
//^^^^ unknown_directive
void main() {}

//// frag: Unknown directives are skipped with their branch.
#version 330
#if 0
#defin A 1
#endif
void main() {}

//// frag: A define without a name.
#version 330
#define 1 A
//      ^ malformed_directive
void main() {}

//// frag: The version comes first.
float a;
#version 330
//^^^^^^ misplaced_directive
void main() {}

//// frag: An extension comes ahead of declarations.
#version 300 es
precision highp float;
#extension GL_EXT_shader_io_blocks : enable
//         ^^^^^^^^^^^^^^^^^^^^^^^ misplaced_directive
void main() {}

//// frag: An error line.
#version 330
#if __VERSION__ > 300
#error too new
//^^^^^^^^^^^^ error_directive
#endif
void main() {}

//// frag: An if without its end.
#version 330
#ifdef A
//^^^^ unbalanced_conditional
void main() {}

//// frag: Division by zero in a condition.
#version 330
#if 1 / 0
//    ^ bad_condition
#endif
void main() {}

//// frag: An unknown name in a condition of ES.
#version 300 es
#if UNKNOWN
//  ^^^^^^^ bad_condition
#endif
void main() {}

//// frag: A lazy operand is not evaluated.
#version 300 es
#if 1 || UNKNOWN
void main() {}
#endif

//// frag: There is no such version.
#version 350
//       ^^^ bad_version
void main() {}

//// frag no-driver: A stage that does not exist.
#version 330
#pragma shader_stage(pixel)
//                   ^^^^^ unknown_stage
void main() {}

//// frag no-driver: A type past the limit stops the compile on any side of a device macro.
#version 330
#ifndef GL_ARB_gpu_shader5
float big[200000000];
//       ^^^^^^^^^^^ too_large
#endif
void main() {}

//// frag: A line number is no unknown name.
#version 330
#line START
//    ^^^^^ bad_condition

//// frag: A version is not written in octal.
#version 0330
//       ^^^^ malformed_directive

//// frag: Desktop GLSL lets a shader take back a predefined macro with two underscores.
#version 330
#undef __FILE__
void main() {}

//// frag: Rectangle textures can be turned off.
#extension GL_ARB_texture_rectangle : disable
uniform sampler2DRect image;
//      ^^^^^^^^^^^^^ unavailable
