//// frag webgl: A macro that produces `defined`.
#define HAS_FOG defined(FOG)
#if HAS_FOG
//  ^^^^^^^ bad_condition
#endif
void main() {}

//// frag webgl: A late `#extension` holds for the code above it.
precision mediump float;
float slope(float x) { return dFdx(x); }
#extension GL_OES_standard_derivatives : enable
void main() {}
//! Chromium turns an extension on only from its line.
