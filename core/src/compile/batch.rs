//! Combinations that one thread takes through the steps together, with names and tokens of their own.

use std::cell::Cell;
use std::mem::take;
use std::sync::Mutex;

use super::back::{BackEnd, Surroundings, Written};
use super::coverage::Coverage;
use super::front::{Build, FrontEnd, UnitCache, Uses};
use super::includes::{Answers, Replay};
use super::job::Job;
use super::{devices, stack};
use crate::context::Context;
use crate::interface::PrivateNames;
use crate::source::{Names, Resolver, Sources};

/// Builds what `coverage` lacks of the `wanted` combinations, until a batch is full.
pub(super) fn build(
    mut front: FrontEnd,
    job: &Job,
    mut coverage: Coverage,
    wanted: &mut dyn Iterator<Item = usize>,
) -> (Vec<Build>, Uses) {
    let (mut builds, mut tokens) = (Vec::new(), 0);
    'batch: for combination in wanted {
        for column in 0..coverage.columns {
            if coverage.has(combination, column) {
                continue;
            }
            let build = builds.push_mut(front.build(combination, column));
            coverage.claim(build);
            tokens += build.tokens;
            if !job.reflects() {
                build.configurations.clear();
            }
            if devices::is_past_limit(&build.diagnostics) {
                break 'batch;
            }
        }
        if tokens > job.batch_tokens() {
            break;
        }
    }
    (builds, front.uses)
}

#[derive(Default)]
pub(super) struct Batch {
    pub wanted: Vec<usize>,
    /// What the names and spans of its trees refer to.
    pub text: Text,
    pub builds: Vec<Build>,
    pub uses: Uses,
    pub private_names: PrivateNames,
    pub written: Vec<Written>,
}

#[derive(Clone, Default)]
pub(super) struct Text {
    names: Names,
    pub sources: Sources,
}

impl Batch {
    /// Builds the wanted combinations, when the compile has read `tokens` so far.
    pub fn build(&mut self, crew: &Crew, resolver: &mut dyn Resolver, coverage: &Coverage, tokens: usize) {
        self.text = crew.text.clone();
        self.text.sources.tokens_elsewhere = tokens.saturating_sub(crew.text.sources.tokens.len());
        self.build_until(crew, resolver, coverage, &Cell::new(false));
    }

    /// Builds the wanted combinations, or none if one has an include that has no answer yet.
    pub fn try_build(&mut self, crew: &Crew, answers: &Answers, coverage: &Coverage) {
        let has_missed = &Cell::new(false);
        self.text = crew.text.clone();
        self.build_until(crew, &mut Replay { answers, has_missed }, coverage, has_missed);
        if has_missed.get() {
            *self = Batch::default();
        }
    }

    fn build_until(&mut self, crew: &Crew, resolver: &mut dyn Resolver, coverage: &Coverage, must_stop: &Cell<bool>) {
        let wanted = &mut self.wanted.iter().copied().take_while(|_| !must_stop.get());
        let context = &mut crew.context(&mut self.text);
        let front = FrontEnd::new(context, crew.job, resolver, crew.units.clone());
        (self.builds, self.uses) = build(front, crew.job, coverage.clone(), wanted);
    }

    /// Gives the builds again the trees that were dropped.
    pub fn rebuild(&mut self, crew: &Crew, answers: &Answers) {
        self.text = crew.text.clone();
        let resolver = &mut Replay { answers, has_missed: &Cell::new(false) };
        let context = &mut crew.context(&mut self.text);
        let mut front = FrontEnd::new(context, crew.job, resolver, crew.units.clone());
        for build in &mut self.builds {
            let (combination, column) = build.origin();
            build.configurations = front.build(combination, column).configurations;
            build.pin_layouts(crew.job.options);
        }
    }

    /// Makes code of the trees.
    pub fn write(&mut self, crew: &Crew, surroundings: Surroundings) {
        let context = &mut crew.context(&mut self.text);
        self.written = BackEnd::new(context, &mut self.private_names, surroundings).write_all(&mut self.builds);
        self.drop_trees();
    }

    pub fn drop_trees(&mut self) {
        self.builds.iter_mut().for_each(|build| build.configurations = Vec::new());
        take(&mut self.text);
    }
}

/// The threads that work on the batches of one job, and what each batch starts from.
pub(super) struct Crew<'a> {
    job: &'a Job<'a>,
    depth_limit: u32,
    /// Those of the units that are the same in every build.
    text: Text,
    units: UnitCache,
}

impl<'a> Crew<'a> {
    /// `constant` lists the sources that are the same in every build.
    pub fn new(job: &'a Job, depth_limit: u32, answers: &Answers, constant: &mut dyn Iterator<Item = usize>) -> Self {
        let (mut text, resolver) = (Text::default(), &mut Replay { answers, has_missed: &Cell::new(false) });
        let context = &mut Context::new(job.options, &mut text.names, &mut text.sources, depth_limit);
        let mut front = FrontEnd::new(context, job, resolver, UnitCache::default());
        constant.for_each(|source| front.check_constant(source));
        Crew { job, depth_limit, units: front.cache, text }
    }

    pub fn context<'b>(&'b self, Text { names, sources }: &'b mut Text) -> Context<'b> {
        Context::new(self.job.options, names, sources, self.depth_limit)
    }

    /// Does `work` on each of `batches`, in any order.
    pub fn run(&self, batches: &mut [Batch], work: &(dyn Fn(&mut Batch) + Sync)) {
        let cores = || std::thread::available_parallelism().map_or(1, usize::from);
        let threads = self.job.schedule.threads.unwrap_or_else(cores).min(batches.len());
        let queue = Mutex::new(batches.iter_mut());
        let next = || queue.lock().ok()?.next();
        stack::on_threads(threads, self.depth_limit, &|| std::iter::from_fn(next).for_each(work));
    }
}
