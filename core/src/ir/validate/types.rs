//! Whether the type of an expression follows from those of its operands.

use crate::ir::*;
use crate::language::Api;
use crate::language::builtins::Operation;

/// Whether two types are one. Array lengths that are written differently may have one value.
pub fn is_same(shader: &Shader, a: Type, b: Type) -> bool {
    match (shader.array(a), shader.array(b)) {
        (Some(a), Some(b)) => a.length.known() == b.length.known() && is_same(shader, a.element, b.element),
        _ => a == b,
    }
}

pub fn fits(shader: &Shader, node: &Expr) -> bool {
    let (ty, operands) = (node.ty, node.kind.operands());
    let types = Vec::from_iter((0..operands.count()).map(|index| shader.exprs[operands.get(index, shader)].ty));
    let is = |other| is_same(shader, ty, other);
    match (node.kind, &types[..]) {
        (ExprKind::Constant(numbers), _) => {
            let is_of_type =
                |&number: &Number| ty.scalar().is_none_or(|scalar| crate::ir::eval::convert(number, scalar) == number);
            let numbers = &shader.numbers[numbers];
            matches!(ty, Type::YuvStandard | Type::Reference(_))
                || numbers.len() == shader.component_count(ty) && numbers.iter().all(is_of_type)
        }
        (ExprKind::String(_), _) => matches!(ty, Type::String | Type::YuvStandard),
        (ExprKind::NullInitializer, _) => true,
        (ExprKind::Function(id), _) => ty == Type::Subroutine(id),
        (ExprKind::Variable(id), _) => is(shader.variables[id].ty),
        (ExprKind::Unary(op, operand), &[own]) => {
            is(own) && (op == UnaryOp::Not) == (ty == Type::BOOL) && (!op.writes() || is_place(shader, operand))
        }
        (ExprKind::Binary(op, ..), &[a, b]) => binary_result(shader, op, a, b) == Some(ty),
        (ExprKind::Assign(op, target, _), &[a, b]) => {
            let stored = op.map_or(Some(b), |op| binary_result(shader, op, a, b));
            is(a) && stored.is_some_and(is) && is_place(shader, target)
        }
        (ExprKind::Select(..), &[condition, a, b]) => condition == Type::BOOL && is(a) && is(b),
        (ExprKind::Sequence(..), &[_, last]) => is(last),
        (ExprKind::Index(..), &[base, Type::Scalar(index)]) => {
            index.is_integer() && !matches!(base, Type::Struct(_)) && shader.part_type(base, 0).is_some_and(is)
        }
        (ExprKind::Member(_, index), &[Type::Struct(id) | Type::Reference(id)]) => {
            shader.part_type(Type::Struct(id), index).is_some_and(is)
        }
        (ExprKind::Swizzle(_, swizzle), &[base @ (Type::Scalar(scalar) | Type::Vector(scalar, _))]) => {
            let lanes = swizzle.lanes();
            lanes.iter().all(|&lane| lane < base.components()) && ty == Type::vector(scalar, lanes.len() as u8)
        }
        (ExprKind::Length(_), [Type::Array(_) | Type::Vector(..) | Type::Matrix(..) | Type::Generic(..)]) => {
            matches!(ty, Type::Scalar(Scalar::Int | Scalar::Int64))
        }
        (ExprKind::Convert(_), &[from]) => from != ty && from.shape() == ty.shape(),
        (ExprKind::Construct(_), _) => constructs(shader, ty, &types),
        (ExprKind::Call(function, list), _) => calls(shader, function, &shader.operands[list], ty),
        (ExprKind::CallSubroutine(list), &[Type::Subroutine(function), ..]) => {
            calls(shader, function, &shader.operands[list][1..], ty)
        }
        (kind, &[own]) if kind.operation() == Some(Operation::Nonuniform) => is(own),
        (ExprKind::Builtin(..), [Type::String, ..]) => ty == Type::Void,
        // These have no signatures, and no pass changes the types of their arguments.
        (ExprKind::Builtin(builtin, _), _) if builtin.is_irregular() || types.iter().any(is_generic) => true,
        // A call that a GLSL target lacks stays until the output is checked. Vulkan's GLSL is never such a target.
        (ExprKind::Builtin(builtin, _), _) => match builtin.signature(&shader.language, &types) {
            Some(signature) if shader.language.api == Api::Vulkan => signature.result == ty,
            Some(signature) => signature.result.scalar() == ty.scalar(),
            None => shader.language.api != Api::Vulkan,
        },
        _ => false,
    }
}

