//! The thread that waits for edits and compiles them, so that the program's own threads do neither.

use std::path::PathBuf;
use std::sync::mpsc::{self, Receiver};
use std::time::Duration;
use std::vec::Vec;

use super::error::Error;
use super::watch::{FileWatcher, StopOnDrop};

/// Runs a job again whenever one of its files changes. The thread ends after this is dropped.
pub(super) struct Worker<T> {
    outcomes: Receiver<Result<T, Error>>,
    _stop: StopOnDrop,
}

impl<T: Send + 'static> Worker<T> {
    /// `job` adds the paths that it depends on to its argument. It runs once on this thread, to tell what to watch.
    pub fn start(mut job: impl FnMut(&mut Vec<PathBuf>) -> Result<T, Error> + Send + 'static) -> Result<Self, Error> {
        let mut run = move |files: &mut FileWatcher| {
            let mut paths = Vec::new();
            let outcome = job(&mut paths);
            // Also after a failure, since the edit that mends it may be in a file that is new to the watcher.
            files.watch(&paths)?;
            outcome
        };
        let (mut files, stop) = FileWatcher::new()?;
        // A shader that has errors by now is watched all the same.
        if let Err(error @ Error::Io(_)) = run(&mut files) {
            return Err(error);
        }
        let (sender, outcomes) = mpsc::channel();
        let work = move || while files.wait() && sender.send(run(&mut files)).is_ok() {};
        std::thread::Builder::new().name("glasswing reload".into()).spawn(work).map_err(Error::Io)?;
        Ok(Worker { outcomes, _stop: stop })
    }

    /// The newest outcome that has not been taken, if there is one by the end of `timeout`.
    pub fn newest(&self, timeout: Duration) -> Option<Result<T, Error>> {
        let first = self.outcomes.recv_timeout(timeout).ok()?;
        Some(self.outcomes.try_iter().last().unwrap_or(first))
    }
}
