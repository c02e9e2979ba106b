//! A module with every kind of item, in a crate that has no `std`, no `unsafe` and no warning of any kind.
//!
//! The test is that this builds, and passes `cargo clippy` and `cargo doc`.

#![no_std]
#![forbid(unsafe_code)]
#![deny(warnings, missing_docs, unused, unused_qualifications, clippy::pedantic, rustdoc::all)]

shaders::include_shader! {
    pub mod public,
    "all.vert",
    variants = { SHADOWS, QUALITY = [1, 2], MODE = [FAST, FINE] },
    target = ["450", "460"],
    allow = [unused_uniform],
    attributes = { offset = per_instance },
    functions = [moveLight, square, nothing],
}

shaders::include_shader! {
    mod unused,
    "all.vert",
    structs = { Light = public::Light, Camera = public::Camera },
    functions = [moveLight],
    allow = [unused_uniform],
}

shaders::include_shader! {
    pub mod several,
    header = "all.vert",
    programs = {
        plain = { "all.vert" },
        shadowed = { "all.vert", variants = { SHADOWS, QUALITY = [-1, 2], MODE = [FAST, FINE] }, only = "SHADOWS || QUALITY < 0" },
    },
}
