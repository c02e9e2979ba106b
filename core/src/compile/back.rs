//! Takes each build through the later steps, once for each target.

use std::mem::take;
use std::sync::Arc;

use super::conform::conform;
use super::devices;
use super::front::{Build, Configuration, Linked};
use super::output::{Artifact, StageCode};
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

/// The code of one build for one target.
pub(super) struct Written {
    pub combinations: Vec<usize>,
    /// The index of the target.
    pub column: usize,
    /// There are none after an error.
    pub stages: Vec<StageCode>,
    pub diagnostics: Vec<Diagnostic>,
    pub needs: Vec<Need>,
}

/// What the code asks of a device, for the reflection to state.
pub(super) enum Need {
    /// The version of SPIR-V.
    #[cfg(feature = "spirv")]
    Spirv(Stage, [u32; 2]),
    /// `sizes` has the fewest bytes of each block, by its group and binding.
    #[cfg(feature = "wgsl")]
    Wgpu { features: Vec<interface::reflect::WgpuFeature>, sizes: std::collections::HashMap<(u32, u32), u32> },
}

/// What the code of a build takes from the other builds and parts.
#[derive(Clone, Copy)]
pub(super) struct Surroundings<'a> {
    /// Only WGSL depends on it.
    #[cfg_attr(not(feature = "wgsl"), allow(dead_code))]
    pub reflection: &'a Reflection,
    /// The locations of attributes that go into the code.
    pub locations: &'a [(String, u32)],
}

pub(super) struct BackEnd<'a, 'o> {
    context: &'a mut Context<'o>,
    names: &'a mut PrivateNames,
    surroundings: Surroundings<'a>,
    /// Those of the program that is being written.
    needs: Vec<Need>,
}

impl<'a, 'o> BackEnd<'a, 'o> {
    pub fn new(context: &'a mut Context<'o>, names: &'a mut PrivateNames, surroundings: Surroundings<'a>) -> Self {
        Self { context, names, surroundings, needs: Vec::new() }
    }

    /// Takes the trees out of `builds`, and writes them for each of their targets.
    pub fn write_all(&mut self, builds: &mut [Build]) -> Vec<Written> {
        let (targets, mut written) = (&self.context.options.targets, Vec::new());
        for build in builds {
            let columns = build.columns(self.context.options.column_count());
            let copies = std::iter::repeat_n(take(&mut build.configurations), columns.len());
            for (column, configurations) in columns.zip(copies) {
                let (combinations, mut diagnostics) = (build.combinations.clone(), Vec::new());
                let stages = self.write(configurations, targets.get(column).copied(), &mut diagnostics);
                let (stages, needs) = (stages.unwrap_or_default(), take(&mut self.needs));
                written.push(Written { combinations, column, stages, diagnostics, needs });
            }
        }
        written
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
        let has_new_locations =
            lower::attribute_locations::declare(self.context, shaders, self.surroundings.locations, target);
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
            self.needs.push(Need::Spirv(shader.language.stage, binary.version));
            artifacts.push(Artifact::Spirv(binary.words));
        }
        (artifacts.len() == shaders.len()).then_some(artifacts)
    }

    #[cfg(feature = "wgsl")]
    fn write_wgsl(&mut self, shaders: &mut [Shader], found: &mut Vec<Diagnostic>) -> Option<Vec<Artifact>> {
        let (route, count) = (LoweringTarget { target: Target::Wgpu, check: front::check_snippet }, shaders.len());
        let mut artifacts = Vec::new();
        for program in programs(self.context, shaders) {
            if lower::wgsl::lower(self.context, program, self.surroundings.reflection, route).or_report(found).is_none()
            {
                continue;
            }
            for shader in &*program {
                let Some(module) = crate::back::wgsl::write(self.context, shader).or_report(found) else { continue };
                self.needs.push(Need::Wgpu { features: module.features, sizes: module.sizes });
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
