//! Optimizes each build and writes it for each target.

use std::collections::HashSet;
use std::mem::take;
use std::sync::Arc;

use super::conform::conform;
use super::front::{Build, Linked, Side, soften};
use super::report::Report;
use super::{Artifact, Program, StageCode, variants};
use crate::context::Context;
use crate::diagnostics::{Diagnostic, Level};
use crate::ir::Shader;
use crate::optimize::{Medium, optimize};
use crate::options::{Interface, Linkage, Target};
use crate::print::{self, OutputNames};
use crate::reflect::Reflection;
use crate::retarget;
use crate::sort::sort_by_number;

/// The programs of all combinations and targets, in the order that [`Output`](super::Output) promises.
pub(super) fn write_all(
    context: &mut Context,
    builds: Vec<Build>,
    names: OutputNames,
    reflection: &mut Reflection,
    report: &mut Report,
) -> Vec<Program> {
    let options = context.options;
    let targets: Vec<_> =
        options.targets.iter().copied().map(Some).chain(options.targets.is_empty().then_some(None)).collect();
    let mut pool = (builds.len() * targets.len() > 1).then(HashSet::new);
    let mut back = BackEnd { context, names, reflection, diagnostics: Vec::new() };
    let mut programs = Vec::new();
    for build in builds {
        for (&target, sides) in targets.iter().zip(std::iter::repeat_n(build.sides, targets.len())) {
            let mut stages = back.write(sides, target).unwrap_or_default();
            report.add(&take(&mut back.diagnostics), &build.combinations);
            if let Some(pool) = &mut pool {
                stages.iter_mut().for_each(|stage| share(pool, &mut stage.code));
            }
            for &combination in &build.combinations {
                let variant = variants::cases(&options.variants, combination);
                programs.push((combination, Program { variant, target, stages: stages.clone() }));
            }
        }
    }
    sort_by_number(&mut programs, &|&(combination, _)| combination as u64);
    programs.into_iter().map(|(_, program)| program).collect()
}

fn share(pool: &mut HashSet<Arc<Artifact>>, code: &mut Arc<Artifact>) {
    match pool.get(code) {
        Some(equal) => *code = equal.clone(),
        None => _ = pool.insert(code.clone()),
    }
}

struct BackEnd<'a, 'o> {
    context: &'a mut Context<'o>,
    names: OutputNames,
    #[cfg_attr(not(feature = "spirv"), expect(dead_code))]
    reflection: &'a mut Reflection,
    diagnostics: Vec<Diagnostic>,
}

impl BackEnd<'_, '_> {
    /// The stages of one program, unless there is an error.
    fn write(&mut self, mut sides: Vec<Side>, target: Option<Target>) -> Option<Vec<StageCode>> {
        if let Some(target) = target {
            self.decide_sides(&mut sides, target);
        }
        let is_only_side = sides.len() == 1;
        for (index, side) in sides.iter_mut().enumerate() {
            let found = self.transform(side, target, is_only_side);
            self.diagnostics.extend(if index == 0 { found } else { soften(self.context, &side.answers, found) });
        }
        let origins = match &sides.first()?.linked {
            Ok(Linked { origins, .. }) => Vec::from_iter(origins.iter().map(|origin| (origin.stage, origin.source))),
            Err(errors) => {
                self.diagnostics.extend_from_slice(errors);
                return None;
            }
        };
        let artifacts = match target {
            #[cfg(feature = "spirv")]
            Some(target) if target.is_spirv() => self.write_spirv(&mut sides[0].linked.as_mut().ok()?.shaders, target),
            _ => self.write_glsl(sides, origins.len()),
        };
        let stages = origins.into_iter().zip(artifacts);
        Some(stages.map(|((stage, source), code)| StageCode { stage, source, code: Arc::new(code) }).collect())
    }

    /// Drops the sides that no device of `target` takes, and the questions that are then settled.
    fn decide_sides(&self, sides: &mut Vec<Side>, target: Target) {
        let decided =
            |name| if target.is_spirv() { Some(true) } else { retarget::device_macro(self.context.text(name), target) };
        sides.retain(|side| side.answers.iter().all(|&(name, answer)| decided(name) != Some(!answer)));
        sides.iter_mut().for_each(|side| side.answers.retain(|answer| decided(answer.0).is_none()));
    }

