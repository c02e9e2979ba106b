//! One line of the table.

use std::fmt;
use std::time::Duration;

/// A cost of Glasswing beside that of something else.
pub struct Row {
    pub what: String,
    pub ours: Cost,
    pub peer: String,
    pub theirs: Cost,
    pub goal: Goal,
}

#[derive(Clone, Copy)]
pub enum Cost {
    Time(Duration),
    /// The time that this many bytes of source took. It is shown as a rate.
    TimeFor(Duration, usize),
    Bytes(usize),
}

#[derive(Clone, Copy)]
pub enum Goal {
    /// Their cost is at least this many times ours.
    TimesLess(f64),
    /// Our cost is at most this many times theirs.
    Within(f64),
    /// The ratio is only for information.
    None,
}

impl Row {
    pub const HEADER: &str = "| What | Glasswing | Beside | Its cost | Glasswing's is |\n|---|--:|---|--:|--:|";

    pub fn new(what: impl Into<String>, ours: Cost, peer: impl Into<String>, theirs: Cost, goal: Goal) -> Row {
        Row { what: what.into(), ours, peer: peer.into(), theirs, goal }
    }

    /// Their cost over ours.
    pub fn advantage(&self) -> f64 {
        self.theirs.amount() / self.ours.amount()
    }

    /// What the row should have reached, if it has not.
    pub fn shortfall(&self) -> Option<String> {
        match self.goal {
            Goal::TimesLess(goal) if self.advantage() < goal => Some(format!("{goal}x less")),
            Goal::Within(goal) if self.advantage() * goal < 1.0 => Some(format!("at most {goal} times as much")),
            _ => None,
        }
    }
}

impl Cost {
    fn amount(self) -> f64 {
        match self {
            Cost::Time(time) => time.as_secs_f64(),
            Cost::TimeFor(time, bytes) => time.as_secs_f64() / bytes as f64,
            Cost::Bytes(bytes) => bytes as f64,
        }
    }
}

impl fmt::Display for Cost {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Cost::Time(time) => write!(f, "{time:.1?}"),
            Cost::TimeFor(..) => write!(f, "{:.2} MB/s", 1e-6 / self.amount()),
            Cost::Bytes(_) => write!(f, "{:.2} MB", self.amount() / 1e6),
        }
    }
}

/// Writes a line of a Markdown table.
impl fmt::Display for Row {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let Row { what, ours, peer, theirs, .. } = self;
        let advantage = self.advantage();
        let (factor, direction) = if advantage >= 1.0 { (advantage, "less") } else { (1.0 / advantage, "more") };
        let decimals = if factor < 2.0 { 2 } else { 1 };
        write!(f, "| {what} | {ours} | {peer} | {theirs} | {factor:.decimals$}x {direction} |")
    }
}
