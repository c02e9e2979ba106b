//! The types with angle brackets: their numbers, constructors and operators.

use crate::diagnostics::catalogue::check as code;
use crate::front::check::Checker;
use crate::front::check::expression::OperatorTypes;
use crate::ir::*;
use crate::language::{Extension, conversion};
use crate::source::Span;

/// The most dimensions that a tensor has.
const MAX_DIMENSIONS: u32 = 5;
/// An instruction has fewer words than this, and a constructor needs one for each component.
const MAX_LENGTH: u32 = 0xfff0;

impl Checker<'_, '_> {
    /// `family<component, numbers>`
    pub fn generic_type(&mut self, family: Generic, component: Type, numbers: &[ExprId], span: Span) -> Type {
        let given: Option<Vec<_>> = numbers.iter().map(|&number| self.type_parameter(number)).collect();
        let Some(mut given) = given.filter(|_| component != Type::Error) else { return Type::Error };
        let scalar = self.component_scalar(component).filter(|&it| it != Scalar::Bool || family == Generic::Vector);
        let problem = match (scalar, complete_parameters(family, &mut given)) {
            (Some(scalar), Ok(())) => return self.shader.generic(family, scalar, given),
            (None, _) => format!("cannot hold {}", self.quote_type(component)),
            (_, Err(need)) => format!("needs {need}"),
        };
        self.error(code::BAD_TYPE, span, format!("`{}` {problem}", family.keyword()));
        Type::Error
    }

    /// The scalar that `ty` is, or that it spells out as `OpTypeInt` or `OpTypeFloat`.
    fn component_scalar(&self, ty: Type) -> Option<Scalar> {
        let Type::Spirv(id) = ty else { return ty.scalar().filter(|_| ty.components() == 1) };
        let Intrinsic { number, ref operands, .. } = self.shader.intrinsics[id];
        let literal =
            |operand: &_| if let IntrinsicOperand::Literal(_, value) = operand { value.integer() } else { None };
        let operands: Vec<_> = operands.iter().map(literal).collect::<Option<_>>()?;
        Scalar::ALL.iter().copied().find(|scalar| match (number, &operands[..]) {
            (21, &[bits, sign]) => {
                scalar.is_integer() && bits == scalar.bits().into() && scalar.is_signed() == (sign == 1)
            }
            (22, &[bits]) => scalar.is_float() && !scalar.is_compact_float() && bits == scalar.bits().into(),
            _ => false,
        })
    }

    fn type_parameter(&mut self, expr: ExprId) -> Option<Length> {
        const SUBJECT: &str = "a parameter of a type";
        let value = if self.ty(expr) == Type::BOOL && self.require_constant(expr, SUBJECT) {
            self.read(expr);
            (self.constant(expr)? == [Number::Bool(true)]).into()
        } else {
            self.constant_integer(expr, SUBJECT)?
        };
        match (u32::try_from(value), self.constancy(expr)) {
            (value, Constancy::Pipeline) => Some(self.symbolic_length(expr, value.unwrap_or(0))),
            (Ok(value), _) => Some(Length::Fixed(value)),
            _ => {
                self.error(code::BAD_TYPE, self.span(expr), format!("{SUBJECT} cannot be negative"));
                None
            }
        }
    }

    /// Checks a constructor that makes or takes one of these types.
    pub(in crate::front::check) fn check_generic_parts(&mut self, ty: Type, parts: &[ExprId]) -> Result<Type, String> {
        let first = self.ty(parts[0]);
        if let Some(shape) = self.shader.matrix_shape(ty) {
            return match (parts, first, self.shader.matrix_shape(first)) {
                ([_], Type::Scalar(scalar), _) if scalar != Scalar::Bool => Ok(ty),
                ([_], _, Some(from)) => self.check_matrix_conversion(from, shape).map(|()| ty),
                _ => Err("it takes one number, or one cooperative matrix".into()),
            };
        }
        let length = |ty: Type| match ty {
            Type::Scalar(_) | Type::Vector(..) | Type::Matrix(..) => Some(Length::Fixed(ty.components().into())),
            _ => self.shader.long_length(ty),
        };
        let needed = length(ty).filter(|_| !matches!(ty, Type::Matrix(..))).ok_or("it takes no such argument")?;
        if parts.len() == 1 && (matches!(first, Type::Scalar(_)) || length(first) == Some(needed)) {
            return Ok(ty);
        }
        let mut given = 0;
        for (index, &part) in parts.iter().enumerate() {
            match (needed, length(self.ty(part))) {
                (_, None) => return Err(format!("it takes no {}", self.quote_type(self.ty(part)))),
                (Length::Fixed(needed), _) if given >= needed => {
                    return Err(format!("it is full before argument {}", index + 1));
                }
                (Length::Fixed(_), Some(Length::Fixed(count))) => given += count,
                _ => return Err("a length that is a specialization constant cannot be split or joined".into()),
            }
        }
        match needed.known() {
            Some(needed) if given < needed => Err(format!("it needs {needed} components, and gets {given}")),
            _ => Ok(ty),
        }
    }

