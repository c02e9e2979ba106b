//! Stands for `spirv.rs` in a build without the feature `spirv`, where its keywords are never on.

use super::{Parsed, Parser};
use crate::ir::{Generic, IntrinsicId, IntrinsicKind, Type};

impl Parser<'_, '_> {
    pub(super) fn generic_type(&mut self, _: Generic) -> Parsed<Type> {
        Err(self.unexpected("a type"))
    }

    pub(super) fn intrinsic(&mut self, _: IntrinsicKind) -> Parsed<IntrinsicId> {
        Err(self.unexpected("a type"))
    }
}
