//! An estimate of how many bytes the minifier will need for a piece of the tree.

use super::Optimizer;
use crate::ir::*;
use crate::source::Name;

impl Optimizer<'_> {
    /// The size of `expr`, without brackets around it.
    pub(super) fn size(&self, expr: ExprId) -> usize {
        let shader = &*self.shader;
        let Expr { kind, ty, .. } = shader.exprs[expr];
        let operands = kind.operands();
        let list = operands.count() + 1;
        let own = match kind {
            ExprKind::Constant(numbers) => constant_size(&shader.numbers[numbers], ty),
            ExprKind::Variable(variable) => self.variable_size(variable),
            ExprKind::Unary(op, _) => op.text().len(),
            ExprKind::Binary(op, a, b) => {
                op.text().len() + self.brackets(a, op.precedence()) + self.brackets(b, op.precedence() + 1)
            }
            ExprKind::Swizzle(base, swizzle) => 1 + swizzle.lanes().len() + self.brackets(base, u8::MAX),
            ExprKind::Member(base, index) => self.member_size(base, index),
            ExprKind::Construct(_) => type_size(ty) + list,
            ExprKind::Builtin(builtin, _) => builtin.name().len() + list,
            ExprKind::Call(..) | ExprKind::CallSubroutine(_) => 1 + list,
            ExprKind::Convert(_) => 0,
            _ => 2,
        };
        (0..operands.count()).fold(own, |size, index| size + self.size(operands.get(index, shader)))
    }

    /// The brackets that `operand` needs where it must bind as tightly as `precedence`.
    pub(super) fn brackets(&self, operand: ExprId, precedence: u8) -> usize {
        match self.shader.exprs[operand].kind {
            ExprKind::Binary(op, ..) if op.precedence() < precedence => 2,
            ExprKind::Select(..) | ExprKind::Assign(..) | ExprKind::Sequence(..) => 2,
            _ => 0,
        }
    }

    fn interface_size(&self, name: Name) -> usize {
        let text = self.names.text(name);
        if self.settings.keeps_interface_names || text.starts_with("gl_") { text.len() } else { 1 }
    }

    fn variable_size(&self, variable: VariableId) -> usize {
        let variable = &self.shader.variables[variable];
        match (variable.origin, variable.qualifiers.storage) {
            (Origin::Local | Origin::Parameter, _)
            | (Origin::Global, Storage::Plain | Storage::Const | Storage::Shared) => 1,
            _ if variable.name == Name::EMPTY => 0,
            (Origin::Global, _) if self.shader.block(variable.ty).is_some() => 1,
            _ => self.interface_size(variable.name),
        }
    }

    fn member_size(&self, base: ExprId, index: u32) -> usize {
        let shader = &*self.shader;
        let root = shader.root_variable(base).map(|root| &shader.variables[root]);
        match (shader.exprs[base].ty, root) {
            (Type::Struct(id), Some(root)) if !matches!(root.origin, Origin::Local | Origin::Parameter) => {
                usize::from(root.name != Name::EMPTY)
                    + self.interface_size(shader.structs[id].members[index as usize].name)
            }
            _ => 2,
        }
    }
}

/// The size of the name of `ty`.
pub fn type_size(ty: Type) -> usize {
    match ty {
        Type::Scalar(scalar) => scalar.spelling().0.len(),
        Type::Vector(scalar, _) => 4 + scalar.spelling().1.len(),
        Type::Matrix(_, columns, rows) => {
            if columns == rows {
                4
            } else {
                6
            }
        }
        Type::Struct(_) => 1,
        _ => 8,
    }
}

/// What `T x=;` adds to the size of a value.
pub fn declaration_size(ty: Type) -> usize {
    type_size(ty) + 4
}

/// The size of a constant of type `ty`.
pub fn constant_size(numbers: &[Number], ty: Type) -> usize {
    let is_whole = |number: &Number| matches!(*number, Number::Float(value) if value == value.trunc());
    let listed = |number: &Number| number_size(*number) + 1 - usize::from(is_whole(number));
    let is_splat = matches!(ty, Type::Vector(..)) && numbers.iter().all(|number| *number == numbers[0]);
    match (ty, numbers) {
        (Type::Scalar(_), &[number]) => number_size(number),
        (_, [first, ..]) if is_splat => type_size(ty) + 1 + listed(first),
        _ => type_size(ty) + 1 + numbers.iter().map(listed).sum::<usize>(),
    }
}

fn number_size(number: Number) -> usize {
    let digits = |value: u64| value.checked_ilog10().unwrap_or(0) as usize + 1;
    match number {
        Number::Bool(value) => 5 - usize::from(value),
        Number::Int(value) => digits(value.unsigned_abs()) + usize::from(value < 0),
        Number::Uint(value) => digits(value) + 1,
        Number::Float(value) if value == value.trunc() && value.abs() < 1e3 => {
            number_size(Number::Int(value as i64)) + 1
        }
        Number::Float(value) => {
            let plain = (value.abs() as f32).to_string().trim_start_matches('0').len();
            plain.min(format!("{:e}", value.abs() as f32).len()) + usize::from(value < 0.0)
        }
    }
}
