//! The code that can run. A library's other functions are not its user's to mend.

use std::collections::HashSet;

use crate::ir::{ExprKind, FunctionId, Role, Shader, VariableId};
use crate::source::Span;

pub(super) enum LiveCode {
    All,
    Called {
        functions: Vec<bool>,
        /// The variables that those functions mention.
        variables: Vec<bool>,
        /// The first token of each expression in the other functions.
        dead_tokens: HashSet<u32>,
    },
}

impl LiveCode {
    pub fn of(shader: &Shader) -> LiveCode {
        // Without `main`, another unit may call anything; and the application picks which subroutines run.
        let has_subroutines = shader.functions.as_slice().iter().any(|function| function.role == Role::SubroutineType);
        if shader.main.is_none() || has_subroutines {
            return LiveCode::All;
        }
        let (mut functions, mut variables) =
            (vec![false; shader.functions.count()], vec![false; shader.variables.count()]);
        let mut dead_tokens = HashSet::new();
        shader.callees_first().into_iter().for_each(|id| functions[id.index()] = true);
        for id in shader.functions.ids() {
            shader.walk_function(id, &mut |expr| match (functions[id.index()], shader.exprs[expr]) {
                (false, dead) => _ = dead_tokens.insert(dead.span.first),
                (true, live) => {
                    if let ExprKind::Variable(variable) = live.kind {
                        variables[variable.index()] = true;
                    }
                }
            });
        }
        LiveCode::Called { functions, variables, dead_tokens }
    }

    pub fn has_function(&self, id: FunctionId) -> bool {
        !matches!(self, LiveCode::Called { functions, .. } if !functions[id.index()])
    }

    pub fn mentions(&self, id: VariableId) -> bool {
        !matches!(self, LiveCode::Called { variables, .. } if !variables[id.index()])
    }

    /// Whether the expression at `span` can run.
    #[inline(always)]
    pub fn has_span(&self, span: Span) -> bool {
        !matches!(self, LiveCode::Called { dead_tokens, .. } if dead_tokens.contains(&span.first))
    }
}
