//! Takes each build through the later steps, once for each target.

use std::collections::HashSet;
use std::mem::take;
use std::sync::Arc;

use super::conform::conform;
use super::devices;
use super::front::{Build, Configuration, Linked};
use super::output::{Artifact, Program, StageCode};
use super::report::Report;
use super::variants::Combinations;
use crate::back::glsl;
use crate::context::Context;
use crate::diagnostics::{Diagnostic, Level, has_errors};
use crate::front;
use crate::interface::reflect::Reflection;
use crate::interface::{self, PrivateNames};
use crate::ir::Shader;
use crate::language::Stage;
use crate::lower::{self, LoweringTarget};
use crate::optimize::{OutputKind, optimize};
use crate::options::{BackEndKind, Interface, Linkage, Target};

/// Makes equal code one allocation.
fn share(pool: &mut HashSet<Arc<Artifact>>, code: &mut Arc<Artifact>) {
    match pool.get(code) {
        Some(equal) => *code = equal.clone(),
        None => _ = pool.insert(code.clone()),
    }
}

pub(super) struct BackEnd<'a, 'o> {
    pub context: &'a mut Context<'o>,
    pub names: &'a mut PrivateNames,
    #[cfg_attr(not(any(feature = "spirv", feature = "wgsl")), expect(dead_code))]
    pub reflection: &'a mut Reflection,
    /// The locations of attributes that go into the code.
    pub locations: &'a [(String, u32)],
}

impl BackEnd<'_, '_> {
    /// The programs of all combinations and targets, in the order that [`Output`](super::Output) promises.
    pub fn write_all(&mut self, builds: Vec<Build>, combinations: &Combinations, report: &mut Report) -> Vec<Program> {
        let targets = self.context.options.target_list();
        let mut pool = (builds.len() * targets.len() > 1).then(HashSet::new);
        let mut programs = Vec::new();
        for build in builds {
            let columns = build.target.map_or(0..targets.len(), |column| column..column + 1);
            for (column, configurations) in
                columns.clone().zip(std::iter::repeat_n(build.configurations, columns.len()))
            {
                let (target, mut found) = (targets[column], Vec::new());
                let mut stages = self.write(configurations, target, &mut found).unwrap_or_default();
                report.add(&found, &build.combinations);
                if let Some(pool) = &mut pool {
                    stages.iter_mut().for_each(|stage| share(pool, &mut stage.code));
                }
                for &combination in &build.combinations {
                    let variant = combinations.cases[combination].clone();
                    programs.push(((combination, column), Program { variant, target, stages: stages.clone() }));
                }
            }
        }
        programs.sort_by_key(|&(place, _)| place);
        programs.into_iter().map(|(_, program)| program).collect()
    }

    /// The stages of one program, unless there is an error.
    fn write(
        &mut self,
        mut configurations: Vec<Configuration>,
        target: Option<Target>,
        found: &mut Vec<Diagnostic>,
    ) -> Option<Vec<StageCode>> {
        if let Some(target) = target {
            self.settle_assumptions(&mut configurations, target);
        }
        let is_alone = configurations.len() == 1;
        for (index, Configuration { assumptions, linked }) in configurations.iter_mut().enumerate() {
            let Ok(program) = linked else { continue };
            let mut own = Vec::new();
            if self.transform(program, target, is_alone, &mut own).is_none() {
                *linked = Err(own.clone());
            }
            found.extend(if index == 0 { own } else { devices::downgrade_errors(self.context, assumptions, own) });
        }
        let first = match &mut configurations.first_mut()?.linked {
            Ok(first) => first,
            Err(errors) => {
                found.append(errors);
                return None;
            }
        };
        let origins = first.origins.iter().zip(&first.shaders);
        let origins = Vec::from_iter(origins.map(|(origin, shader)| {
            let record = shader.shader_record().map(|name| self.context.text(name).to_owned());
            (origin.stage, origin.source, record, shader.language.version)
        }));
        let artifacts = match target.map(Target::writer) {
            None | Some(BackEndKind::Glsl(..)) => self.write_glsl(configurations, origins.len()),
            #[cfg(feature = "spirv")]
            Some(BackEndKind::Spirv) => self.write_spirv(&first.shaders, found)?,
            #[cfg(feature = "wgsl")]
            Some(BackEndKind::Wgsl) => self.write_wgsl(&mut first.shaders, found)?,
            #[cfg(not(all(feature = "spirv", feature = "wgsl")))]
            Some(_) => unreachable!("a target is refused without its feature"),
        };
        let stages = origins.into_iter().zip(artifacts).map(|((stage, source, shader_record, version), code)| {
            StageCode { stage, source, shader_record, version: code.glsl().map(|_| version), code: Arc::new(code) }
        });
        Some(stages.collect())
    }

