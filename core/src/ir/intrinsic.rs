//! Pieces of SPIR-V that a shader spells out, with `GL_EXT_spirv_intrinsics`.

use super::{IntrinsicKind, Number, Scalar, Type, VariableId};
use crate::source::Name;

/// An instruction, type, storage class, decoration or execution mode.
#[derive(Clone, Debug, PartialEq)]
pub struct Intrinsic {
    /// Which of those it is.
    pub kind: IntrinsicKind,
    /// The extensions that it needs, as string literals.
    pub extensions: Vec<Name>,
    /// The numbers of the capabilities that it needs.
    pub capabilities: Vec<u32>,
    /// The extended instruction set that it belongs to, as a string literal.
    pub set: Option<Name>,
    /// Its number in SPIR-V.
    pub number: u32,
    /// What follows that number. Those of an instruction are the arguments of each call instead.
    pub operands: Vec<IntrinsicOperand>,
}

/// An operand of an [`Intrinsic`].
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum IntrinsicOperand {
    /// A number in the instruction's own words.
    Literal(Scalar, Number),
    /// The id of a constant.
    Constant(Scalar, Number),
    /// The id of a global variable or of a specialization constant.
    Variable(VariableId),
    /// A string literal.
    Text(Name),
    /// The id of a type.
    Type(Type),
}