    pub(super) fn check_matrix_conversion(&self, from: MatrixShape, to: MatrixShape) -> Result<(), String> {
        let size = |shape: MatrixShape| [shape.scope, shape.rows, shape.columns];
        let may_change_use = self.language.has(Extension::EXT_cooperative_matrix_maintenance1)
            || self.language.has(Extension::NV_cooperative_matrix2) && from.role.known() == MatrixShape::ACCUMULATOR;
        if size(from) != size(to) {
            Err("the argument has another scope or size".into())
        } else if from.role.known() != to.role.known() && !may_change_use {
            Err("the argument has another use".into())
        } else {
            Ok(())
        }
    }

    /// The types of an operation with a long vector or a cooperative matrix, if it has any.
    pub(in crate::front::check) fn generic_operator_types(
        &self,
        op: BinaryOp,
        a: Type,
        b: Type,
    ) -> Option<OperatorTypes> {
        use BinaryOp::*;
        let (whole, other) = if let Type::Generic(..) = a { (a, b) } else { (b, a) };
        let (own, given) = (whole.component()?, other.component()?);
        let is_scalar = matches!(other, Type::Scalar(_));
        if self.shader.matrix_shape(whole).is_some() {
            let fits = match op {
                Multiply if is_scalar => conversion::converts(given, own, &self.language),
                Add | Subtract | Multiply | Divide => a == b,
                _ => false,
            };
            let types = OperatorTypes { left: a.with_scalar(own), right: b.with_scalar(own), result: whole };
            return (fits && !own.is_compact_float()).then_some(types);
        }
        if !is_scalar && other.with_scalar(own) != whole {
            return None;
        }
        // The rules are those of a short vector.
        let short = |ty: Type| if let Type::Generic(_, scalar, _) = ty { Type::Vector(scalar, 4) } else { ty };
        let long = |ty: Type| if let Type::Vector(scalar, _) = ty { whole.with_scalar(scalar) } else { ty };
        let types = self.numeric_operator_types(op, (short(a), a.component()?), (short(b), b.component()?))?;
        Some(OperatorTypes { left: long(types.left), right: long(types.right), result: long(types.result) })
    }
}

/// Adds the numbers that are left to their defaults, or says what is needed.
fn complete_parameters(family: Generic, given: &mut Vec<Length>) -> Result<(), &'static str> {
    use Length::{Fixed, Symbolic};
    let require = |holds: bool, need| if holds { Ok(()) } else { Err(need) };
    match (family, &given[..]) {
        (Generic::Vector, [Fixed(1..=MAX_LENGTH) | Symbolic(..)]) => Ok(()),
        (Generic::Vector, _) => Err("one length, which is above zero and fits an instruction"),
        (Generic::CooperativeMatrix, &[_, rows, columns, role]) => {
            require(rows != Fixed(0) && columns != Fixed(0), "sizes that are above zero")?;
            require(role.known() <= MatrixShape::ACCUMULATOR, "one of the constants `gl_MatrixUse...` as its use")
        }
        (Generic::CooperativeMatrix, _) => Err("a scope, the numbers of its rows and columns, and a use"),
        (_, &[Fixed(dimensions @ 1..=MAX_DIMENSIONS) | Symbolic(_, dimensions @ 1..=MAX_DIMENSIONS), ..]) => {
            let count = if family == Generic::TensorView { dimensions + 2 } else { 2 };
            require(given.len() as u32 <= count, "fewer parameters")?;
            given.extend((given.len() as u32..count).map(|index| Fixed(index.saturating_sub(2))));
            let is_permutation = (0..count - 2).all(|axis| given[2..].iter().any(|it| it.known() == Some(axis)));
            require(is_permutation, "each of its dimensions once in its permutation")?;
            require(given[1].known() <= Some(if count == 2 { 4 } else { 1 }), "a valid second parameter")
        }
        _ => Err("one to five dimensions"),
    }
}
