//! Converts from the coordinates that the source assumes to those of the target, so that the picture stays the same.
//!
//! ```glsl
//! void main() { gl_Position = p; }  // for OpenGL
//! // becomes, for Vulkan,
//! void main() { gl_Position = p; gl_Position.y = -gl_Position.y; gl_Position.z = (gl_Position.z + gl_Position.w) * 0.5; }
//! ```

use crate::context::{Context, Outcome};
use crate::diagnostics::catalogue::lower::{TARGET_LACKS, UNCONVERTED_COORDINATE};
use crate::ir::*;
use crate::language::builtins::{BuiltinVariable, Derivative, InterpolateAt, Operation};
use crate::language::{Api, Stage};
use crate::options::{Coordinates, Target};

/// Converts the stages of a compile. The result says whether that changes anything.
pub fn convert(context: &mut Context, shaders: &mut [Shader], target: Option<Target>) -> Outcome<bool> {
    context.step(|context| {
        let own = if context.options.api == Api::Vulkan { Coordinates::Vulkan } else { Coordinates::Gl };
        let to = target.map_or(own, Target::coordinates);
        let Some(from) = context.options.coordinates.filter(|&from| from != to) else { return false };
        let stages = shaders.iter().map(|shader| shader.language.stage);
        let places_vertices = |stage: &Stage| matches!(stage, Stage::Vertex | Stage::TessEvaluation | Stage::Geometry);
        let last = stages.filter(places_vertices).max_by_key(|stage| stage.position());
        for shader in shaders {
            if Some(shader.language.stage) == last {
                convert_positions(context, shader, from, to);
            } else if shader.language.stage == Stage::Mesh {
                let message = "the positions of a mesh shader cannot be converted, as it may not read them back";
                context.report(TARGET_LACKS, shader.place_of_main(), message).help("leave `coordinates` out");
            } else if shader.language.stage == Stage::Fragment && (from == Coordinates::Gl) != (to == Coordinates::Gl) {
                flip_offsets(shader);
                convert_fragment_position(context, shader, from, target);
            }
        }
        true
    })
}

fn convert_positions(context: &mut Context, shader: &mut Shader, from: Coordinates, to: Coordinates) {
    let Some(Global { id: position, variable, .. }) = Global::builtin(shader, BuiltinVariable::Position) else {
        return;
    };
    let Some(span) = variable.usage.written else { return };
    let conversion = |shader: &mut Shader| {
        let mut body = Body::new();
        let lane = |shader: &mut Shader, lane| {
            let whole = shader.at(span).variable(position);
            shader.swizzle(whole, &[lane])
        };
        let [y, new_y, z, w, new_z] = [1, 1, 2, 3, 2].map(|index| lane(shader, index));
        let mut at = shader.at(span);
        if (from == Coordinates::Vulkan) != (to == Coordinates::Vulkan) {
            let flipped = at.expr(ExprKind::Unary(UnaryOp::Negate, y), Type::FLOAT);
            body.push(at.assign(new_y, flipped));
        }
        let mut apply = |op, a, b: Result<ExprId, f64>| {
            let b = b.unwrap_or_else(|number| at.constant(Type::FLOAT, &[Number::Float(number)]));
            at.expr(ExprKind::Binary(op, a, b), Type::FLOAT)
        };
        let depth = match (from, to) {
            (Coordinates::Gl, _) => {
                let sum = apply(BinaryOp::Add, z, Ok(w));
                apply(BinaryOp::Multiply, sum, Err(0.5))
            }
            (_, Coordinates::Gl) => {
                let twice = apply(BinaryOp::Multiply, z, Err(2.0));
                apply(BinaryOp::Subtract, twice, Ok(w))
            }
            _ => return body,
        };
        body.push(at.assign(new_z, depth));
        body
    };
    if shader.language.stage != Stage::Geometry {
        let epilogue = conversion(shader);
        return shader.wrap_main(Body::new(), epilogue, context.names.intern("shader_main"));
    }
    let name = context.names.intern("position");
    shader.rewrite_statements(&mut |shader, stmt, out| {
        let is_emit = |expr: ExprId| shader.exprs[expr].kind.operation() == Some(Operation::EmitVertex);
        if !matches!(stmt.kind, StmtKind::Expr(call) if is_emit(call)) {
            for root in shader.statement_exprs(&stmt.kind).into_iter().flatten() {
                shader.walk_expr(root, &mut |expr| {
                    if is_emit(expr) {
                        let message = "to convert its coordinates, a vertex must be emitted by a statement of its own";
                        context.report(TARGET_LACKS, shader.exprs[expr].span, message);
                    }
                });
            }
            return out.push(stmt);
        }
        // The specification leaves the outputs undefined afterwards, but shaders count on their staying.
        let unconverted = shader.at(span).variable(position);
        let (saved, declaration) = shader.at(span).local(name, unconverted);
        let (mut block, saved) =
            ([vec![declaration], conversion(shader), vec![stmt]].concat(), shader.at(span).variable(saved));
        block.push(shader.at(span).store(position, saved));
        out.push(Stmt { kind: StmtKind::Block(shader.bodies.add(block)), ..stmt });
    });
}

