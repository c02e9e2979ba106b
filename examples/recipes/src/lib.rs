//! Glue between any module and a library that takes names and types at run time. Copy the files that you need.
//!
//! The programs in `src/bin` use it. Each draws one colour, and prints it.

pub mod for_glium;
pub mod for_macroquad;
pub mod for_miniquad;
