//! The `glasswing` command.

fn main() {}
