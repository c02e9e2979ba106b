//! A GLSL compiler in a Rust macro.

#![no_std]
