//! Stands in for the parts of the front end that have not landed yet.
use crate::{context::Context, ir::*, language::*};
#[derive(Clone, Copy)]
pub enum Form {
    Defaults,
    Global,
    Block,
    BlockMember,
    Local,
    Parameter,
    Result,
}
pub fn layout_gate(_: LayoutKey, _: Form, _: Storage, _: Stage) -> Option<Gate> {
    Some(Gate::ALWAYS)
}
pub fn webgl(_: &mut Context, _: &Shader) {}
pub fn compile(_: &mut Context, _: &str, language: Language) -> Shader {
    Shader::new(language, Default::default())
}
