//! Runs the front end on each combination of variants, in each device configuration.
//!
//! A unit is checked once for all the combinations that differ only in macros that it never mentions, and
//! combinations whose units are all the same share one build. So do targets, unless a unit asks which it is for.

use std::collections::HashMap;

use super::devices;
use super::output::Dump;
use super::report::Report;
use super::unused_options::OptionUses;
use super::variants::Combinations;
use crate::context::Context;
use crate::diagnostics::catalogue::preprocess::TOO_LARGE;
use crate::diagnostics::{Diagnostic, Level, has_errors};
use crate::front::{self, DeviceMacros, MacroEnvironment, UsedDeclarations};
use crate::ir::{Shader, Subject, assert_valid, dump};
use crate::language::{Define, Stage};
use crate::limits::DEVICE_SIDES;
use crate::options::{Linkage, Target};
use crate::source::{Resolver, Source};

/// The program of one or more combinations of variants.
pub(super) struct Build {
    pub combinations: Vec<usize>,
    /// The one target that it is for, by its index, if it does not serve them all.
    pub target: Option<usize>,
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
    asks_target: bool,
}

/// What one run of the front end is for.
#[derive(Clone, Copy)]
struct Choice<'a> {
    cases: &'a [usize],
    target: Option<Target>,
}

/// A unit that serves each combination in which these variants have these cases.
struct CachedUnit {
    cases: Vec<(usize, usize)>,
    target: Option<Target>,
    checked: CheckedUnit,
}

pub(super) struct FrontEnd<'a, 'o> {
    context: &'a mut Context<'o>,
    sources: &'a [Source],
    resolver: &'a mut dyn Resolver,
    uses: &'a mut OptionUses,
    /// A list for each source.
    cache: Vec<Vec<CachedUnit>>,
    used: UsedDeclarations,
    /// Whether a unit of the current build depends on the target.
    asks_target: bool,
}

impl<'a, 'o> FrontEnd<'a, 'o> {
    pub fn new(
        context: &'a mut Context<'o>,
        sources: &'a [Source],
        resolver: &'a mut dyn Resolver,
        uses: &'a mut OptionUses,
    ) -> Self {
        let cache = sources.iter().map(|_| Vec::new()).collect();
        Self { context, sources, resolver, uses, cache, used: UsedDeclarations::default(), asks_target: false }
    }

