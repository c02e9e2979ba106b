//! Instructions, their ids and operands, and their encoding as words.

use spirv::Op;

use crate::source::Span;

/// Names an instruction, whether or not it has a result.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Id(pub(super) u32);

impl Id {
    /// No instruction.
    pub const NONE: Id = Id(0);

    pub fn is_none(self) -> bool {
        self.0 == 0
    }

    /// A tag that keeps instructions made for different ids apart.
    pub fn tag(self) -> Operand {
        Operand::Tag(self.0)
    }
}

/// A word of an instruction, after its type and result.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Operand {
    Id(Id),
    Literal(u32),
    /// It is not written. It keeps value numbering from merging instructions that differ only in their decorations or
    /// their block.
    Tag(u32),
}

impl From<Id> for Operand {
    fn from(id: Id) -> Operand {
        Operand::Id(id)
    }
}

impl From<u32> for Operand {
    fn from(word: u32) -> Operand {
        Operand::Literal(word)
    }
}

pub(super) fn word(operand: Operand) -> u32 {
    let (Operand::Id(Id(word)) | Operand::Literal(word) | Operand::Tag(word)) = operand;
    word
}

/// A slice of operands, from any mix of ids, literal words and operands.
macro_rules! operands {
    ($($operand:expr),* $(,)?) => {
        &[$($crate::back::spirv::module::Operand::from($operand)),*] as &[$crate::back::spirv::module::Operand]
    };
}
pub(in crate::back::spirv) use operands;

/// An element of a list of operands: an [`Operand`], or a bare [`Id`].
pub trait IntoOperand: Copy + Into<Operand> {}
impl IntoOperand for Operand {}
impl IntoOperand for Id {}

/// A decoration of a result that value numbering respects: results that differ in it are not merged.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ResultDecoration {
    None,
    RelaxedPrecision,
    NonUniform,
}

/// Whether an instruction may be merged with an equal one, or left out.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Purity {
    /// A type, constant, variable or annotation outside the functions. Equal ones are merged.
    Global,
    /// Its result depends only on its operands. Equal ones are merged where the first dominates.
    Pure,
    /// It depends on memory or on its position. It is never merged, and is left out if its result is unused.
    Read,
    /// It is never merged or left out.
    Effect,
}

#[derive(Clone, Copy, Debug)]
pub struct Instruction {
    pub op: Op,
    pub ty: Id,
    pub purity: Purity,
    pub decoration: ResultDecoration,
    /// The text that it was written for.
    pub span: Span,
    /// Where its operands are in the module's list of them.
    pub(super) start: u32,
    pub(super) count: u32,
    pub(super) region: Region,
}

/// A stretch of code whose start dominates the rest, such as one arm of an `if`. A result can be reused while its
/// region is open.
#[derive(Clone, Copy, Debug)]
pub struct Region(pub(super) u32);

/// The words of a string: its bytes, and at least one zero.
pub fn string_words(text: &str) -> impl Iterator<Item = u32> {
    let word = |bytes: &[u8]| bytes.iter().rev().fold(0, |word, &byte| word << 8 | u32::from(byte));
    text.as_bytes().chunks(4).map(word).chain(text.len().is_multiple_of(4).then_some(0))
}

/// Appends an instruction with these words after its opcode.
pub(super) fn push(out: &mut Vec<u32>, op: Op, words: impl IntoIterator<Item = u32>) {
    let start = out.len();
    out.push(op as u32);
    out.extend(words);
    out[start] |= ((out.len() - start) as u32) << 16;
}
