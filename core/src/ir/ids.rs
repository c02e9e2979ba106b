//! The numbers of the nodes that no type names. Those of structs, arrays and functions come with [`Type`](super::Type).

use crate::arena::ids;

ids! {
    /// Names an [`Expr`](super::Expr).
    ExprId;
    /// Names a [`Body`](super::Body).
    BodyId;
    /// Names a [`Variable`](super::Variable).
    VariableId;
}
