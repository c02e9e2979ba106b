#version 450
layout(binding = 0) readonly buffer Input { int given; };
layout(binding = 1) buffer Results { int seen; };
void main() { seen = given + 1; }
