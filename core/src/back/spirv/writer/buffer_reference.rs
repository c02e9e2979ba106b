//! Buffer references (`GL_EXT_buffer_reference`). A reference is a `uvec2` everywhere, and becomes a
//! `PhysicalStorageBuffer` pointer only where it is followed.

use spirv::{Capability, Decoration, Op, StorageClass};

use super::Writer;
use super::access_chain::{AccessChain, Base, Memory};
use super::expression::TypedValue;
use super::representation::Representation;
use crate::back::spirv::module::Id;
use crate::ir::memory::{Rules, Standard, reference_stride, referent};
use crate::ir::{BinaryOp, Flags, Scalar, Storage, StructId, StructKind, Type};
use crate::language::feature;

/// The types that a module may store without being able to compute with them, and the capability for computing.
const NARROW_SCALARS: [(Scalar, Capability); 5] = [
    (Scalar::Int8, Capability::Int8),
    (Scalar::Uint8, Capability::Int8),
    (Scalar::Int16, Capability::Int16),
    (Scalar::Uint16, Capability::Int16),
    (Scalar::Float16, Capability::Float16),
];

impl Writer<'_> {
    /// The block that the reference `address` points to.
    pub(super) fn dereference(&mut self, address: Id, block: StructId) -> AccessChain {
        let (rules, alignment) = referent(self.shader, block);
        let flags = match &self.shader.structs[block].kind {
            StructKind::Reference(qualifiers) => qualifiers.flags,
            _ => Flags::NONE,
        };
        let ty = self.reference_pointer(block);
        let pointer = self.address_to_pointer(address, block, ty);
        self.module.require(pointer, Capability::PhysicalStorageBufferAddresses);
        let memory = Memory { alignment: Some((alignment, rules.standard)), ..self.memory(pointer, Storage::Buffer) };
        AccessChain::new(Base::Memory(memory), Type::Struct(block), flags)
    }

    /// The type of a pointer to the `buffer_reference` block.
    pub(super) fn reference_pointer(&mut self, block: StructId) -> Id {
        let pointee = self.type_in(Type::Struct(block), Representation::Buffer(referent(self.shader, block).0));
        self.module.decorate(pointee, None, Decoration::Block, None);
        self.pointer_type(StorageClass::PhysicalStorageBuffer, pointee)
    }

    /// `OpBitcast` can make a pointer to 8- or 16-bit numbers only in a module that can compute with those (SPIR-V 1.6,
    /// section 2.16.1). Otherwise the address goes through a 64-bit integer, which needs `Int64`.
    fn address_to_pointer(&mut self, address: Id, block: StructId, pointer_type: Id) -> Id {
        // The address may have come from a pointer.
        let origin = self
            .module
            .inputs(address)
            .next()
            .filter(|&it| self.module.op(address) == Op::Bitcast && self.module.is_pointer(it));
        if let Some(pointer) = origin.filter(|&pointer| self.module.type_of(pointer) == pointer_type) {
            return pointer;
        }
        let mut capabilities = Vec::new();
        for (scalar, capability) in NARROW_SCALARS {
            if !self.shader.type_contains(Type::Struct(block), &|ty| ty.component() == Some(scalar)) {
                continue;
            }
            if feature::arithmetic(scalar).is_some_and(|feature| !self.shader.language.allows(&feature.gate)) {
                let number = self.low_64_bits(address);
                return self.module.pure(Op::ConvertUToPtr, pointer_type, &[number]);
            }
            capabilities.push(capability);
        }
        let pointer = self.module.pure(Op::Bitcast, pointer_type, &[origin.unwrap_or(address)]);
        for capability in capabilities {
            self.module.require(pointer, capability);
        }
        pointer
    }

    /// The alignment that `pointer`, which points to `chain` behind a reference, is sure to have.
    pub(super) fn alignment(&mut self, pointer: Id, chain: &AccessChain, (promised, standard): (u32, Standard)) -> u32 {
        let least = self.layouts.measure(chain.ty, Rules::new(Standard::Scalar)).alignment;
        // The components of a column are apart if the matrix is row-major.
        let is_column =
            |above: &[Id]| self.module.op(self.type_at(self.module.operand(pointer, 0), above)) == Op::TypeMatrix;
        match (self.module.op(self.module.pointee(pointer)), chain.indices.split_last()) {
            (Op::TypeVector, Some((_, above))) if !is_column(above) => {
                self.layouts.measure(chain.ty, Rules::new(standard)).alignment.min(promised).max(least)
            }
            _ => least,
        }
    }

    /// A reference plus or minus a number of blocks, or the number of blocks between two references.
    pub(super) fn address_arithmetic(
        &mut self,
        op: BinaryOp,
        operands: [TypedValue; 2],
        block: StructId,
        ty: Type,
    ) -> Id {
        const WIDE: Type = Type::Scalar(Scalar::Int64);
        let size = self.splat_constant(WIDE, reference_stride(self.shader, block));
        let bytes = operands.map(|operand| match (self.convert(operand.id, operand.ty, WIDE), operand.ty) {
            (address, Type::Reference(_)) => address,
            (count, _) => self.compute(Op::IMul, WIDE, &[count, size]),
        });
        let mut result = self.compute(self.opcode(op, WIDE), WIDE, &bytes);
        if !matches!(ty, Type::Reference(_)) {
            result = self.compute(Op::SDiv, WIDE, &[result, size]);
        }
        self.convert(result, WIDE, ty)
    }
}
