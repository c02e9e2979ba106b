//! Constants and specialization constants.

use spirv::Op;

use super::Module;
use super::instruction::{Id, IntoOperand, Operand, Purity, ResultDecoration, operands};

impl Module {
    /// Whether `id` is a constant, and not a specialization constant.
    pub fn is_constant(&self, id: Id) -> bool {
        matches!(
            self.op(id),
            Op::Constant | Op::ConstantTrue | Op::ConstantFalse | Op::ConstantComposite | Op::ConstantNull
        )
    }

    /// Whether `id` stands outside the functions. A value that does is a constant of either kind.
    pub fn is_global(&self, id: Id) -> bool {
        matches!(self.instruction(id).purity, Purity::Global)
    }

    /// The low word of `id`, if it is an `OpConstant`.
    pub fn constant_word(&self, id: Id) -> Option<u32> {
        if let Op::Constant = self.op(id) { Some(self.literal(id, 0)) } else { None }
    }

    /// The constant of type `ty` whose bits are all zero.
    pub fn zero(&mut self, ty: Id) -> Id {
        match self.op(ty) {
            Op::TypeBool => self.global(Op::ConstantFalse, ty, operands![]),
            Op::TypeInt | Op::TypeFloat => self.number(ty, 0),
            _ => self.global(if self.has_null(ty) { Op::ConstantNull } else { Op::Undef }, ty, operands![]),
        }
    }

    fn has_null(&self, ty: Id) -> bool {
        match self.op(ty) {
            Op::TypeArray => self.has_null(self.operand(ty, 0)),
            Op::TypeStruct => self.inputs(ty).all(|member| self.has_null(member)),
            op => !matches!(op, Op::TypeTensorLayoutNV | Op::TypeTensorViewNV | Op::Nop),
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
    pub fn compute(&mut self, decoration: ResultDecoration, op: Op, ty: Id, operands: &[impl IntoOperand]) -> Id {
        let is_global = |operand: &Operand| !matches!(*operand, Operand::Id(id) if !self.is_global(id));
        if self.in_spec_constant && specializable(op) && operands.iter().all(|&operand| is_global(&operand.into())) {
            let mut words = vec![Operand::Literal(op as u32)];
            words.extend(operands.iter().map(|&operand| operand.into()));
            return self.global(Op::SpecConstantOp, ty, &words);
        }
        self.add(Purity::Pure, decoration, op, ty, operands)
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
