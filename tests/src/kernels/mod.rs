//! Runs a real compute shader on lavapipe, as Glasswing, glslang and `glslc -O` compile it.

mod inputs;

use std::time::Duration;

use glasswing_core::{Api, NoIncludes, Options, Source, Stage, Target, compile};

pub use self::inputs::Overrides;
use self::inputs::{BUFFER_SIZE, Constants, TRIALS};
use crate::lavapipe::Kernel;
use crate::{Lavapipe, references};

const GROUPS: [u32; 3] = [3, 2, 2];
/// Each time is the least of this many dispatches.
const TIMINGS: usize = 5;

/// What became of a kernel.
#[derive(Default)]
pub struct Comparison {
    /// How many trials wrote something.
    pub trials: usize,
    /// How the first trial differs whose bits are not those of glslang's code.
    pub difference: Option<String>,
    /// Whether in some trial the bits are neither those of glslang's code nor those of `glslc -O`'s.
    pub differs_from_both: bool,
    /// The time of those trials with Glasswing's code.
    pub ours: Duration,
    /// The same with that of `glslc -O`.
    pub theirs: Duration,
}

/// Compares the three. `progress` is told whose code lavapipe is given next, since that may crash it or never end.
pub fn compare(source: &str, overrides: &Overrides, progress: &dyn Fn(&str)) -> Result<Comparison, String> {
    progress("Glasswing");
    let options = Options { api: Api::Vulkan, targets: vec![Target::Spirv], ..Options::default() };
    let output = compile(&[Source::new("kernel.comp", source)], &options, &mut NoIncludes);
    let output = output.map_err(|error| error.errors().next().map(|it| it.message.clone()).unwrap_or_default())?;
    let ours = output.programs[0].stages[0].code.spirv().ok_or("the target is SPIR-V")?;
    references::validate(ours)?;
    progress("glslang");
    let (plain, optimized) =
        (references::glslang(Stage::Compute, source)?, references::glslc_optimized(Stage::Compute, source)?);
    let input = inputs::buffers(&output.reflection).ok_or("it has resources that are no storage buffers")?;

    let (lavapipe, mut comparison) = (Lavapipe::new(), Comparison::default());
    let mut specializations = Vec::from([false, true].map(|on| Constants::new(&output.reflection, overrides, on)));
    specializations.dedup();
    for (specialization, constants) in specializations.iter().enumerate() {
        let build = |who, module: &[u32]| {
            progress(who);
            let kernel = constants.with_info(|info| lavapipe.kernel(module, info, &vec![BUFFER_SIZE; input.len()]));
            Ok::<_, String>((who, kernel.map_err(|error| error.to_string())?))
        };
        let kernels = [build("glslang", &plain)?, build("glslc", &optimized)?, build("Glasswing", ours)?];
        for trial in 0..TRIALS {
            let parameters = inputs::push_constants(&output.reflection, trial);
            let run = |(who, kernel): &(&str, Kernel)| {
                progress(who);
                kernel.run(&input, &parameters, GROUPS).map_err(|error| error.to_string())
            };
            kernels.iter().try_for_each(|kernel| run(kernel).map(drop))?;
            let [expected, also_right, actual] = kernels.each_ref().map(|(_, kernel)| kernel.buffers());
            if actual != expected {
                let place = format!("specialization {specialization}, trial {trial}");
                comparison.difference.get_or_insert_with(|| format!("{place}: {}", difference(&expected, &actual)));
                comparison.differs_from_both |= actual != also_right;
            }
            if expected != input {
                let (mut theirs, mut ours) = (Duration::MAX, Duration::MAX);
                for _ in 0..TIMINGS {
                    (theirs, ours) = (theirs.min(run(&kernels[1])?), ours.min(run(&kernels[2])?));
                }
                comparison.trials += 1;
                comparison.theirs += theirs;
                comparison.ours += ours;
            }
        }
    }
    Ok(comparison)
}

fn difference(expected: &[Vec<u8>], actual: &[Vec<u8>]) -> String {
    let words =
        |buffers: &[Vec<u8>]| Vec::from_iter(buffers.concat().as_chunks().0.iter().copied().map(u32::from_ne_bytes));
    let pairs = words(expected).into_iter().zip(words(actual)).enumerate();
    let differing = Vec::from_iter(pairs.filter(|(_, (expected, actual))| expected != actual));
    let (index, (expected, actual)) = differing[0];
    let (binding, offset) = (4 * index / BUFFER_SIZE, 4 * index % BUFFER_SIZE);
    format!("{} words, first {actual:#010x} for {expected:#010x} at {offset} in binding {binding}", differing.len())
}
