//! Checks retargeted code as a source of its own.
//!
//! The retargeter's refusals know the common constructs and point at them. Where it has let a rare one through, this
//! turns what a driver would refuse into an error at build time.

use crate::diagnostics::Diagnostic;
use crate::diagnostics::catalogue::retarget::TARGET_LACKS;
use crate::language::Stage;
use crate::options::{Options, Target};
use crate::retarget::language_of;
use crate::source::{Location, NoIncludes, Source};

/// The error for the stage at `origin`, if its `code` is not valid for `target`.
pub(super) fn audit(
    options: &Options,
    target: Target,
    stage: Stage,
    code: &str,
    origin: Location,
) -> Option<Diagnostic> {
    let api = language_of(target, stage)?.api;
    let options =
        Options { api, extensions: options.extensions.clone(), limits: options.limits.clone(), ..Options::default() };
    let rejected = super::check(&[Source::new("output", code).with_stage(stage)], &options, &mut NoIncludes).err()?;
    let cause = &rejected.errors().next()?.message;
    let message = format!("the target `{target}` cannot express this {stage} shader: {cause}");
    Some(Diagnostic::new(TARGET_LACKS, Some(origin), message))
}
