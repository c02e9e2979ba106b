//! What WGSL does not allow of a global or its qualifiers.
//!
//! ```glsl
//! float y = x * 2.0;  // `x` is a uniform
//! // becomes
//! float y;  void main() { y = x * 2.0; ... }
//! ```

use crate::ir::*;
use crate::language::Stage;
use crate::language::builtins::BuiltinVariable;
use crate::lower::pass::Pass;

/// Leaves a variable its initializer only if that is a literal.
pub fn move_initializers(pass: &mut Pass) {
    let mut prologue = Body::new();
    for id in pass.globals() {
        let Variable { initializer: Some(value), constancy: Constancy::Runtime, ref qualifiers, .. } =
            pass.shader.variables[id]
        else {
            continue;
        };
        if qualifiers.storage == Storage::Uniform {
            pass.shader.variables[id].initializer = None;
            continue;
        }
        let is_literal = pass.fold(value)
            && matches!(pass.shader.exprs[value].kind, ExprKind::Constant(numbers) if pass.shader.is_finite(numbers));
        if !is_literal {
            prologue.extend(pass.shader.detach_initializer(id));
        }
    }
    let name = pass.name("shader_main");
    pass.shader.wrap_main(prologue, Body::new(), name);
}

/// WGSL lets every back end reorder arithmetic, and can hold only the position to one result.
pub fn refuse_exactness(pass: &mut Pass) {
    let shader = &*pass.shader;
    let is_exact = |ty: Type, qualifiers: &Qualifiers| {
        qualifiers.flags.contains(Flags::PRECISE)
            && shader.type_contains(ty, &|part| part.scalar().is_some_and(Scalar::is_float))
    };
    for function in shader.defined_functions() {
        let Function { result, ref qualifiers, span, .. } = shader.functions[function];
        let mut precise = is_exact(result, qualifiers).then_some(span);
        shader.walk_function(function, &mut |expr| {
            precise = precise.or(match shader.exprs[expr].kind {
                ExprKind::Variable(id) => {
                    Some(&shader.variables[id]).filter(|own| is_exact(own.ty, &own.qualifiers)).map(|own| own.span)
                }
                ExprKind::Member(base, index) if let Type::Struct(id) = shader.exprs[base].ty => {
                    Some(&shader.structs[id].members[index as usize])
                        .filter(|own| is_exact(own.ty, &own.qualifiers))
                        .map(|own| own.span)
                }
                _ => None,
            });
        });
        if let Some(span) = precise {
            pass.context.refuse_for_wgpu(span, "`precise` arithmetic");
        }
    }
    for variable in shader.variables.as_slice().iter().filter(|_| pass.source.stage == Stage::Vertex) {
        let is_invariant = variable.qualifiers.flags.contains(Flags::INVARIANT) || shader.is_all_invariant();
        let is_varying =
            variable.qualifiers.storage == Storage::Out && variable.qualifiers.layout.has(LayoutKey::Location);
        if is_invariant && is_varying && variable.origin != Origin::Builtin(BuiltinVariable::Position) {
            pass.context.refuse_for_wgpu(variable.span, "`invariant` outputs other than `gl_Position`");
        }
    }
}
