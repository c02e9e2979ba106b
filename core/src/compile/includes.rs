//! Lets other threads follow includes, though the resolver need not be `Send`.
//!
//! They get only the answers that it has given already. So it is asked in an order that no timing can change.

use std::cell::Cell;
use std::collections::HashMap;
use std::io::{self, ErrorKind};
use std::sync::Arc;

use crate::source::{File, Include, Resolver};

type Answer = Result<Arc<File>, String>;

/// What the resolver has said, by the name, the including file and the brackets.
#[derive(Default)]
pub(super) struct Answers(HashMap<(String, String, bool), Answer>);

impl Answers {
    pub fn files(&self) -> impl Iterator<Item = &Arc<File>> {
        self.0.values().flatten()
    }
}

fn question(Include { name, from, angled }: Include) -> (String, String, bool) {
    (name.into(), from.into(), angled)
}

/// Asks the resolver what is not known yet.
pub(super) struct Recorder<'a> {
    pub answers: &'a mut Answers,
    pub resolver: &'a mut dyn Resolver,
}

impl Resolver for Recorder<'_> {
    fn resolve(&mut self, include: Include) -> io::Result<Arc<File>> {
        let ask = || self.resolver.resolve(include).map_err(|error| error.to_string());
        self.answers.0.entry(question(include)).or_insert_with(ask).clone().map_err(io::Error::other)
    }
}

/// Refuses what is not known yet, and notes that it has.
pub(super) struct Replay<'a> {
    pub answers: &'a Answers,
    pub has_missed: &'a Cell<bool>,
}

impl Resolver for Replay<'_> {
    fn resolve(&mut self, include: Include) -> io::Result<Arc<File>> {
        let Some(answer) = self.answers.0.get(&question(include)) else {
            self.has_missed.set(true);
            return Err(ErrorKind::WouldBlock.into());
        };
        answer.clone().map_err(io::Error::other)
    }
}
