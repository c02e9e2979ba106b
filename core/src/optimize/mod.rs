//! The optimizer.

use crate::context::Context;
use crate::ir::Shader;

/// Optimizes the stages of one program, which are in pipeline order, as far as the options ask.
pub fn optimize(_context: &mut Context, _shaders: &mut [Shader]) {}
