//! The passes that run once, last, and only for GLSL. They would undo what the other passes do.

mod cases;
mod common;
mod constants;
mod declarations;
mod indices;
mod reuse;
mod swizzles;
mod updates;

use super::Optimizer;
use super::effects::EffectTable;
use crate::ir::Subject;

impl Optimizer<'_> {
    pub(super) fn finish(&mut self) {
        if !self.settings.is_text {
            return;
        }
        self.take_census();
        self.anchor_static_uses();
        self.anchor_returns();
        self.validate(Subject::Whole, "anchors");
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
        for function in self.census.order.clone() {
            let Some(body) = self.shader.functions[function].body else { continue };
            if self.settings.is_minified {
                self.index(function, body);
                if self.extract_common() {
                    self.validate(Subject::Function(function), "extract_common");
                    self.index(function, body);
                }
                self.reuse_variables();
                self.validate(Subject::Function(function), "reuse_variables");
            }
            self.shorten_updates(body);
            self.validate(Subject::Function(function), "shorten_updates");
            if self.settings.is_minified {
                self.index(function, body);
                self.gather_declarations();
                self.validate(Subject::Function(function), "gather_declarations");
            }
            if Some(function) != self.shader.main {
                self.effects.summarize(self.shader, function);
            }
        }
    }
}
