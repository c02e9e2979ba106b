//! Questions about the module's types.

use spirv::Op;

use super::Module;
use super::instruction::{Id, operands};

impl Module {
    /// How many components, columns, elements or members `ty` has, if that is fixed.
    pub fn part_count(&self, ty: Id) -> Option<u32> {
        match self.op(ty) {
            Op::TypeVector | Op::TypeMatrix => Some(self.literal(ty, 1)),
            Op::TypeArray | Op::TypeVectorIdEXT => self.constant_word(self.operand(ty, 1)),
            Op::TypeStruct => Some(self.inputs(ty).count() as u32),
            _ => None,
        }
    }

    /// The type of a component, column, element or member of `ty`.
    pub fn part_type(&self, ty: Id, index: u32) -> Id {
        self.operand(ty, if let Op::TypeStruct = self.op(ty) { index as usize } else { 0 })
    }

    /// Whether `id` is a pointer, with a type or without.
    pub fn is_pointer(&self, id: Id) -> bool {
        matches!(self.op(self.type_of(id)), Op::TypePointer | Op::TypeUntypedPointerKHR)
    }

    /// The type that the pointer `id` points to. An untyped pointer has that as a tag.
    pub fn pointee(&self, id: Id) -> Id {
        self.operand(self.type_of(id), 1)
    }

    /// How many components the scalar or vector `id` has.
    pub fn width(&self, id: Id) -> u32 {
        let ty = self.type_of(id);
        if let Op::TypeVector = self.op(ty) { self.literal(ty, 1) } else { 1 }
    }

    /// A vector of `size` components of type `scalar`, or that type if `size` is 1.
    pub fn vector_type(&mut self, scalar: Id, size: u32) -> Id {
        if size == 1 { scalar } else { self.global(Op::TypeVector, Id::NONE, operands![scalar, size]) }
    }
}
