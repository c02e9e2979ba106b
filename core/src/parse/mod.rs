//! The parser.

/// Parses and checks a unit.
pub fn parse(_: &mut crate::context::Context, unit: &crate::preprocess::Unit) -> crate::ir::Shader {
    crate::ir::Shader::new(unit.language, unit.tokens)
}
