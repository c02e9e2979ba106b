//! Takes all the combinations of one part through the front end, and later through the back end.
//!
//! The first batch is built in the compile's own context, and kept. Most compiles have no other, and start no thread.
//! The rest follow in rounds, so that few trees exist at a time: the batches of a round are built on all cores, and
//! then accepted in order on this thread. What is out of turn is built again later, so the result is that of one loop
//! over the combinations.
//!
//! A batch is written as soon as it is accepted, unless its code depends on other combinations. Then its trees are
//! dropped, and built again once the reflection is known.

use std::collections::HashSet;
use std::mem::take;

use super::back::{BackEnd, Surroundings};
use super::batch::{self, Batch, Crew};
use super::coverage::Coverage;
use super::devices;
use super::front::{Build, FrontEnd, UnitCache, UnitKey, Uses, unite};
use super::includes::{Answers, Recorder};
use super::job::{Goal, Job};
use super::programs::Programs;
use super::report::Report;
use crate::context::Context;
use crate::diagnostics::{Diagnostic, has_errors};
use crate::interface::PrivateNames;
use crate::interface::reflect::{Reflection, Reflector};
use crate::limits::TOTAL_TOKENS;
use crate::options::Target;
use crate::source::Resolver;

/// It bounds both the memory and the number of threads.
const BATCHES_PER_ROUND: usize = 16;

pub(super) struct Rounds<'a> {
    job: &'a Job<'a>,
    /// The number of the part.
    part: usize,
    pub first_batch: Vec<Build>,
    /// The builds of each later batch, without their trees.
    pub later_batches: Vec<Vec<Build>>,
    pub reflector: Reflector,
    pub uses: Uses,
    programs: Programs,
    answers: Answers,
    coverage: Coverage<'a>,
    /// The variants that some build mentions.
    mentioned: Vec<usize>,
    /// The most tokens that one combination has had.
    largest: usize,
    /// The units that have been counted toward [`TOTAL_TOKENS`].
    counted: HashSet<UnitKey>,
    /// What the reflector has said.
    conflicts: Vec<Diagnostic>,
    has_errors: bool,
    /// The diagnostics of a build that has passed a limit. Every further one could take as long to reach it.
    past_limit: Option<Vec<Diagnostic>>,
}

impl<'a> Rounds<'a> {
    pub fn new(job: &'a Job, part: usize) -> Self {
        Rounds {
            job,
            part,
            first_batch: Vec::new(),
            later_batches: Vec::new(),
            reflector: Reflector::default(),
            uses: Uses::default(),
            programs: Programs::default(),
            answers: Answers::default(),
            coverage: Coverage::new(&job.combinations.cases, job.options.column_count()),
            mentioned: Vec::new(),
            largest: 1,
            counted: HashSet::new(),
            conflicts: Vec::new(),
            has_errors: false,
            past_limit: None,
        }
    }

    /// Builds every combination, and merges their interfaces as they are declared.
    pub fn build_all(
        &mut self,
        context: &mut Context,
        resolver: &mut dyn Resolver,
        names: &mut PrivateNames,
        report: &mut Report,
    ) {
        let (job, count) = (self.job, self.job.combinations.cases.len());
        let mut recorder = Recorder { answers: &mut self.answers, resolver };
        let asked: &mut dyn Resolver = if count > 1 { &mut recorder } else { recorder.resolver };
        let mut builds;
        let front = FrontEnd::new(context, job, asked, UnitCache::default());
        (builds, self.uses) = batch::build(front, job, self.coverage.clone(), &mut (0..count));
        self.accept(context, &mut builds, names);
        self.first_batch = builds;
        if self.first_missing().is_some() {
            self.build_later_batches(context, resolver, names);
        }
        if let Some(diagnostics) = &self.past_limit {
            return report.add_to_all(diagnostics);
        }
        for build in self.first_batch.iter_mut().chain(self.later_batches.iter_mut().flatten()) {
            self.uses.declarations.withdraw_warnings(&mut build.diagnostics);
            report.add(&take(&mut build.diagnostics), &build.combinations);
        }
        if !report.has_errors() {
            report.add_to_all(&self.conflicts);
        }
    }

    /// Lets the reflector's entries outlive the tokens of `context`, which are those of its latest batch.
    pub fn fix_places(&mut self, context: &mut Context) {
        self.reflector.fix_places(context, (self.part, self.later_batches.len()));
    }

    fn first_missing(&self) -> Option<(usize, usize)> {
        self.coverage.first_missing().filter(|_| self.past_limit.is_none())
    }

