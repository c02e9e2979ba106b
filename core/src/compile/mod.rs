//! The entry points, which run the steps of the pipeline in order.
//!
//! Every combination of variants goes through the front end before any is written, because the reflection covers
//! them all and the writers need it. Each step starts with no diagnostics in the context, so that it can ask
//! whether it has itself found an error.

mod back;
mod conform;
mod front;
mod output;
mod report;
mod stack;
mod variants;

pub use output::{Artifact, Error, Output, Program, StageCode};

use std::borrow::Cow;

use self::front::{Build, FrontEnd};
use self::report::Report;
use crate::context::Context;
use crate::diagnostics::Diagnostic;
use crate::diagnostics::catalogue::preprocess::BAD_OPTION;
use crate::options::{self, Interface, Linkage, Opt, Options, Style};
use crate::print::OutputNames;
use crate::reflect::{self, Declarations, Reflection, Reflector};
use crate::source::{Resolver, Source};

/// Checks, links, optimizes and writes `sources`, for each variant and target.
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
    run(sources, options, resolver, Goal::Write).map(|(output, _)| output)
}

/// Gives the verdict and the warnings that [`compile`] would, and does no more work than that takes.
pub fn check(sources: &[Source], options: &Options, resolver: &mut dyn Resolver) -> Result<Vec<Diagnostic>, Error> {
    let goal = if options.targets.is_empty() { Goal::Check } else { Goal::Write };
    run(sources, options, resolver, goal).map(|(output, _)| output.warnings)
}

/// Runs the pipeline as far as `step`, and shows what that made of the first variant. The text is for people to read.
pub fn dump(sources: &[Source], options: &Options, resolver: &mut dyn Resolver, step: Dump) -> Result<String, Error> {
    run(sources, options, resolver, Goal::Dump(step)).map(|(_, text)| text)
}

/// What [`dump`] can show.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Dump {
    /// The preprocessed text.
    Tokens,
    /// The typed tree of each unit.
    Tree,
    /// What each stage declares, and which output feeds which input.
    Link,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Goal {
    Dump(Dump),
    Check,
    Write,
}

fn run(
    sources: &[Source],
    options: &Options,
    resolver: &mut dyn Resolver,
    goal: Goal,
) -> Result<(Output, String), Error> {
    validate(sources, options)
        .map_err(|message| Error { diagnostics: vec![Diagnostic::new(BAD_OPTION, None, message)] })?;
    let options = match options.opt {
        // Where the text as written cannot be kept, the printer stays as close to it as it can.
        Opt::None => Cow::Owned(Options { style: Style::Readable, interface: Interface::Public, ..options.clone() }),
        _ => Cow::Borrowed(options),
    };
    let result = stack::with_enough(resolver, &|resolver, depth_limit| {
        attempt(&mut Context::new(&options, depth_limit), sources, resolver, goal)
    });
    if let (Ok((output, _)), true) = (&result, options.validates()) {
        output.programs.iter().for_each(|program| assert_accepted(program, &options));
    }
    result
}

/// Panics unless the GLSL of `program` is accepted again, on every device and as a whole, under its target's rules.
fn assert_accepted(program: &Program, options: &Options) {
    let texts = program.stages.iter().filter_map(|stage| Some((stage.stage, stage.code.glsl()?)));
    let sources = Vec::from_iter(texts.map(|(stage, text)| Source::new(stage.key(), text).with_stage(stage)));
    let target = program.target.and_then(|target| crate::retarget::language_of(target, crate::Stage::Vertex));
    let options = Options {
        api: target.map_or(options.api, |language| language.api),
        linkage: if options.linkage == Linkage::Program { Linkage::Program } else { Linkage::Separate },
        extensions: options.extensions.clone(),
        limits: options.limits.clone(),
        skips_validation: true,
        ..Options::default()
    };
    if !sources.is_empty()
        && let Err(error) = check(&sources, &options, &mut crate::source::NoIncludes)
    {
        let texts = String::from_iter(sources.iter().map(|source| &*source.files[0].text));
        panic!("internal error: the output is invalid: {error}\n{texts}");
    }
}

fn validate(sources: &[Source], options: &Options) -> Result<(), String> {
    if sources.is_empty() || sources.iter().any(|source| source.files.is_empty()) {
        return Err("there is no shader to compile".into());
    }
    if let Some(target) = options.targets.iter().find(|target| target.is_spirv() && !cfg!(feature = "spirv")) {
        return Err(format!("the target `{target}` needs the `spirv` feature"));
    }
    options.allow.iter().chain(&options.deny).try_for_each(|name| options::warning(name).map(drop))?;
    let names =
        options.defines.iter().map(|define| &define.0).chain(options.variants.iter().map(|variant| &variant.name));
    names.map(|name| name.split_once('(').map_or(&**name, |(name, _)| name)).try_for_each(validate_macro_name)?;
    variants::validate(options)
}

fn validate_macro_name(name: &str) -> Result<(), String> {
    let is_word =
        name.starts_with(|c: char| !c.is_ascii_digit()) && name.chars().all(|c| c.is_ascii_alphanumeric() || c == '_');
    if is_word { Ok(()) } else { Err(format!("`{name}` is not a macro's name")) }
}

fn attempt(
    context: &mut Context,
    sources: &[Source],
    resolver: &mut dyn Resolver,
    goal: Goal,
) -> Result<(Output, String), Error> {
    let mut output = Output {
        programs: Vec::new(),
        reflection: Reflection::default(),
        declarations: Declarations::default(),
        warnings: Vec::new(),
    };
    let mut report = Report::new(context.options);
    let mut front = FrontEnd::new(context, sources, resolver, goal);
    if let Goal::Dump(step) = goal {
        let text = front.dump(step);
        report.add_to_all(context);
        return report.finish().map(|_| (output, text));
    }
    let mut builds = front.build_all(&mut report);
    let mut names = OutputNames::default();
    if !report.has_errors() && (goal == Goal::Write || context.options.linkage == Linkage::Module) {
        (output.reflection, output.declarations) = describe(context, &mut builds, &mut names, &mut report);
    }
    if !report.has_errors() && goal == Goal::Write {
        output.programs = back::write_all(context, builds, names, &mut output.reflection, &mut report);
    }
    output.warnings = report.finish()?;
    Ok((output, String::new()))
}

/// Merges the interfaces of every variant and side, as they are declared.
fn describe(
    context: &mut Context,
    builds: &mut [Build],
    names: &mut OutputNames,
    report: &mut Report,
) -> (Reflection, Declarations) {
    let mut reflector = Reflector::default();
    for side in builds.iter_mut().flat_map(|build| &mut build.sides) {
        let Ok(linked) = &mut side.linked else { continue };
        reflector.add(context, &linked.shaders, &linked.defines);
        names.assign(context, &linked.shaders);
        if context.options.linkage == Linkage::Module {
            linked.shaders.iter_mut().for_each(reflect::pin_layouts);
        }
    }
    let described = reflector.finish(context, names);
    report.add_to_all(context);
    described
}
