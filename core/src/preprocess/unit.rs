//! What the preprocessor gives the later steps.

use crate::language::{ExtensionSet, Language};
use crate::source::{Location, Name, Span};

/// Macros that the device decides, each with whether it is taken to be defined.
pub type Answers = Vec<(Name, bool)>;

/// A preprocessed unit, ready for the parser.
pub struct Unit {
    /// Its language at the first token.
    pub language: Language,
    /// Its tokens, through the final `End`.
    pub tokens: Span,
    /// The extensions that are on from each of these tokens, in order.
    pub extension_changes: Vec<(u32, ExtensionSet)>,
    /// Whether it turns off `GL_ARB_texture_rectangle`, the one extension that drivers have on from the start.
    pub disables_rectangles: bool,
    /// The lines that its output keeps.
    pub directives: Vec<Directive>,
    /// The macros that stand for a number at its end, in order of definition. Gathered only for a module.
    pub defines: Vec<Define>,
    /// The device macros that it asked about, in order, with the answers.
    pub answers: Answers,
    /// The indices of the variants whose macros it mentions. Its tokens depend on no others.
    pub variants: Vec<usize>,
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
            answers: Vec::new(),
            variants: Vec::new(),
            listing: None,
        }
    }
}

/// A macro that stands for a number.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Define {
    /// Its name.
    pub name: String,
    /// Its name's place in its `#define` line. `None` if the options define it.
    pub location: Option<Location>,
    /// One GLSL literal, not yet known to be well formed, perhaps after a `-`. Integer arithmetic is worked out.
    pub value: String,
}

/// A line that means something to the driver, and so stays in the output.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Directive {
    /// `#extension name : behavior`, for an extension that is on at some point.
    Extension {
        /// The full name.
        name: String,
        /// How it is asked for.
        behavior: Behavior,
    },
    /// `#pragma STDGL invariant(all)`, and the token that follows it.
    InvariantAll(Span),
    /// The text after any other `#pragma`.
    Pragma(String),
}

/// How an extension is asked for, strongest first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Behavior {
    /// The compile fails on a device without it.
    Require,
    /// It is on where the device has it.
    Enable,
    /// It is on, and the driver warns of its use.
    Warn,
}
