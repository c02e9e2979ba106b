//! Takes the parts of one compile through the steps side by side. They share their names, their text and, if there are
//! several, the numbers of their interface.

use super::back::Surroundings;
use super::job::{Goal, Job};
use super::output::{Error, Output};
use super::report::{self, Report};
use super::rounds::Rounds;
use super::unused_options::OptionUses;
use crate::context::Context;
use crate::interface::PrivateNames;
use crate::interface::reflect::{Reflection, Reflector};
use crate::source::Resolver;

/// The outputs, of which the first has all the warnings. The options of `context` are those of what is shared.
pub(super) fn run(context: &mut Context, jobs: &[Job], resolver: &mut dyn Resolver) -> Result<Vec<Output>, Error> {
    let (mut uses, mut names) = (OptionUses::default(), PrivateNames::default());
    let (mut parts, mut reports) = (Vec::with_capacity(jobs.len()), Vec::new());
    for (index, job) in jobs.iter().enumerate() {
        let part = parts.push_mut(Rounds::new(job, index));
        let report = reports.push_mut(Report::new(job.options, &job.combinations));
        part.build_all(&mut context.with_options(job.options), resolver, &mut names, report);
        uses.absorb(std::mem::take(&mut part.uses.options));
    }
    let (is_shared, mut outputs) = (jobs[0].goal == Goal::SharedCode, Vec::new());
    if is_shared && !reports.iter().any(Report::has_errors) {
        // A place that is fixed counts as earlier than one that is not.
        if parts.iter().any(|part| !part.later_batches.is_empty()) {
            parts.iter_mut().for_each(|part| part.fix_places(context));
        }
        let shared = Reflector::share(context, &Vec::from_iter(parts.iter().map(|part| &part.reflector)), &names.given);
        reports[0].add_to_all(&shared.diagnostics);
        let (reflection, declarations) = shared.value;
        outputs.push(Output { reflection, declarations, ..Output::default() });
    }
    if !reports.iter().any(Report::has_errors) {
        for ((job, part), report) in jobs.iter().zip(parts).zip(&mut reports) {
            report.add_to_all(&uses.warnings(job.options, context.sources));
            let shared = outputs.first().filter(|_| is_shared).map(|shared| &shared.reflection);
            outputs.push(finish(&mut context.with_options(job.options), job, part, &mut names, shared, report));
        }
    }
    let warnings = report::finish(reports)?;
    outputs[0].warnings = warnings;
    Ok(outputs)
}

fn finish(
    context: &mut Context,
    job: &Job,
    mut part: Rounds,
    names: &mut PrivateNames,
    shared: Option<&Reflection>,
    report: &mut Report,
) -> Output {
    let mut output = Output::default();
    if !job.reflects() {
        return output;
    }
    let tables = std::mem::take(&mut part.reflector).finish(context, &names.given, shared);
    report.add_to_all(&tables.diagnostics);
    (output.reflection, output.declarations) = tables.value;
    #[cfg(feature = "cpu")]
    {
        output.functions = super::cpu::write_all(context, &part.first_batch, report);
    }
    if job.writes() && !report.has_errors() {
        let locations = match shared {
            Some(shared) => {
                &Vec::from_iter(shared.attributes.iter().filter_map(|it| Some((it.name.clone(), it.location?))))
            }
            None => &job.options.attribute_locations,
        };
        let programs = part.write_rest(context, names, Surroundings { reflection: &output.reflection, locations });
        output.programs = programs.finish(job, &mut output.reflection, report);
    }
    output
}
