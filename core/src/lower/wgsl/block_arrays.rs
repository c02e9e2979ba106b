//! A short array of blocks becomes one block for each element, since only wgpu's Vulkan back end has arrays of buffers.
//!
//! ```glsl
//! uniform Camera { mat4 view; } eyes[2];  eyes[i].view
//! // becomes
//! uniform Camera { mat4 view; } eyes_0; uniform Camera { mat4 view; } eyes_1;  i == 0 ? eyes_0.view : eyes_1.view
//! ```

use std::collections::HashMap;

use super::handles::MAX_COPIED_EXPRS;
use crate::ir::eval::{Mode, evaluate};
use crate::ir::*;
use crate::lower::pass::Pass;

pub fn lower(pass: &mut Pass) {
    let elements: HashMap<_, _> = pass.globals().into_iter().filter_map(|id| Some((id, split(pass, id)?))).collect();
    if elements.is_empty() {
        return;
    }
    let limit = pass.shader.exprs.count() + MAX_COPIED_EXPRS;
    pass.rewrite_exprs(&mut |pass, parent| choose_for_operands(pass, &elements, limit, parent));
    for function in pass.shader.defined_functions() {
        pass.shader.roots_of(function).into_iter().for_each(|root| choose(pass, &elements, root, root));
    }
    if pass.shader.exprs.count() >= limit {
        pass.context.refuse_for_wgpu(pass.shader.place_of_main(), "room for so many nested choices among blocks");
    }
}

type Elements = HashMap<VariableId, Vec<VariableId>>;

/// An access ends where its path does, or with the operation that needs the memory itself.
fn choose_for_operands(pass: &mut Pass, elements: &Elements, limit: usize, parent: ExprId) {
    let (kind, mut places) = (pass.shader.exprs[parent].kind, Vec::new());
    for (position, operand) in pass.shader.operands_of(parent).into_iter().enumerate() {
        if position == 0 && is_step(kind) || pass.shader.exprs.count() >= limit {
            continue;
        } else if pass.shader.writes_operand(&kind, position) || matches!(kind, ExprKind::Length(_)) {
            places.extend(
                pass.shader.root_variable(operand).filter(|root| elements.contains_key(root)).and(Some(operand)),
            );
        } else {
            choose(pass, elements, operand, operand);
        }
    }
    // This copies the whole operation, and each copy then has its other places still to choose.
    let Some(&first) = places.first() else { return };
    choose(pass, elements, parent, first);
    if places.len() > 1 {
        pass.rewrite_tree(parent, &mut |pass, inner| choose_for_operands(pass, elements, limit, inner));
    }
}

/// Declares a block for each element of `id`, if reflection has given them bindings.
fn split(pass: &mut Pass, id: VariableId) -> Option<Vec<VariableId>> {
    let array = pass.shader.variables[id].clone();
    let Array { element, length } = pass.shader.array(array.ty).filter(|_| pass.shader.block(array.ty).is_some())?;
    let second_binding = array.qualifiers.layout.get(LayoutKey::Index)?;
    let blocks = (0..length.known()?).map(|index| {
        let name = pass.name(&index.to_string());
        let mut block = Variable { name: pass.join_names(array.name, name), ty: element, ..array.clone() };
        if index > 0 {
            block.qualifiers.layout.set(LayoutKey::Binding, second_binding + index - 1);
        }
        let block = pass.shader.variables.add(block);
        pass.additions.push(Item::Variable(block));
        block
    });
    Some(blocks.collect())
}

fn is_step(kind: ExprKind) -> bool {
    matches!(kind, ExprKind::Index(..) | ExprKind::Member(..) | ExprKind::Swizzle(..))
}

/// If `path` starts at an element of a split array, makes `access` a choice among copies of itself, one for each block.
fn choose(pass: &mut Pass, elements: &Elements, access: ExprId, mut path: ExprId) {
    let shader = &mut *pass.shader;
    let Some(blocks) = shader.root_variable(path).and_then(|root| elements.get(&root)) else { return };
    while shader.block(shader.exprs[path].ty).is_none() {
        path = shader.exprs[path].kind.operands().get(0, shader);
    }
    let ExprKind::Index(_, index) = shader.exprs[path].kind else { return };
    if let Some(constant) = evaluate(shader, index, Mode::Exact).and_then(|value| value[0].integer()) {
        shader.exprs[path].kind = ExprKind::Variable(blocks[constant.clamp(0, blocks.len() as i128 - 1) as usize]);
        return;
    }
    let Expr { ty, span, .. } = shader.exprs[index];
    let chosen =
        (!shader.is_repeatable(index)).then(|| pass.add_global("block_index", ty, Qualifiers::default(), span));
    let (result, shader) = (pass.shader.exprs[access].ty, &mut *pass.shader);
    let mut choice = None;
    for (position, &block) in blocks.iter().enumerate().rev() {
        shader.exprs[path].kind = ExprKind::Variable(block);
        let mut at = shader.at(span);
        let copy = at.copy(access);
        choice = Some(choice.map_or(copy, |others| {
            let index = if let Some(chosen) = chosen { at.variable(chosen) } else { at.copy(index) };
            let position = at.number(ty.scalar().unwrap_or(Scalar::Int), position as i64);
            let is_chosen = at.compare(BinaryOp::Equal, index, position);
            at.expr(ExprKind::Select(is_chosen, copy, others), result)
        }));
    }
    let Some(mut choice) = choice else { return };
    if let Some(chosen) = chosen {
        let mut at = shader.at(span);
        let target = at.variable(chosen);
        let store = at.expr(ExprKind::Assign(None, target, index), ty);
        choice = at.expr(ExprKind::Sequence(store, choice), result);
    }
    shader.replace_expr(access, choice);
}
