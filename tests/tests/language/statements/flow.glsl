//// frag: A label twice.
#version 330
void main() { switch (1) { case 1: case 1: break; } }
//                                      ^ bad_switch

//// frag: A break outside a loop.
#version 330
void main() { break; }
//            ^^^^^ misplaced

//// vert: Discard in a vertex shader.
#version 330
void main() { discard; }
//            ^^^^^^^ misplaced

//// frag: A condition that is no boolean.
#version 330
void main() { if (1) {} }
//                ^ type_mismatch

//// frag: A condition that declares.
#version 330
void main() { int i = 0; while (bool more = i < 2) i++; }

//// frag vulkan: An attribute that is not known.
#version 450
#extension GL_EXT_control_flow_attributes : require
void main() { [[hurry]] for (int i = 0; i < 2; i++) {} }
//              ^^^^^ ignored_attribute

//// frag vulkan: An attribute stands on a branch or a loop.
#version 450
#extension GL_EXT_control_flow_attributes : require
void main() { [[unroll]] return; }
//                       ^^^^^^ syntax

//// frag vulkan: The attributes of functions have an extension of their own, and are not for variables.
#version 450
#extension GL_EXT_subgroup_uniform_control_flow : require
void main() { [[unroll]] for (;;) {} }
//            ^^^^^^^^ unavailable
[[subgroup_uniform_control_flow]] float scale;
//                                           ^ syntax
