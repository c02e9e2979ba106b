//! Runs a real compute shader on lavapipe, as Glasswing, glslang and `glslc -O` compile it.

mod difference;
mod inputs;

use std::time::Duration;

use glasswing_core::{Api, NoIncludes, Options, Source, Stage, Target, compile};

use self::difference::difference;
use self::inputs::{BUFFER_SIZE, Constants};
pub use self::inputs::{Overrides, PARAMETER_SETS};
use crate::lavapipe::Kernel;
use crate::{Lavapipe, references};

/// A dispatch is repeated for about this long, so that it outweighs its submission.
const TIMED: Duration = Duration::from_millis(2);
/// A short time is the least of this many.
const TIMINGS: usize = 5;

/// Whose code it is.
#[derive(Clone, Copy, PartialEq)]
pub enum Compiler {
    /// Glasswing.
    Ours,
    /// glslang, with or without the optimizer.
    Reference,
}

/// A step of a comparison. Code can crash lavapipe or never end, so each is told ahead of the work.
pub enum Event {
    /// Code is about to be compiled, or made into a pipeline for this trial and the rest of its specialization.
    Building(Compiler, usize),
    /// Code is about to run in this trial.
    Running(Compiler, usize),
    /// A trial has written something.
    Compared(Trial),
}

/// What one set of inputs has shown.
pub struct Trial {
    /// How the bits differ from those of glslang's code, if they do.
    pub difference: Option<String>,
    /// Whether they are those of `glslc -O`'s code.
    pub has_optimized_bits: bool,
    /// The time of one dispatch of Glasswing's code.
    pub ours: Duration,
    /// The same with that of `glslc -O`.
    pub theirs: Duration,
}

/// Runs the trials from `first` on.
pub fn compare(source: &str, overrides: &Overrides, first: usize, report: &dyn Fn(Event)) -> Result<(), String> {
    report(Event::Building(Compiler::Ours, usize::MAX));
    let options = Options { api: Api::Vulkan, targets: vec![Target::Spirv], ..Options::default() };
    let output = compile(&[Source::new("kernel.comp", source)], &options, &mut NoIncludes);
    let output = output.map_err(|error| error.errors().next().map(|it| it.message.clone()).unwrap_or_default())?;
    let (ours, reflection) =
        (output.programs[0].stages[0].code.spirv().ok_or("the target is SPIR-V")?, &output.reflection);
    references::validate(ours)?;
    report(Event::Building(Compiler::Reference, usize::MAX));
    let plain = references::glslang(Stage::Compute, source)?;
    let optimized = references::glslc_optimized(Stage::Compute, source)?;
    let input = inputs::buffers(reflection).ok_or("it has resources that are no storage buffers")?;

    let (lavapipe, groups) = (Lavapipe::new(), inputs::groups(reflection));
    let mut specializations = Vec::from([false, true].map(|on| Constants::new(reflection, overrides, on)));
    specializations.dedup();
    for (index, constants) in specializations.iter().enumerate().skip(first / PARAMETER_SETS) {
        let trials = first.max(index * PARAMETER_SETS)..(index + 1) * PARAMETER_SETS;
        let build = |compiler, module: &[u32]| {
            report(Event::Building(compiler, trials.start));
            let kernel = constants.with_info(|info| lavapipe.kernel(module, info, &vec![BUFFER_SIZE; input.len()]));
            // lavapipe compiles at the first dispatch, even if that has no work.
            let kernel = kernel.and_then(|kernel| kernel.run(&input, &[], [0; 3], 1).and(Ok(kernel)));
            kernel.map(|kernel| (compiler, kernel)).map_err(|error| error.to_string())
        };
        let kernels = [
            build(Compiler::Reference, &plain)?,
            build(Compiler::Reference, &optimized)?,
            build(Compiler::Ours, ours)?,
        ];
        for trial in trials {
            let parameters = inputs::push_constants(reflection, trial % PARAMETER_SETS);
            let run = |(compiler, kernel): &(Compiler, Kernel), repeats| {
                report(Event::Running(*compiler, trial));
                kernel.run(&input, &parameters, groups, repeats).map(|time| time / repeats).map_err(|it| it.to_string())
            };
            let [_, mut theirs, mut ours] = [run(&kernels[0], 1)?, run(&kernels[1], 1)?, run(&kernels[2], 1)?];
            let [expected, also_right, actual] = kernels.each_ref().map(|(_, kernel)| kernel.buffers());
            if expected == input && actual == input {
                continue;
            }
            let repeats = TIMED.div_duration_f64(theirs).ceil() as u32;
            for _ in 0..if theirs < 10 * TIMED { TIMINGS } else { 1 } {
                (theirs, ours) = (theirs.min(run(&kernels[1], repeats)?), ours.min(run(&kernels[2], repeats)?));
            }
            let has_optimized_bits = difference(reflection, &also_right, &actual).is_none();
            let difference = difference(reflection, &expected, &actual).map(|how| format!("trial {trial}, {how}"));
            report(Event::Compared(Trial { difference, has_optimized_bits, ours, theirs }));
        }
    }
    Ok(())
}
