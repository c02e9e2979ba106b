//! Decides whether the compiler was right about a program.

use std::panic;

use glasswing_core::{Api, Artifact, NoIncludes, Options, Output, Source, Stage};
use glasswing_tests::generator::dialect::{Dialect, Feature};
use glasswing_tests::generator::{Inputs, Program};
use glasswing_tests::{Pixel, references};

use crate::driver::{Drivers, Outcome};
use crate::route::Case;
use crate::zeroed::zeroed;

type Stages = Vec<(Stage, String)>;

/// What went wrong.
pub struct Fault {
    /// A line that names no particulars, so that faults with one cause tend to share it.
    pub kind: String,
    pub details: String,
}

impl Fault {
    /// A fault whose kind is `what`, and the gist of `log`.
    fn new(what: &str, log: impl ToString) -> Fault {
        let details = log.to_string();
        let line = details.lines().find(|line| line.to_lowercase().contains("error")).or(details.lines().next());
        // Quotes hold names, and digits are places.
        let unquoted = line.unwrap_or_default().split(['`', '\'', '"']).step_by(2);
        let gist = unquoted.flat_map(|part| part.split(|it: char| !it.is_alphabetic())).filter(|word| word.len() > 1);
        Fault { kind: format!("{what}: {}", Vec::from_iter(gist.take(16)).join(" ")), details }
    }
}

/// Compiles `program` as `case` says, and runs it before and after.
pub fn judge(drivers: &mut Drivers, case: &Case, program: &Program) -> Result<(), Fault> {
    // This fault is the generator's or a reference's, and not the compiler's.
    let expected =
        run_source(drivers, program, case.source).map_err(|log| Fault::new("the source does not run", log))?;
    let mut judge = Judge { drivers, case, zeroes: program.features.has(Feature::UnsetReads) };
    let output = compile(&program.stages, &case.options)?;
    let code = Vec::from_iter(output.programs[0].stages.iter().map(|it| (it.stage, &*it.code)));
    let (found, listing) = match code[0].1 {
        #[cfg(feature = "wgpu")]
        Artifact::Wgsl(_) => {
            let listing = String::from_iter(code.iter().map(|it| format!("\n{}", it.1.wgsl().unwrap())));
            return crate::wgsl::implementations(case.route).iter().try_for_each(|name| {
                let found =
                    drivers.run(name, crate::wgsl::job(&output)).map_err(|log| Fault::new("it does not run", log));
                let verdict = found.and_then(|found| compare(&expected, &found));
                verdict.map_err(|it| Fault { kind: format!("on {name}, {}", it.kind), details: it.details + &listing })
            });
        }
        Artifact::Spirv(module) => (judge.run_spirv(module, &program.stages[0].1), String::new()),
        _ => {
            let stages = Vec::from_iter(code.iter().map(|(stage, code)| (*stage, code.glsl().unwrap().to_owned())));
            (judge.run_glsl(&stages, &program.stages), String::from_iter(stages.iter().map(|it| format!("\n{}", it.1))))
        }
    };
    let verdict = found.and_then(|found| compare(&expected, &found));
    verdict.map_err(|fault| Fault { details: fault.details + &listing, ..fault })
}

fn compare(expected: &[Pixel], found: &[Pixel]) -> Result<(), Fault> {
    let Some(at) = (0..expected.len()).find(|&at| expected[at] != found[at]) else { return Ok(()) };
    let inputs = Inputs::new(at as u64);
    let details = format!("invocation {at}, {inputs:?}\nexpected {:?}\nfound    {:?}", expected[at], found[at]);
    Err(Fault { kind: "the results differ".into(), details })
}

fn sources(stages: &Stages) -> Vec<Source> {
    stages.iter().map(|(stage, text)| Source::new(stage.key(), text).with_stage(*stage)).collect()
}

fn compile(stages: &Stages, options: &Options) -> Result<Output, Fault> {
    let compiled = panic::catch_unwind(|| glasswing_core::compile(&sources(stages), options, &mut NoIncludes));
    let message = |payload: Box<dyn std::any::Any + Send>| match payload.downcast::<String>() {
        Ok(text) => *text,
        Err(payload) => payload.downcast_ref::<&str>().copied().unwrap_or_default().into(),
    };
    let output = compiled.map_err(|payload| Fault::new("the compiler panics", message(payload)))?;
    output.map_err(|error| Fault::new("the source is refused", error.errors().next().unwrap()))
}

struct Judge<'a> {
    drivers: &'a mut Drivers,
    case: &'a Case,
    /// Whether what is unset must be zero, on both sides.
    zeroes: bool,
}

/// Runs a program as it was generated.
pub fn run_source(drivers: &mut Drivers, program: &Program, dialect: &Dialect) -> Outcome {
    run(drivers, &program.stages, dialect, program.features.has(Feature::UnsetReads))
}

/// Runs GLSL by the references alone.
fn run(drivers: &mut Drivers, stages: &Stages, dialect: &Dialect, zeroes: bool) -> Outcome {
    match &stages[..] {
        [(Stage::Compute, text)] if dialect.api == Api::Vulkan => {
            let module = references::glslang(Stage::Compute, text)?;
            references::validate(&module)?;
            drivers.run_spirv(&module)
        }
        _ if zeroes => {
            let stages = Vec::from_iter(stages.iter().map(|(stage, text)| (*stage, zeroed(text))));
            drivers.run_glsl(&stages, dialect.is_es())
        }
        _ => drivers.run_glsl(stages, dialect.is_es()),
    }
}

impl Judge<'_> {
    fn run_glsl(&mut self, output: &Stages, source: &Stages) -> Result<Vec<Pixel>, Fault> {
        let Case { target, options, .. } = self.case;
        let found =
            run(self.drivers, output, target, self.zeroes).map_err(|log| Fault::new("the output does not run", log))?;
        // Mesa knows nothing of WebGL's rules.
        let rules = Options { api: target.api, linkage: options.linkage, ..Options::default() };
        glasswing_core::check(&sources(output), &rules, &mut NoIncludes)
            .map_err(|error| Fault::new("the front end refuses the output", error.errors().next().unwrap()))?;
        if target.api != Api::Vulkan {
            // glslang is the stricter of the two, even of some sources.
            let verdict = |stages: &Stages| stages.iter().try_for_each(|it| references::glslang_verdict(it.0, &it.1));
            // It does not fold every built-in that is constant, such as `transpose`. Mesa has that rule right.
            if let Err(log) = verdict(output)
                && !log.contains("non-constant global initializer")
                && verdict(source).is_ok()
            {
                return Err(Fault::new("glslang refuses the output", log));
            }
        }
        Ok(found)
    }

    fn run_spirv(&mut self, module: &[u32], source: &str) -> Result<Vec<Pixel>, Fault> {
        references::validate(module).map_err(|log| Fault::new("the module is invalid", log))?;
        // lavapipe ignores the decoration, so no result would show it.
        let may_relax = self.case.source.is_es() || source.contains("mediump") || source.contains("lowp");
        if !may_relax && references::disassemble(module).unwrap().contains("RelaxedPrecision") {
            return Err(Fault::new("the module is wrong", "it has RelaxedPrecision, and the source no low precision"));
        }
        self.drivers.run_spirv(module).map_err(|log| Fault::new("the module does not run", log))
    }
}
