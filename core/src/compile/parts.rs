//! Takes the parts of one compile through the steps side by side. They share their names, their text and, if there are
//! several, the numbers of their interface.

use super::back::BackEnd;
use super::front::{Build, FrontEnd};
use super::output::{Error, Output};
use super::report::{self, Report};
use super::unused_options::OptionUses;
use super::variants::Combinations;
use crate::context::Context;
use crate::interface::reflect::{Reflection, Reflector};
use crate::interface::{self, PrivateNames};
use crate::options::{Linkage, Options};
use crate::source::{Resolver, Source};

/// A part whose options have been found to make sense.
pub(super) struct Job<'a> {
    pub sources: &'a [Source],
    pub options: &'a Options,
    pub combinations: Combinations<'a>,
}

/// How far a compile goes.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Goal {
    /// The outputs have only their warnings.
    Verdict,
    Code,
    /// Ahead of the parts' own outputs comes one for what they share.
    SharedCode,
}

/// One part on its way.
struct Progress<'a> {
    job: &'a Job<'a>,
    report: Report<'a>,
    builds: Vec<Build>,
    reflector: Reflector,
}

/// The outputs, of which the first has all the warnings. The options of `context` are those of what is shared.
pub(super) fn run(
    context: &mut Context,
    jobs: &[Job],
    resolver: &mut dyn Resolver,
    goal: Goal,
) -> Result<Vec<Output>, Error> {
    let (mut uses, mut names, mut parts) = (OptionUses::default(), PrivateNames::default(), Vec::new());
    for job in jobs {
        // A module is rejected if no Rust type would be true of all its stages and variants.
        let reflects = goal != Goal::Verdict || job.options.linkage.is_typed();
        let (context, mut report) =
            (&mut context.with_options(job.options), Report::new(job.options, &job.combinations));
        let builds = FrontEnd::new(context, job.sources, resolver, &mut uses).build_all(
            &job.combinations,
            &mut report,
            reflects,
        );
        let part = parts.push_mut(Progress { job, report, builds, reflector: Reflector::default() });
        if reflects && !part.report.has_errors() {
            part.gather(context, &mut names);
        }
    }
    let has_errors = |parts: &[Progress]| parts.iter().any(|part| part.report.has_errors());
    let mut outputs = Vec::new();
    if goal == Goal::SharedCode && !has_errors(&parts) {
        let shared = Reflector::share(context, &Vec::from_iter(parts.iter().map(|part| &part.reflector)), &names.given);
        parts[0].report.add_to_all(&shared.diagnostics);
        let (reflection, declarations) = shared.value;
        outputs.push(Output { reflection, declarations, ..Output::default() });
    }
    if !has_errors(&parts) {
        for part in &mut parts {
            part.report.add_to_all(&uses.warnings(part.job.options, context.sources));
            let shared = outputs.first().filter(|_| goal == Goal::SharedCode).map(|shared| &shared.reflection);
            outputs.push(part.finish(&mut context.with_options(part.job.options), &mut names, shared, goal));
        }
    }
    let warnings = report::finish(parts.into_iter().map(|part| part.report))?;
    outputs[0].warnings = warnings;
    Ok(outputs)
}

impl Progress<'_> {
    /// Merges the interfaces of every variant and device configuration, as they are declared.
    fn gather(&mut self, context: &mut Context, names: &mut PrivateNames) {
        for configuration in self.builds.iter_mut().flat_map(|build| &mut build.configurations) {
            let Ok(linked) = &mut configuration.linked else { continue };
            self.report.add_to_all(&self.reflector.add(context, &linked.shaders, &linked.defines).diagnostics);
            names.assign(context, &linked.shaders);
            if context.options.linkage == Linkage::Module {
                linked.shaders.iter_mut().for_each(interface::pin_layouts);
            }
        }
    }

    fn finish(
        &mut self,
        context: &mut Context,
        names: &mut PrivateNames,
        shared: Option<&Reflection>,
        goal: Goal,
    ) -> Output {
        let (options, mut programs) = (context.options, Vec::new());
        if goal == Goal::Verdict && !options.linkage.is_typed() {
            return Output::default();
        }
        let tables = std::mem::take(&mut self.reflector).finish(context, &names.given, shared);
        self.report.add_to_all(&tables.diagnostics);
        let (mut reflection, declarations) = tables.value;
        #[cfg(feature = "cpu")]
        let functions = super::cpu::write_all(context, &self.builds, &mut self.report);
        if goal != Goal::Verdict && options.linkage != Linkage::Header && !self.report.has_errors() {
            let locations = match shared {
                Some(shared) => {
                    &Vec::from_iter(shared.attributes.iter().filter_map(|it| Some((it.name.clone(), it.location?))))
                }
                None => &options.attribute_locations,
            };
            let mut back = BackEnd { context, names, reflection: &mut reflection, locations };
            programs = back.write_all(std::mem::take(&mut self.builds), &self.job.combinations, &mut self.report);
        }
        Output {
            programs,
            reflection,
            declarations,
            #[cfg(feature = "cpu")]
            functions,
            warnings: Vec::new(),
        }
    }
}