    /// Drops the configurations that no device of `target` has, and the assumptions that are then certain.
    fn settle_assumptions(&self, configurations: &mut Vec<Configuration>, target: Target) {
        let decided = |name| match target.language(Stage::Fragment) {
            Some(language) => lower::device_macro(self.context.text(name), &language),
            // Only GLSL has an `#ifdef`. Elsewhere an extension counts as present, as in glslang.
            None => Some(true),
        };
        configurations.retain(|configuration| {
            configuration.assumptions.iter().all(|&(name, is_defined)| decided(name) != Some(!is_defined))
        });
        for configuration in configurations {
            configuration.assumptions.retain(|&(name, _)| decided(name).is_none());
        }
    }

    /// Lowers and optimizes one configuration. It gives `None` after an error.
    fn transform(
        &mut self,
        linked: &mut Linked,
        target: Option<Target>,
        is_alone: bool,
        found: &mut Vec<Diagnostic>,
    ) -> Option<()> {
        let Linked { shaders, origins, .. } = linked;
        if let Some(target) = target.filter(|&target| target != Target::Spirv) {
            lower::spirv_only::refuse(self.context, shaders, target).or_report(found)?;
        }
        let has_new_locations = lower::attribute_locations::declare(self.context, shaders, self.locations, target);
        if lower::coordinates::convert(self.context, shaders, target).or_report(found)? || has_new_locations {
            origins.iter_mut().for_each(|origin| origin.listing = None);
        }
        let output_kind = match target.map(Target::writer) {
            None | Some(BackEndKind::Glsl(..)) => OutputKind::Glsl,
            Some(BackEndKind::Spirv) => OutputKind::Spirv,
            Some(BackEndKind::Wgsl) => OutputKind::Wgsl,
        };
        let Some(target) = target.filter(|&target| must_rewrite(self.context, shaders, target)) else {
            for program in programs(self.context, shaders) {
                optimize(self.context, program, output_kind);
                self.names.assign(self.context, program);
            }
            return Some(());
        };
        let sources = Vec::from_iter(shaders.iter().map(|shader| shader.language));
        for program in programs(self.context, shaders) {
            // Units that are compiled apart each get their errors.
            let mut own = Vec::new();
            if self.retarget(program, target, &mut own).is_some() {
                self.names.assign(self.context, program);
            }
            found.append(&mut own);
        }
        if has_errors(found) {
            return None;
        }
        for ((shader, source), origin) in shaders.iter_mut().zip(&sources).zip(origins) {
            let text = conform(self.context, shader, source, target, &self.names.given).or_report(found);
            // Several configurations are printed together, so that they share their names.
            origin.listing = text.filter(|_| is_alone);
        }
        (!has_errors(found)).then_some(())
    }

    /// Takes a program to a GLSL target. It gives `None` after an error.
    fn retarget(&mut self, program: &mut [Shader], target: Target, found: &mut Vec<Diagnostic>) -> Option<()> {
        let sources = Vec::from_iter(program.iter().map(|shader| shader.language));
        let needs_lowering = sources.iter().any(|source| target.is_other_glsl(source));
        let route = LoweringTarget { target, check: front::check_snippet };
        interface::assign(self.context, program, target).or_report(found)?;
        if needs_lowering {
            lower::lower(self.context, program, route).or_report(found)?;
        }
        optimize(self.context, program, OutputKind::Glsl);
        for (shader, source) in program.iter_mut().zip(sources).filter(|_| needs_lowering) {
            lower::apply_driver_rules(self.context, shader, source, route).or_report(found);
        }
        (!has_errors(found)).then_some(())
    }

