//! Runs the front end on a combination of variants, in each device configuration.
//!
//! A unit is checked once for all the combinations of a batch that differ only in macros that it never mentions.

use std::ops::Range;

use super::devices;
use super::job::Job;
use super::output::Dump;
use super::unused_options::OptionUses;
use crate::context::Context;
use crate::diagnostics::catalogue::preprocess::TOO_LARGE;
use crate::diagnostics::{Diagnostic, Level, has_errors};
use crate::front::{self, DeviceMacros, MacroEnvironment, Unit, UsedDeclarations};
use crate::interface;
use crate::ir::{Shader, Subject, assert_valid, dump};
use crate::language::{Define, Stage};
use crate::limits::DEVICE_SIDES;
use crate::options::{Linkage, Options, Target};
use crate::slices::Sort;
use crate::source::{Resolver, Source};

/// The program of one or more combinations of variants.
#[derive(Clone, Default)]
pub(super) struct Build {
    /// It is made from the first.
    pub combinations: Vec<usize>,
    /// The one target that it is for, by its index, if it does not serve them all.
    pub target: Option<usize>,
    /// The leaves of a tree of decisions. The first is that of a device that has everything.
    pub configurations: Vec<Configuration>,
    pub diagnostics: Vec<Diagnostic>,
    /// The variants that its units mention.
    pub variants: Vec<usize>,
    /// The tokens that its trees are made of.
    pub tokens: usize,
    /// If there are variants: the tokens of each unit that was read for it, with the key of one that other builds may share.
    pub read: Vec<(Option<UnitKey>, usize)>,
}

impl Build {
    /// The combination and the index of the target that it is made from.
    pub fn origin(&self) -> (usize, usize) {
        (self.combinations[0], self.target.unwrap_or(0))
    }

    /// The indices of those of the `count` targets that it serves.
    pub fn columns(&self, count: usize) -> Range<usize> {
        self.target.map_or(0..count, |column| column..column + 1)
    }

    /// This follows reflection, which tells of the layouts as they are declared.
    pub fn pin_layouts(&mut self, options: &Options) {
        if options.linkage == Linkage::Module {
            let programs = self.configurations.iter_mut().filter_map(|it| it.linked.as_mut().ok());
            programs.flat_map(|linked| &mut linked.shaders).for_each(interface::pin_layouts);
        }
    }
}

/// Adds to a set of variants.
pub(super) fn unite(variants: &mut Vec<usize>, more: &[usize]) {
    for variant in more {
        if !variants.contains(variant) {
            variants.push(*variant);
        }
    }
}

/// What some build has a use for, so that no warning calls it unused.
#[derive(Default)]
pub(super) struct Uses {
    pub options: OptionUses,
    pub declarations: UsedDeclarations,
}

impl Uses {
    pub fn absorb(&mut self, other: Uses) {
        self.options.absorb(other.options);
        self.declarations.absorb(other.declarations);
    }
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
    /// The variants that it mentions.
    variants: Vec<usize>,
    tokens: usize,
}

/// What one run of the front end is for.
#[derive(Clone, Copy)]
struct Choice<'a> {
    cases: &'a [usize],
    /// The index of the target.
    column: usize,
    target: Option<Target>,
}

/// All that a unit depends on.
#[derive(Clone, PartialEq, Eq, Hash)]
pub(super) struct UnitKey {
    source: usize,
    /// Each variant that it mentions, with its case.
    cases: Vec<(usize, usize)>,
    /// The index of the target, if it asks for that.
    column: Option<usize>,
}

impl UnitKey {
    /// The key of a unit that is the same in every build.
    pub fn constant(source: usize) -> Self {
        UnitKey { source, cases: Vec::new(), column: None }
    }
}

/// The units that further builds may share.
#[derive(Clone, Default)]
pub(super) struct UnitCache(Vec<(UnitKey, CheckedUnit)>);

pub(super) struct FrontEnd<'a, 'o> {
    context: &'a mut Context<'o>,
    job: &'a Job<'a>,
    resolver: &'a mut dyn Resolver,
    pub uses: Uses,
    pub cache: UnitCache,
    /// The build that is being made.
    current: Build,
}

impl<'a, 'o> FrontEnd<'a, 'o> {
    pub fn new(context: &'a mut Context<'o>, job: &'a Job, resolver: &'a mut dyn Resolver, cache: UnitCache) -> Self {
        Self { context, job, resolver, uses: Uses::default(), cache, current: Build::default() }
    }

