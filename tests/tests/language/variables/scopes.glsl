//// frag: A misspelt name.
#version 330
uniform float brightness;
void main() { float a = brigthness; }
//                      ^^^^^^^^^^ undeclared_name

//// frag: A function as a variable.
#version 330
float one() { return 1.0; }
void main() { float a = one; }
//                      ^^^ misused_name

//// frag: A name twice in one scope.
#version 330
void main() { int a; float a; }
//                         ^ redeclared

//// frag: A parameter shares the scope of the body.
#version 300 es
void f(int a) { int a; }
//                  ^ redeclared
void main() {}

//// frag: In ES 1.00 it does not.
#version 100
void f(int a) { int a; }
//! Mesa gives the two one scope.
void main() {}

//// frag: An initializer sees the outer name.
#version 330
void main() { int a = 1; { int a = a + 1; } }

//// frag: ES lets no built-in be declared.
#version 300 es
int sin(int a) { return a; }
//  ^^^ redeclared
void main() {}

//// vert: The body of a loop is in the scope of its counter, in GLSL 1.10 too.
#version 110
void main() { for (int i = 0; i < 2; i++) { int i; } }
//                                              ^ redeclared
