//! The entry points, which run the steps of the pipeline in order.

mod output;

pub use output::{Artifact, Error, Output, Program, StageCode};

use crate::diagnostics::Diagnostic;
use crate::options::Options;
use crate::source::{Resolver, Source};

/// Checks, links, optimizes and writes `sources`, for each variant and target.
pub fn compile(_sources: &[Source], _options: &Options, _resolver: &mut dyn Resolver) -> Result<Output, Error> {
    unimplemented!("the pipeline is not wired yet")
}

/// Checks and links `sources`, for each variant, and gives the warnings. It writes no code.
pub fn check(_sources: &[Source], _options: &Options, _resolver: &mut dyn Resolver) -> Result<Vec<Diagnostic>, Error> {
    unimplemented!("the pipeline is not wired yet")
}
