//! The passes that run once, last, and only for GLSL. They would undo what the other passes do.

mod common;
mod constants;
mod declarations;
mod reuse;
mod updates;

use super::Optimizer;
use super::effects::EffectTable;

impl Optimizer<'_> {
    pub(super) fn finish(&mut self) {
        if !self.settings.is_text {
            return;
        }
        self.take_census();
        self.anchor_static_uses();
        self.effects = EffectTable::new(self.shader);
        self.name_constants();
        if !self.settings.is_full {
            return;
        }
        for function in self.census.order.clone() {
            let Some(body) = self.shader.functions[function].body else { continue };
            if self.settings.is_minified {
                self.index(function, body);
                if self.extract_common() {
                    self.index(function, body);
                }
                self.reuse_variables();
            }
            self.shorten_updates(body);
            if self.settings.is_minified {
                self.index(function, body);
                self.gather_declarations();
            }
            if Some(function) != self.shader.main {
                self.effects.summarize(self.shader, function);
            }
        }
    }
}
