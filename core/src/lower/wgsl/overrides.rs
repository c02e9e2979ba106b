//! The size of a work group becomes three constants, each an `override` if a specialization constant sets it.
//!
//! ```glsl
//! layout(local_size_x_id = 7) in;  shared float tile[gl_WorkGroupSize.x];
//! // becomes
//! layout(constant_id = 7) const uint local_size_x = 1u;  shared float tile[local_size_x];
//! ```

use std::collections::HashSet;

use glasswing_reflect::owned::Reflection;

use crate::ir::eval::{Mode, evaluate};
use crate::ir::*;
use crate::language::builtins::BuiltinVariable;
use crate::lower::pass::Pass;

/// Returns the specialization constants that the length of an array depends on.
pub fn declare(pass: &mut Pass) -> HashSet<VariableId> {
    if LayoutKey::LOCAL_SIZE_IDS.iter().any(|&key| pass.shader.modes.input.has(key)) {
        let axes = [0, 1, 2].map(|axis| size_along(pass, axis));
        if let Some(size) = pass.find_builtin(BuiltinVariable::WorkGroupSize) {
            replace_work_group_size(pass.shader, size, axes);
        }
        pass.declare_additions();
    }
    let shader = &*pass.shader;
    let (mut pending, mut found) = (symbolic_lengths(shader), HashSet::new());
    while let Some(expr) = pending.pop() {
        shader.walk_expr(expr, &mut |inner| {
            if let ExprKind::Variable(id) = shader.exprs[inner].kind
                && found.insert(id)
            {
                pending.extend(shader.variables[id].initializer);
            }
        });
    }
    found
}

/// The expressions that size arrays.
pub fn symbolic_lengths(shader: &Shader) -> Vec<ExprId> {
    let lengths = shader.arrays.as_slice().iter().map(|array| array.length);
    lengths.filter_map(|length| if let Length::Symbolic(length, _) = length { Some(length) } else { None }).collect()
}

/// An expression for the size of a work group along `axis`.
fn size_along(pass: &mut Pass, axis: usize) -> ExprId {
    let (modes, span, key) = (&pass.shader.modes.input, pass.shader.span, LayoutKey::LOCAL_SIZES[axis]);
    let (default, id) = (modes.get(key).unwrap_or(1), modes.get(LayoutKey::LOCAL_SIZE_IDS[axis]));
    let Some(id) = id else { return pass.shader.at(span).number(Scalar::Uint, default.into()) };
    // One id may also be that of a declared constant, or of another axis.
    let constant = pass.shader.specialization_constant(id);
    let constant = constant.unwrap_or_else(|| add_constant(pass, key.name(), id, Scalar::Uint, default));
    let mut at = pass.shader.at(span);
    let size = at.variable(constant);
    at.convert(size, Type::UINT)
}

fn add_constant(pass: &mut Pass, name: &str, id: u32, scalar: Scalar, default: u32) -> VariableId {
    let (name, span) = (pass.name(name), pass.shader.place_of_main());
    let mut qualifiers = Qualifiers { storage: Storage::Const, ..Qualifiers::default() };
    qualifiers.layout.set(LayoutKey::ConstantId, id);
    let mut at = pass.shader.at(span);
    let (constant, default) =
        (at.new_variable(name, Type::Scalar(scalar), qualifiers, Origin::Global), at.number(scalar, default.into()));
    let value = evaluate(pass.shader, default, Mode::Exact).map(|value| pass.shader.numbers.add(&value));
    let variable = &mut pass.shader.variables[constant];
    (variable.initializer, variable.value, variable.constancy) = (Some(default), value, Constancy::Pipeline);
    pass.shader.items.insert(0, Item::Variable(constant));
    constant
}

/// Declares the constants that only other variants of this stage have. wgpu refuses a value for one that is missing.
pub fn declare_those_of_other_variants(pass: &mut Pass, reflection: &Reflection) {
    let ids = Global::declared(pass.shader).map(|global| global.layout(LayoutKey::ConstantId));
    let own: HashSet<_> = ids.chain(LayoutKey::LOCAL_SIZE_IDS.map(|key| pass.shader.modes.input.get(key))).collect();
    for constant in &reflection.specialization_constants {
        if let (Some(id), Some((scalar, ..))) = (constant.constant_id, constant.ty.shape())
            && constant.declared_in.contains(pass.source.stage)
            && !own.contains(&Some(id))
        {
            add_constant(pass, &constant.name, id, scalar, 0);
        }
    }
}

fn replace_work_group_size(shader: &mut Shader, size: VariableId, axes: [ExprId; 3]) {
    for expr in shader.exprs.ids() {
        // A single axis must not go through a vector, which no `override` can be.
        let axis = match shader.exprs[expr].kind {
            ExprKind::Swizzle(base, swizzle) if let &[lane] = swizzle.lanes() => Some((base, i128::from(lane))),
            ExprKind::Index(base, index) if shader.exprs[base].kind == ExprKind::Variable(size) => {
                evaluate(shader, index, Mode::Exact).and_then(|value| Some((base, value[0].integer()?)))
            }
            _ => None,
        };
        if let Some((base, axis @ 0..3)) = axis
            && shader.exprs[base].kind == ExprKind::Variable(size)
        {
            let length = shader.copy_expr(axes[axis as usize]);
            shader.replace_expr(expr, length);
        }
    }
    shader.substitute(size, &|at| {
        let axes = axes.map(|axis| at.copy(axis));
        at.construct(Type::Vector(Scalar::Uint, 3), &axes)
    });
}
