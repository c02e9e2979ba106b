//! Optimization across the stages of a program whose interface is private: constant varyings and unread ones go.
//!
//! ```glsl
//! fade = 1.0; uv = p.xy; gl_Position = p;    // vertex
//! color = vec4(fade);                        // fragment
//! // becomes, with the other passes
//! gl_Position = p;                           // vertex
//! color = vec4(1.0);                         // fragment
//! ```

use super::tree;
use crate::ir::*;
use crate::language::Stage;
use crate::language::builtins::Operation;

/// Makes each input of a fragment shader a constant, if the vertex shader always gives it that one value.
pub fn propagate_constants(producer: &Shader, consumer: &mut Shader) {
    if (producer.language.stage, consumer.language.stage) != (Stage::Vertex, Stage::Fragment) {
        return;
    }
    // The argument of `interpolateAt*` has to stay an input.
    let interpolates = |expr: &Expr| matches!(expr.kind.operation(), Some(Operation::Interpolate(_)));
    if consumer.exprs.as_slice().iter().any(interpolates) {
        return;
    }
    let values = constant_values(producer);
    let constant = |Connection { output, input }: Connection| {
        let (output, ty) = (output?, input.variable.ty);
        // A `sample` input turns on per-sample shading, whatever its value.
        if !tree::is_numeric(ty) || output.variable.ty != ty || input.flags().intersects(Flags::SAMPLE) {
            return None;
        }
        Some((input.id, values[output.id.index()]?))
    };
    let constants: Vec<_> = Connection::between(producer, consumer).into_iter().filter_map(constant).collect();
    for (id, list) in constants {
        let Variable { ty, span, .. } = consumer.variables[id];
        let value = consumer.at(span).constant(ty, &producer.numbers[list]);
        consumer.variables[id].make_plain();
        consumer.variables[id].initializer = Some(value);
    }
}

/// For each variable, its value at the end of `main` if its only write stores a constant and always runs.
fn constant_values(shader: &Shader) -> Vec<Option<List<Number>>> {
    let mut values = vec![None; shader.variables.count()];
    let Some(body) = shader.main.and_then(|main| shader.functions[main].body) else { return values };
    if tree::body_has_return(shader, body) {
        return values;
    }
    let writes = count_writes(shader);
    for stmt in &shader.bodies[body] {
        if let StmtKind::Expr(expr) = stmt.kind
            && let ExprKind::Assign(None, target, value) = shader.exprs[expr].kind
            && let ExprKind::Variable(id) = shader.exprs[target].kind
            && let ExprKind::Constant(list) = shader.exprs[value].kind
            && writes[id.index()] == 1
        {
            values[id.index()] = Some(list);
        }
    }
    values
}

/// For each variable, how many expressions write to it or to a part of it.
fn count_writes(shader: &Shader) -> Vec<u32> {
    let mut writes = vec![0; shader.variables.count()];
    for body in shader.function_bodies() {
        shader.walk_body_exprs(body, &mut |expr| {
            let kind = &shader.exprs[expr].kind;
            for index in (0..kind.operands().count()).filter(|&index| shader.writes_operand(kind, index)) {
                if let Some(root) = shader.root_variable(kind.operands().get(index, shader)) {
                    writes[root.index()] += 1;
                }
            }
        });
    }
    writes
}

/// Makes a plain global of each output that the optimized next stage has no input for. Returns whether there was one.
pub fn demote_unread_outputs(producer: &mut Shader, consumer: &Shader) -> bool {
    let stage = producer.language.stage;
    if stage.shares_outputs() || !stage.feeds(consumer.language.stage) {
        return false;
    }
    let mut is_read = vec![false; producer.variables.count()];
    for Connection { output, input } in Connection::between(producer, consumer) {
        // By location, an input may be fed from a part of an output or from several, so any output may be read.
        let Some(output) = output else { return false };
        let is_aggregate = input.variable.ty.components() == 0;
        if is_aggregate && input.layout(LayoutKey::Location).is_some() {
            return false;
        }
        is_read[output.id.index()] = true;
    }
    // Transform feedback reads the outputs that it captures, and is the only reader of a stream other than 0.
    let is_unread = |output: &Global| {
        !is_read[output.id.index()]
            && output.block().is_none()
            && output.layout(LayoutKey::XfbOffset).is_none()
            && output.layout(LayoutKey::Stream).is_none_or(|stream| stream == 0)
    };
    let unread: Vec<_> = Global::stored(producer, Storage::Out).filter(is_unread).map(|output| output.id).collect();
    for &id in &unread {
        producer.variables[id].make_plain();
    }
    !unread.is_empty()
}
