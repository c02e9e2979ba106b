//! Making the types of two stages alike.

use super::*;

/// Whether two types of two stages differ only in their names.
pub fn same_shape(first: &Shader, a: Type, second: &Shader, b: Type) -> bool {
    match (a, b) {
        (Type::Array(a), Type::Array(b)) => {
            let (a, b) = (first.arrays[a], second.arrays[b]);
            a.length.known() == b.length.known() && same_shape(first, a.element, second, b.element)
        }
        (Type::Struct(a), Type::Struct(b)) => {
            let (a, b) = (&first.structs[a], &second.structs[b]);
            let alike = |(a, b): (&Member, &Member)| same_shape(first, a.ty, second, b.ty);
            a.kind == b.kind && a.members.len() == b.members.len() && a.members.iter().zip(&b.members).all(alike)
        }
        // Both are addresses, and their blocks may refer to themselves.
        (Type::Reference(_), Type::Reference(_)) => true,
        (Type::Generic(family, scalar, _), Type::Generic(other_family, other_scalar, _)) => {
            let numbers = |shader: &Shader, ty| Vec::from_iter(shader.parameters_of(ty).iter().map(|it| it.known()));
            (family, scalar, numbers(first, a)) == (other_family, other_scalar, numbers(second, b))
        }
        // What a shader spells out in SPIR-V is not checked.
        (Type::Spirv(_), Type::Spirv(_)) => true,
        _ => a == b,
    }
}

/// Gives the structs within `b` the names of those within `a`, which has the same shape.
pub fn adopt_names(first: &Shader, a: Type, second: &mut Shader, b: Type) {
    let (Type::Struct(a), Type::Struct(b)) = (first.base_type(a), second.base_type(b)) else { return };
    second.structs[b].name = first.structs[a].name;
    for (index, member) in first.structs[a].members.iter().enumerate() {
        second.structs[b].members[index].name = member.name;
        adopt_names(first, member.ty, second, second.structs[b].members[index].ty);
    }
}

/// Brings the uses of a block's members up to date, after each has moved to its place in `positions`.
pub fn move_members(shader: &mut Shader, block: StructId, positions: &[u32]) {
    if (0..).zip(positions).all(|(old, &new)| old == new) {
        return;
    }
    for id in shader.exprs.ids() {
        if let ExprKind::Member(base, index) = shader.exprs[id].kind
            && shader.exprs[base].ty == Type::Struct(block)
        {
            shader.exprs[id].kind = ExprKind::Member(base, positions[index as usize]);
        }
    }
}
