//! Expressions.

use super::{ExprId, FunctionId, List, Number, Precision, Type, VariableId};
use crate::language::builtins::{Builtin, Comparison, Operation};
use crate::source::{Name, Span};

/// An expression.
#[derive(Clone, Copy, Debug)]
pub struct Expr {
    /// The operation and its operands.
    pub kind: ExprKind,
    /// The type of the result.
    pub ty: Type,
    /// The precision of the result, from its operands. A literal, or an operation on literals, has none.
    pub precision: Option<Precision>,
    /// The text that it came from.
    pub span: Span,
}

/// An operation. Operands are evaluated from left to right.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum ExprKind {
    /// Something that has been reported as wrong.
    Error,
    /// A value, as its components in order: columns, elements and members one after another. The checker makes
    /// only scalar ones, for literals. Lists of numbers are never changed, so they may be shared.
    Constant(List<Number>),
    /// A string literal, with its quotes, or a word of the type `yuvCscStandardEXT`.
    String(Name),
    /// The initializer `{}`, which makes everything zero.
    NullInitializer,
    /// A variable.
    Variable(VariableId),
    /// A function as the argument of a built-in one, which calls it.
    Function(FunctionId),
    /// A prefix or postfix operator.
    Unary(UnaryOp, ExprId),
    /// A binary operator. The operands have the same component type, except in shifts and reference arithmetic.
    Binary(BinaryOp, ExprId, ExprId),
    /// `target = value`, or `target op= value`.
    Assign(Option<BinaryOp>, ExprId, ExprId),
    /// `condition ? a : b`, which evaluates one of `a` and `b`.
    Select(ExprId, ExprId, ExprId),
    /// `a, b`.
    Sequence(ExprId, ExprId),
    /// An element of an array, a column of a matrix or a component of a vector.
    Index(ExprId, ExprId),
    /// A member of a struct, a block, or the block behind a reference, by position.
    Member(ExprId, u32),
    /// Components of a vector or scalar.
    Swizzle(ExprId, Swizzle),
    /// `.length()`, or `.length64()` if its type is `int64_t`.
    Length(ExprId),
    /// An implicit conversion to the expression's type, which has the operand's shape.
    Convert(ExprId),
    /// A constructor of the expression's type, or an initializer list.
    Construct(List<ExprId>),
    /// A call. An `out` argument is an l-value of its own type, to which the parameter converts on return.
    Call(FunctionId, List<ExprId>),
    /// A call of a built-in function; the types of the arguments tell the overload.
    Builtin(Builtin, List<ExprId>),
    /// A call through a subroutine uniform, which is the first of the list.
    CallSubroutine(List<ExprId>),
}

/// An operator with one operand.
#[allow(missing_docs)]
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum UnaryOp {
    Plus,
    Negate,
    Not,
    BitNot,
    PreIncrement,
    PreDecrement,
    PostIncrement,
    PostDecrement,
}

impl UnaryOp {
    /// Its spelling.
    pub const fn text(self) -> &'static str {
        ["+", "-", "!", "~", "++", "--", "++", "--"][self as usize]
    }

    /// Whether it writes its operand.
    pub const fn writes(self) -> bool {
        !matches!(self, Self::Plus | Self::Negate | Self::Not | Self::BitNot)
    }
}

macro_rules! binary_operators {
    ($($op:ident $text:literal $precedence:literal,)*) => {
        /// An operator with two operands. `*` is the linear-algebraic product where an operand is a matrix and the
        /// other is not a scalar. `&&` and `||` are lazy.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
        pub enum BinaryOp {
            $(#[doc = concat!("`", $text, "`")] $op,)*
        }

        impl BinaryOp {
            /// Its spelling.
            pub const fn text(self) -> &'static str {
                match self { $(Self::$op => $text,)* }
            }

            /// How tightly it binds, from 1 for `||`. All are left-associative.
            pub const fn precedence(self) -> u8 {
                match self { $(Self::$op => $precedence,)* }
            }
        }
    };
}

binary_operators! {
    Multiply "*" 11, Divide "/" 11, Remainder "%" 11,
    Add "+" 10, Subtract "-" 10,
    ShiftLeft "<<" 9, ShiftRight ">>" 9,
    Less "<" 8, Greater ">" 8, LessEqual "<=" 8, GreaterEqual ">=" 8,
    Equal "==" 7, NotEqual "!=" 7,
    BitAnd "&" 6, BitXor "^" 5, BitOr "|" 4,
    And "&&" 3, Xor "^^" 2, Or "||" 1,
}

