//! Tells when files have changed and then been left alone.
//!
//! It watches directories, not files: an editor that saves by rename replaces the file that a watch would be on.

use std::collections::BTreeSet;
use std::ffi::OsString;
use std::io;
use std::path::{Path, PathBuf};
use std::sync::mpsc::{self, Receiver, Sender};
use std::time::{Duration, Instant};
use std::vec::Vec;

use notify::{Event, RecommendedWatcher, RecursiveMode, Watcher};

use super::error::Error;

/// How long the files must be left alone. The steps of one save follow each other faster than this.
const DEBOUNCE: Duration = Duration::from_millis(15);

enum Message {
    Event(notify::Result<Event>),
    Stop,
}

/// Ends the waiting of a [`FileWatcher`] when it is dropped.
pub(super) struct StopOnDrop(Sender<Message>);

impl Drop for StopOnDrop {
    fn drop(&mut self) {
        _ = self.0.send(Message::Stop);
    }
}

/// A set of watched files.
pub(super) struct FileWatcher {
    watcher: RecommendedWatcher,
    messages: Receiver<Message>,
    /// The names of the files, and of those of their directories that do not exist.
    names: BTreeSet<OsString>,
}

impl FileWatcher {
    pub fn new() -> Result<(FileWatcher, StopOnDrop), Error> {
        let (sender, messages) = mpsc::channel();
        let stop = StopOnDrop(sender.clone());
        let watcher = notify::recommended_watcher(move |event| _ = sender.send(Message::Event(event)));
        Ok((FileWatcher { watcher: watcher.map_err(io_error)?, messages, names: BTreeSet::new() }, stop))
    }

    /// Adds `paths`, which need not exist, and what they link to.
    ///
    /// Earlier paths stay watched, because a compile that fails may not get as far as its includes.
    pub fn watch(&mut self, paths: &[PathBuf]) -> Result<(), Error> {
        let linked = Vec::from_iter(paths.iter().filter_map(|path| path.canonicalize().ok()));
        let mut dirs = BTreeSet::new();
        for path in paths.iter().chain(&linked) {
            // The nearest directory that exists is watched for the names below it.
            for step in path.ancestors() {
                if let Some(dir) = Path::new(".").join(step).canonicalize().ok().filter(|dir| dir.is_dir()) {
                    dirs.insert(dir);
                    break;
                }
                self.names.extend(step.file_name().map(OsString::from));
            }
        }
        dirs.iter().try_for_each(|dir| self.watcher.watch(dir, RecursiveMode::NonRecursive)).map_err(io_error)
    }

    /// Waits until a change has come and settled. Returns `false` if it is stopped instead.
    pub fn wait(&mut self) -> bool {
        let mut changed: Option<Instant> = None;
        loop {
            let until_quiet = changed.map_or(Duration::MAX, |changed| DEBOUNCE.saturating_sub(changed.elapsed()));
            match self.messages.recv_timeout(until_quiet) {
                Ok(Message::Event(event)) if self.is_relevant(&event) => changed = Some(Instant::now()),
                Ok(Message::Event(_)) => {}
                Ok(Message::Stop) => return false,
                Err(error) => return error == mpsc::RecvTimeoutError::Timeout,
            }
        }
    }

    /// Whether the files may have changed. After a lost event they may have.
    fn is_relevant(&self, event: &notify::Result<Event>) -> bool {
        let Ok(event) = event else { return true };
        let is_watched = |path: &PathBuf| path.file_name().is_some_and(|name| self.names.contains(name));
        // The compile's own reads raise access events.
        event.need_rescan() || !event.kind.is_access() && event.paths.iter().any(is_watched)
    }
}

fn io_error(error: notify::Error) -> Error {
    Error::Io(io::Error::other(error))
}
