//! The entry points. This folder alone runs the steps, over variants, device configurations and targets.
//!
//! ```text
//! front -> interface -> lower -> optimize -> back
//! ```
//!
//! Every combination of variants goes through the front end before any is written, because the reflection covers them
//! all and the writers need it.

mod arguments;
mod back;
mod conform;
mod devices;
mod front;
mod output;
mod report;
mod stack;
mod variants;

use std::borrow::Cow;

pub use output::{Artifact, Dump, Error, Output, Program, StageCode};

use self::front::{Build, FrontEnd};
use self::report::Report;
use crate::context::Context;
use crate::diagnostics::Diagnostic;
use crate::diagnostics::catalogue::preprocess::BAD_OPTION;
use crate::interface::reflect::{Declarations, Reflection, Reflector};
use crate::interface::{self, PrivateNames};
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
    let output = run(sources, options, resolver, &|context, resolver| {
        let mut report = Report::new(context.options);
        let mut builds = FrontEnd::new(context, sources, resolver).build_all(&mut report, true);
        let (mut names, mut programs) = (PrivateNames::default(), Vec::new());
        let (mut reflection, declarations) = describe(context, &mut builds, &mut names, &mut report);
        if !report.has_errors() {
            programs = back::write_all(context, builds, names, &mut reflection, &mut report);
        }
        Ok(Output { programs, reflection, declarations, warnings: report.finish()? })
    })?;
    if options.validates() {
        output.programs.iter().for_each(|program| assert_accepted(program, options));
    }
    Ok(output)
}

/// Gives the verdict and the warnings that [`compile`] would, and does no more work than that takes.
pub fn check(sources: &[Source], options: &Options, resolver: &mut dyn Resolver) -> Result<Vec<Diagnostic>, Error> {
    // Only writing the code shows what a target lacks.
    if !options.targets.is_empty() {
        return compile(sources, options, resolver).map(|output| output.warnings);
    }
    run(sources, options, resolver, &|context, resolver| {
        let mut report = Report::new(context.options);
        // A module is rejected if no Rust type would be true of all its stages and variants.
        let is_module = context.options.linkage == Linkage::Module;
        let mut builds = FrontEnd::new(context, sources, resolver).build_all(&mut report, is_module);
        if is_module {
            describe(context, &mut builds, &mut PrivateNames::default(), &mut report);
        }
        report.finish()
    })
}

/// Runs the pipeline as far as `step`, and shows what that made of the first variant. The text is for people to read.
pub fn dump(sources: &[Source], options: &Options, resolver: &mut dyn Resolver, step: Dump) -> Result<String, Error> {
    run(sources, options, resolver, &|context, resolver| {
        let (mut report, mut diagnostics) = (Report::new(context.options), Vec::new());
        let text = FrontEnd::new(context, sources, resolver).dump(step, &mut diagnostics);
        report.add_to_all(&diagnostics);
        report.finish().map(|_| text)
    })
}

type Job<'a, T> = dyn Fn(&mut Context, &mut dyn Resolver) -> Result<T, Error> + Sync + 'a;

/// Runs `job` in a new context, on a stack that is deep enough.
fn run<T: Send>(sources: &[Source], options: &Options, resolver: &mut dyn Resolver, job: &Job<T>) -> Result<T, Error> {
    arguments::validate(sources, options)
        .map_err(|message| Error { diagnostics: vec![Diagnostic::new(BAD_OPTION, None, message)] })?;
    let options = match options.opt {
        // Where the text as written cannot be kept, the printer stays as close to it as it can.
        Opt::None => Cow::Owned(Options { style: Style::Readable, interface: Interface::Public, ..options.clone() }),
        _ => Cow::Borrowed(options),
    };
    let mut result = None;
    stack::with_enough(resolver, &mut |resolver, depth_limit| {
        let (mut names, mut sources) = (Names::default(), Sources::default());
        let attempt = result.insert(job(&mut Context::new(&options, &mut names, &mut sources, depth_limit), resolver));
        attempt.as_ref().is_err_and(stack::is_too_deep)
    });
    result.expect("the job runs at least once")
}

/// Merges the interfaces of every variant and device configuration, as they are declared.
fn describe(
    context: &mut Context,
    builds: &mut [Build],
    names: &mut PrivateNames,
    report: &mut Report,
) -> (Reflection, Declarations) {
    if report.has_errors() {
        return Default::default();
    }
    let mut reflector = Reflector::default();
    for configuration in builds.iter_mut().flat_map(|build| &mut build.configurations) {
        let Ok(linked) = &mut configuration.linked else { continue };
        report.add_to_all(&reflector.add(context, &linked.shaders, &linked.defines).diagnostics);
        names.assign(context, &linked.shaders);
        if context.options.linkage == Linkage::Module {
            linked.shaders.iter_mut().for_each(interface::pin_layouts);
        }
    }
    let tables = reflector.finish(context, &names.given);
    report.add_to_all(&tables.diagnostics);
    tables.value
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
