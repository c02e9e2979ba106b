//! Combinations that one thread takes through the steps together, with names and tokens of their own.

use std::cell::Cell;
use std::mem::take;
use std::sync::Mutex;

use super::back::{BackEnd, Surroundings, Written};
use super::coverage::Coverage;
use super::front::{Build, FrontEnd, Uses};
use super::includes::{Answers, Replay};
use super::job::Job;
use super::{devices, stack};
use crate::context::Context;
use crate::interface::PrivateNames;
use crate::source::{Names, Resolver, Sources};

/// Builds what `coverage` lacks of the `wanted` combinations, until a batch is full.
pub(super) fn build(
    context: &mut Context,
    job: &Job,
    resolver: &mut dyn Resolver,
    mut coverage: Coverage,
    wanted: &mut dyn Iterator<Item = usize>,
) -> (Vec<Build>, Uses) {
    let (mut front, mut builds, mut tokens) = (FrontEnd::new(context, job, resolver), Vec::new(), 0);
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

#[derive(Default)]
pub(super) struct Text {
    names: Names,
    pub sources: Sources,
}

impl Batch {
    /// Builds the wanted combinations, until `must_stop` is set.
    pub fn build(&mut self, crew: Crew, resolver: &mut dyn Resolver, coverage: &Coverage, must_stop: &Cell<bool>) {
        let wanted = &mut self.wanted.iter().copied().take_while(|_| !must_stop.get());
        let context = &mut crew.context(&mut self.text);
        (self.builds, self.uses) = build(context, crew.job, resolver, coverage.clone(), wanted);
    }

    /// Builds the wanted combinations, or none if one has an include that has no answer yet.
    pub fn try_build(&mut self, crew: Crew, answers: &Answers, coverage: &Coverage) {
        let has_missed = &Cell::new(false);
        self.build(crew, &mut Replay { answers, has_missed }, coverage, has_missed);
        if has_missed.get() {
            *self = Batch::default();
        }
    }

    /// Gives the builds again the trees that were dropped.
    pub fn rebuild(&mut self, crew: Crew, answers: &Answers) {
        let resolver = &mut Replay { answers, has_missed: &Cell::new(false) };
        let context = &mut crew.context(&mut self.text);
        let mut front = FrontEnd::new(context, crew.job, resolver);
        for build in &mut self.builds {
            let (combination, column) = build.origin();
            build.configurations = front.build(combination, column).configurations;
            build.pin_layouts(crew.job.options);
        }
    }

    /// Makes code of the trees.
    pub fn write(&mut self, crew: Crew, surroundings: Surroundings) {
        let context = &mut crew.context(&mut self.text);
        self.written = BackEnd::new(context, &mut self.private_names, surroundings).write_all(&mut self.builds);
        self.drop_trees();
    }

    pub fn drop_trees(&mut self) {
        self.builds.iter_mut().for_each(|build| build.configurations = Vec::new());
        take(&mut self.text);
    }
}

/// The threads that work on the batches of one job.
#[derive(Clone, Copy)]
pub(super) struct Crew<'a> {
    pub job: &'a Job<'a>,
    pub depth_limit: u32,
}

impl<'a> Crew<'a> {
    pub fn context(self, Text { names, sources }: &'a mut Text) -> Context<'a> {
        Context::new(self.job.options, names, sources, self.depth_limit)
    }

    /// Does `work` on each of `batches`, in any order.
    pub fn run(self, batches: &mut [Batch], work: &(dyn Fn(&mut Batch) + Sync)) {
        let cores = || std::thread::available_parallelism().map_or(1, usize::from);
        let threads = self.job.schedule.threads.unwrap_or_else(cores).min(batches.len());
        let queue = Mutex::new(batches.iter_mut());
        let next = || queue.lock().ok()?.next();
        stack::on_threads(threads, self.depth_limit, &|| std::iter::from_fn(next).for_each(work));
    }
}
