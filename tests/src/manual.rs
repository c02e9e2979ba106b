//! Runs the examples of the README and the manual as doctests. Those for wgpu are run by `examples/wgpu`.

macro_rules! pages {
    ($($name:ident $path:literal)*) => {$(
        #[doc = include_str!(concat!("../../", $path))]
        mod $name {}
    )*};
}

pages! {
    readme "README.md"
    command "docs/command.md"
    errors "docs/errors.md"
    getting_started "docs/getting-started.md"
    opengl "docs/opengl.md"
    reflection "docs/reflection.md"
    targets "docs/targets.md"
    types "docs/types.md"
}
