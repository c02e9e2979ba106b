//! Built-in variables that WGSL has with another type or meaning, or not at all. The writer refuses those that remain.
//!
//! ```glsl
//! gl_PointSize = 1.0; gl_Position = p[gl_VertexIndex];
//! // becomes, with a `uint gl_VertexIndex`,
//! gl_Position = p[int(gl_VertexIndex)];
//! ```

use crate::ir::eval::{Mode, evaluate};
use crate::ir::*;
use crate::language::Stage;
use crate::language::builtins::BuiltinVariable::{self, *};
use crate::lower::pass::Pass;

pub fn lower(pass: &mut Pass) {
    // WGSL wants a position even of a stage that writes none.
    if pass.shader.language.stage == Stage::Vertex {
        pass.use_builtin(Position, pass.shader.place_of_main());
    }
    for (builtin, id) in Vec::from_iter(Global::builtins(pass.shader).map(|(builtin, global)| (builtin, global.id))) {
        let Variable { ty, constancy, ref qualifiers, .. } = pass.shader.variables[id];
        match builtin {
            FragColor | FragData => declare_output(pass, id, 0),
            SecondaryFragColorEXT | SecondaryFragDataEXT => declare_output(pass, id, 1),
            ClipDistance if pass.shader.array(ty).is_some_and(|array| array.length.known().is_none()) => {
                size_by_use(pass.shader, id);
            }
            PointSize => drop_unit_point_size(pass, id),
            SampleMask | SampleMaskIn => unwrap_sample_mask(pass, id, builtin),
            FragCoord if qualifiers.layout.has(LayoutKey::PixelCenterInteger) => pass.shader.substitute(id, &|at| {
                let (position, center) = (at.variable(id), at.constant(ty, &[0.5, 0.5, 0.0, 0.0].map(Number::Float)));
                at.expr(ExprKind::Binary(BinaryOp::Subtract, position, center), ty)
            }),
            _ if ty == Type::INT && constancy == Constancy::Runtime && qualifiers.storage == Storage::In => {
                pass.shader.variables[id].ty = Type::UINT;
                pass.shader.substitute(id, &|at| {
                    let unsigned = at.variable(id);
                    at.convert(unsigned, Type::INT)
                });
            }
            _ => {}
        }
    }
}

/// Makes `gl_FragColor` or its like an ordinary output, which is the source `index` of blending.
fn declare_output(pass: &mut Pass, id: VariableId, index: u32) {
    let shader = &mut *pass.shader;
    size_by_use(shader, id);
    let variable = &mut shader.variables[id];
    variable.origin = Origin::Global;
    variable.qualifiers.layout.set(LayoutKey::Location, 0);
    variable.qualifiers.layout.set(LayoutKey::Index, index);
    shader.items.retain(|item| *item != Item::Variable(id));
    pass.additions.push(Item::Variable(id));
}

/// Gives an array the least length that its indices need.
fn size_by_use(shader: &mut Shader, id: VariableId) {
    let Variable { ty, usage, .. } = shader.variables[id];
    if let Some(array) = shader.array(ty) {
        shader.variables[id].ty = shader.array_of(array.element, Length::Fixed(usage.least_length.max(1)));
        shader.refresh_types();
    }
}

/// wgpu draws every point one pixel wide.
fn drop_unit_point_size(pass: &mut Pass, id: VariableId) {
    pass.shader.rewrite_statements(&mut |shader, stmt, out| {
        let is_unit = matches!(stmt.kind, StmtKind::Expr(expr)
            if matches!(shader.exprs[expr].kind, ExprKind::Assign(None, target, value)
                if shader.exprs[target].kind == ExprKind::Variable(id)
                    && evaluate(shader, value, Mode::Exact).is_some_and(|size| size == [Number::Float(1.0)])));
        out.extend((!is_unit).then_some(stmt));
    });
}

/// WGSL's mask is one `uint`, where GLSL's is an array of `int`.
fn unwrap_sample_mask(pass: &mut Pass, id: VariableId, builtin: BuiltinVariable) {
    let original = pass.shader.variables[id].clone();
    if original.usage.used().is_none() {
        return;
    }
    let (span, name) = (original.span, pass.name("sample_mask"));
    let word = pass.shader.variables.add(Variable { ty: Type::UINT, ..original });
    pass.make_private(id, name);
    pass.shader.variables[id].ty = pass.shader.array_of(Type::INT, Length::Fixed(1));
    pass.shader.refresh_types();
    let mut at = pass.shader.at(span);
    let (word, element) = (at.variable(word), at.variable_or_first_element(id));
    if builtin == SampleMaskIn {
        let value = at.convert(word, Type::INT);
        let copy = at.assign(element, value);
        pass.copy_around_main(vec![copy], Body::new());
    } else {
        let value = at.convert(element, Type::UINT);
        let copy = at.assign(word, value);
        pass.copy_around_main(Body::new(), vec![copy]);
    }
}
