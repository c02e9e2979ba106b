//! Descriptions of what a function takes and gives, in the terms from which a module makes its types.

use super::comments::comment_at;
use super::describe::Describer;
use super::{Block, Variable};
use crate::context::Context;
use crate::ir::{self, FunctionId, Shader, StructId, VariableId};

/// A parameter or a global, unless it has too many members.
pub(crate) fn describe_variable(context: &Context, shader: &Shader, variable: &ir::Variable) -> Option<Variable> {
    let entry = Describer::new(shader, context.names).variable(variable).ok()?;
    Some(entry.into_variable(&|name| name.into()))
}

/// A struct, as a variable of that type. One with no name goes by that of its first variable, as in the reflection.
pub(crate) fn describe_struct(context: &Context, shader: &Shader, id: StructId) -> Option<Variable> {
    let ty = ir::Type::Struct(id);
    let first = shader.variables.as_slice().iter().find(|variable| shader.base_type(variable.ty) == ty);
    let name = first.map_or(shader.structs[id].name, |variable| variable.name);
    let variable = ir::Variable::new(name, ty, Default::default(), ir::Origin::Global, shader.structs[id].span);
    describe_variable(context, shader, &variable)
}

/// A block as one stage declares it.
pub(crate) fn describe_block(context: &Context, shader: &Shader, id: VariableId) -> Option<Block> {
    let variable = &shader.variables[id];
    let entry = Describer::new(shader, context.names).block(shader.block(variable.ty)?, variable).ok()?;
    Some(entry.into_block(&|name| name.into()))
}

pub(crate) fn function_comment(context: &Context, shader: &Shader, id: FunctionId) -> Option<String> {
    comment_at(&context.locate(shader.functions[id].span))
}