    /// Retargets and optimizes one side, and returns what that reports.
    fn transform(&mut self, side: &mut Side, target: Option<Target>, is_only_side: bool) -> Vec<Diagnostic> {
        let Ok(Linked { shaders, origins, .. }) = &mut side.linked else { return Vec::new() };
        let medium = if target.is_some_and(Target::is_spirv) { Medium::Spirv } else { Medium::Text };
        let target = target.filter(|&target| must_retarget(self.context, shaders, target));
        if target.is_some() {
            origins.iter_mut().for_each(|origin| origin.listing = None);
        }
        let sources = Vec::from_iter(shaders.iter().map(|shader| shader.language));
        for program in programs(self.context, shaders) {
            match target {
                Some(target) => retarget::retarget(self.context, program, target),
                None => optimize(self.context, program, medium),
            }
            self.names.assign(self.context, program);
        }
        if let Some(target) = target.filter(|_| !self.context.has_errors()) {
            for ((shader, source), origin) in shaders.iter_mut().zip(&sources).zip(origins) {
                let text = conform(self.context, shader, source, target, &self.names);
                // Several sides are printed together, so that they share their names.
                origin.listing = is_only_side.then_some(text);
            }
        }
        if self.context.has_errors() {
            side.linked = Err(self.context.diagnostics.clone());
        }
        take(&mut self.context.diagnostics)
    }

    #[cfg(feature = "spirv")]
    fn write_spirv(&mut self, shaders: &mut [Shader], target: Target) -> Vec<Artifact> {
        let mut modules = Vec::new();
        for program in programs(self.context, shaders) {
            match target {
                Target::Wgpu => modules.extend(crate::spirv::write_for_wgpu(self.context, program, self.reflection)),
                _ => modules.extend(program.iter().map(|shader| crate::spirv::write(self.context, shader))),
            }
        }
        if !self.context.has_errors() {
            for (shader, words) in shaders.iter().zip(&modules) {
                crate::reflect::note_spirv_version(self.reflection, shader.language.stage, words);
            }
        }
        self.diagnostics.append(&mut self.context.diagnostics);
        modules.into_iter().map(Artifact::Spirv).collect()
    }

    fn write_glsl(&self, mut sides: Vec<Side>, stages: usize) -> Vec<Artifact> {
        let mut texts: Vec<_> = (0..stages).map(|_| Artifact::Glsl(self.write_last_stage(&mut sides))).collect();
        texts.reverse();
        texts
    }

    /// Takes the last stage out of each side, and writes one text for them all.
    fn write_last_stage(&self, sides: &mut [Side]) -> String {
        let (mut printed, mut listings) = (Vec::new(), Vec::new());
        // In a private interface, what one stage reads decides what another writes.
        let mut has_sides = self.context.options.interface == Interface::Private;
        for side in sides {
            let macros = side.answers.iter().map(|&(name, answer)| (self.context.text(name).into(), answer)).collect();
            let (code, listing) = match &mut side.linked {
                Ok(linked) => {
                    let Some((shader, origin)) = linked.shaders.pop().zip(linked.origins.pop()) else { continue };
                    has_sides |= origin.asks_device;
                    (Ok(shader), origin.listing)
                }
                Err(found) => {
                    let error = found.iter().find(|it| it.level == Level::Error);
                    (Err(error.map(|error| error.message.clone()).unwrap_or_default()), None)
                }
            };
            listings.extend(code.is_ok().then_some(listing));
            printed.push(print::Side { macros, code });
        }
        if !has_sides {
            printed.truncate(1);
            printed[0].macros.clear();
        }
        // The text as written has its own `#ifdef`s. It serves unless the sides include different files.
        listings.dedup();
        match listings.as_mut_slice() {
            [Some(listing)] => take(listing),
            _ => print::print_sides(self.context, printed, &self.names),
        }
    }
}

/// The shaders in the groups that are optimized together: all as one program, or each alone.
fn programs<'a>(context: &Context, shaders: &'a mut [Shader]) -> std::slice::ChunksMut<'a, Shader> {
    shaders.chunks_mut(if context.options.linkage == Linkage::Separate { 1 } else { usize::MAX })
}

/// Even in its own language, a program takes the names that another target forces on it: the reflection has one for all.
fn must_retarget(context: &mut Context, shaders: &[Shader], target: Target) -> bool {
    let has_other_targets = context.options.targets.len() > 1 && !target.is_spirv();
    shaders.iter().any(|shader| retarget::is_needed(&shader.language, target))
        || has_other_targets && !retarget::reserved_names(context, shaders).is_empty()
}
