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
/// A path starts from the file that it is written in, and may use `concat!` and `env!`. The stage comes from the file's
/// name, from `#pragma shader_stage(...)`, or from a key: `vertex`, `tess_control`, `tess_evaluation`, `geometry`,
/// `fragment`, `compute`, `task`, `mesh`, `ray_generation`, `miss`, `closest_hit`, `any_hit`, `intersection` or
/// `callable`. A key takes one source, or a list of sources that are joined in order. A ray tracing stage may have
/// several shaders, each named by its file or as in `miss(shadow) = ...`.
///
/// | Option | Meaning | Default |
/// |---|---|---|
/// | `programs = { lit = { "lit.vert", "lit.frag" } }` | Several programs that share their types, locations and bindings. Each may have options of its own. | |
/// | `header = "common.glsl"` | A file with no stage, for its types and constants. | |
/// | `api = gl`, `webgl` or `vulkan` | Whose rules the source is held to. | `gl`; `vulkan` with `spirv` or `wgpu` |
/// | `version = "330 core"` | For a source with no `#version` line. A list compiles it as each, in the place of `target`. | the API's own |
/// | `defines = { A, B = 2 }` | Macros for the preprocessor. Each may carry `#[cfg(...)]`. | |
/// | `include_dirs = ["lib"]` | Where `#include` also looks. | |
/// | `opt = none`, `simple` or `full` | How far the code is optimized. | `full` |
/// | `minify = false` | Prints readable code, under the author's names. | `true` |
/// | `interface = private` | Shortens the interface's names and removes unread varyings. | `public` |
/// | `target = ["330", webgl2]` | What to embed: GLSL versions, `webgl1`, `webgl2`, `spirv`, `wgpu`. | the source's version |
/// | `coordinates = gl`, `wgpu` or `vulkan` | Whose coordinates the source assumes, to convert them for other targets. | none converted |
/// | `vulkan_version = "1.1"` | The highest Vulkan version that SPIR-V may need. | any |
/// | `variants = { SHADOWS, QUALITY = [1, 2] }` | Checks and embeds every combination. | |
/// | `only = "SHADOWS \|\| QUALITY == 1"` | The wanted combinations: a condition, or a list such as `[{}, { SHADOWS }]`. | all |
/// | `extensions = { GL_EXT_frag_depth = false }` | What the device is known to have or lack. | left to the device |
/// | `limits = { webgl1, gl_MaxVertexAttribs = 16 }` | The device's limits. | left to the device |
/// | `types = arrays`, `glam`, `mint` or `nalgebra` | Rust's vectors and matrices. | `arrays` |
/// | `structs = { Light = scene::Light }` | An existing Rust type for a GLSL struct or block. | |
/// | `functions = [height, normal]` | The shader's functions to call from Rust, with the feature `cpu`. | |
/// | `derive = [serde::Serialize]` | More derives for the structs. `{ Light = [Hash] }` gives them to one. | |
/// | `attributes = { color = { format = unorm8x4 } }` | Also `location = 2`, `per_instance` and `skip`. | as declared |
/// | `bindings = { Object = dynamic_offset }` | For wgpu's and ash's layouts. Also `unfilterable` and `{ count = 16 }`. | |
/// | `hit_groups = { ball = { closest_hit = matte, intersection = sphere } }` | Which hit shaders go together. | those of one name |
/// | `reserved_locations = [0, 1]` | Attribute locations that are never assigned. | |
/// | `allow = [...]`, `warn = [...]`, `deny = [...]` | Warnings to leave out, to add to the default ones, or to make errors. | |
#[macro_export]
macro_rules! include_shader {
    ($($arguments:tt)*) => {
        $crate::__macros::include_shader! { $crate [] ($($arguments)*) }
    };
}