    fn crew(&self, context: &Context) -> Crew<'a> {
        let is_constant = |&source: &usize| self.counted.contains(&UnitKey::constant(source));
        Crew::new(self.job, context.depth_limit, &self.answers, &mut (0..self.job.sources.len()).filter(is_constant))
    }

    fn build_later_batches(&mut self, context: &mut Context, resolver: &mut dyn Resolver, names: &mut PrivateNames) {
        let crew = &self.crew(context);
        self.fix_places(context);
        // After a round that falls short, one batch goes alone: it has the resolver and the true count of tokens.
        let mut goes_alone = false;
        while let Some((first, _)) = self.first_missing() {
            let mut round = self.plan(first, if goes_alone { 1 } else { BATCHES_PER_ROUND });
            let last = round.iter().flat_map(|batch| &batch.wanted).last().copied();
            if goes_alone {
                let resolver = &mut Recorder { answers: &mut self.answers, resolver };
                round[0].build(crew, resolver, &self.coverage, context.sources.total_tokens());
            } else {
                crew.run(&mut round, &|batch| batch.try_build(crew, &self.answers, &self.coverage));
            }
            let start = self.later_batches.len();
            for batch in &mut round {
                if !goes_alone && context.sources.total_tokens() + batch.text.sources.tokens.len() > TOTAL_TOKENS {
                    batch.builds.clear();
                }
                let own = &mut crew.context(&mut batch.text);
                context.sources.tokens_elsewhere += self.accept(own, &mut batch.builds, names);
                self.uses.absorb(take(&mut batch.uses));
                self.later_batches.push(Vec::new());
                self.fix_places(own);
            }
            self.write_or_drop(crew, &mut round);
            for (batch, builds) in round.into_iter().zip(&mut self.later_batches[start..]) {
                self.programs.add(batch.written, self.job);
                *builds = batch.builds;
            }
            goes_alone = !goes_alone && self.first_missing().is_some_and(|(next, _)| Some(next) <= last);
        }
        // A word in any of them is no unused option.
        self.answers.files().for_each(|file| _ = context.sources.add(file.clone(), None));
    }

    /// Up to `count` batches of the combinations from `first` on, without those that seem to share a build.
    fn plan(&self, first: usize, count: usize) -> Vec<Batch> {
        let (cases, mut seen) = (&self.job.combinations.cases, HashSet::new());
        let is_needed = |&combination: &usize| {
            let key = || Vec::from_iter(self.mentioned.iter().map(|&variant| cases[combination][variant]));
            self.coverage.lacks_any(combination) && seen.insert(key())
        };
        let most = match self.job.batch_tokens() / self.largest {
            // One combination is more than a batch, so the round has fewer of them.
            0 => (self.job.batch_tokens() * count / self.largest).max(count.min(2)),
            size => size * count,
        };
        let wanted = Vec::from_iter((first..cases.len()).filter(is_needed).take(most));
        let batches = wanted.chunks(wanted.len().div_ceil(count));
        batches.map(|wanted| Batch { wanted: wanted.into(), ..Batch::default() }).collect()
    }

    /// Keeps those of `builds` whose turn it is, and gives the number of tokens that no earlier one has read.
    fn accept(&mut self, context: &mut Context, builds: &mut Vec<Build>, names: &mut PrivateNames) -> usize {
        let mut tokens = 0;
        builds.retain_mut(|build| {
            if Some(build.origin()) != self.first_missing() {
                return false;
            }
            self.coverage.claim(build);
            for (key, count) in take(&mut build.read) {
                tokens += if key.is_none_or(|key| self.counted.insert(key)) { count } else { 0 };
            }
            self.largest = self.largest.max(build.tokens * build.target.map_or(1, |_| self.coverage.columns));
            unite(&mut self.mentioned, &build.variants);
            self.has_errors |= has_errors(&build.diagnostics);
            self.past_limit = devices::is_past_limit(&build.diagnostics).then(|| take(&mut build.diagnostics));
            if !self.has_errors {
                self.gather(context, build, names);
            }
            true
        });
        tokens
    }

    fn gather(&mut self, context: &mut Context, build: &mut Build, names: &mut PrivateNames) {
        for linked in build.configurations.iter().filter_map(|configuration| configuration.linked.as_ref().ok()) {
            self.conflicts.extend(self.reflector.add(context, &linked.shaders, &linked.defines).diagnostics);
            names.assign(context, &linked.shaders);
        }
        build.pin_layouts(context.options);
    }

    /// Whether a build's code depends on nothing but its own trees.
    fn writes_at_once(&self) -> bool {
        let Job { options, goal, .. } = *self.job;
        let is_shared = goal == Goal::SharedCode || PrivateNames::are_wanted(options);
        self.job.writes() && !is_shared && !options.targets.contains(&Target::Wgpu)
    }

    fn write_or_drop(&self, crew: &Crew, round: &mut [Batch]) {
        if self.writes_at_once() && !self.has_errors && !has_errors(&self.conflicts) {
            let (reflection, locations) = (&Reflection::default(), &self.job.options.attribute_locations);
            crew.run(round, &|batch| batch.write(crew, Surroundings { reflection, locations }));
        } else {
            crew.run(round, &Batch::drop_trees);
        }
    }

    /// Writes what has had to wait for the reflection.
    pub fn write_rest(
        mut self,
        context: &mut Context,
        names: &mut PrivateNames,
        surroundings: Surroundings,
    ) -> Programs {
        self.programs.add_first(BackEnd::new(context, names, surroundings).write_all(&mut self.first_batch), self.job);
        if self.later_batches.is_empty() || self.writes_at_once() {
            return self.programs;
        }
        let (crew, mut next) = (&self.crew(context), 0);
        while next < self.later_batches.len() {
            let batch = |builds: &Vec<Build>| Batch {
                builds: builds.clone(),
                private_names: names.clone(),
                ..Batch::default()
            };
            let mut round = Vec::from_iter(self.later_batches[next..].iter().take(BATCHES_PER_ROUND).map(batch));
            crew.run(&mut round, &|batch| {
                batch.rebuild(crew, &self.answers);
                batch.write(crew, surroundings);
            });
            for batch in round {
                next += 1;
                self.programs.add(batch.written, self.job);
                // Lowering has added to the private interface, so the rest of the round is out of date.
                if batch.private_names.given.short.len() > names.given.short.len() {
                    *names = batch.private_names;
                    break;
                }
            }
        }
        self.programs
    }
}
