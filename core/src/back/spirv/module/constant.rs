//! Constants, specialization constants, and what a type is made of.

use spirv::Op;

use super::{Id, Kind, Mark, Module, Operand, Operands, operands};

impl Module {
    /// Whether `id` is a constant that specialization cannot change.
    #[inline(always)]
    pub fn is_fixed(&self, id: Id) -> bool {
        matches!(
            self.op(id),
            Op::Constant | Op::ConstantTrue | Op::ConstantFalse | Op::ConstantComposite | Op::ConstantNull
        )
    }

    /// Whether `id` stands outside the functions. A value that does is a constant of either kind.
    #[inline(always)]
    pub fn is_global(&self, id: Id) -> bool {
        matches!(self.instruction(id).kind, Kind::Global)
    }

    /// The low word of `id`, if it is a fixed number.
    #[inline(always)]
    pub fn fixed_word(&self, id: Id) -> Option<u32> {
        if let Op::Constant = self.op(id) { Some(self.literal(id, 0)) } else { None }
    }

    /// The constant of type `ty` whose bits are all zero.
    pub fn zero(&mut self, ty: Id) -> Id {
        match self.op(ty) {
            Op::TypeBool => self.global(Op::ConstantFalse, ty, operands![]),
            Op::TypeInt | Op::TypeFloat => self.number(ty, 0),
            _ => self.global(Op::ConstantNull, ty, operands![]),
        }
    }

    /// The integer or floating-point constant of type `ty` with these bits.
    pub fn number(&mut self, ty: Id, bits: u64) -> Id {
        let words = operands![bits as u32, (bits >> 32) as u32];
        self.global(Op::Constant, ty, if self.literal(ty, 0) == 64 { words } else { &words[..1] })
    }

    pub fn is_zero(&self, id: Id) -> bool {
        match self.op(id) {
            Op::ConstantNull | Op::ConstantFalse => true,
            Op::Constant => {
                matches!(self.operands(id), [Operand::Literal(0)] | [Operand::Literal(0), Operand::Literal(0)])
            }
            _ => false,
        }
    }

    /// Adds a pure operation. On specialization constants it is one itself, if SPIR-V allows that of `op`.
    pub fn compute(&mut self, mark: Mark, op: Op, ty: Id, operands: &[impl Operands]) -> Id {
        let is_global = |operand: &Operand| !matches!(*operand, Operand::Id(id) if !self.is_global(id));
        if self.specializes && specializable(op) && operands.iter().all(|&operand| is_global(&operand.into())) {
            let mut words = vec![Operand::Literal(op as u32)];
            words.extend(operands.iter().map(|&operand| operand.into()));
            return self.global(Op::SpecConstantOp, ty, &words);
        }
        self.add(Kind::Pure, mark, op, ty, operands)
    }

    /// How many components, columns, elements or members `ty` has, if that is fixed.
    pub fn part_count(&self, ty: Id) -> Option<u32> {
        match self.op(ty) {
            Op::TypeVector | Op::TypeMatrix => Some(self.literal(ty, 1)),
            Op::TypeArray => self.fixed_word(self.operand(ty, 1)),
            Op::TypeStruct => Some(self.inputs(ty).count() as u32),
            _ => None,
        }
    }

    /// The type of a component, column, element or member of `ty`.
    #[inline(always)]
    pub fn part_type(&self, ty: Id, index: u32) -> Id {
        self.operand(ty, if let Op::TypeStruct = self.op(ty) { index as usize } else { 0 })
    }

    /// The type that the pointer `id` points to.
    pub fn pointee(&self, id: Id) -> Id {
        self.operand(self.type_of(id), 1)
    }

    /// How many components the scalar or vector `id` has.
    #[inline(always)]
    pub fn width(&self, id: Id) -> u32 {
        let ty = self.type_of(id);
        if let Op::TypeVector = self.op(ty) { self.literal(ty, 1) } else { 1 }
    }

    /// A vector of `size` components of type `scalar`, or that type if `size` is 1.
    pub fn vector_type(&mut self, scalar: Id, size: u32) -> Id {
        if size == 1 { scalar } else { self.global(Op::TypeVector, Id::NONE, operands![scalar, size]) }
    }
}

/// Whether `OpSpecConstantOp` takes `op` in a SPIR-V 1.0 shader.
fn specializable(op: Op) -> bool {
    use Op::*;
    matches!(op, SConvert | FConvert | SNegate | Not | IAdd | ISub | IMul | UDiv | SDiv | UMod | SRem | SMod)
        || matches!(
            op,
            ShiftRightLogical | ShiftRightArithmetic | ShiftLeftLogical | BitwiseOr | BitwiseXor | BitwiseAnd
        )
        || matches!(op, VectorShuffle | CompositeExtract | CompositeInsert | Select)
        || matches!(op, LogicalOr | LogicalAnd | LogicalNot | LogicalEqual | LogicalNotEqual | IEqual | INotEqual)
        || (UGreaterThan as u32..=SLessThanEqual as u32).contains(&(op as u32))
}
