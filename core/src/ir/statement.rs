//! Statements.

use super::{BodyId, ExprId, VariableId};
use crate::source::Span;

/// Statements in order, which form a scope. Whether they had braces is not kept.
pub type Body = Vec<Stmt>;

/// A statement.
#[derive(Clone, Copy, Debug)]
pub struct Stmt {
    /// What it does.
    pub kind: StmtKind,
    /// Its first token, or the name that it declares.
    pub span: Span,
}

/// What a statement does.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum StmtKind {
    /// Evaluates an expression for its effects.
    Expr(ExprId),
    /// Declares a local, and evaluates its initializer if it has one.
    Declare(VariableId),
    /// A nested scope.
    Block(BodyId),
    /// `if`.
    If {
        /// A `bool`.
        condition: ExprId,
        /// Runs when it is true.
        then: BodyId,
        /// Runs when it is false; empty if there is no `else`.
        otherwise: BodyId,
        /// The author's attribute.
        hint: Option<Hint>,
    },
    /// `for`, `while` or `do`.
    Loop(Loop),
    /// `switch`.
    Switch {
        /// An integer, of the same type as the labels.
        selector: ExprId,
        /// Starts with a `Case`. Control falls through the later ones.
        body: BodyId,
        /// The author's attribute.
        hint: Option<Hint>,
    },
    /// A label directly in a switch's body: a constant expression, or `None` for `default`.
    Case(Option<ExprId>),
    /// Leaves the innermost loop or switch.
    Break,
    /// Goes to the innermost loop's step or condition.
    Continue,
    /// `return`.
    Return(Option<ExprId>),
    /// `discard`.
    Discard,
    /// `terminateInvocation`.
    Terminate,
    /// `demote`, after which execution goes on.
    Demote,
    /// Ends an any-hit shader.
    EndHit(HitVerdict),
}

/// What an any-hit shader makes of its hit.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum HitVerdict {
    /// The hit counts, and the ray goes no further.
    TerminateRay,
    /// The hit does not count.
    Ignore,
}

impl HitVerdict {
    /// The statement's keyword.
    pub const fn keyword(self) -> &'static str {
        ["terminateRayEXT", "ignoreIntersectionEXT"][self as usize]
    }
}

/// A loop. A condition that declares a variable is an assignment to one that `init` declares.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Loop {
    /// How it was written.
    pub form: LoopForm,
    /// Runs once: declarations of one type, or one expression, or nothing.
    pub init: BodyId,
    /// The loop goes on while this is true; forever if there is none.
    pub condition: Option<ExprId>,
    /// Evaluated after each run of the body.
    pub step: Option<ExprId>,
    /// What is repeated.
    pub body: BodyId,
    /// The author's attribute.
    pub hint: Option<Hint>,
}

/// The keyword of a loop.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum LoopForm {
    /// Tests before the body.
    For,
    /// Tests before the body, and has no `init` or `step`.
    While,
    /// Tests after the body, and has no `init` or `step`.
    DoWhile,
}

/// A control-flow attribute, as in `[[unroll]]`.
#[allow(missing_docs)]
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Hint {
    Unroll,
    DontUnroll,
    DependencyInfinite,
    DependencyLength(u32),
    Flatten,
    DontFlatten,
}

impl StmtKind {
    /// The bodies directly within this statement, in the order of the text.
    pub fn bodies(&self) -> [Option<BodyId>; 2] {
        match *self {
            StmtKind::Block(body) | StmtKind::Switch { body, .. } => [Some(body), None],
            StmtKind::If { then, otherwise, .. } => [Some(then), Some(otherwise)],
            StmtKind::Loop(Loop { init, body, .. }) => [Some(init), Some(body)],
            _ => [None, None],
        }
    }
}
