//! The built-in functions and variables, as static tables.

/// A built-in function, with all its overloads.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Builtin {
    /// `abs`
    Abs,
}

/// A built-in variable or constant.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum BuiltinVariable {
    /// `gl_Position`
    Position,
}
