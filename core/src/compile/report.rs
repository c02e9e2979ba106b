//! Gathers the diagnostics of all variants, device configurations and targets, and tells each once.

use std::collections::{HashMap, HashSet};

use super::output::Error;
use super::variants::Combinations;
use crate::diagnostics::{Code, Diagnostic, Level, has_errors};
use crate::limits::{ERRORS, WARNINGS};
use crate::options::Options;
use crate::slices::Sort;

pub(super) struct Report<'a> {
    options: &'a Options,
    combinations: &'a Combinations<'a>,
    /// Each distinct diagnostic, in the order found, with the combinations that have it. None means all.
    entries: Vec<(Diagnostic, Vec<usize>)>,
    indices: HashMap<Key, usize>,
    errors: usize,
    /// The code of the first warning that was left out, if one was.
    left_out: Option<Code>,
}

/// What makes two diagnostics the same: the place, the code and the message.
type Key = (Option<(usize, usize, String)>, &'static str, String);

fn key(diagnostic: &Diagnostic) -> Key {
    let place = diagnostic.location.as_ref().map(|at| (at.range.start, at.range.end, at.file.path.clone()));
    (place, diagnostic.code.name(), diagnostic.message.clone())
}

/// The warnings of all `reports`; or, if there is an error, the errors and then the warnings. What several have, as
/// from a file that they all include, is said once.
pub(super) fn finish(reports: Vec<Report>) -> Result<Vec<Diagnostic>, Error> {
    let mut seen = HashSet::new();
    let mut diagnostics = Vec::from_iter(reports.into_iter().flat_map(Report::into_diagnostics));
    // The errors go first, as one program may deny what is only a warning in another.
    diagnostics.order_by(|diagnostic| diagnostic.level != Level::Error);
    diagnostics.retain(|diagnostic| seen.insert(key(diagnostic)));
    if has_errors(&diagnostics) { Err(Error { diagnostics }) } else { Ok(diagnostics) }
}

impl<'a> Report<'a> {
    pub fn new(options: &'a Options, combinations: &'a Combinations) -> Self {
        Self { options, combinations, entries: Vec::new(), indices: HashMap::new(), errors: 0, left_out: None }
    }

    pub fn has_errors(&self) -> bool {
        self.errors > 0
    }

    /// Takes diagnostics that are true of every combination.
    pub fn add_to_all(&mut self, diagnostics: &[Diagnostic]) {
        self.add(diagnostics, &[]);
    }

    pub fn add(&mut self, diagnostics: &[Diagnostic], combinations: &[usize]) {
        for diagnostic in diagnostics {
            let is_among = |names: &[String]| names.iter().any(|name| name == diagnostic.code.name());
            let level = match diagnostic.level {
                Level::Warning if is_among(&self.options.deny) => Level::Error,
                Level::Warning if is_among(&self.options.allow) => continue,
                Level::Warning if !diagnostic.code.is_default() && !self.options.asks_for(diagnostic.code) => continue,
                level => level,
            };
            let key = key(diagnostic);
            if let Some(&index) = self.indices.get(&key) {
                self.entries[index].1.extend(combinations);
            } else if level == Level::Warning && self.entries.len() - self.errors == WARNINGS {
                self.left_out.get_or_insert(diagnostic.code);
            } else if self.errors < ERRORS {
                self.errors += usize::from(level == Level::Error);
                self.indices.insert(key, self.entries.len());
                self.entries.push((Diagnostic { level, ..diagnostic.clone() }, combinations.into()));
            }
        }
    }

    fn into_diagnostics(self) -> Vec<Diagnostic> {
        let finish = |(mut diagnostic, mut combinations): (Diagnostic, Vec<usize>)| {
            combinations.order_by(|&it| it);
            combinations.dedup();
            if (1..self.combinations.cases.len()).contains(&combinations.len()) {
                diagnostic.note(self.combinations.describe(&combinations));
            }
            if diagnostic.level != diagnostic.code.level() {
                diagnostic.note(format!("`{}` is among the warnings to deny", diagnostic.code.name()));
            }
            diagnostic
        };
        let mut diagnostics: Vec<_> = self.entries.into_iter().map(finish).collect();
        if let Some(code) = self.left_out {
            let message = format!("there are more than {WARNINGS} warnings, and the rest are left out");
            diagnostics
                .push_mut(Diagnostic::new(code, None, message))
                .help(format!("to see past those of this kind, list `{}` in `allow`", code.name()));
        }
        diagnostics
    }
}
