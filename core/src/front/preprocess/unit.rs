//! What the preprocessor gives the later steps.

use crate::language::{Define, Directive, ExtensionSet, Language};
use crate::source::{Name, Span};

/// A device configuration: macros that the device decides, each with whether it is taken to be defined.
pub type DeviceMacros = Vec<(Name, bool)>;

/// A preprocessed unit, ready for the parser.
pub struct Unit {
    /// Its language at the first token.
    pub language: Language,
    /// Its tokens, through the final `End`.
    pub tokens: Span,
    /// For each `#extension` in the middle of the unit: the next token's index, and the extensions from there on.
    pub extension_changes: Vec<(u32, ExtensionSet)>,
    /// Whether it turns off `GL_ARB_texture_rectangle`, the one extension that drivers have on from the start.
    pub disables_rectangles: bool,
    /// The `#extension` and `#pragma` lines that the output keeps.
    pub directives: Vec<Directive>,
    /// The macros that stand for a number at its end, in order of definition. Gathered only for a module.
    pub defines: Vec<Define>,
    /// The part of the device configuration that its tokens depend on, in the order of first use.
    pub assumptions: DeviceMacros,
    /// The indices of the variants whose macros it mentions. Its tokens depend on no others.
    pub variants: Vec<usize>,
    /// Whether it mentions each of the options' defines.
    pub uses_define: Vec<bool>,
    /// Whether it has no `#version` line.
    pub takes_version: bool,
    /// Whether its tokens or its version depend on the target.
    pub asks_target: bool,
    /// Its text as written, with includes, version and defines put in. Made only for [`Opt::None`](crate::Opt::None).
    pub listing: Option<String>,
}

impl Unit {
    /// A unit whose tokens will start at `first`.
    pub(super) fn new(language: Language, first: u32) -> Unit {
        Unit {
            language,
            tokens: Span::at(first),
            extension_changes: Vec::new(),
            disables_rectangles: false,
            directives: Vec::new(),
            defines: Vec::new(),
            assumptions: Vec::new(),
            variants: Vec::new(),
            uses_define: Vec::new(),
            takes_version: false,
            asks_target: false,
            listing: None,
        }
    }
}