    /// Builds every combination. Unless it `keeps_trees`, only the diagnostics remain.
    pub fn build_all(&mut self, combinations: &Combinations, report: &mut Report, keeps_trees: bool) -> Vec<Build> {
        let targets = self.context.options.target_list();
        let mut builds: Vec<Build> = Vec::new();
        let mut by_units = HashMap::new();
        for (combination, cases) in combinations.cases.iter().enumerate() {
            for (column, &target) in targets.iter().enumerate() {
                let choice = Choice { cases, target };
                let index = match self.cached_units(choice).and_then(|units| by_units.get(&units)) {
                    Some(&index) => index,
                    None => {
                        builds.push(self.build_for_target(choice, (targets.len() > 1).then_some(column)));
                        by_units.extend(self.cached_units(choice).map(|units| (units, builds.len() - 1)));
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
                if build.target.is_none() {
                    break;
                }
            }
        }
        builds.iter_mut().for_each(|build| self.used.withdraw_warnings(&mut build.diagnostics));
        builds.iter().for_each(|build| report.add(&build.diagnostics, &build.combinations));
        builds
    }

    /// `column` is the index of the target, if there are several.
    fn build_for_target(&mut self, choice: Choice, column: Option<usize>) -> Build {
        self.asks_target = false;
        let mut build = self.build(choice);
        build.target = column.filter(|_| self.asks_target);
        if let Some(target) = build.target.and(choice.target) {
            let errors = build.diagnostics.iter_mut().filter(|diagnostic| diagnostic.level == Level::Error);
            errors.for_each(|error| _ = error.note(format!("as it is compiled for `{target}`")));
        }
        build
    }

    fn build(&mut self, choice: Choice) -> Build {
        let mut build =
            Build { combinations: Vec::new(), target: None, configurations: Vec::new(), diagnostics: Vec::new() };
        let mut assumptions = DeviceMacros::new();
        loop {
            let mut found = Vec::new();
            let linked = self.link(choice, &mut assumptions, &mut found).ok_or_else(|| found.clone());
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
    fn link(&mut self, choice: Choice, assumptions: &mut DeviceMacros, found: &mut Vec<Diagnostic>) -> Option<Linked> {
        let mut linked = Linked::default();
        for source in 0..self.sources.len() {
            let checked = self.check(source, choice, assumptions);
            self.asks_target |= checked.asks_target;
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
        if self.context.options.linkage != Linkage::Header {
            front::lint(self.context, &linked.shaders, &mut self.used).or_report(found);
        }
        if self.context.options.linkage.is_linked() {
            merge_origins(&mut linked.origins);
        }
        Some(linked)
    }

    fn check(&mut self, source: usize, choice: Choice, assumptions: &mut DeviceMacros) -> CheckedUnit {
        if let Some(index) = self.cached_unit(source, choice) {
            return self.cache[source][index].checked.clone();
        }
        let own = &self.sources[source];
        let (mut checked, variants) = if self.context.options.linkage == Linkage::Header && own.named_stage().is_none()
        {
            self.check_in_any_stage(own, choice, assumptions)
        } else {
            self.check_source(own, choice, assumptions)
        };
        checked.origin.source = source;
        if variants.len() < choice.cases.len() && !checked.origin.asks_device {
            let cases = variants.iter().map(|&variant| (variant, choice.cases[variant])).collect();
            self.cache[source].push(CachedUnit { cases, target: choice.target, checked: checked.clone() });
        }
        checked
    }

    /// A header is right if some stage can include it. Otherwise its errors are those of the stage that has fewest.
    fn check_in_any_stage(
        &mut self,
        source: &Source,
        choice: Choice,
        assumptions: &mut DeviceMacros,
    ) -> (CheckedUnit, Vec<usize>) {
        let mut attempt = |stage| self.check_source(&source.clone().with_stage(stage), choice, assumptions);
        let mut best = attempt(Stage::Fragment);
        for stage in [Stage::Vertex, Stage::Compute] {
            if has_errors(&best.0.diagnostics) {
                best = std::cmp::min_by_key(best, attempt(stage), |(checked, _)| checked.diagnostics.len());
            }
        }
        best
    }

    /// The unit, and the variants that it mentions.
    fn check_source(
        &mut self,
        source: &Source,
        choice: Choice,
        assumptions: &mut DeviceMacros,
    ) -> (CheckedUnit, Vec<usize>) {
        let environment = MacroEnvironment { variant: choice.cases, target: choice.target, assumptions };
        let preprocessed = front::preprocess(self.context, source, self.resolver, environment);
        let (unit, mut diagnostics) = (preprocessed.value, preprocessed.diagnostics);
        self.uses.add(&unit, self.context.options);
        let mut shader = None;
        if !has_errors(&diagnostics) {
            shader = front::check(self.context, &unit).or_report(&mut diagnostics);
            shader.iter_mut().for_each(|it| it.is_portable = unit.takes_version && self.context.options.is_portable);
        }
        let asks_device = !unit.assumptions.is_empty();
        let origin = StageOrigin { stage: unit.language.stage, source: 0, listing: unit.listing, asks_device };
        (
            CheckedUnit { origin, shader, defines: unit.defines, diagnostics, asks_target: unit.asks_target },
            unit.variants,
        )
    }

    fn cached_unit(&self, source: usize, choice: Choice) -> Option<usize> {
        self.cache[source].iter().position(|unit| {
            (!unit.checked.asks_target || unit.target == choice.target)
                && unit.cases.iter().all(|&(variant, case)| choice.cases[variant] == case)
        })
    }

    fn cached_units(&self, choice: Choice) -> Option<Vec<usize>> {
        (0..self.sources.len()).map(|source| self.cached_unit(source, choice)).collect()
    }

    /// The text of one step's result, for the combination with these `cases` and the first target.
    pub fn dump(&mut self, step: Dump, cases: &[usize], found: &mut Vec<Diagnostic>) -> String {
        let (target, assumptions) = (self.context.options.targets.first().copied(), &mut DeviceMacros::new());
        if step == Dump::Link {
            let linked = self.link(Choice { cases, target }, assumptions, found);
            return linked.map(|linked| dump::map(&linked.shaders, self.context.names)).unwrap_or_default();
        }
        let mut text = String::new();
        for source in self.sources {
            let preprocessed = front::preprocess(
                self.context,
                source,
                self.resolver,
                MacroEnvironment { variant: cases, target, assumptions },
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

/// Leaves one origin for each shader that the linker has left, in its order.
fn merge_origins(origins: &mut Vec<StageOrigin>) {
    origins.sort_by_key(|origin| origin.stage.position());
    origins.dedup_by(|later, first| {
        let is_same_shader = later.stage == first.stage && !first.stage.traces_rays();
        if is_same_shader {
            (first.listing, first.asks_device) = (None, first.asks_device || later.asks_device);
        }
        is_same_shader
    });
}
