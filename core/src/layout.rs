//! Where the members of a block lie in memory.
