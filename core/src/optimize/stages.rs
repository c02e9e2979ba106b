//! What can be done across the stages of a program whose interface is private.

use super::tree;
use crate::ir::*;
use crate::ir::{Connection, Global};
use crate::language::Stage;
use crate::language::builtins::Operation;

/// Makes each input of a fragment shader a constant, if the vertex shader always gives it that one value.
pub fn fold_constant_varyings(producer: &Shader, consumer: &mut Shader) {
    let Some(body) = producer.main.and_then(|main| producer.functions[main].body) else { return };
    if (producer.language.stage, consumer.language.stage) != (Stage::Vertex, Stage::Fragment) {
        return;
    }
    let (mut writes, mut returns) = (vec![0u32; producer.variables.count()], false);
    for item in &producer.items {
        let Item::Function(function) = *item else { continue };
        producer.functions[function].body.into_iter().for_each(|body| count_writes(producer, body, &mut writes));
    }
    producer.walk_body(body, &mut |stmt| returns |= matches!(stmt.kind, StmtKind::Return(_)));
    let mut values = vec![None; writes.len()];
    for stmt in producer.bodies[body].iter().filter(|_| !returns) {
        if let StmtKind::Expr(expr) = stmt.kind
            && let ExprKind::Assign(None, target, value) = producer.exprs[expr].kind
            && let (ExprKind::Variable(id), ExprKind::Constant(list)) =
                (producer.exprs[target].kind, producer.exprs[value].kind)
        {
            values[id.index()] = Some(list).filter(|_| writes[id.index()] == 1);
        }
    }
    let is_interpolant = |expr: &Expr| matches!(expr.kind.operation(), Some(Operation::Interpolate(_)));
    let constant = |Connection { output, input }: Connection| {
        let (output, ty) = (output?, input.variable.ty);
        let is_plain = tree::is_numeric(ty) && output.variable.ty == ty && !input.flags().intersects(Flags::SAMPLE);
        Some((input.id, values[output.id.index()].filter(|_| is_plain)?))
    };
    let mut constants: Vec<_> = Connection::between(producer, consumer).into_iter().filter_map(constant).collect();
    constants.retain(|_| !consumer.exprs.as_slice().iter().any(is_interpolant));
    for (id, list) in constants {
        let Variable { ty, span, .. } = consumer.variables[id];
        let value = consumer.at(span).constant(ty, &producer.numbers[list]);
        consumer.variables[id].make_plain();
        consumer.variables[id].initializer = Some(value);
    }
}

fn count_writes(shader: &Shader, body: BodyId, writes: &mut [u32]) {
    shader.walk_body_exprs(body, &mut |expr| {
        let kind = &shader.exprs[expr].kind;
        for index in (0..kind.operands().count()).filter(|&index| shader.writes_operand(kind, index)) {
            if let Some(root) = shader.root_variable(kind.operands().get(index, shader)) {
                writes[root.index()] += 1;
            }
        }
    });
}

/// Makes a plain global of each output that the next stage, as optimized, has no input for. Tells whether there was one.
pub fn hide_unread_outputs(producer: &mut Shader, consumer: &Shader) -> bool {
    let connections = Connection::between(producer, consumer);
    // Vulkan may feed an input from a part of an output, and a control shader shares its outputs.
    let is_unclear = connections.iter().any(|it| {
        it.output.is_none() || it.input.variable.ty.components() == 0 && it.input.layout(LayoutKey::Location).is_some()
    });
    if is_unclear || producer.language.stage == Stage::TessControl || consumer.language.stage == Stage::Compute {
        return false;
    }
    let mut is_read = vec![false; producer.variables.count()];
    connections.iter().filter_map(|it| it.output).for_each(|output| is_read[output.id.index()] = true);
    let is_unread = |output: &Global| {
        !is_read[output.id.index()]
            && output.block().is_none()
            && output.layout(LayoutKey::XfbOffset).is_none()
            && output.layout(LayoutKey::Stream).is_none_or(|stream| stream == 0)
    };
    let unread: Vec<_> = Global::stored(producer, Storage::Out).filter(is_unread).map(|output| output.id).collect();
    unread.iter().for_each(|&id| producer.variables[id].make_plain());
    !unread.is_empty()
}
