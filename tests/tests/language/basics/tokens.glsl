//// frag: A missing semicolon.
#version 330
void main() { int a = 1 }
//                    ^ syntax

//// frag: Every error is found, and none follows from another.
#version 330
void main() {
    float a = missing * 2.0 + 1.0;
//            ^^^^^^^ undeclared_name
    bool b = a;
//           ^ type_mismatch
}

//// frag: An octal number with an eight.
#version 330
void main() { int a = 08; }
//                    ^^ bad_number

//// frag: A number past 32 bits.
#version 330
void main() { int a = 4294967296; }
//                    ^^^^^^^^^^ bad_number

//// frag: A suffix before it came.
#version 100
void main() { mediump float a = 1.0f; }
//                              ^^^^ unavailable
//! Mesa only warns of it.

//// frag: A reserved word.
#version 330
void main() { int goto; }
//                ^^^^ reserved_name

//// frag: A name of the language's.
#version 330
void main() { int gl_mine; }
//                ^^^^^^^ reserved_name

//// frag: A word that is not reserved yet.
#version 120
void main() { float uint = 1.0, sample = 2.0; gl_FragColor = vec4(uint, sample, 0, 1); }

//// frag no-driver: Operators nested past the limit.
#version 330
#define A - - - - - - - - - - - - - - - - - - - -
#define B A A A A A A A A A A A A A A A A
#define C(x) B B B B B B B B B B B B B B B B x
int a = C(1) + 1;
//      ^^^^ too_deep
