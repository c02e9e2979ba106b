//! Device configurations: the ways in which a device may define the macros that are left to it, such as
//! `GL_FRAGMENT_PRECISION_HIGH`. A program is compiled once for each, and the driver's `#ifdef` picks one.

use crate::context::Context;
use crate::diagnostics::catalogue::check::TOO_DEEP;
use crate::diagnostics::catalogue::preprocess::{DEVICE_SIDE_FAILS, TOO_LARGE};
use crate::diagnostics::{Diagnostic, Level};
use crate::front::DeviceMacros;

/// Steps to the next configuration, by taking back the last "defined" that still stands. Returns whether there was one.
pub(super) fn advance(assumptions: &mut DeviceMacros) -> bool {
    while assumptions.pop_if(|(_, is_defined)| !*is_defined).is_some() {}
    let Some((_, is_defined)) = assumptions.last_mut() else { return false };
    *is_defined = false;
    true
}

/// Whether one of the compiler's own limits has been passed.
pub(super) fn is_past_limit(diagnostics: &[Diagnostic]) -> bool {
    diagnostics.iter().any(|diagnostic| diagnostic.code == TOO_LARGE || diagnostic.code == TOO_DEEP)
}

/// What to say of a configuration in which the device lacks something: its warnings, or one warning for its errors.
pub(super) fn downgrade_errors(
    context: &Context,
    assumptions: &DeviceMacros,
    mut found: Vec<Diagnostic>,
) -> Vec<Diagnostic> {
    // A limit is the compiler's, and says nothing of the device.
    if is_past_limit(&found) {
        return found;
    }
    let Some(first) = found.iter().position(|diagnostic| diagnostic.level == Level::Error) else { return found };
    let error = found.swap_remove(first);
    let lacking = assumptions.iter().rfind(|(_, is_defined)| !is_defined).map_or("", |&(name, _)| context.text(name));
    let message = format!("on a device without `{lacking}`, this does not compile: {}", error.message);
    let mut warning = Diagnostic { code: DEVICE_SIDE_FAILS, level: Level::Warning, message, ..error };
    warning.help(format!("there the shader is an `#error`; if every device has `{lacking}`, list it in `extensions`"));
    vec![warning]
}
