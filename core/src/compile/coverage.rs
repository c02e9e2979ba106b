//! Which combinations and targets have a build.
//!
//! A build serves all the combinations that differ only in macros that it never mentions. It also serves all targets,
//! unless a unit asks which it is for.

use super::front::Build;

#[derive(Clone)]
pub(super) struct Coverage<'a> {
    cases: &'a [Vec<usize>],
    pub columns: usize,
    /// A row for each combination, with a column for each target.
    is_built: Vec<bool>,
    first_missing: usize,
}

impl<'a> Coverage<'a> {
    pub fn new(cases: &'a [Vec<usize>], columns: usize) -> Self {
        Self { cases, columns, is_built: vec![false; cases.len() * columns], first_missing: 0 }
    }

    pub fn has(&self, combination: usize, column: usize) -> bool {
        self.is_built[combination * self.columns + column]
    }

    pub fn lacks_any(&self, combination: usize) -> bool {
        self.is_built[combination * self.columns..][..self.columns].contains(&false)
    }

    /// The first combination and column that have no build.
    pub fn first_missing(&self) -> Option<(usize, usize)> {
        let at = self.first_missing;
        (at < self.is_built.len()).then(|| (at / self.columns, at % self.columns))
    }

    /// Gives `build` every combination that it serves and that has none yet.
    pub fn claim(&mut self, build: &mut Build) {
        let (first, column) = build.origin();
        let own = &self.cases[first];
        let end = if build.variants.len() == own.len() { first + 1 } else { self.cases.len() };
        build.combinations.clear();
        for combination in first..end {
            let is_alike = build.variants.iter().all(|&variant| self.cases[combination][variant] == own[variant]);
            if is_alike && !self.has(combination, column) {
                self.is_built[combination * self.columns..][build.columns(self.columns)].fill(true);
                build.combinations.push(combination);
            }
        }
        while self.is_built.get(self.first_missing) == Some(&true) {
            self.first_missing += 1;
        }
    }
}
