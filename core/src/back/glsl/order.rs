//! The order in which the items of a shader are printed.
//!
//! Minified code has its variables first, with like ones side by side so that they merge, and each function after
//! those that it calls so that it needs no prototype. Initializers that do any work keep their order.
//!
//! ```glsl
//! uniform float a; out vec4 color; uniform vec4 v; uniform float b;
//! // becomes
//! out vec4 color; uniform float a, b; uniform vec4 v;
//! ```

use super::qualifiers::is_shareable;
use crate::ir::*;
use crate::language::Stage;
use crate::language::builtins::Builtin;
use crate::source::Names;

/// Whether `item` redeclares a built-in without using any of the author's globals, and so can come first.
pub fn is_early_redeclaration(shader: &Shader, names: &Names, item: Item) -> bool {
    let Item::Variable(id) = item else { return false };
    let Variable { origin, ty, .. } = shader.variables[id];
    let is_builtin = match shader.block(ty) {
        Some(block) => shader.structs[block].is_builtin(names),
        None => origin != Origin::Global,
    };
    let is_global = |kind| matches!(kind, ExprKind::Variable(id) if shader.variables[id].origin == Origin::Global);
    let has_authors_length = |ty| match shader.array(ty) {
        Some(Array { length: Length::Symbolic(length, _), .. }) => any_node(shader, length, is_global),
        _ => false,
    };
    is_builtin && !shader.type_contains(ty, &has_authors_length)
}

/// `items` in the order that gives the shortest text.
pub fn shortest(shader: &Shader, names: &Names, items: Vec<Item>) -> Vec<Item> {
    let variables = || items.iter().filter_map(|item| if let Item::Variable(id) = *item { Some(id) } else { None });
    let has_functions_before = |id| items.iter().take_while(|&&item| item != Item::Variable(id)).any(is_function);
    // A variable named as a built-in function hides it from all that follows.
    let mut hiders = variables().filter(|&id| Builtin::from_name(names.text(shader.variables[id].name)).is_some());
    if hiders.any(has_functions_before) {
        return items;
    }
    let is_call = |kind| matches!(kind, ExprKind::Call(..));
    let mut initializers = variables().filter_map(|id| shader.variables[id].initializer);
    let has_calling_initializer = initializers.any(|value| any_node(shader, value, is_call));
    let has_subroutines = shader.functions.ids().any(|id| shader.functions[id].role == Role::SubroutineType);

    let (mut sorted, rest): (Vec<_>, Vec<_>) = items.into_iter().partition(|&item| sort_key(shader, item).is_some());
    sorted.sort_by_cached_key(|&item| sort_key(shader, item));
    // A variable that depends on a function or a subroutine type must stay after it.
    if has_calling_initializer || has_subroutines {
        sorted.extend(rest);
    } else {
        let (functions, data): (Vec<_>, Vec<_>) = rest.into_iter().partition(is_function);
        sorted.extend(data);
        sorted.extend(callees_first(shader, functions));
    }
    sorted
}

fn is_function(item: &Item) -> bool {
    matches!(item, Item::Prototype(_) | Item::Function(_))
}

fn any_node(shader: &Shader, expr: ExprId, test: impl Fn(ExprKind) -> bool) -> bool {
    let mut found = false;
    shader.walk_expr(expr, &mut |id| found |= test(shader.exprs[id].kind));
    found
}

/// The key that puts like variables side by side, if `item` is a variable that depends on no other item. Those with
/// equal keys keep their order.
fn sort_key(shader: &Shader, item: Item) -> Option<(u8, u32)> {
    let Item::Variable(id) = item else { return None };
    let Variable { ty, qualifiers, initializer, origin, .. } = &shader.variables[id];
    let base = shader.base_type(*ty);
    let is_independent = *origin == Origin::Global
        && !matches!(
            base,
            Type::Struct(_) | Type::Reference(_) | Type::Subroutine(_) | Type::Generic(..) | Type::Spirv(_)
        )
        && qualifiers.intrinsics.is_empty()
        && !shader.dimensions(*ty).any(|length| matches!(length, Length::Symbolic(..)))
        && initializer.is_none_or(|value| matches!(shader.exprs[value].kind, ExprKind::Constant(_)));
    if !is_independent {
        return None;
    }
    let storage = match qualifiers.storage {
        Storage::In => 0,
        Storage::Out | Storage::InOut | Storage::TileImage => 1,
        Storage::Uniform | Storage::Buffer => 2,
        Storage::Shared => 3,
        Storage::Const => 4,
        Storage::Plain => 5,
        _ => return None,
    };
    // Drivers number attributes and fragment outputs in the order of their declarations, and programs rely on it.
    let is_numbered = matches!(
        (shader.language.stage, qualifiers.storage),
        (Stage::Vertex, Storage::In) | (Stage::Fragment, Storage::Out | Storage::InOut)
    );
    let keeps_order = is_numbered || !is_shareable(&qualifiers.layout);
    Some((storage, if keeps_order { 0 } else { merge_key(base, qualifiers) }))
}

/// A number that is equal for declarations that may merge. It orders by flags, then precision, then type.
fn merge_key(base: Type, qualifiers: &Qualifiers) -> u32 {
    const IMAGE: u32 = 1 << 15;
    let ty = match (base, base.scalar()) {
        (Type::Image(image), _) => IMAGE | (image.dimension as u32) << 4 | image.scalar as u32,
        (_, Some(scalar)) => (scalar as u32) << 8 | u32::from(base.components()),
        (_, None) => return 0,
    };
    let precision = qualifiers.precision.map_or(0, |precision| precision as u32);
    u32::from(qualifiers.flags.is_empty()) << 24 | precision << 16 | ty
}

/// The functions in post-order of the call graph, with only the prototypes of those that another unit defines.
fn callees_first(shader: &Shader, items: Vec<Item>) -> Vec<Item> {
    let is_needless = |item: &Item| matches!(*item, Item::Prototype(id) if shader.functions[id].body.is_some());
    if !items.iter().any(is_needless) {
        return items;
    }
    let (mut ordered, mut pending) = (Vec::new(), Vec::new());
    for item in items.iter().rev().filter(|item| !is_needless(item)) {
        match *item {
            Item::Function(id) => pending.push(SearchStep::Enter(id)),
            external => ordered.push(external),
        }
    }
    // The search has its own stack, because a chain of calls can be as long as the shader.
    let mut is_entered = vec![false; shader.functions.count()];
    while let Some(step) = pending.pop() {
        match step {
            SearchStep::Enter(id) if !std::mem::replace(&mut is_entered[id.index()], true) => {
                let Some(body) = shader.functions[id].body else { continue };
                pending.push(SearchStep::Leave(id));
                shader.walk_body_exprs(body, &mut |expr| {
                    if let ExprKind::Call(callee, _) | ExprKind::Function(callee) = shader.exprs[expr].kind {
                        pending.push(SearchStep::Enter(callee));
                    }
                });
            }
            SearchStep::Enter(_) => {}
            SearchStep::Leave(id) => ordered.push(Item::Function(id)),
        }
    }
    ordered
}

/// A step of a depth-first search.
enum SearchStep {
    Enter(FunctionId),
    Leave(FunctionId),
}