/// A window's `y` grows upwards in OpenGL, and downwards elsewhere.
fn flip_offsets(shader: &mut Shader) {
    let flip = |shader: &mut Shader, expr: ExprId, origin: Option<f64>| {
        let node = shader.exprs[expr];
        let (old, mut at) = (shader.exprs.add(node), shader.at(node.span));
        let signs = at.constant(node.ty, &[1.0, -1.0].map(Number::Float));
        let mut new = at.expr(ExprKind::Binary(BinaryOp::Multiply, old, signs), node.ty);
        if let Some(origin) = origin {
            let origin = at.constant(node.ty, &[0.0, origin].map(Number::Float));
            new = at.expr(ExprKind::Binary(BinaryOp::Add, new, origin), node.ty);
        }
        shader.replace_expr(expr, new);
    };
    for expr in shader.exprs.ids() {
        let node = shader.exprs[expr];
        match (node.kind, node.kind.operation()) {
            (_, Some(Operation::Derivative(Derivative::Y, _))) => {
                shader.exprs[expr].kind = ExprKind::Unary(UnaryOp::Negate, shader.exprs.add(node));
            }
            (kind, Some(Operation::Interpolate(InterpolateAt::Offset))) => {
                flip(shader, kind.operands().get(1, shader), None)
            }
            (ExprKind::Variable(id), _)
                if shader.variables[id].origin == Origin::Builtin(BuiltinVariable::SamplePosition) =>
            {
                flip(shader, expr, Some(1.0));
            }
            _ => {}
        }
    }
}

/// Only desktop OpenGL can count rows from the other edge. Elsewhere that takes the framebuffer's height.
fn convert_fragment_position(context: &mut Context, shader: &mut Shader, from: Coordinates, target: Option<Target>) {
    let Some(Global { id, .. }) = Global::builtin(shader, BuiltinVariable::FragCoord) else { return };
    let variable = &mut shader.variables[id];
    // Vulkan has no other origin, so there the qualifier says nothing.
    if shader.language.api == Api::Vulkan {
        variable.qualifiers.layout.remove(LayoutKey::OriginUpperLeft);
    }
    let Some(span) = variable.usage.read.filter(|_| !variable.qualifiers.layout.has(LayoutKey::OriginUpperLeft)) else {
        return;
    };
    let language = target.map_or(Some(shader.language), |target| target.language(Stage::Fragment));
    if from != Coordinates::Gl && language.is_some_and(|language| !language.is_es() && language.version.number >= 150) {
        shader.variables[id].qualifiers.layout.set(LayoutKey::OriginUpperLeft, 0);
        shader.items.retain(|item| *item != Item::Variable(id));
        return shader.items.insert(0, Item::Variable(id));
    }
    let (mut mentions, mut without_y) = (0, 0);
    for body in shader.function_bodies() {
        shader.walk_body_exprs(body, &mut |expr| match shader.exprs[expr].kind {
            ExprKind::Swizzle(base, swizzle) if shader.exprs[base].kind == ExprKind::Variable(id) => {
                without_y += usize::from(!swizzle.lanes().contains(&1));
            }
            kind => mentions += usize::from(kind == ExprKind::Variable(id)),
        });
    }
    if mentions > without_y {
        let edge = if from == Coordinates::Gl { "top" } else { "bottom" };
        context
            .report(UNCONVERTED_COORDINATE, span, format!("in this target, `gl_FragCoord.y` counts from the {edge}"))
            .help("to count from the other edge, subtract it from the framebuffer's height");
    }
}
