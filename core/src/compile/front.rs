//! Runs the front end on each combination of variants, in each device configuration.
//!
//! A unit is checked once for all the combinations that differ only in macros that it never mentions, and
//! combinations whose units are all the same share one build.

use std::collections::HashMap;

use super::output::Dump;
use super::report::Report;
use super::{devices, variants};
use crate::context::Context;
use crate::diagnostics::catalogue::preprocess::TOO_LARGE;
use crate::diagnostics::{Diagnostic, has_errors};
use crate::front::{self, DeviceMacros, MacroEnvironment, UsedDeclarations};
use crate::ir::{Shader, Subject, assert_valid, dump};
use crate::language::{Define, Stage};
use crate::limits::DEVICE_SIDES;
use crate::options::Linkage;
use crate::source::{Resolver, Source};

/// The program of one or more combinations of variants.
pub(super) struct Build {
    pub combinations: Vec<usize>,
    /// The leaves of a tree of decisions. The first is that of a device that has everything.
    pub configurations: Vec<Configuration>,
    diagnostics: Vec<Diagnostic>,
}

/// A program as one kind of device sees it.
#[derive(Clone)]
pub(super) struct Configuration {
    pub assumptions: DeviceMacros,
    /// The program, or the errors that it has on such a device.
    pub linked: Result<Linked, Vec<Diagnostic>>,
}

#[derive(Clone, Default)]
pub(super) struct Linked {
    pub shaders: Vec<Shader>,
    /// What each of the shaders was made from.
    pub origins: Vec<StageOrigin>,
    pub defines: Vec<Define>,
}

#[derive(Clone)]
pub(super) struct StageOrigin {
    pub stage: Stage,
    /// The first of its sources.
    pub source: usize,
    /// The text as written, if that is wanted and there is only one unit.
    pub listing: Option<String>,
    /// Whether it tests a macro that is left to the device.
    pub asks_device: bool,
}

#[derive(Clone)]
struct CheckedUnit {
    origin: StageOrigin,
    shader: Option<Shader>,
    defines: Vec<Define>,
    diagnostics: Vec<Diagnostic>,
}

/// A unit that serves each combination in which these variants have these cases.
struct CachedUnit {
    cases: Vec<(usize, usize)>,
    checked: CheckedUnit,
}

pub(super) struct FrontEnd<'a, 'o> {
    context: &'a mut Context<'o>,
    sources: &'a [Source],
    resolver: &'a mut dyn Resolver,
    /// A list for each source.
    cache: Vec<Vec<CachedUnit>>,
    used: UsedDeclarations,
}

impl<'a, 'o> FrontEnd<'a, 'o> {
    pub fn new(context: &'a mut Context<'o>, sources: &'a [Source], resolver: &'a mut dyn Resolver) -> Self {
        let cache = sources.iter().map(|_| Vec::new()).collect();
        Self { context, sources, resolver, cache, used: UsedDeclarations::default() }
    }

    /// Builds every combination. Unless it `keeps_trees`, only the diagnostics remain.
    pub fn build_all(&mut self, report: &mut Report, keeps_trees: bool) -> Vec<Build> {
        let options = self.context.options;
        let mut builds: Vec<Build> = Vec::new();
        let mut by_units = HashMap::new();
        for combination in 0..variants::count(&options.variants) {
            let cases = variants::cases(&options.variants, combination);
            let index = match self.cached_units(&cases).and_then(|units| by_units.get(&units)) {
                Some(&index) => index,
                None => {
                    builds.push(self.build(&cases));
                    by_units.extend(self.cached_units(&cases).map(|units| (units, builds.len() - 1)));
                    builds.len() - 1
                }
            };
            let build = &mut builds[index];
            // Every further combination could take as long to reach the same limit.
            if devices::is_past_limit(&build.diagnostics) {
                report.add_to_all(&build.diagnostics);
                return Vec::new();
            }
            build.combinations.push(combination);
            if !keeps_trees {
                build.configurations.clear();
            }
        }
        builds.iter_mut().for_each(|build| self.used.withdraw_warnings(&mut build.diagnostics));
        builds.iter().for_each(|build| report.add(&build.diagnostics, &build.combinations));
        builds
    }

