//! The entry points. This folder alone runs the steps, over variants, device configurations and targets.
//!
//! ```text
//! front -> interface -> lower -> optimize -> back
//! ```
//!
//! The reflection covers every combination of variants, and some code depends on it. `rounds` says how they are taken
//! through the steps on all cores, without all their trees in memory.

mod arguments;
mod back;
mod batch;
mod conform;
mod coverage;
#[cfg(feature = "cpu")]
mod cpu;
mod devices;
mod front;
#[cfg(feature = "cpu")]
pub mod functions;
mod includes;
mod job;
mod output;
mod parts;
mod programs;
mod report;
mod rounds;
mod stack;
#[cfg(test)]
mod tests;
mod unused_options;
mod variants;

use std::borrow::Cow;

pub use output::{Artifact, Dump, Error, Output, Program, StageCode};

use self::front::{FrontEnd, UnitCache};
use self::job::{Goal, Job, Schedule};
use self::report::Report;
use self::variants::Combinations;
use crate::context::Context;
use crate::diagnostics::Diagnostic;
use crate::diagnostics::catalogue::preprocess::BAD_OPTION;
use crate::language::Stage;
use crate::options::{Interface, Linkage, Opt, Options, Style};
use crate::source::{Names, NoIncludes, Resolver, Source, Sources};

/// Checks, links, optimizes and writes `sources`, for each variant and target.
///
/// To compile a whole ray tracing pipeline, give all its shaders as `sources`, with any linkage but
/// [`Linkage::Separate`]. Each is then a shader of its own, however many share a stage. If there is a ray generation
/// shader among them, each payload, hit attribute and callable data that a shader receives must have the type of one
/// that another sends.
///
/// ```
/// use glasswing_core::{NoIncludes, Options, Source, compile};
///
/// let source = Source::new("red.frag", "#version 330\nout vec4 color; void main() { color = vec4(1, 0, 0, 1); }");
/// let output = compile(&[source], &Options::default(), &mut NoIncludes)?;
/// let text = output.programs[0].stages[0].code.glsl().unwrap();
/// assert!(text.starts_with("#version 330\n"));
/// # Ok::<(), glasswing_core::Error>(())
/// ```
pub fn compile(sources: &[Source], options: &Options, resolver: &mut dyn Resolver) -> Result<Output, Error> {
    build(&[Part { sources, options }], resolver, Goal::Code, Schedule::USUAL).map(|mut outputs| outputs.remove(0))
}

/// One of the programs or headers that are compiled together.
#[derive(Clone, Copy, Debug)]
pub struct Part<'a> {
    /// Its units.
    pub sources: &'a [Source],
    /// Its options. The first part's decide the API and the attributes' locations for all.
    pub options: &'a Options,
}

/// Compiles several modules so that each attribute has one location in all, and each block and sampler one binding.
///
/// The first output describes what they share, has all the warnings, and has no code. One for each part follows.
pub fn compile_together(parts: &[Part], resolver: &mut dyn Resolver) -> Result<Vec<Output>, Error> {
    build(parts, resolver, Goal::SharedCode, Schedule::USUAL)
}

/// Gives the verdict and the warnings that [`compile`] would, and does no more work than that takes.
pub fn check(sources: &[Source], options: &Options, resolver: &mut dyn Resolver) -> Result<Vec<Diagnostic>, Error> {
    // Only writing the code shows what a target lacks.
    let goal = if options.targets.is_empty() && options.functions.is_empty() { Goal::Verdict } else { Goal::Code };
    build(&[Part { sources, options }], resolver, goal, Schedule::USUAL).map(|mut outputs| outputs.remove(0).warnings)
}

/// Runs the pipeline as far as `step`, and shows what that made of the first variant. The text is for people to read.
pub fn dump(sources: &[Source], options: &Options, resolver: &mut dyn Resolver, step: Dump) -> Result<String, Error> {
    run(&[Part { sources, options }], resolver, Goal::Verdict, Schedule::USUAL, &|context, jobs, resolver| {
        let (mut report, mut diagnostics) = (Report::new(context.options, &jobs[0].combinations), Vec::new());
        let text = FrontEnd::new(context, &jobs[0], resolver, UnitCache::default()).dump(step, &mut diagnostics);
        report.add_to_all(&diagnostics);
        report::finish(vec![report]).map(|_| text)
    })
}

