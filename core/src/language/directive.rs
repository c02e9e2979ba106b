//! What the preprocessor's lines leave for the later steps.

use crate::source::{Location, Span};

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
