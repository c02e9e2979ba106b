//! Operators, constructors and built-in functions take the forms that WGSL has. What it lacks becomes a polyfill.
//!
//! ```glsl
//! vec4(n, 1) + max(v, 0.0) + vec4(bits << 2) + mod(v, 2.0)  // `n` is an `ivec3`
//! // becomes
//! vec4(vec3(n), float(1)) + max(v, vec4(0.0)) + vec4(bits << uvec4(2)) + mod_(v, 2.0)
//! ```

use super::equality::Equality;
use super::overrides;
use crate::ir::*;
use crate::language::builtins::{Builtin, Lookup, Math, Operation};
use crate::lower::builtin_functions::replace_call;
use crate::lower::pass::Pass;
use crate::lower::polyfill::{Polyfills, wgsl};
use crate::lower::side_effects;

/// It needs each assignment to be a statement, as `side_effects` leaves them.
pub fn lower(pass: &mut Pass) {
    let mut lowering = Lowering::default();
    let shader = &*pass.shader;
    let constants =
        shader.globals().map(|id| &shader.variables[id]).filter(|global| global.constancy == Constancy::Pipeline);
    let mut roots = Vec::from_iter(
        constants.filter_map(|constant| constant.initializer).chain(overrides::symbolic_lengths(shader)),
    );
    let mut functions = shader.defined_functions();
    // The polyfills are GLSL too, and may need others.
    while !functions.is_empty() {
        let known = pass.shader.functions.count();
        roots.extend(functions.into_iter().flat_map(|function| pass.shader.roots_of(function)));
        roots.drain(..).for_each(|root| pass.rewrite_tree(root, &mut |pass, expr| lowering.expr(pass, expr)));
        functions = pass.shader.functions.ids().skip(known).collect();
        if !functions.is_empty() {
            side_effects::lower_functions(pass, &functions);
        }
    }
}

#[derive(Default)]
struct Lowering {
    polyfills: Polyfills,
    equality: Equality,
}

impl Lowering {
    fn expr(&mut self, pass: &mut Pass, expr: ExprId) {
        let Expr { kind, ty, span, .. } = pass.shader.exprs[expr];
        let new = match kind {
            ExprKind::Unary(op, operand) => unary(&mut pass.shader.at(span), op, operand, ty),
            ExprKind::Binary(op, left, right) => self.binary(pass, expr, op, [left, right]),
            ExprKind::Assign(Some(op), target, value) => self.compound_assignment(pass, op, target, value),
            ExprKind::Construct(_) if ty.scalar().is_some() => self.constructor(pass, expr),
            ExprKind::Builtin(builtin, _) => self.builtin(pass, builtin, expr),
            ExprKind::Length(array) => length(pass.shader, array),
            _ => None,
        };
        if let Some(new) = new {
            pass.shader.replace_expr(expr, new);
        }
    }

    fn binary(&mut self, pass: &mut Pass, expr: ExprId, op: BinaryOp, operands: [ExprId; 2]) -> Option<ExprId> {
        let (Expr { ty, span, .. }, types) = (pass.shader.exprs[expr], operands.map(|id| pass.shader.exprs[id].ty));
        let wanted = match op {
            BinaryOp::NotEqual if !matches!(types[0], Type::Scalar(_) | Type::Vector(..)) => {
                let is_equal = self.binary(pass, expr, BinaryOp::Equal, operands)?;
                return Some(pass.shader.at(span).expr(ExprKind::Unary(UnaryOp::Not, is_equal), Type::BOOL));
            }
            BinaryOp::Equal if types[0].scalar().is_none() => return Some(self.equality.call(pass, operands)),
            BinaryOp::ShiftLeft | BinaryOp::ShiftRight => [ty, ty.with_scalar(Scalar::Uint)],
            BinaryOp::BitAnd | BinaryOp::BitXor | BinaryOp::BitOr => [ty, ty],
            _ => {
                let (name, body) = wgsl::matrix_operator(op, types)?;
                return self.polyfills.define(pass, name, || Some(body), expr, &operands);
            }
        };
        if types != wanted {
            (0..2).for_each(|index| convert_in_place(pass.shader, operands[index], wanted[index]));
        }
        None
    }

    /// `a op= b` stays unless `a op b` is a polyfill.
    fn compound_assignment(&mut self, pass: &mut Pass, op: BinaryOp, target: ExprId, value: ExprId) -> Option<ExprId> {
        let old =
            if let Type::Matrix(..) = pass.shader.exprs[target].ty { pass.shader.copy_expr(target) } else { target };
        let result = self.binary(pass, target, op, [old, value])?;
        Some(pass.shader.add_like(target, ExprKind::Assign(None, target, result)))
    }

