//! The arguments of a call, once they are parsed.

use super::diagnostic::Diagnostic;
use glasswing_core::{Options, Stage};
use proc_macro2::{Group, Ident, Span, TokenStream};

use super::string_expr::StringExpr;
use super::syntax::TokenRun;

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
    /// The stages, or the one unit of the `header` option.
    pub units: Vec<Unit>,
    /// The entries of the `programs` option. Each has a header, and the options of this call under its own.
    pub programs: Vec<Call>,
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
    /// The entries of an `only` list, which are looked up once all variants are known.
    pub(super) wanted: Option<Vec<Combination>>,
    /// The entries of `programs`, which are read once all other options are known.
    pub(super) unread_programs: Vec<TokenRun>,
}

/// The variants that an entry of `only` names, each with its value if it has one.
pub(super) type Combination = Vec<(Ident, Option<String>)>;

impl Call {
    /// What is compiled: the call's own units if it has any, and then its programs.
    pub fn parts(&self) -> impl Iterator<Item = &Call> {
        (!self.units.is_empty()).then_some(self).into_iter().chain(&self.programs)
    }

    /// Whether the call has this key.
    pub fn states(&self, key: &str) -> bool {
        self.keys.iter().any(|own| own == key)
    }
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
#[derive(Clone)]
pub(crate) struct Define {
    pub name: Ident,
    pub value: String,
    /// The predicates of its `#[cfg]` attributes.
    pub conditions: Vec<TokenStream>,
}

impl Define {
    /// The `cfg` predicate under which it is defined, unless it always is.
    pub fn condition(&self) -> Option<TokenStream> {
        let conditions = &self.conditions;
        (!conditions.is_empty()).then(|| quote::quote!(all(#(#conditions),*)))
    }
}

/// The options that shape the generated Rust, of which the compiler knows nothing.
#[derive(Clone, Default)]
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
#[derive(Clone)]
pub(crate) struct SharedStruct {
    pub name: Ident,
    pub path: TokenStream,
    /// Whether `impl` stands ahead of the path.
    pub has_impl: bool,
}

/// A derive macro for the generated structs.
#[derive(Clone)]
pub(crate) struct Derive {
    pub path: TokenStream,
    /// The one struct that it is for, if it is not for all.
    pub only: Option<Ident>,
}

/// How one vertex attribute is stored.
#[derive(Clone)]
pub(crate) struct AttributeOptions {
    pub name: Ident,
    pub format: Option<Ident>,
    pub per_instance: bool,
    pub skip: bool,
}

/// What a layout says of one resource, which the shader cannot.
#[derive(Clone)]
pub(crate) struct BindingOptions {
    pub name: Ident,
    pub dynamic_offset: bool,
    pub unfilterable: bool,
    pub count: Option<u32>,
}

/// The stages that a hit group is made of.
pub(crate) const HIT_STAGES: [Stage; 3] = [Stage::ClosestHit, Stage::AnyHit, Stage::Intersection];

/// An entry of the `hit_groups` option.
#[derive(Clone)]
pub(crate) struct HitGroup {
    pub name: Ident,
    /// The name of its shader for each stage that it has.
    pub shaders: Vec<(Stage, Ident)>,
}
