//! The one constant evaluator, for the checker and the optimizer.
//!
//! Every step is rounded or wrapped to the width of its own type, and uses only operations that IEEE 754 defines
//! exactly, so a value has the same bits on every platform. A value is its components in order, on one stack.

mod builtin;
mod compact;
mod elementary;
mod geometry;
mod operator;
mod packing;
mod rounded;
mod value;
mod width;

use std::ops::Range;

#[cfg(feature = "cpu")]
pub use packing::scalar_of;
#[cfg(feature = "spirv")]
pub use width::from_bits;
pub use width::{convert, to_bits};

use self::value::{Output, Value};
use crate::ir::{BinaryOp, Constancy, Expr, ExprId, ExprKind, Length, List, Number, Scalar, Shader, Type};

/// The most components that a constant may have.
pub const MAX_COMPONENTS: usize = 1 << 18;

/// Who is asking for a value.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Mode {
    /// The checker. Constants of the device and the pipeline take their defaults, and an undefined result is
    /// some value.
    Defaults,
    /// The optimizer. Neither of those has a value, and nor has a result that no literal can spell.
    Exact,
}

/// The components of `expr`, if its value follows from constants alone and has at most [`MAX_COMPONENTS`].
pub fn evaluate(shader: &Shader, expr: ExprId, mode: Mode) -> Option<Vec<Number>> {
    let mut evaluator = Evaluator { shader, mode, stack: Vec::new(), undefined: false };
    evaluator.push(expr)?;
    Some(evaluator.stack)
}

struct Evaluator<'a> {
    shader: &'a Shader,
    mode: Mode,
    stack: Vec<Number>,
    undefined: bool,
}

