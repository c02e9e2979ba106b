//! Variables, structs and functions.

use super::{BodyId, ExprId, FunctionId, IntrinsicId, List, Number, Qualifiers, Type, VariableId};
use crate::language::builtins::BuiltinVariable;
use crate::source::{Name, Names, Span};

/// A variable, parameter or constant.
///
/// An interface block is a variable whose type is a [`StructKind::Block`] or an array of one. Without an instance
/// name it is called [`Name::EMPTY`], and a bare member is still a `Member` of that variable.
#[derive(Clone, Debug)]
pub struct Variable {
    /// The author's name for it.
    pub name: Name,
    /// Its type.
    pub ty: Type,
    /// Its qualifiers, with those of a later `invariant name;` or `precise name;`.
    pub qualifiers: Qualifiers,
    /// Where it is declared.
    pub origin: Origin,
    /// Its name in its declaration; for a built-in, its redeclaration or first use.
    pub span: Span,
    /// Its initializer. That of a global runs ahead of `main`, in the order of the items.
    pub initializer: Option<ExprId>,
    /// When its value is settled.
    pub constancy: Constancy,
    /// The components of a constant, or of a uniform's initializer, with the defaults of the device and the pipeline.
    pub value: Option<List<Number>>,
    /// How the source uses it.
    pub usage: Usage,
}

impl Variable {
    /// A variable with no initializer that nothing uses yet.
    pub fn new(name: Name, ty: Type, qualifiers: Qualifiers, origin: Origin, span: Span) -> Variable {
        let (constancy, usage) = (Constancy::Runtime, Usage::default());
        Variable { name, ty, qualifiers, origin, span, initializer: None, constancy, value: None, usage }
    }

    /// Takes a global out of the interface. It keeps only its precision.
    pub fn make_plain(&mut self) {
        self.qualifiers = Qualifiers { precision: self.qualifiers.precision, ..Qualifiers::default() };
    }
}

/// Where a variable is declared.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Origin {
    /// In a function's body.
    Local,
    /// In a function's parameter list.
    Parameter,
    /// At global scope.
    Global,
    /// By the language. It enters the arena when first mentioned, and is an item only if the source redeclares it.
    ///
    /// `gl_Position` and its like are always variables of their own. A redeclared `gl_PerVertex` without an
    /// instance name is one more item, a `Global` block that no expression mentions.
    Builtin(BuiltinVariable),
}

/// When a value is settled, from earliest to latest. An expression has the latest of its operands.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Constancy {
    /// Now.
    Fixed,
    /// By the driver's compiler: `gl_Max*`, and what is made from them.
    Device,
    /// When the pipeline is made: a specialization constant, and what is made from them.
    Pipeline,
    /// It is not a constant expression.
    Runtime,
}

/// Static use: what the source says, dead code included. The optimizer leaves it alone.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Usage {
    /// The first place that reads it.
    pub read: Option<Span>,
    /// The first place that writes it, not counting an initializer.
    pub written: Option<Span>,
    /// One more than the largest constant index applied to it: the least length of an implicitly sized array.
    pub least_length: u32,
}

impl Usage {
    /// A place that uses it at all.
    pub fn used(&self) -> Option<Span> {
        self.read.or(self.written)
    }
}

/// A struct, or the members of an interface block.
#[derive(Clone, Debug)]
pub struct Struct {
    /// The name of the struct or block; [`Name::EMPTY`] for an anonymous struct.
    pub name: Name,
    /// What declares it.
    pub kind: StructKind,
    /// Its members, in order.
    pub members: Vec<Member>,
    /// Its name in its declaration.
    pub span: Span,
}

impl Struct {
    /// Whether the language declares it, as `gl_PerVertex`. A shader may redeclare it, but can give no other that prefix.
    pub fn is_builtin(&self, names: &Names) -> bool {
        names.text(self.name).starts_with("gl_")
    }
}

/// What declares a [`Struct`].
#[derive(Clone, Debug, PartialEq)]
pub enum StructKind {
    /// The keyword `struct`.
    Plain,
    /// An interface block, `gl_PerVertex` included. It is the type of one variable, which has its qualifiers.
    Block,
    /// A `buffer_reference` or `buffer_type` block, with its qualifiers. It is reached through [`Type::Reference`].
    Reference(Qualifiers),
    /// The language, as `gl_DepthRangeParameters`.
    Builtin,
}

/// A member of a struct or block.
#[derive(Clone, Debug)]
pub struct Member {
    /// Its name.
    pub name: Name,
    /// Its type.
    pub ty: Type,
    /// The qualifiers written on it, and its precision.
    pub qualifiers: Qualifiers,
    /// Its name in its declaration.
    pub span: Span,
    /// How the source uses this member of any value of the type.
    pub usage: Usage,
}

/// One overload of a function. Its prototypes and its definition are the same node.
#[derive(Clone, Debug)]
pub struct Function {
    /// Its name.
    pub name: Name,
    /// The type that it returns.
    pub result: Type,
    /// The result's precision, `precise`, and a subroutine's `index`.
    pub qualifiers: Qualifiers,
    /// Its parameters, whose storage is `In`, `Out` or `InOut`.
    pub parameters: Vec<VariableId>,
    /// Its body, if this shader defines it.
    pub body: Option<BodyId>,
    /// How it can be reached.
    pub role: Role,
    /// Its name in its definition, or else in its first prototype.
    pub span: Span,
}

impl Function {
    /// Whether another unit has to define it.
    pub fn is_missing(&self) -> bool {
        self.body.is_none() && !matches!(self.role, Role::SubroutineType | Role::Instruction(_))
    }
}

/// How a function can be reached.
#[derive(Clone, Debug, PartialEq)]
pub enum Role {
    /// By calls.
    Plain,
    /// It is `main`.
    Main,
    /// By calls, and from Rust.
    #[cfg_attr(not(feature = "cpu"), expect(dead_code))]
    Exported,
    /// It is no function, but declares a subroutine type.
    SubroutineType,
    /// By calls, and through uniforms of these subroutine types.
    Subroutine(Vec<FunctionId>),
    /// It has no body: each call is this instruction.
    Instruction(IntrinsicId),
}
