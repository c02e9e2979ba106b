//! Constants and specialization constants.

use spirv::{Decoration, Op};

use super::Writer;
use crate::back::spirv::module::{Id, Operand, operands};
use crate::ir::{Number, Scalar, Type, eval};

impl Writer<'_> {
    pub(super) fn int(&mut self, value: u32) -> Id {
        let ty = self.ty(Type::INT);
        self.module.number(ty, value.into())
    }

    pub(super) fn uint(&mut self, value: u32) -> Id {
        let ty = self.ty(Type::UINT);
        self.module.number(ty, value.into())
    }

    /// The scalar or vector of type `ty` with `value` in each component.
    pub(super) fn splat_constant(&mut self, ty: Type, value: u64) -> Id {
        let scalar = ty.scalar().unwrap_or(Scalar::Uint);
        let value = self.scalar(scalar, eval::convert(Number::Uint(value), scalar));
        self.module.splat(value, ty.components())
    }

    fn scalar(&mut self, scalar: Scalar, number: Number) -> Id {
        let ty = self.ty(Type::Scalar(scalar));
        match number {
            Number::Bool(true) => self.module.global(Op::ConstantTrue, ty, operands![]),
            Number::Bool(false) => self.module.zero(ty),
            // A narrow signed number fills its word with its sign.
            Number::Int(value) => self.module.number(ty, value as u64),
            _ => self.module.number(ty, eval::to_bits(number, scalar)),
        }
    }

    /// The constant of type `ty` whose components are the first of `numbers`, which it takes off.
    pub(super) fn constant(&mut self, ty: Type, numbers: &mut &[Number]) -> Id {
        if let Type::Scalar(scalar) = ty {
            let number = numbers[0];
            *numbers = &numbers[1..];
            return self.scalar(scalar, number);
        }
        let count = self.shader.part_count(ty);
        let parts: Vec<Id> = (0..count).map(|index| self.constant(self.part_type(ty, index), numbers)).collect();
        let ty = self.ty(ty);
        self.module.construct(ty, &parts)
    }

    /// The constant that the pipeline can set under `constant_id`.
    pub(super) fn specialization_constant(&mut self, default: Id, constant_id: u32) -> Id {
        let op = match self.module.op(default) {
            Op::ConstantTrue => Op::SpecConstantTrue,
            Op::ConstantFalse => Op::SpecConstantFalse,
            _ => Op::SpecConstant,
        };
        let operands = [self.module.operands(default), &[Operand::Tag(constant_id)]].concat();
        let id = self.module.global(op, self.module.type_of(default), &operands);
        self.module.decorate(id, None, Decoration::SpecId, Some(constant_id));
        self.module.keep(id);
        id
    }
}
