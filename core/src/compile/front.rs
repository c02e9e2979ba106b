//! Preprocesses, checks and links each combination of variants, on each side of the device's macros.
//!
//! A unit is checked once for all the combinations that differ only in macros that it never mentions, and
//! combinations whose units are all the same share one build.

use std::collections::BTreeMap;
use std::mem::take;

use super::report::Report;
use super::{Dump, Goal, variants};
use crate::context::Context;
use crate::diagnostics::catalogue::check::TOO_DEEP;
use crate::diagnostics::catalogue::preprocess::{DEVICE_SIDE_FAILS, TOO_LARGE};
use crate::diagnostics::{Diagnostic, Level};
use crate::ir::Shader;
use crate::language::Stage;
use crate::limits::DEVICE_SIDES;
use crate::options::Linkage;
use crate::preprocess::{self, Answers, Case, Define, Unit};
use crate::sort::sort_by_number;
use crate::source::{Resolver, Source};
use crate::{link, lint, parse};

/// The program of one or more combinations of variants.
pub(super) struct Build {
    pub combinations: Vec<usize>,
    /// The leaves of a tree of decisions. The first is that of a device that has everything.
    pub sides: Vec<Side>,
    diagnostics: Vec<Diagnostic>,
}

#[derive(Clone)]
pub(super) struct Side {
    pub answers: Answers,
    /// The program, or the errors that it has on this side.
    pub linked: Result<Linked, Vec<Diagnostic>>,
}

#[derive(Clone)]
pub(super) struct Linked {
    pub shaders: Vec<Shader>,
    /// What each of the shaders was made from.
    pub origins: Vec<Origin>,
    pub defines: Vec<Define>,
}

#[derive(Clone)]
pub(super) struct Origin {
    pub stage: Stage,
    /// The first of its sources.
    pub source: usize,
    /// The text as written, if that is wanted and there is only one unit.
    pub listing: Option<String>,
    pub asks_device: bool,
}

#[derive(Clone)]
struct Checked {
    origin: Origin,
    shader: Option<Shader>,
    defines: Vec<Define>,
    diagnostics: Vec<Diagnostic>,
}

/// A unit that serves each combination in which these variants have these cases.
struct Kept {
    cases: Vec<(usize, usize)>,
    checked: Checked,
}

pub(super) struct FrontEnd<'a, 'o> {
    context: &'a mut Context<'o>,
    sources: &'a [Source],
    resolver: &'a mut dyn Resolver,
    goal: Goal,
    /// A list for each source.
    kept: Vec<Vec<Kept>>,
}

impl<'a, 'o> FrontEnd<'a, 'o> {
    pub fn new(
        context: &'a mut Context<'o>,
        sources: &'a [Source],
        resolver: &'a mut dyn Resolver,
        goal: Goal,
    ) -> Self {
        Self { context, sources, resolver, goal, kept: sources.iter().map(|_| Vec::new()).collect() }
    }

    pub fn build_all(&mut self, report: &mut Report) -> Vec<Build> {
        let options = self.context.options;
        let mut builds: Vec<Build> = Vec::new();
        let mut by_units = BTreeMap::new();
        for combination in 0..variants::count(&options.variants) {
            let cases = variants::cases(&options.variants, combination);
            let index = match self.kept_units(&cases).and_then(|units| by_units.get(&units)) {
                Some(&index) => index,
                None => {
                    builds.push(self.build(&cases));
                    by_units.extend(self.kept_units(&cases).map(|units| (units, builds.len() - 1)));
                    builds.len() - 1
                }
            };
            let build = &mut builds[index];
            // Every further combination could take as long to reach the same limit.
            if build.diagnostics.iter().any(|it| it.code == TOO_LARGE || it.code == TOO_DEEP) {
                report.add(&build.diagnostics, &[]);
                return Vec::new();
            }
            build.combinations.push(combination);
        }
        builds.iter().for_each(|build| report.add(&build.diagnostics, &build.combinations));
        builds
    }

    fn build(&mut self, cases: &[usize]) -> Build {
        let mut build = Build { combinations: Vec::new(), sides: Vec::new(), diagnostics: Vec::new() };
        let mut answers = Answers::new();
        loop {
            let linked = self.link(cases, &mut answers);
            let found = take(&mut self.context.diagnostics);
            let linked = linked.ok_or_else(|| found.clone());
            build.diagnostics.extend(if build.sides.is_empty() {
                found
            } else {
                soften(self.context, &answers, found)
            });
            if build.sides.is_empty() && linked.is_err() {
                return build;
            }
            build.sides.push(Side { answers: answers.clone(), linked });
            if !turn_to_next_side(&mut answers) {
                break;
            }
            if build.sides.len() == DEVICE_SIDES {
                let message = format!("the shader takes more than {DEVICE_SIDES} forms, by what the device has");
                let mut diagnostic = Diagnostic::new(TOO_LARGE, None, message);
                diagnostic.help("use the `extensions` option to say what the device has or lacks");
                build.diagnostics.push(diagnostic);
                break;
            }
        }
        if self.goal == Goal::Check && self.context.options.linkage != Linkage::Module {
            build.sides.clear();
        }
        build
    }

