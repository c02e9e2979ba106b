//! Puts braces around each case that declares a variable, which ANGLE's Direct3D back end needs.
//!
//! ```glsl
//! case 1: float x = f(); g(x, x); break;
//! // becomes
//! case 1: { float x = f(); g(x, x); } break;
//! ```

use crate::ir::*;
use crate::optimize::Optimizer;
use crate::optimize::def_use::SiteKind;
use crate::optimize::tree::{self, is_label};

fn is_switch_that_declares(statements: &[Stmt]) -> bool {
    statements.first().is_some_and(is_label) && statements.iter().any(|stmt| matches!(stmt.kind, StmtKind::Declare(_)))
}

impl Optimizer<'_> {
    pub(super) fn brace_cases(&mut self) {
        // Few shaders have such a `switch`, and this test saves analyzing each function.
        if !self.shader.bodies.as_slice().iter().any(|body| is_switch_that_declares(body)) {
            return;
        }
        for function in self.usage.live_functions.clone() {
            let Some(body) = self.shader.functions[function].body else { continue };
            self.analyze_def_use(function, body);
            let starts = self.def_use.sites.iter().filter(|site| site.kind == SiteKind::Statement && site.index == 0);
            for body in Vec::from_iter(starts.map(|site| site.body)) {
                if is_switch_that_declares(&self.shader.bodies[body]) {
                    self.brace_switch(body);
                }
            }
        }
    }

    fn brace_switch(&mut self, body: BodyId) {
        let statements = std::mem::take(&mut self.shader.bodies[body]);
        for run in statements.chunk_by(|a, b| is_label(a) == is_label(b)) {
            let declared = run.iter().filter_map(tree::declared_variable);
            // Only the author can have made a later case use a variable of this one.
            if declared.clone().next().is_none() || declared.clone().any(|id| self.outlives_its_case(id)) {
                self.shader.bodies[body].extend_from_slice(run);
                continue;
            }
            let mut inner = run.to_vec();
            let last_break = inner.pop_if(|last| last.kind == StmtKind::Break);
            let block = Stmt { kind: StmtKind::Block(self.shader.bodies.add(inner)), span: run[0].span };
            self.shader.bodies[body].extend([block].into_iter().chain(last_break));
        }
    }

    fn outlives_its_case(&self, variable: VariableId) -> bool {
        let local = self.def_use.local(variable).map(|position| &self.def_use.locals[position]);
        local.is_some_and(|local| local.last_site >= self.def_use.region_of(local.first_site).end)
    }
}
