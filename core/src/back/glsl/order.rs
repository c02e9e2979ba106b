//! The order in which the items of a shader are printed.
//!
//! Minified code has its variables first, with like ones side by side so that they merge, and each function after
//! those that it calls so that it needs no prototype. Initializers that do any work keep their order.

use super::qualifiers::is_shareable;
use crate::ir::*;
use crate::language::Stage;
use crate::language::builtins::Builtin;
use crate::source::Names;

/// Whether `item` redeclares something of the language's in terms of nothing of the author's, and so can come first.
pub fn is_early_redeclaration(shader: &Shader, names: &Names, item: Item) -> bool {
    let Item::Variable(id) = item else { return false };
    let Variable { origin, ty, .. } = shader.variables[id];
    let is_builtin = match shader.block(ty) {
        Some(block) => names.text(shader.structs[block].name).starts_with("gl_"),
        None => origin != Origin::Global,
    };
    let has_authors_length = |ty| match shader.array(ty) {
        Some(Array { length: Length::Symbolic(length, _), .. }) => any_node(
            shader,
            length,
            |kind| matches!(kind, ExprKind::Variable(id) if shader.variables[id].origin == Origin::Global),
        ),
        _ => false,
    };
    is_builtin && !shader.type_contains(ty, &has_authors_length)
}

/// `items` in the order that gives the shortest text.
pub fn shortest(shader: &Shader, names: &Names, items: Vec<Item>) -> Vec<Item> {
    let variables = || items.iter().filter_map(|item| if let Item::Variable(id) = *item { Some(id) } else { None });
    let has_functions_before = |id| items.iter().take_while(|&&it| it != Item::Variable(id)).any(is_function);
    // A variable named as a built-in function hides it from all that follows.
    let mut hiders = variables().filter(|&id| Builtin::from_name(names.text(shader.variables[id].name)).is_some());
    if hiders.any(has_functions_before) {
        return items;
    }
    let is_call = |kind| matches!(kind, ExprKind::Call(..));
    let globals_call =
        variables().filter_map(|id| shader.variables[id].initializer).any(|it| any_node(shader, it, is_call));
    let has_subroutines = shader.functions.ids().any(|id| shader.functions[id].role == Role::SubroutineType);

    let (mut sorted, rest): (Vec<_>, Vec<_>) = items.into_iter().partition(|&item| group(shader, item).is_some());
    sorted.sort_by_cached_key(|&item| group(shader, item));
    if globals_call || has_subroutines {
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

/// Where a variable that depends on nothing is sorted to. Those with equal keys keep their order.
fn group(shader: &Shader, item: Item) -> Option<(u8, u32)> {
    let Item::Variable(id) = item else { return None };
    let Variable { ty, qualifiers, initializer, origin, .. } = &shader.variables[id];
    let base = shader.base_type(*ty);
    let stands_alone = *origin == Origin::Global
        && !matches!(base, Type::Struct(_) | Type::Reference(_) | Type::Subroutine(_))
        && !shader.dimensions(*ty).any(|length| matches!(length, Length::Symbolic(..)))
        && initializer.is_none_or(|value| matches!(shader.exprs[value].kind, ExprKind::Constant(_)));
    // Drivers number attributes and fragment outputs in the order of their declarations, and programs rely on it.
    let is_numbered = matches!(
        (shader.language.stage, qualifiers.storage),
        (Stage::Vertex, Storage::In) | (Stage::Fragment, Storage::Out | Storage::InOut)
    );
    let likeness = match (is_numbered || !is_shareable(&qualifiers.layout), base) {
        (true, _) => 0,
        (_, Type::Image(image)) => 0x8000 | (image.dimension as u32) << 4 | image.scalar as u32,
        _ => base.scalar().map_or(0, |scalar| scalar as u32) << 8 | u32::from(base.components()),
    };
    let precision = qualifiers.precision.map_or(0, |precision| precision as u32);
    let detail =
        if likeness == 0 { 0 } else { u32::from(qualifiers.flags.is_empty()) << 24 | precision << 16 | likeness };
    let storage = match qualifiers.storage {
        Storage::In => 0,
        Storage::Out | Storage::InOut => 1,
        Storage::Uniform | Storage::Buffer => 2,
        Storage::Shared => 3,
        Storage::Const => 4,
        Storage::Plain => 5,
    };
    stands_alone.then_some((storage, detail))
}

/// Functions and prototypes without the prototypes that an order of the definitions makes needless.
fn callees_first(shader: &Shader, items: Vec<Item>) -> Vec<Item> {
    let is_needless = |item: &Item| matches!(*item, Item::Prototype(id) if shader.functions[id].body.is_some());
    if !items.iter().any(is_needless) {
        return items;
    }
    let (mut ordered, mut pending) = (Vec::new(), Vec::new());
    for item in items.iter().rev().filter(|item| !is_needless(item)) {
        match *item {
            Item::Function(id) => pending.push(Visit::Enter(id)),
            external => ordered.push(external),
        }
    }
    // A chain of calls can be longer than the stack is deep.
    let mut is_entered = vec![false; shader.functions.count()];
    while let Some(visit) = pending.pop() {
        match visit {
            Visit::Enter(id) if !std::mem::replace(&mut is_entered[id.index()], true) => {
                let Some(body) = shader.functions[id].body else { continue };
                pending.push(Visit::Leave(id));
                shader.walk_body_exprs(body, &mut |expr| {
                    if let ExprKind::Call(callee, _) = shader.exprs[expr].kind {
                        pending.push(Visit::Enter(callee));
                    }
                });
            }
            Visit::Enter(_) => {}
            Visit::Leave(id) => ordered.push(Item::Function(id)),
        }
    }
    ordered
}

enum Visit {
    Enter(FunctionId),
    Leave(FunctionId),
}
