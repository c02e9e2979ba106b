//! Why an edit was not taken.

use core::fmt;
use std::io;
use std::string::String;

/// Why an edit was not taken. The watcher goes on watching.
#[derive(Debug)]
#[non_exhaustive]
pub enum Error {
    /// A file cannot be read or watched.
    Io(io::Error),
    /// The shader has errors.
    Rejected(glasswing_core::Error),
    /// The shader no longer fits the Rust types, and needs a rebuild.
    Misfit {
        /// What changed, by its name in GLSL, as `Camera.eye`.
        field: String,
        /// How, as `is now vec4, not vec3`.
        change: String,
    },
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Error::Io(error) => error.fmt(f),
            Error::Rejected(error) => error.fmt(f),
            Error::Misfit { field, change } => {
                write!(f, "`{field}` {change}, so the shader no longer fits its Rust types; rebuild the program")
            }
        }
    }
}

impl core::error::Error for Error {}
