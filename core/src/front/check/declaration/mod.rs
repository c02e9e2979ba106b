//! Declarations, with a file for each kind.

mod arrays;
mod block;
mod builtin;
mod function;
mod initializer;
mod interface;
mod modes;
mod offsets;
mod resource;
mod variable;
