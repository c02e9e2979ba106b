//! Stands for `spirv/` in a build without the feature `spirv`, where none of its extensions can be on.

use super::expression::OperatorTypes;
use super::{Checker, Declarator, ParsedQualifiers};
use crate::ir::*;
use crate::language::builtins::Builtin;
use crate::source::Span;

impl Checker<'_, '_> {
    pub(super) fn call_spirv(&mut self, _: Builtin, _: &mut [ExprId], _: Span) -> Option<ExprId> {
        None
    }

    pub(super) fn use_location(&mut self, _: ExprId, _: Storage) -> Result<(), String> {
        Ok(())
    }

    pub(super) fn generic_operator_types(&self, _: BinaryOp, _: Type, _: Type) -> Option<OperatorTypes> {
        None
    }

    pub(super) fn check_generic_parts(&mut self, ty: Type, _: &[ExprId]) -> Result<Type, String> {
        Ok(ty)
    }

    pub(super) fn check_spirv_storage(&mut self, _: Type, _: &Qualifiers, _: Span) {}

    pub(super) fn check_spirv_global(&mut self, _: &mut Variable, _: &ParsedQualifiers) {}

    pub(super) fn check_heap_member(&mut self, _: Type, _: Storage, _: Span) {}

    pub(super) fn set_micromap_switch(&mut self, _: &Declarator, _: ExprId) -> bool {
        false
    }
}
