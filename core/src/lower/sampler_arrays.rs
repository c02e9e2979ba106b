//! Arrays of samplers with a variable index. From GLSL 1.30 to 3.30, and in ES 3.00 and 3.10, the index must be
//! constant, so the lookup is repeated for each element. The source's rules make the index the same in neighbouring
//! fragments, so derivatives stay defined.
//!
//! ```glsl
//! texture(s[i], p)
//! // becomes, for two samplers,
//! int(i) == 0 ? texture(s[0], p) : texture(s[1], p)
//! ```

use super::pass::Pass;
use crate::ir::*;
use crate::language::{Language, feature};

/// The most expression nodes that one lookup may grow to.
const MAX_NODES: u32 = 1024;

/// Whether `language` lets a variable index an array of samplers. ES 1.00 allows at least a loop's index.
fn allows_variable_index(language: &Language) -> bool {
    language.version.number < 130 || language.allows(&feature::DYNAMIC_OPAQUE_INDEX.gate)
}

pub fn lower(pass: &mut Pass) {
    if allows_variable_index(&pass.shader.language) || !allows_variable_index(&pass.source) {
        return;
    }
    let shader = &mut *pass.shader;
    for call in shader.exprs.ids() {
        if let ExprKind::Builtin(_, arguments) = shader.exprs[call].kind
            && let Some(&sampler) = shader.operands[arguments].first()
            && let Expr { kind: ExprKind::Index(array, index), ty: Type::Image(_), .. } = shader.exprs[sampler]
            && let Some(count) = shader.array(shader.exprs[array].ty).and_then(|array| array.length.known())
            && shader.exprs[call].ty != Type::Void
            && !shader.is_constant_expression(index)
            && shader.is_repeatable(index)
            && node_count(shader, call).saturating_mul(count) <= MAX_NODES
        {
            unroll(shader, call, index, count);
        }
    }
}

fn node_count(shader: &Shader, expr: ExprId) -> u32 {
    let mut size = 0;
    shader.walk_expr(expr, &mut |_| size += 1);
    size
}

/// Builds the chain of `?:` from the last element, which needs no test, to the first.
fn unroll(shader: &mut Shader, call: ExprId, index: ExprId, count: u32) {
    let Expr { ty, span, .. } = shader.exprs[call];
    let selector = shader.copy_expr(index);
    let mut choice = None;
    for element in (0..count).rev() {
        let mut at = shader.at(span);
        let (constant, label) = (at.int(element), at.int(element));
        shader.replace_expr(index, constant);
        let (lookup, selector) = (shader.copy_expr(call), shader.copy_expr(selector));
        choice = Some(choice.map_or(lookup, |otherwise| {
            let mut at = shader.at(span);
            let selector = at.construct(Type::INT, &[selector]);
            let is_selected = at.compare(BinaryOp::Equal, selector, label);
            at.expr(ExprKind::Select(is_selected, lookup, otherwise), ty)
        }));
    }
    if let Some(choice) = choice {
        shader.replace_expr(call, choice);
    }
}
