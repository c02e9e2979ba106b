//! How an operation takes its precision from its operands (GLSL ES 3.20, section 4.7.3).

use super::*;
use crate::language::builtins::ResultPrecision;

impl Shader {
    /// The precision that the language gives `expr`, from its declaration or from what its operands have now.
    ///
    /// A constant answers with the precision of what it was folded from.
    pub fn derived_precision(&self, expr: ExprId) -> Option<Precision> {
        let Expr { kind, ty, precision, .. } = self.exprs[expr];
        if !self.base_type(ty).has_precision() {
            return None;
        }
        let operands = kind.operands();
        let of_operand = |index| self.exprs[operands.get(index, self)].precision;
        let highest = || (0..operands.count()).filter_map(of_operand).max();
        match kind {
            ExprKind::Constant(_) | ExprKind::Length(_) | ExprKind::CallSubroutine(_) => precision,
            ExprKind::Variable(id) => self.variables[id].qualifiers.precision,
            ExprKind::Call(id, _) => self.functions[id].qualifiers.precision,
            ExprKind::Member(base, index) => match self.exprs[base].ty {
                Type::Struct(id) | Type::Reference(id) => self.structs[id].members[index as usize].qualifiers.precision,
                _ => None,
            },
            ExprKind::Index(..)
            | ExprKind::Assign(..)
            | ExprKind::Binary(BinaryOp::ShiftLeft | BinaryOp::ShiftRight, ..) => of_operand(0),
            ExprKind::Sequence(..) => of_operand(1),
            ExprKind::Construct(_) if ty.is_opaque() => of_operand(0),
            ExprKind::Builtin(builtin, arguments) => {
                match builtin
                    .signature(&self.language, &self.argument_types(arguments))
                    .map(|signature| signature.precision)
                {
                    Some(ResultPrecision::Arguments) => highest(),
                    Some(ResultPrecision::Fixed(stated)) => self.language.builtin_precision(stated),
                    // An extension that is not on yet has only lookups to add.
                    Some(ResultPrecision::FirstArgument) | None => of_operand(0),
                }
            }
            _ => highest(),
        }
    }

    /// Whether `value` does arithmetic at no precision of its own, as `float(flag) * 1e6` does. That takes the precision of
    /// whatever it is stored in.
    pub fn takes_precision_of_consumer(&self, value: &Expr) -> bool {
        if value.precision.is_some() || !value.ty.has_precision() {
            return false;
        }
        let operands = value.kind.operands();
        let operands = (0..operands.count()).map(|index| operands.get(index, self));
        match value.kind {
            ExprKind::Binary(..) | ExprKind::Builtin(..) => {
                !operands.into_iter().all(|operand| self.is_constant_expression(operand))
            }
            _ => operands.into_iter().any(|operand| self.takes_precision_of_consumer(&self.exprs[operand])),
        }
    }
}