    fn build(&mut self, cases: &[usize]) -> Build {
        let mut build = Build { combinations: Vec::new(), configurations: Vec::new(), diagnostics: Vec::new() };
        let mut assumptions = DeviceMacros::new();
        loop {
            let mut found = Vec::new();
            let linked = self.link(cases, &mut assumptions, &mut found).ok_or_else(|| found.clone());
            // The verdict is that of the device that has everything.
            if build.configurations.is_empty() {
                build.diagnostics = found;
                if linked.is_err() {
                    return build;
                }
            } else {
                build.diagnostics.extend(devices::downgrade_errors(self.context, &assumptions, found));
            }
            build.configurations.push(Configuration { assumptions: assumptions.clone(), linked });
            if !devices::advance(&mut assumptions) {
                return build;
            }
            if build.configurations.len() == DEVICE_SIDES {
                let message =
                    format!("the macros that are left to the device give more than {DEVICE_SIDES} configurations");
                let error = build.diagnostics.push_mut(Diagnostic::new(TOO_LARGE, None, message));
                error.help("use the `extensions` option to say what the device has or lacks");
                return build;
            }
        }
    }

    /// The program of one configuration, unless it has an error.
    fn link(&mut self, cases: &[usize], assumptions: &mut DeviceMacros, found: &mut Vec<Diagnostic>) -> Option<Linked> {
        let mut linked = Linked::default();
        for source in 0..self.sources.len() {
            let checked = self.check(source, cases, assumptions);
            linked.shaders.extend(checked.shader);
            linked.origins.push(checked.origin);
            linked.defines.extend(checked.defines);
            found.extend(checked.diagnostics);
        }
        if has_errors(found) {
            return None;
        }
        linked.shaders = front::link(self.context, linked.shaders).or_report(found)?;
        if self.context.options.validates() {
            linked.shaders.iter().for_each(|shader| assert_valid(shader, Subject::Whole, "link"));
        }
        front::lint(self.context, &linked.shaders, &mut self.used).or_report(found);
        if self.context.options.linkage != Linkage::Separate {
            merge_origins(&mut linked.origins);
        }
        Some(linked)
    }

    fn check(&mut self, source: usize, cases: &[usize], assumptions: &mut DeviceMacros) -> CheckedUnit {
        if let Some(index) = self.cached_unit(source, cases) {
            return self.cache[source][index].checked.clone();
        }
        let environment = MacroEnvironment { variant: cases, assumptions };
        let preprocessed = front::preprocess(self.context, &self.sources[source], self.resolver, environment);
        let (unit, mut diagnostics) = (preprocessed.value, preprocessed.diagnostics);
        let mut shader = None;
        if !has_errors(&diagnostics) {
            shader = front::check(self.context, &unit).or_report(&mut diagnostics);
        }
        let asks_device = !unit.assumptions.is_empty();
        let origin = StageOrigin { stage: unit.language.stage, source, listing: unit.listing, asks_device };
        let checked = CheckedUnit { origin, shader, defines: unit.defines, diagnostics };
        if unit.variants.len() < cases.len() && !asks_device {
            let cases = unit.variants.iter().map(|&variant| (variant, cases[variant])).collect();
            self.cache[source].push(CachedUnit { cases, checked: checked.clone() });
        }
        checked
    }

    fn cached_unit(&self, source: usize, cases: &[usize]) -> Option<usize> {
        self.cache[source].iter().position(|unit| unit.cases.iter().all(|&(variant, case)| cases[variant] == case))
    }

    fn cached_units(&self, cases: &[usize]) -> Option<Vec<usize>> {
        (0..self.sources.len()).map(|source| self.cached_unit(source, cases)).collect()
    }

    /// The text of one step's result.
    pub fn dump(&mut self, step: Dump, found: &mut Vec<Diagnostic>) -> String {
        let (cases, assumptions) = (variants::cases(&self.context.options.variants, 0), &mut DeviceMacros::new());
        if step == Dump::Link {
            let linked = self.link(&cases, assumptions, found);
            return linked.map(|linked| dump::map(&linked.shaders, self.context.names)).unwrap_or_default();
        }
        let mut text = String::new();
        for source in self.sources {
            let preprocessed = front::preprocess(
                self.context,
                source,
                self.resolver,
                MacroEnvironment { variant: &cases, assumptions },
            );
            let Some(unit) = preprocessed.or_report(found) else { continue };
            if step == Dump::Tokens {
                text += &front::dump_tokens(self.context, &unit);
            } else if let Some(shader) = front::check(self.context, &unit).or_report(found) {
                text += &dump::tree(&shader, self.context.names);
            }
        }
        text
    }
}

/// Leaves one origin for each stage, in pipeline order, as the linker has left one shader.
fn merge_origins(origins: &mut Vec<StageOrigin>) {
    origins.sort_by_key(|origin| origin.stage.position());
    origins.dedup_by(|later, first| {
        if later.stage == first.stage {
            (first.listing, first.asks_device) = (None, first.asks_device || later.asks_device);
        }
        later.stage == first.stage
    });
}
