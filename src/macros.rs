//! The two macros. They are wrappers, so that `$crate` can tell the generated code what this crate is called.

/// Compiles GLSL that is written in the call, as bare tokens in braces or as a string.
///
/// With a `mod` header, the stages are linked and the result is a typed module:
///
/// ```
/// glasswing::shader! {
///     pub mod triangle,
///     vertex = {
///         #version 330 core
///         in vec2 position;
///         void main() { gl_Position = vec4(position, 0.0, 1.0); }
///     },
///     fragment = r#"
///         #version 330 core
///         uniform vec4 tint;
///         out vec4 color;
///         void main() { color = tint; }
///     "#,
/// }
///
/// let corner = triangle::Vertex { position: [0.0, 0.5] };
/// let uniforms = triangle::Uniforms { tint: [1.0, 0.5, 0.0, 1.0] };
/// assert!(triangle::VERTEX.starts_with("#version 330"));
/// ```
///
/// Without one, it is an expression for the code of one stage:
///
/// ```
/// const RED: &str = glasswing::shader! {
///     fragment = { void main() { gl_FragColor = vec4(1.0, 0.0, 0.0, 1.0); } },
///     version = "100",
/// };
/// ```
///
/// Rust's lexer reads bare tokens first. It refuses `##`, a backslash at the end of a line, `/*` inside a comment and
/// a lone apostrophe, so a shader with one of those goes in a string.
///
/// The options are those of [`include_shader!`](crate::include_shader).
#[macro_export]
macro_rules! shader {
    ($($arguments:tt)*) => {
        $crate::__macros::shader! { $crate [] ($($arguments)*) }
    };
}

/// Compiles GLSL from files. Editing one of them, or a file that it includes, rebuilds the crate.
///
/// The arguments are an optional `mod` header, then sources, then options. Without a header the call is an expression:
/// a `&'static str` of GLSL or WGSL, or a `&'static [u32]` for SPIR-V. With one, the stages are linked into a typed module.
///
/// ```text
/// const BLUR: &str = include_shader!("blur.frag");
///
/// include_shader! {
///     /// Attributes and doc comments go to the module.
///     pub mod mesh,
///     "shaders/mesh.vert",
///     "shaders/mesh.frag",
///     defines = { MAX_LIGHTS = 8 },
/// }
/// ```
///
#[doc = include_str!("../docs/options.md")]
#[macro_export]
macro_rules! include_shader {
    ($($arguments:tt)*) => {
        $crate::__macros::include_shader! { $crate [] ($($arguments)*) }
    };
}
