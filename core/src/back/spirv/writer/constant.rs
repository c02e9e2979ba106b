//! Constants and specialization constants.

use spirv::{Decoration, Op};

use super::Writer;
use crate::back::spirv::module::{Id, Operand, operands};
use crate::ir::{Number, Scalar, Type, eval};
use crate::language::feature;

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
        let scalar = ty.component().unwrap_or(Scalar::Uint);
        let value = self.scalar(scalar, eval::convert(Number::Uint(value), scalar));
        self.spread(value, ty)
    }

    /// `value` as a `to`, if it is a constant scalar or vector and the module can have constants of that type.
    pub(super) fn convert_constant(&mut self, value: Id, source: Scalar, to: Type) -> Option<Id> {
        let target = to.scalar()?;
        // With only a storage extension, a narrow number can be converted to, and cannot be a constant.
        let is_stored_only = feature::arithmetic(target).is_some_and(|it| !self.shader.language.allows(&it.gate));
        if is_stored_only || !self.module.is_constant(value) {
            return None;
        }
        let mut numbers = Vec::new();
        for index in 0..self.module.width(value) {
            let part = self.module.extract(value, index);
            let number = match (self.module.op(part), self.module.operands(part)) {
                (Op::Constant, &[Operand::Literal(low)]) => eval::from_bits(low.into(), source),
                (Op::Constant, &[Operand::Literal(low), Operand::Literal(high)]) => {
                    eval::from_bits(u64::from(high) << 32 | u64::from(low), source)
                }
                (op, _) => Number::Bool(op == Op::ConstantTrue),
            };
            numbers.push(eval::convert(number, target));
        }
        Some(self.constant(to, &mut &numbers[..]))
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
