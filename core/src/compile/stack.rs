//! Gives a compile the stack that its shader needs.
//!
//! The steps recurse on the tree. Nearly every shader is shallow, and is compiled on the caller's stack. One that is
//! not is compiled again on a thread with a stack for the deepest tree that is allowed.

use std::io;
use std::sync::Arc;
use std::sync::mpsc::{Receiver, Sender, channel};
use std::thread;

use super::output::Error;
use crate::diagnostics::catalogue::check::TOO_DEEP;
use crate::limits::NESTING;
use crate::source::{File, Include, Resolver};

/// The depth that fits in the 2 MiB of a test's or a pool's thread, in an unoptimized build.
const SHALLOW: u32 = 100;
const SHALLOW_STACK_BYTES: usize = 2 << 20;
/// Only the pages that are touched cost memory.
const BIG_STACK_BYTES: usize = 256 << 20;

/// Takes a limit on depth, and returns whether the shader has passed it.
type Attempt<'a> = dyn FnMut(&mut dyn Resolver, u32) -> bool + Send + 'a;

pub(super) fn is_too_deep(error: &Error) -> bool {
    error.errors().any(|error| error.code == TOO_DEEP)
}

/// Runs `attempt` with a limit on depth that the stack under it can bear, and again with a higher one if need be.
pub(super) fn with_enough(resolver: &mut dyn Resolver, attempt: &mut Attempt) {
    if attempt(resolver, SHALLOW) {
        on_big_stack(resolver, attempt);
    }
}

/// Runs `work` on this thread, and on as many others as can be had, up to `count` in all.
pub(super) fn on_threads(count: usize, depth_limit: u32, work: &(dyn Fn() + Sync)) {
    let stack_size = if depth_limit > SHALLOW { BIG_STACK_BYTES } else { SHALLOW_STACK_BYTES };
    thread::scope(|scope| {
        let start = |_| thread::Builder::new().stack_size(stack_size).spawn_scoped(scope, work).ok();
        let others = Vec::from_iter((1..count).map_while(start));
        work();
        for other in others {
            other.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic));
        }
    });
}

/// Does nothing if no thread can be had. The resolver need not be `Send`, so it stays here and answers the thread.
#[cold]
fn on_big_stack(resolver: &mut dyn Resolver, attempt: &mut Attempt) {
    let ((ask, questions), (answer, answers)) = (channel(), channel());
    thread::scope(move |scope| {
        // Dropped before the scope waits, so that the thread ends even if the resolver panics.
        let answer: Sender<_> = answer;
        let builder = thread::Builder::new().stack_size(BIG_STACK_BYTES);
        let Ok(worker) = builder.spawn_scoped(scope, move || attempt(&mut Remote { ask, answers }, NESTING)) else {
            return;
        };
        for (name, from, angled) in questions {
            _ = answer.send(resolver.resolve(Include { name: &name, from: &from, angled }));
        }
        worker.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic));
    });
}

struct Remote {
    ask: Sender<(String, String, bool)>,
    answers: Receiver<io::Result<Arc<File>>>,
}

impl Resolver for Remote {
    fn resolve(&mut self, include: Include) -> io::Result<Arc<File>> {
        _ = self.ask.send((include.name.into(), include.from.into(), include.angled));
        self.answers.recv().map_err(io::Error::other)?
    }
}
