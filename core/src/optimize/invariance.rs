//! Finds the code that flows into an `invariant` or `precise` value. That must be computed alike in every shader (GLSL
//! 4.60, sections 4.8.1 and 4.9), so it is *held*: it gets only what `opt = simple` does.
//!
//! ```glsl
//! vec4 place = m * v;       // held
//! gl_Position = place * 1.; // held, after `invariant gl_Position;`
//! vec4 shade = v * 1.;      // free
//! color = shade + place;    // free
//! ```
//!
//! It is a backward slice that ignores order. Its pieces are the statements of `main`, the other functions, and the
//! initializers of globals. A piece that writes something held is held, and so is all that it mentions. Free code may
//! therefore read what held code computes, and held code never sees what free code does.

use super::effects::{EffectTable, MEMORY};
use super::tree;
use super::usage::UsageAnalysis;
use crate::ir::*;
use crate::language::Stage;
use crate::source::Names;

/// Something that carries a value from one piece to another. A call both writes its function and reads it.
#[derive(Clone, Copy)]
enum Carrier {
    Variable(VariableId),
    Function(FunctionId),
}

#[derive(Clone, Copy, PartialEq)]
enum Access {
    Read,
    Write,
}

/// The held variables and functions. One that is newer than the analysis is free.
#[derive(Default)]
pub struct Held {
    variables: Vec<bool>,
    functions: Vec<bool>,
}

/// The qualifiers that hold what flows into a value of this shader. No stage reads a fragment shader's outputs.
pub fn holding_flags(shader: &Shader) -> Flags {
    if shader.language.stage == Stage::Fragment { Flags::PRECISE } else { Flags::PRECISE | Flags::INVARIANT }
}

impl Held {
    /// `None` if the flow cannot be followed, so that the whole stage must be held.
    pub fn find(shader: &Shader, names: &Names, usage: &UsageAnalysis) -> Option<Held> {
        let (main, flags) = (shader.main?, holding_flags(shader));
        let body = shader.functions[main].body?;
        // Such a member qualifies values that no variable of its type need hold.
        let has_loose_member = shader.structs.as_slice().iter().any(|declared| {
            (declared.kind != StructKind::Block || declared.is_builtin(names))
                && declared.members.iter().any(|member| member.qualifiers.flags.intersects(flags))
        });
        let is_straight =
            !usage.is_partial && usage.function(main).calls.is_empty() && !tree::body_has_return(shader, body);
        if shader.is_all_invariant() || has_loose_member || !is_straight || writes_memory(shader, usage, main) {
            return None;
        }
        let variables = shader.variables.ids().filter(|&id| tree::has_any_flag(shader, &shader.variables[id], flags));
        let functions = shader.functions.ids().filter(|&id| shader.functions[id].qualifiers.flags.intersects(flags));
        let seeds = variables.map(Carrier::Variable).chain(functions.map(Carrier::Function));
        Some(Held::spread(shader, pieces(shader, usage, body), seeds.collect()))
    }

    /// Holds `pending`, and all that flows into it through `pieces`.
    fn spread(shader: &Shader, mut pieces: Vec<Vec<(Carrier, Access)>>, mut pending: Vec<Carrier>) -> Held {
        let count = shader.variables.count();
        let slot = |carrier| match carrier {
            Carrier::Variable(id) => id.index(),
            Carrier::Function(id) => count + id.index(),
        };
        let mut writers = vec![Vec::new(); count + shader.functions.count()];
        for (index, piece) in pieces.iter().enumerate() {
            for &(carrier, _) in piece.iter().filter(|(_, access)| *access == Access::Write) {
                writers[slot(carrier)].push(index);
            }
        }
        let mut is_held = vec![false; writers.len()];
        while let Some(carrier) = pending.pop() {
            is_held[slot(carrier)] = true;
            for writer in std::mem::take(&mut writers[slot(carrier)]) {
                pending.extend(pieces[writer].drain(..).map(|(mentioned, _)| mentioned));
            }
        }
        Held { functions: is_held.split_off(count), variables: is_held }
    }

    /// Whether all of the shader is free.
    #[inline(always)]
    pub fn is_nothing(&self) -> bool {
        self.functions.is_empty()
    }

    pub fn has_variable(&self, id: VariableId) -> bool {
        !self.is_nothing() && self.variables.get(id.index()) == Some(&true)
    }

    pub fn has_function(&self, id: FunctionId) -> bool {
        !self.is_nothing() && self.functions.get(id.index()) == Some(&true)
    }

    /// Whether a statement at the top of a free function is held, with all that is within it.
    pub fn has_statement(&self, shader: &Shader, kind: &StmtKind) -> bool {
        let mut is_held = false;
        if !self.is_nothing() {
            visit_statement(shader, kind, &mut |carrier, access| {
                is_held |= match carrier {
                    Carrier::Variable(id) => access == Access::Write && self.has_variable(id),
                    Carrier::Function(id) => self.has_function(id),
                };
            });
        }
        is_held
    }
}

/// Whether a value may pass through memory, where one name can read what another has written.
fn writes_memory(shader: &Shader, usage: &UsageAnalysis, main: FunctionId) -> bool {
    let mut effects = EffectTable::new(shader);
    usage.live_functions.iter().for_each(|&function| effects.summarize(shader, function));
    effects.of_function(main).writes & MEMORY != 0
}

/// What each piece reads and writes.
fn pieces(shader: &Shader, usage: &UsageAnalysis, main_body: BodyId) -> Vec<Vec<(Carrier, Access)>> {
    let mut pieces = Vec::new();
    let mut add = |statements: &[StmtKind], mut piece: Vec<_>| {
        for kind in statements {
            visit_statement(shader, kind, &mut |carrier, access| piece.push((carrier, access)));
        }
        pieces.push(piece);
    };
    shader.globals().for_each(|id| add(&[StmtKind::Declare(id)], Vec::new()));
    shader.bodies[main_body].iter().for_each(|stmt| add(&[stmt.kind], Vec::new()));
    for &id in usage.live_functions.iter().filter(|&&id| Some(id) != shader.main) {
        let Function { body, ref parameters, .. } = shader.functions[id];
        let own = parameters.iter().copied().map(Carrier::Variable).chain([Carrier::Function(id)]);
        add(body.map(StmtKind::Block).as_slice(), own.map(|carrier| (carrier, Access::Write)).collect());
    }
    pieces
}

fn visit_statement(shader: &Shader, kind: &StmtKind, visit: &mut dyn FnMut(Carrier, Access)) {
    if let StmtKind::Declare(id) = *kind {
        visit(Carrier::Variable(id), Access::Write);
    }
    for expr in shader.statement_exprs(kind).into_iter().flatten() {
        shader.walk_expr(expr, &mut |expr| {
            match shader.exprs[expr].kind {
                ExprKind::Variable(id) => visit(Carrier::Variable(id), Access::Read),
                ExprKind::Call(id, _) | ExprKind::Function(id) => visit(Carrier::Function(id), Access::Write),
                _ => {}
            }
            shader.visit_written(expr, &mut |id| visit(Carrier::Variable(id), Access::Write));
        });
    }
    for body in kind.bodies().into_iter().flatten() {
        shader.bodies[body].iter().for_each(|stmt| visit_statement(shader, &stmt.kind, visit));
    }
}
