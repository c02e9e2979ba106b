//! Long vectors, cooperative matrices and tensor layouts: their types and constructors.
//!
//! A long vector is an `OpTypeVectorIdEXT` even if its length is fixed, so that the module does not take it for one of
//! at most four lanes.
//!
//! ```glsl
//! coopmat<float, gl_ScopeSubgroup, 16, 16, gl_MatrixUseA>(x)
//! // becomes
//! %matrix = OpTypeCooperativeMatrixKHR %float %uint_3 %uint_16 %uint_16 %uint_0
//! %1 = OpCompositeConstruct %matrix %x
//! ```

use spirv::{Capability, Op};

use super::Writer;
use super::expression::TypedValue;
use crate::back::spirv::module::Id;
use crate::ir::{Generic, Length, Scalar, Type};
use crate::language::Extension;

/// The capability `CooperativeMatrixConversionsEXT`.
pub const MATRIX_CONVERSIONS: (u32, &str) = (5429, MAINTENANCE);
pub const MAINTENANCE: &str = "SPV_EXT_cooperative_matrix_maintenance1";

impl Writer<'_> {
    pub(super) fn generic_type(&mut self, family: Generic, scalar: Scalar, parameters: &[Length]) -> Id {
        let mut operands = Vec::from_iter(family.has_components().then(|| self.ty(Type::Scalar(scalar))));
        for (index, &parameter) in parameters.iter().enumerate() {
            operands.push(match (family, index, parameter) {
                (Generic::TensorView, 1, Length::Fixed(flag)) => self.splat_constant(Type::BOOL, flag.into()),
                _ => self.array_length(parameter).unwrap_or(Id::NONE),
            });
        }
        let (op, capability) = match family {
            Generic::Vector => (Op::TypeVectorIdEXT, Capability::LongVectorEXT),
            Generic::CooperativeMatrix => (Op::TypeCooperativeMatrixKHR, Capability::CooperativeMatrixKHR),
            Generic::TensorLayout => (Op::TypeTensorLayoutNV, Capability::TensorAddressingNV),
            Generic::TensorView => (Op::TypeTensorViewNV, Capability::TensorAddressingNV),
        };
        let id = self.module.global(op, Id::NONE, &operands);
        if family == Generic::CooperativeMatrix {
            self.module.require(id, Capability::VulkanMemoryModel);
            match scalar {
                Scalar::BFloat16 => _ = self.module.require(id, Capability::BFloat16CooperativeMatrixKHR),
                Scalar::FloatE4M3 | Scalar::FloatE5M2 => {
                    _ = self.module.require(id, Capability::Float8CooperativeMatrixEXT)
                }
                _ => {}
            }
        }
        self.module.require(id, capability)
    }

    /// `value` in the shape of `like`: itself if it has that, or else a scalar in every component.
    pub(super) fn spread(&mut self, value: Id, like: Type) -> Id {
        let Type::Generic(..) = like else { return self.module.splat(value, like.components()) };
        let (scalar, model) = (self.module.type_of(value), self.ty(like));
        if self.module.op(scalar) == self.module.op(model) {
            return value;
        }
        // The count of a shift has components of its own type.
        let operands = Vec::from_iter([scalar].into_iter().chain(self.module.inputs(model).skip(1)));
        let ty = self.module.global(self.module.op(model), Id::NONE, &operands);
        match self.shader.long_length(like) {
            Some(Length::Symbolic(..)) => {
                let id = self.module.pure(Op::CompositeConstructReplicateEXT, ty, &[value]);
                self.module.require(id, Capability::ReplicatedCompositesEXT)
            }
            length => self.module.construct(ty, &vec![value; length.and_then(Length::known).unwrap_or(1) as usize]),
        }
    }

    /// A constructor that makes or takes a long vector or a cooperative matrix.
    pub(super) fn construct_generic(&mut self, ty: Type, arguments: &[TypedValue]) -> Id {
        let (target, first) = (ty.component().unwrap_or(Scalar::Float), arguments[0]);
        if arguments.len() == 1 && (first.ty.with_scalar(target) == ty || matches!(first.ty, Type::Scalar(_))) {
            let value = self.convert(first.id, first.ty, first.ty.with_scalar(target));
            return self.spread(value, ty);
        } else if self.shader.matrix_shape(ty).is_some() {
            return self.change_use(first, ty);
        }
        let count = |ty: Type| self.shader.long_length(ty).and_then(Length::known).unwrap_or(ty.components().into());
        let (needed, mut parts) = (count(ty) as usize, Vec::new());
        for (argument, count) in Vec::from_iter(arguments.iter().map(|argument| (argument, count(argument.ty)))) {
            let source = Type::Scalar(argument.ty.component().unwrap_or(target));
            for index in (0..count).take(needed - parts.len()) {
                let part = match argument.ty {
                    Type::Matrix(_, _, rows) => {
                        let column = self.module.extract(argument.id, index / u32::from(rows));
                        self.module.extract(column, index % u32::from(rows))
                    }
                    _ => self.module.extract(argument.id, index),
                };
                parts.push(self.convert(part, source, Type::Scalar(target)));
            }
        }
        if let Type::Scalar(_) = ty { parts[0] } else { self.composite(ty, &parts) }
    }

    /// A cooperative matrix of the same size, with another use and perhaps other components.
    fn change_use(&mut self, value: TypedValue, ty: Type) -> Id {
        let same_use = value.ty.with_scalar(ty.component().unwrap_or(Scalar::Float));
        // Some conversions of components may change the use too, and then no matrix is needed in between, whose type
        // the device might lack.
        let is_float = |ty: Type| ty.component().is_some_and(Scalar::is_float);
        let width = |ty: Type| ty.component().map(Scalar::bits);
        let id = if width(value.ty) != width(ty) && is_float(value.ty) || is_float(value.ty) != is_float(ty) {
            self.convert(value.id, value.ty, ty)
        } else {
            let converted = self.convert(value.id, value.ty, same_use);
            self.compute(Op::CooperativeMatrixConvertNV, ty, &[converted])
        };
        self.require_for_change_of_use(id, value.ty, ty)
    }

    /// Records what the conversion `id` needs, if it is between cooperative matrices with different uses.
    pub(super) fn require_for_change_of_use(&mut self, id: Id, from: Type, to: Type) -> Id {
        let role = |ty| self.shader.matrix_shape(ty).and_then(|shape| shape.role.known());
        if role(from) == role(to) {
            id
        } else if self.shader.language.has(Extension::EXT_cooperative_matrix_maintenance1) {
            self.module.require_raw(id, MATRIX_CONVERSIONS)
        } else {
            self.module.require(id, Capability::CooperativeMatrixConversionsNV)
        }
    }
}
