//! Stands for `spirv_functions.rs` in a build without the feature `spirv`.

use super::function_row::{Row, functions};

functions! {}
