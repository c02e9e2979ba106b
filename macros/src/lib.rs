//! The procedural macros of Glasswing.

#![forbid(unsafe_code)]
