//! Leaves only what the Rust writer can spell.
//!
//! ```glsl
//! float scale = gain * 2.0;
//! // becomes
//! float scale() { return gain * 2.0; } float scale = scale();
//! ```
//!
//! An initializer is then lowered as any function is, and can be run ahead of just those functions that need it.

use super::pass::{LoweringTarget, Pass};
use super::{access_paths, side_effects, swizzle_stores};
use crate::context::Context;
use crate::ir::*;

/// Makes `shader` a whole stage in which only `functions` run, for the optimizer.
pub fn prepare(context: &mut Context, shader: &mut Shader, functions: &[FunctionId]) {
    split_declarations_of_cases(shader);
    functions.iter().filter(|&&id| Some(id) != shader.main).for_each(|&id| shader.functions[id].role = Role::Exported);
    match shader.main {
        Some(main) if functions.contains(&main) => return,
        Some(main) => shader.functions[main].role = Role::Plain,
        None => {}
    }
    let main = shader.functions.add(Function {
        name: context.names.intern("main"),
        result: Type::Void,
        qualifiers: Default::default(),
        parameters: Vec::new(),
        body: Some(shader.bodies.add(Vec::new())),
        role: Role::Main,
        span: shader.span,
    });
    shader.main = Some(main);
    shader.items.push(Item::Function(main));
}

/// A later case may jump past an initializer. The variable is then zero, and the optimizer must not take it to be set.
fn split_declarations_of_cases(shader: &mut Shader) {
    shader.rewrite_statements(&mut |shader, stmt, out| {
        if let StmtKind::Switch { body, .. } = stmt.kind {
            for stmt in std::mem::take(&mut shader.bodies[body]) {
                let assignment = match stmt.kind {
                    StmtKind::Declare(id) if shader.variables[id].value.is_none() => shader.detach_initializer(id),
                    _ => None,
                };
                shader.bodies[body].extend(std::iter::once(stmt).chain(assignment));
            }
        }
        out.push(stmt);
    });
}

/// Lowers `functions`, and what they and the globals call. No other function stays an item.
pub fn lower(context: &mut Context, shader: &mut Shader, functions: &[FunctionId], route: LoweringTarget) {
    let source = shader.language;
    let mut pass = Pass::new(context, shader, source, route);
    let mut roots = functions.to_vec();
    roots.extend(pass.globals().into_iter().filter_map(|global| extract_initializer(&mut pass, global)));
    let mut is_reached = vec![false; pass.shader.functions.count()];
    let reached = Vec::from_iter(roots.into_iter().flat_map(|root| pass.shader.newly_reached(root, &mut is_reached)));
    pass.shader.items.retain(|item| !matches!(item, Item::Function(_)));
    pass.shader.items.extend(reached.into_iter().map(Item::Function));
    access_paths::lower(&mut pass);
    side_effects::lower(&mut pass);
    swizzle_stores::lower(&mut pass);
}

fn extract_initializer(pass: &mut Pass, global: VariableId) -> Option<FunctionId> {
    let variable @ &Variable { name, span, initializer, ref qualifiers, .. } = &pass.shader.variables[global];
    let is_private =
        matches!(qualifiers.storage, Storage::Plain | Storage::Const) && !qualifiers.layout.has(LayoutKey::ConstantId);
    let initializer = initializer.filter(|_| is_private && variable.settled_value().is_none())?;
    let name = pass.context.text(name).to_owned();
    let function = pass.add_function(&name, &[], Body::new(), Some(initializer), span);
    pass.shader.variables[global].initializer = Some(pass.shader.at(span).call(function, &[]));
    Some(function)
}
