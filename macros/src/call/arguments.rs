//! The arguments of a call, once they are parsed.

use super::diagnostic::Diagnostic;
use glasswing_core::{Options, Stage};
use proc_macro2::{Group, Ident, Span, TokenStream};

use super::string_expr::StringExpr;

/// Which macro was called.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum MacroKind {
    /// `shader!`, whose sources are text.
    Inline,
    /// `include_shader!`, whose sources are paths.
    Files,
}

/// `#[attributes] pub mod name`.
pub(crate) struct Header {
    pub attributes: TokenStream,
    pub visibility: TokenStream,
    pub name: Ident,
}

/// A translation unit: one or more sources that are joined in order.
pub(crate) struct Unit {
    pub stage: Option<Stage>,
    /// What the call names a ray tracing shader, as in `miss(shadow) = ...`.
    pub name: Option<Ident>,
    pub sources: Vec<SourceArg>,
}

/// One source, as the call gives it.
pub(crate) enum SourceArg {
    /// The path of a file.
    Path(StringExpr),
    /// GLSL in a string.
    String(StringExpr),
    /// GLSL as bare tokens, in braces.
    Tokens(Group),
}

/// All that a call says. It can be compiled only if `errors` is empty.
#[derive(Default)]
pub(crate) struct Call {
    pub header: Option<Header>,
    pub units: Vec<Unit>,
    /// The compiler's options, less the defines.
    pub options: Options,
    pub defines: Vec<Define>,
    pub include_dirs: Vec<StringExpr>,
    pub rust: RustOptions,
    /// The variables that `env!` has read.
    pub environment: Vec<String>,
    pub errors: Vec<Diagnostic>,
    /// The keys seen so far.
    pub(super) keys: Vec<Ident>,
}

impl SourceArg {
    /// Where the call names or holds this source.
    pub fn span(&self) -> Span {
        match self {
            SourceArg::Path(text) | SourceArg::String(text) => text.span,
            SourceArg::Tokens(group) => group.span_open(),
        }
    }
}

/// A macro for the preprocessor.
pub(crate) struct Define {
    pub name: Ident,
    pub value: String,
    /// The predicates of its `#[cfg]` attributes.
    pub conditions: Vec<TokenStream>,
}

/// The options that shape the generated Rust, of which the compiler knows nothing.
#[derive(Default)]
pub(crate) struct RustOptions {
    /// The `types` option.
    pub library: MathLibrary,
    pub structs: Vec<SharedStruct>,
    pub derives: Vec<Derive>,
    pub attributes: Vec<AttributeOptions>,
    pub bindings: Vec<BindingOptions>,
    pub hit_groups: Vec<HitGroup>,
}

/// Whose vectors and matrices the generated structs hold.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) enum MathLibrary {
    #[default]
    Arrays,
    Glam,
    Mint,
    Nalgebra,
}

/// An existing Rust type that stands for a GLSL struct or block.
pub(crate) struct SharedStruct {
    pub name: Ident,
    pub path: TokenStream,
    /// Whether `impl` stands ahead of the path.
    pub has_impl: bool,
}

/// A derive macro for the generated structs.
pub(crate) struct Derive {
    pub path: TokenStream,
    /// The one struct that it is for, if it is not for all.
    pub only: Option<Ident>,
}

/// How one vertex attribute is stored.
pub(crate) struct AttributeOptions {
    pub name: Ident,
    pub format: Option<Ident>,
    pub per_instance: bool,
    pub skip: bool,
}

/// What a layout says of one resource, which the shader cannot.
pub(crate) struct BindingOptions {
    pub name: Ident,
    pub dynamic_offset: bool,
    pub unfilterable: bool,
    pub count: Option<u32>,
}

/// The stages that a hit group is made of.
pub(crate) const HIT_STAGES: [Stage; 3] = [Stage::ClosestHit, Stage::AnyHit, Stage::Intersection];

/// An entry of the `hit_groups` option.
pub(crate) struct HitGroup {
    pub name: Ident,
    /// The name of its shader for each stage that it has.
    pub shaders: Vec<(Stage, Ident)>,
}