    /// WGSL converts a value of one shape, repeats a scalar, or joins parts that have the right type and number.
    fn constructor(&mut self, pass: &mut Pass, expr: ExprId) -> Option<ExprId> {
        let (Expr { ty, .. }, arguments) = (pass.shader.exprs[expr], pass.shader.operands_of(expr));
        let types = Vec::from_iter(arguments.iter().map(|&argument| pass.shader.exprs[argument].ty));
        let (scalar, (columns, rows)) = (ty.scalar()?, ty.shape());
        let is_direct = match ty {
            _ if types.iter().any(|given| given.scalar().is_none()) => return None,
            _ if types == [ty] => return Some(arguments[0]),
            Type::Matrix(..) if types.len() == 1 && types[0].shape() == ty.shape() => return None,
            Type::Matrix(..) => {
                types.len() == usize::from(ty.components()) && types.iter().all(|given| given.components() == 1)
                    || types.len() == usize::from(columns) && types.iter().all(|given| given.shape() == (1, rows))
            }
            _ => types.iter().all(|given| given.shape().0 == 1),
        };
        if !is_direct {
            let body = || Some(wgsl::constructor(ty, &types));
            return if pass.fold(expr) {
                None
            } else {
                self.polyfills.define(pass, "construct", body, expr, &arguments)
            };
        }
        let mut wanted = ty.components();
        for (&argument, given) in arguments.iter().zip(&types) {
            let size = given.components().min(wanted);
            if size < given.components() {
                let whole = pass.shader.exprs.add(pass.shader.exprs[argument]);
                let first = pass.shader.swizzle(whole, &[0, 1, 2][..size.into()]);
                pass.shader.replace_expr(argument, first);
            }
            if size < ty.components() {
                convert_in_place(pass.shader, argument, Type::vector(scalar, size));
            }
            wanted -= size;
        }
        (pass.shader.exprs[arguments[0]].ty == ty).then_some(arguments[0])
    }

    fn builtin(&mut self, pass: &mut Pass, builtin: Builtin, call: ExprId) -> Option<ExprId> {
        let (ty, arguments) = (pass.shader.exprs[call].ty, pass.shader.operands_of(call));
        let types = Vec::from_iter(arguments.iter().map(|&argument| pass.shader.exprs[argument].ty));
        if let Some(body) = wgsl::function(builtin.operation(), &types, ty) {
            return if pass.fold(call) { None } else { self.polyfills.builtin(pass, builtin, call, || Some(body)) };
        }
        match builtin.operation() {
            Operation::Math(Math::Min | Math::Max | Math::Clamp | Math::Step | Math::Smoothstep) => {
                arguments.into_iter().for_each(|argument| convert_in_place(pass.shader, argument, ty));
            }
            // WGSL's gives one number where the oldest lookups give four, as `vec4(r, r, r, 1)`.
            Operation::Lookup(lookup) if let Type::Image(Image { shadow: true, .. }) = types[0] => {
                let modern = Builtin::with_operation(builtin.operation()).next()?;
                if ty != Type::FLOAT && !lookup.intersects(Lookup::GATHER | Lookup::SPARSE) {
                    let arguments = pass.shader.operands.add(&arguments);
                    replace_call(pass.shader, call, ExprKind::Builtin(modern, arguments), Type::FLOAT);
                }
            }
            _ => {}
        }
        None
    }
}

/// WGSL has no unary `+`, and negates neither an unsigned number nor a matrix.
fn unary(at: &mut Builder, op: UnaryOp, operand: ExprId, ty: Type) -> Option<ExprId> {
    let scalar = ty.scalar()?;
    let kind = match (op, ty) {
        (UnaryOp::Plus, _) => return Some(operand),
        (UnaryOp::Negate, Type::Matrix(..)) => ExprKind::Binary(BinaryOp::Multiply, operand, at.number(scalar, -1)),
        (UnaryOp::Negate, _) if scalar.is_integer() && !scalar.is_signed() => {
            ExprKind::Binary(BinaryOp::Subtract, at.number(scalar, 0), operand)
        }
        _ => return None,
    };
    Some(at.expr(kind, ty))
}

/// The length of an array, a vector or a matrix, unless that of the bound buffer decides it.
fn length(shader: &mut Shader, operand: ExprId) -> Option<ExprId> {
    let Expr { ty, span, .. } = shader.exprs[operand];
    match shader.array(ty).map(|array| array.length) {
        Some(Length::Runtime | Length::Implicit) => None,
        Some(Length::Symbolic(length, _)) => {
            let length = shader.copy_expr(length);
            Some(shader.at(span).convert(length, Type::INT))
        }
        _ => {
            let count = shader.part_count(ty);
            Some(shader.at(span).int(count))
        }
    }
}

/// Converts `expr` to the component type of `ty`, and then repeats it if it is a scalar and `ty` is not.
fn convert_in_place(shader: &mut Shader, expr: ExprId, ty: Type) {
    let node = shader.exprs[expr];
    if let Some(scalar) = ty.scalar().filter(|_| node.ty != ty) {
        let (value, mut at) = (shader.exprs.add(node), shader.at(node.span));
        let value = at.convert(value, node.ty.with_scalar(scalar));
        let value = at.convert(value, ty);
        shader.replace_expr(expr, value);
    }
}
