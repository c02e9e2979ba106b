//! A function that takes a texture, an image or a sampler is copied for each one that it is called with.
//!
//! A WGSL parameter would have to state one format and one access, and could be no element of a binding array.
//!
//! ```glsl
//! void fill(writeonly image2D t) { imageStore(t, p, c); }  fill(a); fill(all[i]);
//! // becomes
//! void fill() { imageStore(a, p, c); }  void fill(int index) { imageStore(all[index], p, c); }  fill(); fill(i);
//! ```

use std::collections::HashMap;

use crate::diagnostics::catalogue::preprocess::TOO_LARGE;
use crate::ir::eval::{Mode, evaluate};
use crate::ir::*;
use crate::lower::pass::Pass;

/// How many expressions the copies may have in all. Their number can double with each level of calls.
pub const MAX_COPIED_EXPRS: usize = 1 << 20;

/// The global that an argument names, and each of its indices that is constant.
#[derive(Clone, PartialEq, Eq, Hash)]
struct Handle {
    root: VariableId,
    indices: Vec<Option<u32>>,
}

pub fn lower(pass: &mut Pass) {
    let (takers, mut pending): (Vec<_>, Vec<_>) = pass.shader.defined_functions().into_iter().partition(|&id| {
        pass.shader.functions[id]
            .parameters
            .iter()
            .any(|&parameter| is_handle(pass.shader, pass.shader.variables[parameter].ty))
    });
    if takers.is_empty() {
        return;
    }
    let (original, limit) = (pass.shader.clone(), pass.shader.exprs.count() + MAX_COPIED_EXPRS);
    let mut copier = Copier::within(pass.shader, &original);
    let mut copies: HashMap<(FunctionId, Vec<Option<Handle>>), FunctionId> = HashMap::new();
    while let Some(caller) = pending.pop() {
        for call in copier.to.exprs_of(caller) {
            let Expr { kind: ExprKind::Call(callee, list), span, .. } = copier.to.exprs[call] else { continue };
            let mut arguments = Vec::new();
            let given = copier.to.operands[list].to_vec();
            let handles =
                Vec::from_iter(given.into_iter().map(|argument| take_handle(copier.to, argument, &mut arguments)));
            if handles.iter().all(Option::is_none) {
                continue;
            }
            if copier.to.exprs.count() > limit {
                let message = "with a copy of this function for each of its textures, the shader is too large for wgpu";
                pass.context.report(TOO_LARGE, span, message);
                return;
            }
            let copy = *copies.entry((callee, handles)).or_insert_with_key(|(_, handles)| {
                let copy = copier.duplicate(callee);
                bind_parameters(copier.to, copy, handles);
                *pending.push_mut(copy)
            });
            copier.to.exprs[call].kind = ExprKind::Call(copy, copier.to.operands.add(&arguments));
        }
    }
    pass.shader.keep_reachable_functions();
}

fn is_handle(shader: &Shader, ty: Type) -> bool {
    shader.base_type(ty).is_opaque()
}

/// Appends what is still passed for `argument`: itself, or the indices of a handle that are not constant.
fn take_handle(shader: &mut Shader, argument: ExprId, passed: &mut Vec<ExprId>) -> Option<Handle> {
    let Expr { kind, ty, span, .. } = shader.exprs[argument];
    match kind {
        ExprKind::Variable(root) if is_handle(shader, ty) => Some(Handle { root, indices: Vec::new() }),
        ExprKind::Index(array, index) if is_handle(shader, ty) => {
            let mut handle = take_handle(shader, array, passed)?;
            let constant = evaluate(shader, index, Mode::Exact).and_then(|value| value[0].integer()?.try_into().ok());
            if constant.is_none() {
                passed.push(shader.at(span).convert(index, Type::INT));
            }
            handle.indices.push(constant);
            Some(handle)
        }
        _ => {
            passed.push(argument);
            None
        }
    }
}

/// Puts each handle in the place of its parameter, which gives way to one for each index that is not constant.
fn bind_parameters(shader: &mut Shader, function: FunctionId, handles: &[Option<Handle>]) {
    let (mut parameters, mut paths) = (Vec::new(), Vec::new());
    for (parameter, handle) in shader.functions[function].parameters.clone().into_iter().zip(handles) {
        let Some(Handle { root, indices }) = handle else {
            parameters.push(parameter);
            continue;
        };
        let Variable { name, span, .. } = shader.variables[parameter];
        let mut at = shader.at(span);
        let mut path = at.variable(*root);
        for constant in indices {
            let index = match *constant {
                Some(index) => at.int(index),
                None => {
                    let qualifiers = Qualifiers { storage: Storage::In, ..Qualifiers::default() };
                    let index = at.new_variable(name, Type::INT, qualifiers, Origin::Parameter);
                    at.variable(*parameters.push_mut(index))
                }
            };
            path = at.element(path, index);
        }
        paths.push((ExprKind::Variable(parameter), path));
    }
    shader.functions[function].parameters = parameters;
    for expr in shader.exprs_of(function) {
        if let Some(&(_, path)) = paths.iter().find(|(mention, _)| *mention == shader.exprs[expr].kind) {
            let path = shader.copy_expr(path);
            shader.replace_expr(expr, path);
        }
    }
}
