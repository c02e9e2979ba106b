//! The constant evaluator.
