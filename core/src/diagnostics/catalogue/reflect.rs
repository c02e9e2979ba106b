//! What cannot be reflected, or given a Rust type.

codes! {}
