//! Which expressions are constant expressions, and which operands have to be.

use super::*;
use crate::language::builtins::Rule;
use crate::language::{Extension, feature};

impl Shader {
    /// When the value of `expr` is settled, as the tree now stands.
    pub fn constancy(&self, expr: ExprId) -> Constancy {
        let (kind, mut latest) = (self.exprs[expr].kind, self.own_constancy(expr));
        // `.length()` does not evaluate its operand.
        if latest == Constancy::Runtime || matches!(kind, ExprKind::Length(_)) {
            return latest;
        }
        let operands = kind.operands();
        for index in 0..operands.count() {
            latest = latest.max(self.constancy(operands.get(index, self)));
            if latest == Constancy::Runtime {
                break;
            }
        }
        latest
    }

    /// When the value of `expr` would be settled if all its operands were literals.
    pub fn own_constancy(&self, expr: ExprId) -> Constancy {
        match self.exprs[expr].kind {
            ExprKind::Variable(id) => self.variables[id].constancy,
            ExprKind::Length(operand) => self.length_constancy(self.exprs[operand].ty),
            ExprKind::Builtin(builtin, _) if !builtin.is_constant_foldable() => Constancy::Runtime,
            _ if matches!(self.exprs[expr].ty, Type::Generic(..) | Type::AccelerationStructure) => Constancy::Runtime,
            ExprKind::Unary(op, _) if op.writes() => Constancy::Runtime,
            ExprKind::Member(base, _) if matches!(self.exprs[base].ty, Type::Reference(_)) => Constancy::Runtime,
            ExprKind::Assign(..) | ExprKind::Call(..) | ExprKind::CallSubroutine(_) | ExprKind::Function(_) => {
                Constancy::Runtime
            }
            _ => Constancy::Fixed,
        }
    }

    /// Whether `expr` is a constant expression, whoever settles it.
    pub fn is_constant_expression(&self, expr: ExprId) -> bool {
        self.constancy(expr) != Constancy::Runtime
    }

    /// When the length of an array, vector or matrix of type `ty` is settled.
    pub fn length_constancy(&self, ty: Type) -> Constancy {
        // How many components of a cooperative matrix an invocation has is the driver's choice.
        let of_matrix = self.matrix_shape(ty).map(|_| Length::Runtime);
        match self.array(ty).map(|array| array.length).or(self.long_length(ty)).or(of_matrix) {
            Some(Length::Symbolic(length, _)) => self.constancy(length),
            Some(Length::Implicit | Length::Runtime) => Constancy::Runtime,
            Some(Length::Fixed(_)) | None => Constancy::Fixed,
        }
    }

    /// Whether operand `index` of `kind` is an argument that a built-in function takes only as a constant expression.
    pub fn is_constant_argument(&self, kind: &ExprKind, index: usize) -> bool {
        let (builtin, arguments) = match *kind {
            ExprKind::Builtin(builtin, arguments) => (builtin, arguments),
            ExprKind::Call(function, _) => {
                let parameter = &self.variables[self.functions[function].parameters[index]];
                return parameter.qualifiers.flags.intersects(Flags::LITERAL);
            }
            _ => return false,
        };
        // No such argument is a float, and no function of plain numbers has one.
        let argument = self.operands.get(arguments, index);
        if builtin.is_constant_foldable()
            || self.base_type(self.exprs[argument].ty).scalar().is_none_or(Scalar::is_float)
        {
            return false;
        } else if builtin.is_irregular() {
            return self.is_constant_expression(argument);
        }
        let Some(signature) = builtin.signature(&self.language, &self.argument_types(arguments)) else { return false };
        match signature.parameters()[index].rule {
            Rule::Constant | Rule::GatherOffsets | Rule::Component | Rule::Location(_) => true,
            Rule::TexelOffset => !self.language.has(Extension::EXT_texture_offset_non_const),
            // One that was not constant in the source is a target's lack.
            Rule::GatherOffset => {
                !self.language.allows(&feature::DYNAMIC_GATHER_OFFSET.gate)
                    && self.is_constant_expression(self.operands.get(arguments, index))
            }
            _ => false,
        }
    }
}