    #[cfg(feature = "spirv")]
    fn write_spirv(&mut self, shaders: &[Shader], found: &mut Vec<Diagnostic>) -> Option<Vec<Artifact>> {
        let mut artifacts = Vec::new();
        for shader in shaders {
            let Some(binary) = crate::back::spirv::write(self.context, shader).or_report(found) else {
                continue;
            };
            for info in self.reflection.stages.iter_mut().filter(|info| info.stage == shader.language.stage) {
                info.spirv_version = info.spirv_version.max(Some(binary.version));
            }
            artifacts.push(Artifact::Spirv(binary.words));
        }
        (artifacts.len() == shaders.len()).then_some(artifacts)
    }

    #[cfg(feature = "wgsl")]
    fn write_wgsl(&mut self, shaders: &mut [Shader], found: &mut Vec<Diagnostic>) -> Option<Vec<Artifact>> {
        let (route, count) = (LoweringTarget { target: Target::Wgpu, check: front::check_snippet }, shaders.len());
        let mut artifacts = Vec::new();
        for program in programs(self.context, shaders) {
            if lower::wgsl::lower(self.context, program, self.reflection, route).or_report(found).is_none() {
                continue;
            }
            for shader in &*program {
                let Some(module) = crate::back::wgsl::write(self.context, shader).or_report(found) else { continue };
                interface::reflect::require_wgpu_features(self.reflection, &module.features);
                let blocks = self.reflection.blocks.iter_mut().map(|block| &mut block.descriptor);
                for at in blocks.chain([&mut self.reflection.gathered]).flatten() {
                    at.min_size = at.min_size.max(module.sizes.get(&(at.set, at.binding)).copied().unwrap_or(0));
                }
                artifacts.push(Artifact::Wgsl(module.text));
            }
        }
        (artifacts.len() == count).then_some(artifacts)
    }

    fn write_glsl(&self, mut configurations: Vec<Configuration>, stages: usize) -> Vec<Artifact> {
        let mut texts: Vec<_> =
            (0..stages).map(|_| Artifact::Glsl(self.write_last_stage(&mut configurations))).collect();
        texts.reverse();
        texts
    }

    /// Takes the last stage out of each configuration, and writes one text for them all.
    fn write_last_stage(&self, configurations: &mut [Configuration]) -> String {
        let (mut printed, mut listings) = (Vec::new(), Vec::new());
        // In a private interface, what one stage reads decides what another writes.
        let mut may_differ = self.context.options.interface == Interface::Private;
        for Configuration { assumptions, linked } in configurations {
            let macros =
                assumptions.iter().map(|&(name, is_defined)| (self.context.text(name).into(), is_defined)).collect();
            let (code, listing) = match linked {
                Ok(linked) => {
                    let Some((shader, origin)) = linked.shaders.pop().zip(linked.origins.pop()) else { continue };
                    may_differ |= origin.asks_device;
                    (Ok(shader), origin.listing)
                }
                Err(found) => {
                    let error = found.iter().find(|diagnostic| diagnostic.level == Level::Error);
                    (Err(error.map(|error| error.message.clone()).unwrap_or_default()), None)
                }
            };
            listings.extend(code.is_ok().then_some(listing));
            printed.push(glsl::DeviceCode { macros, code });
        }
        if !may_differ {
            printed.truncate(1);
            printed[0].macros.clear();
        }
        // The text as written has its own `#ifdef`s. It serves unless the configurations include different files.
        listings.dedup();
        match listings.as_mut_slice() {
            [Some(listing)] => take(listing),
            _ => glsl::print_for_devices(self.context, printed, &self.names.given),
        }
    }
}

/// The shaders in the groups that are optimized together: all as one program, or each alone.
fn programs<'a>(context: &Context, shaders: &'a mut [Shader]) -> std::slice::ChunksMut<'a, Shader> {
    shaders.chunks_mut(if context.options.linkage == Linkage::Separate { 1 } else { usize::MAX })
}

/// Whether a program is retargeted. One that already has the target's language still is if another target makes it
/// rename something, because the reflection has one output name for all targets.
fn must_rewrite(context: &mut Context, shaders: &[Shader], target: Target) -> bool {
    let has_other_targets = context.options.targets.len() > 1 && target.is_glsl();
    shaders.iter().any(|shader| target.is_other_glsl(&shader.language))
        || has_other_targets && interface::has_reserved_names(context, shaders)
}
