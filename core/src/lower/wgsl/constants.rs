//! WGSL evaluates constant expressions itself, and refuses one that overflows or has no defined value, even in code
//! that never runs. So constants are folded here, and what WGSL could object to is hidden from it behind a call.
//!
//! ```glsl
//! min(d, 1.0 / 0.0) + float(i / 0 + i % COUNT)  // `COUNT` is a specialization constant, which may be 0
//! // becomes
//! min(d, uintBitsToFloat(at_run_time(0x7f800000u))) + float(i / at_run_time(0) + i % at_run_time(COUNT))
//! ```

use std::collections::HashMap;

use super::overrides;
use crate::ir::eval::{Mode, evaluate};
use crate::ir::*;
use crate::language::builtins::{Builtin, Lookup, Math, Operation};
use crate::lower::pass::Pass;

pub fn lower(pass: &mut Pass) {
    let mut folder = Folder::default();
    let overrides = overrides::declare(pass);
    for id in pass.globals() {
        let Variable { initializer, constancy, name, span, ty, .. } = pass.shader.variables[id];
        let Some(value) = initializer.filter(|_| constancy > Constancy::Device) else { continue };
        folder.is_strict = overrides.contains(&id);
        let stays_constant = folder.expr(pass, value) < Constancy::Runtime;
        // An `override` is a scalar, and calls nothing.
        if constancy == Constancy::Pipeline && !(stays_constant && matches!(ty, Type::Scalar(_))) {
            if pass.shader.variables[id].qualifiers.layout.has(LayoutKey::ConstantId) {
                pass.context.refuse_for_wgpu(span, "specialization constants whose default is not a finite number");
            }
            let name = pass.context.text(name).to_owned();
            folder.getters.insert(id, pass.add_function(&name, &[], Body::new(), Some(value), span));
            pass.shader.items.retain(|item| *item != Item::Variable(id));
        }
    }
    folder.is_strict = false;
    for function in pass.shader.defined_functions() {
        for root in pass.shader.roots_of(function) {
            folder.expr(pass, root);
        }
    }
}

#[derive(Default)]
struct Folder {
    /// The function `at_run_time` of each type.
    barriers: HashMap<Type, FunctionId>,
    /// The functions that stand for the constants which WGSL cannot declare.
    getters: HashMap<VariableId, FunctionId>,
    /// Whether the expression must stay one that WGSL evaluates, because it sizes an array.
    is_strict: bool,
}

impl Folder {
    /// Returns when WGSL evaluates what is left of `expr`. If that is at once, it is a literal or a name.
    fn expr(&mut self, pass: &mut Pass, expr: ExprId) -> Constancy {
        let Expr { kind, ty, .. } = pass.shader.exprs[expr];
        match kind {
            ExprKind::Variable(id) => return self.variable(pass, expr, id),
            ExprKind::Constant(_) => return self.constant(pass, expr),
            _ => {}
        }
        // The operands are left for later, so that an infinity among them does not keep a finite result from folding.
        if pass.shader.constancy(expr) <= Constancy::Device
            && let Some(value) = evaluate(pass.shader, expr, Mode::Defaults)
        {
            pass.shader.exprs[expr].kind = ExprKind::Constant(pass.shader.numbers.add(&value));
            return self.constant(pass, expr);
        }
        let operands = kind.operands();
        let (mut constancies, mut latest) = ([Constancy::Runtime; 4], pass.shader.own_constancy(expr));
        for index in 0..operands.count() {
            let constancy = self.expr(pass, operands.get(index, pass.shader));
            (constancies[index.min(3)], latest) = (constancy, latest.max(constancy));
        }
        if self.is_strict || constancies.iter().all(|&constancy| constancy == Constancy::Runtime) {
            return latest;
        }
        let Some(index) = risky_operand(pass.shader, kind, ty, constancies, latest) else { return latest };
        self.hide(pass, operands.get(index, pass.shader));
        Constancy::Runtime
    }

    fn variable(&mut self, pass: &mut Pass, expr: ExprId, id: VariableId) -> Constancy {
        let Variable { constancy, origin, .. } = pass.shader.variables[id];
        if let Some(&getter) = self.getters.get(&id) {
            pass.shader.exprs[expr].kind = ExprKind::Call(getter, pass.shader.operands.add(&[]));
            return Constancy::Runtime;
        }
        match pass.shader.variables[id].settled_value() {
            Some(value) => {
                if !matches!(origin, Origin::Builtin(_)) && pass.shader.is_finite(value) {
                    return Constancy::Fixed;
                }
                pass.shader.exprs[expr].kind = ExprKind::Constant(value);
                self.constant(pass, expr)
            }
            // A local that depends on a specialization constant is a `let`.
            _ if origin == Origin::Local => Constancy::Runtime,
            _ => constancy,
        }
    }

