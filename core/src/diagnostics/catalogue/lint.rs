//! Warnings about code that works on one GPU and fails on the next.

codes! {}
