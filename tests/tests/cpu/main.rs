//! A shader's functions, called from Rust.

mod builtins;
mod language;
mod refusals;
mod signatures;
mod textures;

use std::panic::{UnwindSafe, catch_unwind};

/// The message with which `run` panics.
fn panic_message<T>(run: impl FnOnce() -> T + UnwindSafe) -> String {
    *catch_unwind(run).err().expect("it panics").downcast().unwrap()
}
