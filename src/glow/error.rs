//! Why a program or buffer could not be made.

use alloc::string::String;
use alloc::vec::Vec;
use core::fmt;

use crate::Target;
use crate::reflect::Stage;

/// Why a program or buffer could not be made.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Error {
    /// The module has no code that the context takes, or none for the target that was asked for.
    NoCode {
        /// The context's own language, or that target.
        wanted: Target,
        /// The module's targets.
        embedded: Vec<Target>,
    },
    /// The driver refused a stage, as for an extension that the device lacks.
    Compile {
        /// The stage.
        stage: Stage,
        /// The driver's log.
        log: String,
    },
    /// The driver refused the program, as for a limit of the device.
    Link {
        /// The driver's log.
        log: String,
    },
    /// The program has a resource that cannot be set on this context.
    Unsupported {
        /// Its name in the source.
        name: &'static str,
        /// Why, and what to do.
        reason: &'static str,
    },
    /// The driver could not create an object. This is glow's message.
    Create(String),
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Error::NoCode { embedded, .. } if embedded.is_empty() => {
                f.write_str("the module has no code of its own; take the `Shader` of one of its `programs`")
            }
            Error::NoCode { wanted, embedded } => {
                write!(f, "the module has code for {embedded:?}, but not for {wanted:?}; add that to its `target`")
            }
            Error::Compile { stage, log } => write!(f, "the driver refused the {stage:?} stage: {}", log.trim_end()),
            Error::Link { log } => write!(f, "the driver could not link the program: {}", log.trim_end()),
            Error::Unsupported { name, reason } => write!(f, "`{name}` cannot be set: {reason}"),
            Error::Create(message) => f.write_str(message),
        }
    }
}

impl core::error::Error for Error {}