    /// WGSL has no literal for an infinity or a NaN, so those are made from their bits.
    fn constant(&mut self, pass: &mut Pass, expr: ExprId) -> Constancy {
        let Expr { kind: ExprKind::Constant(numbers), ty, span, .. } = pass.shader.exprs[expr] else {
            return Constancy::Runtime;
        };
        if pass.shader.is_finite(numbers) {
            return Constancy::Fixed;
        }
        let new = if let (Type::Scalar(_), Number::Float(value)) = (ty, pass.shader.numbers.get(numbers, 0)) {
            let bits = pass.shader.at(span).number(Scalar::Uint, (value as f32).to_bits().into());
            self.hide(pass, bits);
            let mut at = pass.shader.at(span);
            let value = at.bit_cast(bits, Scalar::Float);
            at.convert(value, ty)
        } else {
            let (mut parts, mut start) = (Vec::new(), 0);
            for index in 0..pass.shader.part_count(ty) {
                let ty = pass.shader.part_type(ty, index).unwrap_or(ty);
                let count = pass.shader.component_count(ty);
                let part = pass.shader.at(span).expr(ExprKind::Constant(numbers.part(start, count)), ty);
                self.constant(pass, *parts.push_mut(part));
                start += count;
            }
            pass.shader.at(span).construct(ty, &parts)
        };
        pass.shader.replace_expr(expr, new);
        Constancy::Runtime
    }

    /// Replaces `expr` with `at_run_time(expr)`. A call of a function is never a constant expression.
    fn hide(&mut self, pass: &mut Pass, expr: ExprId) {
        let node = pass.shader.exprs[expr];
        let function = *self.barriers.entry(node.ty).or_insert_with(|| {
            let parameter = pass.add_parameter("value", node.ty, node.span);
            let value = pass.shader.at(node.span).variable(parameter);
            pass.add_function("at_run_time", &[parameter], Body::new(), Some(value), node.span)
        });
        let value = pass.shader.exprs.add(node);
        let call = pass.shader.at(node.span).call(function, &[value]);
        pass.shader.replace_expr(expr, call);
    }
}

/// The operand for whose value WGSL refuses this operation, or may when a pipeline sets a specialization constant.
fn risky_operand(
    shader: &Shader,
    kind: ExprKind,
    ty: Type,
    constancies: [Constancy; 4],
    latest: Constancy,
) -> Option<usize> {
    let operands = kind.operands();
    let values = |index: usize| {
        let numbers = evaluate(shader, operands.get(index, shader), Mode::Defaults).unwrap_or_default();
        numbers
            .into_iter()
            .map(|number| if let Number::Float(value) = number { value } else { number.integer().unwrap_or(0) as f64 })
    };
    let may_fail = |index: usize, fails: &dyn Fn(f64) -> bool| match constancies[index] {
        Constancy::Runtime => None,
        Constancy::Pipeline => Some(index),
        _ => values(index).any(fails).then_some(index),
    };
    let pair_may_fail =
        |first: usize, fails: &dyn Fn(f64, f64) -> bool| match constancies[first].max(constancies[first + 1]) {
            Constancy::Runtime => None,
            Constancy::Pipeline => Some(first),
            _ => values(first).zip(values(first + 1)).any(|(a, b)| fails(a, b)).then_some(first),
        };
    let (scalar, is_constant) = (ty.scalar().unwrap_or(Scalar::Bool), latest < Constancy::Runtime);
    let bits = f64::from(scalar.bits());
    match kind {
        ExprKind::Index(base, _) => {
            let length =
                shader.array(shader.exprs[base].ty).map_or(Some(shader.part_count(shader.exprs[base].ty)), |array| {
                    if let Length::Fixed(count) = array.length { Some(count) } else { None }
                });
            let is_sized_later =
                matches!(shader.array(shader.exprs[base].ty), Some(Array { length: Length::Symbolic(..), .. }));
            may_fail(1, &|index| index < 0.0 || is_sized_later || length.is_some_and(|length| index >= length.into()))
        }
        ExprKind::Binary(BinaryOp::ShiftLeft, ..) if is_constant => may_fail(1, &|_| true),
        ExprKind::Binary(..) | ExprKind::Convert(_) | ExprKind::Construct(_) if is_constant && scalar.is_float() => {
            Some(0)
        }
        ExprKind::Binary(op, ..) | ExprKind::Assign(Some(op), ..) => match op {
            BinaryOp::Divide | BinaryOp::Remainder if scalar.is_integer() => may_fail(1, &|divisor| divisor == 0.0),
            BinaryOp::ShiftLeft | BinaryOp::ShiftRight => may_fail(1, &|count| count >= bits),
            _ => None,
        },
        // The writer divides the coordinates by their last component.
        ExprKind::Builtin(builtin, _) if builtin.lookup().is_some_and(|lookup| lookup.contains(Lookup::PROJ)) => {
            may_fail(1, &|_| true)
        }
        ExprKind::Builtin(builtin, _) => match math_of(builtin) {
            Some(Math::Min | Math::Max) => None,
            _ if is_constant => Some(0),
            Some(Math::Clamp) => pair_may_fail(1, &|low, high| low > high),
            Some(Math::Smoothstep) => pair_may_fail(0, &|low, high| low >= high),
            Some(Math::BitfieldExtract) => {
                pair_may_fail(1, &|offset, count| offset.min(count) < 0.0 || offset + count > bits)
            }
            Some(Math::BitfieldInsert) => {
                pair_may_fail(2, &|offset, count| offset.min(count) < 0.0 || offset + count > bits)
            }
            Some(Math::Ldexp) => {
                may_fail(1, &|exponent| exponent > if scalar == Scalar::Float16 { 16.0 } else { 128.0 })
            }
            _ => None,
        },
        _ => None,
    }
}

fn math_of(builtin: Builtin) -> Option<Math> {
    if let Operation::Math(function) = builtin.operation() { Some(function) } else { None }
}
