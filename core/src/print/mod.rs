//! The GLSL printer.
