//! Runs the examples of the README and the manual as doctests.

macro_rules! pages {
    ($($name:ident $path:literal)*) => {$(
        #[doc = include_str!(concat!("../../", $path))]
        mod $name {}
    )*};
}

pages! {
    readme "README.md"
    command "docs/command.md"
    cpu "docs/cpu.md"
    errors "docs/errors.md"
    getting_started "docs/getting-started.md"
    opengl "docs/opengl.md"
    programs "docs/programs.md"
    reflection "docs/reflection.md"
    targets "docs/targets.md"
    types "docs/types.md"
    vulkan "docs/vulkan.md"
}

#[cfg(feature = "wgpu")]
pages! { wgpu "docs/wgpu.md" }