    fn choice(&self, combination: usize, column: usize) -> Choice<'a> {
        let target = self.job.options.targets.get(column).copied();
        Choice { cases: &self.job.combinations.cases[combination], column, target }
    }

    /// `column` is the index of the target.
    pub fn build(&mut self, combination: usize, column: usize) -> Build {
        let choice = self.choice(combination, column);
        self.configure(choice);
        let mut build = Build { combinations: vec![combination], ..std::mem::take(&mut self.current) };
        if let Some(target) = build.target.and(choice.target) {
            let errors = build.diagnostics.iter_mut().filter(|diagnostic| diagnostic.level == Level::Error);
            errors.for_each(|error| _ = error.note(format!("as it is compiled for `{target}`")));
        }
        build
    }

    /// Checks a source that is the same in every build, for the cache.
    pub fn check_constant(&mut self, source: usize) {
        self.check(source, self.choice(0, 0), &mut DeviceMacros::new());
    }

    /// Gives the current build its device configurations.
    fn configure(&mut self, choice: Choice) {
        let mut assumptions = DeviceMacros::new();
        loop {
            let mut found = Vec::new();
            let linked = self.link(choice, &mut assumptions, &mut found).ok_or_else(|| found.clone());
            let build = &mut self.current;
            // The verdict is that of the device that has everything.
            if build.configurations.is_empty() {
                build.diagnostics = found;
                if linked.is_err() {
                    return;
                }
            } else {
                build.diagnostics.extend(devices::downgrade_errors(self.context, &assumptions, found));
            }
            build.configurations.push(Configuration { assumptions: assumptions.clone(), linked });
            if !devices::advance(&mut assumptions) {
                return;
            }
            if build.configurations.len() == DEVICE_SIDES {
                let message =
                    format!("the macros that are left to the device give more than {DEVICE_SIDES} configurations");
                let error = build.diagnostics.push_mut(Diagnostic::new(TOO_LARGE, None, message));
                error.help("use the `extensions` option to say what the device has or lacks");
                return;
            }
        }
    }

    /// The program of one configuration, unless it has an error.
    fn link(&mut self, choice: Choice, assumptions: &mut DeviceMacros, found: &mut Vec<Diagnostic>) -> Option<Linked> {
        let mut linked = Linked::default();
        for source in 0..self.job.sources.len() {
            let checked = self.check(source, choice, assumptions);
            if checked.asks_target && self.job.options.targets.len() > 1 {
                self.current.target = Some(choice.column);
            }
            unite(&mut self.current.variants, &checked.variants);
            self.current.tokens += checked.tokens;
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
            front::lint(self.context, &linked.shaders, &mut self.uses.declarations).or_report(found);
        }
        if self.context.options.linkage.is_linked() {
            merge_origins(&mut linked.origins);
        }
        Some(linked)
    }

    fn check(&mut self, source: usize, choice: Choice, assumptions: &mut DeviceMacros) -> CheckedUnit {
        let serves = |key: &UnitKey| {
            (key.source, key.column.unwrap_or(choice.column)) == (source, choice.column)
                && key.cases.iter().all(|&(variant, case)| choice.cases[variant] == case)
        };
        if let Some((_, checked)) = self.cache.0.iter().find(|(key, _)| serves(key)) {
            return checked.clone();
        }
        let (own, start) = (&self.job.sources[source], self.context.sources.tokens.len());
        let mut checked = if self.context.options.linkage == Linkage::Header && own.named_stage().is_none() {
            self.check_in_any_stage(own, choice, assumptions)
        } else {
            self.check_source(own, choice, assumptions)
        };
        (checked.origin.source, checked.tokens) = (source, self.context.sources.tokens.len() - start);
        let key = (checked.variants.len() < choice.cases.len() && !checked.origin.asks_device).then(|| {
            let cases = checked.variants.iter().map(|&variant| (variant, choice.cases[variant])).collect();
            UnitKey { source, cases, column: checked.asks_target.then_some(choice.column) }
        });
        if let Some(key) = &key {
            self.cache.0.push((key.clone(), checked.clone()));
        }
        if !choice.cases.is_empty() {
            self.current.read.push((key, checked.tokens));
        }
        checked
    }

    /// A header is right if some stage can include it. Otherwise its errors are those of the stage that has fewest.
    fn check_in_any_stage(&mut self, source: &Source, choice: Choice, assumptions: &mut DeviceMacros) -> CheckedUnit {
        let mut attempt = |stage| self.check_source(&source.clone().with_stage(stage), choice, assumptions);
        let mut best = attempt(Stage::Fragment);
        for stage in [Stage::Vertex, Stage::Compute] {
            if has_errors(&best.diagnostics) {
                best = std::cmp::min_by_key(best, attempt(stage), |checked| checked.diagnostics.len());
            }
        }
        best
    }

    fn check_source(&mut self, source: &Source, choice: Choice, assumptions: &mut DeviceMacros) -> CheckedUnit {
        let environment = MacroEnvironment { variant: choice.cases, target: choice.target, assumptions };
        let preprocessed = front::preprocess(self.context, source, self.resolver, environment);
        let (unit, mut diagnostics) = (preprocessed.value, preprocessed.diagnostics);
        self.uses.options.add(&unit, self.context.options);
        let mut shader = None;
        if !has_errors(&diagnostics) {
            shader = front::check(self.context, &unit).or_report(&mut diagnostics);
            shader.iter_mut().for_each(|it| it.is_portable = unit.takes_version && self.context.options.is_portable);
        }
        let asks_device = !unit.assumptions.is_empty();
        let origin = StageOrigin { stage: unit.language.stage, source: 0, listing: unit.listing, asks_device };
        let Unit { defines, asks_target, variants, .. } = unit;
        CheckedUnit { origin, shader, defines, diagnostics, asks_target, variants, tokens: 0 }
    }

    /// The text of one step's result, for the first combination and target.
    pub fn dump(&mut self, step: Dump, found: &mut Vec<Diagnostic>) -> String {
        let (choice @ Choice { cases, target, .. }, assumptions) = (self.choice(0, 0), &mut DeviceMacros::new());
        if step == Dump::Link {
            let linked = self.link(choice, assumptions, found);
            return linked.map(|linked| dump::map(&linked.shaders, self.context.names)).unwrap_or_default();
        }
        let mut text = String::new();
        for source in self.job.sources {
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
    origins.order_by(|origin| origin.stage.position());
    origins.dedup_by(|later, first| {
        let is_same_shader = later.stage == first.stage && !first.stage.traces_rays();
        if is_same_shader {
            (first.listing, first.asks_device) = (None, first.asks_device || later.asks_device);
        }
        is_same_shader
    });
}
