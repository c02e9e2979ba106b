//! The functions on cooperative matrices and on tensor layouts.
//!
//! ```glsl
//! coopMatLoad(m, buf.data, first, stride, gl_CooperativeMatrixLayoutRowMajor);
//! // becomes
//! %1 = OpAccessChain %pointer %buf %int_0 %first
//! %m = OpCooperativeMatrixLoadKHR %matrix %1 %int_0 %stride
//! ```

use spirv::{Capability, Op};

use crate::back::spirv::module::{Id, Need, Operand, Purity, operands};
use crate::back::spirv::writer::Writer;
use crate::back::spirv::writer::access_chain::{AccessChain, Base};
use crate::back::spirv::writer::coherence::AccessDirection;
use crate::back::spirv::writer::generic::{MAINTENANCE, MATRIX_CONVERSIONS};
use crate::ir::{ExprId, ExprKind, Scalar, Type};
use crate::language::builtins::{Builtin, Cooperative, Tensor};

// What is newer than the crate `spirv`: an opcode, a decoration and two capabilities.
const GET_COORDINATE: u32 = 5363;
const TRANSPOSE: u32 = 5440;
const COORDINATES: (u32, &str) = (5438, MAINTENANCE);
const DECODE_VECTOR: (u32, &str) = (5447, "SPV_NV_cooperative_matrix_decode_vector");

