//! The bit functions on 8- and 16-bit integers, as glslang has them.
//!
//! No specification lists these overloads, and Vulkan has the instructions only for 32 bits. A call therefore enters
//! the tree as the 32-bit function between conversions, which means the same to every compiler.
//!
//! ```glsl
//! bitfieldReverse(x) // where x is a uint16_t
//! // becomes
//! uint16_t(bitfieldReverse(uint(x)) >> 16)
//! ```

use crate::front::check::Checker;
use crate::ir::{BinaryOp, ExprId, Scalar, Type};
use crate::language::Literal;
use crate::language::builtins::Math::*;
use crate::language::builtins::{Builtin, Operation, Signature};
use crate::source::Span;

/// Whether the overload of `builtin` that returns `result` is one of these.
pub fn is_narrow(builtin: Builtin, result: Type) -> bool {
    matches!(
        builtin.operation(),
        Operation::Math(BitCount | FindLsb | FindMsb | BitfieldExtract | BitfieldInsert | BitfieldReverse)
    ) && result.scalar().is_some_and(|scalar| scalar.bits() < 32)
}

impl Checker<'_, '_> {
    pub(super) fn call_narrow(
        &mut self,
        builtin: Builtin,
        signature: &Signature,
        arguments: &mut [ExprId],
        span: Span,
    ) -> ExprId {
        let bits = signature.result.scalar().map_or(32, Scalar::bits);
        for (argument, parameter) in arguments.iter_mut().zip(signature.parameters()) {
            let mut value = self.pass(*argument, (parameter.ty, parameter.storage));
            // The bits that a sign would be extended into must not be counted.
            if builtin.operation() == Operation::Math(BitCount) {
                value = self.cast(value, if bits == 8 { Scalar::Uint8 } else { Scalar::Uint16 });
            }
            let is_signed = self.ty(value).scalar().is_some_and(Scalar::is_signed);
            *argument = self.cast(value, if is_signed { Scalar::Int } else { Scalar::Uint });
        }
        let types: Vec<_> = arguments.iter().map(|&argument| self.ty(argument)).collect();
        let Some(wide) = builtin.signature(&self.language, &types) else { return self.invalid(span) };
        let mut result = self.call_builtin(builtin, &wide, arguments, span);
        // Reversing 32 bits leaves the result in the high ones.
        if builtin.operation() == Operation::Math(BitfieldReverse) {
            let shift = self.literal(Literal::Integer(Scalar::Int, (32 - bits).into()), span);
            result = self.binary(BinaryOp::ShiftRight, span, result, shift);
        }
        self.construct(signature.result, &mut [result], span)
    }

    fn cast(&mut self, value: ExprId, scalar: Scalar) -> ExprId {
        let ty = self.ty(value).with_scalar(scalar);
        if ty == self.ty(value) { value } else { self.construct(ty, &mut [value], self.span(value)) }
    }
}