fn is_generic(ty: &Type) -> bool {
    matches!(ty, Type::Generic(..))
}

fn is_place(shader: &Shader, expr: ExprId) -> bool {
    match shader.exprs[expr].kind {
        ExprKind::Variable(id) => shader.variables[id].qualifiers.storage != Storage::Const,
        ExprKind::Member(base, _) if matches!(shader.exprs[base].ty, Type::Reference(_)) => true,
        ExprKind::Swizzle(base, swizzle) => !swizzle.repeats() && is_place(shader, base),
        ExprKind::Member(base, _) | ExprKind::Index(base, _) => is_place(shader, base),
        ExprKind::Builtin(builtin, list) if builtin.operation() == Operation::Nonuniform => {
            is_place(shader, shader.operands.get(list, 0))
        }
        _ => false,
    }
}

fn binary_result(shader: &Shader, op: BinaryOp, a: Type, b: Type) -> Option<Type> {
    use {BinaryOp::*, Type::*};
    match (op, a, b) {
        (Equal | NotEqual, ..) => is_same(shader, a, b).then_some(Type::BOOL),
        (Less | Greater | LessEqual | GreaterEqual, Scalar(_), _) => (a == b).then_some(Type::BOOL),
        (And | Or | Xor, Type::BOOL, Type::BOOL) => Some(Type::BOOL),
        (Less | Greater | LessEqual | GreaterEqual | And | Or | Xor, ..) => None,
        (Subtract, Reference(_), Reference(_)) => Some(Scalar(crate::ir::Scalar::Int64)),
        (Add | Subtract, Reference(_), Scalar(_)) => Some(a),
        (Add, Scalar(_), Reference(_)) => Some(b),
        (ShiftLeft | ShiftRight, ..) => (b.components() == 1 || a.shape() == b.shape()).then_some(a),
        _ if a.component()? != b.component()? => None,
        (Multiply, Matrix(scalar, inner, rows), Matrix(_, columns, other)) => {
            (inner == other).then_some(Matrix(scalar, columns, rows))
        }
        (Multiply, Matrix(scalar, inner, size), Vector(_, other))
        | (Multiply, Vector(_, other), Matrix(scalar, size, inner)) => (inner == other).then_some(Vector(scalar, size)),
        (_, _, Scalar(_)) => Some(a),
        (_, Scalar(_), _) => Some(b),
        _ => (a == b).then_some(a),
    }
}

fn constructs(shader: &Shader, ty: Type, arguments: &[Type]) -> bool {
    match (ty, arguments) {
        (_, []) => false,
        (Type::Array(_) | Type::Struct(_), _) => {
            let is_part =
                |(index, &given)| shader.part_type(ty, index).is_some_and(|part| is_same(shader, part, given));
            shader.part_count(ty) as usize == arguments.len() && (0..).zip(arguments).all(is_part)
        }
        (Type::Generic(..) | Type::AccelerationStructure, _) => true,
        _ if arguments.iter().any(is_generic) => ty.scalar().is_some(),
        (Type::Image(_), [_] | [Type::Image(_), Type::Sampler | Type::ShadowSampler]) => true,
        (Type::Reference(_) | Type::YuvStandard, [_]) | (_, [Type::Reference(_) | Type::Image(_)]) => true,
        (Type::Matrix(..), [Type::Matrix(..)]) | (_, [Type::Scalar(_)]) => ty.scalar().is_some(),
        (_, [earlier @ .., last]) => {
            let filled: u32 = earlier.iter().map(|ty| u32::from(ty.components())).sum();
            let needed = u32::from(ty.components());
            arguments.iter().all(|ty| ty.scalar().is_some())
                && filled < needed
                && filled + u32::from(last.components()) >= needed
        }
    }
}

fn calls(shader: &Shader, function: FunctionId, arguments: &[ExprId], result: Type) -> bool {
    let function = &shader.functions[function];
    let passes = |(&parameter, &argument): (&VariableId, &ExprId)| {
        let (parameter, given) = (&shader.variables[parameter], shader.exprs[argument].ty);
        match parameter.qualifiers.storage {
            Storage::In => is_same(shader, parameter.ty, given),
            _ => is_place(shader, argument) && parameter.ty.shape() == given.shape(),
        }
    };
    is_same(shader, function.result, result)
        && function.parameters.len() == arguments.len()
        && function.parameters.iter().zip(arguments).all(passes)
}