fn build(parts: &[Part], resolver: &mut dyn Resolver, goal: Goal, schedule: Schedule) -> Result<Vec<Output>, Error> {
    let outputs = run(parts, resolver, goal, schedule, &parts::run)?;
    for (output, part) in outputs.iter().rev().zip(parts.iter().rev()).filter(|(_, part)| part.options.validates()) {
        output.programs.iter().for_each(|program| assert_accepted(program, part.options));
    }
    Ok(outputs)
}

type Work<'a, T> = dyn Fn(&mut Context, &[Job], &mut dyn Resolver) -> Result<T, Error> + Sync + 'a;

/// Does `work` in a new context, on a stack that is deep enough.
fn run<T: Send>(
    parts: &[Part],
    resolver: &mut dyn Resolver,
    goal: Goal,
    schedule: Schedule,
    work: &Work<T>,
) -> Result<T, Error> {
    let refuse = |message: String| Error { diagnostics: vec![Diagnostic::new(BAD_OPTION, None, message)] };
    let keeps_text = parts.iter().any(|part| part.options.opt == Opt::None);
    let (options, mut jobs) =
        (Vec::from_iter(parts.iter().map(|part| effective(part.options, keeps_text))), Vec::new());
    for (&Part { sources, .. }, options) in parts.iter().zip(&options) {
        arguments::validate(sources, options).map_err(refuse)?;
        jobs.push(Job { sources, options, combinations: Combinations::new(options).map_err(refuse)?, goal, schedule });
    }
    // What the parts share must suit the targets of each.
    let mut shared = Cow::Borrowed(&**options.first().ok_or_else(|| refuse("there is no shader to compile".into()))?);
    for target in options[1..].iter().flat_map(|options| &options.targets) {
        if !shared.targets.contains(target) {
            shared.to_mut().targets.push(*target);
        }
    }
    let mut result = None;
    stack::with_enough(resolver, &mut |resolver, depth_limit| {
        let (mut names, mut sources) = (Names::default(), Sources::default());
        let mut context = Context::new(&shared, &mut names, &mut sources, depth_limit);
        result.insert(work(&mut context, &jobs, resolver)).as_ref().is_err_and(stack::is_too_deep)
    });
    result.expect("the work is done at least once")
}

/// `keeps_text` says whether any part does. Its names are then those of all.
fn effective(options: &Options, keeps_text: bool) -> Cow<'_, Options> {
    match options.opt {
        // Where the text as written cannot be kept, the printer stays as close to it as it can.
        Opt::None => Cow::Owned(Options { style: Style::Readable, interface: Interface::Public, ..options.clone() }),
        _ if keeps_text => Cow::Owned(Options { interface: Interface::Public, ..options.clone() }),
        _ => Cow::Borrowed(options),
    }
}

/// Panics unless the GLSL of `program` is accepted again, on every device and as a whole, under its target's rules.
fn assert_accepted(program: &Program, options: &Options) {
    let texts = program.stages.iter().filter_map(|stage| Some((stage.stage, stage.code.glsl()?)));
    let sources = Vec::from_iter(texts.map(|(stage, text)| Source::new(stage.key(), text).with_stage(stage)));
    let target = program.target.and_then(|target| target.language(Stage::Vertex));
    let options = Options {
        api: target.map_or(options.api, |language| language.api),
        linkage: if options.linkage == Linkage::Program { Linkage::Program } else { Linkage::Separate },
        extensions: options.extensions.clone(),
        limits: options.limits.clone(),
        skips_validation: true,
        ..Options::default()
    };
    if !sources.is_empty()
        && let Err(error) = check(&sources, &options, &mut NoIncludes)
    {
        let texts = String::from_iter(sources.iter().map(|source| &*source.files[0].text));
        panic!("internal error: the output is invalid: {error}\n{texts}");
    }
}
