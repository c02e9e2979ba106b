//! The passes that run once, last, and only for GLSL. The simplifier would undo them.
//!
//! 1. `static_uses` and `indices` mend what optimizing has broken for a driver's front end.
//! 2. `constants` names constants, after `indices` has added its own.
//! 3. `common_subexpressions` adds variables and `coalesce` then removes some. That leaves assignments for
//!    `compound_assignments` to shorten, and the final declarations for `declarations` to group.
//! 4. `swizzles` and `cases` work around drivers. They come last so that nothing takes their constructors and braces
//!    away.

mod cases;
mod coalesce;
mod common_subexpressions;
mod compound_assignments;
mod constants;
mod declarations;
mod indices;
mod static_uses;
mod swizzles;

use super::effects::EffectTable;
use super::{Optimizer, OutputKind};
use crate::ir::Subject;

impl Optimizer<'_> {
    pub(super) fn finish(&mut self) {
        if self.settings.output == OutputKind::Spirv {
            return;
        }
        if self.settings.output != OutputKind::Glsl {
            self.effects = EffectTable::new(self.shader);
            return self.shorten();
        }
        self.restore_static_uses();
        self.restore_returns();
        self.validate(Subject::Whole, "restore_static_uses");
        self.clamp_constant_indices();
        self.validate(Subject::Whole, "clamp_constant_indices");
        self.effects = EffectTable::new(self.shader);
        self.name_constants();
        self.validate(Subject::Whole, "name_constants");
        if self.settings.is_full {
            self.shorten();
        }
        self.shield_indexed_swizzles();
        self.brace_cases();
        self.validate(Subject::Whole, "brace_cases");
    }

    fn shorten(&mut self) {
        for function in self.usage.live_functions.clone() {
            let Some(body) = self.shader.functions[function].body else { continue };
            if self.held.has_function(function) {
                continue;
            }
            if self.settings.is_minified {
                self.analyze_def_use(function, body);
                if self.eliminate_common_subexpressions() {
                    self.validate(Subject::Function(function), "eliminate_common_subexpressions");
                    self.analyze_def_use(function, body);
                }
                self.coalesce_variables();
                self.validate(Subject::Function(function), "coalesce_variables");
            }
            self.use_compound_assignments(body);
            self.validate(Subject::Function(function), "use_compound_assignments");
            if self.settings.is_minified {
                self.group_declarations(body);
                self.validate(Subject::Function(function), "group_declarations");
            }
            if Some(function) != self.shader.main {
                self.effects.summarize(self.shader, function);
            }
        }
    }
}
