//! What a user can ask of a compile.

mod settings;
mod target;
mod values;

#[doc(hidden)]
pub use settings::{vulkan_version, warning};
pub(crate) use target::BackEndKind;
pub use target::{Coordinates, Target};
pub use values::{Interface, Linkage, Opt, Options, Style, Variant, Wanted};

pub use crate::diagnostics::ParseError;
#[doc(hidden)]
pub use crate::diagnostics::choose;