impl Evaluator<'_> {
    /// Puts the components of `expr` on the stack.
    fn push(&mut self, expr: ExprId) -> Option<()> {
        let Expr { kind, ty, .. } = self.shader.exprs[expr];
        let start = self.stack.len();
        match kind {
            _ if matches!(ty, Type::Error | Type::Generic(..) | Type::Spirv(_) | Type::AccelerationStructure) => {
                return None;
            }
            ExprKind::Constant(_) | ExprKind::Variable(_) | ExprKind::Index(..) | ExprKind::Member(..) => {
                self.push_part(expr)?
            }
            ExprKind::NullInitializer => self.push_zero(ty)?,
            ExprKind::Select(condition, a, b) => {
                let taken = if self.scalar(condition)? == Number::Bool(true) { a } else { b };
                self.push(taken)?
            }
            ExprKind::Binary(op @ (BinaryOp::And | BinaryOp::Or), a, b) => match self.scalar(a)? {
                first if first == Number::Bool(op == BinaryOp::Or) => self.stack.push(first),
                _ => self.push(b)?,
            },
            ExprKind::Sequence(a, b) => {
                self.push(a)?;
                self.stack.truncate(start);
                self.push(b)?
            }
            ExprKind::Length(operand) => self.push_length(operand)?,
            ExprKind::Construct(list) if let Type::Reference(_) = ty => {
                self.push_address(self.shader.operands.get(list, 0))?
            }
            ExprKind::Binary(op, a, b) if let Type::Reference(block) = ty => self.push_step(op, [a, b], block)?,
            ExprKind::Construct(list) if ty.scalar().is_none() => {
                if !matches!(ty, Type::Array(_) | Type::Struct(_)) {
                    return None;
                }
                self.shader.operands[list].iter().try_for_each(|&argument| self.push(argument))?
            }
            ExprKind::Unary(..)
            | ExprKind::Binary(..)
            | ExprKind::Swizzle(..)
            | ExprKind::Convert(_)
            | ExprKind::Construct(_)
            | ExprKind::Builtin(..) => self.push_operation(kind, ty)?,
            _ => return None,
        }
        let must_stay = self.mode == Mode::Exact
            && (self.undefined
                || ty
                    .scalar()
                    .is_some_and(|scalar| self.stack[start..].iter().any(|&number| !width::is_plain(number, scalar))));
        (!must_stay && self.stack.len() <= MAX_COMPONENTS).then_some(())
    }

    /// A reference is its address, as one number.
    fn push_address(&mut self, expr: ExprId) -> Option<()> {
        (self.shader.exprs[expr].ty.components() < 2).then(|| self.push(expr))?
    }

    /// A reference plus or minus a number of blocks.
    fn push_step(&mut self, op: BinaryOp, operands: [ExprId; 2], block: crate::ir::StructId) -> Option<()> {
        let mut bytes = [0; 2];
        for (bytes, operand) in bytes.iter_mut().zip(operands) {
            let is_count = self.shader.exprs[operand].ty.scalar().is_some();
            let unit = if is_count { crate::ir::memory::reference_stride(self.shader, block) } else { 1 };
            *bytes = (self.scalar(operand)?.integer()? as u64).wrapping_mul(unit);
        }
        let [a, b] = bytes;
        self.stack.push(Number::Uint(if op == BinaryOp::Add { a.wrapping_add(b) } else { a.wrapping_sub(b) }));
        Some(())
    }

    fn scalar(&mut self, expr: ExprId) -> Option<Number> {
        self.push(expr)?;
        self.stack.pop()
    }

    /// Pushes a constant or a part of a value. Only the part is copied, so a large table is cheap to index.
    fn push_part(&mut self, mut expr: ExprId) -> Option<()> {
        let shader = self.shader;
        let (size, mut offset) = (shader.component_count(shader.exprs[expr].ty), 0usize);
        let whole: Option<List<Number>> = loop {
            let Expr { kind, ty, .. } = shader.exprs[expr];
            match kind {
                ExprKind::Constant(list) => break Some(list),
                ExprKind::Variable(id) => match (shader.variables[id].constancy, self.mode) {
                    (Constancy::Runtime, _) | (Constancy::Device | Constancy::Pipeline, Mode::Exact) => return None,
                    _ => break Some(shader.variables[id].value?),
                },
                ExprKind::Index(base, index) => {
                    let position = self.position(shader.exprs[base].ty, index)?;
                    offset = offset.checked_add(position.checked_mul(shader.component_count(ty))?)?;
                    expr = base;
                }
                ExprKind::Member(base, index) => {
                    let Type::Struct(id) = shader.exprs[base].ty else { return None };
                    let earlier = &shader.structs[id].members[..index as usize];
                    offset = earlier
                        .iter()
                        .try_fold(offset, |sum, member| sum.checked_add(shader.component_count(member.ty)))?;
                    expr = base;
                }
                _ => break None,
            }
        };
        let part = offset..offset.checked_add(size)?;
        match whole {
            Some(list) => self.stack.extend_from_slice(shader.numbers[list].get(part)?),
            None => self.push_range(expr, part)?,
        }
        Some(())
    }

    fn push_range(&mut self, expr: ExprId, part: Range<usize>) -> Option<()> {
        let start = self.stack.len();
        self.push(expr)?;
        self.stack[start..].get(part.clone())?;
        self.stack.truncate(start + part.end);
        self.stack.drain(start..start + part.start);
        Some(())
    }

    /// The value of `index`, brought within the bounds of `ty`.
    fn position(&mut self, ty: Type, index: ExprId) -> Option<usize> {
        let (index, last) = (self.scalar(index)?.integer()?, i128::from(self.length(ty)?) - 1);
        self.undefined |= !(0..=last).contains(&index);
        usize::try_from(index.min(last).max(0)).ok()
    }

    fn length(&self, ty: Type) -> Option<u32> {
        match ty {
            Type::Array(id) => match self.shader.arrays[id].length {
                Length::Symbolic(..) if self.mode == Mode::Exact => None,
                length => length.known(),
            },
            Type::Vector(_, count) | Type::Matrix(_, count, _) => Some(count.into()),
            _ => match self.shader.long_length(ty)? {
                Length::Symbolic(..) if self.mode == Mode::Exact => None,
                length => length.known(),
            },
        }
    }

    fn push_length(&mut self, operand: ExprId) -> Option<()> {
        let shader = self.shader;
        if self.mode == Mode::Exact {
            // Drivers differ on whether the operand's effects happen.
            shader.walk_expr(operand, &mut |inner| match shader.exprs[inner].kind {
                ExprKind::Unary(op, _) => self.undefined |= op.writes(),
                ExprKind::Assign(..) | ExprKind::Call(..) | ExprKind::Builtin(..) | ExprKind::CallSubroutine(_) => {
                    self.undefined = true
                }
                _ => {}
            });
        }
        self.stack.push(Number::Int(self.length(shader.exprs[operand].ty)?.into()));
        Some(())
    }

    fn push_zero(&mut self, ty: Type) -> Option<()> {
        let shader = self.shader;
        if self.stack.len().saturating_add(shader.component_count(ty)) > MAX_COMPONENTS {
            return None;
        }
        match ty {
            Type::Array(id) => (0..self.length(ty)?).try_for_each(|_| self.push_zero(shader.arrays[id].element)),
            Type::Struct(id) => shader.structs[id].members.iter().try_for_each(|member| self.push_zero(member.ty)),
            _ => {
                let zero = convert(Number::Int(0), ty.scalar()?);
                self.stack.extend(std::iter::repeat_n(zero, ty.components().into()));
                Some(())
            }
        }
    }

    /// Pushes the result of an operation that needs all its operands.
    fn push_operation(&mut self, kind: ExprKind, ty: Type) -> Option<()> {
        let (start, operands) = (self.stack.len(), kind.operands());
        if operands.count() == 0 {
            return None;
        }
        let mut ends = [start; 5];
        for index in 0..operands.count() {
            self.push(operands.get(index, self.shader))?;
            ends[(index + 1).min(4)] = self.stack.len();
        }
        if let (ExprKind::Convert(_), None) = (kind, ty.scalar()) {
            return None;
        }
        if let Type::Reference(_) = self.shader.exprs[operands.get(0, self.shader)].ty {
            return (matches!(kind, ExprKind::Construct(_)) && ty == Type::Scalar(Scalar::Uint64)).then_some(());
        }
        // Only a constructor has more than four operands, and it takes them as one run of components.
        let count = operands.count().min(4);
        let mut values = [Value { ty, numbers: &[] }; 4];
        for index in 0..count {
            let ty = self.shader.exprs[operands.get(index, self.shader)].ty;
            values[index] = Value { ty, numbers: &self.stack[ends[index]..ends[index + 1]] };
        }
        let mut out = Output { ty, scalar: ty.scalar()?, numbers: [Number::Int(0); 16], count: 0, undefined: false };
        match kind {
            ExprKind::Unary(op, _) => operator::unary(op, values[0], &mut out)?,
            ExprKind::Binary(op, ..) => operator::binary(op, values[0], values[1], &mut out)?,
            ExprKind::Swizzle(_, swizzle) => {
                swizzle.lanes().iter().for_each(|&lane| out.push(values[0].at(lane.into())))
            }
            ExprKind::Builtin(builtin, _) => builtin::call(builtin.operation(), &values[..count], &mut out)?,
            ExprKind::Convert(_) | ExprKind::Construct(_) => {
                let source = if count == 1 { values[0].ty } else { Type::Void };
                operator::construct(Value { ty: source, numbers: &self.stack[start..] }, &mut out)?
            }
            _ => return None,
        }
        self.undefined |= out.undefined;
        self.stack.truncate(start);
        self.stack.extend_from_slice(&out.numbers[..out.count]);
        Some(())
    }
}
