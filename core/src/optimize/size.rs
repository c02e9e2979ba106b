//! The cost model for size: an estimate of how many bytes a piece of the tree takes as minified GLSL.

use super::Optimizer;
use crate::ir::*;
use crate::source::Name;

/// A name that the printer is free to shorten.
pub const NAME: usize = "x".len();
/// The comma or closing bracket after an argument.
pub const SEPARATOR: usize = ",".len();
pub const BRACKETS: usize = "()".len();
/// A vector's constructor, without its arguments.
pub const VECTOR_CONSTRUCTOR: usize = "vec3()".len();
/// A statement that stores to a variable, without its value.
pub const STORE: usize = "x=;".len();
/// The precedence at which every operator needs brackets.
pub const TIGHTEST: u8 = u8::MAX;

/// The dot of a member or a swizzle.
const DOT: usize = ".".len();
/// `?:` or `[]`, and near enough for the rest.
const OTHER_OPERATOR: usize = 2;
/// A guess for an array or an opaque type.
const OTHER_TYPE: usize = 8;
/// From here on a whole number may be shorter with an exponent, as `1e3` is.
const FIRST_WITH_EXPONENT: f64 = 1e3;

impl Optimizer<'_> {
    /// The size of `expr`, without brackets around it.
    pub(super) fn size(&self, expr: ExprId) -> usize {
        let shader = &*self.shader;
        let Expr { kind, ty, .. } = shader.exprs[expr];
        let operands = kind.operands();
        let punctuation = "(".len() + operands.count() * SEPARATOR;
        let own = match kind {
            ExprKind::Constant(numbers) => constant_size(&shader.numbers[numbers], ty),
            ExprKind::Variable(variable) => self.variable_size(variable),
            ExprKind::Unary(op, _) => op.text().len(),
            ExprKind::Binary(op, a, b) => {
                op.text().len() + self.brackets(a, op.precedence()) + self.brackets(b, op.precedence() + 1)
            }
            ExprKind::Swizzle(base, swizzle) => swizzle_size(swizzle.lanes().len()) + self.brackets(base, TIGHTEST),
            ExprKind::Member(base, index) => self.member_size(base, index),
            ExprKind::Construct(list) => {
                let is_whole = |&&argument: &&ExprId| match shader.exprs[argument] {
                    Expr { kind: ExprKind::Constant(list), ty: Type::FLOAT, .. } => is_whole(&shader.numbers[list][0]),
                    _ => false,
                };
                type_size(ty) + punctuation - shader.operands[list].iter().filter(is_whole).count()
            }
            ExprKind::Assign(op, ..) => "=".len() + op.map_or(0, |op| op.text().len()),
            ExprKind::Builtin(builtin, _) => builtin.name().len() + punctuation,
            ExprKind::Call(..) | ExprKind::CallSubroutine(_) => NAME + punctuation,
            ExprKind::Convert(_) => 0,
            _ => OTHER_OPERATOR,
        };
        (0..operands.count()).fold(own, |size, index| size + self.size(operands.get(index, shader)))
    }

    /// The size of the brackets that `operand` needs where it must bind as tightly as `precedence`.
    pub(super) fn brackets(&self, operand: ExprId, precedence: u8) -> usize {
        match self.shader.exprs[operand].kind {
            ExprKind::Binary(op, ..) if op.precedence() < precedence => BRACKETS,
            ExprKind::Select(..) | ExprKind::Assign(..) | ExprKind::Sequence(..) => BRACKETS,
            _ => 0,
        }
    }

    fn interface_size(&self, name: Name) -> usize {
        let text = self.names.text(name);
        if self.settings.keeps_interface_names || text.starts_with("gl_") { text.len() } else { NAME }
    }

    fn variable_size(&self, variable: VariableId) -> usize {
        let variable = &self.shader.variables[variable];
        match (variable.origin, variable.qualifiers.storage) {
            (Origin::Local | Origin::Parameter, _)
            | (Origin::Global, Storage::Plain | Storage::Const | Storage::Shared) => NAME,
            _ if variable.name == Name::EMPTY => 0,
            // The instance name of a block is no part of the interface.
            (Origin::Global, _) if self.shader.block(variable.ty).is_some() => NAME,
            _ => self.interface_size(variable.name),
        }
    }

    fn member_size(&self, base: ExprId, index: u32) -> usize {
        let shader = &*self.shader;
        let root = shader.root_variable(base).map(|root| &shader.variables[root]);
        match (shader.exprs[base].ty, root) {
            (Type::Struct(id), Some(root)) if !matches!(root.origin, Origin::Local | Origin::Parameter) => {
                let dot = if root.name == Name::EMPTY { 0 } else { DOT };
                dot + self.interface_size(shader.structs[id].members[index as usize].name)
            }
            _ => DOT + NAME,
        }
    }
}

/// The size of the name of `ty`.
pub fn type_size(ty: Type) -> usize {
    match ty {
        Type::Scalar(scalar) => scalar.spelling().0.len(),
        Type::Vector(scalar, _) => scalar.spelling().1.len() + "vec3".len(),
        Type::Matrix(_, columns, rows) if columns == rows => "mat3".len(),
        Type::Matrix(..) => "mat3x4".len(),
        Type::Struct(_) => NAME,
        _ => OTHER_TYPE,
    }
}

/// The size of a swizzle of so many lanes.
pub fn swizzle_size(lanes: usize) -> usize {
    DOT + lanes
}

/// What `T x=;` adds to the size of a value.
pub fn declaration_size(ty: Type) -> usize {
    type_size(ty) + " ".len() + STORE
}

/// The size of declaring a variable for a value of `value_size` bytes, and of naming it at each of its `uses`.
pub fn size_with_variable(value_size: usize, ty: Type, uses: usize) -> usize {
    declaration_size(ty) + value_size + uses * NAME
}

/// The size of a constant of type `ty`.
pub fn constant_size(numbers: &[Number], ty: Type) -> usize {
    let listed = |number: &Number| number_size(*number) + SEPARATOR - usize::from(is_whole(number));
    let is_splat = matches!(ty, Type::Vector(..)) && numbers.iter().all(|number| *number == numbers[0]);
    match (ty, numbers) {
        (Type::Scalar(_), &[number]) => number_size(number),
        (_, [first, ..]) if is_splat => type_size(ty) + "(".len() + listed(first),
        _ => type_size(ty) + "(".len() + numbers.iter().map(listed).sum::<usize>(),
    }
}

/// Whether `number` loses its point in a constructor, as `1.` does.
fn is_whole(number: &Number) -> bool {
    matches!(*number, Number::Float(value) if value == value.trunc())
}

fn number_size(number: Number) -> usize {
    let digits = |value: u64| value.checked_ilog10().unwrap_or(0) as usize + 1;
    match number {
        Number::Bool(value) => if value { "true" } else { "false" }.len(),
        Number::Int(value) => digits(value.unsigned_abs()) + usize::from(value < 0),
        Number::Uint(value) => digits(value) + "u".len(),
        Number::Float(value) if value == value.trunc() && value.abs() < FIRST_WITH_EXPONENT => {
            number_size(Number::Int(value as i64)) + ".".len()
        }
        Number::Float(value) => {
            let plain = (value.abs() as f32).to_string().trim_start_matches('0').len();
            plain.min(format!("{:e}", value.abs() as f32).len()) + usize::from(value < 0.0)
        }
    }
}
