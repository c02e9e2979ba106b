//! Arrays that are declared without a size, and get one from a later declaration (GLSL 4.60, section 4.1.9).
//!
//! Those that still have none at the end of the unit are sized by the linker, from their largest constant index.

use std::collections::HashSet;

use crate::diagnostics::catalogue::check as code;
use crate::front::check::scope::Symbol;
use crate::front::check::{Checker, Ident};
use crate::ir::*;

impl Checker<'_, '_> {
    /// The unsized array in the same scope that a declaration of `ident` redeclares, if there is one.
    pub(super) fn unsized_array(&self, ident: Ident, ty: Type, storage: Storage) -> Option<VariableId> {
        let Symbol::Variable(id) = self.scopes.innermost(ident.name)?.symbol else { return None };
        let earlier = &self.shader.variables[id];
        let (old, new) = self.shader.array(earlier.ty).zip(self.shader.array(ty))?;
        let is_same_array = old.element == new.element && earlier.qualifiers.storage == storage;
        (old.length == Length::Implicit && is_same_array).then_some(id)
    }

    /// Gives an unsized array the size of `ty`, with which it is redeclared at `ident`.
    pub(super) fn size_by_redeclaration(&mut self, id: VariableId, ty: Type, ident: Ident) {
        let Some(Array { length, .. }) = self.shader.array(ty) else { return };
        let (least, most) = (self.shader.variables[id].usage.least_length, self.builtin_array_limit(ident.name));
        let problem = match (length.known(), most) {
            (Some(count), _) if count < least => format!("element {} has been used", least - 1),
            (Some(count), Some(most)) if count > most => format!("the device may allow only {most}"),
            _ => {
                self.resize(id, length);
                return self.size_by_stage(id);
            }
        };
        self.error(code::BAD_ARRAY_SIZE, ident.span, format!("this size does not fit: {problem}"));
    }

    pub(in crate::front::check) fn resize(&mut self, id: VariableId, length: Length) {
        self.shader.variables[id].ty = self.with_length(self.shader.variables[id].ty, length);
        self.globals.has_resized_arrays = true;
        // A symbolic length names constants, so the declaration moves down to here, after them.
        let Variable { origin, usage, .. } = self.shader.variables[id];
        if let (Length::Symbolic(..), None) = (length, usage.used())
            && (origin == Origin::Global || self.globals.redeclared.contains(&id))
        {
            self.shader.items.push(Item::Variable(id));
            self.globals.moved_arrays.push(id);
        }
    }

    /// Brings the tree up to date with the arrays that were sized after their declarations.
    pub(in crate::front::check) fn finish_resizing(&mut self) {
        if self.globals.has_resized_arrays {
            let mut moved: HashSet<_> = self.globals.moved_arrays.iter().collect();
            self.shader.items.retain(|item| !matches!(item, Item::Variable(id) if moved.remove(id)));
            self.shader.refresh_types();
        }
    }
}