impl From<Comparison> for BinaryOp {
    fn from(comparison: Comparison) -> BinaryOp {
        match comparison {
            Comparison::Less => BinaryOp::Less,
            Comparison::LessEqual => BinaryOp::LessEqual,
            Comparison::Greater => BinaryOp::Greater,
            Comparison::GreaterEqual => BinaryOp::GreaterEqual,
            Comparison::Equal => BinaryOp::Equal,
            Comparison::NotEqual => BinaryOp::NotEqual,
        }
    }
}

/// One to four component numbers.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Swizzle {
    lanes: [u8; 4],
    count: u8,
}

impl Swizzle {
    /// The swizzle that picks `lanes`.
    pub fn new(lanes: &[u8]) -> Swizzle {
        let mut swizzle = Swizzle { lanes: [0; 4], count: lanes.len() as u8 };
        swizzle.lanes[..lanes.len()].copy_from_slice(lanes);
        swizzle
    }

    /// The components that it picks, 0 for `x`.
    pub fn lanes(&self) -> &[u8] {
        &self.lanes[..self.count as usize]
    }

    /// Whether it picks a component twice, and so cannot be written through.
    pub fn repeats(&self) -> bool {
        self.lanes().iter().fold(0u8, |seen, lane| seen | 1 << lane).count_ones() != self.count.into()
    }
}

/// The direct operands of an expression, in order. It borrows nothing, so the tree can change during a walk:
/// `for i in 0..operands.count() { operands.get(i, shader) }`.
#[derive(Clone, Copy)]
pub enum Operands {
    /// The first so many of these.
    Inline([ExprId; 3], u8),
    /// The arguments of a call or constructor.
    Listed(List<ExprId>),
}

impl Operands {
    /// How many there are.
    #[inline(always)]
    pub fn count(&self) -> usize {
        match *self {
            Operands::Inline(_, count) => count as usize,
            Operands::Listed(list) => list.count(),
        }
    }
}

impl ExprKind {
    /// The direct operands.
    pub fn operands(&self) -> Operands {
        use ExprKind::*;
        match *self {
            Error | Constant(_) | String(_) | NullInitializer | Variable(_) | Function(_) => {
                Operands::Inline([ExprId::new(0); 3], 0)
            }
            Unary(_, a) | Member(a, _) | Swizzle(a, _) | Length(a) | Convert(a) => Operands::Inline([a; 3], 1),
            Binary(_, a, b) | Assign(_, a, b) | Sequence(a, b) | Index(a, b) => Operands::Inline([a, b, b], 2),
            Select(a, b, c) => Operands::Inline([a, b, c], 3),
            Construct(list) | Call(_, list) | Builtin(_, list) | CallSubroutine(list) => Operands::Listed(list),
        }
    }

    /// What it does, if it is a call of a built-in function.
    pub fn operation(&self) -> Option<Operation> {
        if let ExprKind::Builtin(builtin, _) = self { Some(builtin.operation()) } else { None }
    }

    /// Whether the operand at `index` is evaluated only sometimes.
    #[inline(always)]
    pub fn is_lazy_operand(&self, index: usize) -> bool {
        index > 0 && matches!(self, ExprKind::Select(..) | ExprKind::Binary(BinaryOp::And | BinaryOp::Or, ..))
    }

    /// The same operation on other operands, of which there are as many.
    pub fn with_operands(self, new: &[ExprId], pool: &mut super::Pool<ExprId>) -> ExprKind {
        use ExprKind::*;
        match self {
            Error | Constant(_) | String(_) | NullInitializer | Variable(_) | Function(_) => self,
            Unary(op, _) => Unary(op, new[0]),
            Member(_, index) => Member(new[0], index),
            Swizzle(_, swizzle) => Swizzle(new[0], swizzle),
            Length(_) => Length(new[0]),
            Convert(_) => Convert(new[0]),
            Binary(op, ..) => Binary(op, new[0], new[1]),
            Assign(op, ..) => Assign(op, new[0], new[1]),
            Sequence(..) => Sequence(new[0], new[1]),
            Index(..) => Index(new[0], new[1]),
            Select(..) => Select(new[0], new[1], new[2]),
            Construct(_) => Construct(pool.add(new)),
            Call(function, _) => Call(function, pool.add(new)),
            Builtin(builtin, _) => Builtin(builtin, pool.add(new)),
            CallSubroutine(_) => CallSubroutine(pool.add(new)),
        }
    }
}