impl Writer<'_> {
    pub(super) fn cooperative(
        &mut self,
        expr: ExprId,
        builtin: Builtin,
        operation: Cooperative,
        arguments: &[ExprId],
    ) -> Id {
        use Cooperative::*;
        match operation {
            Store | StoreTensor => {
                let matrix = self.value(arguments[0]);
                return self.transfer_matrix(expr, operation, matrix, &arguments[1..]);
            }
            MulAdd => return self.multiply_matrices(expr, arguments),
            Coordinate => {
                let (values, ty) = (self.arguments(expr, arguments), self.ty(self.shader.exprs[expr].ty));
                let id = self.module.raw(Purity::Read, GET_COORDINATE, ty, operands![values[0], values[1]]);
                return self.module.require_raw(id, COORDINATES);
            }
            _ => {}
        }
        // The others give their result through the first argument.
        let result = self.access_chain(arguments[0]);
        let value = match operation {
            Load | LoadTensor => {
                let before = self.load(&result);
                self.transfer_matrix(expr, operation, before, &arguments[1..])
            }
            _ => self.map_matrix(expr, builtin, operation, result.ty, &arguments[1..]),
        };
        self.store(&result, value);
        value
    }

    /// Loads or stores `matrix`. The arguments start with the array and the offset into it.
    fn transfer_matrix(&mut self, expr: ExprId, operation: Cooperative, matrix: Id, arguments: &[ExprId]) -> Id {
        use Cooperative::*;
        let array = self.access_chain(arguments[0]);
        let indices = [array.indices, vec![self.value(arguments[1])]].concat();
        let element = AccessChain { indices, ty: self.part_type(array.ty, 0), ..array };
        let Base::Memory(memory) = element.base else { return matrix };
        let (first, rest) = (self.value(arguments[2]), &arguments[3..]);
        let (op, values) = match operation {
            Load => (Op::CooperativeMatrixLoadKHR, vec![self.constant_expression(rest[0]), first]),
            Store => (Op::CooperativeMatrixStoreKHR, vec![matrix, self.constant_expression(rest[0]), first]),
            LoadTensor => (Op::CooperativeMatrixLoadTensorNV, vec![matrix, first]),
            _ => (Op::CooperativeMatrixStoreTensorNV, vec![matrix, first]),
        };
        let is_tensor = matches!(operation, LoadTensor | StoreTensor);
        let (mask, extra) = if is_tensor { self.tensor_operands(rest) } else { (0, Vec::new()) };
        self.module.span = self.shader.exprs[expr].span;
        let is_load = matches!(operation, Load | LoadTensor);
        let ids = [vec![self.pointer(&element)], values].concat();
        let direction = if is_load { AccessDirection::Read } else { AccessDirection::Write };
        let mut operands = self.access_operands(&ids, memory, &element, direction);
        if is_tensor {
            // The mask of the memory operands cannot be left out here.
            operands.extend((operands.len() == ids.len()).then_some(Operand::Literal(0)));
            operands.extend([mask.into()].into_iter().chain(extra.into_iter().map(Operand::Id)));
        }
        let id = self.module.effect(op, if is_load { self.module.type_of(matrix) } else { Id::NONE }, &operands);
        if is_tensor {
            self.module.require(id, Capability::CooperativeMatrixTensorAddressingNV);
        } else if self.module.constant_word(ids[ids.len() - 2]) > Some(1) {
            self.module.require(id, Capability::CooperativeMatrixLayoutsARM);
        }
        if mask & 2 != 0 {
            self.module.require(id, Capability::CooperativeMatrixBlockLoadsNV);
        }
        if mask & 4 != 0 { self.module.require_raw(id, DECODE_VECTOR) } else { id }
    }

    /// The view and the decoding functions of a tensor, with the bits 1, 2 and 4 for those that are there.
    fn tensor_operands(&mut self, arguments: &[ExprId]) -> (u32, Vec<Id>) {
        let (mut mask, mut operands) = (0, Vec::new());
        for &argument in arguments {
            let ExprKind::Function(function) = self.shader.exprs[argument].kind else {
                mask |= 1;
                operands.push(self.value(argument));
                continue;
            };
            // The driver passes a pointer to the block, where a call of the shader's own passes its address.
            let parameters =
                self.shader.functions[function].parameters.iter().map(|&id| match self.shader.variables[id].ty {
                    Type::Reference(block) => self.reference_pointer(block),
                    ty => self.ty(ty),
                });
            let parameters = Vec::from_iter(parameters);
            let id = self.function(function, parameters.into_iter());
            operands.push(self.module.require(id, Capability::PhysicalStorageBufferAddresses));
            mask |= if mask & 2 == 0 { 2 } else { 4 };
        }
        (mask, operands)
    }

    fn multiply_matrices(&mut self, expr: ExprId, arguments: &[ExprId]) -> Id {
        let values = self.arguments(expr, &arguments[..3]);
        // A bit tells of each of A, B, C and the result that its components are signed.
        let is_signed = |argument: &ExprId| self.shader.exprs[*argument].ty.component().is_some_and(Scalar::is_signed);
        let signs =
            arguments[..3].iter().zip([1, 2, 4 | 8]).filter(|(argument, _)| is_signed(argument)).map(|(_, bits)| bits);
        let mask = signs.chain(self.constant_words(&arguments[3..])).fold(0, |mask, bits| mask | bits);
        let operands = Vec::from_iter(
            values.iter().map(|&value| value.into()).chain((mask != 0).then_some(Operand::Literal(mask))),
        );
        self.module.read(Op::CooperativeMatrixMulAddKHR, self.module.type_of(values[2]), &operands)
    }

    /// Reduces or transposes a matrix, or applies a function to each of its components.
    fn map_matrix(
        &mut self,
        expr: ExprId,
        builtin: Builtin,
        operation: Cooperative,
        result: Type,
        arguments: &[ExprId],
    ) -> Id {
        let (is_nv, ty) = (builtin.name().ends_with("NV"), self.ty(result));
        let mut operands = Vec::from_iter(self.arguments(expr, arguments).into_iter().map(Operand::Id));
        let (op, capability) = match operation {
            Cooperative::Reduce => {
                operands[1] = self.constant_words(&arguments[1..2])[0].into();
                (Op::CooperativeMatrixReduceNV, Capability::CooperativeMatrixReductionsNV)
            }
            Cooperative::PerElement => {
                (Op::CooperativeMatrixPerElementOpNV, Capability::CooperativeMatrixPerElementOperationsNV)
            }
            _ if is_nv => (Op::CooperativeMatrixTransposeNV, Capability::CooperativeMatrixConversionsNV),
            _ => {
                let id = self.module.read(Op::CooperativeMatrixConvertNV, ty, &operands);
                self.module.annotate(Op::Decorate, operands![id, TRANSPOSE]);
                return self.module.require_raw(id, MATRIX_CONVERSIONS);
            }
        };
        // The function that it calls may have effects.
        let id = self.module.effect(op, ty, &operands);
        if is_nv {
            return self.module.require(id, capability);
        }
        self.module.require(id, Need::Version(6));
        self.module.require_raw(id, (capability as u32, MAINTENANCE))
    }

    pub(super) fn tensor(&mut self, expr: ExprId, operation: Tensor, arguments: &[ExprId]) -> Id {
        let op = match operation {
            Tensor::CreateLayout => Op::CreateTensorLayoutNV,
            Tensor::BlockSize => Op::TensorLayoutSetBlockSizeNV,
            Tensor::Dimension => Op::TensorLayoutSetDimensionNV,
            Tensor::Stride => Op::TensorLayoutSetStrideNV,
            Tensor::Slice => Op::TensorLayoutSliceNV,
            Tensor::ClampValue => Op::TensorLayoutSetClampValueNV,
            Tensor::CreateView => Op::CreateTensorViewNV,
            Tensor::ViewDimensions => Op::TensorViewSetDimensionNV,
            Tensor::ViewStride => Op::TensorViewSetStrideNV,
            Tensor::ViewClip => Op::TensorViewSetClipNV,
        };
        // The arguments of the two constructors are in their types.
        let values = self
            .arguments(expr, if let Tensor::CreateLayout | Tensor::CreateView = operation { &[] } else { arguments });
        self.compute(op, self.shader.exprs[expr].ty, &values)
    }
}
