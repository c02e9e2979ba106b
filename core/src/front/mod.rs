//! The front end: text in, checked and linked trees out.
//!
//! ```text
//! preprocess -> parse + check -> link -> lint
//! ```

mod check;
mod link;
mod lint;
mod modes;
mod parse;
mod preprocess;

pub use lint::UsedDeclarations;
pub use preprocess::{DeviceMacros, MacroEnvironment, Unit, VariantCondition, dump as dump_tokens};

use crate::context::{Context, Outcome};
use crate::ir::Shader;
use crate::language::Language;
use crate::source::{Resolver, Source};

/// Preprocesses `source`, which has at least one file, and adds its tokens to the context.
pub fn preprocess(
    context: &mut Context,
    source: &Source,
    resolver: &mut dyn Resolver,
    environment: MacroEnvironment,
) -> Outcome<Unit> {
    context.step(|context| preprocess::preprocess(context, source, resolver, environment))
}

/// Parses and checks a unit that was preprocessed without an error.
pub fn check(context: &mut Context, unit: &Unit) -> Outcome<Shader> {
    context.step(|context| parse::parse(context, unit))
}

/// Checks text that the compiler itself supplies, which has no directives and in which no word is a macro.
pub fn check_snippet(context: &mut Context, text: &str, language: Language) -> Outcome<Shader> {
    let unit = preprocess::snippet(context, text, language);
    check(context, &unit)
}

/// Links units that were checked without an error. The result has one shader for each stage, in pipeline order; with
/// separate linkage it is the same units, each checked as a whole.
pub fn link(context: &mut Context, units: Vec<Shader>) -> Outcome<Vec<Shader>> {
    context.step(|context| link::link(context, units))
}

/// Warns of legal code that is unlikely to work everywhere, in linked stages or in separate units.
pub fn lint(context: &mut Context, shaders: &[Shader], used: &mut UsedDeclarations) -> Outcome<()> {
    context.step(|context| lint::lint(context, shaders, used))
}