    /// The program of one side, unless it has an error. The diagnostics are left in the context.
    fn link(&mut self, cases: &[usize], answers: &mut Answers) -> Option<Linked> {
        let mut linked = Linked { shaders: Vec::new(), origins: Vec::new(), defines: Vec::new() };
        let mut diagnostics = Vec::new();
        for source in 0..self.sources.len() {
            let checked = self.check(source, cases, answers);
            linked.shaders.extend(checked.shader);
            linked.origins.push(checked.origin);
            linked.defines.extend(checked.defines);
            diagnostics.extend(checked.diagnostics);
        }
        self.context.diagnostics = diagnostics;
        if !self.context.has_errors() {
            linked.shaders = link::link(self.context, linked.shaders);
        }
        if self.context.has_errors() {
            return None;
        }
        if self.context.options.validates() {
            linked.shaders.iter().for_each(|shader| crate::ir::assert_valid(shader, crate::ir::Subject::Whole, "link"));
        }
        lint::lint(self.context, &linked.shaders);
        if self.context.options.linkage != Linkage::Separate {
            sort_by_number(&mut linked.origins, &|origin| origin.stage as u64);
            linked.origins.dedup_by(|later, first| {
                if later.stage == first.stage {
                    (first.listing, first.asks_device) = (None, first.asks_device || later.asks_device);
                }
                later.stage == first.stage
            });
        }
        Some(linked)
    }

    fn check(&mut self, source: usize, cases: &[usize], answers: &mut Answers) -> Checked {
        if let Some(index) = self.kept_unit(source, cases) {
            return self.kept[source][index].checked.clone();
        }
        let unit = self.preprocess(source, cases, answers);
        let shader = (!self.context.has_errors()).then(|| parse::parse(self.context, &unit));
        let asks_device = !unit.answers.is_empty();
        let origin = Origin { stage: unit.language.stage, source, listing: unit.listing, asks_device };
        let checked =
            Checked { origin, shader, defines: unit.defines, diagnostics: take(&mut self.context.diagnostics) };
        if unit.variants.len() < cases.len() && !asks_device {
            let cases = unit.variants.iter().map(|&variant| (variant, cases[variant])).collect();
            self.kept[source].push(Kept { cases, checked: checked.clone() });
        }
        checked
    }

    fn preprocess(&mut self, source: usize, variant: &[usize], answers: &mut Answers) -> Unit {
        preprocess::preprocess(self.context, &self.sources[source], self.resolver, Case { variant, answers })
    }

    fn kept_unit(&self, source: usize, cases: &[usize]) -> Option<usize> {
        self.kept[source].iter().position(|kept| kept.cases.iter().all(|&(variant, case)| cases[variant] == case))
    }

    fn kept_units(&self, cases: &[usize]) -> Option<Vec<usize>> {
        (0..self.sources.len()).map(|source| self.kept_unit(source, cases)).collect()
    }

    /// The text of one step's result. The diagnostics are left in the context.
    pub fn dump(&mut self, step: Dump) -> String {
        let (cases, mut answers) = (variants::cases(&self.context.options.variants, 0), Answers::new());
        if step == Dump::Link {
            let linked = self.link(&cases, &mut answers);
            return linked.map(|linked| link::dump::map(&linked.shaders, &self.context.names)).unwrap_or_default();
        }
        let mut text = String::new();
        for source in 0..self.sources.len() {
            let unit = self.preprocess(source, &cases, &mut answers);
            if step == Dump::Tokens {
                text += &preprocess::dump(self.context, &unit);
            } else if !self.context.has_errors()
                && let shader = parse::parse(self.context, &unit)
                && !self.context.has_errors()
            {
                text += &link::dump::tree(&shader, &self.context.names);
            }
        }
        text
    }
}

/// Takes back the last "defined" that has not been taken back yet. Returns whether there was one.
fn turn_to_next_side(answers: &mut Answers) -> bool {
    while answers.pop_if(|answer| !answer.1).is_some() {}
    answers.last_mut().map(|answer| answer.1 = false).is_some()
}

/// What to say of a side on which the device lacks something: its warnings, or one warning for its errors.
pub(super) fn soften(context: &Context, answers: &Answers, mut found: Vec<Diagnostic>) -> Vec<Diagnostic> {
    // A limit is the compiler's, and says nothing of the device.
    if found.iter().any(|it| it.code == TOO_LARGE || it.code == TOO_DEEP) {
        return found;
    }
    let Some(first) = found.iter().position(|it| it.level == Level::Error) else { return found };
    let error = found.swap_remove(first);
    let lacking = answers.iter().rfind(|answer| !answer.1).map_or("", |answer| context.text(answer.0));
    let message = format!("on a device without `{lacking}`, this does not compile: {}", error.message);
    let mut warning = Diagnostic { code: DEVICE_SIDE_FAILS, level: Level::Warning, message, ..error };
    warning.help(format!("there the shader is an `#error`; if every device has `{lacking}`, list it in `extensions`"));
    vec![warning]
}
